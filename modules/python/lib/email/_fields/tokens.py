"""Cut a header value into the tokens of RFC 5322, decoding the words of RFC 2047 on the way."""

from __future__ import annotations

import re

from .. import _words, errors
from .._text import has_raw_bytes
from ..errors import InvalidHeaderDefect as Invalid
from .tree import Node, quoted, run

SPECIALS = frozenset('()<>@,:;.\\"[]')
ATOM = re.compile(r'[^][()<>@,:;.\\" \t]+')
MIME_TOKEN = re.compile(r'[^][()<>@,:;\\"/?= \t]+')
_SPACE = re.compile(r"[ \t]\s*")
_WORD = re.compile(r"[^ \t]+")
_ENCODED = re.compile(r"=\?([^?]*)\?([qQbB])\?([^?]*)\?=")
_QUOTED_WORD = re.compile(r'(?s)(?:[^"\\ \t]+|\\[^ \t]|\\)+')
_COMMENT_PIECE = re.compile(r"(?s)[ \t]\s*|[()]|(?:[^()\\ \t]+|\\[^ \t]|\\)+")
_LITERAL = re.compile(r"(?s)\[[ \t]*((?:[^][\\ \t]|\\.)*)[ \t]*(\]|\Z)")


class Mismatch(Exception):
    """The tokens are not what the rule that was tried wants."""


def word(kind: str, text: str) -> Node:
    node = Node(kind, text)
    if not text.isprintable():
        if controls := re.findall(r"[\0-\x20\x7f]", text):
            node.defects.append(errors.NonPrintableDefect(controls))
        if has_raw_bytes(text):
            node.defects.append(errors.UndecodableBytesDefect("Non-ASCII characters found in header token"))
    return node


def _unescape(text: str) -> str:
    return re.sub(r"(?s)\\(.?)", r"\1", text) if "\\" in text else text


def _encoded_word(text: str, at: int) -> tuple[Node, int] | None:
    defects: list = []
    found = _ENCODED.match(text, at)
    if not found or (decoded := _words.decode(found[1], found[2], found[3], defects)) is None:
        return None
    pieces = re.findall(r"[ \t]\s*|[^ \t]+", decoded)
    parts = [Node("space", piece, " ") if piece[0] in " \t" else word("phrase", piece) for piece in pieces]
    return run(parts, defects, "encoded"), found.end()


def _add_encoded(parts: list[Node], node: Node) -> None:
    if len(parts) > 1 and parts[-1].kind == "space" and parts[-2].kind == "encoded":
        parts.pop()  # White space between encoded words is no part of the text.
    parts.append(node)


def unstructured(text: str) -> Node:
    parts: list[Node] = []
    at, defects, end = 0, [], 0
    while at < len(text):
        if text[at] in " \t":
            space = _SPACE.match(text, at)[0]  # type: ignore[index]
            parts.append(Node("space", space, " "))
            at += len(space)
            continue
        if text.startswith("=?", at) and (encoded := _encoded_word(text, at)):
            if parts and parts[-1].kind != "space":
                defects.append(Invalid("missing whitespace before encoded word"))
            node, at = encoded
            if text[at : at + 1] not in " \t":
                node.defects.append(Invalid("missing trailing whitespace after encoded-word"))
            _add_encoded(parts, node)
            continue
        if end <= at:
            end = _WORD.match(text, at).end()  # type: ignore[union-attr]
        inner = None if text.startswith("=?", at) else _ENCODED.search(text, at, end)
        stop = inner.start() if inner else end
        parts.append(word("text", text[at:stop]))
        at = stop
    return run(parts, defects)


def _quoted_string(text: str, at: int) -> tuple[Node, int]:
    parts: list[Node] = []
    defects = []
    while at < len(text) and text[at] != '"':
        if found := _SPACE.match(text, at):
            parts.append(Node("space", found[0]))
        elif encoded := _encoded_word(text, at):
            defects.append(Invalid("encoded word inside quoted string"))
            node, at = encoded
            if text[at : at + 1] not in " \t":
                node.defects.append(Invalid("missing trailing whitespace after encoded-word"))
            _add_encoded(parts, node)
            continue
        else:
            found = _QUOTED_WORD.match(text, at)
            parts.append(word("phrase", _unescape(found[0])))  # type: ignore[index]
        at = found.end()  # type: ignore[union-attr]
    if at == len(text):
        defects.append(Invalid("end of header inside quoted string"))
    content = "".join([part.text for part in parts])
    return Node("quoted", quoted(content), content, parts, defects), at + 1


def _comment(text: str, at: int) -> tuple[Node, int]:
    """Read a comment. Those inside it stay flat, so that their depth costs nothing."""
    parts, depth = [], 0
    while found := _COMMENT_PIECE.match(text, at):
        piece, at = found[0], found.end()
        depth += (piece == "(") - (piece == ")")
        node = Node("space", piece) if piece[0] in " \t" else word("text", _unescape(piece))
        if piece not in "()":
            node.text = re.sub(r"[\\()]", r"\\\g<0>", node.text)
        parts.append(node)
        if not depth:
            break
    parts += [Node("text", ")")] * depth
    return run(parts, [Invalid("end of header inside comment")] * depth, "comment"), at


class Tokens:
    """A cursor over tokens. A gap is a run of white space and comments; a special character is its own kind."""

    def __init__(self, text: str, atom: re.Pattern = ATOM) -> None:
        self.tokens: list[Node] = []
        self.at = at = 0
        gap: list[Node] = []
        while at < len(text):
            first = text[at]
            if first in " \t":
                gap.append(Node("space", _SPACE.match(text, at)[0]))  # type: ignore[index]
                at += len(gap[-1].text)
                continue
            if first == "(":
                node, at = _comment(text, at)
                gap.append(node)
                continue
            self._add_gap(gap)
            if first == '"':
                node, at = _quoted_string(text, at + 1)
            elif atom is ATOM and first == "=" and (encoded := _encoded_word(text, at)):
                node, at = encoded
                if text[at : at + 1] not in " \t":
                    node.defects.append(Invalid("missing trailing whitespace after encoded-word"))
            elif found := atom.match(text, at):
                node, at = word("atom", found[0]), found.end()
            elif atom is ATOM and (found := _LITERAL.match(text, at)):
                node, at = Node("literal", found[0] + "]" * (not found[2]), f"[{_unescape(found[1])}]"), found.end()
                node.defects += [] if found[2] else [Invalid("end of input inside domain-literal")]
            else:
                node, at = Node(first, first), at + 1
            self.tokens.append(node)
        self._add_gap(gap)
        self.tokens += [Node("end", "")] * 2

    def _add_gap(self, gap: list[Node]) -> None:
        if gap:
            self.tokens.append(Node("gap", "".join([node.text for node in gap]), " ", gap[:]))
            gap.clear()

    @property
    def kind(self) -> str:
        return self.tokens[self.at].kind

    @property
    def next_kind(self) -> str:
        """The kind of the next token that is not a gap."""
        return self.tokens[self.at + (self.kind == "gap")].kind

    def take(self, *kinds: str) -> list[Node]:
        """Return a list of the next token if it is of one of these kinds, or an empty one."""
        if (token := self.tokens[self.at]).kind not in kinds:
            return []
        self.at += 1
        return [token]

    def need(self, *kinds: str) -> Node:
        if not (taken := self.take(*kinds)):
            raise Mismatch
        return taken[0]

    def padded(self, *kinds: str) -> list[Node]:
        """Return a token of one of these kinds, with the gaps around it."""
        if self.next_kind not in kinds:
            raise Mismatch
        return [*self.take("gap"), self.need(*kinds), *self.take("gap")]

    def until(self, *kinds: str) -> list[Node]:
        start = self.at
        while self.kind != "end" and self.kind not in kinds:
            self.at += 1
        return self.tokens[start : self.at]


def meaning(nodes: list[Node]) -> str:
    return "".join([node.value for node in nodes if node.kind != "gap"])
