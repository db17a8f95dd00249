"""Memory maps without mapping: a shared one reads and writes its file, and a private one is a copy."""

from __future__ import annotations

import errno
import io
import os
from operator import index

from _constants import mmap as _facts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

globals().update(_facts.NUMBERS)
error = OSError

_DEFAULT, _READ, _WRITE, _COPY = range(4)
_SHARED, _PRIVATE, _READABLE, _WRITABLE = 1, 2, 1, 2
_PAGE = _facts.NUMBERS["PAGESIZE"]
_FIRST_WINDOW, _LAST_WINDOW = 256, 1 << 20  # A search reads ever larger parts, so that a near match is cheap.


def _failure(code: int) -> OSError:
    return OSError(code, os.strerror(code))


def _bytes(data: Any) -> bytes:
    if not hasattr(data, "__buffer__"):
        raise TypeError(f"a bytes-like object is required, not {type(data).__name__!r}")
    return bytes(memoryview(data))


def _length_in_file(descriptor: int, length: int, offset: int) -> int:
    size = os.fstat(descriptor).st_size
    if length:
        if offset + length > size:
            raise ValueError("mmap length is greater than file size")
        return length
    if not size:
        raise ValueError("cannot mmap an empty file")
    if offset >= size:
        raise ValueError("mmap offset is greater than file size")
    return size - offset


class mmap:
    _file: Any
    _copy: bytearray | None
    _access: int
    _asked: int
    _length: int
    _offset: int
    _position: int
    _closed: bool

    def __new__(
        cls, fileno: int, length: int, flags: int = _SHARED, prot: int = 3, access: int = _DEFAULT, offset: int = 0
    ) -> Any:
        for name, number in ("length", length), ("offset", offset):
            if index(number) < 0:
                raise OverflowError(f"memory mapped {name} must be positive")
        if access != _DEFAULT and (flags, prot) != (_SHARED, _READABLE | _WRITABLE):
            raise ValueError("mmap can't specify both access and flags, prot.")
        if access not in range(4):
            raise ValueError("mmap invalid access parameter.")
        if fileno != -1:
            length = _length_in_file(fileno, length, offset)
        if not length or offset % _PAGE:
            raise _failure(errno.EINVAL)
        self = super().__new__(cls)
        self._access = access or (
            _READ if not prot & _WRITABLE else _COPY if flags & _PRIVATE and fileno != -1 else _WRITE
        )
        self._length, self._offset, self._position, self._closed = length, offset, 0, False
        self._asked = _READ if self._access == _READ else access
        self._file = self._copy = None
        if fileno == -1:
            self._copy = bytearray(length)
            return self
        try:
            os.pread(fileno, 0, 0)
            if self._access == _WRITE:
                os.pwrite(fileno, b"", 0)
        except OSError:
            raise _failure(errno.EACCES) from None
        self._file = io.FileIO(os.dup(fileno))
        if self._access == _COPY:
            self._copy = bytearray(self._load(0, length))
        return self

    closed = property(lambda self: self._closed)

    def __len__(self) -> int:
        self._check()
        return self._length

    def _check(self, writing: bool = False) -> None:
        if self._closed:
            raise ValueError("mmap closed or invalid")
        if writing and self._access == _READ:
            raise TypeError("mmap can't modify a readonly memory map.")

    def _load(self, start: int, stop: int) -> bytes:
        self._check()  # An argument's __index__ may have closed the map.
        if self._copy is not None:
            return bytes(self._copy[start:stop])
        count = max(min(stop, self._length) - start, 0)
        data = os.pread(self._file.fileno(), count, self._offset + start)
        if len(data) < count:
            raise _failure(errno.EFAULT)  # The file has shrunk, which would be a SIGBUS.
        return data

    def _store(self, start: int, data: bytes | bytearray) -> None:
        self._check()
        if self._copy is not None:
            self._copy[start : start + len(data)] = data
        else:
            os.pwrite(self._file.fileno(), data, self._offset + start)

    def _place(self, key: Any) -> int:
        if not -len(self) <= index(key) < self._length:
            raise IndexError("mmap index out of range")
        return index(key) % self._length

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, slice):
            place = self._place(key)
            return self._load(place, place + 1)[0]
        if not (places := range(len(self))[key]):
            return b""
        low, high = sorted((places[0], places[-1]))
        return self._load(low, high + 1)[:: places.step]

    def __setitem__(self, key: Any, value: Any) -> None:
        self._check(writing=True)
        if not isinstance(key, slice):
            place = self._place(key)
            if not hasattr(value, "__index__"):
                raise TypeError("mmap item value must be an int")
            if not 0 <= index(value) < 256:
                raise ValueError("mmap item value must be in range(0, 256)")
            self._store(place, bytes([value]))
            return
        places, data = range(self._length)[key], _bytes(value)
        if len(data) != len(places):
            raise IndexError("mmap slice assignment is wrong size")
        if places.step == 1:
            self._store(places.start, data)
        else:
            for place, byte in zip(places, data):
                self._store(place, bytes([byte]))

    def __iter__(self) -> Iterator[bytes]:
        return (self[place : place + 1] for place in range(len(self)))

    def __buffer__(self, flags: int) -> memoryview:
        """A shared file's view is a read-only copy, since nothing could carry a write to the file."""
        self._check()
        if self._copy is None:
            return memoryview(self[:])
        return memoryview(self._copy).toreadonly() if self._access == _READ else memoryview(self._copy)

    def _search(self, sub: Any, start: int | None, end: int | None, backward: bool) -> int:
        low, high, _ = slice(self._position if start is None else start, end).indices(len(self))
        sub, window = _bytes(sub), _FIRST_WINDOW
        while high - low >= len(sub):
            span = min(window + len(sub), high - low)
            first = high - span if backward else low
            part = self._load(first, first + span)
            if (found := part.rfind(sub) if backward else part.find(sub)) >= 0:
                return first + found
            low, high = (low, high - window) if backward else (low + window, high)
            window = min(window * 2, _LAST_WINDOW)
        return -1

    def find(self, sub: Any, start: int | None = None, end: int | None = None, /) -> int:
        return self._search(sub, start, end, backward=False)

    def rfind(self, sub: Any, start: int | None = None, end: int | None = None, /) -> int:
        return self._search(sub, start, end, backward=True)

    def read(self, n: int | None = None, /) -> bytes:
        self._check()
        data = self._load(self._position, self._length if n is None or n < 0 else self._position + n)
        self._position += len(data)
        return data

    def read_byte(self) -> int:
        if not (data := self.read(1)):
            raise ValueError("read byte out of range")
        return data[0]

    def readline(self) -> bytes:
        end = self.find(b"\n")
        return self.read(None if end < 0 else end + 1 - self._position)

    def write(self, data: Any, /) -> int:
        self._check(writing=True)
        data = _bytes(data)
        if self._position + len(data) > self._length:
            raise ValueError("data out of range")
        self._store(self._position, data)
        self._position += len(data)
        return len(data)

    def write_byte(self, byte: int, /) -> None:
        self._check(writing=True)
        if self._position >= self._length:
            raise ValueError("write byte out of range")
        self.write(bytes([byte]))

    def move(self, dest: int, src: int, count: int, /) -> None:
        self._check(writing=True)
        if min(dest, src, count) < 0 or max(dest, src) + count > self._length:
            raise ValueError("source, destination, or count out of range")
        self._store(dest, self._load(src, src + count))

    def seek(self, pos: int, whence: int = 0, /) -> int:
        self._check()
        if whence not in range(3):
            raise ValueError("unknown seek type")
        target = index(pos) + (0, self._position, self._length)[whence]
        if not 0 <= target <= self._length:
            raise ValueError("seek out of range")
        self._position = target
        return target

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        self._check()
        return self._position

    def size(self) -> int:
        self._check()
        if self._file is None:
            raise _failure(errno.EBADF)
        return os.fstat(self._file.fileno()).st_size

    def resize(self, newsize: int, /) -> None:
        self._check()
        if self._access != _WRITE:
            raise TypeError("mmap can't resize a readonly or copy-on-write memory map.")
        if index(newsize) <= 0:
            raise ValueError("new size out of range") if newsize else _failure(errno.EINVAL)
        if self._copy is None:
            os.ftruncate(self._file.fileno(), self._offset + newsize)
        else:
            self._copy[newsize:] = bytes(max(newsize - self._length, 0))
        self._length = newsize

    def flush(self, offset: int = 0, size: int | None = None, /) -> None:
        """Every write has already reached the file."""
        if not 0 <= offset <= len(self) or size is not None and not 0 <= size <= self._length - offset:
            raise ValueError("flush values out of range")
        if offset % _PAGE and self._access == _WRITE:
            raise _failure(errno.EINVAL)

    def madvise(self, option: int, start: int = 0, length: int | None = None, /) -> None:
        """There are no pages to advise about."""
        if not 0 <= start < len(self):
            raise ValueError("madvise start out of bounds")
        if length is not None and index(length) < 0:
            raise ValueError("madvise length invalid")

    def close(self) -> None:
        if self._file is not None:
            self._file.close()
        self._closed, self._file, self._copy = True, None, None

    def __enter__(self) -> mmap:
        self._check()
        return self

    def __exit__(self, *error: Any) -> None:
        self.close()

    def __repr__(self) -> str:
        name = "mmap.mmap" if type(self) is mmap else type(self).__name__
        if self._closed:
            return f"<{name} closed=True>"
        access = ("DEFAULT", "READ", "WRITE", "COPY")[self._asked]
        extent = f"length={self._length}, pos={self._position}, offset={self._offset}"
        return f"<{name} closed=False, access=ACCESS_{access}, {extent}>"

    def __reduce__(self) -> Any:
        raise TypeError("cannot pickle 'mmap.mmap' object")
