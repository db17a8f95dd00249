"""Temporary files and folders, under a path that the host has granted for writing."""

from __future__ import annotations

import io
import os
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

__all__ = [
    "NamedTemporaryFile",
    "TemporaryFile",
    "SpooledTemporaryFile",
    "TemporaryDirectory",
    "mkstemp",
    "mkdtemp",
    "mktemp",
    "TMP_MAX",
    "gettempprefix",
    "tempdir",
    "gettempdir",
    "gettempprefixb",
    "gettempdirb",
]

TMP_MAX = 20
template = "tmp"
tempdir: Any = None


def gettempprefix() -> str:
    return template


def gettempprefixb() -> bytes:
    return os.fsencode(template)


def gettempdir() -> str:
    """Return the first of the usual folders in which a file can be made."""
    global tempdir
    if tempdir is not None:
        return os.fsdecode(tempdir)
    folders = [
        *filter(None, map(os.environ.get, ("TMPDIR", "TEMP", "TMP"))),
        "/tmp",
        "/var/tmp",
        "/usr/tmp",
        os.getcwd(),
    ]
    for folder in folders:
        try:
            os.rmdir(mkdtemp(dir=folder))
        except OSError:
            continue
        tempdir = os.path.abspath(folder)
        return tempdir
    raise FileNotFoundError(2, f"No usable temporary directory found in {folders}")


def gettempdirb() -> bytes:
    return os.fsencode(gettempdir())


def mktemp(suffix: Any = "", prefix: Any = template, dir: Any = None) -> Any:
    letters = "".join(["abcdefghijklmnopqrstuvwxyz0123456789_"[byte % 37] for byte in os.urandom(8)])
    name = os.fsdecode(template if prefix is None else prefix) + letters + os.fsdecode(suffix or "")
    path = os.path.abspath(os.path.join(gettempdir() if dir is None else os.fsdecode(dir), name))
    return os.fsencode(path) if bytes in map(type, (suffix, prefix, dir)) else path


def _create(make: Callable, *naming: Any) -> tuple:
    for _ in range(TMP_MAX):
        path = mktemp(*naming)
        try:
            return make(path), path
        except FileExistsError:
            pass
    raise FileExistsError(17, "No usable temporary file name found")


def mkdtemp(suffix: Any = None, prefix: Any = None, dir: Any = None) -> Any:
    return _create(lambda path: os.mkdir(path, 0o700), suffix, prefix, dir)[1]


def mkstemp(suffix: Any = None, prefix: Any = None, dir: Any = None, text: bool = False) -> tuple:
    return _create(lambda path: os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600), suffix, prefix, dir)


class _Wrapper:
    _file: Any

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_file"), name)

    def __iter__(self) -> Iterator:
        yield from self._file

    def __enter__(self) -> Any:
        self._file.__enter__()
        return self

    def __exit__(self, *details: Any) -> None:
        self._file.close()


class _TemporaryFileWrapper(_Wrapper):
    def __init__(self, file: Any, name: Any, delete: bool = True, delete_on_close: bool = True) -> None:
        self._file = self.file = file
        self.name, self.delete, self._on_close = name, delete, delete_on_close

    def close(self) -> None:
        self.__exit__() if self._on_close else self.file.close()

    def __exit__(self, *details: Any) -> None:
        self.file.close()
        if self.delete and os.path.exists(self.name):
            os.unlink(self.name)

    __del__ = __exit__


def NamedTemporaryFile(
    mode: str = "w+b",
    buffering: int = -1,
    encoding: Any = None,
    newline: Any = None,
    suffix: Any = None,
    prefix: Any = None,
    dir: Any = None,
    delete: bool = True,
    *,
    errors: Any = None,
    delete_on_close: bool = True,
) -> Any:
    path = _create(lambda path: open(path, "xb").close(), suffix, prefix, dir)[1]
    try:
        return _TemporaryFileWrapper(
            open(path, mode, buffering, encoding, errors, newline), path, delete, delete_on_close
        )
    except BaseException:
        os.unlink(path)
        raise


TemporaryFile = NamedTemporaryFile


class SpooledTemporaryFile(_Wrapper):
    """A file that stays in memory until it is larger than max_size."""

    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[arg-type]

    def __init__(
        self,
        max_size: int = 0,
        mode: str = "w+b",
        buffering: int = -1,
        encoding: Any = None,
        newline: Any = None,
        suffix: Any = None,
        prefix: Any = None,
        dir: Any = None,
        *,
        errors: Any = None,
    ) -> None:
        self._memory, self._max_size, self._rolled, self.mode, self.name = io.BytesIO(), max_size, False, mode, None
        self._file = self._memory if "b" in mode else io.TextIOWrapper(self._memory, encoding, errors, newline)
        self._open = lambda: TemporaryFile(mode, buffering, encoding, newline, suffix, prefix, dir, errors=errors)

    def rollover(self) -> None:
        if not self._rolled:
            position, file = self._file.tell(), self._open()
            getattr(file, "buffer", file).write(self._memory.getvalue())
            file.seek(position)
            self._file, self._rolled, self.name = file, True, file.name

    def fileno(self) -> int:
        self.rollover()
        return self._file.fileno()

    def write(self, s: Any) -> int:
        count = self._file.write(s)
        if 0 < self._max_size < self._file.tell():
            self.rollover()
        return count

    def writelines(self, iterable: Iterable) -> None:
        for line in iterable:
            self.write(line)


class TemporaryDirectory:
    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[arg-type]

    def __init__(
        self,
        suffix: Any = None,
        prefix: Any = None,
        dir: Any = None,
        ignore_cleanup_errors: bool = False,
        *,
        delete: bool = True,
    ) -> None:
        self._delete = False
        self.name, self._lenient, self._delete = mkdtemp(suffix, prefix, dir), ignore_cleanup_errors, delete

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"

    def __enter__(self) -> Any:
        return self.name

    def __exit__(self, *details: Any) -> None:
        if self._delete:
            self.cleanup()

    __del__ = __exit__

    def cleanup(self) -> None:
        self._delete = False
        if os.path.exists(self.name):
            from shutil import rmtree

            rmtree(self.name, self._lenient)
