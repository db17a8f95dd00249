"""Shell-style wildcards."""

from __future__ import annotations

import re
from functools import lru_cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__all__ = ["filter", "fnmatch", "fnmatchcase", "translate"]


def _text(path: Any) -> Any:
    if isinstance(path, (str, bytes)):
        return path
    from os import fspath

    return fspath(path)


@lru_cache(32768, typed=True)
def _matcher(pattern: Any) -> Callable:
    if isinstance(pattern, bytes):
        return re.compile(translate(pattern.decode("latin-1")).encode("latin-1")).match
    return re.compile(translate(pattern)).match


def fnmatch(name: Any, pat: Any) -> bool:
    """Tell whether a file name matches a pattern of *, ?, [seq] and [!seq]."""
    return fnmatchcase(_text(name), _text(pat))


def fnmatchcase(name: Any, pat: Any) -> bool:
    return _matcher(pat)(name) is not None


def filter(names: Iterable, pat: Any) -> list:
    """List the names that match."""
    matches = _matcher(_text(pat))
    return [name for name in names if matches(name)]


def _character_class(body: str) -> str:
    negated = body[0] == "!"
    body, members = body[negated:], ""
    for low, high in re.findall(r"(?s)(.)(?:-(.))?", body):
        if not high or low <= high:
            members += "-".join([re.sub(r"[-\\&~|]", r"\\\g<0>", end) for end in (low, high) if end])
    if not members:
        return "." if negated else "(?!)"
    return "[" + ("^" if negated else "\\" if members[0] in "^[" else "") + members + "]"


def translate(pat: str) -> str:
    """Return the regular expression that a pattern stands for."""
    runs = [""]  # What lies between the stars.
    for token in re.findall(r"(?s)\*+|\[(?:![^\]]|!\]|[^!])[^\]]*\]|.", pat):
        if token[0] == "*":
            runs.append("")
        else:
            runs[-1] += "." if token == "?" else _character_class(token[1:-1]) if len(token) > 1 else re.escape(token)
    # Taking the first match of each inner run, atomically, keeps the search from being exponential.
    inner = "".join([f"(?>.*?{run})" for run in runs[1:-1]])
    return f"(?s:{runs[0]}{inner}{'.*' + runs[-1] if runs[1:] else ''})\\Z"
