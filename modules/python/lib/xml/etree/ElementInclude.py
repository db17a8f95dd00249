"""Expands XInclude directives in a tree."""

from __future__ import annotations

import copy
from urllib.parse import urljoin
from xml.etree import ElementTree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

XINCLUDE = "{http://www.w3.org/2001/XInclude}"
XINCLUDE_INCLUDE, XINCLUDE_FALLBACK = f"{XINCLUDE}include", f"{XINCLUDE}fallback"
DEFAULT_MAX_INCLUSION_DEPTH = 6


class FatalIncludeError(SyntaxError):
    """A directive cannot be carried out."""


class LimitedRecursiveIncludeError(FatalIncludeError):
    """Inclusions are nested too deeply."""


def default_loader(href: str, parse: str, encoding: str | None = None) -> Any:
    """Read a file, as an element if parse is "xml" and else as text."""
    if parse == "xml":
        return ElementTree.parse(href).getroot()
    with open(href, encoding=encoding or "UTF-8") as text:
        return text.read()


def include(
    elem: Any, loader: Any = None, base_url: Any = None, max_depth: int | None = DEFAULT_MAX_INCLUSION_DEPTH
) -> None:
    """Replace the directives under an element, or in a tree, by what loader returns for them."""
    if max_depth is not None and max_depth < 0:
        raise ValueError(f"expected non-negative depth or None for 'max_depth', got {max_depth!r}")
    load = loader or default_loader

    def fetch(directive: Any, base: Any, chain: tuple) -> Any:
        href, kind = directive.get("href"), directive.get("parse", "xml")
        href = urljoin(base, href) if base else href
        if kind not in ("xml", "text"):
            raise FatalIncludeError(f"unknown parse type in xi:include tag ({kind!r})")
        if kind == "xml" and href in chain:
            raise FatalIncludeError(f"recursive include of {href}")
        if kind == "xml" and len(chain) == max_depth:
            raise LimitedRecursiveIncludeError(f"maximum xinclude depth reached when including file {href}")
        found = load(href, kind) if kind == "xml" else load(href, kind, directive.get("encoding"))
        if found is None:
            raise FatalIncludeError(f"cannot load {href!r} as {kind!r}")
        if kind == "xml":
            expand(found := copy.copy(found), href, (*chain, href))
        return found

    def expand(parent: Any, base: Any, chain: tuple) -> None:
        runs: list = [(parent, "text", [])]  # Each node that stays, and the texts that are added after it.
        for child in parent:
            if child.tag == XINCLUDE_FALLBACK:
                raise FatalIncludeError(f"xi:fallback tag must be child of xi:include ({child.tag!r})")
            if child.tag != XINCLUDE_INCLUDE:
                expand(child, base, chain)
                runs.append((child, "tail", []))
                continue
            if isinstance(found := fetch(child, base, chain), str):
                runs[-1][2].append(found)
            else:
                runs.append((found, "tail", []))
            runs[-1][2].extend(filter(None, [child.tail]))
        for node, field, texts in runs:
            if texts:
                setattr(node, field, "".join([getattr(node, field) or "", *texts]))
        parent[:] = [run[0] for run in runs[1:]]

    expand(elem.getroot() if hasattr(elem, "getroot") else elem, base_url, ())
