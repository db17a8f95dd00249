"""A pool of processes, which cannot be made."""

from __future__ import annotations

from ._base import BrokenExecutor, Executor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class BrokenProcessPool(BrokenExecutor):
    """A process of a pool has died."""


class ProcessPoolExecutor(Executor):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        raise NotImplementedError("the sandbox has no processes")
