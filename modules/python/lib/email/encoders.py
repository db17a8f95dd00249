"""Encode a message's payload in place, and say how in its Content-Transfer-Encoding."""

from __future__ import annotations

import binascii

from . import base64mime

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["encode_7or8bit", "encode_base64", "encode_noop", "encode_quopri"]


def encode_base64(msg: Any) -> None:
    msg.set_payload(base64mime.body_encode(memoryview(msg.get_payload(decode=True))))
    msg["Content-Transfer-Encoding"] = "base64"


def encode_quopri(msg: Any) -> None:
    msg.set_payload(binascii.b2a_qp(msg.get_payload(decode=True), quotetabs=True))
    msg["Content-Transfer-Encoding"] = "quoted-printable"


def encode_7or8bit(msg: Any) -> None:
    msg["Content-Transfer-Encoding"] = "7bit" if (msg.get_payload(decode=True) or b"").isascii() else "8bit"


def encode_noop(msg: Any) -> None:
    pass
