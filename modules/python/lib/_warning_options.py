"""Turns the arguments of -W into filters of warnings."""

import builtins
import sys
from collections.abc import Callable
from warnings import _OptionError  # type: ignore[attr-defined]

_ACTIONS = "default", "always", "ignore", "module", "once", "error"


def expand_action(start: str) -> str:
    for action in _ACTIONS:
        if action.startswith("always" if start == "all" else start):
            return action
    raise _OptionError(f"invalid action: {start!r}")


def _category(name: str) -> type:
    home, _, last = (name or "Warning").rpartition(".")
    module = builtins
    if home:
        try:
            module = __import__(home, fromlist=["__name__"])
        except (ImportError, NameError):  # The strict profile has no __import__.
            raise _OptionError(f"invalid module name: {home!r}") from None
    if not hasattr(module, last):
        raise _OptionError(f"unknown warning category: {name!r}")
    found = getattr(module, last)
    if not (isinstance(found, type) and issubclass(found, Warning)):
        raise _OptionError(f"invalid warning category: {name!r}")
    return found


def _line(text: str) -> int:
    try:
        number = int(text or 0)
    except ValueError:
        raise _OptionError(f"invalid lineno {text!r}") from None
    if number < 0:
        raise _OptionError(f"invalid lineno {number}")
    return number


def _filter(option: str) -> tuple:
    from re import escape

    if option.count(":") > 4:
        raise _OptionError(f"too many fields (max 5): {option!r}")
    action, message, category, module, line, *_ = map(str.strip, (option + "::::").split(":"))
    return expand_action(action), escape(message), _category(category), module and escape(module) + r"\Z", _line(line)


def install(options: list[str], add_filter: Callable) -> None:
    for option in options:
        try:
            add_filter(*_filter(option))
        except _OptionError as fault:
            print(f"Invalid -W option ignored: {fault}", file=sys.stderr)
