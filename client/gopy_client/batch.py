"""One `gopy --batch` process."""

import contextlib
import io
import json
import os
import subprocess
import tempfile
import threading
from concurrent.futures import Future

from .jobs import Failure, GopyError, Result


class Batch:
    """A process, and a thread that hands its answers to those who wait for them.

    It cannot take back a job. Once one is abandoned it takes no more, and is killed as soon as nobody waits for it.
    """

    def __init__(self, command: list[str]) -> None:
        # Nothing has a buffer, so that a forked child can close its copies without a lock or a write.
        self._stderr = tempfile.TemporaryFile(buffering=0)
        try:
            self.process = subprocess.Popen(
                command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._stderr
            )
        except OSError as error:
            self._stderr.close()
            raise GopyError(f"cannot start {command[0]}: {error.strerror}") from error
        self.ended: str | None = None
        self.retired = False
        self._lines = 0
        self._pending: dict[int, Future[bytes]] = {}
        self._lock = threading.Lock()
        threading.Thread(target=self._read, daemon=True).start()

    def submit(self, line: bytes) -> "Ticket | None":
        """Send a job, or return None if it has been retired. Only one thread at a time may call it."""
        assert self.process.stdin
        with self._lock:
            if self.retired:
                return None
            if self.ended is not None:
                raise GopyError(self.ended)
            self._lines += 1
            ticket = Ticket(self, self._lines)
            self._pending[self._lines] = ticket.answer
        if self.retired:  # From here on, abandon sees that the job is wanted.
            ticket.abandon()
            return None
        unsent = memoryview(b'{"id":%d,%b' % (self._lines, line[1:]))
        try:
            while unsent:
                unsent = unsent[self.process.stdin.write(unsent) :]
        except OSError:
            pass  # The process has gone, and the reader will say why.
        except BaseException:
            ticket.abandon()  # No line can follow a part of one.
            raise
        return ticket

    def abandon(self, number: int) -> None:
        """Give up a job. It takes no lock, since the collector may call it anywhere."""
        if self._pending.pop(number, None) is not None:
            self.retired = True
            self._kill_if_unwanted()

    def _kill_if_unwanted(self) -> None:
        if self.retired and not self._pending:
            self.process.kill()

    def _read(self) -> None:
        assert isinstance(self.process.stdout, io.RawIOBase)
        answers = io.BufferedReader(self.process.stdout)
        try:
            for answer in answers:
                # An answer starts with its id. The rest is the script's, and is parsed by its caller.
                if answer.endswith(b"\n"):
                    if future := self._pending.pop(int(answer[len(b'{"id":') : answer.index(b",")]), None):
                        future.set_result(answer)
                    self._kill_if_unwanted()
        except ValueError:
            self.process.kill()  # It is not gopy.
        status = self.process.wait()
        with self._lock, self._stderr, answers:
            self._stderr.seek(0)
            reason = self._stderr.read(2000).decode(errors="replace").strip()
            self.ended = f"gopy ended with status {status}" + (f": {reason}" if reason else "")
            for future in self._pending.copy().values():
                future.set_exception(GopyError(self.ended))

    def stop(self) -> None:
        assert self.process.stdin
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()

    def disown(self) -> None:
        """In a forked child, leave the process to the parent."""
        assert self.process.stdin and self.process.stdout
        self.process.returncode = 0  # So that nothing here signals it, or waits for it.
        for file in self.process.stdin, self.process.stdout, self._stderr:
            with contextlib.suppress(OSError):
                file.close()


class Ticket:
    """A job that has been sent."""

    def __init__(self, batch: Batch, number: int) -> None:
        self._batch, self._number, self._owner = batch, number, os.getpid()
        self.answer: Future[bytes] = Future()

    def abandon(self) -> None:
        self._batch.abandon(self._number)

    def done(self) -> bool:
        return self._owner != os.getpid() or self.answer.done()

    def result(self) -> Result:
        if self._owner != os.getpid():
            raise GopyError("the job was sent before os.fork(), and its result goes to the parent")
        return _decode(self.answer.result())


def _decode(answer: bytes) -> Result:
    try:
        report = json.loads(answer)
    except (ValueError, RecursionError) as fault:  # An integer too long, or a value too deep, for this Python.
        return Result(error=Failure("ValueError", f"the client cannot read the result: {fault}"), exit_code=1)
    error = report["error"]
    return Result(
        stdout=report["stdout"],
        stderr=report["stderr"],
        value=report["result"],
        error=Failure(error["type"], error["message"], error["traceback"], report.get("limit")) if error else None,
        time=report["seconds"],
        exit_code=report["exit_code"],
        steps=report["steps"],
        peak_memory=report["peak_memory"],
        isolation=report.get("isolation"),
    )
