"""The names of a profile's statistics. Nothing can be profiled."""

from enum import StrEnum

import _refusals

__all__ = ["SortKey", "Stats"]

SortKey = StrEnum(  # type: ignore[misc]
    "SortKey", {key.upper(): key for key in "calls cumulative filename line name nfl pcalls stdname time".split()}
)


@_refusals.methods(
    _refusals.TRACING, "__init__ add dump_stats print_callees print_callers print_stats sort_stats strip_dirs"
)
class Stats:
    pass
