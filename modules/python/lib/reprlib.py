"""repr() with limits on size, and a guard against endless recursion."""

from __future__ import annotations

import builtins
from _thread import get_ident
from itertools import islice

from _undo import Undo as _Undo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__all__ = ["Repr", "repr", "recursive_repr"]


def recursive_repr(fillvalue: str = "...") -> Callable:
    """Make a __repr__ return fillvalue when it is reached from itself."""

    def decorate(function: Callable) -> Callable:
        active: set[tuple] = set()

        def guarded(self: Any) -> str:
            identity = id(self), get_ident()
            if identity in active:
                return fillvalue
            with _Undo(active.discard, identity):
                active.add(identity)
                return function(self)

        for name in ("__module__", "__doc__", "__name__", "__qualname__", "__annotations__", "__type_params__"):
            if hasattr(function, name):
                setattr(guarded, name, getattr(function, name))
        guarded.__wrapped__ = function
        return guarded

    return decorate


def _in_order(items: Iterable) -> list:
    try:
        return sorted(items)
    except Exception:
        return list(items)


class Repr:
    """Formats values within the limits that its attributes set."""

    def __init__(
        self,
        *,
        maxlevel: int = 6,
        maxtuple: int = 6,
        maxlist: int = 6,
        maxarray: int = 5,
        maxdict: int = 4,
        maxset: int = 6,
        maxfrozenset: int = 6,
        maxdeque: int = 6,
        maxstring: int = 30,
        maxlong: int = 40,
        maxother: int = 30,
        fillvalue: str = "...",
        indent: int | str | None = None,
    ) -> None:
        self.maxlevel, self.maxtuple, self.maxlist, self.maxarray = maxlevel, maxtuple, maxlist, maxarray
        self.maxdict, self.maxset, self.maxfrozenset, self.maxdeque = maxdict, maxset, maxfrozenset, maxdeque
        self.maxstring, self.maxlong, self.maxother = maxstring, maxlong, maxother
        self.fillvalue, self.indent = fillvalue, indent

    def repr(self, x: Any) -> str:
        return self.repr1(x, self.maxlevel)

    def repr1(self, x: Any, level: int) -> str:
        kind = type(x)
        name = "repr_" + "_".join(kind.__name__.split())
        home = {"repr_array": "array", "repr_deque": "collections"}.get(name, "builtins")
        namesake = hasattr(Repr, name) and kind.__module__ != home
        return (self.repr_instance if namesake else getattr(self, name, self.repr_instance))(x, level)

    def _enclose(self, brackets: str, items: Any, limit: int, level: int, show: Any = None) -> str:
        """Put the first items at the asterisk in brackets."""
        if level <= 0 and len(items):
            return brackets.replace("*", self.fillvalue)
        shown = [(show or self.repr1)(item, level - 1) for item in islice(items, limit)]
        if len(items) > limit:
            shown.append(self.fillvalue)
        step = self.indent
        if step is None or not shown:
            return brackets.replace("*", ", ".join(shown) + ("," if brackets == "(*)" and len(items) == 1 else ""))
        if isinstance(step, int):
            if step < 0:
                raise ValueError(f"Repr.indent cannot be negative int (was {step!r})")
            step = " " * step
        if not isinstance(step, str):
            raise TypeError(f"Repr.indent must be a str, int or None, not {type(step)}")
        margin = "\n" + step * (self.maxlevel - level)
        return brackets.replace("*", "".join([f"{margin}{step}{text}," for text in shown]) + margin)

    def _clip(self, text: str, limit: int) -> str:
        if len(text) <= limit:
            return text
        room = max(0, limit - 3)
        return text[: room // 2] + self.fillvalue + text[len(text) - (room + 1) // 2 :]

    def repr_tuple(self, x: tuple, level: int) -> str:
        return self._enclose("(*)", x, self.maxtuple, level)

    def repr_list(self, x: list, level: int) -> str:
        return self._enclose("[*]", x, self.maxlist, level)

    def repr_array(self, x: Any, level: int) -> str:
        return self._enclose(f"array({x.typecode!r}, [*])", x, self.maxarray, level) if x else f"array({x.typecode!r})"

    def repr_set(self, x: set, level: int) -> str:
        return self._enclose("{*}", _in_order(x), self.maxset, level) if x else "set()"

    def repr_frozenset(self, x: frozenset, level: int) -> str:
        return self._enclose("frozenset({*})", _in_order(x), self.maxfrozenset, level) if x else "frozenset()"

    def repr_deque(self, x: Any, level: int) -> str:
        return self._enclose("deque([*])", x, self.maxdeque, level)

    def repr_dict(self, x: dict, level: int) -> str:
        def entry(key: Any, inner: int) -> str:
            return f"{self.repr1(key, inner)}: {self.repr1(x[key], inner)}"

        return self._enclose("{*}", _in_order(x), self.maxdict, level, entry)

    def repr_str(self, x: str, level: int) -> str:
        limit = self.maxstring
        return self._clip(builtins.repr(x if len(x) <= 2 * limit else x[:limit] + x[len(x) - limit :]), limit)

    def repr_int(self, x: int, level: int) -> str:
        return self._clip(builtins.repr(x), self.maxlong)

    def repr_instance(self, x: Any, level: int) -> str:
        try:
            return self._clip(builtins.repr(x), self.maxother)
        except Exception:
            return f"<{x.__class__.__name__} instance at {id(x):#x}>"


aRepr = Repr()
repr = aRepr.repr
