"""The server's side of HTTP, over streams that the script supplies. No server can be made."""

from __future__ import annotations

import html
import http.client
import re
import socketserver
import sys
import time
from http import HTTPStatus

import _refusals
from _constants.error_page import PAGES as _PAGES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "HTTPServer",
    "ThreadingHTTPServer",
    "BaseHTTPRequestHandler",
    "SimpleHTTPRequestHandler",
    "CGIHTTPRequestHandler",
]

DEFAULT_ERROR_CONTENT_TYPE = "text/html;charset=utf-8"
DEFAULT_ERROR_MESSAGE = _PAGES["default"]
_LOG_ESCAPES = {code: f"\\x{code:02x}" for code in [*range(32), *range(127, 160)]} | {92: "\\\\"}


class HTTPServer(socketserver.TCPServer):
    allow_reuse_address = True


class ThreadingHTTPServer(socketserver.ThreadingMixIn, HTTPServer):
    daemon_threads = True


class _Malformed(Exception):
    """Holds the arguments of send_error."""


class BaseHTTPRequestHandler(socketserver.StreamRequestHandler):
    server_version, sys_version = "BaseHTTP/0.6", "Python/" + sys.version.split()[0]
    protocol_version, default_request_version = "HTTP/1.0", "HTTP/0.9"
    error_message_format, error_content_type = DEFAULT_ERROR_MESSAGE, DEFAULT_ERROR_CONTENT_TYPE
    MessageClass = http.client.HTTPMessage
    responses: dict = {status: (status.phrase, status.description) for status in HTTPStatus}

    def _read_request_line(self, words: list[str]) -> None:
        if len(words) > 2:
            if not (found := re.fullmatch(r"HTTP/([0-9]{1,10})\.([0-9]{1,10})", words[-1])):
                raise _Malformed(400, f"Bad request version ({words[-1]!r})")
            if int(found[1]) > 1:
                raise _Malformed(505, f"Invalid HTTP version ({words[-1][5:]})")
            self.request_version = words[-1]
            self.close_connection = (int(found[1]), int(found[2])) < (1, 1) or self.protocol_version < "HTTP/1.1"
        if len(words) not in (2, 3):
            raise _Malformed(400, f"Bad request syntax ({self.requestline!r})")
        if len(words) == 2 and words[0] != "GET":
            raise _Malformed(400, f"Bad HTTP/0.9 request type ({words[0]!r})")
        self.command, self.path = words[0], re.sub("^/+", "/", words[1])

    def parse_request(self) -> bool:
        """Read the request that raw_requestline starts. If it is malformed, answer it and return False."""
        self.command, self.request_version, self.close_connection = None, self.default_request_version, True
        self.requestline = self.raw_requestline.decode("latin-1").rstrip("\r\n")
        if not (words := self.requestline.split()):
            return False
        try:
            self._read_request_line(words)
            self.headers = http.client.parse_headers(self.rfile, self.MessageClass)
        except _Malformed as problem:
            self.send_error(*problem.args)
            return False
        except http.client.HTTPException as problem:
            summary = "Line too long" if isinstance(problem, http.client.LineTooLong) else "Too many headers"
            self.send_error(431, summary, str(problem))
            return False
        modern, wish = self.protocol_version >= "HTTP/1.1", self.headers.get("Connection", "").lower()
        if wish == "close" or wish == "keep-alive" and modern:
            self.close_connection = wish == "close"
        waits = (
            modern and self.request_version >= "HTTP/1.1" and self.headers.get("Expect", "").lower() == "100-continue"
        )
        return not waits or bool(self.handle_expect_100())

    def handle_expect_100(self) -> bool:
        self.send_response_only(100)
        self.end_headers()
        return True

    def handle_one_request(self) -> None:
        try:
            self.raw_requestline = self.rfile.readline(65537)
            if len(self.raw_requestline) > 65536:
                self.requestline = self.request_version = self.command = ""
                self.send_error(414)
            elif self.parse_request():
                if serve := getattr(self, f"do_{self.command}", None):
                    serve()
                    self.wfile.flush()
                else:
                    self.send_error(501, f"Unsupported method ({self.command!r})")
        except TimeoutError as error:
            self.close_connection = True
            self.log_error("Request timed out: %r", error)

    def handle(self) -> None:
        while True:
            self.close_connection = True
            self.handle_one_request()
            if self.close_connection:
                return

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        usual = self.responses.get(code, ("???", "???"))
        message, explain = (default if text is None else text for text, default in zip((message, explain), usual))
        self.log_error("code %d, message %s", code, message)
        self.send_response(code, message)
        self.send_header("Connection", "close")
        page = b""
        if code >= 200 and code not in (204, 205, 304):
            fields = {"code": code, "message": html.escape(message, False), "explain": html.escape(explain, False)}
            page = (self.error_message_format % fields).encode(errors="replace")
            self.send_header("Content-Type", self.error_content_type)
            self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        if page and self.command != "HEAD":
            self.wfile.write(page)

    def _queue(self, line: str) -> None:
        if re.search(r"[\r\n](?![ \t])", line.replace("\r\n", "\n")):  # Only a folded line may break.
            raise ValueError(f"Invalid header line {line!r}")
        if self.request_version != "HTTP/0.9":
            vars(self).setdefault("_pending", []).append(line.encode("latin-1") + b"\r\n")

    def send_response(self, code: int, message: str | None = None) -> None:
        self.log_request(code)
        self.send_response_only(code, message)
        for name, value in ("Server", self.version_string()), ("Date", self.date_time_string()):
            self.send_header(name, value)

    def send_response_only(self, code: int, message: str | None = None) -> None:
        phrase = self.responses.get(code, [""])[0] if message is None else message
        self._queue(f"{self.protocol_version} {code:d} {phrase}")

    def send_header(self, keyword: str, value: Any) -> None:
        self._queue(f"{keyword}: {value}")
        if keyword.lower() == "connection" and value.lower() in ("close", "keep-alive"):
            self.close_connection = value.lower() == "close"

    def end_headers(self) -> None:
        self._queue("")
        self.flush_headers()

    def flush_headers(self) -> None:
        if pending := vars(self).pop("_pending", None):
            self.wfile.write(b"".join(pending))

    def log_request(self, code: Any = "-", size: Any = "-") -> None:
        self.log_message('"%s" %s %s', self.requestline, str(code), str(size))

    def log_error(self, format: str, *args: Any) -> None:
        self.log_message(format, *args)

    def log_message(self, format: str, *args: Any) -> None:
        text = (format % args).translate(_LOG_ESCAPES)
        sys.stderr.write(f"{self.address_string()} - - [{self.log_date_time_string()}] {text}\n")

    def version_string(self) -> str:
        return f"{self.server_version} {self.sys_version}"

    def date_time_string(self, timestamp: float | None = None) -> str:
        return time.strftime("%a, %d %b %Y %H:%M:%S GMT", time.gmtime(timestamp))

    def log_date_time_string(self) -> str:
        return time.strftime("%d/%b/%Y %H:%M:%S")

    def address_string(self) -> str:
        return self.client_address[0]


@_refusals.methods(
    _refusals.NETWORK, "__init__ copyfile do_GET do_HEAD guess_type list_directory send_head translate_path"
)
class SimpleHTTPRequestHandler(BaseHTTPRequestHandler):
    """Serves a folder."""

    server_version = "SimpleHTTP/0.6"
    index_pages = "index.html", "index.htm"
    extensions_map = {
        ".gz": "application/gzip",
        ".Z": "application/octet-stream",
        ".bz2": "application/x-bzip2",
        ".xz": "application/x-xz",
    }


@_refusals.methods(_refusals.PROCESSES, "__init__ do_POST")
class CGIHTTPRequestHandler(SimpleHTTPRequestHandler):
    """Runs programs."""

    cgi_directories = ["/cgi-bin", "/htbin"]
