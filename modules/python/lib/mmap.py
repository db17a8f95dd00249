"""The constants of memory maps. None can be made."""

import _refusals
from _constants import mmap as _facts

globals().update(_facts.NUMBERS)
error = OSError


@_refusals.methods(
    _refusals.NATIVE,
    """__new__ close find flush madvise move read read_byte readline resize rfind seek seekable size tell write
    write_byte""",
)
class mmap:
    """A class to derive from and to test for."""
