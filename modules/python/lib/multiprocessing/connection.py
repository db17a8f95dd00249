"""Pipes between processes, as classes to derive from and to annotate with. None can be made."""

import _refusals


@_refusals.methods(_refusals.PROCESSES, "__init__ close fileno poll recv recv_bytes recv_bytes_into send send_bytes")
class Connection:
    pass


@_refusals.methods(_refusals.PROCESSES, "__init__ accept close")
class Listener:
    pass


globals().update(
    _refusals.functions(__name__, _refusals.PROCESSES, "Client Pipe answer_challenge deliver_challenge wait")
)
