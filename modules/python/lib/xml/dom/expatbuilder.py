"""Builds minidom's trees from the events of the parser. It has no options, filters or fragments."""

from __future__ import annotations

from xml.dom import XMLNS_NAMESPACE, minidom
from xml.dom._node import attach
from xml.dom.xmlbuilder import Options
from xml.parsers import expat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_READ_BYTES = 16384


def _internal_subset(pieces: list) -> str:
    """Return the text between the brackets of the document type, in a document that has been parsed."""
    parser, text = expat.ParserCreate(), []

    def start(*declaration: Any) -> None:
        parser.DefaultHandler = text.append

    def end() -> None:
        raise EOFError

    parser.StartDoctypeDeclHandler, parser.EndDoctypeDeclHandler = start, end
    try:
        for piece in (*pieces, b""):
            parser.Parse(piece, not piece)
    except EOFError:
        pass
    return "".join(text).replace("\r\n", "\n").replace("\r", "\n")


class ExpatBuilder:
    """Builds documents without regard to namespaces."""

    # defusedxml overrides install and reset, and reads _options. pypdf overrides start_element_handler.
    def __init__(self, options: Any = None) -> None:
        if options is not None and (type(options) is not Options or vars(options)):
            raise NotImplementedError("the options of xml.dom.xmlbuilder are not supported")
        self._options = Options()
        self.reset()

    def reset(self) -> None:
        self.document = self.curNode = minidom.Document()
        self._parser, self._text, self._has_subset = None, [], False

    def createParser(self) -> Any:
        return expat.ParserCreate()

    def getParser(self) -> Any:
        if self._parser is None:
            parser = self._parser = self.createParser()
            parser.buffer_text = parser.specified_attributes = True
            self.install(parser)
        return self._parser

    def install(self, parser: Any) -> None:
        document = self.document
        parser.StartElementHandler, parser.EndElementHandler = self.start_element_handler, self._end
        parser.CharacterDataHandler = self._text.append
        parser.StartCdataSectionHandler, parser.EndCdataSectionHandler = self._start_cdata, self._end_cdata
        parser.CommentHandler = lambda text: self._add(document.createComment(text))
        parser.ProcessingInstructionHandler = lambda *parts: self._add(document.createProcessingInstruction(*parts))
        parser.XmlDeclHandler, parser.ExternalEntityRefHandler = self._declaration, lambda *identifiers: 1
        parser.StartDoctypeDeclHandler, parser.EndDoctypeDeclHandler = self._start_doctype, self._end_doctype
        parser.EntityDeclHandler, parser.NotationDeclHandler = self._entity, self._notation
        parser.ElementDeclHandler, parser.AttlistDeclHandler = self._model, self._attribute_type

    def _build(self, pieces: Any) -> Any:
        document: Any = self.document
        parser, prolog = self.getParser(), []
        for piece in pieces:
            if self.curNode.nodeType != document.ELEMENT_NODE:
                prolog.append(piece)
            parser.Parse(piece)
        parser.Parse(b"", True)
        if self._has_subset:
            document.doctype.internalSubset = _internal_subset(prolog)
        self.reset()
        return document

    def parseString(self, string: Any) -> Any:
        return self._build([string])

    def parseFile(self, file: Any) -> Any:
        return self._build(iter(lambda: file.read(_READ_BYTES) or None, None))

    def _end_text(self) -> None:
        if self._text:
            attach(self.curNode, self.document.createTextNode("".join(self._text)))
            self._text.clear()

    def _start_cdata(self) -> None:
        self._cdata_start = len(self._text)

    def _end_cdata(self) -> None:
        """An empty section makes no node, and does not part the text around it."""
        if data := "".join(self._text[self._cdata_start :]):
            del self._text[self._cdata_start :]
            self._add(self.document.createCDATASection(data))

    def _add(self, node: Any) -> Any:
        if self.curNode.nodeType != node.DOCUMENT_TYPE_NODE:
            self._end_text()
            attach(self.curNode, node)
        return node

    def start_element_handler(self, name: str, attributes: dict) -> None:
        self.curNode = self._add(self.document.createElement(name))
        for key, value in attributes.items():
            self.curNode.setAttribute(key, value)

    def _end(self, name: str) -> None:
        self._end_text()
        self.curNode = self.curNode.parentNode

    def _declaration(self, version: str, encoding: Any, standalone: int) -> None:
        self.document.version, self.document.encoding = version, encoding
        self.document.standalone = None if standalone < 0 else bool(standalone)

    def _start_doctype(self, name: str, system: Any, public: Any, has_subset: int) -> None:
        doctype = self.document._own(self.document.implementation.createDocumentType(name, public, system))
        self.curNode = self.document.doctype = self._add(doctype)
        self._has_subset = has_subset

    def _end_doctype(self) -> None:
        self.curNode = self.document

    def _entity(
        self, name: str, is_parameter: int, value: Any, base: Any, system: Any, public: Any, notation: Any
    ) -> None:
        if not is_parameter:
            self.curNode.entities._seq.append(
                node := self.document._own(minidom.Entity(name, public, system, notation))
            )
            if value is not None:
                node.childNodes.append(self.document.createTextNode(value))

    def _notation(self, name: str, base: Any, system: Any, public: Any) -> None:
        self.curNode.notations._seq.append(self.document._own(minidom.Notation(name, public, system)))

    def _model(self, name: str, model: tuple) -> None:
        if model[0] not in (expat.model.XML_CTYPE_ANY, expat.model.XML_CTYPE_MIXED):
            self.document._element_content.add(name)

    def _attribute_type(self, element: str, name: str, kind: str, default: Any, required: int) -> None:
        self.document._attribute_types.setdefault((element, name), kind)


def _qualified(name: str) -> tuple:
    """Return the namespace and the name as it was written."""
    uri, *parts = name.split(" ")
    return (uri, ":".join(parts[::-1])) if parts else (None, name)


class Namespaces:
    """Makes a builder regard namespaces."""

    def _initNamespaces(self) -> None:
        self._declared: list = []

    def createParser(self) -> Any:
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.namespace_prefixes = True
        return parser

    def start_namespace_decl_handler(self, prefix: Any, uri: Any) -> None:
        self._declared.append(((XMLNS_NAMESPACE, f"xmlns:{prefix}" if prefix else "xmlns"), uri))

    def start_element_handler(self, name: str, attributes: dict) -> None:
        document = self.document
        element = self.curNode = self._add(document.createElementNS(*_qualified(name)))
        for key, value in (*self._declared, *zip(map(_qualified, attributes), attributes.values())):
            element._put(attr := document.createAttributeNS(*key))
            attr._value = value
        self._declared.clear()


class ExpatBuilderNS(Namespaces, ExpatBuilder):
    """Builds documents with namespaces."""

    def reset(self) -> None:
        super().reset()
        self._initNamespaces()

    def install(self, parser: Any) -> None:
        super().install(parser)
        parser.StartNamespaceDeclHandler = self.start_namespace_decl_handler


def parse(file: Any, namespaces: bool = True) -> Any:
    builder = ExpatBuilderNS() if namespaces else ExpatBuilder()
    if not isinstance(file, str):
        return builder.parseFile(file)
    with open(file, "rb") as stream:
        return builder.parseFile(stream)


def parseString(string: Any, namespaces: bool = True) -> Any:
    return (ExpatBuilderNS() if namespaces else ExpatBuilder()).parseString(string)
