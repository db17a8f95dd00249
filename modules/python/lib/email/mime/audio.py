"""Documents of the audio types."""

from __future__ import annotations

import re

from ..encoders import encode_base64
from .nonmultipart import MIMENonMultipart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["MIMEAudio"]

_SIGNATURES = {"x-aiff": rb"FORM....AIF[CF]", "basic": rb"\.snd", "x-wav": rb"RIFF....WAVEfmt "}


class MIMEAudio(MIMENonMultipart):
    def __init__(
        self,
        _audiodata: bytes,
        _subtype: str | None = None,
        _encoder: Callable = encode_base64,
        *,
        policy: Any = None,
        **_params: Any,
    ) -> None:
        if _subtype is None:
            _subtype = next(
                (kind for kind, start in _SIGNATURES.items() if re.match(start, _audiodata, re.DOTALL)), None
            )
        if _subtype is None:
            raise TypeError("Could not find audio MIME subtype")
        MIMENonMultipart.__init__(self, "audio", _subtype, policy=policy, **_params)
        self.set_payload(_audiodata)
        _encoder(self)
