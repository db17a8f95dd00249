"""Lists of addresses, and message identifiers (RFC 5322, 3.4, 3.6.4 and 4.4)."""

from __future__ import annotations

from .. import errors
from ..errors import InvalidHeaderDefect as Invalid
from ..errors import ObsoleteHeaderDefect as Obsolete
from .tokens import Mismatch, Tokens, meaning, unstructured
from .tree import Node, run

Mailbox = tuple[str, str, str]  # The display name, the local part and the domain.
_WORDS = "atom", "quoted", "encoded"
_NOBODY = "", "", ""


def _phrase(tokens: Tokens) -> tuple[Node, str]:
    parts, start = [], tokens.at
    defects: list = []
    if tokens.next_kind not in _WORDS:
        defects.append(Invalid("phrase does not start with word"))
    while True:
        if tokens.next_kind in _WORDS:
            pieces = tokens.padded(*_WORDS)
            if [piece.kind for piece in pieces[-2:]] == ["encoded", "gap"] and tokens.kind == "encoded":
                if pieces[-1].text.isspace():
                    pieces[-1].text = pieces[-1].value = ""
                    pieces[-1].parts = ()
            parts.append(run(pieces))
        elif taken := tokens.take(".", "gap"):
            parts += taken
            defects.append(Obsolete("period in 'phrase'" if taken[0].kind == "." else "comment found without atom"))
        else:
            break
    read = tokens.tokens[start : tokens.at]
    name = [node.value for n, node in enumerate(read) if node.kind != "gap" or 0 < n < len(read) - 1]
    return run(parts, defects), "".join(name)


def _local_part(tokens: Tokens) -> tuple[Node, str]:
    parts = []
    while taken := tokens.take(*_WORDS, ".", "gap", "\\"):
        parts += taken
    kinds = [part.kind for part in parts if part.kind != "gap"]
    if not kinds:
        raise Mismatch
    flaws, text = [], []
    for before, kind in zip([None, *kinds], kinds):
        if kind == "\\":
            flaws.append("'\\' character outside of quoted-string/ccontent")
        elif before == kind == ".":
            flaws.append("invalid repeated '.'")
        elif before not in (None, ".") and kind != ".":
            flaws.append("missing '.' between words")
    flaws += [f"Invalid {end} '.' in local part" for end, n in (("leading", 0), ("trailing", -1)) if kinds[n] == "."]
    defects: list = []
    if flaws:
        defects = [*map(Invalid, ["local-part is not dot-atom, quoted-string, or obs-local-part", *flaws])]
    elif len(kinds) > 1 and ("quoted" in kinds or any(part.kind == "gap" for part in parts[1:-1])):
        defects.append(Obsolete("local-part is not a dot-atom (contains CFWS)"))
    for n, part in enumerate(parts):
        if part.kind != "gap" or 0 < n < len(parts) - 1 and "." not in (parts[n - 1].kind, parts[n + 1].kind):
            text.append(part.value)
    if not (value := "".join(text)).isascii():
        defects.insert(bool(defects), errors.NonASCIILocalPartDefect("local-part contains non-ASCII characters)"))
    return run(_tight(parts), defects, "address"), value


def _tight(parts: list[Node]) -> list[Node]:
    """Gather what lies between the outer gaps, so that it moves to a new line as a whole."""
    start, end = parts[0].kind == "gap", len(parts) - (parts[-1].kind == "gap")
    return [*parts[:start], run(parts[start:end]), *parts[end:]]


def _domain(tokens: Tokens) -> tuple[Node, str]:
    if tokens.next_kind == "literal":
        parts = tokens.padded("literal")
        return run(parts, kind="address"), meaning(parts)
    parts = tokens.padded("atom", "encoded")
    while tokens.kind == ".":
        parts += tokens.take(".") + tokens.padded("atom", "encoded")
    if tokens.kind == "@":
        raise Mismatch
    spaced = any(part.kind == "gap" for part in parts[1:-1])
    return run(_tight(parts), [Obsolete("domain is not a dot-atom (contains CFWS)")] * spaced, "address"), meaning(
        parts
    )


def _address(tokens: Tokens) -> tuple[Node, str, str]:
    left, user = _local_part(tokens)
    if not (sign := tokens.take("@")):
        return run([left], [Invalid("addr-spec local part with no domain")]), user, ""
    right, domain = _domain(tokens)
    return run([left, *sign, right]), user, domain


def _bracketed(tokens: Tokens) -> tuple[Node, str, str]:
    parts, user, domain = [*tokens.take("gap"), tokens.need("<")], "", ""
    defects: list = []
    if tokens.kind == ">":
        defects.append(Invalid("null addr-spec in angle-addr"))
    else:
        if tokens.next_kind in ("@", ","):
            while taken := tokens.take("gap", ",", "@"):
                parts += [*taken, _domain(tokens)[0]] if taken[0].kind == "@" else taken
            parts.append(tokens.need(":"))
            defects.append(Obsolete("obsolete route specification in angle-addr"))
        node, user, domain = _address(tokens)
        parts.append(node)
    if not tokens.take(">"):
        defects.append(Invalid("missing trailing '>' on angle-addr"))
    return run([*parts, Node(">", ">"), *tokens.take("gap")], defects), user, domain


def _mailbox(tokens: Tokens) -> tuple[Node, Mailbox]:
    start = tokens.at
    try:
        parts, name = [], ""
        if tokens.next_kind != "<":
            phrase, name = _phrase(tokens)
            parts.append(phrase)
        node, user, domain = _bracketed(tokens)
        return run([*parts, node]), (name, user, domain)
    except Mismatch:
        tokens.at = start
    node, user, domain = _address(tokens)
    return node, ("", user, domain)


def _entry(tokens: Tokens) -> tuple[Node, tuple[str | None, list[Mailbox]]]:
    """Read a group, or a mailbox as a group with no name."""
    start = tokens.at
    phrase, name = _phrase(tokens)
    if tokens.kind != ":":
        tokens.at = start
        node, mailbox = _mailbox(tokens)
        return node, (None, [mailbox])
    parts, members = [phrase, tokens.need(":")], []
    if tokens.next_kind in (";", "end"):
        parts += tokens.take("gap")
    else:
        node, members = _list(tokens, in_group=True)
        parts.append(node)
    defects = [] if tokens.take(";") else [Invalid("end of header in group")]
    return run([*parts, Node(";", ";"), *tokens.take("gap")], defects), (name, members)


def _list(tokens: Tokens, in_group: bool) -> tuple[Node, list]:
    parts, entries = [], []
    defects: list = []
    end, noun = (";", "mailbox") if in_group else ("end", "address")
    while tokens.kind not in (end, "end"):
        start = tokens.at
        if tokens.next_kind in (",", end, "end"):
            blank = tokens.kind == "gap" and not in_group
            defects.append(Obsolete("address-list entry with no content" if blank else f"empty element in {noun}-list"))
            parts += tokens.take("gap")
        else:
            try:
                node, entry = _mailbox(tokens) if in_group else _entry(tokens)
                nodes = [node]
            except Mismatch:
                tokens.at, nodes, entry = start, [], _NOBODY if in_group else (None, [_NOBODY])
            if rest := tokens.until(",", end):
                defects.append(Invalid(f"invalid {noun} in {noun}-list"))
            parts.append(run(nodes + rest))
            entries.append(entry)
            if nodes and rest and not in_group:
                entries.append((None, [_NOBODY]))
        if tokens.take(","):
            parts.append(Node("comma", ","))
    return run(parts, defects), entries


def address_list(text: str) -> Node:
    """Return a tree whose value lists the name and mailboxes of each group."""
    tree, tree.value = _list(Tokens(text), in_group=False)
    return tree


def _identifier(tokens: Tokens) -> Node:
    parts = [*tokens.take("gap"), tokens.need("<")]
    defects: list = []
    left, _ = _local_part(tokens)
    if left.defects or left.text.startswith('"'):
        left.defects = left.defects[1:]
        defects.append(Obsolete("obsolete id-left in msg-id"))
    parts.append(left)
    if tokens.kind == "@":
        parts += [tokens.need("@"), right := _domain(tokens)[0]]
        if " " in right.text:
            defects.append(Obsolete("obsolete id-right in msg-id"))
        if not tokens.take(">"):
            defects.append(Invalid("missing trailing '>' on msg-id"))
        parts.append(Node(">", ">"))
    else:
        defects.append(Invalid("msg-id with no id-right"))
        parts += tokens.take(">")
    return run(parts + tokens.take("gap"), defects, "identifier")


def message_id(text: str) -> Node:
    tokens = Tokens(text)
    try:
        node = _identifier(tokens)
    except Mismatch:
        node = unstructured(text)
        return run([Node("identifier", node.text)], [Invalid(f"Invalid msg-id: {text!r}"), *node.all_defects])
    rest = run(tokens.until()).text
    return run([node], [Invalid(f"Unexpected {rest!r}")] if rest else ())


def message_ids(text: str) -> Node:
    """Read identifiers, between which alone a line may break."""
    parts, defects, tokens = [], [], Tokens(text)
    while tokens.kind != "end":
        if tokens.take(","):
            defects.append(Invalid("comma in msg-id list"))
            parts.append(Node("space", " "))
            continue
        start = tokens.at
        try:
            parts.append(_identifier(tokens))
        except Mismatch:
            tokens.at = start
            if rest := run(tokens.until()).text:
                defects.append(Invalid(f"Invalid msg-id: {rest!r}"))
                parts.append(unstructured(rest))
    return run(parts, defects)


def lone_address(text: str) -> tuple[str, str]:
    """Return the local part and the domain of an address that must be flawless."""
    tokens = Tokens(text)
    try:
        node, user, domain = _address(tokens)
    except Mismatch:
        rest = run(tokens.until()).text
        wanted = "domain" if "@" in text[1:] else "local-part"
        raise errors.HeaderParseError(f"expected {wanted} but found {rest!r}") from None
    if tokens.kind != "end":
        raise ValueError(f"Invalid addr_spec; only '{node}' could be parsed from '{text}'")
    if node.all_defects:
        raise node.all_defects[0]
    return user, domain
