"""Paths that reach the files which the host has granted."""

from __future__ import annotations

import errno
import os
import stat
from pathlib._pure import PurePath, PurePosixPath, PureWindowsPath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


class UnsupportedOperation(NotImplementedError):
    """The system lacks what a method needs."""


def _system(name: str) -> Any:
    if not hasattr(os, name):
        raise UnsupportedOperation(f"os.{name}() is unsupported on this system")
    return getattr(os, name)


def _select(base: str, patterns: list[str], matches: Callable, follow: bool) -> Iterator[str]:
    """Yield the paths under base that match the segments. An empty last segment asks for folders."""
    import glob

    if not patterns:
        yield base
        return
    pattern, *rest = patterns
    if pattern == "**":
        while rest[:1] == ["**"]:
            del rest[0]
        yield from _select(base, rest, matches, follow)
        pending = [base]
        while pending:
            folder = pending.pop()
            for entry in glob._entries(folder):
                path, is_folder = os.path.join(folder, entry.name), glob._is_folder(entry, follow)
                if is_folder or not rest:
                    yield from _select(path, rest, matches, follow)
                if is_folder:
                    pending.append(path)
    elif pattern in ("", ".."):
        if os.path.isdir(base or "."):
            yield from _select(os.path.join(base, pattern), rest, matches, follow)
    else:
        for entry in glob._entries(base):
            if matches(entry.name, pattern) and (not rest or glob._is_folder(entry)):
                yield from _select(os.path.join(base, entry.name), rest, matches, follow)


class Path(PurePath):
    __module__ = "pathlib._local"
    __slots__ = ()

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        return object.__new__(PosixPath if cls is Path else cls)

    @classmethod
    def cwd(cls) -> Any:
        return cls(os.getcwd())

    @classmethod
    def home(cls) -> Any:
        return cls("~").expanduser()

    @classmethod
    def from_uri(cls, uri: str) -> Any:
        from urllib.parse import unquote

        if not uri.startswith("file:"):
            raise ValueError(f"URI does not start with 'file:': {uri!r}")
        text = uri[5:]
        text = text[2:] if text.startswith("///") else text[11:] if text.startswith("//localhost/") else text
        if not text.startswith("/"):
            raise ValueError(f"URI is not absolute: {uri!r}")
        return cls(unquote(text, errors="surrogateescape"))

    def absolute(self) -> Any:
        return self if self._root else self.with_segments(os.getcwd(), self)

    def resolve(self, strict: bool = False) -> Any:
        return self.with_segments(os.path.realpath(self, strict=strict))

    def expanduser(self) -> Any:
        if not str(self).startswith("~"):
            return self
        text = os.path.expanduser(self)
        if text.startswith("~"):
            raise RuntimeError("Could not determine home directory.")
        return self.with_segments(text)

    def stat(self, *, follow_symlinks: bool = True) -> Any:
        return os.stat(self, follow_symlinks=follow_symlinks)

    def lstat(self) -> Any:
        return self.stat(follow_symlinks=False)

    def _is(self, test: Callable, follow_symlinks: bool = True) -> bool:
        try:
            return test(self.stat(follow_symlinks=follow_symlinks).st_mode)
        except ValueError:
            return False
        except OSError as error:
            # What the grants refuse does not exist for a script, and tools look for their files up to the root.
            if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.EBADF, errno.ELOOP, errno.EACCES):
                return False
            raise

    def exists(self, *, follow_symlinks: bool = True) -> bool:
        return self._is(lambda mode: True, follow_symlinks)

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return self._is(stat.S_ISDIR, follow_symlinks)

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return self._is(stat.S_ISREG, follow_symlinks)

    def is_symlink(self) -> bool:
        return self._is(stat.S_ISLNK, False)

    def is_block_device(self) -> bool:
        return self._is(stat.S_ISBLK)

    def is_char_device(self) -> bool:
        return self._is(stat.S_ISCHR)

    def is_fifo(self) -> bool:
        return self._is(stat.S_ISFIFO)

    def is_socket(self) -> bool:
        return self._is(stat.S_ISSOCK)

    def is_junction(self) -> bool:
        return False

    def is_mount(self) -> bool:
        return os.path.ismount(self)

    def samefile(self, other_path: Any) -> bool:
        return os.path.samefile(self, other_path)

    def open(
        self, mode: str = "r", buffering: int = -1, encoding: Any = None, errors: Any = None, newline: Any = None
    ) -> Any:
        return open(self, mode, buffering, encoding, errors, newline)

    def read_bytes(self) -> bytes:
        with self.open("rb") as file:
            return file.read()

    def read_text(self, encoding: Any = None, errors: Any = None, newline: Any = None) -> str:
        with self.open("r", -1, encoding, errors, newline) as file:
            return file.read()

    def write_bytes(self, data: Any) -> int:
        view = memoryview(data)
        with self.open("wb") as file:
            return file.write(view)

    def write_text(self, data: str, encoding: Any = None, errors: Any = None, newline: Any = None) -> int:
        if not isinstance(data, str):
            raise TypeError(f"data must be str, not {type(data).__name__}")
        with self.open("w", -1, encoding, errors, newline) as file:
            return file.write(data)

    def iterdir(self) -> Iterator:
        return (self / name for name in os.listdir(self))

    def _glob(self, prefix: list[str], pattern: Any, case_sensitive: bool | None, follow: bool) -> Iterator:
        from fnmatch import fnmatchcase

        parsed = PurePath(pattern)
        if parsed.anchor:
            raise NotImplementedError("Non-relative patterns are unsupported")
        if not prefix and not parsed._names:
            raise ValueError(f"Unacceptable pattern: {self.with_segments(pattern)!r}")
        segments = prefix + parsed._names + ([""] if not parsed._names or os.fspath(pattern).endswith("/") else [])
        matches = (lambda a, b: fnmatchcase(a.lower(), b.lower())) if case_sensitive is False else fnmatchcase
        return map(self.with_segments, _select(str(self), segments, matches, follow))

    def glob(self, pattern: Any, *, case_sensitive: bool | None = None, recurse_symlinks: bool = False) -> Iterator:
        return self._glob([], pattern, case_sensitive, recurse_symlinks)

    def rglob(self, pattern: Any, *, case_sensitive: bool | None = None, recurse_symlinks: bool = False) -> Iterator:
        return self._glob(["**"], pattern, case_sensitive, recurse_symlinks)

    def walk(self, top_down: bool = True, on_error: Any = None, follow_symlinks: bool = False) -> Iterator:
        """Yield each folder with the names of its folders and of its other entries."""
        folders, files = [], []
        try:
            with os.scandir(self) as entries:
                for entry in entries:
                    (folders if entry.is_dir(follow_symlinks=follow_symlinks) else files).append(entry.name)
        except OSError as error:
            if on_error is not None:
                on_error(error)
            return
        if top_down:
            yield self, folders, files
        for name in folders:
            yield from (self / name).walk(top_down, on_error, follow_symlinks)
        if not top_down:
            yield self, folders, files

    def touch(self, mode: int = 0o666, exist_ok: bool = True) -> None:
        if exist_ok:
            try:
                return _system("utime")(self)
            except (OSError, UnsupportedOperation):
                pass  # Opening makes the file, or says why it cannot.
        self.open("ab" if exist_ok else "xb").close()

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        if exist_ok and os.path.isdir(self):
            return
        if parents and self._names and not os.path.exists(self.parent):
            self.parent.mkdir(parents=True, exist_ok=True)
        os.mkdir(self, mode)

    def unlink(self, missing_ok: bool = False) -> None:
        if not missing_ok or self.exists(follow_symlinks=False):
            os.unlink(self)

    def rmdir(self) -> None:
        os.rmdir(self)

    def rename(self, target: Any) -> Any:
        os.rename(self, target)
        return self.with_segments(target)

    def replace(self, target: Any) -> Any:
        os.replace(self, target)
        return self.with_segments(target)

    def chmod(self, mode: int, *, follow_symlinks: bool = True) -> None:
        _system("chmod")(self, mode, follow_symlinks=follow_symlinks)

    def lchmod(self, mode: int) -> None:
        self.chmod(mode, follow_symlinks=False)

    def readlink(self) -> Any:
        return self.with_segments(_system("readlink")(self))

    def symlink_to(self, target: Any, target_is_directory: bool = False) -> None:
        _system("symlink")(target, self, target_is_directory)

    def hardlink_to(self, target: Any) -> None:
        _system("link")(target, self)

    def owner(self, *, follow_symlinks: bool = True) -> str:
        raise UnsupportedOperation(f"{type(self).__name__}.owner() is unsupported")

    def group(self, *, follow_symlinks: bool = True) -> str:
        raise UnsupportedOperation(f"{type(self).__name__}.group() is unsupported")


class PosixPath(Path, PurePosixPath):
    __module__ = "pathlib._local"
    __slots__ = ()


class WindowsPath(Path, PureWindowsPath):
    __module__ = "pathlib._local"
    __slots__ = ()

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        raise UnsupportedOperation(f"cannot instantiate {cls.__name__!r} on your system")
