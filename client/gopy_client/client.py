"""The client for one machine."""

import os
import threading
import weakref
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from .batch import Batch, Ticket
from .jobs import GopyError, Job, Result, Runner, prepare

# How far map reads ahead for each worker, so that one slow job does not leave the others idle.
_WINDOW = 256


class Client(Runner):
    """Keeps a `gopy --batch` process, and starts another if it dies. Threads and forked processes may share it.

    `jobs` is how many run at once, by default one for each CPU. `timeout` is the default and the
    ceiling for each job. `args` are more flags for gopy, such as `["--allow-read", "data"]`.
    """

    def __init__(
        self,
        binary: str | os.PathLike[str] = "gopy",
        *,
        jobs: int | None = None,
        isolate: bool | Literal["auto"] = False,
        timeout: float | None = None,
        args: Sequence[str] = (),
    ) -> None:
        self._command = [os.fspath(binary), "--batch", *args]
        if jobs is not None:
            self._command.append(f"--jobs={jobs}")
        if isolate:
            self._command.append("--isolate" if isolate is True else f"--isolate={isolate}")
        if timeout is not None:
            self._command.append(f"--timeout={timeout}")
        self._window = _WINDOW * (jobs or os.cpu_count() or 1)
        self._lock = threading.Lock()
        self._closed = False
        self._batches: list[Batch] = []  # The last takes jobs, and the others finish theirs.
        self._stop = weakref.finalize(self, _stop_all, self._batches)
        with _starting:
            _clients[id(self)] = self
        self._start()

    def map(self, jobs: Iterable[Job | str], *, timeout: float | None = None) -> Iterator[Result]:
        return self._answers(prepare(job, timeout) for job in jobs)

    def _answers(self, lines: Iterable[bytes | Result]) -> Iterator[Result]:
        waiting: deque[Ticket | Result] = deque()

        def first() -> Result:
            result = waiting[0].result() if isinstance(waiting[0], Ticket) else waiting[0]
            waiting.popleft()
            return result

        try:
            for line in lines:
                waiting.append(self._submit(line) if isinstance(line, bytes) else line)
                while waiting and (len(waiting) >= self._window or isinstance(waiting[0], Result) or waiting[0].done()):
                    yield first()
            while waiting:
                yield first()
        finally:
            for ticket in waiting:
                if isinstance(ticket, Ticket):
                    ticket.abandon()

    def _submit(self, line: bytes) -> Ticket:
        with self._lock:
            while not self._closed:
                if not self._batches or self._batches[-1].retired or self._batches[-1].ended is not None:
                    self._start()
                if ticket := self._batches[-1].submit(line):
                    return ticket
        raise GopyError("the client is closed")

    def _start(self) -> None:
        for batch in [batch for batch in self._batches if batch.ended is not None]:
            batch.stop()
            self._batches.remove(batch)
        with _starting:
            self._batches.append(Batch(self._command))

    def close(self) -> None:
        self._closed = True
        for batch in self._batches.copy():
            batch.process.kill()  # This frees a thread that holds the lock while it writes.
        with self._lock:
            self._stop()


def _stop_all(batches: list[Batch]) -> None:
    for batch in batches:
        batch.stop()


def _after_fork() -> None:
    global _starting
    _starting = threading.RLock()
    for client in _clients.values():
        client._lock = threading.Lock()
        while client._batches:
            client._batches.pop().disown()


# By id, since a subclass may define equality.
_clients: weakref.WeakValueDictionary[int, Client] = weakref.WeakValueDictionary()
# A fork waits for it. A child that kept the pipes of a half-started process would hide their ends from the parent.
_starting = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lambda: _starting.acquire(), after_in_parent=lambda: _starting.release(), after_in_child=_after_fork
    )
