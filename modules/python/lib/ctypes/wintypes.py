"""The data types of Windows."""

from __future__ import annotations

import ctypes

from _constants import wintypes as _facts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_PATH = 260


class VARIANT_BOOL(ctypes.c_short):
    pass


def RGB(red: int, green: int, blue: int) -> int:
    return red + green * 256 + blue * 65536


def _define(space: dict) -> None:
    def named(name: str) -> Any:
        return space.get(name) or getattr(ctypes, name)

    space.update({name: named(target) for name, target in _facts.SIMPLE.items()})
    for name, fields in _facts.RECORDS.items():
        typed = [
            (field, ctypes.ARRAY(named(kind), length) if length else named(kind)) for field, length, kind in fields
        ]
        space[name] = type(name, (ctypes.Structure,), {"_fields_": typed, "__module__": __name__})
    space.update({name: named(target) for name, target in _facts.ALIASES.items()})
    space.update({name: ctypes.POINTER(named(target)) for name, target in _facts.POINTERS.items()})


_define(globals())
