"""Locks for an interpreter with one thread."""

from __future__ import annotations

from _types import builtin as _builtin
from _undo import Undo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

error = RuntimeError
TIMEOUT_MAX = 9223372036.0


@_builtin
def get_ident() -> int:
    return 1


get_native_id = get_ident


@_builtin
def start_new_thread(function: Callable, args: tuple, kwargs: dict | None = None) -> NoReturn:
    raise RuntimeError("can't start new thread")


@_builtin
def stack_size(size: int = 0, /) -> int:
    if size:
        raise RuntimeError("setting stack size not supported")
    return 0


@_builtin
def exit() -> NoReturn:
    raise SystemExit


@_builtin
def interrupt_main() -> NoReturn:
    raise KeyboardInterrupt


def _wait_in_vain(timeout: float | None) -> bool:
    """Wait for what only another thread could do: until the timeout or, without one, until the run is stopped."""
    from time import sleep

    while timeout is None:
        sleep(3600)
    sleep(max(timeout, 0))
    return False


class lock:
    """A lock that cannot be taken twice."""

    _depth = 0

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if timeout != -1 and not blocking:
            raise ValueError("can't specify a timeout for a non-blocking call")
        if timeout != -1 and timeout < 0:
            raise ValueError("timeout value must be a non-negative number")
        if self._depth:
            return bool(blocking) and _wait_in_vain(None if timeout == -1 else timeout)
        self._unlock = Undo(setattr, self, "_depth", 0)
        self._depth = 1
        return True

    __enter__ = acquire

    def release(self) -> None:
        if not self._depth:
            raise RuntimeError("release unlocked lock")
        self._unlock()

    def __exit__(self, *exc_info: Any) -> None:
        self.release()

    def locked(self) -> bool:
        return bool(self._depth)

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"cannot pickle '_thread.{type(self).__name__}' object")

    def __repr__(self) -> str:
        return f"<{'locked' if self._depth else 'unlocked'} _thread.{type(self).__name__} object at {id(self):#x}>"


LockType = allocate_lock = lock


class RLock:
    """A lock that is released as often as it is taken."""

    _depth = 0
    _unlock: Any = None  # Undoes the latest acquire.

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        self._unlock = Undo(self._rewind, self._depth, self._unlock)
        self._depth += 1
        return True

    def release(self) -> None:
        if not self._depth:
            raise RuntimeError("cannot release un-acquired lock")
        self._unlock()

    def _rewind(self, depth: int, unlock: Any) -> None:
        self._depth, self._unlock = depth, unlock

    __enter__, __exit__, __reduce__, __repr__ = acquire, lock.__exit__, lock.__reduce__, lock.__repr__


class _local:
    """Attributes that belong to the thread."""
