"""A stream of events with nodes, from which chosen subtrees can be built."""

from __future__ import annotations

import io
from collections import deque
from xml import dom, sax
from xml.dom import minidom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

START_DOCUMENT, END_DOCUMENT, START_ELEMENT, END_ELEMENT = (
    "START_DOCUMENT",
    "END_DOCUMENT",
    "START_ELEMENT",
    "END_ELEMENT",
)
CHARACTERS, IGNORABLE_WHITESPACE = "CHARACTERS", "IGNORABLE_WHITESPACE"
COMMENT, PROCESSING_INSTRUCTION = "COMMENT", "PROCESSING_INSTRUCTION"

default_bufsize = 2**14 - 20


class PullDOM(sax.ContentHandler):
    """Turns SAX events into a queue of events with nodes."""

    def __init__(self, documentFactory: Any = None) -> None:
        super().__init__()
        self.documentFactory, self.document, self.elementStack = documentFactory, None, []
        self._events, self._early, self._declared = deque(), [], []
        self._prefixes: dict = {dom.XML_NAMESPACE: ["xml"]}
        self._uris: list = []

    def _report(self, event: str, node: Any) -> None:
        self._events.append((event, node))

    def _leaf(self, event: str, maker: str, *parts: str) -> None:
        if self.document:
            self._report(event, getattr(self.document, maker)(*parts))
        else:
            self._early.append((event, maker, *parts))

    def _written(self, name: tuple) -> str:
        prefix = name[0] and self._prefixes[name[0]][-1]
        return f"{prefix}:{name[1]}" if prefix else name[1]

    def buildDocument(self, uri: Any, tagname: str) -> Any:
        self.document = (self.documentFactory or minidom.Document.implementation).createDocument(uri, tagname, None)
        self._report(START_DOCUMENT, self.document)
        self.elementStack.append(self.document)
        for leaf in self._early:
            self._leaf(*leaf)
        self._early.clear()
        return self.document.firstChild

    def startPrefixMapping(self, prefix: Any, uri: Any) -> None:
        self._declared.append((f"xmlns:{prefix}" if prefix else "xmlns", uri))
        self._prefixes.setdefault(uri, []).append(prefix or None)
        self._uris.append(uri)

    def endPrefixMapping(self, prefix: Any) -> None:
        self._prefixes[self._uris.pop()].pop()

    def _open(self, element: Any) -> None:
        self._report(START_ELEMENT, element)
        self.elementStack.append(element)

    def startElementNS(self, name: tuple, tagName: Any, attrs: Any) -> None:
        make = self.document.createElementNS if self.document else self.buildDocument
        element = make(name[0] or None, tagName or self._written(name))
        for key, value in attrs.items():
            element.setAttributeNS(key[0] or None, self._written(key), value)
        for key, uri in self._declared:
            element.setAttributeNS(dom.XMLNS_NAMESPACE, key, uri)
        self._declared.clear()
        self._open(element)

    def startElement(self, name: str, attrs: Any) -> None:
        element = self.document.createElement(name) if self.document else self.buildDocument(None, name)
        for key, value in attrs.items():
            element.setAttribute(key, value)
        self._open(element)

    def endElement(self, name: Any) -> None:
        self._report(END_ELEMENT, self.elementStack.pop())

    def endElementNS(self, name: tuple, tagName: Any) -> None:
        self._report(END_ELEMENT, self.elementStack.pop())

    def endDocument(self) -> None:
        self._report(END_DOCUMENT, self.document)
        self.elementStack.pop()

    def characters(self, chars: str) -> None:
        self._leaf(CHARACTERS, "createTextNode", chars)

    def ignorableWhitespace(self, chars: str) -> None:
        self._leaf(IGNORABLE_WHITESPACE, "createTextNode", chars)

    def comment(self, s: str) -> None:
        self._leaf(COMMENT, "createComment", s)

    def processingInstruction(self, target: str, data: str) -> None:
        self._leaf(PROCESSING_INSTRUCTION, "createProcessingInstruction", target, data)

    def clear(self) -> None:
        self.document = None


class SAX2DOM(PullDOM):
    """Builds the whole document from SAX events."""

    def _report(self, event: str, node: Any) -> None:
        super()._report(event, node)
        if event not in (START_DOCUMENT, END_DOCUMENT, END_ELEMENT, COMMENT):
            self.elementStack[-1].appendChild(node)


class DOMEventStream:
    """Iterates over pairs of an event and a node."""

    def __init__(self, stream: Any, parser: Any, bufsize: int) -> None:
        self.stream, self.parser, self.bufsize, self._unread = stream, parser, bufsize, True
        self.reset()

    def reset(self) -> None:
        self.pulldom = PullDOM()
        self.parser.setFeature(sax.handler.feature_namespaces, 1)
        self.parser.setContentHandler(self.pulldom)

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> tuple:
        if pair := self.getEvent():
            return pair
        raise StopIteration

    def getEvent(self) -> Any:
        events = self.pulldom._events
        if self._unread and not hasattr(self.parser, "feed"):
            self._unread = False
            self.parser.parse(self.stream)
        while self._unread and not events:
            if piece := self.stream.read(self.bufsize):
                self.parser.feed(piece)
                continue
            self._unread = False
            self.parser.close()
            if events and events[-1][0] == END_DOCUMENT:
                events.pop()  # CPython never reports it for a reader that is fed.
        return events.popleft() if events else None

    def expandNode(self, node: Any) -> None:
        """Read on to the end of node, and give it its children."""
        parent = node
        for event, child in self:
            if child is node:
                break
            if event == END_ELEMENT:
                parent = parent.parentNode
            elif parent.appendChild(child) and event == START_ELEMENT:
                parent = child

    def clear(self) -> None:
        self.pulldom.clear()
        self.parser = self.stream = None


def parse(stream_or_string: Any, parser: Any = None, bufsize: int | None = None) -> DOMEventStream:
    stream = open(stream_or_string, "rb") if isinstance(stream_or_string, str) else stream_or_string
    return DOMEventStream(stream, parser or sax.make_parser(), default_bufsize if bufsize is None else bufsize)


def parseString(string: str, parser: Any = None) -> DOMEventStream:
    return parse(io.StringIO(string), parser, len(string))
