"""The backslash escapes of bytes literals: codecs.escape_encode and escape_decode."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SIMPLE = {b"\n": b"", **{bytes([name]): bytes([byte]) for name, byte in zip(b"\\'\"abfnrtv", b"\\'\"\a\b\f\n\r\t\v")}}


def readbuffer_encode(data: Any, errors: str | None = None, /) -> tuple[bytes, int]:
    data = data.encode() if isinstance(data, str) else bytes(memoryview(data))
    return data, len(data)


def escape_encode(data: bytes, errors: str | None = None, /) -> tuple[bytes, int]:
    if not isinstance(data, bytes):
        raise TypeError(f"escape_encode() argument 1 must be bytes, not {type(data).__name__}")
    return repr(b'"' + data)[3:-1].encode(), len(data)  # The double quote makes repr choose single ones.


def escape_decode(data: Any, errors: str | None = None, /) -> tuple[bytes, int]:
    data, doubts = readbuffer_encode(data)[0], []

    def replace(found: re.Match) -> bytes:
        octal, digits, other = found.groups()
        if octal:
            if (code := int(octal, 8)) > 255:
                doubts.append(f"invalid octal escape sequence '\\{octal.decode()}'")
            return bytes([code % 256])
        if digits is None:
            if not other:
                raise ValueError("Trailing \\ in string")
            if other not in _SIMPLE:
                doubts.append(f"invalid escape sequence '\\{other.decode('latin-1')}'")
            return _SIMPLE.get(other, found[0])
        if len(digits) == 2:
            return bytes([int(digits, 16)])
        if errors in (None, "strict"):
            raise ValueError(f"invalid \\x escape at position {found.start()}")
        if errors not in ("replace", "ignore"):
            raise ValueError(f"decoding error; unknown error handling code: {errors}")
        return b"?" * (errors == "replace")

    decoded = re.sub(rb"(?s)\\(?:([0-7]{1,3})|x([0-9A-Fa-f]{0,2})|(.?))", replace, data)
    if doubts:
        import warnings

        warnings.warn(doubts[0], DeprecationWarning, stacklevel=2)
    return decoded, len(data)
