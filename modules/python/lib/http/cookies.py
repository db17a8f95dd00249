"""Reading and writing the Cookie and Set-Cookie headers."""

from __future__ import annotations

import re
import time
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["CookieError", "BaseCookie", "SimpleCookie"]

_TOKEN = re.compile(r"[\w!#$%&'*+\-.^`|~:]+", re.ASCII)
_NEEDS_ESCAPE = re.compile(r'[\x00-\x1f",;\\\x7f-\xff]')
_ESCAPE = re.compile(r"\\([0-3][0-7][0-7]|.)")
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
_BARE = r"\w!#-+\-./:<>?@^`{-~,"
_NAME = re.compile(rf"\s*+([{_BARE}=][{_BARE}]*+)", re.ASCII)
_DATE = r"\w{3},\s[\w\s-]{9,11}\s[\d:]{8}\sGMT"
_VALUE = re.compile(rf'(?:\s*+=\s*("(?:[^"\\]|\\.)*+"|{_DATE}|[{_BARE}=\[\]]*+))?(?:\s*+;|\s++|$)', re.ASCII)


class CookieError(Exception):
    pass


def _quote(text: Any) -> Any:
    if text is None or _TOKEN.fullmatch(text):
        return text
    return '"' + _NEEDS_ESCAPE.sub(lambda c: "\\" + (c[0] if c[0] in '"\\' else f"{ord(c[0]):03o}"), text) + '"'


def _unquote(text: Any) -> Any:
    if not text or len(text) < 2 or not text[0] == text[-1] == '"':
        return text
    return _ESCAPE.sub(lambda c: chr(int(c[1], 8)) if len(c[1]) == 3 else c[1], text[1:-1])


def _forbid_controls(*values: Any) -> None:
    if any(_CONTROL.search(str(value)) for value in values):
        raise CookieError("Control characters are not allowed in cookies " + " ".join(map(repr, values)))


def _date_in(seconds: int) -> str:
    return time.strftime("%a, %d %b %Y %H:%M:%S GMT", time.gmtime(time.time() + seconds))


class Morsel(dict):
    """One cookie. Its items are its attributes."""

    _reserved = {
        name.lower(): name for name in "expires Path Comment Domain Max-Age Secure HttpOnly Version SameSite".split()
    }
    _flags = {"secure", "httponly"}
    __class_getitem__ = classmethod(GenericAlias)
    key = property(lambda self: self._key)
    value = property(lambda self: self._value)
    coded_value = property(lambda self: self._coded_value)

    def __init__(self) -> None:
        super().__init__(dict.fromkeys(self._reserved, ""))
        self._key = self._value = self._coded_value = None

    def _attribute(self, name: str, value: Any) -> str:
        if (name := name.lower()) not in self._reserved:
            raise CookieError(f"Invalid attribute {name!r}")
        _forbid_controls(name, value)
        return name

    def __setitem__(self, K: str, V: Any) -> None:
        super().__setitem__(self._attribute(K, V), V)

    def setdefault(self, key: str, val: Any = None) -> Any:
        return super().setdefault(self._attribute(key, val), val)

    def update(self, values: Any) -> None:
        super().update({self._attribute(name, value): value for name, value in dict(values).items()})

    def __ior__(self, values: Any) -> Morsel:
        self.update(values)
        return self

    def __eq__(self, morsel: object) -> Any:
        if not isinstance(morsel, Morsel):
            return NotImplemented
        return super().__eq__(morsel) and self.__getstate__() == morsel.__getstate__()

    __ne__ = object.__ne__

    def copy(self) -> Morsel:
        twin = Morsel()
        dict.update(twin, self)
        vars(twin).update(vars(self))
        return twin

    def isReservedKey(self, K: str) -> bool:
        return K.lower() in self._reserved

    def set(self, key: str, val: Any, coded_val: Any) -> None:
        if self.isReservedKey(key):
            raise CookieError(f"Attempt to set a reserved key {key!r}")
        if not _TOKEN.fullmatch(key):
            raise CookieError(f"Illegal key {key!r}")
        self.__setstate__({"key": key, "value": val, "coded_value": coded_val})

    def __getstate__(self) -> dict[str, Any]:
        return {"key": self._key, "value": self._value, "coded_value": self._coded_value}

    def __setstate__(self, state: dict[str, Any]) -> None:
        _forbid_controls(*(parts := (state["key"], state["value"], state["coded_value"])))
        self._key, self._value, self._coded_value = parts

    def _shown(self, name: str, value: Any) -> str:
        title = self._reserved[name]
        if name in self._flags:
            return title if value else ""
        if isinstance(value, int) and name in ("expires", "max-age"):
            value = _date_in(value) if name == "expires" else int(value)
        elif isinstance(value, str) and name == "comment":
            value = _quote(value)
        return f"{title}={value}"

    def OutputString(self, attrs: Any = None) -> str:
        wanted = self._reserved if attrs is None else attrs
        shown = [self._shown(name, value) for name, value in sorted(self.items()) if value != "" and name in wanted]
        return "; ".join([f"{self.key}={self.coded_value}", *filter(None, shown)])

    def output(self, attrs: Any = None, header: str = "Set-Cookie:") -> str:
        return f"{header} {self.OutputString(attrs)}"

    __str__ = output

    def js_output(self, attrs: Any = None) -> str:
        from urllib.parse import quote

        _forbid_controls(text := self.OutputString(attrs))
        text = f'decodeURIComponent("{quote(text, safe="")}")'
        lines = (
            '<script type="text/javascript">',
            "<!-- begin hiding",
            f"document.cookie = {text};",
            "// end hiding -->",
        )
        return "\n        ".join(["", *lines, "</script>", ""])

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.OutputString()}>"


def _pairs(text: str) -> Iterator[tuple[str, str | None]]:
    """Yield names and values, up to the first thing that is neither."""
    at = 0
    while (name := _NAME.match(text, at)) and (value := _VALUE.match(text, name.end())):
        yield name[1], value[1]
        at = value.end()


class BaseCookie(dict):
    """Morsels by name."""

    def __init__(self, input: Any = None) -> None:
        if input:
            self.load(input)

    def value_decode(self, val: Any) -> tuple[Any, Any]:
        return val, val

    def value_encode(self, val: Any) -> tuple[Any, Any]:
        return str(val), str(val)

    def _store(self, key: str, value: Any, coded: Any) -> Morsel:
        morsel = self.get(key, Morsel())
        morsel.set(key, value, coded)
        super().__setitem__(key, morsel)
        return morsel

    def __setitem__(self, key: str, value: Any) -> None:
        if isinstance(value, Morsel):
            super().__setitem__(key, value)
        else:
            self._store(key, *self.value_encode(value))

    def output(self, attrs: Any = None, header: str = "Set-Cookie:", sep: str = "\r\n") -> str:
        lines = [self[key].output(attrs, header) for key in sorted(self)]
        if any(map(_CONTROL.search, lines)):
            raise CookieError("Control characters are not allowed in cookies")
        return sep.join(lines)

    __str__ = output

    def js_output(self, attrs: Any = None) -> str:
        return "".join(self[key].js_output(attrs) for key in sorted(self))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {' '.join(f'{key}={self[key].value!r}' for key in sorted(self))}>"

    def load(self, rawdata: Any) -> None:
        """Add the cookies of a mapping or a header. A header that is malformed adds none."""
        if not isinstance(rawdata, str):
            for key, value in rawdata.items():
                self[key] = value
            return
        cookies: list[tuple[str, tuple, list]] = []
        for name, value in _pairs(rawdata):
            if name[0] == "$":
                if cookies:
                    cookies[-1][2].append((name[1:], value))
            elif name.lower() in Morsel._reserved:
                if not cookies or value is None and name.lower() not in Morsel._flags:
                    return
                cookies[-1][2].append((name, True if value is None else _unquote(value)))
            elif value is None:
                return
            else:
                cookies.append((name, self.value_decode(value), []))
        for name, values, attributes in cookies:
            morsel = self._store(name, *values)
            for attribute, value in attributes:
                morsel[attribute] = value


class SimpleCookie(BaseCookie):
    """Cookies whose values are text, quoted where it must be."""

    def value_decode(self, val: Any) -> tuple[Any, Any]:
        return _unquote(val), val

    def value_encode(self, val: Any) -> tuple[Any, Any]:
        return str(val), _quote(str(val))
