"""Reads a pattern that has compiled, and so has no faults, into the tree of re._parser."""

from __future__ import annotations

import re
from re import _constants as op  # type: ignore[attr-defined]
from re._parser import SubPattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CODED = r"\\(?:x..|u....|U........|N\{[^}]*\}|0[0-7]{0,2}|[0-7]{3}"
_MEMBER = re.compile(_CODED + r"|[0-7]{1,2}|.)|.", re.DOTALL)
_ATOM = re.compile(_CODED + r"|[0-9]{1,2}|.)|.", re.DOTALL)
_COUNT = re.compile(r"(?:([*+?])|\{(?!\})([0-9]*)(,?)([0-9]*)\})([?+]?)")
_COMMENT = re.compile(r"\(\?#(?:\\.|[^)])*\)|\(\?[a-zL]+\)", re.DOTALL)  # Or global flags, which are known.
_LAYOUT = re.compile(r"[ \t\n\r\v\f]+|#(?:\\.|[^\n])*", re.DOTALL)
_OPENING = re.compile(r"\((?:\?(P<[^>]*>|P=[^)]*|\([^)]*\)|<?[=!]|>|[-a-zL]*:))?")

_CLASSES = {
    "\\" + letter: (op.CATEGORY, getattr(op, "CATEGORY_" + name))
    for letter, name in zip("dDsSwW", "DIGIT NOT_DIGIT SPACE NOT_SPACE WORD NOT_WORD".split())
}
_PLACES = {"^": op.AT_BEGINNING, "$": op.AT_END, r"\A": op.AT_BEGINNING_STRING, r"\Z": op.AT_END_STRING}
_PLACES |= {r"\b": op.AT_BOUNDARY, r"\B": op.AT_NON_BOUNDARY}
_BOUNDS = {"*": (0, op.MAXREPEAT), "+": (1, op.MAXREPEAT), "?": (0, 1)}
_GREED = {"": op.MAX_REPEAT, "?": op.MIN_REPEAT, "+": op.POSSESSIVE_REPEAT}


def _code(text: str) -> int:
    """Return the character that a token stands for."""
    if len(text) == 1 or text[1] not in "abfnrtvxuUN01234567":
        return ord(text[-1])
    return int(text[1:], 8) if text[1].isdigit() else ord(text.encode().decode("unicode_escape"))


def _flags(letters: str) -> int:
    return sum({int(getattr(re, letter.upper())) for letter in letters})


def _as_members(items: list) -> list | None:
    """Return the members of the set that matches what these items do, if there is one."""
    if len(items) != 1:
        return None
    kind, value = items[0]
    return items if kind is op.LITERAL else value if kind is op.IN and value[0][0] is not op.NEGATE else None


class Reader:
    def __init__(self, pattern: str | bytes, state: Any) -> None:
        self._text = pattern if isinstance(pattern, str) else pattern.decode("latin-1")
        self._state, self._at, self._groups = state, 0, 0

    def _take(self, token: re.Pattern) -> Any:
        if found := token.match(self._text, self._at):
            self._at = found.end()
        return found

    def _skip(self, text: str) -> bool:
        found = self._text.startswith(text, self._at)
        self._at += found
        return found

    def _tree(self, items: list) -> SubPattern:
        return SubPattern(self._state, items)

    def _alternatives(self, verbose: bool) -> list[list]:
        """Read up to and past a closing parenthesis, or to the end."""
        options: list[list] = [[]]  # Each holds, for each atom, its items: a bare group has any number.
        while self._at < len(self._text) and not self._skip(")"):
            atoms = options[-1]
            if self._take(_COMMENT) or verbose and self._take(_LAYOUT):
                continue
            if self._skip("|"):
                options.append([])
            elif count := self._take(_COUNT):
                sign, low, comma, high, greed = count.groups()
                bounds = _BOUNDS.get(sign) or (
                    int(low or 0),
                    int(high) if high else op.MAXREPEAT if comma else int(low),
                )
                atoms[-1] = [(_GREED[greed], (*bounds, self._tree(atoms[-1])))]
            elif opening := self._take(_OPENING):
                atoms.append(self._group(opening[1], verbose))
            else:
                atoms.append([self._set() if self._skip("[") else self._atom(self._take(_ATOM)[0])])
        return [[item for atom in atoms for item in atom] for atoms in options]

    def choice(self, verbose: bool) -> SubPattern:
        """Read alternatives. What they all start with comes first, and single characters become a set."""
        options = self._alternatives(verbose)
        if len(options) == 1:
            return self._tree(options[0])
        shared = []
        for column in zip(*options):
            if column.count(column[0]) < len(column):
                break
            shared.append(column[0])
        rests = [option[len(shared) :] for option in options]
        sets: list = [_as_members(rest) for rest in rests]
        if all(sets):
            return self._tree([*shared, (op.IN, list({member: None for members in sets for member in members}))])
        return self._tree([*shared, (op.BRANCH, (None, [self._tree(rest) for rest in rests]))])

    def _number(self, name: str) -> int:
        return self._state.groupdict.get(name) or int(name)

    def _group(self, kind: str | None, verbose: bool) -> list:
        if kind is None or kind.startswith("P<"):
            number = self._groups = self._groups + 1
            body = self._state.groups_read[number] = self.choice(verbose)
            return [(op.SUBPATTERN, (number, 0, 0, body))]
        if kind.startswith("P="):
            self._skip(")")
            return [(op.GROUPREF, self._number(kind[2:]))]
        if kind.startswith("("):
            yes, no, *_ = *map(self._tree, self._alternatives(verbose)), None
            return [(op.GROUPREF_EXISTS, (self._number(kind[1:-1]), yes, no))]
        if kind.endswith(":"):
            on, _, off = kind[:-1].partition("-")
            body = self.choice((verbose or "x" in on) and "x" not in off)
            return [(op.SUBPATTERN, (None, _flags(on), _flags(off), body))] if on or off else body.data
        body = self.choice(verbose)
        if kind == ">":
            return [(op.ATOMIC_GROUP, body)]
        if kind.endswith("!") and not body:
            return [(op.FAILURE, ())]
        return [(op.ASSERT if kind.endswith("=") else op.ASSERT_NOT, (-1 if kind[0] == "<" else 1, body))]

    def _atom(self, text: str) -> tuple:
        if text in _PLACES:
            return op.AT, _PLACES[text]
        if text in _CLASSES:
            return op.IN, [_CLASSES[text]]
        if len(text) in (2, 3) and text[1] in "123456789":
            return op.GROUPREF, int(text[1:])
        return (op.ANY, None) if text == "." else (op.LITERAL, _code(text))

    def _set(self) -> tuple:
        negated = self._skip("^")
        members: dict[tuple, None] = {}
        while not (members and self._skip("]")):
            text = self._take(_MEMBER)[0]
            if not self._text.startswith("-]", self._at) and self._skip("-"):
                members[op.RANGE, (_code(text), _code(self._take(_MEMBER)[0]))] = None
            else:
                members[_CLASSES.get(text) or (op.LITERAL, _code(text))] = None
        (kind, value), *others = members
        if kind is op.LITERAL and not others:
            return op.NOT_LITERAL if negated else op.LITERAL, value
        return op.IN, [(op.NEGATE, None)] * negated + list(members)
