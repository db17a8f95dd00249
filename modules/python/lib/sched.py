"""Run functions at set times."""

from __future__ import annotations

import heapq
import itertools
import time
from _thread import RLock
from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["scheduler"]

Event = namedtuple("Event", ["time", "priority", "sequence", "action", "argument", "kwargs"])

_NONE: Any = object()


class scheduler:
    """A queue of events, in order of time and then of priority, lowest first."""

    def __init__(
        self, timefunc: Callable[[], Any] = time.monotonic, delayfunc: Callable[[Any], object] = time.sleep
    ) -> None:
        self.timefunc, self.delayfunc = timefunc, delayfunc
        self._queue: list[Event] = []
        self._lock, self._numbers = RLock(), itertools.count()

    def enterabs(self, time: Any, priority: Any, action: Callable, argument: Any = (), kwargs: Any = _NONE) -> Event:
        """Add an event at a time, and return it for cancel."""
        with self._lock:
            event = Event(time, priority, next(self._numbers), action, argument, {} if kwargs is _NONE else kwargs)
            heapq.heappush(self._queue, event)
            return event

    def enter(self, delay: Any, priority: Any, action: Callable, argument: Any = (), kwargs: Any = _NONE) -> Event:
        """Add an event after a delay, and return it for cancel."""
        return self.enterabs(self.timefunc() + delay, priority, action, argument, kwargs)

    def cancel(self, event: Event) -> None:
        """Remove an event, or raise ValueError if it is not waiting."""
        with self._lock:
            self._queue.remove(event)
            self._queue.sort()  # A sorted list is a heap.

    def empty(self) -> bool:
        return not self._queue

    @property
    def queue(self) -> list[Event]:
        """The waiting events, in the order in which they will run."""
        with self._lock:
            return sorted(self._queue)

    def run(self, blocking: bool = True) -> Any:
        """Run every event. If not blocking, run those that are due, and return the time until the next."""
        while True:
            with self._lock:
                if not self._queue:
                    return None
                event, now = self._queue[0], self.timefunc()
                if due := not event.time > now:
                    heapq.heappop(self._queue)
            if due:
                event.action(*event.argument, **event.kwargs)
            elif not blocking:
                return event.time - now
            self.delayfunc(0 if due else event.time - now)
