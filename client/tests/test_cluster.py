"""Tests on a Ray cluster of their own, on this machine's loopback address."""

import os
import site
import tempfile
import time
import unittest
from collections.abc import Iterator
from pathlib import Path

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


class ClusterTest(unittest.TestCase):
    def test_the_jobs_of_a_lost_actor_run_again(self) -> None:
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        folder = Path(temporary.name)
        # Even with usage statistics off, Ray asks the clouds' metadata addresses where it is
        # running, unless this file in the home folder tells it.
        (folder / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        os.environ.update(PYTHONUSERBASE=site.getuserbase(), HOME=str(folder))
        ray.init(address="local", num_cpus=2, include_dashboard=False, _node_ip_address="127.0.0.1")
        self.addCleanup(ray.shutdown)
        client = RayClient(os.environ["GOPY"], workers=2, chunk=50, isolate="auto", args=[f"--allow-write={folder}"])
        self.addCleanup(client.close)

        def jobs() -> Iterator[Job]:
            for n in range(2000):
                if n == 1050:  # The held job's chunk has just been sent.
                    while not (folder / "starts").exists():
                        time.sleep(0.01)
                    for actor in client.actors:
                        ray.kill(actor, no_restart=False)
                    while (folder / "starts").read_text() != "xx":
                        time.sleep(0.01)
                    (folder / "go").touch()
                yield Job(HELD, "f", [str(folder), n]) if n == 1000 else Job("def f(n): return n * n", "f", [n])

        self.assertEqual([result.value for result in client.map(jobs())], [n * n for n in range(2000)])
        self.assertEqual((folder / "starts").read_text(), "xx")
        self.assertEqual(client.run("print(1)").stdout, "1\n")
