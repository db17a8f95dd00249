"""The evaluation of annotations that are, or contain, strings."""

from __future__ import annotations

import sys

import _types
from _types import GenericAlias, UnionType

from ._aliases import _AnnotatedAlias, _CallableGenericAlias, _GenericAlias, as_type, type_check
from ._forms import ForwardRef, NotRequired, ReadOnly, Required, Unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "typing"


def _globals_of(module: Any, default: Any) -> Any:
    return getattr(sys.modules.get(module), "__dict__", default)


def given_type_params(type_params: Any, function: str) -> Any:
    if type_params is not ...:
        return type_params
    import warnings

    message = (
        f"Failing to pass a value to the 'type_params' parameter of {function!r} is deprecated, "
        "as it leads to incorrect "
        f"behaviour when calling {function} on a stringified annotation that references a PEP 695 type parameter. "
        "It will be disallowed in Python 3.15."
    )
    warnings.warn(message, DeprecationWarning, 3)
    return ()


def evaluate_reference(reference: Any, outer: Any, inner: Any, type_params: tuple, pending: frozenset) -> Any:
    text = reference.__forward_arg__
    if text in pending:
        return reference
    if reference.__forward_evaluated__ and inner is outer:
        return reference.__forward_value__
    if outer is None:
        outer = {} if inner is None else inner
    inner = outer if inner is None else inner
    if reference.__forward_module__ is not None:
        outer = _globals_of(reference.__forward_module__, outer)
    in_class = reference.__forward_is_class__
    if type_params:
        visible = {each.__name__: each for each in type_params if not (in_class and each.__name__ in outer)}
        outer, inner = {**outer, **visible}, {name: inner[name] for name in inner if name not in visible}
    value = eval(reference.__forward_code__, outer, inner)
    value = type_check(
        value, "Forward references must evaluate to types.", reference.__forward_is_argument__, qualifiers=in_class
    )
    reference.__forward_value__ = _eval_type(value, outer, inner, type_params, recursive_guard=pending | {text})
    reference.__forward_evaluated__ = True
    return reference.__forward_value__


def _map_arguments(hint: Any, change: Callable) -> Any:
    """Return hint with change applied to each of its arguments."""
    if not isinstance(hint, (_GenericAlias, GenericAlias, UnionType)):
        return hint
    args = tuple(map(change, hint.__args__))
    if args == hint.__args__:
        return hint
    if isinstance(hint, UnionType):
        from functools import reduce

        return reduce(lambda left, right: left | right, args)
    return GenericAlias(hint.__origin__, args) if isinstance(hint, GenericAlias) else hint.copy_with(args)


def _eval_type(
    t: Any, globalns: Any, localns: Any, type_params: Any = ..., *, recursive_guard: frozenset = frozenset()
) -> Any:
    type_params = given_type_params(type_params, "typing._eval_type")
    if isinstance(t, ForwardRef):
        return evaluate_reference(t, globalns, localns, type_params, recursive_guard)
    if isinstance(t, GenericAlias):
        args = tuple([ForwardRef(arg) if isinstance(arg, str) else arg for arg in t.__args__])
        if type(t).__name__ == "_CallableGenericAlias":
            args = _CallableGenericAlias._written(GenericAlias(t.__origin__, args))
        t = Unpack[t.__origin__[args]] if t.__unpacked__ else t.__origin__[args]
    return _map_arguments(
        t, lambda arg: _eval_type(arg, globalns, localns, type_params, recursive_guard=recursive_guard)
    )


def _without_extras(hint: Any) -> Any:
    if isinstance(hint, _AnnotatedAlias) or getattr(hint, "__origin__", None) in (Required, NotRequired, ReadOnly):
        return _without_extras(hint.__args__[0])
    return _map_arguments(hint, _without_extras)


def _evaluate_all(owner: Any, annotations: Any, outer: Any, inner: Any) -> dict:
    in_class, in_function = isinstance(owner, type), not isinstance(owner, (type, _types.ModuleType))
    type_params = getattr(owner, "__type_params__", ())
    hints = {}
    for name, hint in annotations.items():
        hint = ForwardRef(hint, in_function, is_class=in_class) if isinstance(hint, str) else as_type(hint)
        hints[name] = _eval_type(hint, outer, inner, type_params)
    return hints


def get_type_hints(obj: Any, globalns: Any = None, localns: Any = None, include_extras: bool = False) -> dict:
    """Return the annotations of a module, class or function, with strings evaluated."""
    hints: dict = {}
    if getattr(obj, "__no_type_check__", None):
        return hints
    if isinstance(obj, type):
        for base in obj.__mro__[::-1]:
            own = vars(base).get("__annotations__")
            if not own or isinstance(own, _types.GetSetDescriptorType):
                continue
            outer = _globals_of(base.__module__, {}) if globalns is None else globalns
            inner = dict(vars(base)) if localns is None else localns
            if globalns is None and localns is None:  # The module's names hide the class's.
                outer, inner = inner, outer
            hints |= _evaluate_all(base, own, outer, inner)
    elif (own := getattr(obj, "__annotations__", None)) is not None:
        if globalns is None:
            source = obj
            while hasattr(source, "__wrapped__"):
                source = source.__wrapped__
            globalns = vars(obj) if isinstance(obj, _types.ModuleType) else getattr(source, "__globals__", {})
        hints = _evaluate_all(obj, own, globalns, globalns if localns is None else localns)
    elif not isinstance(
        obj,
        (
            _types.FunctionType,
            _types.BuiltinFunctionType,
            _types.MethodType,
            _types.ModuleType,
            _types.WrapperDescriptorType,
            _types.MethodWrapperType,
            _types.MethodDescriptorType,
        ),
    ):
        raise TypeError(f"{obj!r} is not a module, class, method, or function.")
    return hints if include_extras else {name: _without_extras(hint) for name, hint in hints.items()}


def no_type_check(arg: Any) -> Any:
    """Mark a function, or a class with what is defined in it, as having annotations that are not hints."""
    for name in dir(arg) if isinstance(arg, type) else ():
        member = getattr(arg, name)
        member = member.__func__ if isinstance(member, _types.MethodType) else member
        if isinstance(member, (type, _types.FunctionType)) and member.__module__ == arg.__module__:
            if member.__qualname__ == f"{arg.__qualname__}.{member.__name__}":
                no_type_check(member)
    try:
        arg.__no_type_check__ = True
    except TypeError:
        return arg
    return arg


def no_type_check_decorator(decorator: Callable) -> Callable:
    """Deprecated: make a decorator also apply no_type_check."""
    import warnings
    from functools import wraps

    warnings._deprecated("typing.no_type_check_decorator", remove=(3, 15))
    return wraps(decorator)(lambda *args, **kwds: no_type_check(decorator(*args, **kwds)))
