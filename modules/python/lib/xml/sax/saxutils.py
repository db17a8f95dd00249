"""Escaping, a handler that writes XML, and a base for filters."""

from __future__ import annotations

import codecs
import io
import os
from xml.sax import handler, xmlreader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BLANKS = {"\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_NONE: dict = {}


def _replace(data: str, entities: Any) -> str:
    for old, new in entities.items():
        data = data.replace(old, new)
    return data


def escape(data: str, entities: Any = _NONE) -> str:
    """Escape &, < and >, and replace the keys of entities by their values."""
    text = data.replace("&", "&amp;").replace(">", "&gt;").replace("<", "&lt;")
    return _replace(text, entities) if entities else text


def unescape(data: str, entities: Any = _NONE) -> str:
    """Undo escape, and replace the keys of entities by their values."""
    return _replace(data.replace("&lt;", "<").replace("&gt;", ">"), entities or _NONE).replace("&amp;", "&")


def quoteattr(data: str, entities: Any = _NONE) -> str:
    """Return data as the value of an attribute, in whichever quotes suit it."""
    if entities is not _NONE:
        data = escape(data, {**entities, **_BLANKS})
    elif not (data := escape(data)).isprintable():
        data = _replace(data, _BLANKS)
    if '"' not in data:
        return f'"{data}"'
    if "'" not in data:
        return f"'{data}'"
    return '"' + data.replace('"', "&quot;") + '"'


def _text_writer(out: Any, encoding: str) -> Any:
    if isinstance(out, (io.TextIOBase, codecs.StreamWriter, codecs.StreamReaderWriter)):
        return out.write
    encoder = codecs.getincrementalencoder(encoding)("xmlcharrefreplace")
    if hasattr(out, "seekable") and hasattr(out, "tell") and out.seekable() and out.tell():
        encoder.setstate(0)  # No byte order mark in the middle of a file.
    return lambda text: out.write(encoder.encode(text))


class XMLGenerator(handler.ContentHandler):
    """Writes the events that it receives as a document."""

    def __init__(self, out: Any = None, encoding: str = "iso-8859-1", short_empty_elements: bool = False) -> None:
        handler.ContentHandler.__init__(self)
        if out is None:
            import sys

            out = sys.stdout
        self.__out, self._write, self._encoding = out, _text_writer(out, encoding), encoding
        self.__short, self.__tag_is_open = short_empty_elements, False
        self.__prefixes, self.__shadowed, self.__declarations = {"http://www.w3.org/XML/1998/namespace": "xml"}, [], []

    def __put(self, text: str) -> None:
        self._write(">" + text if self.__tag_is_open else text)
        self.__tag_is_open = False

    def __start(self, name: str, attributes: Any) -> None:
        written = "".join([f" {key}={quoteattr(value)}" for key, value in attributes]) if attributes else ""
        self.__put("<" + name + written + ("" if self.__short else ">"))
        self.__tag_is_open = self.__short

    def __end(self, name: str) -> None:
        self._write("/>" if self.__tag_is_open else f"</{name}>")
        self.__tag_is_open = False

    def __written(self, name: tuple) -> str:
        prefix = name[0] and self.__prefixes[name[0]]
        return f"{prefix}:{name[1]}" if prefix else name[1]

    def __text(self, content: Any) -> str:
        return content if isinstance(content, str) else str(content, self._encoding)

    def startDocument(self) -> None:
        self._write(f'<?xml version="1.0" encoding="{self._encoding}"?>\n')

    def endDocument(self) -> None:
        if hasattr(self.__out, "flush"):
            self.__out.flush()

    def startPrefixMapping(self, prefix: Any, uri: Any) -> None:
        self.__shadowed.append((uri, [self.__prefixes[uri]] if uri in self.__prefixes else []))
        self.__prefixes[uri] = prefix
        self.__declarations.append((f"xmlns:{prefix}" if prefix else "xmlns", uri))

    def endPrefixMapping(self, prefix: Any) -> None:
        uri, previous = self.__shadowed.pop()
        if previous:
            self.__prefixes[uri] = previous[0]
        else:
            del self.__prefixes[uri]

    def startElement(self, name: str, attrs: Any) -> None:
        self.__start(name, attrs.items())

    def endElement(self, name: str) -> None:
        self.__end(name)

    def startElementNS(self, name: tuple, qname: Any, attrs: Any) -> None:
        declared, self.__declarations = self.__declarations, []
        declared += [(self.__written(key), value) for key, value in attrs.items()]
        self.__start(self.__written(name), declared)

    def endElementNS(self, name: tuple, qname: Any) -> None:
        self.__end("" if self.__tag_is_open else self.__written(name))

    def characters(self, content: Any) -> None:
        if content:
            self.__put(escape(self.__text(content)))

    def ignorableWhitespace(self, content: Any) -> None:
        if content:
            self.__put(self.__text(content))

    def processingInstruction(self, target: str, data: str) -> None:
        self.__put(f"<?{target} {data}?>")


def _relay(field: str, names: str) -> Any:
    """Return a class decorator which adds methods that call their namesakes on a field."""

    def method(name: str) -> Any:
        def relay(self: Any, *args: Any, **kwargs: Any) -> Any:
            return getattr(getattr(self, field), name)(*args, **kwargs)

        relay.__name__ = name
        return relay

    def decorate(cls: type) -> type:
        for name in names.split():
            setattr(cls, name, method(name))
        return cls

    return decorate


@_relay("_cont_handler", " ".join(name for name in vars(handler.ContentHandler) if name[0] != "_"))
@_relay("_err_handler", "error fatalError warning")
@_relay("_dtd_handler", "notationDecl unparsedEntityDecl")
@_relay("_ent_handler", "resolveEntity")
@_relay("_parent", "setLocale getFeature setFeature getProperty setProperty")
class XMLFilterBase(xmlreader.XMLReader):
    """Stands between a reader and its handlers, and passes everything on."""

    def __init__(self, parent: Any = None) -> None:
        xmlreader.XMLReader.__init__(self)
        self._parent = parent

    def getParent(self) -> Any:
        return self._parent

    def setParent(self, parent: Any) -> None:
        self._parent = parent

    def parse(self, source: Any) -> None:
        for role in "ContentHandler", "ErrorHandler", "EntityResolver", "DTDHandler":
            getattr(self._parent, "set" + role)(self)
        self._parent.parse(source)


def prepare_input_source(source: Any, base: str = "") -> Any:
    """Return an InputSource with a stream, for a path, a URL, a file or another InputSource."""
    if isinstance(source, (str, os.PathLike)):
        source = xmlreader.InputSource(os.fspath(source))
    elif hasattr(source, "read"):
        stream, name = source, getattr(source, "name", None)
        source = xmlreader.InputSource(name if isinstance(name, str) else None)
        (source.setCharacterStream if isinstance(stream.read(0), str) else source.setByteStream)(stream)
    if source.getCharacterStream() is not None or source.getByteStream() is not None:
        return source
    path = os.path.join(os.path.dirname(os.path.normpath(base)), source.getSystemId())
    if os.path.isfile(path):
        source.setSystemId(path)
        source.setByteStream(open(path, "rb"))
    else:
        from urllib.parse import urljoin
        from urllib.request import urlopen

        source.setSystemId(urljoin(base, source.getSystemId()))
        source.setByteStream(urlopen(source.getSystemId()))
    return source
