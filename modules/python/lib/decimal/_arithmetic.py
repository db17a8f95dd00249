"""The operations of the General Decimal Arithmetic Specification. Each takes a context first."""

from __future__ import annotations

import math

from ._context import (
    ROUND_CEILING,
    ROUND_FLOOR,
    ROUND_HALF_EVEN,
    Clamped,
    DivisionByZero,
    DivisionImpossible,
    DivisionUndefined,
    Inexact,
    InvalidOperation,
    Overflow,
    Rounded,
    Subnormal,
    Underflow,
)
from ._digits import count, from_text, shorten, strip, to_text
from ._value import (
    INFINITE,
    QUIET,
    SIGNALLING,
    Decimal,
    finish,
    first_nan,
    fit,
    infinity,
    invalid,
    make,
    numeral,
    order,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _sum(context: Any, a: Decimal, b: Decimal, b_sign: int) -> Decimal:
    if a._kind or b._kind:
        if (nan := first_nan(context, a, b)) is not None:
            return nan
        return (
            invalid(context) if a._kind and b._kind and a._sign != b_sign else infinity(a._sign if a._kind else b_sign)
        )
    x, y, x_exp, y_exp = -a._coef if a._sign else a._coef, -b._coef if b_sign else b._coef, a._exp, b._exp
    if x_exp < y_exp:
        x, y, x_exp, y_exp = y, x, y_exp, x_exp
    if x and x_exp != y_exp:
        # An operand wholly below the precision matters only by its sign, so it is brought near.
        floor = x_exp - context.prec - 3
        if y_exp < floor and y_exp + count(abs(y)) < floor:
            y, y_exp = (y > 0) - (y < 0), floor
        x *= 10 ** (x_exp - y_exp)
    total = x + y
    if total:
        return finish(context, 1 if total < 0 else 0, abs(total), y_exp)
    return finish(context, a._sign if a._sign == b_sign else int(context.rounding == ROUND_FLOOR), 0, y_exp)


def add(context: Any, a: Decimal, b: Decimal) -> Decimal:
    return _sum(context, a, b, b._sign)


def subtract(context: Any, a: Decimal, b: Decimal) -> Decimal:
    return _sum(context, a, b, 1 - b._sign)


def plus(context: Any, a: Decimal) -> Decimal:
    return _sum(context, make(0, 0, a._exp), a, a._sign)


def minus(context: Any, a: Decimal) -> Decimal:
    return _sum(context, make(0, 0, a._exp), a, 1 - a._sign)


def magnitude(context: Any, a: Decimal) -> Decimal:
    return _sum(context, make(0, 0, a._exp), a, 0)


def multiply(context: Any, a: Decimal, b: Decimal) -> Decimal:
    if a._kind or b._kind:
        return first_nan(context, a, b) or (infinity(a._sign ^ b._sign) if a and b else invalid(context))
    return finish(context, a._sign ^ b._sign, a._coef * b._coef, a._exp + b._exp)


def fma(context: Any, a: Decimal, b: Decimal, c: Decimal) -> Decimal:
    if not (a._kind or b._kind):
        return add(context, make(a._sign ^ b._sign, a._coef * b._coef, a._exp + b._exp), c)
    product = multiply(context, a, b)
    return (
        product
        if a.is_snan() or b.is_snan() or (product.is_nan() and not (a.is_nan() or b.is_nan()))
        else add(context, product, c)
    )


def _by_zero(context: Any, a: Decimal, b: Decimal) -> Decimal:
    if not a:
        return invalid(context, DivisionUndefined)
    context._signal(DivisionByZero)
    return infinity(a._sign ^ b._sign)


def divide(context: Any, a: Decimal, b: Decimal) -> Decimal:
    sign, ideal = a._sign ^ b._sign, a._exp - b._exp
    if a._kind or b._kind:
        if a._kind or b.is_nan():
            return first_nan(context, a, b) or (invalid(context) if b._kind else infinity(sign))
        context._signal(Clamped)
        return make(sign, 0, context.Etiny())
    if not b._coef:
        return _by_zero(context, a, b)
    needed = max(context.prec + 2 + count(b._coef) - count(a._coef), 0)
    # A quotient that ends does so within this many places, which spares a huge precision.
    for places in (min(needed, b._coef.bit_length()), needed):
        quotient, left = divmod(a._coef * 10**places, b._coef)
        if not left:
            return finish(context, sign, *(strip(quotient, ideal - places, ideal) if quotient else (0, ideal)))
    return finish(context, sign, quotient * 10 + 1, ideal - needed - 1)


def _long_division(context: Any, a: Decimal, b: Decimal) -> tuple | None:
    """Return the quotient, remainder, divisor and exponent of two magnitudes, or None if the quotient is too long."""
    gap, exponent = a.adjusted() - b.adjusted(), min(a._exp, b._exp)
    if a._coef and gap > context.prec:
        return None
    x = a._coef and a._coef * 10 ** (a._exp - exponent)
    y = 4 * x + 1 if gap < -1 or not x else b._coef * 10 ** (b._exp - exponent)
    quotient, left = divmod(x, y)
    return None if count(quotient) > context.prec else (quotient, left, y, exponent)


def divide_int(context: Any, a: Decimal, b: Decimal) -> Decimal:
    sign = a._sign ^ b._sign
    if a._kind or b._kind:
        return first_nan(context, a, b) or (
            make(sign, 0, 0) if not a._kind else invalid(context) if b._kind else infinity(sign)
        )
    if not b._coef:
        return _by_zero(context, a, b)
    parts = _long_division(context, a, b)
    return finish(context, sign, parts[0], 0) if parts else invalid(context, DivisionImpossible)


def remainder(context: Any, a: Decimal, b: Decimal, nearest: bool = False) -> Decimal:
    if a._kind or b._kind:
        return first_nan(context, a, b) or (invalid(context) if a._kind else fit(context, a))
    if not b._coef:
        return invalid(context, None if a else DivisionUndefined)
    if (parts := _long_division(context, a, b)) is not None:
        quotient, left, divisor, exponent = parts
        if not (nearest and 2 * left + (quotient & 1) > divisor):
            return finish(context, a._sign, left, exponent)
        if count(quotient + 1) <= context.prec:
            return finish(context, 1 - a._sign, divisor - left, exponent)
    return invalid(context, DivisionImpossible)


def remainder_near(context: Any, a: Decimal, b: Decimal) -> Decimal:
    return remainder(context, a, b, True)


def quotient_and_remainder(context: Any, a: Decimal, b: Decimal) -> tuple:
    if a.is_finite() and a and not b:
        context._signal(DivisionByZero, InvalidOperation)
    return divide_int(context, a, b), remainder(context, a, b)


def sqrt(context: Any, a: Decimal) -> Decimal:
    if a.is_nan() or (a._sign and a):
        return first_nan(context, a) or invalid(context)
    ideal = a._exp // 2
    if a._kind or not a._coef:
        return fit(context, make(a._sign, 0, ideal, a._kind))
    square = a._coef * 10 ** (a._exp % 2)
    if (root := math.isqrt(square)) ** 2 == square:
        return finish(context, 0, root, ideal, ROUND_HALF_EVEN)
    places = max(context.prec + 2 - count(root), 0)
    return finish(context, 0, math.isqrt(square * 100**places) * 10 + 1, ideal - places - 1, ROUND_HALF_EVEN)


def quantize(context: Any, a: Decimal, b: Decimal, mode: str = "") -> Decimal:
    if a._kind or b._kind:
        return first_nan(context, a, b) or (infinity(a._sign) if a._kind and b._kind else invalid(context))
    exponent, drop, inexact = b._exp, b._exp - a._exp, False
    if not context.Etiny() <= exponent <= context.Emax or (a._coef and count(a._coef) - drop > context.prec):
        return invalid(context)
    if drop > 0:
        coefficient, inexact = shorten(a._sign, a._coef, drop, mode or context.rounding)
    else:
        coefficient = a._coef and a._coef * 10**-drop
    size = count(coefficient)
    if size > context.prec or exponent + size - 1 > context.Emax:
        return invalid(context)
    if drop > 0 and a._coef:
        context._signal(
            *[Inexact] * inexact, Rounded, *[Subnormal] * bool(coefficient and exponent + size - 1 < context.Emin)
        )
    return finish(context, a._sign, coefficient, exponent)


def to_integral_value(context: Any, a: Decimal, mode: str = "") -> Decimal:
    if a._kind or a._exp >= 0:
        return first_nan(context, a) or Decimal(a)
    return make(a._sign, shorten(a._sign, a._coef, -a._exp, mode or context.rounding)[0], 0)


def to_integral_exact(context: Any, a: Decimal, mode: str = "") -> Decimal:
    whole = to_integral_value(context, a, mode)
    if a._coef and a._exp < 0:
        context._signal(*[Inexact] * (order(whole, a) != 0), Rounded)
    return whole


def normalize(context: Any, a: Decimal) -> Decimal:
    value = first_nan(context, a) or fit(context, a)
    if value._kind or not value._coef:
        return make(value._sign, value._coef, 0, value._kind)
    return make(value._sign, *strip(value._coef, value._exp, context.Etop() if context.clamp else context.Emax))


def compare(context: Any, a: Decimal, b: Decimal) -> Decimal:
    return first_nan(context, a, b) or Decimal(order(a, b))


def compare_signal(context: Any, a: Decimal, b: Decimal) -> Decimal:
    if a.is_nan() or b.is_nan():
        context._signal(InvalidOperation)
    return compare(context, a, b)


def compare_total(context: Any, a: Decimal, b: Decimal) -> Decimal:
    if a._sign != b._sign:
        return Decimal(b._sign - a._sign)
    x, y = [
        ({SIGNALLING: 1, QUIET: 2}.get(v._kind, 0), v._coef if v.is_nan() else v.copy_abs(), v._exp) for v in (a, b)
    ]
    return Decimal(((x > y) - (x < y)) * (1 - 2 * a._sign))


def compare_total_mag(context: Any, a: Decimal, b: Decimal) -> Decimal:
    return compare_total(context, a.copy_abs(), b.copy_abs())


def extreme(direction: int, by_magnitude: bool) -> Callable:
    def choose(context: Any, a: Decimal, b: Decimal) -> Decimal:
        if (a._kind == QUIET and not b.is_nan()) or (b._kind == QUIET and not a.is_nan()):
            return fit(context, b if a._kind == QUIET else a)
        if nan := first_nan(context, a, b):
            return nan
        rank = (by_magnitude and order(a.copy_abs(), b.copy_abs())) or int(compare_total(context, a, b))
        return fit(context, a if rank * direction >= 0 else b)

    return choose


def copy_sign(context: Any, a: Decimal, b: Decimal) -> Decimal:
    return make(b._sign, a._coef, a._exp, a._kind)


def same_quantum(context: Any, a: Decimal, b: Decimal) -> bool:
    return (a._kind.lower(), a._exp) == (b._kind.lower(), b._exp)


def is_subnormal(context: Any, a: Decimal) -> bool:
    return not a._kind and bool(a._coef) and a.adjusted() < context.Emin


def is_normal(context: Any, a: Decimal) -> bool:
    return not a._kind and bool(a._coef) and a.adjusted() >= context.Emin


def number_class(context: Any, a: Decimal) -> str:
    if a.is_nan():
        return "NaN" if a._kind == QUIET else "sNaN"
    return "+-"[a._sign] + (
        "Infinity" if a._kind else "Zero" if not a else "Normal" if is_normal(context, a) else "Subnormal"
    )


def to_sci_string(context: Any, a: Decimal) -> str:
    return numeral(a, False, context.capitals)


def to_eng_string(context: Any, a: Decimal) -> str:
    return numeral(a, True, context.capitals)


def _neighbour(context: Any, a: Decimal, downward: int) -> Decimal:
    if a._kind:
        return first_nan(context, a) or (
            infinity(downward) if a._sign == downward else make(a._sign, 10**context.prec - 1, context.Etop())
        )
    quiet = context.copy()
    quiet.clear_traps()
    quiet.rounding = ROUND_FLOOR if downward else ROUND_CEILING
    rounded = fit(quiet, a)
    return rounded if order(rounded, a) else add(quiet, a, make(downward, 1, context.Etiny() - 1))


def next_plus(context: Any, a: Decimal) -> Decimal:
    return _neighbour(context, a, 0)


def next_minus(context: Any, a: Decimal) -> Decimal:
    return _neighbour(context, a, 1)


def next_toward(context: Any, a: Decimal, b: Decimal) -> Decimal:
    if a.is_nan() or b.is_nan() or not order(a, b):
        return first_nan(context, a, b) or copy_sign(context, a, b)
    moved = _neighbour(context, a, int(order(a, b) > 0))
    if moved._kind:
        context._signal(Overflow, Inexact, Rounded)
    elif moved.adjusted() < context.Emin:
        context._signal(Underflow, Subnormal, Inexact, Rounded, *[Clamped] * (not moved))
    return moved


def logb(context: Any, a: Decimal) -> Decimal:
    if a._kind:
        return first_nan(context, a) or infinity(0)
    return fit(context, Decimal(a.adjusted())) if a else _by_zero(context, Decimal(-1), Decimal(0))


def _refuse_count(context: Any, a: Decimal, b: Decimal, limit: int) -> Decimal | None:
    """Return the result of an operation whose operands are NaNs, or whose second is not an integer within limit."""
    if a.is_nan() or b._kind or b._exp or b._coef > limit:
        return first_nan(context, a, b) or invalid(context)
    return infinity(a._sign) if a._kind == INFINITE else None


def scaleb(context: Any, a: Decimal, b: Decimal) -> Decimal:
    return _refuse_count(context, a, b, 2 * (context.Emax + context.prec)) or finish(
        context, a._sign, a._coef, a._exp + int(b)
    )


def _register(context: Any, a: Decimal) -> str:
    return to_text(a._coef).zfill(context.prec)[-context.prec :]


def rotate(context: Any, a: Decimal, b: Decimal) -> Decimal:
    if refusal := _refuse_count(context, a, b, context.prec):
        return refusal
    digits = _register(context, a)
    return make(a._sign, from_text(digits[int(b) :] + digits[: int(b)]), a._exp)


def shift(context: Any, a: Decimal, b: Decimal) -> Decimal:
    if refusal := _refuse_count(context, a, b, context.prec):
        return refusal
    digits, places = _register(context, a), int(b)
    return make(a._sign, from_text(digits[:places] if places < 0 else digits[places:] + "0" * places), a._exp)


def logical(operate: Callable) -> Callable:
    def apply(context: Any, *operands: Decimal) -> Decimal:
        if any([each._kind or each._sign or each._exp or to_text(each._coef).strip("01") for each in operands]):
            return invalid(context)
        bits = operate(*[int(_register(context, each), 2) for each in operands]) & ((1 << context.prec) - 1)
        return make(0, from_text(f"{bits:b}"), 0)

    return apply
