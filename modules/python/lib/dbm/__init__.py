"""Files of keys and values, in the formats of dbm.sqlite3 and dbm.dumb."""

from __future__ import annotations

import builtins
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["open", "whichdb", "error"]

_Error = type("error", (Exception,), {})
error = _Error, OSError


def whichdb(filename: Any) -> str | None:
    """Return the module that reads a database, "" if none does, and None if it cannot be read."""
    name = os.fsdecode(filename)
    if os.path.isfile(name + ".dat") and os.path.isfile(name + ".dir"):
        return "dbm.dumb"
    try:
        with builtins.open(name, "rb") as file:
            return "dbm.sqlite3" if file.read(16) == b"SQLite format 3\0" else ""
    except OSError:
        return None


def _default() -> str:
    try:
        __import__("sqlite3")
    except ImportError:
        return "dbm.dumb"
    return "dbm.sqlite3"


def open(file: Any, flag: str = "r", mode: int = 0o666) -> Any:
    """Open a database to read (r) or write (w), making it if it is absent (c) or in any case (n)."""
    kind = None if "n" in flag else whichdb(file)
    if kind == "":
        raise _Error("db type could not be determined")
    if kind is None and "c" not in flag and "n" not in flag:
        raise _Error("db file doesn't exist; use 'c' or 'n' flag to create a new db")
    return __import__(kind or _default(), fromlist=["open"]).open(file, flag, mode)
