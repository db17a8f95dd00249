"""Files and data in the bzip2 format."""

from __future__ import annotations

from _bz2 import BZ2Compressor, BZ2Decompressor

import _compressed_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["BZ2File", "BZ2Compressor", "BZ2Decompressor", "open", "compress", "decompress"]


def _integer(size: Any) -> Any:
    if not hasattr(size, "__index__"):
        raise TypeError("Integer argument expected")
    return size


class BZ2File(_compressed_files.StreamFile):
    """Reads or writes bytes through bzip2, given a path or a file object."""

    def __init__(self, filename: Any, mode: str = "r", *, compresslevel: int = 9) -> None:
        if not 1 <= compresslevel <= 9:
            raise ValueError("compresslevel must be between 1 and 9")
        self._open(
            filename,
            "r" if mode == "" else mode,
            lambda: BZ2Compressor(compresslevel),
            lambda file: _compressed_files.Streams(file, BZ2Decompressor, OSError),
        )

    def peek(self, n: int = 0) -> bytes:
        return self._source().peek(n)

    def readline(self, size: int | None = -1) -> bytes:
        return self._source().readline(_integer(size))

    def readlines(self, size: int = -1) -> list[bytes]:
        return self._source().readlines(_integer(size))

    def writelines(self, seq: Any) -> None:
        super().writelines(seq)


def open(
    filename: Any,
    mode: str = "rb",
    compresslevel: int = 9,
    encoding: Any = None,
    errors: Any = None,
    newline: Any = None,
) -> Any:
    """Open a path or a file object, as text if the mode has a "t"."""
    return _compressed_files.open_as(
        mode, lambda binary: BZ2File(filename, binary, compresslevel=compresslevel), encoding, errors, newline
    )


def compress(data: Any, compresslevel: int = 9) -> bytes:
    """Return data as one stream."""
    stream = BZ2Compressor(compresslevel)
    return stream.compress(data) + stream.flush()


def decompress(data: Any) -> bytes:
    """Return the contents of all the streams in data."""
    return _compressed_files.decompress_streams(data, BZ2Decompressor, OSError, ValueError) if data else b""
