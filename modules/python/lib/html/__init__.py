"""Escaping text for HTML, and back."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["escape", "unescape"]

# Most texts have no other names, and so need not load the table.
_COMMONEST = {"amp;": "&", "lt;": "<", "gt;": ">", "quot;": '"', "nbsp;": "\xa0"}


def escape(s: str, quote: bool = True) -> str:
    text = s.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace('"', "&quot;").replace("'", "&#x27;") if quote else text


def _numbered(code: int) -> str:
    if code == 0 or code > 0x10FFFF or 0xD800 <= code < 0xE000:
        return "\ufffd"
    if 0x80 <= code < 0xA0:
        return bytes([code]).decode("cp1252", "ignore") or chr(code)
    control = code < 32 and chr(code) not in "\t\n\f\r" or code == 127
    return "" if control or 0xFDD0 <= code < 0xFDF0 or code & 0xFFFE == 0xFFFE else chr(code)


def _referent(found: Any) -> str:
    decimal, hexadecimal, name = found.groups()
    if not name:
        return _numbered(int(decimal) if decimal else int(hexadecimal, 16))
    if name in _COMMONEST:
        return _COMMONEST[name]
    from html.entities import html5

    return next((html5[name[:n]] + name[n:] for n in range(len(name), 1, -1) if name[:n] in html5), found[0])


def _replace_charref(found: Any) -> str:
    """Replace a reference that a package's own pattern has matched."""
    return unescape(found[0])


def unescape(s: str) -> str:
    """Replace character references, by the rules of HTML 5."""
    if "&" not in s:
        return s
    return re.sub(r"&(?:#([0-9]+);?|#[xX]([0-9A-Fa-f]+);?|([0-9A-Za-z]{1,32};?))", _referent, s)


def __getattr__(name: str) -> object:
    from _side_imports import submodule

    return submodule(__name__, name)
