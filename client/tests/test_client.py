"""Tests of the client, against the gopy that $GOPY names."""

import itertools
import os
import unittest
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from gopy_client import Client, GopyError, Job, Result

GOPY = os.environ["GOPY"]


def error_type(result: Result) -> str | None:
    return result.error.type if result.error else None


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

    def test_misuse(self) -> None:
        self.assertRaisesRegex(GopyError, "cannot start", Client, GOPY + "-absent")
        with Client(GOPY, args=["--nonsense"]) as client:
            self.assertRaisesRegex(GopyError, "unknown option --nonsense", client.run, "pass")
        self.assertRaisesRegex(GopyError, "closed", client.run, "pass")
