"""Running a coroutine from ordinary code."""

from __future__ import annotations

from contextvars import copy_context

from _undo import Undo

from .events import _get_running_loop, new_event_loop, set_event_loop
from .tasks import iscoroutine
from .waiting import gather

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self


class Runner:
    """An event loop and a context, for several runs."""

    def __init__(self, *, debug: bool | None = None, loop_factory: Any = None) -> None:
        self._debug, self._factory = debug, loop_factory
        self._loop: Any = None
        self._discard: Any = None

    def __enter__(self) -> Self:
        self._discard = Undo(self._drop_loop)
        self.get_loop()
        return self

    def __exit__(self, *exc_info: Any) -> None:
        self.close()
        if self._discard:
            self._discard.cancel()

    def get_loop(self) -> Any:
        if self._loop is None:
            self._loop, self._context = (self._factory or new_event_loop)(), copy_context()
            if self._debug is not None:
                self._loop.set_debug(self._debug)
            if self._factory is None:
                set_event_loop(self._loop)
        if self._loop.is_closed():
            raise RuntimeError("Runner is closed")
        return self._loop

    def run(self, coro: Any, *, context: Any = None) -> Any:
        if not iscoroutine(coro):
            raise ValueError(f"a coroutine was expected, got {coro!r}")
        if _get_running_loop():
            raise RuntimeError("Runner.run() cannot be called from a running event loop")
        loop = self.get_loop()
        return loop.run_until_complete(loop.create_task(coro, context=self._context if context is None else context))

    def close(self) -> None:
        """Cancel the remaining tasks, close the generators, and close the loop."""
        loop = self._loop
        if loop is None or loop.is_closed():
            return
        with Undo(self._drop_loop):
            if remaining := [task for task in list(loop._tasks) if task.cancel()]:
                loop.run_until_complete(gather(*remaining, return_exceptions=True))
            for task in remaining:
                if task._exception is not None:
                    loop.call_exception_handler(
                        {
                            "message": "unhandled exception during asyncio.run() shutdown",
                            "exception": task.exception(),
                            "task": task,
                        }
                    )
            loop.run_until_complete(loop.shutdown_asyncgens())
            loop.run_until_complete(loop.shutdown_default_executor())

    def _drop_loop(self) -> None:
        if self._loop is not None and not self._loop.is_closed():
            if self._factory is None:
                set_event_loop(None)
            self._loop.close()


def run(main: Any, *, debug: bool | None = None, loop_factory: Any = None) -> Any:
    """Run a coroutine on a new event loop, and return its result."""
    if _get_running_loop():
        raise RuntimeError("asyncio.run() cannot be called from a running event loop")
    with Runner(debug=debug, loop_factory=loop_factory) as runner:
        return runner.run(main)
