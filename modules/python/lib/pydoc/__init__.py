"""Documentation as text, for help(). There is no HTML, server, search or language reference."""

from __future__ import annotations

import builtins
import inspect
import sys
from importlib import import_module

from ._facts import classify_class_attrs, classname, describe, getdoc, isdata, splitdoc, stripid, visiblename
from ._text import TextDoc, _PlainTextDoc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["help"]

text, plaintext = TextDoc(), _PlainTextDoc()


class ErrorDuringImport(Exception):
    """A module was found, and raised an exception."""

    def __init__(self, filename: str, exc_info: Any) -> None:
        self.value = exc_info[1] if isinstance(exc_info, tuple) else exc_info
        self.filename, self.exc, self.tb = filename, type(self.value), self.value.__traceback__

    def __str__(self) -> str:
        return f"problem in {self.filename} - {self.exc.__name__}: {self.value}"


def safeimport(path: str, forceload: int = 0) -> Any:
    """Return a module, or None if there is none of that name."""
    if forceload and path.partition(".")[0] not in sys.stdlib_module_names:
        for name in [name for name in sys.modules if f"{name}.".startswith(f"{path}.")]:
            del sys.modules[name]
    try:
        return import_module(path)
    except BaseException as error:
        if isinstance(error, ImportError) and error.name == path:
            return None
        where = error.filename if isinstance(error, SyntaxError) else None
        raise ErrorDuringImport(where or path, error) from error


def importfile(path: str) -> Any:
    """Run a source file, and return it as a module."""
    from importlib.machinery import SourceFileLoader
    from importlib.util import module_from_spec, spec_from_file_location
    from os.path import basename, splitext

    name = splitext(basename(path))[0]
    spec: Any = spec_from_file_location(name, path, loader=SourceFileLoader(name, path))
    module = sys.modules[name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException as error:
        sys.modules.pop(name, None)
        raise ErrorDuringImport(path, error) from error
    return module


def locate(path: str, forceload: int = 0) -> Any:
    """Return what a dotted name stands for, importing as much of it as is modules, or None."""
    names, found, used = [name for name in path.split(".") if name], builtins, 0
    while used < len(names) and (module := safeimport(".".join(names[: used + 1]), forceload)):
        found, used = module, used + 1
    for name in names[used:]:
        if not hasattr(found, name):
            return None
        found = getattr(found, name)
    return found


def resolve(thing: Any, forceload: int = 0) -> tuple[Any, str | None]:
    """Return an object and its name, given either."""
    if not isinstance(thing, str):
        name = getattr(thing, "__name__", None)
        return thing, name if isinstance(name, str) else None
    if (found := locate(thing, forceload)) is None and thing != "None":
        raise ImportError(
            f"No Python documentation found for {thing!r}.\n"
            "Use help() to get the interactive help utility.\nUse help(str) for help on the str class."
        )
    return found, thing


def render_doc(
    thing: Any, title: str = "Python Library Documentation: %s", forceload: int = 0, renderer: Any = None
) -> str:
    """Return the documentation of an object, or of what a dotted name stands for."""
    found, name = resolve(thing, forceload)
    subject, module = describe(found), inspect.getmodule(found)
    if name and "." in name:
        subject += " in " + name.rpartition(".")[0]
    elif module and module is not found:
        subject += " in module " + module.__name__
    kinds = inspect.ismodule, inspect.isclass, inspect.isroutine, inspect.isdatadescriptor
    if not any(test(found) for test in kinds) and not getdoc(found):
        if hasattr(found, "__origin__"):
            found = found.__origin__
        else:
            found, subject = type(found), subject + " object"
    return f"{title % subject}\n\n{(renderer or text).document(found, name)}"


def plain(text: str) -> str:
    """Return text without its overstrikes."""
    import re

    return re.sub(".\b", "", text)


def pager(text: str, title: str = "") -> None:
    """Write text to stdout. No program can be started to page it."""
    sys.stdout.write(plain(text))


plainpager = plain_pager = pager


def getpager() -> Callable[..., None]:
    return plainpager


def doc(
    thing: Any,
    title: str = "Python Library Documentation: %s",
    forceload: int = 0,
    output: Any = None,
    is_cli: bool = False,
) -> None:
    """Show the documentation of an object, or write it to output."""
    try:
        page = render_doc(thing, title, forceload, plaintext)
    except ImportError as error:
        if is_cli:
            raise
        page = str(error) + "\n" * (output is None)
    (pager if output is None else output.write)(page)


class Helper:
    """The class of help."""

    def __init__(self, input: Any = None, output: Any = None) -> None:
        self._output = output

    def __repr__(self) -> str:
        return "<pydoc.Helper instance>"

    def __call__(self, request: Any = ...) -> None:
        if request is ...:
            raise NotImplementedError("help() has no interactive mode: give it an object or a name")
        self.help(request)

    def help(self, request: Any, is_cli: bool = False) -> None:
        if isinstance(request, str):
            from keyword import iskeyword

            request = request.strip()
            if request in ("True", "False", "None"):
                request = getattr(builtins, request)
            elif iskeyword(request) or request.partition(" ")[0] in ("keywords", "modules", "symbols", "topics"):
                raise NotImplementedError(f"help({request!r}) is not available: there is no reference or index")
        doc(request, "Help on %s:", output=self._output, is_cli=is_cli)
        (self._output or sys.stdout).write("\n")


help = Helper()
