"""The methods of compression, behind the interface of bz2, and the traditional cipher."""

from __future__ import annotations

import struct
import zlib
from zipfile._format import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, BadZipFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NAMES = {0: "store", 1: "shrink", 2: "reduce", 3: "reduce", 4: "reduce", 5: "reduce", 6: "implode", 7: "tokenize"}
NAMES |= {8: "deflate", 9: "deflate64", 10: "implode", 12: "bzip2", 14: "lzma", 18: "terse", 19: "lz77"}
NAMES |= {97: "wavpack", 98: "ppmd"}


def library(method: int) -> Any:
    """Return the module that a method needs."""
    if method in (ZIP_STORED, ZIP_DEFLATED):
        return zlib
    if method not in (ZIP_BZIP2, ZIP_LZMA):
        raise NotImplementedError("That compression method is not supported")
    name = "bz2" if method == ZIP_BZIP2 else "lzma"
    try:
        return __import__(name)
    except ImportError:
        raise RuntimeError(f"Compression requires the (missing) {name} module") from None


class _Inflater:
    def __init__(self) -> None:
        self._state, self.needs_input, self.eof = zlib.decompressobj(-15), True, False

    def decompress(self, data: bytes, limit: int) -> bytes:
        data = self._state.decompress(self._state.unconsumed_tail + data, limit)
        self.needs_input, self.eof = len(data) < limit and not self._state.unconsumed_tail, self._state.eof
        return data


class _LzmaReader:
    """Reads raw LZMA after nine bytes: a version, the size of the properties, and those."""

    def __init__(self) -> None:
        self._state: Any = None
        self._head, self.needs_input, self.eof = b"", True, False

    def decompress(self, data: bytes, limit: int) -> bytes:
        if self._state is None:
            self._head += data
            if len(self._head) < 9:
                return b""
            lzma, (size, bits, window) = library(ZIP_LZMA), struct.unpack_from("<2xHBL", self._head)
            if size != 5:
                raise BadZipFile("Bad size of LZMA properties")
            options = dict(id=lzma.FILTER_LZMA1, lc=bits % 9, lp=bits // 9 % 5, pb=bits // 45, dict_size=window)
            self._state, data = lzma.LZMADecompressor(lzma.FORMAT_RAW, filters=[options]), self._head[9:]
        data = self._state.decompress(data, limit)
        self.needs_input, self.eof = self._state.needs_input, self._state.eof
        return data


def decompressor(method: int) -> Any:
    """Return None for data that is stored as it is."""
    module = library(method)
    if method == ZIP_BZIP2:
        return module.BZ2Decompressor()
    return None if method == ZIP_STORED else _Inflater() if method == ZIP_DEFLATED else _LzmaReader()


def compressor(method: int, level: int | None) -> tuple[Any, bytes]:
    """Return a compressor, or None, and the bytes that come before its output."""
    module = library(method)
    if method == ZIP_DEFLATED:
        return zlib.compressobj(-1 if level is None else level, zlib.DEFLATED, -15), b""
    if method == ZIP_BZIP2:
        return module.BZ2Compressor(9 if level is None else level), b""
    if method == ZIP_LZMA:
        options = dict(id=module.FILTER_LZMA1, lc=3, lp=0, pb=2, dict_size=1 << 23)
        head = struct.pack("<BBHBL", 9, 4, 5, options["lc"] + 45 * options["pb"], options["dict_size"])
        return module.LZMACompressor(module.FORMAT_RAW, filters=[options]), head
    return None, b""


class Cipher:
    """Decrypts as section 6.1 of the APPNOTE says."""

    def __init__(self, password: bytes) -> None:
        self._table = [zlib.crc32(bytes([byte]), 0xFFFFFFFF) ^ 0xFFFFFFFF for byte in range(256)]
        self._keys = 305419896, 591751049, 878082192
        self.run(password, 0)

    def run(self, data: bytes, mask: int = 0xFF) -> bytes:
        """Decrypt data, or with a mask of 0 only stir it into the keys."""
        (a, b, c), table, plain = self._keys, self._table, bytearray()
        for byte in data:
            low = c & 0xFFFF | 2
            plain.append(byte := byte ^ low * (low ^ 1) >> 8 & mask)
            a = table[(a ^ byte) & 0xFF] ^ a >> 8
            b = (b + (a & 0xFF)) * 134775813 + 1 & 0xFFFFFFFF
            c = table[(c ^ b >> 24) & 0xFF] ^ c >> 8
        self._keys = a, b, c
        return bytes(plain)
