"""exp, ln, log10 and power, correctly rounded."""

from __future__ import annotations

import math

from ._context import ROUND_HALF_EVEN
from ._digits import count, strip
from ._value import Decimal, finish, first_nan, infinity, invalid, make, order

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# The approximations here are integers in units of 10**-places, within a few units of the truth.
_BEYOND_ANY_RANGE = 20  # e**(10**20) overflows every context.


def _scale(number: int, places: int) -> int:
    return number * 10**places if places >= 0 else number // 10**-places


def _log_fixed(number: int, places: int) -> int:
    """Take the logarithm of a number near 1, by square roots and then the series for atanh."""
    roots = 3 + math.isqrt(places) // 2
    guard = roots + 6
    one, number = 10 ** (places + guard), number * 10**guard
    for _ in range(roots):
        number = math.isqrt(number * one)
    term = abs(number - one) * one // (number + one)
    square, total, odd = term * term // one, 0, 1
    while term:
        total, term, odd = total + term // odd, term * square // one, odd + 2
    return (1 if number > one else -1) * ((total << roots + 1) // 10**guard)


def _log_ten(places: int) -> int:
    return _log_fixed(10 ** (places + 1), places)


def _log(a: Decimal, places: int) -> int:
    tens, guard = a.adjusted(), count(abs(a.adjusted())) + 1
    wide = places + guard
    return (_log_fixed(_scale(a._coef, a._exp - tens + wide), wide) + (tens and tens * _log_ten(wide))) // 10**guard


def _log_zeros(a: Decimal) -> int:
    """Bound the number of zeros that follow the point in the logarithm of a, which is not 1."""
    if a.adjusted() not in (0, -1) or a._exp >= 0:
        return 1
    return -a._exp - count(abs(a._coef - 10**-a._exp)) + 2


def _exponential(power: int, places: int) -> tuple[int, int]:
    """Return e**power as a coefficient and an exponent, by halving, Taylor's series and squaring."""
    halvings = 3 + math.isqrt(places)
    guard = halvings + _BEYOND_ANY_RANGE + 8
    one = 10 ** (places + guard)
    tens, rest = divmod(power * 10**guard, _log_ten(places + guard))
    total, term, step = 0, one, 0
    while term:
        step += 1
        total, term = total + term, term * rest // (one * step << halvings)
    for _ in range(halvings):
        total = total * total // one
    return total // 10 ** (guard + 2), tens - places + 2


def _refine(context: Any, sign: int, approximate: Callable, mode: str) -> Decimal:
    """Round an irrational result, taking more digits until they settle which way (Ziv's method)."""
    extra = 8
    while True:
        number, exponent = approximate(context.prec + extra)
        spare = count(abs(number)) - context.prec - 1
        kept, rest = divmod(abs(number), 10**spare)
        if 10 < rest < 10**spare - 10:
            return finish(context, sign ^ (number < 0), kept * 10 + 1, exponent + spare - 1, mode)
        extra *= 2


def _out_of_reach(context: Any, sign: int, shrinks: Any, size: int, mode: str) -> Decimal | None:
    """Return e**x if x, of about 10**size, is so large or so small that only its sign matters."""
    if size > _BEYOND_ANY_RANGE:
        return finish(context, sign, 1, context.Etiny() - 2 if shrinks else context.Emax + 1, mode)
    places = context.prec + 2
    return finish(context, sign, 10**places + (-1 if shrinks else 1), -places, mode) if size < -places - 3 else None


def exp(context: Any, a: Decimal) -> Decimal:
    if a._kind or not a:
        return first_nan(context, a) or (Decimal(1) if not a else Decimal(0) if a._sign else infinity(0))
    if (result := _out_of_reach(context, 0, a._sign, a.adjusted(), ROUND_HALF_EVEN)) is not None:
        return result
    return _refine(
        context,
        0,
        lambda places: _exponential(_scale((1 - 2 * a._sign) * a._coef, a._exp + places), places),
        ROUND_HALF_EVEN,
    )


def _special_log(context: Any, a: Decimal) -> Decimal | None:
    if a._kind or a._sign or not a:
        return first_nan(context, a) or (infinity(1) if not a else invalid(context) if a._sign else infinity(0))
    return None


def ln(context: Any, a: Decimal) -> Decimal:
    if special := _special_log(context, a):
        return special
    if a == 1:
        return Decimal(0)
    zeros = _log_zeros(a)
    return _refine(context, 0, lambda places: (_log(a, places + zeros), -places - zeros), ROUND_HALF_EVEN)


def log10(context: Any, a: Decimal) -> Decimal:
    if special := _special_log(context, a):
        return special
    if strip(a._coef, 0)[0] == 1:
        return finish(context, int(a.adjusted() < 0), abs(a.adjusted()), 0, ROUND_HALF_EVEN)

    def approximate(digits: int) -> tuple[int, int]:
        places = digits + _log_zeros(a) + 1
        wide = places + _BEYOND_ANY_RANGE
        return _log(a, places) * 10**wide // _log_ten(wide), -places

    return _refine(context, 0, approximate, ROUND_HALF_EVEN)


def _is_integer(a: Decimal) -> bool:
    return not a._kind and (not a._coef or strip(a._coef, a._exp)[1] >= 0)


def _root(number: int, degree: int) -> int:
    guess = 1 << -(-number.bit_length() // degree)
    while (better := (guess * (degree - 1) + number // guess ** (degree - 1)) // degree) < guess:
        guess = better
    return guess


def _exact_power(a: Decimal, b: Decimal, digits: int) -> tuple[int, int] | None:
    """Return a**b, unless it never ends or is far longer than digits."""
    base, exponent = strip(a._coef, a._exp)
    if strip(b._coef, b._exp)[1] < -70:  # The root's degree would exceed any exponent or length.
        return None
    times, degree = b.copy_abs().as_integer_ratio()
    if b._sign:
        places = base.bit_length()
        reciprocal, left = divmod(10**places, base)
        if left:
            return None
        base, exponent = strip(reciprocal, -exponent - places)
    if exponent % degree or (base > 1 and degree > base.bit_length()):
        return None
    root = base if 1 in (base, degree) else _root(base, degree)
    if base > 1 and (root**degree != base or (root.bit_length() - 1) * times > 4 * digits):
        return None
    return root**times, exponent // degree * times


def _modular_power(context: Any, a: Decimal, b: Decimal, modulus: Decimal) -> Decimal:
    if (
        not all(map(_is_integer, (a, b, modulus)))
        or b < 0
        or not modulus
        or modulus.adjusted() >= context.prec
        or not (a or b)
    ):
        return first_nan(context, a, b, modulus) or invalid(context)
    size = abs(int(modulus))
    (base, tens), (times, more) = [strip(each._coef, each._exp) if each else (0, 0) for each in (a, b)]
    result = pow(base * pow(10, tens, size), times, size)
    for _ in range(more):
        result = pow(result, 10, size)
    return make(a._sign & (times & 1 and not more), result, 0)


def _power_of_one(context: Any, sign: int, a: Decimal, b: Decimal) -> Decimal:
    if not _is_integer(b):
        return finish(context, sign, 10 ** (context.prec - 1), 1 - context.prec, forced=True)
    zeros = 0 if b._sign else min(-a._exp * int(min(b, Decimal(context.prec))), context.prec)
    return finish(context, sign, 10**zeros, -zeros)


def power(context: Any, a: Decimal, b: Decimal, modulus: Decimal | None = None) -> Decimal:
    if modulus is not None:
        return _modular_power(context, a, b, modulus)
    whole = _is_integer(b)
    if a.is_nan() or b.is_nan() or not (a or b) or (a._sign and a and not whole):
        return first_nan(context, a, b) or invalid(context)
    if not b:
        return Decimal(1)
    last, tens = strip(b._coef, b._exp)
    sign, base = a._sign & (whole and not tens) & last, a.copy_abs()
    if not (side := order(base, Decimal(1))):
        return _power_of_one(context, sign, a, b)
    shrinks = (side < 0) != bool(b._sign)
    if a._kind or b._kind or not a:
        return make(sign, 0, 0) if shrinks else infinity(sign)
    zeros = _log_zeros(base) + 3
    size = count(abs(_log(base, zeros))) - 1 - zeros + b.adjusted()
    if (result := _out_of_reach(context, sign, shrinks, size, "")) is not None:
        return result
    if exact := _exact_power(base, b, context.prec + 2):
        number, exponent = exact
        room = max(context.prec + 1 - count(number), 0)
        padding = room if not whole else 0 if b._sign else min(exponent - a._exp * int(b), room)
        return finish(context, sign, number * 10**padding, exponent - padding, forced=not whole)

    def approximate(places: int) -> tuple[int, int]:
        wide = places + max(b.adjusted() + 2, 0)
        return _exponential(_scale((1 - 2 * b._sign) * b._coef * _log(base, wide), b._exp + places - wide), places)

    return _refine(context, sign, approximate, "")
