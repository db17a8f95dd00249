"""Base classes for finders and loaders."""

from __future__ import annotations

from abc import ABC, abstractmethod
from importlib import machinery

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Loader", "MetaPathFinder", "PathEntryFinder", "SourceLoader", "FileLoader"]
__all__ += ["ResourceLoader", "InspectLoader", "ExecutionLoader"]


class MetaPathFinder(ABC):
    def invalidate_caches(self) -> None:
        """Forget what has been found."""


class PathEntryFinder(ABC):
    def invalidate_caches(self) -> None:
        """Forget what has been found."""


class Loader(ABC):
    def create_module(self, spec: Any) -> Any:
        """Return None for an ordinary module."""


class ResourceLoader(Loader):
    @abstractmethod
    def get_data(self, path: str) -> bytes:
        raise OSError


class InspectLoader(Loader):
    """Runs what get_source gives."""

    @abstractmethod
    def get_source(self, fullname: str) -> str | None:
        raise ImportError

    def is_package(self, fullname: str) -> bool:
        raise ImportError

    @staticmethod
    def source_to_code(data: Any, path: Any = "<string>") -> Any:
        return compile(data, path, "exec", dont_inherit=True)

    def _origin(self, fullname: str) -> str:
        return "<string>"

    def get_code(self, fullname: str) -> Any:
        text = self.get_source(fullname)
        return None if text is None else self.source_to_code(text, self._origin(fullname))

    def exec_module(self, module: Any) -> None:
        if (code := self.get_code(module.__name__)) is None:
            raise ImportError(f"cannot load module {module.__name__!r} when get_code() returns None")
        exec(code, vars(module))


class ExecutionLoader(InspectLoader):
    @abstractmethod
    def get_filename(self, fullname: str) -> str:
        raise ImportError

    def _origin(self, fullname: str) -> str:
        try:
            return self.get_filename(fullname)
        except ImportError:
            return super()._origin(fullname)


class SourceLoader(machinery._SourceLoader, ResourceLoader, ExecutionLoader):  # type: ignore[name-defined]
    @abstractmethod
    def get_filename(self, fullname: str) -> str:
        raise ImportError

    @abstractmethod
    def get_data(self, path: str) -> bytes:
        raise OSError


class FileLoader(machinery._FileLoader, ResourceLoader, ExecutionLoader):  # type: ignore[name-defined]
    pass


SourceLoader.register(machinery.SourceFileLoader)
FileLoader.register(machinery.SourceFileLoader)


def __getattr__(name: str) -> Any:
    if name not in ("ResourceReader", "Traversable", "TraversableResources"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    import warnings
    from importlib.resources import abc

    message = f"'importlib.abc.{name}' is deprecated and slated for removal in Python 3.14"
    warnings.warn(message, DeprecationWarning, stacklevel=2)
    globals()[name] = getattr(abc, name)
    return globals()[name]
