"""Dumps of the stack. A script cannot fault, so the handler that enable sets is never called."""

from __future__ import annotations

import os
import sys

import _refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

globals().update(_refusals.functions(__name__, _refusals.SIGNALS, "dump_traceback_later register"))
_enabled = False


def _descriptor(file: Any) -> int:
    return file if isinstance(file, int) else (sys.stderr if file is None else file).fileno()


def enable(file: Any = None, all_threads: bool = True) -> None:
    global _enabled
    _descriptor(file)
    _enabled = True


def disable() -> bool:
    global _enabled
    previous, _enabled = _enabled, False
    return previous


def is_enabled() -> bool:
    return _enabled


def dump_traceback(file: Any = None, all_threads: bool = True) -> None:
    """Write the stack of the calling thread."""
    from _thread import get_ident

    number = _descriptor(file)
    if not isinstance(file, int):
        (sys.stderr if file is None else file).flush()
    lines = [f"{f'Current thread {get_ident():#018x}' if all_threads else 'Stack'} (most recent call first):\n"]
    frame: Any = sys._getframe(1)
    while frame and len(lines) <= 100:
        lines.append(f'  File "{frame.f_code.co_filename}", line {frame.f_lineno} in {frame.f_code.co_name}\n')
        frame = frame.f_back
    os.write(number, "".join([*lines, "  ...\n" if frame else ""]).encode("ascii", "backslashreplace"))


def cancel_dump_traceback_later() -> None:
    """No dump can be pending."""


def unregister(signum: int, /) -> bool:
    return False
