"""A document's type and what it declares."""

from __future__ import annotations

from xml import dom
from xml.dom._node import Childless, Node, split_name
from xml.dom.minicompat import NodeList

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ReadOnlySequentialNamedNodeMap:
    """The entities or the notations of a document type."""

    def __init__(self, seq: Any = ()) -> None:
        self._seq = seq

    def __len__(self) -> int:
        return len(self._seq)

    length = property(__len__)

    def __getitem__(self, key: Any) -> Any:
        if node := self.getNamedItemNS(*key) if isinstance(key, tuple) else self.getNamedItem(key):
            return node
        raise KeyError(key)

    def item(self, index: int) -> Any:
        return self._seq[index] if 0 <= index < len(self._seq) else None

    def getNamedItem(self, name: str) -> Any:
        return next((node for node in self._seq if node.nodeName == name), None)

    def getNamedItemNS(self, namespaceURI: Any, localName: str) -> Any:
        return next(
            (node for node in self._seq if (node.namespaceURI, node.localName) == (namespaceURI, localName)), None
        )

    def setNamedItem(self, *what: Any) -> None:
        raise dom.NoModificationAllowedErr("NamedNodeMap instance is read-only")

    setNamedItemNS = removeNamedItem = removeNamedItemNS = setNamedItem


class Notation(Childless):
    nodeType, nodeValue = Node.NOTATION_NODE, None

    def __init__(self, name: str, publicId: Any, systemId: Any) -> None:
        self.nodeName, self.publicId, self.systemId = name, publicId, systemId

    def _twin(self) -> Any:
        return Notation(self.nodeName, self.publicId, self.systemId)


class Entity(Node):
    nodeType = Node.ENTITY_NODE
    nodeValue = attributes = actualEncoding = encoding = version = None

    def __init__(self, name: str, publicId: Any, systemId: Any, notation: Any) -> None:
        self.nodeName, self.publicId, self.systemId, self.notationName = name, publicId, systemId, notation
        self.childNodes = NodeList()

    def _twin(self) -> Any:
        twin = Entity(self.nodeName, self.publicId, self.systemId, self.notationName)
        twin.actualEncoding, twin.encoding, twin.version = self.actualEncoding, self.encoding, self.version
        return twin

    def appendChild(self, *nodes: Any) -> Any:
        raise dom.HierarchyRequestErr("cannot change the children of an entity node")

    insertBefore = removeChild = replaceChild = appendChild


class DocumentType(Childless):
    nodeType = Node.DOCUMENT_TYPE_NODE
    nodeValue = publicId = systemId = internalSubset = None

    def __init__(self, qualifiedName: str | None) -> None:
        self.name = self.nodeName = split_name(qualifiedName)[1] if qualifiedName else None
        self.entities, self.notations = ReadOnlySequentialNamedNodeMap([]), ReadOnlySequentialNamedNodeMap([])

    def _fill(self, copy: DocumentType, owner: Any, operation: int) -> None:
        for source, target in (self.notations, copy.notations), (self.entities, copy.entities):
            for node in source._seq:
                target._seq.append(twin := node._twin())
                twin.ownerDocument = owner
                node._notify(operation, twin)

    def _copy(self, owner: Any) -> Any:
        copy = owner.implementation.createDocumentType(self.name, self.publicId, self.systemId)
        copy.ownerDocument = owner
        self._fill(copy, owner, dom.UserDataHandler.NODE_IMPORTED)
        return copy

    def cloneNode(self, deep: bool) -> Any:
        if self.ownerDocument:
            return None
        copy = DocumentType(self.name)
        if deep:
            self._fill(copy, None, dom.UserDataHandler.NODE_CLONED)
        self._notify(dom.UserDataHandler.NODE_CLONED, copy)
        return copy

    def writexml(self, writer: Any, indent: str = "", addindent: str = "", newl: str = "") -> None:
        identifiers = (
            [f"PUBLIC '{self.publicId}'", f"'{self.systemId}'"]
            if self.publicId
            else [f"SYSTEM '{self.systemId}'"] * bool(self.systemId)
        )
        subset = "" if self.internalSubset is None else f" [{self.internalSubset}]"
        writer.write(f"{newl}  ".join([f"<!DOCTYPE {self.name}", *identifiers]) + f"{subset}>{newl}")
