"""Finding the paths that match shell-style wildcards."""

from __future__ import annotations

import fnmatch
import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["glob", "iglob", "escape", "translate"]


def has_magic(s: Any) -> bool:
    return any(c in s for c in (b"*?[" if isinstance(s, bytes) else "*?["))


def escape(pathname: Any) -> Any:
    """Make a path match only itself."""
    if isinstance(pathname, bytes):
        return re.sub(rb"[*?[]", rb"[\g<0>]", pathname)
    return re.sub(r"[*?[]", r"[\g<0>]", os.fspath(pathname))


def _entries(folder: str) -> list:
    try:
        with os.scandir(folder or ".") as found:
            return list(found)
    except OSError:
        return []


def _is_folder(entry: Any, follow_symlinks: bool = True) -> bool:
    try:
        return entry.is_dir(follow_symlinks=follow_symlinks)
    except OSError:
        return False


def _descendants(root: str, base: str, hidden: bool, folders_only: bool) -> Iterator[str]:
    for entry in _entries(os.path.join(root, base)):
        if hidden or entry.name[0] != ".":
            path, is_folder = os.path.join(base, entry.name), _is_folder(entry)
            if is_folder or not folders_only:
                yield path
            if is_folder:
                yield from _descendants(root, path, hidden, folders_only)


def _expand(root: str, pattern: str, recursive: bool, hidden: bool, folders_only: bool) -> Iterator[str]:
    head, last = os.path.split(pattern)
    for base in _expand(root, head, recursive, hidden, True) if has_magic(head) else [head]:
        folder = os.path.join(root, base)
        if recursive and last == "**":
            if os.path.isdir(folder or "."):
                yield os.path.join(base, "")
            yield from _descendants(root, base, hidden, folders_only)
        elif has_magic(last):
            for entry in _entries(folder):
                visible = hidden or entry.name[0] != "." or last[0] == "."
                if visible and fnmatch.fnmatchcase(entry.name, last) and (not folders_only or _is_folder(entry)):
                    yield os.path.join(base, entry.name)
        elif os.path.lexists(os.path.join(folder, last)) if last else os.path.isdir(folder):
            yield os.path.join(base, last)


def iglob(
    pathname: Any,
    *,
    root_dir: Any = None,
    dir_fd: int | None = None,
    recursive: bool = False,
    include_hidden: bool = False,
) -> Iterator:
    """Yield the paths that match, in no particular order."""
    if dir_fd is not None:
        raise NotImplementedError("dir_fd unavailable on this platform")
    paths = filter(None, _expand(os.fsdecode(root_dir or ""), os.fsdecode(pathname), recursive, include_hidden, False))
    return map(os.fsencode, paths) if isinstance(pathname, bytes) else paths


def glob(
    pathname: Any,
    *,
    root_dir: Any = None,
    dir_fd: int | None = None,
    recursive: bool = False,
    include_hidden: bool = False,
) -> list:
    return list(iglob(pathname, root_dir=root_dir, dir_fd=dir_fd, recursive=recursive, include_hidden=include_hidden))


def _deprecated(name: str) -> None:
    import warnings

    advice = "Use glob.glob and pass a directory to its root_dir argument instead."
    warnings.warn(f"glob.{name} is deprecated and will be removed in Python 3.15. {advice}", DeprecationWarning, 3)


def glob0(dirname: Any, pattern: Any) -> list:
    _deprecated("glob0")
    found = os.path.lexists(os.path.join(dirname, pattern)) if pattern else os.path.isdir(dirname)
    return [pattern] if found else []


def glob1(dirname: Any, pattern: Any) -> list:
    _deprecated("glob1")
    wanted = os.fsdecode(pattern)
    names = [entry.name for entry in _entries(os.fsdecode(dirname)) if entry.name[0] != "." or wanted[:1] == "."]
    found = fnmatch.filter(names, wanted)
    return list(map(os.fsencode, found)) if isinstance(pattern, bytes) else found


def translate(pat: str, *, recursive: bool = False, include_hidden: bool = False, seps: Any = None) -> str:
    """Return the regular expression for a pattern whose wildcards stay inside a segment."""
    marks = "".join(map(re.escape, seps or "/"))
    sep, inner = f"[{marks}]" if seps and len(seps) > 1 else marks, f"[^{marks}]"
    name = f"{inner}+" if include_hidden else f"[^{marks}.]{inner}*"
    segments, text = re.split(sep, pat), ""
    for segment, following in zip(segments, [*segments[1:], None]):
        if recursive and segment == "**":
            if following is None:
                text += ".*" if include_hidden else f"(?:{name}{sep})*(?:{name})?"
            elif following != "**":
                text += f"(?:.+{sep})?" if include_hidden else f"(?:{name}{sep})*"
            continue
        if segment == "*":
            text += name
        else:
            if not include_hidden and segment.startswith(("*", "?")):
                text += r"(?!\.)"
            for token in re.findall(r"(?s)\*+|\[(?:![^\]]|!\]|[^!])[^\]]*\]|.", segment):
                text += inner + "*" if token[0] == "*" else inner if token == "?" else fnmatch.translate(token)[4:-3]
        text += "" if following is None else sep
    return f"(?s:{text})\\Z"
