"""Run a module or a script without importing it."""

from __future__ import annotations

import importlib.util
import os
import sys
from types import ModuleType

from _undo import Undo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

__all__ = ["run_module", "run_path"]


def _import_parent(name: str) -> None:
    if not (parent := name.rpartition(".")[0]):
        return
    try:
        __import__(parent)
    except ImportError as error:
        if not f"{parent}.".startswith(f"{error.name}."):  # A missing parent is reported by the search.
            raise
    if name in sys.modules and not hasattr(sys.modules[name], "__path__"):
        import warnings

        found = f"{name!r} found in sys.modules after import of package {parent!r}, but prior to execution of {name!r}"
        warnings.warn(f"{found}; this may result in unpredictable behaviour", RuntimeWarning, stacklevel=1)


def _find(name: str) -> tuple[Any, CodeType]:
    """Return the spec and the code of a module, or of a package's __main__."""
    if name.startswith("."):
        raise ImportError("Relative module names not supported")
    _import_parent(name)
    try:
        spec: Any = importlib.util.find_spec(name)
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        message = f"Error while finding module specification for {name!r} ({type(error).__name__}: {error})"
        if name.endswith(".py"):
            message += f". Try using '{name[:-3]}' instead of '{name}' as the module name."
        raise ImportError(message) from error
    if spec is None:
        raise ImportError(f"No module named {name}")
    if spec.submodule_search_locations is None:
        # The loader of gopy's own modules gives no code.
        if not hasattr(spec.loader, "get_code") or (code := spec.loader.get_code(name)) is None:
            raise ImportError(f"No code object available for {name}")
        return spec, code
    if name.rpartition(".")[2] == "__main__":
        raise ImportError("Cannot use package as __main__ module")
    try:
        return _find(f"{name}.__main__")
    except ImportError as error:
        if name in sys.modules:
            raise ImportError(f"{error}; {name!r} is a package and cannot be directly executed") from None
        raise


def _specials(name: str, file: str | None, spec: Any = None) -> dict[str, Any]:
    return {
        "__name__": name,
        "__file__": file,
        "__cached__": spec and spec.cached,
        "__doc__": None,
        "__loader__": spec and spec.loader,
        "__package__": spec.parent if spec else name.rpartition(".")[0],
        "__spec__": spec,
    }


def _put_module(name: str, saved: list[ModuleType]) -> None:
    if saved:
        sys.modules[name] = saved[0]
    else:
        sys.modules.pop(name, None)


def _saved_module(name: str) -> list[ModuleType]:
    return [sys.modules[name]] if name in sys.modules else []


def _put_back(name: str, saved: list[ModuleType], program: list[str]) -> None:
    _put_module(name, saved)
    sys.argv[:1] = program


def _run_as_module(
    code: CodeType, given: dict[str, Any] | None, specials: dict[str, Any], program: str
) -> dict[str, Any]:
    """Run code as a module that is in sys.modules and sys.argv[0] meanwhile, and return a copy of its globals."""
    name = specials["__name__"]
    module = ModuleType(name)
    vars(module).update(given or {}, **specials)
    with Undo(_put_back, name, _saved_module(name), sys.argv[:1]):
        sys.modules[name], sys.argv[:1] = module, [program]
        exec(code, vars(module))
    return dict(vars(module))


def run_module(
    mod_name: str, init_globals: dict[str, Any] | None = None, run_name: str | None = None, alter_sys: bool = False
) -> dict[str, Any]:
    """Run a module's code, and return its globals."""
    spec, code = _find(mod_name)
    specials = _specials(spec.name if run_name is None else run_name, spec.origin, spec)
    if alter_sys:
        return _run_as_module(code, init_globals, specials, spec.origin)
    namespace = {**(init_globals or {}), **specials}
    exec(code, namespace)
    return namespace


def _leave_path(entry: str) -> None:
    if entry in sys.path:
        sys.path.remove(entry)


def _find_main(entry: str) -> tuple[Any, CodeType]:
    with Undo(_put_module, "__main__", _saved_module("__main__")):
        sys.modules.pop("__main__", None)
        try:
            return _find("__main__")
        except ImportError as error:
            if "__main__" not in str(error):
                raise
            raise ImportError(f"can't find '__main__' module in {entry!r}") from error


def run_path(path_name: Any, init_globals: dict[str, Any] | None = None, run_name: str | None = None) -> dict[str, Any]:
    """Run a script, or the __main__ module of a folder or an archive, and return its globals."""
    from pkgutil import get_importer

    name, path = "<run_path>" if run_name is None else run_name, os.fsdecode(path_name)
    if get_importer(path) is None:
        with open(os.path.abspath(path), "rb") as file:
            code = compile(file.read(), path, "exec", dont_inherit=True)
        return _run_as_module(code, init_globals, _specials(name, path), path)
    with Undo(_leave_path, path):
        sys.path.insert(0, path)
        spec, code = _find_main(path)
        return _run_as_module(code, init_globals, _specials(name, spec.origin, spec), path)
