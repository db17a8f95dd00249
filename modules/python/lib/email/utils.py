"""The dates, addresses and parameters that appear in mail and HTTP headers."""

from __future__ import annotations

import datetime
import re
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = """collapse_rfc2231_value decode_params decode_rfc2231 encode_rfc2231 formataddr formatdate format_datetime
    getaddresses make_msgid mktime_tz parseaddr parsedate parsedate_tz parsedate_to_datetime unquote""".split()

supports_strict_parsing = True
_DAYS = "Mon Tue Wed Thu Fri Sat Sun".split()
_MONTHS = "january february march april may june july august september october november december".split()
_ZONES = dict(UT=0, UTC=0, GMT=0, Z=0, AST=-4, ADT=-3, EST=-5, EDT=-4, CST=-6, CDT=-5, MST=-7, MDT=-6, PST=-8, PDT=-7)
_CLOCK = r"(?P<h>\d+)[:.](?P<m>\d+)(?:[:.](?P<s>\d+))?,?\s*(?P<zone>[-+]?\d+|[a-z]\S*)??"
_WEEKDAY = r"(?i)\s*(?:[^\s,]*,\s*|(?:mon|tue|wed|thu|fri|sat|sun)\s+)?"
_START = _WEEKDAY + r"(?:(?P<d>\d+)[-\s]+(?P<mon>[a-z]+)|(?P<mon2>[a-z]+)\s+(?P<d2>\d+)),?[-\s]+"


def _parse_date(data: Any) -> tuple | None:
    """Return the six fields and the offset, which is None for an unknown zone."""
    year_first = _START + r"(?P<y>\d+),?\s+" + _CLOCK.removesuffix("?") + r"(?:\s|$)"
    found: Any = data and (re.match(year_first, data) or re.match(_START + _CLOCK + r"\s+(?P<y>\d+)(?:\s|$)", data))
    name = found and (found["mon"] or found["mon2"]).lower()
    month = next((n for n, full in enumerate(_MONTHS, 1) if name in (full, full[:3])), 0)
    if not month:
        return None
    year, zone, offset = int(found["y"]), (found["zone"] or "").upper(), None
    if zone in _ZONES:
        offset = _ZONES[zone] * 3600
    elif zone[-1:].isdigit() and zone[0] in "+-0123456789" and zone.rstrip("0") != "-":
        hours, minutes = divmod(abs(int(zone)), 100)
        offset = (hours * 3600 + minutes * 60) * (-1 if zone[0] == "-" else 1)
    year += 0 if year > 99 else 1900 if year > 68 else 2000
    return year, month, int(found["d"] or found["d2"]), int(found["h"]), int(found["m"]), int(found["s"] or 0), offset


def parsedate_tz(data: Any) -> Any:
    fields = _parse_date(data)
    return fields and (*fields[:6], 0, 1, -1, fields[6] or 0)


def parsedate(data: Any) -> Any:
    fields = parsedate_tz(data)
    return fields and fields[:9]


def parsedate_to_datetime(data: Any) -> datetime.datetime:
    if (fields := _parse_date(data)) is None:
        raise ValueError(f'Invalid date value or format "{data}"')
    zone = None if fields[6] is None else datetime.timezone(datetime.timedelta(seconds=fields[6]))
    return datetime.datetime(*fields[:6]).replace(tzinfo=zone)


def mktime_tz(data: tuple) -> float:
    from calendar import timegm

    return time.mktime((*data[:8], -1)) if data[9] is None else timegm(data) - data[9]


def format_datetime(dt: datetime.datetime, usegmt: bool = False) -> str:
    if usegmt and dt.tzinfo != datetime.UTC:
        raise ValueError("usegmt option requires a UTC datetime")
    zone = "GMT" if usegmt else f"{dt:%z}" or "-0000"
    return f"{_DAYS[dt.weekday()]}, {dt.day:02} {_MONTHS[dt.month - 1][:3].title()} {dt.year:04} {dt:%H:%M:%S} {zone}"


def formatdate(timeval: float | None = None, localtime: bool = False, usegmt: bool = False) -> str:
    moment = datetime.datetime.fromtimestamp(time.time() if timeval is None else timeval, datetime.UTC)
    if localtime:
        return format_datetime(moment.astimezone())
    return format_datetime(moment if usegmt else moment.replace(tzinfo=None), usegmt)


def localtime(dt: datetime.datetime | None = None, isdst: Any = None) -> datetime.datetime:
    if isdst is not None:
        import warnings

        message = "The 'isdst' parameter to 'localtime' is deprecated and slated for removal in Python 3.14"
        warnings.warn(message, DeprecationWarning, stacklevel=2)
    return (dt or datetime.datetime.now()).astimezone()


def make_msgid(idstring: str | None = None, domain: str | None = None) -> str:
    import os

    unique = f"{int(time.time() * 100)}.1.{int.from_bytes(os.urandom(8))}"
    return f"<{unique}{'' if idstring is None else '.' + idstring}@{domain or 'localhost'}>"


def quote(str: str) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", str)


def unquote(str: str) -> str:
    ends = str[:1] + str[1:][-1:]
    return re.sub(r'\\(["\\])', r"\1", str[1:-1]) if ends == '""' else str[1:-1] if ends == "<>" else str


def formataddr(pair: tuple, charset: Any = "utf-8") -> str:
    name, address = pair
    address.encode("ascii")
    if not name:
        return address
    if not name.isascii():
        from .charset import Charset

        name = (Charset(charset) if isinstance(charset, str) else charset).header_encode(name)
    elif re.search(r'[][\\()<>@,:;".]', name):
        name = f'"{quote(name)}"'
    return f"{name} <{address}>"


def getaddresses(fieldvalues: Iterable, *, strict: bool = True) -> list[tuple[str, str]]:
    """List the name and address of each mailbox. A malformed field gives one empty pair."""
    from . import _mailboxes

    fields = list(map(str, fieldvalues))
    if not strict:
        return _mailboxes.read(", ".join(fields))
    pairs, expected = _mailboxes.read_strictly(fields)
    return pairs if len(pairs) == expected else [("", "")]


def parseaddr(addr: Any, *, strict: bool = True) -> tuple[str, str]:
    from . import _mailboxes

    if not strict and isinstance(addr, list):
        return "", "".join(addr)
    if not strict:
        return (_mailboxes.read(addr or "") or [("", "")])[0]
    addr = addr[0] if isinstance(addr, list) else addr
    pairs = _mailboxes.read_strictly([addr])[0] if isinstance(addr, str) else []
    return pairs[0] if len(pairs) == 1 else ("", "")


def decode_rfc2231(s: str) -> Any:
    return s.split("'", 2) if s.count("'") > 1 else (None, None, s)


def encode_rfc2231(s: str, charset: str | None = None, language: str | None = None) -> str:
    from urllib import parse

    text = parse.quote(s, "", charset or "ascii")
    return text if charset is None and language is None else f"{charset}'{language or ''}'{text}"


def collapse_rfc2231_value(value: Any, errors: str = "replace", fallback_charset: str = "us-ascii") -> str:
    if not isinstance(value, tuple):
        return unquote(value)
    try:
        return value[2].encode("raw-unicode-escape").decode(value[0] or fallback_charset, errors)
    except LookupError:
        return unquote(value[2])


def decode_params(params: list) -> list:
    from urllib import parse

    result, continued = params[:1], {}
    for name, value in params[1:]:
        if found := re.fullmatch(r"(\w+)\*(?:([0-9]+)\*?)?", name):
            continued.setdefault(found[1], []).append((int(found[2] or 0), unquote(value), name.endswith("*")))
        else:
            result.append((name, f'"{quote(unquote(value))}"'))
    for name, pieces in continued.items():
        text = quote("".join([parse.unquote(s, "latin-1") if escaped else s for _, s, escaped in sorted(pieces)]))
        charset, language, rest = decode_rfc2231(text)
        result.append((name, (charset, language, f'"{rest}"') if any(piece[2] for piece in pieces) else f'"{text}"'))
    return result
