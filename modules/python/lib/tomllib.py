"""Reading TOML 1.0."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ("loads", "load", "TOMLDecodeError")

_SPACE, _BLANK = re.compile(r"[ \t]*"), re.compile(r"[ \t\n]*")
_BARE_KEY = re.compile(r"(?a)[-\w]+")
_COMMENT = re.compile(r"#[^\0-\x08\n-\x1f\x7f]*")
_PLAIN = re.compile(r"""[^\0-\x08\n-\x1f\x7f"'\\]*""")
_WORD = re.compile(r"true|false|[-+]?(?:inf|nan)")
_CLOCK = r"([01]\d|2[0-3]):([0-5]\d):([0-5]\d)(?:\.(\d+))?"
_TIME = re.compile("(?a)" + _CLOCK)
_DATE = re.compile(
    rf"(?a)(\d{{4}})-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])(?:[Tt ]{_CLOCK}([Zz]|[-+](?:[01]\d|2[0-3]):[0-5]\d)?)?"
)
_NUMBER = re.compile(
    r"(?a)0x[\dA-Fa-f](?:_?[\dA-Fa-f])*|0o[0-7](?:_?[0-7])*|0b[01](?:_?[01])*"
    r"|[-+]?(?:0|[1-9](?:_?\d)*)((?:\.\d(?:_?\d)*)?(?:[Ee][-+]?\d(?:_?\d)*)?)"
)
_ESCAPES = dict(zip('btnfr"\\', '\b\t\n\f\r"\\'))


class TOMLDecodeError(ValueError):
    """The document is not TOML."""


def _clock(hour: str, minute: str, second: str, fraction: str | None) -> tuple[int, int, int, int]:
    return int(hour), int(minute), int(second), int((fraction or "").ljust(6, "0")[:6])


class _Reader:
    def __init__(self, text: str, parse_float: Callable) -> None:
        self.text, self.at, self.parse_float = text, 0, parse_float
        # By identity: tables that a header or dotted keys defined, and values that were written whole.
        self.declared, self.dotted, self.sealed = set(), set(), set()

    def error(self, message: str) -> TOMLDecodeError:
        line, column = self.text.count("\n", 0, self.at) + 1, self.at - self.text.rfind("\n", 0, self.at)
        return TOMLDecodeError(
            f"{message} (at {f'line {line}, column {column}' if self.peek() else 'end of document'})"
        )

    def peek(self) -> str:
        return self.text[self.at : self.at + 1]

    def take(self, word: str) -> bool:
        found = self.text.startswith(word, self.at)
        self.at += found * len(word)
        return found

    def scan(self, pattern: Any) -> Any:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def skip(self, blank: Any) -> None:
        while self.scan(blank) and self.scan(_COMMENT):
            if self.peek() not in "\n":
                raise self.error(f"Found invalid character {self.peek()!r}")

    def document(self) -> dict:
        root = table = {}
        path = ()
        self.skip(_BLANK)
        while char := self.peek():
            if self.take("["):
                path, table = self.header(root, self.take("["))
            elif char in "\"'" or _BARE_KEY.match(char):
                self.pair(table, path)
            else:
                raise self.error("Invalid statement")
            self.skip(_SPACE)
            if self.peek() not in "\n":
                raise self.error("Expected newline or end of document after a statement")
            self.skip(_BLANK)
        return root

    def header(self, table: Any, is_array: bool) -> tuple:
        path = self.key()
        frozen = f"Cannot mutate immutable namespace {path}" if is_array else f"Cannot declare {path} twice"
        for depth, name in enumerate(path, 1):
            last = depth == len(path)
            table = table.setdefault(name, [] if last and is_array else {})
            if (
                id(table) in self.sealed
                or last
                and not is_array
                and (id(table) in self.declared or id(table) in self.dotted)
            ):
                raise self.error(frozen)
            if not isinstance(table, list if last and is_array else (dict, list)):
                raise self.error("Cannot overwrite a value")
            if last:
                self.declared.add(id(table))
                if is_array and isinstance(table, list):
                    table.append({})
            table = table[-1] if isinstance(table, list) else table
        if not self.take("]]" if is_array else "]"):
            raise self.error(
                "Expected ']]' at the end of an array declaration"
                if is_array
                else "Expected ']' at the end of a table declaration"
            )
        return path, table

    def key(self) -> tuple:
        names = []
        while not names or self.take("."):
            self.scan(_SPACE)
            if found := self.scan(_BARE_KEY):
                names.append(found[0])
            elif self.peek() in ("'", '"'):
                names.append(self.string(self.peek()))
            else:
                raise self.error("Invalid initial character for a key part")
            self.scan(_SPACE)
        return tuple(names)

    def pair(self, table: Any, path: tuple | None) -> None:
        """Read "key = value" into the table at path, which is None for an inline table."""
        key = self.key()
        if not self.take("="):
            raise self.error("Expected '=' after a key in a key/value pair")
        self.scan(_SPACE)
        value = self.value()
        for depth, name in enumerate(key[:-1], 1):
            table = table.setdefault(name, {})
            if id(table) in self.declared:
                raise self.error(f"Cannot redefine namespace {(path or ()) + key[:depth]}")
            if id(table) in self.sealed:
                raise self.error(f"Cannot mutate immutable namespace {key if path is None else path + key[:-1]}")
            if not isinstance(table, dict):
                raise self.error("Cannot overwrite a value")
            self.dotted.add(id(table))
        if key[-1] in table:
            raise self.error(f"Duplicate inline table key {key[-1]!r}" if path is None else "Cannot overwrite a value")
        table[key[-1]] = value
        if isinstance(value, (dict, list)):
            self.sealed.add(id(value))

    def value(self) -> Any:
        if (char := self.peek()) in ("'", '"'):
            return self.string(char * 3 if self.text.startswith(char * 3, self.at) else char)
        if self.take("["):
            return self.array()
        if self.take("{"):
            return self.inline_table()
        if found := _DATE.match(self.text, self.at) or _TIME.match(self.text, self.at):
            return self.moment(found)
        if not (found := self.scan(_WORD) or self.scan(_NUMBER)):
            raise self.error("Invalid value")
        if char in "tf":
            return char == "t"
        if found.re is _NUMBER and not found[1]:
            return int(found[0], 0)
        if isinstance(number := self.parse_float(found[0]), (dict, list)):
            raise ValueError("parse_float must not return dicts or lists")
        return number

    def moment(self, found: Any) -> Any:
        from datetime import UTC, date, datetime, time, timedelta, timezone

        parts = found.groups()
        try:
            value = time(*_clock(*parts)) if found.re is _TIME else date(*map(int, parts[:3]))
        except ValueError as error:
            raise self.error("Invalid date or datetime") from error
        self.at = found.end()
        if found.re is _TIME or not parts[3]:
            return value
        zone = parts[7] and UTC
        if zone and len(offset := parts[7]) > 1:
            zone = timezone(timedelta(hours=int(offset[:3]), minutes=int(offset[0] + offset[4:])))
        return datetime.combine(value, time(*_clock(*parts[3:7])), zone)  # type: ignore[arg-type]

    def array(self) -> list:
        items = []
        self.skip(_BLANK)
        while not self.take("]"):
            items.append(self.value())
            self.skip(_BLANK)
            if not self.take(",") and self.peek() != "]":
                raise self.error("Unclosed array")
            self.skip(_BLANK)
        return items

    def inline_table(self) -> dict:
        table = {}
        self.scan(_SPACE)
        while not self.take("}"):
            if table and not self.take(","):
                raise self.error("Unclosed inline table")
            self.pair(table, None)
            self.scan(_SPACE)
        return table

    def string(self, quote: str) -> str:
        pieces, long, literal = [], len(quote) == 3, quote[0] == "'"
        self.at += len(quote)
        if long:
            self.take("\n")
        if literal and self.text.find(quote, self.at) < 0:
            self.at = len(self.text)
            raise self.error(f"Expected {quote!r}")
        while True:
            pieces.append(self.scan(_PLAIN)[0])
            if self.take(quote):
                return "".join(pieces) + quote[0] * (long and self.take(quote[0]) + self.take(quote[0]))
            if not (char := self.peek()):
                raise self.error("Unterminated string")
            if char not in "\"'\\" and not (long and char == "\n"):
                raise self.error(f"{'Found invalid' if literal else 'Illegal'} character {char!r}")
            self.at += 1
            pieces.append(self.escape(long) if char == "\\" and not literal else char)

    def escape(self, long: bool) -> str:
        if long and self.scan(re.compile(r"[ \t]*\n[ \t\n]*")):
            return ""
        letter = self.peek()
        self.at += 1
        if letter in _ESCAPES:
            return _ESCAPES[letter]
        if letter not in ("u", "U"):
            raise self.error("Unescaped '\\' in a string")
        if not (digits := self.scan(re.compile("[0-9A-Fa-f]" * (4 if letter == "u" else 8)))):
            raise self.error("Invalid hex value")
        if (code := int(digits[0], 16)) > 0x10FFFF or 0xD800 <= code < 0xE000:
            raise self.error("Escaped character is not a Unicode scalar value")
        return chr(code)


def loads(s: str, /, *, parse_float: Callable = float) -> dict:
    return _Reader(s.replace("\r\n", "\n"), parse_float).document()


def load(fp: Any, /, *, parse_float: Callable = float) -> dict:
    if isinstance(data := fp.read(), str):
        raise TypeError("File must be opened in binary mode, e.g. use `open('foo.toml', 'rb')`")
    return loads(data.decode(), parse_float=parse_float)
