"""Answers as CPython does while it traces no allocations. Tracing cannot start."""

from __future__ import annotations

import _refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

globals().update(_refusals.functions(__name__, _refusals.TRACING, "start"))
for _name in "BaseFilter DomainFilter Filter Frame Snapshot Statistic StatisticDiff Trace Traceback".split():
    globals()[_name] = _refusals.methods(_refusals.TRACING, "__init__")(type(_name, (), {}))


def is_tracing() -> bool:
    return False


def stop() -> None:
    """There is no trace to stop, clear or reset."""


clear_traces = reset_peak = stop


def get_object_traceback(obj: object) -> None:
    return None


def get_traced_memory() -> tuple[int, int]:
    return 0, 0


def get_tracemalloc_memory() -> int:
    return 0


def get_traceback_limit() -> int:
    return 1


def take_snapshot() -> NoReturn:
    raise RuntimeError("the tracemalloc module must be tracing memory allocations to take a snapshot")
