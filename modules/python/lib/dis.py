"""The tables of CPython's disassembler. Nothing can be disassembled: gopy has no bytecode."""

import opcode
from collections import namedtuple
from opcode import *  # noqa: F403

import _refusals

_FUNCTIONS = "code_info dis disassemble disco distb findlabels findlinestarts get_instructions show_code"
__all__ = [*_FUNCTIONS.split(), "Instruction", "Bytecode", *opcode.__all__]

globals().update(_refusals.functions(__name__, _refusals.BYTECODE, _FUNCTIONS))
_FLAGS = "OPTIMIZED NEWLOCALS VARARGS VARKEYWORDS NESTED GENERATOR NOFREE COROUTINE ITERABLE_COROUTINE ASYNC_GENERATOR"
COMPILER_FLAG_NAMES = {1 << bit: name for bit, name in enumerate(_FLAGS.split())}
Positions = namedtuple("Positions", "lineno end_lineno col_offset end_col_offset", defaults=[None] * 4)
Instruction = namedtuple(
    "Instruction",
    "opname opcode arg argval argrepr offset start_offset starts_line line_number label positions cache_info",
    defaults=[None] * 3,
)


@_refusals.methods(_refusals.BYTECODE, "__init__ __iter__ dis from_traceback info")
class Bytecode:
    """The instructions of a piece of code."""
