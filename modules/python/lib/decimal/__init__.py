"""Decimal floating point, on Python's integers."""

from __future__ import annotations

import numbers as _numbers

from . import _arithmetic
from ._context import (
    MAX_EMAX,
    MAX_PREC,
    MIN_EMIN,
    MIN_ETINY,
    ROUND_05UP,
    ROUND_CEILING,
    ROUND_DOWN,
    ROUND_FLOOR,
    ROUND_HALF_DOWN,
    ROUND_HALF_EVEN,
    ROUND_HALF_UP,
    ROUND_UP,
    BasicContext,
    Clamped,
    Context,
    ConversionSyntax,
    DecimalException,
    DefaultContext,
    DivisionByZero,
    DivisionImpossible,
    DivisionUndefined,
    ExtendedContext,
    FloatOperation,
    Inexact,
    InvalidContext,
    InvalidOperation,
    Overflow,
    Rounded,
    Subnormal,
    Underflow,
    getcontext,
    localcontext,
    setcontext,
)
from ._context import checked_rounding as _checked_rounding
from ._context import chosen as _chosen
from ._value import Decimal, DecimalTuple

HAVE_THREADS = HAVE_CONTEXTVAR = True
__version__ = "1.70"
__all__ = [name for name in globals() if name[0] != "_" and name != "annotations"]

from . import _value  # noqa: E402

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _operand(value: Any) -> Decimal:
    if isinstance(value, Decimal):
        return value
    if isinstance(value, int):
        return _value.from_int(value)
    raise TypeError(f"conversion from {type(value).__name__} to Decimal is not supported")


def _add_method(cls: type, name: str, method: Any) -> None:
    method.__name__, method.__qualname__ = name, f"{cls.__name__}.{name}"
    setattr(cls, name, method)


def _as_context_method(operate: Callable, arity: int) -> Callable:
    if arity == 1:
        return lambda self, a, /: operate(self, _operand(a))
    if arity == 2:
        return lambda self, a, b, /: operate(self, _operand(a), _operand(b))
    return lambda self, a, b, c, /: operate(self, _operand(a), _operand(b), _operand(c))


def _as_decimal_method(operate: Callable, arity: int) -> Callable:
    if arity == 1:
        return lambda self, /, context=None: operate(_chosen(context), self)
    if arity == 2:
        return lambda self, /, other, context=None: operate(_chosen(context), self, _operand(other))
    return lambda self, /, other, third, context=None: operate(_chosen(context), self, _operand(other), _operand(third))


def _mode(rounding: Any) -> str:
    return "" if rounding is None else _checked_rounding(rounding)


def _with_rounding(operate: Callable) -> Callable:
    return lambda self, /, rounding=None, context=None: operate(_chosen(context), self, _mode(rounding))


def _quantize(self: Decimal, /, exp: Any, rounding: Any = None, context: Any = None) -> Decimal:
    return _arithmetic.quantize(_chosen(context), self, _operand(exp), _mode(rounding))


def _add_operator(name: str, operate: Callable) -> None:
    def forward(self: Decimal, other: Any) -> Any:
        if isinstance(other, Decimal):
            return operate(getcontext(), self, other)
        return operate(getcontext(), self, _operand(other)) if isinstance(other, int) else NotImplemented

    def reflected(self: Decimal, other: Any) -> Any:
        return operate(getcontext(), _operand(other), self) if isinstance(other, (int, Decimal)) else NotImplemented

    _add_method(Decimal, f"__{name}__", forward)
    _add_method(Decimal, f"__r{name}__", reflected)


def _transcendental(name: str) -> Callable:
    def operate(*operands: Any) -> Decimal:
        from . import _powers

        return getattr(_powers, name)(*operands)

    return operate


def _power(self: Context, /, a: Any, b: Any, modulo: Any = None) -> Decimal:
    return _transcendental("power")(self, _operand(a), _operand(b), None if modulo is None else _operand(modulo))


def _pow(self: Decimal, other: Any, modulo: Any = None) -> Any:
    if isinstance(other, (int, Decimal)) and (modulo is None or isinstance(modulo, (int, Decimal))):
        return _power(getcontext(), self, other, modulo)
    return NotImplemented


def _create_decimal(self: Context, num: Any = "0", /) -> Decimal:
    fields = _value.fields_of(num, self)
    if fields is None or (fields[3] in ("n", "N") and _value.fit(self, _value.make(*fields))._coef != fields[1]):
        return _value.invalid(self, ConversionSyntax)
    return _value.fit(self, _value.make(*fields))


def _canonical(self: Context, a: Any, /) -> Decimal:
    if not isinstance(a, Decimal):
        raise TypeError("argument must be a Decimal")
    return a


def _offer_operations() -> None:
    """Make each operation a method of Context and, where it is one there, of Decimal."""
    table = vars(_arithmetic) | {name: _transcendental(name) for name in ("exp", "ln", "log10")}
    table.update(
        abs=_arithmetic.magnitude, divmod=_arithmetic.quotient_and_remainder, to_integral=_arithmetic.to_integral_value
    )
    table.update(_apply=_value.fit, copy_decimal=lambda context, a: Decimal(a))
    for name, direction in (("max", 1), ("min", -1)):
        table[name], table[name + "_mag"] = _arithmetic.extreme(direction, False), _arithmetic.extreme(direction, True)
    for name, bitwise in (("and", int.__and__), ("or", int.__or__), ("xor", int.__xor__), ("invert", int.__invert__)):
        table["logical_" + name] = _arithmetic.logical(bitwise)
    plain = "copy_abs copy_negate is_finite is_infinite is_nan is_qnan is_signed is_snan is_zero"
    table.update({name: lambda context, a, name=name: getattr(a, name)() for name in plain.split()})
    rounded = "to_integral to_integral_exact to_integral_value"
    shared = {
        1: (
            "exp is_normal is_subnormal ln log10 logb logical_invert next_minus next_plus "
            "normalize number_class sqrt to_eng_string"
        ),
        2: """compare compare_signal compare_total compare_total_mag copy_sign logical_and logical_or logical_xor max
            max_mag min min_mag next_toward remainder_near rotate same_quantum scaleb shift""",
        3: "fma",
    }
    in_context = {
        1: f"_apply abs copy_decimal minus plus to_sci_string {plain} {rounded}",
        2: "add divide divide_int divmod multiply quantize remainder subtract",
        3: "",
    }
    for arity, names in shared.items():
        for name in names.split():
            _add_method(Decimal, name, _as_decimal_method(table[name], arity))
        for name in f"{names} {in_context[arity]}".split():
            _add_method(Context, name, _as_context_method(table[name], arity))
    for name in rounded.split():
        _add_method(Decimal, name, _with_rounding(table[name]))
    for name, operation in dict(
        add="add",
        sub="subtract",
        mul="multiply",
        truediv="divide",
        floordiv="divide_int",
        mod="remainder",
        divmod="divmod",
    ).items():
        _add_operator(name, table[operation])
    for name, operation in dict(__pos__="plus", __neg__="minus", __abs__="abs").items():
        _add_method(Decimal, name, _as_decimal_method(table[operation], 1))
    _add_operator("pow", _power)
    _add_method(Decimal, "__pow__", _pow)
    _add_method(Decimal, "quantize", _quantize)
    _add_method(Context, "power", _power)
    _add_method(Context, "canonical", _canonical)
    _add_method(Context, "is_canonical", lambda self, a, /: _canonical(self, a).is_canonical())
    _add_method(Context, "radix", lambda self: Decimal(10))
    _add_method(Context, "create_decimal", _create_decimal)
    _add_method(Context, "create_decimal_from_float", lambda self, f, /: _value.fit(self, Decimal.from_float(f)))


_offer_operations()
_numbers.Number.register(Decimal)
