"""Documents of the image types."""

from __future__ import annotations

import re

from ..encoders import encode_base64
from .nonmultipart import MIMENonMultipart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["MIMEImage"]

_SIGNATURES = {
    "jpeg": rb".{6}(?:JFIF|Exif)|\xff\xd8\xff\xdb",
    "png": rb"\x89PNG\r\n\x1a\n",
    "gif": rb"GIF8[79]a",
    "tiff": rb"MM|II",
    "rgb": rb"\x01\xda",
    "pbm": rb"P[14][ \t\n\r]",
    "pgm": rb"P[25][ \t\n\r]",
    "ppm": rb"P[36][ \t\n\r]",
    "rast": rb"\x59\xa6\x6a\x95",
    "xbm": rb"#define ",
    "bmp": rb"BM",
    "webp": rb"RIFF....WEBP",
    "exr": rb"\x76\x2f\x31\x01",
}


class MIMEImage(MIMENonMultipart):
    def __init__(
        self,
        _imagedata: bytes,
        _subtype: str | None = None,
        _encoder: Callable = encode_base64,
        *,
        policy: Any = None,
        **_params: Any,
    ) -> None:
        if _subtype is None:
            _subtype = next(
                (kind for kind, start in _SIGNATURES.items() if re.match(start, _imagedata, re.DOTALL)), None
            )
        if _subtype is None:
            raise TypeError("Could not guess image MIME subtype")
        MIMENonMultipart.__init__(self, "image", _subtype, policy=policy, **_params)
        self.set_payload(_imagedata)
        _encoder(self)
