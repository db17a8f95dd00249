"""Files and data in the format of RFC 1952."""

from __future__ import annotations

import builtins
import io
import os
import time
import zlib

import _compressed_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["BadGzipFile", "GzipFile", "open", "compress", "decompress"]

FTEXT, FHCRC, FEXTRA, FNAME, FCOMMENT = 1, 2, 4, 8, 16
READ, WRITE = "rb", "wb"
READ_BUFFER_SIZE = 1 << 17
_MAGIC = b"\x1f\x8b"


class BadGzipFile(OSError):
    """The data is not gzip's, or is damaged."""


def _word(number: int) -> bytes:
    return (number & 0xFFFFFFFF).to_bytes(4, "little")


def _header(name: bytes, level: int, mtime: float | None) -> bytes:
    stamp = _word(int(time.time() if mtime is None else mtime))
    return _MAGIC + bytes([8, FNAME if name else 0, *stamp, {9: 2, 1: 4}.get(level, 0), 255]) + (name and name + b"\0")


class _Members(_compressed_files.Contents):
    """The contents of each member of a file in turn."""

    mtime: int | None = None

    def _restart(self) -> None:
        self._input, self._inflater = b"", None

    def _fill(self) -> bool:
        self._input = self._input or self._file.read(READ_BUFFER_SIZE)
        return bool(self._input)

    def _take(self, count: int, exact: bool = True) -> bytes:
        data = b""
        while len(data) < count and self._fill():
            data, self._input = data + self._input[: count - len(data)], self._input[count - len(data) :]
        if exact and len(data) < count:
            raise EOFError(_compressed_files.TRUNCATED)
        return data

    def _begin(self) -> bool:
        if not (magic := self._take(2, exact=False)):
            return False
        if magic != _MAGIC:
            raise BadGzipFile(f"Not a gzipped file ({magic!r})")
        method, flags, *stamp, _, _ = self._take(8)
        if method != 8:
            raise BadGzipFile("Unknown compression method")
        self.mtime = int.from_bytes(stamp, "little")
        if flags & FEXTRA:
            self._take(int.from_bytes(self._take(2), "little"))
        for field in FNAME, FCOMMENT:
            while flags & field and self._take(1) != b"\0":
                pass
        self._take(2 if flags & FHCRC else 0)
        self._inflater, self._crc, self._size = zlib.decompressobj(-15), 0, 0
        return True

    def _finish(self) -> None:
        trailer, self._inflater = self._take(8), None
        if trailer[:4] != _word(self._crc):
            raise BadGzipFile(f"CRC check failed {int.from_bytes(trailer[:4], 'little'):#x} != {self._crc:#x}")
        if trailer[4:] != _word(self._size):
            raise BadGzipFile("Incorrect length of data produced")
        while self._fill() and self._input[0] == 0:
            self._input = self._input.lstrip(b"\0")

    def _next(self, size: int) -> bytes:
        while self._inflater or self._begin():
            inflater: Any = self._inflater
            if inflater.eof:
                self._finish()
                continue
            more = self._fill()
            data = inflater.decompress(self._input, size)
            self._input = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
            if data:
                self._crc, self._size = zlib.crc32(data, self._crc), self._size + len(data)
                return data
            if not more and not inflater.eof:
                raise EOFError(_compressed_files.TRUNCATED)
        return b""


def _reading(name: str) -> Any:
    def method(self: GzipFile, *args: Any) -> Any:
        self._require(READ, f"{name}() on write-only")
        return getattr(self._reader, name)(*args)

    return method


class GzipFile(io.BufferedIOBase):
    fileobj: Any = None
    myfileobj: Any = None

    def __init__(
        self,
        filename: Any = None,
        mode: Any = None,
        compresslevel: int = 9,
        fileobj: Any = None,
        mtime: float | None = None,
    ) -> None:
        if not mode and (mode := getattr(fileobj, "mode", "rb"))[0] in "wax":
            import warnings

            warnings.warn(
                "GzipFile was opened for writing, but this will change in future Python releases.  "
                "Specify the mode argument for opening it for writing.",
                FutureWarning,
                2,
            )
        if mode[0] not in "rwax" or "t" in mode or "U" in mode:
            raise ValueError(f"Invalid mode: {mode!r}")
        if fileobj is None:
            fileobj = self.myfileobj = builtins.open(filename, mode if "b" in mode else mode + "b")
        name = getattr(fileobj, "name", "") if filename is None else os.fspath(filename)
        self.name, self.mode = name if isinstance(name, (str, bytes)) else "", READ if mode[0] == "r" else WRITE
        if self.mode == READ:
            self._reader = io.BufferedReader(_Members(fileobj))
        else:
            self._deflater, self.crc, self.size = zlib.compressobj(compresslevel, zlib.DEFLATED, -15), 0, 0
            base = os.path.basename(os.fsdecode(self.name)).removesuffix(".gz")
            fileobj.write(
                _header(base.encode("latin-1") if max(base, default="") <= "\xff" else b"", compresslevel, mtime)
            )
        self.fileobj = fileobj

    closed = property(lambda self: self.fileobj is None)
    mtime = property(lambda self: self._reader.raw.mtime)
    read1, peek, readline = map(_reading, ("read1", "peek", "readline"))

    def _require(self, mode: str, misuse: str) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file")
        if self.mode != mode:
            raise OSError(9, f"{misuse} GzipFile object")

    def __repr__(self) -> str:
        return f"<gzip {repr(self.fileobj)[1:-1]} {id(self):#x}>"

    def read(self, size: int | None = -1) -> bytes:
        self._require(READ, "read() on write-only")
        return self._reader.read(size)

    def write(self, data: Any) -> int:
        self._require(WRITE, "write() on read-only")
        count = memoryview(data).nbytes
        self.fileobj.write(self._deflater.compress(data))
        self.crc, self.size = zlib.crc32(data, self.crc), self.size + count
        return count

    def flush(self, zlib_mode: int = zlib.Z_SYNC_FLUSH) -> None:
        self._require(self.mode, "")
        if self.mode == WRITE:
            self.fileobj.write(self._deflater.flush(zlib_mode))
            self.fileobj.flush()

    def close(self) -> None:
        file, self.fileobj = self.fileobj, None
        try:
            if file is not None and self.mode == WRITE:
                file.write(self._deflater.flush() + _word(self.crc) + _word(self.size))
        finally:
            if self.myfileobj is not None:
                self.myfileobj.close()

    def seek(self, offset: int, whence: int = 0) -> int:
        self._require(self.mode, "")
        if self.mode == READ:
            return self._reader.seek(offset, whence)
        if whence == 2:
            raise ValueError("Seek from end not supported")
        if (gap := offset - (0 if whence else self.size)) < 0:
            raise OSError("Negative seek in write mode")
        self.write(bytes(gap))
        return self.size

    def rewind(self) -> None:
        if self.mode != READ:
            raise OSError("Can't rewind in write mode")
        self.seek(0)

    def fileno(self) -> int:
        return self.fileobj.fileno()

    def readable(self) -> bool:
        return self.mode == READ

    def writable(self) -> bool:
        return self.mode == WRITE

    def seekable(self) -> bool:
        return True


def open(
    filename: Any,
    mode: str = "rb",
    compresslevel: int = 9,
    encoding: Any = None,
    errors: Any = None,
    newline: Any = None,
) -> Any:
    """Open a path or a file object, as text if the mode has a "t"."""

    def open_binary(binary: str) -> GzipFile:
        if _compressed_files.is_path(filename, "a str or bytes object, or a file"):
            return GzipFile(filename, binary, compresslevel)
        return GzipFile(None, binary, compresslevel, filename)

    return _compressed_files.open_as(mode, open_binary, encoding, errors, newline)


def compress(data: Any, compresslevel: int = 9, *, mtime: float | None = None) -> bytes:
    trailer = _word(zlib.crc32(data)) + _word(memoryview(data).nbytes)
    return _header(b"", compresslevel, mtime) + zlib.compress(data, compresslevel, -15) + trailer


def decompress(data: Any) -> bytes:
    try:  # zlib reads one sound member by itself.
        contents = (inflater := zlib.decompressobj(31)).decompress(data)
        if inflater.eof and not inflater.unused_data:
            return contents
    except (zlib.error, TypeError):
        pass
    try:
        return _Members(io.BytesIO(data)).read()
    except BadGzipFile as error:
        if str(error).startswith("CRC"):
            error.args = ("CRC check failed",)
        raise
