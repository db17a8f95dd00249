"""Logging through a tree of named loggers."""

from __future__ import annotations

import atexit
import sys

from _types import GenericAlias

from ._output import (
    FileHandler,
    Handler,
    NullHandler,
    StreamHandler,
    _StderrHandler,
    getHandlerByName,
    getHandlerNames,
    shutdown,
)
from ._records import (
    BASIC_FORMAT,
    CRITICAL,
    DEBUG,
    ERROR,
    FATAL,
    INFO,
    NOTSET,
    WARN,
    WARNING,
    BufferingFormatter,
    Filter,
    Filterer,
    Formatter,
    LogRecord,
    PercentStyle,
    StrFormatStyle,
    StringTemplateStyle,
    _checkLevel,
    _levelToName,
    _nameToLevel,
    addLevelName,
    getLevelName,
    getLevelNamesMapping,
)
from ._records import STYLES as _STYLES
from ._records import style_named as _style_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = [
    "BASIC_FORMAT",
    "BufferingFormatter",
    "CRITICAL",
    "DEBUG",
    "ERROR",
    "FATAL",
    "FileHandler",
    "Filter",
    "Formatter",
    "Handler",
    "INFO",
    "LogRecord",
    "Logger",
    "LoggerAdapter",
    "NOTSET",
    "NullHandler",
    "StreamHandler",
    "WARN",
    "WARNING",
    "addLevelName",
    "basicConfig",
    "captureWarnings",
    "critical",
    "debug",
    "disable",
    "error",
    "exception",
    "fatal",
    "getLevelName",
    "getLogger",
    "getLoggerClass",
    "info",
    "log",
    "makeLogRecord",
    "setLoggerClass",
    "shutdown",
    "warn",
    "warning",
    "getLogRecordFactory",
    "setLogRecordFactory",
    "lastResort",
    "raiseExceptions",
    "getLevelNamesMapping",
    "getHandlerByName",
    "getHandlerNames",
]

raiseExceptions = True
logThreads = logMultiprocessing = logProcesses = logAsyncioTasks = True
lastResort: Any = _StderrHandler()
_record_factory: Any = LogRecord
_shown_before: Any = None  # warnings.showwarning, while warnings are captured.


def setLogRecordFactory(factory: Callable) -> None:
    global _record_factory
    _record_factory = factory


def getLogRecordFactory() -> Callable:
    return _record_factory


def makeLogRecord(dict: Any) -> Any:
    record = _record_factory(None, None, "", 0, "", (), None, None)
    vars(record).update(dict)
    return record


def currentframe() -> Any:
    return sys._getframe(1)


class _Severities:
    """A method for each standard level, on top of log()."""

    def debug(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self._at(DEBUG, msg, args, kwargs)

    def info(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self._at(INFO, msg, args, kwargs)

    def warning(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self._at(WARNING, msg, args, kwargs)

    def warn(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        import warnings

        warnings.warn("The 'warn' method is deprecated, use 'warning' instead", DeprecationWarning, 2)
        self.warning(msg, *args, **kwargs)

    def error(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self._at(ERROR, msg, args, kwargs)

    def exception(self, msg: Any, *args: Any, exc_info: Any = True, **kwargs: Any) -> None:
        self.error(msg, *args, exc_info=exc_info, **kwargs)

    def critical(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self._at(CRITICAL, msg, args, kwargs)

    fatal = critical


class Logger(Filterer, _Severities):
    """A named channel, whose records also go to its ancestors' handlers."""

    root: Any
    manager: Any

    def __init__(self, name: str, level: Any = NOTSET) -> None:
        super().__init__()
        self.name, self.level, self.propagate, self.disabled = name, _checkLevel(level), True, False
        self.parent: Any = None
        self.handlers: list = []

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"

    def __reduce__(self) -> tuple:
        return getLogger, (self.name,)

    def setLevel(self, level: Any) -> None:
        self.level = _checkLevel(level)

    def getEffectiveLevel(self) -> int:
        holder = self
        while not holder.level and holder.parent:
            holder = holder.parent
        return holder.level

    def isEnabledFor(self, level: int) -> bool:
        return level >= self.getEffectiveLevel() and level > self.manager.disable and not self.disabled

    def getChild(self, suffix: str) -> Logger:
        return self.manager.getLogger(suffix if self is self.root else f"{self.name}.{suffix}")

    def getChildren(self) -> set:
        prefix = "" if self is self.root else self.name
        below = [each for name, each in self.manager.loggerDict.items() if name.rpartition(".")[0] == prefix]
        return {each for each in below if isinstance(each, Logger)}

    # Most calls of these two are dropped, so they ask at once.

    def debug(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        if self.isEnabledFor(DEBUG):
            self._log(DEBUG, msg, args, **kwargs)

    def info(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        if self.isEnabledFor(INFO):
            self._log(INFO, msg, args, **kwargs)

    def _at(self, level: int, msg: Any, args: tuple, kwargs: dict) -> None:
        if self.isEnabledFor(level):
            self._log(level, msg, args, **kwargs)

    def log(self, level: int, msg: Any, *args: Any, **kwargs: Any) -> None:
        if isinstance(level, int):
            self._at(level, msg, args, kwargs)
        elif raiseExceptions:
            raise TypeError("level must be an integer")

    def findCaller(self, stack_info: bool = False, stacklevel: int = 1) -> tuple:
        frame, ours = sys._getframe(), globals()
        while stacklevel > 0 and (caller := frame.f_back):
            frame = caller
            stacklevel -= frame.f_globals is not ours
        stack = None
        if stack_info:
            from traceback import format_stack

            stack = "Stack (most recent call last):\n" + "".join(format_stack(frame)).removesuffix("\n")
        return frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name, stack

    def makeRecord(
        self,
        name: str,
        level: int,
        fn: str,
        lno: int,
        msg: Any,
        args: Any,
        exc_info: Any,
        func: Any = None,
        extra: Any = None,
        sinfo: Any = None,
    ) -> Any:
        record = _record_factory(name, level, fn, lno, msg, args, exc_info, func, sinfo)
        for key in extra or ():
            if key in vars(record) or key in ("message", "asctime"):
                raise KeyError(f"Attempt to overwrite {key!r} in LogRecord")
            vars(record)[key] = extra[key]
        return record

    def _log(
        self,
        level: int,
        msg: Any,
        args: tuple,
        exc_info: Any = None,
        extra: Any = None,
        stack_info: bool = False,
        stacklevel: int = 1,
    ) -> None:
        path, line, function, stack = self.findCaller(stack_info, stacklevel)
        if exc_info and not isinstance(exc_info, tuple):
            exc_info = (
                (type(exc_info), exc_info, exc_info.__traceback__)
                if isinstance(exc_info, BaseException)
                else sys.exc_info()
            )
        self.handle(self.makeRecord(self.name, level, path, line, msg, args, exc_info, function, extra, stack))

    def handle(self, record: Any) -> None:
        if not self.disabled and (passed := self.filter(record)):
            self.callHandlers(record if passed is True else passed)

    def addHandler(self, hdlr: Any) -> None:
        if hdlr not in self.handlers:
            self.handlers.append(hdlr)

    def removeHandler(self, hdlr: Any) -> None:
        self.handlers = [other for other in self.handlers if other != hdlr]

    def _reachable_handlers(self) -> list:
        return self.handlers + self.parent._reachable_handlers() if self.propagate and self.parent else self.handlers

    def hasHandlers(self) -> bool:
        return bool(self._reachable_handlers())

    def callHandlers(self, record: Any) -> None:
        handlers = self._reachable_handlers() or ([lastResort] if lastResort else [])
        if not handlers and raiseExceptions and not self.manager.emittedNoHandlerWarning:
            sys.stderr.write(f'No handlers could be found for logger "{self.name}"\n')
            self.manager.emittedNoHandlerWarning = True
        for handler in handlers:
            if record.levelno >= handler.level:
                handler.handle(record)


class RootLogger(Logger):
    def __init__(self, level: Any) -> None:
        super().__init__("root", level)


class PlaceHolder:
    """Stands for a name that has loggers under it, and none of its own yet."""

    def __init__(self, alogger: Logger) -> None:
        self.loggerMap = {alogger: None}

    def append(self, alogger: Logger) -> None:
        self.loggerMap[alogger] = None


class Manager:
    """The tree of loggers."""

    def __init__(self, rootnode: Logger) -> None:
        self.root, self.disable, self.loggerClass = rootnode, NOTSET, Logger
        self.loggerDict: dict[str, Any] = {}
        self.emittedNoHandlerWarning = False
        self.logRecordFactory: Callable | None = None

    def setLogRecordFactory(self, factory: Callable) -> None:
        """Keep a factory. As on CPython, records are made by the module's."""
        self.logRecordFactory = factory

    def setLoggerClass(self, klass: Any) -> None:
        if not issubclass(klass, Logger):
            raise TypeError(f"logger not derived from logging.Logger: {klass.__name__}")
        self.loggerClass = klass

    def getLogger(self, name: str) -> Logger:
        if not isinstance(name, str):
            raise TypeError("A logger name must be a string")
        known = self.loggerDict.get(name)
        if known is not None and not isinstance(known, PlaceHolder):
            return known
        made = self.loggerDict[name] = self.loggerClass(name)
        made.manager, made.parent = self, self._parent_of(made, name)
        for other in known.loggerMap if known else ():
            if other.parent is made.parent:
                other.parent = made
        return made

    def _parent_of(self, made: Logger, name: str) -> Logger:
        """Find the nearest logger above a new one, and note the new one at each vacant name on the way."""
        while name := name.rpartition(".")[0]:
            if isinstance(above := self.loggerDict.setdefault(name, PlaceHolder(made)), Logger):
                return above
            above.append(made)
        return self.root


class LoggerAdapter(_Severities):
    """A logger's interface, which adds context to each record."""

    __class_getitem__ = classmethod(GenericAlias)

    def __init__(self, logger: Any, extra: Any = None, merge_extra: bool = False) -> None:
        self.logger, self.extra, self.merge_extra = logger, extra, merge_extra

    def process(self, msg: Any, kwargs: Any) -> tuple:
        return msg, {
            **kwargs,
            "extra": {**(self.extra or {}), **kwargs["extra"]}
            if self.merge_extra and kwargs.get("extra")
            else self.extra,
        }

    def _at(self, level: int, msg: Any, args: tuple, kwargs: dict) -> None:
        self.log(level, msg, *args, **kwargs)

    def log(self, level: int, msg: Any, *args: Any, **kwargs: Any) -> None:
        if self.isEnabledFor(level):
            message, options = self.process(msg, kwargs)
            self.logger.log(level, message, *args, **options)

    def isEnabledFor(self, level: int) -> bool:
        return self.logger.isEnabledFor(level)

    def __getattr__(self, name: str) -> Any:
        if name not in ("name", "setLevel", "getEffectiveLevel", "hasHandlers", "_log"):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return getattr(self.logger, name)

    @property
    def manager(self) -> Any:
        return self.logger.manager

    @manager.setter
    def manager(self, value: Any) -> None:
        self.logger.manager = value

    __repr__ = Logger.__repr__


root = Logger.root = RootLogger(WARNING)
Logger.manager = Manager(root)
atexit.register(shutdown)


def getLogger(name: str | None = None) -> Logger:
    return root if not name or name == root.name else Logger.manager.getLogger(name)


def setLoggerClass(klass: type) -> None:
    Logger.manager.setLoggerClass(klass)


def getLoggerClass() -> type:
    return Logger.manager.loggerClass


def disable(level: Any = CRITICAL) -> None:
    """Drop everything at this level or below."""
    Logger.manager.disable = _checkLevel(level)


def basicConfig(
    *,
    filename: Any = None,
    filemode: str = "a",
    format: Any = ...,
    datefmt: Any = None,
    style: str = "%",
    level: Any = None,
    stream: Any = ...,
    handlers: Any = None,
    force: bool = False,
    encoding: Any = None,
    errors: Any = "backslashreplace",
    **unknown: Any,
) -> None:
    """Give the root logger a handler and a format, unless it has handlers."""
    for handler in root.handlers if force else ():
        root.removeHandler(handler)
        handler.close()
    if root.handlers:
        return
    if handlers is not None and (filename or stream is not ...):
        raise ValueError("'stream' or 'filename' should not be specified together with 'handlers'")
    if filename and stream is not ...:
        raise ValueError("'stream' and 'filename' should not be specified together")
    if handlers is None:
        handlers = [
            FileHandler(filename, filemode, encoding, errors=None if "b" in filemode else errors)
            if filename
            else StreamHandler(None if stream is ... else stream)
        ]
    formatter = Formatter(_style_named(style)[1] if format is ... else format, datefmt, style)
    for handler in handlers:
        handler.setFormatter(handler.formatter or formatter)
        root.addHandler(handler)
    if level is not None:
        root.setLevel(level)
    if unknown:
        raise ValueError(f"Unrecognised argument(s): {', '.join(unknown)}")


def _on_root(name: str) -> Callable:
    def function(*args: Any, **kwargs: Any) -> None:
        if not root.handlers:
            basicConfig()
        getattr(root, name)(*args, **kwargs)

    function.__name__ = function.__qualname__ = name
    return function


debug, info, warning, warn, error = map(_on_root, ("debug", "info", "warning", "warn", "error"))
exception, critical, fatal, log = map(_on_root, ("exception", "critical", "fatal", "log"))


def captureWarnings(capture: bool) -> None:
    """Send warnings to the logger py.warnings, or stop doing so."""
    global _shown_before
    import warnings

    def show(message: Any, category: Any, filename: str, lineno: int, file: Any = None, line: Any = None) -> None:
        if file is not None:
            if _shown_before:
                _shown_before(message, category, filename, lineno, file, line)
            return
        logger = getLogger("py.warnings")
        logger.handlers = logger.handlers or [NullHandler()]
        logger.warning(warnings.formatwarning(message, category, filename, lineno, line))

    if capture and not _shown_before:
        _shown_before, warnings.showwarning = warnings.showwarning, show
    elif _shown_before and not capture:
        _shown_before, warnings.showwarning = None, _shown_before
