"""The abstract classes of containers, iterators and callables."""

from __future__ import annotations

import _abc
from _collections import deque
from abc import ABCMeta, abstractmethod

import _types
from _types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

__all__ = [
    "Awaitable",
    "Coroutine",
    "AsyncIterable",
    "AsyncIterator",
    "AsyncGenerator",
    "Hashable",
    "Iterable",
    "Iterator",
    "Generator",
    "Reversible",
    "Sized",
    "Container",
    "Callable",
    "Collection",
    "Set",
    "MutableSet",
    "Mapping",
    "MutableMapping",
    "MappingView",
    "KeysView",
    "ItemsView",
    "ValuesView",
    "Sequence",
    "MutableSequence",
    "ByteString",
    "Buffer",
]

_subscriptable: Any = classmethod(GenericAlias)


def _defines(candidate: type, name: str) -> bool:
    return _types.class_attribute(candidate, name, None) is not None


def _structural(owner: str, *methods: str) -> Any:
    """Make the hook by which the class named owner, but no subclass of it, accepts whatever has the methods."""

    def __subclasshook__(cls: type, C: type) -> Any:
        if cls is globals()[owner] and C.__mro__ and all([_defines(C, name) for name in methods]):
            return True
        return NotImplemented

    return classmethod(__subclasshook__)


def _thrown(kind: Any, value: Any, traceback: Any) -> Any:
    if traceback is None:
        return kind if value is None else value
    return (kind() if value is None else value).with_traceback(traceback)


def _close(resumable: Any, noun: str) -> None:
    try:
        resumable.throw(GeneratorExit)
    except (GeneratorExit, StopIteration):
        return
    raise RuntimeError(f"{noun} ignored GeneratorExit")


class Hashable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _structural("Hashable", "__hash__")

    @abstractmethod
    def __hash__(self) -> int:
        return 0


class Awaitable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _structural("Awaitable", "__await__")
    __class_getitem__ = _subscriptable

    @abstractmethod
    def __await__(self) -> Any:
        yield


class Coroutine(Awaitable):
    __slots__ = ()
    __subclasshook__ = _structural("Coroutine", "__await__", "send", "throw", "close")

    @abstractmethod
    def send(self, value: Any) -> Any:
        raise StopIteration

    @abstractmethod
    def throw(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        raise _thrown(typ, val, tb)

    def close(self) -> None:
        _close(self, "coroutine")


class AsyncIterable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _structural("AsyncIterable", "__aiter__")
    __class_getitem__ = _subscriptable

    @abstractmethod
    def __aiter__(self) -> Any:
        raise NotImplementedError


class AsyncIterator(AsyncIterable):
    __slots__ = ()
    __subclasshook__ = _structural("AsyncIterator", "__aiter__", "__anext__")

    @abstractmethod
    async def __anext__(self) -> Any:
        raise StopAsyncIteration

    def __aiter__(self) -> Any:
        return self


class AsyncGenerator(AsyncIterator):
    __slots__ = ()
    __subclasshook__ = _structural("AsyncGenerator", "__aiter__", "__anext__", "asend", "athrow", "aclose")

    async def __anext__(self) -> Any:
        return await self.asend(None)

    @abstractmethod
    async def asend(self, value: Any) -> Any:
        raise StopAsyncIteration

    @abstractmethod
    async def athrow(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        raise _thrown(typ, val, tb)

    async def aclose(self) -> None:
        try:
            await self.athrow(GeneratorExit)
        except (GeneratorExit, StopAsyncIteration):
            return
        raise RuntimeError("asynchronous generator ignored GeneratorExit")


class Iterable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _structural("Iterable", "__iter__")
    __class_getitem__ = _subscriptable

    @abstractmethod
    def __iter__(self) -> Any:
        yield from ()


class Iterator(Iterable):
    __slots__ = ()
    __subclasshook__ = _structural("Iterator", "__iter__", "__next__")

    @abstractmethod
    def __next__(self) -> Any:
        raise StopIteration

    def __iter__(self) -> Any:
        return self


class Reversible(Iterable):
    __slots__ = ()
    __subclasshook__ = _structural("Reversible", "__iter__", "__reversed__")

    @abstractmethod
    def __reversed__(self) -> Any:
        yield from ()


class Generator(Iterator):
    __slots__ = ()
    __subclasshook__ = _structural("Generator", "__iter__", "__next__", "send", "throw", "close")

    def __next__(self) -> Any:
        return self.send(None)

    @abstractmethod
    def send(self, value: Any) -> Any:
        raise StopIteration

    @abstractmethod
    def throw(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        raise _thrown(typ, val, tb)

    def close(self) -> None:
        _close(self, "generator")


class Sized(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _structural("Sized", "__len__")

    @abstractmethod
    def __len__(self) -> int:
        return 0


class Container(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _structural("Container", "__contains__")
    __class_getitem__ = _subscriptable

    @abstractmethod
    def __contains__(self, x: Any) -> bool:
        return False


class Collection(Sized, Iterable, Container):
    __slots__ = ()
    __subclasshook__ = _structural("Collection", "__len__", "__iter__", "__contains__")


class Buffer(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _structural("Buffer", "__buffer__")

    @abstractmethod
    def __buffer__(self, flags: int, /) -> memoryview:
        raise NotImplementedError


def _stands_for_parameters(value: Any) -> bool:
    kind = type(value)
    typing_form = kind.__module__ == "typing" and kind.__name__ in ("ParamSpec", "_ConcatenateGenericAlias")
    return typing_form or value is ... or isinstance(value, list)


class _CallableGenericAlias(GenericAlias):
    """Callable[[a, b], r], whose __args__ are flat: (a, b, r)."""

    __slots__ = ()

    def __new__(cls, origin: Any, args: Any) -> Any:
        if not isinstance(args, tuple) or len(args) != 2:
            raise TypeError("Callable must be used as Callable[[arg, ...], result].")
        if isinstance(args[0], (list, tuple)):
            args = (*args[0], args[1])
        elif not _stands_for_parameters(args[0]):
            raise TypeError(f"Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got {args[0]}")
        return super().__new__(cls, origin, args)

    def __repr__(self) -> str:
        from typing._aliases import type_repr

        *inputs, result = self.__args__
        if len(inputs) == 1 and _stands_for_parameters(inputs[0]):
            return super().__repr__()
        return f"collections.abc.Callable[[{', '.join(map(type_repr, inputs))}], {type_repr(result)}]"

    def __reduce__(self) -> tuple:
        *inputs, result = self.__args__
        whole = len(inputs) == 1 and _stands_for_parameters(inputs[0])
        return _CallableGenericAlias, (Callable, (inputs[0] if whole else inputs, result))

    def __getitem__(self, item: Any) -> Any:
        *inputs, result = super().__getitem__(item if isinstance(item, tuple) else (item,)).__args__
        nested = inputs and isinstance(inputs[0], (list, tuple))
        return _CallableGenericAlias(Callable, (inputs[0] if nested else inputs, result))


class Callable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _structural("Callable", "__call__")
    __class_getitem__ = classmethod(_CallableGenericAlias)

    @abstractmethod
    def __call__(self, *args: Any, **kwds: Any) -> Any:
        return False


def _within(items: Any, container: Any) -> bool:
    return all(item in container for item in items)


class Set(Collection):
    """A finite collection of distinct items. Subclasses supply __contains__, __iter__ and __len__."""

    __slots__ = ()

    @classmethod
    def _from_iterable(cls: Any, it: Any) -> Any:
        return cls(it)

    def __eq__(self, other: Any) -> Any:
        return len(self) == len(other) and self.__le__(other) if isinstance(other, Set) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return len(self) <= len(other) and _within(self, other) if isinstance(other, Set) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return len(self) >= len(other) and _within(other, self) if isinstance(other, Set) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return len(self) < len(other) and self.__le__(other) if isinstance(other, Set) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return len(self) > len(other) and self.__ge__(other) if isinstance(other, Set) else NotImplemented

    def isdisjoint(self, other: Any) -> bool:
        return not any(item in self for item in other)

    def __and__(self, other: Any) -> Any:
        return self._from_iterable(x for x in other if x in self) if isinstance(other, Iterable) else NotImplemented

    def __or__(self, other: Any) -> Any:
        if isinstance(other, Iterable):
            return self._from_iterable(x for side in (self, other) for x in side)
        return NotImplemented

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, Iterable):
            unwanted = _as_set(self, other)
            return self._from_iterable(x for x in self if x not in unwanted)
        return NotImplemented

    def __rsub__(self, other: Any) -> Any:
        if isinstance(other, Iterable):
            return self._from_iterable(x for x in _as_set(self, other) if x not in self)
        return NotImplemented

    def __xor__(self, other: Any) -> Any:
        if isinstance(other, Iterable):
            right = _as_set(self, other)
            return (self - right) | (right - self)
        return NotImplemented

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def _hash(self) -> int:
        """Return a hash that agrees with that of an equal frozenset."""
        return hash(frozenset(self))


def _as_set(model: Set, items: Any) -> Any:
    return items if isinstance(items, Set) else model._from_iterable(items)


def _drain(take: Any, stop: type[Exception]) -> None:
    try:
        while True:
            take()
    except stop:
        return


class MutableSet(Set):
    """A set that can change. Subclasses also supply add and discard."""

    __slots__ = ()

    @abstractmethod
    def add(self, value: Any) -> None:
        raise NotImplementedError

    @abstractmethod
    def discard(self, value: Any) -> None:
        raise NotImplementedError

    def remove(self, value: Any) -> None:
        if value in self:
            return self.discard(value)
        raise KeyError(value)

    def pop(self) -> Any:
        for first in self:
            self.discard(first)
            return first
        raise KeyError

    def clear(self) -> None:
        _drain(self.pop, KeyError)

    def __ior__(self, it: Any) -> Self:
        for item in it:
            self.add(item)
        return self

    def __iand__(self, it: Any) -> Self:
        for item in self - it:
            self.discard(item)
        return self

    def __ixor__(self, it: Any) -> Self:
        for item in list(self) if it is self else _as_set(self, it):
            (self.discard if item in self else self.add)(item)
        return self

    def __isub__(self, it: Any) -> Self:
        for item in list(self) if it is self else it:
            self.discard(item)
        return self


class Mapping(Collection):
    """Keys and their values. Subclasses supply __getitem__, __iter__ and __len__."""

    __slots__ = ()
    __reversed__ = None
    _abc_kind = 64

    @abstractmethod
    def __getitem__(self, key: Any) -> Any:
        raise KeyError

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            found = self[key]
        except KeyError:
            found = default
        return found

    def __contains__(self, key: Any) -> bool:
        return Mapping.get(self, key, _NO_DEFAULT) is not _NO_DEFAULT

    def keys(self) -> KeysView:
        return KeysView(self)

    def items(self) -> ItemsView:
        return ItemsView(self)

    def values(self) -> ValuesView:
        return ValuesView(self)

    def __eq__(self, other: Any) -> Any:
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented


class MappingView(Sized):
    __slots__ = ("_mapping",)
    __class_getitem__ = _subscriptable

    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"


class KeysView(MappingView, Set):
    __slots__ = ()

    @classmethod
    def _from_iterable(cls, it: Any) -> set:
        return set(it)

    def __contains__(self, key: Any) -> bool:
        return key in self._mapping

    def __iter__(self) -> Any:
        yield from self._mapping


class ItemsView(MappingView, Set):
    __slots__ = ()

    @classmethod
    def _from_iterable(cls, it: Any) -> set:
        return set(it)

    def __contains__(self, item: Any) -> bool:
        key, wanted = item
        try:
            held = self._mapping[key]
        except KeyError:
            return False
        return held is wanted or held == wanted

    def __iter__(self) -> Any:
        source = self._mapping
        return ((key, source[key]) for key in source)


class ValuesView(MappingView, Collection):
    __slots__ = ()

    def __contains__(self, value: Any) -> bool:
        return value in ValuesView.__iter__(self)

    def __iter__(self) -> Any:
        source = self._mapping
        return (source[key] for key in source)


_NO_DEFAULT = object()


class MutableMapping(Mapping):
    """A mapping that can change. Subclasses also supply __setitem__ and __delitem__."""

    __slots__ = ()

    @abstractmethod
    def __setitem__(self, key: Any, value: Any) -> None:
        raise KeyError

    @abstractmethod
    def __delitem__(self, key: Any) -> None:
        raise KeyError

    def pop(self, key: Any, default: Any = _NO_DEFAULT) -> Any:
        try:
            held = self[key]
        except KeyError:
            if default is _NO_DEFAULT:
                raise
            return default
        del self[key]
        return held

    def popitem(self) -> tuple:
        for key in self:
            pair = key, self[key]
            del self[key]
            return pair
        raise KeyError

    def clear(self) -> None:
        _drain(self.popitem, KeyError)

    def update(self, other: Any = (), /, **kwds: Any) -> None:
        pairs = other
        if hasattr(other, "keys"):
            pairs = ((key, other[key]) for key in (other if isinstance(other, Mapping) else other.keys()))
        for source in (pairs, kwds.items()):
            for key, value in source:
                self[key] = value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            self[key] = default
            return default


class Sequence(Reversible, Collection):
    """Items by position. Subclasses supply __getitem__ and __len__."""

    __slots__ = ()
    _abc_kind = 32

    @abstractmethod
    def __getitem__(self, index: Any) -> Any:
        raise IndexError

    def __iter__(self) -> Any:
        position = 0
        while True:
            try:
                item = self[position]
            except IndexError:
                return
            yield item
            position += 1

    def __contains__(self, value: Any) -> bool:
        return any(item is value or item == value for item in self)

    def __reversed__(self) -> Any:
        for position in range(len(self) - 1, -1, -1):
            yield self[position]

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        position = start if start >= 0 else max(0, start + len(self))
        end = stop if stop is None or stop >= 0 else stop + len(self)
        while end is None or position < end:
            try:
                item = self[position]
            except IndexError:
                break
            if item is value or item == value:
                return position
            position += 1
        raise ValueError

    def count(self, value: Any) -> int:
        return len([None for item in self if item is value or item == value])


class MutableSequence(Sequence):
    """A sequence that can change. Subclasses also supply __setitem__, __delitem__ and insert."""

    __slots__ = ()

    @abstractmethod
    def __setitem__(self, index: Any, value: Any) -> None:
        raise IndexError

    @abstractmethod
    def __delitem__(self, index: Any) -> None:
        raise IndexError

    @abstractmethod
    def insert(self, index: int, value: Any) -> None:
        raise IndexError

    def append(self, value: Any) -> None:
        self.insert(len(self), value)

    def clear(self) -> None:
        _drain(self.pop, IndexError)

    def reverse(self) -> None:
        low, high = 0, len(self) - 1
        while low < high:
            self[low], self[high] = self[high], self[low]
            low, high = low + 1, high - 1

    def extend(self, values: Any) -> None:
        for item in list(self) if values is self else values:
            self.append(item)

    def pop(self, index: int = -1) -> Any:
        item = self[index]
        del self[index]
        return item

    def remove(self, value: Any) -> None:
        del self[self.index(value)]

    def __iadd__(self, values: Any) -> Self:
        self.extend(values)
        return self


def _warn_of_byte_string() -> None:
    import warnings

    warnings.warn(
        "'collections.abc.ByteString' is deprecated and slated for removal in Python 3.17", DeprecationWarning, 3
    )


class _DeprecateByteStringMeta(ABCMeta):
    def __init__(cls, name: str, *args: Any, **kwargs: Any) -> None:
        if name != "ByteString":
            _warn_of_byte_string()

    def __instancecheck__(cls, instance: Any) -> bool:
        _warn_of_byte_string()
        return super().__instancecheck__(instance)


class ByteString(Sequence, metaclass=_DeprecateByteStringMeta):
    """Deprecated: bytes and bytearray."""

    __slots__ = ()


def _is_array(cls: type, C: type) -> Any:
    """Recognise array.array without importing it."""
    if cls is MutableSequence and any([(base.__module__, base.__name__) == ("array", "array") for base in C.__mro__]):
        return True
    return NotImplemented


# The built-in classes skip register(): they already match patterns, and its checks would slow the import.
Set._abc_virtual = (frozenset,)
MutableSet._abc_virtual = (set,)
Mapping._abc_virtual = (_types.MappingProxyType,)
MutableMapping._abc_virtual = (dict,)
KeysView._abc_virtual = (type({}.keys()),)
ItemsView._abc_virtual = (type({}.items()),)
ValuesView._abc_virtual = (type({}.values()),)
Sequence._abc_virtual = (tuple, str, range, memoryview)
MutableSequence._abc_virtual = (list, bytearray, deque)
MutableSequence.__subclasshook__ = classmethod(_is_array)
ByteString._abc_virtual = (bytes, bytearray)
_abc.set_collection_kind(Mapping, Mapping._abc_kind)
_abc.set_collection_kind(Sequence, Sequence._abc_kind)
