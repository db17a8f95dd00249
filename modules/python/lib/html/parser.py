"""A forgiving tokenizer of HTML, which reports what it finds to its own methods."""

from __future__ import annotations

import re
from html import unescape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["HTMLParser"]

# Packages that subclass the parser use and replace these patterns, and its parse_ methods, by these names.
_GAP = r"(?:[\t\n\r\f ]|/(?!>))*"
tagfind_tolerant = re.compile(r"([A-Za-z][^\t\n\r\f />]*)" + _GAP)
attrfind_tolerant = re.compile(
    r"""([^\t\n\r\f />][^\t\n\r\f /=>]*)([\t\n\r\f ]*=[\t\n\r\f ]*("[^"]*"?|'[^']*'?|[^\t\n\r\f >]*))?""" + _GAP
)
entityref = re.compile(r"&([A-Za-z][-.A-Za-z0-9]*);?")
charref = re.compile(r"&#([0-9]+|[xX][0-9A-Fa-f]+);?")
endendtag = piclose = re.compile(">")
_UNFINISHED_REFERENCE = re.compile(r"&#?[-.A-Za-z0-9]{0,32}\Z")
_COMMENT = re.compile(r"(?s)<!--(?:-?>|(.*?)--!?>)")
_LETTERS = frozenset("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")
_MARKUP, _MARKUP_OR_REFERENCE = re.compile("<"), re.compile("[<&]")


def _referent(found: Any) -> str:
    from html.entities import html5

    return unescape(found[0]) if found[0][1] == "#" or found[0][1:] in html5 else found[0]


def _attribute_text(value: str) -> str:
    """Unescape a value, in which a name is a reference only if it is whole and no "=" follows."""
    text = value[1:-1] if value[0] in "'\"" else value
    return re.sub(r"&#?[0-9A-Za-z]+[;=]?", _referent, text) if "&" in text else text


class HTMLParser:
    CDATA_CONTENT_ELEMENTS = ("script", "style", "xmp", "iframe", "noembed", "noframes")
    RCDATA_CONTENT_ELEMENTS = ("textarea", "title")

    def __init__(self, *, convert_charrefs: bool = True, scripting: bool = False) -> None:
        self.convert_charrefs, self.scripting = convert_charrefs, scripting
        self.reset()

    def reset(self) -> None:
        self.rawdata, self.lasttag, self.lineno, self.offset, self._tag_text = "", "???", 1, 0, None
        self._at_end = False
        self.clear_cdata_mode()

    def feed(self, data: str) -> None:
        self.rawdata += data
        self.goahead(False)

    def close(self) -> None:
        self.goahead(True)

    def getpos(self) -> tuple[int, int]:
        return self.lineno, self.offset

    def get_starttag_text(self) -> str | None:
        return self._tag_text

    def set_cdata_mode(self, elem: str, *, escapable: bool = False) -> None:
        self.cdata_elem, self._escapable = elem.lower(), escapable

    def clear_cdata_mode(self) -> None:
        self.cdata_elem, self._escapable = None, True

    def goahead(self, end: bool) -> None:
        """Report all that is complete, or at the end all that is left."""
        text, at, self._at_end = self.rawdata, 0, end
        while at < len(text) and (stop := self._step(text, at, end)) > at:
            at = self.updatepos(at, stop)
        self.rawdata = text[at:]

    def updatepos(self, i: int, j: int) -> int:
        """Move the position over rawdata[i:j], and return j."""
        lines = self.rawdata.count("\n", i, j)
        self.lineno += lines
        self.offset = j - self.rawdata.rindex("\n", i, j) - 1 if lines else self.offset + j - i
        return j

    # Each of the following returns where its construct stops, or -1 if it needs more text.

    def _step(self, text: str, at: int, end: bool) -> int:
        references = self._escapable and not self.convert_charrefs
        boundary = _MARKUP_OR_REFERENCE if references else _MARKUP
        if self.cdata_elem:
            closing = "(?!)" if self.cdata_elem == "plaintext" else rf"</{re.escape(self.cdata_elem)}[\t\n\r\f />]"
            boundary = re.compile("(?ai)" + closing + ("|&" if references else ""))
        elif text[at] == "<":
            return self._markup(text, at, end)
        found = boundary.search(text, at)
        if found and found.start() == at:
            return self._reference(text, at, end) if text[at] == "&" else self._markup(text, at, end)
        if not found and not end and (self.cdata_elem or _UNFINISHED_REFERENCE.search(text, max(at, len(text) - 34))):
            return -1
        stop = found.start() if found else len(text)
        self.handle_data(unescape(text[at:stop]) if self.convert_charrefs and self._escapable else text[at:stop])
        return stop

    def _reference(self, text: str, at: int, end: bool) -> int:
        if not end and _UNFINISHED_REFERENCE.match(text, at):
            return -1
        if not (found := charref.match(text, at) or entityref.match(text, at)):
            stop = at + (2 if text.startswith("&#", at) else 1)
            self.handle_data(text[at:stop])
            return stop
        (self.handle_charref if found.re is charref else self.handle_entityref)(found[1])
        return found.end()

    def _delimited(self, start: int, closing: Any, handle: Callable) -> int:
        found = re.compile(closing).search(self.rawdata, start)
        if not found and not self._at_end:
            return -1
        handle(self.rawdata[start : found.start() if found else None])
        return found.end() if found else len(self.rawdata)

    def _markup(self, text: str, at: int, end: bool) -> int:
        head = text[at : at + 4]
        if (head[2:3] if head[1:2] == "/" else head[1:2]) in _LETTERS:
            stop = self.parse_endtag(at) if head[1] == "/" else self.parse_starttag(at)
            return len(text) if stop < 0 and end else stop
        if head in ("<", "</") and not end:
            return -1
        if head == "</" or not head.startswith(("<!", "</", "<?")):
            self.handle_data("</" if head == "</" else "<")
            return at + (2 if head == "</" else 1)
        if head[1] == "/":
            return at + 3 if head[2] == ">" else self.parse_bogus_comment(at)
        if head[1] == "?":
            return self.parse_pi(at)
        return self.parse_comment(at) if head == "<!--" else self.parse_html_declaration(at)

    def parse_pi(self, i: int) -> int:
        return self._delimited(i + 2, piclose, self.handle_pi)

    def parse_comment(self, i: int, report: bool = True) -> int:
        handle = self.handle_comment if report else self._ignore
        if found := _COMMENT.match(self.rawdata, i):
            handle(found[1] or "")
            return found.end()
        return self._delimited(i + 4, "-->", lambda rest: handle(re.sub(r"(--!|--?)\Z", "", rest)))

    def parse_bogus_comment(self, i: int, report: bool = True) -> int:
        return self._delimited(i + 2, ">", self.handle_comment if report else self._ignore)

    def parse_html_declaration(self, i: int) -> int:
        head = self.rawdata[i : i + 9]
        if head == "<![CDATA[":
            return self._delimited(i + 3, r"\]\]>", self.unknown_decl)
        if head.lower() == "<!doctype":
            return self._delimited(i + 2, ">", self.handle_decl)
        return self.parse_bogus_comment(i)

    def _scan_tag(self, start: int) -> tuple[str, list, int]:
        """Return the name that begins at start, the attributes, and where those stop."""
        text, attributes = self.rawdata, []
        found: Any = tagfind_tolerant.match(text, start)
        name, at = found[1].lower(), found.end()
        while text[at : at + 1] != ">" and (found := attrfind_tolerant.match(text, at)):
            attributes.append((found[1].lower(), found[3] and _attribute_text(found[3])))
            at = found.end()
        return name, attributes, at

    def check_for_whole_start_tag(self, i: int) -> int:
        return self.rawdata.find(">", self._scan_tag(i + 1)[2]) + 1 or -1

    def parse_endtag(self, i: int) -> int:
        name, _, at = self._scan_tag(i + 2)
        if stop := self.rawdata.find(">", at) + 1:
            self.handle_endtag(name)
            self.clear_cdata_mode()
        return stop or -1

    def parse_starttag(self, i: int) -> int:
        text = self.rawdata
        name, attributes, at = self._scan_tag(i + 1)
        if not (stop := text.find(">", at) + 1):
            return -1
        self.lasttag, self._tag_text = name, text[i:stop]
        if text[at] == "/":
            self.handle_startendtag(name, attributes)
            return stop
        self.handle_starttag(name, attributes)
        if name in self.CDATA_CONTENT_ELEMENTS or name == "plaintext" or self.scripting and name == "noscript":
            self.set_cdata_mode(name)
        elif name in self.RCDATA_CONTENT_ELEMENTS:
            self.set_cdata_mode(name, escapable=True)
        return stop

    def handle_startendtag(self, tag: str, attrs: list) -> None:
        self.handle_starttag(tag, attrs)
        self.handle_endtag(tag)

    def handle_starttag(self, tag: str, attrs: list) -> None:
        """Receive a tag's name in lower case, and its attributes as pairs."""

    def _ignore(self, data: str) -> None:
        """Receive a piece of the document. Subclasses override the handlers that they need."""

    handle_endtag = handle_charref = handle_entityref = handle_data = _ignore
    handle_comment = handle_decl = handle_pi = unknown_decl = _ignore
