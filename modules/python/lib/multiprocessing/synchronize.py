"""Locks between processes, as classes to derive from and to annotate with. None can be made."""

import _refusals


@_refusals.methods(_refusals.PROCESSES, "__init__ __enter__ __exit__ acquire release")
class SemLock:
    pass


class Lock(SemLock):
    pass


class RLock(SemLock):
    pass


class Semaphore(SemLock):
    pass


class BoundedSemaphore(Semaphore):
    pass


@_refusals.methods(_refusals.PROCESSES, "__init__ notify notify_all wait wait_for")
class Condition:
    pass


@_refusals.methods(_refusals.PROCESSES, "__init__ clear is_set set wait")
class Event:
    pass


@_refusals.methods(_refusals.PROCESSES, "__init__ abort reset wait")
class Barrier:
    pass
