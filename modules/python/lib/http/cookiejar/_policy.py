"""Which cookies a server may set, and which it is sent."""

from __future__ import annotations

import re
import time
from urllib.parse import quote, urlsplit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__name__ = "http.cookiejar"
_REGISTRIES = "co ac com edu org net gov mil int aero biz cat coop info jobs mobi museum name pro travel eu".split()


def _is_address(host: str) -> bool:
    return re.search(r"\.[0-9]+$", host) is not None


def is_HDN(text: str) -> bool:
    """Return whether text is the domain name of a host."""
    return bool(text) and text == text.strip(".") and not _is_address(text)


def domain_match(A: str, B: str) -> bool:
    host, domain = A.lower(), B.lower()
    return host == domain or is_HDN(host) and domain[:1] == "." and is_HDN(domain[1:]) and domain in host[1:]


def user_domain_match(A: str, B: str) -> bool:
    host, domain = A.lower(), B.lower()
    return host == domain or domain[:1] == "." and host.endswith(domain) and not _is_address(host)


def request_host(request: Any) -> str:
    return re.sub(r":[0-9]+$", "", urlsplit(request.get_full_url()).netloc or request.get_header("Host", "")).lower()


def eff_request_host(request: Any) -> tuple[str, str]:
    host = request_host(request)
    return host, host if "." in host else host + ".local"


def escape_path(path: str) -> str:
    return re.sub("%[0-9a-fA-F]{2}", lambda found: found[0].upper(), quote(path, "%/;:@&=+$,!~*'()"))


def request_path(request: Any) -> str:
    return "/" + escape_path(urlsplit(request.get_full_url()).path).removeprefix("/")


def request_port(request: Any) -> str | None:
    _, colon, port = request.host.partition(":")
    return "80" if not colon else port if port.isdecimal() else None


def reach(h: str) -> str:
    parent = h.partition(".")[2]
    return "." + parent if is_HDN(h) and ("." in parent or parent == "local") else h


def is_third_party(request: Any) -> bool:
    return not domain_match(request_host(request), reach(request.origin_req_host))


def _dotted(domain: str) -> str:
    return domain if domain[:1] in ("", ".") else "." + domain


class CookiePolicy:
    def set_ok(self, cookie: Any, request: Any) -> bool:
        raise NotImplementedError()

    def return_ok(self, cookie: Any, request: Any) -> bool:
        raise NotImplementedError()

    def domain_return_ok(self, domain: str, request: Any) -> bool:
        return True

    def path_return_ok(self, path: str, request: Any) -> bool:
        return True


class DefaultCookiePolicy(CookiePolicy):
    """The rules of Netscape and of RFC 2965. A subclass may replace any one set_ok_ or return_ok_ rule."""

    DomainLiberal, DomainStrictNoDots, DomainStrictNonDomain, DomainStrict, DomainRFC2965Match = range(5)

    def __init__(
        self,
        blocked_domains: Any = None,
        allowed_domains: Any = None,
        netscape: bool = True,
        rfc2965: bool = False,
        rfc2109_as_netscape: bool | None = None,
        hide_cookie2: bool = False,
        strict_domain: bool = False,
        strict_rfc2965_unverifiable: bool = True,
        strict_ns_unverifiable: bool = False,
        strict_ns_domain: int = 0,
        strict_ns_set_initial_dollar: bool = False,
        strict_ns_set_path: bool = False,
        secure_protocols: Any = ("https", "wss"),
    ) -> None:
        vars(self).update({name: value for name, value in locals().items() if name != "self" and "domains" not in name})
        self.set_blocked_domains(blocked_domains or ())
        self.set_allowed_domains(allowed_domains)

    def blocked_domains(self) -> tuple:
        return self._blocked

    def set_blocked_domains(self, blocked_domains: Iterable[str]) -> None:
        self._blocked = tuple(blocked_domains)

    def is_blocked(self, domain: str) -> bool:
        return any(user_domain_match(domain, pattern) for pattern in self._blocked)

    def allowed_domains(self) -> tuple | None:
        return self._allowed

    def set_allowed_domains(self, allowed_domains: Iterable[str] | None) -> None:
        self._allowed = None if allowed_domains is None else tuple(allowed_domains)

    def is_not_allowed(self, domain: str) -> bool:
        return self._allowed is not None and not any(user_domain_match(domain, pattern) for pattern in self._allowed)

    def set_ok(self, cookie: Any, request: Any) -> bool:
        rules = "version verifiability name path domain port".split()
        return all(getattr(self, "set_ok_" + rule)(cookie, request) for rule in rules)

    def return_ok(self, cookie: Any, request: Any) -> bool:
        rules = "version verifiability secure expires port domain".split()
        return all(getattr(self, "return_ok_" + rule)(cookie, request) for rule in rules)

    def set_ok_version(self, cookie: Any, request: Any) -> bool:
        return cookie.version is not None and bool(self.rfc2965 if cookie.version else self.netscape)

    def set_ok_verifiability(self, cookie: Any, request: Any) -> bool:
        strict = self.strict_rfc2965_unverifiable if cookie.version else self.strict_ns_unverifiable
        return not (strict and request.unverifiable and is_third_party(request))

    return_ok_version, return_ok_verifiability = set_ok_version, set_ok_verifiability

    def set_ok_name(self, cookie: Any, request: Any) -> bool:
        return bool(cookie.version) or not (self.strict_ns_set_initial_dollar and cookie.name.startswith("$"))

    def set_ok_path(self, cookie: Any, request: Any) -> bool:
        checked = cookie.path_specified and (cookie.version or self.strict_ns_set_path)
        return not checked or self.path_return_ok(cookie.path, request)

    def set_ok_domain(self, cookie: Any, request: Any) -> bool:
        domain = cookie.domain
        if self.is_blocked(domain) or self.is_not_allowed(domain):
            return False
        if not cookie.domain_specified:
            return True
        host, effective = eff_request_host(request)
        labels, local = domain.removeprefix(".").split("."), effective.endswith(".local")
        if self.strict_domain and len(labels) == 2 and labels[0].lower() in _REGISTRIES and len(labels[1]) == 2:
            return False
        if len(labels) == 1 and not local:
            return False
        if not cookie.version and not ("." + effective).endswith((domain, domain + ".local")):
            return False
        if (cookie.version or self.strict_ns_domain & self.DomainRFC2965Match) and not domain_match(effective, domain):
            return False
        one_level = cookie.version or self.strict_ns_domain & self.DomainStrictNoDots
        return not one_level or "." not in host[: -len(domain)] or _is_address(host)

    def set_ok_port(self, cookie: Any, request: Any) -> bool:
        return not cookie.port_specified or self.return_ok_port(cookie, request)

    def return_ok_port(self, cookie: Any, request: Any) -> bool:
        return not cookie.port or (request_port(request) or "80") in cookie.port.split(",")

    def return_ok_secure(self, cookie: Any, request: Any) -> bool:
        return not cookie.secure or request.type in self.secure_protocols

    def return_ok_expires(self, cookie: Any, request: Any) -> bool:
        return not cookie.is_expired(int(time.time()))

    def return_ok_domain(self, cookie: Any, request: Any) -> bool:
        host = eff_request_host(request)[1]
        if cookie.version:
            return domain_match(host, cookie.domain)
        if self.strict_ns_domain & self.DomainStrictNonDomain and not cookie.domain_specified:
            return cookie.domain == host
        return ("." + host).endswith(_dotted(cookie.domain))

    def domain_return_ok(self, domain: str, request: Any) -> bool:
        within = any(_dotted(host).endswith(_dotted(domain)) for host in eff_request_host(request))
        return within and not self.is_blocked(domain) and not self.is_not_allowed(domain)

    def path_return_ok(self, path: str, request: Any) -> bool:
        asked = request_path(request)
        return asked == path or asked.startswith(path.removesuffix("/") + "/")
