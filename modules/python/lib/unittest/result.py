"""The record of a test run."""

from __future__ import annotations

import sys
from weakref import WeakSet

from _undo import Undo

from .util import strclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__unittest = True


def _is_ours(tb: Any) -> bool:
    return "__unittest" in tb.tb_frame.f_globals


def _trim(error: Any, tb: Any, failure: Any) -> Any:
    """Drop the framework's frames from the start of a traceback and, for a failed assertion, from its end."""
    while tb and _is_ours(tb):
        tb = tb.tb_next
    last = tb if type(error) is failure else None
    while last and last.tb_next:
        if _is_ours(last.tb_next):
            last.tb_next = None
        last = last.tb_next
    return tb


def notify(result: Any, event: str) -> None:
    """Call a method that a result need not have."""
    if (method := getattr(result, event, None)) is not None:
        method()


class TestResult:
    """Collects the outcomes of tests."""

    failfast = buffer = tb_locals = shouldStop = _show_output = _capturing = False

    def __init__(self, stream: Any = None, descriptions: Any = None, verbosity: Any = None) -> None:
        self.testsRun = 0
        self.failures: list = []
        self.errors: list = []
        self.skipped: list = []
        self.expectedFailures: list = []
        self.unexpectedSuccesses: list = []
        self.collectedDurations: list = []
        self._streams = sys.stdout, sys.stderr  # Where the buffered output of a failure is shown.

    def startTestRun(self) -> None:
        """Called before all tests."""

    def stopTestRun(self) -> None:
        """Called after all tests."""

    def printErrors(self) -> None:
        """Called by the runner at the end."""

    def startTest(self, test: Any) -> None:
        self.testsRun += 1
        self._start_capture()

    def stopTest(self, test: Any) -> None:
        self._end_capture()

    def _start_capture(self) -> None:
        if self.buffer and not self._capturing:
            from io import StringIO

            self._buffers = StringIO(), StringIO()
            self._unbuffer = Undo(self._restore_streams, sys.stdout, sys.stderr)
            self._capturing, self._show_output = True, False
            sys.stdout, sys.stderr = self._buffers

    def _restore_streams(self, stdout: Any, stderr: Any) -> None:
        sys.stdout, sys.stderr, self._capturing = stdout, stderr, False

    def _captured(self) -> list[str]:
        texts = zip(("Stdout", "Stderr"), [each.getvalue() for each in self._buffers]) if self._capturing else ()
        return [text and f"\n{name}:\n" + text.removesuffix("\n") + "\n" for name, text in texts]

    def _end_capture(self) -> None:
        if self._capturing:
            texts = self._captured() if self._show_output else []
            self._unbuffer()
            for stream, text in zip(self._streams, texts):
                stream.write(text)

    def _exc_info_to_string(self, err: tuple, test: Any) -> str:
        from traceback import TracebackException

        kind, error, tb = err
        seen, chain = {id(error)}, [error]
        for link in chain:
            for earlier in (link.__cause__, link.__context__):
                if earlier is not None and id(earlier) not in seen:
                    seen.add(id(earlier))
                    chain.append(earlier.with_traceback(_trim(earlier, earlier.__traceback__, test.failureException)))
        summary = TracebackException(
            kind, error, _trim(error, tb, test.failureException), capture_locals=self.tb_locals, compact=True
        )
        return "".join([*summary.format(), *self._captured()])

    def _problem(self, into: list, test: Any, err: tuple) -> None:
        into.append((test, self._exc_info_to_string(err, test)))
        self._show_output = True
        if self.failfast:
            self.stop()

    def addError(self, test: Any, err: tuple) -> None:
        self._problem(self.errors, test, err)

    def addFailure(self, test: Any, err: tuple) -> None:
        self._problem(self.failures, test, err)

    def addSubTest(self, test: Any, subtest: Any, err: tuple | None) -> None:
        if err is not None:
            self._problem(self.failures if issubclass(err[0], test.failureException) else self.errors, subtest, err)

    def addSuccess(self, test: Any) -> None:
        """Called for a test that passed."""

    def addSkip(self, test: Any, reason: str) -> None:
        self.skipped.append((test, reason))

    def addExpectedFailure(self, test: Any, err: tuple) -> None:
        self.expectedFailures.append((test, self._exc_info_to_string(err, test)))

    def addUnexpectedSuccess(self, test: Any) -> None:
        self.unexpectedSuccesses.append(test)
        if self.failfast:
            self.stop()

    def addDuration(self, test: Any, elapsed: float) -> None:
        self.collectedDurations.append((str(test), elapsed))

    def wasSuccessful(self) -> bool:
        return not (self.failures or self.errors or self.unexpectedSuccesses)

    def stop(self) -> None:
        self.shouldStop = True

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} run={self.testsRun} errors={len(self.errors)} failures={len(self.failures)}>"


_registered: WeakSet = WeakSet()


def registerResult(result: Any) -> None:
    """Note, weakly, a result for installHandler's handler to stop."""
    _registered.add(result)


def removeResult(result: Any) -> bool:
    """Forget a result, and say whether it was registered."""
    known = result in _registered
    _registered.discard(result)
    return known
