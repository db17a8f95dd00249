"""Blocks of shared memory, as classes to derive from and to annotate with. None can be made."""

import _refusals


@_refusals.methods(_refusals.PROCESSES, "__init__ close unlink")
class SharedMemory:
    pass


@_refusals.methods(_refusals.PROCESSES, "__init__ count index")
class ShareableList:
    pass
