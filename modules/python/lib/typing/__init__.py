"""Type hints. Most names are made on first use, so that importing this costs little."""

from __future__ import annotations

from _types import GenericAlias

from ._forms import ANY as Any
from ._forms import NO_RETURN as NoReturn
from ._forms import SELF as Self
from ._forms import (
    Annotated,
    ClassVar,
    Concatenate,
    Final,
    ForwardRef,
    Literal,
    LiteralString,
    Never,
    NotRequired,
    Optional,
    ReadOnly,
    Required,
    TypeAlias,
    TypeGuard,
    TypeIs,
    Union,
    Unpack,
    _Final,
    _SpecialForm,
)
from ._forms import cached as _tp_cache
from ._forms import cleanups as _cleanups

__all__ = [
    "AbstractSet",
    "Annotated",
    "Any",
    "AnyStr",
    "AsyncContextManager",
    "AsyncGenerator",
    "AsyncIterable",
    "AsyncIterator",
    "Awaitable",
    "BinaryIO",
    "ByteString",
    "Callable",
    "ChainMap",
    "ClassVar",
    "Collection",
    "Concatenate",
    "Container",
    "ContextManager",
    "Coroutine",
    "Counter",
    "DefaultDict",
    "Deque",
    "Dict",
    "Final",
    "ForwardRef",
    "FrozenSet",
    "Generator",
    "Generic",
    "Hashable",
    "IO",
    "ItemsView",
    "Iterable",
    "Iterator",
    "KeysView",
    "List",
    "Literal",
    "LiteralString",
    "Mapping",
    "MappingView",
    "Match",
    "MutableMapping",
    "MutableSequence",
    "MutableSet",
    "NamedTuple",
    "Never",
    "NewType",
    "NoDefault",
    "NoReturn",
    "NotRequired",
    "Optional",
    "OrderedDict",
    "ParamSpec",
    "ParamSpecArgs",
    "ParamSpecKwargs",
    "Pattern",
    "Protocol",
    "ReadOnly",
    "Required",
    "Reversible",
    "Self",
    "Sequence",
    "Set",
    "Sized",
    "SupportsAbs",
    "SupportsBytes",
    "SupportsComplex",
    "SupportsFloat",
    "SupportsIndex",
    "SupportsInt",
    "SupportsRound",
    "TYPE_CHECKING",
    "Text",
    "TextIO",
    "Tuple",
    "Type",
    "TypeAlias",
    "TypeAliasType",
    "TypeGuard",
    "TypeIs",
    "TypeVar",
    "TypeVarTuple",
    "TypedDict",
    "Union",
    "Unpack",
    "ValuesView",
    "assert_never",
    "assert_type",
    "cast",
    "clear_overloads",
    "dataclass_transform",
    "final",
    "get_args",
    "get_origin",
    "get_overloads",
    "get_protocol_members",
    "get_type_hints",
    "is_protocol",
    "is_typeddict",
    "no_type_check",
    "no_type_check_decorator",
    "overload",
    "override",
    "reveal_type",
    "runtime_checkable",
]

TYPE_CHECKING = False
Text = str
_ASSERT_NEVER_REPR_MAX_LENGTH = 100
_ALIAS_CLASSES = (
    "_AnnotatedAlias",
    "_BaseGenericAlias",
    "_CallableGenericAlias",
    "_ConcatenateGenericAlias",
    "_GenericAlias",
    "_LiteralGenericAlias",
    "_SpecialGenericAlias",
    "_UnionGenericAlias",
    "_UnpackGenericAlias",
)
# The names under which packages know some functions of _aliases.
_HELPERS = {
    "_generic_class_getitem": "subscript_class",
    "_is_param_expr": "stands_for_parameters",
    "_type_check": "type_check",
    "_type_convert": "as_type",
    "_type_repr": "type_repr",
}


def __getattr__(name: str) -> object:
    made: object
    if name.startswith(("Generic", "NoDefault", "ParamSpec", "TypeAliasType", "TypeVar")) and name in __all__:
        import _typing

        made = getattr(_typing, name)
    elif name in ("get_args", "get_origin", *_ALIAS_CLASSES, *_HELPERS):
        from . import _aliases

        made = getattr(_aliases, _HELPERS.get(name, name))
    elif name in (
        "Protocol",
        "runtime_checkable",
        "is_protocol",
        "get_protocol_members",
        "_ProtocolMeta",
        "EXCLUDED_ATTRIBUTES",
    ):
        from . import _protocols

        made = getattr(_protocols, name)
    elif name in (
        "NamedTuple",
        "NamedTupleMeta",
        "TypedDict",
        "is_typeddict",
        "_TypedDictMeta",
        "_TypedDict",
        "_NamedTuple",
    ):
        from . import _records

        made = getattr(_records, name)
    elif name in ("get_type_hints", "no_type_check", "no_type_check_decorator", "_eval_type"):
        from . import _hints

        made = getattr(_hints, name)
    elif name in __all__ and name.startswith(("Supports", "IO", "TextIO", "BinaryIO")):
        from . import _interfaces

        made = _interfaces.interface(name)
    elif name in ("T", "KT", "VT", "T_co", "V_co", "VT_co", "T_contra", "AnyStr"):
        from _typing import TypeVar

        choices = (bytes, str) if name == "AnyStr" else ()
        made = TypeVar(name, *choices, covariant=name.endswith("_co"), contravariant=name.endswith("_contra"))
    elif name in __all__:
        from ._aliases import standard_alias

        made = standard_alias(name)
    else:
        raise AttributeError(f"module 'typing' has no attribute {name!r}")
    return globals().setdefault(name, made)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


class NewType:
    """A distinct name for a type, which at run time returns its argument."""

    def __init__(self, name: str, tp: Any) -> None:
        from _typing import caller_module

        self.__qualname__, self.__name__, self.__supertype__ = name, name.rpartition(".")[2], tp
        self.__module__ = caller_module(default="__main__")

    def __call__(self, value: Any, /) -> Any:
        return value

    def __mro_entries__(self, bases: tuple) -> tuple:
        def refuse(cls: type) -> None:
            new = cls.__name__
            raise TypeError(
                f"Cannot subclass an instance of NewType. Perhaps you were looking for: "
                f"`{new} = NewType({new!r}, {self.__name__})`"
            )

        return (type("NewType", (), {"__init_subclass__": refuse}),)

    def __repr__(self) -> str:
        return f"{self.__module__}.{self.__qualname__}"

    def __reduce__(self) -> str:
        return self.__qualname__

    def __or__(self, other: Any) -> Any:
        return Union[self, other]

    def __ror__(self, other: Any) -> Any:
        return Union[other, self]


def cast(typ: Any, val: Any) -> Any:
    """Return val, which a type checker takes to be a typ."""
    return val


def assert_type(val: Any, typ: Any, /) -> Any:
    """Return val, which a type checker confirms to be a typ."""
    return val


def assert_never(arg: Any, /) -> Any:
    """Fail, in code that a type checker finds unreachable."""
    shown, most = repr(arg), _ASSERT_NEVER_REPR_MAX_LENGTH
    raise AssertionError(f"Expected code to be unreachable, but got: {shown[:most]}{'...' * (len(shown) > most)}")


def reveal_type(obj: Any, /) -> Any:
    """Print the class of obj to standard error, and return obj."""
    import sys

    print(f"Runtime type is {type(obj).__name__!r}", file=sys.stderr)
    return obj


def _marked(target: Any, name: str) -> Any:
    try:
        setattr(target, name, True)
    except (AttributeError, TypeError):
        return target
    return target


def final(f: Any) -> Any:
    """Mark a class or method as not to be overridden."""
    return _marked(f, "__final__")


def override(method: Any, /) -> Any:
    """Mark a method as overriding one of a base class."""
    return _marked(method, "__override__")


def dataclass_transform(
    *,
    eq_default: bool = True,
    order_default: bool = False,
    kw_only_default: bool = False,
    frozen_default: bool = False,
    field_specifiers: tuple = (),
    **kwargs: Any,
) -> Any:
    """Mark a decorator, class or metaclass as making classes like dataclasses."""
    settings = dict(eq_default=eq_default, order_default=order_default, kw_only_default=kw_only_default)

    def mark(target: Any) -> Any:
        target.__dataclass_transform__ = dict(
            settings, frozen_default=frozen_default, field_specifiers=field_specifiers, kwargs=kwargs
        )
        return target

    return mark


_overloads: dict[tuple, dict] = {}


def _overload_dummy(*args: Any, **kwds: Any) -> Any:
    raise NotImplementedError(
        "You should not call an overloaded function. A series of @overload-decorated functions "
        "outside a stub module should always be followed by an implementation that is not @overload-ed."
    )


def overload(func: Any) -> Any:
    """Declare one signature of a function whose implementation follows."""
    plain = getattr(func, "__func__", func)
    if hasattr(plain, "__code__"):
        _overloads.setdefault((plain.__module__, plain.__qualname__), {})[plain.__code__.co_firstlineno] = func
    return _overload_dummy


def get_overloads(func: Any) -> list:
    """Return the overloads declared for a function."""
    plain = getattr(func, "__func__", func)
    return list(_overloads.get((plain.__module__, plain.__qualname__), {}).values())


def clear_overloads() -> None:
    _overloads.clear()
