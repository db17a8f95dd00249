"""Files and data in the .xz and .lzma formats, and raw streams of their filters."""

from __future__ import annotations

import _lzma
from _lzma import *  # noqa: F403
from _lzma import FORMAT_AUTO, FORMAT_XZ, LZMACompressor, LZMADecompressor, LZMAError

import _compressed_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["LZMAFile", "open", "compress", "decompress"]
__all__ += [name for name in vars(_lzma) if not name.startswith("_")]

_decode_filter_properties = _lzma._decode_filter_properties
_encode_filter_properties = _lzma._encode_filter_properties


class LZMAFile(_compressed_files.StreamFile):
    """Reads or writes bytes through LZMA, given a path or a file object."""

    def __init__(
        self,
        filename: Any = None,
        mode: str = "r",
        *,
        format: int | None = None,
        check: int = -1,
        preset: int | None = None,
        filters: Any = None,
    ) -> None:
        reading = mode in ("r", "rb")
        if reading and (check != -1 or preset is not None):
            option = "an integrity check" if check != -1 else "a preset compression level"
            raise ValueError(f"Cannot specify {option} when opening a file for reading")
        if format is None:
            format = FORMAT_AUTO if reading else FORMAT_XZ
        self._open(
            filename,
            mode,
            lambda: LZMACompressor(format, check, preset, filters),
            lambda file: _compressed_files.Streams(file, lambda: LZMADecompressor(format, None, filters), LZMAError),
        )


def open(
    filename: Any,
    mode: str = "rb",
    *,
    format: int | None = None,
    check: int = -1,
    preset: int | None = None,
    filters: Any = None,
    encoding: Any = None,
    errors: Any = None,
    newline: Any = None,
) -> Any:
    """Open a path or a file object, as text if the mode has a "t"."""

    def open_binary(binary: str) -> LZMAFile:
        return LZMAFile(filename, binary, format=format, check=check, preset=preset, filters=filters)

    return _compressed_files.open_as(mode, open_binary, encoding, errors, newline)


def compress(
    data: Any, format: int = FORMAT_XZ, check: int = -1, preset: int | None = None, filters: Any = None
) -> bytes:
    """Return data as one stream."""
    stream = LZMACompressor(format, check, preset, filters)
    return stream.compress(data) + stream.flush()


def decompress(data: Any, format: int = FORMAT_AUTO, memlimit: int | None = None, filters: Any = None) -> bytes:
    """Return the contents of all the streams in data."""
    return _compressed_files.decompress_streams(
        data, lambda: LZMADecompressor(format, memlimit, filters), LZMAError, LZMAError
    )
