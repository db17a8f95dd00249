"""The tree of a header value, whose shape tells where a line is best broken."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class Node:
    """A token, or a run of nodes. Its text is as written, with encoded words decoded; its value is its meaning."""

    # Besides the kinds of tokens: a "fixed" run never moves to a new line as one, and an "address" or an "identifier"
    # is not encoded just for being long.
    __slots__ = "kind", "text", "value", "parts", "defects", "encodable"

    def __init__(self, kind: str, text: str, value: Any = None, parts: Any = (), defects: Iterable = ()) -> None:
        self.kind, self.text, self.parts, self.defects = kind, text, parts, list(defects)
        self.value: Any = text if value is None else value
        self.encodable = kind not in ("comma", "address", "identifier") and all([part.encodable for part in parts])

    def __str__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple:
        return Node, (self.kind, self.text, self.value, self.parts, self.defects)

    @property
    def all_defects(self) -> list:
        found = self.defects[:]
        for part in self.parts:
            found += part.all_defects
        return found

    def starts_with_space(self) -> bool:
        return self.parts[0].starts_with_space() if self.parts else self.kind == "space"

    def fold(self, *, policy: Any) -> str:
        from .folding import fold

        return fold(self.parts, policy)


def run(parts: list[Node], defects: Iterable = (), kind: str = "run") -> Node:
    parts = [part for part in parts if part.text or part.parts or part.defects]
    return Node(kind, "".join([part.text for part in parts]), "".join([part.value for part in parts]), parts, defects)


def escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"')


def quoted(text: str) -> str:
    return f'"{escaped(text)}"'
