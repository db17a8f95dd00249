"""Write the tree of a header as lines: each node whole if it can be, and as encoded words where it must be."""

from __future__ import annotations

import re

from .. import _words, errors
from .._text import has_raw_bytes
from .tokens import SPECIALS, unstructured
from .tree import Node, escaped, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def fold(nodes: Iterable[Node], policy: Any) -> str:
    folder = _Folder(policy.max_line_length, policy.utf8) if policy.max_line_length else _OneLine(1 << 62, policy.utf8)
    for node in nodes:
        folder.add(node, True)
    return policy.linesep.join(folder.lines()) + policy.linesep


def _charset(text: str) -> str:
    return "unknown-8bit" if has_raw_bytes(text) else "utf-8"


class _Folder:
    def __init__(self, width: int, utf8: bool) -> None:
        self.width, self.utf8 = width, utf8
        self.done: list[str] = []
        self.line: list[str] = []
        self.length = 0
        # Where the last encoded word of the line starts: the next one may take it in, with all that follows it.
        self.open_at: int | None = None
        self.open_charset = ""
        self.open_text = ""  # What that word says.

    def lines(self) -> list[str]:
        return [*self.done, "".join(self.line)]

    def write(self, text: str) -> None:
        if text:
            self.line.append(text)
            self.length += len(text)

    def fits(self, text: str) -> bool:
        return self.length + len(text) <= self.width

    def ends_with(self, *ends: str) -> bool:
        return bool(self.line) and self.line[-1].endswith(ends)

    def take_space(self) -> str:
        if not self.ends_with(" ", "\t"):
            return ""
        last = self.line.pop()
        self.length -= len(last)
        self.write(last[:-1])
        return last[-1]

    def new_line(self, text: str) -> None:
        if self.line:  # An empty line would end the headers.
            self.done.append("".join(self.line))
        self.line, self.length, self.open_at = [], 0, None
        self.write(text)

    def break_before(self, node: Node) -> bool:
        """Start a line with the node, if white space before it allows that."""
        space = self.take_space()
        if not space and not node.starts_with_space():
            return False
        self.new_line(space + node.text)
        return True

    def must_encode(self, node: Node) -> bool:
        text = node.text
        if has_raw_bytes(text) if self.utf8 else not text.isascii():
            return True
        return "\n" in text or "\r" in text or node.kind == "phrase" and not SPECIALS.isdisjoint(text)

    def add(self, node: Node, may_encode: bool) -> None:
        text = node.text
        if node.kind == "parameters":
            for name, value in node.value.items():
                self.add_parameter(name, value)
        elif self.must_encode(node) and (may_encode or "\n" in text or "\r" in text):
            self.add_encoding(node)
        elif self.fits(text):
            self.write(text)
        elif node.kind not in ("comma", "fixed") and len(text) < self.width and self.break_before(node):
            pass
        elif node.parts:
            parts = node.parts
            if node.kind == "quoted":
                mark = Node("text", '"')
                parts = [mark, *[Node(p.kind if p.kind == "space" else "text", escaped(p.text)) for p in parts], mark]
            for part in parts:
                self.add(part, may_encode and node.encodable)
        elif may_encode and node.encodable:
            self.add_words(text, "utf-8" if self.utf8 or not text.isascii() else "us-ascii")
        elif not self.break_before(node):
            self.write(text)

    def add_encoding(self, node: Node) -> None:
        if not node.parts:
            self.add_words(node.text, _charset(node.text))
            return
        if not node.encodable:
            self.open_at = None
        if node.kind == "identifier" or not node.encodable and len(node.text) <= self.width:
            alone = type(self)(self.width, self.utf8)
            if node.kind == "identifier" and node.text.isprintable():
                alone.write(node.text)  # Encoding would make it another identifier.
            else:
                for part in node.parts:
                    alone.add(part, True)
            if not alone.done:
                text = alone.lines()[0]
                if not self.fits(text):
                    space = self.take_space()
                    self.new_line(space or " " * (not text.startswith((" ", "\t"))))
                self.write(text)
                return
        for part in node.parts:
            self.add(part, True)

    def can_join(self, charset: str) -> bool:
        return self.open_at is not None and (charset == "unknown-8bit") == (self.open_charset == "unknown-8bit")

    def reopen(self, charset: str) -> str:
        """Take the line's last encoded word and what follows off it, and return their text, if they can be joined."""
        if not self.can_join(charset):
            return ""
        taken, after = "".join(pieces := self.line[self.open_at :]), "".join(pieces[1:])
        del self.line[self.open_at :]
        self.length -= len(taken)
        if self.open_text and charset != "unknown-8bit" and "=?" not in after:
            return self.open_text + after
        return unstructured(taken).text

    def space_after_word(self) -> str:
        """Return the white space that ends the line, if an encoded word comes just before it."""
        after = "" if self.open_at is None or not self.open_text else "".join(self.line[self.open_at + 1 :])
        return after if after.isspace() else ""

    def add_words(self, text: str, charset: str) -> None:
        if joined := self.reopen(charset):
            text = joined + text
        elif gap := self.space_after_word():
            text = gap + text  # A reader drops the white space between encoded words.
        elif text.startswith((" ", "\t")):
            if self.length == self.width:
                self.new_line(self.take_space())
            self.write(text[0])
            text = text[1:]
        elif self.done and self.done[-1].endswith("?=") and (indent := "".join(self.line)).isspace():
            text = indent + text
            self.line, self.length = [" "], 1
        tail = text[-1] if text.endswith((" ", "\t")) else ""
        text, at = text.removesuffix(tail), 0
        self.open_charset, charset = charset, "utf-8" if charset == "us-ascii" else charset
        if len(charset) + 8 >= self.width:
            raise errors.HeaderParseError("max_line_length is too small to fit an encoded word")
        start, self.open_text = len(self.line), ""
        while at < len(text):
            room = self.width - self.length
            end = min(len(text), at + room - len(charset) - 7)
            if end <= at and self.length > 1:
                self.new_line(self.take_space() or " ")
                start = 1
                continue
            least = at + (self.length <= 1)  # A line of its own takes a character, even one that overflows it.
            end = max(least, _words.longest_fit(text, at, room - len(charset) - 7, _words.shortest_length))
            while len(word := _words.encode(text[at:end], charset)) > room and end > least:
                end -= 1
            self.write(word)
            self.open_text = text[at:end]
            if (at := end) < len(text):
                self.new_line(" ")
                start = 1
        self.write(tail)
        self.open_at = start

    def add_parameter(self, name: str, value: str) -> None:
        if not self.ends_with(";"):
            self.write(";")
        extended = self.must_encode(Node("text", value))
        charset = _charset(value) if extended or self.utf8 else "us-ascii"
        text = f" {name}*={charset}''{_percent(value)}" if extended else f" {name}={quoted(value)}"
        if self.fits(text + ";"):
            self.write(text)
        elif len(text) < self.width:
            self.new_line(text)
        else:
            self.add_sections(name, value, charset + "''")

    def add_sections(self, name: str, value: str, prefix: str) -> None:
        """Split a value over numbered parameters, one to a line."""
        at, number, width = 0, 0, self.width
        while at < len(value):
            head = f" {name}*{number}*={prefix}"
            if width <= len(head) + 2:
                width = 78
            end = max(at + 1, _words.longest_fit(value, at, width - len(head) - 1, lambda text: len(_percent(text))))
            self.new_line(head + _percent(value[at:end]) + ";" * (end < len(value)))
            at, number, prefix = end, number + 1, ""


class _OneLine(_Folder):
    """For lines of any length. What is to be one encoded word stays plain while it grows, and is encoded at the end."""

    def __init__(self, width: int, utf8: bool) -> None:
        super().__init__(width, utf8)
        self.spans: dict[int, int] = {}

    def add_words(self, text: str, charset: str) -> None:
        if not self.can_join(charset):
            if text.startswith((" ", "\t")):
                self.write(text[0])
                text = text[1:]
            self.open_at, self.open_charset = len(self.line), charset
        self.write(text)
        self.spans[self.open_at or 0] = len(self.line)

    def lines(self) -> list[str]:
        pieces = self.line[:]
        for start, end in self.spans.items():
            text = "".join(pieces[start:end])
            pieces[start:end] = [_words.encode(text, _charset(text)), *[""] * (end - start - 1)]
        return ["".join(pieces)]


def _percent(text: str) -> str:
    data = text.encode("utf-8", "surrogateescape")
    return re.sub(rb"[^-\w.~]", lambda found: b"%%%02X" % found[0][0], data).decode()
