"""Sums without rounding, and their conversion back to the type of the data."""

from __future__ import annotations

import math
from fractions import Fraction

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__name__ = "statistics"


class StatisticsError(ValueError):
    """The data do not allow a statistic."""


def _common_type(a: type, b: type) -> type:
    if b is a or b is int or b is bool or (issubclass(a, b) and a is not int):
        return a
    if a is int or issubclass(b, a):
        return b
    for exact, inexact in ((a, b), (b, a)):
        if issubclass(exact, Fraction) and issubclass(inexact, float):
            return inexact
    raise TypeError(f"don't know how to coerce {a.__name__} and {b.__name__}")


def totals(data: Iterable, squares: bool = False) -> tuple:
    """Return the data's type, count, sum and sum of squares. An infinity or NaN among them stands for both sums."""
    kind: type = int
    count, special = 0, None
    sums: dict[int, int] = {}  # Numerators, by denominator.
    sums_of_squares: dict[int, int] = {}
    for value in data:
        count += 1
        if type(value) is not kind:
            kind = _common_type(kind, type(value))
        try:
            top, bottom = value.as_integer_ratio()
        except (OverflowError, ValueError):
            special = value if special is None else special + value
            continue
        except AttributeError:
            if not hasattr(value, "denominator"):
                raise TypeError(f"can't convert type '{type(value).__name__}' to numerator/denominator") from None
            top, bottom = value.numerator, value.denominator
        sums[bottom] = sums.get(bottom, 0) + top
        if squares:
            sums_of_squares[bottom] = sums_of_squares.get(bottom, 0) + top * top
    if special is not None:
        return kind, count, special, special
    return kind, count, _total(sums, 1), _total(sums_of_squares, 2) if squares else None


def _total(sums: dict[int, int], power: int) -> Fraction:
    """Add numerators that are listed by a root of their denominator, and reduce only the result."""
    common = math.lcm(*sums) ** power
    return Fraction(sum([top * (common // bottom**power) for bottom, top in sums.items()]), common)


def convert(value: Any, kind: Any) -> Any:
    if type(value) is kind:
        return value
    if issubclass(kind, int) and value.denominator != 1:
        return float(value)
    if hasattr(kind, "quantize") and isinstance(value, Fraction):
        return kind(value.numerator) / kind(value.denominator)
    return kind(value)


def spread(data: Iterable, centre: Any, lost: int, name: str) -> tuple:
    """Return the data's type, exact variance with lost degrees of freedom, and exact mean."""
    kind, count, total, squares = (
        totals(data, True) if centre is None else totals([(x - centre) * (x - centre) for x in data])
    )
    if count <= lost:
        raise StatisticsError(f"{name} requires at least {'two data points' if lost else 'one data point'}")
    if centre is None and isinstance(total, Fraction):
        (a, b), (c, d) = squares.as_integer_ratio(), total.as_integer_ratio()
        scale = d * d * count
        return kind, Fraction(a * scale - c * c * b, b * scale * (count - lost)), Fraction(c, d * count)
    return kind, total / (count - lost), centre


def root(square: Any, kind: Any) -> Any:
    """Return the square root of a fraction, correctly rounded: a Decimal for Decimal data, and otherwise a float."""
    if not isinstance(square, Fraction):
        raise ValueError("inf or nan encountered in data")
    top, bottom = square.as_integer_ratio()
    decimal = hasattr(kind, "quantize")
    if decimal and not top:
        return kind("0.0")
    if decimal:
        from decimal import getcontext

        places = getcontext().prec + 2 + max(bottom.bit_length() - top.bit_length(), 0)
    else:
        places = 60 + max(bottom.bit_length() - top.bit_length(), 0)
    unit = (10 if decimal else 2) ** places
    whole = math.isqrt(top * unit * unit // bottom)
    inexact = whole * whole * bottom != top * unit * unit  # Half a unit more keeps it off any tie.
    return kind(2 * whole + inexact) / kind(2 * unit) if decimal else (2 * whole + inexact) / (2 * unit)
