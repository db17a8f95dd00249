"""The forgiving reader of addresses behind utils.parseaddr, which takes what it can from any text."""

from __future__ import annotations

import re

_ATOM = re.compile(r'[^][()<>@,:;."\t\r\n ]*')
_PHRASE_WORD = re.compile(r'[^][()<>@,:;"\t\r\n ]*')
_SPACE = re.compile(r"[ \t\r\n]*")
Pair = tuple[str, str]


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.at, self.comments = text, 0, []

    @property
    def next(self) -> str:
        return self.text[self.at : self.at + 1]

    def skip(self, character: str) -> bool:
        self.at += (found := self.next == character)
        return found

    def read(self, pattern: re.Pattern) -> str:
        text = pattern.match(self.text, self.at)[0]  # type: ignore[index]
        self.at += len(text)
        return text

    def enclosed(self, closer: str) -> str:
        """Read from an opening mark to its closer. The brackets of inner comments are dropped."""
        content, depth = [], 1
        self.at += 1
        while depth and (character := self.next):
            self.at += 1
            if character == "\\":
                content.append(self.next)
                self.at += 1
            elif character in (closer, "\r"):
                depth -= 1
            elif character == "(" and closer == ")":
                depth += 1
            else:
                content.append(character)
        return "".join(content)

    def gap(self) -> str:
        """Pass white space and comments. Keep the comments, and return the spaces and tabs."""
        spaces = [self.read(_SPACE)]
        while self.next == "(":
            self.comments.append(self.enclosed(")"))
            spaces.append(self.read(_SPACE))
        return "".join(spaces).replace("\r", "").replace("\n", "")

    def phrase(self) -> list[str]:
        words = []
        while True:
            self.gap()
            if self.next == '"':
                words.append(self.enclosed('"'))
            elif word := self.read(_PHRASE_WORD):
                words.append(word)
            else:
                return words

    def domain(self) -> str:
        pieces = []
        while True:
            if self.next in ("(", " ", "\t"):
                if self.next == "(":
                    self.comments.append(self.enclosed(")"))
                else:
                    self.at += 1
            elif self.next == "[":
                pieces.append(f"[{self.enclosed(']')}]")
            elif piece := "." * self.skip(".") or self.read(_ATOM):
                pieces.append(piece)
            else:
                return "" if self.next == "@" else "".join(pieces)

    def address(self) -> str:
        from .utils import quote

        pieces, space = [], ""
        self.gap()
        while (
            piece := f'"{quote(self.enclosed('"'))}"' if self.next == '"' else "." * self.skip(".") or self.read(_ATOM)
        ):
            pieces.append(space + piece if piece != "." and pieces[-1:] != ["."] else piece)
            space = self.gap()
        if not self.skip("@"):
            return "".join(pieces) + ("" if self.next or pieces[-1:] == ["."] else space)
        self.gap()
        domain = self.domain()
        return domain and f"{''.join(pieces)}@{domain}"

    def bracketed(self) -> str:
        self.at += 1
        while True:
            self.gap()
            if not self.next or self.skip(">"):
                return ""
            if self.skip("@"):  # A route, which is obsolete.
                self.gap()
                self.domain()
            elif not self.skip(":"):
                address = self.address()
                self.at += 1
                return address

    def entry(self) -> list[Pair]:
        """Read a mailbox or a group, and the comma after it."""
        self.comments, found = [], []
        self.gap()
        start, words = self.at, self.phrase()
        if self.next == "@":
            self.at = start
            address = self.address()
            found.append((" ".join(self.comments), address))
        elif self.skip(":"):
            while self.next:
                self.gap()
                if self.skip(";"):
                    break
                found += self.entry()
        elif self.next == "<":
            address = self.bracketed()
            found.append((" ".join(words) + (f" ({' '.join(self.comments)})" if self.comments else ""), address))
        elif words:
            found.append((" ".join(self.comments), words[0]))
        elif self.next:
            self.at += 1
        self.gap()
        self.skip(",")
        return found


def read(text: str) -> list[Pair]:
    """List the name and address of each mailbox, with an empty pair for what is neither."""
    reader, pairs = _Reader(text), []
    while reader.next:
        pairs += reader.entry() or [("", "")]
    return pairs


def _outside_quotes(text: str) -> str:
    return re.sub(r'(?s)(\\.)|"(?:\\.|[^"\\])*+("|\\?\Z)', lambda m: "" if m[2] == '"' else m[0], text)


def _is_balanced(text: str) -> bool:
    depth = 0
    for mark in re.findall(r"(?s)\\.|[()]", _outside_quotes(text)):
        if (depth := depth + (mark == "(") - (mark == ")")) < 0:
            break
    return depth == 0


def read_strictly(fields: list[str]) -> tuple[list[Pair], int]:
    """Return the pairs, emptied where they are doubtful, and how many the commas promise."""
    fields = [field if _is_balanced(field) else "('', '')" for field in fields]
    pairs = [("", "") if "[" in pair[1] else pair for pair in read(", ".join(fields))]
    return pairs, sum(1 + _outside_quotes(field).count(",") for field in fields)
