"""Writing headers."""

from __future__ import annotations

import struct
from tarfile import _format as fmt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Name, mode, uid, gid, size, mtime, checksum, type, link, magic, user, group, major, minor and prefix.
HEADER = struct.Struct("100s8s8s8s12s12s8sc100s8s32s32s8s8s155s12x")


def padding(size: int) -> bytes:
    return bytes(-size % fmt.BLOCKSIZE)


def _number(value: Any, width: int, format: int) -> bytes:
    """Write in octal, or else in GNU's base 256."""
    value, digits = int(value), width - 1
    if 0 <= value < 8**digits:
        return b"%0*o" % (digits, value)
    if format != fmt.GNU_FORMAT or not -(256**digits) <= value < 256**digits:
        raise ValueError("overflow in number field")
    return (b"\xff" if value < 0 else b"\x80") + (value % 256**digits).to_bytes(digits)


def _block(info: dict, format: int, *codec: Any) -> bytes:
    kind = info.get("type", fmt.REGTYPE)
    if kind is None:
        raise ValueError("TarInfo.type must not be None")
    name, link, user, group, prefix = (
        info.get(key, "").encode(*codec) for key in ("name", "linkname", "uname", "gname", "prefix")
    )
    numbers = [_number(info.get("mode", 0) & 0o7777, 8, format)]
    for key, width in ("uid", 8), ("gid", 8), ("size", 12), ("mtime", 12):
        numbers.append(_number(info.get(key, 0), width, format))
    is_device = kind in (fmt.CHRTYPE, fmt.BLKTYPE)
    device = [_number(info.get(key, 0), 8, format) if is_device else b"" for key in ("devmajor", "devminor")]
    magic = fmt.GNU_MAGIC if format == fmt.GNU_FORMAT else fmt.POSIX_MAGIC
    block = HEADER.pack(name, *numbers, b" " * 8, kind, link, magic, user, group, *device, prefix)
    return b"%b%06o\0%b" % (block[:148], sum(block), block[155:])


def _extension(name: str, kind: bytes, data: bytes, format: int) -> bytes:
    return _block({"name": name, "type": kind, "size": len(data)}, format) + data + padding(len(data))


def ustar(info: dict, *codec: Any) -> bytes:
    def size(text: str) -> int:
        return len(text.encode(*codec))

    if size(info["linkname"]) > fmt.LENGTH_LINK:
        raise ValueError("linkname is too long")
    if size(name := info["name"]) <= fmt.LENGTH_NAME:
        return _block(info, fmt.USTAR_FORMAT, *codec)
    for cut, character in enumerate(name[: fmt.LENGTH_PREFIX + 1]):
        if character == "/" and size(name[:cut]) <= fmt.LENGTH_PREFIX and size(name[cut + 1 :]) <= fmt.LENGTH_NAME:
            return _block(info | {"prefix": name[:cut], "name": name[cut + 1 :]}, fmt.USTAR_FORMAT, *codec)
    raise ValueError("name is too long")


def gnu(info: dict, *codec: Any) -> bytes:
    before = b""
    for key, kind in ("linkname", fmt.GNUTYPE_LONGLINK), ("name", fmt.GNUTYPE_LONGNAME):
        if len(text := info[key].encode(*codec)) > fmt.LENGTH_NAME:
            before += _extension("././@LongLink", kind, text + b"\0", fmt.GNU_FORMAT)
    return before + _block(info, fmt.GNU_FORMAT, *codec)


def pax_records(records: dict, kind: bytes, encoding: str) -> bytes:
    try:
        lines = [f" {key}={value}\n".encode() for key, value in records.items()]
    except UnicodeEncodeError:  # A name has bytes that did not decode.
        lines = [b" hdrcharset=BINARY\n"]
        lines += [b" %b=%b\n" % (key.encode(), records[key].encode(encoding, "surrogateescape")) for key in records]
    # Each begins with its length, which counts its own digits.
    data = b"".join(b"%d%b" % (len(line) + len(str(len(line) + len(str(len(line))))), line) for line in lines)
    return _extension("././@PaxHeader", kind, data, fmt.USTAR_FORMAT)


def pax(info: dict, records: dict, encoding: str) -> bytes:
    """Move what ustar cannot hold into records. info is left with what it can."""
    records = dict(records)
    texts = ("name", "path", 100), ("linkname", "linkpath", 100), ("uname", "uname", 32), ("gname", "gname", 32)
    for key, record, width in texts:
        if len(info[key]) > width or not info[key].isascii():
            records.setdefault(record, info[key])
    for key, digits in ("uid", 7), ("gid", 7), ("size", 11), ("mtime", 11):
        exact = info[key]
        fits = 0 <= round(exact) < 8**digits
        info[key] = round(exact) if fits else 0
        if not fits or isinstance(exact, float):
            records.setdefault(key, str(exact))
    before = pax_records(records, fmt.XHDTYPE, encoding) if records else b""
    return before + _block(info, fmt.USTAR_FORMAT, "ascii", "replace")
