"""How copy and pickle take apart and rebuild objects."""

from __future__ import annotations

from _types import BuiltinFunctionType, UnionType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["pickle", "constructor", "add_extension", "remove_extension", "clear_extension_cache"]

dispatch_table: dict = {}
_extension_registry: dict = {}
_inverted_registry: dict = {}
_extension_cache: dict = {}
_HEAP_TYPE = 1 << 9


def pickle(ob_type: type, pickle_function: Callable, constructor_ob: Any = None) -> None:
    """Register the function that reduces instances of ob_type."""
    if not callable(pickle_function):
        raise TypeError("reduction functions must be callable")
    dispatch_table[ob_type] = pickle_function
    if constructor_ob is not None:
        constructor(constructor_ob)


def constructor(object: Any) -> None:
    if not callable(object):
        raise TypeError("constructors must be callable")


def pickle_complex(c: complex) -> tuple:
    return complex, (c.real, c.imag)


def pickle_union(obj: Any) -> tuple:
    from functools import reduce
    from operator import or_

    return reduce, (or_, obj.__args__)


dispatch_table.update({complex: pickle_complex, UnionType: pickle_union})


def __newobj__(cls: Any, *args: Any) -> Any:
    return cls.__new__(cls, *args)


def __newobj_ex__(cls: Any, args: tuple, kwargs: dict) -> Any:
    return cls.__new__(cls, *args, **kwargs)


def _reconstructor(cls: type, base: Any, state: Any) -> Any:
    if base is object:
        return object.__new__(cls)
    made = base.__new__(cls, state)
    if base.__init__ != object.__init__:
        base.__init__(made, state)
    return made


def _is_built_in(cls: type) -> bool:
    return not cls.__flags__ & _HEAP_TYPE or isinstance(vars(cls).get("__new__"), BuiltinFunctionType)


def _reduce_ex(self: Any, proto: int) -> tuple:
    """Reduce an object for the pickle protocols 0 and 1."""
    cls = self.__class__
    base = next(filter(_is_built_in, cls.__mro__))
    if base is cls and base is not object:
        raise TypeError(f"cannot pickle {cls.__name__!r} object")
    recipe = _reconstructor, (cls, base, None if base is object else base(self))
    if cls.__getstate__ is object.__getstate__ and getattr(self, "__slots__", None):
        raise TypeError("a class that defines __slots__ without defining __getstate__ cannot be pickled")
    state = self.__getstate__()
    return (*recipe, state) if state else recipe


def _slotnames(cls: type) -> list[str]:
    """List the attribute names of the slots of a class and its bases."""
    names = []
    for base in cls.__mro__:
        declared = vars(base).get("__slots__", ())
        owner = base.__name__.lstrip("_")
        for slot in [declared] if isinstance(declared, str) else declared:
            if slot not in ("__dict__", "__weakref__"):
                names.append(f"_{owner}{slot}" if owner and slot[:2] == "__" and slot[-2:] != "__" else slot)
    return names


def add_extension(module: str, name: str, code: int) -> None:
    """Let pickles name a global by a number."""
    code, key = int(code), (module, name)
    if code not in range(1, 1 << 31):
        raise ValueError("code out of range")
    if _extension_registry.get(key, code) != code:
        raise ValueError(f"key {key} is already registered with code {_extension_registry[key]}")
    if _inverted_registry.get(code, key) != key:
        raise ValueError(f"code {code} is already in use for key {_inverted_registry[code]}")
    _extension_registry[key], _inverted_registry[code] = code, key


def remove_extension(module: str, name: str, code: int) -> None:
    if _inverted_registry.get(code) != (module, name):
        raise ValueError(f"key {module, name} is not registered with code {code}")
    del _extension_registry[module, name], _inverted_registry[code]
    _extension_cache.pop(code, None)


def clear_extension_cache() -> None:
    _extension_cache.clear()
