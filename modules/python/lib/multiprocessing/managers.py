"""Servers of shared objects, as classes to derive from and to annotate with. None can be made."""

from types import GenericAlias, SimpleNamespace

import _refusals


@_refusals.methods(_refusals.PROCESSES, "__init__ connect get_server join shutdown start")
class BaseManager:
    pass


class SyncManager(BaseManager):
    pass


class SharedMemoryManager(BaseManager):
    pass


@_refusals.methods(_refusals.PROCESSES, "__init__")
class BaseProxy:
    pass


class DictProxy(BaseProxy):
    pass


class ListProxy(BaseProxy):
    pass


class NamespaceProxy(BaseProxy):
    pass


class ValueProxy(BaseProxy):
    pass


class RemoteError(Exception):
    pass


Namespace = SimpleNamespace
BaseProxy.__class_getitem__ = classmethod(GenericAlias)
BaseManager.register = classmethod(lambda cls, typeid, *args, **kwargs: None)  # No manager can start to serve it.
