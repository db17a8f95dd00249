"""How this Python is configured. It is installed nowhere, so its paths name no real folder."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = """get_config_h_filename get_config_var get_config_vars get_makefile_filename get_path get_path_names
    get_paths get_platform get_python_version get_scheme_names parse_config_h""".split()

# Stands for sys.prefix, which is empty. Tools take whatever is below these paths for library
# code, so they must not be the root or the current folder.
_NOWHERE = "/nonexistent/gopy"


def _layout(installed: str, base: str, platbase: str, library: str, include: str, scripts: str) -> dict[str, str]:
    packages = "" if library == "lib/python" else "/site-packages"
    return {
        "stdlib": f"{installed}/{library}",
        "platstdlib": f"{platbase}/{library}",
        "purelib": f"{base}/{library}{packages}",
        "platlib": f"{platbase}/{library}{packages}",
        "include": f"{installed}/{include}",
        "platinclude": f"{installed}/{include}",
        "scripts": f"{base}/{scripts}",
        "data": base,
    }


_VERSIONED = "lib/python{py_version_short}", "include/python{py_version_short}", "bin"
_POSIX = _layout("{installed_base}", "{base}", "{platbase}", *_VERSIONED)
_WINDOWS = _layout("{installed_base}", "{base}", "{base}", "Lib", "Include", "Scripts")
_INSTALL_SCHEMES = {
    "posix_prefix": _POSIX,
    "posix_venv": dict(_POSIX),
    "venv": dict(_POSIX),
    "posix_home": _layout("{installed_base}", "{base}", "{base}", "lib/python", "include/python", "bin"),
    "posix_user": _layout("{userbase}", "{userbase}", "{userbase}", *_VERSIONED),
    "nt": _WINDOWS,
    "nt_venv": dict(_WINDOWS),
}
del _INSTALL_SCHEMES["posix_user"]["platinclude"]

_variables: dict[str, Any] = {}


def _user_base() -> str:
    """Return the user's own prefix, if the environment that the host gave tells it."""
    return os.environ.get("PYTHONUSERBASE") or os.path.join(os.environ.get("HOME") or _NOWHERE, ".local")


def get_config_vars(*args: str) -> Any:
    """Return a dict of every variable, or a list of the values of those named."""
    if not _variables:
        short, prefix = get_python_version(), sys.prefix or _NOWHERE
        bases = "prefix exec_prefix base platbase installed_base installed_platbase projectbase"
        _variables.update(
            dict.fromkeys(bases.split(), prefix),
            userbase=_user_base(),
            py_version=sys.version.split()[0],
            py_version_short=short,
            py_version_nodot=short.replace(".", ""),
            VERSION=short,
            platlibdir="lib",
            abiflags="",
            ABIFLAGS="",
            abi_thread="",
            EXE="",
            BINDIR=f"{prefix}/bin",
            LIBDIR=f"{prefix}/lib",
            LIBDEST=f"{prefix}/lib/python{short}",
            SIZEOF_VOID_P=(sys.maxsize.bit_length() + 1) // 8,
            Py_DEBUG=0,
            Py_ENABLE_SHARED=0,
            Py_GIL_DISABLED=0,
            TZPATH="",
        )
    return [*map(_variables.get, args)] if args else _variables


def get_config_var(name: str) -> Any:
    """Return the value of a variable, or None. Those of a C compiler have none."""
    return get_config_vars().get(name)


def get_scheme_names() -> tuple[str, ...]:
    return tuple(sorted(_INSTALL_SCHEMES))


def get_path_names() -> tuple[str, ...]:
    return tuple(name for name in _POSIX if name != "platinclude")


def get_preferred_scheme(key: str) -> str:
    return {"prefix": "posix_prefix", "home": "posix_home", "user": "posix_user"}[key]


def get_default_scheme() -> str:
    return get_preferred_scheme("prefix")


def get_paths(scheme: str = "posix_prefix", vars: dict[str, Any] | None = None, expand: bool = True) -> dict[str, str]:
    """Return where a scheme puts each kind of file. The variables in vars override the configuration's."""
    templates = _INSTALL_SCHEMES[scheme]
    if not expand:
        return templates
    known = get_config_vars() | (vars or {})
    return {name: os.path.normpath(template.format_map(known)) for name, template in templates.items()}


def get_path(name: str, scheme: str = "posix_prefix", vars: dict[str, Any] | None = None, expand: bool = True) -> str:
    return get_paths(scheme, vars, expand)[name]


def get_python_version() -> str:
    return "{}.{}".format(*sys.version_info)


def get_platform() -> str:
    """Return the system's name, and the machine's if the platform module tells it."""
    import platform

    return "-".join(filter(None, [sys.platform, platform.machine()]))


def is_python_build(check_home: object = None) -> bool:
    return False


def get_config_h_filename() -> str:
    return f"{get_path('platinclude')}/pyconfig.h"


def get_makefile_filename() -> str:
    return f"{get_path('stdlib')}/config/Makefile"


def parse_config_h(fp: Iterable[str], vars: dict[str, Any] | None = None) -> dict[str, Any]:
    """Return the macros that a C header defines. One that a comment undefines is 0."""
    import re

    found = {} if vars is None else vars
    for line in fp:
        if macro := re.match(r"#define ([A-Z]\w+) (.*)\n|/\* #undef ([A-Z]\w+) \*/\n", line, re.ASCII):
            name, value = macro[1] or macro[3], macro[2] if macro[1] else 0
            try:
                found[name] = int(value)
            except ValueError:
                found[name] = value
    return found
