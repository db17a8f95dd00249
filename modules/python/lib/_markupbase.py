"""Comments and declarations, for the parsers of SGML that packages have. Each keeps its text in rawdata."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_COMMENT_END = re.compile(r"--\s*>")
_SECTION = re.compile(r"([a-zA-Z][-\w.]*+)\s*+(?=.)|[^a-zA-Z]", re.ASCII | re.DOTALL)
_SECTION_ENDS = dict.fromkeys(["cdata", "ignore", "include", "rcdata", "temp"], re.compile(r"]\s*]\s*>"))
_SECTION_ENDS |= dict.fromkeys(["else", "endif", "if"], re.compile(r"]\s*>"))
_QUOTED = r"\"[^\"]*\"|'[^']*'"
_WORDS = re.compile(rf"(?:(?:[a-zA-Z][-\w.]*|{_QUOTED})\s*)*+", re.ASCII)
_SUBSET = re.compile(rf"\[(?:<!--.*?-->|<(?:{_QUOTED}|[^>\"'])*+>|[^]<])*+]\s*", re.DOTALL)


class ParserBase:
    """Each parse_ method takes the position of a "<!", and returns that of its end, or -1 if that has yet to come."""

    rawdata: Any

    def reset(self) -> None:
        self.lineno, self.offset = 1, 0

    def getpos(self) -> tuple[int, int]:
        return self.lineno, self.offset

    def updatepos(self, i: int, j: int) -> int:
        *whole, last = self.rawdata[i:j].split("\n")
        self.lineno, self.offset = self.lineno + len(whole), len(last) + (0 if whole else self.offset)
        return j

    def parse_comment(self: Any, i: int, report: int = 1) -> int:
        if not (end := _COMMENT_END.search(self.rawdata, i + 4)):
            return -1
        if report:
            self.handle_comment(self.rawdata[i + 4 : end.start()])
        return end.end()

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        if not (keyword := _SECTION.match(self.rawdata, i + 3)):
            return -1
        if not keyword[1]:
            raise AssertionError(f"expected name token at {self.rawdata[i : i + 20]!r}")
        if not (ending := _SECTION_ENDS.get(keyword[1].lower())):
            raise AssertionError(f"unknown status keyword {keyword[0]!r} in marked section")
        if not (end := ending.search(self.rawdata, i + 3)):
            return -1
        if report:
            self.unknown_decl(self.rawdata[i + 3 : end.start()])
        return end.end()

    def parse_declaration(self: Any, i: int) -> int:
        text, start = self.rawdata, i + 2
        if text.startswith("[", start):
            return self.parse_marked_section(i)
        if text[start : start + 1] in ("", "-"):
            return -1
        words: Any = _WORDS.match(text, start)
        end, is_doctype = words.end(), words[0].lower().split()[:1] == ["doctype"]
        if is_doctype and text.startswith("[", end):
            end = subset.end() if (subset := _SUBSET.match(text, end)) else len(text)
        if text[end : end + 1] in ("", '"', "'"):
            return -1
        if text[end] != ">":
            raise AssertionError(f"unexpected {text[end]!r} char in declaration")
        if end > start:
            (self.handle_decl if is_doctype else self.unknown_decl)(text[start:end])
        return end + 1

    def unknown_decl(self, data: str) -> None:
        """Do nothing, unless a subclass does."""
