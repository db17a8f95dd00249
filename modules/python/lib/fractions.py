"""Exact rational numbers."""

from __future__ import annotations

import math
import numbers
import operator
import sys
from math import gcd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["Fraction"]

_DIGITS = r"\d+(?:_\d+)*"
_NUMERAL = rf"(?i)([-+]?)(?=\.?\d)({_DIGITS})?(?:\s*/\s*({_DIGITS})|(?:\.({_DIGITS})?)?(?:e([-+]?{_DIGITS}))?)"
_SPECIFIER = (
    r"(?s)(?:(.)?([<>=^]))?([-+ ])?(z)?(#)?(0(?=[0-9]))?(0|[1-9][0-9]*)?([,_])?(?:\.(0|[1-9][0-9]*))?([eEfFgG%])?"
)
_new = object.__new__


def _reduced(top: int, bottom: int, cls: Any = None) -> Fraction:
    """Make a fraction from a pair that is already in lowest terms."""
    made = _new(cls or Fraction)
    made._numerator = top
    made._denominator = bottom
    return made


def _is_decimal(value: Any) -> bool:
    return "decimal" in sys.modules and isinstance(value, sys.modules["decimal"].Decimal)


def _parse(text: str) -> tuple[int, int]:
    if type(text) is str:
        whole, slash, bottom = text.partition("/")
        if whole.removeprefix("-").isdecimal() and (bottom.isdecimal() or not slash):
            return int(whole), int(bottom or 1)
    import re

    if not (match := re.fullmatch(_NUMERAL, str.strip(text))):
        raise ValueError(f"Invalid literal for Fraction: {text!r}")
    sign, whole, bottom, fraction, exponent = [part.replace("_", "") for part in match.groups("")]
    top, tens = int(whole or 0) * 10 ** len(fraction) + int(fraction or 0), int(exponent or 0) - len(fraction)
    return (-top if sign == "-" else top) * 10 ** max(tens, 0), int(bottom or 1) * 10 ** max(-tens, 0)


def _sum(a: int, b: int, c: int, d: int) -> Fraction:
    """Add a/b and c/d, taking out common factors early so that the numbers stay small (Knuth, 4.5.1)."""
    common = gcd(b, d)
    if common == 1:
        return _reduced(a * d + c * b, b * d)
    top = a * (d // common) + c * (b // common)
    factor = gcd(top, common)
    return _reduced(top // factor, b // common * (d // factor))


def _product(a: int, b: int, c: int, d: int) -> Fraction:
    first, second = gcd(a, d), gcd(c, b)
    return _reduced(a // first * (c // second), b // second * (d // first))


def _quotient(a: int, b: int, c: int, d: int) -> Fraction:
    if not c:
        raise ZeroDivisionError("Fraction(1, 0)")
    return _product(a, b, d, c) if c > 0 else _product(a, b, -d, -c)


def _modulo(a: int, b: int, c: int, d: int) -> Fraction:
    return Fraction(a * d % (c * b), b * d)


def _operators(name: str, exact: Callable, takes_complex: bool = True) -> tuple:
    """Make an operator and its reflection: exact for rationals, and otherwise through float or complex."""
    inexact: Any = getattr(operator, name, divmod)

    def forward(a: Fraction, b: Any) -> Any:
        if type(b) is Fraction:
            return exact(a._numerator, a._denominator, b._numerator, b._denominator)
        if isinstance(b, (int, Fraction)):
            return exact(a._numerator, a._denominator, b.numerator, b.denominator)
        if isinstance(b, float):
            return inexact(float(a), b)
        return inexact(complex(a), b) if takes_complex and isinstance(b, complex) else NotImplemented

    def reflected(b: Fraction, a: Any) -> Any:
        if isinstance(a, (int, numbers.Rational)):
            return exact(a.numerator, a.denominator, b._numerator, b._denominator)
        if isinstance(a, numbers.Real):
            return inexact(float(a), float(b))
        return inexact(complex(a), complex(b)) if takes_complex and isinstance(a, numbers.Complex) else NotImplemented

    forward.__name__, reflected.__name__ = f"__{name}__", f"__r{name}__"
    return forward, reflected


def _comparison(test: Callable) -> Callable:
    def compare(a: Fraction, b: Any) -> Any:
        if type(b) is Fraction:
            return test(a._numerator * b._denominator, b._numerator * a._denominator)
        if isinstance(b, (int, Fraction, numbers.Rational)):
            return test(a._numerator * b.denominator, b.numerator * a._denominator)
        if isinstance(b, float):
            return compare(a, Fraction(b)) if math.isfinite(b) else test(0.0, b)
        return NotImplemented

    return compare


def _nearest(top: int, bottom: int) -> int:
    """Divide, with ties going to the even neighbour."""
    whole, left = divmod(top, bottom)
    return whole + (2 * left + whole % 2 > bottom)


def _decimal_pieces(size: Fraction, kind: str, precision: int, keep: bool) -> tuple[int, str, str]:
    """Return the number before the point, the digits after it, and the suffix."""
    if kind in "fF%":
        whole, fraction = divmod(round(size * 10 ** (precision + 2 * (kind == "%"))), 10**precision)
        return whole, str(fraction).zfill(precision) if precision else "", "%" * (kind == "%")
    figures = precision + 1 if kind in "eE" else max(precision, 1)
    exponent = size and len(str(size.numerator)) - len(str(size.denominator))
    exponent = int(exponent) - (0 < size < Fraction(10) ** exponent)
    digits = round(size / Fraction(10) ** (exponent + 1 - figures))
    if digits == 10**figures:
        digits, exponent = digits // 10, exponent + 1
    plain = kind in "gG" and -4 <= exponent < figures
    places = figures - 1 - exponent * plain
    text = str(digits % 10**places).zfill(places) if places else ""
    suffix = "" if plain else f"{'E' if kind.isupper() else 'e'}{exponent:+03d}"
    return digits // 10**places, text if keep or kind in "eE" else text.rstrip("0"), suffix


class Fraction(numbers.Rational):
    """A ratio of two integers, in lowest terms."""

    __slots__ = ("_denominator", "_numerator")

    def __new__(cls, numerator: Any = 0, denominator: Any = None) -> Any:
        top, bottom = numerator, denominator
        if type(top) is int and type(bottom) is int:
            pass
        elif bottom is not None:
            if not (isinstance(top, numbers.Rational) and isinstance(bottom, numbers.Rational)):
                raise TypeError("both arguments should be Rational instances")
            top, bottom = top.numerator * bottom.denominator, bottom.numerator * top.denominator  # type: ignore[operator]
        elif isinstance(top, (int, numbers.Rational)):
            return _reduced(top.numerator, top.denominator, cls)  # type: ignore[arg-type]
        elif isinstance(top, float) or _is_decimal(top):
            return _reduced(*top.as_integer_ratio(), cls)  # type: ignore[call-arg]
        elif isinstance(top, str):
            top, bottom = _parse(top)
        else:
            raise TypeError("argument should be a string or a Rational instance")
        if bottom == 0:
            raise ZeroDivisionError(f"Fraction({top}, 0)")
        common = -gcd(top, bottom) if bottom < 0 else gcd(top, bottom)
        return _reduced(top // common, bottom // common, cls)

    @classmethod
    def from_float(cls, f: Any) -> Any:
        if not isinstance(f, (float, numbers.Integral)):
            raise TypeError(f"{cls.__name__}.from_float() only takes floats, not {f!r} ({type(f).__name__})")
        return _reduced(*f.as_integer_ratio(), cls) if isinstance(f, float) else cls(f)

    @classmethod
    def from_decimal(cls, dec: Any) -> Any:
        if not (_is_decimal(dec) or isinstance(dec, numbers.Integral)):
            raise TypeError(f"{cls.__name__}.from_decimal() only takes Decimals, not {dec!r} ({type(dec).__name__})")
        return _reduced(*Fraction(dec).as_integer_ratio(), cls)

    numerator = property(operator.attrgetter("_numerator"))
    denominator = property(operator.attrgetter("_denominator"))

    def is_integer(self) -> bool:
        return self._denominator == 1

    def as_integer_ratio(self) -> tuple[int, int]:
        return self._numerator, self._denominator

    def limit_denominator(self, max_denominator: int = 1000000) -> Fraction:
        """Return the closest fraction whose denominator is at most max_denominator."""
        if max_denominator < 1:
            raise ValueError("max_denominator should be at least 1")
        older, newer = (0, 1), (1, 0)  # Successive convergents of the continued fraction.
        top, bottom = self.as_integer_ratio()
        while bottom and older[1] + top // bottom * newer[1] <= max_denominator:
            term = top // bottom
            older, newer, top, bottom = (
                newer,
                (older[0] + term * newer[0], older[1] + term * newer[1]),
                bottom,
                top % bottom,
            )
        term = (max_denominator - older[1]) // newer[1]
        return min(
            Fraction(*newer),
            Fraction(older[0] + term * newer[0], older[1] + term * newer[1]),
            key=lambda each: abs(each - self),
        )

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._numerator}, {self._denominator})"

    def __str__(self) -> str:
        return f"{self._numerator}" if self._denominator == 1 else f"{self._numerator}/{self._denominator}"

    def __format__(self, format_spec: str, /) -> str:
        import re

        if not format_spec:
            return str(self)
        match = re.fullmatch(_SPECIFIER, format_spec)
        if not match or (match[2] and match[6]) or (not match[10] and (match[4] or match[6] or match[9])):
            raise ValueError(f"Invalid format specifier {format_spec!r} for object of type {type(self).__name__!r}")
        fill, align, signs, no_negative_zero, keep, zeros, width, separator, precision, kind = match.groups("")
        negative = self._numerator < 0
        if kind:
            whole, fraction, suffix = _decimal_pieces(abs(self), kind, int(precision or 6), bool(keep))
            rest = "." * bool(fraction or keep) + fraction + suffix
            negative = negative and not (no_negative_zero and not whole and not fraction.strip("0"))
        else:
            whole, rest = (
                abs(self._numerator),
                f"/{self._denominator:{separator}}" * (self._denominator > 1 or bool(keep)),
            )
        sign = "-" if negative else signs.strip("-")
        body = format(whole, (f"0{max(int(width) - len(sign + rest), 1)}" if zeros else "") + separator) + rest
        padding = (fill or " ") * (int(width or 0) - len(sign + body))
        before = {"<": 0, "^": len(padding) // 2}.get(align, len(padding))
        return sign + padding + body if align == "=" else padding[:before] + sign + body + padding[before:]

    __add__, __radd__ = _operators("add", _sum)
    __sub__, __rsub__ = _operators("sub", lambda a, b, c, d: _sum(a, b, -c, d))
    __mul__, __rmul__ = _operators("mul", _product)
    __truediv__, __rtruediv__ = _operators("truediv", _quotient)
    __floordiv__, __rfloordiv__ = _operators("floordiv", lambda a, b, c, d: a * d // (c * b), False)
    __mod__, __rmod__ = _operators("mod", _modulo, False)
    __divmod__, __rdivmod__ = _operators("divmod", lambda a, b, c, d: (a * d // (c * b), _modulo(a, b, c, d)), False)

    def __pow__(self, other: Any) -> Any:
        if not isinstance(other, numbers.Rational):
            return float(self) ** other if isinstance(other, (float, complex)) else NotImplemented
        if other.denominator != 1:
            return float(self) ** float(other)
        top, bottom = self._numerator ** abs(other.numerator), self._denominator ** abs(other.numerator)
        return _reduced(top, bottom) if other.numerator >= 0 else _quotient(1, 1, top, bottom)  # type: ignore[operator]

    def __rpow__(self, other: Any) -> Any:
        rational = isinstance(other, numbers.Rational)
        if self._denominator == 1 and (self._numerator >= 0 or not rational):
            return other**self._numerator
        return Fraction(other) ** self if rational else other ** float(self)

    def __pos__(self) -> Fraction:
        return _reduced(self._numerator, self._denominator)

    def __neg__(self) -> Fraction:
        return _reduced(-self._numerator, self._denominator)

    def __abs__(self) -> Fraction:
        return _reduced(abs(self._numerator), self._denominator)

    def __floor__(self) -> int:
        return self._numerator // self._denominator

    def __ceil__(self) -> int:
        return -(-self._numerator // self._denominator)

    def __trunc__(self) -> int:
        return self.__ceil__() if self._numerator < 0 else self.__floor__()

    def __float__(self) -> float:
        top, bottom = self._numerator, self._denominator
        return top / bottom if type(self) is Fraction and type(top) is type(bottom) is int else super().__float__()

    def __int__(self) -> int:
        return operator.index(self.__trunc__())

    def __round__(self, ndigits: int | None = None) -> Any:
        if ndigits is None:
            return _nearest(self._numerator, self._denominator)
        unit = Fraction(10) ** -ndigits
        return round(self / unit) * unit

    def __bool__(self) -> bool:
        return bool(self._numerator)

    def __hash__(self) -> int:
        prime = sys.hash_info.modulus
        if self._denominator % prime == 0:
            return hash(math.inf if self._numerator > 0 else -math.inf)
        return hash(self._numerator * pow(self._denominator, -1, prime))

    def __eq__(self, other: Any) -> Any:
        if type(other) is int:
            return self._numerator == other and self._denominator == 1
        if type(other) is Fraction:
            return self._numerator == other._numerator and self._denominator == other._denominator
        if isinstance(other, (int, Fraction, numbers.Rational)):
            return self._numerator == other.numerator and self._denominator == other.denominator
        real = other.real if isinstance(other, numbers.Complex) and other.imag == 0 else other
        return (
            math.isfinite(real) and self.as_integer_ratio() == real.as_integer_ratio()
            if isinstance(real, float)
            else NotImplemented
        )

    __lt__, __le__, __gt__, __ge__ = map(_comparison, (operator.lt, operator.le, operator.gt, operator.ge))

    def __reduce__(self) -> tuple:
        return type(self), self.as_integer_ratio()

    def __copy__(self) -> Any:
        return self if type(self) is Fraction else type(self)(*self.as_integer_ratio())

    def __deepcopy__(self, memo: Any) -> Any:
        return self.__copy__()
