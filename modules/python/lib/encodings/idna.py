"""International domain names (RFC 3490), and Nameprep (RFC 3491)."""

from __future__ import annotations

import re

from _idna import ToASCII as ToASCII
from _idna import ToUnicode as ToUnicode
from _idna import nameprep as nameprep

from . import _members

dots = re.compile("[.\u3002\uff0e\uff61]")
ace_prefix, sace_prefix = b"xn--", "xn--"
globals().update(_members(__name__))
