"""Data structures printed to be read."""

from __future__ import annotations

import sys

from _types import MappingProxyType, SimpleNamespace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__all__ = ["pprint", "pformat", "isreadable", "isrecursive", "saferepr", "PrettyPrinter", "pp"]


def pprint(
    object: Any,
    stream: Any = None,
    indent: int = 1,
    width: int = 80,
    depth: int | None = None,
    *,
    compact: bool = False,
    sort_dicts: bool = True,
    underscore_numbers: bool = False,
) -> None:
    """Print an object over as many lines as it needs."""
    PrettyPrinter(
        indent, width, depth, stream, compact=compact, sort_dicts=sort_dicts, underscore_numbers=underscore_numbers
    ).pprint(object)


def pformat(
    object: Any,
    indent: int = 1,
    width: int = 80,
    depth: int | None = None,
    *,
    compact: bool = False,
    sort_dicts: bool = True,
    underscore_numbers: bool = False,
) -> str:
    """Return what pprint would print."""
    return PrettyPrinter(
        indent, width, depth, compact=compact, sort_dicts=sort_dicts, underscore_numbers=underscore_numbers
    ).pformat(object)


def pp(object: Any, *args: Any, sort_dicts: bool = False, **kwargs: Any) -> None:
    """pprint, with dictionaries in their own order."""
    pprint(object, *args, sort_dicts=sort_dicts, **kwargs)


def saferepr(object: Any) -> str:
    return PrettyPrinter().format(object, {}, None, 0)[0]


def isreadable(object: Any) -> bool:
    return PrettyPrinter().isreadable(object)


def isrecursive(object: Any) -> bool:
    return PrettyPrinter().isrecursive(object)


class _safe_key:
    """Orders values that do not compare by their class, and then their identity."""

    __slots__ = ("obj",)

    def __init__(self, obj: Any) -> None:
        self.obj = obj

    def __lt__(self, other: _safe_key) -> bool:
        a, b = self.obj, other.obj
        try:
            return a < b
        except TypeError:
            return (str(type(a)), id(a)) < (str(type(b)), id(b))


def _cycle(value: Any) -> str:
    return f"<Recursion on {type(value).__name__} with id={id(value)}>"


class PrettyPrinter:
    """Prints objects by the options that it was made with."""

    def __init__(
        self,
        indent: int = 1,
        width: int = 80,
        depth: int | None = None,
        stream: Any = None,
        *,
        compact: bool = False,
        sort_dicts: bool = True,
        underscore_numbers: bool = False,
    ) -> None:
        self._step, self._width, self._depth = int(indent), int(width), depth
        if self._step < 0:
            raise ValueError("indent must be >= 0")
        if depth is not None and depth <= 0:
            raise ValueError("depth must be > 0")
        if not self._width:
            raise ValueError("width must be != 0")
        self._stream = sys.stdout if stream is None else stream
        self._compact, self._sort_dicts, self._underscore_numbers = compact, sort_dicts, underscore_numbers

    def pprint(self, object: Any) -> None:
        if self._stream is not None:
            self._stream.write(self.pformat(object) + "\n")

    def pformat(self, object: Any) -> str:
        return _Layout(self).show(object, 0, 0)

    def isrecursive(self, object: Any) -> bool:
        return self.format(object, {}, 0, 0)[2]

    def isreadable(self, object: Any) -> bool:
        _, readable, recursive = self.format(object, {}, 0, 0)
        return readable and not recursive

    def _entries(self, mapping: Any) -> list:
        pairs = list(mapping.items())
        if self._sort_dicts:
            all_text = all([type(key) is str for key, _ in pairs])
            pairs.sort(key=lambda pair: pair[0] if all_text else _safe_key(pair[0]))
        return pairs

    def format(self, object: Any, context: dict, maxlevels: int | None, level: int) -> tuple[str, bool, bool]:
        """Return an object on one line, whether eval could read that, and whether the object contains itself."""
        if type(object) is str:
            return repr(object), True, False
        own = type(object).__repr__
        if own is int.__repr__ and self._underscore_numbers and isinstance(object, int):
            return f"{object:_d}", True, False
        brackets = (
            "{}" if own is dict.__repr__ else "[]" if own is list.__repr__ else "()" if own is tuple.__repr__ else ""
        )
        if not brackets:
            text = repr(object)
            return text, text[:1] not in ("", "<"), False
        if not object:
            return brackets, True, False
        closer = ",)" if brackets == "()" and len(object) == 1 else brackets[1]
        if maxlevels and level >= maxlevels:
            return f"{brackets[0]}...{closer}", False, id(object) in context
        if id(object) in context:
            return _cycle(object), False, True
        context[id(object)] = 1
        items = [half for pair in self._entries(object) for half in pair] if brackets == "{}" else object
        texts, readable, recursive = zip(*[self.format(item, context, maxlevels, level + 1) for item in items])
        del context[id(object)]
        parts = map(": ".join, zip(texts[::2], texts[1::2])) if brackets == "{}" else texts
        return brackets[0] + ", ".join(parts) + closer, all(readable), any(recursive)


class _Layout:
    """One run of a printer. Its methods take the column where a value starts, and the room to leave after it."""

    def __init__(self, printer: PrettyPrinter) -> None:
        self.printer, self.width, self.step = printer, printer._width, printer._step
        self.open: dict[int, int] = {}
        self.level = 0
        self.breakers: dict[Any, Callable] = {}

    def find_breakers(self) -> dict[Any, Callable]:
        """Map each __repr__ that has a form for several lines to the method that writes it."""
        import collections as c

        kinds: dict[Any, Callable] = {
            dict: self.dictionary,
            list: self.sequence,
            tuple: self.sequence,
            set: self.set,
            frozenset: self.set,
            str: self.text,
            bytes: self.data,
            bytearray: self.buffer,
            MappingProxyType: self.proxy,
            SimpleNamespace: self.namespace,
            c.OrderedDict: self.ordered,
            c.defaultdict: self.defaulting,
            c.Counter: self.counter,
            c.deque: self.deque,
        }
        if "collections._wrappers" in sys.modules:
            kinds |= {
                c.ChainMap: self.chain,
                c.UserDict: self.wrapper,
                c.UserList: self.wrapper,
                c.UserString: self.wrapper,
            }
        return {kind.__repr__: breaker for kind, breaker in kinds.items()}

    def line(self, value: Any) -> str:
        return self.printer.format(value, self.open.copy(), self.printer._depth, self.level)[0]

    def show(self, value: Any, column: int, after: int) -> str:
        if id(value) in self.open:
            return _cycle(value)
        text, own = self.line(value), type(value).__repr__
        if len(text) <= self.width - column - after:
            return text
        self.breakers = self.breakers or self.find_breakers()
        generated = getattr(own, "__globals__", {}).get("__name__") == "dataclasses" and hasattr(
            value, "__dataclass_params__"
        )
        breaker = self.record if generated and value.__dataclass_params__.repr else self.breakers.get(own)
        if breaker is None:
            return text
        self.open[id(value)] = 1
        self.level += 1
        text = breaker(value, column, after)
        self.level -= 1
        del self.open[id(value)]
        return text

    def labelled(self, pairs: list, column: int, after: int) -> str:
        """Put each (label, value) on a line of its own."""
        rooms = [1] * (len(pairs) - 1) + [after]
        rows = [label + self.show(value, column + len(label), room) for (label, value), room in zip(pairs, rooms)]
        return (",\n" + " " * column).join(rows)

    def items(self, values: Any, column: int, after: int) -> str:
        column += self.step
        padding = " " * (self.step - 1)
        if not self.printer._compact:
            return padding + self.labelled([("", value) for value in values], column, after)
        rows: list[str] = []
        extendable = False
        for remaining, value in zip(range(len(values) - 1, -1, -1), values):
            text, room = self.line(value), self.width - column - (1 if remaining else after + 1)
            if extendable and len(rows[-1]) + 2 + len(text) <= room:
                rows[-1] += ", " + text
            else:
                extendable = len(text) <= room
                rows.append(text if extendable else self.show(value, column, 1 if remaining else after))
        return padding + (",\n" + " " * column).join(rows)

    def entries(self, pairs: list, column: int, after: int) -> str:
        labelled = [(self.line(key) + ": ", value) for key, value in pairs]
        return "{" + " " * (self.step - 1) + self.labelled(labelled, column + self.step, after + 1) + "}"

    def dictionary(self, value: dict, column: int, after: int) -> str:
        return self.entries(self.printer._entries(value), column, after)

    def sequence(self, value: Any, column: int, after: int) -> str:
        opener, closer = ("[", "]") if isinstance(value, list) else ("(", ",)" if len(value) == 1 else ")")
        return opener + self.items(value, column, after + len(closer)) + closer

    def set(self, value: Any, column: int, after: int) -> str:
        if not value:
            return repr(value)
        opener, closer = ("{", "}") if type(value) is set else (type(value).__name__ + "({", "})")
        return opener + self.items(sorted(value, key=_safe_key), column + len(opener) - 1, after + len(closer)) + closer

    def pack(self, pieces: list, room: int, after: int) -> list[str]:
        """Join pieces of a string or bytes into literals that fit the room."""
        runs = pieces[:1]
        for remaining, piece in zip(range(len(pieces) - 2, -1, -1), pieces[1:]):
            if len(repr(runs[-1] + piece)) > room - (0 if remaining else after):
                runs.append(piece)
            else:
                runs[-1] += piece
        return [repr(run) for run in runs]

    def text(self, value: str, column: int, after: int) -> str:
        import re

        outermost = self.level == 1
        lines, literals = value.splitlines(True), []
        for number, line in enumerate(lines, 1):
            reserve = after + outermost if number == len(lines) else 0
            literals += self.pack(re.findall(r"\S+\s*|\s+", line), self.width - column - outermost, reserve)
        if len(literals) < 2:
            return repr(value)
        joined = ("\n" + " " * (column + outermost)).join(literals)
        return f"({joined})" if outermost else joined

    def data(self, value: bytes, column: int, after: int) -> str:
        if len(value) <= 4:
            return repr(value)
        outermost = self.level == 1
        words = [value[start : start + 4] for start in range(0, len(value), 4)]
        literals = self.pack(words, self.width - column - outermost, after + outermost if len(value) % 4 else 0)
        joined = ("\n" + " " * (column + outermost)).join(literals)
        return f"({joined})" if outermost else joined

    def buffer(self, value: bytearray, column: int, after: int) -> str:
        self.level += 1
        literals = self.data(bytes(value), column + len("bytearray("), after + 1)
        self.level -= 1
        return f"bytearray({literals})"

    def call(self, name: str, pairs: list, column: int, after: int) -> str:
        return f"{name}({self.labelled(pairs, column + len(name) + 1, after)})"

    def proxy(self, value: Any, column: int, after: int) -> str:
        return self.call("mappingproxy", [("", value.copy())], column, after + 1)

    def attributes(self, name: str, pairs: Iterable, column: int, after: int) -> str:
        shown = [(f"{key}=", _Elided() if id(item) in self.open else item) for key, item in pairs]
        return self.call(name, shown, column, after)

    def namespace(self, value: Any, column: int, after: int) -> str:
        return self.attributes(
            "namespace" if type(value) is SimpleNamespace else type(value).__name__, vars(value).items(), column, after
        )

    def record(self, value: Any, column: int, after: int) -> str:
        from dataclasses import fields

        return self.attributes(
            type(value).__name__,
            [(each.name, getattr(value, each.name)) for each in fields(value) if each.repr],
            column,
            after,
        )

    def ordered(self, value: Any, column: int, after: int) -> str:
        return self.call(type(value).__name__, [("", list(value.items()))], column, after + 1) if value else repr(value)

    def chain(self, value: Any, column: int, after: int) -> str:
        return self.call(type(value).__name__, [("", layer) for layer in value.maps], column, after + 1)

    def defaulting(self, value: Any, column: int, after: int) -> str:
        name = type(value).__name__
        column += len(name) + 1
        return (
            f"{name}({self.line(value.default_factory)},\n{' ' * column}{self.dictionary(value, column, after + 1)})"
            if value
            else repr(value)
        )

    def counter(self, value: Any, column: int, after: int) -> str:
        name = type(value).__name__
        return (
            f"{name}({self.entries(value.most_common(), column + len(name) + 1, after + 1)})" if value else repr(value)
        )

    def deque(self, value: Any, column: int, after: int) -> str:
        if not value:
            return repr(value)
        name = type(value).__name__
        column += len(name) + 1
        if value.maxlen is None:
            return f"{name}([{self.items(value, column, after + 2)}])"
        return f"{name}([{self.items(value, column, 2)}],\n{' ' * column}maxlen={self.line(value.maxlen)})"

    def wrapper(self, value: Any, column: int, after: int) -> str:
        self.level -= 1
        text = self.show(value.data, column, after)
        self.level += 1
        return text


class _Elided:
    def __repr__(self) -> str:
        return "..."
