"""The names and numbers of CPython 3.13's instructions. gopy runs none of them."""

import _refusals
from _constants import opcode as _facts

__all__ = ["cmp_op", "stack_effect", "opname", "opmap", "HAVE_ARGUMENT", "EXTENDED_ARG", *_facts.GROUPS]  # noqa: F822

globals().update(_facts.GROUPS, **_refusals.functions(__name__, _refusals.BYTECODE, "stack_effect"))
opmap = _facts.OPMAP
_names = {number: name for name, number in opmap.items()}
opname = [_names.get(number, f"<{number}>") for number in range(max(_names) + 1)]
cmp_op = ("<", "<=", "==", "!=", ">", ">=")
HAVE_ARGUMENT = opmap["WITH_EXCEPT_START"]
EXTENDED_ARG = opmap["EXTENDED_ARG"]
