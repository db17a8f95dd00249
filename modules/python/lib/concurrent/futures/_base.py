"""Futures, and the ways to wait for them."""

from __future__ import annotations

from _thread import _wait_clock, _Waiters
from builtins import TimeoutError
from collections import deque, namedtuple
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED = "FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED"
PENDING, RUNNING, FINISHED = "PENDING", "RUNNING", "FINISHED"
CANCELLED, CANCELLED_AND_NOTIFIED = "CANCELLED", "CANCELLED_AND_NOTIFIED"
_DONE = FINISHED, CANCELLED, CANCELLED_AND_NOTIFIED
DoneAndNotDoneFutures = namedtuple("DoneAndNotDoneFutures", "done not_done")


class Error(Exception):
    """The base of the errors of futures."""


class CancelledError(Error):
    """The future was cancelled."""


class InvalidStateError(Error):
    """The future's state does not allow that."""


class BrokenExecutor(RuntimeError):
    """The executor can do no more work."""


def _log_failure(message: str, *args: Any) -> None:
    import logging

    logging.getLogger("concurrent.futures").exception(message, *args)


def _countdown(timeout: float | None) -> Callable:
    """Return a function that says how much is left of timeout."""
    began = _wait_clock()
    return lambda: None if timeout is None else timeout - (_wait_clock() - began)


class Future:
    """The outcome of a call that may not have ended."""

    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[arg-type]

    def __init__(self) -> None:
        self._state, self._result, self._exception = PENDING, None, None
        self._done_callbacks: list = []
        self._watches: list[_Watch] = []
        self._sleepers = _Waiters()

    def __repr__(self) -> str:
        state = self._state.lower().partition("_")[0]
        if self._state == FINISHED:
            verb, outcome = ("returned", self._result) if self._exception is None else ("raised", self._exception)
            state += f" {verb} {type(outcome).__name__}"
        return f"<{type(self).__name__} at {id(self):#x} state={state}>"

    def _announce(self) -> None:
        """Tell wait and as_completed. They hear of a cancelled future only once its executor has."""
        for watch in self._watches:
            watch.add(self)
        self._watches = []

    def _settle(self, state: str, result: Any = None, exception: Any = None) -> None:
        if self._state in _DONE:
            raise InvalidStateError(f"{self._state}: {self!r}")
        self._state, self._result, self._exception = state, result, exception
        self._sleepers.wake()
        if state == FINISHED:
            self._announce()
        for callback in self._done_callbacks:
            self._call_back(callback)

    def _call_back(self, callback: Callable) -> None:
        try:
            callback(self)
        except Exception:
            _log_failure("exception calling callback for %r", self)

    def add_done_callback(self, fn: Callable) -> None:
        if self._state not in _DONE:
            self._done_callbacks.append(fn)
        else:
            self._call_back(fn)

    def cancel(self) -> bool:
        if self._state not in (RUNNING, *_DONE):
            self._settle(CANCELLED)
        return self._state in (CANCELLED, CANCELLED_AND_NOTIFIED)

    def cancelled(self) -> bool:
        return self._state in (CANCELLED, CANCELLED_AND_NOTIFIED)

    def running(self) -> bool:
        return self._state == RUNNING

    def done(self) -> bool:
        return self._state in _DONE

    def _await(self, timeout: float | None) -> None:
        if self._state not in _DONE and (timeout is None or timeout > 0):
            self._sleepers.wait(timeout)
        if self._state != FINISHED:
            raise TimeoutError if self._state not in _DONE else CancelledError

    def exception(self, timeout: float | None = None) -> Any:
        self._await(timeout)
        return self._exception

    def result(self, timeout: float | None = None) -> Any:
        self._await(timeout)
        if self._exception is not None:
            raise self._exception
        return self._result

    def set_running_or_notify_cancel(self) -> bool:
        if self._state not in (PENDING, CANCELLED):
            raise RuntimeError("Future in unexpected state")
        if self._state == PENDING:
            self._state = RUNNING
            return True
        self._state = CANCELLED_AND_NOTIFIED
        self._announce()
        return False

    def set_result(self, result: Any) -> None:
        self._settle(FINISHED, result)

    def set_exception(self, exception: Any) -> None:
        self._settle(FINISHED, None, exception)


class _Watch:
    """Gathers some futures as they complete."""

    def __init__(self, futures: Iterable) -> None:
        self.pending, self.complete, self.failed, self.sleepers = {}, deque(), False, _Waiters()
        for future in dict.fromkeys(futures):
            if future._state in (FINISHED, CANCELLED_AND_NOTIFIED):
                self.add(future)
            else:
                self.pending[future] = future._watches.append(self)

    def add(self, future: Future) -> None:
        self.pending.pop(future, None)
        self.complete.append(future)
        self.failed = self.failed or future._exception is not None
        self.sleepers.wake()

    def close(self) -> None:
        for future in self.pending:
            future._watches.remove(self)


def wait(fs: Iterable, timeout: float | None = None, return_when: str = ALL_COMPLETED) -> Any:
    """Wait for some or all of the futures, and return those that are done and those that are not."""
    watch = _Watch(fs)

    def enough() -> Any:
        if return_when not in (ALL_COMPLETED, FIRST_COMPLETED, FIRST_EXCEPTION) and watch.pending:
            raise ValueError(f"Invalid return condition: {return_when!r}")
        return not watch.pending or {FIRST_COMPLETED: watch.complete, FIRST_EXCEPTION: watch.failed}.get(return_when)

    try:
        watch.sleepers.wait_for(enough, timeout)
    finally:
        watch.close()
    return DoneAndNotDoneFutures(set(watch.complete), set(watch.pending))


def as_completed(fs: Iterable, timeout: float | None = None) -> Iterator:
    """Yield each of the futures when it is done."""
    left, watch = _countdown(timeout), _Watch(fs)
    total = len(watch.pending) + len(watch.complete)
    del fs
    try:
        while watch.pending or watch.complete:
            if not watch.sleepers.wait_for(watch.complete.__len__, left()):
                raise TimeoutError(f"{len(watch.pending)} (of {total}) futures unfinished")
            yield watch.complete.popleft()
    finally:
        watch.close()


class Executor:
    """The base of what runs calls and returns futures."""

    def submit(self, fn: Callable, /, *args: Any, **kwargs: Any) -> Future:
        raise NotImplementedError

    def map(self, fn: Callable, *iterables: Iterable, timeout: float | None = None, chunksize: int = 1) -> Iterator:
        left = _countdown(timeout)
        futures = deque([self.submit(fn, *args) for args in zip(*iterables)])

        def results() -> Iterator:
            try:
                while futures:
                    futures[0].exception(left())
                    yield futures.popleft().result()
            finally:
                for future in futures:
                    future.cancel()

        return results()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Release what the executor holds."""

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *details: Any) -> Any:
        self.shutdown(wait=True)
        return False
