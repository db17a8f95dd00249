"""Finding tests in classes, modules and folders."""

from __future__ import annotations

import sys
from functools import cmp_to_key

from _types import FunctionType, ModuleType
from _undo import Undo

from .case import FunctionTestCase, SkipTest, TestCase
from .suite import TestSuite
from .util import strclass, three_way_cmp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__unittest = True


class _FailedTest(TestCase):
    """Reports, when run, why some tests could not be loaded."""

    def __init__(self, name: str, error: BaseException) -> None:
        def fail() -> None:
            raise error

        setattr(self, name, fail)
        super().__init__(name)


def _is_case_class(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, TestCase) and value not in (TestCase, FunctionTestCase)


def _import(name: str) -> Any:
    __import__(name)
    return sys.modules[name]


class TestLoader:
    """Makes suites."""

    testMethodPrefix = "test"
    sortTestMethodsUsing: Any = staticmethod(three_way_cmp)
    testNamePatterns: Any = None
    suiteClass: Any = TestSuite

    def __init__(self) -> None:
        self.errors: list[str] = []
        self._top: Any = None
        self._entered: set[str] = set()

    def _failed(self, name: str, error: BaseException, deed: str) -> Any:
        from traceback import format_exception

        if not isinstance(error, SkipTest):
            self.errors.append(f"Failed to {deed}\n{''.join(format_exception(error))}")
            error = ImportError(self.errors[-1]) if deed.startswith("import") else error
        return self.suiteClass([_FailedTest(name, error)])

    def getTestCaseNames(self, testCaseClass: type) -> list[str]:
        names = [
            name
            for name in dir(testCaseClass)
            if name.startswith(self.testMethodPrefix) and callable(getattr(testCaseClass, name))
        ]
        if self.testNamePatterns is not None:
            from fnmatch import fnmatchcase

            names = [
                name
                for name in names
                if any(fnmatchcase(f"{strclass(testCaseClass)}.{name}", each) for each in self.testNamePatterns)
            ]
        return sorted(names, key=cmp_to_key(self.sortTestMethodsUsing)) if self.sortTestMethodsUsing else names

    def loadTestsFromTestCase(self, testCaseClass: Any) -> Any:
        if issubclass(testCaseClass, TestSuite):
            raise TypeError("Test cases should not be derived from TestSuite. Maybe you meant to derive from TestCase?")
        names = self.getTestCaseNames(testCaseClass) or ["runTest"] * hasattr(testCaseClass, "runTest")
        return self.suiteClass(map(testCaseClass, names if _is_case_class(testCaseClass) else ()))

    def loadTestsFromModule(self, module: Any, *, pattern: str | None = None) -> Any:
        classes = filter(_is_case_class, [getattr(module, name) for name in dir(module)])
        found = self.suiteClass([self.loadTestsFromTestCase(cls) for cls in classes])
        try:
            return module.load_tests(self, found, pattern) if getattr(module, "load_tests", None) else found
        except Exception as error:
            return self._failed(module.__name__, error, "call load_tests:")

    def loadTestsFromName(self, name: str, module: Any = None) -> Any:
        """Load the module, class, method, suite or maker of tests that a dotted name leads to."""
        parent, target = None, module
        for part in name.split("."):
            parent = target
            try:
                if parent is None or (hasattr(parent, "__path__") and module is None and not hasattr(parent, part)):
                    target = _import(part if parent is None else f"{parent.__name__}.{part}")
                else:
                    target = getattr(parent, part)
            except (ImportError, AttributeError) as error:
                return self._failed(
                    part,
                    error,
                    f"import test module: {part}" if isinstance(error, ImportError) else "access attribute:",
                )
        if isinstance(target, ModuleType):
            return self.loadTestsFromModule(target)
        if _is_case_class(target):
            return self.loadTestsFromTestCase(target)
        if isinstance(target, FunctionType) and _is_case_class(parent):
            case = parent(part)
            if not isinstance(getattr(case, part), FunctionType):  # A static method makes tests, and is not one.
                return self.suiteClass([case])
        if not callable(target):
            raise TypeError(f"don't know how to make test from: {target}")
        made = target if isinstance(target, TestSuite) else target()
        if not isinstance(made, (TestSuite, TestCase)):
            raise TypeError(f"calling {target} returned {made}, not a test")
        return made if isinstance(made, TestSuite) else self.suiteClass([made])

    def loadTestsFromNames(self, names: Iterable[str], module: Any = None) -> Any:
        return self.suiteClass([self.loadTestsFromName(name, module) for name in names])

    def discover(self, start_dir: str, pattern: str = "test*.py", top_level_dir: str | None = None) -> Any:
        """Load the matching modules of a folder or package, and of the packages in it."""
        from os import path

        start = path.abspath(start_dir)
        top = path.abspath(top_level_dir or self._top or start_dir)
        if not path.isdir(start):
            try:
                start = path.dirname(path.abspath(_import(start_dir).__file__))
            except ImportError:
                raise ImportError(f"Start directory is not importable: {start_dir!r}") from None
            if not (top_level_dir or self._top):
                top = start.rsplit("/", start_dir.count(".") + 1)[0]
        if start != top and not path.isfile(path.join(start, "__init__.py")):
            raise ImportError(f"Start directory is not importable: {start!r}")
        if top not in sys.path:
            sys.path.insert(0, top)
        with Undo(setattr, self, "_top", self._top):
            self._top = top
            return self.suiteClass(self._walk(start, pattern))

    def _load_path(self, place: str, pattern: str) -> tuple:
        """Return the tests of a file or package, and whether to look inside it."""
        from os.path import relpath

        name = relpath(place, self._top).removesuffix(".py").replace("/", ".")
        try:
            module = _import(name)
        except BaseException as error:
            return self._failed(name, error, f"import test module: {name}"), False
        with Undo(self._entered.discard, place):
            self._entered.add(place)
            return self.loadTestsFromModule(module, pattern=pattern), not hasattr(module, "load_tests")

    def _walk(self, folder: str, pattern: str) -> list:
        import os
        from fnmatch import fnmatch

        found = []
        if folder != self._top and folder not in self._entered:
            tests, descend = self._load_path(folder, pattern)
            found.append(tests)
            if not descend:
                return found
        for entry in sorted(os.listdir(folder)):
            place = os.path.join(folder, entry)
            if os.path.isfile(os.path.join(place, "__init__.py")):
                found += self._walk(place, pattern)
            elif entry.endswith(".py") and entry[:-3].isidentifier() and fnmatch(entry, pattern):
                found.append(self._load_path(place, pattern)[0])
        return found


defaultTestLoader = TestLoader()
