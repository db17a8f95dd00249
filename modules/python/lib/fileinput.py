"""The lines of several files, or of standard input, as one sequence."""

from __future__ import annotations

import os
import sys
from types import GenericAlias

from _undo import Undo as _Undo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = [
    "input",
    "close",
    "nextfile",
    "filename",
    "lineno",
    "filelineno",
    "fileno",
    "isfirstline",
    "isstdin",
    "FileInput",
    "hook_compressed",
    "hook_encoded",
]


class FileInput:
    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[arg-type]

    def __init__(
        self,
        files: Any = None,
        inplace: bool = False,
        backup: str = "",
        *,
        mode: str = "r",
        openhook: Any = None,
        encoding: Any = None,
        errors: Any = None,
    ) -> None:
        if mode not in ("r", "rb"):
            raise ValueError("FileInput opening mode must be 'r' or 'rb'")
        if openhook and inplace:
            raise ValueError("FileInput cannot use an opening hook in inplace mode")
        names = (
            [os.fspath(files)] if isinstance(files, (str, os.PathLike)) else sys.argv[1:] if files is None else files
        )
        self._names, self._inplace, self._backup, self._mode, self._open = (
            list(names) or ["-"],
            inplace,
            backup,
            mode,
            openhook or open,
        )
        self._options = {} if encoding is None or mode == "rb" else {"encoding": encoding, "errors": errors}
        self._file: Any = None
        self._name: Any = None
        self._redirection: Any = None
        self._lineno, self._filelineno, self._is_stdin = 0, 0, False

    def _start(self, name: Any) -> None:
        self._filelineno, self._is_stdin, self._name = 0, name == "-", "<stdin>" if name == "-" else name
        if self._is_stdin:
            self._file = sys.stdin.buffer if self._mode == "rb" else sys.stdin
        elif self._inplace:
            self._saved = os.fspath(name) + (self._backup or ".bak")
            os.replace(name, self._saved)
            self._file = open(self._saved, self._mode, **self._options)
            self._output = open(name, self._mode.replace("r", "w"), **self._options)
            self._redirection = _Undo(setattr, sys, "stdout", sys.stdout)
            sys.stdout = self._output
        else:
            self._file = self._open(name, self._mode, **self._options)

    def readline(self) -> Any:
        while self._file is not None or self._names:
            if self._file is None:
                self._start(self._names.pop(0))
            if line := self._file.readline():
                self._lineno += 1
                self._filelineno += 1
                return line
            self.nextfile()
        return b"" if self._mode == "rb" else ""

    def nextfile(self) -> None:
        file, self._file = self._file, None
        if file is not None and not self._is_stdin:
            file.close()
        if self._redirection is not None:
            self._redirection()
            self._redirection = None
            self._output.close()
            if not self._backup:
                os.unlink(self._saved)

    def close(self) -> None:
        self._names = []
        self.nextfile()

    def __enter__(self) -> FileInput:
        return self

    def __exit__(self, *details: Any) -> None:
        self.close()

    def __iter__(self) -> FileInput:
        return self

    def __next__(self) -> Any:
        if line := self.readline():
            return line
        raise StopIteration

    def filename(self) -> Any:
        return self._name

    def lineno(self) -> int:
        return self._lineno

    def filelineno(self) -> int:
        return self._filelineno

    def fileno(self) -> int:
        try:
            return self._file.fileno()
        except (AttributeError, ValueError):
            return -1

    def isfirstline(self) -> bool:
        return self._filelineno == 1

    def isstdin(self) -> bool:
        return self._is_stdin


_state: Any = None
_forget = _Undo(bool)  # Ends the latest input() if the call that began it is stopped.


def input(files: Any = None, inplace: bool = False, backup: str = "", **options: Any) -> FileInput:
    """Make the FileInput that the module's functions describe."""
    global _forget, _state
    if _state and _state._file:
        raise RuntimeError("input() already active")
    _forget.cancel()
    _forget = _Undo(globals().update, {"_state": None})
    _state = FileInput(files, inplace, backup, **options)
    return _state


def close() -> None:
    global _state
    if _state:
        _state.close()
    _state = None


def _of_state(name: str) -> Any:
    def function() -> Any:
        if not _state:
            raise RuntimeError("no active input()")
        return getattr(_state, name)()

    return function


nextfile, filename, lineno, filelineno = map(_of_state, ("nextfile", "filename", "lineno", "filelineno"))
fileno, isfirstline, isstdin = map(_of_state, ("fileno", "isfirstline", "isstdin"))


def hook_compressed(filename: Any, mode: str, *, encoding: Any = None, errors: Any = None) -> Any:
    if (extension := os.path.splitext(filename)[1]) in (".gz", ".bz2"):
        module = __import__("gzip" if extension == ".gz" else "bz2")
        return module.open(filename, mode if "b" in mode else "rt", encoding=encoding, errors=errors)
    return open(filename, mode, encoding=encoding, errors=errors)


def hook_encoded(encoding: str, errors: Any = None) -> Callable:
    return lambda filename, mode: open(filename, mode, encoding=encoding, errors=errors)
