"""Lines of source files, read once."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["getline", "clearcache", "checkcache", "lazycache"]

# A file's entry is (size, mtime, lines, path), or (get_source,) until its loader has been asked.
cache: dict[str, tuple] = {}


def clearcache() -> None:
    cache.clear()


def getline(filename: str, lineno: int, module_globals: dict | None = None) -> str:
    """Return a line of a file, counting from 1, or an empty string."""
    lines = getlines(filename, module_globals)
    return lines[lineno - 1] if 0 < lineno <= len(lines) else ""


def getlines(filename: str, module_globals: dict | None = None) -> list[str]:
    entry = cache.get(filename, ())
    return entry[2] if len(entry) > 1 else updatecache(filename, module_globals)


def _stamp(path: str) -> tuple:
    import os

    status = os.stat(path)
    return status.st_size, status.st_mtime


def checkcache(filename: str | None = None) -> None:
    """Forget files that have changed."""
    for name in list(cache) if filename is None else [filename]:
        entry = cache.get(name, ())
        if len(entry) > 1 and entry[1] is not None:
            try:
                if _stamp(entry[3]) != entry[:2]:
                    del cache[name]
            except (OSError, ValueError):
                del cache[name]


def _split(text: str) -> list[str]:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    return [line + "\n" for line in lines.split("\n")] if text else []


def _decode(data: bytes) -> str:
    for line in data.splitlines()[:2]:
        if line.lstrip().startswith(b"#") and b"coding" in line:
            import re

            if declared := re.search(rb"coding[:=]\s*([-\w.]+)", line):
                return data.decode(declared[1].decode())
    return data.decode().removeprefix("\ufeff")


def updatecache(filename: str, module_globals: dict | None = None) -> list[str]:
    """Read a file again, and return its lines."""
    if len(cache.get(filename, ())) > 1:
        del cache[filename]
    if not filename or (filename[0], filename[-1]) == ("<", ">"):
        return []
    # The interpreter keeps the text of what it compiled, which a script may have no grant to read.
    text = sys._getsource(filename) if hasattr(sys, "_getsource") else None
    try:
        stamp: tuple = (0, None)
        if text is None:
            try:
                with open(filename, "rb") as file:
                    text, stamp = _decode(file.read()), _stamp(filename)
            except OSError:
                text = cache[filename][0]() if lazycache(filename, module_globals) else None
    except (ImportError, LookupError, OSError, ValueError):
        return []
    if text is None:
        return []
    cache[filename] = (*stamp, _split(text), filename)
    return cache[filename][2]


def lazycache(filename: str, module_globals: Any) -> bool:
    """Note how to get a module's source from its loader, without getting it yet."""
    if filename not in cache and module_globals and "__name__" in module_globals and filename[:1] not in ("", "<"):
        loader = getattr(module_globals.get("__spec__"), "loader", None) or module_globals.get("__loader__")
        if hasattr(loader, "get_source"):
            name = module_globals["__name__"]
            cache[filename] = (lambda: loader.get_source(name),)
    return len(cache.get(filename, ())) == 1
