"""Splitting and quoting words as a Unix shell does."""

from __future__ import annotations

import sys
from collections import deque
from io import StringIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = ["shlex", "split", "quote", "join"]

_WORD = "abcdfeghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
_ACCENTED = "".join(filter(str.isalpha, map(chr, range(0xC0, 0x100))))


class shlex:
    """A tokenizer whose classes of characters are attributes."""

    def __init__(
        self, instream: Any = None, infile: Any = None, posix: bool = False, punctuation_chars: Any = False
    ) -> None:
        self.instream = StringIO(instream) if isinstance(instream, str) else sys.stdin if instream is None else instream
        self.infile, self.posix, self.eof = infile, posix, None if posix else ""
        self.commenters, self.whitespace, self.whitespace_split = "#", " \t\r\n", False
        self.quotes, self.escape, self.escapedquotes = "'\"", "\\", '"'
        self.lineno, self.debug, self.token, self.source = 1, 0, "", None
        self.pushback, self.filestack, self._held = deque(), deque(), ""
        self._punctuation = "();<>|&" if punctuation_chars is True else punctuation_chars or ""
        self.wordchars = _WORD + _ACCENTED if posix else _WORD
        if self._punctuation:
            self.wordchars = "".join([c for c in self.wordchars + "~-./*?=" if c not in self._punctuation])

    punctuation_chars = property(lambda self: self._punctuation)

    def push_token(self, tok: str) -> None:
        self.pushback.appendleft(tok)

    def push_source(self, newstream: Any, newfile: Any = None) -> None:
        self.filestack.appendleft((self.infile, self.instream, self.lineno))
        self.infile, self.instream, self.lineno = (
            newfile,
            StringIO(newstream) if isinstance(newstream, str) else newstream,
            1,
        )

    def pop_source(self) -> None:
        self.instream.close()
        self.infile, self.instream, self.lineno = self.filestack.popleft()

    def sourcehook(self, newfile: str) -> Any:
        import os

        path = os.path.join(os.path.dirname(self.infile or ""), newfile[1:-1] if newfile[0] == '"' else newfile)
        return path, open(path)

    def error_leader(self, infile: Any = None, lineno: Any = None) -> str:
        return f'"{self.infile if infile is None else infile}", line {self.lineno if lineno is None else lineno}: '

    def get_token(self) -> Any:
        while not self.pushback:
            token = self.read_token()
            if token == self.eof and self.filestack:
                self.pop_source()
            elif token is None or token != self.source:
                return token
            elif opened := self.sourcehook(self.read_token()):
                self.push_source(opened[1], opened[0])
        return self.pushback.popleft()

    def _read(self) -> str:
        char, self._held = self._held, ""
        if not char:
            char = self.instream.read(1)
            self.lineno += char == "\n"
        return char

    def _escaped(self) -> str:
        if not (char := self._read()):
            raise ValueError("No escaped character")
        return char

    def _read_quoted(self, mark: str) -> None:
        while (char := self._read()) != mark:
            if not char:
                raise ValueError("No closing quotation")
            if self.posix and char in self.escape and mark in self.escapedquotes:
                following = self._escaped()
                char = following if following in (char, mark) else char + following
            self.token += char

    def read_token(self) -> Any:
        self.token, started = "", False
        while char := self._read():
            if char in self.whitespace:
                if started:
                    break
                continue
            if char in self.commenters:
                self.instream.readline()
                self.lineno += 1
                if started and self.posix:
                    break
                continue
            if char in self.quotes and self.posix:
                self._read_quoted(char)
            elif char in self.quotes and not started:
                self._read_quoted(char)
                return char + self.token + char
            elif self.posix and char in self.escape:
                self.token += self._escaped()
            elif (
                char in self.wordchars or char in self.quotes or self.whitespace_split and char not in self._punctuation
            ):
                self.token += char
            elif started:
                self._held = char
                break
            elif char in self._punctuation:
                while char and char in self._punctuation:
                    self.token, char = self.token + char, self._read()
                self._held, started = char, True
                break
            else:
                return char
            started = True
        token, self.token = self.token, ""
        return token if started else self.eof

    def __iter__(self) -> shlex:
        return self

    def __next__(self) -> str:
        if (token := self.get_token()) == self.eof:
            raise StopIteration
        return token


def split(s: Any, comments: bool = False, posix: bool = True) -> list[str]:
    if s is None:
        raise ValueError("s argument must not be None")
    words = shlex(s, posix=posix)
    words.whitespace_split, words.commenters = True, "#" if comments else ""
    return list(words)


def quote(s: str) -> str:
    """Write a string so that a shell reads it as one word."""
    if not s:
        return "''"
    return "'" + s.replace("'", "'\"'\"'") + "'" if str.strip(s, _WORD + "@%+=:,./-") else s


def join(split_command: Iterable[str]) -> str:
    return " ".join(map(quote, split_command))
