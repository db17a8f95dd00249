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
    for folder in (*folders, "/"):  # A file system in memory may have no other.
        try:
            os.rmdir(mkdtemp(dir=folder))
        except OSError:
            continue
        tempdir = os.path.abspath(folder)
        return tempdir
    raise FileNotFoundError(2, f"No usable temporary directory found in {folders}")


def gettempdirb() -> bytes:
    return os.fsencode(gettempdir())


def _random_path(suffix: Any, prefix: Any, dir: Any) -> Any:
    given = [each for each in (suffix, prefix, dir) if each is not None]
    kinds = {isinstance(os.fspath(each), bytes) for each in given} or {isinstance(tempdir, bytes)}
    if len(kinds) > 1:
        raise TypeError("Can't mix bytes and non-bytes in path components.")
    letters = "".join(["abcdefghijklmnopqrstuvwxyz0123456789_"[byte % 37] for byte in os.urandom(8)])
    name = os.fsdecode(template if prefix is None else prefix) + letters + os.fsdecode(suffix or "")
    path = os.path.join(gettempdir() if dir is None else os.fsdecode(dir), name)
    return os.fsencode(path) if True in kinds else path


def mktemp(suffix: Any = "", prefix: Any = template, dir: Any = None) -> Any:
    return _random_path(suffix, prefix, dir)


def _create(make: Callable, *naming: Any) -> tuple:
    for _ in range(TMP_MAX):
        path = os.path.abspath(_random_path(*naming))
        try:
            return make(path), path
        except FileExistsError:
            pass
    raise FileExistsError(17, "No usable temporary file name found")


def mkdtemp(suffix: Any = None, prefix: Any = None, dir: Any = None) -> Any:
    return _create(lambda path: os.mkdir(path, 0o700), suffix, prefix, dir)[1]


def mkstemp(suffix: Any = None, prefix: Any = None, dir: Any = None, text: bool = False) -> tuple:
    return _create(lambda path: os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600), suffix, prefix, dir)


def _warn_dropped(message: str) -> None:
    import warnings

    warnings.warn(message, ResourceWarning, 2)


def _raw(file: Any) -> Any:
    binary = getattr(file, "buffer", file)
    return getattr(binary, "raw", binary)


class _TemporaryFileWrapper:
    def __init__(self, file: Any, name: Any, delete: bool = True, delete_on_close: bool = True) -> None:
        self.file, self.name, self.delete, self._on_close = file, name, delete, delete_on_close
        self._finished = False

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "file"), name)

    def __iter__(self) -> Iterator:
        for line in self.file:  # noqa: UP028 - `yield from` would close the file when a loop is left early.
            yield line

    def __enter__(self) -> Any:
        self.file.__enter__()
        return self

    def close(self) -> None:
        self.__exit__() if self._on_close else self.file.close()

    def __exit__(self, *details: Any) -> None:
        if self._finished:  # The name may be another file's by now.
            return
        self._finished = True
        try:
            self.file.close()
        finally:
            if self.delete and os.path.lexists(self.name):
                os.unlink(self.name)

    __del__ = __exit__


def _open_new(naming: tuple, *options: Any) -> tuple:
    """Return a new file, opened with the arguments of open that follow the path, and its path."""
    made: list = []

    def opener(path: Any, flags: int) -> int:
        made.extend(mkstemp(*naming))
        return made[0]

    try:
        return open(template, *options, opener=opener), made[1]  # type: ignore[call-overload]
    except BaseException:
        if made:
            os.unlink(made[1])
        raise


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
    file, path = _open_new((suffix, prefix, dir), mode, buffering, encoding, errors, newline)
    _raw(file).name = path
    return _TemporaryFileWrapper(file, path, delete, delete_on_close)


def TemporaryFile(
    mode: str = "w+b",
    buffering: int = -1,
    encoding: Any = None,
    newline: Any = None,
    suffix: Any = None,
    prefix: Any = None,
    dir: Any = None,
    *,
    errors: Any = None,
) -> Any:
    """Open a file that no folder lists."""
    file, path = _open_new((suffix, prefix, dir), mode, buffering, encoding, errors, newline)
    try:
        os.unlink(path)
    except OSError:  # Some hosts cannot remove a file that is open.
        return _TemporaryFileWrapper(file, path)
    _raw(file).name = file.fileno()
    return file


def _forwarded(name: str) -> Any:
    """Make a method that goes to whichever file is current when it is called."""

    def method(self: Any, *args: Any) -> Any:
        return getattr(self._file, name)(*args)

    method.__name__ = name
    return method


class SpooledTemporaryFile(io.IOBase):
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
        self._max_size, self._rolled, self._mode = max_size, False, mode
        self._file: Any = io.BytesIO() if "b" in mode else io.TextIOWrapper(io.BytesIO(), encoding, errors, newline)
        self._open = lambda: TemporaryFile(mode, buffering, encoding, newline, suffix, prefix, dir, errors=errors)

    close, detach, flush, isatty, seek, tell = map(_forwarded, ("close", "detach", "flush", "isatty", "seek", "tell"))
    read, read1, readinto, readinto1 = map(_forwarded, ("read", "read1", "readinto", "readinto1"))
    readline, readlines = map(_forwarded, ("readline", "readlines"))
    readable, seekable, writable = map(_forwarded, ("readable", "seekable", "writable"))
    closed = property(lambda self: self._file.closed)
    encoding = property(lambda self: self._file.encoding)
    errors = property(lambda self: self._file.errors)
    mode = property(lambda self: getattr(self._file, "mode", self._mode))
    name = property(lambda self: getattr(self._file, "name", None))
    newlines = property(lambda self: self._file.newlines)

    def __enter__(self) -> Any:
        if self._file.closed:
            raise ValueError("Cannot enter context with closed file")
        return self

    def __del__(self) -> None:
        if hasattr(self, "_file") and not self.closed:
            self.close()
            _warn_dropped(f"Unclosed file {self!r}")

    def __iter__(self) -> Any:
        return iter(self._file)

    def rollover(self) -> None:
        if not self._rolled:
            position, file = self._file.tell(), self._open()
            getattr(file, "buffer", file).write(getattr(self._file, "buffer", self._file).getvalue())
            file.seek(position)
            self._file, self._rolled = file, True

    def truncate(self, size: int | None = None) -> int:
        if size is not None and size > self._max_size:
            self.rollover()
        return self._file.truncate(size)

    def fileno(self) -> int:
        self.rollover()
        return self._file.fileno()

    def write(self, s: Any) -> int:
        count = self._file.write(s)
        if not self._rolled and 0 < self._max_size < self._file.tell():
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

    def __del__(self) -> None:
        if self._delete:
            self.cleanup()
            _warn_dropped(f"Implicitly cleaning up {self!r}")

    def cleanup(self) -> None:
        self._delete = False
        if os.path.exists(self.name):
            from shutil import rmtree

            rmtree(self.name, self._lenient)
