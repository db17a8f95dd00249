"""Elements and their attributes."""

from __future__ import annotations

from xml import dom
from xml.dom._node import CONTENT, TEXTS, Node, Searchable, alias, escape, split_name
from xml.dom._text import Text
from xml.dom.minicompat import NodeList

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class TypeInfo:
    """The type that the DTD gives an attribute."""

    def __init__(self, namespace: Any, name: Any) -> None:
        self.namespace, self.name = namespace, name

    def __repr__(self) -> str:
        return f"<TypeInfo {self.name!r}" + (f" (from {self.namespace!r})>" if self.namespace else ">")


class Attr(Node):
    nodeType, nodeName, nodeValue = Node.ATTRIBUTE_NODE, alias("name"), alias("value")
    attributes = ownerElement = _children = None
    specified = _is_id = False
    _child_node_types, _value = (Node.TEXT_NODE, Node.ENTITY_REFERENCE_NODE), ""

    def __init__(self, qName: str, namespaceURI: Any = None, localName: Any = None, prefix: Any = None) -> None:
        self.name, self.namespaceURI, self._prefix = qName, namespaceURI, prefix
        self._local = split_name(qName)[1] if localName is None else localName

    @property
    def localName(self) -> Any:
        return self._local

    @property
    def value(self) -> str:
        return self._value

    @value.setter
    def value(self, value: str) -> None:
        self._value = value
        if self._children:
            self._children[0].data = value
        self._changed()

    @property
    def childNodes(self) -> Any:
        if self._children is None:
            self._children = NodeList([Text()])
            self._children[0].data = self._value
        return self._children

    @property
    def prefix(self) -> Any:
        return self._prefix

    @prefix.setter
    def prefix(self, prefix: Any) -> None:
        if prefix == "xmlns" and self.namespaceURI not in (None, "", dom.XMLNS_NAMESPACE):
            raise dom.NamespaceErr("illegal use of 'xmlns' prefix for the wrong namespace")
        self._prefix, self.name = prefix, self.localName if prefix is None else f"{prefix}:{self.localName}"

    @property
    def schemaType(self) -> TypeInfo:
        owner: Any = self.ownerElement
        types = self.ownerDocument._attribute_types if owner and self.ownerDocument else {}
        name = types.get((owner and owner.tagName, self.name))
        return TypeInfo(None, name and ("enumeration" if name[0] == "(" else name.partition("(")[0].lower()))

    @property
    def isId(self) -> bool:
        return self._is_id or self.schemaType.name == "id"

    def _copy(self, owner: Any) -> Any:
        copy = owner.createAttributeNS(self.namespaceURI, self.name)
        copy.specified, copy.value = True, self.value
        return copy

    def unlink(self) -> None:
        if self.ownerElement:
            self.ownerElement._drop(self)
        self._children = NodeList()


class NamedNodeMap:
    """A live view of an element's attributes, by name or by namespace and local name."""

    def __init__(self, attrs: dict, attrsNS: dict, ownerElement: Any) -> None:
        self._named, self._spaced, self._owner = attrs, attrsNS, ownerElement

    def __len__(self) -> int:
        return len(self._named)

    length = property(__len__)

    def __eq__(self, other: object) -> bool:
        return self._named is getattr(other, "_named", None)

    def __contains__(self, key: Any) -> bool:
        return key in (self._named if isinstance(key, str) else self._spaced)

    def __getitem__(self, key: Any) -> Attr:
        return (self._spaced if isinstance(key, tuple) else self._named)[key]

    def __setitem__(self, name: str, value: Any) -> None:
        if isinstance(value, str):
            self._owner.setAttribute(name, value)
        elif isinstance(value, Attr):
            self.setNamedItem(value)
        else:
            raise TypeError("value must be a string or Attr object")

    def __delitem__(self, key: Any) -> None:
        self[key].unlink()

    def get(self, name: str, value: Any = None) -> Any:
        return self._named.get(name, value)

    def item(self, index: int) -> Any:
        return [*self._named.values()][index] if -len(self) <= index < len(self) else None

    def items(self) -> list:
        return [(a.name, a.value) for a in self._named.values()]

    def itemsNS(self) -> list:
        return [((a.namespaceURI, a.localName), a.value) for a in self._named.values()]

    def keys(self) -> Any:
        return self._named.keys()

    def keysNS(self) -> Any:
        return self._spaced.keys()

    def values(self) -> Any:
        return self._named.values()

    def getNamedItem(self, name: str) -> Any:
        return self._named.get(name)

    def getNamedItemNS(self, namespaceURI: Any, localName: str) -> Any:
        return self._spaced.get((namespaceURI, localName))

    def removeNamedItem(self, name: str) -> Attr:
        return self._owner._drop(self.getNamedItem(name))

    def removeNamedItemNS(self, namespaceURI: Any, localName: str) -> Attr:
        return self._owner._drop(self.getNamedItemNS(namespaceURI, localName))

    def setNamedItem(self, node: Any) -> Any:
        if not isinstance(node, Attr):
            raise dom.HierarchyRequestErr(f"{node!r} cannot be child of {self!r}")
        if old := self._named.get(node.name):
            old.unlink()
        self._owner._put(node)
        return old

    setNamedItemNS = setNamedItem


class Element(Searchable):
    nodeType, nodeValue, schemaType = Node.ELEMENT_NODE, None, TypeInfo(None, None)
    _child_node_types = CONTENT

    def __init__(self, tagName: str, namespaceURI: Any = None, prefix: Any = None, localName: Any = None) -> None:
        self.tagName = self.nodeName = tagName
        self.namespaceURI, self.prefix, self.childNodes = namespaceURI, prefix, NodeList()
        self._named, self._spaced = {}, {}

    def __repr__(self) -> str:
        return f"<DOM Element: {self.tagName} at {id(self):#x}>"

    @property
    def localName(self) -> Any:
        return self._local if hasattr(self, "_local") else split_name(self.tagName)[1]

    @property
    def attributes(self) -> NamedNodeMap:
        return NamedNodeMap(self._named, self._spaced, self)

    def _put(self, attr: Attr) -> None:
        self._named[attr.name] = self._spaced[attr.namespaceURI, attr.localName] = attr
        attr.ownerElement, attr.ownerDocument = self, self.ownerDocument
        self._changed()

    def _drop(self, attr: Any) -> Attr:
        if attr is None or attr.ownerElement is not self:
            raise dom.NotFoundErr()
        for table, key in (self._named, attr.name), (self._spaced, (attr.namespaceURI, attr.localName)):
            for stale in [key] if table.get(key) is attr else [k for k in table if table[k] is attr]:
                del table[stale]
        attr.ownerElement, attr._is_id = None, False
        self._changed()
        return attr

    def hasAttributes(self) -> bool:
        return len(self._named) > 0

    def hasAttribute(self, name: str) -> bool:
        return name in self._named

    def hasAttributeNS(self, namespaceURI: Any, localName: str) -> bool:
        return (namespaceURI, localName) in self._spaced

    def getAttributeNode(self, attrname: str) -> Any:
        return self._named.get(attrname)

    def getAttributeNodeNS(self, namespaceURI: Any, localName: str) -> Any:
        return self._spaced.get((namespaceURI, localName))

    def getAttribute(self, attname: str) -> str:
        return attr.value if (attr := self._named.get(attname)) else ""

    def getAttributeNS(self, namespaceURI: Any, localName: str) -> str:
        return attr.value if (attr := self._spaced.get((namespaceURI, localName))) else ""

    def setAttribute(self, attname: str, value: str) -> None:
        if not (attr := self._named.get(attname)):
            self._put(attr := Attr(attname))
        attr.value = value

    def setAttributeNS(self, namespaceURI: Any, qualifiedName: str, value: str) -> None:
        prefix, local = split_name(qualifiedName)
        if not (attr := self._spaced.get((namespaceURI, local))):
            self.setAttributeNode(attr := Attr(qualifiedName, namespaceURI, local, prefix))
        elif attr.prefix != prefix:
            attr.prefix = prefix
        attr.value = value

    def setAttributeNode(self, attr: Any) -> Any:
        if attr.ownerElement not in (None, self):
            raise dom.InuseAttributeErr("attribute node already owned")
        rivals = self._named.get(attr.name), self._spaced.get((attr.namespaceURI, attr.localName))
        for rival in filter(None, rivals):
            rival.unlink() if rival is not attr else self._named.pop(attr.name, None)
        self._put(attr)
        return next((rival for rival in rivals if rival is not attr), None)

    def removeAttributeNode(self, node: Any) -> Attr:
        self._drop(node).unlink()
        return node

    setAttributeNodeNS, removeAttributeNodeNS = setAttributeNode, removeAttributeNode

    def removeAttribute(self, name: str) -> None:
        self.removeAttributeNode(self._named.get(name))

    def removeAttributeNS(self, namespaceURI: Any, localName: str) -> None:
        self.removeAttributeNode(self._spaced.get((namespaceURI, localName)))

    def setIdAttribute(self, name: str) -> None:
        self.setIdAttributeNode(self._named.get(name))

    def setIdAttributeNS(self, namespaceURI: Any, localName: str) -> None:
        self.setIdAttributeNode(self._spaced.get((namespaceURI, localName)))

    def setIdAttributeNode(self, idAttr: Any) -> None:
        if idAttr is None or idAttr.ownerElement is not self:
            raise dom.NotFoundErr()
        idAttr._is_id = True
        self._changed()

    def _copy(self, owner: Any) -> Any:
        copy = owner.createElementNS(self.namespaceURI, self.nodeName)
        for attr in self._named.values():
            copy._put(twin := attr._copy(owner))
            twin.specified = attr.specified
        return copy

    def unlink(self) -> None:
        for attr in tuple(self._named.values()):
            attr.unlink()
        super().unlink()

    def writexml(self, writer: Any, indent: str = "", addindent: str = "", newl: str = "") -> None:
        written = "".join([f' {name}="{escape(attr.value, True)}"' for name, attr in self._named.items()])
        children = self.childNodes
        writer.write(f"{indent}<{self.tagName}{written}{'>' if children else '/>' + newl}")
        if len(children) == 1 and children[0].nodeType in TEXTS:
            children[0].writexml(writer, "", "", "")
            writer.write(f"</{self.tagName}>{newl}")
        elif children:
            writer.write(newl)
            for child in children:
                child.writexml(writer, indent + addindent, addindent, newl)
            writer.write(f"{indent}</{self.tagName}>{newl}")
