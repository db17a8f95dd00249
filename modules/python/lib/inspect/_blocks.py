"""Finding where a statement ends, from its tokens."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class EndOfBlock(Exception):
    pass


class BlockFinder:
    """Is fed tokens, and raises EndOfBlock once the first statement has ended, on the line numbered last.

    A caller whose text begins indented sets started, so that the margin counts as a block.
    """

    def __init__(self) -> None:
        self.started, self.last = False, 1
        self._depth, self._margin = 0, None
        self._opener: str | None = None  # The first token of the logical line that is being passed over.

    def tokeneater(self, type: int, token: str, srowcol: Any, erowcol: Any, line: str) -> None:
        import token as kinds

        if type == kinds.NEWLINE:
            opener, self._opener = self._opener, None
            self.started = self.started or opener != "@"
            self.last = srowcol[0] if self.started else self.last
            if opener not in (None, "@", "async", "def", "class", "indent"):  # Only a definition has a block.
                raise EndOfBlock
        elif self._opener or type == kinds.NL:
            pass
        elif not self.started:
            self._opener = None if type in (kinds.INDENT, kinds.COMMENT) else token
        elif type == kinds.COMMENT:
            if self._margin is not None and srowcol[1] >= self._margin:
                self.last = srowcol[0]
        elif type == kinds.INDENT:
            self._margin = erowcol[1] if self._margin is None else self._margin
            self._depth, self._opener = self._depth + 1, "indent"
        else:
            self._depth -= type == kinds.DEDENT
            if self._depth <= 0:
                raise EndOfBlock
