"""The interface of multiprocessing, on threads."""

from __future__ import annotations

import array
import sys
import threading
from multiprocessing import TimeoutError, cpu_count
from multiprocessing.pool import ThreadPool
from queue import Queue
from threading import Barrier, BoundedSemaphore, Condition, Event, Lock, RLock, Semaphore
from types import SimpleNamespace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = [
    "Process", "current_process", "active_children", "freeze_support", "Lock", "RLock", "Semaphore", "BoundedSemaphore",
    "Condition", "Event", "Barrier", "Queue", "Manager", "Pipe", "Pool", "JoinableQueue", "TimeoutError", "cpu_count",
]  # fmt: skip


class DummyProcess(threading.Thread):
    _starter: threading.Thread | None = None

    def start(self) -> None:
        self._starter = threading.current_thread()
        super().start()

    @property
    def exitcode(self) -> int | None:
        return None if self._starter is None or self.is_alive() else 0


class Connection:
    """One end of a pipe."""

    def __init__(self, incoming: Queue, outgoing: Queue) -> None:
        self._incoming = incoming
        self.send = self.send_bytes = outgoing.put
        self.recv = self.recv_bytes = incoming.get

    def poll(self, timeout: float | None = 0.0) -> bool:
        incoming = self._incoming
        with incoming.not_empty:
            return bool(incoming.not_empty.wait_for(lambda: incoming.queue, timeout))

    def close(self) -> None:
        """A queue holds nothing to release."""

    def __enter__(self) -> Connection:
        return self

    def __exit__(self, *error: Any) -> None:
        self.close()


class Namespace(SimpleNamespace):
    def __repr__(self) -> str:
        shown = sorted(f"{name}={value!r}" for name, value in vars(self).items() if not name.startswith("_"))
        return f"Namespace({', '.join(shown)})"


class Value:
    def __init__(self, typecode: Any, value: Any, lock: Any = True) -> None:
        self._typecode, self.value = typecode, value

    def __repr__(self) -> str:
        return f"<{type(self).__name__}({self._typecode!r}, {self.value!r})>"


def Array(typecode: str, sequence: Iterable, lock: Any = True) -> Any:
    return array.array(typecode, sequence)


def Pipe(duplex: bool = True) -> Any:
    queues: Any = Queue(), Queue()
    return Connection(*queues), Connection(*reversed(queues))


def Pool(processes: int | None = None, initializer: Any = None, initargs: Iterable = ()) -> ThreadPool:
    return ThreadPool(processes, initializer, initargs)


def Manager() -> Any:
    """Threads share everything, so this module is their manager."""
    return sys.modules[__name__]


def active_children() -> Any:
    return [thread for thread in threading.enumerate() if getattr(thread, "_starter", None) is current_process()]


def freeze_support() -> None:
    """This matters only to a frozen program."""


def shutdown() -> None:
    """The manager has no server to stop."""


Process, JoinableQueue, current_process = DummyProcess, Queue, threading.current_thread
globals().update(dict=dict, list=list)
