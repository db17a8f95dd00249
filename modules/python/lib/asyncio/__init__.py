"""Concurrency with async and await, without sockets or processes."""

from __future__ import annotations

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
from .policies import AbstractEventLoopPolicy, DefaultEventLoopPolicy, get_event_loop_policy, set_event_loop_policy
from .queues import LifoQueue, PriorityQueue, Queue, QueueEmpty, QueueFull, QueueShutDown
from .runners import Runner, run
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
from .waiting import ALL_COMPLETED, FIRST_COMPLETED, FIRST_EXCEPTION, as_completed, gather, shield, wait

EventLoop = SelectorEventLoop = BaseEventLoop

__all__ = [name for name, value in list(globals().items()) if name[0] != "_" and (callable(value) or name.isupper())]

_SELDOM = (
    "run_coroutine_threadsafe wrap_future StreamReaderProtocol StreamWriter Barrier BoundedSemaphore Condition "
    "Event Lock Semaphore BaseProtocol BufferedProtocol DatagramProtocol Protocol SubprocessProtocol StreamReader "
    "TaskGroup BaseTransport DatagramTransport ReadTransport Transport WriteTransport "
).split()
_SELDOM_MODULES = "bridges connections locks protocols streams taskgroups transports".split()
__all__ += _SELDOM


def __getattr__(name: str) -> object:
    if name in _SELDOM or name in _SELDOM_MODULES:
        from . import _seldom

        if name in _SELDOM:
            return globals().setdefault(name, getattr(_seldom, name))
        if name in globals():
            return globals()[name]
    from _side_imports import submodule

    return submodule(__name__, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_SELDOM, *_SELDOM_MODULES})
