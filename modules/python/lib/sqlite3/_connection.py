"""sqlite3.Connection and connect."""

import os
import time
from _sqlite3 import Database
from _thread import get_ident
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from itertools import count
from operator import index
from sqlite3 import _errors
from sqlite3._blob import Blob, to_view
from sqlite3._codes import SQLITE_BUSY, SQLITE_LOCKED
from sqlite3._cursor import Cursor
from sqlite3._errors import OperationalError, ProgrammingError, check_str, deprecate
from sqlite3._link import LEGACY_TRANSACTION_CONTROL, Link
from typing import Any, NoReturn, Self

from _types import builtin

_DETERMINISTIC = 0x800
_scratch_numbers = count()


class _Unopened(Link):
    def check(self) -> NoReturn:
        raise ProgrammingError("Base Connection.__init__ not called.")

    opened = check


def _to_name(database: Any, uri: object) -> bytes:
    """This build of SQLite takes every name that starts with file: for a URI."""
    name = os.fsencode(database)
    if b"\0" in name:
        raise ValueError("embedded null byte")
    return b"./" + name if name.startswith(b"file:") and not uri else name


def _to_float(value: Any) -> float:
    if not hasattr(value, "__float__"):
        raise TypeError(f"must be real number, not {type(value).__name__}")
    return float(value)


def _to_isolation_level(level: Any) -> str | None:
    if level is None:
        return None
    if not isinstance(level, str):
        raise TypeError("isolation_level must be str or None")
    if "\0" in level:
        raise ValueError("embedded null character")
    if not level.isascii() or (level := str.upper(level)) not in ("", "DEFERRED", "IMMEDIATE", "EXCLUSIVE"):
        raise ValueError("isolation_level string must be '', 'DEFERRED', 'IMMEDIATE', or 'EXCLUSIVE'")
    return level


def _to_autocommit(mode: object) -> int:
    if not isinstance(mode, bool) and not (isinstance(mode, int) and mode == LEGACY_TRANSACTION_CONTROL):
        raise ValueError("autocommit must be True, False, or sqlite3.LEGACY_TRANSACTION_CONTROL")
    return mode


def _scratch() -> Any:
    """Opens a database whose file is in memory."""
    return Database(b"file:/scratch/%d?vfs=memdb" % next(_scratch_numbers), 0)


def _copy(source: Any, name: str, target: Any, target_name: str) -> None:
    def refuse_to_wait(status: int, remaining: int, total: int) -> None:
        if status in (SQLITE_BUSY, SQLITE_LOCKED):
            raise _errors.failure(status, "database is locked")

    source.backup(name, target, target_name, -1, refuse_to_wait)


def _prefers_positions(*names: str) -> Callable:
    """Decorates a method whose parameters of those names are to become positional-only."""
    quoted = [repr(name) for name in names]
    listed, s = (f"{', '.join(quoted[:-1])} and {quoted[-1]}", "s") if names[1:] else (quoted[0], "")

    def decorate(method: Callable) -> Callable:
        @wraps(method)
        def warn_and_call(self: object, /, *args: object, **kwargs: object) -> object:
            if len(args) < len(names) and all(name in kwargs for name in names[len(args) :]):
                deprecate(
                    f"Passing keyword argument{s} {listed} to _sqlite3.Connection.{method.__name__}() is deprecated. "
                    f"Parameter{s} {listed} will become positional-only in Python 3.15."
                )
            return method(self, *args, **kwargs)

        return warn_and_call

    return decorate


def _deprecate_positions(function: str) -> None:
    deprecate(
        f"Passing more than 1 positional argument to {function}() is deprecated. Parameters 'timeout', "
        "'detect_types', 'isolation_level', 'check_same_thread', 'factory', 'cached_statements' and 'uri' "
        "will become keyword-only parameters in Python 3.15."
    )


class Connection:
    """SQLite database connection object."""

    __module__ = "sqlite3"
    __slots__ = ("_sqlite_link", "row_factory", "text_factory")
    _sqlite_link: Link
    row_factory: Callable | None
    text_factory: Callable

    DataError = _errors.DataError
    DatabaseError = _errors.DatabaseError
    Error = _errors.Error
    IntegrityError = _errors.IntegrityError
    InterfaceError = _errors.InterfaceError
    InternalError = _errors.InternalError
    NotSupportedError = _errors.NotSupportedError
    OperationalError = _errors.OperationalError
    ProgrammingError = _errors.ProgrammingError
    Warning = _errors.Warning

    def __new__(cls, *args: object, **kwargs: object) -> Self:
        self = object.__new__(cls)
        self._sqlite_link = _Unopened(None, None, 0, 0)
        return self

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if 1 < len(args) <= 8:
            _deprecate_positions("_sqlite3.Connection")
        self.__open(*args, **kwargs)

    def __open(
        self,
        database: Any,
        timeout: float = 5.0,
        detect_types: int = 0,
        isolation_level: str | None = "",
        check_same_thread: bool = True,
        factory: object = None,
        cached_statements: int = 128,
        uri: bool = False,
        *,
        autocommit: int = LEGACY_TRANSACTION_CONTROL,
    ) -> None:
        milliseconds = int(max(0, min(_to_float(timeout) * 1000, 2**31 - 1)))
        link = Link(None, get_ident() if check_same_thread else None, index(cached_statements), index(detect_types))
        link.isolation_level, link.autocommit = _to_isolation_level(isolation_level), _to_autocommit(autocommit)
        name = _to_name(database, uri)
        old, self._sqlite_link = self._sqlite_link, _Unopened(None, None, 0, 0)
        old.cache.clear()  # Its database stays open for as long as a cursor has rows of it.
        link.database = Database(name, milliseconds)
        self._sqlite_link, self.row_factory, self.text_factory = link, None, str
        if autocommit is False:
            link.database.run("BEGIN")

    __open.__qualname__ = "Connection"  # For the errors of a call.

    @property
    def in_transaction(self) -> bool:
        return bool(self._sqlite_link.opened().in_transaction())

    @property
    def total_changes(self) -> int:
        return self._sqlite_link.opened().total_changes()

    @property
    def isolation_level(self) -> str | None:
        self._sqlite_link.opened()
        return self._sqlite_link.isolation_level

    @isolation_level.setter
    def isolation_level(self, level: str | None) -> None:
        self._sqlite_link.isolation_level = _to_isolation_level(level)
        if level is None:
            self._sqlite_link.end_transaction("COMMIT")

    @isolation_level.deleter
    def isolation_level(self) -> None:
        raise AttributeError("cannot delete attribute")

    @property
    def autocommit(self) -> int:
        self._sqlite_link.check()
        return self._sqlite_link.autocommit

    @autocommit.setter
    def autocommit(self, mode: int) -> None:
        self._sqlite_link.autocommit = _to_autocommit(mode)
        database = self._sqlite_link.check()
        if mode is bool(database.in_transaction()):
            database.run("COMMIT" if mode else "BEGIN")

    def cursor(self, factory: Callable = Cursor) -> Any:
        """Return a cursor for the connection."""
        self._sqlite_link.check()
        cursor = factory(self)
        if not issubclass(type(cursor), Cursor):
            raise TypeError(f"factory must return a cursor, not {type(cursor).__name__}")
        if self.row_factory is not None:
            cursor.row_factory = self.row_factory
        return cursor

    def execute(self, sql: str, parameters: Any = (), /) -> Cursor:
        """Executes an SQL statement."""
        return Connection.cursor(self).execute(sql, parameters)

    def executemany(self, sql: str, parameters: Iterable, /) -> Cursor:
        """Repeatedly executes an SQL statement."""
        return Connection.cursor(self).executemany(sql, parameters)

    def executescript(self, sql_script: str, /) -> Cursor:
        """Executes multiple SQL statements at once."""
        return Connection.cursor(self).executescript(sql_script)

    def __call__(self, sql: str, /) -> object:
        database = self._sqlite_link.check()
        check_str(sql, "argument 1")
        return database.prepare(sql)[0]

    def commit(self) -> None:
        """Commit any pending transaction to the database."""
        self._sqlite_link.end_transaction("COMMIT")

    def rollback(self) -> None:
        """Roll back to the start of any pending transaction."""
        self._sqlite_link.end_transaction("ROLLBACK")

    def __enter__(self) -> Self:
        self._sqlite_link.opened()
        return self

    def __exit__(self, type: object, value: object, traceback: object, /) -> None:
        link = self._sqlite_link
        if type is not None:
            link.end_transaction("ROLLBACK")
            return
        try:
            link.end_transaction("COMMIT")
        except BaseException:
            link.end_transaction("ROLLBACK")
            raise

    def close(self) -> None:
        """Close the database connection. Any pending transaction is not committed implicitly."""
        link = self._sqlite_link
        if isinstance(link, _Unopened):
            link.check()
        link.check_thread()
        database, link.database = link.database, None
        link.cache.clear()
        if database:
            try:
                if link.autocommit is False and database.in_transaction():
                    database.run("ROLLBACK")
            finally:
                database.close()

    def __define(self, kind: str, name: str, target: Callable | None, narg: int, flags: int = 0) -> None:
        check_str(name, f"create_{kind}() argument 'name'")
        try:
            getattr(self._sqlite_link.check(), f"define_{kind}")(name, target, narg, flags)
        except (_errors.InterfaceError, OperationalError):
            pass
        else:
            return
        raise OperationalError(f"Error creating {kind}")

    @_prefers_positions("name", "narg", "func")
    def create_function(self, name: str, narg: int, func: Callable | None, *, deterministic: bool = False) -> None:
        """Creates a new function."""
        self.__define("function", name, func, narg, _DETERMINISTIC if deterministic else 0)

    @_prefers_positions("name", "n_arg", "aggregate_class")
    def create_aggregate(self, name: str, n_arg: int, aggregate_class: Callable | None) -> None:
        """Creates a new aggregate."""
        self.__define("aggregate", name, aggregate_class, n_arg)

    def create_window_function(self, name: str, num_params: int, aggregate_class: Callable | None, /) -> None:
        """Creates or redefines an aggregate window function. Non-standard."""
        check_str(name, "create_window_function() argument 1")
        try:
            self._sqlite_link.check().define_window(name, aggregate_class, num_params, 0)
        except _errors.InterfaceError as error:
            raise ProgrammingError(*error.args) from None

    def create_collation(self, name: str, callback: Callable | None, /) -> None:
        """Creates a collation function."""
        check_str(name, "create_collation() argument 1")
        database = self._sqlite_link.check()
        if callback is not None and not callable(callback):
            raise TypeError("parameter must be callable")
        database.define_collation(name, callback, 0, 0)

    @_prefers_positions("authorizer_callback")
    def set_authorizer(self, authorizer_callback: Callable | None) -> None:
        """Set authorizer callback."""
        self._sqlite_link.check().set_authorizer(authorizer_callback)

    @_prefers_positions("progress_handler")
    def set_progress_handler(self, progress_handler: Callable | None, n: int) -> None:
        """Set progress handler callback."""
        self._sqlite_link.check().set_progress(progress_handler, n)

    @_prefers_positions("trace_callback")
    def set_trace_callback(self, trace_callback: Callable | None) -> None:
        """Set a trace callback called for each SQL statement (passed as unicode)."""
        self._sqlite_link.check().set_tracer(trace_callback)

    def interrupt(self) -> None:
        """Abort any pending database operation."""
        self._sqlite_link.opened().interrupt()

    def getlimit(self, category: int, /) -> int:
        """Get connection run-time limits."""
        return Connection.setlimit(self, category, -1)

    def setlimit(self, category: int, limit: int, /) -> int:
        """Set connection run-time limits."""
        if (old := self._sqlite_link.check().limit(category, limit)) < 0:
            raise ProgrammingError("'category' is out of bounds")
        return old

    def getconfig(self, op: int, /) -> bool:
        """Query a boolean connection configuration option."""
        return self._sqlite_link.check().configure(op, -1)

    def setconfig(self, op: int, enable: bool = True, /) -> None:
        """Set a boolean connection configuration option."""
        if self._sqlite_link.check().configure(op, bool(enable)) != bool(enable):
            raise OperationalError("Unable to set config")

    def blobopen(self, table: str, column: str, row: int, /, *, readonly: bool = False, name: str = "main") -> Blob:
        """Open and return a BLOB object."""
        link = self._sqlite_link
        return Blob._wrap(link, link.check().open_blob(name, table, column, row, not readonly))

    def backup(
        self,
        target: Self,
        *,
        pages: int = -1,
        progress: Callable | None = None,
        name: str = "main",
        sleep: float = 0.25,
    ) -> None:
        """Makes a backup of the database."""
        if not isinstance(target, Connection):
            kind = "None" if target is None else type(target).__name__
            raise TypeError(f"backup() argument 'target' must be sqlite3.Connection, not {kind}")
        sleep = _to_float(sleep)
        source, into = self._sqlite_link.check(), target._sqlite_link.opened()
        if target is self:
            raise ValueError("target cannot be the same connection instance")
        if progress is not None and not callable(progress):
            raise TypeError("progress argument must be a callable")

        def report(status: int, remaining: int, total: int) -> None:
            if progress is not None:
                progress(status, remaining, total)
            if status in (SQLITE_BUSY, SQLITE_LOCKED):
                time.sleep(max(sleep, 0))

        source.backup(name, into, "main", pages or -1, report)

    def serialize(self, *, name: str = "main") -> bytes:
        """Serialize a database into a byte string."""
        source, scratch = self._sqlite_link.check(), _scratch()
        try:
            _copy(source, name, scratch, "main")
            return scratch.read_image()
        finally:
            scratch.close()

    def deserialize(self, data: Any, /, *, name: str = "main") -> None:
        """Load a serialized database."""
        data, target = to_view(data), self._sqlite_link.check()
        # A copy into a file would overwrite it, where CPython lets go of it.
        files = {row[1]: row[2] for row in _rows(target, "PRAGMA database_list")}
        if files.get(name, True):
            raise _errors.NotSupportedError("deserialize() can only replace a private database in memory")
        scratch = _scratch()
        try:
            scratch.write_image(data)
            _copy(scratch, "main", target, name)
        finally:
            scratch.close()

    def iterdump(self, *, filter: str | None = None) -> Iterator[str]:
        """Returns iterator to the dump of the database in an SQL text format."""
        from sqlite3.dump import _iterdump

        self._sqlite_link.opened()
        return _iterdump(self, filter=filter)

    def __getstate__(self) -> NoReturn:
        raise TypeError("cannot pickle 'sqlite3.Connection' object")


def _rows(database: Any, sql: str) -> list[tuple]:
    statement = database.prepare(sql)[0]
    try:
        statement.start((), None, False)
        return statement.rows(-1)
    finally:
        statement.close()


@builtin
def connect(*args: Any, **kwargs: Any) -> Connection:
    """Open a connection to the SQLite database file 'database'."""
    if 1 < len(args) <= 8:
        _deprecate_positions("sqlite3.connect")
    factory = args[5] if len(args) > 5 else kwargs.get("factory", Connection)
    return factory(*args, **kwargs)
