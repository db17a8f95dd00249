"""Jars that are saved in files."""

from __future__ import annotations

import os
import re
from http.cookiejar._jar import Cookie, CookieJar
from http.cookiejar._syntax import iso2time, join_header_words, split_header_words, time2isoz

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

__name__ = "http.cookiejar"


class LoadError(OSError):
    pass


def _kept(cookies: Iterable[Cookie], ignore_discard: bool, ignore_expires: bool) -> list[Cookie]:
    return [c for c in cookies if (ignore_discard or not c.discard) and (ignore_expires or not c.is_expired())]


class FileCookieJar(CookieJar):
    def __init__(self, filename: Any = None, delayload: bool = False, policy: Any = None) -> None:
        super().__init__(policy)
        self.filename, self.delayload = None if filename is None else os.fspath(filename), bool(delayload)

    def _path(self, filename: Any) -> Any:
        if filename is None and self.filename is None:
            raise ValueError("a filename was not supplied (nor was the CookieJar instance initialised with one)")
        return self.filename if filename is None else filename

    def _text(self, ignore_discard: bool, ignore_expires: bool) -> str:
        raise NotImplementedError()

    def _parse(self, file: Any, filename: Any) -> Iterator[Cookie]:
        raise NotImplementedError()

    def save(self, filename: Any = None, ignore_discard: bool = False, ignore_expires: bool = False) -> None:
        text = self._text(ignore_discard, ignore_expires)
        with open(self._path(filename), "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(text)

    def load(self, filename: Any = None, ignore_discard: bool = False, ignore_expires: bool = False) -> None:
        with open(path := self._path(filename), encoding="utf-8-sig") as file:
            for cookie in _kept(self._parse(file, path), ignore_discard, ignore_expires):
                self.set_cookie(cookie)

    def revert(self, filename: Any = None, ignore_discard: bool = False, ignore_expires: bool = False) -> None:
        path, before, self._cookies = self._path(filename), self._cookies, {}
        try:
            self.load(path, ignore_discard, ignore_expires)
        except OSError:
            self._cookies = before
            raise


def _lwp_line(c: Cookie) -> str:
    flags = {
        "path_spec": c.path_specified,
        "port_spec": c.port_specified,
        "domain_dot": c.domain_initial_dot,
        "secure": c.secure,
    }
    words: list[tuple] = [(c.name, c.value), ("path", c.path), ("domain", c.domain)]
    words += [("port", c.port)] * (c.port is not None) + [(name, None) for name in flags if flags[name]]
    words += [("expires", time2isoz(c.expires))] if c.expires else []
    words += [("discard", None)] * bool(c.discard)
    words += [pair for pair in [("comment", c.comment), ("commenturl", c.comment_url)] if pair[1]]
    words += [(name, str(c._rest[name])) for name in sorted(c._rest)] + [("version", str(c.version))]
    return f"Set-Cookie3: {join_header_words([words])}\n"


def _lwp_cookie(words: list[tuple]) -> Cookie:
    (name, value), rest = words[0], dict(words[1:])
    flags = [rest.pop(flag, False) is not False for flag in "port_spec domain_dot path_spec secure discard".split()]
    port_given, dotted, path_given, secure, discard = flags
    version, port, domain, path, expires, comment, url = [
        rest.pop(key, None) for key in "version port domain path expires comment commenturl".split()
    ]
    expires = iso2time(expires or "")
    return Cookie(
        version,
        name,
        value,
        port,
        port_given,
        domain,
        domain.startswith("."),
        dotted,
        path,
        path_given,
        secure,
        expires,
        discard or expires is None,
        comment,
        url,
        rest,
    )


class LWPCookieJar(FileCookieJar):
    """The format of libwww-perl."""

    def as_lwp_str(self, ignore_discard: bool = True, ignore_expires: bool = True) -> str:
        return "".join(map(_lwp_line, _kept(self, ignore_discard, ignore_expires)))

    def _text(self, ignore_discard: bool, ignore_expires: bool) -> str:
        return "#LWP-Cookies-2.0\n" + self.as_lwp_str(ignore_discard, ignore_expires)

    def _parse(self, file: Any, filename: Any) -> Iterator[Cookie]:
        if not re.match(r"#LWP-Cookies-\d+\.\d+", file.readline()):
            raise LoadError(f"{filename!r} does not look like a Set-Cookie3 (LWP) format file")
        for line in file:
            label, _, words = line.partition(":")
            try:
                yield from map(_lwp_cookie, split_header_words([words] * (label == "Set-Cookie3")))
            except (AttributeError, ValueError):
                raise LoadError(f"invalid Set-Cookie3 format file {filename!r}: {words.strip()!r}") from None


class MozillaCookieJar(FileCookieJar):
    """The format of cookies.txt, as curl writes it."""

    def _text(self, ignore_discard: bool, ignore_expires: bool) -> str:
        lines = [
            "# Netscape HTTP Cookie File",
            "# http://curl.haxx.se/rfc/cookie_spec.html",
            "# This is a generated file!  Do not edit.",
            "",
        ]
        for c in _kept(self, ignore_discard, ignore_expires):
            domain = "#HttpOnly_" * c.has_nonstandard_attr("HTTPOnly") + c.domain
            wide, secure = (str(bool(flag)).upper() for flag in (c.domain.startswith("."), c.secure))
            pair = ("", c.name) if c.value is None else (c.name, c.value)
            lines.append("\t".join([domain, wide, c.path, secure, "" if c.expires is None else str(c.expires), *pair]))
        return "\n".join(lines) + "\n"

    def _parse(self, file: Any, filename: Any) -> Iterator[Cookie]:
        if not re.match("#( Netscape)? HTTP Cookie File", file.readline(), re.IGNORECASE):
            raise LoadError(f"{filename!r} does not look like a Netscape format cookies file")
        for line in file:
            rest = {"HTTPOnly": ""} if line.startswith("#HttpOnly_") else {}
            line = line.removeprefix("#HttpOnly_").removesuffix("\n")
            if line.strip()[:1] in "#$":
                continue
            try:
                domain, wide, path, secure, expires, name, value = line.split("\t")
                name, value = (name, value) if name else (value, None)
                yield Cookie(
                    0,
                    name,
                    value,
                    None,
                    False,
                    domain,
                    wide == "TRUE",
                    domain.startswith("."),
                    path,
                    False,
                    secure == "TRUE",
                    expires or None,
                    not expires,
                    None,
                    None,
                    rest,
                )
            except ValueError:
                raise LoadError(f"invalid Netscape format cookies file {filename!r}: {line!r}") from None
