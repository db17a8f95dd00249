# What a session's library must look like after a stop. Each script defines work(), which is stopped at
# trap() and at each of its steps, and may define check(), which is called next. After that, work() must succeed.

asyncio.run: |
  import asyncio
  async def numbers():
      yield 1
      await asyncio.sleep(0)
      trap()
      yield 2
  async def add(): return sum([n async for n in numbers()])
  async def main():
      async with asyncio.timeout(999), asyncio.TaskGroup() as group:
          task = group.create_task(add())
      return task.result()
  def work(): assert asyncio.run(main()) == 3
  def check():
      assert asyncio._get_running_loop() is None
      assert sys.get_asyncgen_hooks() == (None, None)

a loop that outlives the call: |
  import asyncio
  loop = asyncio.new_event_loop()
  async def child():
      await asyncio.sleep(0)
      trap()
      return 1
  async def main(): return await asyncio.gather(child(), asyncio.Task(child(), eager_start=True))
  def work(): assert loop.run_until_complete(main()) == [1, 1]
  def check(): assert not loop.is_running() and not asyncio.all_tasks(loop) and asyncio.current_task(loop) is None

a runner, and a generator that waits: |
  import asyncio
  class Wrapped:
      def __await__(self): return consume().__await__()
  async def numbers():
      try:
          await asyncio.sleep(0)
          yield 1
      finally: await asyncio.sleep(0)
  async def consume():
      async for n in source: pass
  async def later(): trap()
  async def main():
      global source
      source = numbers()
      asyncio.create_task(later())
      await Wrapped()
  source, runner = numbers(), asyncio.Runner()
  def work(): runner.run(main())
  def check(): assert not source.ag_running

asyncio's locks and queues: |
  import asyncio
  lock, permits, queue, barrier = asyncio.Lock(), asyncio.BoundedSemaphore(1), asyncio.Queue(), asyncio.Barrier(3)
  async def contend():
      async with permits: await asyncio.sleep(0)
      async with lock: await asyncio.sleep(0)
      await barrier.wait()
  async def main():
      while not queue.empty(): queue.get_nowait()
      others = asyncio.gather(queue.get(), contend(), contend())
      async with lock, permits:
          await asyncio.sleep(0)
          trap()
      await barrier.wait()
      queue.put_nowait(1)
      await others
  def work(): asyncio.run(main())
  def check(): assert not lock.locked() and not permits.locked() and permits._value == 1 and not barrier.n_waiting

redirected streams: |
  import contextlib, io
  outer = contextlib.redirect_stdout(io.StringIO())
  @contextlib.contextmanager
  def quiet():
      with contextlib.redirect_stderr(io.StringIO()): yield
  def work():
      with outer, quiet(), contextlib.ExitStack() as stack:
          stack.enter_context(contextlib.redirect_stdout(None))
          trap()
  def check(): assert (sys.stdout, sys.stderr) == (sys.__stdout__, sys.__stderr__)

the working directory: |
  import contextlib, os
  def work():
      with contextlib.chdir('folder'): trap()
  def check(): assert os.getcwd() == '/'

threading's locks: |
  import threading
  lock, again, permits, condition = threading.Lock(), threading.RLock(), threading.BoundedSemaphore(2), threading.Condition()
  again.acquire()
  def work():
      with lock, again, again, permits, permits, condition: trap()
  def check(): assert (lock.locked(), again._recursion_count(), permits._value, condition._is_owned()) == (False, 1, 2, False)

threads: |
  import asyncio, queue, threading
  from concurrent.futures import ThreadPoolExecutor
  pool, lock, permits, jobs = ThreadPoolExecutor(2), threading.Lock(), threading.BoundedSemaphore(1), queue.Queue()
  async def main():
      with permits, lock:
          return await asyncio.to_thread(jobs.get)
  def work():
      while not jobs.empty(): jobs.get()
      futures = [pool.submit(lambda: asyncio.run(main())) for _ in 'ab']
      trap()
      jobs.put(1), jobs.put(2)
      assert sorted(future.result() for future in futures) == [1, 2]
  def check(): assert not lock.locked() and permits._value == 1 and not jobs.mutex.locked() and not asyncio.events._running

decimal: |
  import decimal
  def work():
      with decimal.localcontext(prec=5), decimal.localcontext(prec=7): trap()
  def check(): assert decimal.getcontext().prec == 28

contextvars: |
  import contextvars
  variable, context = contextvars.ContextVar('v', default='outside'), contextvars.copy_context()
  def work(): context.run(lambda: (variable.set('inside'), trap()))
  def check(): assert variable.get() == 'outside'

warnings: |
  import warnings
  before = warnings.filters.copy(), warnings.showwarning
  def work():
      with warnings.catch_warnings(record=True, action='always') as seen:
          warnings.warn('a')
          trap()
      assert len(seen) == 1
  def check(): assert (warnings.filters, warnings.showwarning) == before and warnings._recording is None

logging: |
  import logging
  class Handler(logging.Handler):
      def emit(self, record):
          with self.lock: trap()
  logger, handler = logging.getLogger('a'), Handler()
  logger.addHandler(handler)
  def work(): logger.warning('%s', 1)
  def check(): assert not handler.lock._is_owned()

mock: |
  import os
  from unittest import mock
  class Target: a = b = c = 1
  target = Target()
  @mock.patch.object(Target, 'a', 2)
  def work():
      with mock.patch.object(target, 'a', 3), mock.patch.multiple(Target, b=2, c=2), mock.patch.dict(os.environ, A='1'):
          with mock.patch('os.novel', 1, create=True): trap()
  def check(): assert (target.a, Target.a, Target.b, Target.c, hasattr(os, 'novel'), dict(os.environ)) == (1, 1, 1, 1, False, {})

unittest: |
  import logging, unittest
  class Case(unittest.TestCase):
      def runTest(self):
          with self.subTest(n=1), self.assertLogs('a'), self.assertWarns(UserWarning):
              logging.getLogger('a').info('b')
              __import__('warnings').warn('c')
              trap()
  case = Case()
  def work():
      result = unittest.TestResult()
      result.buffer = True
      assert case.run(result).wasSuccessful(), result.errors
  def check():
      assert sys.stdout is sys.__stdout__ and not logging.getLogger('a').handlers
      assert case._outcome is None and case._subtest is None

doctest: |
  import doctest
  runner, test = doctest.DocTestRunner(), doctest.DocTestParser().get_doctest('>>> trap() # doctest: +ELLIPSIS', {}, 'a', 'a', 0)
  def work():
      test.globs['trap'] = trap
      assert not runner.run(test).failed
  def check(): assert sys.stdout is sys.__stdout__ and runner.optionflags == 0

fileinput: |
  import fileinput
  def work():
      with fileinput.input('folder/module.py') as lines:
          for line in lines: trap()

caches: |
  import functools
  @functools.lru_cache(maxsize=2)
  def square(n): return trap() or n * n
  @functools.singledispatch
  def kind(value): return trap() or 'other'
  class Lazy:
      @functools.cached_property
      def value(self): return trap() or 1
  def work():
      assert [square(n) for n in (1, 2, 3, 1, 1)] == [1, 4, 9, 1, 1]
      kind.register(int, lambda value: 'int')
      assert (kind(True), kind(''), Lazy().value) == ('int', 'other', 1)
  def check(): assert square.cache_info().currsize <= 2

guards against recursion: |
  import collections, dataclasses, json, reprlib
  class Leaf:
      def __repr__(self): return trap() or 'leaf'
  @dataclasses.dataclass
  class Record: field: object
  class Guarded:
      @reprlib.recursive_repr()
      def __repr__(self): return repr(Leaf())
  nest = [{1: (collections.deque([collections.OrderedDict(a=Record(Guarded()))]),)}]
  def work():
      assert repr(nest) == "[{1: (deque([OrderedDict({'a': Record(field=leaf)})]),)}]"
      assert 'leaf' in json.dumps(nest, default=repr)

the exception being handled: |
  def generator():
      try: 1 / 0
      except ZeroDivisionError: yield trap()
  def work():
      try: [][0]
      except* IndexError:
          try: {}[0]
          except KeyError: next(generator())
  def check(): assert sys.exception() is None

a sort: |
  items = [3, 1, 2] * 3
  def work(): items.sort(key=lambda n: trap() or n), items.sort(reverse=True)
  def check(): assert sorted(items) == [1, 1, 1, 2, 2, 2, 3, 3, 3]

running generators: |
  import itertools
  def inner(): yield trap()
  def outer():
      global last
      last = inner()
      yield from last
  last = first = outer()
  def work():
      global first, pair
      first = outer()
      pair = itertools.tee(first)
      assert list(pair[0]) == [None]
  pair = itertools.tee(())
  def check():
      assert not first.gi_running and not last.gi_running
      list(pair[1]), list(first), list(last)

a collection: |
  import gc
  class Slow:
      def __del__(self): trap()
  def work():
      ended = []
      gc.callbacks[:] = [lambda phase, info: ended.append(phase)]
      Slow(), Slow()
      gc.collect()
      assert ended == ['start', 'stop']

a module of the script's: |
  import builtins
  builtins.trap = trap
  sys.path.append('folder')
  def work():
      import module
      assert sys.modules.pop('module').complete
  def check(): assert 'module' not in sys.modules or sys.modules.pop('module').complete

a module of a finder's: |
  import importlib.machinery, importlib.util
  class Finder:
      def find_spec(self, name, path, target): return importlib.machinery.ModuleSpec(name, self) if name == 'found' else None
      def create_module(self, spec): pass
      def exec_module(self, module): module.complete = trap() or True
  sys.meta_path.append(Finder())
  def work():
      import found
      assert sys.modules.pop('found').complete
  def check(): assert 'found' not in sys.modules or sys.modules.pop('found').complete
