"""Objects as bytes, in protocols 0 to 5."""

from __future__ import annotations

from _pickle import (
    PickleBuffer,
    PickleError,
    Pickler,
    PicklingError,
    Unpickler,
    UnpicklingError,
    dump,
    dumps,
    load,
    loads,
)
from copyreg import dispatch_table as dispatch_table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "PickleError",
    "PicklingError",
    "UnpicklingError",
    "Pickler",
    "Unpickler",
    "dump",
    "dumps",
    "load",
    "loads",
    "PickleBuffer",
    "DEFAULT_PROTOCOL",
    "HIGHEST_PROTOCOL",
]

HIGHEST_PROTOCOL, DEFAULT_PROTOCOL = 5, 4
format_version = "4.0"

# Protocols 0 and 1 have printable opcodes. Later ones are numbered from 0x80.
_PRINTABLE = """APPEND=a APPENDS=e BINBYTES=B BINFLOAT=G BINGET=h BININT=J BININT1=K BININT2=M BINPERSID=Q BINPUT=q
    BINSTRING=T BINUNICODE=X BUILD=b DICT=d DUP=2 EMPTY_DICT=} EMPTY_LIST=] EMPTY_TUPLE=) FLOAT=F
    GET=g GLOBAL=c INST=i INT=I LIST=l LONG=L LONG_BINGET=j LONG_BINPUT=r MARK=( NONE=N OBJ=o
    PERSID=P POP=0 POP_MARK=1 PUT=p REDUCE=R SETITEM=s SETITEMS=u SHORT_BINBYTES=C SHORT_BINSTRING=U
    STOP=. STRING=S TUPLE=t UNICODE=V"""
_NUMBERED = """PROTO NEWOBJ EXT1 EXT2 EXT4 TUPLE1 TUPLE2 TUPLE3 NEWTRUE NEWFALSE LONG1 LONG4 SHORT_BINUNICODE
    BINUNICODE8 BINBYTES8 EMPTY_SET ADDITEMS FROZENSET NEWOBJ_EX STACK_GLOBAL MEMOIZE FRAME
    BYTEARRAY8 NEXT_BUFFER READONLY_BUFFER"""
_opcodes = {entry[:-2]: entry[-1].encode() for entry in _PRINTABLE.split()}
_opcodes |= {name: bytes([code]) for code, name in enumerate(_NUMBERED.split(), 0x80)}
_opcodes |= {"FALSE": b"I00\n", "TRUE": b"I01\n"}
globals().update(_opcodes)
__all__ += sorted(_opcodes)

# Packages subclass and call CPython's pure-Python pickler under these names.
_Pickler, _Unpickler, _dump, _dumps, _load, _loads = Pickler, Unpickler, dump, dumps, load, loads


def _getattribute(obj: Any, name: str) -> tuple[Any, Any]:
    """Return what a dotted name leads to, and its owner."""
    first, dot, rest = name.partition(".")
    return _getattribute(getattr(obj, first), rest) if dot else (getattr(obj, name), obj)
