"""sqlite3.Blob."""

from operator import index
from sqlite3._link import Link
from typing import Any, NoReturn, Self

_INT_MAX = 2**31 - 1


def _to_bytes(data: Any) -> bytes:
    return to_view(data).tobytes()


def to_view(data: Any) -> memoryview:
    if not hasattr(data, "__buffer__"):
        raise TypeError(f"a bytes-like object is required, not {type(data).__name__!r}")
    if not (view := memoryview(data)).c_contiguous:
        raise BufferError("memoryview: underlying buffer is not C-contiguous")
    return view


def _to_int(value: Any) -> int:
    if not -_INT_MAX - 1 <= (number := index(value)) <= _INT_MAX:
        raise OverflowError("Python int too large to convert to C int")
    return number


class Blob:
    __module__ = "sqlite3"
    __slots__ = ("__handle", "__link", "__offset", "__weakref__")
    __handle: Any
    __link: Link
    __offset: int

    def __new__(cls, *args: object, **kwargs: object) -> Self:
        raise TypeError("cannot create 'sqlite3.Blob' instances")

    @classmethod
    def _wrap(cls, link: Link, handle: Any) -> Self:
        self = object.__new__(cls)
        self.__link, self.__handle, self.__offset = link, handle, 0
        return self

    def __len__(self) -> int:
        self.__link.check()
        return self.__handle.size()

    def close(self) -> None:
        """Close the blob."""
        self.__link.check()
        self.__handle.close()

    def read(self, length: int = -1, /) -> bytes:
        """Read data at the current offset position."""
        length, left = _to_int(length), len(self) - self.__offset
        data = self.__handle.read(self.__offset, length if 0 <= length < left else left)
        self.__offset += len(data)
        return data

    def write(self, data: Any, /) -> None:
        """Write data at the current offset."""
        data = _to_bytes(data)
        if len(data) > len(self) - self.__offset:
            raise ValueError("data longer than blob length")
        self.__handle.write(self.__offset, data)
        self.__offset += len(data)

    def seek(self, offset: int, origin: int = 0, /) -> None:
        """Set the current access position to offset."""
        offset, origin, size = _to_int(offset), _to_int(origin), len(self)
        if origin not in (0, 1, 2):
            raise ValueError("'origin' should be os.SEEK_SET, os.SEEK_CUR, or os.SEEK_END")
        offset += (0, self.__offset, size)[origin]
        if offset > _INT_MAX:
            raise OverflowError("seek offset results in overflow")
        if not 0 <= offset <= size:
            raise ValueError("offset out of blob range")
        self.__offset = offset

    def tell(self) -> int:
        """Return the current access position for the blob."""
        len(self)
        return self.__offset

    def __enter__(self) -> Self:
        len(self)
        return self

    def __exit__(self, type: object, val: object, tb: object, /) -> None:
        len(self)
        self.__handle.close()

    def __places(self, key: Any) -> range:
        places = range(len(self))
        if isinstance(key, slice):
            return places[key]
        if not hasattr(key, "__index__"):
            raise TypeError("Blob indices must be integers")
        if (place := index(key)).bit_length() > 63:
            raise IndexError("cannot fit 'int' into an index-sized integer")
        if not -len(places) <= place < len(places):
            raise IndexError("Blob index out of range")
        return places[place:][:1]

    def __span(self, places: range) -> tuple[int, bytes]:
        """Returns where the lowest of the places is, and the bytes from there to the highest."""
        low, high = sorted((places[0], places[-1]))
        return low, self.__handle.read(low, high + 1 - low)

    def __getitem__(self, key: Any, /) -> int | bytes:
        places = self.__places(key)
        data = self.__span(places)[1][:: places.step] if places else b""
        return data if isinstance(key, slice) else data[0]

    def __setitem__(self, key: Any, value: Any, /) -> None:
        places = self.__places(key)
        if isinstance(key, slice):
            data = _to_bytes(value)
        elif not isinstance(value, int):
            raise TypeError(f"{type(value).__name__!r} object cannot be interpreted as an integer")
        elif not 0 <= value < 256:
            raise ValueError("byte must be in range(0, 256)")
        else:
            data = bytes([value])
        if len(data) != len(places):
            raise IndexError("Blob slice assignment is wrong size")
        if places:
            low, old = self.__span(places)
            merged = bytearray(old)
            merged[:: places.step] = data
            self.__handle.write(low, merged)

    def __delitem__(self, key: Any, /) -> NoReturn:
        self.__places(key)
        raise TypeError(f"Blob doesn't support {'slice' if isinstance(key, slice) else 'item'} deletion")

    def __iter__(self) -> NoReturn:
        raise TypeError("'sqlite3.Blob' object is not iterable")

    def __contains__(self, item: object, /) -> NoReturn:
        raise TypeError("argument of type 'sqlite3.Blob' is not iterable")

    def __getstate__(self) -> NoReturn:
        raise TypeError("cannot pickle 'sqlite3.Blob' object")
