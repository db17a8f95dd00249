"""Quoted-printable for bodies, and the Q encoding for headers. A character stands for a byte."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = """body_decode body_encode body_length decode decodestring header_decode header_encode header_length quote
    unquote""".split()

_BODY = [chr(n) if n == 9 or 32 <= n < 127 and n != 61 else f"={n:02X}" for n in range(256)]
_HEADER = [c if c.isalnum() or c in "-!*+/" else "_" if c == " " else f"={n:02X}" for n, c in enumerate(_BODY)]
_BODY_LINES = [chr(n) if n in b"\r\n" else text for n, text in enumerate(_BODY)]


def header_check(octet: int) -> bool:
    return _HEADER[octet] != chr(octet)


def body_check(octet: int) -> bool:
    return _BODY[octet] != chr(octet)


def header_length(bytearray: Any) -> int:
    return sum([len(_HEADER[octet]) for octet in bytearray])


def body_length(bytearray: Any) -> int:
    return sum([len(_BODY[octet]) for octet in bytearray])


def quote(c: str) -> str:
    return f"={ord(c):02X}"


def unquote(s: str) -> str:
    return chr(int(s[1:3], 16))


def header_encode(header_bytes: bytes, charset: str = "iso-8859-1") -> str:
    return f"=?{charset}?q?{header_bytes.decode('latin-1').translate(_HEADER)}?=" if header_bytes else ""


def _unescape(text: str) -> str:
    return re.sub("=[0-9A-Fa-f]{2}", lambda found: unquote(found[0]), text)


def header_decode(s: str) -> str:
    return _unescape(s.replace("_", " "))


def _wrap(line: str, width: int, eol: str) -> Iterator[str]:
    """Yield the pieces of an escaped line. No escape is cut, and no piece ends in white space."""
    at = 0
    while len(line) - at > width:
        end = at + width - 1
        if (escape := line.find("=", end - 2, end)) >= 0:
            end = escape
        yield line[at:end] + "="
        at = end
    rest = line[at:]
    if not rest.endswith((" ", "\t")):
        yield rest
    elif len(rest) + 2 <= width:
        yield rest[:-1] + quote(rest[-1])
    elif len(rest) < width:
        yield rest + "=" + eol
    else:
        yield rest[:-1] + "=" + eol + quote(rest[-1])


def body_encode(body: str, maxlinelen: int = 76, eol: str = "\n") -> str:
    if maxlinelen < 4:
        raise ValueError("maxlinelen must be at least 4")
    if not body:
        return body
    pieces = [piece for line in body.translate(_BODY_LINES).splitlines() for piece in _wrap(line, maxlinelen, eol)]
    return eol.join(pieces) + eol * (body[-1] in "\r\n")


def decode(encoded: str, eol: str = "\n") -> str:
    if not encoded:
        return encoded
    lines = map(str.rstrip, encoded.splitlines())
    text = "".join([_unescape(line[:-1]) if line.endswith("=") else _unescape(line) + eol for line in lines])
    return text if encoded[-1] in "\r\n" else text.removesuffix(eol)


body_decode = decodestring = decode
