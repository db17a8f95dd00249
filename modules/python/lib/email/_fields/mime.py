"""The headers of MIME (RFC 2045), and their parameters (RFC 2231)."""

from __future__ import annotations

import re

from .. import errors
from .._text import has_raw_bytes
from ..errors import InvalidHeaderDefect as Invalid
from .tokens import MIME_TOKEN, Mismatch, Tokens, meaning
from .tree import Node, quoted, run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NAME = re.compile(r"([^*'%]+)(?:\*([0-9]+))?(\*)?")
_PREFIX = re.compile(r"([^'% ]*)'([^'% ]*)'")


class _Section:
    """One name=value, which may be a piece of a longer value."""

    def __init__(self, tokens: Tokens, defects: list) -> None:
        parts = tokens.padded("atom")
        if not (name := _NAME.fullmatch(meaning(parts))):
            raise Mismatch
        self.name, self.number, self.extended = name[1], int(name[2] or 0), bool(name[3])
        self.charset, self.text = "us-ascii", ""
        if tokens.kind in (";", "end") and name[0] == name[1]:
            defects.append(Invalid(f"Parameter contains name ({self.name}) but no value"))
            return
        if name[2] and name[2] != str(self.number):
            defects.append(Invalid("section number has an invalid leading 0"))
        tokens.need("=")
        was_quoted = tokens.next_kind == "quoted"
        parts += (value := tokens.padded("atom", "quoted"))
        self.text = meaning(value)
        if self.extended:
            self._read_prefix(was_quoted, defects)
        elif not was_quoted:
            self._read_bare(defects)
        defects += run(parts).all_defects

    def _read_bare(self, defects: list) -> None:
        if prefix := _PREFIX.match(self.text):
            self.text = self.text[prefix.end() :]
        elif "'" in self.text:
            raise Mismatch
        if not (valid := re.match(r"[^*']*", self.text)[0]):  # type: ignore[index]
            raise Mismatch
        if valid != self.text:
            defects.append(Invalid(f"parameter with invalid trailing text {self.text[len(valid) :]!r}"))
            self.text = valid

    def _read_prefix(self, was_quoted: bool, defects: list) -> None:
        prefix = None if self.number else _PREFIX.match(self.text)
        if was_quoted and (prefix or self.number and re.fullmatch(r"[^][()<>@,:;\\\"/?=*' \t]+", self.text)):
            defects.append(Invalid("Quoted string value for extended parameter is invalid"))
        elif was_quoted:
            defects.append(
                Invalid("Parameter marked as extended but appears to have a quoted string value that is non-encoded")
            )
        if prefix:
            self.charset, self.text = prefix[1], self.text[prefix.end() :]
        elif not self.number:
            defects.append(
                Invalid(
                    "Apparent initial-extended-value but attribute was not marked as extended "
                    "or was not initial section"
                )
            )


def _unescape(data: bytes, charset: str, defects: list) -> str:
    reported = not data.isascii()  # By the tokenizer.
    data = re.sub(rb"%([0-9A-Fa-f]{2})", lambda found: bytes([int(found[1], 16)]), data)
    try:
        text = data.decode(charset, "surrogateescape")
    except (LookupError, ValueError):
        text = data.decode("ascii", "surrogateescape")
    if has_raw_bytes(text) and not reported:
        defects.append(errors.UndecodableBytesDefect())
    return text


def _join(sections: list[_Section], defects: list) -> str:
    first, *others = sections = sorted(sections, key=lambda section: section.number)
    if others and not first.extended and others[0].number == 0:
        defects.append(Invalid("duplicate parameter name; duplicate(s) ignored"))
        sections = [first]
    pieces: list[str] = []
    for section in sections:
        if section.number != len(pieces):
            if not section.extended:
                defects.append(Invalid("duplicate parameter name; duplicate ignored"))
                continue
            defects.append(Invalid("inconsistent RFC2231 parameter numbering"))
        text = section.text
        if section.extended:
            text = _unescape(text.encode("utf-8", "surrogateescape"), first.charset, defects)
        pieces.append(text)
    return "".join(pieces)


def _parameters(tokens: Tokens) -> tuple[list[Node], dict[str, str]]:
    """Read from the first semicolon on."""
    if not tokens.take(";"):
        return [], {}
    named: dict[str, list[_Section]] = {}
    defects: list = []
    while tokens.kind != "end":
        start, found = tokens.at, []
        try:
            section = _Section(tokens, found)
            named.setdefault(section.name, []).append(section)
            if rest := tokens.until(";"):
                found.append(Invalid(f"parameter with invalid trailing text {run(rest).text!r}"))
        except Mismatch:
            tokens.at = start
            if tokens.next_kind == ";":
                found = [Invalid("parameter entry with no content")]
            else:
                found = [] if tokens.next_kind == "end" else None
            text = run(tokens.until(";")).text
            found = [Invalid(f"invalid parameter {text!r}")] if found is None else found
        defects += found
        tokens.take(";")
    values = {name: _join(sections, defects) for name, sections in named.items()}
    text = ";".join([f" {name}={quoted(value)}" if value else f" {name}" for name, value in values.items()])
    node = Node("parameters", text, "", (), defects)
    node.value = values
    return [Node(";", ";"), node], values


def _finish(tokens: Tokens, parts: list[Node], problem: str | None, *value: Any) -> Node:
    head = run(parts + tokens.until(";"))
    tail, values = _parameters(tokens)
    nodes = [*head.parts, *tail]
    text = "".join([node.text for node in nodes])
    return Node("fixed", text, (*value, values), nodes, [Invalid(problem)] if problem else ())


def _rest(tokens: Tokens) -> str:
    return "".join([token.text for token in tokens.tokens[tokens.at :]])


def content_type(text: str) -> Node:
    """Return a tree whose value is the main type, the subtype and the parameters."""
    tokens, parts, kind, problem = Tokens(text, MIME_TOKEN), [], ("text", "plain"), None
    if not text:
        return Node(
            "run", "", (*kind, {}), (), [errors.HeaderMissingRequiredValue("Missing content type specification")]
        )
    if tokens.next_kind != "atom":
        return _finish(tokens, parts, f"Expected content maintype but found {text!r}", *kind)
    parts += (main := tokens.padded("atom"))
    if tokens.kind != "/":
        return _finish(tokens, parts, "Invalid content type", *kind)
    parts.append(tokens.need("/"))
    if tokens.next_kind != "atom":
        return _finish(tokens, parts, f"Expected content subtype but found {_rest(tokens)!r}", *kind)
    parts += (sub := tokens.padded("atom"))
    if tokens.kind in (";", "end"):
        kind = meaning(main).lower(), meaning(sub).lower()
    else:
        problem = f"Only parameters are valid after content type, but found {_rest(tokens)!r}"
    return _finish(tokens, parts, problem, *kind)


def content_disposition(text: str) -> Node:
    """Return a tree whose value is the disposition and the parameters."""
    tokens, problem = Tokens(text, MIME_TOKEN), None
    if not text:
        return Node("run", "", (None, {}), (), [errors.HeaderMissingRequiredValue("Missing content disposition")])
    if tokens.next_kind != "atom":
        return _finish(tokens, [], f"Expected content disposition but found {text!r}", None)
    parts = tokens.padded("atom")
    if tokens.kind not in (";", "end"):
        problem = f"Only parameters are valid after content disposition, but found {_rest(tokens)!r}"
    return _finish(tokens, parts, problem, meaning(parts).lower())


def transfer_encoding(text: str) -> Node:
    """Return a tree whose value is the name of the encoding."""
    tokens, parts = Tokens(text, MIME_TOKEN), []
    defects: list = []
    if not text:
        defects.append(errors.HeaderMissingRequiredValue("Missing content transfer encoding"))
    elif tokens.next_kind == "atom":
        parts = tokens.padded("atom")
    else:
        defects.append(Invalid(f"Expected content transfer encoding but found {text!r}"))
    if rest := tokens.until():
        defects.append(Invalid("Extra text after content transfer encoding"))
    tree = run(parts + rest, defects)
    tree.value = meaning(parts).lower() or "7bit"
    return tree


def _version(tokens: Tokens, defects: list) -> tuple:
    tokens.take("gap")
    if tokens.kind == "end":
        defects.append(errors.HeaderMissingRequiredValue("Missing MIME version number (eg: 1.0)"))
        return None, None
    major = meaning(tokens.until(".", "gap"))
    if not major.isdecimal():
        defects.append(Invalid(f"Expected MIME major version number but found {major!r}"))
    tokens.take("gap")
    if not tokens.take(".") or tokens.next_kind == "end":
        if not major.isdecimal():
            return None, None
        defects.append(Invalid("Incomplete MIME version; found only major number"))
        return None, None
    tokens.take("gap")
    minor = meaning(tokens.until("gap"))
    if not minor.isdecimal():
        defects.append(Invalid(f"Expected MIME minor version number but found {minor!r}"))
    if tokens.next_kind != "end":
        defects.append(Invalid("Excess non-CFWS text after MIME version"))
    return (int(major), int(minor)) if major.isdecimal() and minor.isdecimal() else (None, None)


def version(text: str) -> Node:
    """Return a tree whose value is the major and the minor number."""
    tokens = Tokens(text)
    tree = run(tokens.tokens)
    tree.value = _version(tokens, tree.defects)
    return tree
