"""Tasks that end together."""

from __future__ import annotations

from .exceptions import CancelledError
from .futures import Future, wake
from .tasks import current_task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self


class TaskGroup:
    """Waits for its tasks at the end of the block. The first to fail cancels the rest."""

    def __init__(self) -> None:
        self._parent: Any = None
        self._all_done: Any = None
        self._tasks: dict = {}
        self._errors: list = []
        self._leaving = self._aborting = self._interrupted_parent = False

    def __repr__(self) -> str:
        counts = [
            f" {name}={len(items)}" for name, items in (("tasks", self._tasks), ("errors", self._errors)) if items
        ]
        return f"<TaskGroup{''.join(counts)}{' cancelling' if self._aborting else ' entered' if self._parent else ''}>"

    async def __aenter__(self) -> Self:
        if self._parent:
            raise RuntimeError(f"TaskGroup {self!r} has already been entered")
        self._parent = current_task()
        if self._parent is None:
            raise RuntimeError(f"TaskGroup {self!r} cannot determine the parent task")
        return self

    def create_task(self, coro: Any, **kwargs: Any) -> Any:
        fault = (
            "has not been entered"
            if not self._parent
            else "is finished"
            if self._leaving and not self._tasks
            else self._aborting and "is shutting down"
        )
        if fault:
            coro.close()
            raise RuntimeError(f"TaskGroup {self!r} {fault}")
        task = self._parent.get_loop().create_task(coro, **kwargs)
        self._tasks[task] = None
        task.add_done_callback(self._task_done)
        return task

    def _abort(self) -> None:
        for task in () if self._aborting else self._tasks:
            task.cancel()
        self._aborting = True

    def _task_done(self, task: Any) -> None:
        del self._tasks[task]
        if self._all_done and not self._tasks:
            wake(self._all_done)
        if not task.cancelled() and task.exception() is not None:
            self._errors.append(task.exception())
            if not self._aborting:
                self._abort()
                self._interrupted_parent = self._parent.cancel()

    async def __aexit__(self, kind: Any, error: Any, tb: Any) -> None:
        self._leaving = True
        cancellation = error if isinstance(error, CancelledError) else None
        if error is not None:
            self._abort()
        while self._tasks:
            self._all_done = Future(loop=self._parent.get_loop())
            try:
                await self._all_done
            except CancelledError as interruption:
                cancellation = cancellation if self._aborting else interruption
                self._abort()
        errors = self._errors + [error] * (error is not None and not isinstance(error, CancelledError))
        self._errors = []
        for each in errors:
            if isinstance(each, (SystemExit, KeyboardInterrupt)):
                raise each
        if self._interrupted_parent:
            self._parent.uncancel()
        if errors:
            if self._parent.cancelling():  # A cancellation from outside is delivered at the next await.
                self._parent.uncancel()
                self._parent.cancel()
            raise BaseExceptionGroup("unhandled errors in a TaskGroup", errors) from None
        if cancellation is not None:
            raise cancellation
