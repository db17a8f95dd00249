"""The handlers of HTTP: its requests, errors, redirections and cookies."""

from __future__ import annotations

import http.client
from collections import Counter
from http.client._connection import body_length
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urljoin, urlsplit
from urllib.request._opener import BaseHandler, Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

__name__ = "urllib.request"
_PUNCTUATION = "".join(map(chr, range(33, 127)))


class HTTPErrorProcessor(BaseHandler):
    handler_order = 1000

    def http_response(self, request: Request, response: Any) -> Any:
        if response.code // 100 == 2:
            return response
        return self.parent.error("http", request, response, response.code, response.msg, response.info())

    https_response = http_response


class HTTPDefaultErrorHandler(BaseHandler):
    def http_error_default(self, req: Request, fp: Any, code: int, msg: str, hdrs: Any) -> NoReturn:
        raise HTTPError(req.full_url, code, msg, hdrs, fp)


class HTTPRedirectHandler(BaseHandler):
    max_repeats, max_redirections = 4, 10
    inf_msg = (
        "The HTTP server returned a redirect error that would lead to an infinite loop.\n"
        "The last 30x error message was:\n"
    )

    def redirect_request(self, req: Request, fp: Any, code: int, msg: str, headers: Any, newurl: str) -> Request | None:
        method, safe = req.get_method(), (301, 302, 303, 307, 308)
        if code not in {"GET": safe, "HEAD": safe, "POST": safe[:3]}.get(method, ()):
            raise HTTPError(req.full_url, code, msg, headers, fp)
        kept = {
            name: value for name, value in req.headers.items() if name.lower() not in ("content-length", "content-type")
        }
        return Request(
            newurl.replace(" ", "%20"), None, kept, req.origin_req_host, True, "HEAD" if method == "HEAD" else "GET"
        )

    def http_error_302(self, req: Request, fp: Any, code: int, msg: str, headers: Any) -> Any:
        if (location := headers.get("location", headers.get("uri"))) is None:
            return None
        parts = urlsplit(location)
        if parts.scheme not in ("", "http", "https", "ftp"):
            raise HTTPError(location, code, f"{msg} - Redirection to url '{location}' is not allowed", headers, fp)
        parts = parts._replace(path=parts.path or "/" * bool(parts.netloc))
        url = urljoin(req.full_url, quote(parts.geturl(), _PUNCTUATION, "latin-1"))
        if (following := self.redirect_request(req, fp, code, msg, headers, url)) is None:
            return None
        visits = following.redirect_dict = req.redirect_dict = getattr(req, "redirect_dict", Counter())
        if visits[url] >= self.max_repeats or len(visits) >= self.max_redirections:
            raise HTTPError(req.full_url, code, self.inf_msg + msg, headers, fp)
        visits[url] += 1
        fp.read()
        fp.close()
        return self.parent.open(following, timeout=req.timeout)

    http_error_301 = http_error_303 = http_error_307 = http_error_308 = http_error_302


class HTTPCookieProcessor(BaseHandler):
    def __init__(self, cookiejar: Any = None) -> None:
        from http.cookiejar import CookieJar

        self.cookiejar = CookieJar() if cookiejar is None else cookiejar

    def http_request(self, request: Request) -> Request:
        self.cookiejar.add_cookie_header(request)
        return request

    def http_response(self, request: Request, response: Any) -> Any:
        self.cookiejar.extract_cookies(response, request)
        return response

    https_request, https_response = http_request, http_response


class AbstractHTTPHandler(BaseHandler):
    _debuglevel = 0

    def __init__(self, debuglevel: int | None = None) -> None:
        self._debuglevel = http.client.HTTPConnection.debuglevel if debuglevel is None else debuglevel

    def set_http_debuglevel(self, level: int) -> None:
        self._debuglevel = level

    def do_request_(self, request: Request) -> Request:
        """Add the headers that the request lacks."""
        if not request.host:
            raise URLError("no host given")
        if isinstance(request.data, str):
            raise TypeError(
                "POST data should be bytes, an iterable of bytes, or a file object. It cannot be of type str."
            )
        usual = []
        if request.data is not None:
            usual.append(("Content-type", "application/x-www-form-urlencoded"))
            if not request.has_header("Content-length") and not request.has_header("Transfer-encoding"):
                length = body_length(request.data, request.get_method())
                usual.append(("Transfer-encoding", "chunked") if length is None else ("Content-length", str(length)))
        usual.append(("Host", urlsplit(request.selector).netloc if request.has_proxy() else request.host))
        for name, value in [*usual, *self.parent.addheaders]:
            if not request.has_header(name.capitalize()):
                request.add_unredirected_header(name, value)
        return request

    def do_open(self, http_class: Any, req: Request, **http_conn_args: Any) -> Any:
        if not req.host:
            raise URLError("no host given")
        connection = http_class(req.host, timeout=req.timeout, **http_conn_args)
        connection.set_debuglevel(self._debuglevel)
        merged = req.unredirected_hdrs | req.headers | req.unredirected_hdrs | {"Connection": "close"}
        headers = {name.title(): value for name, value in merged.items()}
        if req._tunnel_host:
            for_proxy = {name: headers.pop(name) for name in headers.keys() & {"Proxy-Authorization"}}
            connection.set_tunnel(req._tunnel_host, headers=for_proxy)
        try:
            connection.request(
                req.get_method(), req.selector, req.data, headers, encode_chunked=req.has_header("Transfer-encoding")
            )
        except OSError as error:
            connection.close()
            raise URLError(error)  # noqa: B904
        response = connection.getresponse()
        response.url, response.msg = req.get_full_url(), response.reason
        return response


class HTTPHandler(AbstractHTTPHandler):
    http_request = AbstractHTTPHandler.do_request_

    def http_open(self, req: Request) -> Any:
        return self.do_open(http.client.HTTPConnection, req)


class HTTPSHandler(AbstractHTTPHandler):
    https_request = AbstractHTTPHandler.do_request_

    def __init__(self, debuglevel: int | None = None, context: Any = None, check_hostname: bool | None = None) -> None:
        super().__init__(http.client.HTTPSConnection.debuglevel if debuglevel is None else debuglevel)
        self._context = context
        if context is not None and check_hostname is not None:
            context.check_hostname = check_hostname

    def https_open(self, req: Request) -> Any:
        return self.do_open(http.client.HTTPSConnection, req, context=self._context)
