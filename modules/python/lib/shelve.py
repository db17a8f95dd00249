"""Dicts of pickled objects, kept in a dbm file."""

from __future__ import annotations

import pickle
from collections.abc import MutableMapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Self

__all__ = ["Shelf", "DbfilenameShelf", "open"]


class Shelf(MutableMapping):
    """With writeback, what is read is kept, and written again by sync and close."""

    _store: Any = None

    def __init__(
        self, dict: Any, protocol: int | None = None, writeback: bool = False, keyencoding: str = "utf-8"
    ) -> None:
        self._protocol, self.writeback, self.keyencoding = protocol, writeback, keyencoding
        self.cache: Any = {}
        self._store = dict

    @property
    def dict(self) -> Any:
        if self._store is None:
            raise ValueError("invalid operation on closed shelf")
        return self._store

    @dict.setter
    def dict(self, store: Any) -> None:
        self._store = store

    def _write(self, key: str, value: Any) -> None:
        self.dict[key.encode(self.keyencoding)] = pickle.dumps(value, self._protocol)

    def __getitem__(self, key: str) -> Any:
        if key in self.cache:
            return self.cache[key]
        value = pickle.loads(self.dict[key.encode(self.keyencoding)])
        return self.cache.setdefault(key, value) if self.writeback else value

    def __setitem__(self, key: str, value: Any) -> None:
        self._write(key, value)
        if self.writeback:
            self.cache[key] = value

    def __delitem__(self, key: str) -> None:
        del self.dict[key.encode(self.keyencoding)]
        self.cache.pop(key, None)

    def __contains__(self, key: Any) -> bool:
        return key.encode(self.keyencoding) in self.dict

    def __iter__(self) -> Iterator[str]:
        return (key.decode(self.keyencoding) for key in self.dict.keys())

    def __len__(self) -> int:
        return len(self.dict)

    def sync(self) -> None:
        for key, value in list(self.cache.items()):
            self._write(key, value)
        self.cache = {}
        if hasattr(self._store, "sync"):
            self._store.sync()

    def close(self) -> None:
        if (store := self._store) is None:
            return
        try:
            self.sync()
        finally:
            self._store = None
            if hasattr(store, "close"):
                store.close()

    def __del__(self) -> None:
        self.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: Any) -> None:
        self.close()


class DbfilenameShelf(Shelf):
    def __init__(self, filename: Any, flag: Any = "c", protocol: int | None = None, writeback: bool = False) -> None:
        import dbm

        super().__init__(dbm.open(filename, flag), protocol, writeback)

    def clear(self) -> None:
        self.cache.clear()
        self.dict.clear()


def open(filename: Any, flag: str = "c", protocol: int | None = None, writeback: bool = False) -> Shelf:
    """Open a shelf, with the flags of dbm.open."""
    return DbfilenameShelf(filename, flag, protocol, writeback)
