"""The names that code expects for imports from ZIP files, which the sandbox does not do."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["ZipImportError", "zipimporter"]


class ZipImportError(ImportError):
    pass


class zipimporter:
    def __init__(self, path: Any) -> None:
        raise ZipImportError("the sandbox does not import from archives", path=path)
