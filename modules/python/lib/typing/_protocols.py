"""Structural subtyping."""

from __future__ import annotations

import sys
from _typing import Generic
from abc import ABCMeta

from _types import class_attribute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

__name__ = "typing"

EXCLUDED_ATTRIBUTES = frozenset(
    """__abstractmethods__ __annotations__ __class_getitem__ __dict__ __doc__ __firstlineno__ __init__
    __match_args__ __module__ __new__ __non_callable_proto_members__ __orig_bases__ __orig_class__ __parameters__
    __protocol_attrs__ __slots__ __static_attributes__ __subclasshook__ __type_params__ __weakref__ _is_protocol
    _is_runtime_protocol""".split()
)
_STRUCTURAL_BASES = frozenset(
    """AbstractAsyncContextManager AbstractContextManager AsyncIterable AsyncIterator Awaitable
    Buffer Callable Collection Container Hashable Iterable Iterator Reversible Sized""".split()
)


def _asked_by_library() -> bool:
    """Tell whether abc or functools, which try every class they know, called the caller."""
    return sys._getframe(2).f_globals.get("__name__") in ("abc", "functools")


def _refuse_check() -> NoReturn:
    raise TypeError("Instance and class checks can only be used with @runtime_checkable protocols")


class _ProtocolMeta(ABCMeta):
    def __new__(mcls, name: str, bases: tuple, namespace: dict, /, **kwargs: Any) -> Any:
        if bases != (Generic,) and Protocol in bases:
            for base in bases:
                standard = base.__module__ in ("collections.abc", "contextlib") and base.__name__ in _STRUCTURAL_BASES
                if not (
                    standard
                    or base in (object, Generic)
                    or (issubclass(base, Generic) and getattr(base, "_is_protocol", False))
                ):
                    raise TypeError(f"Protocols can only inherit from other protocols, got {base!r}")
        return super().__new__(mcls, name, bases, namespace, **kwargs)

    def __init__(cls, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if getattr(cls, "_is_protocol", False):
            own = [vars(base) for base in cls.__mro__[:-1] if base.__name__ not in ("Protocol", "Generic")]
            names = {name for space in own for name in (*space, *space.get("__annotations__", ()))}
            cls.__protocol_attrs__ = {name for name in names - EXCLUDED_ATTRIBUTES if not name.startswith("_abc_")}

    def __subclasscheck__(cls, other: Any) -> bool:
        if cls is Protocol:
            return type.__subclasscheck__(cls, other)
        if getattr(cls, "_is_protocol", False) and not _asked_by_library():
            if not isinstance(other, type):
                raise TypeError("issubclass() arg 1 must be a class")
            if not cls._is_runtime_protocol:
                _refuse_check()
            if cls.__non_callable_proto_members__ and vars(cls).get("__subclasshook__") is _by_members:
                listed = ", ".join(map(repr, sorted(cls.__non_callable_proto_members__)))
                raise TypeError(
                    f"Protocols with non-method members don't support issubclass(). Non-method members: {listed}."
                )
        return ABCMeta.__subclasscheck__(cls, other)

    def __instancecheck__(cls, instance: Any) -> bool:
        if cls is Protocol:
            return type.__instancecheck__(cls, instance)
        structural = getattr(cls, "_is_protocol", False)
        if structural and not cls._is_runtime_protocol and not _asked_by_library():
            _refuse_check()
        if ABCMeta.__instancecheck__(cls, instance):
            return True
        return structural and all(_has_member(cls, instance, name) for name in cls.__protocol_attrs__)


def _has_member(protocol: Any, instance: Any, name: str) -> bool:
    from inspect import getattr_static

    found = getattr_static(instance, name, _has_member)
    return found is not _has_member and (found is not None or name in protocol.__non_callable_proto_members__)


def _class_has_member(candidate: type, name: str) -> bool:
    if not is_protocol(candidate):
        return class_attribute(candidate, name, None) is not None
    for base in candidate.__mro__:
        space = vars(base)
        if name in space:
            return space[name] is not None
        declared = space.get("__annotations__")
        if isinstance(declared, dict) and name in declared:
            return True
    return False


def _subclass_hook(cls: Any, other: type) -> Any:
    if vars(cls).get("_is_protocol") and all(_class_has_member(other, name) for name in cls.__protocol_attrs__):
        return True
    return NotImplemented


_by_members: Any = classmethod(_subclass_hook)


def _protocol_init(self: Any, *args: Any, **kwargs: Any) -> None:
    """Refuse to make a protocol, and pass a concrete subclass on to its real __init__."""
    cls = type(self)
    if cls._is_protocol:
        raise TypeError("Protocols cannot be instantiated")
    if cls.__init__ is _protocol_init:
        inits = [vars(base).get("__init__", _protocol_init) for base in cls.__mro__]
        cls.__init__ = next(init for init in inits if init is not _protocol_init)
        cls.__init__(self, *args, **kwargs)


class Protocol(Generic, metaclass=_ProtocolMeta):
    """The base of classes that describe what an object must have, whatever it inherits."""

    __slots__ = ()
    _is_protocol = True
    _is_runtime_protocol = False

    def __init_subclass__(cls, *args: Any, **kwargs: Any) -> None:
        super().__init_subclass__(*args, **kwargs)
        cls._is_protocol = vars(cls).get("_is_protocol") or any(base is Protocol for base in cls.__bases__)
        if "__subclasshook__" not in vars(cls):
            cls.__subclasshook__ = _by_members
        if cls._is_protocol and cls.__init__ is Protocol.__init__:
            cls.__init__ = _protocol_init


def runtime_checkable(cls: Any) -> Any:
    """Let isinstance() and issubclass() test for a protocol's members."""
    if not (issubclass(cls, Generic) and getattr(cls, "_is_protocol", False)):
        raise TypeError(f"@runtime_checkable can be only applied to protocol classes, got {cls!r}")
    data = set()
    for name in cls.__protocol_attrs__:
        try:
            if not callable(getattr(cls, name, None)):
                data.add(name)
        except Exception as error:
            raise TypeError(f"Failed to determine whether protocol member {name!r} is a method member") from error
    cls._is_runtime_protocol, cls.__non_callable_proto_members__ = True, data
    return cls


def is_protocol(tp: Any, /) -> bool:
    return isinstance(tp, type) and getattr(tp, "_is_protocol", False) and tp is not Protocol


def get_protocol_members(tp: Any, /) -> frozenset:
    if is_protocol(tp):
        return frozenset(tp.__protocol_attrs__)
    raise TypeError(f"{tp!r} is not a Protocol")
