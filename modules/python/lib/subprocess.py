"""The results and errors of commands. None can be run: the sandbox has no processes."""

from __future__ import annotations

import os
from types import GenericAlias

import _refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = """Popen PIPE STDOUT call check_call getstatusoutput getoutput check_output run CalledProcessError DEVNULL
SubprocessError TimeoutExpired CompletedProcess""".split()

PIPE, STDOUT, DEVNULL = -1, -2, -3
globals().update(
    _refusals.functions(__name__, _refusals.PROCESSES, "call check_call check_output getoutput getstatusoutput run")
)


@_refusals.methods(_refusals.PROCESSES, "__init__ __enter__ __exit__ communicate kill poll send_signal terminate wait")
class Popen:
    """A class to derive from, to mock and to annotate with."""

    __class_getitem__ = classmethod(GenericAlias)


class SubprocessError(Exception):
    pass


_stdout = property(lambda self: self.output, lambda self, value: setattr(self, "output", value))


class CalledProcessError(SubprocessError):
    stdout = _stdout

    def __init__(self, returncode: int, cmd: Any, output: Any = None, stderr: Any = None) -> None:
        vars(self).update(returncode=returncode, cmd=cmd, output=output, stderr=stderr)

    def __str__(self) -> str:
        from signal import Signals

        status = self.returncode
        if not status or status > 0:
            return f"Command '{self.cmd}' returned non-zero exit status {status}."
        cause = repr(Signals(-status)) if -status in Signals else f"unknown signal {-status}"
        return f"Command '{self.cmd}' died with {cause}."


class TimeoutExpired(SubprocessError):
    stdout = _stdout

    def __init__(self, cmd: Any, timeout: float, output: Any = None, stderr: Any = None) -> None:
        vars(self).update(cmd=cmd, timeout=timeout, output=output, stderr=stderr)

    def __str__(self) -> str:
        return f"Command '{self.cmd}' timed out after {self.timeout} seconds"


class CompletedProcess:
    __class_getitem__ = classmethod(GenericAlias)

    def __init__(self, args: Any, returncode: int, stdout: Any = None, stderr: Any = None) -> None:
        self.args, self.returncode, self.stdout, self.stderr = args, returncode, stdout, stderr

    def __repr__(self) -> str:
        streams = "".join(f", {n}={getattr(self, n)!r}" for n in ("stdout", "stderr") if getattr(self, n) is not None)
        return f"{type(self).__name__}(args={self.args!r}, returncode={self.returncode!r}{streams})"

    def check_returncode(self) -> None:
        if self.returncode:
            raise CalledProcessError(self.returncode, self.args, self.stdout, self.stderr)


def _quoted(word: str) -> str:
    def doubled(text: str) -> str:
        return text + text[len(text.rstrip("\\")) :]

    *before_quotes, last = word.split('"')
    start = "".join(doubled(piece) + '\\"' for piece in before_quotes)
    return f'"{start}{doubled(last)}"' if not word or " " in word or "\t" in word else start + last


def list2cmdline(seq: Iterable) -> str:
    """Join arguments as Microsoft's C runtime would split them."""
    return " ".join(_quoted(os.fsdecode(word)) for word in seq)
