"""Adapters, which turn objects into what SQLite stores, and converters, which turn that back."""

from collections.abc import Callable
from datetime import date, datetime
from sqlite3._errors import ProgrammingError, check_str, deprecate
from typing import Any

from _types import builtin

_MISSING: Any = object()

adapters: dict[tuple[type, object], Callable] = {}
converters: dict[str, Callable] = {}
# Whether a type that SQLite stores as it is has been given an adapter.
adapt_all = False


class PrepareProtocol:
    """PEP 246 style object adaption protocol type."""

    __module__ = "sqlite3"
    __slots__ = ()

    def __init__(self, *args: object, **kwargs: object) -> None:
        pass


@builtin
def register_adapter(type: type, adapter: Callable, /) -> None:
    """Register a function to adapt Python objects to SQLite values."""
    global adapt_all
    adapt_all = adapt_all or type in (int, float, str, bytes, bytearray, None.__class__)
    adapters[type, PrepareProtocol] = adapter


@builtin
def register_converter(typename: str, converter: Callable, /) -> None:
    """Register a function to convert SQLite values to Python objects."""
    check_str(typename, "register_converter() argument 1")
    converters[typename.upper()] = converter


@builtin
def adapt(obj: object, proto: object = PrepareProtocol, alt: object = _MISSING, /) -> object:
    """Adapt given object to given protocol."""
    if (key := (type(obj), proto)) in adapters:
        return adapters[key](obj)
    for owner, name, other in (proto, "__adapt__", obj), (obj, "__conform__", proto):
        if (method := getattr(owner, name, _MISSING)) is not _MISSING:
            try:
                if (adapted := method(other)) is not None:
                    return adapted
            except TypeError:
                pass
    if alt is _MISSING:
        raise ProgrammingError("can't adapt")
    return alt


def adapt_parameter(value: object) -> object:
    return adapt(value, PrepareProtocol, value)


def _default(what: str, function: Callable) -> Callable:
    def warn_and_call(value: object) -> object:
        deprecate(
            f"The default {what} is deprecated as of Python 3.12; "
            "see the sqlite3 documentation for suggested replacement recipes"
        )
        return function(value)

    return warn_and_call


def _to_date(text: bytes) -> date:
    return date(*[int(field) for field in text.split(b"-")])


def _to_datetime(text: bytes) -> datetime:
    day, clock = text.split(b" ")
    clock, _, fraction = clock.partition(b".")
    hour, minute, second = [int(field) for field in clock.split(b":")]
    start = _to_date(day)
    return datetime(start.year, start.month, start.day, hour, minute, second, int(fraction[:6].ljust(6, b"0")))


register_adapter(date, _default("date adapter", date.isoformat))
register_adapter(datetime, _default("datetime adapter", lambda moment: moment.isoformat(" ")))
register_converter("date", _default("date converter", _to_date))
register_converter("timestamp", _default("timestamp converter", _to_datetime))
