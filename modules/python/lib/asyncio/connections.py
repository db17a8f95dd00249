"""A reader and a writer over a transport, which the script supplies."""

from __future__ import annotations

from .events import get_event_loop
from .locks import Event
from .protocols import Protocol
from .tasks import iscoroutine, sleep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class StreamReaderProtocol(Protocol):
    """Feeds a StreamReader, and tells a StreamWriter when to wait."""

    def __init__(self, stream_reader: Any, client_connected_cb: Any = None, loop: Any = None) -> None:
        self._loop = get_event_loop() if loop is None else loop
        self._reader, self._on_connect = stream_reader, client_connected_cb
        self._writable, self._lost = Event(), Event()
        self._failure: Exception | None = None
        self._writable.set()

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        if self._reader is not None:
            self._reader.set_transport(transport)
        if self._on_connect is None:
            return
        if iscoroutine(
            handler := self._on_connect(self._reader, StreamWriter(transport, self, self._reader, self._loop))
        ):
            self._task = self._loop.create_task(handler)
            self._task.add_done_callback(self._handled)

    def _handled(self, task: Any) -> None:
        if not task.cancelled():
            if (error := task.exception()) is None:
                return
            message = "Unhandled exception in client_connected_cb"
            self._loop.call_exception_handler({"message": message, "exception": error, "transport": self._transport})
        self._transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._reader is not None:
            self._reader.feed_eof() if exc is None else self._reader.set_exception(exc)
        self._failure = exc
        self._lost.set()
        self._writable.set()

    def data_received(self, data: bytes) -> None:
        if self._reader is not None:
            self._reader.feed_data(data)

    def eof_received(self) -> bool:
        if self._reader is not None:
            self._reader.feed_eof()
        return True

    def pause_writing(self) -> None:
        self._writable.clear()

    def resume_writing(self) -> None:
        self._writable.set()

    async def _wait(self, event: Event) -> None:
        await event.wait()
        if self._failure is not None:
            raise self._failure


class StreamWriter:
    """Writes to a transport, and waits while its buffer is full."""

    def __init__(self, transport: Any, protocol: Any, reader: Any, loop: Any) -> None:
        self._transport, self._protocol, self._reader = transport, protocol, reader

    def __repr__(self) -> str:
        reader = "" if self._reader is None else f" reader={self._reader!r}"
        return f"<{type(self).__name__} transport={self._transport!r}{reader}>"

    @property
    def transport(self) -> Any:
        return self._transport

    def write(self, data: bytes) -> None:
        self._transport.write(data)

    def writelines(self, data: Iterable[bytes]) -> None:
        self._transport.writelines(data)

    def write_eof(self) -> None:
        return self._transport.write_eof()

    def can_write_eof(self) -> bool:
        return self._transport.can_write_eof()

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._transport.get_extra_info(name, default)

    def close(self) -> None:
        return self._transport.close()

    def is_closing(self) -> bool:
        return self._transport.is_closing()

    async def wait_closed(self) -> None:
        await self._protocol._wait(self._protocol._lost)

    async def drain(self) -> None:
        if self._reader is not None and (error := self._reader.exception()) is not None:
            raise error
        if self.is_closing():
            await sleep(0)  # The transport may be about to tell the protocol.
        if self._protocol._lost.is_set():
            raise ConnectionResetError("Connection lost")
        await self._protocol._wait(self._protocol._writable)
