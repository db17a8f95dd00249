"""Locks and thread-local data. There is one thread, and starting another raises RuntimeError."""

from __future__ import annotations

import sys
from _thread import TIMEOUT_MAX, RLock, _wait_in_vain, get_ident, get_native_id, stack_size, start_new_thread
from _thread import _local as local
from _thread import error as ThreadError
from _thread import lock as Lock
from itertools import count as _count

from _types import builtin as _builtin
from _undo import Undo as _Undo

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


class Condition:
    """A lock with a way to wait. Nothing can notify a waiter, so waits time out."""

    def __init__(self, lock: Any = None) -> None:
        self._lock: Any = RLock() if lock is None else lock
        self.acquire, self.release = self._lock.acquire, self._lock.release

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *exc_info: Any) -> None:
        self.release()

    def _require_lock(self, deed: str) -> None:
        if not self._lock._depth:
            raise RuntimeError(f"cannot {deed} on un-acquired lock")

    def wait(self, timeout: float | None = None) -> bool:
        self._require_lock("wait")
        return _wait_in_vain(timeout)

    def wait_for(self, predicate: Callable, timeout: float | None = None) -> Any:
        return predicate() or self.wait(timeout) or predicate()

    def notify(self, n: int = 1) -> None:
        self._require_lock("notify")

    def notify_all(self) -> None:
        self.notify()


class Semaphore:
    """A count of permits."""

    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("semaphore initial value must be >= 0")
        self._value = self._initial = value
        self._taken: list = []  # An Undo for each permit that is out.

    def acquire(self, blocking: bool = True, timeout: float | None = None) -> bool:
        if not blocking and timeout is not None:
            raise ValueError("can't specify timeout for non-blocking acquire")
        if not self._value:
            return bool(blocking) and _wait_in_vain(timeout)
        self._taken.append(_Undo(setattr, self, "_value", self._value))
        self._value -= 1
        return True

    __enter__ = acquire

    def release(self, n: int = 1) -> None:
        if n < 1:
            raise ValueError("n must be one or more")
        self._value += n
        for _ in range(min(n, len(self._taken))):
            self._taken.pop().cancel()

    def __exit__(self, *exc_info: Any) -> None:
        self.release()


class BoundedSemaphore(Semaphore):
    def release(self, n: int = 1) -> None:
        if self._value + n > self._initial:
            raise ValueError("Semaphore released too many times")
        super().release(n)


class Event:
    """A flag to wait for."""

    _flag = False

    def is_set(self) -> bool:
        return self._flag

    def set(self) -> None:
        self._flag = True

    def clear(self) -> None:
        self._flag = False

    def wait(self, timeout: float | None = None) -> bool:
        return self._flag or _wait_in_vain(timeout)


class BrokenBarrierError(RuntimeError):
    """A barrier was aborted, or timed out."""


class Barrier:
    """A meeting point, which only a party of one can pass."""

    n_waiting = 0

    def __init__(self, parties: int, action: Any = None, timeout: float | None = None) -> None:
        if parties < 1:
            raise ValueError("parties must be >= 1")
        self.parties, self.broken, self._action, self._timeout = parties, False, action, timeout

    def wait(self, timeout: float | None = None) -> int:
        if self.parties > 1 and not self.broken:
            self.broken = not _wait_in_vain(self._timeout if timeout is None else timeout)
        if self.broken:
            raise BrokenBarrierError
        if self._action:
            self._action()
        return 0

    def reset(self) -> None:
        self.broken = False

    def abort(self) -> None:
        self.broken = True


class Thread:
    """A thread, which can be made but not started."""

    ident: int | None = None
    native_id: int | None = None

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
        self.name = (
            str(name)
            if name
            else f"Thread-{next(_serials)}" + (f" ({target.__name__})" if hasattr(target, "__name__") else "")
        )
        self.daemon, self._target, self._args, self._kwargs = bool(daemon), target, args, kwargs or {}

    def start(self) -> None:
        start_new_thread(self.run, ())

    def run(self) -> None:
        if self._target is not None:
            self._target(*self._args, **self._kwargs)

    def join(self, timeout: float | None = None) -> None:
        raise RuntimeError("cannot join current thread" if self.ident else "cannot join thread before it is started")

    def is_alive(self) -> bool:
        return self.ident is not None

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__}({self.name}, "
            f"{f'started {self.ident}' if self.ident else 'initial'}{' daemon' * self.daemon})>"
        )


class Timer(Thread):
    def __init__(self, interval: float, function: Callable, args: Any = None, kwargs: Any = None) -> None:
        super().__init__()
        self.interval, self.function, self.args, self.kwargs, self.finished = (
            interval,
            function,
            args or [],
            kwargs or {},
            Event(),
        )

    def cancel(self) -> None:
        self.finished.set()

    def run(self) -> None:
        if not self.finished.wait(self.interval):
            self.function(*self.args, **self.kwargs)
        self.finished.set()


class _MainThread(Thread):
    ident = native_id = get_ident()


_main = _MainThread(name="MainThread")


def current_thread() -> Thread:
    return _main


main_thread = current_thread


def enumerate() -> list[Thread]:
    return [_main]


def active_count() -> int:
    return 1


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
    if args.exc_type is not SystemExit:
        print(f"Exception in thread {args.thread.name if args.thread else get_ident()}:", file=sys.stderr)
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
