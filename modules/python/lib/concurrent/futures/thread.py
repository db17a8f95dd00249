"""A pool of threads."""

from __future__ import annotations

import threading
from _thread import _Waiters
from _weakref import ref
from collections import deque
from itertools import count

from _undo import Undo

from ._base import CANCELLED_AND_NOTIFIED, BrokenExecutor, Executor, Future, _log_failure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_DEFAULT_WORKERS = 32  # CPython's on a large machine. Threads here only overlap their waits.
_BROKEN = "A thread initializer failed, the thread pool is not usable anymore"

_serials = count()
_open: dict[_Backlog, Any] = {}  # Each has a reference to its executor, which closes it when that is dropped.
_exiting = False


class BrokenThreadPool(BrokenExecutor):
    """The initializer of a thread has failed."""


def _abandon(future: Future) -> None:
    """Cancel a future whose work a stop has cut short or dropped, without its callbacks."""
    if not future.done():
        future._state = CANCELLED_AND_NOTIFIED


class _Backlog:
    """What an executor shares with its threads, which must not keep it alive."""

    def __init__(self) -> None:
        self.jobs: deque = deque()
        self.idle, self.closed, self.broken = _Waiters(), False, False

    def close(self, *_: Any) -> None:
        self.closed = True
        self.idle.wake()
        _open.pop(self, None)

    def drain(self, settle: Callable) -> None:
        while self.jobs:
            future, undo, *_ = self.jobs.popleft()
            if not future.done():
                settle(future)
            undo.cancel()

    def serve(self, initializer: Callable | None, initargs: Any) -> None:
        try:
            if initializer is not None:
                initializer(*initargs)
        except BaseException:
            _log_failure("Exception in initializer:")
            self.broken = True
            self.drain(lambda future: future.set_exception(BrokenThreadPool(_BROKEN)))
            return
        while self.jobs or not self.closed:
            if self.jobs:
                self.perform(*self.jobs.popleft())
            else:
                self.idle.wait()

    def perform(self, future: Future, queued: Any, function: Callable, args: tuple, kwargs: dict) -> None:
        with Undo(_abandon, future):  # It is this thread's, and so lasts from one call of a session to the next.
            queued.cancel()
            if future._state != CANCELLED_AND_NOTIFIED and future.set_running_or_notify_cancel():
                try:
                    result = function(*args, **kwargs)
                except BaseException as error:
                    future.set_exception(error)
                else:
                    future.set_result(result)


def _close_all() -> None:
    global _exiting
    _exiting = True
    for backlog in list(_open):
        backlog.close()


threading._register_atexit(_close_all)


class ThreadPoolExecutor(Executor):
    """Runs calls on up to a number of threads, which it starts as they are needed."""

    def __init__(
        self, max_workers: int | None = None, thread_name_prefix: str = "", initializer: Any = None, initargs: Any = ()
    ) -> None:
        if max_workers is not None and max_workers <= 0:
            raise ValueError("max_workers must be greater than 0")
        if initializer is not None and not callable(initializer):
            raise TypeError("initializer must be a callable")
        self._max_workers = _DEFAULT_WORKERS if max_workers is None else max_workers
        self._thread_name_prefix = thread_name_prefix or f"ThreadPoolExecutor-{next(_serials)}"
        self._initializer, self._initargs = initializer, initargs
        self._threads: set = set()
        self._backlog = _Backlog()
        _open[self._backlog] = ref(self, self._backlog.close)

    _shutdown = property(lambda self: self._backlog.closed)

    def submit(self, fn: Callable, /, *args: Any, **kwargs: Any) -> Future:
        backlog, future = self._backlog, Future()
        if backlog.broken:
            raise BrokenThreadPool(_BROKEN)
        if backlog.closed or _exiting:
            raise RuntimeError(f"cannot schedule new futures after {'interpreter ' * _exiting}shutdown")
        backlog.jobs.append((future, Undo(_abandon, future), fn, args, kwargs))
        if backlog.idle:
            backlog.idle.wake(1)
        else:
            self._hire()
        return future

    def _hire(self) -> None:
        if self._threads and not next(iter(self._threads)).is_alive():  # A stop has ended them all.
            self._threads = {thread for thread in self._threads if thread.is_alive()}
        if len(self._threads) < self._max_workers:
            name = f"{self._thread_name_prefix}_{len(self._threads)}"
            thread = threading.Thread(None, self._backlog.serve, name, (self._initializer, self._initargs))
            self._threads.add(thread)
            thread.start()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if cancel_futures:
            self._backlog.drain(Future.cancel)
        self._backlog.close()
        for thread in list(self._threads) if wait else ():
            if thread.is_alive():
                thread.join()
