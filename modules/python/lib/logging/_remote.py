"""Handlers that send records elsewhere, over a socket that the script supplies. None can be opened."""

from __future__ import annotations

import logging
import time

import _refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "logging.handlers"


class SocketHandler(logging.Handler):
    """Sends pickled records. A peer that is down is tried again later, but the sandbox's refusal is reported."""

    retryStart, retryFactor, retryMax = 1.0, 2.0, 30.0

    def __init__(self, host: str, port: int | None) -> None:
        super().__init__()
        self.host, self.port = host, port
        self.address: Any = host if port is None else (host, port)
        self.sock: Any = None
        self.retryTime: float | None = None
        self.closeOnError = False

    def makeSocket(self, timeout: float = 1) -> Any:
        import socket

        return socket.socket() if self.port is None else socket.create_connection(self.address, timeout=timeout)

    def createSocket(self) -> None:
        if time.time() < (self.retryTime or 0):
            return
        try:
            self.sock, self.retryTime = self.makeSocket(), None
        except PermissionError:
            raise
        except OSError:
            wait = min(self.retryPeriod * self.retryFactor, self.retryMax) if self.retryTime else self.retryStart
            self.retryPeriod: float = wait
            self.retryTime = time.time() + wait

    def _hang_up(self) -> None:
        sock, self.sock = self.sock, None
        if sock:
            sock.close()

    def _connected(self) -> Any:
        if self.sock is None:
            self.createSocket()
        return self.sock

    def send(self, s: bytes) -> None:
        if sock := self._connected():
            try:
                sock.sendall(s)
            except OSError:
                self._hang_up()

    def makePickle(self, record: Any) -> bytes:
        """Return the record's attributes as a pickle, after its length. The message and traceback go as text."""
        import pickle

        if record.exc_info:
            self.format(record)
        fields = {name: value for name, value in vars(record).items() if name != "message"}
        data = pickle.dumps(fields | {"msg": record.getMessage(), "args": None, "exc_info": None}, 1)
        return len(data).to_bytes(4) + data

    def emit(self, record: Any) -> None:
        try:
            self.send(self.makePickle(record))
        except Exception:
            self.handleError(record)

    def handleError(self, record: Any) -> None:
        if self.closeOnError and self.sock:
            return self._hang_up()
        super().handleError(record)

    def close(self) -> None:
        self._hang_up()
        super().close()


class DatagramHandler(SocketHandler):
    def makeSocket(self, timeout: float = 1) -> Any:
        import socket

        return socket.socket(socket.AF_UNIX if self.port is None else socket.AF_INET, socket.SOCK_DGRAM)

    def send(self, s: bytes) -> None:
        self._connected().sendto(s, self.address)


class SMTPHandler(logging.Handler):
    """Can be configured, and reports a refusal for each record."""

    def __init__(
        self,
        mailhost: Any,
        fromaddr: str,
        toaddrs: Any,
        subject: str,
        credentials: Any = None,
        secure: Any = None,
        timeout: float = 5.0,
    ) -> None:
        super().__init__()
        self.mailhost, self.mailport = mailhost if isinstance(mailhost, list | tuple) else (mailhost, None)
        self.username, self.password = credentials if isinstance(credentials, list | tuple) else (None, None)
        self.fromaddr, self.toaddrs = fromaddr, [toaddrs] if isinstance(toaddrs, str) else toaddrs
        self.subject, self.secure, self.timeout = subject, secure, timeout

    def getSubject(self, record: Any) -> str:
        return self.subject

    def emit(self, record: Any) -> None:
        try:
            _refusals.refuse("SMTP", _refusals.NETWORK)
        except PermissionError:
            self.handleError(record)


class HTTPHandler(logging.Handler):
    """Sends a record's attributes as a form."""

    def __init__(
        self,
        host: str,
        url: str,
        method: str = "GET",
        secure: bool = False,
        credentials: Any = None,
        context: Any = None,
    ) -> None:
        super().__init__()
        self.host, self.url, self.method = host, url, method.upper()
        self.secure, self.credentials, self.context = secure, credentials, context
        if self.method not in ("GET", "POST"):
            raise ValueError("method must be GET or POST")
        if context is not None and not secure:
            raise ValueError("context parameter only makes sense with secure=True")

    def mapLogRecord(self, record: Any) -> dict:
        return vars(record)

    def getConnection(self, host: str, secure: bool) -> Any:
        from http.client import HTTPConnection, HTTPSConnection

        return HTTPSConnection(host, context=self.context) if secure else HTTPConnection(host)

    def _submit(self, form: str) -> None:
        from binascii import b2a_base64

        url, headers, posting = self.url, {}, self.method == "POST"
        if posting:
            headers = {"Content-type": "application/x-www-form-urlencoded", "Content-length": str(len(form))}
        else:
            url += "?&"["?" in url] + form
        if self.credentials:
            headers["Authorization"] = "Basic " + b2a_base64(":".join(self.credentials).encode()).decode().strip()
        connection = self.getConnection(self.host, self.secure)
        connection.putrequest(self.method, url)
        for header in headers.items():
            connection.putheader(*header)
        connection.endheaders()
        if posting:
            connection.send(form.encode())
        connection.getresponse()

    def emit(self, record: Any) -> None:
        from urllib.parse import urlencode

        try:
            self._submit(urlencode(self.mapLogRecord(record)))
        except Exception:
            self.handleError(record)
