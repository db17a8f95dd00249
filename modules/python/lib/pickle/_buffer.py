"""The buffers of pickle's protocol 5."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class PickleBuffer:
    """A buffer that protocol 5 may send apart from the pickle."""

    __module__ = "pickle"

    def __init__(self, buffer: Any) -> None:
        self._view = memoryview(buffer)

    def __buffer__(self, flags: int) -> memoryview:
        return self._view[:]

    def raw(self) -> memoryview:
        return self._view.cast("B")

    def release(self) -> None:
        self._view.release()
