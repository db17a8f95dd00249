"""The base of the MIME classes that have no parts."""

from __future__ import annotations

from ..errors import MultipartConversionError
from .base import MIMEBase

__all__ = ["MIMENonMultipart"]


class MIMENonMultipart(MIMEBase):
    def attach(self, payload: object) -> None:
        raise MultipartConversionError("Cannot attach additional subparts to non-multipart/*")
