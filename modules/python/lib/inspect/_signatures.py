"""The parameters of callables, and the binding of arguments to them."""

from __future__ import annotations

from collections import OrderedDict
from enum import IntEnum
from functools import partial, partialmethod
from keyword import iskeyword

import _types

from ._objects import CO_VARARGS, CO_VARKEYWORDS, _in_class, get_annotations, unwrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self

__name__ = "inspect"

_KEEP: Any = object()


class _empty:
    """The absence of a default or an annotation."""


class _ParameterKind(IntEnum):
    POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = range(5)

    @property
    def description(self) -> str:
        return ("positional-only", "positional or keyword", "variadic positional", "keyword-only", "variadic keyword")[
            self
        ]

    def __str__(self) -> str:
        return self.name


_BY_PLACE, _EITHER, _STAR, _BY_NAME, _STARS = _ParameterKind


def formatannotation(annotation: Any, base_module: Any = None) -> str:
    module = getattr(annotation, "__module__", None)
    if module == "typing":
        import re

        return re.sub(r"(?<![\w.])typing\.", "", repr(annotation))
    if not isinstance(annotation, type) or isinstance(annotation, _types.GenericAlias):
        return repr(annotation)
    return annotation.__qualname__ if module in ("builtins", base_module) else f"{module}.{annotation.__qualname__}"


def formatannotationrelativeto(object: Any) -> Callable:
    return partial(formatannotation, base_module=getattr(object, "__module__", None))


class Parameter:
    """One parameter of a signature."""

    __slots__ = ("_fields",)
    POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = _ParameterKind
    empty = _empty
    name = property(lambda self: self._fields[0])
    kind = property(lambda self: self._fields[1])
    default = property(lambda self: self._fields[2])
    annotation = property(lambda self: self._fields[3])

    def __init__(self, name: str, kind: Any, *, default: Any = _empty, annotation: Any = _empty) -> None:
        if type(kind) is not _ParameterKind:
            if kind not in range(5):
                raise ValueError(f"value {kind!r} is not a valid Parameter.kind")
            kind = _ParameterKind(kind)
        if default is not _empty and kind in (_STAR, _STARS):
            raise ValueError(f"{kind.description} parameters cannot have default values")
        if name is _empty:
            raise ValueError("name is a required attribute for Parameter")
        if not isinstance(name, str):
            raise TypeError(f"name must be a str, not a {type(name).__name__}")
        if not name.isidentifier() or (iskeyword(name) and kind is not _BY_PLACE):
            raise ValueError(f"{name!r} is not a valid parameter name")
        self._fields = name, kind, default, annotation

    def replace(self, *, name: Any = _KEEP, kind: Any = _KEEP, annotation: Any = _KEEP, default: Any = _KEEP) -> Self:
        fields = [old if new is _KEEP else new for old, new in zip(self._fields, (name, kind, default, annotation))]
        return type(self)(*fields[:2], default=fields[2], annotation=fields[3])

    __replace__ = replace

    def __reduce__(self) -> tuple:
        return type(self), self._fields[:2], (None, {"_fields": self._fields})

    def __str__(self) -> str:
        name, kind, default, annotation = self._fields
        text = {_STAR: "*", _STARS: "**"}.get(kind, "") + name
        if annotation is not _empty:
            text += f": {formatannotation(annotation)}"
        return text if default is _empty else f"{text}{'=' if annotation is _empty else ' = '}{default!r}"

    def __repr__(self) -> str:
        return f'<{type(self).__name__} "{self}">'

    def __hash__(self) -> int:
        return hash(self._fields)

    def __eq__(self, other: Any) -> Any:
        return self._fields == other._fields if isinstance(other, Parameter) else NotImplemented


class BoundArguments:
    """The arguments of a call, by the names of their parameters."""

    __slots__ = ("__weakref__", "_signature", "arguments")
    signature = property(lambda self: self._signature)
    args = property(lambda self: self._as_call()[0])
    kwargs = property(lambda self: self._as_call()[1])

    def __init__(self, signature: Signature, arguments: dict) -> None:
        self._signature, self.arguments = signature, arguments

    def __reduce__(self) -> tuple:
        return type(self), (self._signature, self.arguments)

    def _as_call(self) -> tuple[tuple, dict]:
        args: tuple = ()
        kwargs, by_name = {}, False
        for name, each in self._signature.parameters.items():
            by_name = by_name or each.kind >= _BY_NAME or name not in self.arguments
            if name in self.arguments:
                value = self.arguments[name]
                if by_name:
                    kwargs.update(value if each.kind is _STARS else {name: value})
                else:
                    args += tuple(value) if each.kind is _STAR else (value,)
        return args, kwargs

    def apply_defaults(self) -> None:
        """Fill in the parameters that were given no argument."""
        whole = {}
        for name, each in self._signature.parameters.items():
            fallback = () if each.kind is _STAR else {} if each.kind is _STARS else each.default
            if name in self.arguments or fallback is not _empty:
                whole[name] = self.arguments.get(name, fallback)
        self.arguments = whole

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, BoundArguments):
            return (self._signature, self.arguments) == (other._signature, other.arguments)
        return NotImplemented

    def __repr__(self) -> str:
        return f"<{type(self).__name__} ({', '.join([f'{name}={value!r}' for name, value in self.arguments.items()])})>"


def _validate(parameters: list) -> None:
    names, latest, optional = set(), _BY_PLACE, False
    for each in parameters:
        if each.kind < latest:
            raise ValueError(
                f"wrong parameter order: {latest.description} parameter before {each.kind.description} parameter"
            )
        if each.kind <= _EITHER and optional and each.default is _empty:
            raise ValueError("non-default argument follows default argument")
        if each.name in names:
            raise ValueError(f"duplicate parameter name: {each.name!r}")
        names.add(each.name)
        latest, optional = each.kind, each.default is not _empty


class Signature:
    """The parameters and return annotation of a callable."""

    __slots__ = ("_parameters", "_returns")
    empty = _empty
    parameters = property(lambda self: _types.MappingProxyType(self._parameters))
    return_annotation = property(lambda self: self._returns)

    def __init__(
        self, parameters: Any = None, *, return_annotation: Any = _empty, __validate_parameters__: bool = True
    ) -> None:
        listed = list(parameters or ())
        if __validate_parameters__:
            _validate(listed)
        self._parameters, self._returns = OrderedDict(), return_annotation
        for each in listed:
            self._parameters[each.name] = each

    @classmethod
    def from_callable(
        cls, obj: Any, *, follow_wrapped: bool = True, globals: Any = None, locals: Any = None, eval_str: bool = False
    ) -> Self:
        found = _Reader(follow_wrapped, True, globals=globals, locals=locals, eval_str=eval_str).read(obj)
        return (
            found
            if isinstance(found, cls)
            else cls(found.parameters.values(), return_annotation=found.return_annotation)
        )

    def replace(self, *, parameters: Any = _KEEP, return_annotation: Any = _KEEP) -> Self:
        returns = self._returns if return_annotation is _KEEP else return_annotation
        return type(self)(self._parameters.values() if parameters is _KEEP else parameters, return_annotation=returns)

    __replace__ = replace

    def _identity(self) -> tuple:
        named = sorted(
            [each for each in self._parameters.values() if each.kind is _BY_NAME], key=lambda each: each.name
        )
        return *[each for each in self._parameters.values() if each.kind is not _BY_NAME], *named, self._returns

    def __hash__(self) -> int:
        return hash(self._identity())

    def __eq__(self, other: Any) -> Any:
        return self._identity() == other._identity() if isinstance(other, Signature) else NotImplemented

    def __reduce__(self) -> tuple:
        return type(self), (list(self._parameters.values()),), (None, {"_returns": self._returns})

    def _bind(self, args: tuple, kwargs: dict, whole: bool) -> BoundArguments:
        bound, left = {}, list(args)
        first_unfilled = list(self._parameters)[len(args) : len(args) + 1]
        collector = next((name for name, each in self._parameters.items() if each.kind is _STARS), None)
        for name, each in self._parameters.items():
            if each.kind is _STAR:
                if left:
                    bound[name], left = tuple(left), []
            elif left:
                if each.kind >= _BY_NAME:
                    break
                if name in kwargs and each.kind is _EITHER:
                    raise TypeError(f"multiple values for argument {name!r}")
                bound[name] = left.pop(0)
            elif name in kwargs and each.kind in (_EITHER, _BY_NAME):
                bound[name] = kwargs.pop(name)
            elif whole and each.kind is not _STARS and each.default is _empty:
                if name in kwargs:
                    raise TypeError(f"missing a required positional-only argument: {name!r}")
                named = each.kind is _BY_NAME and name in first_unfilled
                raise TypeError(f"missing a required{' keyword-only' * named} argument: {name!r}")
        if left:
            raise TypeError("too many positional arguments")
        if kwargs and collector is None:
            if misplaced := ", ".join(
                [name for name in self._parameters if name in kwargs and self._parameters[name].kind is _BY_PLACE]
            ):
                raise TypeError(f"got some positional-only arguments passed as keyword arguments: {misplaced!r}")
            raise TypeError(f"got an unexpected keyword argument {next(iter(kwargs))!r}")
        return BoundArguments(self, bound | {collector: kwargs} if kwargs else bound)

    def bind(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        """Match arguments to the parameters, or raise TypeError."""
        return self._bind(args, kwargs, True)

    def bind_partial(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        return self._bind(args, kwargs, False)

    def format(self, *, max_width: int | None = None) -> str:
        """Return the signature's text, with a line for each parameter if it is wider than max_width."""
        by_place, either, star, by_name, stars = [
            [str(p) for p in self._parameters.values() if p.kind is kind] for kind in _ParameterKind
        ]
        parts = by_place + ["/"] * bool(by_place) + either + (star or ["*"] * bool(by_name)) + by_name + stars
        text = f"({', '.join(parts)})"
        if max_width is not None and len(text) > max_width:
            text = "(\n    " + ",\n    ".join(parts) + "\n)"
        return text if self._returns is _empty else f"{text} -> {formatannotation(self._returns)}"

    def __str__(self) -> str:
        return self.format()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


def _without_receiver(found: Signature) -> Signature:
    parameters = list(found.parameters.values())
    if not parameters or parameters[0].kind >= _BY_NAME:
        raise ValueError("invalid method signature")
    return found.replace(parameters=parameters[parameters[0].kind is not _STAR :])


def _applied(found: Signature, application: Any, *receiver: Any) -> Signature:
    """Return what remains of a signature after a partial application."""
    try:
        given = found.bind_partial(*receiver, *application.args, **application.keywords).arguments
    except TypeError as error:
        raise ValueError(f"partial object {application!r} has incorrect arguments") from error
    kept, by_name = [], False
    for name, each in found.parameters.items():
        if name in application.keywords and each.kind in (_EITHER, _BY_NAME):
            by_name, each = by_name or each.kind is _EITHER, each.replace(default=given[name])
        elif (name in given and each.kind <= _EITHER) or (by_name and each.kind is _STAR):
            continue
        kept.append(each.replace(kind=_BY_NAME) if by_name and each.kind is _EITHER else each)
    return found.replace(parameters=kept)


_BUILT_IN = (
    _types.BuiltinFunctionType,
    _types.WrapperDescriptorType,
    _types.MethodWrapperType,
    _types.MethodDescriptorType,
    _types.ClassMethodDescriptorType,
)


def _is_native(member: Any) -> bool:
    return isinstance(member, _types.WrapperDescriptorType) and member.__name__ in ("__call__", "__init__")


class _Reader:
    """Finds signatures, by one set of options."""

    def __init__(self, follow_wrapped: bool, drop_receiver: bool, **evaluation: Any) -> None:
        self.follow_wrapped, self.drop_receiver, self.evaluation = follow_wrapped, drop_receiver, evaluation

    def bound(self, function: Any) -> Signature:
        return _without_receiver(self.read(function)) if self.drop_receiver else self.read(function)

    def read(self, target: Any) -> Signature:
        if not callable(target):
            raise TypeError(f"{target!r} is not a callable object")
        if self.follow_wrapped and hasattr(target, "__wrapped__"):
            target = unwrap(
                target, stop=lambda each: isinstance(each, _types.MethodType) or hasattr(each, "__signature__")
            )
        if isinstance(target, _types.MethodType):
            return self.bound(target.__func__)
        if (declared := getattr(target, "__signature__", None)) is not None:
            found = declared() if callable(declared) and not isinstance(declared, (Signature, str)) else declared
            if isinstance(found, str):
                return self.of_text(target, found, "builtin")
            if not isinstance(found, Signature):
                raise TypeError(f"unexpected object {declared!r} in __signature__ attribute")
            return found
        if isinstance(method := getattr(target, "__partialmethod__", None), partialmethod):
            whole = self.read(method.func)
            rest = _applied(whole, method, None)
            receiver = [each for each in list(whole.parameters.values())[:1] if each.kind is not _STAR]
            return rest.replace(parameters=[*receiver, *rest.parameters.values()])
        if isinstance(target, type):
            return self.of_class(target)
        if (
            isinstance(getattr(target, "__code__", None), _types.CodeType)
            and hasattr(target, "__defaults__")
            and hasattr(target, "__kwdefaults__")
        ):
            if isinstance(text := getattr(target, "__text_signature__", None), str) and text:
                return self.of_text(target, text, "builtin")
            return self.of_function(target)
        if isinstance(target, _BUILT_IN):
            return self.of_text(target, getattr(target, "__text_signature__", None), "builtin")
        if isinstance(target, partial):
            return _applied(self.read(target.func), target)
        if isinstance(text := getattr(target, "__text_signature__", None), str) and text:
            return self.of_text(target, text, "builtin")
        if _is_native(call := _in_class(type(target), "__call__")):
            raise ValueError(f"callable {target!r} is not supported by signature")
        return self.as_method(call, target, type(target))

    def as_method(self, member: Any, receiver: Any, owner: type) -> Signature:
        """Read what a member of a class becomes when it is looked up on receiver."""
        bind = getattr(type(member), "__get__", None)
        return self.read(member if bind is None else bind(member, receiver, owner))

    def of_class(self, cls: Any) -> Signature:
        if not _is_native(call := _in_class(type(cls), "__call__")):
            return self.as_method(call, cls, type(cls))
        for base in cls.__mro__:
            if "__new__" in vars(base) and not isinstance(cls.__new__, _BUILT_IN):
                return self.bound(cls.__new__)
            if "__init__" in vars(base) and not _is_native(init := _in_class(cls, "__init__")):
                return self.as_method(init, cls, type(cls))
        text = next(filter(None, [getattr(base, "__text_signature__", None) for base in cls.__mro__[:-1]]), None)
        plain = cls.__init__ is object.__init__ and cls.__new__ is object.__new__
        return self.of_text(cls, text or (plain and "()"), "builtin type")

    def of_function(self, function: Any) -> Signature:
        code, hints = function.__code__, get_annotations(function, **self.evaluation)
        count, names = code.co_argcount, code.co_varnames
        end = count + code.co_kwonlyargcount
        defaults, by_place, parameters = function.__defaults__ or (), code.co_posonlyargcount, []

        def add(name: str, kind: Any, default: Any = _empty) -> None:
            parameters.append(Parameter(name, kind, default=default, annotation=hints.get(name, _empty)))

        for at in range(count):
            default = defaults[at - count] if count - at <= len(defaults) else _empty
            add(names[at], _BY_PLACE if at < by_place else _EITHER, default)
        if has_star := bool(code.co_flags & CO_VARARGS):
            add(names[end], _STAR)
        for name in names[count:end]:
            add(name, _BY_NAME, (function.__kwdefaults__ or {}).get(name, _empty))
        if code.co_flags & CO_VARKEYWORDS:
            add(names[end + has_star], _STARS)
        return Signature(parameters, return_annotation=hints.get("return", _empty), __validate_parameters__=False)

    def of_text(self, target: Any, text: Any, noun: str) -> Signature:
        import sys

        if not text:
            raise ValueError(f"no signature found for {noun} {target!r}")
        try:
            found = self.of_function(eval(f"(lambda {text[1:-1].replace('$', '', 1)}: None)", {"sys": sys}))
        except (SyntaxError, NameError):
            raise ValueError(f"{target!r} builtin has invalid signature") from None
        if not text.startswith("($"):
            return found
        owner = getattr(target, "__self__", None)
        if text.startswith("($module") or (owner is not None and self.drop_receiver):
            return _without_receiver(found)
        first, *rest = found.parameters.values()
        return found.replace(parameters=[first.replace(kind=_BY_PLACE), *rest])


def signature(
    obj: Any, *, follow_wrapped: bool = True, globals: Any = None, locals: Any = None, eval_str: bool = False
) -> Signature:
    """Return the signature of a callable."""
    return Signature.from_callable(
        obj, follow_wrapped=follow_wrapped, globals=globals, locals=locals, eval_str=eval_str
    )
