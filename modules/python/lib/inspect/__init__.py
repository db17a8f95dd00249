"""Looking inside live objects: their kinds, members, signatures, source and frames."""

from __future__ import annotations

import sys
from collections import namedtuple

from ._blocks import BlockFinder, EndOfBlock
from ._objects import *
from ._objects import CO_VARARGS, CO_VARKEYWORDS, isbuiltin, isfunction, ismethod, isroutine, istraceback
from ._signatures import (
    BoundArguments,
    Parameter,
    Signature,
    _empty,
    _ParameterKind,
    _Reader,
    formatannotation,
    formatannotationrelativeto,
    signature,
)
from ._source import (
    findsource,
    getabsfile,
    getblock,
    getcomments,
    getfile,
    getmodule,
    getmodulename,
    getsource,
    getsourcefile,
    getsourcelines,
    indentsize,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_POSITIONAL_ONLY, _POSITIONAL_OR_KEYWORD = Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD
_VAR_POSITIONAL, _KEYWORD_ONLY, _VAR_KEYWORD = Parameter.VAR_POSITIONAL, Parameter.KEYWORD_ONLY, Parameter.VAR_KEYWORD
Arguments = namedtuple("Arguments", "args varargs varkw")
ArgInfo = namedtuple("ArgInfo", "args varargs keywords locals")
Attribute = namedtuple("Attribute", "name kind defining_class object")
ClosureVars = namedtuple("ClosureVars", "nonlocals globals builtins unbound")
FullArgSpec = namedtuple("FullArgSpec", "args varargs varkw defaults kwonlyargs kwonlydefaults annotations")
Traceback = namedtuple("Traceback", "filename lineno function code_context index")
FrameInfo = namedtuple("FrameInfo", "frame filename lineno function code_context index")

GEN_CREATED, GEN_RUNNING, GEN_SUSPENDED, GEN_CLOSED = "GEN_CREATED", "GEN_RUNNING", "GEN_SUSPENDED", "GEN_CLOSED"
CORO_CREATED, CORO_RUNNING, CORO_SUSPENDED, CORO_CLOSED = (
    "CORO_CREATED",
    "CORO_RUNNING",
    "CORO_SUSPENDED",
    "CORO_CLOSED",
)
AGEN_CREATED, AGEN_RUNNING, AGEN_SUSPENDED, AGEN_CLOSED = (
    "AGEN_CREATED",
    "AGEN_RUNNING",
    "AGEN_SUSPENDED",
    "AGEN_CLOSED",
)


def _signature_from_callable(
    obj: Any, *, follow_wrapper_chains: bool = True, skip_bound_arg: bool = True, sigcls: Any
) -> Signature:
    found = _Reader(follow_wrapper_chains, skip_bound_arg).read(obj)
    return sigcls(found.parameters.values(), return_annotation=found.return_annotation)


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return [
            each
            for each in globals()
            if each[0] != "_"
            and each not in ("sys", "namedtuple", "partial", "partialmethod", "annotations", "TYPE_CHECKING")
        ]
    if name != "BufferFlags":
        raise AttributeError(f"module 'inspect' has no attribute {name!r}")
    from enum import IntFlag

    flags = dict(
        SIMPLE=0,
        WRITABLE=1,
        FORMAT=4,
        ND=8,
        STRIDES=24,
        C_CONTIGUOUS=56,
        F_CONTIGUOUS=88,
        ANY_CONTIGUOUS=152,
        INDIRECT=280,
    )
    flags.update(
        CONTIG=9,
        CONTIG_RO=8,
        STRIDED=25,
        STRIDED_RO=24,
        RECORDS=29,
        RECORDS_RO=28,
        FULL=285,
        FULL_RO=284,
        READ=256,
        WRITE=512,
    )
    return globals().setdefault(name, IntFlag("BufferFlags", flags))


def _makes(meta: Any, cls: type, name: str) -> bool:
    try:
        return isinstance(cls, meta) and meta.__getattr__(cls, name) is getattr(cls, name)
    except AttributeError:
        return False


def classify_class_attrs(cls: type) -> list:
    """Describe each attribute of a class: its kind, and where it is defined."""
    from types import DynamicClassAttribute

    homes = [*cls.__mro__, *type(cls).__mro__[:-2]]  # type: ignore[index]
    dynamic = [
        name
        for base in cls.__mro__
        for name, value in vars(base).items()
        if isinstance(value, DynamicClassAttribute) and value.fget
    ]
    described = []
    for name in dict.fromkeys([*dir(cls), *dynamic]):
        home = next((base for base in homes if name in vars(base)), None)
        if home is None and hasattr(cls, name):  # A metaclass makes it up.
            home = next((meta for meta in homes[::-1] if "__getattr__" in vars(meta) and _makes(meta, cls, name)), cls)
        if home is None:
            continue
        value = vars(home)[name] if name in vars(home) else getattr(cls, name)
        if isinstance(value, staticmethod) or isbuiltin(value):
            kind = "static method"
        elif isinstance(value, (classmethod, type(vars(dict)["fromkeys"]))):
            kind = "class method"
        elif isinstance(value, property):
            kind = "property"
        else:
            value = value if name == "__dict__" else getattr(cls, name, value)
            kind = "method" if isroutine(value) else "data"
        described.append(Attribute(name, kind, home, value))
    return described


def getclasstree(classes: Any, unique: bool = False) -> list:
    """Arrange classes as nested lists of (class, bases)."""
    children: dict = {}
    for cls in dict.fromkeys(classes):
        for base in cls.__bases__ or (None,):
            children.setdefault(base, []).append(cls)
            if unique and base in classes:
                break
    roots = children.pop(None, []) + [base for base in children if base not in classes]
    return walktree(roots, children, None)


def walktree(classes: list, children: dict, parent: Any) -> list:
    tree: list = []
    for cls in sorted(classes, key=lambda each: (each.__module__, each.__name__)):
        tree += (
            [(cls, cls.__bases__), walktree(children[cls], children, cls)]
            if cls in children
            else [(cls, cls.__bases__)]
        )
    return tree


def getargs(co: Any) -> Any:
    count = co.co_argcount + co.co_kwonlyargcount
    starred = iter(co.co_varnames[count:])
    return Arguments(
        list(co.co_varnames[:count]),
        *[next(starred) if co.co_flags & flag else None for flag in (CO_VARARGS, CO_VARKEYWORDS)],
    )


def getfullargspec(func: Any) -> Any:
    """Describe a callable's parameters, including one that is already bound."""
    try:
        found = _Reader(False, False).read(func)
    except Exception as error:
        raise TypeError("unsupported callable") from error
    every = found.parameters.values()
    by_place, either, star, by_name, stars = [
        [each.name for each in every if each.kind is kind] for kind in _ParameterKind
    ]
    defaults = {each.name: each.default for each in every if each.default is not _empty}
    named = {name: defaults.pop(name) for name in by_name if name in defaults}
    hints = {"return": found.return_annotation} | {each.name: each.annotation for each in every}
    hints = {name: hint for name, hint in hints.items() if hint is not _empty}
    return FullArgSpec(
        by_place + either,
        "".join(star) or None,
        "".join(stars) or None,
        tuple(defaults.values()) or None,
        by_name,
        named or None,
        hints,
    )


def getargvalues(frame: Any) -> Any:
    return ArgInfo(*getargs(frame.f_code), frame.f_locals)  # type: ignore[call-arg]


def formatargvalues(
    args: list,
    varargs: Any,
    varkw: Any,
    locals: Any,
    formatarg: Callable = str,
    formatvarargs: Callable = "*{}".format,
    formatvarkw: Callable = "**{}".format,
    formatvalue: Callable = "={!r}".format,
) -> str:
    named = [*[(name, formatarg) for name in args], (varargs, formatvarargs), (varkw, formatvarkw)]
    return f"({', '.join([show(name) + formatvalue(locals[name]) for name, show in named if name])})"


def getcallargs(func: Any, /, *positional: Any, **named: Any) -> dict:
    """Return the values that a call would give to the parameters."""
    spec = getfullargspec(func)
    positional = (func.__self__, *positional) if ismethod(func) else positional
    starred = [name for name in (spec.varargs, spec.varkw) if name]
    header = [*spec.args, *[f"*{spec.varargs or ''}"] * bool(spec.varargs or spec.kwonlyargs), *spec.kwonlyargs]
    header += [f"**{spec.varkw}"] if spec.varkw else []
    every = [*spec.args, *spec.kwonlyargs]
    order = dict.fromkeys([*spec.args[: len(positional)], *starred, *[name for name in named if name in every], *every])
    # A function with the same parameters binds them, and so the errors are those of a call.
    twin = eval(f"lambda {', '.join(header)}: [{', '.join(order)}]", {})
    twin.__defaults__, twin.__kwdefaults__, twin.__qualname__ = spec.defaults, spec.kwonlydefaults, func.__name__
    try:
        return dict(zip(order, twin(*positional, **named)))
    except TypeError as error:
        raise TypeError(str(error).replace("', and '", "' and '").partition(". Did you mean")[0]) from None


def getclosurevars(func: Any) -> Any:
    """Sort the outer names that a function uses by where they are found."""
    function = func.__func__ if ismethod(func) else func
    if not isfunction(function):
        raise TypeError(f"{function!r} is not a Python function")
    cells = zip(function.__code__.co_freevars, function.__closure__ or ())
    used, outer, built_in = function.__code__.co_names, function.__globals__, function.__builtins__
    built_in = outer.get("__builtins__", built_in)
    built_in = built_in if isinstance(built_in, dict) else vars(built_in)
    return ClosureVars(
        {name: cell.cell_contents for name, cell in cells},
        {name: outer[name] for name in used if name in outer},
        {name: built_in[name] for name in used if name in built_in and name not in outer},
        {*used} - {*outer, *built_in},
    )


def getlineno(frame: Any) -> int:
    return frame.f_lineno


def getframeinfo(frame: Any, context: int = 1) -> Any:
    """Describe a frame or traceback entry, with context lines of source around it."""
    import linecache

    number, code = (frame.tb_lineno, frame.tb_frame.f_code) if istraceback(frame) else (frame.f_lineno, frame.f_code)
    lines = linecache.getlines(code.co_filename) if context > 0 else []
    start = max(min(number - 1 - context // 2, len(lines) - context), 0)
    return Traceback(
        code.co_filename,
        number,
        code.co_name,
        lines[start : start + context] or None,
        number - 1 - start if lines else None,
    )


def getouterframes(frame: Any, context: int = 1) -> list:
    records = []
    while frame:
        records.append(FrameInfo(frame, *getframeinfo(frame, context)))
        frame = frame.f_back
    return records


def getinnerframes(tb: Any, context: int = 1) -> list:
    records = []
    while tb:
        records.append(FrameInfo(tb.tb_frame, *getframeinfo(tb, context)))
        tb = tb.tb_next
    return records


def currentframe() -> Any:
    return sys._getframe(1)


def stack(context: int = 1) -> list:
    return getouterframes(sys._getframe(1), context)


def trace(context: int = 1) -> list:
    return getinnerframes(sys.exc_info()[2], context)


def _state(resumable: Any, prefix: str) -> str:
    for state in ("running", "suspended"):
        if getattr(resumable, prefix + state):
            return state.upper()
    return "CLOSED" if getattr(resumable, prefix + "frame") is None else "CREATED"


def getgeneratorstate(generator: Any) -> str:
    return "GEN_" + _state(generator, "gi_")


def getcoroutinestate(coroutine: Any) -> str:
    return "CORO_" + _state(coroutine, "cr_")


def getasyncgenstate(agen: Any) -> str:
    return "AGEN_" + _state(agen, "ag_")


def getgeneratorlocals(generator: Any) -> Any:
    if not hasattr(generator, "gi_frame"):
        raise TypeError(f"{generator!r} is not a Python generator")
    return getattr(generator.gi_frame, "f_locals", {})


def getcoroutinelocals(coroutine: Any) -> Any:
    return getattr(getattr(coroutine, "cr_frame", None), "f_locals", {})


def getasyncgenlocals(agen: Any) -> Any:
    if not hasattr(agen, "ag_frame"):
        raise TypeError(f"{agen!r} is not a Python async generator")
    return getattr(agen.ag_frame, "f_locals", {})
