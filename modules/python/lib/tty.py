"""The modes of terminals. No descriptor of a run is one."""

from __future__ import annotations

import termios
from termios import *  # noqa: F403

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["cfmakeraw", "cfmakecbreak", "setraw", "setcbreak"]

IFLAG, OFLAG, CFLAG, LFLAG, ISPEED, OSPEED, CC = range(7)


def _bits(names: str) -> int:
    return sum([getattr(termios, name) for name in names.split()])


def cfmakecbreak(mode: list) -> None:
    mode[LFLAG] &= ~_bits("ECHO ICANON")
    mode[CC] = [*mode[CC]]
    mode[CC][termios.VTIME], mode[CC][termios.VMIN] = 0, 1


def cfmakeraw(mode: list) -> None:
    cfmakecbreak(mode)
    mode[IFLAG] &= ~_bits("BRKINT ICRNL IGNBRK IGNCR IGNPAR INLCR INPCK ISTRIP IXANY IXOFF IXON PARMRK")
    mode[OFLAG] &= ~termios.OPOST
    mode[CFLAG] = mode[CFLAG] & ~termios.PARENB | termios.CS8
    mode[LFLAG] &= ~_bits("ECHOE ECHOK ECHONL IEXTEN ISIG NOFLSH TOSTOP")


def setraw(fd: Any, when: int = termios.TCSAFLUSH) -> Any:
    """Raise termios.error, as for any file that is not a terminal."""
    return termios.tcgetattr(fd)


setcbreak = setraw
