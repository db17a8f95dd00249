"""What the host needs of asyncio: awaiting its tools, and running a snippet that awaits."""

from __future__ import annotations

from . import events
from .events import _get_running_loop, get_running_loop
from .futures import Future
from .runners import Runner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_runner: Any = None  # A session keeps its loop, so that tasks, queues and locks outlast a snippet.


async def call(flight: Any) -> Any:
    loop = get_running_loop()
    if loop._landed is None:
        loop._sleeper.listen()
        loop._landed = flight.landed
    future = Future(loop=loop)
    try:
        flight.start(future)
        await future
    finally:
        flight.cancel()
    return flight.result()


class _Ambient:
    """Stands in for a context, so that a snippet has the same variables whether it awaits or not."""

    def run(self, function: Callable, *args: Any) -> Any:
        return function(*args)


def run(snippet: Any, is_last: bool) -> Any:
    global _runner
    if _get_running_loop():
        snippet.close()
        raise RuntimeError("a snippet cannot await while another is waiting for the host")
    if _runner is None or _runner._loop is None or _runner._loop.is_closed():
        _runner = Runner()
        loop = events._chosen.loop  # A snippet that did not await may have put futures on one.
        if loop is not None and not loop.is_closed() and not loop.is_running():
            _runner._loop = loop
    try:
        return _runner.run(snippet, context=_Ambient())
    finally:
        if is_last:
            _runner.close()
