"""Parse, build and write mail and MIME documents."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = """base64mime charset encoders errors feedparser generator header iterators message message_from_file
    message_from_binary_file message_from_string message_from_bytes mime parser quoprimime utils""".split()


def message_from_string(s: str, *args: Any, **kws: Any) -> Any:
    from .parser import Parser

    return Parser(*args, **kws).parsestr(s)


def message_from_bytes(s: bytes, *args: Any, **kws: Any) -> Any:
    from .parser import BytesParser

    return BytesParser(*args, **kws).parsebytes(s)


def message_from_file(fp: Any, *args: Any, **kws: Any) -> Any:
    from .parser import Parser

    return Parser(*args, **kws).parse(fp)


def message_from_binary_file(fp: Any, *args: Any, **kws: Any) -> Any:
    from .parser import BytesParser

    return BytesParser(*args, **kws).parse(fp)


def __getattr__(name: str) -> object:
    from _side_imports import submodule

    return submodule(__name__, name)
