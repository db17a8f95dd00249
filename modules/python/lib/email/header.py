"""Headers in several character sets, under the compat32 policy."""

from __future__ import annotations

import re
from itertools import chain, groupby, repeat

from . import base64mime, quoprimime
from .charset import UNKNOWN8BIT, Charset, as_charset
from .errors import HeaderParseError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

__all__ = ["Header", "decode_header", "make_header"]

MAXLINELEN = 78
USASCII, UTF8 = Charset("us-ascii"), Charset("utf-8")


def _pieces(line: str) -> Iterator[tuple[str, str, str | None]]:
    """Yield the text, scheme and character set of each encoded word, and of the plain text around them."""
    at, opener = 0, re.compile(r"=\?([^?]*)\?([qQbB])\?")
    while (found := opener.search(line, at)) and (end := line.find("?=", found.end())) >= 0:
        if found.start() > at:
            yield line[at : found.start()], "", None
        yield line[found.end() : end], found[2].lower(), found[1].lower()
        at = end + 2
    if line[at:]:
        yield line[at:], "", None


def _decode(text: str, scheme: str) -> bytes:
    if scheme != "b":
        return (quoprimime.header_decode(text) if scheme else text).encode("raw-unicode-escape")
    try:
        return base64mime.decode(text + "=" * (-len(text) % 4))
    except ValueError:
        raise HeaderParseError("Base64 decoding error") from None


def decode_header(header: Any) -> list[tuple[Any, str | None]]:
    """List the bytes of each run of one character set. A header with no encoded word comes back as it is."""
    if isinstance(header, Header):
        return [
            (charset._bytes(text) if charset == UNKNOWN8BIT else text.encode(str(charset)), str(charset))
            for text, charset in header._chunks
        ]
    if not re.search(r"=\?", header):
        return [(header, None)]
    pieces = [piece for line in header.splitlines() for piece in _pieces(line.lstrip())]
    if not any(scheme for _, scheme, _ in pieces):
        return [(header, None)]
    kept = [
        (_decode(text, scheme), charset)
        for n, (text, scheme, charset) in enumerate(pieces)
        if not (text.isspace() and 0 < n < len(pieces) - 1 and pieces[n - 1][1] and pieces[n + 1][1])
    ]
    runs = groupby(kept, lambda piece: piece[1])
    return [((b" " if charset is None else b"").join(data for data, _ in run), charset) for charset, run in runs]


def make_header(
    decoded_seq: Iterable, maxlinelen: int | None = None, header_name: str | None = None, continuation_ws: str = " "
) -> Header:
    header = Header(None, None, maxlinelen, header_name, continuation_ws)
    for text, charset in decoded_seq:
        header.append(text, charset)
    return header


def _separates(character: str) -> bool:
    return character.isspace() or character in ("(", ")", "\\")


class Header:
    def __init__(
        self,
        s: Any = None,
        charset: Any = None,
        maxlinelen: int | None = None,
        header_name: str | None = None,
        continuation_ws: str = " ",
        errors: str = "strict",
    ) -> None:
        self._charset = USASCII if charset is None else as_charset(charset)
        self._continuation_ws, self._chunks = continuation_ws, []
        self._maxlinelen = MAXLINELEN if maxlinelen is None else maxlinelen
        self._headerlen = 0 if header_name is None else len(header_name) + 2
        if s is not None:
            self.append(s, self._charset, errors)

    def append(self, s: Any, charset: Any = None, errors: str = "strict") -> None:
        charset = self._charset if charset is None else as_charset(charset)
        if not isinstance(s, str):
            raw = charset.input_codec == UNKNOWN8BIT
            s = s.decode("ascii", "surrogateescape") if raw else s.decode(charset.input_codec or "us-ascii", errors)
        if (codec := charset.output_codec or "us-ascii") != UNKNOWN8BIT:
            try:
                s.encode(codec, errors)
            except UnicodeEncodeError:
                if codec != "us-ascii":
                    raise
                charset = UTF8
        self._chunks.append((s, charset))

    def _runs(self) -> list[tuple[str, Charset]]:
        runs = groupby(self._chunks, lambda chunk: chunk[1])
        self._chunks = [(" ".join(text for text, _ in run), charset) for charset, run in runs]
        return self._chunks

    def __str__(self) -> str:
        out, was_plain = [], False
        for text, charset in self._runs():
            if charset == UNKNOWN8BIT:
                text = text.encode("ascii", "surrogateescape").decode("ascii", "replace")
            plain = charset == "us-ascii"
            if out and plain != was_plain and not _separates(text[:1] if plain else out[-1][-1:]):
                out.append(" ")
            out.append(text)
            was_plain = plain
        return "".join(out)

    def __eq__(self, other: object) -> bool:
        return other == str(self)

    def encode(self, splitchars: str = ";, \t", maxlinelen: int | None = None, linesep: str = "\n") -> str:
        width = self._maxlinelen if maxlinelen is None else maxlinelen
        lines = _Lines(self._headerlen, width or 1_000_000, self._continuation_ws, splitchars)
        ends_open = None  # Whether the previous run is plain text that ends in a separator.
        for text, charset in self._runs():
            plain = charset == "us-ascii"
            if ends_open is not None and not (_separates(text[:1]) if plain else ends_open):
                lines.push(" ", "")
            ends_open = plain and _separates(text[-1:])
            first, *others = text.splitlines() or [""]
            lines.add("", first, charset)
            for line in others:
                lines.end_line()
                if charset.header_encoding is None:
                    lines.add(line[: len(line) - len(line.lstrip())], line.lstrip(), charset)
                else:
                    lines.add(self._continuation_ws, " " + line.lstrip(), charset)
            if others:
                lines.end_line()
        if self._chunks:
            lines.push(" ", "")
        lines.end_line()
        value = linesep.join(lines.done)
        if re.search(r"\n[^ \t\n]+:", value):
            raise HeaderParseError(f"header value appears to contain an embedded header: {value!r}")
        return value


class _Lines:
    """Fills lines with words, each of which has the white space before it."""

    def __init__(self, taken: int, width: int, indent: str, splitchars: str) -> None:
        self.taken, self.width, self.indent, self.splitchars = taken, width, indent, splitchars
        self.done: list[str] = []
        self.words: list[tuple[str, str]] = []
        self.length = taken
        self.unbreakable = 1  # So many words at the start of the line have no break between them.

    def push(self, space: str, word: str) -> None:
        self.words.append((space, word))
        self.length += len(space) + len(word)

    def cut(self, count: int) -> str:
        """Remove the first words of the line, and return them."""
        text = "".join(chain.from_iterable(self.words[:count]))
        del self.words[:count]
        self.length -= self.taken + len(text)
        self.taken, self.unbreakable = 0, 1
        return text

    def end_line(self) -> None:
        if self.words[-1:] == [(" ", "")]:
            self.words.pop()
            self.length -= 1
        first = self.taken
        text = self.cut(len(self.words))
        if text.isspace() and self.done and not first:
            self.done[-1] += text
        elif text or first:
            self.done.append(text)

    def add(self, space: str, text: str, charset: Charset) -> None:
        if charset.header_encoding is None:
            for found in re.finditer(r"([ \t]*)([^ \t]*)", space + text):
                if found[0] or not found.start():
                    self.add_word(found[1], found[2])
            return
        widths = chain([self.width - self.length], repeat(self.width - len(self.indent)))
        first, *others = charset.header_encode_lines(text, widths)
        if first is not None:
            self.add_word(space, first)
        for word in others:
            self.end_line()
            self.push(self.indent, word)

    def add_word(self, space: str, word: str) -> None:
        self.push(space, word)
        if self.length <= self.width:
            return
        if count := self.best_break():
            self.done.append(self.cut(count))
        elif self.taken:  # Nothing may follow the header's name on its line.
            self.words.pop()
            self.length -= len(space) + len(word)
            self.end_line()
            self.push(space or " ", word)

    def best_break(self) -> int:
        """Return how many words to keep on the line: up to the last of the most preferred split character."""
        for mark in self.splitchars:
            for count in range(len(self.words) - 1, self.unbreakable - 1, -1):
                if self.words[count - 1][1].endswith(mark) or mark.isspace() and self.words[count][0][:1] == mark:
                    return count
        self.unbreakable = len(self.words)
        return 0
