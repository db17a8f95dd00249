"""The files below an archive, which compress it or only go forwards, and those of its members."""

from __future__ import annotations

import io
import zlib
from bisect import bisect_right
from tarfile._errors import CompressionError, ReadError, StreamError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CHUNK = 1 << 16

# For each method of compression: its module, how its data begins, and what messages call such a file.
METHODS = {
    "gz": ("gzip", (b"\x1f\x8b\x08",), "a gzip"),
    "bz2": ("bz2", tuple(b"BZh%d1AY&SY" % level for level in range(1, 10)), "a bzip2"),
    "xz": ("lzma", (b"\xfd7zXZ", b"\x5d\0\0\x80"), "an lzma"),
}


def library(method: str) -> Any:
    if method not in METHODS:
        raise CompressionError(f"unknown compression type {method!r}")
    try:
        return __import__(METHODS[method][0])
    except ImportError:
        raise CompressionError(f"{METHODS[method][0]} module is not available") from None


def damage(method: str) -> tuple:
    """Return the errors that a method raises for bad data."""
    return OSError, EOFError, library(method).LZMAError if method == "xz" else zlib.error


def compressed(method: str, name: Any, file: Any, mode: str, level: int | None) -> Any:
    """Open file, or else name, through a method of compression."""
    module, source = library(method), name if file is None else file
    if method == "xz":
        return module.LZMAFile(source, mode, preset=level)
    if method == "bz2":
        return module.BZ2File(source, mode, compresslevel=level)
    return module.GzipFile(name, mode + "b", level, file)


def copyfileobj(
    src: Any, dst: Any, length: int | None = None, exception: Any = OSError, bufsize: int | None = None
) -> None:
    """Copy exactly length bytes, or all if that is None."""
    size = bufsize or CHUNK
    if length is None:
        while data := src.read(size):
            dst.write(data)
    while length:
        if len(data := src.read(wanted := min(length, size))) < wanted:
            raise exception("unexpected end of data")
        dst.write(data)
        length -= wanted


class _Blocks:
    """Reads and writes a file a block at a time, as a tape needs."""

    def __init__(self, file: Any, size: int) -> None:
        self._file, self._size, self._pending = file, size, bytearray()

    def peek(self, count: int) -> bytes:
        while len(self._pending) < count and (data := self._file.read(self._size)):
            self._pending += data
        return bytes(self._pending[:count])

    def read(self, count: int) -> bytes:
        data = self.peek(min(count, self._size))
        del self._pending[: len(data)]
        return data

    read1 = read

    def seekable(self) -> bool:
        return False

    def write(self, data: bytes) -> None:
        self._pending += data
        whole = len(self._pending) - len(self._pending) % self._size
        for at in range(0, whole, self._size):
            self._file.write(bytes(self._pending[at : at + self._size]))
        del self._pending[:whole]

    def drain(self) -> None:
        if self._pending:
            self._file.write(bytes(self._pending))


class Stream:
    """A file that only goes forwards. When reading, the method "*" is whichever the data has."""

    def __init__(self, name: Any, mode: str, method: str, file: Any, size: int, level: int | None) -> None:
        if method not in ("tar", "*"):
            library(method)
        self._owned = open(name, mode + "b") if file is None else None
        self._blocks = _Blocks(self._owned or file, size)
        self.name, self._writing, self._position, self.closed = name or "", mode == "w", 0, False
        if not self._writing:
            head = self._blocks.peek(10)
            seen = next((key for key in METHODS if head.startswith(METHODS[key][1])), "tar")
            if method == "gz" != seen:
                raise ReadError("not a gzip file")
            method = seen if method == "*" else method
        self._file: Any = self._blocks
        self._damage: tuple = ()
        if method != "tar":
            self._damage = damage(method)
            self._file = compressed(method, self.name, self._blocks, mode, None if method == "xz" else level)

    def seekable(self) -> bool:
        return False

    def tell(self) -> int:
        return self._position

    def seek(self, position: int = 0) -> int:
        if position < self._position:
            raise StreamError("seeking backwards is not allowed")
        while self.read(min(position - self._position, CHUNK)):
            pass
        return self._position

    def read(self, size: int) -> bytes:
        pieces = []
        try:
            while size > 0 and (piece := self._file.read1(min(size, CHUNK))):
                pieces.append(piece)
                size, self._position = size - len(piece), self._position + len(piece)
        except EOFError:
            pass  # The caller knows whether what is missing matters.
        except self._damage as error:
            raise ReadError("invalid compressed data") from error
        return b"".join(pieces)

    def write(self, data: bytes) -> None:
        self._file.write(data)
        self._position += len(data)

    def close(self) -> None:
        if self.closed:
            return
        self.closed = True
        with self._owned or io.BytesIO():
            if self._file is not self._blocks:
                self._file.close()
            if self._writing:
                self._blocks.drain()


class Contents:
    """The data of a member, with zeros in the holes of a sparse one."""

    mode, closed = "rb", False

    def __init__(self, file: Any, info: Any) -> None:
        self._file, self._size, self._position, self.name = file, info.size, 0, info.name
        self._runs: list[tuple[int, int, int]] = []  # Where each ends and starts, and where it is in the archive.
        stored, end = info.offset_data, 0
        for start, length in [(0, info.size)] if info.sparse is None else info.sparse:
            if length < 0 or length and start < end:
                raise ReadError("invalid sparse map")
            if length:
                self._runs.append((end := start + length, start, stored))
                stored += length

    def close(self) -> None:
        self.closed = True

    def flush(self) -> None:
        """Do nothing: nothing is written."""

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return False

    def seekable(self) -> bool:
        return self._file.seekable()

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = 0) -> int:
        if whence not in (0, 1, 2):
            raise ValueError("Invalid argument")
        self._position = min(max(offset + (0, self._position, self._size)[whence], 0), self._size)
        return self._position

    def read(self, size: int = -1) -> bytes:
        if size < 0:
            return self.readall()
        here = self._position
        index = bisect_right(self._runs, (here + 1,))
        end, start, stored = self._runs[index] if index < len(self._runs) else (self._size, self._size, 0)
        if (size := min(size, CHUNK, min(start if here < start else end, self._size) - here)) <= 0:
            return b""
        if here < start:
            data = bytes(size)
        else:
            self._file.seek(stored + here - start)
            if len(data := self._file.read(size)) < size:
                raise ReadError("unexpected end of data")
        self._position += size
        return data

    def readall(self) -> bytes:
        return b"".join(iter(lambda: self.read(CHUNK), b""))

    def readinto(self, buffer: Any) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


class ExFileObject(io.BufferedReader):
    def __init__(self, tarfile: Any, tarinfo: Any) -> None:
        super().__init__(Contents(tarfile.fileobj, tarinfo))  # type: ignore[arg-type]
