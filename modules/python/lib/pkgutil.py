"""Listing the modules in folders, and reading the data beside them."""

from __future__ import annotations

import os
import sys
from collections import namedtuple
from importlib import import_module
from importlib.machinery import BuiltinImporter, FileFinder, PathFinder, _hooked_finder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = "ModuleInfo extend_path get_data get_importer iter_importers iter_modules resolve_name walk_packages".split()

ModuleInfo = namedtuple("ModuleInfo", "module_finder name ispkg")


def get_importer(path_item: Any) -> Any:
    entry = os.fsdecode(path_item)
    return _hooked_finder(entry) or (FileFinder(entry) if os.path.isdir(entry or ".") else None)


def iter_importers(fullname: str = "") -> Iterator:
    """Yield the finders that could import a module."""
    if fullname.startswith("."):
        raise ImportError(f"Relative module name {fullname!r} not supported")
    if package := fullname.rpartition(".")[0]:
        yield from map(get_importer, getattr(import_module(package), "__path__", ()))
    else:
        yield from [*sys.meta_path, BuiltinImporter, PathFinder]
        yield from map(get_importer, sys.path)


def iter_modules(path: Any = None, prefix: str = "") -> Iterator[ModuleInfo]:
    if isinstance(path, str):
        raise ValueError("path must be None or list of paths to look for modules in")
    seen = {"__init__"}
    for finder in filter(None, map(get_importer, sys.path if path is None else path)):
        if not isinstance(finder, FileFinder):
            listed = finder.iter_modules(prefix) if hasattr(finder, "iter_modules") else ()
            yield from [ModuleInfo(finder, *found) for found in listed]
            continue
        for entry in sorted(os.listdir(finder.path)):
            name = entry.removesuffix(".py")
            is_package = name == entry and os.path.isfile(f"{finder.path}/{entry}/__init__.py")
            if (is_package or name != entry) and "." not in name and name not in seen:
                seen.add(name)
                yield ModuleInfo(finder, prefix + name, is_package)


def walk_packages(path: Any = None, prefix: str = "", onerror: Any = None) -> Iterator[ModuleInfo]:
    for info in iter_modules(path, prefix):
        yield info
        try:
            folders = import_module(info.name).__path__ if info.ispkg else []
        except Exception as error:
            if onerror is not None:
                onerror(info.name)
            elif not isinstance(error, ImportError):
                raise
        else:
            yield from walk_packages(folders, info.name + ".", onerror)


def extend_path(path: list, name: str) -> list:
    parent, _, last = name.rpartition(".")
    folders = [os.path.join(folder, last) for folder in (sys.modules[parent].__path__ if parent else sys.path)]
    return list(dict.fromkeys([*path, *filter(_is_folder, folders)]))


def _is_folder(path: str) -> bool:
    from zipimport import _importer_for

    return os.path.isdir(path) or bool((importer := _importer_for(path)) and importer._children())


def get_data(package: str, resource: str) -> bytes | None:
    from importlib.util import find_spec

    if package not in sys.modules and find_spec(package) is None:
        return None
    if (source := getattr(module := import_module(package), "__file__", None)) is None:
        return None
    path = os.path.join(os.path.dirname(source), resource)
    if read := getattr(getattr(module, "__loader__", None), "get_data", None):
        return read(path)
    with open(path, "rb") as file:
        return file.read()


def resolve_name(name: str) -> Any:
    """Return the object written "package.module:attribute", or with dots alone."""
    module, colon, rest = name.partition(":")
    if not all(part.isidentifier() for part in name.removesuffix(":").replace(":", ".", 1).split(".")):
        raise ValueError(f"invalid format: {name!r}")
    module, *attributes = [module, *filter(None, rest.split("."))] if colon else name.split(".")
    found = import_module(module)
    for attribute in attributes:
        if not colon and hasattr(found, "__path__") and not hasattr(found, attribute):
            import_module(f"{found.__name__}.{attribute}")
        found = getattr(found, attribute)
    return found
