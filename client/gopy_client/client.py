"""The client for one machine."""

import contextlib
import json
import os
import subprocess
import tempfile
import threading
import weakref
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from typing import Literal

from .jobs import Failure, GopyError, Job, Result, Runner, as_job

# How far map reads ahead for each worker, so that one slow job does not leave the others idle.
_WINDOW = 256


class Client(Runner):
    """Keeps a `gopy --batch` process, and starts another if it dies. Threads may share it.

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
        self._start()

    def _start(self) -> None:
        self._batch = _Batch(self._command)
        self._stop = weakref.finalize(self, self._batch.stop)

    def map(self, jobs: Iterable[Job | str], *, timeout: float | None = None) -> Iterator[Result]:
        waiting: deque[Future[bytes]] = deque()
        for job in jobs:
            waiting.append(self._submit(as_job(job, timeout).encode()))
            while waiting and (len(waiting) >= self._window or waiting[0].done()):
                yield _decode(waiting.popleft().result())
        while waiting:
            yield _decode(waiting.popleft().result())

    def _submit(self, line: bytes) -> Future[bytes]:
        with self._lock:
            if self._closed:
                raise GopyError("the client is closed")
            if self._batch.ended is not None:
                self._stop()
                self._start()
            return self._batch.submit(line)

    def close(self) -> None:
        self._closed = True
        self._batch.process.kill()  # This frees a thread that holds the lock while it writes.
        with self._lock:
            self._stop()


class _Batch:
    """One process, and a thread that hands its answers to those who wait for them."""

    def __init__(self, command: list[str]) -> None:
        self._stderr = tempfile.TemporaryFile()
        try:
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._stderr)
        except OSError as error:
            self._stderr.close()
            raise GopyError(f"cannot start {command[0]}: {error.strerror}") from error
        self.ended: str | None = None
        self._lines = 0
        self._pending: dict[int, Future[bytes]] = {}
        self._lock = threading.Lock()
        threading.Thread(target=self._read, daemon=True).start()

    def submit(self, line: bytes) -> Future[bytes]:
        """Send a job. Only one thread at a time may call it."""
        assert self.process.stdin
        future: Future[bytes] = Future()
        with self._lock:
            if self.ended is not None:
                raise GopyError(self.ended)
            self._lines += 1
            self._pending[self._lines] = future
        with contextlib.suppress(OSError):  # The process has gone, and the reader will say why.
            self.process.stdin.write(b'{"id":%d,%b' % (self._lines, line[1:]))
            self.process.stdin.flush()
        return future

    def _read(self) -> None:
        assert self.process.stdout
        try:
            for answer in self.process.stdout:
                # An answer starts with its id. The rest is the script's, and is parsed by its caller.
                if answer.endswith(b"\n"):
                    self._pending.pop(int(answer[len(b'{"id":') : answer.index(b",")])).set_result(answer)
        except (KeyError, ValueError):
            self.process.kill()  # It is not gopy.
        status = self.process.wait()
        with self._lock, self._stderr, self.process.stdout:
            self._stderr.seek(0)
            reason = self._stderr.read(2000).decode(errors="replace").strip()
            self.ended = f"gopy ended with status {status}" + (f": {reason}" if reason else "")
            for future in self._pending.values():
                future.set_exception(GopyError(self.ended))

    def stop(self) -> None:
        assert self.process.stdin
        self.process.kill()
        self.process.wait()
        with contextlib.suppress(OSError):
            self.process.stdin.close()


def _decode(answer: bytes) -> Result:
    try:
        report = json.loads(answer)
    except (ValueError, RecursionError) as error:  # An integer too long, or a value too deep, for this Python.
        return Result(error=Failure("ValueError", f"the client cannot read the result: {error}"), exit_code=1)
    return Result(
        stdout=report["stdout"],
        stderr=report["stderr"],
        value=report["result"],
        error=Failure(**report["error"]) if report["error"] else None,
        time=report["seconds"],
        exit_code=report["exit_code"],
        steps=report["steps"],
        peak_memory=report["peak_memory"],
        isolation=report.get("isolation"),
    )
