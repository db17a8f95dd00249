"""The callbacks that a transport makes. By default each ignores its event."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class BaseProtocol:
    """What every protocol is told."""

    __slots__ = ()

    def connection_made(self, transport: Any) -> None:
        """The transport is ready."""

    def connection_lost(self, exc: Exception | None) -> None:
        """The transport has closed."""

    def pause_writing(self) -> None:
        """The transport's buffer is full."""

    def resume_writing(self) -> None:
        """The transport's buffer has room again."""


class Protocol(BaseProtocol):
    """A protocol for a stream of bytes."""

    __slots__ = ()

    def data_received(self, data: bytes) -> None:
        """Bytes have come."""

    def eof_received(self) -> bool | None:
        """No more will come. Return True to keep the transport open."""


class BufferedProtocol(BaseProtocol):
    """A protocol that supplies the buffer for what it receives."""

    __slots__ = ()

    def get_buffer(self, sizehint: int) -> Any:
        """Return a buffer to fill."""

    def buffer_updated(self, nbytes: int) -> None:
        """The buffer has been filled."""

    def eof_received(self) -> bool | None:
        """No more will come. Return True to keep the transport open."""


class DatagramProtocol(BaseProtocol):
    """A protocol for separate messages."""

    __slots__ = ()

    def datagram_received(self, data: bytes, addr: Any) -> None:
        """A message has come."""

    def error_received(self, exc: OSError) -> None:
        """Sending or receiving failed."""


class SubprocessProtocol(BaseProtocol):
    """A protocol for the pipes of a process."""

    __slots__ = ()

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        """The process wrote."""

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        """A pipe has closed."""

    def process_exited(self) -> None:
        """The process has ended."""
