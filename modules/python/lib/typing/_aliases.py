"""Subscripted generics, and the substitution of their type variables.

Most hints have no type variable, so _typing is imported only where one may be met.
"""

from __future__ import annotations

from _types import FunctionType, GenericAlias, NoneType, UnionType, loaded_module

from ._forms import Annotated, ClassVar, Final, ForwardRef, Union, Unpack, _Closed, _SpecialForm, cached

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__name__ = "typing"


def type_repr(value: Any) -> str:
    """Show a value as it appears between the brackets of a generic."""
    if isinstance(value, type) and not isinstance(value, GenericAlias):
        return f"{value.__module__}.{value.__qualname__}".removeprefix("builtins.")
    if isinstance(value, tuple):
        return f"[{', '.join(map(type_repr, value))}]"
    if isinstance(value, FunctionType):
        return value.__name__
    return "..." if value is ... else repr(value)


def as_tuple(value: Any) -> tuple:
    return value if isinstance(value, tuple) else (value,)


def as_type(value: Any, module: Any = None, qualifiers: bool = False) -> Any:
    """Turn None into its class, and a string into a forward reference."""
    if isinstance(value, str):
        return ForwardRef(value, module=module, is_class=qualifiers)
    return NoneType if value is None else value


def _is_protocol_itself(value: Any) -> bool:
    """Tell whether value is Protocol, or a package's stand-in that compares equal to it."""
    return isinstance(value, type) and value.__name__ == "Protocol" and value == _public("Protocol")


def _is_root(value: Any) -> bool:
    if not isinstance(value, type):
        return False
    return value.__module__ == "typing" if value.__name__ == "Generic" else _is_protocol_itself(value)


def type_check(
    value: Any, complaint: str, is_argument: bool = True, module: Any = None, qualifiers: bool = False
) -> Any:
    """Return value as a type, or refuse it. ClassVar[...] and Final pass only where qualifiers may."""
    value = as_type(value, module, qualifiers)
    if isinstance(value, _GenericAlias):
        origin = value.__origin__
        if _is_root(origin) or (not qualifiers and (origin is ClassVar or (origin is Final and is_argument))):
            raise TypeError(f"{value} is not valid as type argument")
    elif isinstance(value, _SpecialForm):
        if value._rule is not None and not (qualifiers and value in (ClassVar, Final)):
            raise TypeError(f"Plain {value} is not valid as type argument")
    elif _is_root(value):
        raise TypeError(f"Plain {value} is not valid as type argument")
    elif type(value) is tuple:
        raise TypeError(f"{complaint} Got {value!r:.100}.")
    return value


def stands_for_parameters(value: Any) -> bool:
    from _typing import ParamSpec

    return value is ... or isinstance(value, (tuple, list, ParamSpec, _ConcatenateGenericAlias))


def is_unpacked(value: Any) -> bool:
    return isinstance(value, _UnpackGenericAlias) or (isinstance(value, GenericAlias) and value.__unpacked__)


def is_variadic(value: Any) -> bool:
    """Tell whether value is *Ts."""
    if not isinstance(value, _UnpackGenericAlias):
        return False
    from _typing import TypeVarTuple

    return isinstance(value.__args__[0], TypeVarTuple)


def _unpacked_tuple(value: Any) -> tuple | None:
    return None if isinstance(value, type) else getattr(value, "__typing_unpacked_tuple_args__", None)


def unpacked_items(value: Any) -> tuple:
    """Return (a, b) for *tuple[a, b], and () for anything else."""
    return _unpacked_tuple(value) or ()


def spread(args: tuple) -> tuple:
    """Replace each *tuple[a, b] of fixed length by its items."""
    flat: list = []
    for arg in args:
        items = _unpacked_tuple(arg)
        flat += (arg,) if items is None or (items and items[-1] is ...) else items
    return tuple(flat)


def distinct(items: Iterable) -> list:
    """Drop repeats, from items that need not be hashable."""
    try:
        return list(dict.fromkeys(items))
    except TypeError:
        kept: list = []
        for item in items:
            if item not in kept:
                kept.append(item)
        return kept


def free_variables(args: Iterable, ordered: bool = False) -> tuple:
    """List the type variables within args. If ordered, those with defaults must come last."""
    found: list = []
    for arg in args:
        if isinstance(arg, type):
            continue
        if isinstance(arg, tuple):
            inner = free_variables(arg)
        elif not hasattr(arg, "__typing_subst__"):
            inner = getattr(arg, "__parameters__", ())
        else:
            inner = (arg,)
            if ordered and arg not in found:
                _check_default_order(arg, found)
        found += [variable for variable in inner if variable not in found]
    return tuple(found)


def _check_default_order(variable: Any, earlier: list) -> None:
    from _typing import TypeVarTuple

    if variable.has_default():
        if any(isinstance(other, TypeVarTuple) for other in earlier):
            raise TypeError("Type parameter with a default follows TypeVarTuple")
    elif any(other.has_default() for other in earlier):
        raise TypeError(f"Type parameter {variable!r} without a default follows type parameter with a default")


def _bind(owner: Any, args: tuple) -> tuple:
    """Return one argument for each type variable of owner."""
    for variable in owner.__parameters__:
        if prepare := getattr(variable, "__typing_prepare_subst__", None):
            args = prepare(owner, args)
    _check_count(owner, args, len(owner.__parameters__))
    return args


def _check_count(owner: Any, args: tuple, wanted: Any, least: bool = False) -> None:
    if not wanted:
        raise TypeError(f"{owner} is not a generic class")
    if len(args) != wanted:
        fault = "many" if len(args) > wanted else "few"
        raise TypeError(
            f"Too {fault} arguments for {owner}; actual {len(args)}, expected {'at least ' * least}{wanted}"
        )


@cached
def subscript_class(cls: Any, given: Any) -> _GenericAlias:
    from _typing import ParamSpec, TypeVar, TypeVarTuple

    args = tuple(map(as_type, as_tuple(given)))
    if _is_root(cls):
        if not args:
            raise TypeError(f"Parameter list to {cls.__qualname__}[...] cannot be empty")
        if not all(isinstance(arg, (TypeVar, ParamSpec)) or is_variadic(arg) for arg in args):
            raise TypeError(
                f"Parameters to {cls.__name__}[...] must all be type variables or parameter specification variables."
            )
        if len(set(args)) < len(args):
            raise TypeError(f"Parameters to {cls.__name__}[...] must all be unique")
        return _GenericAlias(cls, args)
    flat: list = []
    for arg, variable in zip(_bind(cls, args), cls.__parameters__):
        flat += arg if isinstance(variable, TypeVarTuple) else (arg,)
    return _GenericAlias(cls, tuple(flat))


def class_parameters(cls: type) -> tuple:
    """Find the type variables of a new subclass of Generic."""
    from _typing import Generic

    written = cls.__dict__.get("__orig_bases__")
    exempt = written is None and (cls.__name__ == "Protocol" or type(cls).__name__ == "_TypedDictMeta")
    if not exempt and Generic in (cls.__bases__ if written is None else written):
        raise TypeError("Cannot inherit from plain Generic")
    used = free_variables(written or (), ordered=True)
    declarations = [base for base in written or () if isinstance(base, _GenericAlias) and base.__origin__ is Generic]
    if not declarations:
        return used
    if len(declarations) > 1:
        raise TypeError("Cannot inherit from Generic[...] multiple times.")
    declared = declarations[0].__parameters__
    if missing := [str(variable) for variable in used if variable not in declared]:
        raise TypeError(
            f"Some type variables ({', '.join(missing)}) are not listed in Generic[{', '.join(map(str, declared))}]"
        )
    return declared


def _is_dunder(name: str) -> bool:
    return name[:2] == "__" == name[-2:]


def _subscript(base: Any, args: Any) -> tuple:
    """Return the pickling recipe for base[args]."""
    from operator import getitem

    return getitem, (base, args)


def _public(name: str) -> Any:
    import typing

    return getattr(typing, name)


class _BaseGenericAlias(_Closed):
    """Stands in for a class, to which it passes calls and ordinary attributes."""

    def __init__(self, origin: Any, name: str | None, callable: bool) -> None:
        self.__dict__.update(__origin__=origin, _name=name, _inst=callable, __slots__=None)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if not self._inst:
            raise TypeError(f"Type {self._name} cannot be instantiated; use {self.__origin__.__name__}() instead")
        made = self.__origin__(*args, **kwargs)
        try:
            made.__orig_class__ = self
        except Exception:
            return made
        return made

    def __mro_entries__(self, bases: tuple) -> tuple:
        from _typing import Generic

        entries = () if self.__origin__ in bases else (self.__origin__,)
        for later in bases[bases.index(self) + 1 :]:
            if isinstance(later, _BaseGenericAlias):
                return entries
            classes = (
                later.__mro_entries__(bases)
                if not isinstance(later, type) and hasattr(later, "__mro_entries__")
                else (later,)
            )
            if not isinstance(classes, tuple):
                raise TypeError("__mro_entries__ must return a tuple")
            if any(isinstance(each, type) and issubclass(each, Generic) for each in classes):
                return entries
        return (*entries, Generic)

    def __getattr__(self, name: str) -> Any:
        if name in ("__name__", "__qualname__"):
            return self._name or self.__origin__.__name__
        if _is_dunder(name) or "__origin__" not in self.__dict__:
            raise AttributeError(name)
        return getattr(self.__origin__, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if _is_dunder(name) or name in self.__dict__:
            object.__setattr__(self, name, value)
        else:
            setattr(self.__origin__, name, value)

    def __instancecheck__(self, obj: Any) -> bool:
        return self.__subclasscheck__(type(obj))

    def __subclasscheck__(self, cls: Any) -> bool:
        raise TypeError("Subscripted generics cannot be used with class and instance checks")

    def __dir__(self) -> list[str]:
        return list({*object.__dir__(self), *[name for name in dir(self.__origin__) if not _is_dunder(name)]})


class _GenericAlias(_BaseGenericAlias):
    """A generic with its arguments: List[int]."""

    def __init__(self, origin: Any, args: Any, *, inst: bool = True, name: str | None = None) -> None:
        super().__init__(origin, name, inst)
        args = as_tuple(args)
        self.__dict__.update(__args__=args, __parameters__=free_variables(args, _is_root(origin)))
        if not name:
            self.__dict__["__module__"] = origin.__module__

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, _GenericAlias):
            return self.__origin__ == other.__origin__ and self.__args__ == other.__args__
        return NotImplemented

    def __hash__(self) -> int:
        return hash((self.__origin__, self.__args__))

    @cached
    def __getitem__(self, given: Any) -> Any:
        if _is_root(self.__origin__):
            raise TypeError(f"Cannot subscript already-subscripted {self}")
        if not self.__parameters__:
            raise TypeError(f"{self} is not a generic class")
        values = _bind(self, spread(tuple(map(as_type, as_tuple(given)))))
        return self.copy_with(self._substitute(self.__args__, dict(zip(self.__parameters__, values))))

    def _substitute(self, args: tuple, values: dict) -> tuple:
        from _typing import TypeVarTuple

        done: list = []
        for old in args:
            new = old
            if isinstance(old, tuple):
                new = self._substitute(old, values)
            elif isinstance(old, type):
                pass
            elif hasattr(old, "__typing_subst__"):
                new = old.__typing_subst__(values[old])
            elif inner := getattr(old, "__parameters__", ()):
                new = old[tuple(x for v in inner for x in (values[v] if isinstance(v, TypeVarTuple) else (values[v],)))]
            flatten = is_variadic(old) or (isinstance(new, tuple) and isinstance(self, _CallableGenericAlias))
            done += new if flatten else (new,)
        return tuple(done)

    def copy_with(self, args: tuple) -> Any:
        return type(self)(self.__origin__, args, name=self._name, inst=self._inst)

    def __repr__(self) -> str:
        head = f"typing.{self._name}" if self._name else type_repr(self.__origin__)
        return f"{head}[{', '.join(map(type_repr, self.__args__)) or '()'}]"

    def __reduce__(self) -> tuple:
        args = self.__args__
        alone = len(args) == 1 and not isinstance(args[0], tuple)
        return _subscript(_public(self._name) if self._name else self.__origin__, args[0] if alone else args)

    def __mro_entries__(self, bases: tuple) -> tuple:
        from _typing import Generic

        origin = self.__origin__
        if isinstance(origin, _SpecialForm):
            raise TypeError(f"Cannot subclass {self!r}")
        if self._name:
            return super().__mro_entries__(bases)
        if origin is Generic:
            later = bases[bases.index(self) + 1 :]
            if any(map(_is_protocol_itself, bases)) or any(
                isinstance(b, _BaseGenericAlias) and b is not self for b in later
            ):
                return ()
        return (origin,)

    def __iter__(self) -> Any:
        return iter([Unpack[self]])


class _CallableGenericAlias(_GenericAlias):
    __iter__ = None

    def _written(self) -> tuple:
        *inputs, result = self.__args__
        return inputs[0] if len(inputs) == 1 and stands_for_parameters(inputs[0]) else inputs, result

    def __repr__(self) -> str:
        inputs, result = self._written()
        return (
            f"typing.Callable[{type_repr(tuple(inputs) if isinstance(inputs, list) else inputs)}, {type_repr(result)}]"
        )

    def __reduce__(self) -> tuple:
        return _subscript(_public("Callable"), self._written())


class _UnionGenericAlias(_GenericAlias):
    __iter__ = None

    def copy_with(self, args: tuple) -> Any:
        return Union[args]

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, (_UnionGenericAlias, UnionType)):
            return NotImplemented
        try:
            return set(self.__args__) == set(other.__args__)
        except TypeError:
            return len(self.__args__) == len(other.__args__) and all(arg in other.__args__ for arg in self.__args__)

    def __hash__(self) -> int:
        return hash(frozenset(self.__args__))

    def __repr__(self) -> str:
        others = [arg for arg in self.__args__ if arg is not NoneType]
        return f"typing.Optional[{type_repr(others[0])}]" if len(others) == 1 else super().__repr__()

    def __instancecheck__(self, obj: Any) -> bool:
        return any(isinstance(obj, arg) for arg in self.__args__)

    def __subclasscheck__(self, cls: Any) -> bool:
        return any(issubclass(cls, arg) for arg in self.__args__)

    def __reduce__(self) -> tuple:
        return _subscript(Union, self.__args__)


class _LiteralGenericAlias(_GenericAlias):
    def _typed_values(self) -> frozenset:
        return frozenset([(type(value), value) for value in self.__args__])

    def __eq__(self, other: Any) -> Any:
        return (
            self._typed_values() == other._typed_values() if isinstance(other, _LiteralGenericAlias) else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(self._typed_values())


class _ConcatenateGenericAlias(_GenericAlias):
    def copy_with(self, args: tuple) -> Any:
        *first, last = args
        if isinstance(last, (list, tuple)):
            return (*first, *last)
        return super().copy_with((*first, *last.__args__) if isinstance(last, _ConcatenateGenericAlias) else args)


class _UnpackGenericAlias(_GenericAlias):
    def __getitem__(self, given: Any) -> Any:
        return given if is_variadic(self) else super().__getitem__(given)

    @property
    def __typing_unpacked_tuple_args__(self) -> tuple | None:
        packed = self.__args__[0]
        if not isinstance(packed, (_GenericAlias, GenericAlias)):
            return None
        if packed.__origin__ is not tuple:
            raise TypeError("Unpack[...] must be used with a tuple type")
        return packed.__args__

    @property
    def __typing_is_unpacked_typevartuple__(self) -> bool:
        return is_variadic(self)


class _AnnotatedAlias(_GenericAlias):
    __iter__ = None

    def __init__(self, origin: Any, metadata: tuple) -> None:
        if isinstance(origin, _AnnotatedAlias):
            origin, metadata = origin.__origin__, origin.__metadata__ + metadata
        super().__init__(origin, (origin,), name="Annotated")
        self.__metadata__ = metadata

    def copy_with(self, args: tuple) -> Any:
        return _AnnotatedAlias(args[0], self.__metadata__)

    def __repr__(self) -> str:
        return f"typing.Annotated[{', '.join([type_repr(self.__origin__), *map(repr, self.__metadata__)])}]"

    def __reduce__(self) -> tuple:
        return _subscript(Annotated, (self.__origin__, *self.__metadata__))

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, _AnnotatedAlias):
            return (self.__origin__, self.__metadata__) == (other.__origin__, other.__metadata__)
        return NotImplemented

    def __hash__(self) -> int:
        return hash((self.__origin__, self.__metadata__))

    def __mro_entries__(self, bases: tuple) -> tuple:
        return (self.__origin__,)


class _SpecialGenericAlias(_BaseGenericAlias):
    """A standard class under its name in typing, without arguments yet: List."""

    __iter__ = None

    def __init__(self, origin: type, name: str, arity: int, defaults: tuple = ()) -> None:
        super().__init__(origin, name, name not in ("Dict", "FrozenSet", "List", "Set", "Tuple", "Type"))
        self.__dict__.update(_nparams=arity, _defaults=defaults, __doc__=f"A generic version of {type_repr(origin)}.")

    @cached
    def __getitem__(self, given: Any) -> Any:
        args = tuple([type_check(arg, "Parameters to generic types must be types.") for arg in as_tuple(given)])
        required = self._nparams - len(self._defaults)
        if len(args) < required:
            _check_count(self, args, required, bool(self._defaults))
        args += self._defaults[len(args) - required :]
        _check_count(self, args, self._nparams)
        return self.copy_with(args)

    def copy_with(self, args: tuple) -> Any:
        return _GenericAlias(self.__origin__, args, name=self._name, inst=self._inst)

    def __repr__(self) -> str:
        return f"typing.{self._name}"

    def __subclasscheck__(self, cls: Any) -> bool:
        if isinstance(cls, _GenericAlias):
            return super().__subclasscheck__(cls)
        return issubclass(cls.__origin__ if isinstance(cls, _SpecialGenericAlias) else cls, self.__origin__)

    def __reduce__(self) -> str:
        return self._name


class _TupleType(_SpecialGenericAlias):
    @cached
    def __getitem__(self, given: Any) -> Any:
        args = as_tuple(given)
        endless = len(args) > 1 and args[-1] is ...
        complaint = "Tuple[t, ...]: t must be a type." if endless else "Tuple[t0, t1, ...]: each t must be a type."
        return self.copy_with(tuple([type_check(arg, complaint) for arg in args]))


class _ByteStringType(_SpecialGenericAlias):
    def __instancecheck__(self, obj: Any) -> bool:
        import warnings

        warnings.warn("'typing.ByteString' is deprecated and slated for removal in Python 3.17", DeprecationWarning, 2)
        return super().__instancecheck__(obj)


class _CallableType(_SpecialGenericAlias):
    def __getitem__(self, given: Any) -> Any:
        if not isinstance(given, tuple) or len(given) != 2:
            raise TypeError("Callable must be used as Callable[[arg, ...], result].")
        return self._apply(tuple(given[0]) if isinstance(given[0], list) else given[0], given[1])

    @cached
    def _apply(self, inputs: Any, result: Any) -> Any:
        result = type_check(result, "Callable[args, result]: result must be a type.")
        return self.copy_with((*map(as_type, as_tuple(inputs)), result))

    def copy_with(self, args: tuple) -> Any:
        return _CallableGenericAlias(self.__origin__, args, name=self._name)


# The standard classes by module. Each has its number of parameters, and its own name if that differs.
_STANDARD = {
    "builtins": " Dict:2:dict FrozenSet:1:frozenset List:1:list Set:1:set Tuple:-1:tuple Type:1:type ",
    "collections": " ChainMap:2: Counter:1: DefaultDict:2:defaultdict Deque:1:deque OrderedDict:2: ",
    "collections.abc": " AbstractSet:1:Set AsyncGenerator:2: AsyncIterable:1: AsyncIterator:1: Awaitable:1: "
    "ByteString:0: Callable:2: Collection:1: Container:1: Coroutine:3: Generator:3: Hashable:0: ItemsView:2: "
    "Iterable:1: Iterator:1: KeysView:1: Mapping:2: MappingView:1: MutableMapping:2: MutableSequence:1: "
    "MutableSet:1: Reversible:1: Sequence:1: Sized:0: ValuesView:1: ",
    "contextlib": " AsyncContextManager:2:AbstractAsyncContextManager ContextManager:2:AbstractContextManager ",
    "re": " Match:1: Pattern:1: ",
}
# The namespace of builtins is made only if someone looks into it.
_BUILT_IN = {cls.__name__: cls for cls in (dict, frozenset, list, set, tuple, type)}


def standard_alias(name: str) -> object:
    """Make the alias of a standard class."""
    for module, entries in _STANDARD.items():
        if entry := entries.partition(f" {name}:")[2].partition(" ")[0]:
            arity, original = entry.split(":")
            origin = _BUILT_IN.get(original) or getattr(__import__(module, fromlist=["__name__"]), original or name)
            defaults: tuple = (bool | None,) if module == "contextlib" else ()
            if name.endswith("Generator"):
                defaults = (NoneType,) * (int(arity) - 1)
            kinds = {"ByteString": _ByteStringType, "Callable": _CallableType, "Tuple": _TupleType}
            return kinds.get(name, _SpecialGenericAlias)(origin, name, int(arity), defaults)
    raise AttributeError(f"module 'typing' has no attribute {name!r}")


def get_origin(tp: Any) -> Any:
    """Return the unsubscripted form of a hint, or None."""
    if isinstance(tp, _AnnotatedAlias):
        return Annotated
    if isinstance(tp, (_BaseGenericAlias, GenericAlias)):
        return tp.__origin__
    if isinstance(tp, UnionType):
        return UnionType
    if (variables := loaded_module("_typing")) is None:
        return None
    return tp.__origin__ if isinstance(tp, variables._Component) else tp if tp is variables.Generic else None


def get_args(tp: Any) -> tuple:
    """Return what a hint was subscripted with."""
    if not isinstance(tp, (_GenericAlias, GenericAlias, UnionType)):
        return ()
    if isinstance(tp, _AnnotatedAlias):
        return (tp.__origin__, *tp.__metadata__)
    if type(tp).__name__ == "_CallableGenericAlias":
        return _CallableGenericAlias._written(tp)  # type: ignore[arg-type]
    return tp.__args__
