"""Tests of the client for asyncio, against the gopy that $GOPY names."""

import asyncio
import contextlib
import contextvars
import os
import unittest
from collections.abc import AsyncIterator
from typing import Any

from gopy_client import AsyncClient, GopyError, Job, Pause

SLEEPER = "import time; time.sleep(50)"


class AsyncClientTest(unittest.IsolatedAsyncioTestCase):
    isolate: Any = False

    async def asyncSetUp(self) -> None:
        self.client = AsyncClient(os.environ["GOPY"], jobs=1, isolate=self.isolate, args=["--sessions=1"])
        self.addAsyncCleanup(self.client.close)

    async def assert_idle(self) -> None:
        self.assertTrue((await asyncio.wait_for(self.client.run("pass"), 20)).ok)

    async def test_run_call_and_map(self) -> None:
        async def jobs() -> AsyncIterator[Job]:
            for value in 1, {2}, 3:
                yield Job("def f(n): return n", "f", [value])

        self.assertEqual((await self.client.call("def f(n): return n * n", "f", 7)).value, 49)
        self.assertEqual([result.value async for result in self.client.map(jobs())], [1, None, 3])
        self.assertEqual([result.stdout async for result in self.client.map(["print(1)"])], ["1\n"])
        self.assertIn("def len(obj, /)", await self.client.stubs([len]))

    async def test_tools_have_the_callers_loop_and_context(self) -> None:
        user, loop = contextvars.ContextVar[str]("user"), asyncio.get_running_loop()

        async def where() -> tuple[bool, str]:
            return asyncio.get_running_loop() is loop, user.get()

        user.set("ada")
        result = await self.client.run("await where(), who()", snippet=True, tools={"where": where, "who": user.get})
        self.assertEqual(result.value, [[True, "ada"], "ada"])

    async def test_cancelling_a_task_stops_its_job_and_its_tools(self) -> None:
        started, cancelled = asyncio.Event(), asyncio.Event()

        async def hang() -> None:
            started.set()
            try:
                await asyncio.Future()
            finally:
                cancelled.set()

        task = asyncio.create_task(
            self.client.run("try: await hang()\nfinally: " + SLEEPER, snippet=True, tools=[hang])
        )
        await asyncio.wait_for(started.wait(), 20)
        task.cancel()
        await asyncio.wait_for(cancelled.wait(), 20)
        await self.assert_idle()
        self.assertTrue(task.cancelled())

    async def test_an_abandoned_map_stops(self) -> None:
        async with contextlib.aclosing(self.client.map(["pass"] + [SLEEPER] * 5)) as results:
            await anext(results)
        await self.assert_idle()

    async def test_a_tool_cannot_wait_for_its_own_client(self) -> None:
        async def nested() -> None:
            await self.client.run("1")

        result = await self.client.run("await nested()", snippet=True, tools=[nested])
        self.assertIn("a tool cannot use the client", result.error.message)

    async def test_a_session_outlives_a_cancelled_call(self) -> None:
        async with self.client.session() as session:
            await session.run("n = 1")
            with self.assertRaises(asyncio.TimeoutError):
                await asyncio.wait_for(session.run(SLEEPER), 0.05)
            results = await asyncio.gather(*(session.run("n += 1; n") for _ in range(3)))
            self.assertEqual([result.value for result in results], [2, 3, 4])
            with self.assertRaisesRegex(GopyError, "--sessions"):
                await self.client.session()

    async def test_a_cancelled_close_still_closes(self) -> None:
        session = await self.client.session()
        busy = session.submit(SLEEPER)
        with self.assertRaises(asyncio.TimeoutError):
            await asyncio.wait_for(session.close(), 0.05)
        busy.cancel()
        await busy
        self.assertTrue((await (await self.client.session()).run("1")).ok)

    async def test_a_journal_with_an_async_store(self) -> None:
        stored = []

        async def store(entry: object) -> None:
            stored.append(entry)

        async def ask() -> None:
            raise Pause

        job = Job("await ask()", snippet=True, tools=[ask])
        paused = await self.client.run(job, journal=[], store=store)
        self.assertEqual((paused.paused, paused.journal), (True, stored))
        self.assertEqual((await self.client.run(job, journal=stored, answers={paused.pending[0].entry: 5})).value, 5)


class IsolatedAsyncClientTest(AsyncClientTest):
    isolate = "auto"
