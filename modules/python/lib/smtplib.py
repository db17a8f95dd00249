"""The errors and the quoting of SMTP. No client can be made: the sandbox has no network."""

from __future__ import annotations

import re

import _refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = """SMTP SMTP_SSL SMTPAuthenticationError SMTPConnectError SMTPDataError SMTPException SMTPHeloError
SMTPNotSupportedError SMTPRecipientsRefused SMTPResponseException SMTPSenderRefused SMTPServerDisconnected
quoteaddr quotedata""".split()

SMTP_PORT, SMTP_SSL_PORT, LMTP_PORT, CRLF, bCRLF = 25, 465, 2003, "\r\n", b"\r\n"


class SMTPException(OSError):
    pass


class SMTPNotSupportedError(SMTPException):
    pass


class SMTPServerDisconnected(SMTPException):
    pass


class SMTPRecipientsRefused(SMTPException):
    def __init__(self, recipients: dict) -> None:
        (self.recipients,) = self.args = (recipients,)


class SMTPResponseException(SMTPException):
    def __init__(self, code: int, msg: Any) -> None:
        self.smtp_code, self.smtp_error = self.args = code, msg


class SMTPSenderRefused(SMTPResponseException):
    def __init__(self, code: int, msg: Any, sender: str) -> None:
        self.smtp_code, self.smtp_error, self.sender = self.args = code, msg, sender


class SMTPAuthenticationError(SMTPResponseException):
    pass


class SMTPConnectError(SMTPResponseException):
    pass


class SMTPDataError(SMTPResponseException):
    pass


class SMTPHeloError(SMTPResponseException):
    pass


def quoteaddr(addrstring: str) -> str:
    from email.utils import parseaddr

    if any(parsed := parseaddr(addrstring)):
        return f"<{parsed[1]}>"
    return addrstring if addrstring.lstrip()[:1] == "<" else f"<{addrstring}>"


def quotedata(data: str) -> str:
    return CRLF.join(["." * line.startswith(".") + line for line in re.split("\r\n|\r|\n", data)])


@_refusals.methods(
    _refusals.NETWORK,
    """__init__ __enter__ __exit__ auth close connect data docmd ehlo ehlo_or_helo_if_needed has_extn helo login mail
    noop quit rcpt rset send_message sendmail set_debuglevel starttls verify""",
)
class SMTP:
    """A class to derive from, to mock and to annotate with."""

    default_port = SMTP_PORT


class SMTP_SSL(SMTP):
    default_port = SMTP_SSL_PORT


class LMTP(SMTP):
    pass
