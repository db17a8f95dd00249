"""Pools of workers, as classes to derive from and to annotate with. None can be made."""

from types import GenericAlias

import _refusals


@_refusals.methods(
    _refusals.PROCESSES,
    """__init__ __enter__ __exit__ apply apply_async close imap imap_unordered join map map_async starmap
    starmap_async terminate""",
)
class Pool:
    pass


class ThreadPool(Pool):
    pass


@_refusals.methods(_refusals.PROCESSES, "__init__ get ready successful wait")
class ApplyResult:
    pass


class MapResult(ApplyResult):
    pass


@_refusals.methods(_refusals.PROCESSES, "__init__ __next__ next")
class IMapIterator:
    pass


AsyncResult = ApplyResult
ApplyResult.__class_getitem__ = classmethod(GenericAlias)
