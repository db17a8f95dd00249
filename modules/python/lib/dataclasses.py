"""Classes whose special methods are made from their annotated fields."""

from __future__ import annotations

from _types import FunctionType, GenericAlias, MappingProxyType, MemberDescriptorType
from _types import ModuleType as _ModuleType
from _types import loaded_module as _loaded
from _types import show_fields as _show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__all__ = [
    "dataclass",
    "field",
    "Field",
    "FrozenInstanceError",
    "InitVar",
    "KW_ONLY",
    "MISSING",
    "fields",
    "asdict",
    "astuple",
    "make_dataclass",
    "replace",
    "is_dataclass",
]


class FrozenInstanceError(AttributeError):
    """An assignment to a field of a frozen dataclass."""


class _MISSING_TYPE:
    """The absence of a default."""


class _KW_ONLY_TYPE:
    """The annotation after which fields are keyword-only."""


class _Marker:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return self.name


MISSING: Any = _MISSING_TYPE()
KW_ONLY = _KW_ONLY_TYPE()
_HAS_DEFAULT_FACTORY = _Marker("<factory>")
_FIELD, _FIELD_CLASSVAR, _FIELD_INITVAR = _Marker("_FIELD"), _Marker("_FIELD_CLASSVAR"), _Marker("_FIELD_INITVAR")
_FIELD_BASE = _Marker
_FIELDS, _PARAMS = "__dataclass_fields__", "__dataclass_params__"
_NO_METADATA: Any = MappingProxyType({})


class InitVar:
    """Marks a field that is only passed to __init__ and __post_init__."""

    __slots__ = ("type",)

    def __init__(self, type: Any) -> None:
        self.type = type

    def __repr__(self) -> str:
        return f"dataclasses.InitVar[{self.type.__name__ if isinstance(self.type, type) else repr(self.type)}]"

    def __class_getitem__(cls, type: Any) -> InitVar:
        return InitVar(type)


class Field:
    """The description of one field."""

    __slots__ = (
        "name",
        "type",
        "default",
        "default_factory",
        "init",
        "repr",
        "hash",
        "compare",
        "metadata",
        "kw_only",
        "_field_type",
    )
    __class_getitem__ = classmethod(GenericAlias)

    def __init__(
        self,
        default: Any,
        default_factory: Any,
        init: bool,
        repr: bool,
        hash: bool | None,
        compare: bool,
        metadata: Any,
        kw_only: Any,
    ) -> None:
        self.name: Any = None
        self.type: Any = None
        self._field_type: Any = None
        self.default, self.default_factory, self.kw_only = default, default_factory, kw_only
        self.init, self.repr, self.hash, self.compare = init, repr, hash, compare
        self.metadata = _NO_METADATA if metadata is None else MappingProxyType(metadata)

    def __repr__(self) -> str:
        return _show(self, "Field", Field.__slots__, ",")

    def __set_name__(self, owner: Any, name: str) -> None:
        if tell := getattr(type(self.default), "__set_name__", None):
            tell(self.default, owner, name)


class _DataclassParams:
    __slots__ = (
        "init",
        "repr",
        "eq",
        "order",
        "unsafe_hash",
        "frozen",
        "match_args",
        "kw_only",
        "slots",
        "weakref_slot",
    )

    def __init__(self, *values: bool) -> None:
        for name, value in zip(self.__slots__, values):
            setattr(self, name, value)

    def __repr__(self) -> str:
        return _show(self, "_DataclassParams", self.__slots__, ",")


def field(
    *,
    default: Any = MISSING,
    default_factory: Any = MISSING,
    init: bool = True,
    repr: bool = True,
    hash: bool | None = None,
    compare: bool = True,
    metadata: Any = None,
    kw_only: Any = MISSING,
) -> Any:
    """Describe a field that needs more than a default."""
    if not (default is MISSING or default_factory is MISSING):
        raise ValueError("cannot specify both default and default_factory")
    return Field(default, default_factory, init, repr, hash, compare, metadata, kw_only)


def _module_names(cls: type) -> dict:
    return getattr(_loaded(cls.__module__), "__dict__", {})


def _named(space: dict, annotation: str) -> Any:
    """Look up the name that starts a string annotation, which may be qualified by typing or dataclasses."""
    first, second, *_ = [part.strip(" +") for part in annotation.partition("[")[0].split(".")] + [""]
    found: Any = space.get(first)
    if type(found) is _ModuleType and found.__name__ in ("typing", "dataclasses"):
        return vars(found).get(second)
    return None if second else found


def _role(cls: type, hint: Any) -> Any:
    """Tell whether an annotation makes a field, a class variable or an InitVar, or is KW_ONLY."""
    if isinstance(hint, str):
        hint = _named(_module_names(cls), hint)
    if hint is KW_ONLY:
        return KW_ONLY
    if hint is InitVar or type(hint) is InitVar:
        return _FIELD_INITVAR
    typing = _loaded("typing")
    if typing and type(hint).__module__ == "typing" and getattr(hint, "__origin__", hint) is typing.ClassVar:
        return _FIELD_CLASSVAR
    return _FIELD


def _declare(cls: type, name: str, hint: Any, role: Any, kw_only: bool) -> Field:
    given = getattr(cls, name, MISSING)
    made = (
        given
        if isinstance(given, Field)
        else field(default=MISSING if isinstance(given, MemberDescriptorType) else given)
    )
    made.name, made.type, made._field_type = name, hint, role
    if role is not _FIELD and made.default_factory is not MISSING:
        raise TypeError(f"field {name} cannot have a default factory")
    if made.kw_only is MISSING:
        made.kw_only = MISSING if role is _FIELD_CLASSVAR else kw_only
    elif role is _FIELD_CLASSVAR:
        raise TypeError(f"field {name} is a ClassVar but specifies kw_only")
    if role is _FIELD and made.default.__class__.__hash__ is None:
        raise ValueError(f"mutable default {type(made.default)} for field {name} is not allowed: use default_factory")
    return made


def _collect(cls: type, options: Any) -> dict[str, Field]:
    """Return the fields of a class and its bases, and leave plain defaults as its attributes."""
    found: dict[str, Field] = {}
    parents = [base for base in cls.__mro__[:0:-1] if hasattr(base, _FIELDS)]
    for base in parents:
        found.update(getattr(base, _FIELDS))
    hints = vars(cls).get("__annotations__", {})
    marked = False
    for name, hint in hints.items():
        role = _role(cls, hint)
        if role is KW_ONLY:
            if marked:
                raise TypeError(f"{name!r} is KW_ONLY, but KW_ONLY has already been specified")
            marked = True
            continue
        made = found[name] = _declare(cls, name, hint, role, marked or options.kw_only)
        if getattr(cls, name, None) is made:
            if made.default is MISSING:
                delattr(cls, name)
            else:
                setattr(cls, name, made.default)
    for name, value in vars(cls).items():
        if isinstance(value, Field) and name not in hints:
            raise TypeError(f"{name!r} is a field but has no type annotation")
    frozen = [getattr(base, _PARAMS).frozen for base in parents]
    if any(frozen) and not options.frozen:
        raise TypeError("cannot inherit non-frozen dataclass from a frozen one")
    if options.frozen and not all(frozen):
        raise TypeError("cannot inherit frozen dataclass from a non-frozen one")
    return found


def _compile(cls: type, source: str, **constants: Any) -> Any:
    """Return the one function that source defines, with the class's module for its globals."""
    scope: dict = {}
    body = source.replace("\n", "\n ")
    exec(f"def bind({', '.join(constants)}):\n {body}\n return method", _module_names(cls), scope)
    return scope["bind"](**constants)


def _make_init(cls: type, members: list[Field], options: Any) -> Any:
    me = "__dataclass_self__" if any([each.name == "self" for each in members]) else "self"
    constants: dict[str, Any] = {"__unset__": _HAS_DEFAULT_FACTORY, "__store__": object.__setattr__}
    positional, keyword, body, hints = [me], ["*"], [], {}
    optional = None
    for position, each in enumerate(members):
        name, value, fallback = each.name, each.name, f"__default{position}__"
        spelled = name
        if each.default_factory is not MISSING:
            constants[fallback], spelled = each.default_factory, f"{name}=__unset__"
            value = f"{fallback}() if {name} is __unset__ else {name}" if each.init else f"{fallback}()"
        elif each.default is not MISSING:
            constants[fallback], spelled = each.default, f"{name}={fallback}"
            value = name if each.init else options.slots and fallback
        elif not each.init:
            value = None
        if each.init:
            (keyword if each.kw_only else positional).append(spelled)
            hints[name] = each.type
            if not each.kw_only and spelled != name:
                optional = name
            elif not each.kw_only and optional:
                raise TypeError(f"non-default argument {name!r} follows default argument {optional!r}")
        if value and each._field_type is _FIELD:
            body.append(f"__store__({me}, {name!r}, {value})" if options.frozen else f"{me}.{name} = {value}")
    if hasattr(cls, "__post_init__"):
        body.append(
            f"{me}.__post_init__({', '.join([each.name for each in members if each._field_type is _FIELD_INITVAR])})"
        )
    parameters = ", ".join(positional + keyword if keyword[1:] else positional)
    init = _compile(cls, f"def method({parameters}):\n " + "\n ".join(body or ["pass"]), **constants)
    init.__annotations__ = {**hints, "return": None}
    return init


def _deferred(cls: type, source: str) -> Any:
    """Return a method that is compiled on its first call, since most are never called."""

    def method(*args: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            compiled = _compile(cls, source)
            compiled.__name__, compiled.__qualname__ = method.__name__, method.__qualname__
            if vars(type(args[0])).get(method.__name__) is method:
                type.__setattr__(type(args[0]), method.__name__, compiled)
        return compiled(*args)

    compiled: Any = None
    return method


def _row(owner: str, names: list[str]) -> str:
    return "(" + "".join([f"{owner}.{name}, " for name in names]) + ")"


def _comparison(cls: type, expression: str) -> Any:
    return _deferred(
        cls,
        f"def method(self, other):\n return ({expression}) if other.__class__ is self.__class__ else NotImplemented",
    )


def _add(cls: type, name: str, method: Any, conflict: str | None = None) -> None:
    """Give a class a method, unless it has its own: that is an error if there is a conflict message."""
    if name not in vars(cls):
        method.__name__, method.__qualname__, method.__module__ = name, f"{cls.__qualname__}.{name}", cls.__module__
        setattr(cls, name, method)
    elif conflict is not None:
        raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}{conflict}")


def _add_methods(cls: Any, stored: list[Field], options: Any) -> None:
    own_hash = "__hash__" in vars(cls) and not (cls.__hash__ is None and "__eq__" in vars(cls))
    compared = [each.name for each in stored if each.compare]
    if options.repr:
        shown = [each.name for each in stored if each.repr]
        _add(cls, "__repr__", lambda self: _show(self, self.__class__.__qualname__, shown, ", "))
    if options.eq:
        same = " and ".join([f"self.{name} == other.{name}" for name in compared]) or "True"
        _add(cls, "__eq__", _comparison(cls, f"self is other or {same}"))
    if options.order:
        for name, sign in (("__lt__", "<"), ("__le__", "<="), ("__gt__", ">"), ("__ge__", ">=")):
            method = _comparison(cls, _row("self", compared) + sign + _row("other", compared))
            _add(cls, name, method, ". Consider using functools.total_ordering")
    if options.unsafe_hash or (options.eq and options.frozen and not own_hash):
        if not own_hash and "__hash__" in vars(cls):
            del cls.__hash__
        hashed = [each.name for each in stored if (each.compare if each.hash is None else each.hash)]
        _add(cls, "__hash__", _deferred(cls, f"def method(self):\n return hash({_row('self', hashed)})"), "")
    elif options.eq and not own_hash:
        cls.__hash__ = None
    _add(cls, "__replace__", lambda self, /, **changes: _replace(self, changes))


def _freeze(cls: Any, names: set[str]) -> None:
    def __setattr__(self: Any, name: str, value: Any) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        super(cls, self).__setattr__(name, value)

    def __delattr__(self: Any, name: str) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot delete field {name!r}")
        super(cls, self).__delattr__(name)

    _add(cls, "__setattr__", __setattr__, "")
    _add(cls, "__delattr__", __delattr__, "")


def _slots_of(base: type) -> list[str]:
    declared = vars(base).get("__slots__")
    if declared is None:
        return ["__weakref__"] if "__weakref__" in vars(base) or getattr(base, "__weakrefoffset__", False) else []
    if hasattr(declared, "__next__"):
        raise TypeError(f"Slots of {base.__name__!r} cannot be determined")
    return [declared] if isinstance(declared, str) else list(declared)


def _frozen_state(self: Any) -> list:
    return [getattr(self, each.name) for each in fields(self)]


def _restore_frozen(self: Any, state: list) -> None:
    for each, value in zip(fields(self), state):
        object.__setattr__(self, each.name, value)


def _with_slots(cls: Any, names: list[str], options: Any) -> type:
    if "__slots__" in vars(cls):
        raise TypeError(f"{cls.__name__} already specifies __slots__")
    inherited = {slot for base in cls.__mro__[1:-1] for slot in _slots_of(base)}
    space = {name: value for name, value in vars(cls).items() if name not in (*names, "__dict__", "__weakref__")}
    space["__slots__"] = tuple(
        [name for name in names + ["__weakref__"] * options.weakref_slot if name not in inherited]
    )
    if options.frozen:
        space = {"__getstate__": _frozen_state, "__setstate__": _restore_frozen} | space
    made = type(cls)(cls.__name__, cls.__bases__, space)
    made.__qualname__ = cls.__qualname__
    return made


class _SignatureDoc(str):
    """A class's default docstring, which needs inspect and so is worked out when read."""

    def __get__(self, instance: Any, owner: Any) -> str:
        import inspect

        try:
            return owner.__name__ + str(inspect.signature(owner)).replace(" -> None", "")
        except (TypeError, ValueError):
            return owner.__name__


def _build(cls: Any, options: Any) -> type:
    setattr(cls, _PARAMS, options)
    declared = _collect(cls, options)
    setattr(cls, _FIELDS, declared)
    if options.order and not options.eq:
        raise ValueError("eq must be true if order is true")
    members = [each for each in declared.values() if each._field_type is not _FIELD_CLASSVAR]
    stored = [each for each in members if each._field_type is _FIELD]
    if options.init:
        _add(cls, "__init__", _make_init(cls, members, options))
    _add_methods(cls, stored, options)
    if not cls.__doc__:
        cls.__doc__ = _SignatureDoc(cls.__name__)
    if options.match_args and "__match_args__" not in vars(cls):
        cls.__match_args__ = tuple([each.name for each in members if each.init and not each.kw_only])
    if options.slots:
        cls = _with_slots(cls, [each.name for each in stored], options)
    elif options.weakref_slot:
        raise TypeError("weakref_slot is True but slots is False")
    if options.frozen:
        _freeze(cls, {each.name for each in stored})
    if hasattr(cls, "__abstractmethods__"):
        from abc import update_abstractmethods

        update_abstractmethods(cls)
    return cls


def dataclass(
    cls: Any = None,
    /,
    *,
    init: bool = True,
    repr: bool = True,
    eq: bool = True,
    order: bool = False,
    unsafe_hash: bool = False,
    frozen: bool = False,
    match_args: bool = True,
    kw_only: bool = False,
    slots: bool = False,
    weakref_slot: bool = False,
) -> Any:
    """Add __init__, __repr__, __eq__ and other methods to a class, from its annotations."""
    options = _DataclassParams(init, repr, eq, order, unsafe_hash, frozen, match_args, kw_only, slots, weakref_slot)
    return (lambda target: _build(target, options)) if cls is None else _build(cls, options)


def fields(class_or_instance: Any) -> tuple:
    """Return the fields of a dataclass, without class variables and InitVars."""
    declared = getattr(class_or_instance, _FIELDS, None)
    if declared is None:
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([each for each in declared.values() if each._field_type is _FIELD])


def is_dataclass(obj: Any) -> bool:
    """Tell whether obj is a dataclass or an instance of one."""
    return hasattr(obj if isinstance(obj, type) else type(obj), _FIELDS)


def _require_instance(obj: Any, function: str) -> None:
    if not hasattr(type(obj), _FIELDS):
        raise TypeError(f"{function}() should be called on dataclass instances")


_ATOMS = {type(None), bool, int, float, str, bytes, FunctionType}


def _export(value: Any, record: Callable) -> Any:
    """Copy value deeply, with record making each dataclass from its (name, value) pairs."""
    kind = type(value)
    if kind in _ATOMS:
        return value
    if hasattr(kind, _FIELDS):
        if record is dict:
            return {each.name: _export(getattr(value, each.name), dict) for each in fields(value)}
        return record([(each.name, _export(getattr(value, each.name), record)) for each in fields(value)])
    if isinstance(value, (list, tuple)):
        items = [_export(item, record) for item in value]
        return kind(*items) if isinstance(value, tuple) and hasattr(value, "_fields") else kind(items)
    if isinstance(value, dict):
        pairs = [(_export(key, record), _export(item, record)) for key, item in value.items()]
        return kind(value.default_factory, pairs) if hasattr(kind, "default_factory") else kind(pairs)
    from copy import deepcopy

    return deepcopy(value)


def asdict(obj: Any, *, dict_factory: Callable = dict) -> Any:
    """Copy a dataclass instance into nested dictionaries."""
    _require_instance(obj, "asdict")
    return _export(obj, dict_factory)


def astuple(obj: Any, *, tuple_factory: Callable = tuple) -> Any:
    """Copy a dataclass instance into nested tuples."""
    _require_instance(obj, "astuple")
    return _export(obj, lambda pairs: tuple_factory([value for _, value in pairs]))


def replace(obj: Any, /, **changes: Any) -> Any:
    """Return a new instance with some fields changed."""
    _require_instance(obj, "replace")
    return _replace(obj, changes)


def _replace(obj: Any, changes: dict) -> Any:
    for name, each in getattr(obj, _FIELDS).items():
        if each._field_type is _FIELD_CLASSVAR:
            continue
        if name in changes and not each.init:
            raise TypeError(f"field {name} is declared with init=False, it cannot be specified with replace()")
        if name not in changes and each.init:
            if each._field_type is _FIELD_INITVAR and each.default is MISSING:
                raise TypeError(f"InitVar {name!r} must be specified with replace()")
            changes[name] = getattr(obj, name)
    return obj.__class__(**changes)


def make_dataclass(
    cls_name: str,
    fields: Iterable,
    *,
    bases: tuple = (),
    namespace: dict | None = None,
    init: bool = True,
    repr: bool = True,
    eq: bool = True,
    order: bool = False,
    unsafe_hash: bool = False,
    frozen: bool = False,
    match_args: bool = True,
    kw_only: bool = False,
    slots: bool = False,
    weakref_slot: bool = False,
    module: str | None = None,
) -> type:
    """Make a dataclass from fields given as name, (name, type) or (name, type, Field)."""
    import sys
    from keyword import iskeyword
    from types import new_class

    hints: dict = {}
    space = {**(namespace or {}), "__annotations__": hints}
    for item in fields:
        if not isinstance(item, str) and len(item) not in (2, 3):
            raise TypeError(f"Invalid field: {item!r}")
        name, hint, *default = (item, "typing.Any") if isinstance(item, str) else item
        if not (isinstance(name, str) and name.isidentifier()):
            raise TypeError(f"Field names must be valid identifiers: {name!r}")
        if iskeyword(name):
            raise TypeError(f"Field names must not be keywords: {name!r}")
        if name in hints:
            raise TypeError(f"Field name duplicated: {name!r}")
        hints[name] = hint
        if default:
            space[name] = default[0]
    cls = new_class(cls_name, bases, {}, lambda body: body.update(space))
    cls.__module__ = sys._getframe(1).f_globals.get("__name__", "__main__") if module is None else module
    return _build(
        cls, _DataclassParams(init, repr, eq, order, unsafe_hash, frozen, match_args, kw_only, slots, weakref_slot)
    )
