"""Queues between processes, as classes to derive from and to annotate with. None can be made."""

from types import GenericAlias

import _refusals


@_refusals.methods(
    _refusals.PROCESSES, "__init__ cancel_join_thread close empty full get get_nowait join_thread put put_nowait qsize"
)
class Queue:
    pass


@_refusals.methods(_refusals.PROCESSES, "join task_done")
class JoinableQueue(Queue):
    pass


@_refusals.methods(_refusals.PROCESSES, "__init__ close empty get put")
class SimpleQueue:
    pass


Queue.__class_getitem__ = SimpleQueue.__class_getitem__ = classmethod(GenericAlias)
