"""One `gopy --batch` process."""

import asyncio
import contextlib
import io
import itertools
import queue
import re
import subprocess
import tempfile
import threading
from collections.abc import Generator, Iterator
from concurrent.futures import Future
from typing import Any

from .jobs import Request
from .questions import Background, Desk, refuse_tools_of
from .results import GopyError, Result, decode

# How gopy's lines start. The rest is the script's, and may be more than this Python can parse.
_START = re.compile(rb'\{(?:"(ask|withdraw)":(\d+),)?"id":(\d+|null),')


class Batch:
    """A process, a thread that writes to it, and one that hands its lines to those who wait for them.

    So sending never blocks and takes no lock, and an event loop or the collector may do it.
    """

    def __init__(self, command: list[str]) -> None:
        # Nothing has a buffer, so that a forked child can close its copies without a lock or a write.
        self._stderr = tempfile.TemporaryFile(buffering=0)
        try:
            # Apart from the terminal, whose Ctrl-C is to cancel one job and not to end every session.
            self.process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._stderr,
                start_new_session=True,
            )
        except OSError as error:
            self._stderr.close()
            raise GopyError(f"cannot start {command[0]}: {error.strerror}") from error
        self.ended: str | None = None
        self.inherited = False
        self.numbers = itertools.count(1)
        self._pending: dict[int, Ticket] = {}
        self._lock = threading.Lock()
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.send = self._outbox.put
        self._background = Background()
        threading.Thread(target=self._write, daemon=True).start()
        threading.Thread(target=self._read, daemon=True).start()

    def submit(self, owner: object, request: Request, loop: asyncio.AbstractEventLoop | None) -> "Ticket":
        """Send a line. Its async tools run in the loop, or else in the background."""
        if self.inherited:
            raise GopyError("the session was opened before os.fork(), and stays with the parent")
        desk = None
        if request.toolbox.functions or request.store:
            desk = Desk(owner, request, (lambda: loop) if loop else self._background.loop, self.send)
        ticket = Ticket(self, owner, desk, request.journal)
        with self._lock:
            if self.ended is not None:
                raise GopyError(self.ended)
            self._pending[ticket._number] = ticket
        self.send(b'{"id":%d,%b' % (ticket._number, request.line[1:]))
        return ticket

    def _write(self) -> None:
        assert self.process.stdin
        with contextlib.suppress(OSError), self.process.stdin as stdin:  # If the process has gone, the reader says why.
            while line := self._outbox.get():
                unsent = memoryview(line)
                while unsent:
                    unsent = unsent[stdin.write(unsent) :]

    def _read(self) -> None:
        assert isinstance(self.process.stdout, io.RawIOBase)
        lines = io.BufferedReader(self.process.stdout)
        try:
            for line in lines:
                if not (start := _START.match(line)):
                    break  # It is not gopy.
                if line.endswith(b"\n") and start[3] != b"null":
                    self._receive(start[1], int(start[2] or 0), int(start[3]), line)
            else:
                self.process.wait()
        finally:
            self._end(lines)

    def _receive(self, kind: bytes | None, question: int, number: int, line: bytes) -> None:
        ticket = self._pending[number]
        if kind is None:
            ticket._answer.set_result(decode(line, ticket._journal))
            del self._pending[number]
        elif ticket._desk and kind == b"ask":
            ticket._desk.ask(question, line)
        elif ticket._desk:
            ticket._desk.withdraw(question)

    def _end(self, lines: io.BufferedReader) -> None:
        self.stop()
        with self._lock, self._stderr, lines:
            self._stderr.seek(0)
            reason = self._stderr.read(2000).decode(errors="replace").strip()
            self.ended = f"gopy ended with status {self.process.returncode}" + (f": {reason}" if reason else "")
        while self._pending:
            _, ticket = self._pending.popitem()
            if ticket._desk:
                ticket._desk.close()
            ticket._answer.set_exception(GopyError(self.ended))
        self._background.stop()

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self.send(b"")

    def disown(self) -> None:
        """In a forked child, leave the process to the parent."""
        assert self.process.stdin and self.process.stdout
        self.inherited = True
        self.process.returncode = 0  # So that nothing here signals it, or waits for it.
        for file in self.process.stdin, self.process.stdout, self._stderr:
            with contextlib.suppress(OSError):
                file.close()


class Ticket:
    """A job that has been sent. Its result comes from `result`, or from awaiting it."""

    def __init__(self, batch: Batch, owner: object, desk: Desk | None, journal: list[Any] | None) -> None:
        self._batch, self._number, self._desk, self._journal = batch, next(batch.numbers), desk, journal
        self._owner = owner
        self._answer: Future[Result] = Future()
        self._answer.set_running_or_notify_cancel()  # Only gopy's answer ends it.

    def cancel(self) -> None:
        """Stop the job, unless it has ended. Its result is then `cancelled`."""
        self._batch.send(b'{"cancel":%d}\n' % self._number)

    def pause(self) -> None:
        """Stop the job so that its journal can resume it, unless it has ended. Its result is then `paused`."""
        self._batch.send(b'{"cancel":%d,"pause":true}\n' % self._number)

    def done(self) -> bool:
        return self._batch.inherited or self._answer.done()

    def result(self) -> Result:
        """Wait for the result. An interrupt cancels the job."""
        with self._waiting():
            return self._answer.result()

    def __await__(self) -> Generator[Any, None, Result]:
        """Wait for the result. Cancelling the task cancels the job."""
        with self._waiting():
            return (yield from asyncio.wrap_future(self._answer).__await__())

    @contextlib.contextmanager
    def _waiting(self) -> Iterator[None]:
        if self._batch.inherited:
            raise GopyError("the job was sent before os.fork(), and its result goes to the parent")
        if not self._answer.done():
            refuse_tools_of(self._owner)
        try:
            yield
        except BaseException:
            self.cancel()
            raise
