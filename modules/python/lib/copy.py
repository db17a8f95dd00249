"""Shallow and deep copies."""

from __future__ import annotations

from _weakref import ref
from copyreg import dispatch_table

import _types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["Error", "copy", "deepcopy", "replace"]


class Error(Exception):
    """An object cannot be copied."""


error = Error

_ATOMS = {
    type(None),
    type(...),
    type(NotImplemented),
    bool,
    int,
    float,
    complex,
    str,
    bytes,
    range,
    type,
    property,
    ref,
    _types.CodeType,
    _types.FunctionType,
    _types.BuiltinFunctionType,
}
_IMMUTABLE = _ATOMS | {tuple, frozenset, slice}
_ABSENT = object()


def copy(x: Any) -> Any:
    """Return a new object that shares its contents with x."""
    kind = type(x)
    if kind is list or kind is dict or kind is set or kind is bytearray:
        return x.copy()
    if kind in _IMMUTABLE or issubclass(kind, type):
        return x
    own = getattr(kind, "__copy__", None)
    return _rebuild(x, None) if own is None else own(x)


def deepcopy(x: Any, memo: Any = None) -> Any:
    """Return a copy of x and of everything in it."""
    kind = type(x)
    if kind in _ATOMS:
        return x
    identity = id(x)
    made: Any
    if memo is None:
        memo = {}
    elif (made := memo.get(identity, _ABSENT)) is not _ABSENT:
        return made
    if kind is list:
        made = memo[identity] = []
        for item in x:
            made.append(item if type(item) in _ATOMS else deepcopy(item, memo))
    elif kind is dict:
        made = memo[identity] = {}
        for key, item in x.items():
            made[key if type(key) is str else deepcopy(key, memo)] = (
                item if type(item) in _ATOMS else deepcopy(item, memo)
            )
    elif kind is tuple:
        items = [deepcopy(item, memo) for item in x]
        if identity in memo:  # The tuple is part of a cycle.
            return memo[identity]
        made = x if all([old is new for old, new in zip(x, items)]) else tuple(items)
    elif kind is _types.MethodType:
        made = kind(x.__func__, deepcopy(x.__self__, memo))
    elif issubclass(kind, type):
        return x
    else:
        own = getattr(x, "__deepcopy__", None)
        made = _rebuild(x, memo) if own is None else own(memo)
    if made is not x:
        memo[identity] = made
        memo.setdefault(id(memo), []).append(x)  # The original must live for as long as its id is a key.
    return made


def _recipe(x: Any, deep: bool) -> Any:
    if registered := dispatch_table.get(type(x)):
        return registered(x)
    if (versioned := getattr(x, "__reduce_ex__", None)) is not None:
        return versioned(4)
    if plain := getattr(x, "__reduce__", None):
        return plain()
    raise Error(f"un({'deep' if deep else 'shallow'})copyable object of type {type(x)}")


def _rebuild(x: Any, memo: dict | None) -> Any:
    """Copy through the pickling protocol: deeply if there is a memo."""
    recipe = _recipe(x, memo is not None)
    return x if isinstance(recipe, str) else _reconstruct(x, memo, *recipe)


def _reconstruct(
    x: Any, memo: dict | None, make: Callable, args: tuple, state: Any = None, items: Any = None, pairs: Any = None
) -> Any:
    if memo is None:
        made = make(*args)
    else:
        made = memo[id(x)] = make(*[deepcopy(arg, memo) for arg in args])
    if state is not None:
        _restore(made, state if memo is None else deepcopy(state, memo))
    for item in () if items is None else items:
        made.append(item if memo is None else deepcopy(item, memo))
    for key, item in () if pairs is None else pairs:
        if memo is not None:
            key, item = deepcopy(key, memo), deepcopy(item, memo)
        made[key] = item
    return made


def _restore(made: Any, state: Any) -> None:
    if hasattr(made, "__setstate__"):
        made.__setstate__(state)
        return
    attributes, slots = state if isinstance(state, tuple) and len(state) == 2 else (state, None)
    if attributes is not None:
        made.__dict__.update(attributes)
    for name, value in slots.items() if slots else ():
        setattr(made, name, value)


def replace(obj: Any, /, **changes: Any) -> Any:
    """Return an object like obj, with some fields changed."""
    kind = obj.__class__
    if getattr(kind, "__replace__", None) is None:
        raise TypeError(f"replace() does not support {kind.__name__} objects")
    return kind.__replace__(obj, **changes)
