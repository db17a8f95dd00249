"""Collections of tests, and the fixtures that classes and modules share."""

from __future__ import annotations

import sys

from _undo import Undo

from .case import SkipTest, TestCase, doModuleCleanups
from .util import strclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

__unittest = True


class BaseTestSuite:
    """Tests that run in order, without shared fixtures."""

    def __init__(self, tests: Iterable = ()) -> None:
        self._tests: list = []
        self.addTests(tests)

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} tests={list(self)}>"

    def __eq__(self, other: Any) -> Any:
        return list(self) == list(other) if isinstance(other, type(self)) else NotImplemented

    def __iter__(self) -> Iterator:
        return iter(self._tests)

    def countTestCases(self) -> int:
        return sum([test.countTestCases() for test in self])

    def addTest(self, test: Any) -> None:
        if not callable(test):
            raise TypeError(f"{test!r} is not callable")
        if isinstance(test, type) and issubclass(test, (TestCase, TestSuite)):
            raise TypeError("TestCases and TestSuites must be instantiated before passing them to addTest()")
        self._tests.append(test)

    def addTests(self, tests: Iterable) -> None:
        if isinstance(tests, str):
            raise TypeError("tests must be an iterable of tests, not a string")
        for test in tests:
            self.addTest(test)

    def run(self, result: Any) -> Any:
        for test in self:
            if not result.shouldStop:
                test(result)
        return result

    def __call__(self, *args: Any, **kwds: Any) -> Any:
        return self.run(*args, **kwds)

    def debug(self) -> None:
        for test in self:
            test.debug()


class _DebugResult:
    """What packages pass for a result when a test is debugged, and so records nothing."""

    shouldStop = False


class _ErrorHolder:
    """Stands for a fixture in a result."""

    failureException = None

    def __init__(self, description: str) -> None:
        self.description = description

    def id(self) -> str:
        return self.description

    __str__ = id

    def shortDescription(self) -> None:
        return None

    def countTestCases(self) -> int:
        return 0


class _Fixtures:
    """The class and module that are set up, as a run moves from test to test."""

    def __init__(self, result: Any, debug: bool) -> None:
        self.result, self.debug = result, debug
        self.cls: Any = None
        self.module: Any = None
        self.class_ready = self.module_ready = False

    def report(self, title: str, details: tuple) -> None:
        if self.debug:
            raise details[1]
        if isinstance(details[1], SkipTest):
            self.result.addSkip(_ErrorHolder(title), str(details[1]))
        else:
            self.result.addError(_ErrorHolder(title), details)

    def call(self, title: str, step: Any) -> bool:
        try:
            if step is not None:
                step()
        except Exception:
            self.report(title, sys.exc_info())
            return False
        return True

    def class_step(self, name: str) -> bool:
        if getattr(self.cls, "__unittest_skip__", False):
            return True
        title = f"{name} ({strclass(self.cls)})"
        passed = self.call(title, getattr(self.cls, name, None))
        if (not passed or name == "tearDownClass") and hasattr(self.cls, "doClassCleanups"):
            self.cls.doClassCleanups()
            for details in self.cls.tearDown_exceptions:
                self.report(title, details)
        return passed

    def module_step(self, name: str) -> bool:
        title = f"{name} ({self.module})"
        passed = self.call(title, getattr(sys.modules.get(self.module), name, None))
        if not passed or name == "tearDownModule":
            self.call(title, doModuleCleanups)
        return passed

    def buffered(self, step: Any, name: str) -> bool:
        """Take a step with its output held back, if the result does that for tests."""
        if not hasattr(self.result, "_start_capture"):
            return step(name)
        with Undo(self.result._end_capture):
            self.result._start_capture()
            return step(name)

    def move_to(self, cls: Any) -> bool:
        """Set up what the tests of cls need, or nothing for None, and tell whether they can run."""
        if cls is not self.cls:
            if self.class_ready:
                self.buffered(self.class_step, "tearDownClass")
            if (module := cls and cls.__module__) != self.module:
                if self.module_ready:
                    self.buffered(self.module_step, "tearDownModule")
                self.module = module
                self.module_ready = cls is not None and self.buffered(self.module_step, "setUpModule")
            self.cls = cls
            self.class_ready = self.module_ready and self.buffered(self.class_step, "setUpClass")
        return self.class_ready


class TestSuite(BaseTestSuite):
    """Tests that run in order, within the fixtures of their classes and modules."""

    def run(self, result: Any, debug: bool = False) -> Any:
        outermost = getattr(result, "_fixtures", None) is None
        if outermost:
            result._fixtures = _Fixtures(result, debug)
        for test in self:
            if result.shouldStop:
                break
            if hasattr(test, "__iter__") or result._fixtures.move_to(type(test)):
                if not debug:
                    test(result)
                elif isinstance(test, TestSuite):
                    test.run(result, True)
                else:
                    test.debug()
        if outermost:
            result._fixtures.move_to(None)
            result._fixtures = None
        return result

    def debug(self) -> None:
        from .result import TestResult

        self.run(TestResult(), True)
