"""Documents of the multipart types."""

from __future__ import annotations

from .base import MIMEBase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["MIMEMultipart"]


class MIMEMultipart(MIMEBase):
    def __init__(
        self,
        _subtype: str = "mixed",
        boundary: str | None = None,
        _subparts: Any = None,
        *,
        policy: Any = None,
        **_params: Any,
    ) -> None:
        MIMEBase.__init__(self, "multipart", _subtype, policy=policy, **_params)
        self.set_payload([])
        for part in _subparts or ():
            self.attach(part)
        if boundary:
            self.set_boundary(boundary)
