"""Runs untrusted Python in gopy's sandbox, through a `gopy --batch` process.

For a Ray cluster, see `gopy_client.cluster`.
"""

from .client import Client
from .jobs import Failure, GopyError, Job, Result

__all__ = ["Client", "Failure", "GopyError", "Job", "Result"]
