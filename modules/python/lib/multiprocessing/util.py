"""The package's logger. The name of this module is CPython's."""

from __future__ import annotations

import logging

import _refusals

NOTSET, SUBDEBUG, DEBUG, INFO, SUBWARNING = 0, 5, 10, 20, 25
LOGGER_NAME = "multiprocessing"
DEFAULT_LOGGING_FORMAT = "[%(levelname)s/%(processName)s] %(message)s"
_logger = logging.getLogger(LOGGER_NAME)
_logger.propagate = False
debug, info = _logger.debug, _logger.info


def get_logger() -> logging.Logger:
    return _logger


def log_to_stderr(level: int | None = None) -> logging.Logger:
    _logger.addHandler(handler := logging.StreamHandler())
    handler.setFormatter(logging.Formatter(DEFAULT_LOGGING_FORMAT))
    _logger.setLevel(level or _logger.level)
    return _logger


def register_after_fork(obj: object, func: object) -> None:
    """No fork will come."""


@_refusals.methods(_refusals.PROCESSES, "__init__ __call__ cancel still_active")
class Finalize:
    """Clean-up for the end of a process."""
