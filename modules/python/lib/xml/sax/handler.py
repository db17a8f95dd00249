"""Base classes for what receives SAX events, and the names of features and properties."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

version = "2.0beta"

_FEATURES, _PROPERTIES = "http://xml.org/sax/features/", "http://xml.org/sax/properties/"
all_features = [
    feature_namespaces := _FEATURES + "namespaces",
    feature_namespace_prefixes := _FEATURES + "namespace-prefixes",
    feature_string_interning := _FEATURES + "string-interning",
    feature_validation := _FEATURES + "validation",
    feature_external_ges := _FEATURES + "external-general-entities",
    feature_external_pes := _FEATURES + "external-parameter-entities",
]
all_properties = [
    property_lexical_handler := _PROPERTIES + "lexical-handler",
    property_dom_node := _PROPERTIES + "dom-node",
    property_declaration_handler := _PROPERTIES + "declaration-handler",
    property_xml_string := _PROPERTIES + "xml-string",
    property_encoding := "http://www.python.org/sax/properties/encoding",
    property_interning_dict := "http://www.python.org/sax/properties/interning-dict",
]


class ErrorHandler:
    """Raises errors and prints warnings."""

    def warning(self, exception: Any) -> None:
        print(exception)

    def error(self, exception: Any) -> None:
        raise exception

    def fatalError(self, exception: Any) -> None:
        raise exception


class ContentHandler:
    """Receives the content of a document, in order."""

    def __init__(self) -> None:
        self._locator = None

    def setDocumentLocator(self, locator: Any) -> None:
        self._locator = locator

    def startDocument(self) -> None: ...
    def endDocument(self) -> None: ...
    def startPrefixMapping(self, prefix: Any, uri: Any) -> None: ...
    def endPrefixMapping(self, prefix: Any) -> None: ...
    def startElement(self, name: str, attrs: Any) -> None: ...
    def endElement(self, name: str) -> None: ...
    def startElementNS(self, name: tuple, qname: Any, attrs: Any) -> None: ...
    def endElementNS(self, name: tuple, qname: Any) -> None: ...
    def characters(self, content: str) -> None: ...
    def ignorableWhitespace(self, whitespace: str) -> None: ...
    def processingInstruction(self, target: str, data: str) -> None: ...
    def skippedEntity(self, name: str) -> None: ...


class DTDHandler:
    """Receives the declarations that attributes can refer to."""

    def notationDecl(self, name: str, publicId: Any, systemId: Any) -> None: ...
    def unparsedEntityDecl(self, name: str, publicId: Any, systemId: Any, ndata: str) -> None: ...


class EntityResolver:
    """Says where an external entity is to be read from."""

    def resolveEntity(self, publicId: Any, systemId: Any) -> Any:
        return systemId


class LexicalHandler:
    """Receives what is not content."""

    def comment(self, content: str) -> None: ...
    def startDTD(self, name: str, public_id: Any, system_id: Any) -> None: ...
    def endDTD(self) -> None: ...
    def startCDATA(self) -> None: ...
    def endCDATA(self) -> None: ...
