"""The Supports protocols and the generic file classes."""

from __future__ import annotations

from abc import abstractmethod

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


def interface(name: str) -> Any:
    """Make one of them."""
    typing: Any = __import__("typing")

    if name == "IO":
        methods = """close fileno flush isatty read readable readline readlines seek seekable tell truncate writable
            write writelines __enter__ __exit__"""
        return _class(name, typing.Generic[typing.AnyStr], methods, "closed mode name")
    if name == "BinaryIO":
        return _class(name, typing.IO[bytes], "write __enter__")
    if name == "TextIO":
        return _class(name, typing.IO[str], "__enter__", "buffer encoding errors line_buffering newlines")
    method = name.removeprefix("Supports").lower()
    base = typing.Protocol[typing.T_co] if method in ("abs", "round") else typing.Protocol
    return typing.runtime_checkable(_class(name, base, f"__{method}__"))
