"""The "Did you mean" after a misspelt name."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_CANDIDATES, _LONGEST_NAME = 750, 40


def _distance(a: str, b: str) -> int:
    """Measure an edit distance in which a change costs 2, or 1 if it is only of case."""
    costs = list(range(0, 2 * len(b) + 1, 2))
    for x in a:
        above, costs = costs, [costs[0] + 2]
        for at, y in enumerate(b):
            change = 0 if x == y else 1 if x.lower() == y.lower() else 2
            costs.append(min(above[at] + change, above[at + 1] + 2, costs[-1] + 2))
    return costs[-1]


def _closest(wrong: str, names: list) -> str | None:
    if len(names) > _MOST_CANDIDATES or len(wrong) > _LONGEST_NAME:
        return None
    best, found = len(wrong) + 1, None
    for name in names:
        if isinstance(name, str) and name != wrong:
            allowed = min((len(name) + len(wrong) + 3) // 3, best - 1)
            if 2 * abs(len(name) - len(wrong)) <= allowed and (distance := _distance(wrong, name)) <= allowed:
                best, found = distance, name
    return found


def _suggestion(error: Any, tb: Any, wrong: str) -> str | None:
    while tb is not None and tb.tb_next is not None:
        tb = tb.tb_next
    variables = {} if tb is None else tb.tb_frame.f_locals
    if isinstance(error, NameError):
        if "self" in variables and hasattr(variables["self"], wrong):
            return f"self.{wrong}"
        return tb and _closest(wrong, [*variables, *tb.tb_frame.f_globals, *tb.tb_frame.f_builtins])
    owner = error.obj if isinstance(error, AttributeError) else sys.modules[error.name]
    private = wrong[:1] == "_" or ("self" in variables and variables["self"] is owner)
    return _closest(wrong, [name for name in dir(owner) if private or name[:1] != "_"])


def hint(error: Any, tb: Any) -> str:
    """Return what follows the message of a NameError, AttributeError or ImportError."""
    wrong = getattr(error, "name_from" if isinstance(error, ImportError) else "name", None)
    if not isinstance(wrong, str):
        return ""
    try:
        meant = _suggestion(error, tb, wrong)
    except Exception:
        meant = None
    text = f". Did you mean: {meant!r}?" if meant else ""
    if isinstance(error, NameError) and wrong in getattr(sys, "stdlib_module_names", ()):
        text += f"{' Or did' if meant else '. Did'} you forget to import {wrong!r}?"
    return text
