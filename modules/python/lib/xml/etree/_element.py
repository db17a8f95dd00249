"""The nodes of a tree. Package modules/etree has Element, and calls the first functions here for its rarer methods."""

from __future__ import annotations

from _etree import Element

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _children(element: Any) -> list:
    return Element.__getitem__(element, slice(None))


def get_state(element: Any) -> dict:
    fields = {name: getattr(element, name) for name in ("attrib", "text", "tail")}
    return {"tag": element.tag, "_children": _children(element)} | fields | getattr(element, "__dict__", {})


def set_state(element: Any, state: dict) -> None:
    for name, value in state.items():
        if name == "_children":
            Element.__setitem__(element, slice(None), value)
        else:
            setattr(element, name, value)


def deep_copy(element: Any, memo: dict) -> Any:
    from copy import deepcopy

    def twin(source: Any) -> Any:
        copy = memo[id(source)] = Element(deepcopy(source.tag, memo))
        copy.attrib = deepcopy(source.attrib, memo) if source.attrib else {}
        copy.text, copy.tail = deepcopy(source.text, memo), deepcopy(source.tail, memo)
        pending.append((source, copy))
        return copy

    pending: list = []
    root = twin(element)
    for source, copy in pending:
        for child in _children(source):
            copy.append(twin(child) if type(child) is Element and id(child) not in memo else deepcopy(child, memo))
    return root


def Comment(text: str | None = None) -> Element:
    node = Element(Comment)
    node.text = text
    return node


def ProcessingInstruction(target: str, text: str | None = None) -> Element:
    node = Element(ProcessingInstruction)
    node.text = f"{target} {text}" if text else target
    return node


class QName(str):
    """A name, written {uri}local, that gets a prefix when it is written out."""

    def __new__(cls, text_or_uri: str, tag: str | None = None) -> QName:
        return super().__new__(cls, f"{{{text_or_uri}}}{tag}" if tag else text_or_uri)

    text = property(lambda self: str(self))

    def __repr__(self) -> str:
        return f"<QName {self.text!r}>"
