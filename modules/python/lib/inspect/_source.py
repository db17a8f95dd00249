"""Where objects were defined, and their source text."""

from __future__ import annotations

import linecache
import sys

from ._objects import isclass, iscode, isframe, isfunction, ismethod, ismodule, istraceback, unwrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "inspect"


def _code_of(value: Any) -> Any:
    for test, field in (
        (ismethod, "__func__"),
        (isfunction, "__code__"),
        (istraceback, "tb_frame"),
        (isframe, "f_code"),
    ):
        value = getattr(value, field) if test(value) else value
    return value


def getfile(object: Any) -> str:
    """Name the file that defined an object."""
    if ismodule(object) or isclass(object):
        home = sys.modules.get(object.__module__) if isclass(object) else object
        if path := getattr(home, "__file__", None):
            return path
        if isclass(object) and object.__module__ == "__main__":
            raise OSError("source code not available")
        raise TypeError(f"{object!r} is a built-in {'class' if isclass(object) else 'module'}")
    if not iscode(code := _code_of(object)):
        raise TypeError(
            f"module, class, method, function, traceback, frame, or code object was expected, got {type(code).__name__}"
        )
    return code.co_filename


def _lines_of(object: Any) -> list[str]:
    """Return the lines of an object's file, or else those that its module's loader has."""
    if lines := linecache.getlines(path := getfile(object)):
        return lines
    home = getmodule(object, path)
    return linecache.getlines(path, vars(home)) if getattr(home, "__file__", None) == path else []


def getsourcefile(object: Any) -> str | None:
    path = getfile(object)
    return path if _lines_of(object) or path in linecache.cache else None


def getabsfile(object: Any, _filename: str | None = None) -> str:
    from os.path import abspath

    return abspath(_filename or getfile(object))


def getmodulename(path: str) -> str | None:
    stem, _, suffix = str(path).rpartition("/")[2].rpartition(".")
    return stem if suffix in ("py", "pyc") else None


def getmodule(object: Any, _filename: str | None = None) -> Any:
    """Return the module that defined an object, or None."""
    if ismodule(object) or hasattr(object, "__module__"):
        return object if ismodule(object) else sys.modules.get(object.__module__)
    path = _filename or getattr(_code_of(object), "co_filename", None)
    return path and next((each for each in list(sys.modules.values()) if getattr(each, "__file__", None) == path), None)


def findsource(object: Any) -> tuple[list[str], int]:
    """Return the lines of an object's file, and the index of its first."""
    lines = _lines_of(object)
    if not lines:
        raise OSError("could not get source code")
    if isclass(object) and "__firstlineno__" not in vars(object):
        raise OSError("source code not available")
    return lines, 0 if ismodule(object) else (
        object.__firstlineno__ if isclass(object) else _code_of(object).co_firstlineno
    ) - 1


def indentsize(line: str) -> int:
    return len(line.expandtabs()) - len(line.expandtabs().lstrip())


def _parses(lines: list[str]) -> bool:
    import ast

    try:
        ast.parse("if 1:\n" * bool(indentsize(lines[0])) + "".join(lines))
    except SyntaxError:
        return False
    return True


def getblock(lines: list[str]) -> list[str]:
    """Return the first statement of lines: it ends where the indentation returns, unless inside a string or bracket."""
    margin, end = indentsize(lines[0]), 1
    for at, line in enumerate(lines[1:], 1):
        inner = indentsize(line) > margin
        if line.strip() and (inner or not line.lstrip().startswith("#")):
            if not inner and _parses(lines[:end]):
                break
            end = at + 1
    return lines[:end] if _parses(lines[:end]) else lines[:1]


def getsourcelines(object: Any) -> tuple[list[str], int]:
    """Return an object's lines, and the number of the first."""
    target = unwrap(object)
    lines, start = findsource(target)
    whole = ismodule(target) or getattr(_code_of(target), "co_name", None) == "<module>"
    return (lines, 0) if whole else (getblock(lines[start:]), start + 1)


def getsource(object: Any) -> str:
    return "".join(getsourcelines(object)[0])


def getcomments(object: Any) -> str | None:
    """Return the comment lines just above an object, or at the top of a module."""
    from itertools import takewhile

    try:
        lines, start = findsource(object)
    except (OSError, TypeError):
        return None
    step = 1 if ismodule(object) else -1
    nearby = lines[lines[0].startswith("#!") :] if step > 0 else lines[:start][::-1]
    return "".join([line.lstrip() for line in takewhile(lambda line: line.lstrip()[:1] == "#", nearby)][::step]) or None
