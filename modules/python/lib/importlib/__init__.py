"""Importing by name, and the finders that a script may add."""

from __future__ import annotations

import sys

from _types import import_for_script as _import_for_script
from _undo import Undo as _Undo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["__import__", "import_module", "invalidate_caches", "reload"]

__import__ = __import__


def __getattr__(name: str) -> Any:
    """Import the submodules that CPython has usually loaded by the time that a script asks."""
    if name not in ("abc", "machinery", "util"):
        raise AttributeError(f"module 'importlib' has no attribute {name!r}")
    return import_module(f"importlib.{name}")


def import_module(name: str, package: str | None = None) -> Any:
    if name.startswith("."):
        from importlib.util import resolve_name

        if not package:
            raise TypeError(f"the 'package' argument is required to perform a relative import for {name!r}")
        name = resolve_name(name, package)
    return _import_for_script(name)


def invalidate_caches() -> None:
    finders: list = [*sys.meta_path, *sys.path_importer_cache.values()]
    for finder in finders:
        if hasattr(finder, "invalidate_caches"):
            finder.invalidate_caches()


def reload(module: Any) -> Any:
    """Run a module's source again, in the namespace that it has."""
    from importlib.util import _search

    if not isinstance(module, type(sys)):
        raise TypeError("reload() argument must be a module")
    name = module.__name__
    if sys.modules.get(name) is not module:
        raise ImportError(f"module {name} not in sys.modules", name=name)
    if (spec := _search(name, module)) is None:
        raise ModuleNotFoundError(f"spec not found for the module {name!r}", name=name)
    if spec.loader:
        spec.loader.exec_module(module)
    return sys.modules[name]


def _ask_finders(name: str, path: Any, target: Any = None) -> Any:
    for finder in list(sys.meta_path):
        if hasattr(finder, "find_spec") and (spec := finder.find_spec(name, path, target)) is not None:
            return spec
    return None


def _ask_path_hooks(name: str, path: Any) -> Any:
    if not sys.path_hooks or name.partition(".")[0] in sys.stdlib_module_names:
        return None
    from importlib.machinery import PathFinder

    return PathFinder.find_spec(name, path)


def _load_from_meta_path(name: str, path: Any) -> Any:
    """Import a module through the script's finders, for the import statement. None means that none has it."""
    if (spec := _ask_finders(name, path) or _ask_path_hooks(name, path)) is None:
        return None
    from importlib.util import module_from_spec

    if spec.loader is None and spec.submodule_search_locations is None:
        raise ImportError("missing loader", name=name)
    with _Undo(sys.modules.pop, name, None) as forget:
        module = sys.modules[name] = module_from_spec(spec)
        if spec.loader is not None:
            spec.loader.exec_module(module)
        forget.cancel()
    return sys.modules[name]
