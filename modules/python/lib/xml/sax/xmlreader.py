"""Base classes for SAX readers, their sources, and the attributes of elements."""

from __future__ import annotations

from xml.sax import handler
from xml.sax._exceptions import SAXNotRecognizedException, SAXNotSupportedException

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _getter(field: str) -> Any:
    return lambda self: getattr(self, field)


def _unknown(kind: str, name: str) -> Exception:
    return SAXNotRecognizedException(f"{kind} '{name}' not recognized")


def _abstract(name: str = "This method") -> Exception:
    return NotImplementedError(f"{name} must be {'implemented' if ' ' in name else 'overridden'}!")


class XMLReader:
    """Reads a document and calls its handlers."""

    # Readers in other packages use these four fields.
    def __init__(self) -> None:
        self._cont_handler, self._err_handler = handler.ContentHandler(), handler.ErrorHandler()
        self._dtd_handler, self._ent_handler = handler.DTDHandler(), handler.EntityResolver()

    getContentHandler, getErrorHandler = _getter("_cont_handler"), _getter("_err_handler")
    getDTDHandler, getEntityResolver = _getter("_dtd_handler"), _getter("_ent_handler")

    def setContentHandler(self, handler: Any) -> None:
        self._cont_handler = handler

    def setErrorHandler(self, handler: Any) -> None:
        self._err_handler = handler

    def setDTDHandler(self, handler: Any) -> None:
        self._dtd_handler = handler

    def setEntityResolver(self, resolver: Any) -> None:
        self._ent_handler = resolver

    def parse(self, source: Any) -> None:
        raise _abstract()

    def setLocale(self, locale: Any) -> None:
        raise SAXNotSupportedException("Locale support not implemented")

    def getFeature(self, name: str) -> Any:
        raise _unknown("Feature", name)

    def setFeature(self, name: str, state: Any) -> None:
        raise _unknown("Feature", name)

    def getProperty(self, name: str) -> Any:
        raise _unknown("Property", name)

    def setProperty(self, name: str, value: Any) -> None:
        raise _unknown("Property", name)


class IncrementalParser(XMLReader):
    """A reader that can be fed a piece at a time."""

    def __init__(self, bufsize: int = 2**16) -> None:
        XMLReader.__init__(self)
        self._bufsize = bufsize

    def parse(self, source: Any) -> None:
        from xml.sax.saxutils import prepare_input_source

        self.prepareParser(source := prepare_input_source(source))
        text = source.getCharacterStream()
        read = (source.getByteStream() if text is None else text).read
        while piece := read(self._bufsize):
            self.feed(piece)
        self.close()

    def prepareParser(self, source: Any) -> None:
        raise _abstract("prepareParser")

    def feed(self, data: Any) -> None:
        raise _abstract()

    def close(self) -> None:
        raise _abstract()

    def reset(self) -> None:
        raise _abstract()


class Locator:
    """Says where in a document the current event is."""

    def getPublicId(self) -> Any:
        return None

    def getSystemId(self) -> Any:
        return None

    def getLineNumber(self) -> Any:
        return -1

    def getColumnNumber(self) -> Any:
        return -1


class InputSource:
    """Where a document comes from: a stream, or else its identifiers."""

    def __init__(self, system_id: Any = None) -> None:
        self.__system = system_id
        self.__public = self.__codec = self.__bytes = self.__text = None

    getSystemId, getPublicId = _getter("_InputSource__system"), _getter("_InputSource__public")
    getByteStream, getCharacterStream = _getter("_InputSource__bytes"), _getter("_InputSource__text")
    getEncoding = _getter("_InputSource__codec")

    def setSystemId(self, system_id: Any) -> None:
        self.__system = system_id

    def setPublicId(self, public_id: Any) -> None:
        self.__public = public_id

    def setEncoding(self, encoding: Any) -> None:
        self.__codec = encoding

    def setByteStream(self, bytefile: Any) -> None:
        self.__bytes = bytefile

    def setCharacterStream(self, charfile: Any) -> None:
        self.__text = charfile


class AttributesImpl:
    """The attributes of an element, by name."""

    def __init__(self, attrs: Any) -> None:
        self._attrs = attrs

    def __len__(self) -> int:
        return len(self._attrs)

    def __contains__(self, name: Any) -> bool:
        return name in self._attrs

    def __getitem__(self, name: Any) -> str:
        return self._attrs[name]

    def get(self, name: Any, alternative: Any = None) -> Any:
        return self._attrs.get(name, alternative)

    def keys(self) -> list:
        return [*self._attrs.keys()]

    def values(self) -> list:
        return [*self._attrs.values()]

    def items(self) -> list:
        return [*self._attrs.items()]

    def copy(self) -> Any:
        return type(self)(self._attrs)

    def getType(self, name: Any) -> str:
        return "CDATA"

    def getNameByQName(self, name: Any) -> Any:
        if name in self._attrs:
            return name
        raise KeyError(name)

    def getValueByQName(self, name: Any) -> str:
        return self._attrs[self.getNameByQName(name)]

    getLength, getValue, getNames, getQNames, getQNameByName = __len__, __getitem__, keys, keys, getNameByQName


class AttributesNSImpl(AttributesImpl):
    """The attributes of an element, by namespace and local name."""

    def __init__(self, attrs: Any, qnames: Any) -> None:
        self._attrs, self._qnames = attrs, qnames

    def copy(self) -> Any:
        return type(self)(self._attrs, self._qnames)

    def getQNames(self) -> list:
        return [*self._qnames.values()]

    def getQNameByName(self, name: Any) -> Any:
        return self._qnames[name]

    def getNameByQName(self, name: Any) -> Any:
        if found := [pair for pair, written in self._qnames.items() if written == name]:
            return found[0]
        raise KeyError(name)
