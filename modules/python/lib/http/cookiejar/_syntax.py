"""The dates and lists that cookies are written in."""

from __future__ import annotations

import re
import time
from datetime import UTC, datetime

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_HTTP_DATE = (
    r"(?:(?:sun|mon|tue|wed|thu|fri|sat)[a-z]*+,?\s*+)?(\d\d?)(?:\s++|[-/])(\w++)(?:\s++|[-/])(\d++)"
    r"(?:(?:\s++|:)(\d\d?):(\d\d)(?::(\d\d))?)?\s*+([-+]?\d{2,4}|[a-z]++)?\s*+(?:\(\w+\))?"
)
_ISO_DATE = (
    r"(\d{4})[-/]?(\d\d?)[-/]?(\d\d?)(?:(?:\s++|[-:t])(\d\d?):?(\d\d)(?::?(\d\d)(?:\.\d*+)?)?)?"
    r"\s*+([-+]?\d\d?:?(?:\d\d)?|z)?"
)
_WORD = r'\s*+(?:(,)|([^=\s;,]++)(?:\s*+=\s*+(?:"((?:[^"\\]|\\.)*+)"|([^\s;,]*+)))?|[=;])'


def _seconds(year: int, month: int, day: str, hour: str, minute: str, second: str, zone: str) -> int | None:
    offset = 0
    if zone.upper() not in ("", "GMT", "UTC", "UT", "Z"):
        if not (found := re.fullmatch(r"([-+]?)(\d\d?):?(\d\d)?", zone)):
            return None
        offset = (int(found[2]) * 3600 + int(found[3] or 0) * 60) * (-1 if found[1] == "-" else 1)
    days, hours, minutes, seconds = (int(part or 0) for part in (day, hour, minute, second))
    if (
        not (1970 <= year <= 9999 and 1 <= month <= 12 and 1 <= days <= 31)
        or hours > 24
        or minutes > 59
        or seconds > 61
    ):
        return None
    start = int(datetime(year, month, 1, tzinfo=UTC).timestamp())
    return start + (days - 1) * 86400 + hours * 3600 + minutes * 60 + seconds - offset


def http2time(text: str) -> int | None:
    """Return the time of a date in any of HTTP's forms, or None."""
    if not (found := re.fullmatch(_HTTP_DATE, text.strip().lower(), re.ASCII)):
        return None
    day, name, digits, *clock = found.groups("")
    month, year = (
        _MONTHS.index(name) + 1 if name in _MONTHS else int(name[:9]) if name.isdigit() else 0,
        int(digits[:9]),
    )
    if year < 1000:  # It is the nearest year that ends so.
        now = time.localtime().tm_year
        ahead = year - now % 100
        year = now + ahead + (100 if ahead < -50 else -100 if ahead > 50 else 0)
    return _seconds(year, month, day, *clock)


def iso2time(text: str) -> int | None:
    found = re.fullmatch(_ISO_DATE, text.strip().lower(), re.ASCII)
    return _seconds(int(found[1]), int(found[2]), *found.groups("")[2:]) if found else None


def time2isoz(t: float | None = None) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%SZ", time.gmtime(t))


def time2netscape(t: float | None = None) -> str:
    return time.strftime("%a, %d-%b-%Y %H:%M:%S GMT", time.gmtime(t))


def split_header_words(header_values: Iterable[str]) -> list[list[tuple]]:
    """Split headers at their commas, and each part into names and values."""
    groups: list[list[tuple]] = []
    for header in header_values:
        groups.append([])
        for found in re.finditer(_WORD, header.rstrip()):
            comma, name, quoted, bare = found.groups()
            if comma:
                groups.append([])
            elif name:
                groups[-1].append((name, bare if quoted is None else re.sub(r"\\(.)", r"\1", quoted)))
    return [group for group in groups if group]


def join_header_words(lists: Iterable) -> str:
    def word(name: str, value: str | None) -> str:
        if value is None:
            return name
        if re.fullmatch(r"[!#$%&'*+\-.^`|~\w]+", value, re.ASCII):
            return f"{name}={value}"
        return name + '="' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'

    return ", ".join("; ".join(word(*pair) for pair in pairs) for pairs in lists if pairs)


def parse_ns_headers(ns_headers: Iterable[str]) -> list[list[tuple]]:
    """Split Set-Cookie headers, in which only a semicolon is special."""
    cookies = []
    for header in ns_headers:
        first, *rest = [
            (name.strip(), value.strip() if equals else None)
            for name, equals, value in (part.partition("=") for part in header.split(";"))
        ]
        attributes = [_attribute(*pair) for pair in rest if pair[0]]
        if first[0]:
            cookies.append([first, *attributes] + [("version", "0")] * ("version" not in dict(attributes)))
    return cookies


def _attribute(name: str, value: Any) -> tuple[str, Any]:
    if name.lower() in ("expires", "domain", "path", "secure", "version", "port", "max-age"):
        name = name.lower()
    if value is not None and name in ("expires", "version"):
        value = value.removeprefix('"').removesuffix('"')
        return name, http2time(value) if name == "expires" else value
    return name, value
