"""What packages ask of CPython's parser of patterns, short of its trees."""

from __future__ import annotations

import re
import sys
from re._constants import MAXREPEAT as MAXREPEAT
from re._constants import error as error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

MAXWIDTH = 1 << 64


class SubPattern:
    def __init__(self, pattern: re.Pattern) -> None:
        self._pattern = pattern

    def getwidth(self) -> tuple[int, int]:
        """Return the fewest and the most characters that a match can have."""
        least, most = re._widths(self._pattern)
        return least, MAXWIDTH if most == sys.maxsize else most

    def __getitem__(self, index: Any = None) -> NoReturn:
        raise NotImplementedError("gopy does not show the trees of patterns")

    __iter__ = __len__ = __getitem__
    data = state = property(__getitem__)


def parse(str: Any, flags: int = 0) -> SubPattern:
    return SubPattern(re.compile(str, flags))
