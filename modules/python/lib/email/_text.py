"""Lines, and the raw bytes that a parsed message keeps in its strings as surrogates."""

from __future__ import annotations


def has_raw_bytes(text: str) -> bool:
    try:
        text.isascii() or text.encode()
    except UnicodeEncodeError:
        return True
    return False


def sanitize(text: str) -> str:
    """Read raw bytes as UTF-8, and replace those that are not."""
    return text if text.isascii() else text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def split_lines(text: str) -> list[str]:
    """Split after CR, LF and CRLF only, and keep them."""
    from io import StringIO

    return StringIO(text, newline="").readlines()


def with_newlines(text: str, newline: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\n", newline)


def without_newline(text: str) -> str:
    """Drop one line ending from the end."""
    return text.removesuffix("\n").removesuffix("\r")
