"""Queues between tasks."""

from __future__ import annotations

from _collections import deque
from heapq import heappop, heappush

from _types import GenericAlias

from .locks import Event, Waiters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class QueueEmpty(Exception):
    """get_nowait() found nothing."""


class QueueFull(Exception):
    """put_nowait() found no room."""


class QueueShutDown(Exception):
    """The queue was shut down."""


class Queue:
    """First in, first out, with room for maxsize items if that is positive."""

    __class_getitem__ = classmethod(GenericAlias)
    maxsize = property(lambda self: self._maxsize)

    def __init__(self, maxsize: int = 0) -> None:
        self._maxsize, self._unfinished_tasks, self._shut = maxsize, 0, False
        self._getters, self._putters, self._idle = Waiters(), Waiters(), Event()
        self._init(maxsize)

    def _init(self, maxsize: int) -> None:
        self._queue: Any = deque()

    def _put(self, item: Any) -> None:
        self._queue.append(item)

    def _get(self) -> Any:
        return self._queue.popleft()

    def __str__(self) -> str:
        parts = {
            "_queue=": list(self._queue),
            "_getters": self._getters and [len(self._getters)],
            "_putters": self._putters and [len(self._putters)],
            "tasks=": self._unfinished_tasks,
        }
        details = "".join([f" {label}{value}" for label, value in parts.items() if value])
        return f"<{type(self).__name__} maxsize={self._maxsize}{details}{' shutdown' * self._shut}>"

    def __repr__(self) -> str:
        return Queue.__str__(self).replace(" ", f" at {id(self):#x} ", 1)

    def qsize(self) -> int:
        return len(self._queue)

    def empty(self) -> bool:
        return not self._queue

    def full(self) -> bool:
        return 0 < self._maxsize <= self.qsize()

    async def put(self, item: Any) -> None:
        while self.full() and not self._shut:
            await self._putters.wait(self._putters.wake_one)
        self.put_nowait(item)

    def put_nowait(self, item: Any) -> None:
        if self._shut or self.full():
            raise QueueShutDown if self._shut else QueueFull
        self._put(item)
        self._unfinished_tasks += 1
        self._idle.clear()
        self._getters.wake_one()

    async def get(self) -> Any:
        while self.empty() and not self._shut:
            await self._getters.wait(self._getters.wake_one)
        return self.get_nowait()

    def get_nowait(self) -> Any:
        if self.empty():
            raise QueueShutDown if self._shut else QueueEmpty
        self._putters.wake_one()
        return self._get()

    def task_done(self) -> None:
        if not self._unfinished_tasks:
            raise ValueError("task_done() called too many times")
        self._unfinished_tasks -= 1
        if not self._unfinished_tasks:
            self._idle.set()

    async def join(self) -> None:
        if self._unfinished_tasks:
            await self._idle.wait()

    def shutdown(self, immediate: bool = False) -> None:
        """Refuse new items and, if immediate, drop those that remain."""
        self._shut = True
        while immediate and not self.empty():
            self._get()
            if self._unfinished_tasks:
                self.task_done()
        self._getters.wake_all()
        self._putters.wake_all()


class PriorityQueue(Queue):
    """The smallest item comes out first."""

    def _init(self, maxsize: int) -> None:
        self._queue = []

    def _put(self, item: Any) -> None:
        heappush(self._queue, item)

    def _get(self) -> Any:
        return heappop(self._queue)


class LifoQueue(Queue):
    """The newest item comes out first."""

    def _get(self) -> Any:
        return self._queue.pop()
