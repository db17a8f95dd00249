"""The codecs for international domain names: Punycode (RFC 3492) and IDNA 2003 (RFC 3490)."""

from __future__ import annotations

import codecs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789"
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


def punycode_decode(data: Any, errors: str = "strict") -> str:
    if errors not in ("strict", "replace", "ignore"):
        raise UnicodeError(f"Unsupported error handling: {errors}")
    data = data.encode("ascii") if isinstance(data, str) else bytes(data)
    basic, _, digits = data.rpartition(b"-")
    try:
        chars = list(basic.decode("ascii", errors))
    except UnicodeDecodeError as error:
        raise UnicodeDecodeError("ascii", data, error.start, error.end, error.reason) from None
    try:
        _insert(chars, data, digits.lower().decode("latin-1"), errors)
    except UnicodeDecodeError:
        if errors == "strict":
            raise
    return "".join(chars)


def _insert(chars: list[str], data: bytes, digits: str, errors: str) -> None:
    """Put among the basic characters those that the digits at the end of the data stand for."""
    code, cursor, bias, delta, weight, place = 128, 0, 72, 0, 1, 0
    for at, char in enumerate(digits, len(data) - len(digits)):
        if (digit := _DIGITS.find(char)) < 0:
            raise UnicodeDecodeError("punycode", data, at, at + 1, f"Invalid extended code point '{ord(char.upper())}'")
        least = _threshold(place, bias)
        delta, weight, place = delta + digit * weight, weight * (36 - least), place + 1
        if digit < least:
            step, index = divmod(cursor + delta, len(chars) + 1)
            if (code := code + step) > 0x10FFFF:
                if errors == "strict":
                    raise UnicodeDecodeError("punycode", data, at, at + 1, f"Invalid character U+{code:x}")
                code = ord("?")
            chars.insert(index, chr(code))
            bias, cursor, delta, weight, place = _bias(delta, len(chars), cursor == 0), index + 1, 0, 1, 0
    if place:
        raise UnicodeDecodeError("punycode", data, len(data), len(data) + 1, "incomplete punycode string")


def _refuse(label: str, at: int, reason: str) -> UnicodeEncodeError:
    return UnicodeEncodeError("idna", label, at, at + 1, reason)


def nameprep(label: str) -> str:
    import stringprep
    from unicodedata import ucd_3_2_0

    folded = [stringprep.map_table_b2(char) for char in label if not stringprep.in_table_b1(char)]
    label = ucd_3_2_0.normalize("NFKC", "".join(folded))
    prohibited = [getattr(stringprep, "in_table_c" + table) for table in "12 22 3 4 5 6 7 8 9".split()]
    for at, char in enumerate(label):
        if not char.isascii() and any(contains(char) for contains in prohibited):
            raise _refuse(label, at, f"Invalid character {char!r}")
    directions = [ucd_3_2_0.bidirectional(char).replace("AL", "R") for char in label]
    if "R" in directions:
        if "L" in directions:
            raise _refuse(label, directions.index("L"), "Violation of BIDI requirement 2")
        for at in 0, len(label) - 1:
            if directions[at] != "R":
                raise _refuse(label, at, "Violation of BIDI requirement 3")
    return label


def ToASCII(label: str) -> bytes:
    if not label.isascii():
        label = nameprep(label)
    if label.startswith("xn--") and not label.isascii():
        raise UnicodeEncodeError("idna", label, 0, 4, "Label starts with ACE prefix")
    data = label.encode() if label.isascii() or len(label) > 63 else b"xn--" + punycode_encode(label)
    if not 0 < len(data) < 64:
        raise UnicodeEncodeError("idna", label, 0, len(label) or 1, "label too long" if data else "label empty")
    return data


def ToUnicode(label: Any) -> str:
    if len(label) > 1024:
        data = label.encode("utf-8", "backslashreplace") if isinstance(label, str) else label
        raise UnicodeDecodeError("idna", data, 0, len(data), "label way too long")
    if isinstance(label, str):
        label = (label if label.isascii() else nameprep(label)).encode("ascii")
    if label[:4].lower() != b"xn--":
        return label.decode("ascii")
    try:
        text = punycode_decode(label[4:])
    except UnicodeDecodeError as error:
        raise _moved(error, label, 4) from None
    if (again := ToASCII(text)) != label.lower():
        raise UnicodeDecodeError("idna", label, 0, len(label), f"IDNA does not round-trip, '{label!r}' != '{again!r}'")
    return text


def _moved(error: Any, whole: Any, by: int) -> UnicodeError:
    """Restate an error in a label as one in the whole name."""
    kind: Any = UnicodeEncodeError if isinstance(whole, str) else UnicodeDecodeError
    return kind("idna", whole, error.start + by, error.end + by, error.reason)


def _convert(name: Any, labels: list, convert: Any, errors: str, final: bool) -> tuple[list, int]:
    """Convert the labels that are complete, and say how much of the name they cover."""
    if errors != "strict":
        raise UnicodeError(f"Unsupported error handling: {errors}")
    ends_label = final and labels[-1]
    converted, at = [], 0
    for label in labels if ends_label else labels[:-1]:
        try:
            converted.append(convert(label))
        except (UnicodeEncodeError, UnicodeDecodeError) as error:
            raise _moved(error, name, at) from None
        at += len(label) + 1
    if converted and not ends_label:
        converted.append(converted[0][:0])
    return converted, min(at, len(name))


def idna_encode(input: str, errors: str = "strict", final: bool = True) -> tuple[bytes, int]:
    labels, used = _convert(input, str.translate(input, _DOTS).split("."), ToASCII, errors, final)
    return b".".join(labels), used


def idna_decode(input: Any, errors: str = "strict", final: bool = True) -> tuple[str, int]:
    data = bytes(memoryview(input))
    labels, used = _convert(data, data.split(b"."), ToUnicode, errors, final)
    return ".".join(labels), used


class IncrementalEncoder(codecs.BufferedIncrementalEncoder):
    _buffer_encode = staticmethod(idna_encode)


class IncrementalDecoder(codecs.BufferedIncrementalDecoder):
    _buffer_decode = staticmethod(idna_decode)
