"""Futures. The pools refuse work: the sandbox has no threads or processes."""

from __future__ import annotations

import threading
from builtins import TimeoutError
from collections import namedtuple
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

__all__ = [
    "FIRST_COMPLETED",
    "FIRST_EXCEPTION",
    "ALL_COMPLETED",
    "CancelledError",
    "TimeoutError",
    "InvalidStateError",
    "BrokenExecutor",
    "Future",
    "Executor",
    "wait",
    "as_completed",
    "ProcessPoolExecutor",
    "ThreadPoolExecutor",
]

FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED = __all__[:3]
DoneAndNotDoneFutures = namedtuple("DoneAndNotDoneFutures", "done not_done")


class CancelledError(Exception):
    pass


class InvalidStateError(Exception):
    pass


class BrokenExecutor(RuntimeError):
    pass


class Future:
    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[arg-type]

    def __init__(self) -> None:
        self._state, self._result, self._exception, self._callbacks = "pending", None, None, []

    def __repr__(self) -> str:
        outcome = (
            f" raised {type(self._exception).__name__}"
            if self._exception
            else f" returned {type(self._result).__name__}"
        )
        return f"<{type(self).__name__} at {id(self):#x} state={self._state}{outcome * (self._state == 'finished')}>"

    def _settle(self, state: str, result: Any = None, exception: Any = None) -> None:
        if self.done():
            raise InvalidStateError(f"{self._state.upper()}: {self!r}")
        self._state, self._result, self._exception = state, result, exception
        for callback in self._callbacks:
            self.add_done_callback(callback)

    def add_done_callback(self, fn: Callable) -> None:
        if not self.done():
            return self._callbacks.append(fn)
        try:
            fn(self)
        except Exception:
            import logging

            logging.getLogger(__name__).exception("exception calling callback for %r", self)

    def cancel(self) -> bool:
        if self._state == "pending":
            self._settle("cancelled")
        return self.cancelled()

    def cancelled(self) -> bool:
        return self._state == "cancelled"

    def running(self) -> bool:
        return self._state == "running"

    def done(self) -> bool:
        return self._state in ("cancelled", "finished")

    def exception(self, timeout: float | None = None) -> Any:
        if self.cancelled():
            raise CancelledError
        if wait([self], timeout).not_done:
            raise TimeoutError
        return self._exception

    def result(self, timeout: float | None = None) -> Any:
        if (error := self.exception(timeout)) is not None:
            raise error
        return self._result

    def set_running_or_notify_cancel(self) -> bool:
        if self._state == "pending":
            self._state = "running"
        elif not self.cancelled():
            raise RuntimeError("Future in unexpected state")
        return self.running()

    def set_result(self, result: Any) -> None:
        self._settle("finished", result)

    def set_exception(self, exception: Any) -> None:
        self._settle("finished", None, exception)


def wait(fs: Iterable, timeout: float | None = None, return_when: str = ALL_COMPLETED) -> Any:
    futures = set(fs)
    done = {future for future in futures if future.done()}
    early = (
        done if return_when == FIRST_COMPLETED else return_when == FIRST_EXCEPTION and any(f._exception for f in done)
    )
    if done != futures and not early:
        threading.Event().wait(timeout)
    return DoneAndNotDoneFutures(done, futures - done)


def as_completed(fs: Iterable, timeout: float | None = None) -> Iterator:
    pending = dict.fromkeys(fs)
    total = len(pending)
    while pending:
        if not (done := wait(pending, timeout, FIRST_COMPLETED).done):
            raise TimeoutError(f"{len(pending)} (of {total}) futures unfinished")
        yield from [future for future in pending if future in done]
        pending = {future: None for future in pending if future not in done}


class Executor:
    def submit(self, fn: Callable, /, *args: Any, **kwargs: Any) -> Future:
        raise NotImplementedError

    def map(self, fn: Callable, *iterables: Iterable, timeout: float | None = None, chunksize: int = 1) -> Iterator:
        futures = [self.submit(fn, *args) for args in zip(*iterables)]
        return (future.result(timeout) for future in futures)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Release what the executor holds."""

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *details: Any) -> None:
        self.shutdown(wait=True)


class ThreadPoolExecutor(Executor):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        raise RuntimeError("can't start new thread: the sandbox has no threads")


class ProcessPoolExecutor(Executor):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        raise NotImplementedError("the sandbox has no processes")
