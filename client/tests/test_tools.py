"""Tests of tools, sessions and journals, against the gopy that $GOPY names."""

import asyncio
import functools
import json
import os
import threading
import unittest
from typing import Any
from unittest import mock

from gopy_client import RETRY, Client, GopyError, Job, Pause, PendingCall, Problem, Tool

GOPY = os.environ["GOPY"]


class NotFound(KeyError):
    """There is no such row."""


def search(query: str, limit: int = 10, *, tags: tuple[str, ...] = ("new",)) -> list[str]:
    '''Search the index, """ and all.'''
    return [query, str(limit), *tags]


def approve(what: str) -> bool:
    raise Pause


class ToolsTest(unittest.TestCase):
    isolate: Any = False

    def setUp(self) -> None:
        self.client = Client(GOPY, jobs=1, isolate=self.isolate, timeout=20, args=["--sessions=2"])
        self.addCleanup(self.client.close)

    def value(self, code: str, **fields: Any) -> Any:
        result = self.client.run(code, snippet=True, **fields)
        self.assertIsNone(result.error)
        return result.value

    def test_dicts_and_keywords_keep_their_order(self) -> None:
        def show(*args: object, **more: object) -> str:
            return repr((args, more))

        def first(a: int, /, **more: int) -> int:
            return a

        call = "show({'b': 1, 'a': [{'z': 1.0, 'y': '<'}]}, n=1, m={})"
        for journal in None, []:
            self.assertEqual(self.value(call, tools=[show], journal=journal), eval(call))
        error = self.client.run("first(1, a=2)", tools=[first]).error
        self.assertEqual(error and error.message, "first() got multiple values for argument 'a'")

    def test_only_the_budget_names_the_limit_on_memory(self) -> None:
        for code, limit in ("bytes(1 << 24)", "memory"), ("raise MemoryError('memory limit of 4 MiB exceeded')", None):
            error = self.client.run(code, max_memory="4MiB").error
            self.assertEqual(error and (error.type, error.limit), ("MemoryError", limit))

    def test_arguments(self) -> None:
        def every(a: int, b: object = (), /, c: float = 1.0, *rest: int, d: str = "'),", **more: int) -> str:
            return repr((a, b, c, rest, d, more))

        schema = {"properties": {"n": {"type": "integer", "default": 3}}}
        tools = [every, Tool(dict, "db.row", schema=schema), Tool(functools.partial(search, "q"), "find")]
        for call, want in {
            "every(1)": every(1),
            "every(1, 2, 3.0, 4, 5, d='é', e=2 ** 70)": every(1, 2, 3.0, 4, 5, d="é", e=2**70),
            "every(1, c={2: None})": every(1, c={"2": None}),
            "import db; db.row()": {"n": 3},
            "find(tags=[])": ["q", "10"],
        }.items():
            self.assertEqual(self.value(call, tools=tools), want)

    def test_decorated_functions(self) -> None:
        by_position = functools.wraps(search)(lambda *args, tags=(): search(*args, tags=tags))
        by_name = functools.wraps(search)(lambda **kwargs: search(**kwargs))
        for tool in by_position, by_name, functools.singledispatch(search):
            self.assertEqual(self.value("search('q', limit=1, tags=[])", tools=[tool]), ["q", "1"])

    def test_what_a_partial_binds_is_not_the_scripts(self) -> None:
        def fetch(url: str, key: str, **more: str) -> str:
            return f"{url} {key}"

        tools = [functools.partial(fetch, key="secret")]
        self.assertIn("def fetch(url: str, **more: str)", self.client.stubs(tools))
        self.assertEqual(self.value("fetch('a')", tools=tools), "a secret")
        self.assertEqual(self.client.run("fetch('a', key='mine')", tools=tools).error.type, "TypeError")

    def test_what_a_plain_function_gives_to_await_is_awaited(self) -> None:
        class Later:
            async def __call__(self, value: int) -> int:
                return value

        tools = {"plain": lambda value: asyncio.sleep(0, value), "later": functools.partial(Later(), 2)}
        self.assertEqual(self.value("plain(1), await later()", tools=tools), [1, 2])

    def test_exceptions_can_be_caught(self) -> None:
        class Private(ValueError):
            pass

        def throw(error: BaseException) -> None:
            raise error

        async def throw_later(error: BaseException) -> None:
            raise error

        for error, want in [
            (KeyError("a"), "KeyError('a')"),
            (NotFound("row"), "NotFound('row')"),
            (Private("\udcff"), r"ValueError('Private: \\udcff')"),
            (FileNotFoundError("gone"), "FileNotFoundError('gone')"),
            (SystemExit(3), "RuntimeError('SystemExit: 3')"),
            (asyncio.CancelledError(), "RuntimeError('CancelledError: ')"),
            (UnicodeEncodeError("ascii", "é", 0, 1, "no"), "UnicodeError("),
        ]:
            for call, tool in ("f()", throw), ("await f()", throw_later):
                code = f"try: {call}\nexcept Exception as e: caught = e\nrepr(caught)"
                self.assertIn(want, self.value(code, tools={"f": functools.partial(tool, error), "NotFound": NotFound}))
        self.assertTrue(self.value("issubclass(NotFound, LookupError)", tools=[NotFound]))

    def test_what_cannot_cross_raises_in_the_script(self) -> None:
        tools = {"take": lambda value: None, "give": lambda: {1}, "flood": lambda: "x" * (17 << 20)}
        for call, want in {
            "take(b'')": "TypeError",
            "take(1, 2)": "TypeError",
            "give(1)": "TypeError",
            "give()": "TypeError",
            "flood()": "RuntimeError",
        }.items():
            code = f"try: {call}\nexcept {want}: print('caught')"
            self.assertEqual(self.client.run(code, tools=tools).stdout, "caught\n", call)
        self.assertRaisesRegex(ValueError, "needs a name", self.client.run, "", tools=[lambda: 1])

    def test_async_tools_overlap_and_are_cancelled(self) -> None:
        arrived, all_here, cancelled = [], asyncio.Event(), threading.Event()

        async def meet(n: int) -> int:
            arrived.append(n)
            if len(arrived) == 3:
                all_here.set()
            await all_here.wait()
            return n

        async def hang() -> None:
            try:
                await meet(2)
                await asyncio.Future()
            finally:
                cancelled.set()

        code = "import asyncio\ntask = asyncio.create_task(hang())\nboth = await asyncio.gather(meet(0), meet(1))\n"
        self.assertEqual(self.value(code + "task.cancel()\nboth", tools=[meet, hang]), [0, 1])
        self.assertTrue(cancelled.wait(20))

    def test_unfinished_calls_are_bounded(self) -> None:
        async def hang() -> None:
            await asyncio.Future()

        with mock.patch("gopy_client.questions._MAX_CALLS", 2):
            result = self.client.run(
                "import asyncio\nawait asyncio.gather(hang(), hang(), hang())", snippet=True, tools=[hang]
            )
        self.assertIn("exceed the limit of 2", result.error.message)

    def test_a_stuck_tool_does_not_hold_its_job(self) -> None:
        release = threading.Event()
        self.addCleanup(release.set)
        self.assertEqual(self.client.run("wait()", tools=[release.wait], timeout=0.05).error.limit, "time")
        self.assertEqual(
            self.client.run("while True: f()", tools={"f": int}, max_tool_calls=3).error.limit, "tool calls"
        )

    def test_a_tool_cannot_wait_for_its_own_client(self) -> None:
        with Client(GOPY) as other, self.client.session() as session:
            tools = {
                "own": lambda: self.client.run("1"),
                "session": lambda: session.run("1"),
                "around": lambda: other.run("own()", tools=tools).error.message,
            }
            for call in "own()", "session()", "raise Exception(around())":
                self.assertIn("a tool cannot use the client", self.client.run(call, tools=tools).error.message)

    def test_replies_pass_a_long_queue(self) -> None:
        jobs = (
            Job("f(n)", snippet=True, tools={"f": abs}, globals={"n": -n}, stdin="x" * (1 << 20)) for n in range(20)
        )
        self.assertEqual([result.value for result in self.client.map(jobs)], list(range(20)))

    def test_stubs_and_checks(self) -> None:
        def odd(a: "int, b", c: "not python" = object) -> None:  # noqa: F722, F821
            pass

        stubs = self.client.stubs([search, NotFound, odd])
        self.assertIn("def search(query: str, limit: int = 10, *, tags: tuple[str, ...] = ...)", stubs)
        scope: dict[str, Any] = {}
        exec(stubs, scope)
        self.assertEqual(scope["search"].__doc__.split(), [*search.__doc__.split(), "Returns", "list[str]."])
        self.assertEqual(scope["odd"].__code__.co_varnames, ("a", "c"))
        problems = self.client.check("search('a', limt=1)", snippet=True, tools=[search]).problems
        self.assertEqual(problems, (Problem("TypeError", mock.ANY, 1, 13, "limit"),))

    def test_a_session(self) -> None:
        with self.client.session(tools=[search], files={"a": "1"}) as session:
            self.assertEqual(session.run("def f(n): return search(x, n)\nprint(input())", stdin="hi").stdout, "hi\n")
            self.assertTrue(session.set(x="q", self=1).ok)
            self.assertEqual(session.run("while True: pass", max_steps=100).error.limit, "steps")
            self.assertEqual(session.call("f", n=2).value, ["q", "2", "new"])
            self.assertEqual(session.eval("x").value, "q")
            self.assertEqual([problem.type for problem in session.check("f(y)").problems], ["NameError"])
            self.assertIn("def search(", session.stubs())
            self.assertEqual(
                session.run("import shutil; shutil.copyfile('b', 'c')", files={"b": "2"}).files, {"c": b"2"}
            )
            self.assertEqual(session.run("import atexit; atexit.register(print, 'bye')").files, {})
            self.assertEqual(session.close().stdout, "bye\n")
        self.assertRaisesRegex(GopyError, "closed", session.run, "1")

    def test_sessions_are_bounded(self) -> None:
        sessions = [self.client.session(), self.client.session()]
        self.assertRaisesRegex(GopyError, r"limit of 2 \(--sessions\)", self.client.session)
        sessions.pop()
        self.assertEqual(self.client.session().run("1").value, 1)

    def test_a_session_ends_with_its_process(self) -> None:
        with self.client.session() as session:
            ticket = session.submit("while True: pass")
            self.client._batch.process.kill()
            self.assertRaisesRegex(GopyError, "gopy ended", ticket.result)
            self.assertEqual(self.value("1"), 1)
            self.assertRaisesRegex(GopyError, "gopy ended", session.run, "1")

    def test_a_session_may_be_closed_after_its_client(self) -> None:
        session = self.client.session()
        self.client.close()
        self.assertTrue(session.close().ok)

    def test_an_exception_cancels_the_calls_of_a_session(self) -> None:
        with self.assertRaises(KeyError), self.client.session() as session:
            tickets = [session.submit("while True: pass") for _ in range(2)]
            raise KeyError
        self.assertEqual([ticket.result().cancelled for ticket in tickets], [True, True])

    def test_pausing_and_resuming(self) -> None:
        send = mock.Mock(return_value="sent")
        code = "import os\nos.mkdir('d')\nprint(send())\nok = approve('plan')\nopen('d/out', 'w').write(str(ok))\nok"
        job = Job(code, snippet=True, tools={"send": lambda: send(), "approve": approve})
        paused = self.client.run(job, journal=[], files={})
        self.assertEqual((paused.paused, paused.stdout), (True, "sent\n"))
        self.assertEqual(paused.pending, (PendingCall(mock.ANY, "approve", ["plan"], {}, False),))
        saved, entry = json.loads(json.dumps(paused.journal)), paused.pending[0].entry
        self.assertTrue(self.client.run(job, journal=saved, files=paused.files).paused)
        refused = self.client.run(job, journal=saved, files=paused.files, answers={entry: PermissionError("no")})
        self.assertEqual(refused.error.type, "PermissionError")
        done = self.client.run(job, journal=saved, files=paused.files, answers={entry: True})
        self.assertEqual((done.value, done.stdout, done.files, send.call_count), (True, "", {"d/out": b"True"}, 1))
        shown = self.client.replay(done.journal, tools=job.tools)
        self.assertEqual((shown.value, shown.stdout, send.call_count), (True, "sent\n", 1))

    def test_a_journal_resumes_whatever_the_isolation(self) -> None:
        job = Job("approve('plan')", snippet=True, tools=[approve], files={})
        paused = self.client.run(job, journal=[])
        with Client(GOPY, isolate=not self.isolate and "auto") as other:
            self.assertEqual(other.run(job, journal=paused.journal, answers={paused.pending[0].entry: 1}).value, 1)

    def test_a_stored_journal_outlives_a_crash(self) -> None:
        stored: list[Any] = []
        crash = {"send": lambda: self.client._batch.stop()}
        self.assertRaises(
            GopyError, self.client.run, "send()", snippet=True, tools=crash, journal=[], store=stored.append
        )
        (call,) = self.client.pending(stored).pending
        self.assertEqual((call.tool, call.in_flight), ("send", True))
        job = Job("send()", snippet=True, tools={"send": lambda: 7}, journal=stored)
        self.assertEqual(self.client.run(job).error.type, "JournalError")
        self.assertEqual(self.client.run(job, answers={call.entry: RETRY}).value, 7)

    def test_a_session_is_paused_from_outside_and_restored(self) -> None:
        started = threading.Event()

        def ready() -> bool:
            started.set()
            return False

        with self.client.session(tools={"go": ready}, journal=[]) as session:
            n = session.run("import random; n = random.random(); n").value
            ticket = session.submit("while not go(): pass\nn")
            started.wait(20)
            ticket.pause()
            self.assertTrue(ticket.result().paused)
            self.assertEqual(session.run("1").error.type, "SessionEnded")
        answers = {call.entry: RETRY for call in ticket.result().pending}
        with self.client.session(tools={"go": lambda: True}, journal=session.journal, answers=answers) as restored:
            self.assertEqual(restored.resume().value, n)


class IsolatedToolsTest(ToolsTest):
    isolate = "auto"
