"""NamedTuple and TypedDict."""

from __future__ import annotations

from _typing import Generic, caller_module

from ._aliases import _AnnotatedAlias, _GenericAlias, type_check
from ._forms import NotRequired, ReadOnly, Required

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"

_RESERVED = "__new__ __init__ __slots__ __getnewargs__ _fields _field_defaults _make _replace _asdict _source".split()


def _warn_of_no_fields(maker: str, name: str, fields: Any, empty: str) -> None:
    import warnings

    deed = "Passing `None` as" if fields is None else "Failing to pass a value for"
    message = (
        f"{deed} the 'fields' parameter is deprecated and will be disallowed in Python 3.15. "
        f"To create a {maker} class with 0 fields using the functional syntax, "
        f"pass an empty {'list' if empty == '[]' else 'dictionary'}, e.g. `{name} = {maker}({name!r}, {empty})`."
    )
    warnings.warn(message, DeprecationWarning, 3)


def _typed_tuple(name: str, fields: Any, module: str, defaults: Any = ()) -> Any:
    from collections import namedtuple

    pairs = list(fields)
    hints = {field: type_check(hint, f"field {field} annotation must be a type") for field, hint in pairs}
    made: Any = namedtuple(name, [field for field, _ in pairs], defaults=defaults, module=module)
    made.__annotations__ = made.__new__.__annotations__ = hints
    return made


class NamedTupleMeta(type):
    def __new__(cls, typename: str, bases: tuple, ns: dict) -> Any:
        if any(base is not _NamedTuple and base is not Generic for base in bases):
            raise TypeError("can only inherit from a NamedTuple type and Generic")
        if bases.count(_NamedTuple) > 1:
            raise TypeError("duplicate base class NamedTuple")
        hints = ns.get("__annotations__", {})
        optional: list[str] = []
        for field in hints:
            if field in ns:
                optional.append(field)
            elif optional:
                plural = "s" * (len(optional) > 1)
                raise TypeError(
                    f"Non-default namedtuple field {field} cannot follow default field{plural} {', '.join(optional)}"
                )
        made = _typed_tuple(typename, hints.items(), ns["__module__"], [ns[field] for field in optional])
        if Generic in bases:
            made.__bases__ = tuple([tuple if base is _NamedTuple else base for base in bases])
            made.__class_getitem__ = vars(Generic)["__class_getitem__"]
        for name, value in ns.items():
            if name in _RESERVED:
                raise AttributeError(f"Cannot overwrite NamedTuple attribute {name}")
            if name not in ("__module__", "__name__", "__annotations__"):
                if name not in hints:
                    setattr(made, name, value)
                _tell_name(value, made, name)
        if Generic in bases:
            made.__init_subclass__()
        return made


def _tell_name(value: Any, owner: type, name: str) -> None:
    if hasattr(type(value), "__set_name__"):
        try:
            type(value).__set_name__(value, owner, name)
        except BaseException as error:
            error.add_note(
                f"Error calling __set_name__ on {type(value).__name__!r} instance {name!r} in {owner.__name__!r}"
            )
            raise


def NamedTuple(typename: str, fields: Any = ..., /, **kwargs: Any) -> type:
    """Make a named tuple whose fields have hints. Also a base for the class syntax."""
    if not kwargs:
        if fields is ... or fields is None:
            _warn_of_no_fields("NamedTuple", typename, fields, "[]")
            fields = ()
    elif fields is None:
        raise TypeError("Cannot pass `None` as the 'fields' parameter and also specify fields using keyword arguments")
    elif fields is not ...:
        raise TypeError("Either list of fields or keywords can be provided to NamedTuple, not both")
    else:
        import warnings

        message = (
            "Creating NamedTuple classes using keyword arguments is deprecated and will be disallowed in Python 3.15. "
            "Use the class-based or functional syntax instead."
        )
        warnings.warn(message, DeprecationWarning, 2)
        fields = kwargs.items()
    made = _typed_tuple(typename, fields, caller_module(default="__main__"))
    made.__orig_bases__ = (NamedTuple,)
    return made


def _qualifiers(hint: Any) -> set:
    found = set()
    while isinstance(hint, _GenericAlias):
        if not isinstance(hint, _AnnotatedAlias):
            if hint.__origin__ not in (Required, NotRequired, ReadOnly):
                break
            found.add(hint.__origin__)
        hint = hint.__args__[0]
    return found


class _TypedDictMeta(type):
    __call__ = dict

    def __new__(cls, name: str, bases: tuple, ns: dict, total: bool = True) -> Any:
        if any(type(base) is not _TypedDictMeta and base is not Generic for base in bases):
            raise TypeError("cannot inherit from both a TypedDict type and a non-TypedDict base class")
        generic = any(issubclass(base, Generic) for base in bases)
        made: Any = type.__new__(_TypedDictMeta, name, (Generic, dict) if generic else (dict,), ns)
        hints: dict = {}
        required: dict[str, bool] = {}
        readonly: set[str] = set()
        mutable: set[str] = set()
        for space in map(vars, bases):
            hints |= space.get("__annotations__", {})
            required |= dict.fromkeys(space.get("__required_keys__", ()), True)
            required |= dict.fromkeys(space.get("__optional_keys__", ()), False)
            readonly.update(space.get("__readonly_keys__", ()))
            mutable.update(space.get("__mutable_keys__", ()))
        complaint = "TypedDict('Name', {f0: t0, f1: t1, ...}); each t must be a type"
        for key, hint in ns.get("__annotations__", {}).items():
            hints[key] = type_check(hint, complaint, module=made.__module__)
            marks = _qualifiers(hints[key])
            required[key] = Required in marks or (NotRequired not in marks and bool(total))
            if ReadOnly not in marks:
                mutable.add(key)
                readonly.discard(key)
            elif key in mutable:
                raise TypeError(f"Cannot override mutable key {key!r} with read-only key")
            else:
                readonly.add(key)
        made.__orig_bases__ = getattr(made, "__orig_bases__", bases)
        made.__annotations__, made.__total__ = hints, total
        made.__required_keys__ = frozenset([key for key in required if required[key]])
        made.__optional_keys__ = frozenset(required) - made.__required_keys__
        made.__readonly_keys__, made.__mutable_keys__ = frozenset(readonly), frozenset(mutable)
        return made

    def __subclasscheck__(cls, other: Any) -> bool:
        raise TypeError("TypedDict does not support instance and class checks")

    __instancecheck__ = __subclasscheck__


def TypedDict(typename: str, fields: Any = ..., /, *, total: bool = True) -> type:
    """Describe a dictionary with known keys. Also a base for the class syntax."""
    if fields is ... or fields is None:
        _warn_of_no_fields("TypedDict", typename, fields, "{}")
        fields = {}
    namespace = {"__annotations__": dict(fields), "__module__": caller_module(default="__main__")}
    made = _TypedDictMeta(typename, (), namespace, total=total)
    made.__orig_bases__ = (TypedDict,)
    return made


def is_typeddict(tp: Any) -> bool:
    return isinstance(tp, _TypedDictMeta)


_NamedTuple = type.__new__(NamedTupleMeta, "NamedTuple", (), {})
_TypedDict = type.__new__(_TypedDictMeta, "TypedDict", (), {})
NamedTuple.__mro_entries__ = lambda bases: (_NamedTuple,)
TypedDict.__mro_entries__ = lambda bases: (_TypedDict,)
