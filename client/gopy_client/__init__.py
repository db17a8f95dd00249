"""Runs untrusted Python in gopy's sandbox, through a `gopy --batch` process.

For a Ray cluster, see `gopy_client.cluster`.
"""

from .batch import Ticket
from .client import AsyncClient, Client
from .jobs import RETRY, Job
from .results import Failure, GopyError, PendingCall, Problem, Result
from .sessions import AsyncSession, Session
from .tools import Pause, Tool

__all__ = [
    "RETRY",
    "AsyncClient",
    "AsyncSession",
    "Client",
    "Failure",
    "GopyError",
    "Job",
    "Pause",
    "PendingCall",
    "Problem",
    "Result",
    "Session",
    "Ticket",
    "Tool",
]
