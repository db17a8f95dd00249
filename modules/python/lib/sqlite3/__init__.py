"""A DB-API 2.0 interface to SQLite."""

from sqlite3 import dbapi2
from sqlite3.dbapi2 import *  # noqa: F403


def __getattr__(name: str) -> object:
    return dbapi2._deprecated(__name__, name)
