"""Writes a database as the SQL that makes it again."""

from collections.abc import Iterator
from typing import Any


def _quoted(text: str, quote: str = '"') -> str:
    return quote + text.replace(quote, 2 * quote) + quote


def _iterdump(connection: Any, *, filter: str | None = None) -> Iterator[str]:
    def ask(sql: str, *values: object) -> Any:
        cursor = connection.cursor()
        cursor.row_factory = None
        return cursor.execute(sql, values)

    def inserts(table: str) -> Iterator[str]:
        fields = [f"quote({_quoted(column[1])})" for column in ask(f"PRAGMA table_info({_quoted(table)})")]
        for row in ask(f"SELECT {', '.join(fields)} FROM {_quoted(table)}"):
            yield f"INSERT INTO {_quoted(table)} VALUES({','.join(row)});"

    if ask("PRAGMA foreign_key_check").fetchall():
        yield "PRAGMA foreign_keys=OFF;"
    yield "BEGIN TRANSACTION;"
    entries = ask(
        "SELECT name, type, sql FROM sqlite_master WHERE sql NOT NULL AND name LIKE ?", filter or "%"
    ).fetchall()
    counters: list[str] = []  # They come last, since each insertion changes them.
    unlocked = False
    for table, _, sql in sorted(entry for entry in entries if entry[1] == "table"):
        if table == "sqlite_sequence":
            counters = ['DELETE FROM "sqlite_sequence";', *inserts(table)]
            continue
        if table == "sqlite_stat1":
            yield 'ANALYZE "sqlite_master";'
        elif table.startswith("sqlite_"):
            continue
        elif sql.startswith("CREATE VIRTUAL TABLE"):
            if not unlocked:
                unlocked = True
                yield "PRAGMA writable_schema=ON;"
            name, text = _quoted(table, "'"), _quoted(sql, "'")
            yield f"INSERT INTO sqlite_master(type,name,tbl_name,rootpage,sql)VALUES('table',{name},{name},0,{text});"
        else:
            yield sql + ";"
        yield from inserts(table)
    yield from (sql + ";" for _, kind, sql in entries if kind != "table")
    if unlocked:
        yield "PRAGMA writable_schema=OFF;"
    yield from counters
    yield "COMMIT;"
