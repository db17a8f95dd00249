"""One test: its fixtures, its clean-ups and how its outcome is reported."""

from __future__ import annotations

import sys
from contextlib import _protocol, contextmanager
from functools import partial, wraps

from _undo import Undo

from ._assertions import Assertions
from ._expectations import _AssertRaisesContext as _AssertRaisesContext
from .result import TestResult, notify
from .util import strclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn

__unittest = True

_NO_MESSAGE: Any = object()
_module_cleanups: list[Callable] = []


class SkipTest(Exception):
    """Raised to skip a test."""


class _Abandon(BaseException):
    """Ends a test after a subtest has decided its outcome."""


def skip(reason: Any) -> Any:
    """Skip a test, or a class of them."""

    def mark(target: Any) -> Any:
        def skipped(*args: Any, **kwargs: Any) -> None:
            raise SkipTest(reason)

        marked: Any = target if isinstance(target, type) else wraps(target)(skipped)
        marked.__unittest_skip__, marked.__unittest_skip_why__ = True, reason
        return marked

    return skip("")(reason) if hasattr(reason, "__code__") else mark


def skipIf(condition: Any, reason: str) -> Callable:
    return skip(reason) if condition else lambda target: target


def skipUnless(condition: Any, reason: str) -> Callable:
    return skipIf(not condition, reason)


def expectedFailure(test_item: Any) -> Any:
    test_item.__unittest_expecting_failure__ = True
    return test_item


def _enter(manager: Any, add_cleanup: Callable) -> Any:
    enter, leave = _protocol(manager, "__enter__", "__exit__", "context manager")
    entered = enter(manager)
    add_cleanup(leave, None, None, None)
    return entered


def _drain(cleanups: list) -> list[tuple]:
    """Call clean-ups, newest first, and return the exc_info of those that failed."""
    failures = []
    while cleanups:
        try:
            cleanups.pop()()
        except Exception:
            failures.append(sys.exc_info())
    return failures


def addModuleCleanup(function: Callable, /, *args: Any, **kwargs: Any) -> None:
    _module_cleanups.append(partial(function, *args, **kwargs))


def enterModuleContext(cm: Any) -> Any:
    return _enter(cm, addModuleCleanup)


def doModuleCleanups() -> None:
    for _, error, _ in _drain(_module_cleanups):
        raise error


class _Run:
    """The state of a test while it runs."""

    def __init__(self, result: Any) -> None:
        self.result = result
        self.problems = 0
        self.expecting = False
        self.expected: Any = None

    def attempt(self, test: Any, step: Callable, *args: Any) -> None:
        try:
            step(*args)
        except BaseException as error:
            self.record(test, error)

    def record(self, test: Any, error: BaseException) -> None:
        details = type(error), error, error.__traceback__
        if isinstance(error, KeyboardInterrupt):
            raise error
        if isinstance(error, _Abandon):
            return
        if self.expecting and not isinstance(error, SkipTest):
            self.expected = details
            return
        self.problems += 1
        if isinstance(error, SkipTest):
            self.result.addSkip(test, str(error))
        elif isinstance(test, _SubTest):
            self.result.addSubTest(test.test_case, test, details)
        else:
            (self.result.addFailure if isinstance(error, test.failureException) else self.result.addError)(
                test, details
            )


class TestCase(Assertions):
    """A class whose methods are tests. Each instance runs one of them."""

    _class_cleanups: list[Callable] = []
    _subtest: Any = None
    _outcome: Any = None

    def __init_subclass__(cls, *args: Any, **kwargs: Any) -> None:
        cls._class_cleanups = []
        super().__init_subclass__(*args, **kwargs)

    def __init__(self, methodName: str = "runTest") -> None:
        if methodName != "runTest" and not hasattr(self, methodName):
            raise ValueError(f"no such test method in {type(self)}: {methodName}")
        self._testMethodName = methodName
        self._testMethodDoc = getattr(self, methodName).__doc__ if hasattr(self, methodName) else "No test"
        self._cleanups: list[Callable] = []

    def setUp(self) -> None:
        """Prepare for the test."""

    def tearDown(self) -> None:
        """Tidy up after the test."""

    @classmethod
    def setUpClass(cls) -> None:
        """Prepare for the tests of the class."""

    @classmethod
    def tearDownClass(cls) -> None:
        """Tidy up after the tests of the class."""

    def addCleanup(self, function: Callable, /, *args: Any, **kwargs: Any) -> None:
        self._cleanups.append(lambda: function(*args, **kwargs))

    def enterContext(self, cm: Any) -> Any:
        return _enter(cm, self.addCleanup)

    def doCleanups(self) -> bool:
        run = self._outcome or _Run(TestResult())
        while self._cleanups:
            run.attempt(self, self._invoke, self._cleanups.pop())
        return not run.problems

    @classmethod
    def addClassCleanup(cls, function: Callable, /, *args: Any, **kwargs: Any) -> None:
        cls._class_cleanups.append(lambda: function(*args, **kwargs))

    @classmethod
    def enterClassContext(cls, cm: Any) -> Any:
        return _enter(cm, cls.addClassCleanup)

    @classmethod
    def doClassCleanups(cls) -> None:
        cls.tearDown_exceptions = _drain(cls._class_cleanups)

    def countTestCases(self) -> int:
        return 1

    def defaultTestResult(self) -> TestResult:
        return TestResult()

    def shortDescription(self) -> str | None:
        return self._testMethodDoc.strip().partition("\n")[0].strip() if self._testMethodDoc else None

    def id(self) -> str:
        return f"{strclass(type(self))}.{self._testMethodName}"

    def __eq__(self, other: Any) -> Any:
        return self._testMethodName == other._testMethodName if type(self) is type(other) else NotImplemented

    def __hash__(self) -> int:
        return hash((type(self), self._testMethodName))

    def __str__(self) -> str:
        return f"{self._testMethodName} ({TestCase.id(self)})"

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} testMethod={self._testMethodName}>"

    def skipTest(self, reason: str) -> NoReturn:
        raise SkipTest(reason)

    @contextmanager
    def subTest(self, msg: Any = _NO_MESSAGE, **params: Any) -> Iterator[None]:
        """Report a failure in the block by itself, and go on with the test."""
        run, outer = self._outcome, self._subtest
        if run is None or not hasattr(run.result, "addSubTest"):
            yield
            return
        inherited = {name: value for name, value in outer.params.items() if name not in params} if outer else {}
        before = run.problems
        with Undo(setattr, self, "_subtest", outer):
            part = self._subtest = _SubTest(self, msg, params | inherited)
            try:
                yield
            except BaseException as error:
                run.record(part, error)
        if run.expected or (run.problems and getattr(run.result, "failfast", False)):
            raise _Abandon
        if run.problems == before:
            run.result.addSubTest(self, part, None)

    def _invoke(self, step: Callable) -> Any:
        return step()

    def _callSetUp(self) -> None:
        self.setUp()

    def _callTearDown(self) -> None:
        self.tearDown()

    def _callTestMethod(self, method: Callable) -> None:
        if self._invoke(method) is not None:
            import warnings

            warnings.warn(
                f"It is deprecated to return a value that is not None from a test case ({method})",
                DeprecationWarning,
                2,
            )

    def _skip_reason(self) -> str | None:
        for marked in (type(self), getattr(self, self._testMethodName)):
            if getattr(marked, "__unittest_skip__", False):
                return getattr(marked, "__unittest_skip_why__", "")
        return None

    def _exercise(self, run: _Run) -> None:
        from time import perf_counter

        method, result, started = getattr(self, self._testMethodName), run.result, perf_counter()
        doomed = any(getattr(marked, "__unittest_expecting_failure__", False) for marked in (self, method))
        run.attempt(self, self._callSetUp)
        if not run.problems:
            run.expecting = doomed
            run.attempt(self, self._callTestMethod, method)
            run.expecting = False
            run.attempt(self, self._callTearDown)
        self.doCleanups()
        if hasattr(result, "addDuration"):
            result.addDuration(self, perf_counter() - started)
        if run.problems:
            return
        if run.expected:
            result.addExpectedFailure(self, run.expected)
        else:
            (result.addUnexpectedSuccess if doomed else result.addSuccess)(self)

    def run(self, result: Any = None) -> Any:
        """Run the test, and report it to result."""
        if result is None:
            result = self.defaultTestResult()
            notify(result, "startTestRun")
            try:
                return TestCase.run(self, result)
            finally:
                notify(result, "stopTestRun")
        result.startTest(self)
        try:
            if (reason := self._skip_reason()) is not None:
                result.addSkip(self, reason)
            else:
                with Undo(setattr, self, "_outcome", None):
                    self._outcome = _Run(result)
                    self._exercise(self._outcome)
        finally:
            result.stopTest(self)
        return result

    def __call__(self, *args: Any, **kwds: Any) -> Any:
        return self.run(*args, **kwds)

    def debug(self) -> None:
        """Run the test, and let its exceptions out."""
        if (reason := self._skip_reason()) is not None:
            raise SkipTest(reason)
        self._callSetUp()
        self._callTestMethod(getattr(self, self._testMethodName))
        self._callTearDown()
        while self._cleanups:
            self._invoke(self._cleanups.pop())


class FunctionTestCase(TestCase):
    """A plain function as a test."""

    def __init__(
        self, testFunc: Callable, setUp: Any = None, tearDown: Any = None, description: str | None = None
    ) -> None:
        super().__init__()
        self._parts = testFunc, setUp, tearDown, description
        self._testMethodDoc = testFunc.__doc__

    def setUp(self) -> None:
        if self._parts[1]:
            self._parts[1]()

    def tearDown(self) -> None:
        if self._parts[2]:
            self._parts[2]()

    def runTest(self) -> None:
        self._parts[0]()

    def id(self) -> str:
        return self._parts[0].__name__

    def shortDescription(self) -> str | None:
        return self._parts[3] or super().shortDescription()

    def __eq__(self, other: Any) -> Any:
        return self._parts == other._parts if isinstance(other, FunctionTestCase) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._parts)

    def __str__(self) -> str:
        return f"{strclass(type(self))} ({self.id()})"

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} tec={self._parts[0]}>"


class _SubTest(TestCase):
    def __init__(self, test_case: TestCase, message: Any, params: dict) -> None:
        super().__init__()
        self.test_case, self.params, self.failureException = test_case, params, test_case.failureException
        self._message = message

    def _label(self) -> str:
        parts = [] if self._message is _NO_MESSAGE else [f"[{self._message}]"]
        if self.params:
            parts.append(f"({', '.join([f'{name}={value!r}' for name, value in self.params.items()])})")
        return " ".join(parts) or "(<subtest>)"

    def id(self) -> str:
        return f"{self.test_case.id()} {self._label()}"

    def shortDescription(self) -> str | None:
        return self.test_case.shortDescription()

    def __str__(self) -> str:
        return f"{self.test_case} {self._label()}"
