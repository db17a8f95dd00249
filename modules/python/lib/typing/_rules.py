"""What subscripting each special form does. Importing this gives the forms their rules."""

from __future__ import annotations

from _types import NoneType, UnionType

from ._aliases import (
    _AnnotatedAlias,
    _ConcatenateGenericAlias,
    _GenericAlias,
    _LiteralGenericAlias,
    _UnionGenericAlias,
    _UnpackGenericAlias,
    as_tuple,
    distinct,
    is_variadic,
    type_check,
)
from ._forms import (
    Annotated,
    ClassVar,
    Concatenate,
    Final,
    Literal,
    NotRequired,
    Optional,
    ReadOnly,
    Required,
    TypeGuard,
    TypeIs,
    Union,
    Unpack,
    _SpecialForm,
    cached,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"


@cached
def _union(form: _SpecialForm, given: Any) -> Any:
    if given == ():
        raise TypeError("Cannot take a Union of no types.")
    members: list = []
    for arg in as_tuple(given):
        arg = type_check(arg, "Union[arg, ...]: each arg must be a type.")
        members += arg.__args__ if isinstance(arg, (_UnionGenericAlias, UnionType)) else (arg,)
    members = distinct(members)
    if len(members) == 1:
        return members[0]
    return _UnionGenericAlias(
        form, tuple(members), name="Optional" if len(members) == 2 and NoneType in members else None
    )


@cached
def _optional(form: _SpecialForm, given: Any) -> Any:
    return Union[type_check(given, "typing.Optional requires a single type."), NoneType]


@cached
def _qualifier(form: _SpecialForm, given: Any) -> Any:
    article = "a " if form in (Required, NotRequired, ReadOnly) else ""
    complaint = f"{form._name if article else form} accepts only {article}single type."
    kind = _UnpackGenericAlias if form is Unpack else _GenericAlias
    return kind(form, (type_check(given, complaint, qualifiers=form in (ClassVar, Final)),))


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
    if is_variadic(given[0]):
        raise TypeError("Annotated[...] should not be used with an unpacked TypeVarTuple")
    return _AnnotatedAlias(type_check(given[0], "Annotated[t, ...]: t must be a type.", qualifiers=True), given[1:])


@cached
def _concatenate(form: _SpecialForm, given: Any) -> Any:
    from _typing import ParamSpec

    if given == ():
        raise TypeError("Cannot take a Concatenate of no types.")
    *first, last = as_tuple(given)
    if last is not ... and not isinstance(last, ParamSpec):
        raise TypeError("The last parameter to Concatenate should be a ParamSpec variable or ellipsis.")
    first = [type_check(arg, "Concatenate[arg, ...]: each arg must be a type.") for arg in first]
    return _ConcatenateGenericAlias(form, (*first, last))


def _by_value_and_type(rule: Any) -> Any:
    remembered = cached(rule, typed=True)
    return lambda form, given: remembered(*as_tuple(given))


Union._rule, Optional._rule, Concatenate._rule = _union, _optional, _concatenate
Literal._rule, Annotated._rule = _by_value_and_type(_literal), _by_value_and_type(_annotated)
ClassVar._rule = Final._rule = Required._rule = NotRequired._rule = ReadOnly._rule = _qualifier
TypeGuard._rule = TypeIs._rule = Unpack._rule = _qualifier
