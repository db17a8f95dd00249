"""The decimal digits of integers, of any size."""

from __future__ import annotations

from ._context import ROUND_05UP, ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, ROUND_UP

_CHUNK = 600  # Digits that int and str convert whatever sys.set_int_max_str_digits() says.
_SMALL = 10**_CHUNK


def count(number: int) -> int:
    if number < _SMALL:
        return len(str(number))
    digits = (number.bit_length() - 1) * 30102999566 // 10**11
    bound = 10**digits
    while number >= bound:
        digits, bound = digits + 1, bound * 10
    return digits


def to_text(number: int) -> str:
    if number < _SMALL:
        return str(number)
    half = number.bit_length() * 3 // 20
    high, low = divmod(number, 10**half)
    return to_text(high) + to_text(low).zfill(half)


def from_text(text: str) -> int:
    half = len(text) // 2
    return int(text or 0) if len(text) <= _CHUNK else from_text(text[:-half]) * 10**half + from_text(text[-half:])


def strip(number: int, exponent: int, highest: int | None = None) -> tuple[int, int]:
    """Move trailing zeros into the exponent, which stays at or below highest."""
    if not number or number % 10:
        return number, exponent
    text = to_text(number)
    zeros = len(text) - len(text.rstrip("0"))
    zeros = zeros if highest is None else max(min(zeros, highest - exponent), 0)
    return number // 10**zeros, exponent + zeros


def shorten(sign: int, number: int, places: int, mode: str) -> tuple[int, bool]:
    """Round off the last places digits, and tell whether any was not zero."""
    unit = 10 ** min(places, number.bit_length() + 1)
    kept, dropped = divmod(number, unit)
    if not dropped:
        return kept, False
    if mode in (ROUND_HALF_EVEN, ROUND_HALF_UP, ROUND_HALF_DOWN):
        tie_up = mode == ROUND_HALF_UP or (mode == ROUND_HALF_EVEN and kept & 1 == 1)
        return kept + (2 * dropped + tie_up > unit), True
    away = (
        mode == ROUND_UP or mode == (ROUND_FLOOR if sign else ROUND_CEILING) or (mode == ROUND_05UP and kept % 5 == 0)
    )
    return kept + away, True
