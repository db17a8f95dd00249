"""An incremental XML parser that never reads an external entity."""

from __future__ import annotations

import codecs
import re
from xml.etree._element import Comment, Element, ProcessingInstruction

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# Entities may add this many characters, or a hundred times the input if that is more, as in Expat.
_EXPANSION_ALLOWANCE = 8 << 20
_NAME = r"(?:[^\W\d]|:)[-.:\w\xb7\u0300-\u036f]*"
_START = re.compile(rf"<({_NAME})")
_END = re.compile(rf"</({_NAME})\s*")
_ATTRIBUTE = re.compile(rf"""\s+({_NAME})\s*=\s*(?:"([^<"]*)"|'([^<']*)')""")
_CLOSE = re.compile(r"\s*(/?)>")
_VALID_PART = re.compile(rf"""(?:\s+(?:{_NAME}\s*(?:=\s*(?:"[^<"]*|'[^<']*)?)?)?|/)?""")
_REFERENCE = re.compile(rf"&(?:(#[0-9]+|#x[0-9A-Fa-f]+|{_NAME})(;)?)?")
_TEXT = re.compile(r"[^<&]+")
_FORBIDDEN = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_QUOTED = r"""(?:"[^"]*"|'[^']*')"""
_DOCTYPE = rf"""(?s)<!DOCTYPE\s+({_NAME})((?:{_QUOTED}|[^\[>"'])*+)(?:\[((?:<!--.*?-->|{_QUOTED}|[^\]"'])*+)\]\s*)?>"""
_PREDEFINED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "apos": "'"}
_MESSAGES = {
    2: "syntax error",
    3: "no element found",
    4: "not well-formed (invalid token)",
    5: "unclosed token",
    7: "mismatched tag",
    8: "duplicate attribute",
    9: "junk after document element",
    11: "undefined entity",
    12: "recursive entity reference",
    13: "asynchronous entity",
    14: "reference to invalid character number",
    17: "XML or text declaration not at start of entity",
    20: "unclosed CDATA section",
    27: "unbound prefix",
    43: "limit on input amplification factor (from DTD and entities) breached",
}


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


class XMLParser:
    """Calls the methods of a target for what it is fed."""

    def __init__(self, *, target: Any = None, encoding: str | None = None) -> None:
        self.target, self.entity = TreeBuilder() if target is None else target, {}
        self._encoding, self._decoder, self._undecoded = encoding, None, b""
        self._text, self._line, self._column, self._received, self._expanded = "", 1, 0, 0, 0
        self._open, self._prefixes = [], {"xml": "http://www.w3.org/XML/1998/namespace", "": ""}
        self._entities, self._expanding, self._defaults, self._origin = {}, [], {}, 0
        self._seen_root, self._after_return = False, False
        self._listener: Any = None

    def _emit(self, event: str, *args: Any) -> None:
        method = getattr(self.target, event, None)
        result = method(*args) if method else None
        if self._listener:
            self._listener(event, args if event == "start_ns" and result is None else result)

    def _position(self, at: int) -> tuple[int, int]:
        lines = self._text.count("\n", 0, at)
        return self._line + lines, at - self._text.rfind("\n", 0, at) - 1 + (0 if lines else self._column)

    def _error(self, code: int, at: int) -> ParseError:
        line, column = self._position(self._origin if self._expanding else at)
        error = ParseError(f"{_MESSAGES[code]}: line {line}, column {column}")
        error.code, error.position = code, (line, column)
        return error

    def _decode(self, data: bytes, final: bool) -> str:
        if self._decoder is None:
            data = self._undecoded = self._undecoded + data
            if b">" not in data and not final:
                return ""
            declared = re.match(rb"""<\?xml[^>]*\sencoding\s*=\s*["']([-.\w]+)""", data)
            wide = {b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16", b"<\0": "utf-16-le", b"\0<": "utf-16-be"}.get(
                data[:2]
            )
            name = self._encoding or wide or (declared[1].decode() if declared else "utf-8")
            self._decoder = codecs.getincrementaldecoder(name)("surrogateescape")
        return self._decoder.decode(data, final)  # type: ignore[union-attr]

    def feed(self, data: Any) -> None:
        self._consume(data if isinstance(data, str) else self._decode(bytes(memoryview(data)), False), False)

    def flush(self) -> None:
        """Do nothing: parsing is never put off."""

    def close(self) -> Any:
        self._consume(self._decode(b"", True), True)
        if self._open or not self._seen_root:
            raise self._error(3, 0)
        return self.target.close() if hasattr(self.target, "close") else None

    def _consume(self, text: str, final: bool) -> None:
        if text:
            text = text.removeprefix("\n" if self._after_return else "" if self._received else "\ufeff")
            self._after_return = text.endswith("\r")
        self._received += len(text)
        self._text += text.replace("\r\n", "\n").replace("\r", "\n")
        if bad := _FORBIDDEN.search(self._text):
            self._content(self._text[: bad.start()], False)
            raise self._error(4, bad.start())
        used = self._content(self._text, final)
        (self._line, self._column), self._text = self._position(used), self._text[used:]

    def _content(self, text: str, final: bool) -> int:
        at = 0
        while at < len(text):
            if not (stop := self._markup(text, at) if text[at] == "<" else self._characters(text, at, final)):
                if final:
                    raise self._error(20, len(text)) if text.startswith("<![CDATA[", at) else self._error(5, at)
                break
            at = stop
        return at

    # Each of the following returns where its construct stops, or 0 if it needs more text.

    def _characters(self, text: str, at: int, final: bool) -> int:
        found: Any = _TEXT.match(text, at) or _REFERENCE.match(text, at)
        run = found[0]
        if not self._open:
            if stray := run.lstrip(" \t\n"):
                raise self._error(
                    9 if self._seen_root else 2 if re.match(r"[-.:\w]+(\s|$)", stray) else 4, found.end() - len(stray)
                )
        elif run[0] != "&":
            if "]]>" in run:
                raise self._error(4, at + run.index("]]>") + 2)
            self._emit("data", run)
        elif not found[2] and text[found.end() :][:3] in ("", "#", "#x"):
            return 0
        else:
            self._emit("data", self._resolve(found, 0, self._entity_content))
        return found.end()

    def _entity_content(self, text: str) -> str:
        depth = len(self._open)
        self._content(text, True)
        if len(self._open) != depth:
            raise self._error(13, 0)
        return ""

    def _resolve(self, found: Any, offset: int, expand: Callable) -> str:
        name, at = found[1], offset + found.start()
        if not found[2]:
            raise self._error(4, offset + found.end())
        if name[0] == "#":
            code = int(name[2:], 16) if name[1] == "x" else int(name[1:])
            if code > 0x10FFFF or _FORBIDDEN.match(chr(code)):
                raise self._error(14, at)
            return chr(code)
        if name in _PREDEFINED or name not in self._entities:
            if (known := _PREDEFINED.get(name, self.entity.get(name))) is None:
                raise self._error(11, at)
            return known
        self._origin = self._origin if self._expanding else at
        self._expanded += len(self._entities[name]) + 20  # Even an empty entity costs something.
        if name in self._expanding or self._expanded > max(_EXPANSION_ALLOWANCE, 100 * self._received):
            raise self._error(12 if name in self._expanding else 43, at)
        self._expanding.append(name)
        text = expand(self._entities[name])
        self._expanding.pop()
        return text

    def _attribute_text(self, text: str, at: int = 0) -> str:
        text = text.replace("\n", " ").replace("\t", " ")
        return (
            _REFERENCE.sub(lambda found: self._resolve(found, at, self._attribute_text), text) if "&" in text else text
        )

    def _markup(self, text: str, at: int) -> int:
        if found := _START.match(text, at):
            return self._start_tag(text, found)
        if found := _END.match(text, at):
            if found.end() == len(text):
                return 0
            if not self._open or text[found.end()] != ">":
                raise self._error(4, found.end() if self._open else at + 1)
            if self._open[-1][0] != found[1]:
                raise self._error(7, at + 2)
            self._end_tag()
            return found.end() + 1
        for opening, closing in ("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"):
            if text.startswith(opening, at):
                if (stop := text.find(closing, at + len(opening))) < 0:
                    return 0
                self._section(opening, text[at + len(opening) : stop], at)
                return stop + len(closing)
        if text.startswith("<!DOCTYPE", at) and not self._seen_root:
            return self._doctype(text, at)
        if any(opening.startswith(text[at : at + 9]) for opening in ("</", "<!--", "<![CDATA[", "<!DOCTYPE")):
            return 0
        raise self._error(4, at + 1 + (text[at + 1] in "/!"))

    def _section(self, opening: str, body: str, at: int) -> None:
        if opening == "<!--":
            if "--" in body + "-":
                raise self._error(4, at + 6 + (body + "-").index("--"))
            self._emit("comment", body)
        elif opening != "<?":
            if not self._open:
                raise self._error(9 if self._seen_root else 2, at)
            self._emit("data", body)
        elif not (found := re.fullmatch(rf"(?s)({_NAME})(?:\s+(.*))?", body)):
            raise self._error(4, at + 2)
        elif found[1] != "xml":
            self._emit("pi", found[1], found[2] or "")
        elif self._position(at) != (1, 0):
            raise self._error(9 if self._seen_root and not self._open else 17, at)

    def _doctype(self, text: str, at: int) -> int:
        if not (found := re.compile(_DOCTYPE).match(text, at)):
            return 0
        if identifiers := [quoted[1:-1] for quoted in re.findall(_QUOTED, found[2])]:
            self._emit("doctype", found[1], *[None, *identifiers][-2:])
        declaration = rf"""(?s)<!--.*?-->|<!(ENTITY|ATTLIST)\s+({_NAME})\s+((?:{_QUOTED}|[^>"'])*+)>"""
        for kind, name, body in re.findall(declaration, found[3] or ""):
            if kind == "ATTLIST":
                for key, value in re.findall(rf"({_NAME})\s+(?:\w+|\([^)]*\))\s+(?:#FIXED\s+)?({_QUOTED})", body):
                    self._defaults.setdefault(name, {}).setdefault(key, self._attribute_text(value[1:-1], at))
            elif body.startswith(("'", '"')):  # Anything else is external.
                value = _REFERENCE.sub(
                    lambda ref: self._resolve(ref, at, str) if ref[0][1:2] == "#" else ref[0], body.rstrip()[1:-1]
                )
                self._entities.setdefault(name, value)
        return found.end()

    def _qualified(self, name: str, at: int) -> str:
        prefix, _, local = name.rpartition(":")
        if prefix not in self._prefixes:
            raise self._error(27, at)
        return f"{{{self._prefixes[prefix]}}}{local}" if self._prefixes[prefix] else local

    def _start_tag(self, text: str, opening: Any) -> int:
        name, start, at, written = opening[1], opening.start(), opening.end(), {}
        if self._seen_root and not self._open:
            raise self._error(9, start)
        while found := _ATTRIBUTE.match(text, at):
            if found[1] in written:
                raise self._error(8, found.start(1))
            group = 3 if found[2] is None else 2
            written[found[1]], at = self._attribute_text(found[group], found.start(group)), found.end()
        if not (close := _CLOSE.match(text, at)):
            if (at := _VALID_PART.match(text, at).end()) == len(text) or text[at:] == "/":  # type: ignore[union-attr]
                return 0
            raise self._error(4, at)
        for key, value in self._defaults.get(name, {}).items():
            written.setdefault(key, value)
        declared = {key[6:]: written.pop(key) for key in list(written) if key == "xmlns" or key.startswith("xmlns:")}
        outer, self._seen_root = self._prefixes, True
        for prefix, uri in declared.items():
            self._emit("start_ns", prefix, uri)
        self._prefixes = outer | declared if declared else outer
        tag = self._qualified(name, start)
        self._open.append((name, tag, outer, declared))
        self._emit(
            "start", tag, {self._qualified(key, start) if ":" in key else key: value for key, value in written.items()}
        )
        if close[1]:
            self._end_tag()
        return close.end()

    def _end_tag(self) -> None:
        _, tag, self._prefixes, declared = self._open.pop()
        self._emit("end", tag)
        for prefix in reversed(declared):
            self._emit("end_ns", prefix)
