"""Patterns as the trees that packages expect of CPython's parser."""

from __future__ import annotations

import re
import sys
from functools import cached_property
from re import _constants as op  # type: ignore[attr-defined]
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

    def __setitem__(self, index: Any, code: Any) -> None:
        self.data[index] = code

    def __delitem__(self, index: Any) -> None:
        del self.data[index]

    def insert(self, index: int, code: tuple) -> None:
        self.data.insert(index, code)

    def append(self, code: tuple) -> None:
        self.data.append(code)

    def getwidth(self) -> tuple[int, int]:
        """Return the fewest and the most characters that a match can have."""
        widths = [self._width(*item) for item in self.data]
        return min(sum(least for least, _ in widths), MAXWIDTH), min(sum(most for _, most in widths), MAXWIDTH)

    def _width(self, kind: Any, value: Any) -> tuple[int, int]:
        match kind:
            case op.ANY | op.IN | op.LITERAL | op.NOT_LITERAL:
                return 1, 1
            case op.SUBPATTERN:
                return value[3].getwidth()
            case op.ATOMIC_GROUP:
                return value.getwidth()
            case op.GROUPREF:
                return self.state.groups_read[value].getwidth()
            case op.BRANCH | op.GROUPREF_EXISTS:
                options = value[1] if kind is op.BRANCH else value[1:]
                least, most = zip(*[option.getwidth() if option else (0, 0) for option in options])
                return min(least), max(most)
            case op.MAX_REPEAT | op.MIN_REPEAT | op.POSSESSIVE_REPEAT:
                least, most = value[2].getwidth()
                return least * value[0], most * (MAXWIDTH if value[1] == op.MAXREPEAT else value[1])
        return 0, 0


class _Whole(SubPattern):
    """Builds its tree only if that is asked for."""

    def __init__(self, compiled: re.Pattern) -> None:
        self._compiled = compiled
        names = dict(compiled.groupindex)
        self.state = SimpleNamespace(flags=compiled.flags, groups=compiled.groups + 1, groupdict=names, groups_read={})

    @cached_property
    def data(self) -> list:  # type: ignore[override]
        from re._trees import Reader

        return Reader(self._compiled.pattern, self.state).choice(bool(self.state.flags & re.VERBOSE)).data

    def getwidth(self) -> tuple[int, int]:
        if "data" in vars(self):  # It may have been changed.
            return super().getwidth()
        least, most = re._widths(self._compiled)
        return least, MAXWIDTH if most == sys.maxsize else most


def parse(str: Any, flags: int = 0) -> SubPattern:
    return _Whole(re.compile(str, flags))
