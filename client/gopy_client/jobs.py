"""Jobs, and the lines that ask gopy for them."""

import base64
import enum
import json
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from .results import Failure, Result
from .results import GopyError as GopyError  # Programs may import it from here.
from .tools import Function, Tool, Toolbox, Tools


class _Retry(enum.Enum):
    RETRY = enum.auto()


RETRY = _Retry.RETRY
"""As the answer to a pending call, it has the call made again."""


@dataclass(frozen=True)
class Job:
    """A script, and optionally a function of it to call.

    `input` has the arguments: a mapping by name, or a sequence by position. A limit may be no
    looser than the client's. Times are in seconds and sizes in bytes.

    A `snippet` may await at its top level, and its last expression is its value. `files` fill its working directory.
    `journal` is `[]` to record it, or the journal of an earlier result to resume that. `answers` decides that one's
    pending calls, by entry: a value, an exception or RETRY. The job waits for `store` to keep each new entry.
    """

    code: str
    call: str | None = None
    input: Mapping[str, Any] | Sequence[Any] | None = None
    stdin: str | None = None
    timeout: float | None = None
    max_memory: int | None = None
    max_steps: int | None = None
    max_output: int | None = None
    _: KW_ONLY
    snippet: bool | None = None
    tools: Tools | None = None
    globals: Mapping[str, Any] | None = None
    files: Mapping[str, str | bytes | None] | None = None
    journal: Sequence[Any] | None = None
    answers: Mapping[int, Any] | None = None
    store: Callable[[Any], Any] | None = None
    max_depth: int | None = None
    max_stdin: int | None = None
    max_write: int | None = None
    max_folder: int | None = None
    max_journal: int | None = None
    max_run_time: float | None = None
    max_tool_calls: int | None = None
    kept_output: int | None = None

    def encode(self) -> bytes:
        """Return the job's line, or raise TypeError or ValueError if JSON cannot hold it."""
        return request(vars(self)).line


@dataclass(frozen=True)
class Request:
    """A line without its id, and what answers gopy's questions about it."""

    line: bytes
    toolbox: Toolbox
    store: Function | None
    journal: list[Any] | None


_NO_TOOLS = Toolbox()


def request(given: Mapping[str, Any]) -> Request:
    """Return the request for a job's fields, or raise TypeError or ValueError if JSON cannot hold them."""
    fields = {name: value for name, value in given.items() if value is not None}
    toolbox, store = _NO_TOOLS, None
    for name in "input", "globals":
        if isinstance(fields.get(name), Mapping):
            fields[name] = dict(fields[name])
    if "tools" in fields:
        toolbox = Toolbox(fields["tools"])
        fields["tools"] = toolbox.declarations
    if "files" in fields:
        fields["files"] = {os.fspath(name): _contents(data) for name, data in dict(fields["files"]).items()}
    if "journal" in fields:
        if isinstance(fields["journal"], (str, bytes, Mapping)):
            raise TypeError("a journal is a list of entries")
        fields["journal"] = list(fields["journal"])
    if "answers" in fields:
        fields["answers"] = [{"entry": n, **_decision(a, toolbox)} for n, a in dict(fields["answers"]).items()]
    if "store" in fields:
        store, fields["store"] = Function(Tool(fields["store"], schema={})), True
    return Request(encode(fields), toolbox, store, fields.get("journal"))


def encode(fields: Mapping[str, Any]) -> bytes:
    return json.dumps(fields, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode() + b"\n"


def _contents(data: str | bytes | None) -> object:
    return data if data is None or isinstance(data, str) else {"base64": base64.b64encode(data).decode()}


def _decision(answer: object, toolbox: Toolbox) -> dict[str, Any]:
    if answer is RETRY:
        return {"retry": True}
    return {"error": toolbox.describe(answer)} if isinstance(answer, BaseException) else {"result": answer}


def as_job(job: Job | str, timeout: float | None) -> Job:
    """Return the job, with this timeout unless it has its own."""
    if isinstance(job, str):
        return Job(job, timeout=timeout)
    return job if job.timeout is not None or timeout is None else replace(job, timeout=timeout)


def prepare(job: Job | str, timeout: float | None) -> Request | Result:
    """Return the job's request, or else the result of a job that JSON cannot hold."""
    try:
        return request(vars(as_job(job, timeout)))
    except (TypeError, ValueError, RecursionError) as error:
        return unsendable(error)


def unsendable(error: Exception) -> Result:
    return Result(error=Failure("UsageError", f"the client cannot send the job: {error}"), exit_code=2)


def arguments(args: Sequence[Any], kwargs: Mapping[str, Any]) -> Mapping[str, Any] | Sequence[Any]:
    """Return the `input` of a call."""
    if args and kwargs:
        raise TypeError("pass the arguments either by position or by name, not both")
    return kwargs or args
