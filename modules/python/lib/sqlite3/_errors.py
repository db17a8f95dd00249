"""The exceptions of sqlite3, which _sqlite3 makes through this module, and its warnings."""

import sys
from sqlite3 import _codes


class Warning(Exception):
    __module__ = "sqlite3"


class Error(Exception):
    __module__ = "sqlite3"


class InterfaceError(Error):
    __module__ = "sqlite3"


class DatabaseError(Error):
    __module__ = "sqlite3"


class DataError(DatabaseError):
    __module__ = "sqlite3"


class IntegrityError(DatabaseError):
    __module__ = "sqlite3"


class InternalError(DatabaseError):
    __module__ = "sqlite3"


class NotSupportedError(DatabaseError):
    __module__ = "sqlite3"


class OperationalError(DatabaseError):
    __module__ = "sqlite3"


class ProgrammingError(DatabaseError):
    __module__ = "sqlite3"


_CLASSES = {
    getattr(_codes, f"SQLITE_{name}"): kind
    for kind, names in (
        (DataError, "TOOBIG"),
        (IntegrityError, "CONSTRAINT MISMATCH"),
        (InterfaceError, "MISUSE RANGE"),
        (InternalError, "INTERNAL NOTFOUND"),
        (OperationalError, "ABORT BUSY CANTOPEN EMPTY ERROR FULL INTERRUPT IOERR LOCKED PERM PROTOCOL READONLY SCHEMA"),
    )
    for name in names.split()
}


def failure(code: int, message: str) -> Exception:
    error = _CLASSES.get(code & 0xFF, DatabaseError)(message)
    vars(error).update(sqlite_errorcode=code, sqlite_errorname=_codes._RESULTS.get(code, "unknown"))
    return error


def undecodable(cell: tuple[str, bytes]) -> Exception:
    column, text = cell
    message = b"Could not decode to UTF-8 column '%s' with text '%s'" % (
        column.encode(),
        text[:200].partition(b"\0")[0],
    )
    return OperationalError(message[:198].decode("ascii", "replace"))


def check_str(value: object, what: str) -> None:
    if not isinstance(value, str):
        raise TypeError(f"{what} must be str, not {'None' if value is None else type(value).__name__}")


def deprecate(message: str) -> None:
    """Warns, and blames the nearest caller outside this package."""
    import warnings

    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "sqlite3":
        level, frame = level + 1, frame.f_back
    warnings.warn(message, DeprecationWarning, level)
