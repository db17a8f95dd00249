"""format() of a Decimal."""

from __future__ import annotations

import re

from ._context import getcontext
from ._digits import shorten, to_text
from ._value import numeral, split_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SPECIFIER = re.compile(r"(?s)(?:(.)?([<>=^]))?([-+ ])?(z)?(#)?(0)?([1-9]\d*)?([,_])?(?:\.(\d+))?([eEfFgGnN%])?")


def _rescaled(value: Any, exponent: int, wanted: int) -> int:
    if wanted <= exponent:
        return value._coef and value._coef * 10 ** (exponent - wanted)
    return shorten(value._sign, value._coef, wanted - exponent, getcontext().rounding)[0]


def _pieces(value: Any, kind: str, precision: int | None) -> tuple[str, str, str]:
    """Return the digits before the point, those after it, and the exponent's text."""
    digits, exponent = to_text(value._coef), value._exp + 2 * (kind == "%")
    style, shown = kind.lower().replace("%", "f"), len(digits)
    if precision is not None and style == "f":
        digits, exponent = to_text(_rescaled(value, exponent, -precision)), -precision
    elif precision is not None:
        shown = precision + 1 if style == "e" else min(max(precision, 1), shown)
        wanted = exponent + len(digits) - shown if value._coef else exponent
        digits = to_text(_rescaled(value, exponent, wanted)).zfill(shown)
        digits, exponent = digits[:shown], wanted + len(digits) - shown
    if style == "f" and not value._coef:
        exponent = min(exponent, 0)
    size = len(digits) + exponent
    if style == "f" or (style == "g" and exponent <= 0 and size > -6):
        return *split_at(digits, size), "%" * (kind == "%")
    return *split_at(digits, 1), f"{'E' if kind.isupper() else 'e'}{size - 1:+d}"


def _grouped(digits: str, separator: str, sizes: list[int], width: int) -> str:
    """Put separators between groups of digits, adding zeros in front until the text is width long."""
    groups: list[str] = []
    while True:
        size = sizes[min(len(groups), len(sizes) - 1)] or max(len(digits), width)
        groups.append(digits[-size:].zfill(min(size, max(width, 1))))
        digits, width = digits[:-size], width - len(groups[-1])
        if not digits and width <= 0:
            return separator.join(reversed(groups))
        width -= len(separator)


def formatted(value: Any, specifier: str, locale: Any) -> str:
    if not isinstance(specifier, str):
        raise TypeError("format arg must be str")
    if (
        not (match := _SPECIFIER.fullmatch(specifier))
        or (match[2] and match[6])
        or (match[8] and match[10] in ("n", "N"))
    ):
        raise ValueError("invalid format string")
    fill, align, signs, no_negative_zero, keep_point, zeros, width, separator, precision, kind = match.groups("")
    kind, negative = (kind or "gG"[getcontext().capitals]).replace("n", "g").replace("N", "G"), value._sign
    if value._kind:
        whole, rest = "", numeral(value.copy_abs(), False, 0) + "%" * (kind == "%")
    else:
        whole, fraction, suffix = _pieces(value, kind, int(precision) if precision else None)
        rest = (locale["decimal_point"] if locale else ".") * bool(fraction or keep_point) + fraction + suffix
        negative = negative and not (no_negative_zero and not (whole + fraction).strip("0"))
    sign, least = "-" if negative else signs.strip("-"), int(width or 0)
    if whole:
        sizes = (
            [
                size % 127
                for size in map(lambda each: each if isinstance(each, int) else ord(each), locale["grouping"])
                if size
            ]
            if locale
            else [3 * len(separator)]
        )
        whole = _grouped(
            whole,
            locale["thousands_sep"] if locale else separator,
            sizes or [0],
            least - len(sign + rest) if zeros else 0,
        )
    padding = (fill or " ") * (least - len(sign + whole + rest))
    before = {"<": 0, "^": len(padding) // 2}.get(align, len(padding))
    return sign + padding + whole + rest if align == "=" else padding[:before] + sign + whole + rest + padding[before:]
