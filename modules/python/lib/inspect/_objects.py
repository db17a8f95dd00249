"""What kind of thing an object is, and what its members are."""

from __future__ import annotations

import sys
from functools import partial, partialmethod

import _types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "inspect"

CO_OPTIMIZED, CO_NEWLOCALS, CO_VARARGS, CO_VARKEYWORDS, CO_NESTED, CO_GENERATOR = 1, 2, 4, 8, 16, 32
CO_NOFREE, CO_COROUTINE, CO_ITERABLE_COROUTINE, CO_ASYNC_GENERATOR = 64, 128, 256, 512
TPFLAGS_IS_ABSTRACT = 1 << 20
_ABSENT: Any = object()
_COROUTINE_MARK = object()


def _is_a(name: str, kind: Any) -> Callable:
    def predicate(object: Any) -> bool:
        return isinstance(object, kind)

    predicate.__name__ = predicate.__qualname__ = name
    return predicate


isasyncgen = _is_a("isasyncgen", _types.AsyncGeneratorType)
isbuiltin = _is_a("isbuiltin", _types.BuiltinFunctionType)
isclass = _is_a("isclass", type)
iscode = _is_a("iscode", _types.CodeType)
iscoroutine = _is_a("iscoroutine", _types.CoroutineType)
isframe = _is_a("isframe", _types.FrameType)
isfunction = _is_a("isfunction", _types.FunctionType)
isgenerator = _is_a("isgenerator", _types.GeneratorType)
isgetsetdescriptor = _is_a("isgetsetdescriptor", _types.GetSetDescriptorType)
ismemberdescriptor = _is_a("ismemberdescriptor", _types.MemberDescriptorType)
ismethod = _is_a("ismethod", _types.MethodType)
ismethodwrapper = _is_a("ismethodwrapper", _types.MethodWrapperType)
ismodule = _is_a("ismodule", _types.ModuleType)
istraceback = _is_a("istraceback", _types.TracebackType)


def isdatadescriptor(object: Any) -> bool:
    return not isclass(object) and (hasattr(type(object), "__set__") or hasattr(type(object), "__delete__"))


def ismethoddescriptor(object: Any) -> bool:
    plain = isinstance(object, (type, _types.MethodType, _types.FunctionType, partial))
    return not plain and hasattr(type(object), "__get__") and not isdatadescriptor(object)


def isroutine(object: Any) -> bool:
    return any(test(object) for test in (isbuiltin, isfunction, ismethod, ismethoddescriptor, ismethodwrapper))


def isabstract(object: Any) -> bool:
    if not (isclass(object) and hasattr(type(object), "_abc_caches_clear")):
        return False
    from _abc import abstract_names

    return bool(
        vars(object)["__abstractmethods__"] if "__abstractmethods__" in vars(object) else abstract_names(object)
    )


def _core(function: Any) -> Any:
    """Look through bound methods and partial applications."""
    while True:
        if isinstance(getattr(function, "__partialmethod__", None), partialmethod):
            function = function.__partialmethod__.func
        elif isinstance(function, (partial, _types.MethodType)):
            function = function.func if isinstance(function, partial) else function.__func__
        else:
            return function


def _has_flag(function: Any, flag: int) -> bool:
    code = getattr(_core(function), "__code__", None)
    return code is not None and iscode(code) and bool(code.co_flags & flag)


def isgeneratorfunction(obj: Any) -> bool:
    return _has_flag(obj, CO_GENERATOR)


def isasyncgenfunction(obj: Any) -> bool:
    return _has_flag(obj, CO_ASYNC_GENERATOR)


def iscoroutinefunction(obj: Any) -> bool:
    return _has_flag(obj, CO_COROUTINE) or getattr(_core(obj), "_is_coroutine_mark", None) is _COROUTINE_MARK


def markcoroutinefunction(func: Any) -> Any:
    """Make iscoroutinefunction accept a plain function that returns a coroutine."""
    marked = getattr(func, "__func__", func)
    marked._is_coroutine_mark = _COROUTINE_MARK
    return marked


def isawaitable(object: Any) -> bool:
    if isgenerator(object):
        return bool(object.gi_code.co_flags & CO_ITERABLE_COROUTINE)
    return getattr(type(object), "__await__", None) is not None


def getmro(cls: type) -> tuple:
    return cls.__mro__


def _members(owner: Any, predicate: Any, read: Callable) -> list[tuple]:
    from types import DynamicClassAttribute

    spaces = [vars(base) for base in owner.__mro__] if isclass(owner) else []
    dynamic = [
        name for space in spaces[1:] for name, value in space.items() if isinstance(value, DynamicClassAttribute)
    ]
    found = []
    for name in sorted({*dir(owner), *dynamic}):
        value = read(owner, name, _ABSENT)
        if value is _ABSENT:
            value = next((space[name] for space in spaces if name in space), _ABSENT)
        if value is not _ABSENT and (not predicate or predicate(value)):
            found.append((name, value))
    return found


def getmembers(object: Any, predicate: Any = None) -> list[tuple]:
    """List an object's attributes as (name, value), by name."""
    return _members(object, predicate, getattr)


def getmembers_static(object: Any, predicate: Any = None) -> list[tuple]:
    return _members(object, predicate, getattr_static)


def _in_class(cls: Any, name: str) -> Any:
    return _types.class_attribute(cls, name, _ABSENT)


def getattr_static(obj: Any, attr: str, default: Any = _ABSENT) -> Any:
    """Find an attribute without running descriptors, __getattr__ or __getattribute__."""
    inherited = _in_class(type(obj), attr)
    if issubclass(type(obj), type):
        own = _in_class(obj, attr)
    else:
        holder = _in_class(type(obj), "__dict__")
        genuine = type(holder) in (_types.GetSetDescriptorType, _types.MemberDescriptorType)
        own = dict.get(holder.__get__(obj), attr, _ABSENT) if genuine else _ABSENT
        kind = type(inherited)
        if _in_class(kind, "__get__") is not _ABSENT and (
            _in_class(kind, "__set__") is not _ABSENT or _in_class(kind, "__delete__") is not _ABSENT
        ):
            return inherited
    for found in (own, inherited, default):
        if found is not _ABSENT:
            return found
    raise AttributeError(attr)


def unwrap(func: Any, *, stop: Any = None) -> Any:
    """Follow __wrapped__ to its end, or until stop accepts a wrapper."""
    current = func
    for _ in range(sys.getrecursionlimit()):
        if isinstance(current, type) or not hasattr(current, "__wrapped__") or (stop and stop(current)):
            return current
        current = current.__wrapped__
    raise ValueError(f"wrapper loop when unwrapping {func!r}")


def get_annotations(obj: Any, *, globals: Any = None, locals: Any = None, eval_str: bool = False) -> dict:
    """Return a copy of the annotations of a callable, class or module."""
    if not (callable(obj) or ismodule(obj)):
        raise TypeError(f"{obj!r} is not a module, class, or callable.")
    found = vars(obj).get("__annotations__") if isclass(obj) else getattr(obj, "__annotations__", None)
    if found is None or isgetsetdescriptor(found):
        return {}
    if not isinstance(found, dict):
        raise ValueError(f"{obj!r}.__annotations__ is neither a dict nor None")
    if not eval_str:
        return dict(found)
    if globals is None:
        home = sys.modules.get(obj.__module__) if isclass(obj) else obj if ismodule(obj) else None
        globals = vars(home) if home else getattr(unwrap(_core(unwrap(obj))), "__globals__", {})
    names = {each.__name__: each for each in getattr(obj, "__type_params__", ())}
    names.update((vars(obj) if isclass(obj) else {}) if locals is None else locals)
    return {name: eval(hint, globals, names) if isinstance(hint, str) else hint for name, hint in found.items()}


def cleandoc(doc: str) -> str:
    """Remove a docstring's margin, and the blank lines around it."""
    first, *rest = doc.expandtabs().split("\n")
    margin = min([len(line) - len(line.lstrip(" ")) for line in rest if line.strip(" ")], default=0)
    return "\n".join([first.lstrip(" "), *[line[margin:] for line in rest]]).strip("\n")


def _overridden(value: Any) -> list:
    """List what a class, method or property inherits its documentation from."""
    if isclass(value):
        return list(value.__mro__[1:-1])
    function: Any = value.fget if isinstance(value, property) else value
    *path, name = function.__qualname__.split(".")
    name = getattr(value, "__name__", name) if isinstance(value, property) else name
    owner: Any = sys.modules.get(function.__module__)
    for part in path:
        owner = getattr(owner, part, None)
    if ismethod(value):
        owner = value.__self__ if isclass(value.__self__) else type(value.__self__)
    return [getattr(base, name) for base in owner.__mro__ if hasattr(base, name)]


def getdoc(object: Any) -> str | None:
    """Return an object's docstring, cleaned, or the one that it inherits."""
    try:
        doc = object.__doc__
        if doc is None and ismemberdescriptor(object):
            slots = getattr(object.__objclass__, "__slots__", None)
            doc = slots.get(object.__name__) if isinstance(slots, dict) else None
        elif doc is None:
            doc = next((each.__doc__ for each in _overridden(object) if each.__doc__ is not None), None)
    except (AttributeError, TypeError):
        return None
    return cleandoc(doc) if isinstance(doc, str) else None
