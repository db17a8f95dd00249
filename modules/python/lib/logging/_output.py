"""Handlers: where records go."""

from __future__ import annotations

import sys
from _thread import RLock
from _weakref import ref

from _types import GenericAlias

from ._records import NOTSET, WARNING, Filterer, Formatter, _checkLevel, getLevelName

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "logging"

_plain = Formatter()
_live: dict = {}  # Weak references to every handler, oldest first.


def _all_handlers() -> list:
    return [handler for reference in list(_live.values()) if (handler := reference()) is not None]


def getHandlerByName(name: str) -> Any:
    return next((handler for handler in _all_handlers()[::-1] if handler.name == name), None)


def getHandlerNames() -> frozenset:
    return frozenset([handler.name for handler in _all_handlers() if handler.name])


def shutdown() -> None:
    """Flush and close every handler."""
    for handler in _all_handlers()[::-1]:
        try:
            if getattr(handler, "flushOnClose", True):
                handler.flush()
            handler.close()
        except (OSError, ValueError):
            continue


class Handler(Filterer):
    """Sends records somewhere. A subclass supplies emit()."""

    def __init__(self, level: Any = NOTSET) -> None:
        super().__init__()
        self.level, self._closed = _checkLevel(level), False
        self.name: Any = None
        self.formatter: Any = None
        self.createLock()
        _live[id(self)] = ref(self)

    def get_name(self) -> Any:
        return self.name

    def set_name(self, name: str) -> None:
        self.name = name

    def createLock(self) -> None:
        self.lock = RLock()

    def acquire(self) -> None:
        if self.lock:
            self.lock.acquire()

    def release(self) -> None:
        if self.lock:
            self.lock.release()

    def setLevel(self, level: Any) -> None:
        self.level = _checkLevel(level)

    def setFormatter(self, fmt: Any) -> None:
        self.formatter = fmt

    def format(self, record: Any) -> str:
        return (self.formatter or _plain).format(record)

    def emit(self, record: Any) -> None:
        raise NotImplementedError("emit must be implemented by Handler subclasses")

    def handle(self, record: Any) -> Any:
        if passed := self.filter(record):
            self.acquire()
            try:
                self.emit(record if passed is True else passed)
            finally:
                self.release()
        return passed

    def flush(self) -> None:
        """Write out whatever is held back."""

    def close(self) -> None:
        self._closed = True
        _live.pop(id(self), None)

    def handleError(self, record: Any) -> None:
        """Report the exception that emit() is handling to standard error."""
        import traceback

        if not (sys.modules["logging"].raiseExceptions and sys.stderr):
            return
        frame = sys._getframe(1)
        while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "logging":
            frame = frame.f_back
        sys.stderr.write(
            f"--- Logging error ---\n{traceback.format_exc()}Call stack:\n{''.join(traceback.format_stack(frame))}"
        )
        sys.stderr.write(f"Message: {record.msg!r}\nArguments: {record.args}\n")

    def _target(self) -> Any:
        return ""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {f'{self._target()} '.lstrip()}({getLevelName(self.level)})>"


class NullHandler(Handler):
    """Drops every record."""

    def emit(self, record: Any) -> None:
        return None


class StreamHandler(Handler):
    """Writes records to a stream: by default, standard error."""

    __class_getitem__ = classmethod(GenericAlias)
    terminator = "\n"

    def __init__(self, stream: Any = None) -> None:
        Handler.__init__(self)
        self.stream = sys.stderr if stream is None else stream

    def flush(self) -> None:
        if hasattr(self.stream, "flush"):
            self.stream.flush()

    def emit(self, record: Any) -> None:
        try:
            self.stream.write(self.format(record) + self.terminator)
            self.flush()
        except RecursionError:
            raise
        except Exception:
            self.handleError(record)

    def setStream(self, stream: Any) -> Any:
        if stream is self.stream:
            return None
        self.flush()
        previous, self.stream = self.stream, stream
        return previous

    def _target(self) -> Any:
        return getattr(self.stream, "name", "")


class FileHandler(StreamHandler):
    """Writes records to a file."""

    def __init__(
        self,
        filename: Any,
        mode: str = "a",
        encoding: str | None = None,
        delay: bool = False,
        errors: str | None = None,
    ) -> None:
        from os.path import abspath

        self.baseFilename, self.mode, self.encoding, self.delay, self.errors = (
            abspath(filename),
            mode,
            encoding,
            delay,
            errors,
        )
        self.stream = None if delay else self._open()
        Handler.__init__(self)

    def _open(self) -> Any:
        return open(self.baseFilename, self.mode, encoding=self.encoding, errors=self.errors)

    def _close_stream(self) -> None:
        stream, self.stream = self.stream, None
        if stream:
            stream.close()

    def close(self) -> None:
        super().close()
        self._close_stream()

    def emit(self, record: Any) -> None:
        if self.stream is None and not (self._closed and self.mode == "w"):
            self.stream = self._open()
        if self.stream:
            super().emit(record)

    def _target(self) -> Any:
        return self.baseFilename


class _StderrHandler(StreamHandler):
    stream = property(lambda self: sys.stderr)

    def __init__(self) -> None:
        Handler.__init__(self, WARNING)
