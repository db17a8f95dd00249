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
