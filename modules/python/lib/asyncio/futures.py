"""A result that is not there yet."""

from __future__ import annotations

from contextvars import copy_context

from _types import GenericAlias

from .events import Handle, get_event_loop
from .exceptions import CancelledError, InvalidStateError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any


def isfuture(obj: Any) -> bool:
    return isinstance(obj, Future)


class _Unread:
    """Reports a future's exception if it dies unread. Only failed futures have one, since finalisers are costly."""

    def __init__(self, future: Future) -> None:
        self.future = future

    def __del__(self) -> None:
        future = self.future
        if future._unread:
            future._unread = False
            message = f"{type(future).__name__} exception was never retrieved"
            future._loop.call_exception_handler({"message": message, "exception": future._exception, "future": future})


class Future:
    """An eventual result or exception, which can be awaited."""

    __class_getitem__ = classmethod(GenericAlias)
    _result: Any = None
    _exception: Any = None
    _cancel_message: Any = None
    _cancellation: Any = None  # The CancelledError that ended a task.
    _unread = False

    def __init__(self, *, loop: Any = None) -> None:
        self._loop = get_event_loop() if loop is None else loop
        self._state = "PENDING"
        self._followers: list = []  # Handles, and the tasks that await this.

    def _details(self) -> list[str]:
        from reprlib import repr as brief

        outcome = f"result={brief(self._result)}" if self._exception is None else f"exception={self._exception!r}"
        return [self._state.lower(), *[outcome] * (self._state == "FINISHED")]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {' '.join(self._details())}>"

    @property
    def _callbacks(self) -> list[tuple]:
        return [(each._callback, each._context) for each in self._followers if type(each) is Handle]

    def get_loop(self) -> Any:
        return self._loop

    def done(self) -> bool:
        return self._state != "PENDING"

    def cancelled(self) -> bool:
        return self._state == "CANCELLED"

    def _settle(self, state: str) -> None:
        self._state = state
        self._loop._ready += self._followers
        self._followers.clear()

    def cancel(self, msg: Any = None) -> bool:
        self._unread = False
        if self._state != "PENDING":
            return False
        self._cancel_message = msg
        self._settle("CANCELLED")
        return True

    def _make_cancelled_error(self) -> CancelledError:
        error, self._cancellation = self._cancellation, None
        return error or (CancelledError() if self._cancel_message is None else CancelledError(self._cancel_message))

    def result(self) -> Any:
        if self._state != "FINISHED":
            raise (
                self._make_cancelled_error() if self._state == "CANCELLED" else InvalidStateError("Result is not set.")
            )
        if self._exception is None:
            return self._result
        self._unread = False
        raise self._exception.with_traceback(self._traceback)

    def exception(self) -> Any:
        if self._state != "FINISHED":
            raise (
                self._make_cancelled_error()
                if self._state == "CANCELLED"
                else InvalidStateError("Exception is not set.")
            )
        if self._unread:
            self._unread = False
        return self._exception

    def add_done_callback(self, fn: Callable, *, context: Any = None) -> None:
        handle = Handle(fn, (self,), self._loop, copy_context() if context is None else context)
        (self._followers if self._state == "PENDING" else self._loop._ready).append(handle)

    def remove_done_callback(self, fn: Callable) -> int:
        before = len(self._followers)
        self._followers = [each for each in self._followers if type(each) is not Handle or each._callback != fn]
        return before - len(self._followers)

    def set_result(self, result: Any) -> None:
        if self._state != "PENDING":
            raise InvalidStateError("invalid state")
        self._result = result
        self._settle("FINISHED")

    def set_exception(self, exception: Any) -> None:
        if self._state != "PENDING":
            raise InvalidStateError("invalid state")
        error = exception() if isinstance(exception, type) else exception
        if not isinstance(error, BaseException):
            raise TypeError("invalid exception object")
        if isinstance(error, StopIteration):
            error, cause = (
                RuntimeError("StopIteration interacts badly with generators and cannot be raised into a Future"),
                error,
            )
            error.__cause__ = cause
        self._exception, self._traceback, self._unread, self._reporter = error, error.__traceback__, True, _Unread(self)
        self._settle("FINISHED")

    def __await__(self) -> Generator:
        if self._state == "PENDING":
            yield self
            if self._state == "PENDING":
                raise RuntimeError("await wasn't used with future")
        return self.result()

    __iter__ = __await__


def wake(future: Future, result: Any = None) -> None:
    """Complete a future, unless its waiter has given up."""
    if future._state == "PENDING":
        future.set_result(result)
