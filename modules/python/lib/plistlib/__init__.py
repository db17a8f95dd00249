"""Apple's property lists, in XML and in binary."""

from __future__ import annotations

import enum
import io
from plistlib._values import UID, InvalidFileException

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["InvalidFileException", "FMT_XML", "FMT_BINARY", "load", "dump", "loads", "dumps", "UID"]

PlistFormat = enum.Enum("PlistFormat", "FMT_XML FMT_BINARY", module=__name__)
FMT_XML, FMT_BINARY = PlistFormat


def _codec(fmt: Any) -> Any:
    from plistlib import _binary, _xml

    return {FMT_XML: _xml, FMT_BINARY: _binary}[fmt]


def _detect(head: bytes) -> Any:
    if head.startswith(b"bplist00"):
        return FMT_BINARY
    for mark, encoding in ("", "utf-8"), *(("\ufeff", name) for name in ("utf-8", "utf-16-be", "utf-16-le")):
        if head.startswith(((mark + "<?xml").encode(encoding), (mark + "<plist").encode(encoding))):
            return FMT_XML
    raise InvalidFileException()


def load(fp: Any, *, fmt: Any = None, dict_type: Any = dict, aware_datetime: bool = False) -> Any:
    """Read a property list from a binary file."""
    if fmt is None:
        head = fp.read(32)
        fp.seek(0)
        fmt = _detect(head)
    return _codec(fmt).Reader(dict_type, aware_datetime).read(fp)


def loads(value: Any, *, fmt: Any = None, dict_type: Any = dict, aware_datetime: bool = False) -> Any:
    """Read a property list from bytes, or from a str of XML."""
    if isinstance(value, str) and fmt == FMT_BINARY:
        raise TypeError("value must be bytes-like object when fmt is FMT_BINARY")
    data = value.encode() if isinstance(value, str) else value
    return load(io.BytesIO(data), fmt=fmt, dict_type=dict_type, aware_datetime=aware_datetime)


def dump(
    value: Any,
    fp: Any,
    *,
    fmt: Any = FMT_XML,
    sort_keys: bool = True,
    skipkeys: bool = False,
    aware_datetime: bool = False,
) -> None:
    """Write a property list to a binary file."""
    if fmt not in (FMT_XML, FMT_BINARY):
        raise ValueError(f"Unsupported format: {fmt!r}")
    _codec(fmt).Writer(fp, sort_keys, skipkeys, aware_datetime).write(value)


def dumps(
    value: Any, *, fmt: Any = FMT_XML, skipkeys: bool = False, sort_keys: bool = True, aware_datetime: bool = False
) -> bytes:
    """Return a property list as bytes."""
    dump(value, out := io.BytesIO(), fmt=fmt, sort_keys=sort_keys, skipkeys=skipkeys, aware_datetime=aware_datetime)
    return out.getvalue()
