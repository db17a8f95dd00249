"""The proxies that the environment names."""

from __future__ import annotations

import os
import re
from functools import partial
from urllib.parse import unquote
from urllib.request._auth import basic_credentials
from urllib.request._opener import BaseHandler, Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "urllib.request"


def getproxies_environment() -> dict[str, str]:
    """Return proxies by scheme. A variable in lower case wins, and removes its scheme if it is empty."""
    found = {name: value for name, value in os.environ.items() if name.lower().endswith("_proxy")}
    proxies = {name[:-6].lower(): value for name, value in found.items() if value}
    if "REQUEST_METHOD" in os.environ:  # Under CGI, a client's header sets HTTP_PROXY.
        proxies.pop("http", None)
    proxies |= {name[:-6].lower(): value for name, value in found.items() if name.endswith("_proxy")}
    return {scheme: url for scheme, url in proxies.items() if url}


def proxy_bypass_environment(host: str, proxies: Any = None) -> bool:
    listed = (getproxies_environment() if proxies is None else proxies).get("no", "")
    suffixes = tuple("." + name.strip().lstrip(".") for name in listed.lower().split(",") if name.strip())
    return listed == "*" or any(f".{form}".lower().endswith(suffixes) for form in (host, re.sub(":[0-9]*$", "", host)))


getproxies, proxy_bypass = getproxies_environment, proxy_bypass_environment


class ProxyHandler(BaseHandler):
    handler_order = 100

    def __init__(self, proxies: Any = None) -> None:
        self.proxies = getproxies() if proxies is None else proxies
        for scheme, url in self.proxies.items():
            setattr(self, f"{scheme.lower()}_open", partial(self.proxy_open, proxy=url, type=scheme.lower()))

    def proxy_open(self, req: Request, proxy: str, type: str) -> Any:
        if req.host and proxy_bypass(req.host):
            return None
        asked = req.type
        scheme, rest = proxy.split("://", 1) if "://" in proxy else (asked, proxy)
        login, _, address = rest.rpartition("@")
        user, _, password = login.partition(":")
        if user and password:
            req.add_header("Proxy-authorization", basic_credentials(unquote(user), unquote(password)))
        req.set_proxy(unquote(address.partition("/")[0]), scheme.lower())
        return None if asked in (scheme.lower(), "https") else self.parent.open(req, timeout=req.timeout)
