"""The metaclass that turns a class body into members."""

from __future__ import annotations

from types import DynamicClassAttribute

from _types import MappingProxyType, class_attribute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

__name__ = "enum"

_UNSET: Any = object()
_property: Any = property
_SETTINGS = "order numeric_repr missing iter_member iter_member_by_value iter_member_by_def add_alias add_value_alias"


def _is_descriptor(value: Any) -> bool:
    has_hook = hasattr(value, "__get__") or hasattr(value, "__set__") or hasattr(value, "__delete__")
    return has_hook and type(value).__name__ != "partial"


def _is_dunder(name: str) -> bool:
    return len(name) > 4 and name[:2] == "__" == name[-2:] and "_" not in (name[2], name[-3])


def _is_sunder(name: str) -> bool:
    return len(name) > 2 and name[0] == "_" == name[-1] and "_" not in (name[1], name[-2])


def _is_private(owner: Any, name: str) -> bool:
    return name.startswith(f"_{owner}__") and not name.endswith("__")


def is_single_bit(value: int) -> bool:
    return value != 0 and not value & (value - 1)


class nonmember:
    """Keeps a value in an enum's body from becoming a member."""

    def __init__(self, value: Any) -> None:
        self.value = value


class member:
    """Makes a value in an enum's body a member, even if it is a function."""

    def __init__(self, value: Any) -> None:
        self.value = value


class _auto_null:
    def __repr__(self) -> str:
        return "_auto_null"


_UNDECIDED = _auto_null()


class auto:
    """Stands for the next value of an enum."""

    def __init__(self, value: Any = _UNDECIDED) -> None:
        self.value = value

    def __repr__(self) -> str:
        return f"auto({self.value!r})"


class property(DynamicClassAttribute):
    """An attribute of members, whose name a member may also have."""

    member: Any = None
    _shadowed: Any = _UNSET  # A base's plain attribute of the same name.

    def __set_name__(self, ownerclass: type, name: str) -> None:
        self.name, self.clsname = name, ownerclass.__name__

    def __get__(self, instance: Any, ownerclass: Any = None) -> Any:
        if instance is None:
            if self.member is None:
                raise AttributeError(f"{ownerclass!r} has no attribute {self.name!r}")
            return self.member
        if self.fget is not None:
            return self.fget(instance)
        if self._shadowed is not _UNSET:
            return vars(instance).get(self.name, self._shadowed)
        if self.name in ownerclass._member_map_:
            return ownerclass._member_map_[self.name]
        raise AttributeError(f"{ownerclass!r} has no attribute {self.name!r}")

    def __set__(self, instance: Any, value: Any) -> None:
        if self.fset is None:
            raise AttributeError(f"<enum {self.clsname!r}> cannot set attribute {self.name!r}")
        self.fset(instance, value)

    def __delete__(self, instance: Any) -> None:
        if self.fdel is None:
            raise AttributeError(f"<enum {self.clsname!r}> cannot delete attribute {self.name!r}")
        self.fdel(instance)


class EnumDict(dict):
    """The namespace of an enum's body, which notes the members in order."""

    def __init__(self, cls_name: str | None = None) -> None:
        self._cls_name = cls_name
        self._member_names: dict[str, None] = {}
        self._values: list = []
        self._ignored: list[str] = []
        self._next_value: Any = None
        self._has_generated = False

    @_property
    def member_names(self) -> list[str]:
        return list(self._member_names)

    def update(self, members: Any, **more_members: Any) -> None:
        for name, value in (*(members.items() if hasattr(members, "keys") else members), *more_members.items()):
            self[name] = value

    def __setitem__(self, key: str, value: Any) -> None:
        special = key[:1] == "_"
        if special and (_is_dunder(key) or _is_private(self._cls_name, key)):
            key = "_order_" if key == "__order__" else key
        elif special and _is_sunder(key):
            value = self._setting(key, value)
        elif key in self._member_names:
            raise TypeError(f"{key!r} already defined as {self[key]!r}")
        elif key in self._ignored:
            pass
        elif isinstance(value, nonmember):
            value = value.value
        elif not _is_descriptor(value) and not self._is_nested_class(value):
            if key in self:
                raise TypeError(f"{key!r} already defined as {self[key]!r}")
            value = self._resolve(key, value.value if isinstance(value, member) else value)
            self._member_names[key] = None
        dict.__setitem__(self, key, value)

    def _is_nested_class(self, value: Any) -> bool:
        return isinstance(value, type) and f".{value.__qualname__}".endswith(f".{self._cls_name}.{value.__name__}")

    def _setting(self, key: str, value: Any) -> Any:
        if key == "_generate_next_value_":
            if self._has_generated:
                raise TypeError("_generate_next_value_ must be defined before members")
            self._next_value = value.__func__ if isinstance(value, staticmethod) else value
        elif key == "_ignore_":
            value = self._ignored = value.replace(",", " ").split() if isinstance(value, str) else list(value)
            if clash := set(value) & set(self._member_names):
                raise ValueError(f"_ignore_ cannot specify already set names: {clash!r}")
        elif key[1:-1] not in _SETTINGS.split():
            if not key.startswith("_repr_"):
                raise ValueError(f"_sunder_ names, such as {key!r}, are reserved for future Enum use")
        return value

    def _resolve(self, key: str, value: Any) -> Any:
        """Replace auto(), alone or in a tuple, by its value."""
        if isinstance(value, auto):
            if value.value is _UNDECIDED:
                value.value = self._next_value(key, 1, len(self._member_names), self._values.copy())
                self._has_generated = True
            value = value.value
        elif isinstance(value, tuple) and any([isinstance(item, auto) for item in value]):
            items = [self._resolve(key, item) if isinstance(item, auto) else item for item in value]
            return type(value)(*items) if hasattr(value, "_fields") else type(value)(items)
        self._values.append(value)
        return value


class _Pending:
    """Holds a member's place in the new class, and makes it when the class names it: before __init_subclass__."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __set_name__(self, cls: Any, name: str) -> None:
        delattr(cls, name)
        kind = cls._member_type_
        args = self.value if isinstance(self.value, tuple) else (self.value,)
        args = (args,) if kind is tuple else args
        made = cls._new_member_(cls, *args) if cls._use_args_ else cls._new_member_(cls)
        if not hasattr(made, "_value_"):
            try:
                made._value_ = self.value if kind is object else kind(*args)
            except Exception as error:
                raise TypeError("_value_ not set in __new__, unable to create it") from error
        value = made._value_
        made._name_, made.__objclass__ = name, cls
        made.__init__(*args)
        made._sort_order_ = len(cls._member_names_)
        is_flag = isinstance(value, int) and hasattr(cls, "_iter_member_by_def_")
        if (original := lookup(cls, value)) is not None:
            made = original
        elif not is_flag or is_single_bit(value):
            cls._member_names_.append(name)
        cls._add_member_(name, made)
        remember(cls, value, made)
        if is_flag:
            cls._flag_mask_ |= value
            cls._singles_mask_ |= value if is_single_bit(value) else 0
            cls._all_bits_ = (1 << cls._flag_mask_.bit_length()) - 1


def lookup(cls: Any, value: Any) -> Any:
    """Return the member that has a value, or None."""
    try:
        return cls._value2member_map_.get(value)
    except TypeError:
        known = (*cls._unhashable_, *cls._value2member_map_.items())
        return next((found for other, found in known if other == value), None)


def remember(cls: Any, value: Any, found: Any) -> None:
    try:
        cls._value2member_map_.setdefault(value, found)
    except TypeError:
        cls._unhashable_.append((value, found))


def _data_type(name: str, bases: tuple) -> type:
    """Find the class that is mixed in to hold the members' data."""
    found = set()
    for base in bases:
        outermost = None
        for ancestor in base.__mro__[:-1]:
            if isinstance(ancestor, EnumType):
                if ancestor._member_type_ is not object:
                    found.add(ancestor._member_type_)
                    break
                continue
            outermost = outermost or ancestor
            if "__new__" in (space := vars(ancestor)) or "__dataclass_fields__" in space:
                found.add(outermost)
                break
    if len(found) > 1:
        raise TypeError(f"too many data types for {name!r}: {found!r}")
    return found.pop() if found else object


def _dataclass_repr(self: Any) -> str:
    return ", ".join(
        [f"{name}={getattr(self, name)!r}" for name, each in self.__dataclass_fields__.items() if each.repr]
    )


def _value_repr(bases: tuple) -> Any:
    for ancestor in [ancestor for base in bases for ancestor in base.__mro__[:-1]]:
        if isinstance(ancestor, EnumType):
            return ancestor._value_repr_
        if "__repr__" in (space := vars(ancestor)):
            options = space.get("__dataclass_params__")
            return _dataclass_repr if options and options.repr else space["__repr__"]
    return None


def _parent(name: str, bases: tuple) -> Any:
    """Check the bases of a new enum, and return the enum among them."""
    for ancestor in [ancestor for base in bases for ancestor in base.__mro__]:
        if isinstance(ancestor, EnumType) and ancestor._member_names_:
            raise TypeError(f"<enum {name!r}> cannot extend {ancestor!r}")
    if bases and not isinstance(bases[-1], EnumType):
        raise TypeError("new enumerations should be created as `EnumName([mixin_type, ...] [data_type,] enum_type)`")
    return bases[-1] if bases else None


def by_value(cls: Any, value: Any) -> Any:
    """Every enum's __new__, once its members exist."""
    if type(value) is cls:
        return value
    try:
        return cls._value2member_map_[value]
    except KeyError:
        pass
    except TypeError:
        if (found := lookup(cls, value)) is not None:
            return found
    if not cls._member_map_:
        if vars(cls).get("_building_"):
            raise TypeError("do not use `super().__new__; call the appropriate __new__ directly")
        raise TypeError(f"{cls!r} has no members defined")
    failure = ValueError(f"{value!r} is not a valid {cls.__qualname__}")
    try:
        found = cls._missing_(value)
    except Exception as error:
        if not isinstance(error, ValueError):
            error.__context__ = failure
        raise
    if isinstance(found, cls) or (isinstance(found, int) and getattr(cls, "_boundary_", None) == "eject"):
        return found
    if found is not None:
        wrong = TypeError(f"error in {cls.__name__}._missing_: returned {found!r} instead of None or a valid member")
        wrong.__context__ = failure
        raise wrong
    raise failure


def _constructor(kind: type, parent: Any) -> Any:
    for name in ("__new_member__", "__new__"):
        for source in (kind, parent or object):
            found = getattr(source, name, None)
            if found not in (None, object.__new__, by_value):
                return found
    return object.__new__


def _choose_methods(cls: Any, bases: tuple, written: dict) -> None:
    """Prefer the enum's own text and pickling to those of the data type, except in a ReprEnum."""
    kind, kept = cls._member_type_, set(written)
    if any([(base.__module__, base.__name__) == ("enum", "ReprEnum") for base in bases]):
        if kind is object:
            raise TypeError("ReprEnum subclasses must be mixed with a data type (i.e. int, str, float, etc.)")
        borrowed = {
            "__format__": kind.__format__,
            "__str__": kind.__repr__ if kind.__str__ is object.__str__ else kind.__str__,
        }
        for name in borrowed.keys() - kept:
            setattr(cls, name, borrowed[name])
        kept.update(borrowed)
    for name in {"__repr__", "__str__", "__format__", "__reduce_ex__"} - kept:
        if getattr(cls, name) in (getattr(kind, name), getattr(object, name)):
            setattr(cls, name, getattr(bases[-1], name))
    if flags := [base for base in cls.__mro__[1:] if class_attribute(base, "_iter_member_by_def_", None)]:
        flag = flags[-1]
        for name in {"__or__", "__and__", "__xor__", "__ror__", "__rand__", "__rxor__", "__invert__"} - kept:
            setattr(cls, name, getattr(flag, name))
        values = [each._value_ for each in cls if each._value_ is not None]
        if values != sorted(values):
            cls._iter_member_ = cls._iter_member_by_def_


def _check_order(cls: Any, order: Any) -> None:
    names = order.replace(",", " ").split() if isinstance(order, str) else order
    names = [name for name in names if name in cls._member_names_ or name not in cls._member_map_]
    if names != cls._member_names_:
        raise TypeError(f"member order does not match _order_:\n  {cls._member_names_!r}\n  {names!r}")


class EnumType(type):
    """The metaclass of enumerations."""

    @classmethod
    def __prepare__(metacls, cls: str, bases: tuple, **kwds: Any) -> EnumDict:
        space = EnumDict(cls)
        if (parent := _parent(cls, bases)) is not None:
            space["_generate_next_value_"] = getattr(parent, "_generate_next_value_", None)
        return space

    def __new__(metacls, cls: str, bases: tuple, classdict: Any, *, boundary: Any = None, **kwds: Any) -> Any:
        names, parent, kind = classdict._member_names, _parent(cls, bases), _data_type(cls, bases)
        if invalid := [repr(name) for name in names if name in ("mro", "")]:
            raise ValueError(f"invalid enum member name(s) {','.join(invalid)}")
        unwanted = ("_ignore_", "_order_", *classdict.get("_ignore_", ()))
        space = {
            name: _Pending(value) if name in names else value
            for name, value in classdict.items()
            if name not in unwanted
        }
        if callable(step := space.get("_generate_next_value_")) and not isinstance(step, staticmethod):
            space["_generate_next_value_"] = staticmethod(step)
        make = space.get("__new__") or _constructor(kind, parent)
        space.update(
            _new_member_=make,
            _use_args_=make is not object.__new__,
            _member_type_=kind,
            _value_repr_=_value_repr(bases),
        )
        space.update(_member_names_=[], _member_map_={}, _value2member_map_={}, _unhashable_=[], _building_=True)
        if boundary or hasattr(parent, "_iter_member_by_def_"):
            space.update(
                _boundary_=boundary or getattr(parent, "_boundary_", None),
                _flag_mask_=0,
                _singles_mask_=0,
                _all_bits_=0,
            )
        try:
            made: Any = super().__new__(metacls, cls, bases, space, **kwds)
        except Exception as error:
            vars(error).pop("__notes__", None)  # It would only mention _Pending.
            raise
        del made._building_
        if parent is not None:
            _choose_methods(made, bases, classdict)
        if "__new__" in classdict:
            made.__new_member__ = make
        made.__new__ = staticmethod(by_value)
        if classdict.get("_order_") is not None:
            _check_order(made, classdict["_order_"])
        return made

    def __call__(
        cls: Any,
        value: Any,
        names: Any = _UNSET,
        *values: Any,
        module: Any = None,
        qualname: Any = None,
        type: Any = None,
        start: int = 1,
        boundary: Any = None,
    ) -> Any:
        """Find a member by its value or, if there are no members, make a new enum."""
        if cls._member_map_:
            return cls.__new__(cls, value if names is _UNSET else (value, names, *values))
        if names is _UNSET and type is None:
            raise TypeError(f"{cls} has no members; specify `names=()` if you meant to create a new, empty, enum")
        import sys

        module = sys._getframe(1).f_globals.get("__name__") if module is None else module
        return cls._create_(
            value,
            None if names is _UNSET else names,
            module=module,
            qualname=qualname,
            type=type,
            start=start,
            boundary=boundary,
        )

    def _create_(
        cls,
        class_name: str,
        names: Any,
        *,
        module: Any = None,
        qualname: Any = None,
        type: Any = None,
        start: int = 1,
        boundary: Any = None,
    ) -> Any:
        metaclass, bases = cls.__class__, (cls,) if type is None else (type, cls)
        space = metaclass.__prepare__(class_name, bases)
        names = names.replace(",", " ").split() if isinstance(names, str) else names
        if isinstance(names, (tuple, list)) and names and isinstance(names[0], str):
            values: list = []
            for name in names:
                values.append(cls._generate_next_value_(name, start, len(values), values.copy()))
            names = zip(names, values)
        for item in () if names is None else names:
            name, value = (item, names[item]) if isinstance(item, str) else item
            space[name] = value
        space["__module__"], space["__qualname__"] = module or "<unknown>", qualname or class_name
        return metaclass.__new__(metaclass, class_name, bases, space, boundary=boundary)

    def _convert_(
        cls,
        name: str,
        module: str,
        filter: Callable,
        source: Any = None,
        *,
        boundary: Any = None,
        as_global: bool = False,
    ) -> Any:
        """Replace the chosen constants of a module by the members of a new enum."""
        import enum
        import sys

        space = vars(sys.modules[module])
        pairs = sorted([(key, value) for key, value in (vars(source) if source else space).items() if filter(key)])
        try:
            pairs = sorted(pairs, key=lambda pair: pair[1])
        except TypeError:  # Such values stay in the order of their names.
            pass
        made = cls._create_(name, pairs, module=module, boundary=boundary or enum.KEEP)
        space.update((enum.global_enum(made) if as_global else made).__members__, **{name: made})
        return made

    def _add_member_(cls, name: str, member: Any) -> None:
        if name in cls._member_map_:
            if cls._member_map_[name] is not member:
                raise NameError(f"{name!r} is already bound: {cls._member_map_[name]!r}")
            return
        inherited, attribute = [], member
        if class_attribute(cls, name, _UNSET) is not _UNSET:
            inherited = [found for base in cls.__mro__[1:] if (found := vars(base).get(name)) is not None]
        if inherited:  # The class shows the member, and instances still show what the base defined.
            attribute = property()
            attribute.member, attribute._shadowed = member, inherited[0]
            attribute.__set_name__(cls, name)
            for descriptor in filter(_is_descriptor, inherited):
                attribute.fget = (
                    descriptor.fget
                    if hasattr(descriptor, "fget")
                    else lambda owner, d=descriptor: d.__get__(owner, cls)
                )
                attribute.fset = getattr(descriptor, "fset", getattr(descriptor, "__set__", None))
                attribute.fdel = getattr(descriptor, "fdel", getattr(descriptor, "__delete__", None))
                break
        setattr(cls, name, attribute)
        cls._member_map_[name] = member

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls, value: Any) -> bool:
        if isinstance(value, cls) or lookup(cls, value) is not None:
            return True
        if not hasattr(cls, "_iter_member_by_def_"):
            return False
        try:
            return isinstance(cls._missing_(value), cls)
        except ValueError:
            return False

    def __getitem__(cls, name: str) -> Any:
        return cls._member_map_[name]

    def __iter__(cls) -> Iterator:
        return (cls._member_map_[name] for name in cls._member_names_)

    def __reversed__(cls) -> Iterator:
        return (cls._member_map_[name] for name in cls._member_names_[::-1])

    def __len__(cls) -> int:
        return len(cls._member_names_)

    @_property
    def __members__(cls) -> Any:
        return MappingProxyType(cls._member_map_)

    def __repr__(cls) -> str:
        return f"<{'flag' if hasattr(cls, '_iter_member_by_def_') else 'enum'} {cls.__name__!r}>"

    def __setattr__(cls, name: str, value: Any) -> None:
        if name in class_attribute(cls, "_member_map_", ()):
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __delattr__(cls, attr: str) -> None:
        if attr in cls._member_map_:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {attr!r}.")
        super().__delattr__(attr)

    def __dir__(cls) -> list[str]:
        special = "class contains doc getitem iter len members module name qualname init_subclass".split()
        names = {*[f"__{name}__" for name in special], *cls._member_names_}
        if cls._new_member_ is not object.__new__:
            names.add("__new__")
        return sorted(names if cls._member_type_ is object else names.union(dir(cls._member_type_)))

    @_property
    def __signature__(cls) -> Any:
        import inspect

        if cls._member_names_:
            return inspect.signature(lambda *values: None)
        return inspect.signature(
            lambda new_class_name, /, names, *, module=None, qualname=None, type=None, start=1, boundary=None: None
        )
