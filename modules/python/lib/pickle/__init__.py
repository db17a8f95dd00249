"""Objects as bytes, in protocols 0 to 5."""

from __future__ import annotations

from io import BytesIO
from pickle._format import DEFAULT_PROTOCOL, HIGHEST_PROTOCOL, PickleBuffer, PickleError, PicklingError, UnpicklingError
from pickle._reader import Unpickler
from pickle._writer import Pickler

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "PickleError",
    "PicklingError",
    "UnpicklingError",
    "Pickler",
    "Unpickler",
    "dump",
    "dumps",
    "load",
    "loads",
    "PickleBuffer",
    "DEFAULT_PROTOCOL",
    "HIGHEST_PROTOCOL",
]

format_version = "4.0"


def dump(
    obj: Any, file: Any, protocol: int | None = None, *, fix_imports: bool = True, buffer_callback: Any = None
) -> None:
    Pickler(file, protocol, fix_imports, buffer_callback).dump(obj)


def dumps(obj: Any, protocol: int | None = None, *, fix_imports: bool = True, buffer_callback: Any = None) -> bytes:
    Pickler(file := BytesIO(), protocol, fix_imports, buffer_callback).dump(obj)
    return file.getvalue()


def load(
    file: Any, *, fix_imports: bool = True, encoding: str = "ASCII", errors: str = "strict", buffers: Any = None
) -> Any:
    return Unpickler(file, fix_imports=fix_imports, encoding=encoding, errors=errors, buffers=buffers).load()


def loads(
    data: Any, /, *, fix_imports: bool = True, encoding: str = "ASCII", errors: str = "strict", buffers: Any = None
) -> Any:
    return load(BytesIO(data), fix_imports=fix_imports, encoding=encoding, errors=errors, buffers=buffers)
