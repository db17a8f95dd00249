"""Running examples, and reporting on them."""

from __future__ import annotations

import linecache
import sys
import traceback
from collections import namedtuple
from io import StringIO

from _undo import Undo

from ._examples import (
    FAIL_FAST,
    IGNORE_EXCEPTION_DETAIL,
    REPORT_ONLY_FIRST_FAILURE,
    SKIP,
    OutputChecker,
    _ended,
    _indented,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self

__name__ = "doctest"


class TestResults(namedtuple("TestResults", "failed attempted")):
    def __new__(cls, failed: int, attempted: int, *, skipped: int = 0) -> Self:
        made = super().__new__(cls, failed, attempted)
        made.skipped = skipped
        return made

    def __repr__(self) -> str:
        return super().__repr__()[:-1] + (f", skipped={self.skipped})" if self.skipped else ")")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _class_named(message: str) -> str:
    return message.partition("\n")[0].partition(":")[0].rpartition(".")[2]


def _message(error: BaseException) -> str:
    lines = traceback.format_exception_only(error)
    while isinstance(error, SyntaxError) and lines[0].startswith(" "):  # The place is not part of the message.
        del lines[0]
    return "".join(lines)


class DocTestRunner:
    """Runs doctests, and keeps their totals."""

    DIVIDER = "*" * 70

    def __init__(self, checker: Any = None, verbose: bool | None = None, optionflags: int = 0) -> None:
        self._checker, self._verbose = checker or OutputChecker(), "-v" in sys.argv if verbose is None else verbose
        self.optionflags = self.original_optionflags = optionflags
        self.tries = self.failures = self.skips = 0
        self._totals: dict[str, tuple] = {}
        self._printed = StringIO()  # One for all, since an example may keep sys.stdout for the next.

    def _heading(self, test: Any, example: Any) -> str:
        line = "?" if test.lineno is None else test.lineno + example.lineno + 1
        place = f'File "{test.filename}", line {line}' if test.filename else f"Line {example.lineno + 1}"
        return f"{self.DIVIDER}\n{place}, in {test.name}\nFailed example:\n{_indented(example.source)}"

    def report_start(self, out: Callable, test: Any, example: Any) -> None:
        if self._verbose:
            out(
                f"Trying:\n{_indented(example.source)}Expecting"
                + (f":\n{_indented(example.want)}" if example.want else " nothing\n")
            )

    def report_success(self, out: Callable, test: Any, example: Any, got: str) -> None:
        if self._verbose:
            out("ok\n")

    def report_failure(self, out: Callable, test: Any, example: Any, got: str) -> None:
        out(self._heading(test, example) + self._checker.output_difference(example, got, self.optionflags))

    def report_unexpected_exception(self, out: Callable, test: Any, example: Any, exc_info: tuple) -> None:
        out(
            f"{self._heading(test, example)}Exception raised:\n"
            f"{_indented(''.join(traceback.format_exception(*exc_info)))}"
        )

    def _execute(self, test: Any, number: int, flags: int) -> tuple[str, Any]:
        """Return what an example printed, and what it raised."""
        path, source = f"<doctest {test.name}[{number}]>", test.examples[number].source
        linecache.cache[path] = (len(source), None, source.splitlines(True), path)
        printed, raised = self._printed, None
        printed.seek(0)
        printed.truncate()
        with Undo(vars(sys).update, {"stdout": sys.stdout, "displayhook": sys.displayhook}):
            sys.stdout, sys.displayhook = printed, sys.__displayhook__
            try:
                exec(compile(source, path, "single", flags, True), test.globs)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                raised = error
        return _ended(printed.getvalue()), raised

    def _passes(self, example: Any, got: str, error: Any) -> bool:
        check, flags = self._checker.check_output, self.optionflags
        if error is None or example.exc_msg is None:
            return error is None and check(example.want, got, flags)
        if check(example.exc_msg, _message(error), flags):
            return True
        return bool(flags & IGNORE_EXCEPTION_DETAIL) and check(
            _class_named(example.exc_msg), _class_named(_message(error)), flags
        )

    def _try(self, test: Any, number: int, flags: int, out: Any) -> bool:
        example = test.examples[number]
        if out:
            self.report_start(out, test, example)
        got, error = self._execute(test, number, flags)
        passed = self._passes(example, got, error)
        if out and passed:
            self.report_success(out, test, example, got)
        elif out and error is not None and example.exc_msg is None:
            self.report_unexpected_exception(out, test, example, (type(error), error, error.__traceback__))
        elif out:
            self.report_failure(
                out, test, example, got + ("" if error is None else "".join(traceback.format_exception(error)))
            )
        return passed

    def run(self, test: Any, compileflags: int | None = None, out: Any = None, clear_globs: bool = True) -> TestResults:
        """Run a doctest's examples, and write about those that fail."""
        if compileflags is None:
            compileflags = sum(
                {each.compiler_flag for each in test.globs.values() if type(each).__module__ == "__future__"}
            )
        write, base = out or sys.stdout.write, self.optionflags
        failed = tried = skipped = 0
        with Undo(self._wind_up, base, test.globs if clear_globs else None):
            for number, example in enumerate(test.examples):
                self.optionflags = base
                for flag, on in example.options.items():
                    self.optionflags = self.optionflags | flag if on else self.optionflags & ~flag
                tried += 1
                if self.optionflags & SKIP:
                    skipped += 1
                    continue
                failed += not self._try(
                    test, number, compileflags, None if failed and base & REPORT_ONLY_FIRST_FAILURE else write
                )
                if failed and self.optionflags & FAIL_FAST:
                    break
        self._tally(test.name, failed, tried, skipped)
        return TestResults(failed, tried, skipped=skipped)

    def _wind_up(self, flags: int, globs: dict | None) -> None:
        self.optionflags = flags
        if globs is not None:
            globs.clear()
            vars(sys.modules["builtins"])["_"] = None

    def _tally(self, name: str, failed: int, tried: int, skipped: int) -> None:
        self._totals[name] = tuple(map(sum, zip(self._totals.get(name, (0, 0, 0)), (failed, tried, skipped))))
        self.failures, self.tries, self.skips = self.failures + failed, self.tries + tried, self.skips + skipped

    def merge(self, other: DocTestRunner) -> None:
        for name, totals in other._totals.items():
            self._tally(name, *totals)

    def summarize(self, verbose: bool | None = None) -> TestResults:
        """Print the totals of every doctest run so far."""
        verbose, rows = self._verbose if verbose is None else verbose, sorted(self._totals.items())
        empty = [f"    {name}" for name, (_, tried, _) in rows if not tried]
        good = [
            f" {tried:3d} test{'s' * (tried != 1)} in {name}"
            for name, (failed, tried, _) in rows
            if tried and not failed
        ]
        bad = [f" {failed:3d} of {tried:3d} in {name}" for name, (failed, tried, _) in rows if failed]
        for lines, outcome in (
            (verbose and empty, "had no tests"),
            (verbose and good, "passed all tests"),
            (bad, "had failures"),
        ):
            if lines:
                print(*[self.DIVIDER] * (lines is bad), f"{_count(len(lines), 'item')} {outcome}:", *lines, sep="\n")
        if verbose:
            print(f"{_count(self.tries, 'test')} in {_count(len(rows), 'item')}.")
            print(f"{self.tries - self.failures} passed{f' and {self.failures} failed' if bad else ''}.")
        if bad:
            print(
                f"***Test Failed*** {_count(self.failures, 'failure')}"
                f"{' and ' + _count(self.skips, 'skipped test') if self.skips else ''}."
            )
        elif verbose:
            print("Test passed.")
        return TestResults(self.failures, self.tries, skipped=self.skips)


class DocTestFailure(Exception):
    """An example gave the wrong output."""

    def __init__(self, test: Any, example: Any, got: str) -> None:
        super().__init__(test)
        self.test, self.example, self.got = test, example, got


class UnexpectedException(Exception):
    """An example raised an exception."""

    def __init__(self, test: Any, example: Any, exc_info: tuple) -> None:
        super().__init__(test)
        self.test, self.example, self.exc_info = test, example, exc_info


class DebugRunner(DocTestRunner):
    """A runner that raises at the first failure, and leaves its namespace to be examined."""

    def run(self, test: Any, compileflags: int | None = None, out: Any = None, clear_globs: bool = True) -> TestResults:
        totals = super().run(test, compileflags, out, False)
        if clear_globs:
            test.globs.clear()
        return totals

    def report_failure(self, out: Callable, test: Any, example: Any, got: str) -> None:
        raise DocTestFailure(test, example, got)

    def report_unexpected_exception(self, out: Callable, test: Any, example: Any, exc_info: tuple) -> None:
        raise UnexpectedException(test, example, exc_info)
