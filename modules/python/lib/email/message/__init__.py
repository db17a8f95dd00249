"""A message: headers, and a payload that is text or a list of messages."""

from __future__ import annotations

from .._policybase import compat32
from .._text import has_raw_bytes
from ..iterators import walk
from ._headers import MIMEHeaders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

__all__ = ["Message", "EmailMessage"]


def _to_bytes(text: str) -> bytes:
    try:
        return text.encode("ascii", "surrogateescape")
    except UnicodeError:
        return text.encode("raw-unicode-escape")


class Message(MIMEHeaders):
    def __init__(self, policy: Any = compat32) -> None:
        self.policy, self._headers = policy, []
        self._unixfrom: Any = None
        self._payload: Any = None
        self._charset: Any = None
        self.preamble = self.epilogue = None
        self.defects, self._default_type = [], "text/plain"

    walk = walk

    def __str__(self) -> str:
        return self.as_string()

    def __bytes__(self) -> bytes:
        return self.as_bytes()

    def as_string(self, unixfrom: bool = False, maxheaderlen: int | None = 0, policy: Any = None) -> str:
        from io import StringIO

        from ..generator import Generator

        Generator(out := StringIO(), False, maxheaderlen, policy=policy or self.policy).flatten(self, unixfrom)
        return out.getvalue()

    def as_bytes(self, unixfrom: bool = False, policy: Any = None) -> bytes:
        from io import BytesIO

        from ..generator import BytesGenerator

        BytesGenerator(out := BytesIO(), False, policy=policy or self.policy).flatten(self, unixfrom)
        return out.getvalue()

    def is_multipart(self) -> bool:
        return isinstance(self._payload, list)

    def set_unixfrom(self, unixfrom: str | None) -> None:
        self._unixfrom = unixfrom

    def get_unixfrom(self) -> str | None:
        return self._unixfrom

    def attach(self, payload: Any) -> None:
        if self._payload is None:
            self._payload = []
        elif not hasattr(self._payload, "append"):
            raise TypeError("Attach is not valid on a message with a non-multipart payload")
        self._payload.append(payload)

    def get_payload(self, i: int | None = None, decode: bool = False) -> Any:
        body = self._payload
        if self.is_multipart():
            return None if decode else body if i is None else body[i]
        if i is not None:
            raise TypeError(f"Expected list, got {type(body)}")
        if decode:
            return self._decoded(_to_bytes(body)) if isinstance(body, str) else body
        if not isinstance(body, str) or not has_raw_bytes(body):
            return body
        try:
            return body.encode("ascii", "surrogateescape").decode(self.get_content_charset("ascii"), "replace")
        except LookupError:
            return _to_bytes(body).decode("ascii", "replace")
        except UnicodeEncodeError:
            return body

    def _decoded(self, data: bytes) -> bytes:
        from .. import _transfer

        header = self.get("content-transfer-encoding", "")
        encoding = header.cte if hasattr(header, "cte") else str(header).strip().lower()
        if encoding == "quoted-printable":
            return _transfer.binascii.a2b_qp(data)
        if encoding in ("x-uuencode", "uuencode", "uue", "x-uue"):
            return _transfer.decode_uu(data)
        if encoding == "base64":
            data, defects = _transfer.decode_base64(data.translate(None, b"\r\n"))
            for defect in defects:
                self.policy.handle_defect(self, defect)
        return data

    def set_payload(self, payload: Any, charset: Any = None) -> None:
        if hasattr(payload, "encode") and charset is not None:
            from ..charset import as_charset

            charset = as_charset(charset)
            payload = payload.encode(charset.output_charset, "surrogateescape")
        self._payload = payload.decode("ascii", "surrogateescape") if hasattr(payload, "decode") else payload
        if charset is not None:
            self.set_charset(charset)

    def set_charset(self, charset: Any) -> None:
        if charset is None:
            self.del_param("charset")
            self._charset = None
            return
        from ..charset import as_charset

        charset = self._charset = as_charset(charset)
        output = charset.get_output_charset()
        if "MIME-Version" not in self:
            self.add_header("MIME-Version", "1.0")
        if "Content-Type" in self:
            self.set_param("charset", output)
        else:
            self.add_header("Content-Type", "text/plain", charset=output)
        if charset != output:
            self._payload = charset.body_encode(self._payload)
        if "Content-Transfer-Encoding" in self:
            return
        if callable(encoding := charset.get_body_encoding()):
            encoding(self)
            return
        if body := self._payload:
            try:
                body = body.encode("ascii", "surrogateescape")
            except UnicodeError:
                body = body.encode(charset.output_charset)
        self._payload = charset.body_encode(body)
        self.add_header("Content-Transfer-Encoding", encoding)

    def get_charset(self) -> Any:
        return self._charset

    def get_charsets(self, failobj: Any = None) -> list:
        return [part.get_content_charset(failobj) for part in self.walk()]


_MULTIPARTS = ["related", "alternative", "mixed"]  # Each may go inside those that follow it.
_BODIES = "text/plain", "text/html", "multipart/related", "multipart/alternative"


def _is_content(field: tuple[str, Any]) -> bool:
    return field[0].lower().startswith("content-")


class MIMEPart(Message):
    """A message whose content goes in and out through a content manager."""

    def __init__(self, policy: Any = None) -> None:
        if policy is None:
            from ..policy import default as policy
        super().__init__(policy)

    def as_string(self, unixfrom: bool = False, maxheaderlen: int | None = None, policy: Any = None) -> str:
        return super().as_string(unixfrom, maxheaderlen, policy)

    def __str__(self) -> str:
        return self.as_string(policy=self.policy.clone(utf8=True))

    def is_attachment(self) -> bool:
        header = self.get("content-disposition")
        return header is not None and header.content_disposition == "attachment"

    def _root(self) -> Any:
        """Return the part of a multipart/related that its start parameter names, if there is one."""
        start = self.get_param("start")
        return next((part for part in self.iter_parts() if start and part["content-id"] == start), None)

    def _bodies(self) -> Iterator[tuple[str, Any]]:
        if self.is_attachment():
            return
        main, sub = self.get_content_type().split("/")
        if main == "text":
            yield sub, self
        elif main == "multipart" and self.is_multipart():
            parts = self.get_payload()
            if sub == "related":
                yield sub, self
                parts = parts[:1] if (root := self._root()) is None else [root]
            for part in parts:
                yield from MIMEPart._bodies(part)

    def get_body(self, preferencelist: Any = ("related", "html", "plain")) -> Any:
        found = [(preferencelist.index(kind), part) for kind, part in self._bodies() if kind in preferencelist]
        return min(found, key=lambda pair: pair[0])[1] if found else None

    def iter_attachments(self) -> Iterator[Any]:
        main, sub = self.get_content_type().split("/")
        if main != "multipart" or sub == "alternative":
            return
        parts, wanted = list(self.iter_parts()), set(_BODIES)
        if sub == "related":
            root = self._root()
            yield from parts[1:] if root is None else (part for part in parts if part is not root)
            return
        for part in parts:
            if (kind := part.get_content_type()) in wanted and not part.is_attachment():
                wanted.remove(kind)
            else:
                yield part

    def iter_parts(self) -> Iterator[Any]:
        if self.is_multipart():
            yield from self.get_payload()

    def get_content(self, *args: Any, content_manager: Any = None, **kw: Any) -> Any:
        return (content_manager or self.policy.content_manager).get_content(self, *args, **kw)

    def set_content(self, *args: Any, content_manager: Any = None, **kw: Any) -> None:
        (content_manager or self.policy.content_manager).set_content(self, *args, **kw)

    def _wrap(self, subtype: str, boundary: str | None) -> None:
        """Become a multipart, whose first part is the present content."""
        main, sub = self.get_content_type().split("/")
        if main == "multipart" and sub in _MULTIPARTS[_MULTIPARTS.index(subtype) :]:
            raise ValueError(f"Cannot convert {sub} to {subtype}")
        parts = []
        if moved := list(filter(_is_content, self._headers)):
            parts.append(type(self)(policy=self.policy))
            parts[0]._headers, parts[0]._payload = moved, self._payload
        MIMEPart.clear_content(self)
        self._payload = parts
        self["Content-Type"] = "multipart/" + subtype
        if boundary is not None:
            self.set_param("boundary", boundary)

    def make_related(self, boundary: str | None = None) -> None:
        self._wrap("related", boundary)

    def make_alternative(self, boundary: str | None = None) -> None:
        self._wrap("alternative", boundary)

    def make_mixed(self, boundary: str | None = None) -> None:
        self._wrap("mixed", boundary)

    def _add(self, subtype: str, disposition: str | None, args: tuple, keywords: dict) -> None:
        if self.get_content_type() != "multipart/" + subtype:
            getattr(self, "make_" + subtype)()
        part = type(self)(policy=self.policy)
        part.set_content(*args, **keywords)
        if disposition and "content-disposition" not in part:
            part["Content-Disposition"] = disposition
        self.attach(part)

    def add_related(self, *args: Any, **kw: Any) -> None:
        self._add("related", "inline", args, kw)

    def add_alternative(self, *args: Any, **kw: Any) -> None:
        self._add("alternative", None, args, kw)

    def add_attachment(self, *args: Any, **kw: Any) -> None:
        self._add("mixed", "attachment", args, kw)

    def clear(self) -> None:
        self._headers, self._payload = [], None

    def clear_content(self) -> None:
        self._headers, self._payload = [field for field in self._headers if not _is_content(field)], None


class EmailMessage(MIMEPart):
    def set_content(self, *args: Any, **kw: Any) -> None:
        super().set_content(*args, **kw)
        if "MIME-Version" not in self:
            self["MIME-Version"] = "1.0"
