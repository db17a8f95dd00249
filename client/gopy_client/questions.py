"""Answers gopy's questions, by calling a job's tools and its store away from the thread that reads."""

import asyncio
import contextlib
import contextvars
import inspect
import json
import threading
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import Any

from .jobs import Request, encode
from .results import GopyError
from .tools import Pause

# A script can cancel its calls faster than a busy event loop gets to them. These bound what one job leaves waiting.
_MAX_CALLS = 1024
_MAX_BYTES = 256 << 20

# The calls that the running code is part of, outermost first.
_within: contextvars.ContextVar[tuple["_Call", ...]] = contextvars.ContextVar("gopy_client.within", default=())


def refuse_tools_of(client: object) -> None:
    """Raise if one of the client's tools is running this. What it waited for could be waiting for its own job."""
    if any(call.desk.owner is client and call.number in call.desk.calls for call in _within.get()):
        raise GopyError("a tool cannot use the client whose job is waiting for it; give it a client of its own")


class Desk:
    """Serves the questions about one line, in the context of the code that sent it."""

    def __init__(
        self,
        owner: object,
        request: Request,
        loop: Callable[[], asyncio.AbstractEventLoop],
        send: Callable[[bytes], None],
    ) -> None:
        self.owner, self.toolbox, self.store, self.loop, self.send = owner, request.toolbox, request.store, loop, send
        self.context = contextvars.copy_context()
        self.calls: dict[int, _Call] = {}

    def ask(self, number: int, line: bytes) -> None:
        call = self.calls[number] = _Call(self, number, len(line))
        try:
            if len(self.calls) > _MAX_CALLS or sum(c.size for c in self.calls.copy().values()) > _MAX_BYTES:
                raise RuntimeError(f"the unfinished calls exceed the limit of {_MAX_CALLS}, or {_MAX_BYTES >> 20} MiB")
            call.start(json.loads(line))
        except Exception as error:
            call.fail(error)

    def withdraw(self, number: int) -> None:
        if call := self.calls.get(number):
            call.cancel()

    def close(self) -> None:
        for call in self.calls.copy().values():
            call.cancel()


class _Call:
    """One question. A plain function gets a thread, and an async one, or what a plain one gives to await, a task."""

    def __init__(self, desk: Desk, number: int, size: int) -> None:
        self.desk, self.number, self.size = desk, number, size
        self._loop: asyncio.AbstractEventLoop | None = None
        self._task: asyncio.Task[None] | None = None
        self._awaitable: object = None
        self._cancelled = False

    def start(self, question: dict[str, Any]) -> None:
        self._stores = "store" in question
        if self.desk.store and self._stores:
            function, args, kwargs = self.desk.store, [question["store"]], {}
        else:
            function, args, kwargs = self.desk.toolbox.functions[question["tool"]], question["args"], question["kwargs"]
        context = self.desk.context.copy()
        context.run(lambda: _within.set((*_within.get(), self)))
        if function.is_async:
            context.run(self._schedule, partial(function, args, kwargs))
        else:
            threading.Thread(target=context.run, args=(self._run, partial(function, args, kwargs)), daemon=True).start()

    def _run(self, call: Callable[[], object]) -> None:
        with self._failing():
            value = call()
            if inspect.isawaitable(value):
                self._awaitable = value
                self._schedule(lambda: value)
            else:
                self._succeed(value)

    def _schedule(self, call: Callable[[], Awaitable[object]]) -> None:
        self._loop = self.desk.loop()
        self._loop.call_soon_threadsafe(self._start_task, call)

    def _start_task(self, call: Callable[[], Awaitable[object]]) -> None:
        self._task = asyncio.create_task(self._await(call))
        self._task.add_done_callback(lambda _: self.fail(asyncio.CancelledError()))  # It may end before it has begun.
        if self._cancelled:
            self._task.cancel()

    async def _await(self, call: Callable[[], Awaitable[object]]) -> None:
        with self._failing():
            self._succeed(await call())

    def cancel(self) -> None:
        """Cancel an async function. Nothing can stop a plain one."""
        self._cancelled = True
        if self._loop:
            with contextlib.suppress(RuntimeError):  # The loop has been closed, and its tasks with it.
                self._loop.call_soon_threadsafe(lambda: self._task and self._task.cancel())

    @contextlib.contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:  # Whatever it is, the script is waiting to hear of it.
            self.fail(error)

    def _succeed(self, value: object) -> None:
        self._reply(result=None if self._stores else value)

    def fail(self, error: BaseException) -> None:
        if inspect.iscoroutine(self._awaitable):
            self._awaitable.close()  # One that is cancelled before it begins would warn that it was never awaited.
        if isinstance(error, Pause):
            self._reply(pause=True)
        else:
            self._reply(error=self.desk.toolbox.describe(error))

    def _reply(self, **outcome: object) -> None:
        """Only the first reply is sent."""
        line = encode({"reply": self.number, **outcome})
        if self.desk.calls.pop(self.number, None):
            self.desk.send(line)


class Background:
    """An event loop for the async tools of a plain client, which gets its thread when one is first called."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._lock, self._stopped = threading.Lock(), False

    def loop(self) -> asyncio.AbstractEventLoop:
        with self._lock:
            if self._stopped:
                raise GopyError("gopy has ended")
            if self._loop is None:
                loop = asyncio.new_event_loop()
                threading.Thread(target=_serve, args=(loop,), daemon=True).start()
                self._loop = loop
            return self._loop

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
        if self._loop:
            self._loop.call_soon_threadsafe(self._loop.stop)


def _serve(loop: asyncio.AbstractEventLoop) -> None:
    with contextlib.closing(loop):
        loop.run_forever()
        if tasks := asyncio.all_tasks(loop):
            for task in tasks:
                task.cancel()
            loop.run_until_complete(asyncio.wait(tasks))
