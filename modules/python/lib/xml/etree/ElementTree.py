"""Reading, searching and writing XML as a tree of elements."""

from __future__ import annotations

import io
from collections import deque
from contextlib import nullcontext
from xml.etree import ElementPath as ElementPath
from xml.etree import _writer
from xml.etree._canonical import C14NWriterTarget
from xml.etree._element import Comment, ProcessingInstruction, QName
from xml.etree._reader import ParseError, XMLParser
from xml.etree._writer import HTML_EMPTY as HTML_EMPTY
from xml.etree._writer import Writer, register_namespace

from _etree import Element, SubElement, TreeBuilder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

__all__ = [
    "Comment",
    "dump",
    "Element",
    "ElementTree",
    "fromstring",
    "fromstringlist",
    "indent",
    "iselement",
    "iterparse",
    "parse",
    "ParseError",
    "PI",
    "ProcessingInstruction",
    "QName",
    "SubElement",
    "tostring",
    "tostringlist",
    "TreeBuilder",
    "VERSION",
    "XML",
    "XMLID",
    "XMLParser",
    "XMLPullParser",
    "register_namespace",
    "canonicalize",
    "C14NWriterTarget",
]

VERSION = "1.3.0"
PI = ProcessingInstruction

# Packages with serialisers of their own use these.
_escape_cdata, _escape_attrib = _writer.escape_text, _writer.escape_xml_value
_escape_attrib_html, _raise_serialization_error = _writer.escape_html_value, _writer.refuse
_namespace_map = _writer._known_prefixes


def _chunks(file: Any, owned: bool) -> Iterator:
    with file if owned else nullcontext():
        while data := file.read(1 << 14):
            yield data


def _read(source: Any) -> Iterator:
    return _chunks(source, False) if hasattr(source, "read") else _chunks(open(source, "rb"), True)


def _relative(path: str) -> str:
    if not path.startswith("/"):
        return path
    import warnings

    advice = f"If you rely on the current behaviour, change it to {'.' + path!r}"
    warnings.warn(
        f"This search is broken in 1.3 and earlier, and will be fixed in a future version.  {advice}", FutureWarning, 3
    )
    return "." + path


def _required(element: Any) -> Any:
    if not iselement(element):
        raise TypeError(f"expected an Element, not {type(element).__name__}")
    return element


class ElementTree:
    """A whole document."""

    def __init__(self, element: Any = None, file: Any = None) -> None:
        self._root: Any = None if element is None else _required(element)
        if file:
            self.parse(file)

    def getroot(self) -> Any:
        return self._root

    def _setroot(self, element: Any) -> None:
        self._root = _required(element)

    def parse(self, source: Any, parser: Any = None) -> Any:
        self._root = fromstringlist(_read(source), parser)
        return self._root

    def iter(self, tag: Any = None) -> Iterator:
        return self._root.iter(tag)

    def find(self, path: str, namespaces: Any = None) -> Any:
        return self._root.find(_relative(path), namespaces)

    def findtext(self, path: str, default: Any = None, namespaces: Any = None) -> Any:
        return self._root.findtext(_relative(path), default, namespaces)

    def findall(self, path: str, namespaces: Any = None) -> list:
        return self._root.findall(_relative(path), namespaces)

    def iterfind(self, path: str, namespaces: Any = None) -> Iterator:
        return self._root.iterfind(_relative(path), namespaces)

    def write(
        self,
        file_or_filename: Any,
        encoding: str | None = None,
        xml_declaration: bool | None = None,
        default_namespace: str | None = None,
        method: str | None = None,
        *,
        short_empty_elements: bool = True,
    ) -> None:
        if self._root is None:
            raise TypeError("ElementTree not initialized")
        file, encoding, method = file_or_filename, encoding or "us-ascii", method or "xml"
        text, is_file = (
            Writer(method, default_namespace, short_empty_elements).render(self._root),
            hasattr(file, "write"),
        )
        as_text = encoding.lower() == "unicode"
        if as_text:
            encoding = is_file and getattr(file, "encoding", None) or "utf-8"
        if method == "xml" and (
            xml_declaration or xml_declaration is None and not as_text and encoding.lower() not in ("utf-8", "us-ascii")
        ):
            text = f"<?xml version='1.0' encoding='{encoding}'?>\n{text}"
        with nullcontext(file) if is_file else open(file, "wb") as output:
            output.write(text if as_text and is_file else text.encode(encoding, "xmlcharrefreplace"))  # type: ignore[arg-type]


def iselement(element: Any) -> bool:
    return hasattr(element, "tag")


def parse(source: Any, parser: Any = None) -> ElementTree:
    return ElementTree(fromstringlist(_read(source), parser))


def fromstringlist(sequence: Iterable, parser: Any = None) -> Any:
    parser = parser or XMLParser()
    for piece in sequence:
        parser.feed(piece)
    return parser.close()


def fromstring(text: Any, parser: Any = None) -> Any:
    return fromstringlist([text], parser)


XML = fromstring


def XMLID(text: Any, parser: Any = None) -> tuple:
    root = fromstring(text, parser)
    return root, {element.get("id"): element for element in root.iter() if element.get("id")}


def tostring(
    element: Any,
    encoding: str | None = None,
    method: str | None = None,
    *,
    xml_declaration: bool | None = None,
    default_namespace: str | None = None,
    short_empty_elements: bool = True,
) -> Any:
    output = io.StringIO() if (encoding or "").lower() == "unicode" else io.BytesIO()
    ElementTree(element).write(
        output, encoding, xml_declaration, default_namespace, method, short_empty_elements=short_empty_elements
    )
    return output.getvalue()


def tostringlist(element: Any, encoding: str | None = None, method: str | None = None, **options: Any) -> list:
    return [tostring(element, encoding, method, **options)]


def dump(elem: Any) -> None:
    print(tostring(elem.getroot() if isinstance(elem, ElementTree) else elem, "unicode").removesuffix("\n"))


def indent(tree: Any, space: str = "  ", level: int = 0) -> None:
    """Put each child on a line of its own, where only white space is in the way."""
    if level < 0:
        raise ValueError(f"Initial indentation level must be >= 0, got {level}")
    parent = tree.getroot() if isinstance(tree, ElementTree) else tree
    if len(parent) and not (parent.text or "").strip():
        parent.text = "\n" + space * (level + 1)
    for child in parent:
        indent(child, space, level + 1)
        if not (child.tail or "").strip():
            child.tail = "\n" + space * (level + (child is not parent[-1]))


class XMLPullParser:
    """A parser whose events are collected, to be read between feeds."""

    def __init__(self, events: Any = None, *, _parser: Any = None) -> None:
        self._parser, self._events = _parser or XMLParser(), deque()
        self._parser._relay.listen(self._events.append, ("end",) if events is None else events)

    def feed(self, data: Any) -> None:
        if self._parser is None:
            raise ValueError("feed() called after end of stream")
        try:
            self._parser.feed(data)
        except SyntaxError as error:
            self._events.append(error)

    def flush(self) -> None:
        if self._parser is None:
            raise ValueError("flush() called after end of stream")
        self._parser.flush()

    def close(self) -> None:
        self._root, self._parser = self._parser.close(), None

    def read_events(self) -> Iterator:
        while self._events:
            if isinstance(event := self._events.popleft(), Exception):
                raise event
            yield event


class _Events:
    def __init__(self, chunks: Iterator, parser: XMLPullParser) -> None:
        self.root, self._events = None, self._run(chunks, parser)

    def _run(self, chunks: Iterator, parser: XMLPullParser) -> Iterator:
        for chunk in chunks:
            parser.feed(chunk)
            yield from parser.read_events()
        parser.close()
        yield from parser.read_events()
        self.root = parser._root

    def __iter__(self) -> _Events:
        return self

    def __next__(self) -> tuple:
        return next(self._events)

    def close(self) -> None:
        self._events.close()


def iterparse(source: Any, events: Any = None, parser: Any = None) -> _Events:
    """Yield events while a file is read. Afterwards the iterator has the root."""
    pull = XMLPullParser(events, _parser=parser)
    return _Events(_read(source), pull)


def canonicalize(xml_data: Any = None, *, out: Any = None, from_file: Any = None, **options: Any) -> str | None:
    """Return the C14N 2.0 form of a document, or write it to the text file out."""
    if xml_data is None and from_file is None:
        raise ValueError("Either 'xml_data' or 'from_file' must be provided as input")
    pieces: list[str] = []
    target = C14NWriterTarget(pieces.append if out is None else out.write, **options)
    fromstringlist(_read(from_file) if xml_data is None else [xml_data], XMLParser(target=target))
    return "".join(pieces) if out is None else None
