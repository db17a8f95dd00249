"""Tests on a Ray cluster of their own, on this machine's loopback address."""

import os
import signal
import site
import tempfile
import threading
import time
import unittest
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

# Ray reads these as it is imported. The second keeps it from looking for an outward address.
os.environ.update(RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")

import ray  # noqa: E402
from gopy_client import Job  # noqa: E402
from gopy_client.cluster import RayClient  # noqa: E402

# It notes each time that it starts, and then waits to be let go.
HELD = """
import os, time
def f(folder, n):
    with open(folder + '/starts', 'a') as starts:
        starts.write('x')
    while not os.path.exists(folder + '/go'):
        time.sleep(0.01)
    return n * n
"""


def setUpModule() -> None:
    home = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(home.cleanup)
    # Even with usage statistics off, Ray asks the clouds' metadata addresses where it is
    # running, unless this file in the home folder tells it.
    Path(home.name, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    os.environ.update(PYTHONUSERBASE=site.getuserbase(), HOME=home.name)
    ray.init(address="local", num_cpus=2, include_dashboard=False, _node_ip_address="127.0.0.1")
    unittest.addModuleCleanup(ray.shutdown)


class ClusterTest(unittest.TestCase):
    def setUp(self) -> None:
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)
        grant = f"--allow-write={self.folder}"
        self.client = RayClient(os.environ["GOPY"], workers=2, chunk=50, isolate="auto", timeout=30, args=[grant])
        self.addCleanup(self.client.close)

    def await_starts(self, count: int) -> None:
        starts, deadline = self.folder / "starts", time.monotonic() + 25
        while not starts.exists() or len(starts.read_text()) < count:
            self.assertLess(time.monotonic(), deadline, f"the held job has not started {count} times")
            time.sleep(0.01)

    def test_single_calls_use_every_actor(self) -> None:
        with ThreadPoolExecutor(2) as threads:
            calls = [threads.submit(self.client.call, HELD, "f", str(self.folder), n) for n in (2, 3)]
            self.await_starts(2)
            (self.folder / "go").touch()
            self.assertEqual([call.result().value for call in calls], [4, 9])

    def test_the_job_of_a_lost_gopy_runs_again(self) -> None:
        def gopy_of(worker: Any) -> int:
            return worker._client._batch.process.pid

        pids = ray.get([actor.__ray_call__.remote(gopy_of) for actor in self.client.actors])
        with ThreadPoolExecutor(1) as threads:
            call = threads.submit(self.client.call, HELD, "f", str(self.folder), 5)
            self.await_starts(1)
            for pid in pids:
                os.kill(pid, signal.SIGKILL)
            self.await_starts(2)
            (self.folder / "go").touch()
            self.assertEqual(call.result().value, 25)

    def test_an_abandoned_map_stops(self) -> None:
        def jobs() -> Iterator[Job]:
            yield from [Job(HELD, "f", [str(self.folder), 1])] * 200
            self.await_starts(2)
            raise KeyError

        self.assertRaises(KeyError, list, self.client.map(jobs()))
        self.assertTrue(all(result.ok for result in self.client.map(["pass"] * 100)))
        self.assertLessEqual(len((self.folder / "starts").read_text()), 8)  # One may begin as another is cancelled.

    def test_a_job_that_cannot_be_sent_fails_alone(self) -> None:
        results = self.client.map([Job("", "f", [(n for n in ())]), "pass"])
        self.assertEqual([result.exit_code for result in results], [2, 0])

    def test_tools_files_and_journals_travel(self) -> None:
        lock = threading.Lock()
        code = "print(double(4), file=open('out', 'w'))"
        jobs = [Job(code, tools={"double": tool}, files={}, journal=[]) for tool in (lambda n: 2 * n, lambda n: lock)]
        done, refused = self.client.map(jobs)
        self.assertEqual((done.files, refused.exit_code), ({"out": b"8\n"}, 2))
        self.assertTrue(self.client.replay(done.journal, tools={"double": lambda n: 1 / 0}).ok)

    def test_the_jobs_of_a_lost_actor_run_again(self) -> None:
        client, folder = self.client, self.folder

        def jobs() -> Iterator[Job]:
            for n in range(2000):
                if n == 1050:  # The held job's chunk has just been sent.
                    self.await_starts(1)
                    for actor in client.actors:
                        ray.kill(actor, no_restart=False)
                    self.await_starts(2)
                    (folder / "go").touch()
                yield Job(HELD, "f", [str(folder), n]) if n == 1000 else Job("def f(n): return n * n", "f", [n])

        self.assertEqual([result.value for result in client.map(jobs())], [n * n for n in range(2000)])
        self.assertEqual((folder / "starts").read_text(), "xx")
        self.assertEqual(client.run("print(1)").stdout, "1\n")
