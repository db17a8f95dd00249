"""A framework for tests."""

from __future__ import annotations

from .case import (
    FunctionTestCase,
    SkipTest,
    TestCase,
    addModuleCleanup,
    doModuleCleanups,
    enterModuleContext,
    expectedFailure,
    skip,
    skipIf,
    skipUnless,
)
from .loader import TestLoader, defaultTestLoader
from .main import TestProgram, main
from .result import TestResult, registerResult, removeResult
from .runner import TextTestResult, TextTestRunner
from .suite import BaseTestSuite, TestSuite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "TestResult",
    "TestCase",
    "IsolatedAsyncioTestCase",
    "TestSuite",
    "TextTestRunner",
    "TestLoader",
    "FunctionTestCase",
    "main",
    "defaultTestLoader",
    "SkipTest",
    "skip",
    "skipIf",
    "skipUnless",
    "expectedFailure",
    "TextTestResult",
    "addModuleCleanup",
    "doModuleCleanups",
    "enterModuleContext",
    "installHandler",
    "removeHandler",
    "registerResult",
    "removeResult",
]


def __getattr__(name: str) -> Any:
    if name in ("installHandler", "removeHandler"):
        from . import signals

        return getattr(signals, name)
    if name != "IsolatedAsyncioTestCase":
        raise AttributeError(f"module 'unittest' has no attribute {name!r}")
    from .async_case import IsolatedAsyncioTestCase

    return IsolatedAsyncioTestCase
