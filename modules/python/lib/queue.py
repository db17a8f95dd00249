"""Queues between threads."""

from __future__ import annotations

import heapq
import threading
from _thread import SimpleQueue
from collections import deque
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["Empty", "Full", "ShutDown", "Queue", "PriorityQueue", "LifoQueue", "SimpleQueue"]


class Empty(Exception):
    __module__ = "_queue"


class Full(Exception):
    pass


class ShutDown(Exception):
    pass


def _check_timeout(timeout: float | None) -> None:
    if timeout is not None and timeout < 0:
        raise ValueError("'timeout' must be a non-negative number")


class Queue:
    """Items in the order in which they were put. A subclass may keep them in another way."""

    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[arg-type]

    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize, self.unfinished_tasks, self.is_shutdown, self.mutex = maxsize, 0, False, threading.Lock()
        self._init(maxsize)
        self.not_empty, self.not_full, self.all_tasks_done = [threading.Condition(self.mutex) for _ in range(3)]

    def _init(self, maxsize: int) -> None:
        self.queue: Any = deque()

    def _qsize(self) -> int:
        return len(self.queue)

    def _put(self, item: Any) -> None:
        self.queue.append(item)

    def _get(self) -> Any:
        return self.queue.popleft()

    def _has_room(self) -> bool:
        return not 0 < self.maxsize <= self._qsize()

    def _await(self, change: Any, ready: Callable, block: bool, timeout: float | None) -> bool:
        """With the mutex held, wait until ready() or a shutdown, and return whether either came."""
        if not block:
            return ready()
        _check_timeout(timeout)
        return ready() or change.wait_for(lambda: self.is_shutdown or ready(), timeout)

    def qsize(self) -> int:
        with self.mutex:
            return self._qsize()

    def empty(self) -> bool:
        with self.mutex:
            return not self._qsize()

    def full(self) -> bool:
        with self.mutex:
            return not self._has_room()

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        with self.mutex:
            is_limited = self.maxsize > 0 and not self.is_shutdown
            if is_limited and not self._await(self.not_full, self._has_room, block, timeout):
                raise Full
            if self.is_shutdown:
                raise ShutDown
            self._put(item)
            self.unfinished_tasks += 1
            self.not_empty._waiters.wake(1)

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        with self.mutex:
            if not self.is_shutdown and not self._await(self.not_empty, self._qsize, block, timeout):
                raise Empty
            if self.is_shutdown and not self._qsize():
                raise ShutDown
            item = self._get()
            self.not_full._waiters.wake(1)
            return item

    def put_nowait(self, item: Any) -> None:
        return self.put(item, block=False)

    def get_nowait(self) -> Any:
        return self.get(block=False)

    def _finish(self, tasks: int) -> None:
        self.unfinished_tasks = max(self.unfinished_tasks - tasks, 0)
        if not self.unfinished_tasks:
            self.all_tasks_done.notify_all()

    def task_done(self) -> None:
        with self.mutex:
            if self.unfinished_tasks < 1:
                raise ValueError("task_done() called too many times")
            self._finish(1)

    def join(self) -> None:
        with self.mutex:
            self.all_tasks_done.wait_for(lambda: not self.unfinished_tasks)

    def shutdown(self, immediate: bool = False) -> None:
        with self.mutex:
            self.is_shutdown = True
            if immediate:
                self._finish(len([self._get() for _ in range(self._qsize())]))
            self.not_empty.notify_all()
            self.not_full.notify_all()


class LifoQueue(Queue):
    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _get(self) -> Any:
        return self.queue.pop()


class PriorityQueue(Queue):
    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _put(self, item: Any) -> None:
        heapq.heappush(self.queue, item)

    def _get(self) -> Any:
        return heapq.heappop(self.queue)
