"""Ways to walk over a message."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["body_line_iterator", "typed_subpart_iterator", "walk"]


def walk(self: Any) -> Iterator[Any]:
    """Yield a message and all its parts, depth first."""
    yield self
    for part in self.get_payload() if self.is_multipart() else ():
        yield from part.walk()


def body_line_iterator(msg: Any, decode: bool = False) -> Iterator[str]:
    from io import StringIO

    for part in msg.walk():
        if isinstance(body := part.get_payload(decode=decode), str):
            yield from StringIO(body)


def typed_subpart_iterator(msg: Any, maintype: str = "text", subtype: str | None = None) -> Iterator[Any]:
    for part in msg.walk():
        if part.get_content_maintype() == maintype and subtype in (None, part.get_content_subtype()):
            yield part


def _structure(msg: Any, fp: Any = None, level: int = 0, include_default: bool = False) -> None:
    """Print the tree of content types. CPython documents this name."""
    default = f" [{msg.get_default_type()}]" if include_default else ""
    print("    " * level + msg.get_content_type() + default, file=fp)
    for part in msg.get_payload() if msg.is_multipart() else ():
        _structure(part, fp, level + 1, include_default)
