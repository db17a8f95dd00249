"""How a module says that it lacks a power."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

NETWORK = "the sandbox has no network"
PROCESSES = "the sandbox has no processes"
SIGNALS = "the sandbox has none of the system's signals"
NATIVE = "the sandbox has no native code or system calls"
BYTECODE = "gopy has no bytecode"
TRACING = "gopy has no tracing or profiling hooks"
OPENSSL = "gopy has no OpenSSL"


def refuse(what: str, why: str) -> NoReturn:
    """Raise PermissionError for a power that is withheld, and NotImplementedError for a part of CPython."""
    if why in (BYTECODE, TRACING, OPENSSL):
        raise NotImplementedError(f"{what} is not available: {why}")
    raise PermissionError(1, f"{what} is not available: {why}")


def _refuser(module: str, qualname: str, why: str) -> Callable:
    def function(*args: Any, **kwargs: Any) -> NoReturn:
        refuse(f"{module}.{qualname}".removesuffix(".__init__"), why)

    function.__module__, function.__qualname__, function.__name__ = module, qualname, qualname.rpartition(".")[2]
    function.__doc__ = f"Not available: {why}."
    return function


def functions(module: str, why: str, names: str) -> dict[str, Callable]:
    """Return functions that refuse, by name, for a module's globals."""
    return {name: _refuser(module, name, why) for name in names.split()}


def methods(why: str, names: str) -> Callable:
    """Return a decorator that gives a class methods that refuse."""

    def decorate(cls: type) -> type:
        for name in names.split():
            setattr(cls, name, _refuser(cls.__module__, f"{cls.__name__}.{name}", why))
        return cls

    return decorate


def export(space: dict[str, Any], base: Any, name: str, members: dict[str, int]) -> Any:
    """Make an enum of constants, and put its members in a module's globals."""
    made = base(name, members, module=space["__name__"])
    space.update(made.__members__)
    return made
