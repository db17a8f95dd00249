"""os.environb and its readers, which os imports when a script first asks for one."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, MutableMapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _text(data: object) -> str:
    if not isinstance(data, bytes):
        raise TypeError(f"bytes expected, not {type(data).__name__}")
    return os.fsdecode(data)


class _Environ(MutableMapping):
    """A view of os.environ in bytes."""

    __module__ = "os"

    def __init__(self, variables: Any) -> None:
        self._variables = variables

    def _known(self, key: bytes) -> str:
        if (name := _text(key)) not in self._variables:
            raise KeyError(key)
        return name

    def __getitem__(self, key: bytes) -> bytes:
        return os.fsencode(self._variables[self._known(key)])

    def __setitem__(self, key: bytes, value: bytes) -> None:
        self._variables[_text(key)] = _text(value)

    def __delitem__(self, key: bytes) -> None:
        del self._variables[self._known(key)]

    def __iter__(self) -> Iterator[bytes]:
        return map(os.fsencode, list(self._variables))

    def __len__(self) -> int:
        return len(self._variables)

    def __repr__(self) -> str:
        return f"environ({self.copy()})"

    def copy(self) -> dict[bytes, bytes]:
        return dict(self.items())

    def __or__(self, other: Any) -> Any:
        return {**self, **other} if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return {**other, **self} if isinstance(other, Mapping) else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self.update(other)
        return self


environb = _Environ(os.environ)


def getenvb(key: bytes, default: Any = None) -> Any:
    """Return the value of an environment variable as bytes."""
    return environb.get(key, default)


def get_exec_path(env: Any = None) -> list[str]:
    """Return the folders in PATH, whose name and value may each be bytes."""
    variables: Any = os.environ if env is None else env
    values = []
    for name in "PATH", b"PATH":
        try:
            values.append(variables[name])
        except (KeyError, TypeError):
            pass
    if len(values) > 1:
        raise ValueError("env cannot contain 'PATH' and b'PATH' keys")
    return os.fsdecode(values[0] if values else os.defpath).split(os.pathsep)
