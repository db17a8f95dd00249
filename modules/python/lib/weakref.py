"""References that do not keep their objects alive, and containers of them."""

from __future__ import annotations

from _weakref import CallableProxyType, ProxyType, ReferenceType, getweakrefcount, getweakrefs, proxy, ref
from collections.abc import Mapping, MutableMapping, MutableSet

from _types import GenericAlias, MethodType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Self

__all__ = [
    "ref",
    "proxy",
    "getweakrefcount",
    "getweakrefs",
    "WeakKeyDictionary",
    "ReferenceType",
    "ProxyType",
    "CallableProxyType",
    "ProxyTypes",
    "WeakValueDictionary",
    "WeakSet",
    "WeakMethod",
    "finalize",
]

ProxyTypes = (ProxyType, CallableProxyType)


class WeakMethod(ref):
    """A weak reference to a bound method, which lives for as long as its object and function do."""

    __slots__ = ("__weakref__", "_function")

    def __new__(cls, meth: Any, callback: Any = None) -> Self:
        if not (hasattr(meth, "__self__") and hasattr(meth, "__func__")):
            raise TypeError(f"argument should be a bound method, not {type(meth)}")
        pending = [] if callback is None else [callback]

        def died(_: ref) -> None:
            if pending and (method := itself()) is not None:
                pending.pop()(method)

        made = ref.__new__(cls, meth.__self__, died)
        made._function = ref(meth.__func__, died)
        itself = ref(made)
        return made

    def __call__(self) -> Any:
        owner, function = ref.__call__(self), self._function()
        return None if owner is None or function is None else MethodType(function, owner)

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, WeakMethod):
            return NotImplemented
        return self is other or (ref.__eq__(self, other) and self._function == other._function)

    def __ne__(self, other: Any) -> Any:
        return not self == other if isinstance(other, WeakMethod) else NotImplemented

    __hash__ = ref.__hash__


class _WeakMapping(MutableMapping):
    """Iteration goes over a snapshot, so entries may die during it."""

    def __init__(self, other: Any = None, /, **kwargs: Any) -> None:
        self.data: dict = {}
        self.update(other, **kwargs)

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x}>"

    def __iter__(self) -> Iterator:
        return (key for key, _ in self.items())

    keys = __iter__

    def values(self) -> Any:
        return (value for _, value in self.items())

    def update(self, other: Any = None, /, **kwargs: Any) -> None:
        super().update(other.items() if hasattr(other, "items") else other or (), **kwargs)

    def clear(self) -> None:
        self.data.clear()

    def copy(self) -> Self:
        return type(self)(self)

    __copy__ = copy

    def __ior__(self, other: Any) -> Self:
        self.update(other)
        return self

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)(other).__ior__(self) if isinstance(other, Mapping) else NotImplemented


class WeakValueDictionary(_WeakMapping):
    """A mapping that drops an entry when nothing else holds its value."""

    def __getitem__(self, key: Any) -> Any:
        if (value := self.data[key]()) is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        data = self.data

        def died(reference: ref) -> None:
            if data.get(key) is reference:
                del data[key]

        data[key] = ref(value, died)

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def items(self) -> Any:
        return ((key, value) for key, held in list(self.data.items()) if (value := held()) is not None)

    def popitem(self) -> tuple:
        key, held = self.data.popitem()
        while (value := held()) is None:
            key, held = self.data.popitem()
        return key, value

    def valuerefs(self) -> list:
        return list(self.data.values())

    def itervaluerefs(self) -> Iterator:
        return iter(self.valuerefs())

    def __deepcopy__(self, memo: dict) -> Self:
        from copy import deepcopy

        return type(self)([(deepcopy(key, memo), value) for key, value in self.items()])


class WeakKeyDictionary(_WeakMapping):
    """A mapping that drops an entry when nothing else holds its key."""

    def __init__(self, dict: Any = None) -> None:
        super().__init__(dict)

    def __getitem__(self, key: Any) -> Any:
        return self.data[ref(key)]

    def __setitem__(self, key: Any, value: Any) -> None:
        data = self.data
        data[ref(key, lambda reference: data.pop(reference, None))] = value

    def __delitem__(self, key: Any) -> None:
        del self.data[ref(key)]

    def __contains__(self, key: Any) -> bool:
        return _holds(self.data, key)

    def items(self) -> Any:
        return ((key, value) for held, value in list(self.data.items()) if (key := held()) is not None)

    def popitem(self) -> tuple:
        held, value = self.data.popitem()
        while (key := held()) is None:
            held, value = self.data.popitem()
        return key, value

    def keyrefs(self) -> list:
        return list(self.data)

    def __deepcopy__(self, memo: dict) -> Self:
        from copy import deepcopy

        return type(self)([(key, deepcopy(value, memo)) for key, value in self.items()])


def _holds(references: Any, item: Any) -> bool:
    try:
        reference = ref(item)
    except TypeError:
        return False
    return reference in references


class WeakSet(MutableSet):
    """A set that drops an item when nothing else holds it."""

    __class_getitem__ = classmethod(GenericAlias)

    def __init__(self, data: Any = None) -> None:
        self.data: set = set()
        self.update(() if data is None else data)

    def __iter__(self) -> Iterator:
        return (item for held in list(self.data) if (item := held()) is not None)

    def __len__(self) -> int:
        return len(self.data)

    def __contains__(self, item: Any) -> bool:
        return _holds(self.data, item)

    def __repr__(self) -> str:
        return repr(self.data)

    def __reduce__(self) -> tuple:
        return type(self), (list(self),), {name: value for name, value in vars(self).items() if name != "data"} or None

    def add(self, item: Any) -> None:
        self.data.add(ref(item, self.data.discard))

    def discard(self, item: Any) -> None:
        self.data.discard(ref(item))

    def remove(self, item: Any) -> None:
        self.data.remove(ref(item))

    def pop(self) -> Any:
        while self.data:
            if (item := self.data.pop()()) is not None:
                return item
        raise KeyError("pop from empty WeakSet")

    def __eq__(self, other: Any) -> Any:
        return set(self) == set(other) if isinstance(other, WeakSet) else NotImplemented

    def clear(self) -> None:
        self.data.clear()

    def copy(self) -> Self:
        return type(self)(self)

    def update(self, other: Any) -> None:
        self.__ior__(other)

    def difference_update(self, other: Any) -> None:
        self.__isub__(other)

    def intersection_update(self, other: Any) -> None:
        self.__iand__(other)

    def symmetric_difference_update(self, other: Any) -> None:
        self.__ixor__(other)

    def issubset(self, other: Iterable) -> bool:
        return set(self).issubset(other)

    def issuperset(self, other: Iterable) -> bool:
        return set(self).issuperset(other)

    union, intersection = MutableSet.__or__, MutableSet.__and__
    difference, symmetric_difference = MutableSet.__sub__, MutableSet.__xor__


_finalizers: dict[finalize, tuple] = {}  # The live ones, oldest first.


class finalize:
    """Calls a function once: when an object dies, when called, or at exit."""

    __slots__ = ("_atexit",)
    _hooked = False

    def __init__(self, obj: Any, func: Callable, /, *args: Any, **kwargs: Any) -> None:
        if not finalize._hooked:
            import atexit

            atexit.register(_finalize_all)
            finalize._hooked = True
        self._atexit = True
        _finalizers[self] = ref(obj, self), func, args, kwargs

    def __call__(self, _: Any = None) -> Any:
        if self not in _finalizers:
            return None
        _, function, args, kwargs = _finalizers.pop(self)
        return function(*args, **kwargs)

    def peek(self) -> tuple | None:
        """Return (obj, func, args, kwargs) if still alive."""
        target = _finalizers[self][0]() if self.alive else None
        return None if target is None else (target, *_finalizers[self][1:])

    def detach(self) -> tuple | None:
        """Cancel the call, and return what peek() would have."""
        if details := self.peek():
            del _finalizers[self]
        return details

    @property
    def alive(self) -> bool:
        return self in _finalizers

    @property
    def atexit(self) -> bool:
        return self.alive and self._atexit

    @atexit.setter
    def atexit(self, value: Any) -> None:
        self._atexit = bool(value)

    def __repr__(self) -> str:
        details = self.peek()
        state = f"for {type(details[0]).__name__!r} at {id(details[0]):#x}" if details else "dead"
        return f"<{type(self).__name__} object at {id(self):#x}; {state}>"


def _finalize_all() -> None:
    import sys

    while due := [each for each in _finalizers if each.atexit]:
        for each in reversed(due):
            try:
                each()
            except Exception:
                sys.excepthook(*sys.exc_info())
