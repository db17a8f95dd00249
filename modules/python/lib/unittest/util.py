"""The text of values in failure messages."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAX_LENGTH = 80


def strclass(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}"


def safe_repr(obj: Any, short: bool = False) -> str:
    try:
        text = repr(obj)
    except Exception:
        text = object.__repr__(obj)
    return f"{text[:_MAX_LENGTH]} [truncated]..." if short and len(text) >= _MAX_LENGTH else text


def _elide(text: str, head: int, tail: int) -> str:
    hidden = len(text) - head - tail
    return f"{text[:head]}[{hidden} chars]{text[head + hidden :]}" if hidden > 12 else text


def unequal(first: Any, second: Any) -> str:
    """Return `first != second`, shortened so as to keep the place where they begin to differ."""
    texts = [safe_repr(first), safe_repr(second)]
    longest = max(map(len, texts))
    if longest > _MAX_LENGTH:
        shared = next((at for at, (a, b) in enumerate(zip(*texts)) if a != b), min(map(len, texts)))
        room = _MAX_LENGTH - (longest - shared) - 17
        start = _elide(texts[0][:shared], 5, max(room, 5))
        texts = [start + (text[shared:] if room > 5 else _elide(text[shared:], _MAX_LENGTH - 39, 5)) for text in texts]
    return " != ".join(texts)


def three_way_cmp(x: Any, y: Any) -> int:
    return (x > y) - (x < y)
