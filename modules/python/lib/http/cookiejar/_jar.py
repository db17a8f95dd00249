"""Cookies, and the jar that takes them from responses and adds them to requests."""

from __future__ import annotations

import re
import threading
import time
from http.cookiejar._policy import DefaultCookiePolicy, eff_request_host, escape_path, request_path, request_port
from http.cookiejar._syntax import parse_ns_headers, split_header_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "http.cookiejar"
_FIELDS = """version name value port port_specified domain domain_specified domain_initial_dot path path_specified
secure expires discard comment comment_url""".split()
_STANDARD = "discard secure version expires max-age domain path port comment commenturl".split()


class Cookie:
    def __init__(
        self,
        version: int | None,
        name: str,
        value: str | None,
        port: str | None,
        port_specified: bool,
        domain: str,
        domain_specified: bool,
        domain_initial_dot: bool,
        path: str,
        path_specified: bool,
        secure: bool,
        expires: Any,
        discard: bool,
        comment: str | None,
        comment_url: str | None,
        rest: Any,
        rfc2109: bool = False,
    ) -> None:
        if port is None and port_specified is True:
            raise ValueError("if port is None, port_specified must be false")
        given = locals()
        vars(self).update({field: given[field] for field in _FIELDS})
        self.version = None if version is None else int(version)
        self.expires = None if expires is None else int(float(expires))
        self.domain, self.rfc2109, self._rest = domain.lower(), rfc2109, rest and dict(rest)

    def has_nonstandard_attr(self, name: str) -> bool:
        return name in self._rest

    def get_nonstandard_attr(self, name: str, default: Any = None) -> Any:
        return self._rest.get(name, default)

    def set_nonstandard_attr(self, name: str, value: Any) -> None:
        self._rest = {**self._rest, name: value}

    def is_expired(self, now: float | None = None) -> bool:
        return self.expires is not None and self.expires <= (time.time() if now is None else now)

    def __str__(self) -> str:
        pair = self.name if self.value is None else f"{self.name}={self.value}"
        return f"<Cookie {pair} for {self.domain}{'' if self.port is None else ':' + self.port}{self.path}>"

    def __repr__(self) -> str:
        fields = "".join(f"{field}={getattr(self, field)!r}, " for field in _FIELDS)
        return f"{type(self).__name__}({fields}rest={self._rest!r}, rfc2109={self.rfc2109!r})"


def _sorted_out(attributes: list[tuple]) -> tuple[dict, dict]:
    """Return a cookie's standard attributes and its others. The first of a name counts, but the last Max-Age."""
    standard, rest = {}, {}
    for name, value in attributes:
        if (key := name.lower()) not in _STANDARD:
            rest[name] = value
        elif value is None and key in ("version", "max-age", "domain", "path") and key not in standard:
            raise ValueError(key)
        elif key == "max-age":
            standard[key] = int(value or "")
        elif value is not None or key != "expires":
            standard.setdefault(key, True if value is None and key in ("discard", "secure") else value)
    if "max-age" in standard:
        standard["expires"] = int(time.time()) + standard["max-age"]
    return standard, rest


def _cookie_from(pairs: list[tuple], request: Any) -> Cookie:
    given, rest = _sorted_out(pairs[1:])
    version = int(given["version"]) if "version" in given else None
    if path := given.get("path"):
        path = escape_path(path)
    else:
        path = request_path(request).rpartition("/")[0] + "/" * (version != 0) or "/"
    named = given.get("domain")
    domain = eff_request_host(request)[1] if named is None else "." + named.removeprefix(".")
    ports = given.get("port")
    port = "".join(ports.split()) if ports is not None else request_port(request) if "port" in given else None
    name, value = pairs[0]
    return Cookie(
        version,
        name,
        value,
        port,
        ports is not None,
        domain,
        named is not None,
        (named or "").startswith("."),
        path,
        bool(given.get("path")),
        given.get("secure", False),
        given.get("expires"),
        "expires" not in given or given.get("discard", False),
        given.get("comment"),
        given.get("commenturl"),
        rest,
    )


def _header_parts(cookie: Cookie) -> Iterator[str]:
    value = cookie.value
    if cookie.version and value and re.search(r"\W", value):
        value = re.sub(r'["\\]', r"\\\g<0>", value)
    yield cookie.name if value is None else f"{cookie.name}={value}"
    if cookie.version:
        if cookie.path_specified:
            yield f'$Path="{cookie.path}"'
        if cookie.domain.startswith("."):
            yield f'$Domain="{cookie.domain[not cookie.domain_initial_dot :]}"'
        if cookie.port is not None:
            yield f'$Port="{cookie.port}"' if cookie.port_specified else "$Port"


class CookieJar:
    def __init__(self, policy: Any = None) -> None:
        self._policy = DefaultCookiePolicy() if policy is None else policy
        self._cookies_lock = threading.RLock()
        self._cookies: dict[str, dict[str, dict[str, Cookie]]] = {}  # By domain, path and name.

    def set_policy(self, policy: Any) -> None:
        self._policy = policy

    def add_cookie_header(self, request: Any) -> None:
        policy = self._policy
        with self._cookies_lock:
            cookies = [
                cookie
                for domain, paths in self._cookies.items()
                if policy.domain_return_ok(domain, request)
                for path, named in paths.items()
                if policy.path_return_ok(path, request)
                for cookie in named.values()
                if policy.return_ok(cookie, request)
            ]
        cookies.sort(key=lambda cookie: -len(cookie.path))
        if cookies and not request.has_header("Cookie"):
            parts = [f"$Version={cookies[0].version}"] if cookies[0].version else []
            request.add_unredirected_header("Cookie", "; ".join(parts + [p for c in cookies for p in _header_parts(c)]))
        if policy.rfc2965 and not policy.hide_cookie2 and not request.has_header("Cookie2"):
            if any(cookie.version != 1 for cookie in cookies):
                request.add_unredirected_header("Cookie2", '$Version="1"')
        self.clear_expired_cookies()

    def _living(self, parsed: list[list[tuple]], request: Any) -> Iterator[Cookie]:
        """Yield the cookies that are well formed. One that has expired removes its namesake instead."""
        for pairs in parsed:
            try:
                cookie = _cookie_from(pairs, request)
                if cookie.is_expired():
                    self.clear(cookie.domain, cookie.path, cookie.name)
                    continue
            except (KeyError, OverflowError, ValueError):
                continue
            yield cookie

    def make_cookies(self, response: Any, request: Any) -> list[Cookie]:
        policy, headers = self._policy, response.info()
        newer, older = headers.get_all("Set-Cookie2", []), headers.get_all("Set-Cookie", [])
        if not (newer and policy.rfc2965 or older and policy.netscape):
            return []
        cookies = list(self._living(split_header_words(newer), request))
        taken = {(cookie.domain, cookie.path, cookie.name) for cookie in cookies if policy.rfc2965}
        downgrade = not policy.rfc2965 if policy.rfc2109_as_netscape is None else policy.rfc2109_as_netscape
        for cookie in self._living(parse_ns_headers(older if policy.netscape else []), request):
            if cookie.version == 1:
                cookie.rfc2109, cookie.version = True, 0 if downgrade else 1
            if (cookie.domain, cookie.path, cookie.name) not in taken:
                cookies.append(cookie)
        return cookies

    def extract_cookies(self, response: Any, request: Any) -> None:
        with self._cookies_lock:
            for cookie in self.make_cookies(response, request):
                self.set_cookie_if_ok(cookie, request)

    def set_cookie_if_ok(self, cookie: Cookie, request: Any) -> None:
        if self._policy.set_ok(cookie, request):
            self.set_cookie(cookie)

    def set_cookie(self, cookie: Cookie) -> None:
        with self._cookies_lock:
            self._cookies.setdefault(cookie.domain, {}).setdefault(cookie.path, {})[cookie.name] = cookie

    def clear(self, domain: Any = None, path: Any = None, name: Any = None) -> None:
        if name is not None and None in (domain, path):
            raise ValueError("domain and path must be given to remove a cookie by name")
        if path is not None and domain is None:
            raise ValueError("domain must be given to remove cookies by path")
        if domain is None:
            self._cookies = {}
        elif path is None:
            del self._cookies[domain]
        elif name is None:
            del self._cookies[domain][path]
        else:
            del self._cookies[domain][path][name]

    def _clear_where(self, doomed: Any) -> None:
        with self._cookies_lock:
            for cookie in filter(doomed, self):
                self.clear(cookie.domain, cookie.path, cookie.name)

    def clear_session_cookies(self) -> None:
        self._clear_where(lambda cookie: cookie.discard)

    def clear_expired_cookies(self) -> None:
        self._clear_where(lambda cookie: cookie.is_expired())

    def __iter__(self) -> Iterator[Cookie]:
        return iter(
            [cookie for paths in self._cookies.values() for named in paths.values() for cookie in named.values()]
        )

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}[{', '.join(map(repr, self))}]>"

    def __str__(self) -> str:
        return f"<{type(self).__name__}[{', '.join(map(str, self))}]>"
