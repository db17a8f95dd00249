"""sqlite3.Cursor."""

from collections.abc import Callable, Iterable
from operator import index
from sqlite3 import _adapters
from sqlite3._adapters import adapt_parameter, converters
from sqlite3._errors import ProgrammingError, check_str, deprecate
from sqlite3._link import LEGACY_TRANSACTION_CONTROL, Link, Query
from typing import Any, NoReturn, Self

from _undo import Undo

PARSE_DECLTYPES = 1
PARSE_COLNAMES = 2

# How _sqlite3 fetches a column.
_AS_IS, _TEXT_AS_BYTEARRAY, _AS_BYTES = range(3)


def _arrange(query: Query, given: Any) -> tuple:
    """Returns the values of the parameters, in their order."""
    names = query.parameters
    if isinstance(given, dict):
        return tuple([_by_name(given, name, number) for number, name in enumerate(names, 1)])
    if not hasattr(type(given), "__getitem__"):
        raise ProgrammingError("parameters are of unsupported type")
    if len(given) != len(names):
        raise ProgrammingError(
            "Incorrect number of bindings supplied. "
            f"The current statement uses {len(names)}, and there are {len(given)} supplied."
        )
    if query.has_names:
        for number, name in enumerate(names, 1):
            if name and name[0] != "?":
                deprecate(
                    f"Binding {number} ({name!r}) is a named parameter, but you supplied a sequence which requires "
                    "nameless (qmark) placeholders. "
                    "Starting with Python 3.14 an sqlite3.ProgrammingError will be raised."
                )
    return tuple(given) if type(given) is list else tuple([given[i] for i in range(len(names))])


def _by_name(given: dict, name: str | None, number: int) -> object:
    if name is None:
        raise ProgrammingError(f"Binding {number} has no name, but you supplied a dictionary (which has only names).")
    try:
        return given[name[1:]]
    except LookupError:
        pass
    raise ProgrammingError(f"You did not supply a value for binding parameter :{name[1:]}.")


def _describe(name: str, detect_types: int) -> tuple:
    if detect_types & PARSE_COLNAMES and "[" in name:
        name = name.partition("[")[0].removesuffix(" ")
    return (name, None, None, None, None, None, None)


def _converter(name: str, declared: str | None, detect_types: int) -> Callable | None:
    found = None
    if detect_types & PARSE_COLNAMES and (end := name.find("]", name.find("["))) > 0 and "[" in name:
        found = converters.get(name[:end].rpartition("[")[2].upper())
    if found is None and detect_types & PARSE_DECLTYPES and declared:
        found = converters.get(declared.partition(" ")[0].partition("(")[0].upper())
    return found


def _to_size(value: Any) -> int:
    if (size := index(value)) < 0:
        raise ValueError("value must be positive")
    if size >> 32:
        raise OverflowError("Python int too large for C uint32_t")
    return size


class Cursor:
    """SQLite database cursor class."""

    __module__ = "sqlite3"
    __slots__ = (
        "__arraysize", "__busy", "__closed", "__connection", "__converters", "__description", "__lastrowid", "__query",
        "__rowcount", "__weakref__", "row_factory",
    )  # fmt: skip
    __arraysize: int
    __busy: bool
    __closed: bool
    __connection: Any
    __converters: list[Callable | None] | None
    __description: tuple | None
    __lastrowid: int | None
    __query: Query | None  # Only while it has rows to give.
    __rowcount: int
    row_factory: Callable | None

    def __new__(cls, *args: object, **kwargs: object) -> Self:
        self = object.__new__(cls)
        self.__busy = self.__closed = False
        self.__connection = self.__converters = self.__description = self.__lastrowid = self.__query = None
        self.__arraysize, self.__rowcount, self.row_factory = 1, -1, None
        return self

    def __init__(self, connection: Any, /) -> None:
        if not hasattr(type(connection), "_sqlite_link"):
            raise TypeError(f"Cursor() argument 1 must be sqlite3.Connection, not {type(connection).__name__}")
        if self.__connection is not None:
            self.__let_go()
            self.__description, self.__lastrowid, self.__arraysize, self.__rowcount = None, None, 1, -1
        connection._sqlite_link.check_thread()
        self.__connection, self.row_factory = connection, None

    connection = property(lambda self: self.__connection)
    description = property(lambda self: self.__description)
    lastrowid = property(lambda self: self.__lastrowid)
    rowcount = property(lambda self: self.__rowcount)

    @property
    def arraysize(self) -> int:
        return self.__arraysize

    @arraysize.setter
    def arraysize(self, size: int) -> None:
        self.__arraysize = _to_size(size)

    def __check(self) -> Link:
        if self.__connection is None:
            raise ProgrammingError("Base Cursor.__init__ not called.")
        if self.__closed:
            raise ProgrammingError("Cannot operate on a closed cursor.")
        link: Link = self.__connection._sqlite_link
        link.check()
        if self.__busy:
            raise ProgrammingError("Recursive use of cursors not allowed.")
        return link

    def __occupy(self) -> Callable:
        """Refuses other uses of the cursor until the result is called."""
        done = Undo(object.__setattr__, self, "_Cursor__busy", False)
        self.__busy = True
        return done

    def __let_go(self) -> None:
        if self.__busy:
            raise ProgrammingError("Recursive use of cursors not allowed.")
        if query := self.__query:
            self.__query = None
            query.link.give_back(query)

    def execute(self, sql: str, parameters: Any = (), /) -> Self:
        """Executes an SQL statement."""
        if type(sql) is not str:
            check_str(sql, "execute() argument 1")
        self.__execute(sql, (parameters,), False)
        return self

    def executemany(self, sql: str, seq_of_parameters: Iterable, /) -> Self:
        """Repeatedly executes an SQL statement."""
        check_str(sql, "executemany() argument 1")
        self.__execute(sql, seq_of_parameters, True)
        return self

    def __execute(self, sql: str, batches: Iterable, many: bool) -> None:
        link = self.__check()
        if self.__query:
            self.__let_go()
        database, query = link.database, None
        done, self.__description = self.__occupy(), None
        try:
            batches = iter(batches) if many else batches
            query = link.cache.pop(sql, None) or Query(link, sql)
            statement, is_dml = query.statement, query.is_dml
            if many and (statement is None or statement.readonly()):
                raise ProgrammingError("executemany() can only execute DML statements.")
            self.__rowcount = 0 if is_dml else -1
            if is_dml and link.autocommit == LEGACY_TRANSACTION_CONTROL and link.isolation_level is not None:
                if not database.in_transaction():
                    database.run("BEGIN " + link.isolation_level)
            count, ready = len(query.parameters), False
            for values in batches:
                if type(values) is not tuple or len(values) != count or query.has_names:
                    values = _arrange(query, values)
                ready = statement and statement.start(values, adapt_parameter, _adapters.adapt_all)
                if is_dml and not ready:
                    self.__rowcount += database.changes()
            if not many:
                self.__lastrowid = database.last_row()
            if statement and (ready or not many) and (columns := statement.columns()):
                self.__describe(query, columns, link.detect_types)
            if ready and not many:
                self.__query, query = query, None
        except BaseException:
            self.__rowcount = -1
            raise
        finally:
            done()
            if query:
                link.give_back(query)

    def __describe(self, query: Query, columns: tuple, detect_types: int) -> None:
        if columns != query.columns:
            query.columns, query.description = columns, tuple([_describe(name, detect_types) for name in columns[::2]])
        self.__description, self.__converters = query.description, None
        if detect_types:
            found = [_converter(columns[i], columns[i + 1], detect_types) for i in range(0, len(columns), 2)]
            self.__converters = found if found.count(None) < len(found) else None

    def executescript(self, sql_script: str, /) -> Self:
        """Executes multiple SQL statements at once."""
        check_str(sql_script, "executescript() argument")
        link = self.__check()
        if link.autocommit == LEGACY_TRANSACTION_CONTROL:
            link.end_transaction("COMMIT")
        link.check().run(sql_script)
        return self

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        self.__check()
        query = self.__query
        if query is None:
            raise StopIteration
        try:
            if self.__converters is None and self.__connection.text_factory is str:
                row = query.statement.row(b"")
            else:
                row = self.__convert(query, self.__connection.text_factory)
        finally:
            if not query.statement.ready:
                self.__finish(query)
        if row is None:
            raise StopIteration
        return row if self.row_factory is None else self.row_factory(self, row)

    def __finish(self, query: Query) -> None:
        if query.is_dml and query.link.database:
            self.__rowcount += query.link.database.changes()
        self.__let_go()

    def __convert(self, query: Query, text_factory: Callable) -> tuple | None:
        found = self.__converters or [None] * (len(query.columns) // 2)
        plain = _AS_IS if text_factory is str else _TEXT_AS_BYTEARRAY
        row = query.statement.row(bytes([plain if converter is None else _AS_BYTES for converter in found]))
        if row is None:
            return None
        values = list(row)
        done = self.__occupy()
        try:
            for i, converter in enumerate(found):
                if converter is not None:
                    values[i] = converter(row[i]) if row[i] else None
                elif type(row[i]) is bytearray:
                    values[i] = text_factory(bytes(row[i]))
        finally:
            done()
        return tuple(values)

    def __fetch(self, limit: int) -> list:
        self.__check()
        query = self.__query
        if query and self.__converters is None and self.row_factory is None and self.__connection.text_factory is str:
            try:
                return query.statement.rows(limit)
            finally:
                if not query.statement.ready:
                    self.__finish(query)
        rows: list = []
        while self.__query and len(rows) != limit:
            rows.append(Cursor.__next__(self))
        return rows

    def fetchone(self) -> Any:
        """Fetches one row from the resultset."""
        rows = self.__fetch(1)
        return rows[0] if rows else None

    def fetchmany(self, size: Any = ...) -> list:
        """Fetches several rows from the resultset."""
        return self.__fetch(self.__arraysize if size is ... else _to_size(size))

    def fetchall(self) -> list:
        """Fetches all rows from the resultset."""
        return self.__fetch(-1)

    def setinputsizes(self, sizes: object, /) -> None:
        """Required by DB-API. Does nothing in sqlite3."""

    def setoutputsize(self, size: object, column: object = None, /) -> None:
        """Required by DB-API. Does nothing in sqlite3."""

    def close(self) -> None:
        """Closes the cursor."""
        if self.__connection is None:
            raise ProgrammingError("Base Cursor.__init__ not called.")
        self.__connection._sqlite_link.check()
        self.__let_go()
        self.__closed = True

    def __getstate__(self) -> NoReturn:
        raise TypeError("cannot pickle 'sqlite3.Cursor' object")
