"""Concurrency with async and await, without sockets or processes."""

from __future__ import annotations

from .bridges import run_coroutine_threadsafe, wrap_future
from .connections import StreamReaderProtocol, StreamWriter
from .coroutines import iscoroutine, iscoroutinefunction
from .events import (
    AbstractEventLoop,
    BaseEventLoop,
    Handle,
    TimerHandle,
    _get_running_loop,
    _set_running_loop,
    get_event_loop,
    get_running_loop,
    new_event_loop,
    set_event_loop,
)
from .exceptions import (
    BrokenBarrierError,
    CancelledError,
    IncompleteReadError,
    InvalidStateError,
    LimitOverrunError,
    TimeoutError,
)
from .futures import Future, isfuture
from .locks import Barrier, BoundedSemaphore, Condition, Event, Lock, Semaphore
from .policies import AbstractEventLoopPolicy, DefaultEventLoopPolicy, get_event_loop_policy, set_event_loop_policy
from .protocols import BaseProtocol, BufferedProtocol, DatagramProtocol, Protocol, SubprocessProtocol
from .queues import LifoQueue, PriorityQueue, Queue, QueueEmpty, QueueFull, QueueShutDown
from .runners import Runner, run
from .streams import StreamReader
from .taskgroups import TaskGroup
from .tasks import (
    Task,
    all_tasks,
    create_eager_task_factory,
    create_task,
    current_task,
    eager_task_factory,
    ensure_future,
    sleep,
    to_thread,
)
from .timeouts import Timeout, timeout, timeout_at, wait_for
from .transports import BaseTransport, DatagramTransport, ReadTransport, Transport, WriteTransport
from .waiting import ALL_COMPLETED, FIRST_COMPLETED, FIRST_EXCEPTION, as_completed, gather, shield, wait

EventLoop = SelectorEventLoop = BaseEventLoop

__all__ = [name for name, value in list(globals().items()) if name[0] != "_" and (callable(value) or name.isupper())]


def __getattr__(name: str) -> object:
    from _side_imports import submodule

    return submodule(__name__, name)
