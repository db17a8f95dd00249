"""The SAX reader on xml.parsers.expat."""

from __future__ import annotations

from xml.parsers import expat
from xml.sax import handler, saxutils, xmlreader
from xml.sax._exceptions import SAXNotSupportedException, SAXParseException
from xml.sax.xmlreader import AttributesImpl, AttributesNSImpl

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

version = "0.20"

_LACKING = {
    handler.feature_validation: "expat does not support validation",
    handler.feature_external_pes: "expat does not read external parameter entities",
    handler.feature_namespace_prefixes: "expat does not report namespace prefixes",
}
_FIELDS = {handler.property_lexical_handler: "_lexical", handler.property_interning_dict: "_interned"}


def _split(name: str) -> tuple[tuple, str]:
    """Return the namespace and the local name, and the name as it was written."""
    if " " not in name:
        return (None, name), name
    uri, local, *prefix = name.split(" ")
    return (uri, local), ":".join([*prefix, local])


class ExpatLocator(xmlreader.Locator):
    """Follows a reader."""

    def __init__(self, parser: Any) -> None:
        self.getPublicId, self.getSystemId = parser.getPublicId, parser.getSystemId
        self.getLineNumber, self.getColumnNumber = parser.getLineNumber, parser.getColumnNumber


class _Closer:
    """Closes the streams of a source when its block is left."""

    def __init__(self, source: Any) -> None:
        self.source = source

    def __enter__(self) -> None: ...

    def __exit__(self, *error: object) -> None:
        for stream in self.source.getCharacterStream(), self.source.getByteStream():
            if stream is not None:
                stream.close()


class ExpatParser(xmlreader.IncrementalParser, xmlreader.Locator):
    """Reads external entities only if feature_external_ges is set."""

    def __init__(self, namespaceHandling: Any = 0, bufsize: int = 2**16 - 20) -> None:
        xmlreader.IncrementalParser.__init__(self, bufsize)
        self._features = {handler.feature_namespaces: namespaceHandling, handler.feature_external_ges: 0}
        self._source, self._parser, self._parsing = xmlreader.InputSource(), None, False
        self._lexical = self._interned = None
        self._depth, self._last_place = 0, (1, None)

    def getPublicId(self) -> Any:
        return self._source.getPublicId()

    def getSystemId(self) -> Any:
        return self._source.getSystemId()

    def getLineNumber(self) -> Any:
        return self._parser.ErrorLineNumber if self._parser else self._last_place[0]

    def getColumnNumber(self) -> Any:
        return self._parser.ErrorColumnNumber if self._parser else self._last_place[1]

    def getFeature(self, name: str) -> Any:
        if name == handler.feature_string_interning:
            return self._interned is not None
        if name in self._features or name in _LACKING:
            return self._features.get(name, 0)
        return super().getFeature(name)

    def setFeature(self, name: str, state: Any) -> None:
        if self._parsing:
            raise SAXNotSupportedException("Cannot set features while parsing")
        if name in self._features:
            self._features[name] = state
        elif name == handler.feature_string_interning:
            self._interned = (self._interned or {}) if state else None
        elif name not in _LACKING:
            super().setFeature(name, state)
        elif state:
            raise SAXNotSupportedException(_LACKING[name])

    def getProperty(self, name: str) -> Any:
        if name != handler.property_xml_string:
            return getattr(self, _FIELDS[name]) if name in _FIELDS else super().getProperty(name)
        if not self._parser:
            raise SAXNotSupportedException("XML string cannot be returned when not parsing")
        return self._parser.GetInputContext()

    def setProperty(self, name: str, value: Any) -> None:
        if name == handler.property_xml_string:
            raise SAXNotSupportedException(f"Property '{name}' cannot be set")
        if name not in _FIELDS:
            super().setProperty(name, value)
        setattr(self, _FIELDS[name], value)
        if self._parsing and name == handler.property_lexical_handler:
            self._connect_lexical()

    def setContentHandler(self, handler: Any) -> None:
        super().setContentHandler(handler)
        if self._parsing:
            self._connect_content()

    def _connect_content(self) -> None:
        self._parser.CharacterDataHandler = self._cont_handler.characters
        self._parser.ProcessingInstructionHandler = self._cont_handler.processingInstruction

    def _connect_lexical(self) -> None:
        methods = {
            "Comment": "comment",
            "StartCdataSection": "startCDATA",
            "EndCdataSection": "endCDATA",
            "EndDoctypeDecl": "endDTD",
        }
        for event, method in methods.items():
            setattr(self._parser, event + "Handler", None if self._lexical is None else getattr(self._lexical, method))
        self._parser.StartDoctypeDeclHandler = None if self._lexical is None else self.start_doctype_decl

    def reset(self) -> None:
        spaces = self._features[handler.feature_namespaces]
        parser = expat.ParserCreate(self._source.getEncoding(), " " if spaces else None, self._interned)
        self._parser, self._parsing, self._depth, parser.namespace_prefixes = parser, False, 0, spaces
        parser.StartElementHandler = self.start_element_ns if spaces else self.start_element
        parser.EndElementHandler = self.end_element_ns if spaces else self.end_element
        parser.StartNamespaceDeclHandler, parser.EndNamespaceDeclHandler = (
            self.start_namespace_decl,
            self.end_namespace_decl,
        )
        parser.UnparsedEntityDeclHandler, parser.NotationDeclHandler = self.unparsed_entity_decl, self.notation_decl
        parser.ExternalEntityRefHandler, parser.SkippedEntityHandler = (
            self.external_entity_ref,
            self.skipped_entity_handler,
        )
        parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_UNLESS_STANDALONE)
        self._connect_content()
        self._connect_lexical()

    def parse(self, source: Any) -> None:
        self._source = saxutils.prepare_input_source(source)
        with _Closer(self._source):
            self.reset()
            self._cont_handler.setDocumentLocator(ExpatLocator(self))
            super().parse(self._source)

    def prepareParser(self, source: Any) -> None:
        if (base := source.getSystemId()) is not None:
            self._parser.SetBase(base)

    def _parse(self, data: Any, final: bool) -> None:
        try:
            self._parser.Parse(data, final)
        except expat.error as error:
            self._err_handler.fatalError(SAXParseException(expat.ErrorString(error.code), error, self))

    def feed(self, data: Any, isFinal: bool = False) -> None:
        if not self._parsing:
            self.reset()
            self._parsing = True
            self._cont_handler.startDocument()
        self._parse(data, isFinal)

    def flush(self) -> None:
        if parser := self._parser:
            deferring = parser.GetReparseDeferralEnabled()
            parser.SetReparseDeferralEnabled(False)
            self._parse(b"", False)  # An error ends the document, so nothing need be restored after one.
            parser.SetReparseDeferralEnabled(deferring)

    def close(self) -> None:
        if not self._parser or self._depth:
            return
        with _Closer(self._source):
            try:
                self.feed(b"", True)
                self._cont_handler.endDocument()
            except BaseException:
                self._last_place = self.getLineNumber(), self.getColumnNumber()
                self._parser, self._parsing = None, False
                raise
            self._parser, self._parsing, self._last_place = None, False, (1, None)

    def start_element(self, name: str, attrs: dict) -> None:
        self._cont_handler.startElement(name, AttributesImpl(attrs))

    def end_element(self, name: str) -> None:
        self._cont_handler.endElement(name)

    def start_element_ns(self, name: str, attrs: dict) -> None:
        written = dict(map(_split, attrs))
        self._cont_handler.startElementNS(
            _split(name)[0], None, AttributesNSImpl(dict(zip(written, attrs.values())), written)
        )

    def end_element_ns(self, name: str) -> None:
        self._cont_handler.endElementNS(_split(name)[0], None)

    def start_namespace_decl(self, prefix: Any, uri: Any) -> None:
        self._cont_handler.startPrefixMapping(prefix, uri)

    def end_namespace_decl(self, prefix: Any) -> None:
        self._cont_handler.endPrefixMapping(prefix)

    def start_doctype_decl(self, name: str, sysid: Any, pubid: Any, has_internal_subset: int) -> None:
        self.getProperty(handler.property_lexical_handler).startDTD(name, pubid, sysid)

    def unparsed_entity_decl(self, name: str, base: Any, sysid: Any, pubid: Any, notation_name: str) -> None:
        self._dtd_handler.unparsedEntityDecl(name, pubid, sysid, notation_name)

    def notation_decl(self, name: str, base: Any, sysid: Any, pubid: Any) -> None:
        self._dtd_handler.notationDecl(name, pubid, sysid)

    def skipped_entity_handler(self, name: str, is_pe: int) -> None:
        self._cont_handler.skippedEntity("%" * is_pe + name)

    def external_entity_ref(self, context: Any, base: Any, sysid: Any, pubid: Any) -> int:
        if self._features[handler.feature_external_ges]:
            outer = self._parser, self._source, self._depth
            source = saxutils.prepare_input_source(
                self._ent_handler.resolveEntity(pubid, sysid), self.getSystemId() or ""
            )
            self._parser, self._source = self._parser.ExternalEntityParserCreate(context), source
            self._depth += 1
            try:
                with _Closer(source):
                    super().parse(source)
            except Exception:
                return 0
            self._parser, self._source, self._depth = outer
        return 1


def create_parser(*args: Any, **kwargs: Any) -> ExpatParser:
    return ExpatParser(*args, **kwargs)
