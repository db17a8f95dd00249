"""Enumerations: sets of named constants. Flags and verify are made on first use."""

from __future__ import annotations

from ._meta import EnumDict, EnumType, auto, member, nonmember, property
from ._meta import lookup as _lookup
from ._meta import remember as _remember

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

    from ._checks import CONTINUOUS, NAMED_FLAGS, UNIQUE, EnumCheck, verify
    from ._flags import CONFORM, EJECT, KEEP, STRICT, Flag, FlagBoundary, IntFlag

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
_OF_FLAGS = ("CONFORM", "EJECT", "KEEP", "STRICT", "Flag", "FlagBoundary", "IntFlag", "bin", "show_flag_values")


def __getattr__(name: str) -> Any:
    if name in _OF_FLAGS:
        from . import _flags

        return globals().setdefault(name, getattr(_flags, name))
    if name in __all__:
        from . import _checks

        return globals().setdefault(name, getattr(_checks, name))
    raise AttributeError(f"module 'enum' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__, *_OF_FLAGS})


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


def _aliases(enumeration: Any) -> list[tuple]:
    return [(name, each) for name, each in enumeration.__members__.items() if name != each.name]


def _refuse_aliases(enumeration: Any, noun: str) -> None:
    if listed := ", ".join([f"{name} -> {each.name}" for name, each in _aliases(enumeration)]):
        raise ValueError(f"{noun} found in {enumeration!r}: {listed}")


def unique(enumeration: Any) -> Any:
    """Refuse an enum in which two names have one value."""
    _refuse_aliases(enumeration, "duplicate values")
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
    import sys

    cls.__repr__ = global_flag_repr if hasattr(cls, "_iter_member_by_def_") else global_enum_repr
    if update_str or not issubclass(cls, ReprEnum):
        cls.__str__ = global_str
    vars(sys.modules[cls.__module__]).update(cls.__members__)
    return cls
