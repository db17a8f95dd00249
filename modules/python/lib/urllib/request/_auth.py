"""Passwords, and the handlers that answer challenges with them."""

from __future__ import annotations

import binascii
import os
import re
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request._opener import BaseHandler, Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__name__ = "urllib.request"
_QUOTED = r'"(?:[^"\\]|\\.?)*+"?'


def _unescaped(quoted: re.Match[str]) -> str:
    return re.sub(r"(?s)\\(.?)", r"\1", quoted[0])


def parse_http_list(s: str) -> list[str]:
    """Split at the commas that are outside quotes, and undo the escapes that are inside."""
    items = re.findall(rf'((?:[^",]++|{_QUOTED})*+)(,?)', s, re.DOTALL)
    return [re.sub(_QUOTED, _unescaped, item, flags=re.DOTALL).strip() for item, comma in items if item or comma]


def parse_keqv_list(l: Iterable[str]) -> dict[str, str]:
    pairs = (item.split("=", 1) for item in l)
    return {key: value[1:-1] if value[0] == value[-1] == '"' else value for key, value in pairs}


def basic_credentials(user: str, password: str) -> str:
    return "Basic " + binascii.b2a_base64(f"{user}:{password}".encode(), newline=False).decode()


class HTTPPasswordMgr:
    def __init__(self) -> None:
        self.passwd: dict[Any, dict] = {}

    def reduce_uri(self, uri: str, default_port: bool = True) -> tuple[str, str]:
        parts = urlsplit(uri)
        if not parts.netloc:
            return uri, "/"
        port = (
            default_port
            and not re.search(":[0-9]+$", parts.netloc)
            and {"http": ":80", "https": ":443"}.get(parts.scheme)
        )
        return parts.netloc + (port or ""), parts.path or "/"

    def is_suburi(self, base: tuple[str, str], test: tuple[str, str]) -> bool:
        return base == test or base[0] == test[0] and test[1].startswith(base[1].removesuffix("/") + "/")

    def _record(self, table: dict, uris: Any, value: Any) -> None:
        for uri in [uris] if isinstance(uris, str) else uris:
            for default_port in True, False:
                table[urlsplit(uri).scheme if "://" in uri else "", self.reduce_uri(uri, default_port)] = value

    def _look_up(self, table: dict, uri: str) -> Any:
        """What was recorded for one scheme is not given to another."""
        wanted = urlsplit(uri).scheme if "://" in uri else ""
        for place in self.reduce_uri(uri), self.reduce_uri(uri, False):
            for (scheme, base), value in table.items():
                if (scheme == wanted or not scheme or not wanted) and self.is_suburi(base, place):
                    return value
        return None

    def add_password(self, realm: str | None, uri: Any, user: str, passwd: str) -> None:
        self._record(self.passwd.setdefault(realm, {}), uri, (user, passwd))

    def find_user_password(self, realm: str | None, authuri: str) -> tuple:
        return self._look_up(self.passwd.get(realm, {}), authuri) or (None, None)


class HTTPPasswordMgrWithDefaultRealm(HTTPPasswordMgr):
    def find_user_password(self, realm: str | None, authuri: str) -> tuple:
        found = super().find_user_password(realm, authuri)
        return super().find_user_password(None, authuri) if found[0] is None else found


class HTTPPasswordMgrWithPriorAuth(HTTPPasswordMgrWithDefaultRealm):
    def __init__(self) -> None:
        super().__init__()
        self.authenticated: dict = {}

    def add_password(self, realm: str | None, uri: Any, user: str, passwd: str, is_authenticated: bool = False) -> None:
        self.update_authenticated(uri, is_authenticated)
        for each in None, realm:
            super().add_password(each, uri, user, passwd)

    def update_authenticated(self, uri: Any, is_authenticated: bool = False) -> None:
        self._record(self.authenticated, uri, is_authenticated)

    def is_authenticated(self, authuri: str) -> bool | None:
        return self._look_up(self.authenticated, authuri)


class _Answerer:
    def __init__(self, password_mgr: Any = None) -> None:
        self.passwd: Any = HTTPPasswordMgr() if password_mgr is None else password_mgr
        self.add_password = self.passwd.add_password

    def _retry(self, req: Request, answer: str) -> Any:
        req.add_unredirected_header(self.auth_header, answer)
        return self.parent.open(req, timeout=req.timeout)


class AbstractBasicAuthHandler(_Answerer):
    def http_error_auth_reqed(self, authreq: str, host: str, req: Request, headers: Any) -> Any:
        scheme = None
        for header in headers.get_all(authreq) or ():
            found = re.findall(r"""(?i)(?:^|,)[ \t]*+([^ \t,]++)[ \t]++realm=["']?([^"']*)""", header)
            for scheme, realm in found or [("".join(header.split()[:1]), None)]:
                if scheme.lower() == "basic" and realm is not None:
                    return self.retry_http_basic_auth(host, req, realm)
        if scheme is not None and scheme.lower() != "basic":
            raise ValueError(f"AbstractBasicAuthHandler does not support the following scheme: {scheme!r}")
        return None

    def retry_http_basic_auth(self, host: str, req: Request, realm: str) -> Any:
        user, password = self.passwd.find_user_password(realm, host)
        answer = basic_credentials(user, password)
        if password is None or req.get_header(self.auth_header.capitalize()) == answer:
            return None
        return self._retry(req, answer)

    def http_request(self, req: Request) -> Request:
        known = hasattr(self.passwd, "is_authenticated") and self.passwd.is_authenticated(req.full_url)
        if known and not req.has_header("Authorization"):
            req.add_unredirected_header(
                "Authorization", basic_credentials(*self.passwd.find_user_password(None, req.full_url))
            )
        return req

    def http_response(self, req: Request, response: Any) -> Any:
        if hasattr(self.passwd, "is_authenticated"):
            self.passwd.update_authenticated(req.full_url, response.code // 100 == 2)
        return response

    https_request, https_response = http_request, http_response


class AbstractDigestAuthHandler(_Answerer):
    retried = nonce_count = 0
    last_nonce = None

    def __init__(self, passwd: Any = None) -> None:
        super().__init__(passwd)

    def reset_retry_count(self) -> None:
        self.retried = 0

    def http_error_auth_reqed(self, auth_header: str, host: str, req: Request, headers: Any) -> Any:
        if self.retried > 5:
            raise HTTPError(req.full_url, 401, "digest auth failed", headers, None)
        self.retried += 1
        scheme, _, challenge = headers.get(auth_header, "").partition(" ")
        if scheme.lower() not in ("", "basic", "digest"):
            raise ValueError(f"AbstractDigestAuthHandler does not support the following scheme: '{scheme}'")
        answer = scheme.lower() == "digest" and self.get_authorization(
            req, parse_keqv_list(filter(None, parse_http_list(challenge)))
        )
        response = self._retry(req, f"Digest {answer}") if answer else None
        self.reset_retry_count()
        return response

    def get_cnonce(self, nonce: str) -> str:
        return os.urandom(8).hex()

    def get_authorization(self, req: Request, chal: dict[str, str]) -> str | None:
        import hashlib

        user, password = self.passwd.find_user_password(chal.get("realm"), req.full_url)
        if user is None or not chal.keys() >= {"realm", "nonce"}:
            return None
        algorithm, nonce, qop = chal.get("algorithm", "MD5"), chal["nonce"], chal.get("qop")
        if algorithm not in ("MD5", "SHA"):
            raise ValueError(f"Unsupported digest authentication algorithm {algorithm!r}")
        if qop is not None and "auth" not in qop.split(","):
            raise URLError(f"qop '{qop}' is not supported.")

        def digest(*parts: str) -> str:
            return hashlib.new("md5" if algorithm == "MD5" else "sha1", ":".join(parts).encode("ascii")).hexdigest()

        counted, ending = [], ""
        if qop:
            self.nonce_count, self.last_nonce = self.nonce_count * (nonce == self.last_nonce) + 1, nonce
            counted = [f"{self.nonce_count:08x}", self.get_cnonce(nonce), "auth"]
            ending = f', qop=auth, nc={counted[0]}, cnonce="{counted[1]}"'
        proof = digest(digest(user, chal["realm"], password), nonce, *counted, digest(req.get_method(), req.selector))
        fields = {"username": user, "realm": chal["realm"], "nonce": nonce, "uri": req.selector, "response": proof}
        fields |= {"opaque": chal["opaque"]} if chal.get("opaque") else {}
        return ", ".join(f'{name}="{value}"' for name, value in (fields | {"algorithm": algorithm}).items()) + ending


class _ForServer(BaseHandler):
    auth_header = "Authorization"

    def http_error_401(self, req: Request, fp: Any, code: int, msg: str, headers: Any) -> Any:
        return self.http_error_auth_reqed("www-authenticate", req.full_url, req, headers)


class _ForProxy(BaseHandler):
    auth_header = "Proxy-authorization"

    def http_error_407(self, req: Request, fp: Any, code: int, msg: str, headers: Any) -> Any:
        return self.http_error_auth_reqed("proxy-authenticate", req.host, req, headers)


class HTTPBasicAuthHandler(AbstractBasicAuthHandler, _ForServer):
    pass


class ProxyBasicAuthHandler(AbstractBasicAuthHandler, _ForProxy):
    pass


class HTTPDigestAuthHandler(AbstractDigestAuthHandler, _ForServer):
    handler_order = 490


class ProxyDigestAuthHandler(AbstractDigestAuthHandler, _ForProxy):
    handler_order = 490
