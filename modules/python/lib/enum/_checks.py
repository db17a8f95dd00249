"""The decorator verify, and what it can require."""

from __future__ import annotations

from . import Enum, StrEnum, _refuse_aliases
from ._flags import Flag
from ._meta import is_single_bit as _is_single_bit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "enum"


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
