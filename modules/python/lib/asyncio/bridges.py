"""Between this package's futures and those of concurrent.futures."""

from __future__ import annotations

from .events import get_event_loop
from .exceptions import CancelledError, InvalidStateError
from .futures import isfuture
from .tasks import ensure_future, iscoroutine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _follow(source: Any, follower: Any) -> None:
    """Give follower the outcome of source, which is done."""
    from concurrent import futures

    if source.cancelled():
        follower.cancel()
    if follower.done() if isfuture(follower) else not follower.set_running_or_notify_cancel():
        return
    if (error := source.exception()) is None:
        follower.set_result(source.result())
    else:
        ours = {futures.CancelledError: CancelledError, futures.InvalidStateError: InvalidStateError}.get(type(error))
        follower.set_exception(ours(*error.args) if ours else error)


def wrap_future(future: Any, *, loop: Any = None) -> Any:
    """Return a future that can be awaited for the outcome of a concurrent one."""
    from concurrent.futures import Future

    if isfuture(future):
        return future
    assert isinstance(future, Future), f"concurrent.futures.Future is expected, got {future!r}"
    loop = get_event_loop() if loop is None else loop
    wrapper = loop.create_future()
    wrapper.add_done_callback(lambda _: wrapper.cancelled() and future.cancel())
    future.add_done_callback(lambda _: loop.is_closed() or loop.call_soon_threadsafe(_follow, future, wrapper))
    return wrapper


def run_coroutine_threadsafe(coro: Any, loop: Any) -> Any:
    """Run a coroutine in a loop, and return a concurrent future of its outcome."""
    from concurrent.futures import Future

    if not iscoroutine(coro):
        raise TypeError("A coroutine object is required")
    outcome: Any = Future()

    def start() -> None:
        task = ensure_future(coro, loop=loop)

        def cancel(_: Any) -> None:
            if outcome.cancelled() and not loop.is_closed():
                loop.call_soon_threadsafe(task.cancel)

        outcome.add_done_callback(cancel)
        task.add_done_callback(lambda _: _follow(task, outcome))

    loop.call_soon_threadsafe(start)
    return outcome
