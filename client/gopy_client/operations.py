"""The operations that every client offers, whether it waits or is awaited."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Coroutine, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from .jobs import Job, Request, arguments, request
from .results import Result, succeeded
from .tools import Tools

# What an operation returns: a Result, or a coroutine that gives one.
Outcome = TypeVar("Outcome", bound=Result | Awaitable[Result])
Later = Coroutine[Any, Any, Result]

_Self = TypeVar("_Self", bound="Runner")


def job_request(job: Job | str, fields: Mapping[str, Any], op: str | None = None) -> Request:
    job = Job(job, **fields) if isinstance(job, str) else replace(job, **fields)
    return request({**vars(job), "op": op})


class Operations(ABC, Generic[Outcome]):
    """Each raises TypeError or ValueError if JSON cannot hold what it is given. `fields` are those of a Job."""

    @abstractmethod
    def _perform(self, request: Request) -> Outcome: ...

    def run(self, code: Job | str, **fields: Any) -> Outcome:
        """Run a script or a Job."""
        return self._perform(job_request(code, fields))

    def call(self, code: str, name: str, /, *args: Any, timeout: float | None = None, **kwargs: Any) -> Outcome:
        """Call a function of a script, with arguments either by position or by name."""
        return self.run(code, call=name, input=arguments(args, kwargs), timeout=timeout)

    def check(self, code: Job | str, **fields: Any) -> Outcome:
        """Run nothing, and list in `problems` what would fail. Only in a snippet are names and tools checked."""
        return self._perform(job_request(code, {**fields, **_ONLY_FOR_RUNNING}, "check"))

    def replay(self, journal: Sequence[Any], **fields: Any) -> Outcome:
        """Show a recorded run again, with its output. It needs the same `tools` and `globals`, and calls none."""
        return self._perform(request({**fields, "op": "replay", "journal": journal}))

    def pending(self, journal: Sequence[Any], **fields: Any) -> Outcome:
        """Run nothing. The result has the journal with any `answers`, and the calls that are still `pending`."""
        return self._perform(request({**fields, "op": "pending", "journal": journal}))

    def _stubs(self, tools: Tools, globals: Mapping[str, Any] | None) -> Outcome:
        return self._perform(request({"op": "stubs", "tools": tools, "globals": globals}))


_ONLY_FOR_RUNNING = dict.fromkeys(["call", "input", "stdin", "journal", "answers", "store"])


class Runner(Operations[Result]):
    """Something that runs jobs, and waits for them. As a context manager, it closes itself."""

    @abstractmethod
    def map(self, jobs: Iterable[Job | str], *, timeout: float | None = None) -> Iterator[Result]:
        """Yield a result for each job, in their order, reading only a little way ahead."""

    @abstractmethod
    def close(self) -> None:
        """End the processes, and any jobs that are still running."""

    def stubs(self, tools: Tools, *, globals: Mapping[str, Any] | None = None) -> str:
        """Describe tools for a model, as Python source."""
        return succeeded(self._stubs(tools, globals)).value

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
