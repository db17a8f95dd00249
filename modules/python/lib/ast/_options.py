"""What parse does for its feature_version and type_comments."""

from __future__ import annotations

from ast._nodes import _classes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

# The classes of nodes, and the fields when they are filled, that came after Python 3.7.
_ARRIVALS = {
    "NamedExpr": (8, "Assignment expressions are"),
    "posonlyargs": (8, "Positional-only parameters are"),
    "Match": (10, "Pattern matching is"),
    "TryStar": (11, "Except* expressions are"),
    "type_params": (12, "Type parameter lists are"),
    "TypeAlias": (12, "Type statement is"),
    "default_value": (13, "Type parameter defaults are"),
}


def refuse_newer(nodes: Iterable, minor: int, filename: Any) -> None:
    """Raise SyntaxError for the first construct to end that Python 3.minor lacks."""
    found = []
    for node in nodes:
        uses = [(field, value) for field in node._fields if field in _ARRIVALS and (value := getattr(node, field))]
        for name, value in [*uses, (type(node).__name__, node)]:
            if name in _ARRIVALS and minor < _ARRIVALS[name][0]:
                last = value[-1] if isinstance(value, list) else value
                found.append((last.end_lineno, last.end_col_offset, -_ARRIVALS[name][0], _ARRIVALS[name]))
    if found:
        line, column, _, (since, subject) = min(found)
        raise SyntaxError(
            f"{subject} only supported in Python 3.{since} and greater", (filename, line, column + 1, None)
        )


def type_ignores(source: Any) -> list:
    """Return a node for each `# type: ignore`. Any other type comment is refused."""
    import io
    import re
    import tokenize

    if isinstance(source, str):
        tokens = tokenize.generate_tokens(io.StringIO(source, None).readline)
    else:
        tokens = tokenize.tokenize(io.BytesIO(source).readline)
    ignores = []
    for token in tokens:
        if token.type == tokenize.COMMENT and (comment := re.match(r"#[ \t]*type:[ \t]*(.*)", token.string)):
            if not re.match(r"ignore(?![0-9A-Za-z]|[^\x00-\x7f])", comment[1]):
                raise NotImplementedError("type comments other than 'type: ignore' are not available")
            ignores.append(_classes["TypeIgnore"](token.start[0], comment[1].removeprefix("ignore")))
    return ignores
