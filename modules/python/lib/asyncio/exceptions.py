"""The exceptions of asyncio."""

from __future__ import annotations

TimeoutError = TimeoutError


class CancelledError(BaseException):
    """A future or task was cancelled."""


class InvalidStateError(Exception):
    """A future is not in the state that an operation needs."""


class BrokenBarrierError(RuntimeError):
    """A barrier was reset or aborted while tasks waited."""


class IncompleteReadError(EOFError):
    def __init__(self, partial: bytes, expected: int | None) -> None:
        super().__init__(
            f"{len(partial)} bytes read on a total of {'undefined' if expected is None else expected} expected bytes"
        )
        self.partial, self.expected = partial, expected


class LimitOverrunError(Exception):
    def __init__(self, message: str, consumed: int) -> None:
        super().__init__(message)
        self.consumed = consumed
