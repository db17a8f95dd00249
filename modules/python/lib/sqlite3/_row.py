"""sqlite3.Row."""

from collections.abc import Iterator, Sequence
from sqlite3._cursor import Cursor
from typing import Any, NoReturn, Self


class Row:
    __module__ = "sqlite3"
    __slots__ = ("__description", "__values")
    __description: Any
    __values: tuple

    def __new__(cls, cursor: Cursor, data: tuple, /) -> Self:
        if not issubclass(type(cursor), Cursor):
            raise TypeError(f"Row() argument 1 must be sqlite3.Cursor, not {type(cursor).__name__}")
        if not isinstance(data, tuple):
            raise TypeError(f"Row() argument 2 must be tuple, not {type(data).__name__}")
        self = object.__new__(cls)
        self.__description, self.__values = cursor.description, data
        return self

    def keys(self) -> list[str]:
        """Returns the keys of the row."""
        return [column[0] for column in self.__description or ()]

    def __getitem__(self, key: Any, /) -> Any:
        if isinstance(key, str):
            folded = key.lower() if key.isascii() else None
            for i, column in enumerate(self.__description or ()):
                name = column[0]
                if name == key or name.lower() == folded and name.isascii():
                    return self.__values[i]
            raise IndexError("No item with that key" if self.__description else f"No item with key {key!r}")
        if isinstance(key, slice) or hasattr(key, "__index__"):
            return self.__values[key]
        raise IndexError("Index must be int or string")

    def __iter__(self) -> Iterator:
        return iter(self.__values)

    def __len__(self) -> int:
        return len(self.__values)

    def __hash__(self) -> int:
        return hash(self.__description) ^ hash(self.__values)

    def __eq__(self, other: object, /) -> bool:
        if not isinstance(other, Row):
            return NotImplemented
        return (self.__description, self.__values) == (other.__description, other.__values)

    def __getstate__(self) -> NoReturn:
        raise TypeError("cannot pickle 'sqlite3.Row' object")


Sequence.register(Row)
