"""The ways of waiting that threading offers besides locks."""

from __future__ import annotations

from _thread import RLock, _Waiters

from _undo import Undo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "threading"


def _deprecated(name: str, advice: str) -> None:
    from warnings import warn

    warn(f"{name}() is deprecated, {advice} instead", DeprecationWarning, 3)


def _show(primitive: object, state: str) -> str:
    kind = type(primitive)
    return f"<{kind.__module__}.{kind.__qualname__} at {id(primitive):#x}: {state}>"


class Condition:
    """A lock that its holder can give up until it is notified."""

    def __init__(self, lock: Any = None) -> None:
        self._lock: Any = RLock() if lock is None else lock
        self.acquire, self.release = self._lock.acquire, self._lock.release
        self._waiters = _Waiters()

    def __enter__(self) -> bool:
        return self._lock.__enter__()

    def __exit__(self, *exc_info: Any) -> None:
        return self._lock.__exit__(*exc_info)

    def __repr__(self) -> str:
        return f"<Condition({self._lock}, {len(self._waiters)})>"

    def _is_owned(self) -> bool:
        """Any holder counts, if the lock has no owner."""
        if hasattr(self._lock, "_is_owned"):
            return self._lock._is_owned()
        if was_free := self.acquire(False):
            self.release()
        return not was_free

    def _give_up(self, remedies: list[Callable]) -> None:
        """Release the lock however often it is held, and list the calls that take it back."""
        lock = self._lock
        if hasattr(lock, "_release_save"):
            state = lock._release_save()
            return remedies.append(lambda: lock._acquire_restore(state))
        for _ in range(lock._recursion_count() if hasattr(lock, "_recursion_count") else 1):
            self.release()
            remedies.append(self.acquire)

    def wait(self, timeout: float | None = None) -> bool:
        if not self._is_owned():
            raise RuntimeError("cannot wait on un-acquired lock")
        remedies: list[Callable] = []
        try:
            return self._waiters.wait(timeout, lambda: self._give_up(remedies))
        finally:
            for remedy in remedies:
                remedy()

    def wait_for(self, predicate: Callable, timeout: float | None = None) -> Any:
        return self._waiters.wait_for(predicate, timeout, self.wait)

    def notify(self, n: int = 1) -> None:
        if not self._is_owned():
            raise RuntimeError("cannot notify on un-acquired lock")
        self._waiters.wake(n)

    def notify_all(self) -> None:
        self.notify(len(self._waiters))

    def notifyAll(self) -> None:
        _deprecated("notifyAll", "use notify_all()")
        self.notify_all()


class Semaphore:
    """A count of permits. One that is released goes to the first who waits."""

    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("semaphore initial value must be >= 0")
        self._value = self._initial_value = value
        self._waiters = _Waiters()
        self._taken: list = []  # An Undo for each permit that is out.

    def __repr__(self) -> str:
        return _show(self, f"value={self._value}")

    def _rewind(self, value: int) -> None:
        self._value = value
        while self._value and self._waiters:
            self._value -= 1
            self._waiters.wake(1)

    def acquire(self, blocking: bool = True, timeout: float | None = None) -> bool:
        if not blocking and timeout is not None:
            raise ValueError("can't specify timeout for non-blocking acquire")
        if not self._value:
            return bool(blocking) and self._waiters.wait(timeout)
        self._taken.append(Undo(self._rewind, self._value))
        self._value -= 1
        return True

    __enter__ = acquire

    def release(self, n: int = 1) -> None:
        if n < 1:
            raise ValueError("n must be one or more")
        handed = min(n, len(self._waiters))
        self._value += n - handed
        self._waiters.wake(handed)
        for _ in range(min(n - handed, len(self._taken))):
            self._taken.pop().cancel()

    def __exit__(self, *exc_info: Any) -> None:
        self.release()


class BoundedSemaphore(Semaphore):
    """A semaphore that never has more permits than at first."""

    def __repr__(self) -> str:
        return _show(self, f"value={self._value}/{self._initial_value}")

    def release(self, n: int = 1) -> None:
        if self._value + n > self._initial_value:
            raise ValueError("Semaphore released too many times")
        super().release(n)


class Event:
    """A flag to wait for."""

    def __init__(self) -> None:
        self._flag, self._waiters = False, _Waiters()

    def __repr__(self) -> str:
        return _show(self, "set" if self._flag else "unset")

    def is_set(self) -> bool:
        return self._flag

    def isSet(self) -> bool:
        _deprecated("isSet", "use is_set()")
        return self.is_set()

    def set(self) -> None:
        self._flag = True
        self._waiters.wake()

    def clear(self) -> None:
        self._flag = False

    def wait(self, timeout: float | None = None) -> bool:
        return self._flag or self._waiters.wait(timeout)


class BrokenBarrierError(RuntimeError):
    """A barrier was aborted or reset, or timed out."""


class _Round:
    """One meeting at a barrier."""

    def __init__(self) -> None:
        self.passed, self.opening, self.waiters = False, False, _Waiters()


class Barrier:
    """Holds threads until a number of them have arrived."""

    parties = property(lambda self: self._parties)
    broken = property(lambda self: self._broken)
    n_waiting = property(lambda self: len(self._round.waiters))

    def __init__(self, parties: int, action: Any = None, timeout: float | None = None) -> None:
        if parties < 1:
            raise ValueError("parties must be >= 1")
        self._parties, self._action, self._timeout = parties, action, timeout
        self._broken, self._round = False, _Round()

    def __repr__(self) -> str:
        return _show(self, "broken" if self._broken else f"waiters={self.n_waiting}/{self._parties}")

    def wait(self, timeout: float | None = None) -> int:
        meeting, place = self._round, self.n_waiting
        if self._broken:
            raise BrokenBarrierError
        if place + 1 >= self._parties:
            self._open(meeting)
            return place
        if not meeting.waiters.wait(self._timeout if timeout is None else timeout) and meeting is self._round:
            self.abort()
        if meeting.opening:  # All came in time, and it is the action that is slow.
            meeting.waiters.wait()
        if not meeting.passed:
            raise BrokenBarrierError
        return place

    def _open(self, meeting: _Round) -> None:
        self._round, meeting.opening = _Round(), True
        try:
            if self._action:
                self._action()
            meeting.passed = True
        finally:
            meeting.opening = False
            meeting.waiters.wake()
            if not meeting.passed:
                self.abort()

    def reset(self) -> None:
        self._round.waiters.wake()
        self._broken, self._round = False, _Round()

    def abort(self) -> None:
        self.reset()
        self._broken = True
