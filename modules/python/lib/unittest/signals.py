"""Ending a run after the current test, when the script raises SIGINT. No signal of the system reaches it."""

from __future__ import annotations

import functools
import signal

from _undo import Undo

from .result import _registered

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Catcher:
    """Stops the registered results at the first interrupt, and leaves later ones to the handler that it replaced."""

    def __init__(self) -> None:
        self.replaced: Any = signal.getsignal(signal.SIGINT)
        self.caught = False

    def __call__(self, signum: int, frame: Any) -> None:
        if (self.caught or signal.getsignal(signal.SIGINT) is not self) and self.replaced != signal.SIG_IGN:
            (self.replaced or signal.default_int_handler)(signum, frame)
        self.caught = True
        for result in _registered:
            result.stop()


_catcher: _Catcher | None = None


def installHandler() -> None:
    global _catcher
    if _catcher is None:
        signal.signal(signal.SIGINT, _catcher := _Catcher())


def removeHandler(method: Any = None) -> Any:
    """Put the earlier handler back, or decorate a test to run with it."""
    if method is None:
        if _catcher is not None:
            signal.signal(signal.SIGINT, _catcher.replaced)
        return None

    @functools.wraps(method)
    def uncaught(*args: Any, **kwargs: Any) -> Any:
        with Undo(signal.signal, signal.SIGINT, signal.getsignal(signal.SIGINT)):
            removeHandler()
            return method(*args, **kwargs)

    return uncaught
