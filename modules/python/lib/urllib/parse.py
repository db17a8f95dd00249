"""Splitting, joining and quoting URLs."""

from __future__ import annotations

import re
from collections import namedtuple
from functools import lru_cache
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

__all__ = [
    "urlparse",
    "urlunparse",
    "urljoin",
    "urldefrag",
    "urlsplit",
    "urlunsplit",
    "urlencode",
    "parse_qs",
    "parse_qsl",
    "quote",
    "quote_plus",
    "quote_from_bytes",
    "unquote",
    "unquote_plus",
    "unquote_to_bytes",
    "DefragResult",
    "ParseResult",
    "SplitResult",
    "DefragResultBytes",
    "ParseResultBytes",
    "SplitResultBytes",
]

_COMMON = ["", *"ftp http https imap mms prospero rtsp rtsps rtspu sftp shttp".split()]
uses_relative = _COMMON + "file gopher nntp svn svn+ssh wais ws wss".split()
uses_netloc = uses_relative + "git git+ssh itms-services nfs rsync snews telnet".split()
uses_params = _COMMON + "hdl sip sips tel".split()
# Nothing here reads these, but packages add their schemes to them.
uses_query = ["", *"gopher http https imap mms rtsp rtsps rtspu shttp sip sips wais".split()]
uses_fragment = ["", *"file ftp gopher hdl http https news nntp prospero shttp snews wais".split()]
non_hierarchical = "gopher hdl imap mailto news sip sips snews telnet wais".split()
scheme_chars = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-."
_UNRESERVED = b"-.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz~"
_BLANKS = "".join(map(chr, range(33)))


def _like(model: Any, text: Any) -> Any:
    return text if text is None or isinstance(model, str) else text.encode("ascii")


def _texts(*values: Any) -> Sequence:
    """Return the values as text, if they are all text or all bytes."""
    for value in values:
        if not isinstance(value, str):
            break
    else:
        return values
    if any(value and isinstance(value, str) != isinstance(values[0], str) for value in values):
        raise TypeError("Cannot mix str and non-str arguments")
    return [value if isinstance(value, str) else value.decode("ascii") if value else "" for value in values]


class _Text:
    __slots__ = ()

    def encode(self: Any, encoding: str = "ascii", errors: str = "strict") -> Any:
        return self._twin(*[part.encode(encoding, errors) for part in self])


class _Bytes:
    __slots__ = ()

    def decode(self: Any, encoding: str = "ascii", errors: str = "strict") -> Any:
        return self._twin(*[part.decode(encoding, errors) for part in self])


class _Located:
    __slots__ = ()
    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[arg-type]

    def _authority(self) -> tuple:
        login, at, place = _texts(self.netloc)[0].rpartition("@")
        user, colon, password = login.partition(":")
        if "[" in place:
            host, _, rest = place.partition("[")[2].partition("]")
            port = rest.partition(":")[2]
        else:
            host, _, port = place.partition(":")
        return user if at else None, password if colon else None, host, port

    username = property(lambda self: _like(self.netloc, self._authority()[0]))
    password = property(lambda self: _like(self.netloc, self._authority()[1]))

    @property
    def hostname(self) -> Any:
        host, percent, zone = self._authority()[2].partition("%")
        return _like(self.netloc, host.lower() + percent + zone or None)

    @property
    def port(self) -> int | None:
        digits = self._authority()[3]
        if not digits:
            return None
        if not (digits.isascii() and digits.isdigit()):
            raise ValueError(f"Port could not be cast to integer value as {_like(self.netloc, digits)!r}")
        if int(digits) > 65535:
            raise ValueError("Port out of range 0-65535")
        return int(digits)

    def geturl(self: Any) -> Any:
        return urlunsplit(self) if len(self) == 5 else urlunparse(self)


class _Defragged:
    __slots__ = ()

    def geturl(self) -> Any:
        return self.url + _like(self.url, "#") + self.fragment if self.fragment else self.url


def _result_types(name: str, fields: str, methods: type) -> tuple[Any, Any]:
    record, namespace = namedtuple(name, fields), {"__slots__": (), "__module__": __name__}
    text, binary = (
        type(name, (record, methods, _Text), namespace),
        type(name + "Bytes", (record, methods, _Bytes), namespace),
    )
    text._twin, binary._twin = binary, text
    return text, binary


DefragResult, DefragResultBytes = _result_types("DefragResult", "url fragment", _Defragged)
SplitResult, SplitResultBytes = _result_types("SplitResult", "scheme netloc path query fragment", _Located)
ParseResult, ParseResultBytes = _result_types("ParseResult", "scheme netloc path params query fragment", _Located)


def clear_cache() -> None:
    urlsplit.cache_clear()
    _quoting.cache_clear()


def _check_authority(netloc: str) -> None:
    if ("[" in netloc) != ("]" in netloc):
        raise ValueError("Invalid IPv6 URL")
    if "[" in netloc:
        import ipaddress

        found = re.fullmatch(r"\[([^\]]*)\](?::.*)?|([^:\[]*)(?::[^\[]*)?", netloc.rpartition("@")[2])
        if not found:
            raise ValueError("Invalid IPv6 URL")
        host = found[1] or found[2] or ""
        if host.startswith("v"):
            if not re.fullmatch(r"v[0-9A-Fa-f]+\..+", host):
                raise ValueError("IPvFuture address is invalid")
        elif ipaddress.ip_address(host).version == 4:
            raise ValueError("An IPv4 address cannot be in brackets")
    if not netloc.isascii():
        import unicodedata

        if re.search("[/?#@:]", unicodedata.normalize("NFKC", re.sub("[@:]", "", netloc))):
            raise ValueError(f"netloc '{netloc}' contains invalid characters under NFKC normalization")


def _visible(text: str) -> str:
    return text.replace("\t", "").replace("\r", "").replace("\n", "").lstrip(_BLANKS)


@lru_cache(typed=True)
def urlsplit(url: Any, scheme: Any = "", allow_fragments: bool = True) -> Any:
    """Split a URL into scheme, netloc, path, query and fragment."""
    rest, scheme = _texts(url, scheme)
    found: Any = re.match(r"(?s)(?:([A-Za-z][-+.A-Za-z0-9]*):)?(?://([^/?#]*))?(.*)", _visible(rest))
    written, netloc, rest = found.groups("")
    scheme, fragment = written.lower() or _visible(scheme).rstrip(_BLANKS), ""
    _check_authority(netloc)
    if allow_fragments:
        rest, _, fragment = rest.partition("#")
    path, _, query = rest.partition("?")
    result = SplitResult(scheme, netloc, path, query, fragment)
    return result if isinstance(url, str) else result.encode()


def urlparse(url: Any, scheme: Any = "", allow_fragments: bool = True) -> Any:
    """Split a URL as urlsplit does, and the parameters from its last segment."""
    text, scheme = _texts(url, scheme)
    scheme, netloc, path, query, fragment = urlsplit(text, scheme, allow_fragments)
    cut = path.find(";", path.rfind("/") + 1) if ";" in path and scheme in uses_params else -1
    path, params = (path, "") if cut < 0 else (path[:cut], path[cut + 1 :])
    result = ParseResult(scheme, netloc, path, params, query, fragment)
    return result if isinstance(url, str) else result.encode()


def urlunsplit(components: Iterable) -> Any:
    parts = tuple(components)
    scheme, netloc, path, query, fragment = _texts(*parts)
    if netloc and path[:1] not in "/":
        path = "/" + path
    if netloc or path.startswith("//") or scheme and scheme in uses_netloc and path[:1] in "/":
        path = "//" + netloc + path
    return _like(parts[0], (scheme and scheme + ":") + path + (query and "?" + query) + (fragment and "#" + fragment))


def urlunparse(components: Iterable) -> Any:
    parts = tuple(components)
    scheme, netloc, path, params, query, fragment = _texts(*parts)
    return _like(parts[0], urlunsplit((scheme, netloc, path + (params and ";" + params), query, fragment)))


def _merge_paths(base: str, path: str) -> str:
    if not path.startswith("/"):
        path = re.sub("//+", "/", base[: base.rfind("/") + 1] + path)
    kept = []
    for segment in path.split("/"):
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    return "/".join([*kept, ""] if segment in (".", "..") else kept) or "/"


def urljoin(base: Any, url: Any, allow_fragments: bool = True) -> Any:
    """Resolve a reference against a base, as RFC 3986 describes."""
    if not base or not url:
        return base or url
    base_text, text = _texts(base, url)
    old = urlparse(base_text, "", allow_fragments)
    new = urlparse(text, old.scheme, allow_fragments)
    if new.scheme != old.scheme or new.scheme not in uses_relative:
        return url
    if not new.netloc:
        if new.path or new.params:
            new = new.scheme, old.netloc, _merge_paths(old.path, new.path), *new[3:]
        else:
            new = *old[:4], new.query or old.query, new.fragment
    return _like(base, urlunparse(new))


def urldefrag(url: Any) -> Any:
    text, fragment = _texts(url)[0], ""
    if "#" in text:
        *parts, fragment = urlparse(text)
        text = urlunparse([*parts, ""])
    result = DefragResult(text, fragment)
    return result if isinstance(url, str) else result.encode()


def unwrap(url: Any) -> str:
    text = str(url).strip()
    return (text[1:-1].strip() if text[:1] + text[-1:] == "<>" else text).removeprefix("URL:").strip()


def _stringlike(value: Any) -> Any:
    if not hasattr(value, "split"):
        raise AttributeError(f"{type(value).__name__!r} object has no attribute 'split'")
    return value


def unquote_to_bytes(string: Any) -> bytes:
    data = string.encode() if isinstance(string, str) else bytes(_stringlike(string))
    return re.sub(rb"(?:%[0-9A-Fa-f]{2})+", lambda run: bytes.fromhex(run[0].decode().replace("%", "")), data)


def unquote(string: Any, encoding: str = "utf-8", errors: str = "replace") -> str:
    """Replace %xx escapes by the characters that they encode."""
    encoding, errors = encoding or "utf-8", errors or "replace"
    if isinstance(string, bytes):
        return unquote_to_bytes(string).decode(encoding, errors)
    if "%" not in string:
        return _stringlike(string)
    if string.isascii():
        return unquote_to_bytes(string).decode(encoding, errors)
    return re.sub("[\0-\x7f]+", lambda run: unquote_to_bytes(run[0]).decode(encoding, errors), string)


def unquote_plus(string: Any, encoding: str = "utf-8", errors: str = "replace") -> str:
    return unquote(string.replace("+", " "), encoding, errors)


@lru_cache
def _quoting(safe: Any) -> tuple[bytes, list[str]]:
    """Return the bytes that stay as they are, and the text of every byte."""
    kept = _UNRESERVED + (safe if isinstance(safe, str) else safe.decode("latin-1")).encode("ascii", "ignore")
    return kept, [chr(b) if b in kept else f"%{b:02X}" for b in range(256)]


def quote_from_bytes(bs: Any, safe: Any = "/") -> str:
    if not isinstance(bs, (bytes, bytearray)):
        raise TypeError("quote_from_bytes() expected bytes")
    kept, table = _quoting(safe if isinstance(safe, str) else bytes(safe))
    return bs.decode("latin-1").translate(table) if bs.rstrip(kept) else bs.decode()


def quote(string: Any, safe: Any = "/", encoding: str | None = None, errors: str | None = None) -> str:
    """Escape everything but letters, digits, "_.-~" and the safe characters."""
    if isinstance(string, str):
        string = string.encode(encoding or "utf-8", errors or "strict")
    elif encoding is not None or errors is not None:
        raise TypeError(f"quote() doesn't support {'errors' if encoding is None else 'encoding'!r} for bytes")
    return quote_from_bytes(string, safe)


def quote_plus(string: Any, safe: Any = "", encoding: str | None = None, errors: str | None = None) -> str:
    return quote(string, safe + (" " if isinstance(safe, str) else b" "), encoding, errors).replace(" ", "+")


def urlencode(
    query: Any,
    doseq: bool = False,
    safe: Any = "",
    encoding: str | None = None,
    errors: str | None = None,
    quote_via: Callable = quote_plus,
) -> str:
    """Write a mapping, or a sequence of pairs, as a query string."""

    def escaped(value: Any) -> str:
        return quote_via(value, safe) if isinstance(value, bytes) else quote_via(str(value), safe, encoding, errors)

    if hasattr(query, "items"):
        query = query.items()
    elif not hasattr(query, "__getitem__") or len(query) and not isinstance(query[0], tuple):
        raise TypeError("not a valid non-string sequence or mapping object")
    fields = []
    for key, value in query:
        several = doseq and hasattr(value, "__len__") and not isinstance(value, (str, bytes))
        for item in value if several else (value,):
            fields.append(f"{escaped(key)}={escaped(item)}")
    return "&".join(fields)


def parse_qsl(
    qs: Any,
    keep_blank_values: bool = False,
    strict_parsing: bool = False,
    encoding: str = "utf-8",
    errors: str = "replace",
    max_num_fields: int | None = None,
    separator: Any = "&",
) -> list[tuple]:
    """List the names and values in a query string."""
    if not separator or not isinstance(separator, (str, bytes)):
        raise ValueError("Separator must be of type string or bytes.")
    if not qs:
        return []
    is_text = isinstance(qs, str)
    fields: list = (qs if is_text else bytes(memoryview(qs))).split(_like(qs, _texts(separator)[0]))
    if max_num_fields is not None and len(fields) > max_num_fields:
        raise ValueError("Max number of fields exceeded")
    pairs: list[tuple] = []
    for field in fields:
        name, equals, value = field.partition("=" if is_text else b"=")
        if strict_parsing and not equals:
            raise ValueError(f"bad query field: {field!r}")
        if not (value or field and keep_blank_values):
            continue
        if is_text:
            pairs.append((unquote_plus(name, encoding, errors), unquote_plus(value, encoding, errors)))
        else:
            pairs.append((unquote_to_bytes(name.replace(b"+", b" ")), unquote_to_bytes(value.replace(b"+", b" "))))
    return pairs


def parse_qs(
    qs: Any,
    keep_blank_values: bool = False,
    strict_parsing: bool = False,
    encoding: str = "utf-8",
    errors: str = "replace",
    max_num_fields: int | None = None,
    separator: Any = "&",
) -> dict:
    """Map each name in a query string to the list of its values."""
    values = {}
    for name, value in parse_qsl(qs, keep_blank_values, strict_parsing, encoding, errors, max_num_fields, separator):
        values.setdefault(name, []).append(value)
    return values


def __getattr__(name: str) -> Any:
    if name == "to_bytes" or name.startswith("split"):
        from urllib import _splitters

        if name in _splitters.FUNCTIONS:
            return _splitters.FUNCTIONS[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
