"""Signals, and the contexts that govern arithmetic."""

from __future__ import annotations

from contextvars import ContextVar

from _types import builtin as _builtin
from _undo import Undo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "decimal"

ROUND_UP, ROUND_DOWN, ROUND_CEILING, ROUND_FLOOR = "ROUND_UP", "ROUND_DOWN", "ROUND_CEILING", "ROUND_FLOOR"
ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN, ROUND_05UP = (
    "ROUND_HALF_UP",
    "ROUND_HALF_DOWN",
    "ROUND_HALF_EVEN",
    "ROUND_05UP",
)
MAX_PREC = MAX_EMAX = 999999999999999999
MIN_EMIN = -MAX_EMAX
MIN_ETINY = MIN_EMIN - MAX_PREC + 1


class DecimalException(ArithmeticError):
    """The base of all signals."""


class Clamped(DecimalException):
    """An exponent was changed to fit."""


class Rounded(DecimalException):
    """Digits were dropped, though perhaps only zeros."""


class Inexact(DecimalException):
    """Digits other than zero were dropped."""


class Subnormal(DecimalException):
    """A result was below Emin."""


class Underflow(Inexact, Rounded, Subnormal):
    """A result was both subnormal and inexact."""


class Overflow(Inexact, Rounded):
    """A result was above Emax."""


class DivisionByZero(DecimalException, ZeroDivisionError):
    """A number other than zero was divided by zero."""


class FloatOperation(DecimalException, TypeError):
    """A float was mixed with decimals."""


class InvalidOperation(DecimalException):
    """An operation has no result."""


class ConversionSyntax(InvalidOperation):
    """A string is not a number."""


class DivisionImpossible(InvalidOperation):
    """An integer quotient has more digits than the precision."""


class DivisionUndefined(InvalidOperation, ZeroDivisionError):
    """Zero was divided by zero."""


class InvalidContext(InvalidOperation):
    """A context cannot be used."""


_BY_PRECEDENCE = (
    InvalidOperation,
    FloatOperation,
    DivisionByZero,
    Overflow,
    Underflow,
    Subnormal,
    Inexact,
    Rounded,
    Clamped,
)
_AS_SHOWN = (
    Clamped,
    InvalidOperation,
    DivisionByZero,
    Inexact,
    FloatOperation,
    Overflow,
    Rounded,
    Subnormal,
    Underflow,
)
_RANGES = {
    "prec": (1, MAX_PREC, "[1, MAX_PREC]"),
    "Emin": (MIN_EMIN, 0, "[MIN_EMIN, 0]"),
    "Emax": (0, MAX_EMAX, "[0, MAX_EMAX]"),
}


def checked_rounding(mode: Any) -> str:
    if mode not in (
        ROUND_HALF_EVEN,
        ROUND_HALF_UP,
        ROUND_DOWN,
        ROUND_UP,
        ROUND_CEILING,
        ROUND_FLOOR,
        ROUND_HALF_DOWN,
        ROUND_05UP,
    ):
        raise TypeError(
            "valid values for rounding are:\n  [ROUND_CEILING, ROUND_FLOOR, ROUND_UP, ROUND_DOWN,\n"
            "   ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN,\n   ROUND_05UP]"
        )
    return mode


def _signal_table(given: Any) -> dict:
    if not isinstance(given, dict):
        raise TypeError("argument must be a signal dict")
    if given.keys() != set(_BY_PRECEDENCE):
        raise KeyError("invalid signal dict")
    return {signal: bool(given[signal]) for signal in _BY_PRECEDENCE}


def _raised(table: dict) -> list:
    return [signal for signal in _AS_SHOWN if table[signal]]


class Context:
    """A precision, a rounding mode, limits on exponents, and which signals are raised or recorded."""

    __hash__ = None

    def __init__(
        self,
        prec: Any = None,
        rounding: Any = None,
        Emin: Any = None,
        Emax: Any = None,
        capitals: Any = None,
        clamp: Any = None,
        flags: Any = None,
        traps: Any = None,
    ) -> None:
        given = dict(
            prec=prec,
            rounding=rounding,
            Emin=Emin,
            Emax=Emax,
            capitals=capitals,
            clamp=clamp,
            flags=[] if flags is None else flags,
            traps=traps,
        )
        for name, value in given.items():
            if name in ("flags", "traps") and isinstance(value, list):
                value = dict.fromkeys(_BY_PRECEDENCE, False) | dict.fromkeys(value, True)
            setattr(self, name, getattr(DefaultContext, name) if value is None else value)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("flags", "traps"):
            value = _signal_table(value)
        elif name == "rounding":
            checked_rounding(value)
        elif name in _RANGES or name in ("capitals", "clamp"):
            low, high, text = _RANGES.get(name, (0, 1, ""))
            if not isinstance(value, int):
                raise TypeError("an integer is required")
            if not low <= value <= high:
                raise ValueError(f"valid range for {name} is {text}" if text else f"valid values for {name} are 0 or 1")
        elif type(self) is Context:
            raise AttributeError(f"'decimal.Context' object has no attribute {name!r}")
        object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        raise AttributeError("context attributes cannot be deleted")

    def __reduce__(self) -> tuple:
        return type(self), (
            self.prec,
            self.rounding,
            self.Emin,
            self.Emax,
            self.capitals,
            self.clamp,
            _raised(self.flags),
            _raised(self.traps),
        )

    def __repr__(self) -> str:
        *settings, flags, traps = Context.__reduce__(self)[1]
        listed = [", ".join([signal.__name__ for signal in signals]) for signals in (flags, traps)]
        return "Context(prec={}, rounding={}, Emin={}, Emax={}, capitals={}, clamp={}, flags=[{}], traps=[{}])".format(
            *settings, *listed
        )

    def copy(self) -> Context:
        twin = object.__new__(Context)
        twin.__dict__.update(self.__dict__, flags=self.flags.copy(), traps=self.traps.copy())
        return twin

    __copy__ = copy

    def clear_flags(self) -> None:
        self.flags.update(dict.fromkeys(self.flags, False))

    def clear_traps(self) -> None:
        self.traps.update(dict.fromkeys(self.traps, False))

    def Etiny(self) -> int:
        return self.Emin - self.prec + 1

    def Etop(self) -> int:
        return self.Emax - self.prec + 1

    def _signal(self, *signals: type, condition: type | None = None) -> None:
        """Set the flags of signals, and raise the gravest that is trapped."""
        trapped = False
        for signal in signals:
            self.flags[signal] = True
            trapped = trapped or self.traps[signal]
        if trapped:
            raised = [signal for signal in _BY_PRECEDENCE if signal in signals and self.traps[signal]]
            raise raised[0]([condition] if condition else raised)


DefaultContext = Context(28, ROUND_HALF_EVEN, -999999, 999999, 1, 0, [], [DivisionByZero, Overflow, InvalidOperation])
BasicContext = Context(9, ROUND_HALF_UP, traps=[DivisionByZero, Overflow, InvalidOperation, Clamped, Underflow])
ExtendedContext = Context(9, traps=[])

_current: ContextVar = ContextVar("decimal_context", default=None)


@_builtin
def getcontext() -> Context:
    if (context := _current.get()) is None:
        _current.set(context := Context())
    return context


def chosen(context: Any) -> Any:
    """Return the context that an optional argument stands for."""
    if context is None:
        return getcontext()
    if not isinstance(context, Context):
        raise TypeError("optional argument must be a context")
    return context


@_builtin
def setcontext(context: Context, /) -> None:
    if not isinstance(context, Context):
        raise TypeError("argument must be a context")
    if any([context is template for template in (DefaultContext, BasicContext, ExtendedContext)]):
        context = context.copy()
        context.clear_flags()
    _current.set(context)


def _reinstate(inner: Context, outer: Context) -> None:
    """Undo a block that was stopped, unless it ran in a task, whose context went with it."""
    if _current.get(None) is inner:
        _current.set(outer)


class localcontext:
    """Works in a copy of a context for a block."""

    def __init__(self, ctx: Any = None, **kwargs: Any) -> None:
        self._inner = chosen(ctx).copy()
        for name, value in kwargs.items():
            if name not in vars(self._inner):
                raise TypeError(f"{name!r} is an invalid keyword argument for this function")
            if value is not None:
                setattr(self._inner, name, value)

    def __enter__(self) -> Context:
        self._outer = getcontext()
        self._undo = Undo(_reinstate, self._inner, self._outer)
        setcontext(self._inner)
        return self._inner

    def __exit__(self, *exc_info: Any) -> None:
        setcontext(self._outer)
        self._undo.cancel()
