"""Deadlines for blocks and awaitables."""

from __future__ import annotations

from .events import get_running_loop
from .exceptions import CancelledError
from .tasks import current_task, ensure_future
from .waiting import wait

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self


def _blame_timeout(error: BaseException) -> None:
    """Put a TimeoutError between an error and the cancellation during which it was raised."""
    while (earlier := error.__context__) is not None:
        if isinstance(earlier, CancelledError):
            link = error.__context__ = TimeoutError()
            link.__context__ = link.__cause__ = earlier
            return
        error = earlier


class Timeout:
    """Cancels a block at a deadline, and raises TimeoutError in place of the cancellation."""

    def __init__(self, when: float | None) -> None:
        self._when, self._state = when, "created"
        self._timer: Any = None

    def when(self) -> float | None:
        return self._when

    def expired(self) -> bool:
        return self._state in ("expiring", "expired")

    def __repr__(self) -> str:
        return f"<Timeout [{self._state}]{f' when={self._when and round(self._when, 3)}' * (self._state == 'active')}>"

    def reschedule(self, when: float | None) -> None:
        if self._state != "active":
            raise RuntimeError(
                "Timeout has not been entered"
                if self._state == "created"
                else f"Cannot change state of {self._state} Timeout"
            )
        if self._timer:
            self._timer.cancel()
        self._when, loop = when, get_running_loop()
        if when is not None:
            self._timer = loop.call_soon(self._expire) if when <= loop.time() else loop.call_at(when, self._expire)

    def _expire(self) -> None:
        self._state = "expiring"
        self._task.cancel()

    async def __aenter__(self) -> Self:
        if self._state != "created":
            raise RuntimeError("Timeout has already been entered")
        self._task = current_task()
        if self._task is None:
            raise RuntimeError("Timeout should be used inside a task")
        self._state, self._earlier_requests = "active", self._task.cancelling()
        self.reschedule(self._when)
        return self

    async def __aexit__(self, kind: Any, error: Any, tb: Any) -> None:
        if self._timer:
            self._timer.cancel()
        self._state = "expired" if self.expired() else "finished"
        if self.expired() and self._task.uncancel() <= self._earlier_requests and error is not None:
            if isinstance(error, CancelledError):
                raise TimeoutError from error
            for each in (error, *(error.exceptions if isinstance(error, ExceptionGroup) else ())):
                _blame_timeout(each)


def timeout(delay: float | None) -> Timeout:
    return Timeout(None if delay is None else get_running_loop().time() + delay)


def timeout_at(when: float | None) -> Timeout:
    return Timeout(when)


async def wait_for(fut: Any, timeout: float | None) -> Any:
    """Await fut, and cancel it with a TimeoutError if it takes too long."""
    if timeout is None or timeout > 0:
        async with Timeout(timeout and get_running_loop().time() + timeout):
            return await fut
    future = ensure_future(fut)
    if future.cancel():
        await wait([future])
    try:
        return future.result()
    except CancelledError as error:
        raise TimeoutError from error
