"""The client for a Ray cluster. Ray places the actors, restarts them and retries their jobs."""

import os
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, cycle, islice
from typing import Any, Literal

import ray

from .client import AsyncClient
from .jobs import Job, Request, prepare, unsendable
from .operations import Runner
from .results import GopyError, Result


class _Worker:
    """It is async, since Ray can cancel only such a task once it has begun."""

    def __init__(self, options: dict[str, Any], retries: int) -> None:
        self._client = AsyncClient(jobs=1, **options)
        self._retries = retries

    async def run(self, lines: list[Request | Result]) -> list[Result]:
        results: list[Result] = []
        deaths: Counter[int] = Counter()  # By the job that was next.
        while len(results) < len(lines):
            try:
                async for result in self._client._answers(lines[len(results) :], lambda line: line):
                    results.append(result)
            except GopyError:
                deaths[len(results)] += 1
                if 0 <= self._retries < deaths[len(results)]:
                    raise
        return results


def _portable(request: Request | Result) -> Request | Result:
    """Return the request, or else the result of one whose functions cannot travel to an actor."""
    if isinstance(request, Request) and (request.toolbox.declarations or request.store):
        try:
            ray.cloudpickle.dumps(request)
        except Exception as error:
            return unsendable(error)
    return request


class RayClient(Runner):
    """Runs jobs on `workers` actors, by default one for each CPU of the cluster.

    Each actor keeps one gopy process, so every node needs `binary` and this package. Jobs travel
    `chunk` at a time. If an actor or its gopy is lost, its jobs run again, up to `retries` times,
    so a job may run twice but has one result. Tools are pickled, and run in the actors. The other
    arguments are those of Client.
    """

    def __init__(
        self,
        binary: str | os.PathLike[str] = "gopy",
        *,
        workers: int | None = None,
        chunk: int = 64,
        retries: int = 3,
        isolate: bool | Literal["auto"] = False,
        timeout: float | None = None,
        args: Sequence[str] = (),
    ) -> None:
        if chunk < 1 or workers is not None and workers < 1:
            raise ValueError("workers and chunk must be at least 1")
        if not ray.is_initialized():
            ray.init()
        actor = ray.remote(num_cpus=1, max_restarts=-1, max_task_retries=retries, max_concurrency=1)(_Worker)
        options = {"binary": binary, "isolate": isolate, "timeout": timeout, "args": list(args)}
        self._chunk = chunk
        self._turns = count()
        workers = workers or max(int(ray.cluster_resources().get("CPU", 1)), 1)
        self.actors = [actor.remote(options, retries) for _ in range(workers)]

    def map(self, jobs: Iterable[Job | str], *, timeout: float | None = None) -> Iterator[Result]:
        return self._answers(_portable(prepare(job, timeout)) for job in jobs)

    def _perform(self, request: Request) -> Result:
        return next(self._answers(iter([_portable(request)])))

    def _answers(self, requests: Iterator[Request | Result]) -> Iterator[Result]:
        if not self.actors:
            raise GopyError("the client is closed")
        first = next(self._turns) % len(self.actors)  # Or every short map would go to the same one.
        # Each actor has two chunks, so that its next is there when it finishes one.
        actors = cycle(self.actors[first:] + self.actors[:first])
        depth = 2 * len(self.actors)
        sent: deque[Any] = deque()

        def next_results() -> list[Result]:
            results = ray.get(sent[0])
            sent.popleft()
            return results

        try:
            while chunk := list(islice(requests, self._chunk)):
                if len(sent) == depth:
                    yield from next_results()
                sent.append(next(actors).run.remote(chunk))
            while sent:
                yield from next_results()
        finally:
            while sent and ray.is_initialized():  # Or else the call would start Ray again.
                ray.cancel(sent.pop())

    def close(self) -> None:
        while self.actors:
            ray.kill(self.actors.pop())
