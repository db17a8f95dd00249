"""The sequences that hold minidom's nodes."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["NodeList", "EmptyNodeList", "StringTypes", "defproperty"]

StringTypes = (str,)


class _Indexed:
    __slots__ = ()

    @property
    def length(self: Any) -> int:
        return len(self)

    def item(self: Any, index: int) -> Any:
        return self[index] if index in range(len(self)) else None


class NodeList(_Indexed, list):
    __slots__ = ()


class EmptyNodeList(_Indexed, tuple):
    __slots__ = ()

    def __add__(self, other: Any) -> NodeList:
        return NodeList(other)

    __radd__ = __add__


def defproperty(klass: type, name: str, doc: str) -> None:
    """Make a read-only attribute of a class's method _get_name."""

    def refuse(node: Any, value: Any) -> None:
        from xml.dom import NoModificationAllowedErr

        raise NoModificationAllowedErr(f"attempt to modify read-only attribute {name!r}")

    setattr(klass, name, property(getattr(klass, f"_get_{name}"), refuse, doc=doc))
