"""Waiting for several futures at once."""

from __future__ import annotations

from .events import get_event_loop, get_running_loop
from .futures import Future, wake
from .queues import Queue
from .tasks import ensure_future, iscoroutine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED = "FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED"


def _failure(future: Future) -> Any:
    return future._make_cancelled_error() if future._state == "CANCELLED" else future.exception()


class _GatheringFuture(Future):
    def __init__(self, children: list, return_exceptions: bool) -> None:
        super().__init__(loop=children[0]._loop)
        distinct = dict.fromkeys(children)
        self._children, self._left, self._tolerant, self._cancelling = children, len(distinct), return_exceptions, False
        finished = [child for child in distinct if child.done()]
        for child in distinct:
            if not child.done():
                child.add_done_callback(self._child_done)
        for child in finished:
            self._child_done(child)

    def cancel(self, msg: Any = None) -> bool:
        reached = not self.done() and any([child.cancel(msg) for child in self._children])
        self._cancelling |= reached
        return reached

    def _child_done(self, child: Future) -> None:
        self._left -= 1
        if self._state != "PENDING":
            child._unread = False
        elif not self._tolerant and (error := _failure(child)) is not None:
            self.set_exception(error)
        elif not self._left:
            results = [each._result if (error := _failure(each)) is None else error for each in self._children]
            if self._cancelling:
                self.set_exception(child._make_cancelled_error())
            else:
                self.set_result(results)


def gather(*coros_or_futures: Any, return_exceptions: bool = False) -> Future:
    """Run awaitables side by side, and return a future for the list of their results."""
    futures: dict = {}
    for each in coros_or_futures:
        if each not in futures:
            futures[each] = ensure_future(each)
    if futures:
        return _GatheringFuture([futures[each] for each in coros_or_futures], return_exceptions)
    nothing = Future()
    nothing.set_result([])
    return nothing


def shield(arg: Any) -> Future:
    """Return a future for arg's result, which can be cancelled without cancelling arg."""
    inner = ensure_future(arg)
    if inner.done():
        return inner
    outer = Future(loop=inner._loop)

    def relay(_: Future) -> None:
        if inner.cancelled():
            outer.cancel()
        elif (error := inner.exception()) is None:
            wake(outer, inner.result())
        elif not outer.done():
            outer.set_exception(error)

    inner.add_done_callback(relay)
    return outer


def _require_many(given: Any, noun: str) -> None:
    if isinstance(given, Future) or iscoroutine(given):
        raise TypeError(f"expect {noun} of futures, not {type(given).__name__}")


async def wait(fs: Any, *, timeout: float | None = None, return_when: str = ALL_COMPLETED) -> tuple[set, set]:
    """Wait for futures, and return those that are done and those that are not."""
    _require_many(fs, "a list")
    futures = set(fs)
    if not futures:
        raise ValueError("Set of Tasks/Futures is empty.")
    if return_when not in (FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED):
        raise ValueError(f"Invalid return_when value: {return_when}")
    if any(map(iscoroutine, futures)):
        raise TypeError("Passing coroutines is forbidden, use tasks explicitly.")
    loop, left = get_running_loop(), set(futures)
    enough = Future(loop=loop)

    def count(future: Future) -> None:
        left.remove(future)
        if (
            not left
            or return_when == FIRST_COMPLETED
            or (return_when == FIRST_EXCEPTION and not future.cancelled() and future.exception())
        ):
            wake(enough)

    timer = None if timeout is None else loop.call_later(timeout, wake, enough)
    for future in futures:
        future.add_done_callback(count)
    try:
        await enough
    finally:
        if timer:
            timer.cancel()
        for future in left:
            future.remove_done_callback(count)
    done = {future for future in futures if future.done()}
    return done, futures - done


class as_completed:
    """Iterates over awaitables in the order in which they finish, with for or async for."""

    def __init__(self, fs: Any, *, timeout: float | None = None) -> None:
        _require_many(fs, "an iterable")
        self._running = {ensure_future(each): None for each in dict.fromkeys(fs)}
        self._unclaimed, self._finished = len(self._running), Queue()
        for future in self._running:
            future.add_done_callback(self._arrive)
        self._timer = (
            get_event_loop().call_later(timeout, self._expire) if self._running and timeout is not None else None
        )

    def _arrive(self, future: Future) -> None:
        if future in self._running:
            del self._running[future]
            self._finished.put_nowait(future)
        if self._timer and not self._running:
            self._timer.cancel()

    def _expire(self) -> None:
        while self._running:
            self._running.popitem()
            self._finished.put_nowait(None)

    async def _take(self, unwrap: bool) -> Any:
        future = await self._finished.get()
        if future is None:
            raise TimeoutError
        return future.result() if unwrap else future

    def _claim(self, unwrap: bool, end: type[Exception]) -> Any:
        if not self._unclaimed:
            raise end
        self._unclaimed -= 1
        return self._take(unwrap)

    def __iter__(self) -> Self:
        return self

    __aiter__ = __iter__

    def __next__(self) -> Any:
        return self._claim(True, StopIteration)

    def __anext__(self) -> Any:
        return self._claim(False, StopAsyncIteration)
