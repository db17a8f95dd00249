"""Jobs and their results, and the operations that every client offers."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar


class GopyError(Exception):
    """The gopy process could not start, or ended early. A script's own errors are in its Result."""


@dataclass(frozen=True)
class Job:
    """A script, and optionally a function of it to call.

    `input` has the arguments: a mapping by name, or a sequence by position. A limit may be no
    looser than the client's. Times are in seconds and sizes in bytes.
    """

    code: str
    call: str | None = None
    input: Mapping[str, Any] | Sequence[Any] | None = None
    stdin: str | None = None
    timeout: float | None = None
    max_memory: int | None = None
    max_steps: int | None = None
    max_output: int | None = None

    def encode(self) -> bytes:
        """Return the job's line, or raise TypeError or ValueError if JSON cannot hold it."""
        fields = {name: value for name, value in vars(self).items() if value is not None}
        if isinstance(self.input, Mapping):
            fields["input"] = dict(self.input)
        return json.dumps(fields, ensure_ascii=False, allow_nan=False).encode() + b"\n"


@dataclass(frozen=True)
class Failure:
    """Why a job failed. `type` is an exception's name, or LimitError, UsageError or WorkerLost.

    A script can give its own exception any name. Only `limit` shows that the budget stopped the job:
    it is then "time", "steps", "output", "memory" or "source", and otherwise None.
    """

    type: str
    message: str
    traceback: str = ""
    limit: str | None = None


@dataclass(frozen=True)
class Result:
    """What a job gave and cost. `time` is in seconds, and `isolation` names its worker's walls."""

    stdout: str = ""
    stderr: str = ""
    value: Any = None
    error: Failure | None = None
    time: float = 0.0
    exit_code: int = 0
    steps: int = 0
    peak_memory: int = 0
    isolation: str | None = None

    @property
    def ok(self) -> bool:
        return self.error is None


def as_job(job: Job | str, timeout: float | None) -> Job:
    """Return the job, with this timeout unless it has its own."""
    if isinstance(job, str):
        return Job(job, timeout=timeout)
    return job if job.timeout is not None or timeout is None else replace(job, timeout=timeout)


def prepare(job: Job | str, timeout: float | None) -> bytes | Result:
    """Return the job's line, or else the result of a job that JSON cannot hold."""
    try:
        return as_job(job, timeout).encode()
    except (TypeError, ValueError, RecursionError) as error:
        return Result(error=Failure("UsageError", f"the client cannot send the job: {error}"), exit_code=2)


_Self = TypeVar("_Self", bound="Runner")


class Runner(ABC):
    """Something that runs jobs. As a context manager, it closes itself."""

    @abstractmethod
    def map(self, jobs: Iterable[Job | str], *, timeout: float | None = None) -> Iterator[Result]:
        """Yield a result for each job, in their order, reading only a little way ahead."""

    @abstractmethod
    def close(self) -> None:
        """End the processes, and any jobs that are still running."""

    def run(self, code: str, *, stdin: str | None = None, timeout: float | None = None) -> Result:
        """Run a script."""
        return self._run_one(Job(code, stdin=stdin, timeout=timeout))

    def call(self, code: str, name: str, /, *args: Any, timeout: float | None = None, **kwargs: Any) -> Result:
        """Call a function of a script, with arguments either by position or by name."""
        if args and kwargs:
            raise TypeError("pass the arguments either by position or by name, not both")
        return self._run_one(Job(code, call=name, input=kwargs or args, timeout=timeout))

    def _run_one(self, job: Job) -> Result:
        result = next(self.map([job]))
        if result.error and result.error.type == "UsageError":
            job.encode()  # With no other job to go on to, this is the caller's exception.
        return result

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
