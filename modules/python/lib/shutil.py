"""Copying, moving and removing files. Contents and times are copied; the sandbox cannot set modes."""

from __future__ import annotations

import os
import stat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = [
    "copyfileobj",
    "copyfile",
    "copymode",
    "copystat",
    "copy",
    "copy2",
    "copytree",
    "move",
    "rmtree",
    "Error",
    "SameFileError",
    "SpecialFileError",
    "ExecError",
    "ignore_patterns",
    "which",
    "get_terminal_size",
]
_ARCHIVE_NAMES = ["make_archive", "get_archive_formats", "register_archive_format", "unregister_archive_format"]
_ARCHIVE_NAMES += ["unpack_archive", "get_unpack_formats", "register_unpack_format", "unregister_unpack_format"]
__all__ += _ARCHIVE_NAMES

COPY_BUFSIZE = 1 << 16


class Error(OSError):
    pass


class SameFileError(Error):
    pass


class SpecialFileError(OSError):
    pass


class ExecError(OSError):
    pass


class ReadError(OSError):
    pass


class RegistryError(Exception):
    pass


def __getattr__(name: str) -> Any:
    if name not in _ARCHIVE_NAMES:
        raise AttributeError(f"module 'shutil' has no attribute {name!r}")
    import _shutil_archives

    return getattr(_shutil_archives, name)


def __dir__() -> list[str]:
    return list({*globals(), *_ARCHIVE_NAMES})


def copyfileobj(fsrc: Any, fdst: Any, length: int = 0) -> None:
    while data := fsrc.read(length or COPY_BUFSIZE):
        fdst.write(data)


def copyfile(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    if os.path.exists(dst) and os.path.samefile(src, dst):
        raise SameFileError(f"{src!r} and {dst!r} are the same file")
    for path in src, dst:
        if os.path.exists(path) and stat.S_ISFIFO(os.stat(path).st_mode):
            raise SpecialFileError(f"`{os.fspath(path)}` is a named pipe")
    with open(src, "rb") as source, open(dst, "wb") as target:
        copyfileobj(source, target)
    return dst


def _destination(src: Any, dst: Any) -> Any:
    return os.path.join(dst, os.path.basename(os.path.normpath(src))) if os.path.isdir(dst) else dst


def copy(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    return copyfile(src, _destination(src, dst))


def _copy_times(src: Any, dst: Any) -> None:
    try:
        source = os.stat(src)
        os.utime(dst, ns=(source.st_atime_ns, source.st_mtime_ns))
    except PermissionError:
        pass  # A host may grant writing and not this, and what can be kept is all that copy2 promises.


def copymode(src: Any, dst: Any, *, follow_symlinks: bool = True) -> None:
    """Raise PermissionError unless the modes agree already, as os.chmod does."""
    if follow_symlinks or not (os.path.islink(src) and os.path.islink(dst)):
        os.chmod(dst, stat.S_IMODE(os.stat(src).st_mode))


def copystat(src: Any, dst: Any, *, follow_symlinks: bool = True) -> None:
    if follow_symlinks or not (os.path.islink(src) and os.path.islink(dst)):
        _copy_times(src, dst)
        copymode(src, dst)


def copy2(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    _copy_times(src, target := copy(src, dst))
    return target


def ignore_patterns(*patterns: str) -> Callable:
    from fnmatch import fnmatch

    return lambda path, names: {name for name in names if any(fnmatch(name, pattern) for pattern in patterns)}


def copytree(
    src: Any,
    dst: Any,
    symlinks: bool = False,
    ignore: Any = None,
    copy_function: Callable = copy2,
    ignore_dangling_symlinks: bool = False,
    dirs_exist_ok: bool = False,
) -> Any:
    names = os.listdir(src)
    skipped = ignore(os.fspath(src), names) if ignore else ()
    os.makedirs(dst, exist_ok=dirs_exist_ok)
    for name in names:
        source, target = os.path.join(src, name), os.path.join(dst, name)
        if name in skipped or ignore_dangling_symlinks and not os.path.exists(source):
            continue
        if symlinks and os.path.islink(source):
            os.symlink(os.readlink(source), target)
        elif os.path.isdir(source):
            copytree(source, target, symlinks, ignore, copy_function, ignore_dangling_symlinks, dirs_exist_ok)
        else:
            copy_function(source, target)
    _copy_times(src, dst)
    return dst


def rmtree(path: Any, ignore_errors: bool = False, onerror: Any = None, *, onexc: Any = None) -> None:
    """Remove a folder and what it holds, without following links."""

    def attempt(action: Callable, target: Any) -> Any:
        try:
            if action is os.listdir and os.path.islink(target):
                raise OSError("Cannot call rmtree on a symbolic link")
            return action(target)
        except OSError as error:
            if ignore_errors:
                return None
            if not onexc and not onerror:
                raise
            (onexc or onerror)(action, target, error if onexc else (type(error), error, error.__traceback__))

    for name in attempt(os.listdir, path) or ():
        if os.path.isdir(inner := os.path.join(path, name)) and not os.path.islink(inner):
            rmtree(inner, ignore_errors, onerror, onexc=onexc)
        else:
            attempt(os.unlink, inner)
    attempt(os.rmdir, path)


def move(src: Any, dst: Any, copy_function: Callable = copy2) -> Any:
    target = _destination(src, dst)
    if target is not dst and os.path.exists(target):
        raise Error(f"Destination path '{target}' already exists")
    try:
        os.rename(src, target)
    except OSError as error:
        from errno import EXDEV

        if os.path.isdir(src) and f"{os.path.abspath(dst)}/".startswith(f"{os.path.abspath(src)}/"):
            raise Error(f"Cannot move a directory '{src}' into itself '{dst}'.") from error
        if error.errno != EXDEV:
            raise
        if os.path.isdir(src):
            copytree(src, target, True, copy_function=copy_function)
            rmtree(src)
        else:
            copy_function(src, target)
            os.unlink(src)
    return target


def which(cmd: Any, mode: int = 1, path: Any = None) -> None:
    """Find nothing: no command can be run from the sandbox."""


def get_terminal_size(fallback: tuple = (80, 24)) -> Any:
    given = [os.environ.get(name, "") for name in ("COLUMNS", "LINES")]
    return os.terminal_size([text.isdecimal() and int(text) or default for text, default in zip(given, fallback)])
