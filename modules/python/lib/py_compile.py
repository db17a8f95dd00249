"""Check the syntax of a source file. There is no bytecode, so no file is written."""

from __future__ import annotations

import builtins
import enum
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["compile", "main", "PyCompileError", "PycInvalidationMode"]

PycInvalidationMode = enum.Enum("PycInvalidationMode", ["TIMESTAMP", "CHECKED_HASH", "UNCHECKED_HASH"])


class PyCompileError(Exception):
    """A file does not compile. The exception that says why is exc_value."""

    def __init__(self, exc_type: type, exc_value: BaseException, file: Any, msg: str = "") -> None:
        self.exc_type_name, self.exc_value, self.file = exc_type.__name__, exc_value, file
        if not msg and exc_type is SyntaxError:
            from traceback import format_exception_only

            msg = "".join(format_exception_only(exc_value)).replace('File "<string>"', f'File "{file}"')
        self.msg = msg or f"Sorry: {self.exc_type_name}: {exc_value}"
        super().__init__(self.msg, self.exc_type_name, exc_value, file)

    def __str__(self) -> str:
        return self.msg


def compile(
    file: Any,
    cfile: Any = None,
    dfile: Any = None,
    doraise: bool = False,
    optimize: int = -1,
    invalidation_mode: Any = None,
    quiet: int = 0,
) -> Any:
    """Compile a file, and print or raise its error. If it has none, return the file to load, which is itself."""
    with open(file, "rb") as source:
        data = source.read()
    try:
        builtins.compile(data, dfile or file, "exec", dont_inherit=True, optimize=optimize)
    except Exception as cause:
        error = PyCompileError(type(cause), cause, dfile or file)
        if quiet < 2 and doraise:
            raise error  # noqa: B904
        if quiet < 2:
            print(error, file=sys.stderr)
        return None
    if cfile is not None:
        raise NotImplementedError("gopy has no bytecode to write: without cfile, py_compile checks the syntax")
    return os.fspath(file)


def main() -> None:
    import argparse

    parser = argparse.ArgumentParser(description="Check the syntax of source files.")
    parser.add_argument("-q", "--quiet", action="store_true", help="print no errors")
    parser.add_argument("filenames", nargs="+", help="the files, or - to read their names from stdin")
    options = parser.parse_args()
    for name in sys.stdin.read().splitlines() if options.filenames == ["-"] else options.filenames:
        try:
            compile(name, doraise=True)
        except (PyCompileError, OSError) as error:
            parser.exit(1, None if options.quiet else str(error))


if __name__ == "__main__":
    main()
