"""Python functions as tools: how they are declared to gopy, and how their arguments and exceptions cross."""

import ast
import builtins
import inspect
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any


class Pause(Exception):
    """Raised by a tool, it pauses the job. No `except` of the script's sees it, and a journal can resume it."""


@dataclass(frozen=True)
class Tool:
    """A function with another name or docstring than its own. A dotted name puts it in a module.

    With a JSON `schema`, gopy checks the arguments against that, and the function gets them by name.
    """

    function: Callable[..., Any]
    name: str | None = None
    doc: str | None = None
    schema: Mapping[str, Any] | None = None


# Functions, Tools and exception classes, or those by name.
Tools = Iterable[Callable[..., Any] | Tool] | Mapping[str, Callable[..., Any] | Tool]


class Function:
    """A tool as it is called."""

    def __init__(self, tool: Tool) -> None:
        self._function = tool.function
        inner, self._fixed = _within_partials(tool.function)
        self._signature = None if tool.schema is not None else _signature(tool.function, self._fixed)
        # A decorator shows the parameters of what it wraps, but may itself take them only as *args.
        self._by_position = hasattr(inner, "__code__") and inner.__code__.co_flags & inspect.CO_VARARGS
        self.is_async = any(map(inspect.iscoroutinefunction, (inner, type(inner).__call__)))
        doc = tool.doc if tool.doc is not None else inspect.getdoc(inner) or ""
        self.declaration: dict[str, Any] = {"doc": doc, "async": self.is_async}
        if tool.schema is not None:
            self.declaration["schema"] = dict(tool.schema)
        elif self._signature:
            self.declaration["params"] = _params(self._signature)
            if returns := _annotation(self._signature.return_annotation):
                self.declaration["doc"] = f"{doc}\n\nReturns {returns}."

    def __call__(self, args: list[Any], kwargs: dict[str, Any]) -> Any:
        """Gopy passes each named parameter by name, even one that must go by position."""
        if taken := self._fixed.intersection(kwargs):
            raise TypeError(f"got an unexpected keyword argument {min(taken)!r}")
        leading = []
        for p in self._signature.parameters.values() if self._signature else ():
            either = p.kind is p.POSITIONAL_OR_KEYWORD and p.name in kwargs
            if not (p.kind is p.POSITIONAL_ONLY or either and (args or self._by_position)):
                break
            leading.append(kwargs.pop(p.name, p.default))
        return self._function(*leading, *args, **kwargs)


class Toolbox:
    """The tools and exception classes of a job or a session."""

    def __init__(self, tools: Tools = ()) -> None:
        self.functions: dict[str, Function] = {}
        self._exceptions: dict[type, str] = {}
        named = [_named(t, n) for n, t in tools.items()] if isinstance(tools, Mapping) else [_named(t) for t in tools]
        for name, tool in named:
            if isinstance(tool.function, type) and issubclass(tool.function, Exception):
                self._exceptions[tool.function] = name
        self.declarations = [{"name": name, **self._declare(name, tool)} for name, tool in named]

    def _declare(self, name: str, tool: Tool) -> dict[str, Any]:
        if isinstance(tool.function, type) and tool.function in self._exceptions:
            doc = tool.doc or inspect.cleandoc(tool.function.__doc__ or "")
            return {"doc": doc, "base": self._nearest(tool.function.__mro__[1:])[1]}
        self.functions[name] = Function(tool)
        return self.functions[name].declaration

    def _nearest(self, classes: Iterable[type]) -> tuple[type, str]:
        """Return the first class that the script has too, and can make from a message, with its name there."""
        for each in classes:
            if each in self._exceptions:
                return each, self._exceptions[each]
            if each.__module__ == "builtins" and issubclass(each, Exception) and each.__name__ not in _ELABORATE:
                if getattr(builtins, each.__name__, None) is each:
                    return each, each.__name__
        return RuntimeError, "RuntimeError"

    def describe(self, error: BaseException) -> dict[str, str]:
        """Return the exception that the script gets for a tool's."""
        kind, name = self._nearest(type(error).__mro__)
        try:
            is_key = kind is type(error) and issubclass(kind, KeyError) and [*map(type, error.args)] == [str]
            message = error.args[0] if is_key else str(error)  # The script's KeyError adds the quotes again.
        except Exception:
            message = "<exception str() failed>"
        if kind is not type(error):
            message = f"{type(error).__name__}: {message}"
        return {"type": name, "message": message.encode(errors="backslashreplace").decode()}


# These take more than a message, or would end a loop or a coroutine that was not meant.
_ELABORATE = {
    "ExceptionGroup",
    "StopAsyncIteration",
    "StopIteration",
    "UnicodeDecodeError",
    "UnicodeEncodeError",
    "UnicodeTranslateError",
}


def _named(given: Callable[..., Any] | Tool, name: str | None = None) -> tuple[str, Tool]:
    tool = given if isinstance(given, Tool) else Tool(given)
    if not callable(tool.function):
        raise TypeError(f"a tool must be callable, not {type(tool.function).__name__}")
    name = name or tool.name or getattr(tool.function, "__name__", None)
    name = name or getattr(_within_partials(tool.function)[0], "__name__", "")
    if not isinstance(name, str) or not all(part.isidentifier() for part in name.split(".")):
        raise ValueError(f"the tool {tool.function!r} needs a name that a script can write, not {name!r}")
    return name, tool


def _within_partials(function: Callable[..., Any]) -> tuple[Callable[..., Any], set[str]]:
    """Return what is called in the end, and the keywords that the host has bound, which are not the script's."""
    fixed: set[str] = set()
    while isinstance(function, partial):
        fixed.update(function.keywords)
        function = function.func
    return function, fixed


def _signature(function: Callable[..., Any], fixed: set[str]) -> inspect.Signature | None:
    try:
        whole = inspect.signature(function)
    except ValueError:  # Some built-ins have none, and take whatever the script passes.
        return None
    shown = [p for p in whole.parameters.values() if p.kind is not p.KEYWORD_ONLY or p.name not in fixed]
    return whole.replace(parameters=shown)


class _Source(str):
    """Text that a signature shows as it is."""

    def __repr__(self) -> str:
        return self[:]


def _params(signature: inspect.Signature) -> str:
    """Return the parameter list. A default that is no plain literal stays here, and shows as an ellipsis."""
    params = []
    for p in signature.parameters.values():
        plain = type(p.default) in (type(None), bool, int, str) or type(p.default) is float and math.isfinite(p.default)
        default = p.default if plain or p.default is p.empty else _Source("...")
        params.append(p.replace(default=default, annotation=_Source(_annotation(p.annotation)) or p.empty))
    return str(inspect.Signature(params))[1:-1]


def _annotation(annotation: object) -> str:
    """Return it as one expression, or else ""."""
    if annotation is inspect.Parameter.empty:
        return ""
    try:
        text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
        return ast.unparse(ast.parse(text, mode="eval"))
    except (SyntaxError, ValueError):
        return ""
