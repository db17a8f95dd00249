"""Handlers that rotate files, buffer records or queue them, and the names of those that send them."""

from __future__ import annotations

import logging
import os
import time
from logging._remote import DatagramHandler, HTTPHandler, SMTPHandler, SocketHandler  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DEFAULT_TCP_LOGGING_PORT, DEFAULT_UDP_LOGGING_PORT = 9020, 9021
DEFAULT_HTTP_LOGGING_PORT, DEFAULT_SOAP_LOGGING_PORT = 9022, 9023
SYSLOG_TCP_PORT = SYSLOG_UDP_PORT = 514


class BaseRotatingHandler(logging.FileHandler):
    """A file handler that starts a new file when shouldRollover() says so."""

    namer: Any = None
    rotator: Any = None

    def emit(self, record: Any) -> None:
        try:
            if self.shouldRollover(record):
                self.doRollover()
            super().emit(record)
        except Exception:
            self.handleError(record)

    def rotation_filename(self, default_name: str) -> str:
        return self.namer(default_name) if callable(self.namer) else default_name

    def rotate(self, source: str, dest: str) -> None:
        if callable(self.rotator):
            self.rotator(source, dest)
        elif os.path.exists(source):
            os.replace(source, dest)

    def _start_afresh(self, suffix: Any) -> None:
        self._close_stream()
        self.rotate(self.baseFilename, self.rotation_filename(f"{self.baseFilename}.{suffix}"))
        self.stream = None if self.delay else self._open()


class RotatingFileHandler(BaseRotatingHandler):
    """Moves a full file to name.1, that to name.2, and so on."""

    def __init__(
        self,
        filename: Any,
        mode: str = "a",
        maxBytes: int = 0,
        backupCount: int = 0,
        encoding: Any = None,
        delay: bool = False,
        errors: Any = None,
    ) -> None:
        super().__init__(filename, "a" if maxBytes > 0 else mode, encoding, delay, errors)
        self.maxBytes, self.backupCount = maxBytes, backupCount

    def shouldRollover(self, record: Any) -> bool:
        self.stream = self.stream or self._open()
        size = self.stream.tell()
        return size > 0 and 0 < self.maxBytes <= size + len(self.format(record)) + 1

    def doRollover(self) -> None:
        names = [self.rotation_filename(f"{self.baseFilename}.{age}") for age in range(self.backupCount, 0, -1)]
        for older, newer in zip(names, names[1:]):
            if os.path.exists(newer):
                os.replace(newer, older)
        if names:
            self._start_afresh(1)


class TimedRotatingFileHandler(BaseRotatingHandler):
    """Moves the file aside at intervals, under the name of the time that it covers."""

    def __init__(
        self,
        filename: Any,
        when: str = "h",
        interval: int = 1,
        backupCount: int = 0,
        encoding: Any = None,
        delay: bool = False,
        utc: bool = False,
        atTime: Any = None,
        errors: Any = None,
    ) -> None:
        self.when, self.backupCount, self.utc, self.atTime = when.upper(), backupCount, utc, atTime
        units = {
            "S": (1, "_%H-%M-%S"),
            "M": (60, "_%H-%M"),
            "H": (3600, "_%H"),
            "D": (86400, ""),
            "MIDNIGHT": (86400, ""),
        }
        units |= {f"W{day}": (7 * 86400, "") for day in range(7)}
        if self.when not in units and self.when.startswith("W"):
            raise ValueError(
                f"Invalid day specified for weekly rollover: {self.when}"
                if len(self.when) == 2
                else f"You must specify a day for weekly rollover from 0 to 6 (0 is Monday): {self.when}"
            )
        if self.when not in units:
            raise ValueError(f"Invalid rollover interval specified: {self.when}")
        self.interval, self.suffix = units[self.when][0] * interval, "%Y-%m-%d" + units[self.when][1]
        super().__init__(filename, "a", encoding, delay, errors)
        self.rolloverAt = self.computeRollover(
            int(os.stat(filename).st_mtime if os.path.exists(filename) else time.time())
        )

    def _clock(self, seconds: float) -> Any:
        return time.gmtime(seconds) if self.utc else time.localtime(seconds)

    def computeRollover(self, currentTime: int) -> int:
        if self.when in "SMHD":
            return currentTime + self.interval
        now, at = self._clock(currentTime), self.atTime
        wait = (at.hour * 3600 + at.minute * 60 + at.second if at else 86400) - (
            now.tm_hour * 3600 + now.tm_min * 60 + now.tm_sec
        )
        period = 86400 if self.when == "MIDNIGHT" else 7 * 86400
        if self.when != "MIDNIGHT":
            wait += (int(self.when[1]) - now.tm_wday) * 86400
        due = currentTime + (wait - 1) % period + 1 + self.interval - period
        return due + now.tm_gmtoff - self._clock(due).tm_gmtoff

    def shouldRollover(self, record: Any) -> bool:
        return time.time() >= self.rolloverAt

    def getFilesToDelete(self) -> list[str]:
        import re

        folder, stamp = os.path.dirname(self.baseFilename), re.compile(re.sub("%.", r"\\d+", self.suffix))
        paths = [(os.path.join(folder, name), stamp.findall(name)) for name in sorted(os.listdir(folder))]
        ours = [
            path
            for path, stamps in paths
            if any(path == self.rotation_filename(f"{self.baseFilename}.{each}") for each in stamps)
        ]
        return ours[: max(len(ours) - self.backupCount, 0)]

    def doRollover(self) -> None:
        suffix = time.strftime(self.suffix, self._clock(self.rolloverAt - self.interval))
        if not os.path.exists(self.rotation_filename(f"{self.baseFilename}.{suffix}")):
            self._start_afresh(suffix)
            for path in self.getFilesToDelete() if self.backupCount > 0 else ():
                os.remove(path)
            self.rolloverAt = self.computeRollover(int(time.time()))


class WatchedFileHandler(logging.FileHandler):
    """Opens its file again if that has been moved or removed."""

    def _identity(self) -> tuple | None:
        return tuple(os.stat(self.baseFilename))[1:3] if os.path.exists(self.baseFilename) else None

    def _open(self) -> Any:
        stream, self._opened = super()._open(), self._identity()
        return stream

    def reopenIfNeeded(self) -> None:
        if self.stream and self._identity() != self._opened:
            self._close_stream()
            self.stream = self._open()

    def emit(self, record: Any) -> None:
        self.reopenIfNeeded()
        super().emit(record)


class BufferingHandler(logging.Handler):
    """Holds records, and flushes them when there are enough."""

    def __init__(self, capacity: int) -> None:
        super().__init__()
        self.capacity, self.buffer = capacity, []

    def shouldFlush(self, record: Any) -> bool:
        return len(self.buffer) >= self.capacity

    def emit(self, record: Any) -> None:
        self.buffer.append(record)
        if self.shouldFlush(record):
            self.flush()

    def flush(self) -> None:
        self.buffer.clear()

    def close(self) -> None:
        super().close()
        if getattr(self, "flushOnClose", True):
            self.flush()


class MemoryHandler(BufferingHandler):
    """Passes its records to a target when it is full, or when a grave one comes."""

    def __init__(
        self, capacity: int, flushLevel: int = logging.ERROR, target: Any = None, flushOnClose: bool = True
    ) -> None:
        super().__init__(capacity)
        self.flushLevel, self.target, self.flushOnClose = flushLevel, target, flushOnClose

    def shouldFlush(self, record: Any) -> bool:
        return record.levelno >= self.flushLevel or super().shouldFlush(record)

    def setTarget(self, target: Any) -> None:
        self.target = target

    def flush(self) -> None:
        if target := self.target:
            held, self.buffer = self.buffer, []
            for record in held:
                target.handle(record)

    def close(self) -> None:
        super().close()
        self.target = None


class QueueHandler(logging.Handler):
    """Puts records, already formatted, on a queue."""

    listener = None

    def __init__(self, queue: Any) -> None:
        super().__init__()
        self.queue = queue

    def enqueue(self, record: Any) -> None:
        self.queue.put_nowait(record)

    def prepare(self, record: Any) -> Any:
        from copy import copy

        text, twin = self.format(record), copy(record)
        vars(twin).update(message=text, msg=text, args=None, exc_info=None, exc_text=None, stack_info=None)
        return twin

    def emit(self, record: Any) -> None:
        try:
            self.enqueue(self.prepare(record))
        except Exception:
            self.handleError(record)


class QueueListener:
    """Passes records from a queue to handlers, on a thread of its own."""

    _sentinel = None
    _thread: Any = None

    def __init__(self, queue: Any, *handlers: Any, respect_handler_level: bool = False) -> None:
        self.queue, self.handlers, self.respect_handler_level = queue, handlers, respect_handler_level

    def dequeue(self, block: bool) -> Any:
        return self.queue.get(block)

    def prepare(self, record: Any) -> Any:
        return record

    def handle(self, record: Any) -> None:
        ready = self.prepare(record)
        for each in self.handlers:
            if not (self.respect_handler_level and ready.levelno < each.level):
                each.handle(ready)

    def enqueue_sentinel(self) -> None:
        self.queue.put_nowait(self._sentinel)

    def start(self) -> None:
        from threading import Thread

        if self._thread is not None and self._thread.is_alive():
            raise RuntimeError("Listener already started")
        self._thread = Thread(target=self._monitor, daemon=True)
        self._thread.start()

    def _monitor(self) -> None:
        from queue import Empty

        acknowledge = getattr(self.queue, "task_done", bool)
        try:
            while (record := self.dequeue(True)) is not self._sentinel:
                self.handle(record)
                acknowledge()
        except Empty:
            return
        acknowledge()

    def stop(self) -> None:
        if self._thread is not None:
            self.enqueue_sentinel()
            self._thread.join()
            self._thread = None
