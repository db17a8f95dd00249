"""Stacks and exceptions as text."""

from __future__ import annotations

import sys

from ._stack import FrameSummary, StackSummary
from ._stack import positioned_frames as _positioned_frames
from ._stack import safely as _safely

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Self

__all__ = [
    "extract_stack",
    "extract_tb",
    "format_exception",
    "format_exception_only",
    "format_list",
    "format_stack",
    "format_tb",
    "print_exc",
    "format_exc",
    "print_exception",
    "print_last",
    "print_stack",
    "print_tb",
    "clear_frames",
    "FrameSummary",
    "StackSummary",
    "TracebackException",
    "walk_stack",
    "walk_tb",
]


class _Implicit:
    def __repr__(self) -> str:
        return "<implicit>"


_UNSET: Any = _Implicit()
_CAUSE = "\nThe above exception was the direct cause of the following exception:\n\n"
_CONTEXT = "\nDuring handling of the above exception, another exception occurred:\n\n"


def _write(texts: Iterable[str], file: Any) -> None:
    print("".join(texts), end="", file=sys.stderr if file is None else file)


def walk_tb(tb: Any) -> Iterator[tuple]:
    while tb is not None:
        yield tb.tb_frame, tb.tb_lineno
        tb = tb.tb_next


def walk_stack(f: Any) -> Iterator[tuple]:
    return _outward(f or sys._getframe(1))


def _outward(frame: Any) -> Iterator[tuple]:
    while frame is not None:
        yield frame, frame.f_lineno
        frame = frame.f_back


def clear_frames(tb: Any) -> None:
    """Clear the variables of a traceback's finished frames."""
    for frame, _ in walk_tb(tb):
        try:
            frame.clear()
        except RuntimeError:
            continue


def extract_tb(tb: Any, limit: int | None = None) -> StackSummary:
    return StackSummary._summarise(_positioned_frames(tb), limit)


def extract_stack(f: Any = None, limit: int | None = None) -> StackSummary:
    return StackSummary(StackSummary.extract(walk_stack(f or sys._getframe(1)), limit=limit)[::-1])


def format_list(extracted_list: Iterable) -> list[str]:
    return StackSummary.from_list(extracted_list).format()


def format_tb(tb: Any, limit: int | None = None) -> list[str]:
    return extract_tb(tb, limit).format()


def format_stack(f: Any = None, limit: int | None = None) -> list[str]:
    return extract_stack(f or sys._getframe(1), limit).format()


def print_list(extracted_list: Iterable, file: Any = None) -> None:
    _write(format_list(extracted_list), file)


def print_tb(tb: Any, limit: int | None = None, file: Any = None) -> None:
    _write(format_tb(tb, limit), file)


def print_stack(f: Any = None, limit: int | None = None, file: Any = None) -> None:
    _write(format_stack(f or sys._getframe(1), limit), file)


def format_exception(
    exc: Any, /, value: Any = _UNSET, tb: Any = _UNSET, limit: int | None = None, chain: bool = True, **kwargs: Any
) -> list[str]:
    """Return the text of an exception with its traceback, in pieces."""
    if (value is _UNSET) != (tb is _UNSET):
        raise ValueError("Both or neither of value and tb must be given")
    if value is _UNSET:
        if exc is not None and not isinstance(exc, BaseException):
            raise TypeError(f"Exception expected for value, {type(exc).__name__} found")
        value, tb = exc, getattr(exc, "__traceback__", None)
    return list(TracebackException(type(value), value, tb, limit=limit, compact=True).format(chain=chain))


def format_exception_only(exc: Any, /, value: Any = _UNSET, *, show_group: bool = False, **kwargs: Any) -> list[str]:
    error = exc if value is _UNSET else value
    return list(
        TracebackException(type(error), error, None, limit=0, compact=True).format_exception_only(show_group=show_group)
    )


def print_exception(
    exc: Any,
    /,
    value: Any = _UNSET,
    tb: Any = _UNSET,
    limit: int | None = None,
    file: Any = None,
    chain: bool = True,
    **kwargs: Any,
) -> None:
    _write(format_exception(exc, value, tb, limit, chain), file)


def format_exc(limit: int | None = None, chain: bool = True) -> str:
    """Return the text of the exception being handled."""
    return "".join(format_exception(sys.exception(), limit=limit, chain=chain))


def print_exc(limit: int | None = None, file: Any = None, chain: bool = True) -> None:
    _write([format_exc(limit, chain)], file)


def print_last(limit: int | None = None, file: Any = None, chain: bool = True) -> None:
    if not hasattr(sys, "last_exc"):
        raise ValueError("no last exception")
    print_exception(sys.last_exc, limit=limit, file=file, chain=chain)


def _in_margin(texts: Iterable[str], depth: int, edge: str = "|") -> list[str]:
    margin = f"{'  ' * depth}{edge} " if depth else ""
    return ["".join([margin + line for line in text.splitlines(True)]) for text in texts]


class TracebackException:
    """An exception, kept for printing without references to its frames."""

    def __init__(
        self,
        exc_type: Any,
        exc_value: Any,
        exc_traceback: Any,
        *,
        limit: int | None = None,
        lookup_lines: bool = True,
        capture_locals: bool = False,
        compact: bool = False,
        max_group_width: int = 15,
        max_group_depth: int = 10,
        save_exc_type: bool = True,
        _seen: set | None = None,
    ) -> None:
        self.max_group_width, self.max_group_depth = max_group_width, max_group_depth
        self.stack = StackSummary._summarise(_positioned_frames(exc_traceback), limit, lookup_lines, capture_locals)
        self._exc_type = exc_type if save_exc_type else None
        self._describe(exc_type, exc_value, exc_traceback)
        if _seen is not None:
            _seen.add(id(exc_value))
            return
        # The outermost one follows all the links, so that a long chain needs no recursion.
        seen, pending = {id(exc_value)}, [(self, exc_value)]
        options: dict = dict(limit=limit, lookup_lines=lookup_lines, capture_locals=capture_locals, _seen=seen)
        options.update(max_group_width=max_group_width, max_group_depth=max_group_depth)

        def follow(error: Any, always: bool = False) -> Any:
            if error is None or (id(error) in seen and not always):
                return None
            pending.append((TracebackException(type(error), error, error.__traceback__, **options), error))
            return pending[-1][0]

        while pending:
            summary, error = pending.pop()
            summary.__cause__ = follow(getattr(error, "__cause__", None))
            if not (compact and (summary.__cause__ or summary.__suppress_context__)):
                summary.__context__ = follow(getattr(error, "__context__", None))
            if isinstance(error, BaseExceptionGroup):
                summary.exceptions = [follow(member, True) for member in error.exceptions]

    def _describe(self, kind: Any, error: Any, tb: Any) -> None:
        self.__cause__: Any = None
        self.__context__: Any = None
        self.exceptions: Any = None
        self.__suppress_context__ = getattr(error, "__suppress_context__", False)
        self._str = _safely(error, "exception")
        try:
            self.__notes__ = getattr(error, "__notes__", None)
        except Exception as failure:
            self.__notes__ = [f"Ignored error getting __notes__: {_safely(failure, '__notes__', repr)}"]
        self.exc_type_str = kind and kind.__qualname__
        if kind is not None and kind.__module__ not in ("__main__", "builtins"):
            self.exc_type_str = (
                f"{kind.__module__ if isinstance(kind.__module__, str) else '<unknown>'}.{kind.__qualname__}"
            )
        self._is_syntax_error = isinstance(error, SyntaxError)
        if self._is_syntax_error:
            self.filename, self.text, self.msg = error.filename, error.text, error.msg
            self.offset, self.end_offset = error.offset, error.end_offset
            self.lineno, self.end_lineno = [
                None if line is None else str(line) for line in (error.lineno, error.end_lineno)
            ]
        elif isinstance(error, (NameError, AttributeError, ImportError)):
            from ._hints import hint

            self._str += hint(error, tb)

    @classmethod
    def from_exception(cls, exc: BaseException, *args: Any, **kwargs: Any) -> Self:
        return cls(type(exc), exc, exc.__traceback__, *args, **kwargs)

    @property
    def exc_type(self) -> Any:
        import warnings

        warnings.warn("Deprecated in 3.13. Use exc_type_str instead.", DeprecationWarning, 2)
        return self._exc_type

    def __eq__(self, other: Any) -> Any:
        return vars(self) == vars(other) if isinstance(other, TracebackException) else NotImplemented

    def __str__(self) -> str:
        return self._str

    def _syntax_lines(self) -> Iterator[str]:
        if self.lineno is not None:
            yield f'  File "{self.filename or "<string>"}", line {self.lineno}\n'
        if isinstance(self.text, str):
            whole = self.text.rstrip("\n")
            shown = whole.lstrip(" \n\f")
            yield f"    {shown}\n"
            if isinstance(self.offset, int):
                start, end = (
                    self.offset,
                    (self.end_offset or self.offset) if self.lineno == self.end_lineno else len(whole) + 1,
                )
                start, end = [len(whole) + 1 if at > len(self.text) > 0 else at for at in (start, end)]
                if (column := start - 1 - len(whole) + len(shown)) >= 0:
                    yield (
                        f"    {''.join([c if c.isspace() else ' ' for c in shown[:column]])}"
                        f"{'^' * max(end - start, 1)}\n"
                    )
        place = f" ({self.filename})" if self.lineno is None and self.filename is not None else ""
        yield f"{self.exc_type_str}: {self.msg or '<no detail available>'}{place}\n"

    def format_exception_only(self, *, show_group: bool = False, _depth: int = 0, **kwargs: Any) -> Iterator[str]:
        """Yield the exception's class, message and notes."""
        lines = (
            list(self._syntax_lines())
            if self._is_syntax_error
            else [f"{self.exc_type_str}{': ' * bool(self._str)}{self._str}\n"]
        )
        notes = self.__notes__
        if isinstance(notes, (list, tuple)):
            lines += [line + "\n" for note in notes for line in _safely(note, "note").split("\n")]
        elif notes is not None:
            lines.append(_safely(notes, "__notes__", repr) + "\n")
        yield from ["   " * _depth + line for line in "".join(lines).splitlines(True)] if _depth else lines
        for member in self.exceptions or () if show_group else ():
            yield from member.format_exception_only(show_group=True, _depth=_depth + 1)

    def _report(self, chain: bool, depth: int) -> list[str]:
        """Return the text of the chain that ends here, within depth exception groups."""
        links: list[tuple] = []
        current: Any = self
        while current is not None:
            earlier = (
                (current.__cause__ or (None if current.__suppress_context__ else current.__context__))
                if chain
                else None
            )
            links.append((current, earlier and (_CAUSE if current.__cause__ else _CONTEXT)))
            current = earlier
        texts = []
        for current, joint in reversed(links):
            texts += _in_margin([joint] if joint else [], depth)
            if current.exceptions is None:
                heading = ["Traceback (most recent call last):\n"] if current.stack else []
                texts += _in_margin([*heading, *current.stack.format(), *current.format_exception_only()], depth)
            elif depth > self.max_group_depth:
                texts += _in_margin([f"... (max_group_depth is {self.max_group_depth})\n"], depth)
            else:
                texts += current._report_group(chain, depth)
        return texts

    def _report_group(self, chain: bool, outer: int) -> list[str]:
        depth, width = outer or 1, self.max_group_width
        texts = _in_margin(
            ["Exception Group Traceback (most recent call last):\n"] if self.stack else [], depth, "|" if outer else "+"
        )
        texts += _in_margin([*self.stack.format(), *self.format_exception_only()], depth)
        rule, floor = "-" * 16, "+" + "-" * 36 + "\n"
        for at, member in enumerate(self.exceptions[: width + 1]):
            texts.append(f"{'  ' * depth}{'  ' if at else '+-'}+{rule} {at + 1 if at < width else '...'} {rule}\n")
            if at < width:
                texts += member._report(chain, depth + 1)
            else:
                more = len(self.exceptions) - width
                texts += _in_margin([f"and {more} more exception{'s' * (more > 1)}\n"], depth + 1)
        return texts if texts[-1].lstrip() == floor else [*texts, "  " * (depth + 1) + floor]

    def format(self, *, chain: bool = True, **kwargs: Any) -> Iterator[str]:
        """Yield the whole text, in pieces that end with a newline."""
        yield from self._report(chain, 0)

    def print(self, *, file: Any = None, chain: bool = True, **kwargs: Any) -> None:
        _write(self.format(chain=chain), file)
