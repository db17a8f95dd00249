"""Compile what has been typed so far, or tell that more is needed."""

from __future__ import annotations
import __future__

import _tokenize
import warnings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType

__all__ = ["compile_command", "Compile", "CommandCompiler"]

PyCF_DONT_IMPLY_DEDENT = 0x200
PyCF_ONLY_AST = 0x400
PyCF_ALLOW_INCOMPLETE_INPUT = 0x4000

_FUTURES = sum({getattr(__future__, name).compiler_flag for name in __future__.all_feature_names})
_COMPOUND = {"if", "while", "for", "try", "with", "def", "class", "async", "@"}


def _in_block(source: str) -> bool:
    """Tell whether a source whose last line is not ended stops within a compound statement."""
    import tokenize as t

    feed, depth, first = _tokenize.scanner().feed, 0, ""
    for line in source.replace("\r\n", "\n").replace("\r", "\n").split("\n"):
        tokens, fault = feed(line + "\n")
        if fault:
            return False
        for kind, text, *_ in tokens:
            depth += (kind == t.INDENT) - (kind == t.DEDENT)
            if not first and kind not in (t.INDENT, t.DEDENT, t.COMMENT, t.NL):
                first = text
    return depth > 0 or first in _COMPOUND and not line.startswith("#")


def _parses(source: str, filename: str, symbol: str) -> bool:
    try:
        compile(source, filename, symbol, PyCF_ONLY_AST, True)
    except SyntaxError:
        return False
    return True


def _compiles(compiler: Callable[..., CodeType], source: str, filename: str, symbol: str) -> bool:
    try:
        compiler(source, filename, symbol)
    except SyntaxError:
        return False
    return True


def _compile_if_whole(compiler: Callable[..., CodeType], source: str, filename: str, symbol: str) -> CodeType | None:
    if symbol != "eval" and all(line.lstrip()[:1] in "#" for line in source.split("\n")):
        source = "pass"
    with warnings.catch_warnings(action="ignore"):
        if not _parses(source, filename, symbol):
            if _tokenize.incomplete(source + "\n", symbol) or _parses(source + "\n", filename, symbol):
                return None
        elif symbol == "single" and not source.endswith(("\n", "\r")) and _in_block(source):
            if _compiles(compiler, source + "\n", filename, symbol):  # No more lines mend a misplaced return.
                return None
    return compiler(source, filename, symbol)


def compile_command(source: str, filename: str = "<input>", symbol: str = "single", flags: int = 0) -> CodeType | None:
    """Return the code of a command, or None if it is not finished. An error that no more lines can mend is raised."""
    compiler = Compile()
    compiler.flags |= flags
    return _compile_if_whole(compiler, source, filename, symbol)


class Compile:
    """Like compile, but a future statement stays in force for later calls."""

    def __init__(self) -> None:
        self.flags = PyCF_DONT_IMPLY_DEDENT | PyCF_ALLOW_INCOMPLETE_INPUT

    def __call__(self, source: str, filename: str, symbol: str, flags: int = 0, **kwargs: object) -> CodeType:
        code = compile(source, filename, symbol, flags | self.flags, True)
        self.flags |= getattr(code, "co_flags", 0) & _FUTURES
        return code


class CommandCompiler:
    """Like compile_command, but a future statement stays in force for later calls."""

    def __init__(self) -> None:
        self.compiler = Compile()

    def __call__(self, source: str, filename: str = "<input>", symbol: str = "single") -> CodeType | None:
        return _compile_if_whole(self.compiler, source, filename, symbol)
