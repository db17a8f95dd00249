"""The files through which a member is read and written."""

from __future__ import annotations

import io
import struct
import zipfile
import zlib
from zipfile import _format as fmt
from zipfile import _methods

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CHUNK = 1 << 16  # The most that is decompressed at once, however little data asks for it.
BUSY = "Can't {} the ZIP file while there is an open writing handle on it. Close the writing handle before {}."


class Cursor:
    """A position of one reader's own in the file of an archive, which it keeps open."""

    def __init__(self, archive: Any, position: int) -> None:
        self._archive, self._file, self._position = archive, archive.fp, position
        archive._users += 1

    def read(self, count: int) -> bytes:
        if self._archive._writing:
            raise ValueError(BUSY.format("read from", "trying to read"))
        with self._archive._lock:  # Other threads run while a script's own kind of file does.
            self._file.seek(self._position)
            data = self._file.read(count)
        self._position += len(data)
        return data

    def seekable(self) -> bool:
        return self._file.seekable()

    def tell(self) -> int:
        return self._position

    def seek(self, position: int) -> None:
        self._position = position

    def close(self) -> None:
        file, self._file = self._file, None
        if file is not None:
            self._archive._release(file)


class ZipExtFile(io.BufferedIOBase):
    """Reads a member from fileobj, which is at the start of its data."""

    _owned = False

    def __init__(self, fileobj: Any, mode: str, zipinfo: Any, pwd: Any = None, close_fileobj: bool = False) -> None:
        self._source, self._info, self._password, self._owned = fileobj, zipinfo, pwd, close_fileobj
        self.mode, self.name, self.newlines = mode, zipinfo.filename, None
        try:
            self._start = fileobj.tell() if fileobj.seekable() else None
        except AttributeError:
            self._start = None
        self._begin()

    def _begin(self) -> None:
        info = self._info
        self._decoder, self._cipher = _methods.decompressor(info.compress_type), None
        self._unread, self._decoded, self._ended = info.compress_size, 0, False
        self._crc: int | None = 0 if hasattr(info, "CRC") else None
        self._buffer, self._at = b"", 0
        if self._password:
            self._cipher = _methods.Cipher(self._password)
            check = info._stored_time >> 8 if info.flag_bits & fmt.SIZES_FOLLOW else info.CRC >> 24
            if self._input(12)[11:] != bytes([check]):
                raise RuntimeError(f"Bad password for file {info.orig_filename!r}")

    def _input(self, count: int) -> bytes:
        if self._unread <= 0:
            return b""
        if not (data := self._source.read(min(count, self._unread))):
            raise EOFError
        self._unread -= len(data)
        return self._cipher.run(data) if self._cipher else data

    def _fill(self, wanted: int) -> bool:
        """Decode more if the buffer is used up, and report whether it has anything."""
        while self._at == len(self._buffer) and not self._ended:
            decoder, count = self._decoder, min(max(wanted, 4096), CHUNK)
            if decoder is None:
                data, drained = self._input(count), self._unread <= 0
            else:
                data = decoder.decompress(self._input(count) if decoder.needs_input else b"", count)
                drained = decoder.eof or decoder.needs_input and self._unread <= 0
            self._buffer, self._at = data[: self._info.file_size - self._decoded], 0
            self._decoded += len(self._buffer)
            self._ended = drained or self._decoded >= self._info.file_size
            if self._crc is not None:
                self._crc = zlib.crc32(self._buffer, self._crc)
                if self._ended and self._crc != self._info.CRC:
                    self._buffer = b""
                    raise fmt.BadZipFile(f"Bad CRC-32 for file {self.name!r}")
        return self._at < len(self._buffer)

    def _require_open(self, message: str = "I/O operation on closed file.") -> None:
        if self.closed:
            raise ValueError(message)

    def _gather(self, limit: int | None, line: bool) -> bytes:
        self._require_open("read from closed file.")
        left, pieces = self._info.file_size + 1 if limit is None or limit < 0 else limit, []
        while left and self._fill(left):
            at = self._at
            newline = line and self._buffer.find(b"\n", at) + 1
            pieces.append(piece := self._buffer[at : at + (min(left, newline - at) if newline else left)])
            self._at += len(piece)
            left = 0 if newline else left - len(piece)
        return b"".join(pieces)

    def read(self, n: int | None = -1) -> bytes:
        return self._gather(n, False)

    def readline(self, limit: int | None = -1) -> bytes:
        return self._gather(limit, True)

    def read1(self, n: int | None = -1) -> bytes:
        self._require_open("read from closed file.")
        if n is not None and n > 0 and self._fill(n):
            n = min(n, len(self._buffer) - self._at)
        return self._gather(n, False)

    def peek(self, n: int = 1) -> bytes:
        self._require_open("read from closed file.")
        self._fill(n)
        return self._buffer[self._at : self._at + 512]

    def readable(self) -> bool:
        self._require_open()
        return True

    def seekable(self) -> bool:
        self._require_open()
        return self._start is not None

    def _position(self, action: str) -> int:
        self._require_open(f"{action} on closed file.")
        if self._start is None:
            raise io.UnsupportedOperation("underlying stream is not seekable")
        return self._decoded - len(self._buffer) + self._at

    def tell(self) -> int:
        return self._position("tell")

    def seek(self, offset: int, whence: int = 0) -> int:
        here, size = self._position("seek"), self._info.file_size
        if whence not in (0, 1, 2):
            raise ValueError("whence must be os.SEEK_SET (0), os.SEEK_CUR (1), or os.SEEK_END (2)")
        target = min(max(offset + (0, here, size)[whence], 0), size)
        if 0 <= self._at + target - here <= len(self._buffer):
            self._at += target - here
            return target
        direct = self._decoder is None and self._cipher is None and target > 0
        if direct or target < here:
            self._source.seek(self._start + target * direct)
            self._begin()
        if direct:  # What is passed over cannot be checked.
            self._crc, self._decoded, self._unread = None, target, self._unread - target
        while (left := target - self.tell()) and self.read(min(left, CHUNK)):
            pass
        return self.tell()

    def close(self) -> None:
        super().close()
        if self._owned:
            self._source.close()

    def __repr__(self) -> str:
        kind = f"{type(self).__module__}.{type(self).__qualname__}"
        if self.closed:
            return f"<{kind} [closed]>"
        method = self._info.compress_type
        return f"<{kind} name={self.name!r}" + (f" compress_type={_methods.NAMES[method]}>" if method else ">")


class MemberWriter(io.BufferedIOBase):
    """Writes a member's header and data. Closing it completes them and lists the member."""

    mode = "wb"
    name = property(lambda self: self._info.filename)
    _archive: Any = None

    def __init__(self, archive: Any, info: Any, zip64: bool) -> None:
        self._encoder, head = _methods.compressor(info.compress_type, info.compress_level)
        archive.fp.write(info.FileHeader(zip64) + head)
        self._archive, self._info, self._zip64 = archive, info, zip64
        self._crc, self._size, self._packed = 0, 0, len(head)
        archive._writing = True

    def writable(self) -> bool:
        return True

    def _output(self, data: Any) -> None:
        self._archive.fp.write(data)
        self._packed += len(data)

    def write(self, data: Any) -> int:
        if self.closed:
            raise ValueError("I/O operation on closed file.")
        if not isinstance(data, (bytes, bytearray)):
            data = memoryview(data).tobytes()
        self._crc, self._size = zlib.crc32(data, self._crc), self._size + len(data)
        self._output(self._encoder.compress(data) if self._encoder else data)
        return len(data)

    def close(self) -> None:
        if self.closed or self._archive is None:
            return
        super().close()
        archive, info, file = self._archive, self._info, self._archive.fp
        archive._writing = False
        if self._encoder:
            self._output(self._encoder.flush())
        info.CRC, info.compress_size, info.file_size = self._crc, self._packed, self._size
        for what, size in ("File", self._size), ("Compressed", self._packed):
            if size > zipfile.ZIP64_LIMIT and not self._zip64:
                raise RuntimeError(f"{what} size too large, try using force_zip64")
        if info.flag_bits & fmt.SIZES_FOLLOW:
            layout = "<4sLQQ" if self._zip64 else "<4sLLL"
            file.write(struct.pack(layout, fmt.SIZES_MARK, self._crc, self._packed, self._size))
        else:
            end = file.tell()
            file.seek(info.header_offset)
            file.write(info.FileHeader(self._zip64))
            file.seek(end)
        archive._enter(info)


class CountingFile:
    """Gives a position to a stream that has none."""

    def __init__(self, file: Any) -> None:
        self._file, self._count = file, 0

    def write(self, data: Any) -> None:
        self._file.write(data)
        self._count += len(data)

    def tell(self) -> int:
        return self._count

    def flush(self) -> None:
        self._file.flush()

    def close(self) -> None:
        self._file.close()
