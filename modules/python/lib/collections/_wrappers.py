"""The containers that wrap others: ChainMap, UserDict, UserList and UserString."""

from __future__ import annotations

import operator
from reprlib import recursive_repr

from .abc import Mapping, MutableMapping, MutableSequence, Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Self

__name__ = "collections"


class ChainMap(MutableMapping):
    """Several mappings seen as one: reads search them in order, and writes go to the first."""

    def __init__(self, *maps: Any) -> None:
        self.maps = [*maps] if maps else [{}]

    def __missing__(self, key: Any) -> Any:
        raise KeyError(key)

    def __getitem__(self, key: Any) -> Any:
        for layer in self.maps:
            if type(layer) is dict and key not in layer:  # Spares an exception.
                continue
            try:
                return layer[key]
            except KeyError:
                continue
        return self.__missing__(key)

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default

    def _keys(self) -> dict:
        keys: dict = {}
        for layer in self.maps[::-1]:
            keys |= layer if type(layer) is dict else dict.fromkeys(layer)
        return keys

    def __len__(self) -> int:
        return len(self._keys())

    def __iter__(self) -> Iterator:
        return iter(self._keys())

    def __contains__(self, key: Any) -> bool:
        for layer in self.maps:
            if key in layer:
                return True
        return False

    def __bool__(self) -> bool:
        return any(self.maps)

    @recursive_repr()
    def __repr__(self) -> str:
        return f"{type(self).__name__}({repr(list(self.maps))[1:-1]})"

    @classmethod
    def fromkeys(cls, iterable: Iterable, value: Any = None, /) -> Self:
        return cls(dict.fromkeys(iterable, value))

    def copy(self) -> Self:
        first, *rest = self.maps
        return type(self)(first.copy(), *rest)

    __copy__ = copy

    def new_child(self, m: Any = None, **kwargs: Any) -> Self:
        """Return a chain with one more mapping in front."""
        front = {} if m is None else m
        if kwargs:
            front.update(kwargs)
        return type(self)(front, *self.maps)

    @property
    def parents(self) -> Self:
        return type(self)(*self.maps[1:])

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: Any) -> None:
        try:
            del self.maps[0][key]
        except KeyError:
            raise _not_in_first(key) from None

    def pop(self, key: Any, *args: Any) -> Any:
        try:
            return self.maps[0].pop(key, *args)
        except KeyError:
            raise _not_in_first(key) from None

    def popitem(self) -> tuple:
        if not self.maps[0]:
            raise KeyError("No keys found in the first mapping.")
        return self.maps[0].popitem()

    def clear(self) -> None:
        self.maps[0].clear()

    def __ior__(self, other: Any) -> Self:
        self.maps[0].update(other)
        return self

    def __or__(self, other: Any) -> Any:
        return ChainMap.__ior__(self.copy(), other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        if isinstance(other, Mapping):
            return type(self)({key: layer[key] for layer in (other, *self.maps[::-1]) for key in layer})
        return NotImplemented


def _not_in_first(key: Any) -> KeyError:
    return KeyError(f"Key not found in the first mapping: {key!r}")


def _twin(wrapper: Any) -> Any:
    """Copy a wrapper and its data without running __init__."""
    twin = wrapper.__new__(type(wrapper))
    vars(twin).update(vars(wrapper), data=vars(wrapper)["data"].copy())
    return twin


def _unwrap(value: Any, wrapper: type) -> Any:
    return value.data if isinstance(value, wrapper) else value


def _define(cls: type, name: str, method: Any) -> None:
    method.__name__, method.__qualname__ = name, f"{cls.__name__}.{name}"
    setattr(cls, name, method)


def _compare_by_data(cls: type) -> None:
    def comparison(test: Callable) -> Callable:
        return lambda self, other: test(self.data, _unwrap(other, cls))

    for name in ("__eq__", "__lt__", "__le__", "__gt__", "__ge__"):
        _define(cls, name, comparison(getattr(operator, name)))


class UserDict(MutableMapping):
    """A dictionary to subclass, with its items in `data`."""

    def __init__(self, dict: Any = None, /, **kwargs: Any) -> None:
        self.data: Any = {}
        for source in (dict, kwargs or None):
            if source is not None:
                self.update(source)

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, key: Any) -> Any:
        if key in self.data:
            return self.data[key]
        fallback = getattr(type(self), "__missing__", None)
        if fallback is None:
            raise KeyError(key)
        return fallback(self, key)

    def __setitem__(self, key: Any, item: Any) -> None:
        self.data[key] = item

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __iter__(self) -> Iterator:
        return iter(self.data)

    def __contains__(self, key: Any) -> bool:
        return key in self.data

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default

    def __repr__(self) -> str:
        return repr(self.data)

    def __or__(self, other: Any) -> Any:
        right = _unwrap(other, UserDict)
        return type(self)(self.data | right) if isinstance(right, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        left = _unwrap(other, UserDict)
        return type(self)(left | self.data) if isinstance(left, dict) else NotImplemented

    def __ior__(self, other: Any) -> Self:
        self.data |= _unwrap(other, UserDict)
        return self

    def __copy__(self) -> Self:
        return _twin(self)

    def copy(self) -> Self:
        twin = _twin(self)
        twin.data = {}
        twin.update(self)
        return twin

    @classmethod
    def fromkeys(cls, iterable: Iterable, value: Any = None) -> Self:
        made = cls()
        for key in iterable:
            made[key] = value
        return made


class UserList(MutableSequence):
    """A list to subclass, with its items in `data`."""

    __hash__ = None

    def __init__(self, initlist: Any = None) -> None:
        self.data = [] if initlist is None else list(_unwrap(initlist, UserList))

    def __repr__(self) -> str:
        return repr(self.data)

    def __contains__(self, item: Any) -> bool:
        return item in self.data

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, i: Any) -> Any:
        return type(self)(self.data[i]) if isinstance(i, slice) else self.data[i]

    def __setitem__(self, i: Any, item: Any) -> None:
        self.data[i] = item

    def __delitem__(self, i: Any) -> None:
        del self.data[i]

    def __add__(self, other: Any) -> Self:
        return type(self)([*self.data, *_unwrap(other, UserList)])

    def __radd__(self, other: Any) -> Self:
        return type(self)([*_unwrap(other, UserList), *self.data])

    def __iadd__(self, other: Any) -> Self:
        self.data += _unwrap(other, UserList)
        return self

    def __mul__(self, n: int) -> Self:
        return type(self)(self.data * n)

    __rmul__ = __mul__

    def __imul__(self, n: int) -> Self:
        self.data *= n
        return self

    def __copy__(self) -> Self:
        return _twin(self)

    def copy(self) -> Self:
        return type(self)(self)

    def append(self, item: Any) -> None:
        self.data.append(item)

    def insert(self, i: int, item: Any) -> None:
        self.data.insert(i, item)

    def pop(self, i: int = -1) -> Any:
        return self.data.pop(i)

    def extend(self, other: Any) -> None:
        self.data.extend(_unwrap(other, UserList))


class UserString(Sequence):
    """A string to subclass, with its text in `data`."""

    maketrans = str.maketrans

    def __init__(self, seq: Any) -> None:
        self.data = seq if isinstance(seq, str) else str(_unwrap(seq, UserString))

    def __getnewargs__(self) -> tuple:
        return (self.data,)

    def __contains__(self, char: Any) -> bool:
        return _unwrap(char, UserString) in self.data

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, index: Any) -> Self:
        return type(self)(self.data[index])

    def __add__(self, other: Any) -> Self:
        return type(self)(self.data + UserString(other).data)

    def __radd__(self, other: Any) -> Self:
        return type(self)(UserString(other).data + self.data)

    def __mul__(self, n: int) -> Self:
        return type(self)(self.data * n)

    __rmul__ = __mul__

    def __mod__(self, args: Any) -> Self:
        return type(self)(self.data % args)

    def __rmod__(self, template: Any) -> Self:
        return type(self)(str(template) % self)

    def encode(self, encoding: str | None = "utf-8", errors: str | None = "strict") -> bytes:
        return self.data.encode("utf-8" if encoding is None else encoding, "strict" if errors is None else errors)


def _conversion(convert: Any) -> Callable:
    return lambda self: convert(self.data)


def _list_method(name: str) -> Callable:
    return lambda self, /, *args, **kwargs: getattr(self.data, name)(*args, **kwargs)


def _string_method(name: str, rewrap: bool) -> Callable:
    def method(self: UserString, /, *args: Any, **kwargs: Any) -> Any:
        result = getattr(self.data, name)(*[_unwrap(arg, UserString) for arg in args], **kwargs)
        return type(self)(result) if rewrap else result

    return method


def _forward_to_data() -> None:
    _compare_by_data(UserList)
    _compare_by_data(UserString)
    for name in ("clear", "count", "index", "remove", "reverse", "sort"):
        _define(UserList, name, _list_method(name))
    for convert in (str, repr, int, float, complex, hash):
        _define(UserString, f"__{convert.__name__}__", _conversion(convert))
    giving_text = """capitalize casefold center expandtabs ljust lower lstrip removeprefix removesuffix replace rjust
        rstrip strip swapcase title translate upper zfill""".split()
    for name in dir(str):
        if name[0] != "_" and name not in vars(UserString):
            _define(UserString, name, _string_method(name, name in giving_text))


_forward_to_data()
