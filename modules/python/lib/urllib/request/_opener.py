"""Requests, and the director that passes them to handlers."""

from __future__ import annotations

import re
import socket
import sys
from urllib.parse import unquote, unwrap, urlsplit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "urllib.request"
__version__ = f"{sys.version_info[0]}.{sys.version_info[1]}"
_URL = re.compile(r"([^/:]+):(?://([^/#?]*))?(.*)", re.DOTALL)
_HOOK = re.compile(r"[^_]+_(open|request|response|error.*)")


def request_host(request: Request) -> str:
    return re.sub(r":[0-9]+$", "", urlsplit(request.full_url).netloc or request.get_header("Host", "")).lower()


class Request:
    def __init__(
        self,
        url: str,
        data: Any = None,
        headers: Any = None,
        origin_req_host: str | None = None,
        unverifiable: bool = False,
        method: str | None = None,
    ) -> None:
        self.full_url = url
        self.headers: dict[str, Any] = {}
        self.unredirected_hdrs: dict[str, Any] = {}
        self._data, self._tunnel_host, self.unverifiable = data, None, unverifiable
        for name, value in (headers or {}).items():
            self.add_header(name, value)
        self.origin_req_host = request_host(self) if origin_req_host is None else origin_req_host
        if method:
            self.method = method

    @property
    def full_url(self) -> str:
        return f"{self._full_url}#{self.fragment}" if self.fragment else self._full_url

    @full_url.setter
    def full_url(self, url: str) -> None:
        before, mark, fragment = unwrap(url).rpartition("#")
        self._full_url, self.fragment = (before, fragment) if mark else (fragment, None)
        if not (found := _URL.match(self._full_url)):
            raise ValueError(f"unknown url type: {self.full_url!r}")
        scheme, host, selector = found.groups()
        self.type, self.host = scheme.lower(), host and unquote(host)
        self.selector = "/" + selector.removeprefix("/") if host is not None and selector else selector

    @full_url.deleter
    def full_url(self) -> None:
        self._full_url, self.fragment, self.selector = None, None, ""

    @property
    def data(self) -> Any:
        return self._data

    @data.setter
    def data(self, data: Any) -> None:
        if data != self._data:
            self._data = data
            self.remove_header("Content-length")

    @data.deleter
    def data(self) -> None:
        self.data = None

    def get_method(self) -> str:
        return getattr(self, "method", "GET" if self.data is None else "POST")

    def get_full_url(self) -> str:
        return self.full_url

    def set_proxy(self, host: str, type: str) -> None:
        if self.type == "https" and not self._tunnel_host:
            self._tunnel_host, self.host = self.host, host
        else:
            self.type, self.selector, self.host = type, self.full_url, host

    def has_proxy(self) -> bool:
        return self.selector == self.full_url

    def add_header(self, key: str, val: Any) -> None:
        self.headers[key.capitalize()] = val

    def add_unredirected_header(self, key: str, val: Any) -> None:
        self.unredirected_hdrs[key.capitalize()] = val

    def has_header(self, header_name: str) -> bool:
        return any(header_name in table for table in (self.headers, self.unredirected_hdrs))

    def get_header(self, header_name: str, default: Any = None) -> Any:
        return (self.headers if header_name in self.headers else self.unredirected_hdrs).get(header_name, default)

    def remove_header(self, header_name: str) -> None:
        for table in self.headers, self.unredirected_hdrs:
            table.pop(header_name, None)

    def header_items(self) -> list[tuple[str, Any]]:
        return list((self.unredirected_hdrs | self.headers).items())


class BaseHandler:
    handler_order = 500

    def add_parent(self, parent: OpenerDirector) -> None:
        self.parent = parent

    def close(self) -> None:
        pass

    def __lt__(self, other: Any) -> bool:
        return self.handler_order < getattr(other, "handler_order", float("inf"))


class OpenerDirector:
    def __init__(self) -> None:
        self.addheaders = [("User-agent", f"Python-urllib/{__version__}")]
        self.handlers: list = []

    def add_handler(self, handler: Any) -> None:
        if not hasattr(handler, "add_parent"):
            raise TypeError(f"expected BaseHandler instance, got {type(handler)!r}")
        if any(_HOOK.fullmatch(name) for name in {*dir(handler)} - {"do_open", "proxy_open", "redirect_request"}):
            self.handlers = sorted([*self.handlers, handler])
            handler.add_parent(self)

    def close(self) -> None:
        pass

    def _hooks(self, name: str) -> list:
        if name in ("do_open", "proxy_open", "redirect_request"):  # These are not named after schemes.
            return []
        return [getattr(handler, name) for handler in self.handlers if hasattr(handler, name)]

    def _first_answer(self, names: list[str], *args: Any) -> Any:
        for name in names:
            for hook in self._hooks(name):
                if (answer := hook(*args)) is not None:
                    return answer
        return None

    def open(self, fullurl: Any, data: Any = None, timeout: Any = socket._GLOBAL_DEFAULT_TIMEOUT) -> Any:
        request: Any = Request(fullurl) if isinstance(fullurl, str) else fullurl
        if data is not None:
            request.data = data
        request.timeout, scheme = timeout, request.type
        for hook in self._hooks(f"{scheme}_request"):
            request = hook(request)
        response = self._first_answer(["default_open", f"{request.type}_open", "unknown_open"], request)
        for hook in self._hooks(f"{scheme}_response"):
            response = hook(request, response)
        return response

    def error(self, proto: str, *args: Any) -> Any:
        names = [f"http_error_{args[2]}", "http_error_default"] if proto in ("http", "https") else [f"{proto}_error"]
        return self._first_answer(names, *args)
