"""Abstract base classes."""

from __future__ import annotations

import _abc
from _abc import get_cache_token as get_cache_token

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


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


def update_abstractmethods(cls: Any) -> Any:
    """Work out again which methods of a class are abstract."""
    if hasattr(cls, "__abstractmethods__"):
        cls.__abstractmethods__ = _abc.abstract_names(cls)
    return cls


class ABCMeta(type):
    """The metaclass of classes that have abstract methods or virtual subclasses."""

    def __new__(mcls, name: str, bases: tuple, namespace: dict, /, **kwargs: Any) -> Any:
        return _abc.set_up(super().__new__(mcls, name, bases, namespace, **kwargs))

    def register(cls, subclass: Any) -> Any:
        """Make subclass a virtual subclass, and return it."""
        if not isinstance(subclass, type):
            raise TypeError("Can only register classes")
        if issubclass(subclass, cls):
            return subclass
        if issubclass(cls, subclass):
            raise RuntimeError("Refusing to create an inheritance cycle")
        cls._abc_virtual = (*cls.__dict__.get("_abc_virtual", ()), subclass)
        _abc.note_registration()
        for base in cls.__mro__:
            if kind := base.__dict__.get("_abc_kind"):
                _abc.set_collection_kind(subclass, kind)
                break
        return subclass

    def __instancecheck__(cls, instance: Any) -> bool:
        return _abc.is_instance(cls, instance)

    def __subclasscheck__(cls, subclass: Any) -> bool:
        return _abc.is_subclass(cls, subclass)

    def _abc_registry_clear(cls) -> None:
        cls._abc_virtual = ()

    def _abc_caches_clear(cls) -> None:
        _abc.clear_verdicts(cls)


class ABC(metaclass=ABCMeta):
    """A base class that gives its subclasses ABCMeta."""

    __slots__ = ()
