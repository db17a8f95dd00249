"""Writing requests to a socket."""

from __future__ import annotations

import re
import socket
from http.client._errors import (
    CannotSendHeader,
    CannotSendRequest,
    HTTPException,
    InvalidURL,
    NotConnected,
    ResponseNotReady,
)
from http.client._response import HTTPResponse
from urllib.parse import urlsplit

import _refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "http.client"
HTTP_PORT, HTTPS_PORT = 80, 443
_IDLE, _STARTED, _SENT = "Idle", "Request-started", "Request-sent"


def _forbid(pattern: str, text: str, what: str, error: type[Exception]) -> None:
    if found := re.search(pattern, text):
        raise error(f"{what} can't contain control characters. {text!r} (found at least {found[0]!r})")


def _ascii_host(host: str) -> str:
    return host if host.isascii() else host.encode("idna").decode()


def body_length(body: Any, method: str) -> int | None:
    """Return the Content-Length of a request, or None if it has none or must go in chunks."""
    if body is None:
        return 0 if method.upper() in ("PATCH", "POST", "PUT") else None
    try:
        return None if hasattr(body, "read") else len(body) if isinstance(body, str) else memoryview(body).nbytes
    except TypeError:
        return None


class HTTPConnection:
    response_class = HTTPResponse
    default_port, auto_open, debuglevel = HTTP_PORT, 1, 0
    _http_vsn, _http_vsn_str = 11, "HTTP/1.1"

    def __init__(
        self,
        host: str,
        port: int | None = None,
        timeout: Any = socket._GLOBAL_DEFAULT_TIMEOUT,
        source_address: Any = None,
        blocksize: int = 8192,
    ) -> None:
        self.timeout, self.source_address, self.blocksize = timeout, source_address, blocksize
        self.sock: Any = None
        self._method = self._tunnel_host = self._tunnel_port = None
        self._tunnel_headers: dict = {}
        self.__state, self.__lines = _IDLE, []
        self.__response: Any = None
        self.host, self.port = self.__address(host, port)
        _forbid(r"[\0- \x7f]", self.host, "URL", InvalidURL)

    def __address(self, host: str, port: int | None) -> tuple[str, int]:
        if port is None:
            digits = ""
            if host.rfind(":") > host.rfind("]"):
                host, _, digits = host.rpartition(":")
            try:
                port = int(digits) if digits else self.default_port
            except ValueError:
                raise InvalidURL(f"nonnumeric port: '{digits}'") from None
        return host[1:-1] if host[:1] + host[-1:] == "[]" else host, port

    def set_debuglevel(self, level: int) -> None:
        self.debuglevel = level

    def set_tunnel(self, host: str, port: int | None = None, headers: Any = None) -> None:
        if self.sock:
            raise RuntimeError("Can't set up tunnel for established connection")
        self._tunnel_host, self._tunnel_port = self.__address(host, port)
        self._tunnel_headers = dict(headers or ())

    def get_proxy_response_headers(self) -> None:
        """No tunnel can have been opened."""

    def _tunnel(self) -> None:
        _refusals.refuse("a tunnel", _refusals.NETWORK)

    def connect(self) -> None:
        self.sock = socket.create_connection((self.host, self.port), self.timeout, self.source_address)
        if self._tunnel_host:
            self._tunnel()

    def close(self) -> None:
        held = self.sock, self.__response
        self.sock, self.__response, self.__state = None, None, _IDLE
        for thing in filter(None, held):
            thing.close()

    def __pieces(self, body: Any) -> Iterator:
        if hasattr(body, "read"):
            while piece := body.read(self.blocksize):
                yield piece.encode("latin-1") if isinstance(piece, str) else piece
        elif body_length(body, "") is not None:
            yield body
        elif hasattr(body, "__iter__"):
            yield from body
        else:
            raise TypeError(f"data should be a bytes-like object or an iterable, got {type(body)!r}")

    def send(self, data: Any) -> None:
        if self.sock is None:
            if not self.auto_open:
                raise NotConnected()
            self.connect()
        if self.debuglevel > 0:
            print("send:", repr(data))
        for piece in self.__pieces(data):
            self.sock.sendall(piece)

    def __drop_finished_response(self) -> None:
        if self.__response and self.__response.isclosed():
            self.__response = None

    def putrequest(self, method: str, url: str, skip_host: bool = False, skip_accept_encoding: bool = False) -> None:
        self.__drop_finished_response()
        if self.__state != _IDLE:
            raise CannotSendRequest(self.__state)
        self.__state, self._method, url = _STARTED, method, url or "/"
        _forbid(r"[\0-\x1f]", method, "method", ValueError)
        _forbid(r"[\0- \x7f]", url, "URL", InvalidURL)
        self.__lines = [f"{method} {url} {self._http_vsn_str}".encode("ascii")]
        if self._http_vsn == 11 and not skip_host:
            host, port = (self._tunnel_host, self._tunnel_port) if self._tunnel_host else (self.host, self.port)
            host = f"[{host.partition('%')[0]}]" if ":" in host else _ascii_host(host)
            named = url.startswith("http") and _ascii_host(urlsplit(url).netloc)
            self.putheader("Host", named or (host if port == self.default_port else f"{host}:{port}"))
        if self._http_vsn == 11 and not skip_accept_encoding:
            self.putheader("Accept-Encoding", "identity")

    def putheader(self, header: Any, *values: Any) -> None:
        if self.__state != _STARTED:
            raise CannotSendHeader()
        name = header.encode("ascii") if isinstance(header, str) else header
        if not re.fullmatch(rb"[^\s:][^\r\n:]*", name):
            raise ValueError(f"Invalid header name {name!r}")
        encoded = [str(value).encode("latin-1") if isinstance(value, str | int) else value for value in values]
        for value in encoded:
            if re.search(rb"\n(?![ \t])|\r(?![ \t\n])", value):  # Only a folded line may break.
                raise ValueError(f"Invalid header value {value!r}")
        self.__lines.append(name + b": " + b"\r\n\t".join(encoded))

    def endheaders(self, message_body: Any = None, *, encode_chunked: bool = False) -> None:
        if self.__state != _STARTED:
            raise CannotSendHeader()
        self.__state = _SENT
        self.send(b"\r\n".join(self.__lines) + b"\r\n\r\n")
        if message_body is None:
            return
        for piece in filter(None, self.__pieces(message_body)):
            self.send(b"%X\r\n%b\r\n" % (len(piece), piece) if encode_chunked else piece)
        if encode_chunked:
            self.send(b"0\r\n\r\n")

    def request(
        self, method: str, url: str, body: Any = None, headers: Any = None, *, encode_chunked: bool = False
    ) -> None:
        headers = headers or {}
        given = {name.lower() for name in headers}
        self.putrequest(
            method, url, **{"skip_" + name.replace("-", "_"): True for name in given & {"host", "accept-encoding"}}
        )
        if "content-length" in given:
            encode_chunked = False
        elif "transfer-encoding" not in given:
            length = body_length(body, method)
            if encode_chunked := length is None and body is not None:
                self.putheader("Transfer-Encoding", "chunked")
            elif length is not None:
                self.putheader("Content-Length", str(length))
        for name, value in headers.items():
            self.putheader(name, value)
        self.endheaders(body.encode("latin-1") if isinstance(body, str) else body, encode_chunked=encode_chunked)

    def getresponse(self) -> HTTPResponse:
        self.__drop_finished_response()
        if self.__state != _SENT or self.__response:
            raise ResponseNotReady(self.__state)
        level = [self.debuglevel] if self.debuglevel > 0 else []
        response = self.response_class(self.sock, *level, method=self._method)
        try:
            response.begin()
        except (HTTPException, OSError) as error:
            response.close()
            if isinstance(error, ConnectionError):
                self.close()
            raise
        self.__state = _IDLE
        if response.will_close:
            self.close()
        else:
            self.__response = response
        return response


class HTTPSConnection(HTTPConnection):
    default_port = HTTPS_PORT

    def __init__(
        self,
        host: str,
        port: int | None = None,
        *,
        timeout: Any = socket._GLOBAL_DEFAULT_TIMEOUT,
        source_address: Any = None,
        context: Any = None,
        blocksize: int = 8192,
    ) -> None:
        import ssl

        super().__init__(host, port, timeout, source_address, blocksize)
        self._context = context or ssl._create_default_https_context()

    def connect(self) -> None:
        super().connect()
        self.sock = self._context.wrap_socket(self.sock, server_hostname=self._tunnel_host or self.host)
