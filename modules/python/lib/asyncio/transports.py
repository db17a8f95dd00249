"""The abstract transports, for a script that makes its own in memory."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class BaseTransport:
    """A channel that calls a protocol."""

    __slots__ = ("_extra",)

    def __init__(self, extra: dict | None = None) -> None:
        self._extra = {} if extra is None else extra

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._extra.get(name, default)

    def is_closing(self) -> bool:
        raise NotImplementedError("is_closing")

    def close(self) -> None:
        raise NotImplementedError("close")

    def set_protocol(self, protocol: Any) -> None:
        raise NotImplementedError("set_protocol")

    def get_protocol(self) -> Any:
        raise NotImplementedError("get_protocol")


class ReadTransport(BaseTransport):
    """A transport that receives."""

    __slots__ = ()

    def is_reading(self) -> bool:
        raise NotImplementedError("is_reading")

    def pause_reading(self) -> None:
        raise NotImplementedError("pause_reading")

    def resume_reading(self) -> None:
        raise NotImplementedError("resume_reading")


class WriteTransport(BaseTransport):
    """A transport that sends."""

    __slots__ = ()

    def writelines(self, list_of_data: Any) -> None:
        self.write(b"".join(list_of_data))

    def abort(self) -> None:
        raise NotImplementedError("abort")

    def can_write_eof(self) -> bool:
        raise NotImplementedError("can_write_eof")

    def get_write_buffer_limits(self) -> tuple[int, int]:
        raise NotImplementedError("get_write_buffer_limits")

    def get_write_buffer_size(self) -> int:
        raise NotImplementedError("get_write_buffer_size")

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        raise NotImplementedError("set_write_buffer_limits")

    def write(self, data: bytes) -> None:
        raise NotImplementedError("write")

    def write_eof(self) -> None:
        raise NotImplementedError("write_eof")


class Transport(ReadTransport, WriteTransport):
    """A transport that does both."""

    __slots__ = ()


class DatagramTransport(BaseTransport):
    """A transport for separate messages."""

    __slots__ = ()

    def abort(self) -> None:
        raise NotImplementedError("abort")

    def sendto(self, data: bytes, addr: Any = None) -> None:
        raise NotImplementedError("sendto")
