"""The classes of processes, to derive from and to name. None can be started."""

import _refusals

from .protocols import SubprocessProtocol

PIPE, STDOUT, DEVNULL = -1, -2, -3
globals().update(_refusals.functions(__name__, _refusals.PROCESSES, "create_subprocess_exec create_subprocess_shell"))


@_refusals.methods(_refusals.PROCESSES, "__init__")
class SubprocessStreamProtocol(SubprocessProtocol):
    pass


@_refusals.methods(_refusals.PROCESSES, "__init__ communicate kill send_signal terminate wait")
class Process:
    pass
