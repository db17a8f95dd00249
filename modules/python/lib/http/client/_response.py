"""Reading a response from a stream."""

from __future__ import annotations

import email.message
import io
from http.client._errors import (
    BadStatusLine,
    HTTPException,
    IncompleteRead,
    LineTooLong,
    RemoteDisconnected,
    ResponseNotReady,
    UnknownProtocol,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "http.client"
_MAXLINE = 65536
_MAXHEADERS = 100
_PIECE = 1 << 20  # A length that a peer claims is not allocated at once.


class HTTPMessage(email.message.Message):
    def getallmatchingheaders(self, name: str) -> list[str]:
        return [key for key in self.keys() if key.lower().startswith(name.lower() + ":")]


def _line(fp: Any, what: str) -> bytes:
    if len(line := fp.readline(_MAXLINE + 1)) > _MAXLINE:
        raise LineTooLong(what)
    return line


def _header_block(fp: Any, what: str = "header line") -> str:
    lines = []
    for _ in range(_MAXHEADERS):
        lines.append(_line(fp, what))
        if lines[-1] in (b"", b"\n", b"\r\n"):
            return b"".join(lines).decode("latin-1")
    raise HTTPException(f"got more than {_MAXHEADERS} headers")


def parse_headers(fp: Any, _class: Any = HTTPMessage) -> Any:
    from email.parser import Parser

    return Parser(_class).parsestr(_header_block(fp))


def _number(text: Any, base: int = 10) -> int | None:
    try:
        return number if (number := int(text, base)) >= 0 else None
    except ValueError:
        return None


class HTTPResponse(io.BufferedIOBase):
    fp: Any = None
    headers = msg = None
    version = status = reason = chunked = will_close = "UNKNOWN"
    length: Any = "UNKNOWN"
    chunk_left: Any = "UNKNOWN"

    def __init__(self, sock: Any, debuglevel: int = 0, method: str | None = None, url: str | None = None) -> None:
        self.fp, self.debuglevel, self._method = sock.makefile("rb"), debuglevel, method

    def _status_line(self) -> tuple[str, int, str]:
        if not (line := _line(self.fp, "status line").decode("latin-1")):
            raise RemoteDisconnected("Remote end closed connection without response")
        if self.debuglevel > 0:
            print("reply:", repr(line))
        version, code, reason, *_ = *line.split(None, 2), "", "", ""
        if not version.startswith("HTTP/") or not 100 <= (_number(code) or 0) <= 999:
            self._release()
            raise BadStatusLine(line)
        return version, int(code), reason.strip()

    def begin(self) -> None:
        """Read the status and the headers."""
        if self.headers is not None:
            return
        while (first := self._status_line())[1] == 100:
            skipped = _header_block(self.fp)
            if self.debuglevel > 0:
                print("headers:", io.BytesIO(skipped.encode("latin-1")).readlines())
        version, self.status, self.reason = first
        if not version.startswith("HTTP/1.") and version != "HTTP/0.9":
            raise UnknownProtocol(version)
        self.code, self.version = self.status, 10 if version in ("HTTP/0.9", "HTTP/1.0") else 11
        headers = self.headers = self.msg = parse_headers(self.fp)
        for name, value in headers.items() if self.debuglevel > 0 else ():
            print(f"header: {name}:", value)
        self.chunked, self.chunk_left = headers.get("transfer-encoding", "").lower() == "chunked", None
        self.length = None if self.chunked else _number(headers.get("content-length", ""))
        if first[1] < 200 or first[1] in (204, 304) or self._method == "HEAD":
            self.length = 0
        wishes = headers.get("connection", "").lower()
        if self.version == 11:
            kept = "close" not in wishes
        else:
            kept = headers.get("keep-alive") or "keep-alive" in wishes + headers.get("proxy-connection", "").lower()
        self.will_close = not kept or self.length is None and not self.chunked

    def _release(self) -> None:
        fp, self.fp = self.fp, None
        if fp is not None:
            fp.close()

    def _safe_read(self, size: int) -> bytes:
        data = bytearray()
        while len(data) < size:
            if not (piece := self.fp.read(min(size - len(data), _PIECE))):
                raise IncompleteRead(bytes(data), size - len(data))
            data += piece
        return bytes(data)

    def _available(self) -> int:
        """Return how much of the body can be read in one go, moving to the next chunk if it must. 0 is the end."""
        if self.fp is None or self._method == "HEAD":
            return 0
        if not self.chunked:
            return _PIECE if self.length is None else min(self.length, _PIECE)
        if not self.chunk_left:
            if self.chunk_left == 0:
                self._safe_read(2)
            self.chunk_left = _number(_line(self.fp, "chunk size").partition(b";")[0], 16)
            if self.chunk_left is None:
                self._release()
                raise IncompleteRead(b"")
            if not self.chunk_left:
                _header_block(self.fp, "trailer line")
                self._release()
        return min(self.chunk_left, _PIECE)

    def _take(self, how: str, size: int | None) -> bytes:
        """Read once, by a method of the stream."""
        most = self._available()
        data = getattr(self.fp, how)(most if size is None else min(size, most)) if most else b""
        if self.chunked and most:
            if not data:
                raise IncompleteRead(b"")
            self.chunk_left -= len(data)
        elif self.length:
            self.length -= len(data)
        if not data or self.length == 0 and not self.chunked:
            self._release()
        return data

    def _gather(self, how: str, size: int | None) -> bytes:
        data, whole = bytearray(), 0
        size = None if size is None or size < 0 else size
        try:
            while len(data) != size and (piece := self._take(how, size and size - len(data))):
                data += piece
                if how == "readline" and piece.endswith(b"\n"):
                    break
                if how == "read" and self.chunk_left == 0:
                    whole = len(data)
                if how == "read" and size and not self.chunked and len(piece) < _PIECE:
                    break  # If the body was cut short, the next read finds that out.
        except IncompleteRead as cut:
            raise IncompleteRead(bytes(data[:whole])) from cut
        return bytes(data)

    def read(self, amt: int | None = None) -> bytes:
        was_open = self.fp is not None
        data = self._gather("read", amt)
        if was_open and self.length and (amt is None or amt < 0):
            raise IncompleteRead(data, self.length)
        return data

    def readline(self, limit: int | None = -1) -> bytes:
        return self._gather("readline", limit)

    def read1(self, n: int = -1) -> bytes:
        return self._take("read1", None if n < 0 else n) if n else b""

    def peek(self, n: int = -1) -> bytes:
        try:
            return self.fp.peek(n)[:most] if (most := self._available()) else b""
        except IncompleteRead:
            return b""

    def readinto(self, b: Any) -> int:
        view = memoryview(b).cast("B")
        data = self._gather("read", len(view))
        view[: len(data)] = data
        return len(data)

    def readable(self) -> bool:
        return True

    def close(self) -> None:
        self._release()
        super().close()

    def isclosed(self) -> bool:
        return self.fp is None

    def fileno(self) -> int:
        return self.fp.fileno()

    def getheader(self, name: str, default: Any = None) -> Any:
        if self.headers is None:
            raise ResponseNotReady()
        values = self.headers.get_all(name) or default
        return ", ".join(values) if hasattr(values, "__iter__") and not isinstance(values, str) else values

    def getheaders(self) -> list[tuple[str, str]]:
        if self.headers is None:
            raise ResponseNotReady()
        return list(self.headers.items())

    def info(self) -> Any:
        return self.headers

    def geturl(self) -> str:
        return self.url

    def getcode(self) -> Any:
        return self.status
