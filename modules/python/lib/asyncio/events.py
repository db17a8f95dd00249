"""The event loop: a queue of what is ready, and a heap of timers."""

from __future__ import annotations

import sys
import time
from _thread import _local, _Waiters, get_ident
from contextvars import copy_context
from heapq import heappop, heappush

from _types import builtin as _builtin
from _undo import Undo, abandon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_running: dict[int, Any] = {}  # By thread.
_policy: Any = None
_LONGEST_SLEEP = 86400.0


class _Chosen(_local):
    """The loop that set_event_loop has given a thread."""

    loop: Any = None
    was_set = False


_chosen = _Chosen()


@_builtin
def _get_running_loop() -> Any:
    return _running.get(get_ident())


@_builtin
def _set_running_loop(loop: Any) -> None:
    if loop is None:
        _running.pop(get_ident(), None)
    else:
        _running[get_ident()] = loop


@_builtin
def get_running_loop() -> Any:
    if (loop := _running.get(get_ident())) is None:
        raise RuntimeError("no running event loop")
    return loop


def new_event_loop() -> BaseEventLoop:
    return BaseEventLoop() if _policy is None else _policy.new_event_loop()


def set_event_loop(loop: Any) -> None:
    _chosen.loop, _chosen.was_set = loop, True


@_builtin
def get_event_loop() -> Any:
    if (loop := _running.get(get_ident())) is not None:
        return loop
    if not _chosen.was_set and get_ident() == 1:
        import warnings

        warnings.warn("There is no current event loop", DeprecationWarning, 2)
        set_event_loop(new_event_loop())
    if _chosen.loop is None:
        from threading import current_thread

        raise RuntimeError(f"There is no current event loop in thread {current_thread().name!r}.")
    return _chosen.loop


class Handle:
    """A callback that is waiting its turn."""

    __slots__ = ("__weakref__", "_args", "_callback", "_context", "_loop")

    def __init__(self, callback: Any, args: tuple, loop: Any, context: Any = None) -> None:
        self._callback = callback
        self._args = args
        self._loop = loop
        self._context = copy_context() if context is None else context

    def get_context(self) -> Any:
        return self._context

    def cancel(self) -> None:
        self._callback, self._args = None, ()

    def cancelled(self) -> bool:
        return self._callback is None

    def _describe(self) -> str:
        return f"{getattr(self._callback, '__qualname__', self._callback)}({', '.join(map(repr, self._args))})"

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {'cancelled' if self.cancelled() else self._describe()}>"

    def _run(self) -> None:
        if self._callback is not None:
            try:
                self._context.run(self._callback, *self._args)
            except (SystemExit, KeyboardInterrupt):
                raise
            except BaseException as error:
                self._loop.call_exception_handler(
                    {"message": f"Exception in callback {self._describe()}", "exception": error, "handle": self}
                )


class TimerHandle(Handle):
    """A callback that is waiting for its time."""

    __slots__ = ("_when",)

    def __init__(self, when: float, callback: Any, args: tuple, loop: Any, context: Any = None) -> None:
        super().__init__(callback, args, loop, context)
        self._when = when

    def when(self) -> float:
        return self._when


class AbstractEventLoop:
    """The base of event loops."""


def _run_until_complete_cb(future: Any) -> None:
    if not isinstance(future._exception, (SystemExit, KeyboardInterrupt)):  # Those have already ended the run.
        future.get_loop().stop()


class BaseEventLoop(AbstractEventLoop):
    """Runs callbacks and tasks."""

    slow_callback_duration = 0.1

    def __init__(self) -> None:
        self._ready: list = []  # Handles, and tasks that stand for their own next step.
        self._timers: list[tuple] = []
        self._timer_count = 0
        self._sweep_at = 1024
        self._tasks: dict = {}
        self._generators: dict = {}
        self._current_task = self._task_factory = self._exception_handler = None
        self._closed = self._stopping = self._debug = False
        self._thread_id: int | None = None
        self._sleeper = _Waiters()
        self._landed: Any = None  # Returns the futures of the host's tools that have ended, once one was called.
        self._default_executor: Any = None
        self._executor_was_shut_down = False
        self._if_stopped = Undo(self._drop_work)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} running={self.is_running()} closed={self._closed} debug={self._debug}>"

    def time(self) -> float:
        return time.monotonic()

    def is_running(self) -> bool:
        return self._thread_id is not None

    def is_closed(self) -> bool:
        return self._closed

    def get_debug(self) -> bool:
        return self._debug

    def set_debug(self, enabled: bool) -> None:
        self._debug = enabled

    def _check_open(self) -> None:
        if self._closed:
            raise RuntimeError("Event loop is closed")

    def _check_idle(self) -> None:
        self._check_open()
        if self.is_running():
            raise RuntimeError("This event loop is already running")
        if get_ident() in _running:
            raise RuntimeError("Cannot run the event loop while another loop is running")

    def call_soon(self, callback: Callable, *args: Any, context: Any = None) -> Handle:
        self._check_open()
        handle = Handle(callback, args, self, context)
        self._ready.append(handle)
        return handle

    def call_soon_threadsafe(self, callback: Callable, *args: Any, context: Any = None) -> Handle:
        self._sleeper.wake()
        return BaseEventLoop.call_soon(self, callback, *args, context=context)

    def call_later(self, delay: float, callback: Callable, *args: Any, context: Any = None) -> TimerHandle:
        if delay is None:
            raise TypeError("delay must not be None")
        return self.call_at(self.time() + delay, callback, *args, context=context)

    def call_at(self, when: float, callback: Callable, *args: Any, context: Any = None) -> TimerHandle:
        if when is None:
            raise TypeError("when cannot be None")
        self._check_open()
        if len(self._timers) > self._sweep_at:  # Most timeouts are cancelled, and would pile up.
            self._timers[:] = sorted([entry for entry in self._timers if not entry[2].cancelled()])
            self._sweep_at = 1024 + 2 * len(self._timers)
        handle = TimerHandle(when, callback, args, self, context)
        self._timer_count += 1
        heappush(self._timers, (when, self._timer_count, handle))
        return handle

    def create_future(self) -> Any:
        return futures.Future(loop=self)

    def create_task(self, coro: Any, *, name: Any = None, context: Any = None, **kwargs: Any) -> Any:
        self._check_open()
        if self._task_factory is None:
            return tasks.Task(coro, loop=self, name=name, context=context, **kwargs)
        task = self._task_factory(self, coro, **kwargs, **({} if context is None else {"context": context}))
        if name is not None:
            task.set_name(name)
        return task

    def get_task_factory(self) -> Any:
        return self._task_factory

    def set_task_factory(self, factory: Any) -> None:
        if factory is not None and not callable(factory):
            raise TypeError("task factory must be a callable or None")
        self._task_factory = factory

    def run_in_executor(self, executor: Any, func: Callable, *args: Any) -> Any:
        from concurrent.futures import ThreadPoolExecutor

        from .bridges import wrap_future

        self._check_open()
        if executor is None:
            if self._executor_was_shut_down:
                raise RuntimeError("Executor shutdown has been called")
            executor = self._default_executor = self._default_executor or ThreadPoolExecutor(None, "asyncio")
        return wrap_future(executor.submit(func, *args), loop=self)

    def set_default_executor(self, executor: Any) -> None:
        from concurrent.futures import ThreadPoolExecutor

        if not isinstance(executor, ThreadPoolExecutor):
            raise TypeError("executor must be ThreadPoolExecutor")
        self._default_executor = executor

    def _turn(self) -> None:
        """Wait until something is due, and run what is ready at that moment."""
        if self._landed is not None:
            for future in self._landed():
                futures.wake(future)
                if future._loop is not self:
                    future._loop._sleeper.wake()
        timers = self._timers
        while timers and timers[0][2]._callback is None:
            heappop(timers)
        if not self._ready and not self._stopping:
            self._sleeper.wait(min(max(timers[0][0] - self.time(), 0), _LONGEST_SLEEP) if timers else _LONGEST_SLEEP)
        if timers:
            now = self.time()
            while timers and timers[0][0] <= now:
                self._ready.append(heappop(timers)[2])
        batch, self._ready = iter(self._ready), []
        try:
            for handle in batch:
                handle._run()
        except BaseException:
            self._ready[:0] = batch
            raise

    def _claim(self) -> None:
        """Make the loop's work part of what a stop of the host's present call takes with it."""
        self._check_idle()
        earlier, self._if_stopped = self._if_stopped, Undo(self._drop_work)
        earlier.cancel()

    def _drop_work(self) -> None:
        """Forget the callbacks, and cancel the tasks without running any more of them, not even their clean-up."""
        self._ready, self._timers = [], []
        while self._tasks:
            task = next(reversed(self._tasks))
            abandon(task._coro)
            for future in task, task._awaited:
                if future is not None and future._state == "PENDING":
                    future._state, future._followers = "CANCELLED", []
            self._tasks.popitem()

    def run_forever(self) -> None:
        self._claim()
        with Undo(self._leave, get_ident(), sys.get_asyncgen_hooks()):
            sys.set_asyncgen_hooks(self._note_generator, self._close_generator)
            self._thread_id = get_ident()
            _set_running_loop(self)
            self._turn()
            while not self._stopping:
                self._turn()

    def _leave(self, thread: int, hooks: tuple) -> None:
        self._stopping, self._current_task, self._thread_id = False, None, None
        _running.pop(thread, None)
        if thread == get_ident():
            sys.set_asyncgen_hooks(*hooks)

    def run_until_complete(self, future: Any) -> Any:
        self._claim()
        awaited = tasks.ensure_future(future, loop=self)
        with Undo(awaited.remove_done_callback, _run_until_complete_cb):
            awaited.add_done_callback(_run_until_complete_cb)
            try:
                self.run_forever()
            except BaseException:
                awaited._unread = False
                raise
        if not awaited.done():
            raise RuntimeError("Event loop stopped before Future completed.")
        return awaited.result()

    def stop(self) -> None:
        self._stopping = True

    def close(self) -> None:
        if self.is_running():
            raise RuntimeError("Cannot close a running event loop")
        self._closed, self._ready, self._timers = True, [], []
        if self._default_executor is not None:
            self._default_executor.shutdown(wait=False)
        self._if_stopped.cancel()

    def _note_generator(self, generator: Any) -> None:
        from _weakref import ref

        self._generators[ref(generator, lambda gone: self._generators.pop(gone, None))] = None

    def _close_generator(self, generator: Any) -> None:
        from _weakref import ref

        self._generators.pop(ref(generator), None)
        if not self._closed:
            self.call_soon_threadsafe(self.create_task, generator.aclose())

    async def shutdown_asyncgens(self) -> None:
        """Close the asynchronous generators that are still suspended."""
        for reference in list(self._generators):
            if (generator := reference()) is not None:
                try:
                    await generator.aclose()
                except Exception as error:
                    message = f"an error occurred during closing of asynchronous generator {generator!r}"
                    self.call_exception_handler({"message": message, "exception": error, "asyncgen": generator})

    async def shutdown_default_executor(self, timeout: float | None = None) -> None:
        """Wait for the threads of the default executor, while the loop goes on."""
        self._executor_was_shut_down = True
        if self._default_executor is not None:
            from concurrent.futures import ThreadPoolExecutor

            from .waiting import wait

            closer = ThreadPoolExecutor(1)
            closing = self.run_in_executor(closer, self._default_executor.shutdown)
            closer.shutdown(wait=False)
            if (await wait([closing], timeout=timeout))[1]:
                import warnings

                message = f"The executor did not finishing joining its threads within {timeout} seconds."
                warnings.warn(message, RuntimeWarning, stacklevel=2)

    def get_exception_handler(self) -> Any:
        return self._exception_handler

    def set_exception_handler(self, handler: Any) -> None:
        if handler is not None and not callable(handler):
            raise TypeError(f"A callable object or None is expected, got {handler!r}")
        self._exception_handler = handler

    def default_exception_handler(self, context: dict) -> None:
        import logging

        details = [f"{key}: {context[key]!r}" for key in sorted(context) if key not in ("message", "exception")]
        text = "\n".join([context.get("message") or "Unhandled exception in event loop", *details])
        logging.getLogger("asyncio").error(text, exc_info=context.get("exception"))

    def call_exception_handler(self, context: dict) -> None:
        if self._exception_handler is None:
            self.default_exception_handler(context)
            return
        try:
            self._exception_handler(self, context)
        except Exception as error:
            self.default_exception_handler(
                {"message": "Unhandled error in exception handler", "exception": error, "context": context}
            )


from . import futures, tasks  # noqa: E402  (They need the names above.)
