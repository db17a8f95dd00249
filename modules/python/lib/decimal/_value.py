"""The Decimal class: making, converting and comparing values, and fitting them to a context."""

from __future__ import annotations

import math
import numbers
import sys
from collections import namedtuple

from ._context import (
    MAX_EMAX,
    MIN_ETINY,
    ROUND_CEILING,
    ROUND_DOWN,
    ROUND_FLOOR,
    ROUND_HALF_EVEN,
    Clamped,
    ConversionSyntax,
    FloatOperation,
    Inexact,
    InvalidOperation,
    Overflow,
    Rounded,
    Subnormal,
    Underflow,
    chosen,
    getcontext,
)
from ._digits import count, from_text, shorten, to_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self

__name__ = "decimal"

DecimalTuple = namedtuple("DecimalTuple", "sign digits exponent")
FINITE, INFINITE, QUIET, SIGNALLING = "", "F", "n", "N"
_new = object.__new__


def make(sign: int, coefficient: int, exponent: int, kind: str = FINITE, cls: Any = None) -> Decimal:
    made = _new(cls or Decimal)
    made._sign = sign
    made._coef = coefficient
    made._exp = exponent
    made._kind = kind
    return made


def from_int(number: int) -> Decimal:
    """Convert an int by its value, whatever operators its class has."""
    number = number if type(number) is int else int.__int__(number)
    return make(1, -number, 0) if number < 0 else make(0, number, 0)


def infinity(sign: int) -> Decimal:
    return make(sign, 0, 0, INFINITE)


def invalid(context: Any, condition: type | None = None) -> Decimal:
    context._signal(InvalidOperation, condition=condition)
    return make(0, 0, 0, QUIET)


def first_nan(context: Any, *operands: Decimal) -> Decimal | None:
    """Return the NaN that an operation passes on, if it has one among its operands."""
    for kind in (SIGNALLING, QUIET):
        for each in operands:
            if each._kind == kind:
                if kind == SIGNALLING:
                    context._signal(InvalidOperation)
                room = context.prec - context.clamp
                return make(each._sign, each._coef % 10**room if count(each._coef) > room else each._coef, 0, QUIET)
    return None


def finish(context: Any, sign: int, coefficient: int, exponent: int, mode: str = "", forced: bool = False) -> Decimal:
    """Round a result to a context, with the signals that this takes. If forced, it counts as inexact."""
    precision, size = context.prec, count(coefficient)
    top = exponent + size - 1
    if size <= precision and context.Emin <= top <= context.Emax and not (context.clamp or forced):
        return make(sign, coefficient, exponent)
    tiniest, highest = context.Emin - precision + 1, context.Emax - (precision - 1) * context.clamp
    if not coefficient:
        if not tiniest <= exponent <= highest:
            context._signal(Clamped)
        return make(sign, 0, min(max(exponent, tiniest), highest))
    signals: list[type] = []
    mode, lowest, inexact = mode or context.rounding, max(top + 1 - precision, tiniest), False
    if exponent < lowest:
        coefficient, inexact = shorten(sign, coefficient, lowest - exponent, mode)
        exponent, signals = lowest, [Rounded]
        if count(coefficient) > precision:
            coefficient, exponent = coefficient // 10, exponent + 1
    if inexact or forced:
        signals = [Inexact, Rounded]
    if top < context.Emin:
        signals += [Subnormal, *[Underflow] * (Inexact in signals), *[Clamped] * (not coefficient)]
    elif exponent + count(coefficient) - 1 > context.Emax:
        context._signal(Overflow, Inexact, Rounded)
        return infinity(sign) if shorten(sign, 99, 1, mode)[0] == 10 else make(sign, 10**precision - 1, context.Etop())
    if exponent > highest:
        coefficient, exponent = coefficient * 10 ** (exponent - highest), highest
        signals.append(Clamped)
    context._signal(*signals)
    return make(sign, coefficient, exponent)


def fit(context: Any, value: Decimal) -> Decimal:
    """Round any value to a context, leaving a NaN's kind as it is."""
    if not value._kind:
        return finish(context, value._sign, value._coef, value._exp)
    room = context.prec - context.clamp
    return make(value._sign, value._coef % 10**room if count(value._coef) > room else value._coef, 0, value._kind)


def _signed(text: str) -> tuple[int, str]:
    return int(text[:1] == "-"), text[text[:1] in ("+", "-") :]


def parse(text: str) -> tuple | None:
    """Return the fields of a numeral, or None."""
    sign, body = _signed(str.lower(text))
    mantissa, marker, power = body.partition("e")
    whole, _, fraction = mantissa.partition(".")
    if (whole + fraction).isdecimal():
        negative, power = _signed(power)
        if marker and not power.isdecimal():
            return None
        return sign, from_text(whole + fraction), (-1 if negative else 1) * from_text(power) - len(fraction), FINITE
    if body in ("inf", "infinity"):
        return sign, 0, 0, INFINITE
    name, found, payload = body.partition("nan")
    if found and name in ("", "s") and (payload + "0").isdecimal():
        return sign, from_text(payload), 0, SIGNALLING if name else QUIET
    return None


def _from_float(number: float) -> tuple:
    sign = int(math.copysign(1, number) < 0)
    if not math.isfinite(number):
        return (0, 0, 0, QUIET) if math.isnan(number) else (sign, 0, 0, INFINITE)
    top, bottom = float.as_integer_ratio(number)
    places = bottom.bit_length() - 1
    return sign, abs(top) * 5**places, -places, FINITE


def _from_tuple(fields: Any) -> tuple:
    if len(fields) != 3:
        raise ValueError("argument must be a sequence of length 3")
    sign, digits, exponent = fields
    if not isinstance(sign, int) or sign not in (0, 1):
        raise ValueError("sign must be an integer with the value 0 or 1")
    if isinstance(exponent, str) and exponent not in (INFINITE, QUIET, SIGNALLING):
        raise ValueError("string argument in the third position must be 'F', 'n' or 'N'")
    if not isinstance(exponent, (int, str)):
        raise ValueError("exponent must be an integer")
    if not isinstance(digits, (list, tuple)) or not all(
        [isinstance(digit, int) and 0 <= digit <= 9 for digit in digits]
    ):
        raise ValueError("coefficient must be a tuple of digits")
    coefficient = 0 if exponent == INFINITE else from_text("".join([str(int(digit)) for digit in digits]))
    return (
        (int(sign), coefficient, 0, exponent)
        if isinstance(exponent, str)
        else (int(sign), coefficient, exponent, FINITE)
    )


def fields_of(value: Any, context: Any) -> tuple | None:
    if isinstance(value, str):
        return parse(value)
    if isinstance(value, int):
        return int(int.__lt__(value, 0)), int.__abs__(value), 0, FINITE
    if isinstance(value, Decimal):
        return value._sign, value._coef, value._exp, value._kind
    if isinstance(value, float):
        chosen(context)._signal(FloatOperation)
        return _from_float(value)
    if isinstance(value, (tuple, list)):
        return _from_tuple(value)
    raise TypeError(f"conversion from {type(value).__name__} to Decimal is not supported")


def order(a: Decimal, b: Decimal) -> int:
    """Compare two values that are not NaNs, as -1, 0 or 1."""
    left, right = [(1 - 2 * each._sign) * (2 if each._kind else bool(each._coef)) for each in (a, b)]
    if left != right or abs(left) != 1:
        return (left > right) - (left < right)
    x, y, gap = a._coef, b._coef, a._exp - b._exp
    if gap > y.bit_length() or -gap > x.bit_length():
        return left if gap > 0 else -left
    x, y = (x * 10**gap, y) if gap > 0 else (x, y * 10**-gap)
    return left * ((x > y) - (x < y))


def _comparison(accepted: tuple) -> Callable:
    equality = (-1 in accepted) == (1 in accepted)

    def compare(self: Decimal, other: Any) -> Any:
        if isinstance(other, Decimal):
            pass
        elif isinstance(other, int):
            other = from_int(other)
        elif isinstance(other, numbers.Rational):
            self = make(self._sign, self._coef * other.denominator, self._exp, self._kind)
            other = Decimal(other.numerator)
        elif equality and (isinstance(other, float) or (isinstance(other, complex) and not other.imag)):
            getcontext().flags[FloatOperation] = True
            other = make(*_from_float(other.real))
        elif isinstance(other, float):
            other = Decimal(other)
        else:
            return NotImplemented
        if not (self._kind or other._kind) or not (self.is_nan() or other.is_nan()):
            return order(self, other) in accepted
        if not equality or SIGNALLING in (self._kind, other._kind):
            getcontext()._signal(InvalidOperation)
        return accepted == (-1, 1)

    return compare


def numeral(value: Decimal, engineering: bool, capitals: int) -> str:
    sign, digits, exponent = "-" * value._sign, to_text(value._coef), value._exp
    if value._kind:
        return sign + {INFINITE: "Infinity", QUIET: "NaN", SIGNALLING: "sNaN"}[value._kind] + digits.lstrip("0")
    size = point = len(digits) + exponent
    if exponent > 0 or size <= -6:
        point = 1 if not engineering else (size - 1) % 3 + 1 if value._coef else (size + 1) % 3 - 1
    whole, fraction = split_at(digits, point)
    return f"{sign}{whole}{fraction and '.'}{fraction}" + (
        "" if size == point else f"{'eE'[capitals]}{size - point:+d}"
    )


def split_at(digits: str, point: int) -> tuple[str, str]:
    """Return what stands before and after a decimal point, with zeros to reach it."""
    return ("0", "0" * -point + digits) if point <= 0 else (digits[:point].ljust(point, "0"), digits[point:])


class Decimal:
    """A number in decimal floating point: a sign, a coefficient and a power of ten."""

    __slots__ = ("_coef", "_exp", "_kind", "_sign")

    def __new__(cls, value: Any = "0", context: Any = None) -> Any:
        context = context if context is None else chosen(context)
        if type(value) is cls is Decimal:
            return value
        fields = fields_of(str.strip(value).replace("_", "") if isinstance(value, str) else value, context)
        if fields is None or not MIN_ETINY <= fields[2] <= MAX_EMAX + 1 - (count(fields[1]) if fields[2] > 0 else 1):
            invalid(chosen(context), None if fields else ConversionSyntax)
            fields = 0, 0, 0, QUIET
        return make(*fields, cls)  # type: ignore[call-arg]

    @classmethod
    def from_float(cls, f: Any, /) -> Any:
        if not isinstance(f, (int, float)):
            raise TypeError("argument must be int or float")
        return cls(make(*_from_float(f)) if isinstance(f, float) else Decimal(f))

    def as_tuple(self) -> Any:
        digits = () if self.is_nan() and not self._coef else tuple(map(int, to_text(self._coef)))
        return DecimalTuple(self._sign, digits, self._kind or self._exp)

    def _require_finite(self, target: str) -> None:
        if self._kind:
            raise (ValueError if self.is_nan() else OverflowError)(
                f"cannot convert {'NaN' if self.is_nan() else 'Infinity'} to {target}"
            )

    def as_integer_ratio(self) -> tuple[int, int]:
        self._require_finite("integer ratio")
        if self._exp >= 0 or not self._coef:
            return self._integer(ROUND_DOWN), 1
        common = math.gcd(self._coef, bottom := 10**-self._exp)
        return (1 - 2 * self._sign) * self._coef // common, bottom // common

    def _integer(self, mode: str) -> int:
        self._require_finite("integer")
        size = self._coef and (
            self._coef * 10**self._exp if self._exp >= 0 else shorten(self._sign, self._coef, -self._exp, mode)[0]
        )
        return -size if self._sign else size

    def __int__(self) -> int:
        return self._integer(ROUND_DOWN)

    __trunc__ = __int__

    def __floor__(self) -> int:
        return self._integer(ROUND_FLOOR)

    def __ceil__(self) -> int:
        return self._integer(ROUND_CEILING)

    def __round__(self, ndigits: Any = None) -> Any:
        if ndigits is None:
            return self._integer(ROUND_HALF_EVEN)
        if not isinstance(ndigits, int):
            raise TypeError("optional arg must be an integer")
        return Decimal.quantize(self, make(0, 1, int.__neg__(ndigits)))

    def __float__(self) -> float:
        if self._kind == SIGNALLING:
            raise ValueError("cannot convert signaling NaN to float")
        return float("-" * self._sign + "nan" if self._kind == QUIET else numeral(self, False, 0))

    def __complex__(self) -> complex:
        return complex(float(self))

    def __bool__(self) -> bool:
        return bool(self._coef or self._kind)

    def __hash__(self) -> int:
        if self._kind == SIGNALLING:
            raise TypeError("Cannot hash a signaling NaN value")
        if self._kind:
            return object.__hash__(self) if self._kind == QUIET else hash(float(self))
        return hash((1 - 2 * self._sign) * self._coef * pow(10, self._exp, sys.hash_info.modulus))

    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(_comparison, [(0,), (-1, 1), (-1,), (-1, 0), (1,), (0, 1)])

    def __str__(self) -> str:
        return numeral(self, False, getcontext().capitals)

    def __repr__(self) -> str:
        return f"Decimal('{Decimal.__str__(self)}')"

    def __format__(self, specifier: str, override: Any = None, /) -> str:
        from ._format import formatted

        return formatted(self, specifier, override)

    def __reduce__(self) -> tuple:
        return type(self), (Decimal.__str__(self),)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    real = property(lambda self: self)
    imag = property(lambda self: make(0, 0, 0))

    def conjugate(self) -> Self:
        return self

    canonical = conjugate

    def radix(self) -> Decimal:
        return make(0, 10, 0)

    def adjusted(self) -> int:
        """Return the exponent of the first digit."""
        return 0 if self._kind else self._exp + count(self._coef) - 1

    def is_canonical(self) -> bool:
        return True

    def is_finite(self) -> bool:
        return not self._kind

    def is_infinite(self) -> bool:
        return self._kind == INFINITE

    def is_nan(self) -> bool:
        return self._kind in (QUIET, SIGNALLING)

    def is_qnan(self) -> bool:
        return self._kind == QUIET

    def is_snan(self) -> bool:
        return self._kind == SIGNALLING

    def is_signed(self) -> bool:
        return bool(self._sign)

    def is_zero(self) -> bool:
        return not (self._coef or self._kind)

    def copy_abs(self) -> Decimal:
        return make(0, self._coef, self._exp, self._kind)

    def copy_negate(self) -> Decimal:
        return make(1 - self._sign, self._coef, self._exp, self._kind)
