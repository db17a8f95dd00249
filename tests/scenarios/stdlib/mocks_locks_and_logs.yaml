- name: "a barrier holds the next round until the last has left"
  script: |
    import asyncio
    async def main():
        barrier, count = asyncio.Barrier(3), 0
        async def task(name):
            nonlocal count
            print(name, await barrier.wait(), repr(barrier).partition("[")[2])
            count += 1
            if count == 3:
                await barrier.reset()
            print(name, "again", await barrier.wait())
        await asyncio.gather(*map(task, "abc"))
        waiting = asyncio.create_task(barrier.wait())
        await asyncio.sleep(0)
        print(barrier.n_waiting)
        await barrier.abort()
        print(await asyncio.gather(waiting, barrier.wait(), return_exceptions=True), barrier.broken)
    asyncio.run(main())
  stdout: |
    c 2 draining, waiters:0/3]>
    a 0 draining, waiters:0/3]>
    b 1 filling, waiters:0/3]>
    a again 2
    b again 0
    c again 1
    1
    [BrokenBarrierError('Abort or reset of barrier'), BrokenBarrierError('Barrier aborted')] True
- name: "nobody overtakes a task that a semaphore has woken"
  script: |
    import asyncio
    async def main():
        permits = asyncio.Semaphore(0)
        async def task(name):
            for turn in range(2):
                async with permits:
                    print(name, turn, permits.locked())
        tasks = [asyncio.create_task(task(name)) for name in "abc"]
        await asyncio.sleep(0)
        permits.release()
        permits.release()
        tasks[0].cancel()
        await asyncio.wait(tasks)
        print(repr(permits).partition("[")[2])
    asyncio.run(main())
  stdout: |
    b 0 True
    c 0 True
    b 1 True
    c 1 False
    unlocked, value:2]>
- name: "a notification outlives a task that is cancelled while it waits for the lock"
  script: |
    import asyncio
    async def main():
        condition = asyncio.Condition()
        async def task(name):
            async with condition:
                await condition.wait()
                print(name, "woke")
        first, second = [asyncio.create_task(task(name)) for name in "ab"]
        await asyncio.sleep(0)
        async with condition:
            condition.notify()
            await asyncio.sleep(0)
            first.cancel()
        await second
    asyncio.run(main())
  stdout: |
    b woke
- name: "an error during a timeout has the timeout as its context"
  script: |
    import asyncio
    async def main():
        try:
            async with asyncio.timeout(0):
                try:
                    await asyncio.sleep(1)
                finally:
                    1 / 0
        except ZeroDivisionError as error:
            print(repr(error.__context__), repr(error.__context__.__cause__))
    asyncio.run(main())
  stdout: |
    TimeoutError() CancelledError()
- name: "chained calls compare all their arguments"
  script: |
    from unittest.mock import ANY, Mock, call
    print(call(x=1).foo() == call(x=2).foo(), call.a(1).b(2) == call.a(1).b(2), call.a(1).b(2) == call.a(ANY).b(2))
    m = Mock()
    m.a(1).b(2)
    print(m.mock_calls == call.a(1).b(2).call_list(), m.mock_calls[-1] == call.a(9).b(2))
  stdout: |
    False True True
    True True
- name: "which signature a mock checks"
  script: |
    from unittest.mock import Mock, call, create_autospec
    class Plain(list):
        pass
    class Adder:
        def __init__(self, x): pass
        def __call__(self, a): pass
    def attempt(f, *args):
        try:
            f(*args)
            print("accepted")
        except (TypeError, AssertionError) as error:
            print(error, repr(error.__cause__))
    attempt(create_autospec(Plain), 1, 2)
    attempt(create_autospec(Plain).append, 1)
    attempt(create_autospec(Adder))
    attempt(create_autospec(Adder)(1))
    attempt(create_autospec(Adder)(1), 2)
    m = Mock(spec=lambda x=None: 0)
    m(1)
    attempt(m.assert_has_calls, [call(), call(1, 2)])
    attempt(m.assert_called_with, 1, 2)
  stdout: |
    accepted
    accepted
    missing a required argument: 'x' None
    missing a required argument: 'a' None
    accepted
    Error processing expected calls.
    Errors: [None, TypeError('too many positional arguments')]
    Expected: [call(), call(1, 2)]
      Actual: [call(1)] TypeError('too many positional arguments')
    expected call not found.
    Expected: mock(1, 2)
      Actual: mock(1) TypeError('too many positional arguments')
- name: "mock_open, special methods after a reset, and sealed specs"
  script: |
    from unittest.mock import MagicMock, create_autospec, mock_open, seal
    opener = mock_open(read_data="a\nb\n")
    with opener("f") as file:
        print(repr(next(file)))
    print(opener.mock_calls)
    m = MagicMock()
    str(m), hash(m)
    m.reset_mock(return_value=True)
    print(type(str(m)), type(hash(m)))
    class Service:
        def get(self): pass
    service = create_autospec(Service)
    seal(service)
    print(hasattr(service.get(), "anything"))
  stdout: |
    'a\n'
    [call('f'),
     call().__enter__(),
     call().__next__(),
     call().__exit__(None, None, None),
     call().close()]
    <class 'str'> <class 'int'>
    False
- name: "patch refuses specs that conflict or are mocks"
  script: |
    import re
    from unittest.mock import Mock, patch
    class Host:
        value, mocked = 1, Mock()
    for target, name, options in [
        (Host, "value", dict(spec=int, spec_set=int)),
        (Host, "value", dict(spec=Mock())),
        (Host, "absent", dict(autospec=True, create=True)),
        (Host, "mocked", dict(autospec=True)),
        (Host.mocked, "x", dict(autospec=int)),
    ]:
        try:
            patch.object(target, name, **options).start()
        except Exception as error:
            print(type(error).__name__, re.sub(r"\d+", "", str(error)))
  stdout: |
    TypeError Can't provide explicit spec_set *and* spec or autospec
    InvalidSpecError Cannot spec attr 'value' as the spec has already been mocked out. [spec=<Mock id=''>]
    TypeError Can't use 'autospec' with create=True
    InvalidSpecError Cannot autospec attr 'mocked' from target 'Host' as it has already been mocked out. [target=<class '__main__.Host'>, attr=<Mock id=''>]
    InvalidSpecError Cannot autospec attr 'x' as the patch target has already been mocked out. [target=<Mock id=''>, attr=<class 'int'>]
- name: "the autospec of a coroutine function records a call when it is awaited"
  script: |
    import asyncio
    from unittest.mock import call, create_autospec
    async def fetch(url): pass
    m = create_autospec(fetch, return_value=3)
    pending = m("u")
    print(m.call_count, asyncio.run(pending), m.call_count, m.await_count)
    for any_order in False, True:
        try:
            m.assert_has_awaits([call("v")], any_order)
        except AssertionError as error:
            print(error)
  stdout: |
    0 3 1 1
    Awaits not found.
    Expected: [call('v')]
    Actual: [call('u')]
    (call('', ('v',), {}),) not all found in await list
- name: "a weekly log rolls over at the end of its day"
  script: |
    import datetime
    from logging.handlers import TimedRotatingFileHandler
    for when in "W0", "W3", "W6", "W7", "W":
        for at in None, datetime.time(0), datetime.time(12):
            try:
                handler = TimedRotatingFileHandler("log", when, utc=True, atTime=at, delay=True)
                print(when, at, [handler.computeRollover(hour * 3600) // 3600 for hour in (0, 12, 23, 24, 96, 120)])
            except ValueError as error:
                print(error)
  stdout: |
    W0 None [120, 120, 120, 120, 120, 288]
    W0 00:00:00 [96, 96, 96, 96, 264, 264]
    W0 12:00:00 [108, 108, 108, 108, 108, 276]
    W3 None [24, 24, 24, 192, 192, 192]
    W3 00:00:00 [168, 168, 168, 168, 168, 168]
    W3 12:00:00 [12, 180, 180, 180, 180, 180]
    W6 None [96, 96, 96, 96, 264, 264]
    W6 00:00:00 [72, 72, 72, 72, 240, 240]
    W6 12:00:00 [84, 84, 84, 84, 252, 252]
    Invalid day specified for weekly rollover: W7
    Invalid day specified for weekly rollover: W7
    Invalid day specified for weekly rollover: W7
    You must specify a day for weekly rollover from 0 to 6 (0 is Monday): W
    You must specify a day for weekly rollover from 0 to 6 (0 is Monday): W
    You must specify a day for weekly rollover from 0 to 6 (0 is Monday): W
- name: "logging without handlers, and without the optional fields"
  script: |
    import logging
    logging.lastResort = None
    logging.getLogger("a").error("one")
    logging.getLogger("a").error("two")
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    record = logging.makeLogRecord({})
    print(record.thread, record.threadName, record.process, record.processName)
  stdout: |
    None None None None
  stderr: |
    No handlers could be found for logger "a"
- name: "logging's configuration follows references to tables and refuses bad files"
  script: |
    import logging.config
    logging.config.dictConfig({
        "version": 1, "shared": {"f": {"format": "<%(message)s>"}}, "formatters": "cfg://shared",
        "handlers": {"h": {"class": "logging.StreamHandler", "formatter": "f", "stream": "ext://sys.stdout"}},
        "root": {"handlers": ["h"]},
    })
    logging.error("hello")
    for text in "", "[a]\nnonsense\n":
        with open("log.ini", "w") as file:
            file.write(text)
        try:
            logging.config.fileConfig("log.ini")
        except RuntimeError as error:
            print(error)
  stdout: "<hello>\nlog.ini is an empty file\nlog.ini is invalid: Source contains parsing errors: 'log.ini'\n\t[line  2]: 'nonsense\\n'\n"
- name: "a buffered run holds back what fixtures print, unless they fail"
  script: |
    import unittest
    class Good(unittest.TestCase):
        @classmethod
        def setUpClass(cls): print("hidden")
        def test(self): pass
    class Bad(Good):
        @classmethod
        def tearDownClass(cls):
            print("shown")
            raise ValueError
    result = unittest.TestResult()
    result.buffer = True
    unittest.TestSuite([Good("test"), Bad("test")]).run(result)
    print(result, result.errors[0][1].splitlines()[-3:])
  stdout: "\nStdout:\nshown\n<unittest.result.TestResult run=2 errors=1 failures=0> ['', 'Stdout:', 'shown']\n"
- name: "patch tells pytest which arguments are mocks"
  script: |
    from unittest.mock import DEFAULT, mock_open, patch
    @patch("os.getcwd")
    @patch("os.sep", "|")
    @patch("os.listdir")
    def test(listdir, getcwd, fixture): pass
    print([(each.attribute, each.attribute_name, each.new is DEFAULT) for each in test.patchings])
    with patch("builtins.open", mock_open()):
        print(mock_open(read_data="inner")().read())
  stdout: |
    [('listdir', None, True), ('sep', None, False), ('getcwd', None, True)]
    inner
- name: "logging's configuration gives a queue handler its listener"
  script: |
    import logging.config
    logging.config.dictConfig({
        "version": 1,
        "handlers": {
            "q": {"class": "logging.handlers.QueueHandler", "handlers": ["out"], "respect_handler_level": True},
            "out": {"class": "logging.StreamHandler", "stream": "ext://sys.stdout"},
        },
        "root": {"handlers": ["q"]},
    })
    logging.error("queued")
    listener = logging.getHandlerByName("q").listener
    print(type(listener.queue), listener.respect_handler_level)
    listener.handle(listener.dequeue(False))
  stdout: |
    <class 'queue.Queue'> True
    queued
