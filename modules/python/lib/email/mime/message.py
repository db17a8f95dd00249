"""Documents that hold another message."""

from __future__ import annotations

from ..message import Message
from .nonmultipart import MIMENonMultipart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["MIMEMessage"]


class MIMEMessage(MIMENonMultipart):
    def __init__(self, _msg: Message, _subtype: str = "rfc822", *, policy: Any = None) -> None:
        if not isinstance(_msg, Message):
            raise TypeError("Argument is not an instance of Message")
        MIMENonMultipart.__init__(self, "message", _subtype, policy=policy)
        self.set_payload([_msg])
        self.set_default_type("message/rfc822")
