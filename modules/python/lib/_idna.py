"""The codecs for international domain names: Punycode (RFC 3492) and IDNA 2003 (RFC 3490)."""

from __future__ import annotations

import unicodedata

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789"
_DROPPED = dict.fromkeys(
    [0xAD, 0x34F, 0x1806, *range(0x180B, 0x180E), *range(0x200B, 0x200E), 0x2060, *range(0xFE00, 0xFE10), 0xFEFF]
)
_DOTS = dict.fromkeys([0x3002, 0xFF0E, 0xFF61], ".")


def _threshold(place: int, bias: int) -> int:
    return min(max(36 * (place + 1) - bias, 1), 26)


def _bias(delta: int, count: int, first: bool) -> int:
    delta //= 700 if first else 2
    delta, base = delta + delta // count, 0
    while delta > 455:
        delta, base = delta // 35, base + 36
    return base + 36 * delta // (delta + 38)


def punycode_encode(text: str) -> bytes:
    from bisect import bisect

    placed = [i for i, char in enumerate(text) if char.isascii()]
    out, bias, last_code, cursor = "".join([text[i] for i in placed]) + "-" * bool(placed), 72, 128, 0
    for turn, (code, i) in enumerate(sorted([(ord(char), i) for i, char in enumerate(text) if not char.isascii()])):
        placed.insert(at := bisect(placed, i), i)
        rest = delta = (code - last_code) * len(placed) + at - cursor
        place = 0
        while rest >= (least := _threshold(place, bias)):
            rest, digit = divmod(rest - least, 36 - least)
            out, place = out + _DIGITS[least + digit], place + 1
        out, bias, last_code, cursor = out + _DIGITS[rest], _bias(delta, len(placed), turn == 0), code, at + 1
    return out.encode()


def punycode_decode(data: Any) -> str:
    data = bytes(data)
    basic, _, digits = data.decode("ascii").rpartition("-")
    chars, code, cursor, bias, delta, weight, place = list(basic), 128, 0, 72, 0, 1, 0
    for at, char in enumerate(digits.lower(), len(data) - len(digits)):
        if (digit := _DIGITS.find(char)) < 0:
            raise UnicodeDecodeError("punycode", data, at, at + 1, f"Invalid extended code point '{ord(char.upper())}'")
        least = _threshold(place, bias)
        delta, weight, place = delta + digit * weight, weight * (36 - least), place + 1
        if digit < least:
            step, index = divmod(cursor + delta, len(chars) + 1)
            if (code := code + step) > 0x10FFFF:
                raise UnicodeDecodeError("punycode", data, at, at + 1, f"Invalid character U+{code:x}")
            chars.insert(index, chr(code))
            bias, cursor, delta, weight, place = _bias(delta, len(chars), cursor == 0), index + 1, 0, 1, 0
    if place:
        raise UnicodeDecodeError("punycode", data, len(data), len(data) + 1, "incomplete punycode string")
    return "".join(chars)


def _encode_label(label: str) -> bytes:
    if not label.isascii():
        label = unicodedata.normalize("NFKC", label.translate(_DROPPED).casefold())
        for char in label:
            if (
                not char.isascii()
                and unicodedata.category(char) in ("Cc", "Cf", "Co", "Cs", "Zl", "Zp", "Zs")
                or char == "\ufffd"
            ):
                raise ValueError(f"Invalid character {char!r}")
        directions = [unicodedata.bidirectional(char).replace("AL", "R") for char in label]
        if "R" in directions and ("L" in directions or not directions[0] == directions[-1] == "R"):
            raise ValueError(f"Violation of BIDI requirement {2 if 'L' in directions else 3}")
        if label.startswith("xn--") and not label.isascii():
            raise ValueError("Label starts with ACE prefix")
    data = label.encode() if label.isascii() or len(label) > 63 else b"xn--" + punycode_encode(label)
    if not 0 < len(data) < 64:
        raise ValueError("label too long" if data else "label empty")
    return data


def idna_encode(text: str) -> bytes:
    labels, encoded, at = text.translate(_DOTS).split("."), [], 0
    for label in labels:
        try:
            encoded.append(b"" if at == len(text) else _encode_label(label))
        except ValueError as error:
            raise UnicodeEncodeError("idna", text, at, at + max(len(label), 1), str(error)) from None
        at += len(label) + 1
    return b".".join(encoded)


def _decode_label(label: bytes) -> str:
    if label[:4].lower() != b"xn--":
        return label.decode("ascii")
    if len(label) > 63 or idna_encode(text := punycode_decode(label[4:])) != label.lower():
        raise UnicodeDecodeError("idna", label, 0, len(label), "IDNA does not round-trip")
    return text


def idna_decode(data: Any) -> str:
    return ".".join(map(_decode_label, bytes(data).split(b".")))
