"""A small implementation of the Document Object Model."""

from __future__ import annotations

from xml import dom
from xml.dom import EMPTY_NAMESPACE, EMPTY_PREFIX, XMLNS_NAMESPACE, domreg  # noqa: F401
from xml.dom._doctype import DocumentType, Entity, Notation, ReadOnlySequentialNamedNodeMap
from xml.dom._element import Attr, Element, NamedNodeMap, TypeInfo
from xml.dom._node import Childless, DocumentFragment, Node, Searchable, clone, descendants, split_name
from xml.dom._text import CDATASection, CharacterData, Comment, ProcessingInstruction, Text
from xml.dom.minicompat import EmptyNodeList, NodeList  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

for _class in (
    Attr, CDATASection, CharacterData, Childless, Comment, DocumentFragment, DocumentType, Element, Entity,
    NamedNodeMap, Node, Notation, ProcessingInstruction, ReadOnlySequentialNamedNodeMap, Text, TypeInfo,
):  # fmt: skip
    _class.__module__ = __name__

AttributeList = NamedNodeMap


class DOMImplementation:
    """Makes documents."""

    def hasFeature(self, feature: str, version: Any) -> bool:
        return feature.lower() in ("core", "xml") and version in ("1.0", "2.0", "", None)

    def getInterface(self, feature: str) -> Any:
        return self if self.hasFeature(feature, None) else None

    def createDocumentType(self, qualifiedName: Any, publicId: Any, systemId: Any) -> DocumentType:
        made = DocumentType(qualifiedName)
        made.publicId, made.systemId = publicId, systemId
        return made

    def createDocument(self, namespaceURI: Any, qualifiedName: Any, doctype: Any) -> Document:
        if doctype and doctype.parentNode is not None:
            raise dom.WrongDocumentErr("doctype object owned by another DOM tree")
        document = Document()
        document.implementation, document.doctype = self, doctype
        if (namespaceURI, qualifiedName, doctype) == (None, None, None):
            return document
        if not qualifiedName:
            raise dom.InvalidCharacterErr("Element with no name")
        prefix = split_name(qualifiedName)[0]
        if prefix == "xml" and namespaceURI != dom.XML_NAMESPACE:
            raise dom.NamespaceErr("illegal use of 'xml' prefix")
        if prefix and not namespaceURI:
            raise dom.NamespaceErr("illegal use of prefix without namespaces")
        if doctype:
            document.appendChild(document._own(doctype))
        document.appendChild(document.createElementNS(namespaceURI, qualifiedName))
        return document


def _checked(data: Any) -> str:
    if isinstance(data, str):
        return data
    raise TypeError("node contents must be a string")


class Document(Searchable):
    """The root of a tree, and the maker of its nodes."""

    nodeType, nodeName, implementation, strictErrorChecking = (
        Node.DOCUMENT_NODE,
        "#document",
        DOMImplementation(),
        False,
    )
    async_ = False
    nodeValue = attributes = doctype = actualEncoding = encoding = standalone = version = None
    errorHandler = documentURI = _ids = None
    _child_node_types = Node.ELEMENT_NODE, Node.PROCESSING_INSTRUCTION_NODE, Node.COMMENT_NODE, Node.DOCUMENT_TYPE_NODE

    def __init__(self) -> None:
        self.childNodes = NodeList()
        # From the DTD: the type of each (element, attribute), and the elements that hold only elements.
        self._attribute_types, self._element_content = {}, set()

    @property
    def documentElement(self) -> Any:
        return next((node for node in self.childNodes if node.nodeType == Node.ELEMENT_NODE), None)

    def appendChild(self, node: Any) -> Any:
        self._admit(node)
        if node.nodeType == Node.ELEMENT_NODE and self.documentElement:
            raise dom.HierarchyRequestErr("two document elements disallowed")
        return super().appendChild(node)

    def _own(self, node: Any, **fields: Any) -> Any:
        node.ownerDocument = self
        for name in fields:
            setattr(node, name, fields[name])
        return node

    def createElement(self, tagName: str) -> Element:
        return self._own(Element(tagName))

    def createElementNS(self, namespaceURI: Any, qualifiedName: str) -> Element:
        return self._own(Element(qualifiedName, namespaceURI, split_name(qualifiedName)[0]))

    def createAttribute(self, qName: str) -> Attr:
        return self._own(Attr(qName))

    def createAttributeNS(self, namespaceURI: Any, qualifiedName: str) -> Attr:
        return self._own(Attr(qualifiedName, namespaceURI, *split_name(qualifiedName)[::-1]))

    def createTextNode(self, data: str) -> Text:
        return self._own(Text(), data=_checked(data))

    def createCDATASection(self, data: str) -> CDATASection:
        return self._own(CDATASection(), data=_checked(data))

    def createComment(self, data: str) -> Comment:
        return self._own(Comment(data))

    def createProcessingInstruction(self, target: str, data: str) -> ProcessingInstruction:
        return self._own(ProcessingInstruction(target, data))

    def createDocumentFragment(self) -> DocumentFragment:
        return self._own(DocumentFragment())

    def getElementById(self, id: str) -> Any:
        if self._ids is None:
            self._ids = {a.value: e for e in [*descendants(self)][::-1] for a in e._named.values() if a.isId}
        return self._ids.get(id)

    def importNode(self, node: Any, deep: bool) -> Any:
        if kind := {Node.DOCUMENT_NODE: "document", Node.DOCUMENT_TYPE_NODE: "document type"}.get(node.nodeType):
            raise dom.NotSupportedErr(f"cannot import {kind} nodes")
        return clone(node, deep, self)

    def cloneNode(self, deep: bool) -> Any:
        if not deep:
            return None
        copy = self.implementation.createDocument(None, None, None)
        copy.encoding, copy.standalone, copy.version = self.encoding, self.standalone, self.version
        for child in self.childNodes:
            if copy.appendChild(clone(child, True, copy)).nodeType == Node.DOCUMENT_TYPE_NODE:
                copy.doctype = copy.lastChild
        self._notify(dom.UserDataHandler.NODE_CLONED, copy)
        return copy

    def renameNode(self, n: Any, namespaceURI: Any, name: str) -> Any:
        if n.ownerDocument is not self:
            raise dom.WrongDocumentErr(
                f"cannot rename nodes from other documents;\nexpected {self},\nfound {n.ownerDocument}"
            )
        if n.nodeType not in (Node.ELEMENT_NODE, Node.ATTRIBUTE_NODE):
            raise dom.NotSupportedErr("renameNode() only applies to element and attribute nodes")
        prefix, local = (None, None) if namespaceURI is None else split_name(name)
        if local and (prefix or local) == "xmlns" and namespaceURI != XMLNS_NAMESPACE:
            if prefix or n.nodeType == Node.ATTRIBUTE_NODE:
                raise dom.NamespaceErr(
                    "illegal use of 'xmlns' prefix" if prefix else "illegal use of the 'xmlns' attribute"
                )
        if n.nodeType == Node.ELEMENT_NODE:
            n.tagName, n.nodeName, n.prefix, n._local, n.namespaceURI = name, name, prefix, local, namespaceURI
            return n
        owner, was_id = n.ownerElement, n._is_id
        if owner:
            owner._drop(n)
        n.name, n._prefix, n._local, n.namespaceURI, n._is_id = name, prefix, local, namespaceURI, was_id
        if owner:
            owner.setAttributeNode(n)
        return n

    def unlink(self) -> None:
        self.doctype = self._ids = None
        super().unlink()

    def writexml(
        self,
        writer: Any,
        indent: str = "",
        addindent: str = "",
        newl: str = "",
        encoding: Any = None,
        standalone: Any = None,
    ) -> None:
        facts = [f'encoding="{encoding}"'] if encoding else []
        facts += [] if standalone is None else ['standalone="yes"' if standalone else 'standalone="no"']
        writer.write(f'<?xml version="1.0" {" ".join(facts)}?>{newl}')
        for child in self.childNodes:
            child.writexml(writer, indent, addindent, newl)


def _do_pulldom_parse(func: Any, args: tuple, kwargs: dict) -> Document:
    """Return the whole document of a stream of events. defusedxml uses this too."""
    stream = func(*args, **kwargs)
    stream.expandNode(document := stream.getEvent()[1])
    stream.clear()
    return document


def parse(file: Any, parser: Any = None, bufsize: int | None = None) -> Any:
    """Read a document from a file or a path, with a SAX reader if one is given."""
    if parser is not None or bufsize:
        from xml.dom import pulldom

        return _do_pulldom_parse(pulldom.parse, (file, parser, bufsize), {})
    from xml.dom import expatbuilder

    return expatbuilder.parse(file)


def parseString(string: Any, parser: Any = None) -> Any:
    """Read a document from a str or bytes."""
    if parser is not None:
        from xml.dom import pulldom

        return _do_pulldom_parse(pulldom.parseString, (string, parser), {})
    from xml.dom import expatbuilder

    return expatbuilder.parseString(string)


def getDOMImplementation(features: Any = None) -> DOMImplementation | None:
    wanted = domreg._pairs(features) if isinstance(features, str) else features or ()
    return Document.implementation if all(Document.implementation.hasFeature(*pair) for pair in wanted) else None
