"""Escaping text for HTML, and back."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["escape", "unescape"]


def escape(s: str, quote: bool = True) -> str:
    for char, name in (("&", "amp"), ("<", "lt"), (">", "gt"), ('"', "quot"), ("'", "#x27"))[: 5 if quote else 3]:
        s = s.replace(char, f"&{name};")
    return s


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
    from html.entities import html5

    return next((html5[name[:n]] + name[n:] for n in range(len(name), 1, -1) if name[:n] in html5), found[0])


def _replace_charref(found: Any) -> str:
    """Replace a reference that a package's own pattern has matched."""
    return unescape(found[0])


def unescape(s: str) -> str:
    """Replace character references, by the rules of HTML 5."""
    if "&" not in s:
        return s
    import re

    return re.sub(r"&(?:#([0-9]+);?|#[xX]([0-9A-Fa-f]+);?|([0-9A-Za-z]{1,32};?))", _referent, s)


def __getattr__(name: str) -> object:
    from _side_imports import submodule

    return submodule(__name__, name)
