"""Codecs that a table defines: codecs.charmap_encode and its kin."""

from __future__ import annotations

import codecs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_UNDEFINED = "character maps to <undefined>"


def make_identity_dict(rng: Iterable) -> dict:
    return {code: code for code in rng}


def make_encoding_map(decoding_map: dict) -> dict:
    """Invert a map. A character that several bytes stand for cannot be encoded."""
    inverse: dict = {}
    for byte, code in decoding_map.items():
        inverse[code] = None if code in inverse else byte
    return inverse


def charmap_build(map: str, /) -> dict[int, int]:
    return {ord(character): byte for byte, character in enumerate(map[:256]) if character != "\ufffe"}


def _find(mapping: Any, code: int) -> Any:
    try:
        return mapping[code]
    except LookupError:
        return None


def _repair(errors: str | None, error: Any) -> tuple[Any, int]:
    replacement, at = codecs.lookup_error(errors or "strict")(error)
    if not 0 <= (at := at + len(error.object) * (at < 0)) <= len(error.object):
        raise IndexError(f"position {at} from error handler out of bounds")
    return replacement, at


def _character(mapping: Any, byte: int) -> str | None:
    found = _find(mapping, byte)
    if isinstance(found, int):
        if not 0 <= found <= 0x10FFFF:
            raise TypeError("character mapping must be in range(0x110000)")
        found = chr(found)
    elif found is not None and not isinstance(found, str):
        raise TypeError("character mapping must return integer, None or str")
    return None if found == "\ufffe" else found


def charmap_decode(data: Any, errors: str | None = None, mapping: Any = None, /) -> tuple[str, int]:
    data, pieces, at = bytes(memoryview(data)), [], 0
    if mapping is None:
        return data.decode("latin-1"), len(data)
    table = {byte: _character(mapping, byte) for byte in set(data)}
    if None not in table.values():
        return data.decode("latin-1").translate(table), len(data)
    while at < len(data):
        if (piece := table[data[at]]) is None:
            piece, at = _repair(errors, UnicodeDecodeError("charmap", data, at, at + 1, _UNDEFINED))
        else:
            at += 1
        pieces.append(piece)
    return "".join(pieces), len(data)


def _bytes(mapping: Any, character: str) -> bytes | None:
    found = _find(mapping, ord(character))
    if isinstance(found, int):
        if not 0 <= found < 256:
            raise TypeError("character mapping must be in range(256)")
        return bytes([found])
    if found is not None and not isinstance(found, bytes):
        raise TypeError(f"character mapping must return integer, bytes or None, not {type(found).__name__}")
    return found


def charmap_encode(str: str, errors: str | None = None, mapping: Any = None, /) -> tuple[bytes, int]:
    if mapping is None:
        return codecs.latin_1_encode(str, errors)
    table, pieces, at = {character: _bytes(mapping, character) for character in set(str)}, [], 0
    while at < len(str):
        end = at + 1
        if (piece := table[str[at]]) is None:
            while end < len(str) and table[str[end]] is None:
                end += 1
            piece, end = _repair(errors, error := UnicodeEncodeError("charmap", str, at, end, _UNDEFINED))
            if not isinstance(piece, bytes):
                if None in (encoded := [_bytes(mapping, character) for character in piece]):
                    raise error
                piece = b"".join(filter(None, encoded))
        pieces.append(piece)
        at = end
    return b"".join(pieces), len(str)
