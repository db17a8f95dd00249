"""The clients for one machine."""

import asyncio
import os
import threading
import weakref
from collections import deque
from collections.abc import (
    AsyncGenerator,
    AsyncIterable,
    AsyncIterator,
    Callable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from typing import Any, Literal, TypeVar

from .batch import Batch, Ticket
from .jobs import Job, Request, prepare
from .operations import Later, Operations, Runner, job_request
from .questions import refuse_tools_of
from .results import GopyError, Result, succeeded
from .sessions import AsyncSession, Session
from .tools import Tools

# How far map reads ahead for each worker, so that one slow job does not leave the others idle.
_WINDOW = 256
# And in bytes, once each worker has a job and the next.
_WINDOW_BYTES = 64 << 20

_Given = TypeVar("_Given")
_Self = TypeVar("_Self", bound="AsyncClient")


class _Keeper:
    """Keeps a `gopy --batch` process, and starts another if it dies."""

    def __init__(
        self,
        binary: str | os.PathLike[str] = "gopy",
        *,
        jobs: int | None = None,
        isolate: bool | Literal["auto"] = False,
        timeout: float | None = None,
        args: Sequence[str] = (),
    ) -> None:
        # With no limit on its queue, gopy reads each reply and cancellation at once. The window bounds a map.
        self._command = [os.fspath(binary), "--batch", "--queue=none", *args]
        if jobs is not None:
            self._command.append(f"--jobs={jobs}")
        if isolate:
            self._command.append("--isolate" if isolate is True else f"--isolate={isolate}")
        if timeout is not None:
            self._command.append(f"--timeout={timeout}")
        self._workers = jobs or os.cpu_count() or 1
        self._lock = threading.Lock()
        self._closed = False
        self._batch: Batch | None = None
        with _starting:
            _clients[id(self)] = self
        self._current()

    def submit(self, code: Job | str, **fields: Any) -> Ticket:
        """Start `run`, and return at once."""
        return self._submit(job_request(code, fields))

    def _loop(self) -> asyncio.AbstractEventLoop | None:
        """Return the one in which async tools are to run, if it is the caller's."""
        return None

    def _submit(self, request: Request, batch: Batch | None = None) -> Ticket:
        refuse_tools_of(self)
        return (batch or self._current()).submit(self, request, self._loop())

    def _current(self) -> Batch:
        with self._lock:
            if self._closed:
                raise GopyError("the client is closed")
            if self._batch is None or self._batch.ended is not None:
                self._forget()
                with _starting:
                    self._batch = Batch(self._command)
                    self._finaliser = weakref.finalize(self, self._batch.stop)
            return self._batch

    def _forget(self) -> None:
        if self._batch:
            self._finaliser.detach()
            self._batch = None

    def _stop(self) -> None:
        with self._lock:
            self._closed = True
            if self._batch:
                self._finaliser()


class _Window:
    """The jobs of a map that have been sent and not yet yielded. Leaving it cancels them."""

    def __init__(self, client: _Keeper) -> None:
        self._client, self._bytes = client, 0
        self._waiting: deque[tuple[Ticket | Result, int]] = deque()

    def add(self, request: Request | Result) -> None:
        size = 0 if isinstance(request, Result) else len(request.line)
        self._waiting.append((request if isinstance(request, Result) else self._client._submit(request), size))
        self._bytes += size

    def due(self, *, last: bool = False) -> Iterator[Ticket | Result]:
        """Yield the first jobs for as long as they have ended, or no more can be added."""
        while self._waiting:
            first, size = self._waiting[0]
            depth = len(self._waiting) / self._client._workers
            full = depth >= _WINDOW or depth >= 2 and self._bytes >= _WINDOW_BYTES
            if not (last or full or isinstance(first, Result) or first.done()):
                return
            self._waiting.popleft()
            self._bytes -= size
            yield first

    def __enter__(self) -> "_Window":
        return self

    def __exit__(self, *exception: object) -> None:
        for job, _ in reversed(self._waiting):  # So that none starts in the place of another.
            if isinstance(job, Ticket):
                job.cancel()


class Client(_Keeper, Runner):
    """Keeps a `gopy --batch` process, and starts another if it dies. Threads and forked processes may share it.

    `jobs` is how many run at once, by default one for each CPU. `timeout` is the default and the
    ceiling for each job. `args` are more flags for gopy, such as `["--allow-read", "data"]`.
    """

    def _perform(self, request: Request) -> Result:
        return self._submit(request).result()

    def map(self, jobs: Iterable[Job | str], *, timeout: float | None = None) -> Iterator[Result]:
        with _Window(self) as window:
            for given in jobs:
                window.add(prepare(given, timeout))
                for job in window.due():
                    yield job.result() if isinstance(job, Ticket) else job
            for job in window.due(last=True):
                yield job.result() if isinstance(job, Ticket) else job

    def session(self, **fields: Any) -> Session:
        """Open a session, or raise GopyError. `fields` are those of a Job that are not about one script."""
        return Session(self._current(), self._submit, fields)._opened()

    def close(self) -> None:
        self._stop()


class AsyncClient(_Keeper, Operations[Later]):
    """A Client for asyncio. Cancelling a task stops its job, and async tools run in the caller's event loop."""

    def _loop(self) -> asyncio.AbstractEventLoop:
        return asyncio.get_running_loop()

    async def _perform(self, request: Request) -> Result:
        return await self._submit(request)

    def map(
        self, jobs: Iterable[Job | str] | AsyncIterable[Job | str], *, timeout: float | None = None
    ) -> AsyncGenerator[Result, None]:
        return self._answers(jobs, lambda job: prepare(job, timeout))

    async def _answers(
        self, jobs: Iterable[_Given] | AsyncIterable[_Given], request: Callable[[_Given], Request | Result]
    ) -> AsyncGenerator[Result, None]:
        with _Window(self) as window:
            async for given in jobs if isinstance(jobs, AsyncIterable) else _each(jobs):
                window.add(request(given))
                for job in window.due():
                    yield await job if isinstance(job, Ticket) else job
            for job in window.due(last=True):
                yield await job if isinstance(job, Ticket) else job

    async def stubs(self, tools: Tools, *, globals: Mapping[str, Any] | None = None) -> str:
        return succeeded(await self._stubs(tools, globals)).value

    def session(self, **fields: Any) -> AsyncSession:
        return AsyncSession(self._current(), self._submit, fields)

    async def close(self) -> None:
        await asyncio.to_thread(self._stop)

    async def __aenter__(self: _Self) -> _Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()


async def _each(jobs: Iterable[_Given]) -> AsyncIterator[_Given]:
    for job in jobs:
        yield job


def _after_fork() -> None:
    global _starting
    _starting = threading.RLock()
    for client in _clients.values():
        client._lock = threading.Lock()
        if client._batch:
            client._batch.disown()
        client._forget()


# By id, since a subclass may define equality.
_clients: weakref.WeakValueDictionary[int, _Keeper] = weakref.WeakValueDictionary()
# A fork waits for it. A child that kept the pipes of a half-started process would hide their ends from the parent.
_starting = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lambda: _starting.acquire(), after_in_parent=lambda: _starting.release(), after_in_child=_after_fork
    )
