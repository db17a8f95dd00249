"""Ask for a password, and name the user. A script has no terminal of its own, and no list of users."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO

__all__ = ["getpass", "getuser", "GetPassWarning"]


class GetPassWarning(UserWarning):
    """What the user types may be shown."""


def getpass(prompt: str = "Password: ", stream: TextIO | None = None) -> str:
    """Read a line of stdin, after a warning that its echo cannot be turned off."""
    import warnings

    warnings.warn("Can not control echo on the terminal.", GetPassWarning, stacklevel=2)
    stream = stream or sys.stderr
    stream.write(f"Warning: Password input may be echoed.\n{prompt}")
    stream.flush()
    if not (line := sys.stdin.readline()):
        raise EOFError
    stream.write("\n")
    return line.removesuffix("\n")


def getuser() -> str:
    """Return the user's name, if the environment that the host gave has one."""
    for name in filter(None, map(os.environ.get, ["LOGNAME", "USER", "LNAME", "USERNAME"])):
        return name
    raise OSError("No username set in the environment")
