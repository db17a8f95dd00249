"""Trees as XML, HTML or plain text."""

from __future__ import annotations

import re
from xml.etree._element import Comment, ProcessingInstruction, QName

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

HTML_EMPTY = set("area base basefont br col embed frame hr img input isindex link meta param source track wbr".split())
_known_prefixes = {
    "http://www.w3.org/XML/1998/namespace": "xml",
    "http://www.w3.org/1999/xhtml": "html",
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#": "rdf",
    "http://www.w3.org/2001/XMLSchema": "xs",
    "http://www.w3.org/2001/XMLSchema-instance": "xsi",
    "http://schemas.xmlsoap.org/wsdl/": "wsdl",
    "http://purl.org/dc/elements/1.1/": "dc",
}
_TEXT = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_XML_VALUE = _TEXT | str.maketrans({'"': "&quot;", "\r": "&#13;", "\n": "&#10;", "\t": "&#09;"})
_HTML_VALUE = str.maketrans({"&": "&amp;", ">": "&gt;", '"': "&quot;"})


def register_namespace(prefix: str, uri: str) -> None:
    if re.fullmatch(r"ns\d+", prefix):
        raise ValueError("Prefix format reserved for internal use")
    for taken in [known for known, name in _known_prefixes.items() if name == prefix]:
        del _known_prefixes[taken]
    _known_prefixes[uri] = prefix


def refuse(value: Any) -> NoReturn:
    raise TypeError(f"cannot serialize {value!r} (type {type(value).__name__})")


def _string(value: Any) -> str:
    return value if isinstance(value, str) else refuse(value)


def escape_text(text: Any) -> str:
    return _string(text).translate(_TEXT)


def escape_xml_value(text: Any) -> str:
    return _string(text).translate(_XML_VALUE)


def escape_html_value(text: Any) -> str:
    return _string(text).translate(_HTML_VALUE)


class Writer:
    def __init__(self, method: str, default_namespace: str | None, short_empty_elements: bool) -> None:
        if method not in ("xml", "html", "text"):
            raise ValueError(f"unknown method {method!r}")
        self.method, self.default, self.short, self.pieces = method, default_namespace, short_empty_elements, []
        self.prefixes = {default_namespace: ""} if default_namespace else {}

    def render(self, root: Any) -> str:
        if self.method == "text":
            return "".join(root.itertext()) + (root.tail or "")
        self.node(root)
        if isinstance(root.tag, str):  # The second piece follows the root's name.
            used = sorted([(prefix, uri) for uri, prefix in self.prefixes.items() if prefix != "xml"])
            self.pieces.insert(1, "".join([f' xmlns{p and ":" + p}="{uri.translate(_XML_VALUE)}"' for p, uri in used]))
        return "".join(self.pieces)

    def name(self, name: Any) -> str:
        if not _string(name).startswith("{"):
            if self.default:
                raise ValueError("cannot use non-qualified names with default_namespace option")
            return name
        uri, _, local = name[1:].rpartition("}")
        prefix = _known_prefixes.get(uri, f"ns{len(self.prefixes)}")
        prefix = prefix if prefix == "xml" else self.prefixes.setdefault(uri, prefix)
        return f"{prefix}:{local}" if prefix else local

    def node(self, node: Any) -> None:
        """Write a node and its tail. Each level of the tree takes one frame, so that deep ones fit."""
        write, html = self.pieces.append, self.method == "html"
        if node.tag is Comment or node.tag is ProcessingInstruction:
            text = escape_text(node.text) if html else node.text
            write(f"<!--{text}-->" if node.tag is Comment else f"<?{text}?>")
        elif (tag := "" if node.tag is None else self.name(node.tag)) == "" or self.start(node, tag):
            if node.text:
                write(node.text if html and tag.lower() in ("script", "style") else escape_text(node.text))
            for child in node:
                self.node(child)
            if tag and not (html and tag.lower() in HTML_EMPTY):
                write(f"</{tag}>")
        if node.tail:
            write(escape_text(node.tail))

    def start(self, node: Any, tag: str) -> bool:
        """Write a start tag, and return whether it leaves the element open."""
        write, html = self.pieces.append, self.method == "html"
        write("<" + tag)
        for key, value in node.items():
            key, value = self.name(key), self.name(value) if isinstance(value, QName) else _string(value)
            write(f' {key}="{value.translate(_HTML_VALUE if html else _XML_VALUE)}"')
        is_open = bool(html or node.text or len(node) or not self.short)
        write(">" if is_open else " />")
        return is_open
