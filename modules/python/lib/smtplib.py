"""The names of the SMTP client. It cannot connect."""

from __future__ import annotations

import re

import _refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SMTP_PORT, SMTP_SSL_PORT, LMTP_PORT = 25, 465, 2003


class SMTPException(OSError):
    pass


class SMTPNotSupportedError(SMTPException):
    pass


class SMTPServerDisconnected(SMTPException):
    pass


class SMTPRecipientsRefused(SMTPException):
    def __init__(self, recipients: dict) -> None:
        self.recipients, self.args = recipients, (recipients,)


class SMTPResponseException(SMTPException):
    def __init__(self, code: int, msg: Any) -> None:
        self.smtp_code, self.smtp_error = self.args = code, msg


class SMTPSenderRefused(SMTPResponseException):
    def __init__(self, code: int, msg: Any, sender: str) -> None:
        self.smtp_code, self.smtp_error, self.sender = self.args = code, msg, sender


class SMTPDataError(SMTPResponseException):
    pass


class SMTPConnectError(SMTPResponseException):
    pass


class SMTPHeloError(SMTPResponseException):
    pass


class SMTPAuthenticationError(SMTPResponseException):
    pass


def quoteaddr(addrstring: str) -> str:
    """Return an address in angle brackets."""
    from email.utils import parseaddr

    if any(parts := parseaddr(addrstring)):
        return f"<{parts[1]}>"
    return addrstring if addrstring.lstrip().startswith("<") else f"<{addrstring}>"


def quotedata(data: str) -> str:
    """End each line with CRLF, and double a dot that starts one."""
    return "\r\n".join(["." * line.startswith(".") + line for line in re.split(r"\r\n?|\n", data)])


@_refusals.methods(
    _refusals.NETWORK,
    """__init__ __enter__ __exit__ auth close connect data docmd ehlo ehlo_or_helo_if_needed has_extn helo login mail
    noop quit rcpt rset send send_message sendmail set_debuglevel starttls verify""",
)
class SMTP:
    default_port = SMTP_PORT


class SMTP_SSL(SMTP):
    default_port = SMTP_SSL_PORT


class LMTP(SMTP):
    pass


__all__ = [*(name for name in dir() if name.startswith("SMTP") and "_PORT" not in name), "quoteaddr", "quotedata"]
