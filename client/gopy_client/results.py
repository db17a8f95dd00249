"""What becomes of a job."""

import base64
import json
from dataclasses import dataclass, field
from typing import Any


class GopyError(Exception):
    """The gopy process could not start, ended early or refused. A script's own errors are in its Result."""


@dataclass(frozen=True)
class Failure:
    """Why a job failed. `type` is an exception's name, or one of gopy's, such as LimitError or UsageError.

    A script can give its own exception any name. Only `limit` shows that the budget stopped the job: it is then
    "time", "run time", "steps", "output", "memory", "tool calls", "journal" or "source", and otherwise None.
    """

    type: str
    message: str
    traceback: str = ""
    limit: str | None = None


@dataclass(frozen=True)
class Problem:
    """A finding of a check. `type` is the exception that it would raise."""

    type: str
    message: str
    line: int
    column: int | None = None
    suggestion: str | None = None


@dataclass(frozen=True)
class PendingCall:
    """A call whose outcome a journal lacks. One that was `in_flight` may or may not have had its effect."""

    entry: int
    tool: str
    args: list[Any] | None
    kwargs: dict[str, Any] | None
    in_flight: bool


@dataclass(frozen=True)
class Result:
    """What a job gave and cost. `time` is in seconds, and `isolation` names its worker's walls.

    `files` has those that the script wrote, and None for those that it removed. `journal` is the whole of the job's.
    """

    stdout: str = ""
    stderr: str = ""
    value: Any = None
    error: Failure | None = None
    time: float = 0.0
    exit_code: int = 0
    steps: int = 0
    peak_memory: int = 0
    isolation: str | None = None
    cancelled: bool = False
    paused: bool = False
    problems: tuple[Problem, ...] = ()
    pending: tuple[PendingCall, ...] = ()
    files: dict[str, bytes | None] = field(default_factory=dict, hash=False)
    journal: list[Any] | None = field(default=None, hash=False, repr=False)  # It holds secrets.

    @property
    def ok(self) -> bool:
        return self.error is None


def succeeded(result: Result) -> Result:
    """Return the result of a line that runs no script, whose failure is therefore the caller's exception."""
    if result.error:
        raise GopyError(f"{result.error.type}: {result.error.message}")
    return result


def decode(answer: bytes, journal: list[Any] | None) -> Result:
    """Read an answer, and add its entries to the journal."""
    try:
        report = json.loads(answer)
    except (ValueError, RecursionError) as fault:  # An integer too long, or a value too deep, for this Python.
        return Result(error=Failure("ValueError", f"the client cannot read the result: {fault}"), exit_code=1)
    if journal is not None:
        journal += report.get("journal", ())
    error = report["error"]
    return Result(
        stdout=report["stdout"],
        stderr=report["stderr"],
        value=report["result"],
        error=Failure(error["type"], error["message"], error["traceback"], report.get("limit")) if error else None,
        time=report["seconds"],
        exit_code=report["exit_code"],
        steps=report["steps"],
        peak_memory=report["peak_memory"],
        isolation=report.get("isolation"),
        cancelled=report.get("stopped") == "cancelled",
        paused=report.get("stopped") == "paused",
        problems=tuple(
            Problem(p["type"], p["message"], p["line"], p.get("column"), p.get("suggestion"))
            for p in report.get("problems", ())
        ),
        pending=tuple(
            PendingCall(p["entry"], p["tool"], p["args"], p["kwargs"], p["in_flight"])
            for p in report.get("pending", ())
        ),
        files={name: _contents(data) for name, data in report.get("files", {}).items()},
        journal=None if journal is None else journal.copy(),
    )


def _contents(data: str | dict[str, str] | None) -> bytes | None:
    if isinstance(data, dict):
        return base64.b64decode(data["base64"])
    return None if data is None else data.encode()
