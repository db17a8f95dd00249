"""Split Python source into tokens, and join them again."""

from __future__ import annotations

import _tokenize
import builtins
import io
import token as _token
from collections import namedtuple
from token import *  # noqa: F403
from token import (
    DEDENT,
    ENCODING,
    ENDMARKER,
    EXACT_TOKEN_TYPES,
    FSTRING_END,
    FSTRING_MIDDLE,
    FSTRING_START,
    INDENT,
    NAME,
    NEWLINE,
    NL,
    NUMBER,
    OP,
    STRING,
    tok_name,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any

__all__ = ["tokenize", "generate_tokens", "detect_encoding", "untokenize", "TokenInfo", "open", "TokenError"]
__all__[:0] = _token.__all__

BOM_UTF8 = b"\xef\xbb\xbf"
tabsize = 8


class TokenError(Exception):
    """The source cannot be split. The arguments are a message and a position."""


class TokenInfo(namedtuple("TokenInfo", ["type", "string", "start", "end", "line"])):
    @property
    def exact_type(self) -> int:
        """The type, with each operator told from the others."""
        return EXACT_TOKEN_TYPES.get(self.string, OP) if self.type == OP else self.type

    def __repr__(self) -> str:
        kind, string, start, end, line = self
        return f"TokenInfo(type={kind} ({tok_name[kind]}), {string=}, {start=}, {end=}, {line=})"


def _scan(read: Callable[[], Any], encoding: str | None) -> Iterator[TokenInfo]:
    feed, make = _tokenize.scanner().feed, tuple.__new__
    parts: list[Any] = []  # of a string that spans lines
    line = None
    while line != "":
        line = _read_line(read, encoding)
        found, fault = feed(line)
        for fields in found:
            if fields[0] < 0:
                parts.append(fields)
                continue
            if parts:
                parts.append(fields)
                _, texts, starts, ends, lines = zip(*parts)
                fields = fields[0], "".join(texts), starts[0], ends[-1], "".join(lines)
                parts.clear()
            yield make(TokenInfo, fields)
        if fault:
            kind, message, row, offset = fault
            if kind is SyntaxError:
                raise TokenError(message, (row, offset))
            text = line.removesuffix("\n")
            raise kind(message, ("<string>", row, len(text) + 1, text, None, None))


def _read_line(read: Callable[[], Any], encoding: str | None) -> str:
    try:
        line = read()
    except StopIteration:
        return ""
    if encoding is not None:
        if not isinstance(line, bytes):
            raise TypeError("readline() returned a non-bytes object")
        return line.decode(encoding, "replace")
    if not isinstance(line, str):
        raise TypeError("readline() returned a non-string object")
    if not line.isascii():
        line.encode()  # A surrogate is an error.
    return line


def generate_tokens(readline: Callable[[], str]) -> Iterator[TokenInfo]:
    """Yield the tokens of the text that readline gives, reading no line before it is needed."""
    return _scan(readline, None)


def tokenize(readline: Callable[[], bytes]) -> Iterator[TokenInfo]:
    """Yield an ENCODING token, and then the tokens of the bytes that readline gives."""
    encoding, ahead = detect_encoding(readline)
    encoding = "utf-8" if encoding == "utf-8-sig" else encoding
    yield TokenInfo(ENCODING, encoding, (0, 0), (0, 0), "")
    yield from _scan(lambda: ahead.pop(0) if ahead else readline(), encoding)


def _coding_name(line: bytes) -> str | None:
    """Return the encoding that a comment declares, with the usual two under their usual names."""
    if b"coding" not in line:
        return None
    import re

    if not (found := re.match(rb"[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)", line)):
        return None
    name = found[1].decode()
    family = name[:12].lower().replace("_", "-") + "-"
    if family.startswith("utf-8-"):
        return "utf-8"
    return "iso-8859-1" if family.startswith(("latin-1-", "iso-8859-1-", "iso-latin-1-")) else name


def detect_encoding(readline: Callable[[], bytes]) -> tuple[str, list[bytes]]:
    """Return a source's encoding, and the lines that were read to learn it: two at most."""
    lines: list[bytes] = []
    marked, declared = False, None
    filename = getattr(getattr(readline, "__self__", None), "name", None)
    where = "" if filename is None else f" for {filename!r}"
    for first in (True, False):
        try:
            line = readline()
        except StopIteration:
            break
        if first and line.startswith(BOM_UTF8):
            marked, line = True, line[len(BOM_UTF8) :]
        if not line:
            break
        try:
            line.decode()
        except UnicodeDecodeError:
            raise SyntaxError(f"invalid or missing encoding declaration{where}") from None
        lines.append(line)
        declared = _coding_name(line)
        if declared or line.lstrip(b" \t\f")[:1] not in b"#\r\n":
            break
    if declared:
        _check_encoding(declared, marked, where)
    return "utf-8-sig" if marked else declared or "utf-8", lines


def _check_encoding(declared: str, marked: bool, where: str) -> None:
    import codecs

    try:
        codecs.lookup(declared)
    except LookupError:
        raise SyntaxError(f"unknown encoding{where}: {declared}") from None
    if marked and declared != "utf-8":
        raise SyntaxError(f"encoding problem{where}: utf-8")


def open(filename: Any) -> io.TextIOWrapper:
    """Open a source file for reading, in the encoding that it declares."""
    raw = builtins.open(filename, "rb")
    try:
        encoding = detect_encoding(raw.readline)[0]
        raw.seek(0)
        file = io.TextIOWrapper(raw, encoding, line_buffering=True)
    except BaseException:
        raw.close()
        raise
    file.mode = "r"
    return file


def _double_braces(text: str) -> str:
    """Return a part of an f-string as it is written. A named escape, which ends a part, keeps its braces."""
    before, escape, name = text.rpartition("\\N{")
    if not escape or not name.endswith("}") or (len(before) - len(before.rstrip("\\"))) % 2:
        before, escape, name = text, "", ""
    return before.replace("{", "{{").replace("}", "}}") + escape + name


class _Writer:
    """Source in the making. Tokens go where they say, until one comes that has no position."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.indents: list[str] = []
        self.row, self.col, self.line = 1, 0, ""
        self.fresh = False  # at the start of a line
        self.previous: int | None = None
        self.fstrings = 0

    def place(self, kind: int, text: str, start: tuple[int, int], end: tuple[int, int], line: str) -> None:
        if kind == DEDENT:
            self.row, self.col = end
            return
        if kind in (NEWLINE, NL):
            self.fresh = True
        elif self.fresh and self.indents:
            self.fresh = False
            if start[1] >= len(self.indents[-1]):
                self.parts.append(self.indents[-1])
                self.col = len(self.indents[-1])
        self._move(*start)
        written = _double_braces(text) if kind == FSTRING_MIDDLE else text
        self.parts.append(written)
        self.row, self.col = end
        if written != text:
            self.col += len(written.rpartition("\n")[2]) - len(text.rpartition("\n")[2])
        if kind in (NEWLINE, NL):
            self.row, self.col = self.row + 1, 0
        self.line = line

    def _move(self, row: int, col: int) -> None:
        if (row, col) < (self.row, self.col):
            raise ValueError(f"start ({row},{col}) precedes previous end ({self.row},{self.col})")
        if row > self.row:
            joint = "\\\r\n" if self.line.endswith("\r\n") else "\\\n"
            code = self.line.rstrip("\\\r\n")
            self.parts.append(code[len(code.rstrip()) :] + joint * (row - self.row))
            self.col = 0
        self.parts.append(" " * (col - self.col))

    def append(self, kind: int, text: str) -> None:
        self.fstrings += (kind == FSTRING_START) - (kind == FSTRING_END)
        if kind in (NAME, NUMBER):
            text += " "
        elif kind == FSTRING_MIDDLE:
            text = _double_braces(text)
        elif kind in (STRING, FSTRING_START) and self.previous in (STRING, FSTRING_END):
            text = ("  " if kind == self.previous else " ") + text
        elif self.fstrings and text in ("{", "}") and self.parts[-1:] == [text] and self.previous == OP:
            text = " " + text
        if kind == DEDENT:
            return
        if kind in (NEWLINE, NL):
            self.fresh = True
        elif self.fresh and self.indents:
            self.parts.append(self.indents[-1])
            self.fresh = False
        self.parts.append(text)
        self.previous = kind


def untokenize(iterable: Iterable[Sequence[Any]]) -> Any:
    """Return source that has these tokens: bytes if there is an ENCODING token, and otherwise text."""
    writer, encoding, placed = _Writer(), None, True
    for item in iterable:
        kind, text = item[:2]
        if placed and len(item) == 2:
            placed = writer.fresh = False
        if kind == ENCODING:
            encoding = text
        elif kind == INDENT:
            writer.indents.append(text)
        elif kind == ENDMARKER and placed:
            break
        else:
            if kind == DEDENT:
                writer.indents.pop()
            if placed:
                writer.place(*item)
            else:
                writer.append(kind, text)
    source = "".join(writer.parts)
    return source if encoding is None else source.encode(encoding)


def __getattr__(name: str) -> Any:
    """Give the regular expressions that older tools expect here."""
    if not name.startswith("__"):
        import _token_patterns

        if name in _token_patterns.__all__:
            return getattr(_token_patterns, name)
    raise AttributeError(f"module 'tokenize' has no attribute {name!r}")


def _compile(expr: str) -> re.Pattern[str]:
    """pycodestyle wraps this in a cache."""
    import re

    return re.compile(expr)
