"""The Supports protocols and the generic file classes."""

from __future__ import annotations

from _typing import Generic
from abc import abstractmethod
from typing import AnyStr, T_co

from ._protocols import Protocol, runtime_checkable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"


def _abstract(owner: str, name: str) -> Any:
    def method(self: Any, *args: Any) -> Any:
        return None

    method.__name__, method.__qualname__ = name, f"{owner}.{name}"
    return abstractmethod(method)


def _class(name: str, base: Any, methods: str, properties: str = "") -> Any:
    from types import new_class

    members = {each: _abstract(name, each) for each in methods.split()}
    members |= {each: property(_abstract(name, each)) for each in properties.split()}
    return new_class(name, (base,), None, lambda space: space.update(members, __slots__=(), __module__="typing"))


SupportsAbs = runtime_checkable(_class("SupportsAbs", Protocol[T_co], "__abs__"))
SupportsBytes = runtime_checkable(_class("SupportsBytes", Protocol, "__bytes__"))
SupportsComplex = runtime_checkable(_class("SupportsComplex", Protocol, "__complex__"))
SupportsFloat = runtime_checkable(_class("SupportsFloat", Protocol, "__float__"))
SupportsIndex = runtime_checkable(_class("SupportsIndex", Protocol, "__index__"))
SupportsInt = runtime_checkable(_class("SupportsInt", Protocol, "__int__"))
SupportsRound = runtime_checkable(_class("SupportsRound", Protocol[T_co], "__round__"))

_FILE_METHODS = """close fileno flush isatty read readable readline readlines seek seekable tell truncate writable
    write writelines __enter__ __exit__"""
IO = _class("IO", Generic[AnyStr], _FILE_METHODS, "closed mode name")
BinaryIO = _class("BinaryIO", IO[bytes], "write __enter__")
TextIO = _class("TextIO", IO[str], "__enter__", "buffer encoding errors line_buffering newlines")
