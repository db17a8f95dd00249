"""Names for the built-in types, and the steps of a class statement as functions."""

from __future__ import annotations

import _types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

_BUILT_IN = [
    "AsyncGeneratorType",
    "BuiltinFunctionType",
    "BuiltinMethodType",
    "CapsuleType",
    "CellType",
    "ClassMethodDescriptorType",
    "CodeType",
    "CoroutineType",
    "EllipsisType",
    "FrameType",
    "FunctionType",
    "GeneratorType",
    "GenericAlias",
    "GetSetDescriptorType",
    "LambdaType",
    "MappingProxyType",
    "MemberDescriptorType",
    "MethodDescriptorType",
    "MethodType",
    "MethodWrapperType",
    "ModuleType",
    "NoneType",
    "NotImplementedType",
    "SimpleNamespace",
    "TracebackType",
    "UnionType",
    "WrapperDescriptorType",
]
__all__ = [name for name in _BUILT_IN if hasattr(_types, name)]
globals().update({name: getattr(_types, name) for name in __all__})
__all__ += ["DynamicClassAttribute", "coroutine", "get_original_bases", "new_class", "prepare_class", "resolve_bases"]

_CO_GENERATOR, _CO_COROUTINE, _CO_ITERABLE_COROUTINE = 0x20, 0x80, 0x100


def new_class(name: str, bases: Any = (), kwds: Any = None, exec_body: Any = None) -> Any:
    """Create a class as a class statement would, with exec_body filling its namespace."""
    actual = resolve_bases(bases)
    metaclass, namespace, keywords = prepare_class(name, actual, kwds)
    if exec_body is not None:
        exec_body(namespace)
    if actual is not bases:
        namespace["__orig_bases__"] = bases
    return metaclass(name, actual, namespace, **keywords)


def resolve_bases(bases: Any) -> Any:
    """Replace each base that is not a class by its __mro_entries__."""
    found: list = []
    replaced = False
    for base in bases:
        if isinstance(base, type) or not hasattr(base, "__mro_entries__"):
            found.append(base)
            continue
        entries = base.__mro_entries__(bases)
        if not isinstance(entries, tuple):
            raise TypeError("__mro_entries__ must return a tuple")
        found += entries
        replaced = True
    return tuple(found) if replaced else bases


def prepare_class(name: str, bases: Any = (), kwds: Any = None) -> tuple:
    """Return the metaclass, the namespace and the remaining keywords of a new class."""
    keywords = dict(kwds or ())
    metaclass = keywords.pop("metaclass", type(bases[0]) if bases else type)
    if isinstance(metaclass, type):
        metaclass = _calculate_meta(metaclass, bases)
    prepare = getattr(metaclass, "__prepare__", None)
    return metaclass, {} if prepare is None else prepare(name, bases, **keywords), keywords


def _calculate_meta(metaclass: type, bases: Any) -> type:
    for rival in map(type, bases):
        if issubclass(rival, metaclass):
            metaclass = rival
        elif not issubclass(metaclass, rival):
            raise TypeError(
                "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass "
                "of the metaclasses of all its bases"
            )
    return metaclass


def get_original_bases(cls: type, /) -> tuple:
    """Return the bases as the class statement wrote them."""
    if not isinstance(cls, type):
        raise TypeError(f"Expected an instance of type, not {type(cls).__name__!r}")
    return vars(cls).get("__orig_bases__", cls.__bases__)


def _accessor(function: Any, refusal: str) -> Any:
    if function is None:
        raise AttributeError(refusal)
    return function


class DynamicClassAttribute:
    """A property that, looked up on the class, leaves the answer to the metaclass's __getattr__."""

    def __init__(self, fget: Any = None, fset: Any = None, fdel: Any = None, doc: str | None = None) -> None:
        self.fget, self.fset, self.fdel = fget, fset, fdel
        self.overwrite_doc = doc is None
        self.__doc__ = doc or fget.__doc__
        self.__isabstractmethod__ = bool(getattr(fget, "__isabstractmethod__", False))

    def __get__(self, instance: Any, ownerclass: type | None = None) -> Any:
        if instance is not None:
            return _accessor(self.fget, "unreadable attribute")(instance)
        if not self.__isabstractmethod__:
            raise AttributeError
        return self

    def __set__(self, instance: Any, value: Any) -> None:
        _accessor(self.fset, "can't set attribute")(instance, value)

    def __delete__(self, instance: Any) -> None:
        _accessor(self.fdel, "can't delete attribute")(instance)

    def _derive(self, fget: Any, fset: Any, fdel: Any, doc: str | None) -> Self:
        derived = type(self)(fget, fset, fdel, doc or self.__doc__)
        derived.overwrite_doc = self.overwrite_doc
        return derived

    def getter(self, fget: Any) -> Self:
        return self._derive(fget, self.fset, self.fdel, fget.__doc__ if self.overwrite_doc else None)

    def setter(self, fset: Any) -> Self:
        return self._derive(self.fget, fset, self.fdel, None)

    def deleter(self, fdel: Any) -> Self:
        return self._derive(self.fget, self.fset, fdel, None)


class _GeneratorWrapper:
    """Makes any generator-like object awaitable."""

    def __init__(self, generator: Any) -> None:
        self._generator = generator
        for name in ("__name__", "__qualname__"):
            setattr(self, name, getattr(generator, name, None))

    def __getattr__(self, name: str) -> Any:
        if not name.startswith(("gi_", "cr_")):
            raise AttributeError(name)
        return getattr(self._generator, "gi_yieldfrom" if name == "cr_await" else "gi_" + name[3:])

    def __dir__(self) -> list[str]:
        passed = "cr_await cr_code cr_frame cr_running gi_code gi_frame gi_running gi_yieldfrom"
        return [*super().__dir__(), *passed.split()]

    def send(self, value: Any) -> Any:
        return self._generator.send(value)

    def throw(self, *error: Any) -> Any:
        return self._generator.throw(*error)

    def close(self) -> Any:
        return self._generator.close()

    def __next__(self) -> Any:
        return next(self._generator)

    def __iter__(self) -> Any:
        return self._generator if type(self._generator) is _types.GeneratorType else self

    __await__ = __iter__


def coroutine(func: Any) -> Any:
    """Make what a generator function returns awaitable."""
    if not callable(func):
        raise TypeError("types.coroutine() expects a callable")
    flags = func.__code__.co_flags if type(func) is _types.FunctionType else 0
    if flags & _CO_GENERATOR:
        func.__code__ = func.__code__.replace(co_flags=flags | _CO_ITERABLE_COROUTINE)
    if flags & (_CO_GENERATOR | _CO_COROUTINE):
        return func
    from collections import abc
    from functools import wraps

    @wraps(func)
    def awaitable(*args: Any, **kwargs: Any) -> Any:
        made = func(*args, **kwargs)
        if type(made) is _types.GeneratorType and made.gi_code.co_flags & _CO_ITERABLE_COROUTINE:
            return made
        plain = isinstance(made, abc.Generator) and not isinstance(made, abc.Coroutine)
        return _GeneratorWrapper(made) if plain else made

    return awaitable
