- name: "threads start, wait and join"
  script: |
    import threading

    def work(name, wait):
        print(name, "starts in", threading.current_thread().name)
        begun.release()
        wait()
        print(name, "ends")

    begun, go = threading.Semaphore(0), threading.Event()
    slow = threading.Thread(target=work, args=("slow", threading.main_thread().join))
    quick = threading.Thread(target=work, args=("quick", go.wait), name="Quick")
    print(slow.is_alive(), slow.ident, repr(slow))
    for thread in slow, quick:
        thread.start()
        begun.acquire()
    slow.join(0.001)
    print(slow.is_alive(), threading.active_count(), [t.name for t in threading.enumerate()])
    go.set()
    quick.join()
    print(quick.is_alive(), quick.ident != threading.get_ident(), "stopped" in repr(quick))
    for misuse in quick.start, threading.current_thread().join, threading.Thread().join, lambda: setattr(slow, "daemon", True):
        try:
            misuse()
        except RuntimeError as e:
            print(e)
    print("main ends")
  stdout: |
    False None <Thread(Thread-1 (work), initial)>
    slow starts in Thread-1 (work)
    quick starts in Quick
    True 3 ['MainThread', 'Thread-1 (work)', 'Quick']
    quick ends
    False True True
    threads can only be started once
    cannot join current thread
    cannot join thread before it is started
    cannot set daemon status of active thread
    main ends
    slow ends
- name: "a busy thread does not keep the others waiting"
  script: |
    import threading

    flags = []
    def spin(mine, awaited):
        while awaited not in flags:
            pass
        flags.append(mine)

    spinner = threading.Thread(target=spin, args=("second", "first"))
    spinner.start()
    flags.append("first")
    spin("third", "second")
    print(flags)
  stdout: |
    ['first', 'second', 'third']
- name: "daemons end with the run, and the others are waited for before atexit"
  script: |
    import atexit, threading

    def forever():
        try:
            threading.Event().wait()
        finally:
            print("never")

    def after_main():
        threading.main_thread().join()
        print("main is alive:", threading.main_thread().is_alive())

    atexit.register(print, "atexit")
    threading.Thread(target=forever, daemon=True).start()
    threading.Thread(target=after_main).start()
    cancelled = threading.Timer(60, print, ["never"])
    cancelled.start()
    cancelled.cancel()
    raise SystemExit(3)
  stdout: |
    main is alive: False
    atexit
  exit: 3
- name: "an exception ends only its thread"
  script: |
    import sys, threading, _thread

    def fail():
        raise KeyError("k")

    threading.excepthook = lambda args: print(args.thread.name, args.exc_type.__name__, args.exc_value)
    for target in fail, sys.exit:
        thread = threading.Thread(target=target)
        try:
            1 / 0
        except ZeroDivisionError:
            thread.start()
            thread.join()
            print(sys.exception())
    done = _thread.allocate_lock()
    done.acquire()
    def bare(a, b):
        print(a, b, sys.exception(), threading.current_thread().daemon)
        done.release()
    _thread.start_new_thread(bare, (1,), {"b": 2})
    print(done.acquire(timeout=9))
  stdout: |
    Thread-1 (fail) KeyError 'k'
    division by zero
    Thread-2 (exit) SystemExit 
    division by zero
    1 2 None True
    True
- name: "locks, conditions, semaphores and barriers"
  script: |
    import threading, time

    def together(count, target):
        threads = [threading.Thread(target=target, args=(i,)) for i in range(count)]
        for step in threading.Thread.start, threading.Thread.join:
            for thread in threads:
                step(thread)

    lock, total = threading.Lock(), 0
    def add(_):
        global total
        for _ in range(5):
            with lock:
                seen = total
                time.sleep(0)
                total = seen + 1
    together(4, add)
    print(total, lock.locked())

    reentrant = threading.RLock()
    def intrude(_):
        print(reentrant.acquire(timeout=0.001), reentrant.acquire(False))
        try:
            reentrant.release()
        except RuntimeError as e:
            print(e)
    with reentrant, reentrant:
        together(1, intrude)

    turn, order = threading.Condition(), []
    def in_reverse(i):
        with turn, turn:
            turn.wait_for(lambda: len(order) == 3 - i)
            order.append(i)
            turn.notify_all()
    together(4, in_reverse)
    with turn:
        print(order, turn.wait(0.001), turn.wait_for(list, 0.001))

    permits, inside, most = threading.BoundedSemaphore(2), set(), []
    def visit(i):
        with permits:
            inside.add(i)
            time.sleep(0.001)
            most.append(len(inside))
            inside.remove(i)
    together(5, visit)
    print(max(most) <= 2, repr(permits).split(": ")[1])

    places, barrier = [], threading.Barrier(3, lambda: print("all here"))
    together(6, lambda _: places.append(barrier.wait()))
    try:
        barrier.wait(0.001)
    except threading.BrokenBarrierError:
        print(sorted(places), barrier.broken, barrier.n_waiting)
  stdout: |
    20 False
    False False
    cannot release un-acquired lock
    [3, 2, 1, 0] False []
    True value=2/2>
    all here
    all here
    [0, 0, 1, 1, 2, 2] True 0
- name: "each thread has its own locals, context and decimal precision"
  script: |
    import contextvars, decimal, threading

    class Own(threading.local):
        def __init__(self, start):
            self.items = [start]

    own, variable = Own("start"), contextvars.ContextVar("variable", default="unset")
    own.items.append("main")
    own.extra = 1
    variable.set("main")
    decimal.getcontext().prec = 3

    def look():
        own.items.append("thread")
        print(vars(own), hasattr(own, "extra"), variable.get(), decimal.getcontext().prec)
        variable.set("thread")

    for _ in range(2):
        thread = threading.Thread(target=look)
        thread.start()
        thread.join()
    print(vars(own), variable.get(), decimal.Decimal(1) / 3)
  stdout: |
    {'items': ['start', 'thread']} False unset 28
    {'items': ['start', 'thread']} False unset 28
    {'items': ['start', 'main'], 'extra': 1} main 0.333
- name: "queues block"
  script: |
    import queue, threading

    jobs, results = queue.Queue(2), queue.SimpleQueue()
    def serve():
        try:
            while True:
                results.put(jobs.get() ** 2)
                jobs.task_done()
        except queue.ShutDown:
            results.put("shut down")

    for _ in range(2):
        threading.Thread(target=serve).start()
    for n in range(6):
        jobs.put(n)
    jobs.join()
    print(sorted(results.get() for _ in range(6)))
    jobs.shutdown()
    print(results.get(), results.get(timeout=9))
    full = queue.Queue(1)
    full.put(1)
    for blocked in lambda: results.get(timeout=0.001), lambda: full.put(2, timeout=0.001):
        try:
            blocked()
        except (queue.Empty, queue.Full) as e:
            print(repr(e))
  stdout: |
    [0, 1, 4, 9, 16, 25]
    shut down shut down
    Empty()
    Full()
- name: "a pool of threads"
  script: |
    import threading
    from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, as_completed, wait

    gates = [threading.Event() for _ in range(3)]
    def gated(i):
        gates[i].wait()
        return 6 // i

    with ThreadPoolExecutor(3, "pool") as pool:
        print(list(pool.map(pow, range(5), [2] * 5)))
        futures = [pool.submit(gated, i) for i in range(3)]
        queued = pool.submit(print, "never")
        print(queued.cancel(), queued.cancelled())
        completed = as_completed(futures)
        for i in 2, 1:
            gates[i].set()
            print(next(completed).result())
        try:
            futures[0].result(0.001)
        except TimeoutError:
            gates[0].set()
        print(len(wait(futures, return_when=FIRST_EXCEPTION).done), repr(futures[0].exception()))
        print(pool.submit(lambda: threading.current_thread().name[:5]).result())
    try:
        pool.submit(print)
    except RuntimeError as e:
        print(e)
    left_open = ThreadPoolExecutor(1)
    left_open.submit(threading.Event().wait, 0.01)
    left_open.submit(print, "still done at the end")
  stdout: |
    [0, 1, 4, 9, 16]
    True True
    3
    6
    3 ZeroDivisionError('integer division or modulo by zero')
    pool_
    cannot schedule new futures after shutdown
    still done at the end
- name: "asyncio and threads"
  script: |
    import asyncio, contextvars, threading

    variable = contextvars.ContextVar("variable")
    async def double(n):
        await asyncio.sleep(0)
        return 2 * n

    def blocking(meeting, loop, n):
        meeting.wait()
        return variable.get(), asyncio.run(double(n)), asyncio.run_coroutine_threadsafe(double(-n), loop).result()

    async def main():
        variable.set("seen")
        meeting, loop = threading.Barrier(2), asyncio.get_running_loop()
        print(await asyncio.gather(*[asyncio.to_thread(blocking, meeting, loop, n) for n in (1, 2)]))
        for failing in lambda: 1 / 0, asyncio.get_event_loop:
            try:
                await loop.run_in_executor(None, failing)
            except (ZeroDivisionError, RuntimeError) as e:
                print(str(e)[:41])

    asyncio.run(main())
    print(threading.active_count())
  stdout: |
    [('seen', 2, -2), ('seen', 4, -4)]
    division by zero
    There is no current event loop in thread 
    1
- name: "logging from threads"
  script: |
    import logging, logging.handlers, queue, sys, threading

    records, out = queue.Queue(), logging.StreamHandler(sys.stdout)
    out.setFormatter(logging.Formatter("%(threadName)s: %(message)s"))
    listener = logging.handlers.QueueListener(records, out)
    listener.start()
    logging.root.addHandler(logging.handlers.QueueHandler(records))
    thread = threading.Thread(target=logging.warning, args=("from %s", "afar"), name="Far")
    thread.start()
    thread.join()
    logging.warning("from here")
    listener.stop()
  stdout: |
    Far: from afar
    MainThread: from here
- name: "a thread waits for a module that another is importing"
  script: |
    import threading

    with open("slow.py", "w") as file:
        file.write("import time, __main__\n__main__.begun.set()\ntime.sleep(0.01)\nwhole = True\n")
    begun = threading.Event()
    threading.Thread(target=__import__, args=["slow"]).start()
    begun.wait()
    import slow
    print(slow.whole)
  stdout: |
    True
- name: "finalisers may wait for other threads"
  script: |
    import gc, threading, time

    class Slow:
        def __del__(self):
            time.sleep(0.001)
            ended.append(1)

    def drop():
        for _ in range(3):
            cycle = [Slow(), Slow()]
            cycle.append(cycle)
            del cycle
            gc.collect()

    ended, threads = [], [threading.Thread(target=drop) for _ in range(3)]
    for step in threading.Thread.start, threading.Thread.join:
        for thread in threads:
            step(thread)
    gc.collect()
    print(len(ended))
  stdout: |
    18
- name: "threads share a buffer and an archive over a script's own file"
  script: |
    import io, threading, time, zipfile

    def together(target, *items):
        threads = [threading.Thread(target=target, args=[item]) for item in items]
        for step in threading.Thread.start, threading.Thread.join:
            for thread in threads:
                step(thread)

    class Slow(io.RawIOBase):
        def __init__(self, data=b""):
            self.file = io.BytesIO(data)
            self.seek, self.tell = self.file.seek, self.file.tell
        readable = writable = seekable = lambda self: True
        def write(self, data):
            time.sleep(0.0001)
            return self.file.write(data)
        def readinto(self, room):
            time.sleep(0.0001)
            return self.file.readinto(room)

    writer = io.BufferedWriter(raw := Slow(), 8)
    together(lambda line: [writer.write(line) for _ in range(3)], b"aaaaaaaaa\n", b"bb\n", b"cccccc\n")
    writer.flush()
    print(sorted(raw.file.getvalue().splitlines(True)))

    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in "abc":
            archive.writestr(name, name * 3)
    archive, members = zipfile.ZipFile(Slow(packed.getvalue())), []
    together(lambda name: members.append(archive.read(name)), *"abc")
    print(sorted(members))
  stdout: |
    [b'aaaaaaaaa\n', b'aaaaaaaaa\n', b'aaaaaaaaa\n', b'bb\n', b'bb\n', b'bb\n', b'cccccc\n', b'cccccc\n', b'cccccc\n']
    [b'aaa', b'bbb', b'ccc']
- name: "threads import a module once through a script's finder"
  script: |
    import importlib.util, sys, threading, time

    class Finder:
        def find_spec(self, name, path, target=None):
            if name == "slow":
                time.sleep(0.002)
                return importlib.util.spec_from_loader(name, self)
        def create_module(self, spec):
            return None
        def exec_module(self, module):
            seen.append("run")
            time.sleep(0.002)
            module.whole = True

    seen = []
    sys.meta_path.insert(0, Finder())
    threads = [threading.Thread(target=lambda: seen.append(__import__("slow").whole)) for _ in range(3)]
    for step in threading.Thread.start, threading.Thread.join:
        for thread in threads:
            step(thread)
    print(seen)
  stdout: |
    ['run', True, True, True]
- name: "threads that import each other's modules do not deadlock"
  script: |
    import threading

    for name, other in "ab", "ba":
        with open(name + ".py", "w") as file:
            file.write(f"import __main__\n__main__.both.wait()\nimport {other}\nwhole = True\n")
    both = threading.Barrier(2)
    thread = threading.Thread(target=__import__, args="a")
    thread.start()
    import b
    thread.join()
    print(b.whole, b.a.whole)
  stdout: |
    True True
- name: "a condition rests on a script's own lock"
  script: |
    import threading, time

    class Plain:
        def __init__(self):
            self.inner = threading.Lock()
            self.acquire = self.inner.acquire
        def release(self):
            self.inner.release()
            time.sleep(0.002)

    class Nested:
        def __init__(self):
            self.inner = threading.Condition()
            self.acquire, self.release, self._is_owned = self.inner.acquire, self.inner.release, self.inner._is_owned
        def _release_save(self):
            return self.release()
        def _acquire_restore(self, state):
            print("restored", state, self.acquire())

    def notify():
        condition.acquire()
        condition.notify()
        condition.release()

    for lock in Plain(), Nested():
        condition = threading.Condition(lock)
        condition.acquire()
        threading.Thread(target=notify).start()
        print(condition.wait(2))
        condition.release()
  stdout: |
    True
    restored None True
    True
- name: "a thread keeps no local alive, and has its own reprs"
  script: |
    import dataclasses, gc, threading, weakref

    class Shown:
        def __repr__(self):
            if threading.current_thread() is threading.main_thread():
                thread = threading.Thread(target=work)
                thread.start()
                thread.join()
            return "shown"

    @dataclasses.dataclass
    class Box:
        item: object

    def work():
        local = threading.local()
        local.value, reference = 1, weakref.ref(local)
        del local
        gc.collect()
        print(reference(), box, threading.current_thread()._target.__name__)

    box = Box(Shown())
    print(box)
  stdout: |
    None Box(item=shown) work
    Box(item=shown)
- name: "an interrupt does not leave a lock taken"
  script: |
    import _thread, threading, time

    def hold():
        with lock:
            held.set()
            while not near:
                time.sleep(0)
            time.sleep(0.005)
            _thread.interrupt_main()

    lock, held, near = threading.Lock(), threading.Event(), False
    thread = threading.Thread(target=hold)
    thread.start()
    held.wait()
    try:
        near = True
        with lock:
            time.sleep(0)
    except KeyboardInterrupt:
        thread.join()
        print(lock.locked())
  stdout: |
    False
- name: "an exception in a bare thread is unraisable"
  script: |
    import _thread, sys, threading

    class Work:
        def __call__(self):
            raise ValueError(1)
        def __repr__(self):
            return "<work>"

    def hook(args):
        print(args.err_msg, args.object)
        reported.set()

    reported, sys.unraisablehook = threading.Event(), hook
    _thread.start_new_thread(Work(), ())
    reported.wait()
  stdout: |
    Exception ignored in thread started by <work> None
