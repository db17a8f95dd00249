"""The layout of documentation as text."""

from __future__ import annotations

import inspect
import reprlib

from ._facts import classify_class_attrs, classname, getdoc, isdata, splitdoc, stripid, visiblename

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_HEADINGS = {
    "method": "Methods",
    "class method": "Class methods",
    "static method": "Static methods",
    "readonly property": "Readonly properties",
    "data descriptor": "Data descriptors",
    "data": "Data and other attributes",
}
_MAX_SUBCLASSES = 4
_WIDTH = 80


class _Brief(reprlib.Repr):
    def repr_instance(self, x: Any, level: int) -> str:
        try:
            text = stripid(repr(x))
        except Exception:
            return f"<{type(x).__name__} instance>"
        head = (self.maxother - 3) // 2
        return text if len(text) <= self.maxother else f"{text[:head]}...{text[head + 3 - self.maxother :]}"


def _signature(thing: Any) -> str | None:
    """Return a signature, with a line for each parameter if it does not fit beside its name."""
    name = thing.__name__
    try:
        return inspect.signature(thing).format(max_width=None if name == "<lambda>" else _WIDTH - len(name))
    except (TypeError, ValueError):
        return None


def _origin(routine: Any, module: str | None, owner: type | None, holder: type | None) -> str:
    """Say where a routine comes from, if that is not the class that lists it or the one that holds it."""
    bound = getattr(routine, "__self__", None)
    if bound is not None and not inspect.ismodule(bound):
        if not inspect.isclass(bound):
            return f" method of {classname(type(bound), module)} instance"
        return "" if bound is owner else f" class method of {classname(bound, module)}"
    home = getattr(routine, "__objclass__", owner)
    if owner is None and home is not None:
        return f" unbound {classname(home, module)} method"
    if holder is not None and inspect.isfunction(routine):
        parent = f"{routine.__module__}.{routine.__qualname__}".rpartition(".")[0]
        if parent != f"{holder.__module__}.{holder.__qualname__}":
            return f" from {parent.removeprefix(f'{module}.')}" if parent != module else ""
    return ""


class TextDoc:
    """Lays out the documentation of an object, with headings overstruck."""

    repr = _Brief(maxlist=20, maxtuple=20, maxdict=10, maxstring=100, maxother=100).repr

    def bold(self, text: str) -> str:
        return "".join(f"{c}\b{c}" for c in text)

    def indent(self, text: str, prefix: str = "    ") -> str:
        return "\n".join((prefix + line).rstrip() for line in text.split("\n")) if text else ""

    def section(self, title: str, contents: str) -> str:
        return f"{self.bold(title)}\n{self.indent(contents).rstrip()}\n\n"

    def document(self, object: Any, name: str | None = None, *args: Any) -> str:
        if inspect.ismodule(object):
            return self.docmodule(object, name, *args)
        if inspect.isclass(object):
            return self.docclass(object, name, *args)
        if inspect.isroutine(object) and hasattr(object, "__name__"):
            return self.docroutine(object, name, *args)
        return (self.docdata if inspect.isdatadescriptor(object) else self.docother)(object, name, *args)

    def docmodule(self, object: Any, name: str | None = None, *ignored: Any) -> str:
        name, exported = object.__name__, getattr(object, "__all__", None)
        summary, description = splitdoc(getdoc(object))
        classes, functions, data = {}, [], []
        for key, value in inspect.getmembers(object):
            if not visiblename(key, exported, object):
                continue
            if isdata(value):
                data.append(self.docother(value, key, name, maxlen=70))
            elif exported is None and not inspect.isbuiltin(value) and inspect.getmodule(value) not in (None, object):
                continue
            elif inspect.isclass(value):
                classes[key] = value
            elif inspect.isroutine(value):
                functions.append(self.document(value, key, name))
        tree = self.formattree(inspect.getclasstree(list(classes.values()), True), name)
        sections = {
            "NAME": f"{name} - {summary}" if summary else name,
            "DESCRIPTION": description,
            "PACKAGE CONTENTS": "\n".join(sorted(self._contents(object))),
            "CLASSES": "\n".join([tree, *(self.docclass(c, key, name) for key, c in classes.items())]),
            "FUNCTIONS": "\n".join(functions),
            "DATA": "\n".join(data),
            **{key.upper(): str(getattr(object, f"__{key}__", "")) for key in ("version", "date", "author", "credits")},
            "FILE": getattr(object, "__file__", None) or "(built-in)",
        }
        return "".join(self.section(title, body) for title, body in sections.items() if body)

    def _contents(self, module: Any) -> Iterator[str]:
        if hasattr(module, "__path__"):
            from pkgutil import iter_modules

            for found in iter_modules(module.__path__):
                yield found.name + " (package)" * found.ispkg

    def formattree(self, tree: list, modname: str | None, parent: type | None = None, prefix: str = "") -> str:
        """Lay out what inspect.getclasstree returns."""
        lines, last = [], None
        for entry in tree:
            if isinstance(entry, list):
                lines.append(self.formattree(entry, modname, last, prefix + "    "))
                continue
            last, bases = entry
            listed = "" if bases in ((), (parent,)) else f"({', '.join(classname(b, modname) for b in bases)})"
            lines.append(f"{prefix}{classname(last, modname)}{listed}\n")
        return "".join(lines)

    def docclass(self, object: Any, name: str | None = None, mod: str | None = None, *ignored: Any) -> str:
        real, module = object.__name__, object.__module__
        name = name or real
        title = f"class {self.bold(real)}" if name == real else f"{self.bold(name)} = class {real}"
        if object.__bases__:
            title += f"({', '.join(classname(base, module) for base in object.__bases__)})"
        parts = []
        if (signature := _signature(object)) not in (None, "()"):
            parts.append(f"{name}{signature}\n")
        if doc := getdoc(object):
            parts.append(doc + "\n")
        if len(object.__mro__) > 2:
            parts += ["Method resolution order:", *(f"    {classname(c, module)}" for c in object.__mro__), ""]
        children = (c.__name__ for c in type.__subclasses__(object) if c.__module__ == "builtins")
        if names := sorted((child for child in children if child[0] != "_"), key=str.lower):
            parts += ["Built-in subclasses:", *(f"    {child}" for child in names[:_MAX_SUBCLASSES])]
            if len(names) > _MAX_SUBCLASSES:
                parts.append(f"    ... and {len(names) - _MAX_SUBCLASSES} other subclasses")
            parts.append("")
        if members := f"\n{'-' * 70}\n".join(self._members(object, mod)):
            parts.append(members)
        body = self.indent("\n".join(parts).rstrip(), " |  ")
        return f"{title}\n{body}\n" if body else f"{title}\n"

    def _members(self, cls: Any, module: str | None) -> Iterator[str]:
        """Yield a block for each kind of attribute that each class in the MRO gives."""
        fields = getattr(cls, "_fields", ())
        order = {field: i - len(fields) for i, field in enumerate(fields)} if isinstance(fields, tuple) else {}
        groups: dict[type, dict[str, list]] = {owner: {} for owner in cls.__mro__}
        for name, kind, owner, value in sorted(classify_class_attrs(cls), key=lambda a: (order.get(a[0], 0), a[0])):
            if visiblename(name, obj=cls) and (owner is not object or cls is object):
                value = value if kind in ("data descriptor", "readonly property") else getattr(cls, name, value)
                entry = self._member(value, name, kind, module, cls, owner)
                groups.setdefault(owner, {}).setdefault(kind, []).append(entry)
        for owner, kinds in groups.items():
            source = "defined here" if owner is cls else f"inherited from {classname(owner, cls.__module__)}"
            for kind, heading in _HEADINGS.items():
                if kind in kinds:
                    yield "\n".join([f"{heading} {source}:\n", *kinds[kind]])

    def _member(self, value: Any, name: str, kind: str, module: str | None, cls: type, owner: type) -> str:
        if kind == "data":
            return self.docother(value, name, module, maxlen=70, doc=getdoc(value) if callable(value) else "") + "\n"
        return self.document(value, name, module, cls, owner)

    def docroutine(
        self, object: Any, name: str | None = None, mod: str | None = None, cl: Any = None, homecls: Any = None
    ) -> str:
        real, signature = object.__name__, _signature(object) or "(...)"
        name = name or real
        title, doc = self.bold(name), getdoc(object)
        if real == "<lambda>":
            title, signature = f"{title} lambda ", signature if object.__annotations__ else signature[1:-1]
        elif name != real:
            title += f" = {real}"
            if cl and inspect.getattr_static(cl, real, None) is object:  # It is listed under its own name too.
                doc, homecls = "", None
        if inspect.iscoroutinefunction(object) or inspect.isasyncgenfunction(object):
            title = "async " + title
        return f"{title}{signature}{_origin(object, mod, cl, homecls)}\n" + (self.indent(doc) + "\n" if doc else "")

    def docdata(self, object: Any, name: str | None = None, *ignored: Any) -> str:
        return "".join(line + "\n" for line in (self.bold(name or ""), self.indent(getdoc(object))) if line)

    def docother(
        self,
        object: Any,
        name: str | None = None,
        *ignored: Any,
        maxlen: int | None = None,
        doc: str | None = None,
    ) -> str:
        shown, used = self.repr(object), len(name) + 3 if name else 0
        if maxlen and used + len(shown) > maxlen:
            shown = shown[: maxlen - used - len(shown)] + "..."
        line = f"{self.bold(name)} = {shown}" if name else shown
        return f"{line}\n{self.indent(doc)}\n" if (doc := doc or getdoc(object)) else line


class _PlainTextDoc(TextDoc):
    def bold(self, text: str) -> str:
        return text
