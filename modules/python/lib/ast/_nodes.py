"""The classes of nodes. Package modules/syntax fills and reads them."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class AST:
    __module__ = "ast"
    _fields: tuple = ()
    _attributes: tuple = ()
    _lists: tuple = ()
    __match_args__: tuple = ()

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        name, fields = type(self).__name__, self._fields
        if len(args) > len(fields):
            raise TypeError(
                f"{name} constructor takes at most {len(fields)} positional argument{'s' * (len(fields) != 1)}"
            )
        given = dict(zip(fields, args))
        for field in given.keys() & kwargs:
            raise TypeError(f"{name} got multiple values for argument {field!r}")
        for field, value in (given | kwargs).items():
            if field not in fields and field not in self._attributes:
                _warn(
                    f"{name}.__init__ got an unexpected keyword argument {field!r}. Support for arbitrary keyword "
                    "arguments is deprecated and will be removed in Python 3.15."
                )
            setattr(self, field, value)
        for field in fields[len(args) :]:
            if field not in kwargs:
                _fill(self, field)


def _warn(message: str, level: int = 3) -> None:
    import warnings

    warnings.warn(message, DeprecationWarning, level)


def _fill(node: Any, field: str) -> None:
    """Give its default to a field that the constructor was not given."""
    cls = type(node)
    if cls in _names:  # These need no table of types.
        listed, context, optional = field in cls._lists, field == "ctx", field in vars(cls)
    elif (types := getattr(cls, "_field_types", None)) is None:
        return
    elif field not in types:
        message = f"Field {field!r} is missing from {cls.__name__}._field_types."
        return _warn(f"{message} This will become an error in Python 3.15.", 4)
    else:
        kind = types[field]
        listed, context = isinstance(kind, type(list[int])), kind is _classes["expr_context"]
        optional = isinstance(kind, type(int | None))
    if listed or context:
        setattr(node, field, [] if listed else _shared("Load"))
    elif not optional and cls is not _classes["Expression"]:  # modules/syntax makes the root before its body.
        message = f"{cls.__name__}.__init__ missing 1 required positional argument: {field!r}."
        _warn(f"{message} This will become an error in Python 3.15.", 4)


class _FieldTypes:
    """Works out a class's _field_types when they are first asked for."""

    def __get__(self, instance: Any, owner: Any) -> dict:
        from ast._field_types import field_types

        cls = next(base for base in owner.__mro__ if vars(base).get("_field_types") is self)
        cls._field_types = field_types(cls)
        return cls._field_types


# A line is a base class, then its subclasses with their fields: * marks a list and ? what may be None.
_FUNCTION = "name,args,body*,decorator_list*,returns?,type_comment?,type_params*"
_LOOP, _WITH, _TRY = (
    "target,iter,body*,orelse*,type_comment?",
    "items*,body*,type_comment?",
    "body*,handlers*,orelse*,finalbody*",
)
_GRAMMAR = f"""
mod Module:body*,type_ignores* Interactive:body* Expression:body FunctionType:argtypes*,returns
stmt FunctionDef:{_FUNCTION} AsyncFunctionDef:{_FUNCTION} For:{_LOOP} AsyncFor:{_LOOP} With:{_WITH} AsyncWith:{_WITH}
stmt ClassDef:name,bases*,keywords*,body*,decorator_list*,type_params* Return:value? Delete:targets*
stmt Assign:targets*,value,type_comment? TypeAlias:name,type_params*,value AugAssign:target,op,value
stmt AnnAssign:target,annotation,value?,simple While:test,body*,orelse* If:test,body*,orelse* Match:subject,cases*
stmt Raise:exc?,cause? Try:{_TRY} TryStar:{_TRY} Assert:test,msg? Import:names* ImportFrom:module?,names*,level?
stmt Global:names* Nonlocal:names* Expr:value Pass Break Continue
expr BoolOp:op,values* NamedExpr:target,value BinOp:left,op,right UnaryOp:op,operand Lambda:args,body
expr IfExp:test,body,orelse Dict:keys*,values* Set:elts* ListComp:elt,generators* SetComp:elt,generators*
expr DictComp:key,value,generators* GeneratorExp:elt,generators* Await:value Yield:value? YieldFrom:value
expr Compare:left,ops*,comparators* Call:func,args*,keywords* FormattedValue:value,conversion,format_spec?
expr JoinedStr:values* Constant:value,kind? Attribute:value,attr,ctx Subscript:value,slice,ctx Starred:value,ctx
expr Name:id,ctx List:elts*,ctx Tuple:elts*,ctx Slice:lower?,upper?,step?
expr_context Load Store Del
boolop And Or
operator Add Sub Mult MatMult Div Mod Pow LShift RShift BitOr BitXor BitAnd FloorDiv
unaryop Invert Not UAdd USub
cmpop Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn
excepthandler ExceptHandler:type?,name?,body*
pattern MatchValue:value MatchSingleton:value MatchSequence:patterns* MatchMapping:keys*,patterns*,rest? MatchStar:name?
pattern MatchClass:cls,patterns*,kwd_attrs*,kwd_patterns* MatchAs:pattern?,name? MatchOr:patterns*
type_ignore TypeIgnore:lineno,tag
type_param TypeVar:name,bound?,default_value? ParamSpec:name,default_value? TypeVarTuple:name,default_value?
AST comprehension:target,iter,ifs*,is_async arg:arg,annotation?,type_comment? keyword:arg?,value alias:name,asname?
AST arguments:posonlyargs*,args*,vararg?,kwonlyargs*,kw_defaults*,kwarg?,defaults*
AST withitem:context_expr,optional_vars? match_case:pattern,guard?,body*
"""
_classes: dict[str, Any] = {"AST": AST}
_instances: dict[str, AST] = {}
_FIELD_TYPES = _FieldTypes()


def _define(name: str, base: type, fields: list[str]) -> None:
    namespace: dict = {field[:-1]: None for field in fields if field[-1] == "?"}
    names = tuple([field.rstrip("*?") for field in fields])
    namespace.update(
        _fields=names,
        __match_args__=names,
        __module__="ast",
        _lists=tuple([field[:-1] for field in fields if field[-1] == "*"]),
    )
    if fields or base is not AST:
        namespace["_field_types"] = _FIELD_TYPES
    if name in ("stmt", "expr", "excepthandler", "pattern", "type_param", "arg", "keyword", "alias"):
        namespace.update(
            _attributes=("lineno", "col_offset", "end_lineno", "end_col_offset"), end_lineno=None, end_col_offset=None
        )
    _classes[name] = type(name, (base,), namespace)


for _base, *_entries in map(str.split, _GRAMMAR.strip().splitlines()):
    if _base not in _classes:
        _define(_base, AST, [])
    for _entry in _entries:
        _name, *_fields = _entry.replace(":", ",").split(",")
        _define(_name, _classes[_base], _fields)
globals().update(_classes)
_names = {cls: name for name, cls in _classes.items()}


def _blank(name: str) -> AST:
    return object.__new__(_classes[name])


def _shared(name: str) -> AST:
    return _instances.get(name) or _instances.setdefault(name, _blank(name))


def _class_name(node: Any) -> str:
    if type(node) in _names:
        return _names[type(node)]
    for cls in type(node).__mro__:
        if cls in _names:
            return _names[cls]
    return ""
