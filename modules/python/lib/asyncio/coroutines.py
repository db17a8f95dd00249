"""Telling coroutines from other things."""

from __future__ import annotations

from _types import CoroutineType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Packages put this on a callable, under the same name, to pass it off as a coroutine function.
_is_coroutine = object()


def iscoroutine(obj: Any) -> bool:
    if type(obj) is CoroutineType:
        return True
    from collections.abc import Coroutine

    return isinstance(obj, Coroutine)


def iscoroutinefunction(func: Any) -> bool:
    import inspect

    return inspect.iscoroutinefunction(func) or getattr(func, "_is_coroutine", None) is _is_coroutine
