"""The data files of packages, in folders or in archives."""

from __future__ import annotations

import os
import sys
from contextlib import contextmanager, nullcontext
from importlib import import_module
from pathlib import Path
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["Package", "Anchor", "ResourceReader", "as_file", "files", "contents", "is_resource"]
__all__ += ["open_binary", "open_text", "path", "read_binary", "read_text"]

Package = Anchor = ModuleType | str
_UNSET: Any = object()


def __getattr__(name: str) -> Any:
    if name not in ("abc", "ResourceReader"):  # These cost an import of typing.
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    abc = import_module(__name__ + ".abc")
    return abc if name == "abc" else abc.ResourceReader


def _deprecated(message: str) -> None:
    import warnings

    warnings.warn(message, DeprecationWarning, stacklevel=3)


def _folder(location: str) -> Any:
    """Return a folder, which may be inside a ZIP archive, as a Traversable."""
    if not os.path.isdir(location or "."):
        from zipimport import _importer_for

        if importer := _importer_for(location):
            return importer._folder()
    return Path(location)


def files(anchor: Any = None, *, package: Any = _UNSET) -> Any:
    """Return the folder of a package or module: by default, the caller's."""
    if package is not _UNSET:
        if anchor is not None:
            raise TypeError("files() got an unexpected keyword argument 'package'")
        _deprecated("First parameter to files is renamed to 'anchor'")
        anchor = package
    if anchor is None:
        anchor = sys._getframe(1).f_globals["__name__"]
    module = import_module(anchor) if isinstance(anchor, str) else anchor
    spec: Any = module.__spec__
    loader = spec and spec.loader
    is_ours = type(loader).__module__ in ("_frozen_importlib_external", "zipimport")  # Readers cost more imports.
    get_reader = None if is_ours else getattr(loader, "get_resource_reader", None)
    if reader := get_reader and get_reader(spec.name):
        from importlib.resources.readers import _ReaderPath

        return reader.files() if hasattr(reader, "files") else _ReaderPath(reader, spec.name)
    if source := getattr(module, "__file__", None) or getattr(spec, "origin", None):
        return _folder(os.path.dirname(source))
    from importlib.resources.readers import MultiplexedPath, _ReaderPath

    folders = getattr(module, "__path__", None)
    return MultiplexedPath(*map(_folder, folders)) if folders else _ReaderPath(None, module.__name__)


def _copy(source: Any, target: Path) -> None:
    from shutil import copyfileobj

    if source.is_dir():
        target.mkdir()
        for child in source.iterdir():
            _copy(child, target / child.name)
    else:
        with source.open("rb") as reader, open(target, "wb") as writer:
            copyfileobj(reader, writer)


@contextmanager
def _temporary_copy(source: Any) -> Iterator[Path]:
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        _copy(source, target := Path(folder, source.name))
        yield target


def as_file(path: Any) -> Any:
    """Return a context in which a resource is a real file or folder."""
    return nullcontext(path) if isinstance(path, Path) else _temporary_copy(path)


def _resource(anchor: Any, names: tuple) -> Any:
    if anchor is None:
        raise TypeError("anchor must be module or string, got None")
    return files(anchor).joinpath(*names)


def open_binary(anchor: Any, *path_names: Any) -> Any:
    return _resource(anchor, path_names).open("rb")


def open_text(anchor: Any, *path_names: Any, encoding: Any = _UNSET, errors: Any = "strict") -> Any:
    if encoding is _UNSET and len(path_names) > 1:  # The second name used to be the encoding.
        raise TypeError("'encoding' argument required with multiple path names")
    return _resource(anchor, path_names).open("r", encoding="utf-8" if encoding is _UNSET else encoding, errors=errors)


def read_binary(anchor: Any, *path_names: Any) -> bytes:
    return _resource(anchor, path_names).read_bytes()


def read_text(anchor: Any, *path_names: Any, encoding: Any = _UNSET, errors: Any = "strict") -> str:
    with open_text(anchor, *path_names, encoding=encoding, errors=errors) as file:
        return file.read()


def path(anchor: Any, *path_names: Any) -> Any:
    return as_file(_resource(anchor, path_names))


def is_resource(anchor: Any, *path_names: Any) -> bool:
    return _resource(anchor, path_names).is_file()


def contents(anchor: Any, *path_names: Any) -> Iterator[str]:
    _deprecated("importlib.resources.contents is deprecated. Use files(anchor).iterdir() instead.")
    return (child.name for child in _resource(anchor, path_names).iterdir())
