"""Tests written as interactive sessions in docstrings and text files."""

from __future__ import annotations

import os
import sys
import unittest

from ._examples import *
from ._examples import OPTIONFLAGS_BY_NAME, REPORTING_FLAGS, DocTestFinder, DocTestParser, Example
from ._runner import DebugRunner, DocTestFailure, DocTestRunner, TestResults, UnexpectedException

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    *OPTIONFLAGS_BY_NAME,
    *"""COMPARISON_FLAGS REPORTING_FLAGS register_optionflag Example DocTest DocTestParser
    DocTestFinder DocTestRunner OutputChecker DocTestFailure UnexpectedException DebugRunner testmod testfile
    run_docstring_examples DocTestSuite DocFileSuite set_unittest_reportflags
    script_from_examples testsource""".split(),
]

_report_flags = 0


def _module(given: Any) -> Any:
    """Return a module given as itself or by name, or for None the one that called the caller."""
    if given is None:
        return sys.modules[sys._getframe(2).f_globals["__name__"]]
    return __import__(given, fromlist=["__name__"]) if isinstance(given, str) else given


def _run_all(tests: list, verbose: Any, report: bool, optionflags: int, raise_on_error: bool) -> TestResults:
    runner = (DebugRunner if raise_on_error else DocTestRunner)(verbose=verbose, optionflags=optionflags)
    for test in tests:
        runner.run(test)
    return runner.summarize() if report else TestResults(runner.failures, runner.tries, skipped=runner.skips)


def testmod(
    m: Any = None,
    name: Any = None,
    globs: Any = None,
    verbose: Any = None,
    report: bool = True,
    optionflags: int = 0,
    extraglobs: Any = None,
    raise_on_error: bool = False,
    exclude_empty: bool = False,
) -> TestResults:
    """Run the examples in a module's docstrings: by default, the main module's."""
    module = sys.modules["__main__"] if m is None else m
    if not isinstance(module, type(sys)):
        raise TypeError(f"testmod: module required; {module!r}")
    tests = DocTestFinder(exclude_empty=exclude_empty).find(module, name, globs=globs, extraglobs=extraglobs)
    return _run_all(tests, verbose, report, optionflags, raise_on_error)


def _read(path: str, home: Any, globs: dict, name: Any, parser: Any, encoding: Any) -> Any:
    if home:
        if os.path.isabs(path):
            raise ValueError("Module-relative files may not have absolute paths")
        path = os.path.join(os.path.dirname(getattr(home, "__file__", "")), path)
    with open(path, encoding=encoding) as file:
        space = {"__name__": "__main__", "__file__": path} | globs
        return (parser or DocTestParser()).get_doctest(file.read(), space, name or os.path.basename(path), path, 0)


def testfile(
    filename: str,
    module_relative: bool = True,
    name: Any = None,
    package: Any = None,
    globs: Any = None,
    verbose: Any = None,
    report: bool = True,
    optionflags: int = 0,
    extraglobs: Any = None,
    raise_on_error: bool = False,
    parser: Any = None,
    encoding: Any = None,
) -> TestResults:
    """Run the examples in a text file."""
    test = _read(
        filename, module_relative and _module(package), (globs or {}) | (extraglobs or {}), name, parser, encoding
    )
    return _run_all([test], verbose, report, optionflags, raise_on_error)


def run_docstring_examples(
    f: Any, globs: dict, verbose: bool = False, name: str = "NoName", compileflags: Any = None, optionflags: int = 0
) -> None:
    for test in DocTestFinder(verbose, recurse=False).find(f, name, globs=globs):
        DocTestRunner(verbose=verbose, optionflags=optionflags).run(test, compileflags)


def set_unittest_reportflags(flags: int) -> int:
    global _report_flags
    if flags & ~REPORTING_FLAGS:
        raise ValueError("Only reporting flags allowed", flags)
    previous, _report_flags = _report_flags, flags
    return previous


class DocTestCase(unittest.TestCase):
    """A doctest as a unit test."""

    def __init__(
        self, test: Any, optionflags: int = 0, setUp: Any = None, tearDown: Any = None, checker: Any = None
    ) -> None:
        super().__init__()
        self._dt_test, self._flags, self._before, self._after, self._checker = (
            test,
            optionflags,
            setUp,
            tearDown,
            checker,
        )

    def setUp(self) -> None:
        self._pristine = self._dt_test.globs.copy()
        if self._before:
            self._before(self._dt_test)

    def tearDown(self) -> None:
        if self._after:
            self._after(self._dt_test)
        self._dt_test.globs = self._pristine

    def runTest(self) -> None:
        test, written = self._dt_test, [""]
        runner = DocTestRunner(
            self._checker, False, self._flags if self._flags & REPORTING_FLAGS else self._flags | _report_flags
        )
        runner.DIVIDER = "-" * 70
        totals = runner.run(test, out=written.append, clear_globs=False)
        if totals.skipped == totals.attempted:
            self.skipTest("all examples were skipped")
        if totals.failed:
            self.fail(self.format_failure("".join(written)))

    def format_failure(self, err: str) -> str:
        test = self._dt_test
        line = "unknown line number" if test.lineno is None else test.lineno
        return (
            f"Failed doctest test for {test.name}\n"
            f'  File "{test.filename}", line {line}, in {test.name.rpartition(".")[2]}\n\n{err}'
        )

    def id(self) -> str:
        return self._dt_test.name

    def shortDescription(self) -> str:
        return f"Doctest: {self._dt_test.name}"

    def __eq__(self, other: Any) -> Any:
        return self._dt_test == other._dt_test if type(self) is type(other) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._dt_test)

    def __repr__(self) -> str:
        owner, _, name = self._dt_test.name.rpartition(".")
        return f"{name} ({owner})"

    __str__ = __repr__


class DocFileCase(DocTestCase):
    def id(self) -> str:
        return self._dt_test.name.replace(".", "_")

    def __repr__(self) -> str:
        return self._dt_test.filename

    __str__ = __repr__


def DocTestSuite(
    module: Any = None, globs: Any = None, extraglobs: Any = None, test_finder: Any = None, **options: Any
) -> Any:
    """Return a module's doctests as a suite of unit tests."""
    tests = (test_finder or DocTestFinder()).find(_module(module), globs=globs, extraglobs=extraglobs)
    return unittest.TestSuite([DocTestCase(test, **options) for test in tests if test.examples])


def DocFileSuite(
    *paths: str,
    module_relative: bool = True,
    package: Any = None,
    globs: Any = None,
    parser: Any = None,
    encoding: Any = None,
    **options: Any,
) -> Any:
    """Return text files' doctests as a suite of unit tests."""
    home = module_relative and _module(package)
    return unittest.TestSuite(
        [DocFileCase(_read(path, home, globs or {}, None, parser, encoding), **options) for path in paths]
    )


def script_from_examples(s: str) -> str:
    """Turn a text into a script, with everything but the examples' code as comments."""
    lines: list[str] = []
    for piece in DocTestParser().parse(s):
        if isinstance(piece, Example):
            lines += [
                piece.source[:-1],
                *["# Expected:"] * bool(piece.want),
                *["## " + line for line in piece.want.splitlines()],
            ]
        else:
            lines += [f"# {line}".rstrip() for line in piece.split("\n")[:-1]]
    kept = [at for at, line in enumerate(lines) if line != "#"] or [0]
    return "\n".join(lines[kept[0] : kept[-1] + 1]) + "\n"


def testsource(module: Any, name: str) -> str:
    for test in DocTestFinder().find(_module(module)):
        if test.name == name:
            return script_from_examples(test.docstring)
    raise ValueError(name, "not found in tests")
