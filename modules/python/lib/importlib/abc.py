"""Base classes for finders and loaders."""

from __future__ import annotations

from abc import ABC, abstractmethod
from importlib import machinery

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Loader", "MetaPathFinder", "PathEntryFinder", "SourceLoader", "FileLoader"]


class MetaPathFinder(ABC):
    def invalidate_caches(self) -> None:
        """Forget what has been found."""


class PathEntryFinder(ABC):
    def invalidate_caches(self) -> None:
        """Forget what has been found."""


class Loader(ABC):
    def create_module(self, spec: Any) -> Any:
        """Return None for an ordinary module."""


class SourceLoader(machinery._SourceLoader, Loader):  # type: ignore[name-defined]
    @abstractmethod
    def get_filename(self, fullname: str) -> str:
        raise ImportError

    @abstractmethod
    def get_data(self, path: str) -> bytes:
        raise OSError


class FileLoader(machinery._FileLoader, Loader):  # type: ignore[name-defined]
    pass


SourceLoader.register(machinery.SourceFileLoader)
FileLoader.register(machinery.SourceFileLoader)
