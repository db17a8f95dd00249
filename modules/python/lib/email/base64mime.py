"""Base64 for headers and bodies."""

from __future__ import annotations

from binascii import a2b_base64, b2a_base64

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["body_decode", "body_encode", "decode", "decodestring", "header_encode", "header_length"]


def header_length(bytearray: Any) -> int:
    return (len(bytearray) + 2) // 3 * 4


def header_encode(header_bytes: Any, charset: str = "iso-8859-1") -> str:
    data = header_bytes.encode(charset) if isinstance(header_bytes, str) else header_bytes
    return f"=?{charset}?b?{b2a_base64(data, newline=False).decode()}?=" if header_bytes else ""


def body_encode(s: Any, maxlinelen: int = 76, eol: str = "\n") -> str:
    if not s:
        return ""
    step = maxlinelen * 3 // 4
    return "".join([b2a_base64(s[at : at + step], newline=False).decode() + eol for at in range(0, len(s), step)])


def decode(string: Any) -> bytes:
    return a2b_base64(string.encode("raw-unicode-escape") if isinstance(string, str) else string or b"")


body_decode = decodestring = decode
