"""The resource readers of files, archives and namespace packages."""

from __future__ import annotations

import io
import os
from importlib.resources import _folder
from importlib.resources.abc import Traversable, TraversableResources, _steps
from pathlib import Path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class FileReader(TraversableResources):
    def __init__(self, loader: Any) -> None:
        self.path: Any = Path(loader.path).parent

    def files(self) -> Any:
        return self.path

    def resource_path(self, resource: Any) -> str:
        return str(self.path / resource)


class NamespaceReader(FileReader):
    def __init__(self, namespace_path: Any) -> None:
        self.path = MultiplexedPath(*map(_folder, namespace_path))  # type: ignore[abstract]


class ZipReader(TraversableResources):
    def __init__(self, loader: Any, module: str) -> None:
        self._root = loader._folder()
        if loader.is_package(module):
            self._root /= module.rpartition(".")[2]

    def files(self) -> Any:
        return self._root


class MultiplexedPath(Traversable):
    """Several folders seen as one. Of files that share a name, the first hides the others."""

    def __init__(self, *paths: Any) -> None:
        self._folders = [Path(path) if isinstance(path, str) else path for path in dict.fromkeys(paths)]
        if not paths:
            raise FileNotFoundError("MultiplexedPath must contain at least one path")
        if not all(folder.is_dir() for folder in self._folders):
            raise NotADirectoryError("MultiplexedPath only supports directories")

    def __repr__(self) -> str:
        return "MultiplexedPath({})".format(", ".join(f"'{folder}'" for folder in self._folders))

    @property
    def name(self) -> str:
        return self._folders[0].name

    def is_file(self) -> bool:
        return False

    def is_dir(self) -> bool:
        return True

    def open(self, *args: Any, **kwargs: Any) -> Any:
        raise FileNotFoundError(f"{self} is not a file")

    def _merge(self, namesakes: list) -> Any:
        mergeable = len(namesakes) > 1 and all(path.is_dir() for path in namesakes)
        return type(self)(*namesakes) if mergeable else namesakes[0]

    def iterdir(self) -> Iterator:
        by_name: dict[str, list] = {}
        for folder in self._folders:
            for child in folder.iterdir():
                by_name.setdefault(child.name, []).append(child)
        return (self._merge(by_name[name]) for name in sorted(by_name))

    def joinpath(self, *descendants: Any) -> Any:
        if not (steps := _steps(descendants)):
            return self
        candidates = [folder / steps[0] for folder in self._folders]
        present = [path for path in candidates if path.is_file() or path.is_dir()]
        return self._merge(present or candidates[:1]).joinpath(*steps[1:])


class _ReaderPath(Traversable):
    """A package, or a resource of it, whose reader has no files method or is None."""

    def __init__(self, reader: Any, package: str, resource: str = "") -> None:
        self._reader, self._package, self._resource = reader, package, resource

    @property
    def name(self) -> str:
        return os.path.basename(self._resource) or self._package

    def is_file(self) -> bool:
        return bool(self._reader and self._resource) and self._reader.is_resource(self._resource)

    def is_dir(self) -> bool:
        return bool(self._reader) and not self.is_file()

    def iterdir(self) -> Iterator:
        return map(self.joinpath, self._reader.contents() if self._reader and not self._resource else ())

    def joinpath(self, *descendants: Any) -> Any:
        return type(self)(self._reader, self._package, "/".join(_steps([self._resource, *descendants])))

    def open(self, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        if mode not in ("r", "rb"):
            raise ValueError(f"Invalid mode value '{mode}', only 'r' and 'rb' are supported")
        if not self._reader:
            raise FileNotFoundError("Can't open orphan path")
        file = self._reader.open_resource(self._resource)
        return file if mode == "rb" else io.TextIOWrapper(file, *args, **kwargs)
