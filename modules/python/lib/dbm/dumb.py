"""Values in a .dat file, at the places that a .dir file gives for their keys."""

from __future__ import annotations

import io
import os
from ast import literal_eval
from collections.abc import MutableMapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Self

__all__ = ["error", "open"]

error = OSError
_BLOCK = 512  # Each value starts on a multiple of this.


def _encoded(item: Any, plural: str | None = None) -> Any:
    if plural and not isinstance(item, (str, bytes, bytearray)):
        raise TypeError(f"{plural} must be bytes or strings")
    return item.encode() if isinstance(item, str) else item


def _padded(size: int) -> int:
    return size + -size % _BLOCK


class _Database(MutableMapping):
    _places: dict[bytes, tuple[int, int]] | None = None
    _changed = False

    def __init__(self, name: bytes, flag: str, mode: int) -> None:
        self._values, self._index, self._writable = name + b".dat", name + b".dir", flag != "r"
        for path in self._values, self._index:
            if flag in ("c", "n") and not os.path.exists(path):
                os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, mode))
            elif flag == "n":
                io.FileIO(path, "w").close()
        io.FileIO(self._values).close()
        with io.FileIO(self._index) as index:
            entries = map(literal_eval, [line.decode("latin-1") for line in index.read().splitlines()])
        self._places = {key.encode("latin-1"): place for key, place in entries}

    def _open(self, to_write: bool = False) -> dict[bytes, tuple[int, int]]:
        if to_write and not self._writable:
            raise error("The database is opened for reading only")
        if self._places is None:
            raise error("DBM object has already been closed")
        self._changed |= to_write
        return self._places

    def _list(self, keys: Any, mode: str) -> None:
        with io.FileIO(self._index, mode) as index:
            lines = [f"{key.decode('latin-1')!r}, {self._open()[key]}\n" for key in keys]
            index.write("".join(lines).encode("latin-1"))

    def __getitem__(self, key: Any) -> bytes:
        start, size = self._open()[_encoded(key)]
        with io.FileIO(self._values) as values:
            values.seek(start)
            return values.read(size)

    def __setitem__(self, key: Any, value: Any) -> None:
        places, key, value = self._open(to_write=True), bytes(_encoded(key, "keys")), _encoded(value, "values")
        start, room = places.get(key, (0, -_BLOCK))
        with io.FileIO(self._values, "r+") as values:
            if len(value) > _padded(room):
                start = _padded(values.seek(0, os.SEEK_END))
            values.seek(start)
            values.write(value)
        places[key] = start, len(value)
        self._list([key], "a")  # A later line overrides an earlier one.

    def __delitem__(self, key: Any) -> None:
        del self._open(to_write=True)[_encoded(key)]

    def clear(self) -> None:
        self._open(to_write=True).clear()
        self.sync()

    def __contains__(self, key: Any) -> bool:
        return _encoded(key) in self._open()

    def __len__(self) -> int:
        return len(self._open())

    def __iter__(self) -> Iterator[bytes]:
        return iter(self._open())

    def keys(self) -> Any:
        return list(self)

    def items(self) -> Any:
        return [(key, self[key]) for key in self]

    def sync(self) -> None:
        if self._changed and self._places is not None:
            self._list(self._places, "w")
            self._changed = False

    def close(self) -> None:
        self.sync()
        self._places = None

    __del__ = close

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: Any) -> None:
        self.close()


def open(file: Any, flag: str = "c", mode: int = 0o666) -> _Database:
    """Open a database, with the flags of dbm.open."""
    if flag not in ("r", "w", "c", "n"):
        raise ValueError("Flag must be one of 'r', 'w', 'c', or 'n'")
    return _Database(os.fsencode(file), flag, mode)
