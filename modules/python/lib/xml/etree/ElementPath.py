"""The part of XPath that elements understand."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

_NAME = r"(?:\{[^}]*\})?[^\s/\[\]()@!=]+"
_STEP = re.compile(rf"""(//|/?)(\.\.?|\*|{_NAME})|/?\[((?:'[^']*'|"[^"]*"|[^\]'"])*)\]""")
_PREDICATE = re.compile(rf"""\s*(?:((\w+)\(\)([^\s()]*)|-?\d+)|(@)?({_NAME})\s*(?:(!?=)\s*('[^']*'|"[^"]*"))?)\s*""")


def _qualified(name: str, namespaces: dict, default: bool = True) -> str:
    if name[0] != "{" and ":" in name:
        prefix, _, local = name.partition(":")
        if prefix not in namespaces:
            raise SyntaxError(f"prefix {prefix!r} not found in prefix map")
        return f"{{{namespaces[prefix]}}}{local}"
    return f"{{{namespaces['']}}}{name}" if default and namespaces.get("") and name[0] not in "{*" else name


def _named(elements: Iterable, name: str) -> list:
    if "*" not in name:
        name = name.removeprefix("{}")
        return [element for element in elements if element.tag == name]
    if name == "*":
        return list(elements)
    space, _, local = name.lstrip("{").rpartition("}")
    split = [
        (element, *element.tag.lstrip("{").rpartition("}")) for element in elements if isinstance(element.tag, str)
    ]
    return [element for element, uri, _, tag in split if space in ("*", uri) and local in ("*", tag)]


def _parents(root: Any) -> dict:
    return {child: parent for parent in root.iter() for child in parent}


def _offset(function: str, back: str) -> int:
    """Return the number that follows last() in a predicate."""
    if function != "last":
        raise SyntaxError("unsupported function")
    if not re.fullmatch(r"([-+]?\d+)?", back):
        raise SyntaxError("unsupported expression")
    if back and int(back) >= 0:
        raise SyntaxError("XPath offset from last() must be negative")
    return int(back or 0)


def _filter(root: Any, elements: list, predicate: str, namespaces: dict) -> list:
    if not (found := _PREDICATE.fullmatch(predicate)):
        raise SyntaxError("invalid predicate")
    position, function, back, attribute, name, operator, literal = found.groups()
    if position:
        if not function and int(position) < 1:
            raise SyntaxError("XPath position >= 1 expected")
        index, parents = (_offset(function, back) if function else int(position)) - 1, _parents(root)
        families = {(parents[element], element.tag) for element in elements if element in parents}
        chosen = {match for parent, tag in families for match in _named(parent, tag)[index : index + 1 or None]}
        return [element for element in elements if element in chosen]
    key = name if name == "." else _qualified(name, namespaces, not attribute)

    def texts(element: Any) -> list:
        if attribute:
            return [element.get(key)] if key in element.attrib else []
        return ["".join(part.itertext()) for part in ([element] if key == "." else _named(element, key))]

    return [
        e for e in elements if any(not operator or (text == literal[1:-1]) == (operator == "=") for text in texts(e))
    ]


def findall(elem: Any, path: str, namespaces: Any = None) -> list:
    if path.startswith("/"):
        raise SyntaxError("cannot use absolute path on element")
    path, elements, at = path + "*" * path.endswith("/"), [elem] if path else [], 0
    while at < len(path):
        if not (step := _STEP.match(path, at)):
            raise SyntaxError("invalid descendant" if path.startswith("//", at) else "invalid path")
        (axis, name, predicate), at = step.groups(), step.end()
        if predicate is not None:
            elements = _filter(elem, elements, predicate, namespaces or {})
        elif axis == "//" and name[0] == ".":
            raise SyntaxError("invalid descendant")
        elif name == "..":
            parents = _parents(elem)
            elements = list({parents[element]: None for element in elements if element in parents})
        elif name != ".":
            below = [e for top in elements for e in (top.iter() if axis == "//" else top) if e is not top]
            elements = _named(below, _qualified(name, namespaces or {}))
    return elements


def iterfind(elem: Any, path: str, namespaces: Any = None) -> Iterator:
    return iter(findall(elem, path, namespaces))


def find(elem: Any, path: str, namespaces: Any = None) -> Any:
    return next(iterfind(elem, path, namespaces), None)


def findtext(elem: Any, path: str, default: Any = None, namespaces: Any = None) -> Any:
    found = find(elem, path, namespaces)
    return default if found is None else "" if found.text is None else found.text
