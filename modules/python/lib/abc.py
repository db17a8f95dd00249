"""Abstract base classes."""

from __future__ import annotations

from _types import builtin as _builtin
from _types import set_collection_kind as _set_collection_kind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each ABC remembers its verdicts in `_abc_impl`. The keys keep classes alive, so a full cache starts again.
_CACHE_SIZE = 512
_filled_caches: dict[int, dict] = {}
_registrations = 0


@_builtin
def get_cache_token() -> int:
    """Return a value that changes whenever a virtual subclass is registered."""
    return _registrations


def _forget_verdicts() -> None:
    for cache in _filled_caches.values():
        cache.clear()
    _filled_caches.clear()


def abstractmethod(funcobj: Any) -> Any:
    """Mark a method that a subclass must override before it can be instantiated."""
    funcobj.__isabstractmethod__ = True
    return funcobj


class abstractclassmethod(classmethod):
    __isabstractmethod__ = True

    def __init__(self, callable: Any) -> None:
        super().__init__(abstractmethod(callable))


class abstractstaticmethod(staticmethod):
    __isabstractmethod__ = True

    def __init__(self, callable: Any) -> None:
        super().__init__(abstractmethod(callable))


class abstractproperty(property):
    __isabstractmethod__ = True


def _abstract_names(cls: type) -> frozenset:
    names = [name for name, value in cls.__dict__.items() if getattr(value, "__isabstractmethod__", False)]
    for base in cls.__bases__:
        for name in getattr(base, "__abstractmethods__", ()):
            if getattr(getattr(cls, name, None), "__isabstractmethod__", False):
                names.append(name)
    return frozenset(names)


def update_abstractmethods(cls: Any) -> Any:
    """Work out again which methods of a class are abstract."""
    if hasattr(cls, "__abstractmethods__"):
        cls.__abstractmethods__ = _abstract_names(cls)
    return cls


def _decide(cls: Any, subclass: type) -> bool:
    verdict = cls.__subclasshook__(subclass)
    if verdict is True or verdict is False:
        return verdict
    if verdict is not NotImplemented:
        raise AssertionError("__subclasshook__ must return either False, True, or NotImplemented")
    if type.__subclasscheck__(cls, subclass):
        return True
    for virtual in cls.__dict__.get("_abc_virtual", ()):
        if issubclass(subclass, virtual):
            return True
    children = cls.__subclasses__()
    if not isinstance(children, list):
        raise TypeError("__subclasses__() must return a list")
    for child in children:
        if issubclass(subclass, child):
            return True
    return False


class ABCMeta(type):
    """The metaclass of classes that have abstract methods or virtual subclasses."""

    def __new__(mcls, name: str, bases: tuple, namespace: dict, /, **kwargs: Any) -> Any:
        cls: Any = super().__new__(mcls, name, bases, namespace, **kwargs)
        cls.__abstractmethods__ = _abstract_names(cls)
        cls._abc_impl = {}
        return cls

    def register(cls, subclass: Any) -> Any:
        """Make subclass a virtual subclass, and return it."""
        global _registrations
        if not isinstance(subclass, type):
            raise TypeError("Can only register classes")
        if issubclass(subclass, cls):
            return subclass
        if issubclass(cls, subclass):
            raise RuntimeError("Refusing to create an inheritance cycle")
        cls._abc_virtual = (*cls.__dict__.get("_abc_virtual", ()), subclass)
        _registrations += 1
        _forget_verdicts()
        for base in cls.__mro__:
            if kind := base.__dict__.get("_abc_kind"):
                _set_collection_kind(subclass, kind)
                break
        return subclass

    def __instancecheck__(cls, instance: Any) -> bool:
        actual = type(instance)
        claimed = instance.__class__
        if claimed is not actual:
            return cls.__subclasscheck__(claimed) or cls.__subclasscheck__(actual)
        try:
            verdict = cls._abc_impl.get(actual)
        except TypeError:
            verdict = None
        return cls.__subclasscheck__(actual) if verdict is None else verdict

    def __subclasscheck__(cls, subclass: Any) -> bool:
        if not isinstance(subclass, type):
            raise TypeError("issubclass() arg 1 must be a class")
        cache = cls._abc_impl
        try:
            verdict = cache.get(subclass)
        except TypeError:  # Its metaclass made it unhashable.
            return _decide(cls, subclass)
        if verdict is None:
            verdict = _decide(cls, subclass)
            if len(cache) >= _CACHE_SIZE or len(_filled_caches) >= _CACHE_SIZE:
                _forget_verdicts()
            cache[subclass] = verdict
            _filled_caches[id(cache)] = cache
        return verdict

    def _abc_registry_clear(cls) -> None:
        cls._abc_virtual = ()

    def _abc_caches_clear(cls) -> None:
        cls._abc_impl.clear()


class ABC(metaclass=ABCMeta):
    """A base class that gives its subclasses ABCMeta."""

    __slots__ = ()
