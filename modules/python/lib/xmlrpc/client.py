"""Calls by XML-RPC, through http.client, which has no network, or a transport that the script supplies."""

from __future__ import annotations

import base64
import gzip
import http.client
from urllib.parse import unquote_to_bytes, urlsplit

from . import _messages, _values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

MAXINT, MININT = _messages.MAXINT, _messages.MININT
dumps, escape, loads = _messages.dumps, _messages.escape, _messages.loads
Error, Fault, ProtocolError, ResponseError = _values.Error, _values.Fault, _values.ProtocolError, _values.ResponseError
Binary, DateTime = _values.Binary, _values.DateTime
Boolean = boolean = bool

PARSE_ERROR, SERVER_ERROR, APPLICATION_ERROR, SYSTEM_ERROR, TRANSPORT_ERROR = range(-32700, -32200, 100)
NOT_WELLFORMED_ERROR, UNSUPPORTED_ENCODING, INVALID_ENCODING_CHAR = range(PARSE_ERROR, PARSE_ERROR - 3, -1)
INVALID_XMLRPC, METHOD_NOT_FOUND, INVALID_METHOD_PARAMS, INTERNAL_ERROR = range(SERVER_ERROR, SERVER_ERROR - 4, -1)


class Transport:
    """Posts a call, and reads its response."""

    user_agent = "Python-xmlrpc/3.13"
    accept_gzip_encoding = True

    def __init__(self, use_datetime: bool = False, use_builtin_types: bool = False, *, headers: Iterable = ()) -> None:
        self._use_datetime, self._use_builtin_types = use_datetime, use_builtin_types
        self._headers, self._extra_headers = list(headers), list[tuple]()
        self._connection: tuple = None, None

    def get_host_info(self, host: Any) -> tuple[str, list, dict]:
        """Return the host alone, headers for the credentials before it, and its certificate's options."""
        address, x509 = host if isinstance(host, tuple) else (host, {})
        credentials, _, address = address.rpartition("@")
        token = base64.b64encode(unquote_to_bytes(credentials)).decode()
        return address, [("Authorization", f"Basic {token}")] if token else [], x509

    def _connect(self, address: str, x509: dict) -> Any:
        return http.client.HTTPConnection(address)

    def make_connection(self, host: Any) -> Any:
        if self._connection[0] != host:
            address, self._extra_headers, x509 = self.get_host_info(host)
            self._connection = host, self._connect(address, x509)
        return self._connection[1]

    def close(self) -> None:
        (_, connection), self._connection = self._connection, (None, None)
        if connection:
            connection.close()

    def request(self, host: Any, handler: str, request_body: bytes, verbose: bool = False) -> tuple:
        try:
            response = self.send_request(host, handler, request_body, verbose).getresponse()
        except Exception:
            self.close()
            raise
        if response.status != 200:
            self.close()
            raise ProtocolError(host + handler, response.status, response.reason, dict(response.getheaders()))
        return self.parse_response(response)

    def send_request(self, host: Any, handler: str, request_body: bytes, debug: bool) -> Any:
        connection = self.make_connection(host)
        if debug:
            connection.set_debuglevel(1)
        connection.putrequest("POST", handler, skip_accept_encoding=self.accept_gzip_encoding)
        accepted = [("Accept-Encoding", "gzip")] if self.accept_gzip_encoding else []
        own = [*accepted, ("Content-Type", "text/xml"), ("User-Agent", self.user_agent)]
        self.send_headers(connection, self._headers + self._extra_headers + own)
        self.send_content(connection, request_body)
        return connection

    def send_headers(self, connection: Any, headers: Iterable) -> None:
        for header in headers:
            connection.putheader(*header)

    def send_content(self, connection: Any, request_body: bytes) -> None:
        connection.putheader("Content-Length", len(request_body))
        connection.endheaders(request_body)

    def parse_response(self, response: Any) -> tuple:
        data = response.read()
        if hasattr(response, "getheader") and response.getheader("Content-Encoding") == "gzip":
            data = gzip.decompress(data)
        return loads(data, self._use_datetime, self._use_builtin_types)[0]


class SafeTransport(Transport):
    def __init__(
        self,
        use_datetime: bool = False,
        use_builtin_types: bool = False,
        *,
        headers: Iterable = (),
        context: Any = None,
    ) -> None:
        super().__init__(use_datetime, use_builtin_types, headers=headers)
        self.context = context

    def _connect(self, address: str, x509: dict) -> Any:
        return http.client.HTTPSConnection(address, context=self.context, **x509)


class _Remote:
    """A dotted name, which calling hands to a function with the arguments."""

    def __init__(self, perform: Callable, *path: str) -> None:
        self.__perform, self.__path = perform, path

    def __getattr__(self, name: str) -> _Remote:
        return _Remote(self.__perform, *self.__path, name)

    def __call__(self, *args: Any) -> Any:
        return self.__perform(".".join(self.__path), args)


class ServerProxy:
    """Its attributes are the server's methods."""

    def __init__(
        self,
        uri: str,
        transport: Any = None,
        encoding: str | None = None,
        verbose: bool = False,
        allow_none: bool = False,
        use_datetime: bool = False,
        use_builtin_types: bool = False,
        *,
        headers: Iterable = (),
        context: Any = None,
    ) -> None:
        url = urlsplit(uri)
        if url.scheme not in ("http", "https"):
            raise OSError("unsupported XML-RPC protocol")
        if transport is None and url.scheme == "https":
            transport = SafeTransport(use_datetime, use_builtin_types, headers=headers, context=context)
        self.__transport = (
            Transport(use_datetime, use_builtin_types, headers=headers) if transport is None else transport
        )
        self.__target = url.netloc, url._replace(scheme="", netloc="").geturl() or "/RPC2"
        self.__options = encoding or "utf-8", allow_none, verbose

    def __perform(self, name: str, args: tuple) -> Any:
        encoding, allow_none, verbose = self.__options
        body = dumps(args, name, None, encoding, allow_none).encode(encoding, "xmlcharrefreplace")
        values = self.__transport.request(*self.__target, body, verbose=verbose)
        return values[0] if len(values) == 1 else values

    def __getattr__(self, name: str) -> _Remote:
        return _Remote(self.__perform, name)

    def __call__(self, attr: str) -> Any:
        if attr not in ("close", "transport"):
            raise AttributeError(f"Attribute {attr!r} not found")
        return self.__transport.close if attr == "close" else self.__transport

    def __enter__(self) -> ServerProxy:
        return self

    def __exit__(self, *error: Any) -> None:
        self.__transport.close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} for {''.join(self.__target)}>"


Server = ServerProxy


class MultiCallIterator:
    """The results of several calls. Taking one that failed raises its Fault."""

    def __init__(self, results: list) -> None:
        self.results = results

    def __getitem__(self, i: int) -> Any:
        match self.results[i]:
            case [value, *_]:
                return value
            case {"faultCode": code, "faultString": text}:
                raise Fault(code, text)
        raise ValueError("unexpected type in multicall result")


class MultiCall:
    """Collects calls, and sends them as one when it is called."""

    def __init__(self, server: Any) -> None:
        self.__server, self.__calls = server, list[dict]()

    def __getattr__(self, name: str) -> _Remote:
        return _Remote(lambda method, args: self.__calls.append({"methodName": method, "params": args}), name)

    def __call__(self) -> MultiCallIterator:
        return MultiCallIterator(self.__server.system.multicall(self.__calls))
