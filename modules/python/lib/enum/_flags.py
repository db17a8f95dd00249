"""Enums whose members combine as bits."""

from __future__ import annotations

from . import Enum, ReprEnum, StrEnum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

__name__ = "enum"


class FlagBoundary(StrEnum):
    """What a flag does with bits that it does not know."""

    STRICT, CONFORM, EJECT, KEEP = "strict", "conform", "eject", "keep"


STRICT, CONFORM, EJECT, KEEP = FlagBoundary


def show_flag_values(value: Any) -> list[int]:
    """List the powers of two that make up value."""
    number = value.value if isinstance(value, Enum) else value
    if number < 0:
        raise ValueError(f"{value!r} is not a positive integer")
    return [1 << place for place in range(number.bit_length()) if number >> place & 1]


def bin(num: int, max_bits: int | None = None) -> str:
    """Show an integer in two's complement, with its sign bit apart."""
    num = num.__index__()
    width = max(num.bit_length(), max_bits or 1)
    return f"0b{int(num < 0)} {num & ((1 << width) - 1):0{width}b}"


def _bitwise(name: str, operate: Callable) -> Callable:
    def method(self: Any, other: Any) -> Any:
        cls = type(self)
        if isinstance(other, cls):
            right = other._value_
        elif cls._member_type_ is not object and isinstance(other, cls._member_type_):
            right = other
        else:
            return NotImplemented
        if (left := self._value_) is None or right is None:
            raise TypeError(f"'{self if left is None else other}' cannot be combined with other flags with {name}")
        return cls(operate(left, right))

    return method


class Flag(Enum, boundary=STRICT):
    """An enum whose members combine as bits."""

    _numeric_repr_ = repr

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> Any:
        if not count:
            return 1 if start is None else start
        highest = max(last_values)
        if not isinstance(highest, int):
            raise TypeError(f"invalid flag value {highest!r}")
        return 1 << highest.bit_length()

    @classmethod
    def _iter_member_by_value_(cls, value: int) -> Iterator:
        return (cls._value2member_map_.get(bit) for bit in show_flag_values(value & cls._singles_mask_))

    _iter_member_ = _iter_member_by_value_

    @classmethod
    def _iter_member_by_def_(cls, value: int) -> Iterator:
        return (each for each in sorted(cls._iter_member_by_value_(value), key=lambda flag: flag._sort_order_))

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        """Make the member for a combination of bits."""
        if not isinstance(value, int):
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        known, span, bits = cls._flag_mask_, cls._all_bits_, value
        if not ~span <= value <= span or value & (span ^ known):
            if cls._boundary_ is STRICT:
                width = max(value.bit_length(), known.bit_length())
                raise ValueError(
                    f"{cls!r} invalid value {value!r}\n    given {bin(value, width)}\n  allowed {bin(known, width)}"
                )
            if cls._boundary_ is EJECT:
                return value
            if cls._boundary_ is CONFORM:
                bits &= known
            elif bits < 0:
                bits += max(span + 1, 1 << bits.bit_length())
        if bits < 0:
            bits += span + 1
        made = cls._value2member_map_.get(bits)
        if made is None:
            made = object.__new__(cls) if cls._member_type_ is object else cls._member_type_.__new__(cls, bits)
            made._value_, made._name_ = getattr(made, "_value_", bits), _combined_name(cls, bits)  # type: ignore[union-attr]
            cls._value2member_map_[bits] = made
        if value < 0:
            cls._value2member_map_[value] = made
        return made

    def __contains__(self, other: Any) -> bool:
        if not isinstance(other, type(self)):
            raise TypeError(
                f"unsupported operand type(s) for 'in': {type(other).__qualname__!r} and {type(self).__qualname__!r}"
            )
        return not other._value_ & ~self._value_

    def __iter__(self) -> Iterator:
        return iter(self._iter_member_(self._value_))

    def __len__(self) -> int:
        return self._value_.bit_count()

    def __bool__(self) -> bool:
        return bool(self._value_)

    def __repr__(self) -> str:
        cls = type(self)
        name = "" if self._name_ is None else f".{self._name_}"
        return f"<{cls.__name__}{name}: {(cls._value_repr_ or repr)(self._value_)}>"

    def __str__(self) -> str:
        return type(self).__name__ + (f"({self._value_!r})" if self._name_ is None else f".{self._name_}")

    __or__ = __ror__ = _bitwise("|", lambda a, b: a | b)
    __and__ = __rand__ = _bitwise("&", lambda a, b: a & b)
    __xor__ = __rxor__ = _bitwise("^", lambda a, b: a ^ b)

    def __invert__(self) -> Any:
        if self._value_ is None:
            raise TypeError(f"'{self}' cannot be inverted")
        cls = type(self)
        return cls(~self._value_ & (-1 if cls._boundary_ in (EJECT, KEEP) else cls._singles_mask_))


def _combined_name(cls: Any, bits: int) -> str | None:
    parts: list[Any] = list(cls._iter_member_(bits))
    if bits & ~cls._singles_mask_:  # Some bits have no name of their own, and may be part of an alias.
        parts += [
            each
            for each in cls._member_map_.values()
            if each not in parts and each._value_ and not each._value_ & ~bits
        ]
    unnamed = bits
    for part in parts:
        unnamed &= ~part._value_
    if not parts:
        return None
    if unnamed and cls._boundary_ is STRICT:
        raise ValueError(f"{cls!r}: no members with value {unnamed!r}")
    return "|".join([part._name_ for part in parts] + ([cls._numeric_repr_(unnamed)] if unnamed else []))


class IntFlag(int, ReprEnum, Flag, boundary=KEEP):
    """A flag whose members are also integers."""
