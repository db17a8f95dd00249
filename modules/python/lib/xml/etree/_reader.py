"""Builds trees from the events of the XML parser, which never reads an external entity."""

from __future__ import annotations

import pyexpat
from xml.etree._element import Comment, Element, ProcessingInstruction

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_UNDEFINED_ENTITY = 11


class ParseError(SyntaxError):
    """The text is not XML. Its code is Expat's, and its position a line and a column."""

    __module__ = "xml.etree.ElementTree"


class TreeBuilder:
    """Makes elements of the events of a parser."""

    def __init__(
        self,
        element_factory: Any = None,
        *,
        comment_factory: Any = None,
        pi_factory: Any = None,
        insert_comments: bool = False,
        insert_pis: bool = False,
    ) -> None:
        self._element, self._comment, self._pi = (
            element_factory or Element,
            comment_factory or Comment,
            pi_factory or ProcessingInstruction,
        )
        self.insert_comments, self.insert_pis = insert_comments, insert_pis
        self._open, self._text, self._root, self._slot = [], [], None, None

    def _move(self, node: Any, field: str) -> Any:
        """Store the pending text, and say where the next goes."""
        if self._text and self._slot:
            setattr(*self._slot, "".join(self._text))  # type: ignore[call-arg]
        self._text, self._slot = [], (node, field)
        return node

    def data(self, data: str) -> None:
        self._text.append(data)

    def start(self, tag: Any, attrs: dict) -> Any:
        node = self._element(tag, attrs)
        if self._open:
            self._open[-1].append(node)
        elif self._root is None:
            self._root = node
        else:
            raise ParseError("multiple elements on top level")
        self._open.append(node)
        return self._move(node, "text")

    def end(self, tag: Any) -> Any:
        return self._move(self._open.pop(), "tail")

    def _aside(self, node: Any, insert: bool) -> Any:
        if insert and self._open:
            self._open[-1].append(self._move(node, "tail"))
        return node

    def comment(self, text: str) -> Any:
        return self._aside(self._comment(text), self.insert_comments)

    def pi(self, target: str, text: str | None = None) -> Any:
        return self._aside(self._pi(target, text), self.insert_pis)

    def close(self) -> Any:
        return self._root


class _Names(dict):
    """Maps the parser's uri}local to {uri}local."""

    def __missing__(self, name: str) -> str:
        full = self[name] = "{" + name if "}" in name else name
        return full


def _parse_error(message: str, code: int, line: int, column: int) -> ParseError:
    error = ParseError(f"{message}: line {line}, column {column}")
    error.code, error.position = code, (line, column)
    return error


class XMLParser:
    """Calls the methods of a target for what it is fed."""

    def __init__(self, *, target: Any = None, encoding: str | None = None) -> None:
        self.target, self.entity = TreeBuilder() if target is None else target, {}
        self.version = "Expat {}.{}.{}".format(*pyexpat.version_info)
        self._names, self._listener = _Names(), None
        self._methods = {
            event: getattr(self.target, event, None)
            for event in ("start", "end", "data", "comment", "pi", "start_ns", "end_ns", "doctype", "close")
        }
        parser = self.parser = pyexpat.ParserCreate(encoding, "}")
        parser.buffer_text = type(self.target) is TreeBuilder
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._methods["data"] or len
        parser.CommentHandler = lambda text: self._emit("comment", text)
        parser.ProcessingInstructionHandler = lambda target, text: self._emit("pi", target, text)
        parser.StartNamespaceDeclHandler = lambda prefix, uri: self._emit("start_ns", prefix or "", uri or "")
        parser.EndNamespaceDeclHandler = lambda prefix: self._emit("end_ns", prefix or "")
        parser.StartDoctypeDeclHandler, parser.DefaultHandlerExpand = self._doctype, self._unhandled

    def _emit(self, event: str, *args: Any) -> None:
        method = self._methods[event]
        result = method(*args) if method else None
        if self._listener:
            self._listener(event, args if event == "start_ns" and not method else result)

    def _start(self, tag: str, attrs: dict) -> None:
        names = self._names
        self._emit("start", names[tag], attrs and {names[key]: value for key, value in attrs.items()})

    def _end(self, tag: str) -> None:
        self._emit("end", self._names[tag])

    def _doctype(self, name: str, system: str | None, public: str | None, has_subset: int) -> None:
        if self._methods["doctype"]:
            self._emit("doctype", name, public, system)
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
            self._emit("data", value)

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
        return self._methods["close"]() if self._methods["close"] else None
