"""The objects that distributions offer by group and name."""

from __future__ import annotations

import re
from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class EntryPoint:
    """A reference of the form "package.module:object.attribute [extra, extra]"."""

    pattern = re.compile(r"(?P<module>[\w.]+)\s*(?::\s*(?P<attr>[\w.]+)\s*)?(?:(?P<extras>\[.*\])\s*)?$")
    dist: Any = None

    def __init__(self, name: str, value: str, group: str) -> None:
        self.__dict__.update(name=name, value=value, group=group)

    def _part(self, name: str) -> Any:
        parts: Any = self.pattern.match(self.value)
        return parts.group(name)

    module = property(lambda self: self._part("module"))
    attr = property(lambda self: self._part("attr"))
    extras = property(lambda self: re.findall(r"\w+", self._part("extras") or ""))

    def load(self) -> Any:
        found = import_module(self.module)
        for name in (self.attr or "").split("."):
            found = getattr(found, name) if name else found
        return found

    def matches(self, **params: Any) -> bool:
        return all(getattr(self, name) == wanted for name, wanted in params.items())

    def _key(self) -> tuple:
        return self.name, self.value, self.group

    def __hash__(self) -> int:
        return hash(self._key())

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, EntryPoint) else NotImplemented

    def __lt__(self, other: EntryPoint) -> bool:
        return self._key() < other._key()

    def __repr__(self) -> str:
        return "EntryPoint(name={!r}, value={!r}, group={!r})".format(*self._key())

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("EntryPoint objects are immutable.")


class EntryPoints(tuple):
    """Entry points, which are indexed by name."""

    __slots__ = ()
    names = property(lambda self: {point.name for point in self})
    groups = property(lambda self: {point.group for point in self})

    def select(self, **params: Any) -> EntryPoints:
        return EntryPoints(point for point in self if point.matches(**params))

    def __getitem__(self, name: Any) -> EntryPoint:
        for point in self:
            if point.name == name:
                return point
        raise KeyError(name)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({tuple(self)!r})"
