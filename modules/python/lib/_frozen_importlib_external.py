"""The loaders of source files and folders. Each import of a file needs them, so they import late."""

from __future__ import annotations

from _frozen_importlib import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _SourceLoader:
    """Runs what get_filename and get_data give."""

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        exec(self.get_code(module.__name__), vars(module))

    def is_package(self, fullname: str) -> bool:
        return f"/{self.get_filename(fullname)}".endswith("/__init__.py")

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

    def __eq__(self, other: Any) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.name, self.path))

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

    def get_resource_reader(self, module: str) -> Any:
        from importlib.resources.readers import NamespaceReader

        return NamespaceReader(self._path)


def _spec_of(name: str, file: str | None, folders: list[str] | None, loader: Any) -> ModuleSpec:
    """Describe a module that the import statement has found by itself."""
    if loader is None:
        loader = NamespaceLoader(name, folders, None) if file is None else SourceFileLoader(name, file)
    spec = ModuleSpec(name, loader, origin=file)
    spec.has_location, spec.submodule_search_locations = file is not None, folders
    return spec
