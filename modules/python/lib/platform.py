"""What the interpreter is. Whatever concerns the host is unknown, which the empty string stands for."""

from __future__ import annotations

import sys
from collections import namedtuple

uname_result = namedtuple("uname_result", "system node release version machine processor")


def _unknown() -> str:
    return ""


system = node = release = version = machine = processor = python_branch = python_revision = _unknown


def uname() -> uname_result:
    return uname_result(*[""] * 6)


def platform(aliased: bool = False, terse: bool = False) -> str:
    return sys.platform


def system_alias(system: str, release: str, version: str) -> tuple[str, str, str]:
    """Return the names under which a system was sold."""
    if system == "SunOS" and release >= "5":
        major, dot, rest = release.partition(".")
        return "Solaris", f"{int(major) - 3}{dot}{rest}" if major.isdecimal() else release, version
    return "Windows" if system in ("win16", "win32") else system, release, version


def libc_ver(executable: str | None = None, lib: str = "", version: str = "", chunksize: int = 16384) -> tuple:
    return lib, version


def mac_ver(release: str = "", versioninfo: tuple = ("", "", ""), machine: str = "") -> tuple:
    return release, versioninfo, machine


def win32_ver(release: str = "", version: str = "", csd: str = "", ptype: str = "") -> tuple:
    return release, version, csd, ptype


def architecture(executable: str = "", bits: str = "", linkage: str = "") -> tuple[str, str]:
    return bits or f"{sys.maxsize.bit_length() + 1}bit", linkage


def python_implementation() -> str:
    return sys.implementation.name


def python_compiler() -> str:
    return "Go"


def python_version_tuple() -> tuple:
    return tuple(map(str, sys.version_info[:3]))


def python_version() -> str:
    return ".".join(python_version_tuple())
