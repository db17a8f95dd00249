"""A forgiving tokenizer of HTML, which reports what it finds to its own methods."""

from __future__ import annotations

import re
from html import unescape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["HTMLParser"]

_TAG_NAME = re.compile(r"</?([A-Za-z][^\t\n\r\f />]*)")
_GAP = re.compile(r"(?:[\t\n\r\f ]|/(?!>))*")
_ATTRIBUTE = re.compile(
    r"""([^\t\n\r\f />][^\t\n\r\f /=>]*)(?:[\t\n\r\f ]*=[\t\n\r\f ]*("[^"]*"?|'[^']*'?|[^\t\n\r\f >]*))?"""
)
_REFERENCE = re.compile(r"&(?:#([0-9]+|[xX][0-9A-Fa-f]+)|([A-Za-z][-.A-Za-z0-9]*));?")
_UNFINISHED_REFERENCE = re.compile(r"&#?[-.A-Za-z0-9]{0,32}\Z")
_COMMENT = re.compile(r"(?s)<!--(?:-?>|(.*?)--!?>)")
_MARKUP, _MARKUP_OR_REFERENCE = re.compile("<"), re.compile("[<&]")


def _attribute_text(value: str) -> str:
    """Unescape a value, in which a name is a reference only if it is whole and no "=" follows."""

    def referent(found: Any) -> str:
        from html.entities import html5

        return unescape(found[0]) if found[0][1] == "#" or found[0][1:] in html5 else found[0]

    return re.sub(r"&#?[0-9A-Za-z]+[;=]?", referent, value[1:-1] if value.startswith(("'", '"')) else value)


class HTMLParser:
    CDATA_CONTENT_ELEMENTS = ("script", "style", "xmp", "iframe", "noembed", "noframes")
    RCDATA_CONTENT_ELEMENTS = ("textarea", "title")

    def __init__(self, *, convert_charrefs: bool = True, scripting: bool = False) -> None:
        self.convert_charrefs, self.scripting = convert_charrefs, scripting
        self.reset()

    def reset(self) -> None:
        self.rawdata, self.lasttag, self.lineno, self.offset, self._tag_text = "", "???", 1, 0, None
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
        text, at = self.rawdata, 0
        while at < len(text) and (stop := self._step(text, at, end)) > at:
            lines = text.count("\n", at, stop)
            self.lineno += lines
            self.offset = stop - text.rindex("\n", at, stop) - 1 if lines else self.offset + stop - at
            at = stop
        self.rawdata = text[at:]

    # Each of the following returns where its construct stops, or 0 if it needs more text.

    def _step(self, text: str, at: int, end: bool) -> int:
        references = self._escapable and not self.convert_charrefs
        boundary = _MARKUP_OR_REFERENCE if references else _MARKUP
        if self.cdata_elem:
            closing = "(?!)" if self.cdata_elem == "plaintext" else rf"</{re.escape(self.cdata_elem)}[\t\n\r\f />]"
            boundary = re.compile(closing + ("|&" if references else ""), re.IGNORECASE | re.ASCII)
        found = boundary.search(text, at)
        if found and found.start() == at:
            return self._reference(text, at, end) if text[at] == "&" else self._markup(text, at, end)
        if not found and not end and (self.cdata_elem or _UNFINISHED_REFERENCE.search(text, max(at, len(text) - 34))):
            return 0
        stop = found.start() if found else len(text)
        self.handle_data(unescape(text[at:stop]) if self.convert_charrefs and self._escapable else text[at:stop])
        return stop

    def _reference(self, text: str, at: int, end: bool) -> int:
        if not end and _UNFINISHED_REFERENCE.match(text, at):
            return 0
        if not (found := _REFERENCE.match(text, at)):
            stop = at + (2 if text.startswith("&#", at) else 1)
            self.handle_data(text[at:stop])
            return stop
        (self.handle_charref if found[1] else self.handle_entityref)(found[1] or found[2])
        return found.end()

    def _delimited(self, text: str, start: int, closing: str, end: bool, handle: Callable) -> int:
        stop = text.find(closing, start)
        if stop < 0 and not end:
            return 0
        handle(text[start:] if stop < 0 else text[start:stop])
        return len(text) if stop < 0 else stop + len(closing)

    def _markup(self, text: str, at: int, end: bool) -> int:
        if found := _TAG_NAME.match(text, at):
            return self._tag(text, found) or (len(text) if end else 0)
        head = text[at : at + 9]
        if head.startswith("<!--"):
            if found := _COMMENT.match(text, at):
                self.handle_comment(found[1] or "")
                return found.end()
            return self._delimited(
                text, at + 4, "-->", end, lambda rest: self.handle_comment(re.sub(r"(--!|--?)\Z", "", rest))
            )
        if head == "<![CDATA[":
            return self._delimited(text, at + 3, "]]>", end, self.unknown_decl)
        if head.startswith("</>"):
            return at + 3
        if head in ("<", "</") and not end:
            return 0
        if head == "</" or not head.startswith(("<!", "</", "<?")):
            self.handle_data("</" if head == "</" else "<")
            return at + (2 if head == "</" else 1)
        handle = (
            self.handle_pi
            if head[1] == "?"
            else self.handle_decl
            if head.lower() == "<!doctype"
            else self.handle_comment
        )
        return self._delimited(text, at + 2, ">", end, handle)

    def _tag(self, text: str, opening: Any) -> int:
        name, at, attributes = opening[1].lower(), opening.end(), []
        while found := _ATTRIBUTE.match(text, at := _GAP.match(text, at).end()):  # type: ignore[union-attr]
            attributes.append((found[1].lower(), found[2] and _attribute_text(found[2])))
            at = found.end()
        if at == len(text):
            return 0
        stop = text.index(">", at) + 1
        if opening[0][1] == "/":
            self.handle_endtag(name)
            self.clear_cdata_mode()
            return stop
        self.lasttag, self._tag_text = name, text[opening.start() : stop]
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
