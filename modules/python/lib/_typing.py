"""Type parameters and type aliases: what the syntax for generics needs, without the rest of typing."""

from __future__ import annotations

import sys

from _types import GenericAlias, unite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"


def _aliases() -> Any:
    import typing._aliases

    return typing._aliases


def _union(left: Any, right: Any) -> Any:
    from typing import Union

    return Union[left, right]


def caller_module(depth: int = 1, default: Any = None) -> Any:
    """Name the module of the caller's caller, or of one further out."""
    try:
        return sys._getframe(depth + 1).f_globals.get("__name__", default)
    except ValueError:
        return default


class _Sealed:
    """A base whose direct subclasses can be neither subclassed nor, in their declared fields, changed."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        for base in cls.__bases__:
            if issubclass(base, _Sealed) and base.__name__[0] != "_":
                raise TypeError(f"type 'typing.{base.__name__}' is not an acceptable base type")

    def __setattr__(self, name: str, value: Any) -> None:
        fields = "__name__", "__covariant__", "__contravariant__", "__infer_variance__", "__origin__"
        if name in fields and hasattr(self, name):
            raise AttributeError("readonly attribute")
        object.__setattr__(self, name, value)

    def __mro_entries__(self, bases: tuple) -> tuple:
        raise TypeError(f"Cannot subclass an instance of {type(self).__name__}")


class NoDefaultType(_Sealed):
    """The type of NoDefault."""

    __slots__ = ()

    def __new__(cls) -> Any:
        return NoDefault

    def __repr__(self) -> str:
        return "typing.NoDefault"

    def __reduce__(self) -> str:
        return "NoDefault"


NoDefault = object.__new__(NoDefaultType)


class _Named(_Sealed):
    def __reduce__(self) -> str:
        return self.__name__

    def _lazy(self, field: str) -> Any:
        """Return a field's value, evaluating it the first time if the syntax deferred it."""
        state = self.__dict__
        if field not in state:
            state[field] = state[field + "_thunk"]()
        return state[field]


class _Parameter(_Named):
    def _declare(self, name: str, default: Any) -> None:
        if not isinstance(name, str):
            raise TypeError(f"{type(self).__name__.lower()}() argument 'name' must be str, not {type(name).__name__}")
        state = self.__dict__
        state["__name__"], state["_default"], state["__module__"] = name, default, caller_module(2)

    @property
    def __default__(self) -> Any:
        return self._lazy("_default")

    def has_default(self) -> bool:
        return self.__dict__.get("_default") is not NoDefault


class _Variant(_Parameter):
    def _vary(self, bound: Any, covariant: Any, contravariant: Any, inferred: Any) -> None:
        if covariant and contravariant:
            raise ValueError("Bivariant types are not supported.")
        if inferred and (covariant or contravariant):
            raise ValueError("Variance cannot be specified with infer_variance.")
        state = self.__dict__
        state["__covariant__"], state["__contravariant__"] = bool(covariant), bool(contravariant)
        state["__infer_variance__"] = bool(inferred)
        state["_bound"] = None if bound is None else _aliases().type_check(bound, "Bound must be a type.")

    @property
    def __bound__(self) -> Any:
        return self._lazy("_bound")

    def __repr__(self) -> str:
        sign = "+" if self.__covariant__ else "-" if self.__contravariant__ else "~"
        return self.__name__ if self.__infer_variance__ else sign + self.__name__

    def __or__(self, other: Any) -> Any:
        return _union(self, other)

    def __ror__(self, other: Any) -> Any:
        return _union(other, self)


class TypeVar(_Variant):
    """A type variable."""

    def __init__(
        self,
        name: str,
        *constraints: Any,
        bound: Any = None,
        default: Any = NoDefault,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> None:
        self._declare(name, default)
        self.__dict__["_constraints"] = constraints
        self._vary(bound, covariant, contravariant, infer_variance)
        if len(constraints) == 1:
            raise TypeError("A single constraint is not allowed")
        if constraints and bound is not None:
            raise TypeError("Constraints cannot be combined with bound=...")

    @property
    def __constraints__(self) -> tuple:
        return self._lazy("_constraints")

    def __typing_subst__(self, arg: Any) -> Any:
        checked = _aliases().type_check(arg, "Parameters to generic types must be types.")
        if _aliases().is_unpacked(checked):
            raise TypeError(f"{checked} is not valid as type argument")
        return checked

    def __typing_prepare_subst__(self, alias: Any, args: tuple) -> tuple:
        position = alias.__parameters__.index(self)
        if position < len(args):
            return args
        if position == len(args) and self.has_default():
            return (*args, self.__default__)
        raise TypeError(f"Too few arguments for {alias!r}; actual {len(args)}, expected at least {position + 1}")


class _Component(_Sealed):
    __hash__ = None

    def __init__(self, origin: Any) -> None:
        self.__dict__["__origin__"] = origin

    def __repr__(self) -> str:
        owner = self.__origin__
        return f"{owner.__name__ if isinstance(owner, ParamSpec) else repr(owner)}.{type(self).__name__[9:].lower()}"

    def __eq__(self, other: Any) -> Any:
        return self.__origin__ == other.__origin__ if type(self) is type(other) else NotImplemented


class ParamSpecArgs(_Component):
    """The positional arguments of a ParamSpec."""


class ParamSpecKwargs(_Component):
    """The keyword arguments of a ParamSpec."""


class ParamSpec(_Variant):
    """A variable that stands for the parameters of a callable."""

    def __init__(
        self,
        name: str,
        *,
        bound: Any = None,
        default: Any = NoDefault,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> None:
        self._declare(name, default)
        self._vary(bound, covariant, contravariant, infer_variance)

    @property
    def args(self) -> ParamSpecArgs:
        return ParamSpecArgs(self)

    @property
    def kwargs(self) -> ParamSpecKwargs:
        return ParamSpecKwargs(self)

    def __typing_subst__(self, arg: Any) -> Any:
        if isinstance(arg, (list, tuple)):
            return tuple(_aliases().type_check(item, "Expected a type.") for item in arg)
        if _aliases().stands_for_parameters(arg):
            return arg
        raise TypeError(f"Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got {arg}")

    def __typing_prepare_subst__(self, alias: Any, args: tuple) -> tuple:
        position, given = alias.__parameters__.index(self), list(args)
        if position == len(given) and self.has_default():
            given.append(self.__default__)
        if position >= len(given):
            raise TypeError(f"Too few arguments for {alias}")
        if len(alias.__parameters__) == 1 and not _aliases().stands_for_parameters(given[0]):
            return (tuple(given),)  # Z[int, str] is short for Z[[int, str]].
        if isinstance(given[position], list):
            given[position] = tuple(given[position])
        return tuple(given)


class TypeVarTuple(_Parameter):
    """A variable that stands for any number of types."""

    def __init__(self, name: str, *, default: Any = NoDefault) -> None:
        self._declare(name, default)

    def __iter__(self) -> Any:
        from typing import Unpack

        return iter([Unpack[self]])

    def __repr__(self) -> str:
        return self.__name__

    def __typing_subst__(self, arg: Any) -> Any:
        raise TypeError("Substitution of bare TypeVarTuple is not supported")

    def __typing_prepare_subst__(self, alias: Any, args: tuple) -> tuple:
        """Gather this variable's share of args into one tuple."""
        variables = alias.__parameters__
        before = variables.index(self)
        after = len(variables) - before - 1
        if any(isinstance(other, TypeVarTuple) for other in variables[before + 1 :]):
            raise TypeError(f"More than one TypeVarTuple parameter in {alias}")
        endless = [at for at, arg in enumerate(args) if _aliases().unpacked_items(arg)[1:] == (...,)]
        if len(endless) > 1:
            raise TypeError("More than one unpacked arbitrary-length tuple argument")
        start, end, filler = before, len(args) - after, ()
        if endless:  # It also fills the neighbouring variables that have no argument of their own.
            start, end = min(start, endless[0]), max(end, endless[0] + 1)
            filler = _aliases().unpacked_items(args[endless[0]])[:1]
        elif start > end:
            raise TypeError(
                f"Too few arguments for {alias}; actual {len(args)}, expected at least {len(variables) - 1}"
            )
        share = args[start:end]
        if not share and self.has_default():
            share = _aliases().spread((self.__default__,))
        return (*args[:start], *filler * (before - start), share, *filler * (after - len(args) + end), *args[end:])


class TypeAliasType(_Named):
    """What a type statement makes."""

    def __init__(self, name: str, value: Any, *, type_params: tuple = ()) -> None:
        if not isinstance(name, str):
            raise TypeError(f"typealias() argument 'name' must be str, not {type(name).__name__}")
        if not isinstance(type_params, tuple):
            raise TypeError("type_params must be a tuple")
        self.__dict__.update(__name__=name, _value=value, __type_params__=type_params, __module__=caller_module())

    @property
    def __value__(self) -> Any:
        return self._lazy("_value")

    @property
    def __parameters__(self) -> tuple:
        return _starred(self.__type_params__)

    def __setattr__(self, name: str, value: Any = None) -> None:
        if name == "__name__":
            raise AttributeError("readonly attribute")
        if hasattr(self, name):
            raise AttributeError(f"attribute {name!r} of 'typing.TypeAliasType' objects is not writable")
        raise AttributeError(f"'typing.TypeAliasType' object has no attribute {name!r}")

    __delattr__ = __setattr__
    __iter__ = None

    def __repr__(self) -> str:
        return self.__name__

    def __getitem__(self, args: Any) -> Any:
        if not self.__type_params__:
            raise TypeError("Only generic type aliases are subscriptable")
        return GenericAlias(self, args)

    def __or__(self, other: Any) -> Any:
        return unite(self, other)

    def __ror__(self, other: Any) -> Any:
        return unite(other, self)


class Generic:
    """The base of classes that take type arguments."""

    __slots__ = ()

    def __class_getitem__(cls, params: Any) -> Any:
        from typing import _generic_class_getitem  # type: ignore[attr-defined]  # A package may replace it.

        return _generic_class_getitem(cls, params)

    def __init_subclass__(cls, *args: Any, **kwargs: Any) -> None:
        super().__init_subclass__(*args, **kwargs)
        cls.__parameters__ = _aliases().class_parameters(cls)


def _starred(parameters: tuple) -> tuple:
    return tuple([next(iter(each)) if isinstance(each, TypeVarTuple) else each for each in parameters])


def _deferred(cls: type, name: str, **fields: Any) -> Any:
    """Make a type parameter for the evaluator. Each field is a thunk or None, and its value if there is no thunk."""
    made: Any = object.__new__(cls)
    state = made.__dict__
    state["__name__"] = name
    if cls is not TypeVarTuple:
        state.update(__covariant__=False, __contravariant__=False, __infer_variance__=True)
    for field, (thunk, otherwise) in fields.items():
        state[field if thunk is None else field + "_thunk"] = otherwise if thunk is None else thunk
    return made


def type_var(name: str, bound: Any, is_constraints: bool, default: Any) -> TypeVar:
    upper, choices = (None, bound) if is_constraints else (bound, None)
    return _deferred(TypeVar, name, _bound=(upper, None), _constraints=(choices, ()), _default=(default, NoDefault))


def param_spec(name: str, default: Any) -> ParamSpec:
    return _deferred(ParamSpec, name, _bound=(None, None), _default=(default, NoDefault))


def type_var_tuple(name: str, default: Any) -> TypeVarTuple:
    return _deferred(TypeVarTuple, name, _default=(default, NoDefault))


def type_alias(name: str, parameters: tuple, value: Any, module: Any) -> TypeAliasType:
    made = object.__new__(TypeAliasType)
    made.__dict__.update(__name__=name, _value_thunk=value, __type_params__=parameters or (), __module__=module)
    return made


def generic_base(parameters: tuple) -> Any:
    return _aliases()._GenericAlias(Generic, _starred(parameters))
