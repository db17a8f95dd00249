"""Summaries of frames, and their text with the failing expression underlined."""

from __future__ import annotations

import linecache
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Self

__name__ = "traceback"

_SHOWN_REPEATS = 3


def safely(value: Any, noun: str, convert: Callable = str) -> str:
    try:
        return convert(value)
    except Exception:
        return f"<{noun} {convert.__name__}() failed>"


class FrameSummary:
    """One frame, without references to its objects."""

    __slots__ = ("filename", "lineno", "end_lineno", "colno", "end_colno", "name", "locals", "_source")

    def __init__(
        self,
        filename: str,
        lineno: Any,
        name: str,
        *,
        lookup_line: bool = True,
        locals: Any = None,
        line: str | None = None,
        end_lineno: Any = None,
        colno: Any = None,
        end_colno: Any = None,
    ) -> None:
        self.filename, self.name, self._source = filename, name, line
        self.lineno, self.end_lineno = lineno, lineno if end_lineno is None else end_lineno
        self.colno, self.end_colno = colno, end_colno
        self.locals = {key: safely(value, "local", repr) for key, value in locals.items()} if locals else None
        if lookup_line:
            self._text()

    def _text(self) -> str | None:
        if self._source is None and self.lineno is not None:
            numbers = range(self.lineno, self.end_lineno + 1)
            self._source = "".join([linecache.getline(self.filename, number).rstrip() + "\n" for number in numbers])
        return self._source

    @property
    def line(self) -> str | None:
        text = self._text()
        return text and text.partition("\n")[0].strip()

    def __iter__(self) -> Iterator:
        return iter((self.filename, self.lineno, self.name, self.line))

    def __getitem__(self, pos: Any) -> Any:
        return tuple(self)[pos]

    def __len__(self) -> int:
        return 4

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, FrameSummary):
            return self[:3] == other[:3] and self.locals == other.locals
        return tuple(self) == other if isinstance(other, tuple) else NotImplemented

    def __repr__(self) -> str:
        return f"<FrameSummary file {self.filename}, line {self.lineno} in {self.name}>"


def positioned_frames(tb: Any) -> Iterator[tuple]:
    """Yield each frame of a traceback with the span of source that it was running."""
    from itertools import islice

    while tb is not None:
        spans = islice(tb.tb_frame.f_code.co_positions(), tb.tb_lasti // 2, None) if tb.tb_lasti >= 0 else iter(())
        span = next(spans, (None,))
        yield tb.tb_frame, span if span[0] is not None else (tb.tb_lineno, None, None, None)
        tb = tb.tb_next


def _characters(line: str, size: int) -> int:
    """Count the characters in the first size bytes of a line."""
    return len(line.encode(errors="replace")[:size].decode(errors="replace"))


def _columns(character: str) -> int:
    if character.isascii():
        return 1
    from unicodedata import east_asian_width

    return 2 if east_asian_width(character) in "WF" else 1


def _parsed(source: str) -> Any:
    import ast

    try:
        return ast.parse(source).body[0]
    except (SyntaxError, ValueError, IndexError):
        return None


def _offset(source: str, line: int, size: int) -> int:
    lines = source.split("\n")
    return sum(map(len, lines[: line - 1])) + line - 1 + _characters(lines[line - 1], size)


def _focus(segment: str) -> tuple | None:
    """Find the operator, subscript or argument list in an expression's text."""
    source = f"(\n{segment}\n)"
    node = getattr(_parsed(source), "value", None)
    first = {"BinOp": "left", "Subscript": "value", "Call": "func"}.get(type(node).__name__)
    if node is None or first is None:
        return None
    operand = getattr(node, first)
    start = _offset(source, operand.end_lineno, operand.end_col_offset)
    while source[start].isspace() or source[start] in ")\\#":
        start = source.index("\n", start) if source[start] == "#" else start + 1
    if first != "left":
        return start - 2, _offset(source, node.end_lineno, node.end_col_offset) - 2
    return start - 2, start - 1 + (source[start : start + 2] in ("**", "//", "<<", ">>"))


def _is_plain_call(text: str, start: int, end: int) -> bool:
    """Tell whether the span is the call in `return f()` or `x = f()`, which needs no underline."""
    node = _parsed(text)
    call: Any = getattr(node, "value", None)
    if type(call).__name__ != "Call" or type(node).__name__ not in ("Return", "Assign"):
        return False
    names = getattr(node, "targets", [call.func])
    spanned = _offset(text, call.lineno, call.col_offset), _offset(text, call.end_lineno, call.end_col_offset)
    return [type(name).__name__ for name in names] == ["Name"] and spanned == (start, end)


def _underlined(frame: FrameSummary, original: list[str]) -> list[str]:
    from textwrap import dedent

    text = dedent("\n".join(original))
    lines = text.split("\n")
    removed = len(original[0]) - len(lines[0])
    start = max(_characters(original[0], frame.colno) - removed, 0)
    end = len(text) - len(lines[-1]) + max(_characters(original[-1], frame.end_colno) - removed, 0)
    focus = _focus(text[start:end])
    marked = not _is_plain_call(text, start, end) and bool(focus or text[:start].strip() or text[end:].strip())
    marks = " " * start + ("~" * focus[0] + "^" * (focus[1] - focus[0]) if focus else "").ljust(
        end - start, "~" if focus else "^"
    )
    wanted = {0, len(lines) - 1}
    for edge in focus or ():
        row = text.count("\n", 0, start + edge)
        wanted.update(range(max(row - 1, 0), min(row + 2, len(lines))))
    wanted.update([row + 1 for row in wanted if row + 2 in wanted])
    shown, at, last = [], 0, -1
    for row, line in enumerate(lines):
        if row in wanted:
            if row > last + 1:
                shown.append(f"...<{row - last - 1} lines>...")
            shown.append(line)
            last, indent = row, len(line) - len(line.lstrip())
            if marked:
                shown.append(
                    " " * indent + "".join([mark * _columns(c) for c, mark in zip(line[indent:], marks[at + indent :])])
                )
        at += len(line) + 1
    return shown


class StackSummary(list):
    """A list of FrameSummary, oldest first."""

    @classmethod
    def extract(
        klass, frame_gen: Iterable, *, limit: int | None = None, lookup_lines: bool = True, capture_locals: bool = False
    ) -> Self:
        """Summarise (frame, line number) pairs."""
        return klass._summarise(
            ((frame, (line, None, None, None)) for frame, line in frame_gen), limit, lookup_lines, capture_locals
        )

    @classmethod
    def _summarise(
        klass, positioned: Iterable, limit: int | None, lookup_lines: bool = True, capture_locals: bool = False
    ) -> Self:
        frames = list(positioned)
        if limit is None and getattr(sys, "tracebacklimit", None) is not None:
            limit = max(sys.tracebacklimit, 0)  # type: ignore[type-var]
        made = klass()
        frames = frames[limit:] if limit and limit < 0 else frames[:limit]
        for filename in {frame.f_code.co_filename for frame, _ in frames}:
            linecache.checkcache(filename)
        for frame, (line, last, start, end) in frames:
            code = frame.f_code
            linecache.lazycache(code.co_filename, frame.f_globals)
            variables = frame.f_locals if capture_locals else None
            made.append(
                FrameSummary(
                    code.co_filename,
                    line,
                    code.co_name,
                    lookup_line=lookup_lines,
                    locals=variables,
                    end_lineno=last,
                    colno=start,
                    end_colno=end,
                )
            )
        return made

    @classmethod
    def from_list(klass, a_list: Iterable) -> StackSummary:
        return StackSummary(
            [each if isinstance(each, FrameSummary) else FrameSummary(*each[:3], line=each[3]) for each in a_list]
        )

    def format_frame_summary(self, frame_summary: FrameSummary, **kwargs: Any) -> str | None:
        """Return the text of one frame. An override may return None to leave it out."""
        frame, lines = frame_summary, []
        if frame.line and None not in (frame.colno, frame.end_colno):
            lines = _underlined(frame, (frame._text() or "").removesuffix("\n").split("\n"))
        elif frame.line:
            lines = [frame.line]
        lines += [f"{name} = {value}" for name, value in sorted((frame.locals or {}).items())]
        return f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}\n' + "".join(
            [f"    {line}\n" for line in lines]
        )

    def format(self, **kwargs: Any) -> list[str]:
        """Return the text of each frame, with long repeats counted instead."""
        from itertools import groupby

        entries = [
            ((f.filename, f.lineno, f.name), text) for f in self if (text := self.format_frame_summary(f)) is not None
        ]
        shown = []
        for _, run in groupby(entries, lambda entry: entry[0]):
            texts = [text for _, text in run]
            shown += texts[:_SHOWN_REPEATS]
            if (hidden := len(texts) - _SHOWN_REPEATS) > 0:
                shown.append(f"  [Previous line repeated {hidden} more time{'s' * (hidden > 1)}]\n")
        return shown
