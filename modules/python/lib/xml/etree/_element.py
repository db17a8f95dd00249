"""The nodes of a tree."""

from __future__ import annotations

from functools import lru_cache
from xml.etree import ElementPath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any


def _checked(element: Any, argument: str | None = None) -> Any:
    if isinstance(element, Element):
        return element
    if argument:
        raise TypeError(f"{argument} must be xml.etree.ElementTree.Element, not {_kind(element)}")
    raise TypeError(f'expected an Element, not "{type(element).__name__}"')


def _kind(value: Any) -> str:
    return "None" if value is None else type(value).__name__


@lru_cache(256, typed=True)
def _is_tag(path: Any) -> bool:
    """Tell a path that is compared with the tags of children as it is, even if it has a prefix or a space."""
    if not isinstance(path, str) or path.startswith(("{}", "{*}")):
        return False
    return set("/*[@.").isdisjoint(path.partition("}")[2] if path.startswith("{") else path)


class Element:
    """A tag with attributes, text, children, and the text that follows it."""

    __module__ = "xml.etree.ElementTree"
    __slots__ = ("tag", "attrib", "text", "tail", "_children", "__weakref__")

    def __init__(self, tag: Any, /, attrib: dict = {}, **extra: Any) -> None:  # noqa: B006
        if not isinstance(attrib, dict):
            raise TypeError(f"Element() argument 2 must be dict, not {_kind(attrib)}")
        self.tag, self.attrib, self._children = tag, attrib | extra, []
        self.text: Any = None
        self.tail: Any = None

    def __repr__(self) -> str:
        return f"<Element {self.tag!r} at {id(self):#x}>"

    def __getstate__(self) -> dict:
        return {name: getattr(self, name) for name in Element.__slots__[:-1]} | getattr(self, "__dict__", {})

    def __setstate__(self, state: dict) -> None:
        for name, value in state.items():
            setattr(self, name, list(value) if name == "_children" else value)

    def __deepcopy__(self, memo: dict) -> Element:
        from copy import deepcopy

        def twin(source: Element) -> Element:
            copy = memo[id(source)] = Element(deepcopy(source.tag, memo))
            copy.attrib = deepcopy(source.attrib, memo) if source.attrib else {}
            copy.text, copy.tail = deepcopy(source.text, memo), deepcopy(source.tail, memo)
            pending.append((source, copy))
            return copy

        pending: list = []
        root = twin(self)
        for source, copy in pending:
            copy._children = [
                twin(child) if type(child) is Element and id(child) not in memo else deepcopy(child, memo)
                for child in source._children
            ]
        return root

    def __len__(self) -> int:
        return len(self._children)

    def __bool__(self) -> bool:
        import warnings

        advice = "Use specific 'len(elem)' or 'elem is not None' test instead."
        warnings.warn(
            f"Testing an element's truth value will always return True in future versions.  {advice}",
            DeprecationWarning,
            stacklevel=2,
        )
        return bool(self._children)

    def __iter__(self) -> Iterator:
        return iter(self._children)

    def __getitem__(self, index: Any) -> Any:
        try:
            return self._children[index]
        except IndexError:
            raise IndexError("child index out of range") from None

    def __setitem__(self, index: Any, element: Any) -> None:
        self._children[index] = map(_checked, element) if isinstance(index, slice) else _checked(element)

    def __delitem__(self, index: Any) -> None:
        del self._children[index]

    def makeelement(self, tag: Any, attrib: dict) -> Any:
        return Element(tag, attrib)

    def append(self, subelement: Any) -> None:
        self._children.append(_checked(subelement, "append() argument 1"))

    def extend(self, elements: Iterable) -> None:
        self._children += list(map(_checked, elements))

    def insert(self, index: int, subelement: Any) -> None:
        self._children.insert(index, _checked(subelement, "insert() argument 2"))

    def remove(self, subelement: Any) -> None:
        self._children.remove(subelement)

    def clear(self) -> None:
        self.attrib, self.text, self.tail = {}, None, None
        self._children.clear()

    def get(self, key: Any, default: Any = None) -> Any:
        return self.attrib.get(key, default)

    def set(self, key: Any, value: Any) -> None:
        self.attrib[key] = value

    def keys(self) -> list:
        return list(self.attrib)

    def items(self) -> list:
        return list(self.attrib.items())

    def find(self: Any, path: Any, namespaces: Any = None) -> Any:
        if namespaces is None and _is_tag(path):
            for child in self._children:
                if child.tag == path:
                    return child
            return None
        return ElementPath.find(self, path, namespaces)

    def findtext(self: Any, path: Any, default: Any = None, namespaces: Any = None) -> Any:
        found = Element.find(self, path, namespaces)
        return default if found is None else "" if found.text is None else found.text

    def findall(self: Any, path: Any, namespaces: Any = None) -> list:
        if namespaces is None and _is_tag(path):
            return [child for child in self._children if child.tag == path]
        return ElementPath.findall(self, path, namespaces)

    def iterfind(self: Any, path: Any, namespaces: Any = None) -> Iterator:
        return ElementPath.iterfind(self, path, namespaces)

    def iter(self, tag: Any = None) -> Iterator:
        everything, levels = tag is None or tag == "*", [iter([self])]
        while levels:
            for element in levels[-1]:
                if everything or element.tag == tag:
                    yield element
                if element._children:
                    levels.append(iter(element._children))
                    break
            else:
                levels.pop()

    def itertext(self) -> Iterator[str]:
        pending: list = [self]
        while pending:
            item = pending.pop()
            if not isinstance(item, Element):
                yield from [item] if item else ()
            elif item.tag is None or isinstance(item.tag, str):
                pending += [part for child in item._children[::-1] for part in (child.tail, child)] + [item.text]


def SubElement(parent: Any, tag: Any, /, attrib: dict = {}, **extra: Any) -> Any:  # noqa: B006
    _checked(parent, "SubElement() argument 1")._children.append(child := Element(tag, attrib, **extra))
    return child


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
