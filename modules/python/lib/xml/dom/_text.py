"""The nodes that hold text."""

from __future__ import annotations

from xml import dom
from xml.dom._node import TEXTS, Childless, Node, alias, escape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ProcessingInstruction(Childless):
    nodeType, nodeName, nodeValue = Node.PROCESSING_INSTRUCTION_NODE, alias("target"), alias("data")

    def __init__(self, target: str, data: str) -> None:
        self.target, self.data = target, data

    def _copy(self, owner: Any) -> Any:
        return owner.createProcessingInstruction(self.target, self.data)

    def writexml(self, writer: Any, indent: str = "", addindent: str = "", newl: str = "") -> None:
        writer.write(f"{indent}<?{self.target} {self.data}?>{newl}")


class CharacterData(Childless):
    data, nodeValue = "", alias("data")

    def __len__(self) -> int:
        return len(self.data)

    length = property(__len__)

    def __repr__(self) -> str:
        return f'<DOM {type(self).__name__} node "{self.data[:10]!r}{"..." * (len(self.data) > 10)}">'

    def _span(self, offset: int, count: int) -> slice:
        if not 0 <= offset < len(self.data):
            raise dom.IndexSizeErr("offset cannot be " + ("negative" if offset < 0 else "beyond end of data"))
        if count < 0:
            raise dom.IndexSizeErr("count cannot be negative")
        return slice(offset, offset + count)

    def substringData(self, offset: int, count: int) -> str:
        return self.data[self._span(offset, count)]

    def appendData(self, arg: str) -> None:
        self.data += arg

    def insertData(self, offset: int, arg: str) -> None:
        self._span(offset, 0)
        self.data = self.data[:offset] + arg + self.data[offset:]

    def deleteData(self, offset: int, count: int) -> None:
        self.replaceData(offset, count, "")

    def replaceData(self, offset: int, count: int, arg: str) -> None:
        span = self._span(offset, count)
        if count:
            self.data = self.data[: span.start] + arg + self.data[span.stop :]


class Text(CharacterData):
    nodeType, nodeName = Node.TEXT_NODE, "#text"

    def _copy(self, owner: Any) -> Any:
        return owner.createTextNode(self.data)

    def writexml(self, writer: Any, indent: str = "", addindent: str = "", newl: str = "") -> None:
        writer.write(escape(f"{indent}{self.data}{newl}"))

    def splitText(self, offset: int) -> Text:
        if not 0 <= offset <= len(self.data):
            raise dom.IndexSizeErr("illegal offset value")
        rest = type(self)()
        self.data, rest.data, rest.ownerDocument = self.data[:offset], self.data[offset:], self.ownerDocument
        if self.parentNode:
            self.parentNode.insertBefore(rest, self.nextSibling)
        return rest

    def _run(self) -> list:
        """Return the adjacent texts, this one among them."""
        node: Any = self
        while node.previousSibling and node.previousSibling.nodeType in TEXTS:
            node = node.previousSibling
        run = []
        while node and node.nodeType in TEXTS:
            run.append(node)
            node = node.nextSibling
        return run

    @property
    def wholeText(self) -> str:
        return "".join(node.data for node in self._run())

    def replaceWholeText(self, content: str) -> Text | None:
        for node in self._run():
            if node is not self or not content:
                node.parentNode.removeChild(node)
        if not content:
            return None
        self.data = content
        return self

    @property
    def isWhitespaceInElementContent(self) -> bool:
        parent: Any = self.parentNode
        return bool(parent) and not self.data.strip() and parent.nodeName in self.ownerDocument._element_content


class CDATASection(Text):
    nodeType, nodeName = Node.CDATA_SECTION_NODE, "#cdata-section"

    def _copy(self, owner: Any) -> Any:
        return owner.createCDATASection(self.data)

    def writexml(self, writer: Any, indent: str = "", addindent: str = "", newl: str = "") -> None:
        if "]]>" in self.data:
            raise ValueError("']]>' not allowed in a CDATA section")
        writer.write(f"<![CDATA[{self.data}]]>")


class Comment(CharacterData):
    nodeType, nodeName = Node.COMMENT_NODE, "#comment"

    def __init__(self, data: str) -> None:
        self.data = data

    def _copy(self, owner: Any) -> Any:
        return owner.createComment(self.data)

    def writexml(self, writer: Any, indent: str = "", addindent: str = "", newl: str = "") -> None:
        if "--" in self.data:
            raise ValueError("'--' is not allowed in a comment node")
        writer.write(f"{indent}<!--{self.data}-->{newl}")
