"""Sandboxes that keep their variables between calls."""

import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import Future
from dataclasses import replace
from typing import Any, Generic

from .batch import Batch, Ticket
from .jobs import Request, arguments, encode, request
from .operations import Later, Outcome
from .results import GopyError, Result, succeeded


class _Session(ABC, Generic[Outcome]):
    """Its calls run one at a time, in the order in which they were sent. It ends with its gopy process."""

    def __init__(self, batch: Batch, submit: Callable[[Request, Batch], Ticket], fields: Mapping[str, Any]) -> None:
        self._batch, self._submit, self._name = batch, submit, str(next(batch.numbers))
        self._first = request({"snippet": True, **fields, "op": "open", "session": self._name})
        self._opening = submit(self._first, batch)
        self._closed = False
        self._tickets = weakref.WeakValueDictionary[int, Ticket]()  # The batch keeps each until it is answered.
        self._drop = weakref.finalize(self, batch.send, encode({"op": "close", "session": self._name}))

    @abstractmethod
    def _perform(self, **fields: Any) -> Outcome: ...

    def _send(self, **fields: Any) -> Ticket:
        if self._closed:
            raise GopyError("the session is closed")
        line = request({**fields, "session": self._name}).line
        ticket = self._submit(replace(self._first, line=line), self._batch)
        self._tickets[ticket._number] = ticket
        return ticket

    def _cancel_all(self) -> None:
        for reference in reversed(self._tickets.valuerefs()):  # So that none starts in the place of another.
            if ticket := reference():
                ticket.cancel()

    def _send_close(self) -> Ticket | None:
        """Return None if there is nothing left to close, as in a forked child."""
        if self._closed or self._batch.process.returncode is not None:
            return None
        ticket = self._send(op="close")
        self._closed = True
        ticket._answer.add_done_callback(self._finish_closing)
        return ticket

    def _finish_closing(self, answer: Future[Result]) -> None:
        if not answer.exception() and answer.result().cancelled:  # Before its turn, that leaves it open.
            self._drop()
        self._drop.detach()

    @property
    def journal(self) -> list[Any] | None:
        """The entries so far, if it was opened with a journal."""
        return None if self._first.journal is None else self._first.journal.copy()

    def run(self, code: str, **fields: Any) -> Outcome:
        """Run statements. `fields` are `stdin`, `files` to add, and limits."""
        return self._perform(code=code, **fields)

    def submit(self, code: str, **fields: Any) -> Ticket:
        """Start `run`, and return at once."""
        return self._send(code=code, **fields)

    def call(self, name: str, /, *args: Any, timeout: float | None = None, **kwargs: Any) -> Outcome:
        """Call a global function, with arguments either by position or by name."""
        return self._perform(call=name, input=arguments(args, kwargs), timeout=timeout)

    def eval(self, expression: str, **limits: Any) -> Outcome:
        """Give the value of an expression, such as a variable's name."""
        return self._perform(op="eval", code=expression, **limits)

    def set(self, /, **variables: Any) -> Outcome:
        """Set global variables."""
        return self._perform(op="set", globals=variables)

    def check(self, code: str) -> Outcome:
        """Run nothing, and list in `problems` what would fail with the variables that there are now."""
        return self._perform(op="check", code=code)

    def resume(self, **fields: Any) -> Outcome:
        """Make the calls that the journal holds, and give what the last does. It comes first if there are any."""
        return self._perform(op="resume", **fields)


class Session(_Session[Result]):
    """A session of a Client. As a context manager, it closes itself."""

    def _perform(self, **fields: Any) -> Result:
        return self._send(**fields).result()

    def _opened(self) -> "Session":
        succeeded(self._opening.result())
        return self

    def stubs(self) -> str:
        """Describe its tools for a model, as Python source."""
        return succeeded(self._perform(op="stubs")).value

    def close(self) -> Result:
        """Wait for its calls, and end it. The result has what its atexit functions and its open files leave."""
        ticket = self._send_close()
        return ticket.result() if ticket else Result()

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, kind: object, *exception: object) -> None:
        if kind:
            self._cancel_all()
        self.close()


class AsyncSession(_Session[Later]):
    """A Session of an AsyncClient. Awaiting it, or entering it with `async with`, waits until it is open."""

    async def _perform(self, **fields: Any) -> Result:
        return await self._send(**fields)

    async def stubs(self) -> str:
        return succeeded(await self._perform(op="stubs")).value

    async def close(self) -> Result:
        ticket = self._send_close()
        return await ticket if ticket else Result()

    def __await__(self) -> Generator[Any, None, "AsyncSession"]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> "AsyncSession":
        succeeded(await self._opening)
        return self

    async def __aexit__(self, kind: object, *exception: object) -> None:
        if kind:
            self._cancel_all()
        await self.close()
