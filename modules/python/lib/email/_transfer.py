"""Lenient decoding of the transfer encodings, which mail often gets slightly wrong."""

from __future__ import annotations

import binascii

from . import errors


def decode_base64(data: bytes) -> tuple[bytes, list]:
    """Return the bytes and the defects. What cannot be decoded comes back as it was."""
    padding = b"=" * (-len(data) % 4)
    try:
        return binascii.a2b_base64(data + padding, strict_mode=True), [errors.InvalidBase64PaddingDefect()][
            : len(padding)
        ]
    except binascii.Error:
        defects: list = [errors.InvalidBase64CharactersDefect()]
    for padding in b"", b"==":
        try:
            return binascii.a2b_base64(data + padding), defects
        except binascii.Error:
            defects.append(errors.InvalidBase64PaddingDefect())
    return data, [errors.InvalidBase64LengthDefect()]


def _begins_uu(line: bytes) -> bool:
    mode = line[6:].partition(b" ")[0]
    return line.startswith(b"begin ") and mode.isdigit() and max(mode) < ord("8")


def decode_uu(data: bytes) -> bytes:
    """Return what lies between the begin and end lines, or the data as it was if it is malformed."""
    lines, decoded = iter(data.splitlines()), []
    if not any(map(_begins_uu, lines)):
        return data
    for line in lines:
        if not line:
            return data
        if line.strip(b" \t\r\n\f") == b"end":
            break
        count = (line[0] - 32) % 64
        try:
            decoded.append(binascii.a2b_uu(line[: 1 + (count * 4 + 2) // 3]))  # Some encoders pad with rubbish.
        except binascii.Error:
            return data
    return b"".join(decoded)
