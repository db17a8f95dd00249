"""Tests that are coroutines, each with an event loop of its own."""

from __future__ import annotations

import asyncio
from contextlib import _protocol
from contextvars import copy_context

from .case import TestCase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__unittest = True


class IsolatedAsyncioTestCase(TestCase):
    """A test case whose tests, fixtures and clean-ups may be coroutine functions."""

    loop_factory = None

    async def asyncSetUp(self) -> None:
        """Prepare for the test, after setUp."""

    async def asyncTearDown(self) -> None:
        """Tidy up after the test, before tearDown."""

    def addAsyncCleanup(self, func: Callable, /, *args: Any, **kwargs: Any) -> None:
        self.addCleanup(func, *args, **kwargs)

    async def enterAsyncContext(self, cm: Any) -> Any:
        enter, leave = _protocol(cm, "__aenter__", "__aexit__", "asynchronous context manager")
        entered = await enter(cm)
        self.addCleanup(leave, None, None, None)
        return entered

    def _invoke(self, step: Callable) -> Any:
        made = self._context.run(step)
        return self._runner.run(made, context=self._context) if asyncio.iscoroutine(made) else made

    def _callSetUp(self) -> None:
        self._invoke(self.setUp)
        self._invoke(self.asyncSetUp)

    def _callTearDown(self) -> None:
        self._invoke(self.asyncTearDown)
        self._invoke(self.tearDown)

    def _new_runner(self) -> Any:
        self._context, self._runner = copy_context(), asyncio.Runner(loop_factory=self.loop_factory)
        return self._runner

    def run(self, result: Any = None) -> Any:
        with self._new_runner():
            return super().run(result)

    def debug(self) -> None:
        with self._new_runner():
            super().debug()
