"""Tests of the client, against the gopy that $GOPY names."""

import itertools
import os
import signal
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

from gopy_client import Client, GopyError, Job, Result

GOPY = os.environ["GOPY"]

SLEEPER = "import time; time.sleep(50)"

FORKING = """
import os, sys
from gopy_client import Client, GopyError

async def echo(value):
    return value

client = Client(sys.argv[1], jobs=2)
session = client.session(tools=[echo])
session.run("x = await echo('parent')")
results = client.map(["pass", "import time; time.sleep(0.3); print('before')"])
next(results)
if os.fork() == 0:
    for use in results.__next__, lambda: session.run("x"):
        try:
            use()
        except GopyError:
            print("refused")
    session.close()
    print(client.run("await echo('child')", snippet=True, tools=[echo]).value)
    sys.exit()  # This runs the client's finaliser.
print(os.wait()[1], next(results).stdout, session.run("await echo(x)").value)
"""

FORKING_AMID_A_START = """
import os, subprocess, sys, threading
from gopy_client import Client

def descriptors():
    return len(os.listdir("/dev/fd"))

def fork():
    if os.fork() == 0:
        os._exit(descriptors() - before)
    print(os.wait()[1])

def popen(*args, start=subprocess.Popen, **options):
    process = start(*args, **options)
    forker.start()
    forker.join(0.2)
    return process

before, forker, subprocess.Popen = descriptors(), threading.Thread(target=fork), popen
with Client(sys.argv[1]):
    forker.join()
"""

INTERRUPTED = """
import os, signal, sys
from gopy_client import Client

signal.signal(signal.SIGINT, signal.default_int_handler)
with Client(sys.argv[1]) as client, client.session(tools={"ctrl_c": lambda: os.killpg(0, signal.SIGINT)}) as session:
    try:
        session.run("x = 'kept'; ctrl_c()\\nwhile True: pass")
    except KeyboardInterrupt:
        print(session.run("x").value)
"""


def error_type(result: Result) -> str | None:
    return result.error.type if result.error else None


def run_python(source: str) -> str:
    command = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", source, GOPY]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True) as script:
        try:
            return script.communicate(timeout=30)[0]
        except subprocess.TimeoutExpired:
            os.killpg(script.pid, signal.SIGKILL)
            raise


class ClientTest(unittest.TestCase):
    def setUp(self) -> None:
        self.client = Client(GOPY, jobs=2, isolate="auto")
        self.addCleanup(self.client.close)

    def test_run(self) -> None:
        result = self.client.run("import sys; print(input()); print('e', file=sys.stderr)", stdin="é\u2028\n")
        self.assertEqual((result.stdout, result.stderr, result.value, result.ok), ("é\u2028\n", "e\n", None, True))
        self.assertGreater(result.steps, 0)
        self.assertIsNotNone(result.isolation)

    def test_call(self) -> None:
        code = "def power(code, name): return {'is': code ** name}"
        self.assertEqual(self.client.call(code, "power", 2, 70).value, {"is": 2**70})
        self.assertEqual(self.client.call(code, "power", name=2, code=3).value, {"is": 9})
        self.assertRaises(TypeError, self.client.call, code, "power", 1, name=2)
        self.assertRaises(TypeError, self.client.call, code, "power", {1})

    def test_failures_are_results(self) -> None:
        huge = "import sys\nsys.set_int_max_str_digits(0)\ndef f(): return 10 ** 5000"
        jobs: list[Job | str] = [
            "1 / 0",
            Job("while True: pass", timeout=0.01),
            Job("", timeout=1000),
            "#" * (17 << 20),
            Job(huge, call="f"),
            "pass",
        ]
        want = ["ZeroDivisionError", "LimitError", "UsageError", "UsageError", "ValueError", None]
        self.assertEqual([error_type(result) for result in self.client.map(jobs)], want)

    def test_only_the_budget_names_a_limit(self) -> None:
        jobs: list[Job | str] = [
            Job("while True: pass", timeout=0.01),
            Job("while True: pass", max_steps=100),
            Job("while True: print()", max_output=100),
            "class LimitError(Exception): pass\nraise LimitError('time limit of 10ms exceeded')",
        ]
        with Client(GOPY) as unconfined:
            for client in self.client, unconfined:
                errors = [result.error for result in client.map(jobs) if result.error]
                self.assertEqual({error.type for error in errors}, {"LimitError"})
                self.assertEqual([error.limit for error in errors], ["time", "steps", "output", None])

    def test_a_job_that_cannot_be_sent_fails_alone(self) -> None:
        deep: list = []
        for _ in range(100_000):
            deep = [deep]
        jobs = [Job("def f(x): pass", "f", [x]) for x in ({1}, 1, float("nan"), "\ud800", deep, 2)]
        want = ["UsageError", None, "UsageError", "UsageError", "UsageError", None]
        self.assertEqual([error_type(result) for result in self.client.map(jobs)], want)

    def test_an_abandoned_map_stops(self) -> None:
        results = self.client.map(["pass"] + [SLEEPER] * 20)
        next(results)
        tickets = list(self.client._batch._pending.values())
        del results
        self.assertGreaterEqual(sum(ticket.result().cancelled for ticket in tickets), 19)
        self.assertEqual(self.client.run("print(1)").stdout, "1\n")

    def test_an_abandoned_map_spares_another(self) -> None:
        with tempfile.TemporaryDirectory() as folder, Client(GOPY, jobs=2, args=[f"--allow-write={folder}"]) as client:
            held = f"import os, time\nwhile not os.path.exists({folder!r} + '/go'): time.sleep(0.01)\nprint('kept')"
            kept, dropped = client.map(["pass", held]), client.map(["pass", SLEEPER])
            next(kept), next(dropped)
            del dropped
            self.assertTrue(client.run(f"open({folder!r} + '/go', 'w').close()").ok)
            self.assertEqual([result.stdout for result in kept], ["kept\n"])

    def test_one_job_is_cancelled(self) -> None:
        first, second, queued = (self.client.submit(SLEEPER) for _ in range(3))
        for ticket in queued, first:
            ticket.cancel()
            self.assertEqual((ticket.result().cancelled, error_type(ticket.result())), (True, "Cancelled"))
        self.assertFalse(second.done())
        self.assertFalse(self.client.run("class Cancelled(Exception): pass\nraise Cancelled").cancelled)

    def test_map_reads_large_jobs_only_a_little_way_ahead(self) -> None:
        read = itertools.count()
        large = (Job("" if next(read) else "import time; time.sleep(0.5)", stdin="x" * 1000) for _ in range(100))
        with mock.patch("gopy_client.client._WINDOW_BYTES", 10_000):
            next(self.client.map(large))
        self.assertLessEqual(next(read), 10)

    @unittest.skipUnless(hasattr(os, "killpg"), "there are no process groups")
    def test_ctrl_c_spares_a_session(self) -> None:
        self.assertEqual(run_python(INTERRUPTED), "kept\n")

    def test_snippets_and_globals(self) -> None:
        result = self.client.run(
            "import asyncio\nawait asyncio.sleep(0, {'z': n, 'a': 1.0})", snippet=True, globals={"n": 2}
        )
        self.assertEqual(repr(result.value), "{'z': 2, 'a': 1.0}")

    def test_files(self) -> None:
        code = (
            "import os, helper\nopen('out.bin', 'wb').write(open('in/a', 'rb').read() + helper.END)\nos.remove('old')"
        )
        result = self.client.run(code, files={"in/a": b"\xff\0", "helper.py": "END = 'é'.encode()", "old": ""})
        self.assertEqual(result.files, {"out.bin": b"\xff\0\xc3\xa9", "old": None})
        self.assertIn("no space", self.client.run("", files={"a": "x" * 2000}, max_folder=1024).error.message.lower())

    @unittest.skipUnless(hasattr(os, "fork"), "there is no fork")
    def test_a_forked_child_has_its_own_process(self) -> None:
        output = run_python(FORKING)
        self.assertEqual(output.split(), ["refused", "refused", "child", "0", "before", "parent"])

    @unittest.skipUnless(hasattr(os, "fork"), "there is no fork")
    def test_a_child_forked_amid_a_start_holds_no_pipe(self) -> None:
        self.assertEqual(run_python(FORKING_AMID_A_START), "0\n")

    def test_map_is_ordered_and_lazy(self) -> None:
        results = self.client.map(f"print({n})" for n in itertools.count())
        self.assertEqual([int(result.stdout) for result in itertools.islice(results, 2000)], list(range(2000)))

    def test_threads_share_it(self) -> None:
        with ThreadPoolExecutor(8) as threads:
            values = threads.map(lambda n: self.client.call("def f(n): return n", "f", n).value, range(200))
            self.assertEqual(list(values), list(range(200)))

    def test_a_dead_process_is_reported_and_replaced(self) -> None:
        def jobs() -> Iterator[str]:
            yield "while True: pass"
            self.client._batch.process.kill()

        self.assertRaisesRegex(GopyError, "gopy ended", list, self.client.map(jobs()))
        self.assertEqual(self.client.run("print(1)").stdout, "1\n")

    def test_a_subclass_need_not_be_hashable(self) -> None:
        class Comparable(Client):
            def __eq__(self, other: object) -> bool:
                return True

        with Comparable(GOPY) as client:
            self.assertTrue(client.run("pass").ok)

    def test_misuse(self) -> None:
        self.assertRaisesRegex(GopyError, "cannot start", Client, GOPY + "-absent")
        with Client(GOPY, args=["--nonsense"]) as client:
            self.assertRaisesRegex(GopyError, "unknown option --nonsense", client.run, "pass")
        self.assertRaisesRegex(GopyError, "closed", client.run, "pass")
