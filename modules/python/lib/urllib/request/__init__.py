"""Opening URLs. Those of files and data open, as do a script's own; the rest need a network."""

from __future__ import annotations

import os
import socket
from urllib.error import ContentTooShortError, HTTPError, URLError
from urllib.parse import quote, unquote, unquote_to_bytes, unwrap, urljoin, urlparse, urlsplit, urlunparse
from urllib.request._auth import (
    AbstractBasicAuthHandler,
    AbstractDigestAuthHandler,
    HTTPBasicAuthHandler,
    HTTPDigestAuthHandler,
    HTTPPasswordMgr,
    HTTPPasswordMgrWithDefaultRealm,
    HTTPPasswordMgrWithPriorAuth,
    ProxyBasicAuthHandler,
    ProxyDigestAuthHandler,
    parse_http_list,
    parse_keqv_list,
)
from urllib.request._http import (
    AbstractHTTPHandler,
    HTTPCookieProcessor,
    HTTPDefaultErrorHandler,
    HTTPErrorProcessor,
    HTTPHandler,
    HTTPRedirectHandler,
    HTTPSHandler,
)
from urllib.request._opener import BaseHandler, OpenerDirector, Request, __version__, request_host
from urllib.request._proxies import (
    ProxyHandler,
    getproxies,
    getproxies_environment,
    proxy_bypass,
    proxy_bypass_environment,
)
from urllib.request._schemes import (
    CacheFTPHandler,
    DataHandler,
    FileHandler,
    FTPHandler,
    UnknownHandler,
    pathname2url,
    url2pathname,
)
from urllib.response import addclosehook, addinfourl

import _refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_opener: Any = None
_temporary_files: list[str] = []
_USUAL = (
    ProxyHandler,
    UnknownHandler,
    HTTPHandler,
    HTTPDefaultErrorHandler,
    HTTPRedirectHandler,
    FTPHandler,
    FileHandler,
    HTTPErrorProcessor,
    DataHandler,
    HTTPSHandler,
)


def build_opener(*handlers: Any) -> OpenerDirector:
    """Return an opener with these handlers, and the usual ones that they do not replace."""
    given = [handler() if isinstance(handler, type) else handler for handler in handlers]
    opener = OpenerDirector()
    for handler in [kind() for kind in _USUAL if not any(isinstance(other, kind) for other in given)] + given:
        opener.add_handler(handler)
    return opener


def install_opener(opener: Any) -> None:
    global _opener
    _opener = opener


def urlopen(url: Any, data: Any = None, timeout: Any = socket._GLOBAL_DEFAULT_TIMEOUT, *, context: Any = None) -> Any:
    if not context and _opener is None:
        install_opener(build_opener())
    return (build_opener(HTTPSHandler(context=context)) if context else _opener).open(url, data, timeout)


def urlretrieve(url: str, filename: Any = None, reporthook: Any = None, data: Any = None) -> tuple[Any, Any]:
    with urlopen(url, data) as source:
        headers = source.info()
        if not filename and url[:5].lower() == "file:":
            return os.path.normpath(url[5:]), headers
        if not filename:
            import tempfile

            number, filename = tempfile.mkstemp()
            os.close(number)
            _temporary_files.append(filename)
        expected, copied, blocks = int(headers.get("Content-Length", -1)), 0, 0
        with open(filename, "wb") as target:
            while True:
                if reporthook:
                    reporthook(blocks, 8192, expected)
                if not (block := source.read(8192)):
                    break
                copied, blocks = copied + target.write(block), blocks + 1
    if copied < expected:
        raise ContentTooShortError(
            f"retrieval incomplete: got only {copied} out of {expected} bytes", (filename, headers)
        )
    return filename, headers


def urlcleanup() -> None:
    install_opener(None)
    while _temporary_files:
        if os.path.exists(path := _temporary_files.pop()):
            os.remove(path)


@_refusals.methods(_refusals.NETWORK, "__init__ addheader open open_unknown retrieve")
class URLopener:
    """Deprecated: use urlopen."""

    version = f"Python-urllib/{__version__}"


class FancyURLopener(URLopener):
    pass


__all__ = [name for name in globals() if name.endswith(("Handler", "opener")) or name.startswith("HTTPPassword")]
__all__.remove("_opener")
__all__ += """HTTPCookieProcessor HTTPErrorProcessor OpenerDirector Request getproxies pathname2url url2pathname
urlcleanup urlopen urlretrieve""".split()
