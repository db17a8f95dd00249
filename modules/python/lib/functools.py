"""Functions that act on functions."""

from __future__ import annotations

from _functools import _lru_cache_wrapper, cmp_to_key, partial, reduce
from collections import namedtuple

from _types import GenericAlias, MappingProxyType, MethodType, UnionType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__all__ = [
    "update_wrapper",
    "wraps",
    "WRAPPER_ASSIGNMENTS",
    "WRAPPER_UPDATES",
    "total_ordering",
    "cache",
    "cmp_to_key",
    "lru_cache",
    "reduce",
    "partial",
    "partialmethod",
    "singledispatch",
    "singledispatchmethod",
    "cached_property",
]

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__", "__type_params__")
WRAPPER_UPDATES = ("__dict__",)
_ABSENT = object()


def update_wrapper(
    wrapper: Any, wrapped: Any, assigned: Iterable[str] = WRAPPER_ASSIGNMENTS, updated: Iterable[str] = WRAPPER_UPDATES
) -> Any:
    """Give wrapper the name, documentation and attributes of wrapped."""
    for name in assigned:
        if (borrowed := getattr(wrapped, name, _ABSENT)) is not _ABSENT:
            setattr(wrapper, name, borrowed)
    for name in updated:
        getattr(wrapper, name).update(getattr(wrapped, name, {}))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(
    wrapped: Any, assigned: Iterable[str] = WRAPPER_ASSIGNMENTS, updated: Iterable[str] = WRAPPER_UPDATES
) -> Callable:
    """Return update_wrapper as a decorator."""
    return partial(update_wrapper, wrapped=wrapped, assigned=assigned, updated=updated)


def _derived_comparison(cls: type, name: str, known: str) -> Callable:
    same_side = name[2] == known[2]
    inclusive, known_inclusive = name[3] == "e", known[3] == "e"

    def compare(self: Any, other: Any) -> Any:
        answer = getattr(type(self), known)(self, other)
        if answer is NotImplemented:
            return answer
        if not same_side:
            answer = not answer
            if inclusive != known_inclusive:
                return answer
        return (answer or self == other) if inclusive else (answer and self != other)

    compare.__name__, compare.__qualname__, compare.__module__ = name, f"{cls.__qualname__}.{name}", cls.__module__
    return compare


def total_ordering(cls: Any) -> Any:
    """Fill in the ordering methods that a class lacks from one that it has."""
    names = ("__lt__", "__le__", "__gt__", "__ge__")
    defined = [name for name in names if getattr(cls, name, None) is not getattr(object, name)]
    if not defined:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in names:
        if name not in defined:
            setattr(cls, name, _derived_comparison(cls, name, defined[0]))
    return cls


_CacheInfo = namedtuple("CacheInfo", "hits misses maxsize currsize")  # type: ignore[name-match]


def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
    """Remember the results of a function's latest maxsize calls, or of all if it is None."""
    if callable(maxsize) and not isinstance(maxsize, int) and isinstance(typed, bool):
        return lru_cache(128, typed)(maxsize)
    if maxsize is not None:
        if not isinstance(maxsize, int):
            raise TypeError("Expected first argument to be an integer, a callable, or None")
        maxsize = max(maxsize, 0)

    def decorate(function: Callable) -> Any:
        cached = _lru_cache_wrapper(function, maxsize, typed, _CacheInfo)
        cached.cache_parameters = lambda: {"maxsize": maxsize, "typed": typed}
        return update_wrapper(cached, function)

    return decorate


def cache(user_function: Callable, /) -> Any:
    """Remember every result of a function."""
    return lru_cache(None)(user_function)


class partialmethod:
    """A method with some of its arguments already given."""

    __class_getitem__ = classmethod(GenericAlias)

    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        if not (callable(func) or hasattr(func, "__get__")):
            raise TypeError(f"{func!r} is not callable or a descriptor")
        if isinstance(func, partialmethod):
            func, args, keywords = func.func, func.args + args, func.keywords | keywords
        self.func, self.args, self.keywords = func, args, keywords

    def __repr__(self) -> str:
        shown = [*map(repr, (self.func, *self.args)), *[f"{key}={value!r}" for key, value in self.keywords.items()]]
        return f"{type(self).__module__}.{type(self).__qualname__}({', '.join(shown)})"

    def __get__(self, obj: Any, cls: type | None = None) -> Any:
        target = self.func
        if hasattr(target, "__get__") and not isinstance(target, partial):
            bound = target.__get__(obj, cls)
            if bound is not target:
                applied = partial(bound, *self.args, **self.keywords)
                if hasattr(bound, "__self__"):
                    applied.__self__ = bound.__self__
                return applied

        def method(receiver: Any, /, *args: Any, **keywords: Any) -> Any:
            return target(receiver, *self.args, *args, **(self.keywords | keywords))

        vars(method).update(__isabstractmethod__=self.__isabstractmethod__, __partialmethod__=self)
        return method if obj is None else MethodType(method, obj)

    @property
    def __isabstractmethod__(self) -> bool:
        return getattr(self.func, "__isabstractmethod__", False)


def _distance(cls: type, candidate: type) -> tuple:
    """Rank a registered class by where it stands among the ancestors of cls; lower is nearer.

    A virtual ancestor stands behind the last real one that implements it, and behind that one's abstract bases.
    """
    order = cls.__mro__
    if candidate in order:
        return order.index(candidate), 0
    last = max([position for position, base in enumerate(order) if issubclass(base, candidate)])
    for base in order[last].__bases__:
        if hasattr(base, "__abstractmethods__"):
            last = max(last, order.index(base))
    return last, 1


def _nearest(cls: type, registry: dict) -> Any:
    fitting = [known for known in registry if issubclass(cls, known)]
    fitting = [a for a in fitting if not any(b is not a and issubclass(b, a) for b in fitting)] or fitting
    best, *others = sorted(fitting, key=lambda known: _distance(cls, known))
    if others and _distance(cls, best) == _distance(cls, others[0]):
        raise RuntimeError(f"Ambiguous dispatch: {best} or {others[0]}")
    return registry[best]


def _dispatch_classes(annotation: Any) -> tuple | None:
    """Return the classes that a class or a union stands for, or None for anything else."""
    if isinstance(annotation, type):
        return (annotation,)
    if _is_union(annotation) and all(isinstance(member, type) for member in annotation.__args__):
        return annotation.__args__
    return None


def _is_union(annotation: Any) -> bool:
    return isinstance(annotation, UnionType) or type(annotation).__name__ == "_UnionGenericAlias"


def _annotated_classes(function: Any) -> tuple:
    if not getattr(function, "__annotations__", None):
        raise TypeError(
            f"Invalid first argument to `register()`: {function!r}. "
            "Use either `@register(some_class)` or plain `@register` on an annotated function."
        )
    from typing import get_type_hints

    name, annotation = next(iter(get_type_hints(function).items()))
    classes = _dispatch_classes(annotation)
    if classes is None:
        fault = "not all arguments are classes" if _is_union(annotation) else "is not a class"
        raise TypeError(f"Invalid annotation for {name!r}. {annotation!r} {fault}.")
    return classes


def singledispatch(func: Any) -> Any:
    """Make a function that chooses its implementation by the class of its first argument."""
    from abc import get_cache_token

    registry = {object: func}
    chosen: dict = {}
    token = get_cache_token()

    def dispatch(cls: type) -> Any:
        nonlocal token
        if token != get_cache_token():
            token = get_cache_token()
            chosen.clear()
        if (found := chosen.get(cls)) is None:
            found = chosen[cls] = registry[cls] if cls in registry else _nearest(cls, registry)
        return found

    def register(cls: Any, func: Any = None) -> Any:
        classes = _dispatch_classes(cls)
        if classes is None:
            if func is not None:
                raise TypeError(f"Invalid first argument to `register()`. {cls!r} is not a class or union type.")
            func, classes = cls, _annotated_classes(cls)
        elif func is None:
            return partial(register, cls)
        registry.update(dict.fromkeys(classes, func))
        chosen.clear()
        return func

    def generic(*args: Any, **kw: Any) -> Any:
        if args:
            return dispatch(args[0].__class__)(*args, **kw)
        raise TypeError(
            f"{getattr(func, '__name__', 'singledispatch function')} requires at least 1 positional argument"
        )

    vars(generic).update(
        register=register, dispatch=dispatch, registry=MappingProxyType(registry), _clear_cache=chosen.clear
    )
    return update_wrapper(generic, func)


class singledispatchmethod:
    """A method that chooses its implementation by the class of its first argument."""

    def __init__(self, func: Any) -> None:
        if not (callable(func) or hasattr(func, "__get__")):
            raise TypeError(f"{func!r} is not callable or a descriptor")
        self.func, self.dispatcher = func, singledispatch(func)

    def register(self, cls: Any, method: Any = None) -> Any:
        return self.dispatcher.register(cls, method)

    def __get__(self, obj: Any, cls: type | None = None) -> Any:
        def method(*args: Any, **kwargs: Any) -> Any:
            if args:
                return self.dispatcher.dispatch(args[0].__class__).__get__(obj, cls)(*args, **kwargs)
            name = getattr(self.func, "__name__", "singledispatchmethod method")
            raise TypeError(f"{name} requires at least 1 positional argument")

        vars(method).update(__isabstractmethod__=self.__isabstractmethod__, register=self.register)
        return update_wrapper(method, self.func)

    @property
    def __isabstractmethod__(self) -> bool:
        return getattr(self.func, "__isabstractmethod__", False)


class cached_property:
    """A property computed once, and then kept in the instance's __dict__."""

    __class_getitem__ = classmethod(GenericAlias)

    def __init__(self, func: Callable) -> None:
        self.func, self.__doc__, self.__module__ = func, func.__doc__, func.__module__
        self.attrname: str | None = None

    def __set_name__(self, owner: type, name: str) -> None:
        if self.attrname not in (None, name):
            raise TypeError(
                f"Cannot assign the same cached_property to two different names ({self.attrname!r} and {name!r})."
            )
        self.attrname = name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        if (name := self.attrname) is None:
            raise TypeError("Cannot use cached_property instance without calling __set_name__ on it.")
        store = getattr(instance, "__dict__", None)
        if store is None:
            raise TypeError(
                f"No '__dict__' attribute on {type(instance).__name__!r} instance to cache {name!r} property."
            )
        if name in store:
            return store[name]
        computed = self.func(instance)
        try:
            store[name] = computed
        except TypeError:
            raise TypeError(
                f"The '__dict__' attribute on {type(instance).__name__!r} instance does not support item assignment "
                f"for caching {name!r} property."
            ) from None
        return computed
