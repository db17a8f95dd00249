"""What the writer and the reader of pickles share."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HIGHEST_PROTOCOL, DEFAULT_PROTOCOL = 5, 4


class PickleError(Exception):
    __module__ = "_pickle"


class PicklingError(PickleError):
    __module__ = "_pickle"


class UnpicklingError(PickleError):
    __module__ = "_pickle"


class PickleBuffer:
    """A buffer that protocol 5 may send apart from the pickle."""

    def __init__(self, buffer: Any) -> None:
        self._view = memoryview(buffer)

    def __buffer__(self, flags: int) -> memoryview:
        return self._view[:]

    def raw(self) -> memoryview:
        return self._view.cast("B")

    def release(self) -> None:
        self._view.release()


def lookup(module: str, name: str, nested: bool = True) -> Any:
    if module == "_codecs" and name in ("encode", "decode"):  # CPython defines them there.
        module = "codecs"
    import sys

    if module not in sys.modules:
        __import__(module)
    found = sys.modules[module]
    for part in name.split(".") if nested else [name]:
        found = getattr(found, part)
    return found
