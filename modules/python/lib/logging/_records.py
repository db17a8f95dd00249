"""Levels, records of events, and their text."""

from __future__ import annotations

import logging
import os
import sys
import time
from _thread import get_ident

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "logging"

CRITICAL = FATAL = 50
ERROR = 40
WARNING = WARN = 30
INFO, DEBUG, NOTSET = 20, 10, 0
BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"

_nameToLevel = dict(CRITICAL=50, FATAL=50, ERROR=40, WARN=30, WARNING=30, INFO=20, DEBUG=10, NOTSET=0)
_levelToName = {level: name for name, level in _nameToLevel.items() if name != "FATAL"}
_started = time.time_ns()


def getLevelNamesMapping() -> dict[str, int]:
    return dict(_nameToLevel)


def getLevelName(level: Any) -> Any:
    """Return a level's name, or a name's level."""
    return _levelToName[level] if level in _levelToName else _nameToLevel.get(level, f"Level {level}")


def addLevelName(level: int, levelName: str) -> None:
    _levelToName[level], _nameToLevel[levelName] = levelName, level


def _checkLevel(level: Any) -> int:
    if not isinstance(level, (int, str)):
        raise TypeError(f"Level not an integer or a valid string: {level!r}")
    if isinstance(level, str) and level not in _nameToLevel:
        raise ValueError(f"Unknown level: {level!r}")
    return level if isinstance(level, int) else _nameToLevel[level]


def _task_name() -> str | None:
    events = sys.modules.get("asyncio.events")
    task = getattr(events and events._get_running_loop(), "_current_task", None)
    return task and task.get_name()


def _thread_name() -> str:
    if get_ident() == 1 and "threading" not in sys.modules:
        return "MainThread"
    return (sys.modules.get("threading") or __import__("threading")).current_thread().name


class LogRecord:
    """One event."""

    def __init__(
        self,
        name: Any,
        level: Any,
        pathname: str,
        lineno: int,
        msg: Any,
        args: Any,
        exc_info: Any,
        func: Any = None,
        sinfo: Any = None,
        **kwargs: Any,
    ) -> None:
        by_name = args and len(args) == 1 and hasattr(args[0], "keys") and hasattr(args[0], "items") and args[0]
        self.name, self.msg, self.args = name, msg, by_name or args
        self.levelname, self.levelno, self.pathname = getLevelName(level), level, pathname
        path = str(pathname)
        self.filename = name = path[path.rfind("/") + 1 :]
        self.module = name[:dot] if (dot := name.rfind(".")) > 0 else name
        self.exc_info, self.exc_text, self.stack_info, self.lineno, self.funcName = exc_info, None, sinfo, lineno, func
        now = time.time_ns()
        self.created, self.relativeCreated = now / 1e9, (now - _started) / 1e6
        self.msecs = float(now // 1_000_000 % 1000) if self.created % 1 else 0.0  # The float may have rounded up.
        self.thread, self.threadName = (get_ident(), _thread_name()) if logging.logThreads else (None, None)
        self.processName = "MainProcess" if logging.logMultiprocessing else None
        self.process = os.getpid() if logging.logProcesses and hasattr(os, "getpid") else None
        self.taskName = _task_name() if logging.logAsyncioTasks else None

    def __repr__(self) -> str:
        return f'<LogRecord: {self.name}, {self.levelno}, {self.pathname}, {self.lineno}, "{self.msg}">'

    def getMessage(self) -> str:
        return str(self.msg) % self.args if self.args else str(self.msg)


class PercentStyle:
    default_format = "%(message)s"
    _sign, _time_marks, _field = "%", ("%(asctime)",), r"%\(\w+\)[-#+ \d.*]*(?i:[acdefgiorsux%])"

    def __init__(self, fmt: str | None, *, defaults: Any = None) -> None:
        self._fmt, self._defaults = fmt or self.default_format, defaults

    def usesTime(self) -> bool:
        for mark in self._time_marks:
            if mark in self._fmt:
                return True
        return False

    def validate(self) -> None:
        import re

        if not re.search(self._field, self._fmt):
            raise ValueError(
                f"Invalid format '{self._fmt}' for '%' style" if self._sign == "%" else "invalid format: no fields"
            )

    def _fill(self, fields: dict) -> str:
        return self._fmt % fields

    def format(self, record: Any) -> str:
        try:
            return self._fill({**self._defaults, **vars(record)} if self._defaults else vars(record))
        except KeyError as missing:
            raise ValueError(f"Formatting field not found in record: {missing}") from missing


class StrFormatStyle(PercentStyle):
    default_format = "{message}"
    _sign, _time_marks, _field = "{", ("{asctime",), r"\{\w+[^}]*\}"

    def _fill(self, fields: dict) -> str:
        return self._fmt.format_map(fields)


class StringTemplateStyle(PercentStyle):
    default_format = "${message}"
    _sign, _time_marks, _field = "$", ("${asctime}", "$asctime"), r"\$\{?\w"

    def _fill(self, fields: dict) -> str:
        from string import Template

        return Template(self._fmt).substitute(fields)


STYLES = {
    "%": (PercentStyle, BASIC_FORMAT),
    "{": (StrFormatStyle, "{levelname}:{name}:{message}"),
    "$": (StringTemplateStyle, "${levelname}:${name}:${message}"),
}


def style_named(sign: str) -> tuple:
    if sign not in STYLES:
        raise ValueError("Style must be one of: %,{,$")
    return STYLES[sign]


class Formatter:
    """Turns a record into text."""

    converter: Any = staticmethod(time.localtime)
    default_time_format = "%Y-%m-%d %H:%M:%S"
    default_msec_format = "%s,%03d"

    def __init__(
        self,
        fmt: str | None = None,
        datefmt: str | None = None,
        style: str = "%",
        validate: bool = True,
        *,
        defaults: Any = None,
    ) -> None:
        self._style = style_named(style)[0](fmt, defaults=defaults)
        self._fmt, self.datefmt = self._style._fmt, datefmt
        if validate and fmt:
            self._style.validate()

    def formatTime(self, record: Any, datefmt: str | None = None) -> str:
        text = time.strftime(datefmt or self.default_time_format, self.converter(record.created))
        return text if datefmt or not self.default_msec_format else self.default_msec_format % (text, record.msecs)

    def formatException(self, ei: tuple) -> str:
        from traceback import format_exception

        return "".join(format_exception(*ei)).removesuffix("\n")

    def formatStack(self, stack_info: str) -> str:
        return stack_info

    def usesTime(self) -> bool:
        return self._style.usesTime()

    def formatMessage(self, record: Any) -> str:
        return self._style.format(record)

    def format(self, record: Any) -> str:
        record.message = record.getMessage()
        if self.usesTime():
            record.asctime = self.formatTime(record, self.datefmt)
        text = self.formatMessage(record)
        record.exc_text = record.exc_text or (self.formatException(record.exc_info) if record.exc_info else None)
        for more in filter(None, (record.exc_text, record.stack_info and self.formatStack(record.stack_info))):
            text = text.removesuffix("\n") + "\n" + more
        return text


class BufferingFormatter:
    """Turns several records into one text."""

    def __init__(self, linefmt: Any = None) -> None:
        self.linefmt = linefmt or Formatter()

    def formatHeader(self, records: list) -> str:
        return ""

    formatFooter = formatHeader

    def format(self, records: list) -> str:
        return (
            self.formatHeader(records) + "".join(map(self.linefmt.format, records)) + self.formatFooter(records)
            if records
            else ""
        )


class Filter:
    """Passes the records of one logger and its descendants."""

    def __init__(self, name: str = "") -> None:
        self.name, self.nlen = name, len(name)

    def filter(self, record: Any) -> Any:
        return not self.name or f"{record.name}.".startswith(self.name + ".")


class Filterer:
    def __init__(self) -> None:
        self.filters: list = []

    def addFilter(self, filter: Any) -> None:
        if filter not in self.filters:
            self.filters.append(filter)

    def removeFilter(self, filter: Any) -> None:
        self.filters = [other for other in self.filters if other != filter]

    def filter(self, record: Any) -> Any:
        """Return the record, as the filters have replaced it, or False if one drops it."""
        for each in self.filters:
            if not (verdict := getattr(each, "filter", each)(record)):
                return False
            record = verdict if isinstance(verdict, LogRecord) else record
        return record
