"""Folders of installed packages. Importing this adds none: sys.path has only what the host gave."""

from __future__ import annotations

import os
import sys
import sysconfig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

PREFIXES = sysconfig.get_config_vars("prefix", "exec_prefix")
ENABLE_USER_SITE = False
USER_BASE = sysconfig.get_config_var("userbase")
USER_SITE = sysconfig.get_path("purelib", "posix_user")


def check_enableusersite() -> bool:
    return not sys.flags.no_user_site


def getuserbase() -> str:
    return USER_BASE or sysconfig.get_config_var("userbase")


def getusersitepackages() -> str:
    return USER_SITE or sysconfig.get_path("purelib", "posix_user", {"userbase": getuserbase()})


def getsitepackages(prefixes: Iterable[str] | None = None) -> list[str]:
    """Return where each prefix would keep its packages."""
    bases = dict.fromkeys(PREFIXES if prefixes is None else prefixes)
    return [sysconfig.get_path("purelib", vars={"base": base}) for base in bases if base]


def makepath(*paths: Any) -> tuple[str, str]:
    """Return an absolute path, and the form of it to compare."""
    path = os.path.abspath(os.path.join(*paths))
    return path, os.path.normcase(path)


def _known() -> set[str]:
    return {makepath(entry)[1] for entry in sys.path if isinstance(entry, str) and os.path.exists(entry)}


def _append(known: set[str], *parts: Any) -> str:
    path, key = makepath(*parts)
    if key not in known:
        known.add(key)
        sys.path.append(path)
    return path


def removeduppaths() -> set[str]:
    """Make each entry of sys.path absolute, and keep only the first of any that are the same."""
    known: set[str] = set()
    entries, sys.path[:] = sys.path[:], []
    for entry in entries:
        _append(known, entry)
    return known


def addpackage(sitedir: str, name: str, known_paths: set[str] | None) -> set[str] | None:
    """Add the folders that a .pth file lists to sys.path, and run its lines that import."""
    known, path = _known() if known_paths is None else known_paths, os.path.join(sitedir, name)
    try:
        with open(path, encoding="utf-8-sig") as file:
            lines = file.read().splitlines()
    except OSError:
        return None
    for number, line in enumerate(lines, 1):
        try:
            if line[:7] in ("import ", "import\t"):
                exec(line)  # Such lines read sitedir from this frame.
            elif line.strip() and line[0] != "#" and os.path.exists(os.path.join(sitedir, line.rstrip())):
                _append(known, sitedir, line.rstrip())
        except Exception:
            import textwrap
            import traceback

            report = textwrap.indent(traceback.format_exc(), "  ")
            sys.stderr.write(f"Error processing line {number} of {path}:\n\n{report}\nRemainder of file ignored\n")
            break
    return known_paths


def addsitedir(sitedir: Any, known_paths: set[str] | None = None) -> set[str] | None:
    """Add a folder to sys.path, with whatever its .pth files list."""
    known = _known() if known_paths is None else known_paths
    sitedir = _append(known, sitedir)
    try:
        names = sorted(os.listdir(sitedir))
    except OSError:
        return None
    for name in names:
        if name.endswith(".pth") and name[0] != ".":
            addpackage(sitedir, name, known)
    return known_paths


def addsitepackages(known_paths: set[str] | None, prefixes: Iterable[str] | None = None) -> set[str] | None:
    for folder in filter(os.path.isdir, getsitepackages(prefixes)):
        addsitedir(folder, known_paths)
    return known_paths


def addusersitepackages(known_paths: set[str] | None) -> set[str] | None:
    if ENABLE_USER_SITE and os.path.isdir(folder := getusersitepackages()):
        addsitedir(folder, known_paths)
    return known_paths


def main() -> None:
    """Add the folders of PREFIXES and of the user that exist to sys.path."""
    addsitepackages(addusersitepackages(removeduppaths()))
