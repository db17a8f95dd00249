"""The Simple API for XML, version 2."""

from __future__ import annotations

import io
import sys
from xml.sax._exceptions import (
    SAXException,
    SAXNotRecognizedException,
    SAXNotSupportedException,
    SAXParseException,
    SAXReaderNotAvailable,
)
from xml.sax.handler import ContentHandler, ErrorHandler
from xml.sax.xmlreader import InputSource

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = [
    "ContentHandler", "ErrorHandler", "InputSource", "SAXException", "SAXNotRecognizedException",
    "SAXNotSupportedException", "SAXParseException", "SAXReaderNotAvailable", "default_parser_list",
    "make_parser", "parse", "parseString",
]  # fmt: skip

default_parser_list = ["xml.sax.expatreader"]
_STRICT = ErrorHandler()


def make_parser(parser_list: Iterable[str] = ()) -> Any:
    """Return a reader from the first of these modules, or of the default ones, that has one."""
    for name in (*parser_list, *default_parser_list):
        try:
            return __import__(name, fromlist=["create_parser"]).create_parser()
        except SAXReaderNotAvailable:
            continue
        except ImportError:
            if name in sys.modules:
                raise
    raise SAXReaderNotAvailable("No parsers found", None)


def parse(source: Any, handler: Any, errorHandler: Any = _STRICT) -> None:
    reader = make_parser()
    reader.setErrorHandler(errorHandler)
    reader.setContentHandler(handler)
    reader.parse(source)


def parseString(string: Any, handler: Any, errorHandler: Any = _STRICT) -> None:
    stream = io.StringIO(string) if isinstance(string, str) else io.BytesIO(string)
    parse(stream, handler, _STRICT if errorHandler is None else errorHandler)
