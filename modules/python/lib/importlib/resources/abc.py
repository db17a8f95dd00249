"""What a loader implements to offer resources."""

from __future__ import annotations

import os
from abc import ABCMeta, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, Protocol, runtime_checkable

__all__ = ["ResourceReader", "Traversable", "TraversableResources"]


class TraversalError(Exception):
    """A path names something that its folder does not hold."""


def _steps(paths: Iterable) -> list[str]:
    return [step for path in paths for step in os.fspath(path).split("/") if step not in ("", ".")]


@runtime_checkable
class Traversable(Protocol):
    """The part of pathlib.Path that walks folders and reads files."""

    @property
    @abstractmethod
    def name(self) -> str:
        """The last part of the path."""

    @abstractmethod
    def is_file(self) -> bool:
        """Report whether this can be opened."""

    @abstractmethod
    def is_dir(self) -> bool:
        """Report whether this can be listed."""

    @abstractmethod
    def open(self, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        """Open this in mode "r", with the arguments of TextIOWrapper, or in mode "rb"."""

    @abstractmethod
    def iterdir(self) -> Iterator[Traversable]:
        """Yield what this holds."""

    def joinpath(self, *descendants: Any) -> Traversable:
        if not (steps := _steps(descendants)):
            return self
        for child in self.iterdir():
            if child.name == steps[0]:
                return child.joinpath(*steps[1:])
        raise TraversalError("Target not found during traversal.", steps[0], steps[1:])

    def __truediv__(self, child: Any) -> Traversable:
        return self.joinpath(child)

    def read_text(self, encoding: str | None = None) -> str:
        with self.open(encoding=encoding) as file:
            return file.read()

    def read_bytes(self) -> bytes:
        with self.open("rb") as file:
            return file.read()


def _finds_nothing(name: str) -> Any:
    def method(self: Any, *args: Any, **kwargs: Any) -> Any:
        raise FileNotFoundError

    method.__name__ = name
    return abstractmethod(method)


class ResourceReader(metaclass=ABCMeta):
    """The resources of one package, by name."""

    open_resource, resource_path, is_resource, contents = map(
        _finds_nothing, ("open_resource", "resource_path", "is_resource", "contents")
    )


class TraversableResources(ResourceReader):
    """A ResourceReader for which only files must be written."""

    @abstractmethod
    def files(self) -> Traversable:
        """Return the package's folder."""

    def contents(self) -> Iterator[str]:
        return (child.name for child in self.files().iterdir())

    def is_resource(self, path: Any) -> bool:
        return self.files().joinpath(path).is_file()

    def open_resource(self, resource: Any) -> Any:
        return self.files().joinpath(resource).open("rb")

    def resource_path(self, resource: Any) -> str:
        raise FileNotFoundError(resource)
