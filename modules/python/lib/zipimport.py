"""Importing source files from ZIP archives."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["ZipImportError", "zipimporter"]

_trees: dict[str, tuple] = {}  # For each archive, the size and time of its file, and its names.


class ZipImportError(ImportError):
    pass


def _tree_of(archive: str) -> Any:
    """Read an archive's directory, unless the file is as it was. No descriptor stays open."""
    from zipfile import BadZipFile, ZipFile
    from zipfile._path import tree_of

    try:
        status = os.stat(archive)
        stamp = status.st_size, status.st_mtime_ns
        if archive not in _trees or _trees[archive][0] != stamp:
            file: Any = _ReopenedFile(archive, status.st_size)
            _trees[archive] = stamp, tree_of(ZipFile(file))
    except OSError:
        raise ZipImportError(f"can't open Zip file: {archive!r}", path=archive) from None
    except (BadZipFile, NotImplementedError, UnicodeError):
        raise ZipImportError(f"not a Zip file: {archive!r}", path=archive) from None
    return _trees[archive][1]


class _ReopenedFile:
    """A file that is open only while it is read, since a run may have few open and many wheels on its path."""

    def __init__(self, name: str, size: int) -> None:
        self.name, self._path, self._size, self._position = name, os.path.abspath(name), size, 0

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = 0) -> None:
        self._position = offset + (0, self._position, self._size)[whence]

    def read(self, count: int) -> bytes:
        with open(self._path, "rb") as file:
            file.seek(self._position)
            data = file.read(count)
        self._position += len(data)
        return data


class zipimporter:
    """The finder and loader for an archive, or for a folder in one: "lib.zip/folder"."""

    def __init__(self, path: str) -> None:
        if not isinstance(path, str):
            raise TypeError(f"expected str, not {type(path)!r}")
        if not path:
            raise ZipImportError("archive path is empty", path=path)
        archive = path
        while not os.path.exists(archive) and (above := os.path.dirname(archive)) != archive:
            archive = above
        if not os.path.isfile(archive):
            raise ZipImportError("not a Zip file", path=path)
        self.archive, self.prefix = archive, "".join(part + "/" for part in path[len(archive) :].split("/") if part)
        self._known: Any = _tree_of(archive)

    def __repr__(self) -> str:
        return f'<zipimporter object "{self.archive}/{self.prefix}">'

    def invalidate_caches(self) -> None:
        _trees.pop(self.archive, None)
        self._known = None

    def _names(self) -> Any:
        try:
            self._known = self._known or _tree_of(self.archive)
        except ZipImportError:
            return ()
        return self._known.names()

    def _folder(self) -> Any:
        from zipfile import Path

        return Path((self._known or _tree_of(self.archive)).archive, self.prefix)

    def _children(self) -> list[str]:
        names = self._known.children(self.prefix) if self._names() else []
        return [name[len(self.prefix) :].rstrip("/") for name in names]

    def _member(self, fullname: str) -> str | None:
        """Return the name of a module's source, or of its folder if it has only that."""
        base, names = self.prefix + fullname.rpartition(".")[2], self._names()
        return next((base + end for end in ("/__init__.py", ".py", "/") if base + end in names), None)

    def _source(self, fullname: str) -> str:
        if (member := self._member(fullname)) is None or member.endswith("/"):
            raise ZipImportError(f"can't find module {fullname!r}", name=fullname)
        return member

    def find_spec(self, fullname: str, target: Any = None) -> Any:
        from importlib.util import ModuleSpec, spec_from_loader

        if (member := self._member(fullname)) is None:
            return None
        if not member.endswith("/"):
            return spec_from_loader(fullname, self)
        spec = ModuleSpec(fullname, None)
        spec.submodule_search_locations = [f"{self.archive}/{member[:-1]}"]
        return spec

    def iter_modules(self, prefix: str = "") -> Iterator[tuple[str, bool]]:
        """Yield, for pkgutil, the name of each module and whether it is a package."""
        for name in sorted({child.removesuffix(".py") for child in self._children()} - {"__init__"}):
            if "." not in name and (self._member(name) or "").endswith(".py"):
                yield prefix + name, self.is_package(name)

    def is_package(self, fullname: str) -> bool:
        return self._source(fullname).endswith(fullname.rpartition(".")[2] + "/__init__.py")

    def get_filename(self, fullname: str) -> str:
        return f"{self.archive}/{self._source(fullname)}"

    def get_data(self, pathname: str) -> bytes:
        if (member := pathname.removeprefix(self.archive + "/")) not in self._names():
            raise OSError(0, "", member)
        return b"" if member.endswith("/") else self._known.archive.read(member)

    def get_source(self, fullname: str) -> str:
        from importlib.util import decode_source

        return decode_source(self.get_data(self._source(fullname)))

    def get_code(self, fullname: str) -> Any:
        path = self.get_filename(fullname)
        return compile(self.get_data(path), path, "exec", dont_inherit=True)

    def get_resource_reader(self: Any, fullname: str) -> Any:
        from importlib.resources.readers import ZipReader

        return ZipReader(self, fullname)

    def create_module(self, spec: Any) -> None:
        """Ask for an ordinary module."""

    def exec_module(self, module: Any) -> None:
        exec(self.get_code(module.__name__), vars(module))

    def load_module(self, fullname: str) -> Any:
        import warnings
        from importlib.util import module_from_spec

        from _undo import Undo

        message = "zipimport.zipimporter.load_module() is deprecated and slated for removal in Python 3.12"
        warnings.warn(message + "; use exec_module() instead", DeprecationWarning, stacklevel=2)
        self._source(fullname)
        with Undo(sys.modules.pop, fullname, None) as forget:
            self.exec_module(sys.modules.setdefault(fullname, module_from_spec(self.find_spec(fullname))))
            forget.cancel()
        return sys.modules[fullname]


def _importer_for(entry: str) -> zipimporter | None:
    """Return the importer for an entry of a path, or None if that is not in an archive."""
    importer: Any = sys.path_importer_cache.get(entry)
    if isinstance(importer, zipimporter):
        return importer
    try:
        found: Any = zipimporter(entry)
    except ZipImportError:
        return None
    if importer is None:
        sys.path_importer_cache[entry] = found
    return found


def _find(entry: str, name: str, limit: int) -> tuple | None:
    """Find a module for the import statement.

    The result is its importer, what its file's name adds to its own, and its source up to one byte past the limit.
    """
    if not (importer := _importer_for(entry)) or not (member := importer._member(name)):
        return None
    ending = member[len(importer.prefix + name) :]
    if ending == "/":
        return importer, ending, b""
    with importer._known.archive.open(member) as file:
        return importer, ending, file.read(limit + 1)
