"""A message's headers: as a mapping, and as MIME reads them."""

from __future__ import annotations

from .. import errors

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_ABSENT: Any = object()


class Headers:
    """An ordered mapping whose keys ignore case and may repeat."""

    policy: Any
    _headers: list[tuple[str, Any]]

    def _position(self, name: str) -> int | None:
        name = name.lower()
        for position, (key, _) in enumerate(self._headers):
            if key.lower() == name:
                return position
        return None

    def __len__(self) -> int:
        return len(self._headers)

    def __getitem__(self, name: str) -> Any:
        return self.get(name)

    def __setitem__(self, name: str, val: Any) -> None:
        most = self.policy.header_max_count(name)
        if most and sum(key.lower() == name.lower() for key, _ in self._headers) >= most:
            raise ValueError(f"There may be at most {most} {name} headers in a message")
        self._headers.append(self.policy.header_store_parse(name, val))

    def __delitem__(self, name: str) -> None:
        name = name.lower()
        self._headers = [field for field in self._headers if field[0].lower() != name]

    def __contains__(self, name: str) -> bool:
        return self._position(name) is not None

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in self._headers)

    def keys(self) -> list[str]:
        return [name for name, _ in self._headers]

    def values(self) -> list[Any]:
        return [self.policy.header_fetch_parse(*field) for field in self._headers]

    def items(self) -> list[tuple[str, Any]]:
        return [(field[0], self.policy.header_fetch_parse(*field)) for field in self._headers]

    def get(self, name: str, failobj: Any = None) -> Any:
        position = self._position(name)
        return failobj if position is None else self.policy.header_fetch_parse(*self._headers[position])

    def get_all(self, name: str, failobj: Any = None) -> Any:
        name = name.lower()
        return [self.policy.header_fetch_parse(*f) for f in self._headers if f[0].lower() == name] or failobj

    def set_raw(self, name: str, value: Any) -> None:
        self._headers.append((name, value))

    def raw_items(self) -> Iterator[tuple[str, Any]]:
        return iter(self._headers[:])

    def add_header(self, _name: str, _value: Any, **_params: Any) -> None:
        from ._params import render

        pieces = [render(key.replace("_", "-"), value) for key, value in _params.items()]
        self[_name] = "; ".join(pieces if _value is None else [_value, *pieces])

    def replace_header(self, _name: str, _value: Any) -> None:
        if (position := self._position(_name)) is None:
            raise KeyError(_name.lower())
        self._headers[position] = self.policy.header_store_parse(self._headers[position][0], _value)


class MIMEHeaders(Headers):
    """The content type, and the parameters of any header."""

    _default_type: str

    def get_content_type(self) -> str:
        if (value := self.get("content-type", _ABSENT)) is _ABSENT:
            return self.get_default_type()
        kind = str(value).partition(";")[0].strip().lower()
        return kind if kind.count("/") == 1 else "text/plain"

    def get_content_maintype(self) -> str:
        return self.get_content_type().split("/")[0]

    def get_content_subtype(self) -> str:
        return self.get_content_type().split("/")[1]

    def get_default_type(self) -> str:
        return self._default_type

    def set_default_type(self, ctype: str) -> None:
        self._default_type = ctype

    def get_content_disposition(self) -> str | None:
        value = self.get("content-disposition")
        return None if value is None else str(value).partition(";")[0].strip().lower()

    def get_params(self, failobj: Any = None, header: str = "content-type", unquote: bool = True) -> Any:
        if (value := self.get(header, _ABSENT)) is _ABSENT:
            return failobj
        from . import _params

        return [(key, _params.unquote(text) if unquote else text) for key, text in _params.parse(value)]

    def get_param(self, param: str, failobj: Any = None, header: str = "content-type", unquote: bool = True) -> Any:
        pairs = MIMEHeaders.get_params(self, (), header, unquote)
        return next((value for key, value in pairs if key.lower() == param.lower()), failobj)

    def set_param(
        self,
        param: str,
        value: Any,
        header: str = "Content-Type",
        requote: bool = True,
        charset: str | None = None,
        language: str = "",
        replace: bool = False,
    ) -> None:
        from ._params import render

        if charset and not isinstance(value, tuple):
            value = charset, language, value
        if self.get_param(param, header=header):
            pairs = self.get_params(header=header, unquote=requote)
            pieces = [
                render(param, value, requote) if k.lower() == param.lower() else render(k, v, requote) for k, v in pairs
            ]
        else:
            old = self.get(header, "text/plain" if header.lower() == "content-type" else "")
            pieces = [old, render(param, value, requote)]
        self._rewrite(header, pieces, replace)

    def del_param(self, param: str, header: str = "content-type", requote: bool = True) -> None:
        from ._params import render

        if pairs := self.get_params(header=header, unquote=requote):
            self._rewrite(header, [render(k, v, requote) for k, v in pairs if k.lower() != param.lower()])

    def _rewrite(self, header: str, pieces: list[str], in_place: bool = False) -> None:
        text = "; ".join(pieces if pieces and pieces[0] else pieces[1:])
        if text == self.get(header):
            return
        if in_place:
            self.replace_header(header, text)
        else:
            del self[header]
            self[header] = text

    def set_type(self, type: str, header: str = "Content-Type", requote: bool = True) -> None:
        if type.count("/") != 1:
            raise ValueError
        if header.lower() == "content-type":
            del self["mime-version"]
            self["MIME-Version"] = "1.0"
        kept = self.get_params((), header, requote)[1:]
        del self[header]
        self[header] = type
        for name, value in kept:
            self.set_param(name, value, header, requote)

    def _text_param(self, name: str, header: str) -> str | None:
        if (value := self.get_param(name, None, header)) is None:
            return None
        from ..utils import collapse_rfc2231_value

        return collapse_rfc2231_value(value)

    def get_filename(self, failobj: Any = None) -> Any:
        for place in ("filename", "content-disposition"), ("name", "content-type"):
            if (name := self._text_param(*place)) is not None:
                return name.strip()
        return failobj

    def get_boundary(self, failobj: Any = None) -> Any:
        boundary = self._text_param("boundary", "content-type")
        return failobj if boundary is None else boundary.rstrip()

    def set_boundary(self, boundary: str) -> None:
        if (pairs := self.get_params(unquote=False)) is None:
            raise errors.HeaderParseError("No Content-Type header found")
        new = "boundary", f'"{boundary}"'
        pairs = [new if pair[0].lower() == "boundary" else pair for pair in pairs]
        text = "; ".join(f"{key}={value}" if value else key for key, value in pairs + [new] * (new not in pairs))
        store = self.policy.header_store_parse
        self._headers = [store(f[0], text) if f[0].lower() == "content-type" else f for f in self._headers]

    def get_content_charset(self, failobj: Any = None) -> Any:
        name = self.get_param("charset")
        if isinstance(name, tuple):
            try:
                name = name[2].encode("raw-unicode-escape").decode(name[0] or "us-ascii")
            except (LookupError, UnicodeError):
                name = name[2]
        return name.lower() if name is not None and name.isascii() else failobj
