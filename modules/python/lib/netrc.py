"""The logins of a .netrc file."""

from __future__ import annotations

import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["netrc", "NetrcParseError"]

_WORD = re.compile(r'[ \t\r\n]*+(?:"((?:[^"\\]|\\.)*+)"?|((?:[^ \t\r\n\\]|\\.?)*+)[ \t\r\n]?)', re.DOTALL)
_FILLER = re.compile(r"(?:[ \t\r\n]++|#.*+)*+")
_LINE = re.compile(r".*\n?")
_FIELDS = {"login": 0, "user": 0, "account": 1, "password": 2}
_ENTRIES = "machine", "default", "macdef"


class NetrcParseError(Exception):
    def __init__(self, msg: str, filename: Any = None, lineno: int | None = None) -> None:
        super().__init__(msg)
        self.msg, self.filename, self.lineno = msg, filename, lineno

    def __str__(self) -> str:
        return f"{self.msg} ({self.filename}, line {self.lineno})"


class _Reader:
    def __init__(self, text: str, filename: Any) -> None:
        self.text, self.filename, self.at = text, filename, 0

    def take(self, pattern: re.Pattern) -> Any:
        found: Any = pattern.match(self.text, self.at)
        self.at = found.end()
        return found

    def word(self) -> str:
        return re.sub(r"(?s)\\(.?)", r"\1", "".join(self.take(_WORD).groups("")))

    def keyword(self) -> Any:
        """Return the next word that is not in a comment, or None at the end."""
        self.take(_FILLER)
        return self.word() if self.at < len(self.text) else None

    def macro(self) -> list[str]:
        lines = []
        while (line := self.take(_LINE)[0]) != "\n":
            if not line:
                raise self.error("Macro definition missing null line terminator.")
            lines.append(line)
        return lines

    def error(self, message: str) -> NetrcParseError:
        return NetrcParseError(message, self.filename, self.text.count("\n", 0, self.at) + 1)


class netrc:
    """The file's owner and permissions are not checked: the sandbox shows neither."""

    def __init__(self, file: Any = None) -> None:
        self.hosts: dict[str, tuple] = {}
        self.macros: dict[str, list[str]] = {}
        file = os.path.expanduser("~/.netrc") if file is None else file
        with open(file, encoding="utf-8-sig") as stream:
            reader = _Reader(stream.read(), file)
        word = reader.keyword()
        while word is not None:
            if word not in _ENTRIES:
                raise reader.error(f"bad toplevel token {word!r}")
            if not (name := word if word == "default" else reader.word()):
                raise reader.error(f"missing {word!r} name")
            if word == "macdef":
                self.macros[name] = reader.macro()
                word = reader.keyword()
                continue
            fields = ["", "", ""]
            while (word := reader.keyword()) in _FIELDS:
                fields[_FIELDS[word]] = reader.word()
            if word is not None and word not in _ENTRIES:
                raise reader.error(f"bad follower token {word!r}")
            self.hosts[name] = tuple(fields)

    def authenticators(self, host: str) -> tuple | None:
        return self.hosts.get(host, self.hosts.get("default"))

    def __repr__(self) -> str:
        hosts = [
            f"machine {host}\n\tlogin {login}\n" + f"\taccount {account}\n" * bool(account) + f"\tpassword {password}\n"
            for host, (login, account, password) in self.hosts.items()
        ]
        return "".join(hosts + [f"macdef {name}\n{''.join(lines)}\n" for name, lines in self.macros.items()])
