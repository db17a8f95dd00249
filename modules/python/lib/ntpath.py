"""Operations on paths as Windows writes them."""

from __future__ import annotations

import genericpath
import os
from genericpath import *  # noqa: F403

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__all__ = """normcase isabs join splitdrive splitroot split splitext basename dirname ismount isreserved expanduser
    expandvars normpath abspath curdir pardir sep pathsep defpath altsep extsep devnull realpath
    supports_unicode_filenames relpath commonpath""".split()
__all__ += genericpath.__all__

curdir, pardir, extsep, sep, altsep, pathsep = ".", "..", ".", "\\", "/", ";"
defpath, devnull = ".;C:\\bin", "nul"
supports_unicode_filenames = True

_SEPARATORS = "\\/"
_DEVICES = {"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"} | {p + n for p in ("COM", "LPT") for n in "123456789¹²³"}


def _texts(*paths: Any) -> tuple[list[str], Callable[[str], Any]]:
    """Return paths as text, and the function that gives a result their type."""
    paths = tuple(map(os.fspath, paths))
    if len({isinstance(path, bytes) for path in paths}) > 1:
        raise TypeError("Can't mix strings and bytes in path components")
    return list(map(os.fsdecode, paths)), os.fsencode if isinstance(paths[0], bytes) else str


def _text(path: Any) -> tuple[str, Callable[[str], Any]]:
    path = os.fspath(path)
    return (os.fsdecode(path), os.fsencode) if isinstance(path, bytes) else (path, str)


def _anchor(path: str) -> tuple[str, str, str]:
    plain = path.replace("/", sep)
    if plain.startswith("\\\\"):  # A share or a device has two parts.
        server = plain.find(sep, 8 if plain[:8].upper() == "\\\\?\\UNC\\" else 2)
        end = plain.find(sep, server + 1) if server >= 0 else -1
        end = len(path) if end < 0 else end
    else:
        end = 2 if plain[1:2] == ":" and plain[0] != sep else 0
    root = end + plain.startswith(sep, end)
    return path[:end], path[end:root], path[root:]


def _names(tail: str) -> list[str]:
    return [name for name in tail.replace("/", sep).split(sep) if name not in ("", curdir)]


def normcase(s: Any) -> Any:
    """Return a path in lower case, with backslashes."""
    text, back = _text(s)
    return back(text.replace("/", sep).lower())


def isabs(s: Any) -> bool:
    """Tell whether a path names a share, or a drive and its root."""
    start = _text(s)[0][:3].replace("/", sep)
    return start[1:] == ":\\" or start[:2] == "\\\\"


def splitroot(p: Any) -> tuple[Any, Any, Any]:
    """Return the drive, the root and the rest."""
    text, back = _text(p)
    drive, root, tail = _anchor(text)
    return back(drive), back(root), back(tail)


def splitdrive(p: Any) -> tuple[Any, Any]:
    """Return the drive or share, and the rest."""
    parts = splitroot(p)
    return parts[0], parts[1] + parts[2]


def join(path: Any, *paths: Any) -> Any:
    """Join paths. One with a root, or on another drive, replaces what is before it."""
    path = os.fspath(path)
    for part in paths:
        if not isinstance(part, (str, bytes, os.PathLike)):
            raise TypeError(f"join() argument must be str, bytes, or os.PathLike object, not {type(part).__name__!r}")
    texts, back = _texts(path, *paths)
    drive, root, pieces = "", "", []
    for other, rooted, tail in map(_anchor, texts):
        if other and other.lower() != drive.lower():
            root, pieces = "", []
        if rooted:
            root, pieces = rooted, []
        drive = other or drive
        if pieces and pieces[-1][-1] not in _SEPARATORS:
            pieces.append(sep)
        if tail:
            pieces.append(tail)
    if pieces and drive and not root and drive[-1] not in ":\\/":
        root = sep
    return back(drive + root + "".join(pieces))


def split(p: Any) -> tuple[Any, Any]:
    """Return the folder and the last name."""
    text, back = _text(p)
    drive, root, tail = _anchor(text)
    cut = max(map(tail.rfind, _SEPARATORS)) + 1
    return back(drive + root + tail[:cut].rstrip(_SEPARATORS)), back(tail[cut:])


def splitext(p: Any) -> tuple[Any, Any]:
    """Return a path without its extension, and the extension. Leading dots start none."""
    text, back = _text(p)
    name = text[max(map(text.rfind, _SEPARATORS)) + 1 :]
    cut = text.rfind(".") if "." in name.lstrip(".") else len(text)
    return back(text[:cut]), back(text[cut:])


def basename(p: Any) -> Any:
    return split(p)[1]


def dirname(p: Any) -> Any:
    return split(p)[0]


def ismount(path: Any) -> bool:
    """Tell whether a path is the root of a drive or a share."""
    drive, root, tail = _anchor(_text(abspath(path))[0])
    return not tail and bool(root or drive.startswith(sep))


def isreserved(path: Any) -> bool:
    """Tell whether Windows keeps any of a path's names for itself."""
    return any(
        name != pardir
        and (
            name[-1] in ". "
            or any(c < " " or c in '"*:<>?|' for c in name)
            or name.partition(".")[0].rstrip(" ").upper() in _DEVICES
        )
        for name in _names(_anchor(_text(path)[0])[2])
    )


def expanduser(path: Any) -> Any:
    """Replace a leading ~ or ~user with the home folder that the environment names."""
    text, back = _text(path)
    env, first = os.environ, text.replace("/", sep).partition(sep)[0]
    if not first.startswith("~") or "USERPROFILE" not in env and "HOMEPATH" not in env:
        return back(text)
    home = env["USERPROFILE"] if "USERPROFILE" in env else join(env.get("HOMEDRIVE", ""), env["HOMEPATH"])
    if first[1:] not in ("", env.get("USERNAME")):
        if basename(home) != env.get("USERNAME"):
            return back(text)
        home = join(dirname(home), first[1:])
    return back(home + text[len(first) :])


def expandvars(path: Any) -> Any:
    """Replace $name, ${name} and %name% outside single quotes, where the environment has the name."""
    import re

    def value(found: re.Match[str]) -> str:
        if found[0] in ("$$", "%%"):
            return found[0][0]
        return os.environ.get(found[found.lastindex], found[0]) if found.lastindex else found[0]

    text, back = _text(path)
    return back(re.sub(r"(?as)'[^']*'?|\$\$|%%|%([^%]*)%|\$\{([^}]*)\}|\$([-\w]+)|%.*|\$\{.*", value, text))


def normpath(path: Any) -> Any:
    """Return a path with backslashes, and without doubled separators or needless dots."""
    text, back = _text(path)
    drive, root, tail = _anchor(text.replace("/", sep))
    kept: list[str] = []
    for name in _names(tail):
        if name == pardir and kept and kept[-1] != pardir:
            kept.pop()
        elif name != pardir or not root:
            kept.append(name)
    return back(drive + root + sep.join(kept) or curdir)


def abspath(path: Any) -> Any:
    text, back = _text(path)
    return back(normpath(text if isabs(text) else join(os.getcwd(), text)))


def realpath(path: Any, *, strict: Any = False) -> Any:
    """Return the absolute path. No link is followed, as on any system but Windows."""
    return abspath(path)


def relpath(path: Any, start: Any = None) -> Any:
    """Return the way to a path from start, which is the current folder by default."""
    if not os.fspath(path):
        raise ValueError("no path specified")
    texts, back = _texts(path, _text(path)[1](curdir) if start is None else start)
    (drive, _, tail), (start_drive, _, start_tail) = (_anchor(abspath(text)) for text in texts)
    if drive.lower() != start_drive.lower():
        raise ValueError(f"path is on mount {back(drive)!r}, start on mount {back(start_drive)!r}")
    there, here = _names(tail), _names(start_tail)
    shared = len(genericpath.commonprefix([_names(tail.lower()), _names(start_tail.lower())]))
    return back(sep.join([pardir] * (len(here) - shared) + there[shared:]) or curdir)


def commonpath(paths: Iterable[Any]) -> Any:
    """Return the longest path that all of these are within."""
    if not (paths := list(paths)):
        raise ValueError("commonpath() arg is an empty iterable")
    texts, back = _texts(*paths)
    drives, roots, tails = zip(*(_anchor(normcase(text)) for text in texts))
    drive, root, tail = _anchor(texts[0].replace("/", sep))
    if len(set(drives)) > 1:
        raise ValueError("Paths don't have the same drive")
    if len(set(roots)) > 1:
        raise ValueError(f"Can't mix {'absolute and relative' if drive else 'rooted and not-rooted'} paths")
    shared = len(genericpath.commonprefix([_names(each) for each in tails]))
    return back(drive + root + sep.join(_names(tail)[:shared]))
