"""Patterns as the trees that packages expect of CPython's parser."""

from __future__ import annotations

import re
import sys
from functools import cached_property
from re._constants import *  # noqa: F403
from types import SimpleNamespace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAXWIDTH = 1 << 64


class SubPattern:
    """A sequence of pairs: an operation and its operands."""

    def __init__(self, state: Any, data: list | None = None) -> None:
        self.state, self.data = state, data or []

    def __repr__(self) -> str:
        return repr(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, index: Any) -> Any:
        return SubPattern(self.state, self.data[index]) if isinstance(index, slice) else self.data[index]

    def getwidth(self) -> tuple[int, int]:
        raise NotImplementedError("gopy knows the width of a whole pattern only")


class _Whole(SubPattern):
    """Builds its tree only if that is asked for."""

    def __init__(self, compiled: re.Pattern) -> None:
        self._compiled = compiled
        names = dict(compiled.groupindex)
        self.state = SimpleNamespace(flags=compiled.flags, groups=compiled.groups + 1, groupdict=names)

    @cached_property
    def data(self) -> list:  # type: ignore[override]
        from re._trees import Reader

        return Reader(self._compiled.pattern, self.state).choice(bool(self.state.flags & re.VERBOSE)).data

    def getwidth(self) -> tuple[int, int]:
        """Return the fewest and the most characters that a match can have."""
        least, most = re._widths(self._compiled)
        return least, MAXWIDTH if most == sys.maxsize else most


def parse(str: Any, flags: int = 0) -> SubPattern:
    return _Whole(re.compile(str, flags))
