"""Where objects were defined, and their source text."""

from __future__ import annotations

import linecache
import sys

from ._blocks import BlockFinder, EndOfBlock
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
        home = sys.modules.get(getattr(object, "__module__", "")) if isclass(object) else object
        if path := getattr(home, "__file__", None):
            return path
        if isclass(object) and getattr(object, "__module__", None) == "__main__":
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
    known = _lines_of(object) or path in linecache.cache or getattr(getmodule(object, path), "__loader__", None)
    return path if known else None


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
    if ismodule(object):
        return lines, 0
    first = vars(object).get("__firstlineno__") if isclass(object) else _code_of(object).co_firstlineno
    if first is None:
        raise OSError("source code not available")
    if first > len(lines):
        raise OSError("lineno is out of bounds")
    return lines, first - 1


def indentsize(line: str) -> int:
    return len(line.expandtabs()) - len(line.expandtabs().lstrip())


def getblock(lines: list[str]) -> list[str]:
    """Return the first statement of lines."""
    from tokenize import generate_tokens

    finder = BlockFinder()
    try:
        for token in generate_tokens(iter(lines).__next__):
            finder.tokeneater(*token)
    except (EndOfBlock, IndentationError):  # The text may dedent to a margin that was set before it began.
        pass
    return lines[: finder.last]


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
