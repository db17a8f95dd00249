"""Warnings, and the filters that decide which are shown."""

from __future__ import annotations

import sys

from _types import builtin as _builtin
from _undo import Undo as _Undo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "warn",
    "warn_explicit",
    "showwarning",
    "formatwarning",
    "filterwarnings",
    "simplefilter",
    "resetwarnings",
    "catch_warnings",
    "deprecated",
]

filters: list[tuple] = [
    ("default", None, DeprecationWarning, "__main__", 0),
    *[
        ("ignore", None, quiet, None, 0)
        for quiet in (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)
    ],
]
defaultaction = "default"
onceregistry: dict = {}
_generation = 1  # Counts changes to the filters, each of which makes warnings already seen new again.
_recording: list | None = None


def _filters_mutated() -> None:
    global _generation
    _generation += 1


class WarningMessage:
    """A warning with the place that gave it."""

    def __init__(
        self,
        message: Any,
        category: Any,
        filename: str,
        lineno: int,
        file: Any = None,
        line: str | None = None,
        source: Any = None,
    ) -> None:
        self.message, self.category, self.filename, self.lineno = message, category, filename, lineno
        self.file, self.line, self.source = file, line, source

    def __str__(self) -> str:
        kind = self.category.__name__ if self.category else None
        return (
            f"{{message : {self.message!r}, category : {kind!r}, "
            f"filename : {self.filename!r}, lineno : {self.lineno}, line : {self.line!r}}}"
        )


def formatwarning(message: Any, category: type, filename: str, lineno: int, line: str | None = None) -> str:
    """Return the text that shows a warning."""
    if line is None:
        import linecache

        line = linecache.getline(filename, lineno)
    return f"{filename}:{lineno}: {category.__name__}: {message}\n" + (f"  {line.strip()}\n" if line else "")


def showwarning(
    message: Any, category: type, filename: str, lineno: int, file: Any = None, line: str | None = None
) -> None:
    """Write a warning to a file, by default standard error."""
    if _recording is not None:
        _recording.append(WarningMessage(message, category, filename, lineno, file, line))
    elif (target := sys.stderr if file is None else file) is not None:
        try:
            target.write(formatwarning(message, category, filename, lineno, line))
        except OSError:
            return


_own_showwarning = showwarning


def _install(action: str, message: Any, category: Any, module: Any, lineno: int, append: bool) -> None:
    if action not in ("error", "ignore", "always", "default", "module", "once"):
        raise ValueError(f"invalid action: {action!r}")
    if not isinstance(lineno, int):
        raise TypeError("lineno must be an int")
    if lineno < 0:
        raise ValueError("lineno must be an int >= 0")
    entry = action, message, category, module, lineno
    if not append:
        filters[:] = [entry, *[other for other in filters if other != entry]]
    elif entry not in filters:
        filters.append(entry)
    _filters_mutated()


def filterwarnings(
    action: str, message: str = "", category: type = Warning, module: str = "", lineno: int = 0, append: bool = False
) -> None:
    """Add a filter whose message and module are regular expressions."""
    import re

    for name, pattern in (("message", message), ("module", module)):
        if not isinstance(pattern, str):
            raise TypeError(f"{name} must be a string")
    if not (isinstance(category, type) and issubclass(category, Warning)):
        raise TypeError("category must be a Warning subclass")
    _install(
        action,
        re.compile(message, re.I) if message else None,
        category,
        re.compile(module) if module else None,
        lineno,
        append,
    )


def simplefilter(action: str, category: type = Warning, lineno: int = 0, append: bool = False) -> None:
    """Add a filter for every message and module."""
    _install(action, None, category, None, lineno, append)


def resetwarnings() -> None:
    """Remove all filters."""
    filters.clear()
    _filters_mutated()


@_builtin
def warn(
    message: Any, category: Any = None, stacklevel: int = 1, source: Any = None, *, skip_file_prefixes: tuple = ()
) -> None:
    """Give a warning, blaming the caller stacklevel frames out."""
    category = type(message) if isinstance(message, Warning) else UserWarning if category is None else category
    if not (isinstance(category, type) and issubclass(category, Warning)):
        raise TypeError(f"category must be a Warning subclass, not '{type(category).__name__}'")
    if not isinstance(skip_file_prefixes, tuple):
        raise TypeError(f"warn() argument 'skip_file_prefixes' must be tuple, not {type(skip_file_prefixes).__name__}")
    frame = sys._getframe().f_back
    steps = max(stacklevel, 2 if skip_file_prefixes else 1) - 1
    while frame and steps:
        frame = frame.f_back
        steps -= not (frame and frame.f_code.co_filename.startswith(skip_file_prefixes))
    space, filename, lineno = (
        (frame.f_globals, frame.f_code.co_filename, frame.f_lineno) if frame else (vars(sys), "<sys>", 0)
    )
    seen = space.setdefault("__warningregistry__", {})
    warn_explicit(message, category, filename, lineno, space.get("__name__", "<string>"), seen, source=source)


def _fits(pattern: Any, text: str) -> bool:
    return pattern is None or (pattern == text if isinstance(pattern, str) else bool(pattern.match(text)))


@_builtin
def warn_explicit(
    message: Any,
    category: Any,
    filename: str,
    lineno: int,
    module: str | None = None,
    registry: dict | None = None,
    module_globals: Any = None,
    source: Any = None,
) -> None:
    """Give a warning that blames a stated place."""
    if not isinstance(filename, str):
        given = "None" if filename is None else type(filename).__name__
        raise TypeError(f"warn_explicit() argument 'filename' must be str, not {given}")
    if module_globals is not None and not isinstance(module_globals, dict):
        raise TypeError(f"module_globals must be a dict, not '{type(module_globals).__name__}'")
    if registry is not None and not isinstance(registry, dict):
        raise TypeError("'registry' must be a dict or None")
    text = str(message)
    warning = message if isinstance(message, Warning) else category(message)
    category = type(warning)
    module = (filename.removesuffix(".py") or "<unknown>") if module is None else module
    seen = {} if registry is None else registry
    if seen.get("version") != _generation:
        seen.clear()
        seen["version"] = _generation
    if seen.get((text, category, lineno)):
        return
    action = defaultaction
    for chosen, by_text, by_category, by_module, by_line in filters:
        if (
            issubclass(category, by_category)
            and by_line in (0, lineno)
            and _fits(by_text, text)
            and _fits(by_module, module)
        ):
            action = chosen
            break
    if action == "error":
        raise warning
    if action == "ignore":
        return
    if action != "always":
        seen[text, category, lineno] = True
    if action in ("once", "module"):
        wider = onceregistry if action == "once" else seen
        if wider.get((text, category)):
            return
        wider[text, category] = True
    showwarning(warning, category, filename, lineno, None, None)


def _reinstate(*saved: Any) -> None:
    global filters, showwarning, _recording
    filters, showwarning, _recording = saved
    _filters_mutated()


class catch_warnings:
    """Restores the filters after the block, and can record its warnings."""

    def __init__(
        self,
        *,
        record: bool = False,
        module: Any = None,
        action: str | None = None,
        category: type = Warning,
        lineno: int = 0,
        append: bool = False,
    ) -> None:
        self._record = record
        self._filter = None if action is None else (action, category, lineno, append)
        self._entered = False  # Subclasses, such as pytest's, read and reset it.

    def __repr__(self) -> str:
        return f"{type(self).__name__}({'record=True' if self._record else ''})"

    def __enter__(self) -> list | None:
        global filters, showwarning, _recording
        if self._entered:
            raise RuntimeError(f"Cannot enter {self!r} twice")
        self._entered = True
        self._restore = _Undo(_reinstate, filters, showwarning, _recording)
        filters = filters.copy()
        _filters_mutated()
        if self._filter:
            simplefilter(*self._filter)
        if not self._record:
            return None
        showwarning, _recording = _own_showwarning, []
        return _recording

    def __exit__(self, *exc_info: Any) -> None:
        if not self._entered:
            raise RuntimeError(f"Cannot exit {self!r} without entering first")
        self._restore()


class deprecated:
    """A decorator that warns whenever its function or class is used."""

    def __init__(self, message: str, /, *, category: Any = DeprecationWarning, stacklevel: int = 1) -> None:
        if not isinstance(message, str):
            raise TypeError(f"Expected an object of type str for 'message', not {type(message).__name__!r}")
        self.message, self.category, self.stacklevel = message, category, stacklevel

    def _warn(self) -> None:
        warn(self.message, self.category, self.stacklevel + 2)

    def __call__(self, arg: Any, /) -> Any:
        if self.category is not None:
            if not callable(arg):
                raise TypeError(
                    f"@deprecated decorator with non-None category must be applied to a class or callable, not {arg!r}"
                )
            arg = self._watch_class(arg) if isinstance(arg, type) else self._watch_function(arg)
        arg.__deprecated__ = self.message
        return arg

    def _watch_function(self, function: Any) -> Any:
        import inspect
        from functools import wraps

        function.__deprecated__ = self.message

        @wraps(function)
        def watched(*args: Any, **kwargs: Any) -> Any:
            self._warn()
            return function(*args, **kwargs)

        return inspect.markcoroutinefunction(watched) if inspect.iscoroutinefunction(function) else watched

    def _watch_class(self, target: Any) -> type:
        from functools import wraps

        make, adopt = target.__new__, target.__init_subclass__

        @wraps(make)
        def __new__(cls: Any, /, *args: Any, **kwargs: Any) -> Any:
            if cls is target:
                self._warn()
            if make is not object.__new__:
                return make(cls, *args, **kwargs)
            if (args or kwargs) and cls.__init__ is object.__init__:
                raise TypeError(f"{cls.__name__}() takes no arguments")
            return make(cls)

        def __init_subclass__(cls: type, **kwargs: Any) -> Any:
            self._warn()
            return adopt.__func__(cls, **kwargs) if hasattr(adopt, "__func__") else adopt(**kwargs)

        __new__.__deprecated__ = __init_subclass__.__deprecated__ = self.message
        target.__new__, target.__init_subclass__ = staticmethod(__new__), classmethod(__init_subclass__)
        return target


def _deprecated(name: str, *, remove: tuple) -> None:
    warn(f"{name!r} is deprecated and slated for removal in Python {remove[0]}.{remove[1]}", DeprecationWarning, 3)


class _OptionError(Exception):
    """An option of -W is malformed."""


def _getaction(action: str) -> str:
    """Return the action that a word abbreviates."""
    from _warning_options import expand_action

    return expand_action(action)


if sys.warnoptions:
    from _warning_options import install as _install_options

    _install_options(sys.warnoptions, filterwarnings)
