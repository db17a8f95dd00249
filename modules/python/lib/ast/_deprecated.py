"""The classes of nodes that Python 3.8 and 3.9 gave up, which older code still names."""

from __future__ import annotations

import warnings
from ast._nodes import AST, Constant, Load, Tuple, expr_context, mod  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# For each kind of constant, the types of its values and the name of its field.
_KINDS: dict[str, tuple] = {
    "NameConstant": ((type(None), bool), "value"),
    "Num": ((int, float, complex), "n"),
    "Str": ((str,), "s"),
    "Bytes": ((bytes,), "s"),
    "Ellipsis": ((type(...),), None),
}


def warn(name: str, instead: str, level: int) -> None:
    message = f"{name} is deprecated and will be removed in Python 3.14; use {instead} instead"
    warnings.warn(message, DeprecationWarning, level + 1)


def kind_of(value: Any) -> str | None:
    return next((name for name, (types, _) in _KINDS.items() if isinstance(value, types)), None)


class _Kind(type):
    """Makes a class stand for the Constants whose values are of one kind."""

    def __instancecheck__(cls, instance: Any) -> bool:
        if cls is not CONSTANTS.get(cls.__name__):
            return super().__instancecheck__(instance)
        warn(f"ast.{cls.__name__}", "ast.Constant", 2)
        return isinstance(instance, Constant) and hasattr(instance, "value") and kind_of(instance.value) == cls.__name__

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        if cls is not CONSTANTS.get(cls.__name__):
            return super().__call__(*args, **kwargs)
        for field in cls._fields:
            if field in kwargs:
                if args:
                    raise TypeError(f"{cls.__name__} got multiple values for argument {field!r}")
                args = (kwargs.pop(field),)
        warn(f"ast.{cls.__name__}", "ast.Constant", 2)
        return Constant(*(args if cls._fields else (..., *args)), **kwargs)


CONSTANTS: dict[str, type] = {
    name: _Kind(name, (Constant,), {"_fields": (field,) if field else (), "__module__": "ast"})
    for name, (_, field) in _KINDS.items()
}


def _define(name: str, base: type, **namespace: Any) -> type:
    made = OTHERS[name] = type(name, (base,), {"__module__": "ast", **namespace})
    return made


OTHERS: dict[str, type] = {}
_slice = _define("slice", AST)
_define("Index", _slice, __new__=lambda cls, value, **kwargs: value)
_define("ExtSlice", _slice, __new__=lambda cls, dims=(), **kwargs: Tuple(list(dims), Load(), **kwargs))
_define("Suite", mod)
for _name in "AugLoad", "AugStore", "Param":
    _define(_name, expr_context)
