"""What there is to say of an object, whatever the layout."""

from __future__ import annotations

import inspect
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BOOKKEEPING = """author builtins cached credits date doc file firstlineno loader module name package path qualname
    slots spec static_attributes version"""
_HIDDEN = {f"__{name}__" for name in _BOOKKEEPING.split()}


def _own_doc(thing: Any) -> Any:
    """Return a docstring, unless it is only that of the object's class."""
    try:
        doc = object.__getattribute__(thing, "__doc__")
    except AttributeError:
        return None
    return None if thing is not type and isinstance(doc, str) and doc == type(thing).__doc__ else doc


def getdoc(object: Any) -> str:
    """Return an object's docstring, which a method may inherit, or else the comments above it."""
    doc = _own_doc(object)
    if doc is None and (inspect.isroutine(object) or isinstance(object, property)):
        doc = inspect.getdoc(object)
        doc = None if doc == inspect.getdoc(type(object)) else doc
    found = inspect.cleandoc(doc) if isinstance(doc, str) else ""
    return re.sub("^ *\n", "", (found or inspect.getcomments(object) or "").rstrip())


def splitdoc(doc: str) -> tuple[str, str]:
    """Return a docstring's summary, if a blank line sets one apart, and the rest."""
    first, *others = doc.strip().split("\n")
    return ("", doc.strip()) if others and others[0].strip() else (first, "\n".join(others[1:]))


def classname(object: Any, modname: str | None) -> str:
    """Return a class's name as code in a module would write it."""
    return object.__name__ if object.__module__ == modname else f"{object.__module__}.{object.__name__}"


def isdata(object: Any) -> bool:
    kinds = inspect.ismodule, inspect.isclass, inspect.isroutine, inspect.isframe, inspect.istraceback, inspect.iscode
    return not any(test(object) for test in kinds)


def stripid(text: str) -> str:
    """Return a repr without its address."""
    return re.sub("(?i) at 0x[0-9a-f]{6,16}(>+)$", r"\1", text)


def visiblename(name: str, all: Any = None, obj: Any = None) -> bool:
    """Tell whether documentation shows a name."""
    if name.startswith("__") and name.endswith("__"):
        return name not in _HIDDEN
    if name.startswith("_") and hasattr(obj, "_fields"):
        return True
    return not name.startswith("_") if all is None else name in all


def describe(thing: Any) -> str:
    """Return an object's kind and name."""
    if inspect.ismodule(thing):
        kind = "package" if hasattr(thing, "__path__") else "module"
        return f"{kind if hasattr(thing, '__file__') or kind == 'package' else 'built-in module'} {thing.__name__}"
    for kind, test in ("getset", inspect.isgetsetdescriptor), ("member", inspect.ismemberdescriptor):
        if test(thing):
            return f"{kind} descriptor {thing.__objclass__.__module__}.{thing.__objclass__.__name__}.{thing.__name__}"
    kinds: dict[str, Any] = {
        "built-in function": inspect.isbuiltin,
        "class": inspect.isclass,
        "function": inspect.isfunction,
        "method": inspect.ismethod,
    }
    return next((f"{kind} {thing.__name__}" for kind, test in kinds.items() if test(thing)), type(thing).__name__)


def classify_class_attrs(object: type) -> list[tuple[str, str, type, Any]]:
    """Return the name, kind, defining class and value of each attribute of a class."""
    found = []
    for name, kind, owner, value in inspect.classify_class_attrs(object):
        label: str = kind
        if inspect.isdatadescriptor(value):
            label = "readonly property" if isinstance(value, property) and value.fset is None else "data descriptor"
        elif kind == "method" and (inspect.ismethod(value) or inspect.isbuiltin(value)):
            label = "static method"
        found.append((name, label, owner, value))
    return found
