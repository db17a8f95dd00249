"""Keys and values in one table of SQLite."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import MutableMapping
from urllib.parse import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Self

_MODES = {"r": "ro", "w": "rw", "c": "rwc", "n": "rwc"}
_AT_KEY = "FROM Dict WHERE key = CAST(? AS BLOB)"


class error(OSError):
    pass


class _Database(MutableMapping):
    def __init__(self, uri: str) -> None:
        try:
            self._connection: Any = sqlite3.connect(uri, autocommit=True, uri=True)
        except sqlite3.Error as fault:
            raise error(str(fault)) from None

    def _ask(self, sql: str, *parameters: Any) -> list:
        """Return the first column of the result."""
        if self._connection is None:
            raise error("DBM object has already been closed")
        try:
            return [row[0] for row in self._connection.execute(sql, parameters)]
        except sqlite3.Error as fault:
            raise error(str(fault)) from None

    def _one(self, sql: str, key: Any) -> Any:
        for value in self._ask(sql, key):
            return value
        raise KeyError(key)

    def __getitem__(self, key: Any) -> bytes:
        return self._one(f"SELECT value {_AT_KEY}", key)

    def __delitem__(self, key: Any) -> None:
        self._one(f"DELETE {_AT_KEY} RETURNING 1", key)

    def __setitem__(self, key: Any, value: Any) -> None:
        self._ask("REPLACE INTO Dict VALUES (CAST(? AS BLOB), CAST(? AS BLOB))", key, value)

    def clear(self) -> None:
        self._ask("DELETE FROM Dict")

    def __len__(self) -> int:
        return self._ask("SELECT count(*) FROM Dict")[0]

    def keys(self) -> Any:
        return self._ask("SELECT key FROM Dict")

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.keys())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: Any) -> None:
        self.close()

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None


def open(filename: Any, /, flag: str = "r", mode: int = 0o666) -> _Database:
    """Open a database, with the flags of dbm.open."""
    if flag not in _MODES:
        raise ValueError(f"Flag must be one of 'r', 'w', 'c', or 'n', not {flag!r}")
    if flag == "n" and os.path.exists(filename):
        os.remove(filename)
    path = os.path.join(os.getcwdb(), os.fsencode(filename))  # SQLite gives some bare names a meaning.
    if flag in ("c", "n") and not os.path.exists(path):
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, mode))
    database = _Database(f"file:{quote(path, safe='')}?mode={_MODES[flag]}")
    if flag != "r":
        database._ask("PRAGMA journal_mode = wal")
        database._ask("CREATE TABLE IF NOT EXISTS Dict (key BLOB UNIQUE NOT NULL, value BLOB NOT NULL)")
    return database
