"""Finds implementations of the DOM."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

well_known_implementations = {"minidom": "xml.dom.minidom"}
registered: dict = {}


def registerDOMImplementation(name: str, factory: Any) -> None:
    registered[name] = factory


def _pairs(features: str) -> list:
    """Read names, each of which may be followed by a version."""
    pairs: list = []
    for word in features.split():
        if not word[0].isdigit():
            pairs.append((word, None))
        elif pairs and pairs[-1][1] is None:
            pairs[-1] = pairs[-1][0], word
        else:
            raise ValueError(f"bad feature name: {word!r}")
    return pairs


def getDOMImplementation(name: str | None = None, features: Any = ()) -> Any:
    """Return the implementation of that name, or else the first that has the features."""
    import os

    if name in well_known_implementations:
        return __import__(well_known_implementations[name], fromlist=["*"]).getDOMImplementation()
    if name := name or os.environ.get("PYTHON_DOM"):
        return getDOMImplementation(name) if name in well_known_implementations else registered[name]()
    wanted = _pairs(features) if isinstance(features, str) else features
    for known in (*registered, *well_known_implementations):
        found = getDOMImplementation(known)
        if all(found.hasFeature(*pair) for pair in wanted):
            return found
    raise ImportError("no suitable DOM implementation found")
