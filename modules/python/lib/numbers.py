"""The abstract classes of numbers."""

from __future__ import annotations

from abc import ABCMeta, abstractmethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["Number", "Complex", "Real", "Rational", "Integral"]


def _abstract(name: str) -> Any:
    def method(self: Any, *operands: Any) -> Any:
        raise NotImplementedError

    method.__name__ = name
    return abstractmethod(method)


def _requires(operators: str, properties: str = "") -> Callable:
    """Make a class decorator that adds abstract special methods and properties."""

    def decorate(cls: Any) -> Any:
        added = {f"__{name}__": _abstract(f"__{name}__") for name in operators.split()}
        added |= {name: property(_abstract(name)) for name in properties.split()}
        for name, member in added.items():
            setattr(cls, name, member)
        cls.__abstractmethods__ |= set(added)
        return cls

    return decorate


class Number(metaclass=ABCMeta):
    """Any number."""

    __slots__ = ()
    __hash__ = None


@_requires("complex add radd neg pos mul rmul truediv rtruediv pow rpow abs eq", "real imag")
class Complex(Number):
    """A number with the operations of complex."""

    __slots__ = ()
    conjugate = _abstract("conjugate")

    def __bool__(self) -> bool:
        return self != 0

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self: Any, other: Any) -> Any:
        return -self + other


@_requires("float trunc floor ceil round floordiv rfloordiv mod rmod lt le")
class Real(Complex):
    """A number with the operations of float."""

    __slots__ = ()
    real = property(lambda self: +self)
    imag = property(lambda self: 0)

    def __divmod__(self, other: Any) -> tuple:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> tuple:
        return other // self, other % self

    def __complex__(self: Any) -> complex:
        return complex(float(self))

    def conjugate(self: Any) -> Any:
        return +self


@_requires("", "numerator denominator")
class Rational(Real):
    """A ratio of integers, in lowest terms."""

    __slots__ = ()

    def __float__(self) -> float:
        return int(self.numerator) / int(self.denominator)


@_requires("int pow lshift rlshift rshift rrshift and rand xor rxor or ror invert")
class Integral(Rational):
    """A number with the operations of int."""

    __slots__ = ()
    numerator = property(lambda self: +self)
    denominator = property(lambda self: 1)

    def __index__(self) -> int:
        return int(self)

    def __float__(self) -> float:
        return float(int(self))


Complex.register(complex)
Real.register(float)
Integral.register(int)
