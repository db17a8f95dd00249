"""Descriptions of modules, and the finders and loaders of source files."""

from __future__ import annotations

import os
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import NamespaceLoader as NamespaceLoader
from _frozen_importlib_external import SourceFileLoader, _FileLoader, _SourceLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SOURCE_SUFFIXES, BYTECODE_SUFFIXES, EXTENSION_SUFFIXES = [".py"], [".pyc"], []


def all_suffixes() -> list[str]:
    return SOURCE_SUFFIXES[:]


class BuiltinImporter:
    """Stands for the modules that come with the interpreter."""

    @classmethod
    def find_spec(cls, fullname: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if fullname.partition(".")[0] not in sys.stdlib_module_names:
            return None
        try:
            __import__(fullname)
        except ImportError:
            return None
        loader: Any = cls
        return ModuleSpec(fullname, loader, origin="built-in", is_package=hasattr(sys.modules[fullname], "__path__"))

    @staticmethod
    def create_module(spec: ModuleSpec) -> Any:
        return sys.modules[spec.name]

    @staticmethod
    def exec_module(module: Any) -> None:
        """Do nothing: finding the module has run it."""


class FrozenImporter:
    """Finds nothing: no module is frozen."""

    @classmethod
    def find_spec(cls, fullname: str, path: Any = None, target: Any = None) -> None:
        return None


class SourcelessFileLoader(_FileLoader, _SourceLoader):
    def get_code(self, fullname: str) -> Any:
        raise ImportError("gopy runs no bytecode", name=fullname, path=self.path)


class ExtensionFileLoader(_FileLoader, _SourceLoader):
    def get_code(self, fullname: str) -> Any:
        raise ImportError("the sandbox has no native code", name=fullname, path=self.path)


class FileFinder:
    def __init__(self, path: str, *loader_details: Any) -> None:
        self.path = path or "."
        self._loaders: Any = loader_details or [(SourceFileLoader, SOURCE_SUFFIXES)]

    @classmethod
    def path_hook(cls, *loader_details: Any) -> Any:
        def hook(path: str) -> FileFinder:
            if not os.path.isdir(path or "."):
                raise ImportError("only directories are supported", path=path)
            return cls(path, *loader_details)

        return hook

    def find_spec(self, fullname: str, target: Any = None) -> Any:
        from importlib.util import spec_from_file_location

        base = os.path.join(self.path, fullname.rpartition(".")[2])
        for stem in base + "/__init__", base:
            for loader, suffixes in self._loaders:
                for file in filter(os.path.isfile, [stem + suffix for suffix in suffixes]):
                    return spec_from_file_location(fullname, file, loader=loader(fullname, file))
        if not os.path.isdir(base):
            return None
        spec = ModuleSpec(fullname, None)
        spec.submodule_search_locations = [base]
        return spec


def _hooked_finder(entry: str) -> Any:
    """Return the finder for an entry of a path, from sys.path_hooks or for an archive, or None."""
    if sys.path_importer_cache.get(entry) is None:
        for hook in sys.path_hooks:
            try:
                sys.path_importer_cache[entry] = hook(entry)
            except ImportError:
                continue
            break
        else:
            if isinstance(entry, str) and not os.path.isdir(entry or "."):
                from zipimport import _importer_for

                return _importer_for(entry)
    return sys.path_importer_cache.get(entry)


class PathFinder:
    @staticmethod
    def find_distributions(*args: Any, **kwargs: Any) -> Any:
        from importlib.metadata import MetadataPathFinder

        return MetadataPathFinder.find_distributions(*args, **kwargs)

    @classmethod
    def find_spec(cls, fullname: str, path: Any = None, target: Any = None) -> Any:
        namespace = ModuleSpec(fullname, None, is_package=True)
        for folder in sys.path if path is None else path:
            if spec := (_hooked_finder(folder) or FileFinder(folder)).find_spec(fullname, target):
                if spec.loader:
                    return spec
                namespace.submodule_search_locations += spec.submodule_search_locations
        return namespace if namespace.submodule_search_locations else None
