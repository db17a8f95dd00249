"""Everything that the package sqlite3 offers."""
# ruff: noqa: F401

from _sqlite3 import enable_callback_tracebacks, sqlite_version
from datetime import date as Date
from datetime import datetime as Timestamp
from datetime import time as Time
from sqlite3._adapters import PrepareProtocol, adapt, adapters, converters, register_adapter, register_converter
from sqlite3._blob import Blob
from sqlite3._codes import *  # noqa: F403
from sqlite3._connection import Connection, connect
from sqlite3._cursor import PARSE_COLNAMES, PARSE_DECLTYPES, Cursor
from sqlite3._errors import (
    DatabaseError,
    DataError,
    Error,
    IntegrityError,
    InterfaceError,
    InternalError,
    NotSupportedError,
    OperationalError,
    ProgrammingError,
    Warning,
)
from sqlite3._errors import deprecate as _deprecate
from sqlite3._link import LEGACY_TRANSACTION_CONTROL
from sqlite3._row import Row
from sqlite3._sql import complete_statement

apilevel = "2.0"
paramstyle = "qmark"
threadsafety = 3
sqlite_version_info = tuple(map(int, sqlite_version.split(".")))
Binary = memoryview


def DateFromTicks(ticks: float) -> Date:
    return TimestampFromTicks(ticks).date()


def TimeFromTicks(ticks: float) -> Time:
    return TimestampFromTicks(ticks).time()


def TimestampFromTicks(ticks: float) -> Timestamp:
    return Timestamp.fromtimestamp(ticks // 1)


def _deprecated(module: str, name: str) -> object:
    value = {"version": "2.6.0", "version_info": (2, 6, 0)}.get(name)
    if value is None:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    _deprecate(f"{name} is deprecated and will be removed in Python 3.14")
    return value


def __getattr__(name: str) -> object:
    return _deprecated(__name__, name)
