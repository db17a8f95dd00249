"""What all of minidom's nodes share: the tree, copying and writing."""

from __future__ import annotations

import io
from xml import dom
from xml.dom.minicompat import EmptyNodeList, NodeList

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TEXTS = dom.Node.TEXT_NODE, dom.Node.CDATA_SECTION_NODE
CONTENT = (
    *TEXTS,
    dom.Node.ELEMENT_NODE,
    dom.Node.PROCESSING_INSTRUCTION_NODE,
    dom.Node.COMMENT_NODE,
    dom.Node.ENTITY_REFERENCE_NODE,
)


def alias(name: str) -> Any:
    return property(lambda self: getattr(self, name), lambda self, value: setattr(self, name, value))


def escape(text: str | None, in_attribute: bool = False) -> str:
    text = (text or "").replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    if in_attribute:
        return text.replace('"', "&quot;").replace("\r", "&#13;").replace("\n", "&#10;").replace("\t", "&#9;")
    return text


def split_name(name: str) -> tuple:
    prefix, colon, local = name.partition(":")
    return (prefix, local) if colon else (None, name)


def descendants(node: Any) -> Any:
    """Yield the elements under node, in the order of the document."""
    pending = node.childNodes[::-1]
    while pending:
        if (node := pending.pop()).nodeType == dom.Node.ELEMENT_NODE:
            yield node
            pending += node.childNodes[::-1]


def attach(parent: Any, node: Any) -> Any:
    """Make a node that has no parent the last child, without any check."""
    if children := parent.childNodes:
        node.previousSibling = last = children[-1]
        last.nextSibling = node
    children.append(node)
    node.parentNode = parent
    return node


def clone(node: Any, deep: bool, owner: Any) -> Any:
    """Return a copy of node that belongs to the document owner."""
    copy = node._copy(owner)
    if deep and node.nodeType != dom.Node.ATTRIBUTE_NODE:
        for child in node.childNodes:
            copy.appendChild(clone(child, deep, owner))
    same = node.ownerDocument is owner
    node._notify(dom.UserDataHandler.NODE_CLONED if same else dom.UserDataHandler.NODE_IMPORTED, copy)
    return copy


class Node(dom.Node):
    """A part of a document."""

    namespaceURI = prefix = localName = None
    ownerDocument = parentNode = previousSibling = nextSibling = None
    # html5lib extends this to put text in a document.
    _child_node_types: tuple = ()
    _user_data: Any = None

    def __bool__(self) -> bool:
        return True

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *error: object) -> None:
        self.unlink()

    @property
    def firstChild(self) -> Any:
        return self.childNodes[0] if self.childNodes else None

    @property
    def lastChild(self) -> Any:
        return self.childNodes[-1] if self.childNodes else None

    def hasChildNodes(self) -> bool:
        return len(self.childNodes) > 0

    def isSameNode(self, other: Any) -> bool:
        return other is self

    def isSupported(self, feature: str, version: Any) -> bool:
        return (self.ownerDocument or self).implementation.hasFeature(feature, version)

    def getInterface(self, feature: str) -> Any:
        return self if self.isSupported(feature, None) else None

    def _admit(self, node: Any) -> None:
        """Check that node may be a child, and take it from its parent."""
        if node.nodeType not in self._child_node_types:
            raise dom.HierarchyRequestErr(f"{node!r} cannot be child of {self!r}")
        if node.parentNode is not None:
            node.parentNode.removeChild(node)

    def _changed(self) -> None:
        """Forget where the document's IDs are."""
        if (document := self.ownerDocument or self).nodeType == self.DOCUMENT_NODE:
            document._ids = None

    def _index(self, child: Any) -> int:
        if self.childNodes and self.childNodes[-1] is child:
            return len(self.childNodes) - 1
        if child not in self.childNodes:
            raise dom.NotFoundErr()
        return self.childNodes.index(child)

    def appendChild(self, node: Any) -> Any:
        return self._insert(node, None)

    def insertBefore(self, newChild: Any, refChild: Any) -> Any:
        return self.appendChild(newChild) if refChild is None else self._insert(newChild, refChild)

    def _insert(self, node: Any, following: Any) -> Any:
        if node.nodeType == self.DOCUMENT_FRAGMENT_NODE and self._child_node_types:
            for child in tuple(node.childNodes):
                self._insert(child, following)
            return node
        self._admit(node)
        self._changed()
        if following is None:
            node.previousSibling = node.nextSibling = None
            return attach(self, node)
        at = self._index(following)
        previous = self.childNodes[at - 1] if at else None
        self.childNodes.insert(at, node)
        node.parentNode, node.previousSibling, node.nextSibling, following.previousSibling = (
            self,
            previous,
            following,
            node,
        )
        if previous:
            previous.nextSibling = node
        return node

    def removeChild(self, oldChild: Any) -> Any:
        del self.childNodes[self._index(oldChild)]
        if oldChild.previousSibling:
            oldChild.previousSibling.nextSibling = oldChild.nextSibling
        if oldChild.nextSibling:
            oldChild.nextSibling.previousSibling = oldChild.previousSibling
        oldChild.parentNode = oldChild.previousSibling = oldChild.nextSibling = None
        self._changed()
        return oldChild

    def replaceChild(self, newChild: Any, oldChild: Any) -> Any:
        if newChild is oldChild:
            return None
        is_fragment = newChild.nodeType == self.DOCUMENT_FRAGMENT_NODE
        if not is_fragment:
            Node._admit(self, newChild)
        after = self._index(oldChild) + 1
        following = self.childNodes[after] if after < len(self.childNodes) else None
        self.removeChild(oldChild)
        self._insert(newChild, following)
        return newChild if is_fragment else oldChild

    def normalize(self) -> None:
        """Join adjacent texts and drop empty ones, at any depth."""
        for parent in (self, *descendants(self)) if self.childNodes else ():
            runs: list = []
            for child in parent.childNodes:
                child.previousSibling = child.nextSibling = None
                if child.nodeType != self.TEXT_NODE:
                    runs.append((child, None))
                elif child.data and not (runs and runs[-1][1]):
                    runs.append((child, [child.data]))
                else:
                    if child.data:
                        runs[-1][1].append(child.data)
                    child.unlink()
            parent.childNodes.clear()
            for child, texts in runs:
                if texts:
                    child.data = "".join(texts)
                attach(parent, child)

    def cloneNode(self, deep: bool) -> Any:
        return clone(self, deep, self.ownerDocument or self)

    def _copy(self, owner: Any) -> Any:
        raise dom.NotSupportedErr(f"Cannot clone node {self!r}")

    def getUserData(self, key: Any) -> Any:
        return (self._user_data or {}).get(key, (None,))[0]

    def setUserData(self, key: Any, data: Any, handler: Any) -> Any:
        old, self._user_data = self.getUserData(key), self._user_data or {}
        if data is None:
            self._user_data.pop(key, None)
        else:
            self._user_data[key] = data, handler
        return old

    def _notify(self, operation: int, copy: Any) -> None:
        for key, (data, handler) in tuple((self._user_data or {}).items()):
            if handler is not None:
                handler.handle(operation, key, data, self, copy)

    def unlink(self) -> None:
        """Take the node and all under it apart."""
        self.ownerDocument = self.parentNode = self.previousSibling = self.nextSibling = None
        if children := self.childNodes:
            self.childNodes = NodeList()
            for child in children:
                child.unlink()

    def toxml(self, encoding: str | None = None, standalone: bool | None = None) -> Any:
        return self.toprettyxml("", "", encoding, standalone)

    def toprettyxml(
        self, indent: str = "\t", newl: str = "\n", encoding: str | None = None, standalone: bool | None = None
    ) -> Any:
        out = io.StringIO()
        self.writexml(out, "", indent, newl, *((encoding, standalone) if self.nodeType == self.DOCUMENT_NODE else ()))
        return out.getvalue() if encoding is None else out.getvalue().encode(encoding, "xmlcharrefreplace")


class Searchable(Node):
    """A node in which elements can be looked for."""

    def getElementsByTagName(self, name: str) -> NodeList:
        return NodeList(e for e in descendants(self) if name in ("*", e.tagName))

    def getElementsByTagNameNS(self, namespaceURI: Any, localName: str) -> NodeList:
        return NodeList(
            e for e in descendants(self) if localName in ("*", e.localName) and namespaceURI in ("*", e.namespaceURI)
        )


class Childless(Node):
    """A node that can have no children."""

    childNodes, attributes = EmptyNodeList(), None

    def _refuse(self, error: type, verb: str) -> Exception:
        return error(f"{self.nodeName} nodes {verb} have children")

    def appendChild(self, node: Any) -> Any:
        raise self._refuse(dom.HierarchyRequestErr, "cannot")

    def insertBefore(self, newChild: Any, refChild: Any) -> Any:
        raise self._refuse(dom.HierarchyRequestErr, "do not")

    def replaceChild(self, newChild: Any, oldChild: Any) -> Any:
        raise self._refuse(dom.HierarchyRequestErr, "do not")

    def removeChild(self, oldChild: Any) -> Any:
        raise self._refuse(dom.NotFoundErr, "do not")


class DocumentFragment(Node):
    """Holds nodes, which take its place when it is inserted."""

    nodeType, nodeName, nodeValue, attributes = Node.DOCUMENT_FRAGMENT_NODE, "#document-fragment", None, None
    _child_node_types = *CONTENT, Node.NOTATION_NODE

    def __init__(self) -> None:
        self.childNodes = NodeList()

    def _copy(self, owner: Any) -> Any:
        return owner.createDocumentFragment()
