"""What the files of gzip, bz2 and lzma have in common."""

from __future__ import annotations

import io
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

CHUNK = 1 << 17
TRUNCATED = "Compressed file ended before the end-of-stream marker was reached"


def is_path(filename: Any, kinds: str) -> bool:
    """Tell a path from a file object. kinds is how the error for anything else names them."""
    if isinstance(filename, (str, bytes, os.PathLike)):
        return True
    if hasattr(filename, "read") or hasattr(filename, "write"):
        return False
    raise TypeError(f"filename must be {kinds}")


def open_as(mode: str, open_binary: Callable, encoding: Any, errors: Any, newline: Any) -> Any:
    """Call open_binary with a mode, and wrap the file as text if that had a "t"."""
    if "t" in mode and "b" in mode:
        raise ValueError(f"Invalid mode: {mode!r}")
    for name, value in ("encoding", encoding), ("errors", errors), ("newline", newline):
        if value is not None and "t" not in mode:
            raise ValueError(f"Argument {name!r} not supported in binary mode")
    file = open_binary(mode.replace("t", ""))
    return io.TextIOWrapper(file, encoding, errors, newline) if "t" in mode else file


class Contents(io.RawIOBase):
    """The plain data of a compressed file. It seeks by reading, from the start if need be."""

    def __init__(self, file: Any) -> None:
        self._file, self._position = file, 0
        self._restart()

    def _restart(self) -> None:
        raise NotImplementedError

    def _next(self, size: int) -> bytes:
        """Return at most size bytes, and none only at the end."""
        raise NotImplementedError

    def read(self, size: int = -1) -> bytes:
        if size < 0:
            return self.readall()
        data = self._next(size) if size else b""
        self._position += len(data)
        return data

    def readall(self) -> bytes:
        return b"".join(iter(lambda: self.read(CHUNK), b""))

    def readinto(self, buffer: Any) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def readable(self) -> bool:
        return True

    seekable = readable

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = 0) -> int:
        while whence == 2 and self.read(CHUNK):
            pass
        offset += self._position if whence else 0
        if offset < self._position:
            self._file.seek(0)
            self._position = 0
            self._restart()
        while self._position < offset and self.read(min(offset - self._position, CHUNK)):
            pass
        return self._position


class Streams(Contents):
    """The contents of each stream of a file in turn, up to anything that does not begin like one."""

    def __init__(self, file: Any, new_decompressor: Callable, damage: type[Exception]) -> None:
        self._new_decompressor, self._damage = new_decompressor, damage
        super().__init__(file)

    def _restart(self) -> None:
        self._stream, self._ended = self._new_decompressor(), False

    def _next(self, size: int) -> bytes:
        data = b""
        while not data and not self._ended:
            if self._stream.eof:
                data = self._begin(self._stream.unused_data or self._file.read(io.DEFAULT_BUFFER_SIZE), size)
            elif not self._stream.needs_input:
                data = self._stream.decompress(b"", size)
            elif packed := self._file.read(io.DEFAULT_BUFFER_SIZE):
                data = self._stream.decompress(packed, size)
            else:
                raise EOFError(TRUNCATED)
        return data

    def _begin(self, packed: bytes, size: int) -> bytes:
        if packed:
            self._stream = self._new_decompressor()
            try:
                return self._stream.decompress(packed, size)
            except self._damage:
                pass
        self._ended = True
        return b""

    def seekable(self) -> bool:
        return self._file.seekable()


def decompress_streams(data: Any, new_decompressor: Callable, damage: type[Exception], short: type[Exception]) -> bytes:
    """Join the contents of each stream, up to one after the first that is damaged."""
    stream = new_decompressor()
    contents = [stream.decompress(data)]
    rest, at = stream.unused_data, 0
    while stream.eof and at < len(rest):
        stream, pieces = new_decompressor(), []
        try:
            while not stream.eof and (packed := rest[at : at + io.DEFAULT_BUFFER_SIZE]):
                pieces.append(stream.decompress(packed))  # In pieces, or each stream would copy all that follow it.
                at += len(packed) - len(stream.unused_data)
        except damage:
            return b"".join(contents)
        contents += pieces
    if not stream.eof:
        raise short("Compressed data ended before the end-of-stream marker was reached")
    return b"".join(contents)


class StreamFile(io.BufferedIOBase):
    """A BZ2File or an LZMAFile."""

    _file: Any = None
    _owned: Any = None
    _reader: Any = None
    _compressor: Any = None

    def _open(self, filename: Any, mode: str, new_compressor: Callable, new_reader: Callable) -> None:
        if mode not in ("r", "rb", "w", "wb", "a", "ab", "x", "xb"):
            raise ValueError(f"Invalid mode: {mode!r}")
        self._reading, self._written = mode[0] == "r", 0
        if not self._reading:
            self._compressor = new_compressor()
        if is_path(filename, "a str, bytes, file or PathLike object"):
            filename = self._owned = open(filename, mode[0] + "b")
        self._file = filename
        if self._reading:
            self._reader = io.BufferedReader(new_reader(filename))

    def _underlying(self) -> Any:
        if self._file is None:
            raise ValueError("I/O operation on closed file")
        return self._file

    def _source(self, refusal: str = "File not open for reading") -> Any:
        if self._reader is None:
            self._underlying()
            raise io.UnsupportedOperation(refusal)
        return self._reader

    closed = property(lambda self: self._file is None)
    mode = property(lambda self: "rb" if self._reading else "wb")
    name = property(lambda self: self._underlying().name)

    def close(self) -> None:
        file, owned, compressor = self._file, self._owned, self._compressor
        self._file = self._owned = self._compressor = self._reader = None
        try:
            if file is not None and compressor is not None:
                file.write(compressor.flush())
        finally:
            if owned is not None:
                owned.close()

    def fileno(self) -> int:
        return self._underlying().fileno()

    def readable(self) -> bool:
        self._underlying()
        return self._reading

    def writable(self) -> bool:
        return not self.readable()

    def seekable(self) -> bool:
        return self.readable() and self._reader.seekable()

    def peek(self, size: int = -1) -> bytes:
        return self._source().peek(size)

    def read(self, size: int | None = -1) -> bytes:
        return self._source().read(size)

    def read1(self, size: int = -1) -> bytes:
        return self._source().read1(io.DEFAULT_BUFFER_SIZE if size < 0 else size)

    def readline(self, size: int | None = -1) -> bytes:
        return self._source().readline(size)

    def seek(self, offset: int, whence: int = 0) -> int:
        reader = self._source("Seeking is only supported on files open for reading")
        if not reader.seekable():
            raise io.UnsupportedOperation("The underlying file object does not support seeking")
        if whence not in (0, 1, 2):
            raise ValueError(f"Invalid value for whence: {whence}")
        return reader.seek(offset, whence)

    def tell(self) -> int:
        return self._reader.tell() if self.readable() else self._written

    def write(self, data: Any) -> int:
        if not self.writable():
            raise io.UnsupportedOperation("File not open for writing")
        count = memoryview(data).nbytes
        self._file.write(self._compressor.compress(data))
        self._written += count
        return count
