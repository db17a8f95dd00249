"""Type hints. Most names are made on first use, so that importing this costs little."""

from __future__ import annotations

from _typing import (
    Generic,
    NoDefault,
    ParamSpec,
    ParamSpecArgs,
    ParamSpecKwargs,
    TypeAliasType,
    TypeVar,
    TypeVarTuple,
)
from _typing import caller_module as _caller_module

from _types import GenericAlias, NoneType, UnionType

from . import _aliases
from ._aliases import (
    _AnnotatedAlias,
    _BaseGenericAlias,
    _GenericAlias,
    _LiteralGenericAlias,
    _SpecialGenericAlias,
    _UnionGenericAlias,
)
from ._aliases import type_check as _type_check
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
    _SpecialForm,
)
from ._forms import cached as _cached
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


def _standard_alias(name: str) -> object:
    """Make the alias of a standard class, or return None if the name is not one."""
    homes = {
        "builtins": "Dict:2:dict FrozenSet:1:frozenset List:1:list Set:1:set Tuple:-1:tuple Type:1:type",
        "collections": "ChainMap:2: Counter:1: DefaultDict:2:defaultdict Deque:1:deque OrderedDict:2:",
        "collections.abc": """AbstractSet:1:Set AsyncGenerator:2: AsyncIterable:1: AsyncIterator:1: Awaitable:1:
            ByteString:0: Callable:2: Collection:1: Container:1: Coroutine:3: Generator:3: Hashable:0: ItemsView:2:
            Iterable:1: Iterator:1: KeysView:1: Mapping:2: MappingView:1: MutableMapping:2: MutableSequence:1:
            MutableSet:1: Reversible:1: Sequence:1: Sized:0: ValuesView:1:""",
        "contextlib": "AsyncContextManager:2:AbstractAsyncContextManager ContextManager:2:AbstractContextManager",
        "re": "Match:1: Pattern:1:",
    }
    for module, entries in homes.items():
        for entry in entries.split():
            if entry.startswith(name + ":"):
                _, arity, original = entry.split(":")
                origin = getattr(__import__(module, fromlist=["__name__"]), original or name)
                defaults: tuple = (bool | None,) if module == "contextlib" else ()
                if name.endswith("Generator"):
                    defaults = (NoneType,) * (int(arity) - 1)
                kind = {"Tuple": _aliases._TupleType, "Callable": _aliases._CallableType}.get(
                    name, _SpecialGenericAlias
                )
                return kind(origin, name, int(arity), defaults)
    return None


def __getattr__(name: str) -> object:
    made: object
    if name in ("Protocol", "runtime_checkable", "is_protocol", "get_protocol_members", "_ProtocolMeta"):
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

        made = getattr(_interfaces, name)
    elif name in ("T", "KT", "VT", "T_co", "V_co", "VT_co", "T_contra", "AnyStr"):
        choices = (bytes, str) if name == "AnyStr" else ()
        made = TypeVar(name, *choices, covariant=name.endswith("_co"), contravariant=name.endswith("_contra"))
    elif name not in __all__ or (made := _standard_alias(name)) is None:
        raise AttributeError(f"module 'typing' has no attribute {name!r}")
    return globals().setdefault(name, made)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


@_cached
def _union(form: _SpecialForm, given: Any) -> Any:
    if given == ():
        raise TypeError("Cannot take a Union of no types.")
    members: list = []
    for arg in _aliases.as_tuple(given):
        arg = _type_check(arg, "Union[arg, ...]: each arg must be a type.")
        members += arg.__args__ if isinstance(arg, (_UnionGenericAlias, UnionType)) else (arg,)
    members = _aliases.distinct(members)
    if len(members) == 1:
        return members[0]
    return _UnionGenericAlias(
        form, tuple(members), name="Optional" if len(members) == 2 and NoneType in members else None
    )


def _optional(form: _SpecialForm, given: Any) -> Any:
    return Union[_type_check(given, f"{form} requires a single type."), NoneType]


@_cached
def _qualifier(form: _SpecialForm, given: Any) -> Any:
    article = "a " if form in (Required, NotRequired, ReadOnly) else ""
    complaint = f"{form._name if article else form} accepts only {article}single type."
    kind = _aliases._UnpackGenericAlias if form is Unpack else _GenericAlias
    return kind(form, (_type_check(given, complaint, qualifiers=form in (ClassVar, Final)),))


def _literal(*given: Any) -> Any:
    values = [value for arg in given for value in (arg.__args__ if isinstance(arg, _LiteralGenericAlias) else (arg,))]
    try:
        values = [value for _, value in dict.fromkeys([(type(value), value) for value in values])]
    except TypeError:  # Unhashable values are allowed, and keep their repeats.
        pass
    return _LiteralGenericAlias(Literal, tuple(values))


def _annotated(*given: Any) -> Any:
    if len(given) < 2:
        raise TypeError("Annotated[...] should be used with at least two arguments (a type and an annotation).")
    if _aliases.is_variadic(given[0]):
        raise TypeError("Annotated[...] should not be used with an unpacked TypeVarTuple")
    return _AnnotatedAlias(_type_check(given[0], "Annotated[t, ...]: t must be a type.", qualifiers=True), given[1:])


@_cached
def _concatenate(form: _SpecialForm, given: Any) -> Any:
    if given == ():
        raise TypeError("Cannot take a Concatenate of no types.")
    *first, last = _aliases.as_tuple(given)
    if last is not ... and not isinstance(last, ParamSpec):
        raise TypeError("The last parameter to Concatenate should be a ParamSpec variable or ellipsis.")
    first = [_type_check(arg, "Concatenate[arg, ...]: each arg must be a type.") for arg in first]
    return _aliases._ConcatenateGenericAlias(form, (*first, last))


def _by_value_and_type(rule: Any) -> Any:
    remembered = _cached(rule, typed=True)
    return lambda form, given: remembered(*_aliases.as_tuple(given))


Union._rule, Optional._rule, Concatenate._rule = _union, _optional, _concatenate
Literal._rule, Annotated._rule = _by_value_and_type(_literal), _by_value_and_type(_annotated)
ClassVar._rule = Final._rule = Required._rule = NotRequired._rule = ReadOnly._rule = _qualifier
TypeGuard._rule = TypeIs._rule = Unpack._rule = _qualifier


def get_origin(tp: Any) -> Any:
    """Return the unsubscripted form of a hint, or None."""
    if isinstance(tp, (_BaseGenericAlias, GenericAlias, ParamSpecArgs, ParamSpecKwargs)):
        return Annotated if isinstance(tp, _AnnotatedAlias) else tp.__origin__
    return UnionType if isinstance(tp, UnionType) else Generic if tp is Generic else None


def get_args(tp: Any) -> tuple:
    """Return what a hint was subscripted with."""
    if not isinstance(tp, (_GenericAlias, GenericAlias, UnionType)):
        return ()
    if isinstance(tp, _AnnotatedAlias):
        return (tp.__origin__, *tp.__metadata__)
    if type(tp).__name__ == "_CallableGenericAlias":
        return _aliases._CallableGenericAlias._written(tp)  # type: ignore[arg-type]
    return tp.__args__


class NewType:
    """A distinct name for a type, which at run time returns its argument."""

    def __init__(self, name: str, tp: Any) -> None:
        self.__qualname__, self.__name__, self.__supertype__ = name, name.rpartition(".")[2], tp
        self.__module__ = _caller_module(default="__main__")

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
    shown = repr(arg)
    raise AssertionError(f"Expected code to be unreachable, but got: {shown[:100]}{'...' * (len(shown) > 100)}")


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
