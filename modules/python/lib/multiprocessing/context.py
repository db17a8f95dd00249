"""The ways to start a process. One can be chosen, and each refuses."""

from __future__ import annotations

import os
from multiprocessing import process

import _refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ProcessError(Exception):
    pass


class BufferTooShort(ProcessError):
    pass


class TimeoutError(ProcessError):
    pass


class AuthenticationError(ProcessError):
    pass


class Process(process.BaseProcess):
    pass


class ForkProcess(process.BaseProcess):
    pass


class SpawnProcess(process.BaseProcess):
    pass


class ForkServerProcess(process.BaseProcess):
    pass


class BaseContext:
    ProcessError, BufferTooShort, TimeoutError, AuthenticationError = (
        ProcessError,
        BufferTooShort,
        TimeoutError,
        AuthenticationError,
    )
    current_process = staticmethod(process.current_process)
    parent_process = staticmethod(process.parent_process)
    active_children = staticmethod(process.active_children)
    _method: str | None = None

    def cpu_count(self) -> int:
        """A run uses one processor, whatever the machine has."""
        return getattr(os, "cpu_count", int)() or 1

    def freeze_support(self) -> None:
        """This matters only to a frozen program."""

    def get_logger(self) -> Any:
        from multiprocessing import util

        return util.get_logger()

    def log_to_stderr(self, level: int | None = None) -> Any:
        from multiprocessing import util

        return util.log_to_stderr(level)

    def get_context(self, method: str | None = None) -> BaseContext:
        if method is not None and method not in _CONTEXTS:
            raise ValueError(f"cannot find context for {method!r}")
        return _CONTEXTS[method or self.get_start_method()]

    def get_start_method(self, allow_none: bool = False) -> Any:
        return self._method

    def set_start_method(self, method: str | None, force: bool = False) -> None:
        raise ValueError("cannot set start method of concrete context")


for _name, _function in _refusals.functions(
    "multiprocessing",
    _refusals.PROCESSES,
    """Array Barrier BoundedSemaphore Condition Event JoinableQueue Lock Manager Pipe Pool Queue RLock RawArray RawValue
    Semaphore SimpleQueue Value allow_connection_pickling set_executable set_forkserver_preload""",
).items():
    setattr(BaseContext, _name, _function)


class DefaultContext(BaseContext):
    Process = Process

    def __init__(self, context: BaseContext) -> None:
        self._usual = context

    def get_start_method(self, allow_none: bool = False) -> Any:
        if not allow_none:
            self._method = self._method or self._usual._method
        return self._method

    def set_start_method(self, method: str | None, force: bool = False) -> None:
        if self._method and not force:
            raise RuntimeError("context has already been set")
        self._method = method and self.get_context(method).get_start_method()

    def get_all_start_methods(self) -> list[str]:
        return list(_CONTEXTS)


class ForkContext(BaseContext):
    _method, Process = "fork", ForkProcess


class SpawnContext(BaseContext):
    _method, Process = "spawn", SpawnProcess


class ForkServerContext(BaseContext):
    _method, Process = "forkserver", ForkServerProcess


_CONTEXTS: dict[str, BaseContext] = {"fork": ForkContext(), "spawn": SpawnContext(), "forkserver": ForkServerContext()}
