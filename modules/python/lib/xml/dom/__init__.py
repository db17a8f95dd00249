"""The Document Object Model: its constants, its exceptions and a registry of implementations."""

from __future__ import annotations

from xml.dom.domreg import getDOMImplementation, registerDOMImplementation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

EMPTY_NAMESPACE = EMPTY_PREFIX = None
XML_NAMESPACE = "http://www.w3.org/XML/1998/namespace"
XMLNS_NAMESPACE = "http://www.w3.org/2000/xmlns/"
XHTML_NAMESPACE = "http://www.w3.org/1999/xhtml"


class Node:
    """The values of nodeType."""

    __slots__ = ()
    ELEMENT_NODE, ATTRIBUTE_NODE, TEXT_NODE, CDATA_SECTION_NODE, ENTITY_REFERENCE_NODE, ENTITY_NODE = range(1, 7)
    PROCESSING_INSTRUCTION_NODE, COMMENT_NODE, DOCUMENT_NODE = range(7, 10)
    DOCUMENT_TYPE_NODE, DOCUMENT_FRAGMENT_NODE, NOTATION_NODE = range(10, 13)


class UserDataHandler:
    """The operations that a handler of user data is told of."""

    NODE_CLONED, NODE_IMPORTED, NODE_DELETED, NODE_RENAMED = range(1, 5)


class DOMException(Exception):
    """The base of the errors, each of which has its own code."""

    def __init__(self, *args: Any, **kw: Any) -> None:
        if type(self) is DOMException:
            raise RuntimeError("DOMException should not be instantiated directly")
        super().__init__(*args, **kw)


_ERRORS = """INDEX_SIZE DOMSTRING_SIZE HIERARCHY_REQUEST WRONG_DOCUMENT INVALID_CHARACTER NO_DATA_ALLOWED
NO_MODIFICATION_ALLOWED NOT_FOUND NOT_SUPPORTED INUSE_ATTRIBUTE INVALID_STATE SYNTAX INVALID_MODIFICATION NAMESPACE
INVALID_ACCESS VALIDATION"""
for _code, _name in enumerate(_ERRORS.split(), 1):
    _title = _name.title().replace("_", "") + "Err"
    globals().update({_name + "_ERR": _code, _title: type(_title, (DOMException,), {"code": _code})})
