"""The environments of WSGI requests."""

from __future__ import annotations

import io
import posixpath
from urllib.parse import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = """FileWrapper application_uri guess_scheme is_hop_by_hop request_uri setup_testing_defaults
shift_path_info""".split()

_PORTS = {"http": "80", "https": "443"}
_HOP_BY_HOP = "connection keep-alive proxy-authenticate proxy-authorization te trailers transfer-encoding upgrade"


class FileWrapper:
    """Iterates over a file in blocks."""

    def __init__(self, filelike: Any, blksize: int = 8192) -> None:
        self.filelike, self.blksize = filelike, blksize
        if close := getattr(filelike, "close", None):
            self.close = close

    def __iter__(self) -> FileWrapper:
        return self

    def __next__(self) -> bytes:
        if not (block := self.filelike.read(self.blksize)):
            raise StopIteration
        return block


def guess_scheme(environ: dict) -> str:
    return "https" if environ.get("HTTPS") in ("1", "on", "yes") else "http"


def is_hop_by_hop(header_name: str) -> bool:
    return header_name.lower() in _HOP_BY_HOP.split()


def application_uri(environ: dict) -> str:
    scheme = environ["wsgi.url_scheme"]
    if not (host := environ.get("HTTP_HOST")):
        host = f"{environ['SERVER_NAME']}:{environ['SERVER_PORT']}".removesuffix(":" + _PORTS.get(scheme, "80"))
    return f"{scheme}://{host}{quote(environ.get('SCRIPT_NAME') or '/', encoding='latin-1')}"


def request_uri(environ: dict, include_query: bool = True) -> str:
    path = quote(environ.get("PATH_INFO", ""), "/;=,", "latin-1")
    query = include_query and environ.get("QUERY_STRING")
    return (
        application_uri(environ) + (path if environ.get("SCRIPT_NAME") else path[1:]) + (f"?{query}" if query else "")
    )


def shift_path_info(environ: dict) -> str | None:
    """Move a name from the start of PATH_INFO to the end of SCRIPT_NAME, and return it."""
    if not environ.get("PATH_INFO"):
        return None
    *folders, last = environ["PATH_INFO"].split("/")[1:]
    name, *rest = *[folder for folder in folders if folder not in ("", ".")], last
    script = posixpath.normpath(f"{environ.get('SCRIPT_NAME', '')}/{name}").removesuffix("/")
    environ["SCRIPT_NAME"] = script if name else script.removesuffix("/") + "/"
    environ["PATH_INFO"] = "".join(["/" + part for part in rest])
    return None if name == "." else name


def setup_testing_defaults(environ: dict) -> None:
    """Add what a request for / would have, where it is missing."""
    scheme = environ.get("wsgi.url_scheme", guess_scheme(environ))
    host = environ.get("SERVER_NAME", "127.0.0.1")
    usual: dict = dict(SERVER_NAME=host, SERVER_PROTOCOL="HTTP/1.0", HTTP_HOST=host, REQUEST_METHOD="GET")
    if environ.keys().isdisjoint(["SCRIPT_NAME", "PATH_INFO"]):
        usual.update(SCRIPT_NAME="", PATH_INFO="/")
    own = dict(version=(1, 0), run_once=0, multithread=0, multiprocess=0, input=io.BytesIO(), errors=io.StringIO())
    usual |= {f"wsgi.{key}": value for key, value in own.items()} | {"wsgi.url_scheme": scheme}
    if scheme in _PORTS:
        usual["SERVER_PORT"] = _PORTS[scheme]
    environ.update({key: value for key, value in usual.items() if key not in environ})
