"""The names that most programs never use, which the package imports when one is first asked for."""

# ruff: noqa: F401
from .bridges import run_coroutine_threadsafe, wrap_future
from .connections import StreamReaderProtocol, StreamWriter
from .locks import Barrier, BoundedSemaphore, Condition, Event, Lock, Semaphore
from .protocols import BaseProtocol, BufferedProtocol, DatagramProtocol, Protocol, SubprocessProtocol
from .streams import StreamReader
from .taskgroups import TaskGroup
from .transports import BaseTransport, DatagramTransport, ReadTransport, Transport, WriteTransport
