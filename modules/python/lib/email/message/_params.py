"""The parameters of a header such as Content-Type, as plain strings."""

from __future__ import annotations

import re

from .. import utils

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def _split(text: str) -> Iterator[str]:
    """Split at the semicolons that are outside quotes."""
    start, quoted = 0, False
    for found in re.finditer(r'\\"|[";]', text):
        if found[0] == '"':
            quoted = not quoted
        elif found[0] == ";" and not quoted:
            yield text[start : found.start()]
            start = found.end()
    yield text[start:]


def parse(header: Any) -> list[tuple[str, Any]]:
    """List the names and quoted values. The header's own value comes first, as a name."""
    pairs = (piece.partition("=") for piece in _split(str(header)))
    return utils.decode_params([(k.strip().lower() if equals else k.strip(), v.strip()) for k, equals, v in pairs])


def unquote(value: Any) -> Any:
    return (*value[:2], utils.unquote(value[2])) if isinstance(value, tuple) else utils.unquote(value)


def render(name: str, value: Any, quote: bool = True) -> str:
    if value is None or len(value) == 0:
        return name
    if isinstance(value, tuple):
        return f"{name}*={utils.encode_rfc2231(value[2], value[0], value[1])}"
    if not value.isascii():
        return f"{name}*={utils.encode_rfc2231(value, 'utf-8', '')}"
    if quote or re.search(r'[][ ()<>@,;:\\"/?=]', value):
        value = f'"{utils.quote(value)}"'
    return f"{name}={value}"
