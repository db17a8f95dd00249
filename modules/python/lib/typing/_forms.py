"""The bare special forms, Any and forward references."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "typing"


def cached(function: Callable, /, typed: bool = False) -> Callable:
    """Remember recent subscriptions, so that List[int] is List[int]."""
    results: dict = {}

    def lookup(*args: Any) -> Any:
        key = (args, tuple(map(type, args))) if typed else args
        try:
            found = results.get(key)
        except TypeError:
            return function(*args)
        if found is None:
            if len(results) >= 512:
                results.clear()
            found = results[key] = function(*args)
        return found

    cleanups.append(results.clear)
    return lookup


cleanups: list[Callable] = []


class _Final:
    """What cannot be subclassed outside this module, except with the keyword _root."""

    __slots__ = ("__weakref__",)

    def __init_subclass__(cls, *, _root: bool = False) -> None:
        if cls.__module__ != "typing" and not _root:
            raise TypeError("Cannot subclass special typing classes")


class _Closed(_Final):
    __slots__ = ()

    def __or__(self, other: Any) -> Any:
        return Union[self, other]

    def __ror__(self, other: Any) -> Any:
        return Union[other, self]


class _SpecialForm(_Closed):
    __slots__ = ("_name", "_rule")
    __iter__ = None

    def __init__(self, name: Any, rule: Any = None) -> None:
        """Take a name and what subscripting does or, as packages' decorators pass it, a function that is both."""
        self._name, self._rule = (name, rule) if isinstance(name, str) else (name.__name__, name)

    def __getattr__(self, name: str) -> str:
        if name not in ("__name__", "__qualname__"):
            raise AttributeError(name)
        return self._name

    def __mro_entries__(self, bases: tuple) -> tuple:
        raise TypeError(f"Cannot subclass {self!r}")

    def __repr__(self) -> str:
        return f"typing.{self._name}"

    def __reduce__(self) -> str:
        return self._name

    def __call__(self, *args: Any, **kwds: Any) -> Any:
        raise TypeError(f"Cannot instantiate {self!r}")

    def __instancecheck__(self, obj: Any) -> bool:
        raise TypeError(f"{self} cannot be used with isinstance()")

    def __subclasscheck__(self, cls: Any) -> bool:
        raise TypeError(f"{self} cannot be used with issubclass()")

    def __getitem__(self, parameters: Any) -> Any:
        if self._rule is None:
            raise TypeError(f"{self} is not subscriptable")
        return self._rule(self, parameters)


def _first_rule(form: _SpecialForm, parameters: Any) -> Any:
    """Stand in for the rule of every subscriptable form, until one is needed."""
    from . import _rules  # noqa: F401

    return form._rule(form, parameters)


Annotated = _SpecialForm("Annotated", _first_rule)
ClassVar = _SpecialForm("ClassVar", _first_rule)
Concatenate = _SpecialForm("Concatenate", _first_rule)
Final = _SpecialForm("Final", _first_rule)
Literal = _SpecialForm("Literal", _first_rule)
LiteralString = _SpecialForm("LiteralString")
Never = _SpecialForm("Never")
NotRequired = _SpecialForm("NotRequired", _first_rule)
Optional = _SpecialForm("Optional", _first_rule)
ReadOnly = _SpecialForm("ReadOnly", _first_rule)
Required = _SpecialForm("Required", _first_rule)
TypeAlias = _SpecialForm("TypeAlias")
TypeGuard = _SpecialForm("TypeGuard", _first_rule)
TypeIs = _SpecialForm("TypeIs", _first_rule)
Union = _SpecialForm("Union", _first_rule)
Unpack = _SpecialForm("Unpack", _first_rule)
NO_RETURN = _SpecialForm("NoReturn")
SELF = _SpecialForm("Self")


class _AnyMeta(type):
    def __instancecheck__(cls, obj: Any) -> bool:
        if cls is ANY:
            raise TypeError("typing.Any cannot be used with isinstance()")
        return super().__instancecheck__(obj)

    def __repr__(cls) -> str:
        return "typing.Any" if cls is ANY else super().__repr__()


def _new_any(cls: type, *args: Any, **kwargs: Any) -> Any:
    if cls is ANY:
        raise TypeError("Any cannot be instantiated")
    return super(ANY, cls).__new__(cls)


ANY: Any = _AnyMeta("Any", (), {"__new__": _new_any, "__module__": "typing", "__doc__": "An unconstrained type."})


class ForwardRef(_Closed):
    """An annotation that is still a string."""

    __slots__ = (
        "__forward_arg__",
        "__forward_code__",
        "__forward_evaluated__",
        "__forward_is_argument__",
        "__forward_is_class__",
        "__forward_module__",
        "__forward_value__",
    )

    def __init__(self, arg: str, is_argument: bool = True, module: Any = None, *, is_class: bool = False) -> None:
        if not isinstance(arg, str):
            raise TypeError(f"Forward reference must be a string -- got {arg!r}")
        try:
            self.__forward_code__ = compile(f"({arg},)[0]" if arg[:1] == "*" else arg, "<string>", "eval")
        except SyntaxError:
            raise SyntaxError(f"Forward reference must be an expression -- got {arg!r}") from None
        self.__forward_arg__, self.__forward_module__ = arg, module
        self.__forward_is_argument__, self.__forward_is_class__ = is_argument, is_class
        self.__forward_evaluated__, self.__forward_value__ = False, None

    def _evaluate(self, globalns: Any, localns: Any, type_params: Any = ..., *, recursive_guard: frozenset) -> Any:
        from ._hints import evaluate_reference, given_type_params

        type_params = given_type_params(type_params, "typing.ForwardRef._evaluate")
        return evaluate_reference(self, globalns, localns, type_params, recursive_guard)

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, ForwardRef):
            return NotImplemented
        field = (
            "__forward_value__" if self.__forward_evaluated__ and other.__forward_evaluated__ else "__forward_module__"
        )
        return self.__forward_arg__ == other.__forward_arg__ and getattr(self, field) == getattr(other, field)

    def __hash__(self) -> int:
        return hash((self.__forward_arg__, self.__forward_module__))

    def __repr__(self) -> str:
        module = self.__forward_module__
        return f"ForwardRef({self.__forward_arg__!r}{'' if module is None else f', module={module!r}'})"
