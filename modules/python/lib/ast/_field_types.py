"""The types of the fields of nodes."""

from __future__ import annotations

from ast._nodes import _classes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A line is a type, then the fields that hold it, in any class or in one. Every other field holds expr.
_HOLDERS = """
stmt body orelse finalbody
expr Expression.body Lambda.body IfExp.body IfExp.orelse Call.args ClassDef.bases
str name id attr arg asname module rest tag kind type_comment kwd_attrs Global.names Nonlocal.names
int simple level conversion is_async lineno
object Constant.value MatchSingleton.value
expr TypeAlias.name
arguments args
arg posonlyargs kwonlyargs vararg kwarg arguments.args
alias names
boolop BoolOp.op
cmpop ops
comprehension generators
excepthandler handlers
expr_context ctx
keyword keywords
match_case cases
operator op
pattern pattern patterns kwd_patterns
type_ignore type_ignores
type_param type_params
unaryop UnaryOp.op
withitem items
"""
_TYPES = {"str": str, "int": int, "object": object} | _classes
_HELD = {field: _TYPES[kind] for kind, *fields in map(str.split, _HOLDERS.strip().splitlines()) for field in fields}


def field_types(cls: Any) -> dict:
    types = {}
    for field in cls._fields:
        kind = _HELD.get(f"{cls.__name__}.{field}") or _HELD.get(field, _classes["expr"])
        types[field] = list[kind] if field in cls._lists else kind | None if field in vars(cls) else kind  # type: ignore[valid-type]
    return types
