"""Move content into and out of MIME parts."""

from __future__ import annotations

import binascii

from . import errors
from .message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class ContentManager:
    """Chooses a getter by the part's content type, and a setter by the class of the content."""

    def __init__(self) -> None:
        self.get_handlers, self.set_handlers = {}, {}

    def add_get_handler(self, key: str, handler: Callable) -> None:
        self.get_handlers[key] = handler

    def add_set_handler(self, typekey: Any, handler: Callable) -> None:
        self.set_handlers[typekey] = handler

    def get_content(self, msg: Any, *args: Any, **kw: Any) -> Any:
        for key in msg.get_content_type(), msg.get_content_maintype(), "":
            if key in self.get_handlers:
                return self.get_handlers[key](msg, *args, **kw)
        raise KeyError(msg.get_content_type())

    def set_content(self, msg: Any, obj: Any, *args: Any, **kw: Any) -> None:
        if msg.get_content_maintype() == "multipart":
            raise TypeError("set_content not valid on multipart")
        keys = [
            k for c in type(obj).__mro__ for k in (c, f"{c.__module__}.{c.__qualname__}", c.__qualname__, c.__name__)
        ]
        for key in *keys, None:
            if key in self.set_handlers:
                msg.clear_content()
                self.set_handlers[key](msg, obj, *args, **kw)
                return
        raise KeyError(keys[1])


def get_text_content(msg: Any, errors: str = "replace") -> str:
    return msg.get_payload(decode=True).decode(msg.get_param("charset", "ASCII"), errors)


def get_non_text_content(msg: Any) -> bytes:
    return msg.get_payload(decode=True)


def get_message_content(msg: Any) -> Any:
    return msg.get_payload(0)


def get_and_fixup_unknown_message_content(msg: Any) -> bytes:
    return bytes(msg.get_payload(0))


def _start(msg: Any, kind: str, headers: Any) -> None:
    msg["Content-Type"] = kind
    policy = msg.policy
    for header in headers or ():
        if not hasattr(header, "name"):
            header = policy.header_factory(*policy.header_source_parse([header]))
        if header.defects and isinstance(header.defects[0], errors.HeaderDefect):
            raise ValueError(f"Invalid header: {header.fold(policy=policy)}") from header.defects[0]
        if header.defects:
            raise header.defects[0]
        msg[header.name] = header


def _finish(msg: Any, cte: str, disposition: Any, filename: Any, cid: Any, params: Any) -> None:
    msg["Content-Transfer-Encoding"] = cte
    if disposition is not None or filename is not None:
        msg["Content-Disposition"] = "attachment" if disposition is None else disposition
    if filename is not None:
        msg.set_param("filename", filename, "Content-Disposition", replace=True)
    if cid is not None:
        msg["Content-ID"] = cid
    for name, value in (params or {}).items():
        msg.set_param(name, value)


def _base64(data: bytes, policy: Any) -> str:
    from .base64mime import body_encode

    return body_encode(data, (policy.max_line_length or 4 * len(data) + 4) // 4 * 4)


def _choose_encoding(lines: list[bytes], policy: Any, width: int) -> str:
    from .quoprimime import body_encode

    if max(map(len, lines), default=0) <= width:
        if all(map(bytes.isascii, lines)):
            return "7bit"
        if policy.cte_type == "8bit":
            return "8bit"
    sample = policy.linesep.encode().join(lines[:10]) + policy.linesep.encode()
    shorter = len(binascii.b2a_base64(sample)) < len(body_encode(sample.decode("latin-1"), width))
    return "base64" if shorter else "quoted-printable"


def _encode_text(data: bytes, cte: str | None, policy: Any) -> tuple[str, str]:
    from .quoprimime import body_encode

    lines, width = data.splitlines(), policy.max_line_length or 1 << 62
    chosen = _choose_encoding(lines, policy, width) if cte is None else cte
    newline = policy.linesep.encode() if chosen == "base64" else b"\n"
    data = newline.join(lines) + newline
    if chosen == "base64":
        return chosen, _base64(data, policy)
    if chosen == "quoted-printable":
        return chosen, body_encode(data.decode("latin-1"), width)
    if chosen not in ("7bit", "8bit"):
        raise ValueError(f"Unknown content transfer encoding {cte}")
    return chosen, data.decode("ascii", "strict" if chosen == "7bit" else "surrogateescape")


def set_text_content(
    msg: Any,
    string: str,
    subtype: str = "plain",
    charset: str = "utf-8",
    cte: str | None = None,
    disposition: str | None = None,
    filename: str | None = None,
    cid: str | None = None,
    params: Any = None,
    headers: Any = None,
) -> None:
    from .charset import ALIASES

    _start(msg, f"text/{subtype}", headers)
    cte, payload = _encode_text(string.encode(charset), cte, msg.policy)
    msg.set_payload(payload)
    msg.set_param("charset", ALIASES.get(charset, charset), replace=True)
    _finish(msg, cte, disposition, filename, cid, params)


def set_message_content(
    msg: Any,
    message: Any,
    subtype: str = "rfc822",
    cte: str | None = None,
    disposition: str | None = None,
    filename: str | None = None,
    cid: str | None = None,
    params: Any = None,
    headers: Any = None,
) -> None:
    if subtype == "partial":
        raise ValueError("message/partial is not supported for Message objects")
    allowed = {"rfc822": ("8bit", "7bit", "binary"), "external-body": ("7bit",)}.get(subtype)  # RFC 2046, 5.2.
    if cte is None:
        cte = allowed[0] if allowed else "7bit"
    elif allowed and cte not in allowed:
        raise ValueError(f"message/{subtype} parts do not support cte={cte}")
    _start(msg, f"message/{subtype}", headers)
    msg.set_payload([message])
    _finish(msg, cte, disposition, filename, cid, params)


def set_bytes_content(
    msg: Any,
    data: Any,
    maintype: str,
    subtype: str,
    cte: str = "base64",
    disposition: str | None = None,
    filename: str | None = None,
    cid: str | None = None,
    params: Any = None,
    headers: Any = None,
) -> None:
    _start(msg, f"{maintype}/{subtype}", headers)
    if cte == "base64":
        data = _base64(data, msg.policy)
    elif cte == "quoted-printable":
        data = binascii.b2a_qp(data, quotetabs=True, istext=False)
    elif cte == "7bit":
        data = data.decode("ascii")
    msg.set_payload(data)
    _finish(msg, cte, disposition, filename, cid, params)


raw_data_manager = ContentManager()
raw_data_manager.get_handlers = {
    "text": get_text_content,
    **dict.fromkeys(["audio", "image", "video", "application"], get_non_text_content),
    **dict.fromkeys(["message/rfc822", "message/external-body"], get_message_content),
    "message": get_and_fixup_unknown_message_content,
}
raw_data_manager.set_handlers = {
    str: set_text_content,
    Message: set_message_content,
    **dict.fromkeys([bytes, bytearray, memoryview], set_bytes_content),
}
