"""The parts of str.format's syntax, for packages that check or replace its look-ups."""

from __future__ import annotations

import re
from string import Formatter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

formatter_parser = Formatter().parse
_STEP = re.compile(r"\.([^.[]*)|\[([^]]*)(]?)|.", re.DOTALL)


def _key(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


def _steps(text: str) -> Iterator[tuple[bool, int | str]]:
    for step in _STEP.finditer(text):
        attribute, key, closed = step.groups()
        if attribute is None and key is None:
            raise ValueError("Only '.' or '[' may follow ']' in format field specifier")
        if closed == "":
            raise ValueError("Missing ']' in format string")
        if not attribute and not key:
            raise ValueError("Empty attribute in format string")
        yield (True, attribute) if attribute else (False, _key(key))


def formatter_field_name_split(field: str, /) -> tuple[int | str, Iterator[tuple[bool, int | str]]]:
    """Return a field's argument, and for each look-up whether it is of an attribute, and of what."""
    if not isinstance(field, str):
        raise TypeError(f"expected str, got {type(field).__name__}")
    first = field.partition(".")[0].partition("[")[0]
    return _key(first), _steps(field[len(first) :])
