"""Signals' names, and handlers that only raise_signal calls: no signal of the system reaches a script."""

from __future__ import annotations

import operator
import sys
from enum import IntEnum

import _refusals
from _constants import signal as _facts
from _types import builtin as _builtin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

globals().update(_facts.NUMBERS)
Signals = _refusals.export(globals(), IntEnum, "Signals", _facts.Signals)
Handlers = _refusals.export(globals(), IntEnum, "Handlers", _facts.Handlers)
Sigmasks = _refusals.export(globals(), IntEnum, "Sigmasks", _facts.Sigmasks)
globals().update(
    _refusals.functions(
        __name__,
        _refusals.SIGNALS,
        """getitimer pause pthread_kill pthread_sigmask set_wakeup_fd setitimer siginterrupt sigpending
        sigtimedwait sigwait sigwaitinfo""",
    )
)


class ItimerError(OSError):
    pass


@_builtin
def default_int_handler(signalnum: int, frame: Any, /) -> NoReturn:
    raise KeyboardInterrupt


_handlers = {Signals.SIGINT: default_int_handler, Signals.SIGPIPE: Handlers.SIG_IGN, Signals.SIGXFSZ: Handlers.SIG_IGN}


def _checked(signalnum: int) -> int:
    if not 0 < (number := int(operator.index(signalnum))) <= Signals.SIGRTMAX:
        raise ValueError("signal number out of range")
    return number


def getsignal(signalnum: int) -> Any:
    return _handlers.get(_checked(signalnum), Handlers.SIG_DFL)


def signal(signalnum: int, handler: Any) -> Any:
    previous = getsignal(signalnum)
    if not callable(handler):
        if not isinstance(handler, int) or handler not in Handlers:
            raise TypeError("signal handler must be signal.SIG_IGN, signal.SIG_DFL, or a callable object")
        handler = Handlers(handler)
    if signalnum in (Signals.SIGKILL, Signals.SIGSTOP):
        raise OSError(22, "Invalid argument")
    _handlers[_checked(signalnum)] = handler
    return previous


@_builtin
def raise_signal(signalnum: int, /) -> None:
    handler = getsignal(signalnum)
    harmless = Signals.SIGCHLD, Signals.SIGCONT, Signals.SIGURG, Signals.SIGWINCH
    if callable(handler):
        handler(_checked(signalnum), sys._getframe(1))
    elif handler is Handlers.SIG_DFL and signalnum not in harmless:
        _refusals.refuse("a signal's default action", _refusals.SIGNALS)


@_builtin
def alarm(seconds: int, /) -> int:
    """Only cancel, which finds no alarm set."""
    if operator.index(seconds):
        _refusals.refuse("signal.alarm", _refusals.SIGNALS)
    return 0


@_builtin
def strsignal(signalnum: int, /) -> str | None:
    number = _checked(signalnum)
    return (
        f"Real-time signal {number - Signals.SIGRTMIN}"
        if number >= Signals.SIGRTMIN
        else _facts.DESCRIPTIONS.get(number)
    )


def valid_signals() -> set[int]:
    return {*Signals, *range(Signals.SIGRTMIN, Signals.SIGRTMAX)}
