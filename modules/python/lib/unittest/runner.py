"""Running tests, with the outcome written as text."""

from __future__ import annotations

import sys
import time
import warnings

from .case import _SubTest
from .result import TestResult, notify, registerResult

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__unittest = True


class _WritelnDecorator:
    def __init__(self, stream: Any) -> None:
        self.stream = stream

    def __getattr__(self, name: str) -> Any:
        if name == "stream":
            raise AttributeError(name)
        return getattr(self.stream, name)

    def writeln(self, arg: str | None = None) -> None:
        self.write(f"{arg or ''}\n")


class TextTestResult(TestResult):
    """A result that writes each outcome as it comes."""

    separator1, separator2 = "=" * 70, "-" * 70

    def __init__(self, stream: Any, descriptions: bool, verbosity: int, *, durations: int | None = None) -> None:
        super().__init__(stream, descriptions, verbosity)
        self.stream, self.descriptions, self.durations = stream, descriptions, durations
        self.showAll, self.dots = verbosity > 1, verbosity == 1
        self._mid_line = False

    def _say(self, text: str) -> None:
        self.stream.write(text)
        self.stream.flush()

    def getDescription(self, test: Any) -> str:
        summary = test.shortDescription() if self.descriptions else None
        return f"{test}\n{summary}" if summary else str(test)

    def startTest(self, test: Any) -> None:
        super().startTest(test)
        if self.showAll:
            self._say(f"{self.getDescription(test)} ... ")
            self._mid_line = True

    def _status(self, test: Any, word: str, letter: str) -> None:
        if self.showAll:
            part = isinstance(test, _SubTest)
            if part or not self._mid_line:
                self._say("\n" * self._mid_line + "  " * part + f"{self.getDescription(test)} ... ")
            self._say(word + "\n")
            self._mid_line = False
        elif self.dots:
            self._say(letter)

    def addSubTest(self, test: Any, subtest: Any, err: tuple | None) -> None:
        super().addSubTest(test, subtest, err)
        if err is not None:
            word = "FAIL" if issubclass(err[0], subtest.failureException) else "ERROR"
            self._status(subtest, word, word[0])

    def addSuccess(self, test: Any) -> None:
        super().addSuccess(test)
        self._status(test, "ok", ".")

    def addError(self, test: Any, err: tuple) -> None:
        super().addError(test, err)
        self._status(test, "ERROR", "E")

    def addFailure(self, test: Any, err: tuple) -> None:
        super().addFailure(test, err)
        self._status(test, "FAIL", "F")

    def addSkip(self, test: Any, reason: str) -> None:
        super().addSkip(test, reason)
        self._status(test, f"skipped {reason!r}", "s")

    def addExpectedFailure(self, test: Any, err: tuple) -> None:
        super().addExpectedFailure(test, err)
        self._status(test, "expected failure", "x")

    def addUnexpectedSuccess(self, test: Any) -> None:
        super().addUnexpectedSuccess(test)
        self._status(test, "unexpected success", "u")

    def printErrors(self) -> None:
        self._say("\n" * (self.dots or self.showAll))
        self.printErrorList("ERROR", self.errors)
        self.printErrorList("FAIL", self.failures)
        if lines := [f"UNEXPECTED SUCCESS: {self.getDescription(test)}\n" for test in self.unexpectedSuccesses]:
            self._say("".join([self.separator1, "\n", *lines]))

    def printErrorList(self, flavour: str, errors: list) -> None:
        for test, text in errors:
            self._say(f"{self.separator1}\n{flavour}: {self.getDescription(test)}\n{self.separator2}\n{text}\n")


class TextTestRunner:
    """Runs tests, and writes a summary to a stream: by default, standard error."""

    resultclass: Any = TextTestResult

    def __init__(
        self,
        stream: Any = None,
        descriptions: bool = True,
        verbosity: int = 1,
        failfast: bool = False,
        buffer: bool = False,
        resultclass: Any = None,
        warnings: Any = None,
        *,
        tb_locals: bool = False,
        durations: int | None = None,
    ) -> None:
        self.stream = _WritelnDecorator(sys.stderr if stream is None else stream)
        self.descriptions, self.verbosity, self.failfast, self.buffer = descriptions, verbosity, failfast, buffer
        self.resultclass, self.warnings = resultclass or self.resultclass, warnings
        self.tb_locals, self.durations = tb_locals, durations

    def _makeResult(self) -> Any:
        try:
            return self.resultclass(self.stream, self.descriptions, self.verbosity, durations=self.durations)
        except TypeError:  # The class is older than that option.
            return self.resultclass(self.stream, self.descriptions, self.verbosity)

    def _slowest(self, result: Any) -> list[str]:
        timed = sorted(result.collectedDurations, key=lambda pair: -pair[1])[: self.durations or None]
        rows = [f"{f'{seconds:.3f}s':<10} {name}" for name, seconds in timed if self.verbosity > 1 or seconds >= 0.001]
        note = "\n(durations < 0.001s were hidden; use -v to show these durations)" * (len(rows) < len(timed))
        return ["Slowest test durations", result.separator2, *rows, note] if timed else []

    def run(self, test: Any) -> Any:
        result = self._makeResult()
        registerResult(result)
        result.failfast, result.buffer, result.tb_locals = self.failfast, self.buffer, self.tb_locals
        started = time.perf_counter()
        with warnings.catch_warnings(action=self.warnings or None):
            notify(result, "startTestRun")
            try:
                test(result)
            finally:
                notify(result, "stopTestRun")
        seconds, ran = time.perf_counter() - started, result.testsRun
        result.printErrors()
        lines = [] if self.durations is None else self._slowest(result)
        lines += [result.separator2] if hasattr(result, "separator2") else []
        tallies = {"failures": result.failures, "errors": result.errors, "skipped": result.skipped}
        tallies |= {"expected failures": result.expectedFailures, "unexpected successes": result.unexpectedSuccesses}
        counts = ", ".join([f"{name}={len(found)}" for name, found in tallies.items() if found])
        verdict = "FAILED" if not result.wasSuccessful() else "OK" if ran or result.skipped else "NO TESTS RAN"
        self.stream.writeln(
            "\n".join(
                [
                    *lines,
                    f"Ran {ran} test{'s' * (ran != 1)} in {seconds:.3f}s",
                    "",
                    verdict + (counts and f" ({counts})"),
                ]
            )
        )
        self.stream.flush()
        return result
