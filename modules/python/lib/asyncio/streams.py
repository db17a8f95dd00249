"""Reading bytes that another task feeds."""

from __future__ import annotations

from _undo import Undo

from .events import get_running_loop
from .exceptions import IncompleteReadError, LimitOverrunError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class StreamReader:
    """A buffer whose readers wait for feed_data and feed_eof."""

    def __init__(self, limit: int = 1 << 16, loop: Any = None) -> None:
        if limit <= 0:
            raise ValueError("Limit cannot be <= 0")
        self._limit, self._buffer, self._eof = limit, bytearray(), False
        self._failure: BaseException | None = None
        self._arrival: Any = None
        self._transport: Any = None
        self._paused = False

    def set_transport(self, transport: Any) -> None:
        assert self._transport is None, "Transport already set"
        self._transport = transport

    def _resume(self) -> None:
        if self._paused:
            self._paused = False
            self._transport.resume_reading()

    def _wake(self) -> None:
        if self._arrival is not None and not self._arrival.done():
            self._arrival.set_result(None)

    def feed_data(self, data: bytes) -> None:
        assert not self._eof, "feed_data after feed_eof"
        self._buffer += data
        self._wake()
        if self._transport is not None and not self._paused and len(self._buffer) > 2 * self._limit:
            try:
                self._transport.pause_reading()
                self._paused = True
            except NotImplementedError:
                self._transport = None

    def feed_eof(self) -> None:
        self._eof = True
        self._wake()

    def at_eof(self) -> bool:
        return self._eof and not self._buffer

    def exception(self) -> BaseException | None:
        return self._failure

    def set_exception(self, exc: BaseException) -> None:
        self._failure = exc
        self._wake()

    async def _until(self, caller: str, enough: Any) -> None:
        """Wait until enough() is true or the stream has ended."""
        while self._failure is None and not (enough() or self._eof):
            if self._arrival is not None:
                raise RuntimeError(f"{caller}() called while another coroutine is already waiting for incoming data")
            self._resume()
            with Undo(setattr, self, "_arrival", None):
                self._arrival = get_running_loop().create_future()
                await self._arrival
        if self._failure is not None:
            raise self._failure

    def _take(self, count: int | None = None) -> bytes:
        taken = bytes(self._buffer[:count])
        del self._buffer[:count]
        if len(self._buffer) <= self._limit:
            self._resume()
        return taken

    async def read(self, n: int = -1) -> bytes:
        await self._until("read", lambda: n == 0 or n > 0 and self._buffer)
        return self._take(None if n < 0 else n)

    async def readexactly(self, n: int) -> bytes:
        if n < 0:
            raise ValueError("readexactly size can not be less than zero")
        await self._until("readexactly", lambda: len(self._buffer) >= n)
        if len(taken := self._take(n)) < n:
            raise IncompleteReadError(taken, n)
        return taken

    async def readuntil(self, separator: Any = b"\n") -> bytes:
        marks = separator if isinstance(separator, tuple) else (separator,)
        if not marks:
            raise ValueError("Separator should contain at least one element")
        if not all(marks):
            raise ValueError("Separator should be at least one-byte string")
        searched, found = 0, []

        def search() -> bool:
            nonlocal searched
            found.extend((at + len(mark), at) for mark in marks if (at := self._buffer.find(mark, searched)) >= 0)
            searched = max(0, len(self._buffer) + 1 - max(map(len, marks)))
            return bool(found) or searched > self._limit

        await self._until("readuntil", search)
        if not found:
            if searched > self._limit:
                raise LimitOverrunError("Separator is not found, and chunk exceed the limit", searched)
            raise IncompleteReadError(self._take(), None)
        end, start = min(found)
        if start > self._limit:
            raise LimitOverrunError("Separator is found, but chunk is longer than limit", start)
        return self._take(end)

    async def readline(self) -> bytes:
        try:
            return await self.readuntil()
        except IncompleteReadError as last:
            return last.partial
        except LimitOverrunError as overrun:
            self._take(overrun.consumed + 1)
            raise ValueError(*overrun.args) from None

    def __aiter__(self) -> StreamReader:
        return self

    async def __anext__(self) -> bytes:
        if line := await self.readline():
            return line
        raise StopAsyncIteration
