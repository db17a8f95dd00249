"""The script's own process, and others that can be described and never started."""

from __future__ import annotations

import itertools
import os

import _refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = ["BaseProcess", "current_process", "active_children", "parent_process"]

_serials = itertools.count(1)


@_refusals.methods(_refusals.PROCESSES, "start join kill terminate")
class BaseProcess:
    exitcode = ident = pid = None

    def __init__(
        self,
        group: None = None,
        target: Any = None,
        name: str | None = None,
        args: Iterable = (),
        kwargs: Any = (),
        *,
        daemon: bool | None = None,
    ) -> None:
        self._identity = (next(_serials),)
        self._work = target, tuple(args), dict(kwargs)
        self.name, self.daemon = name or f"{type(self).__name__}-{self._identity[0]}", bool(daemon)

    def run(self) -> None:
        target, args, kwargs = self._work
        if target:
            target(*args, **kwargs)

    def is_alive(self) -> bool:
        return self is _main

    def close(self) -> None:
        self._work = None, (), {}

    def __repr__(self) -> str:
        state = "parent=None started" if self is _main else f"parent={os.getpid()} initial"
        return f"<{type(self).__name__} name={self.name!r} {state}{' daemon' * self.daemon}>"


class _MainProcess(BaseProcess):
    ident = pid = property(lambda self: os.getpid())

    def __init__(self) -> None:
        self.name, self.daemon, self._identity = "MainProcess", False, ()


_main = _MainProcess()


def current_process() -> BaseProcess:
    return _main


def parent_process() -> None:
    return None


def active_children() -> list:
    return []
