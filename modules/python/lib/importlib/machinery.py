"""Descriptions of modules, and the finders and loaders of source files."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SOURCE_SUFFIXES, BYTECODE_SUFFIXES, EXTENSION_SUFFIXES = [".py"], [], []


def all_suffixes() -> list[str]:
    return SOURCE_SUFFIXES[:]


class ModuleSpec:
    def __init__(
        self, name: str, loader: Any, *, origin: Any = None, loader_state: Any = None, is_package: Any = None
    ) -> None:
        self.name, self.loader, self.origin, self.loader_state = name, loader, origin, loader_state
        self.submodule_search_locations: Any = [] if is_package else None
        self.cached, self.has_location = None, False

    @property
    def parent(self) -> str:
        return self.name.rpartition(".")[0] if self.submodule_search_locations is None else self.name

    def __eq__(self, other: Any) -> bool:
        return vars(self) == vars(other) if isinstance(other, ModuleSpec) else NotImplemented

    def __repr__(self) -> str:
        extras = [
            f", {name}={value!r}"
            for name in ("origin", "submodule_search_locations")
            if (value := getattr(self, name)) is not None
        ]
        return f"{type(self).__name__}(name={self.name!r}, loader={self.loader!r}{''.join(extras)})"


class _SourceLoader:
    """Runs what get_filename and get_data give."""

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        exec(self.get_code(module.__name__), vars(module))

    def is_package(self, fullname: str) -> bool:
        return os.path.basename(self.get_filename(fullname)) == "__init__.py"

    def get_source(self, fullname: str) -> str:
        from importlib.util import decode_source

        return decode_source(self.get_data(self.get_filename(fullname)))

    def source_to_code(self, data: Any, path: Any = "<string>") -> Any:
        return compile(data, path, "exec", dont_inherit=True)

    def get_code(self, fullname: str) -> Any:
        path = self.get_filename(fullname)
        return self.source_to_code(self.get_data(path), path)


class _FileLoader:
    def __init__(self, fullname: str, path: str) -> None:
        self.name, self.path = fullname, path

    def get_filename(self, name: str | None = None) -> str:
        return self.path

    def get_data(self, path: str) -> bytes:
        with open(path, "rb") as file:
            return file.read()

    def get_resource_reader(self: Any, module: str) -> Any:
        from importlib.resources.readers import FileReader

        return FileReader(self)


class SourceFileLoader(_FileLoader, _SourceLoader):
    pass


class NamespaceLoader:
    """Loads a package that is only folders, and so has no code."""

    def __init__(self, name: str, path: Any, path_finder: Any) -> None:
        self._path = path

    def is_package(self, fullname: str) -> bool:
        return True

    def get_source(self, fullname: str) -> str:
        return ""

    def get_code(self, fullname: str) -> Any:
        return compile("", "<string>", "exec")

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        """Do nothing: there is nothing to run."""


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
        return ModuleSpec(fullname, cls, origin="built-in", is_package=hasattr(sys.modules[fullname], "__path__"))

    @staticmethod
    def create_module(spec: ModuleSpec) -> Any:
        return sys.modules[spec.name]

    @staticmethod
    def exec_module(module: Any) -> None:
        """Do nothing: finding the module has run it."""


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
