"""Finding modules without importing them, and making them from specs."""

from __future__ import annotations

import os
import sys
from importlib import _ask_finders, import_module
from importlib.abc import Loader
from importlib.machinery import BuiltinImporter, ModuleSpec, NamespaceLoader, PathFinder, SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "LazyLoader",
    "Loader",
    "cache_from_source",
    "decode_source",
    "find_spec",
    "module_from_spec",
    "resolve_name",
    "spec_from_file_location",
    "spec_from_loader",
]


def resolve_name(name: str, package: str | None) -> str:
    if not name.startswith("."):
        return name
    if not package:
        raise ImportError(f"no package specified for {name!r} (required for relative module names)")
    rest = name.lstrip(".")
    kept = package.count(".") + 2 - (len(name) - len(rest))
    if kept < 1:
        raise ImportError("attempted relative import beyond top-level package")
    return ".".join(package.split(".")[:kept]) + (rest and "." + rest)


def _search(name: str, target: Any = None) -> Any:
    parent = name.rpartition(".")[0]
    path = getattr(import_module(parent), "__path__", None) if parent else None
    if parent and path is None:
        raise ModuleNotFoundError(
            f"__path__ attribute not found on {parent!r} while trying to find {name!r}", name=name
        )
    return _find_spec_from_path(name, path, target)


def _find_spec_from_path(name: str, path: Any = None, target: Any = None) -> Any:
    return _ask_finders(name, path, target) or PathFinder.find_spec(name, path) or BuiltinImporter.find_spec(name)


def find_spec(name: str, package: str | None = None) -> Any:
    name = resolve_name(name, package)
    return getattr(sys.modules.get(name), "__spec__", None) or _search(name)


def _is_package(loader: Any, name: str) -> bool:
    try:
        return hasattr(loader, "is_package") and loader.is_package(name)
    except ImportError:
        return False


def spec_from_file_location(
    name: str, location: Any = None, *, loader: Any = None, submodule_search_locations: Any = ...
) -> Any:
    location = loader.get_filename(name) if location is None else os.path.abspath(location)
    if loader is None and not location.endswith(".py"):
        return None
    spec: Any = ModuleSpec(name, loader or SourceFileLoader(name, location), origin=location)
    folders = submodule_search_locations
    if folders is ...:
        folders = [] if _is_package(spec.loader, name) else None
    spec.has_location, spec.submodule_search_locations = True, [os.path.dirname(location)] if folders == [] else folders
    return spec


def spec_from_loader(name: str, loader: Any, *, origin: Any = None, is_package: Any = None) -> Any:
    if origin is None and hasattr(loader, "get_filename"):
        return spec_from_file_location(
            name, loader=loader, submodule_search_locations=... if is_package is None else [] if is_package else None
        )
    if is_package is None:
        is_package = _is_package(loader, name)
    return ModuleSpec(name, loader, origin=origin, is_package=is_package)


def module_from_spec(spec: Any) -> Any:
    if hasattr(spec.loader, "exec_module") and not hasattr(spec.loader, "create_module"):
        raise ImportError("loaders that define exec_module() must also define create_module()")
    module = spec.loader.create_module(spec) if hasattr(spec.loader, "create_module") else None
    module = type(sys)(spec.name) if module is None else module
    if spec.loader is None and spec.submodule_search_locations is not None:
        find: Any = PathFinder.find_spec
        spec.loader = NamespaceLoader(spec.name, spec.submodule_search_locations, find)
    described = dict(
        __loader__=spec.loader,
        __package__=spec.parent,
        __path__=spec.submodule_search_locations,
        __file__=spec.origin if spec.has_location else None,
    )
    for name, value in described.items():
        if value is not None and getattr(module, name, None) is None:
            setattr(module, name, value)
    module.__spec__ = spec
    return module


def cache_from_source(path: Any, debug_override: Any = None, *, optimization: Any = None) -> str:
    """Return where CPython would keep a file's bytecode. Nothing is kept there."""
    if debug_override is not None:
        optimization = "" if debug_override else 1
    level = str((sys.flags.optimize or "") if optimization is None else optimization)
    if level and not level.isalnum():
        raise ValueError(f"{level!r} is not alphanumeric")
    folder, name = os.path.split(os.fspath(path))
    stem = os.path.splitext(name)[0]
    return os.path.join(folder, "__pycache__", f"{stem}.cpython-313{level and '.opt-' + level}.pyc")


def decode_source(source_bytes: bytes) -> str:
    import re

    declared = re.match(rb"(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)", source_bytes)
    return re.sub(r"\r\n?", "\n", source_bytes.decode(declared[1].decode() if declared else "utf-8-sig"))


class LazyLoader(Loader):
    """Puts off running a module until one of its attributes is read."""

    def __init__(self, loader: Any) -> None:
        if not hasattr(loader, "exec_module"):
            raise TypeError("loader must define exec_module()")
        self.loader = loader

    @classmethod
    def factory(cls, loader: Any) -> Any:
        cls(loader)  # Refuse a bad one now.
        return lambda *args, **kwargs: cls(loader(*args, **kwargs))

    def create_module(self, spec: Any) -> Any:
        return self.loader.create_module(spec)

    def exec_module(self, module: Any) -> None:
        loader = module.__loader__ = module.__spec__.loader = self.loader
        plain: Any = type(module)
        namespace = vars(module)
        initial = dict(namespace)

        class _LazyModule(plain):
            def __getattribute__(self, name: str) -> Any:
                self.__class__ = plain
                assigned = {key: value for key, value in namespace.items() if initial.get(key, initial) is not value}
                loader.exec_module(self)
                namespace.update(assigned)
                return getattr(self, name)

        module.__class__ = _LazyModule
