"""Threads, which take turns within the run. No turn ends in the library's own code, except at a wait."""

from __future__ import annotations

import sys
from _thread import TIMEOUT_MAX, RLock, _ThreadHandle, get_ident, get_native_id, stack_size
from _thread import _local as local
from _thread import error as ThreadError
from _thread import lock as Lock
from itertools import count as _count

from _synchronization import Barrier, BoundedSemaphore, BrokenBarrierError, Condition, Event, Semaphore, _deprecated
from _types import builtin as _builtin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = [
    "get_ident",
    "get_native_id",
    "active_count",
    "Condition",
    "current_thread",
    "enumerate",
    "main_thread",
    "TIMEOUT_MAX",
    "Event",
    "Lock",
    "RLock",
    "Semaphore",
    "BoundedSemaphore",
    "Thread",
    "Barrier",
    "BrokenBarrierError",
    "Timer",
    "ThreadError",
    "local",
    "stack_size",
    "excepthook",
    "ExceptHookArgs",
    "gettrace",
    "getprofile",
    "settrace",
    "setprofile",
    "settrace_all_threads",
    "setprofile_all_threads",
]

_serials = _count(1)
_active: dict[int, Thread] = {}  # By ident. One that a stop has ended stays until the next look.
_exit_hooks: list[Callable] = []


class Thread:
    """A function that runs by turns with the rest of the script."""

    _handle: Any = None

    def __init__(
        self,
        group: None = None,
        target: Any = None,
        name: Any = None,
        args: Any = (),
        kwargs: Any = None,
        *,
        daemon: bool | None = None,
    ) -> None:
        assert group is None, "group argument must be None for now"
        if not name:
            name = f"Thread-{next(_serials)}" + (f" ({target.__name__})" if hasattr(target, "__name__") else "")
        self._name, self._target, self._args, self._kwargs = str(name), target, args, kwargs or {}
        self._daemonic = current_thread().daemon if daemon is None else daemon
        self._handle = _ThreadHandle()

    def _checked(self, complaint: str = "Thread.__init__() not called") -> Any:
        if self._handle is None:
            raise RuntimeError(complaint)
        return self._handle

    @property
    def name(self) -> str:
        assert self._handle, "Thread.__init__() not called"
        return self._name

    @name.setter
    def name(self, name: Any) -> None:
        assert self._handle, "Thread.__init__() not called"
        self._name = str(name)

    @property
    def daemon(self) -> bool:
        assert self._handle, "Thread.__init__() not called"
        return self._daemonic

    @daemon.setter
    def daemon(self, daemonic: bool) -> None:
        if self._checked().ident is not None:
            raise RuntimeError("cannot set daemon status of active thread")
        self._daemonic = daemonic

    ident = native_id = property(lambda self: self._checked().ident)

    def start(self) -> None:
        self._checked("thread.__init__() not called").start(self._bootstrap)
        if not self._handle.is_done():  # In a callback from the host, it has not had a turn yet.
            _active[self._handle.ident] = self

    def _bootstrap(self) -> None:
        _active[get_ident()] = self
        try:
            for hook, install in ("trace", sys.settrace), ("profile", sys.setprofile):
                if _for_new_threads.get(hook):
                    install(_for_new_threads[hook])
            self.run()
        except BaseException as error:
            self._report(error)
        _active.pop(get_ident(), None)

    def _report(self, error: BaseException) -> None:
        try:
            (excepthook or __excepthook__)(ExceptHookArgs((type(error), error, error.__traceback__, self)))
        except Exception as failure:
            failure.__suppress_context__ = True
            print("Exception in threading.excepthook:", file=sys.stderr, flush=True)
            sys.excepthook(type(failure), failure, failure.__traceback__)

    def run(self) -> None:
        target, args, kwargs = self._target, self._args, self._kwargs
        try:
            if target is not None:
                target(*args, **kwargs)
        finally:
            del self._target, self._args, self._kwargs

    def join(self, timeout: float | None = None) -> None:
        self._checked().join(timeout)

    def is_alive(self) -> bool:
        return self.ident is not None and not self._handle.is_done()

    def __repr__(self) -> str:
        state = "initial" if self.ident is None else "started" if self.is_alive() else "stopped"
        details = [state, *["daemon"] * bool(self._daemonic), *[str(self.ident)] * (self.ident is not None)]
        return f"<{type(self).__name__}({self._name}, {' '.join(details)})>"

    def getName(self) -> str:
        _deprecated("getName", "get the name attribute")
        return self.name

    def setName(self, name: Any) -> None:
        _deprecated("setName", "set the name attribute")
        self.name = name

    def isDaemon(self) -> bool:
        _deprecated("isDaemon", "get the daemon attribute")
        return self.daemon

    def setDaemon(self, daemonic: bool) -> None:
        _deprecated("setDaemon", "set the daemon attribute")
        self.daemon = daemonic


class Timer(Thread):
    """Calls a function after an interval, unless it is cancelled first."""

    def __init__(self, interval: float, function: Callable, args: Any = None, kwargs: Any = None) -> None:
        super().__init__()
        self.interval, self.function, self.finished = interval, function, Event()
        self.args, self.kwargs = [] if args is None else args, {} if kwargs is None else kwargs

    def cancel(self) -> None:
        self.finished.set()

    def run(self) -> None:
        if not self.finished.wait(self.interval):
            self.function(*self.args, **self.kwargs)
        self.finished.set()


class _MainThread(Thread):
    def __init__(self) -> None:
        super().__init__(name="MainThread", daemon=False)
        self._handle.adopt(True)
        self._returned = Event()

    def join(self, timeout: float | None = None) -> None:
        if get_ident() == self.ident:
            raise RuntimeError("cannot join current thread")
        self._returned.wait(timeout)

    def is_alive(self) -> bool:
        return not self._returned.is_set()


class _DummyThread(Thread):
    """Stands for a thread that _thread has started."""

    def __init__(self) -> None:
        super().__init__(name=f"Dummy-{next(_serials)}", daemon=True)
        self._handle.adopt(False)

    def join(self, timeout: float | None = None) -> None:
        raise RuntimeError("cannot join a dummy thread")


_main_thread = _active[1] = _MainThread()


def main_thread() -> Thread:
    return _main_thread


def current_thread() -> Thread:
    if (ident := get_ident()) not in _active:
        enumerate()
        _active[ident] = _DummyThread()
    return _active[ident]


def enumerate() -> list[Thread]:
    for ident in [ident for ident, thread in _active.items() if thread._handle.is_done()]:
        del _active[ident]
    return list(_active.values())


def active_count() -> int:
    return len(enumerate())


def currentThread() -> Thread:
    _deprecated("currentThread", "use current_thread()")
    return current_thread()


def activeCount() -> int:
    _deprecated("activeCount", "use active_count()")
    return active_count()


def _register_atexit(func: Callable, *args: Any, **kwargs: Any) -> None:
    """Call func at the end of the run, before the threads are waited for."""
    if not _main_thread.is_alive():
        raise RuntimeError("can't register atexit after shutdown")
    _exit_hooks.append(lambda: func(*args, **kwargs))


def _shutdown() -> None:
    """Wait for all but the daemons. The end of the run calls this."""
    while _exit_hooks:
        _exit_hooks.pop()()
    _main_thread._returned.set()
    while waited := [thread for thread in enumerate() if not thread._daemonic and thread is not _main_thread]:
        for thread in waited:
            thread._handle.join()


class ExceptHookArgs(tuple):
    """What excepthook is told about an exception that ended a thread."""

    exc_type = property(lambda self: self[0])
    exc_value = property(lambda self: self[1])
    exc_traceback = property(lambda self: self[2])
    thread = property(lambda self: self[3])


@_builtin
def excepthook(args: ExceptHookArgs, /) -> None:
    """Report an exception that ended a thread, unless it is SystemExit."""
    from traceback import print_exception

    if not isinstance(args, ExceptHookArgs):
        raise TypeError("_thread.excepthook argument type must be ExceptHookArgs")
    if args.exc_type is not SystemExit and sys.stderr is not None:
        name = get_ident() if args.thread is None else args.thread.name
        print(f"Exception in thread {name}:", file=sys.stderr)
        print_exception(*args[:3])


__excepthook__ = excepthook
_for_new_threads: dict[str, Any] = {}


def settrace(func: Any) -> None:
    _for_new_threads["trace"] = func


def gettrace() -> Any:
    return _for_new_threads.get("trace")


def setprofile(func: Any) -> None:
    _for_new_threads["profile"] = func


def getprofile() -> Any:
    return _for_new_threads.get("profile")


def settrace_all_threads(func: Any) -> None:
    """Take in the main thread too, where sys.settrace refuses anything but None."""
    sys.settrace(func)
    settrace(func)


def setprofile_all_threads(func: Any) -> None:
    """Take in the main thread too, where sys.setprofile refuses anything but None."""
    sys.setprofile(func)
    setprofile(func)
