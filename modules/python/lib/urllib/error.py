"""What goes wrong in opening a URL."""

from __future__ import annotations

import io
from urllib.response import addinfourl

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["URLError", "HTTPError", "ContentTooShortError"]


class URLError(OSError):
    def __init__(self, reason: Any, filename: Any = None) -> None:
        self.reason, self.args = reason, (reason,)
        if filename is not None:
            self.filename = filename

    def __str__(self) -> str:
        return f"<urlopen error {self.reason}>"


class HTTPError(URLError, addinfourl):
    """An error that is also the response."""

    reason = property(lambda self: self.msg)
    headers = property(lambda self: self.hdrs, lambda self, headers: setattr(self, "hdrs", headers))

    def __init__(self, url: str, code: int, msg: str, hdrs: Any, fp: Any) -> None:
        addinfourl.__init__(self, io.BytesIO() if fp is None else fp, hdrs, url, code)
        self.msg, self.filename = msg, url

    def __str__(self) -> str:
        return f"HTTP Error {self.code}: {self.msg}"

    def __repr__(self) -> str:
        return f"<HTTPError {self.code}: {self.msg!r}>"


class ContentTooShortError(URLError):
    def __init__(self, message: str, content: Any) -> None:
        super().__init__(message)
        self.content = content
