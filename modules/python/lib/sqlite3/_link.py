"""What a connection shares with its cursors and blobs."""

from _thread import get_ident
from sqlite3._errors import ProgrammingError
from sqlite3._sql import skip_blanks
from typing import Any

LEGACY_TRANSACTION_CONTROL = -1


class Query:
    """A prepared statement, with what is known of it."""

    __slots__ = ("columns", "description", "has_names", "is_dml", "link", "parameters", "sql", "statement")

    def __init__(self, link: "Link", sql: str) -> None:
        statement, rest = link.database.prepare(sql)
        if rest and skip_blanks(rest):
            if statement:
                statement.close()
            raise ProgrammingError("You can only execute one statement at a time.")
        self.link, self.sql, self.statement = link, sql, statement
        self.is_dml = skip_blanks(sql)[:7].lower().startswith(("insert", "update", "delete", "replace"))
        self.parameters: tuple = statement.parameters() if statement else ()
        self.has_names = any(name and name[0] != "?" for name in self.parameters)
        self.columns: tuple = ()
        self.description: tuple | None = None


class Link:
    """A query is out of the cache while a cursor has it, so one that is dropped with its cursor is collected."""

    __slots__ = ("autocommit", "cache", "cache_size", "database", "detect_types", "isolation_level", "owner")

    def __init__(self, database: Any, owner: int | None, cache_size: int, detect_types: int) -> None:
        self.database, self.owner, self.cache_size, self.detect_types = database, owner, cache_size, detect_types
        self.cache: dict[str, Query] = {}
        self.autocommit: int = LEGACY_TRANSACTION_CONTROL
        self.isolation_level: str | None = ""

    def check_thread(self) -> None:
        if self.owner is not None and self.owner != get_ident():
            raise ProgrammingError(
                "SQLite objects created in a thread can only be used in that same thread. "
                f"The object was created in thread id {self.owner} and this is thread id {get_ident()}."
            )

    def check(self) -> Any:
        """Returns the database, if it is open and this thread may use it."""
        if self.owner is not None and self.owner != get_ident():
            self.check_thread()
        return self.database or self.opened()

    def opened(self) -> Any:
        if self.database is None:
            raise ProgrammingError("Cannot operate on a closed database.")
        return self.database

    def give_back(self, query: Query) -> None:
        if query.statement is None or self.database is None:
            return
        if query.statement.ready:
            query.statement.reset()
        if self.cache.setdefault(query.sql, query) is not query:
            query.statement.close()
        elif len(self.cache) > self.cache_size:
            self.cache.pop(next(iter(self.cache))).statement.close()

    def end_transaction(self, verb: str) -> None:
        database = self.check()
        if self.autocommit is False:
            database.run(verb)
            database.run("BEGIN")
        elif self.autocommit is not True and database.in_transaction():
            database.run(verb)
