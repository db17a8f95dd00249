"""What both formats of property list share."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

INTEGERS = range(-(1 << 63), 1 << 64)


class InvalidFileException(ValueError):
    """The data is no property list."""

    __module__ = "plistlib"

    def __init__(self, message: str = "Invalid file") -> None:
        super().__init__(message)


class UID:
    """A reference in a keyed archive."""

    __module__ = "plistlib"

    def __init__(self, data: int) -> None:
        if not isinstance(data, int):
            raise TypeError("data must be an int")
        if not 0 <= data < 1 << 64:
            raise ValueError("UIDs must be positive" if data < 0 else "UIDs cannot be >= 2**64")
        self.data = data

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.data!r})"

    def __eq__(self, other: object) -> bool:
        return self.data == other.data if isinstance(other, UID) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.data)

    def __index__(self) -> int:
        return self.data

    def __reduce__(self) -> tuple:
        return type(self), (self.data,)


class BaseWriter:
    """The options of writing."""

    def __init__(self, file: Any, sort_keys: bool, skip_keys: bool, aware: bool) -> None:
        self.file, self.sort_keys, self.skip_keys, self.aware = file, sort_keys, skip_keys, aware

    def entries(self, mapping: dict) -> list:
        pairs = sorted(mapping.items()) if self.sort_keys else mapping.items()
        kept = [pair for pair in pairs if isinstance(pair[0], str)]
        if len(kept) < len(pairs) and not self.skip_keys:
            raise TypeError("keys must be strings")
        return kept
