"""Records of calls, and the special values used with them."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

__name__ = "unittest.mock"


class _SentinelObject:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"sentinel.{self.name}"

    __reduce__ = __repr__


class _Sentinel:
    """Makes a unique object for each attribute name."""

    def __getattr__(self, name: str) -> _SentinelObject:
        if name == "__bases__":
            raise AttributeError(name)
        return vars(self).setdefault(name, _SentinelObject(name))

    def __reduce__(self) -> str:
        return "sentinel"


sentinel = _Sentinel()
DEFAULT: Any = sentinel.DEFAULT


class _ANY:
    """Equals everything."""

    def __eq__(self, other: Any) -> bool:
        return True

    def __ne__(self, other: Any) -> bool:
        return False

    def __repr__(self) -> str:
        return "<ANY>"


ANY = _ANY()


def call_text(name: str, args: tuple, kwargs: dict) -> str:
    return f"{name}({', '.join([*map(repr, args), *[f'{key}={value!r}' for key, value in kwargs.items()]])})"


def dotted(head: str, tail: str) -> str:
    return head + "." * bool(head and tail and tail[0] != "(") + tail


def call_parts(record: Any) -> tuple:
    """Return (name, args, kwargs) from a tuple that has any of the three."""
    name, args, kwargs = "", (), {}
    for part in record:
        if isinstance(part, str):
            name = part
        elif isinstance(part, tuple):
            args = part
        else:
            kwargs = part
    return name, args, kwargs


class _Call(tuple):
    """A call, as (args, kwargs) or (name, args, kwargs). Attributes and calls of one describe a chain."""

    def __new__(cls, value: Any = (), path: str | None = None, parent: Any = None, two: bool = False) -> Self:
        made = tuple.__new__(cls, call_parts(value)[two:])
        made._path, made._parent = path, parent  # The path is set for a name that is not yet called.
        return made

    def _next(self) -> str:
        return call_parts(self)[0] + "()" if self._path is None else self._path

    def __call__(self, /, *args: Any, **kwargs: Any) -> _Call:
        return _Call((self._next(), args, kwargs), parent=self)

    def __getattribute__(self, name: str) -> Any:
        if name in (
            "count",
            "index",
            "__getitem__",
            "__iter__",
            "__len__",
            "__contains__",
            "__add__",
            "__mul__",
            "__str__",
        ):
            raise AttributeError(name)
        return tuple.__getattribute__(self, name)

    def __getattr__(self, name: str) -> _Call:
        if name in ("_path", "_parent", "_fields", "__deepcopy__", "__setstate__", "__wrapped__"):
            raise AttributeError(name)
        return _Call(path=dotted(self._next(), name), parent=self)

    @property
    def args(self) -> tuple:
        return self[-2]

    @property
    def kwargs(self) -> dict:
        return self[-1]

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, (tuple, list)):
            return NotImplemented
        earlier = getattr(other, "_parent", None)  # The arguments of each call in a chain count.
        if self._parent is not None and earlier is not None and self._parent != earlier:
            return False
        mine, theirs = call_parts(self), call_parts(other)
        return len(other) <= 3 and (not mine[0] or mine[0] == theirs[0]) and theirs[1:] == mine[1:]

    def __ne__(self, other: Any) -> Any:
        return not self == other

    def __repr__(self) -> str:
        name, args, kwargs = call_parts(self)
        return call_text(dotted("call", name), args, kwargs) if self._path is None else self._path or "call"

    def call_list(self) -> _CallList:
        """List every call of the chain that ends with this one."""
        earlier = [] if self._parent is None else self._parent.call_list()
        return _CallList(earlier + [self] * (self._path is None))


call = _Call(path="")


class _CallList(list):
    def __contains__(self, value: Any) -> bool:
        if not isinstance(value, list):
            return super().__contains__(value)
        return any(self[at : at + len(value)] == value for at in range(len(self) - len(value) + 1))

    def __repr__(self) -> str:
        from pprint import pformat

        return pformat(list(self))
