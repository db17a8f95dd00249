"""Finding examples in docstrings, and comparing their output."""

from __future__ import annotations

import inspect
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "doctest"

OPTIONFLAGS_BY_NAME: dict[str, int] = {}


def register_optionflag(name: str) -> int:
    return OPTIONFLAGS_BY_NAME.setdefault(name, 1 << len(OPTIONFLAGS_BY_NAME))


DONT_ACCEPT_TRUE_FOR_1, DONT_ACCEPT_BLANKLINE = map(
    register_optionflag, ("DONT_ACCEPT_TRUE_FOR_1", "DONT_ACCEPT_BLANKLINE")
)
NORMALIZE_WHITESPACE, ELLIPSIS, SKIP = map(register_optionflag, ("NORMALIZE_WHITESPACE", "ELLIPSIS", "SKIP"))
IGNORE_EXCEPTION_DETAIL = register_optionflag("IGNORE_EXCEPTION_DETAIL")
REPORT_UDIFF, REPORT_CDIFF, REPORT_NDIFF = map(register_optionflag, ("REPORT_UDIFF", "REPORT_CDIFF", "REPORT_NDIFF"))
REPORT_ONLY_FIRST_FAILURE, FAIL_FAST = map(register_optionflag, ("REPORT_ONLY_FIRST_FAILURE", "FAIL_FAST"))
COMPARISON_FLAGS = REPORT_UDIFF - 1
REPORTING_FLAGS = 2 * FAIL_FAST - REPORT_UDIFF
BLANKLINE_MARKER, ELLIPSIS_MARKER = "<BLANKLINE>", "..."


def _ended(text: Any) -> Any:
    return text + "\n" if text and text[-1] != "\n" else text


def _indented(text: str, width: int = 4) -> str:
    return "\n".join([line and " " * width + line for line in text.split("\n")])


class Example:
    """One statement, and the output expected of it."""

    def __init__(
        self,
        source: str,
        want: str,
        exc_msg: str | None = None,
        lineno: int = 0,
        indent: int = 0,
        options: dict | None = None,
    ) -> None:
        self.source, self.want, self.exc_msg = _ended(source) or "\n", _ended(want), _ended(exc_msg)
        self.lineno, self.indent, self.options = lineno, indent, options or {}

    def __eq__(self, other: Any) -> Any:
        return vars(self) == vars(other) if type(self) is type(other) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.source, self.want, self.lineno))


class DocTest:
    """The examples of one docstring, and the namespace that they share."""

    def __init__(self, examples: list, globs: dict, name: str, filename: Any, lineno: Any, docstring: Any) -> None:
        self.examples, self.globs, self.docstring = examples, globs.copy(), docstring
        self.name, self.filename, self.lineno = name, filename, lineno

    def __repr__(self) -> str:
        count = len(self.examples)
        return (
            f"<{type(self).__name__} {self.name} from {self.filename}:{self.lineno} "
            f"({count or 'no'} example{'s' * (count != 1)})>"
        )

    def __eq__(self, other: Any) -> Any:
        return vars(self) == vars(other) if type(self) is type(other) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.name, self.docstring))

    def __lt__(self, other: Any) -> Any:
        return (
            (self.name, self.lineno or -1) < (other.name, other.lineno or -1)
            if isinstance(other, DocTest)
            else NotImplemented
        )


def _directives(source: str, number: int, name: str) -> dict:
    options = {}
    for listed in re.findall(r"""(?m)#\s*doctest:([^\n'"]*)$""", source):
        for word in listed.replace(",", " ").split():
            if word[0] not in "+-" or word[1:] not in OPTIONFLAGS_BY_NAME:
                raise ValueError(f"line {number + 1} of the doctest for {name} has an invalid option: {word!r}")
            options[OPTIONFLAGS_BY_NAME[word[1:]]] = word[0] == "+"
    return options


def _expected_exception(output: list[str]) -> str | None:
    if output and output[0].rstrip() in ("Traceback (most recent call last):", "Traceback (innermost last):"):
        return next(("\n".join(output[at:]) for at in range(1, len(output)) if re.match(r"\w", output[at])), None)
    return None


class DocTestParser:
    """Splits text into examples and the prose between them."""

    def parse(self, string: str, name: str = "<string>") -> list:
        lines = string.expandtabs().split("\n")
        margin = min([len(line) - len(line.lstrip(" ")) for line in lines if line.strip()], default=0)
        pieces: list = []
        at = prose = 0
        while at < len(lines):
            start, at = at, at + 1
            if not lines[start].lstrip(" ").startswith(">>>"):
                continue
            while at < len(lines) and lines[at].lstrip(" ").startswith("..."):
                at += 1
            middle = at
            while at < len(lines) and lines[at].strip(" ") and not lines[at].lstrip(" ").startswith(">>>"):
                at += 1
            pieces.append("".join([line[margin:] + "\n" for line in lines[prose:start]]))
            pieces += self._example(lines[start:at], middle - start, start, name)
            prose = at
        return [*pieces, "\n".join([line[margin:] for line in lines[prose:]])]

    def _example(self, lines: list[str], prompts: int, number: int, name: str) -> list:
        indent = lines[0].index(">")
        for at, line in enumerate(lines):
            place = f"line {number + at + 1} of the docstring for {name}"
            if line[:indent].strip() or (at < prompts and line[indent] == " "):
                raise ValueError(f"{place} has inconsistent leading whitespace: {line!r}")
            if at < prompts and line[indent + 3 : indent + 4].strip():
                raise ValueError(f"{place} lacks blank after {line[indent : indent + 3]}: {line!r}")
        source, output = (
            "\n".join([line[indent + 4 :] for line in lines[:prompts]]),
            [line[indent:] for line in lines[prompts:]],
        )
        if "\n" not in source.rstrip() and source.strip()[:1] in ("", "#"):
            return []
        return [
            Example(
                source,
                "\n".join(output),
                _expected_exception(output),
                number,
                indent,
                _directives(source, number, name),
            )
        ]

    def get_examples(self, string: str, name: str = "<string>") -> list:
        return [piece for piece in self.parse(string, name) if isinstance(piece, Example)]

    def get_doctest(self, string: str, globs: dict, name: str, filename: Any, lineno: Any) -> DocTest:
        return DocTest(self.get_examples(string, name), globs, name, filename, lineno, string)


def _docstring_line(owner: Any) -> int | None:
    """Find the index of the line on which an object's docstring starts."""
    try:
        lines, start = inspect.findsource(inspect.unwrap(getattr(owner, "fget", owner)))
    except (OSError, TypeError):
        return None
    return next((at for at in range(start, len(lines)) if re.match(r"""(.*:)?\s*\w*["']""", lines[at])), None)


class DocTestFinder:
    """Collects the docstrings of an object, and of what it defines."""

    def __init__(
        self, verbose: bool = False, parser: Any = None, recurse: bool = True, exclude_empty: bool = True
    ) -> None:
        self._verbose, self._parser, self._recurse, self._exclude_empty = (
            verbose,
            parser or DocTestParser(),
            recurse,
            exclude_empty,
        )

    def _contents(self, owner: Any, module: Any) -> Iterator[tuple]:
        for name, value in list(vars(owner).items()):
            value = value.__func__ if isinstance(value, (staticmethod, classmethod)) else value
            if isinstance(value, property) and inspect.isclass(owner):
                yield name, value
            elif inspect.isclass(value) or inspect.isroutine(value):
                if module is None or getattr(value, "__module__", None) == module.__name__:
                    yield name, value
        for name, value in getattr(owner, "__test__", {}).items() if inspect.ismodule(owner) else ():
            yield f"__test__.{name}", value

    def find(
        self, obj: Any, name: str | None = None, module: Any = None, globs: Any = None, extraglobs: Any = None
    ) -> list:
        name = name or getattr(obj, "__name__", None)
        if name is None:
            raise ValueError(f"DocTestFinder.find: name must be given when obj.__name__ doesn't exist: {type(obj)!r}")
        module = inspect.getmodule(obj) if module is None else module or None
        space = {
            "__name__": "__main__",
            **(getattr(module, "__dict__", {}) if globs is None else globs),
            **(extraglobs or {}),
        }
        path = module and getattr(module, "__file__", module.__name__)
        tests, seen = [], set()

        def visit(title: str, owner: Any) -> None:
            if id(owner) in seen:
                return
            seen.add(id(owner))
            if self._verbose:
                print(f"Finding tests in {title}")
            text = owner if isinstance(owner, str) else str(getattr(owner, "__doc__", None) or "")
            if text or not self._exclude_empty:
                tests.append(
                    self._parser.get_doctest(text, space, title, path, _docstring_line(owner) if text else None)
                )
            if self._recurse and (inspect.isclass(owner) or (owner is obj and inspect.ismodule(owner))):
                for part, value in self._contents(owner, module):
                    visit(f"{title}.{part}", value)

        visit(name, obj)
        return sorted(tests)


def _fits_ellipses(want: str, got: str) -> bool:
    if ELLIPSIS_MARKER not in want:
        return False
    first, *middle, last = want.split(ELLIPSIS_MARKER)
    if len(first + last) > len(got) or not (got.startswith(first) and got.endswith(last)):
        return False
    rest = got[len(first) : len(got) - len(last)]
    for piece in filter(None, middle):
        _, found, rest = rest.partition(piece)
        if not found:
            return False
    return True


class OutputChecker:
    """Decides whether output is as expected, and describes how it is not."""

    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        if want == got or (
            not optionflags & DONT_ACCEPT_TRUE_FOR_1 and (want, got) in (("1\n", "True\n"), ("0\n", "False\n"))
        ):
            return True
        if not optionflags & DONT_ACCEPT_BLANKLINE:
            want = "\n".join(["" if line.rstrip() == BLANKLINE_MARKER else line for line in want.split("\n")])
            got = "\n".join([line if line.strip() else "" for line in got.split("\n")])
        if optionflags & NORMALIZE_WHITESPACE:
            want, got = " ".join(want.split()), " ".join(got.split())
        return want == got or (bool(optionflags & ELLIPSIS) and _fits_ellipses(want, got))

    def output_difference(self, example: Example, got: str, optionflags: int) -> str:
        import difflib

        if not optionflags & DONT_ACCEPT_BLANKLINE:
            got = "".join([line if line.strip(" \n") else BLANKLINE_MARKER + "\n" for line in got.splitlines(True)])
        sides = example.want.splitlines(True), got.splitlines(True)
        long = min(map(len, sides)) > 2
        if optionflags & REPORT_UDIFF and long:
            kind, lines = "unified diff with -expected +actual", list(difflib.unified_diff(*sides, n=2))[2:]
        elif optionflags & REPORT_CDIFF and long:
            kind, lines = "context diff with expected followed by actual", list(difflib.context_diff(*sides, n=2))[2:]
        elif optionflags & REPORT_NDIFF:
            kind, lines = "ndiff with -expected +actual", list(difflib.ndiff(*sides))
        else:
            parts = (("Expected", example.want), ("Got", got))
            return "".join([f"{title}:\n{_indented(text)}" if text else f"{title} nothing\n" for title, text in parts])
        return f"Differences ({kind}):\n{_indented(''.join(lines))}"
