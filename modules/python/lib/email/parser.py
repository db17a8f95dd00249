"""Parse a whole message from a string, bytes or a file."""

from __future__ import annotations

from ._policybase import compat32
from .feedparser import BytesFeedParser, FeedParser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["Parser", "HeaderParser", "BytesParser", "BytesHeaderParser", "FeedParser", "BytesFeedParser"]


def _chunks(file: Any) -> Iterator[Any]:
    while chunk := file.read(1 << 16):
        yield chunk


class Parser:
    def __init__(self, _class: Any = None, *, policy: Any = compat32) -> None:
        self._class, self.policy = _class, policy

    def parse(self, fp: Any, headersonly: bool = False) -> Any:
        feeder = FeedParser(self._class, policy=self.policy)
        feeder._headersonly = headersonly
        for chunk in _chunks(fp):
            feeder.feed(chunk)
        return feeder.close()

    def parsestr(self, text: str, headersonly: bool = False) -> Any:
        from io import StringIO

        return self.parse(StringIO(text), headersonly)


class HeaderParser(Parser):
    def parse(self, fp: Any, headersonly: bool = True) -> Any:
        return super().parse(fp, True)

    def parsestr(self, text: str, headersonly: bool = True) -> Any:
        return super().parsestr(text, True)


class BytesParser:
    def __init__(self, *args: Any, **kw: Any) -> None:
        self.parser = Parser(*args, **kw)

    def parse(self, fp: Any, headersonly: bool = False) -> Any:
        from ._text import with_newlines

        text = b"".join(_chunks(fp)).decode("ascii", "surrogateescape")
        return self.parser.parsestr(with_newlines(text, "\n"), headersonly)

    def parsebytes(self, text: bytes, headersonly: bool = False) -> Any:
        return self.parser.parsestr(text.decode("ascii", "surrogateescape"), headersonly)


class BytesHeaderParser(BytesParser):
    def parse(self, fp: Any, headersonly: bool = True) -> Any:
        return super().parse(fp, True)

    def parsebytes(self, text: bytes, headersonly: bool = True) -> Any:
        return super().parsebytes(text, True)
