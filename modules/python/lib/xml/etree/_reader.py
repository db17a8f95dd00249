"""Builds trees from the events of the XML parser, which never reads an external entity."""

from __future__ import annotations

import pyexpat

from _etree import Relay, TreeBuilder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_UNDEFINED_ENTITY = 11


class ParseError(SyntaxError):
    """The text is not XML. Its code is Expat's, and its position a line and a column."""

    __module__ = "xml.etree.ElementTree"


def _parse_error(message: str, code: int, line: int, column: int) -> ParseError:
    error = ParseError(f"{message}: line {line}, column {column}")
    error.code, error.position = code, (line, column)
    return error


class XMLParser:
    """Calls the methods of a target for what it is fed."""

    version = "Expat {}.{}.{}".format(*pyexpat.version_info)

    def __init__(self, *, target: Any = None, encoding: str | None = None) -> None:
        self.target = target = TreeBuilder() if target is None else target
        self.entity, self._data = {}, getattr(target, "data", None) or len
        self._on_doctype, self._on_close = getattr(target, "doctype", None), getattr(target, "close", None)
        relay = self._relay = Relay(target)
        parser = self.parser = pyexpat.ParserCreate(encoding, "}")
        parser.buffer_text = type(target) is TreeBuilder
        parser.StartElementHandler, parser.EndElementHandler = relay.start, relay.end
        parser.CharacterDataHandler = self._data
        parser.CommentHandler, parser.ProcessingInstructionHandler = relay.comment, relay.pi
        parser.StartNamespaceDeclHandler, parser.EndNamespaceDeclHandler = relay.start_ns, relay.end_ns
        parser.StartDoctypeDeclHandler, parser.DefaultHandlerExpand = self._doctype, self._unhandled

    def _doctype(self, name: str, system: str | None, public: str | None, has_subset: int) -> None:
        if self._on_doctype:
            self._on_doctype(name, public, system)
        elif hasattr(self, "doctype"):
            import warnings

            message = (
                "The doctype() method of XMLParser is ignored.  Define doctype() method on the TreeBuilder target."
            )
            warnings.warn(message, RuntimeWarning, stacklevel=3)

    def _unhandled(self, text: str) -> None:
        if text.startswith("&"):
            if (value := self.entity.get(text[1:-1])) is None:
                line, column = self.parser.ErrorLineNumber, self.parser.ErrorColumnNumber
                raise _parse_error(f"undefined entity {text[:100]}", _UNDEFINED_ENTITY, line, column)
            self._data(value)

    def _parse(self, data: Any, final: bool) -> None:
        try:
            self.parser.Parse(data, final)
        except pyexpat.error as error:
            fault = _parse_error(pyexpat.ErrorString(error.code), error.code, error.lineno, error.offset)
        else:
            return
        raise fault

    def feed(self, data: Any) -> None:
        self._parse(data, False)

    def flush(self) -> None:
        """Parse what has been put off until more input arrives."""
        deferring = self.parser.GetReparseDeferralEnabled()
        self.parser.SetReparseDeferralEnabled(False)
        self._parse(b"", False)  # An error ends the document, so nothing need be restored after one.
        self.parser.SetReparseDeferralEnabled(deferring)

    def close(self) -> Any:
        self._parse(b"", True)
        return self._on_close() if self._on_close else None
