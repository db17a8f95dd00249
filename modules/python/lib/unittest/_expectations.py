"""The context managers behind assertRaises, assertWarns and assertLogs."""

from __future__ import annotations

import sys
import warnings
from collections import namedtuple

from _types import GenericAlias
from _undo import Undo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn, Self

__unittest = True


def _all_derive(expected: Any, base: type) -> bool:
    if isinstance(expected, tuple):
        return all(_all_derive(each, base) for each in expected)
    return isinstance(expected, type) and issubclass(expected, base)


class _Expectation:
    __class_getitem__ = classmethod(GenericAlias)
    _base: type = BaseException
    _noun = "an exception type or tuple of exception types"

    def __init__(self, expected: Any, test_case: Any, expected_regex: Any = None) -> None:
        if expected_regex is not None:
            import re

            expected_regex = re.compile(expected_regex)
        self.expected, self.test_case, self.expected_regex = expected, test_case, expected_regex
        self.msg = self._source = None

    def handle(self, name: str, args: tuple, kwargs: dict) -> Any:
        """Check the call that args describe or, if there is none, return the context manager."""
        if not _all_derive(self.expected, self._base):
            raise TypeError(f"{name}() arg 1 must be {self._noun}")
        if args:
            self._source = getattr(args[0], "__name__", None) or str(args[0])
            with self:
                args[0](*args[1:], **kwargs)
            return None
        self.msg = kwargs.pop("msg", None)
        for stray in kwargs:
            raise TypeError(f"{stray!r} is an invalid keyword argument for this function")
        return self

    def _fail(self, text: str) -> NoReturn:
        raise self.test_case.failureException(self.test_case._formatMessage(self.msg, text))

    def _missing(self, verb: str) -> NoReturn:
        self._fail(
            f"{getattr(self.expected, '__name__', self.expected)} not {verb}"
            + (f" by {self._source}" if self._source else "")
        )

    def _matches(self, found: Any) -> bool:
        return self.expected_regex is None or bool(self.expected_regex.search(str(found)))

    def _mismatch(self, found: Any) -> NoReturn:
        self._fail(f'"{self.expected_regex.pattern}" does not match "{found}"')


class _AssertRaisesContext(_Expectation):
    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: Any, error: Any, tb: Any) -> bool:
        if kind is None:
            self._missing("raised")
        if not issubclass(kind, self.expected):
            return False
        self.exception = error.with_traceback(None)
        if not self._matches(error):
            self._mismatch(error)
        return True


class _AssertWarnsContext(_Expectation):
    _base = Warning
    _noun = "a warning type or tuple of warning types"

    def __enter__(self) -> Self:
        self._catcher = warnings.catch_warnings(record=True, action="always", category=self.expected)
        self.warnings: Any = self._catcher.__enter__()
        return self

    def __exit__(self, kind: Any, error: Any, tb: Any) -> None:
        self._catcher.__exit__(kind, error, tb)
        if kind is None:
            self._judge([each for each in self.warnings if isinstance(each.message, self.expected)])

    def _judge(self, given: list) -> None:
        for each in given:
            if self._matches(each.message):
                self.warning, self.filename, self.lineno = each.message, each.filename, each.lineno
                return
        if given:
            self._mismatch(given[0].message)
        self._missing("triggered")


class _AssertNotWarnsContext(_AssertWarnsContext):
    def _judge(self, given: list) -> None:
        if given:
            self._fail(f"{self.expected.__name__} triggered")


_LoggingWatcher = namedtuple("_LoggingWatcher", "records output")


class _AssertLogsContext:
    def __init__(self, test_case: Any, logger: Any, level: Any, wanted: bool) -> None:
        import logging

        self._case, self._wanted, self._watcher = test_case, wanted, _LoggingWatcher([], [])
        self._logger = logger if isinstance(logger, logging.Logger) else logging.getLogger(logger)
        self._handler = logging.Handler(level or logging.INFO)
        self._handler.setFormatter(logging.Formatter(logging.BASIC_FORMAT))
        self._handler.emit = self._keep

    def _keep(self, record: Any) -> None:
        self._watcher.records.append(record)
        self._watcher.output.append(self._handler.format(record))

    def __enter__(self) -> Any:
        logger = self._logger
        saved = {"handlers": logger.handlers, "level": logger.level, "propagate": logger.propagate}
        self._restore = Undo(vars(logger).update, saved)
        logger.handlers, logger.level, logger.propagate = [self._handler], self._handler.level, False
        return self._watcher if self._wanted else None

    def __exit__(self, kind: Any, error: Any, tb: Any) -> None:
        logger = self._logger
        self._restore()
        if kind is None and self._wanted and not self._watcher.records:
            self._case.fail(
                f"no logs of level {sys.modules['logging'].getLevelName(self._handler.level)} "
                f"or higher triggered on {logger.name}"
            )
        if kind is None and not self._wanted and self._watcher.records:
            self._case.fail(f"Unexpected logs found: {self._watcher.output!r}")
