"""The encoded words of RFC 2047."""

from __future__ import annotations

import re

from . import base64mime, errors, quoprimime
from ._transfer import decode_base64

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def longest_fit(text: str, start: int, room: int, measure: Callable[[str], int]) -> int:
    """Return the end of the longest piece from start that measures at most room. No character measures under 1."""
    low, high = start, min(len(text), start + room)
    if low < high == len(text) and measure(text[start:]) <= room:
        return high
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if measure(text[start:middle]) <= room else (low, middle - 1)
    return low


def shortest_length(text: str) -> int:
    """Return the length of the text in whichever of B and Q is shorter."""
    data = text.encode("utf-8", "surrogateescape")
    return min(quoprimime.header_length(data), base64mime.header_length(data))


def encode(text: str, charset: str) -> str:
    """Return one word, in Q, which people can read, unless B is five characters shorter."""
    data = text.encode("utf-8", "surrogateescape") if charset == "unknown-8bit" else text.encode(charset)
    scheme: Any = quoprimime if quoprimime.header_length(data) < base64mime.header_length(data) + 5 else base64mime
    return scheme.header_encode(data, charset) or f"=?{charset}?q??="


def decode(charset: str, scheme: str, payload: str, defects: list) -> str | None:
    """Return the text of a word, or None if it has none. Undecodable bytes become surrogates."""
    charset = charset.partition("*")[0]
    try:
        data = payload.encode("ascii", "surrogateescape")
        if scheme in "qQ":
            data = re.sub(rb"=([0-9A-Fa-f]{2})", lambda m: bytes([int(m[1], 16)]), data.replace(b"_", b" "))
        else:
            data, found = decode_base64(data)
            defects += found
        try:
            return data.decode(charset)
        except UnicodeDecodeError:
            problem = f"Encoded word contains bytes not decodable using {charset!r} charset"
            defects.append(errors.UndecodableBytesDefect(problem))
            return data.decode(charset, "surrogateescape")
        except (LookupError, UnicodeEncodeError):
            if charset.lower() != "unknown-8bit":
                defects.append(
                    errors.CharsetError(f"Unknown charset {charset!r} in encoded word; decoded as unknown bytes")
                )
            return data.decode("ascii", "surrogateescape")
    except ValueError:
        return None
