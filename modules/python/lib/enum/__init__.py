"""Enumerations: sets of named constants."""

from __future__ import annotations

import sys

from ._meta import EnumDict, EnumType, auto, member, nonmember, property
from ._meta import is_single_bit as _is_single_bit
from ._meta import lookup as _lookup
from ._meta import remember as _remember

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, Self

__all__ = [
    "EnumType",
    "EnumMeta",
    "EnumDict",
    "Enum",
    "IntEnum",
    "StrEnum",
    "Flag",
    "IntFlag",
    "ReprEnum",
    "auto",
    "unique",
    "property",
    "verify",
    "member",
    "nonmember",
    "FlagBoundary",
    "STRICT",
    "CONFORM",
    "EJECT",
    "KEEP",
    "global_flag_repr",
    "global_enum_repr",
    "global_str",
    "global_enum",
    "EnumCheck",
    "CONTINUOUS",
    "NAMED_FLAGS",
    "UNIQUE",
    "pickle_by_global_name",
    "pickle_by_enum_name",
]

EnumMeta = EnumType


class Enum(metaclass=EnumType):
    """The base of enumerations."""

    def __init__(self, *args: Any, **kwds: Any) -> None:
        return None

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> Any:
        if not last_values:
            return start
        try:
            highest = max(last_values)
        except TypeError:
            raise TypeError("unable to sort non-numeric values") from None
        try:
            return highest + 1
        except TypeError:
            raise TypeError(f"unable to increment {highest!r}") from None

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    def _add_alias_(self, name: str) -> None:
        type(self)._add_member_(name, self)

    def _add_value_alias_(self, value: Any) -> None:
        holder = _lookup(type(self), value)
        if holder is not None and holder is not self:
            raise ValueError(f"{value!r} is already bound: {holder!r}")
        _remember(type(self), value, self)

    def __repr__(self) -> str:
        cls = type(self)
        return f"<{cls.__name__}.{self._name_}: {(cls._value_repr_ or repr)(self._value_)}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, format_spec: str) -> str:
        return format(str(self), format_spec)

    def __hash__(self) -> int:
        return hash(self._name_)

    def __dir__(self) -> list[str]:
        names = set() if self._member_type_ is object else set(object.__dir__(self))
        names.update([name for name in vars(self) if name[0] != "_" and name not in self._member_map_])
        for base in type(self).__mro__:
            for name, value in vars(base).items():
                if name[0] != "_" and (name not in self._member_map_ or getattr(value, "fget", None)):
                    names.add(name)
        return sorted(names | {"__class__", "__doc__", "__eq__", "__hash__", "__module__"})

    def __reduce_ex__(self, proto: int) -> Any:
        return type(self), (self._value_,)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    @property
    def name(self) -> str:
        """The member's name."""
        return self._name_

    @property
    def value(self) -> Any:
        """The member's value."""
        return self._value_


class ReprEnum(Enum):
    """An enum that leaves str() and format() to its data type."""


class IntEnum(int, ReprEnum):
    """An enum whose members are also integers."""


class StrEnum(str, ReprEnum):
    """An enum whose members are also strings."""

    def __new__(cls, *values: Any) -> Self:
        if len(values) > 3:
            raise TypeError(f"too many arguments for str(): {values!r}")
        if len(values) == 1 and not isinstance(values[0], str):
            raise TypeError(f"{values[0]!r} is not a string")
        for role, given in zip(("encoding", "errors"), values[1:]):
            if not isinstance(given, str):
                raise TypeError(f"{role} must be a string, not {given!r}")
        made = str.__new__(cls, *values)
        made._value_ = str(*values)
        return made

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> str:
        return name.lower()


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


def _aliases(enumeration: Any) -> list[tuple]:
    return [(name, each) for name, each in enumeration.__members__.items() if name != each.name]


def _refuse_aliases(enumeration: Any, noun: str) -> None:
    if listed := ", ".join([f"{name} -> {each.name}" for name, each in _aliases(enumeration)]):
        raise ValueError(f"{noun} found in {enumeration!r}: {listed}")


def unique(enumeration: Any) -> Any:
    """Refuse an enum in which two names have one value."""
    _refuse_aliases(enumeration, "duplicate values")
    return enumeration


class EnumCheck(StrEnum):
    """What verify can require."""

    CONTINUOUS = "no skipped integer values"
    NAMED_FLAGS = "multi-flag aliases may not contain unnamed flags"
    UNIQUE = "one name per value"


CONTINUOUS, NAMED_FLAGS, UNIQUE = EnumCheck


def _refuse_gaps(enumeration: Any) -> None:
    values = {each.value for each in enumeration}
    if len(values) < 2:
        return
    low, high, is_flag = min(values), max(values), issubclass(enumeration, Flag)
    wanted = [1 << place for place in range(low.bit_length(), high.bit_length())] if is_flag else range(low, high)
    if missing := ", ".join([str(value) for value in wanted if value not in values]):
        raise ValueError(
            f"invalid {'flag' if is_flag else 'enum'} {enumeration.__name__!r}: missing values {missing}"[:256]
        )


def _refuse_unnamed_bits(enumeration: Any) -> None:
    names, unnamed = [], 0
    for name, each in enumeration.__members__.items():
        if each.value > 0 and (extra := each.value & ~enumeration._singles_mask_):
            names.append(name)
            unnamed |= extra
    if names:
        subject = f"aliases {', '.join(names[:-1])} and {names[-1]} are" if names[1:] else f"alias {names[0]} is"
        what = "value" if _is_single_bit(unnamed) else "combined values of"
        raise ValueError(
            f"invalid Flag {enumeration.__name__!r}: {subject} missing {what} {unnamed:#x} "
            "[use enum.show_flag_values(value) for details]"
        )


class verify:
    """A decorator that checks an enum."""

    def __init__(self, *checks: EnumCheck) -> None:
        self.checks = checks

    def __call__(self, enumeration: Any) -> Any:
        if not issubclass(enumeration, Enum):
            raise TypeError("the 'verify' decorator only works with Enum and Flag")
        for check in self.checks:
            if check is UNIQUE:
                _refuse_aliases(enumeration, "aliases")
            elif check is CONTINUOUS:
                _refuse_gaps(enumeration)
            elif check is NAMED_FLAGS:
                _refuse_unnamed_bits(enumeration)
        return enumeration


def pickle_by_global_name(self: Any, proto: int) -> str:
    return self.name


def pickle_by_enum_name(self: Any, proto: int) -> tuple:
    return getattr, (type(self), self._name_)


def global_enum_repr(self: Any) -> str:
    """Show a member as module.NAME."""
    return f"{type(self).__module__.rpartition('.')[2]}.{self._name_}"


def global_flag_repr(self: Any) -> str:
    """Show a flag as module.A|module.B."""
    module = type(self).__module__.rpartition(".")[2]
    if self._name_ is None:
        return f"{module}.{type(self).__name__}({self._value_!r})"
    return "|".join([part if part[0].isdigit() else f"{module}.{part}" for part in self._name_.split("|")])


def global_str(self: Any) -> str:
    """Show a member by its name alone."""
    return f"{type(self).__name__}({self._value_!r})" if self._name_ is None else self._name_


def global_enum(cls: Any, update_str: bool = False) -> Any:
    """Put an enum's members in its module, and show them as belonging there."""
    cls.__repr__ = global_flag_repr if issubclass(cls, Flag) else global_enum_repr
    if update_str or not issubclass(cls, ReprEnum):
        cls.__str__ = global_str
    vars(sys.modules[cls.__module__]).update(cls.__members__)
    return cls
