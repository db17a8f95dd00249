"""Locks, events, conditions, semaphores and barriers for tasks."""

from __future__ import annotations

from _collections import deque

from _undo import Undo

from .events import get_running_loop
from .exceptions import BrokenBarrierError, CancelledError
from .futures import Future

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Waiters:
    """Tasks in line, woken from the front."""

    def __init__(self) -> None:
        self._line: deque = deque()
        self.woken: set = set()  # The turns of tasks that are woken, and have yet to run.

    def _disperse(self) -> None:
        self._line.clear()
        self.woken.clear()

    def __len__(self) -> int:
        return len(self._line)

    def __repr__(self) -> str:
        return f", waiters:{len(self)}" if self._line else ""

    def wake_one(self, value: Any = None) -> bool:
        while self._line:
            if not (first := self._line.popleft()).done():
                first.set_result(value)
                self.woken.add(first)
                return True
        return False

    def wake_all(self, value: Any = None) -> None:
        while self._line:
            self.wake_one(value)

    async def wait(self, pass_on: Any = None) -> Any:
        """Wait to be woken. A task that is cancelled just after that calls pass_on, so that its turn is not lost."""
        turn = Future(loop=get_running_loop())
        disperse = Undo(self._disperse)  # A stop ends all the tasks of the loop.
        self._line.append(turn)
        try:
            return await turn
        except BaseException:
            if turn._state == "FINISHED":
                self.woken.discard(turn)
                if pass_on:
                    pass_on()
            elif turn in self._line:
                self._line.remove(turn)
            raise
        finally:
            self.woken.discard(turn)
            disperse.cancel()


def _show(primitive: Any, state: str) -> str:
    return f"{object.__repr__(primitive)[:-1]} [{state}{primitive._waiters!r}]>"


class _Held:
    async def __aenter__(self) -> None:
        await self.acquire()

    async def __aexit__(self, *exc_info: Any) -> None:
        self.release()


class Lock(_Held):
    """Held by one task at a time, in the order that they ask."""

    def __init__(self) -> None:
        self._waiters, self._locked, self._promised = Waiters(), False, False

    def __repr__(self) -> str:
        return _show(self, "locked" if self._locked else "unlocked")

    def locked(self) -> bool:
        return self._locked

    def _hand_over(self) -> None:
        self._promised = self._waiters.wake_one()
        if not self._promised:
            self._free.cancel()

    async def acquire(self) -> bool:
        if self._locked or self._promised:
            await self._waiters.wait(self._hand_over)
        else:
            self._free = Undo(Lock.__init__, self)
        self._locked, self._promised = True, False
        return True

    def release(self) -> None:
        if not self._locked:
            raise RuntimeError("Lock is not acquired.")
        self._locked = False
        self._hand_over()


class Event:
    """A flag that tasks wait for."""

    def __init__(self) -> None:
        self._waiters, self._value = Waiters(), False

    def __repr__(self) -> str:
        return _show(self, "set" if self._value else "unset")

    def is_set(self) -> bool:
        return self._value

    def set(self) -> None:
        self._value = True
        self._waiters.wake_all()

    def clear(self) -> None:
        self._value = False

    async def wait(self) -> bool:
        if not self._value:
            await self._waiters.wait()
        return True


class Condition(_Held):
    """A lock that its holder can give up until notified."""

    def __init__(self, lock: Any = None) -> None:
        lock = lock or Lock()
        self._waiters, self.locked, self.acquire, self.release = Waiters(), lock.locked, lock.acquire, lock.release

    def __repr__(self) -> str:
        return _show(self, "locked" if self.locked() else "unlocked")

    def _require_lock(self, deed: str) -> None:
        if not self.locked():
            raise RuntimeError(f"cannot {deed} on un-acquired lock")

    async def _take_back(self) -> None:
        try:
            await self.acquire()
        except CancelledError:
            await self._take_back()
            raise

    async def wait(self) -> bool:
        self._require_lock("wait")
        self.release()
        try:
            try:
                await self._waiters.wait()
            finally:
                await self._take_back()
        except BaseException:
            self._waiters.wake_one()  # This task may have been notified, and will not act on it.
            raise
        return True

    async def wait_for(self, predicate: Callable) -> Any:
        while not (outcome := predicate()):
            await self.wait()
        return outcome

    def notify(self, n: int = 1) -> None:
        self._require_lock("notify")
        for _ in range(min(n, len(self._waiters))):
            self._waiters.wake_one()

    def notify_all(self) -> None:
        self.notify(len(self._waiters))


class Semaphore(_Held):
    """Held by up to a number of tasks at a time."""

    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("Semaphore initial value must be >= 0")
        self._waiters, self._value, self._initial = Waiters(), value, value
        self._taken: list = []  # An Undo for each permit that is out.

    def _rewind(self, value: int) -> None:
        self._waiters, self._value = Waiters(), value

    def __repr__(self) -> str:
        return _show(self, "locked" if self.locked() else f"unlocked, value:{self._value}")

    def locked(self) -> bool:
        return not self._value or bool(self._waiters.woken)  # Nobody overtakes a task that is woken.

    def _take(self) -> None:
        self._taken.append(Undo(self._rewind, self._value))
        self._value -= 1

    def _serve(self) -> None:
        while self._value and self._waiters.wake_one():
            self._take()

    def _pass_on(self) -> None:
        Semaphore.release(self)
        self._serve()

    async def acquire(self) -> bool:
        if self.locked():
            await self._waiters.wait(self._pass_on)
            self._serve()
        else:
            self._take()
        return True

    def release(self) -> None:
        if not self._waiters.wake_one():
            self._value += 1
            if self._taken:
                self._taken.pop().cancel()


class BoundedSemaphore(Semaphore):
    def release(self) -> None:
        if self._value >= self._initial:
            raise ValueError("BoundedSemaphore released too many times")
        super().release()


class Barrier:
    """Holds tasks until a number of them have arrived."""

    parties = property(lambda self: self._parties)
    n_waiting = property(lambda self: len(self._inside) if self._phase == "filling" else 0)
    broken = property(lambda self: self._phase == "broken")

    def __init__(self, parties: int) -> None:
        if parties < 1:
            raise ValueError("parties must be >= 1")
        self._waiters, self._parties, self._phase = Waiters(), parties, "filling"
        self._inside: set = set()

    def __repr__(self) -> str:
        tally = "" if self.broken else f", waiters:{self.n_waiting}/{self._parties}"
        return f"{object.__repr__(self)[:-1]} [{self._phase}{tally}]>"

    def _turn_to(self, phase: str) -> None:
        self._phase = phase
        self._waiters.wake_all()

    def _emptying(self) -> bool:
        return self._phase in ("draining", "resetting")

    def _leave(self, ticket: object) -> None:
        self._inside.discard(ticket)
        if not self._inside and self._emptying():
            self._turn_to("filling")

    async def wait(self) -> int:
        while self._emptying():  # A round starts only when all of the last one have left.
            await self._waiters.wait()
        if self.broken:
            raise BrokenBarrierError("Barrier aborted")
        place, ticket = len(self._inside), object()
        with Undo(self._leave, ticket):
            self._inside.add(ticket)
            if len(self._inside) == self._parties:
                self._turn_to("draining")
            while self._phase == "filling":
                await self._waiters.wait()
            if self._phase != "draining":
                raise BrokenBarrierError("Abort or reset of barrier")
        return place

    async def __aenter__(self) -> int:
        return await self.wait()

    async def __aexit__(self, *exc_info: Any) -> None:
        return None

    async def reset(self) -> None:
        self._turn_to("resetting" if self._inside else "filling")

    async def abort(self) -> None:
        self._turn_to("broken")
