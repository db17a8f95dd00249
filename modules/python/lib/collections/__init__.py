"""Container types beyond the built-in ones."""

from __future__ import annotations

from _collections import OrderedDict, _count_elements, _tuplegetter, defaultdict, deque
from _collections import _deque_iterator as _deque_iterator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, NoReturn, Self

__all__ = [
    "ChainMap",
    "Counter",
    "OrderedDict",
    "UserDict",
    "UserList",
    "UserString",
    "defaultdict",
    "deque",
    "namedtuple",
]


def __getattr__(name: str) -> Any:
    if name == "abc":
        return __import__("collections.abc", fromlist=["Set"])
    if name not in __all__:
        raise AttributeError(f"module 'collections' has no attribute {name!r}")
    from . import _wrappers

    return globals().setdefault(name, getattr(_wrappers, name))


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def _checked_fields(typename: str, names: list[str], rename: bool) -> tuple:
    from keyword import iskeyword
    from sys import intern

    if rename:
        taken: set[str] = set()
        for position, name in enumerate(names):
            if name in taken or name[:1] == "_" or iskeyword(name) or not name.isidentifier():
                names[position] = f"_{position}"
            taken.add(name)
    for name in (typename, *names):
        if not name.isidentifier():
            raise ValueError(f"Type names and field names must be valid identifiers: {name!r}")
        if iskeyword(name):
            raise ValueError(f"Type names and field names cannot be a keyword: {name!r}")
    taken = set()
    for name in names:
        if name[0] == "_" and not rename:
            raise ValueError(f"Field names cannot start with an underscore: {name!r}")
        if name in taken:
            raise ValueError(f"Encountered duplicate field name: {name!r}")
        taken.add(name)
    return tuple(map(intern, names))


def namedtuple(
    typename: str, field_names: Any, *, rename: bool = False, defaults: Any = None, module: Any = None
) -> type:
    """Return a subclass of tuple whose items are also attributes."""
    from sys import _getframe

    typename = str(typename)
    given = field_names.replace(",", " ").split() if isinstance(field_names, str) else field_names
    fields = _checked_fields(typename, [str(name) for name in given], rename)
    size, build = len(fields), tuple.__new__
    fallbacks = None if defaults is None else tuple(defaults)
    if fallbacks and len(fallbacks) > size:
        raise TypeError("Got more default values than field names")
    listed = ", ".join(fields) + ("," if size == 1 else "")
    layout = f"({'=%r, '.join(fields)}=%r)" if fields else "()"
    scope = {"_build": build, "__builtins__": {}, "__name__": f"namedtuple_{typename}"}
    new = eval(f"lambda _cls, {listed}: _build(_cls, ({listed}))", scope)
    new.__name__, new.__defaults__ = "__new__", fallbacks
    new.__doc__ = f"Create new instance of {typename}({listed})"

    def _make(cls: type, iterable: Iterable) -> tuple:
        made = build(cls, iterable)
        if len(made) != size:
            raise TypeError(f"Expected {size} arguments, got {len(made)}")
        return made

    def _replace(self: Any, /, **kwds: Any) -> tuple:
        made = self._make(map(kwds.pop, fields, self))
        if kwds:
            raise TypeError(f"Got unexpected field names: {list(kwds)!r}")
        return made

    def __repr__(self: Any) -> str:
        return self.__class__.__name__ + layout % self

    def _asdict(self: Any) -> dict:
        return dict(zip(self._fields, self))

    def __getnewargs__(self: Any) -> tuple:
        return tuple(self)

    members: dict[str, Any] = {"__doc__": f"{typename}({listed})", "__slots__": (), "_fields": fields}
    members["_field_defaults"] = dict(zip(fields[size - len(fallbacks) :], fallbacks)) if fallbacks else {}
    for method in (new, _make, _replace, __repr__, _asdict, __getnewargs__):
        method.__qualname__ = f"{typename}.{method.__name__}"
        members[method.__name__] = method
    members.update(_make=classmethod(_make), __replace__=_replace, __match_args__=fields)
    members["__module__"] = _getframe(1).f_globals.get("__name__", "__main__") if module is None else module
    for position, name in enumerate(fields):
        members[name] = _tuplegetter(position, f"Alias for field number {position}")
    return type(typename, (tuple,), members)


def _is_mapping(value: Any) -> bool:
    if isinstance(value, (dict, list, str, tuple)):
        return isinstance(value, dict)
    from .abc import Mapping

    return isinstance(value, Mapping)


def _paired_counts(left: Counter, right: Counter) -> Iterator[tuple]:
    """Yield each element of either counter with its two counts."""
    for element, count in left.items():
        yield element, count, right[element]
    for element, count in right.items():
        if element not in left:
            yield element, 0, count


def _positive(pairs: Iterable) -> Counter:
    return Counter({element: count for element, count in pairs if count > 0})


class Counter(dict):
    """A dictionary from elements to their counts, in which a missing element counts 0."""

    def __init__(self, iterable: Any = None, /, **kwds: Any) -> None:
        super().__init__()
        self.update(iterable, **kwds)

    def __missing__(self, key: Any) -> int:
        return 0

    def total(self) -> Any:
        """Return the sum of the counts."""
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list:
        """List the n commonest elements, or all, with their counts."""
        from operator import itemgetter

        if n is None:
            return sorted(self.items(), key=itemgetter(1), reverse=True)
        from heapq import nlargest

        return nlargest(n, self.items(), key=itemgetter(1))

    def elements(self) -> Iterator:
        """Iterate over the elements, each as often as it counts."""
        import itertools

        return itertools.chain.from_iterable(itertools.starmap(itertools.repeat, self.items()))

    @classmethod
    def fromkeys(cls, iterable: Any, v: Any = None) -> NoReturn:
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def update(self, iterable: Any = None, /, **kwds: Any) -> None:
        """Add the elements of an iterable, or the counts of a mapping."""
        if iterable is None:
            pass
        elif not _is_mapping(iterable):
            _count_elements(self, iterable)
        elif self:
            for element, more in iterable.items():
                self[element] = more + self.get(element, 0)
        else:
            super().update(iterable)
        if kwds:
            self.update(kwds)

    def subtract(self, iterable: Any = None, /, **kwds: Any) -> None:
        """Take away the elements of an iterable, or the counts of a mapping."""
        if iterable is not None:
            for element, fewer in iterable.items() if _is_mapping(iterable) else ((x, 1) for x in iterable):
                self[element] = self.get(element, 0) - fewer
        if kwds:
            self.subtract(kwds)

    def copy(self) -> Self:
        return type(self)(self)

    def __reduce__(self) -> tuple:
        return type(self), (dict(self),)

    def __delitem__(self, elem: Any) -> None:
        dict.pop(self, elem, None)

    def __repr__(self) -> str:
        try:
            shown = dict(self.most_common())
        except TypeError:
            shown = dict(self)
        return f"{type(self).__name__}({shown or ''})"

    def __eq__(self, other: Any) -> Any:
        return all(a == b for _, a, b in _paired_counts(self, other)) if isinstance(other, Counter) else NotImplemented

    def __ne__(self, other: Any) -> Any:
        return not self == other if isinstance(other, Counter) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return all(a <= b for _, a, b in _paired_counts(self, other)) if isinstance(other, Counter) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return all(a >= b for _, a, b in _paired_counts(self, other)) if isinstance(other, Counter) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self <= other and self != other if isinstance(other, Counter) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return self >= other and self != other if isinstance(other, Counter) else NotImplemented

    def __add__(self, other: Any) -> Any:
        if isinstance(other, Counter):
            return _positive((element, a + b) for element, a, b in _paired_counts(self, other))
        return NotImplemented

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, Counter):
            return _positive((element, a - b) for element, a, b in _paired_counts(self, other))
        return NotImplemented

    def __or__(self, other: Any) -> Any:
        if isinstance(other, Counter):
            return _positive((element, max(a, b)) for element, a, b in _paired_counts(self, other))
        return NotImplemented

    def __and__(self, other: Any) -> Any:
        if isinstance(other, Counter):
            return _positive((element, min(other[element], count)) for element, count in self.items())
        return NotImplemented

    def __pos__(self) -> Counter:
        return _positive(self.items())

    def __neg__(self) -> Counter:
        return _positive((element, 0 - count) for element, count in self.items())

    def _merge(self, pairs: Iterable, combine: Callable) -> Self:
        for element, count in pairs:
            self[element] = combine(self[element], count)
        for element in [element for element, count in self.items() if not count > 0]:
            del self[element]
        return self

    def __iadd__(self, other: Any) -> Self:
        return self._merge(other.items(), lambda a, b: a + b)

    def __isub__(self, other: Any) -> Self:
        return self._merge(other.items(), lambda a, b: a - b)

    def __ior__(self, other: Any) -> Self:
        return self._merge(other.items(), max)

    def __iand__(self, other: Any) -> Self:
        return self._merge([(element, other[element]) for element in self], min)
