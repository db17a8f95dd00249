"""The control of terminals. No descriptor of a run is one."""

from __future__ import annotations

import os
from errno import ENOTTY

from _constants import termios as _facts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

globals().update(_facts.NUMBERS)


class error(Exception):
    pass


def _control(fd: Any, /, *settings: Any) -> NoReturn:
    if not isinstance(fd, int) and not hasattr(fd, "fileno"):
        raise TypeError("argument must be an int, or have a fileno() method.")
    if (number := fd if isinstance(fd, int) else fd.fileno()) < 0:
        raise ValueError(f"file descriptor cannot be a negative integer ({number})")
    try:
        os.fstat(number)
    except OSError as fault:
        raise error(fault.errno, fault.strerror) from None
    raise error(ENOTTY, os.strerror(ENOTTY))


tcdrain = tcflow = tcflush = tcgetattr = tcgetwinsize = tcsendbreak = tcsetattr = tcsetwinsize = _control
