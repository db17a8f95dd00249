"""The handlers of schemes other than HTTP."""

from __future__ import annotations

import binascii
import io
import os
from urllib.error import URLError
from urllib.parse import quote, unquote, unquote_to_bytes
from urllib.request._opener import BaseHandler, Request
from urllib.response import addinfourl

import _refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

__name__ = "urllib.request"


def url2pathname(pathname: str) -> str:
    if pathname.startswith(("///", "//localhost/")):
        pathname = pathname[pathname.index("/", 2) :]
    return unquote(pathname, errors="surrogateescape")


def pathname2url(pathname: str) -> str:
    path = os.fsencode(pathname)
    return "//" * path.startswith(b"//") + quote(path)


def _headers(*pairs: tuple[str, Any]) -> Any:
    from email.message import Message

    headers = Message()
    for name, value in pairs:
        headers[name] = str(value)
    return headers


class UnknownHandler(BaseHandler):
    def unknown_open(self, req: Request) -> NoReturn:
        raise URLError(f"unknown url type: {req.type}")


class FileHandler(BaseHandler):
    def file_open(self, req: Request) -> Any:
        return self.open_local_file(req)

    def open_local_file(self, req: Request) -> Any:
        import mimetypes
        from email.utils import formatdate

        if req.host not in (None, "", "localhost", "127.0.0.1"):
            raise URLError("file not on local host")
        path = url2pathname(req.selector)
        try:
            status, file = os.stat(path), open(path, "rb")
        except OSError as error:
            raise URLError(error, error.filename)  # noqa: B904
        headers = _headers(
            ("Content-type", mimetypes.guess_type(req.selector)[0] or "text/plain"),
            ("Content-length", status.st_size),
            ("Last-modified", formatdate(status.st_mtime, usegmt=True)),
        )
        return addinfourl(file, headers, f"file://{req.host or ''}{req.selector}")


class DataHandler(BaseHandler):
    def data_open(self, req: Request) -> Any:
        kind, text = req.full_url.partition(":")[2].split(",", 1)
        if any(char < " " or char == "\x7f" for char in kind):
            raise ValueError("Control characters not allowed in data: mediatype")
        data = binascii.a2b_base64(unquote_to_bytes(text)) if kind.endswith(";base64") else unquote_to_bytes(text)
        kind = kind.removesuffix(";base64") or "text/plain;charset=US-ASCII"
        return addinfourl(
            io.BytesIO(data), _headers(("Content-type", kind), ("Content-length", len(data))), req.full_url
        )


class FTPHandler(BaseHandler):
    def ftp_open(self, req: Request) -> Any:
        try:
            _refusals.refuse("FTP", _refusals.NETWORK)
        except OSError as error:
            raise URLError(error) from error


class CacheFTPHandler(FTPHandler):
    def setTimeout(self, t: float) -> None:
        self.delay = t

    def setMaxConns(self, m: int) -> None:
        self.max_conns = m
