"""The part of XPath that elements understand."""

from __future__ import annotations

import re
from functools import lru_cache, partial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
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


def _named(elements: Iterable, name: str) -> Iterator:
    if name == "*":
        return iter(elements)
    if name.startswith("{*}") or name.endswith("}*"):
        return (element for element in elements if _fits(element.tag, name))
    name = name.removeprefix("{}")
    return (element for element in elements if element.tag == name)


def _fits(tag: Any, pattern: str) -> bool:
    if not isinstance(tag, str):
        return False
    space, _, local = pattern[1:].rpartition("}")
    uri, _, name = tag.removeprefix("{").rpartition("}")
    return space in ("*", uri) and local in ("*", name)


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


def _children(name: str, root: Any, elements: Iterable) -> Iterator:
    return _named((child for parent in elements for child in parent), name)


def _descendants(name: str, root: Any, elements: Iterable) -> Iterator:
    if "*" not in name and not name.startswith("{}"):
        return (below for top in elements for below in top.iter(name) if below is not top)
    return _named((below for top in elements for below in top.iter() if below is not top), name)


def _above(root: Any, elements: Iterable) -> Iterator:
    parents = _parents(root)
    yield from {parents[element]: None for element in elements if element in parents}


def _at(index: int, root: Any, elements: Iterable) -> Iterator:
    """Keep the elements that have this place among their siblings of the same tag."""
    parents = _parents(root)
    chosen: dict = {}
    for element in elements:
        if (family := (parents.get(element), element.tag)) not in chosen:
            siblings = parents.get(element, ())
            chosen[family] = [other for other in siblings if other.tag == element.tag][index : index + 1 or None]
        if element in chosen[family]:
            yield element


def _predicate(text: str, namespaces: dict) -> Callable:
    if not (found := _PREDICATE.fullmatch(text)) or found[5] == "*":
        raise SyntaxError("invalid predicate")
    position, function, back, attribute, name, operator, literal = found.groups()
    if position:
        if not function and int(position) < 1:
            raise SyntaxError("XPath position >= 1 expected")
        return partial(_at, (_offset(function, back) if function else int(position)) - 1)
    key = name if name == "." else _qualified(name, namespaces, not attribute)

    def holds(element: Any) -> bool:
        if attribute:
            value = element.get(key)
            return value is not None and (not operator or (value == literal[1:-1]) == (operator == "="))
        parts = [element] if key == "." else _named(element, key)
        return any(not operator or ("".join(part.itertext()) == literal[1:-1]) == (operator == "=") for part in parts)

    return lambda root, elements: filter(holds, elements)


@lru_cache(256, typed=True)
def _steps(path: str, prefixes: tuple) -> list[Callable]:
    """Return functions of the root and of the elements selected so far, which select the next lazily."""
    if path.startswith("/"):
        raise SyntaxError("cannot use absolute path on element")
    path, namespaces, at = path + "*" * path.endswith("/"), dict(prefixes), 0
    steps: list[Callable] = []
    while at < len(path):
        if not (step := _STEP.match(path, at)):
            raise SyntaxError("invalid descendant" if path.startswith("//", at) else "invalid path")
        (axis, name, predicate), at = step.groups(), step.end()
        if predicate is not None:
            steps.append(_predicate(predicate, namespaces))
        elif axis == "//" and name in (".", ".."):
            raise SyntaxError("invalid descendant")
        elif name == "..":
            steps.append(_above)
        elif name != ".":
            steps.append(partial(_descendants if axis == "//" else _children, _qualified(name, namespaces)))
    return steps


def iterfind(elem: Any, path: str, namespaces: Any = None) -> Iterator:
    elements = iter([elem] if path else [])
    for step in _steps(path, tuple(namespaces.items()) if namespaces else ()):
        elements = step(elem, elements)
    return elements


def findall(elem: Any, path: str, namespaces: Any = None) -> list:
    return list(iterfind(elem, path, namespaces))


def find(elem: Any, path: str, namespaces: Any = None) -> Any:
    return next(iterfind(elem, path, namespaces), None)


def findtext(elem: Any, path: str, default: Any = None, namespaces: Any = None) -> Any:
    found = find(elem, path, namespaces)
    return default if found is None else "" if found.text is None else found.text
