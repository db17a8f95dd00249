"""The deprecated functions of urllib.parse, which take a URL apart one piece at a time."""

from __future__ import annotations

import functools
import re
import warnings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "urllib.parse"

FUNCTIONS: dict[str, Callable] = {}


def _replaced_by(successor: str | None) -> Callable:
    def register(function: Callable) -> Callable:
        advice = f", use urllib.parse.{successor}() instead" if successor else ""
        message = f"urllib.parse.{function.__name__}() is deprecated as of 3.8{advice}"

        @functools.wraps(function)
        def warning(*args: Any, **kwargs: Any) -> Any:
            warnings.warn(message, DeprecationWarning, 2)
            return function(*args, **kwargs)

        FUNCTIONS[function.__name__] = warning
        return warning

    return register


def _around(text: str, at: int) -> tuple[str, str | None]:
    """Return what is before and after the separator at a position, which is -1 if there is none."""
    return (text, None) if at < 0 else (text[:at], text[at + 1 :])


@_replaced_by("urlparse")
def splittype(url: str) -> tuple[str | None, str]:
    scheme, rest = _around(url, url.find(":"))
    return (None, url) if rest is None or not scheme or "/" in scheme else (scheme.lower(), rest)


@_replaced_by("urlparse")
def splithost(url: str) -> tuple[str | None, str]:
    if not (found := re.match("//[^/?#]*", url)):
        return None, url
    rest = url[found.end() :]
    return found[0][2:], rest and "/" + rest.removeprefix("/")


@_replaced_by("urlparse")
def splituser(host: str) -> tuple[str | None, str]:
    login, place = _around(host, host.rfind("@"))
    return (None, host) if place is None else (login, place)


@_replaced_by("urlparse")
def splitpasswd(user: str) -> tuple[str, str | None]:
    return _around(user, user.find(":"))


@_replaced_by("urlparse")
def splitport(host: str) -> tuple[str, str | None]:
    name, port = _around(host, host.rfind(":"))
    return (host, None) if port and port.strip("0123456789") else (name, port or None)


@_replaced_by("urlparse")
def splitnport(host: str, defport: Any = -1) -> tuple[str, Any]:
    name, port = _around(host, host.rfind(":"))
    if not port:
        return name, defport
    return name, None if port.strip("0123456789") else int(port)


@_replaced_by("urlparse")
def splitquery(url: str) -> tuple[str, str | None]:
    return _around(url, url.rfind("?"))


@_replaced_by("urlparse")
def splittag(url: str) -> tuple[str, str | None]:
    return _around(url, url.rfind("#"))


@_replaced_by("urlparse")
def splitattr(url: str) -> tuple[str, list[str]]:
    path, *attributes = url.split(";")
    return path, attributes


@_replaced_by("parse_qsl")
def splitvalue(attr: str) -> tuple[str, str | None]:
    return _around(attr, attr.find("="))


@_replaced_by(None)
def to_bytes(url: Any) -> Any:
    if isinstance(url, str) and not url.isascii():
        raise UnicodeError(f"URL {url!r} contains non-ASCII characters")
    return url
