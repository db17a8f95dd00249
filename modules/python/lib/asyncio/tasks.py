"""Coroutines that run side by side."""

from __future__ import annotations

from contextvars import copy_context
from itertools import count

from _types import CoroutineType
from _types import builtin as _builtin

from .coroutines import iscoroutine
from .events import _get_running_loop, get_event_loop, get_running_loop
from .exceptions import CancelledError
from .futures import Future, wake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

_serials = count(1)


class Task(Future):
    """A future that drives a coroutine."""

    _cancel_requests = 0

    def __init__(
        self, coro: Any, *, loop: Any = None, name: Any = None, context: Any = None, eager_start: bool = False
    ) -> None:
        Future.__init__(self, loop=loop)
        if type(coro) is not CoroutineType and not iscoroutine(coro):
            raise TypeError(f"a coroutine was expected, got {coro!r}")
        self._coro = coro
        self._name = next(_serials) if name is None else str(name)
        self._context = copy_context() if context is None else context
        self._awaited: Any = None
        self._to_throw: Any = None  # The exception for the coroutine's next step.
        self._loop._tasks[self] = None
        if not (eager_start and self._loop.is_running()):
            self._loop._ready.append(self)
            return
        parent = self._loop._current_task
        try:
            self._run()
        finally:
            self._loop._current_task = parent

    def _details(self) -> list[str]:
        state, *outcome = super()._details()
        name, code, frame = [getattr(self._coro, field, None) for field in ("__qualname__", "cr_code", "cr_frame")]
        place = (
            f" running at {code.co_filename}:{frame.f_lineno}"
            if code and frame
            else f" done, defined at {code.co_filename}:{code.co_firstlineno}"
            if code
            else ""
        )
        return [
            "cancelling" if self._cancel_requests and not self.done() else state,
            f"name={self.get_name()!r}",
            f"coro=<{name}(){place}>",
            *outcome,
        ]

    @property
    def _fut_waiter(self) -> Any:
        return self._awaited

    @property
    def _must_cancel(self) -> bool:
        return isinstance(self._to_throw, CancelledError)

    def get_coro(self) -> Any:
        return self._coro

    def get_context(self) -> Any:
        return self._context

    def get_name(self) -> str:
        return self._name if isinstance(self._name, str) else f"Task-{self._name}"

    def set_name(self, value: Any) -> None:
        self._name = str(value)

    def set_result(self, result: Any) -> NoReturn:
        raise RuntimeError("Task does not support set_result operation")

    def set_exception(self, exception: Any) -> NoReturn:
        raise RuntimeError("Task does not support set_exception operation")

    def get_stack(self, *, limit: int | None = None) -> list:
        from traceback import walk_tb

        frame = getattr(self._coro, "cr_frame", None)
        return ([frame] if frame else [each for each, _ in walk_tb(self._exception and self._traceback)])[:limit]

    def print_stack(self, *, limit: int | None = None, file: Any = None) -> None:
        import traceback

        frames = traceback.StackSummary.extract([(frame, frame.f_lineno) for frame in self.get_stack(limit=limit)])
        title = (
            f"{'Traceback' if self._exception else 'Stack'} for {self!r} (most recent call last):"
            if frames
            else f"No stack for {self!r}"
        )
        ending = traceback.format_exception_only(self._exception) if self._exception else []
        print(title + "\n", *frames.format(), *ending, sep="", end="", file=file)

    def cancel(self, msg: Any = None) -> bool:
        """Ask the task to stop, by raising CancelledError where it waits."""
        self._unread = False
        if self._state != "PENDING":
            return False
        self._cancel_requests += 1
        if self._awaited is None or not self._awaited.cancel(msg):
            self._to_throw = CancelledError() if msg is None else CancelledError(msg)
        return True

    def cancelling(self) -> int:
        return self._cancel_requests

    def uncancel(self) -> int:
        if self._cancel_requests:
            self._cancel_requests -= 1
            if not self._cancel_requests and isinstance(self._to_throw, CancelledError):
                self._to_throw = None
        return self._cancel_requests

    def _run(self) -> None:
        """Advance the coroutine to its next wait."""
        loop = self._loop
        loop._current_task = self
        try:
            if self._to_throw is None:
                self._awaited = None
                awaited = self._context.run(self._coro.send, None)
            else:
                awaited = self._throw()
        except BaseException as outcome:
            loop._current_task = None
            self._finish(outcome)
            return
        loop._current_task = None
        if awaited is None:
            loop._ready.append(self)
        else:
            self._wait_for(awaited)

    def _throw(self) -> Any:
        error, self._to_throw, self._awaited = self._to_throw, None, None
        return self._context.run(self._coro.throw, error)

    def _wait_for(self, awaited: Any) -> None:
        if not isinstance(awaited, Future):
            fault = f"Task got bad yield: {awaited!r}"
        elif awaited is self:
            fault = f"Task cannot await on itself: {self!r}"
        elif awaited._loop is not self._loop:
            fault = f"Task {self!r} got Future {awaited!r} attached to a different loop"
        else:
            self._awaited = awaited
            (awaited._followers if awaited._state == "PENDING" else self._loop._ready).append(self)
            if self._to_throw is not None and awaited.cancel(*self._to_throw.args):
                self._to_throw = None
            return
        self._to_throw = RuntimeError(fault)
        self._loop._ready.append(self)

    def _finish(self, outcome: BaseException) -> None:
        del self._loop._tasks[self]
        if isinstance(outcome, StopIteration):
            if self._to_throw is None:
                self._result = outcome.value
                self._settle("FINISHED")
            else:
                Future.cancel(self, *self._to_throw.args)
        elif isinstance(outcome, CancelledError):
            self._cancellation = outcome
            Future.cancel(self)
        else:
            Future.set_exception(self, outcome)
            if isinstance(outcome, (KeyboardInterrupt, SystemExit)):
                raise outcome


@_builtin
def current_task(loop: Any = None) -> Any:
    return (loop or get_running_loop())._current_task


def all_tasks(loop: Any = None) -> set:
    return set((loop or get_running_loop())._tasks)


def create_task(coro: Any, **kwargs: Any) -> Task:
    """Start running a coroutine soon."""
    return get_running_loop().create_task(coro, **kwargs)


def create_eager_task_factory(custom_task_constructor: Callable) -> Callable:
    return lambda loop, coro, **options: custom_task_constructor(coro, loop=loop, eager_start=True, **options)


eager_task_factory = create_eager_task_factory(Task)


async def _await(awaitable: Any) -> Any:
    return await awaitable


def ensure_future(coro_or_future: Any, *, loop: Any = None) -> Any:
    """Return a future as it is, and anything else awaitable as a new task."""
    if isinstance(coro_or_future, Future):
        if loop not in (None, coro_or_future._loop):
            raise ValueError("The future belongs to a different loop than the one specified as the loop argument")
        return coro_or_future
    if not iscoroutine(coro_or_future):
        from inspect import isawaitable

        if not isawaitable(coro_or_future):
            raise TypeError("An asyncio.Future, a coroutine or an awaitable is required")
        coro_or_future = _await(coro_or_future)
    return (loop or _get_running_loop() or get_event_loop()).create_task(coro_or_future)


class _NextTurn:
    """Awaiting this yields None once, which puts the task at the back of the queue."""

    __await__ = staticmethod((None,).__iter__)


_next_turn = _NextTurn()


async def sleep(delay: float, result: Any = None) -> Any:
    """Let other tasks run for delay seconds."""
    if delay <= 0:
        await _next_turn
        return result
    if delay != delay:
        raise ValueError("Invalid delay: NaN (not a number)")
    loop = get_running_loop()
    alarm = Future(loop=loop)
    timer = loop.call_later(delay, wake, alarm, result)
    try:
        return await alarm
    finally:
        timer.cancel()


async def to_thread(func: Callable, /, *args: Any, **kwargs: Any) -> Any:
    """Call func on another thread, in a copy of the present context."""
    context = copy_context()
    return await get_running_loop().run_in_executor(None, lambda: context.run(func, *args, **kwargs))
