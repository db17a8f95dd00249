"""Request handlers, which work on a connection that the script supplies, and servers, which cannot be made."""

from __future__ import annotations

import io

import _refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


@_refusals.methods(
    _refusals.NETWORK,
    """__init__ __enter__ __exit__ close_request finish_request handle_error handle_request handle_timeout
    process_request serve_forever server_activate server_close service_actions shutdown shutdown_request
    verify_request""",
)
class BaseServer:
    timeout = None


@_refusals.methods(_refusals.NETWORK, "__init__ fileno get_request server_bind")
class TCPServer(BaseServer):
    request_queue_size, allow_reuse_address, allow_reuse_port = 5, False, False


class UDPServer(TCPServer):
    max_packet_size = 8192


class UnixStreamServer(TCPServer):
    pass


class UnixDatagramServer(UDPServer):
    pass


class ThreadingMixIn:
    daemon_threads, block_on_close = False, True


class ForkingMixIn:
    max_children, block_on_close = 40, True


for _mixin in ThreadingMixIn, ForkingMixIn:
    for _server in TCPServer, UDPServer, UnixStreamServer, UnixDatagramServer:
        _name = _mixin.__name__.removesuffix("MixIn") + _server.__name__
        globals()[_name] = type(_name, (_mixin, _server), {})


class BaseRequestHandler:
    def __init__(self, request: Any, client_address: Any, server: Any) -> None:
        self.request, self.client_address, self.server = request, client_address, server
        self.setup()
        try:
            self.handle()
        finally:
            self.finish()

    def setup(self) -> None:
        """Prepare for the request."""

    def handle(self) -> None:
        """Serve the request."""

    def finish(self) -> None:
        """Clean up after the request."""


class _Sender(io.BufferedIOBase):
    def __init__(self, connection: Any) -> None:
        self._connection = connection

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._connection.sendall(data)
        return memoryview(data).nbytes


class StreamRequestHandler(BaseRequestHandler):
    rbufsize, wbufsize, timeout, disable_nagle_algorithm = -1, 0, None, False

    def setup(self) -> None:
        peer = self.connection = self.request
        if self.timeout is not None:
            peer.settimeout(self.timeout)
        self.rfile = peer.makefile("rb", self.rbufsize)
        self.wfile = peer.makefile("wb", self.wbufsize) if self.wbufsize else _Sender(peer)

    def finish(self) -> None:
        self.wfile.close()
        self.rfile.close()


class DatagramRequestHandler(BaseRequestHandler):
    def setup(self) -> None:
        self.packet, self.socket = self.request
        self.rfile, self.wfile = io.BytesIO(self.packet), io.BytesIO()

    def finish(self) -> None:
        self.socket.sendto(self.wfile.getvalue(), self.client_address)


__all__ = [name for name in globals() if name.endswith(("Server", "MixIn", "Handler"))]
