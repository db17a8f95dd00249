"""Shortening pickles."""

from __future__ import annotations

import pickle
from io import BytesIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

__all__ = ["optimize"]

_FRAME_SIZE = 1 << 16


def _table(*groups: tuple[int, str]) -> dict[bytes, int]:
    return {getattr(pickle, name): number for number, names in groups for name in names.split()}


# What follows an opcode: a number of bytes, bytes that begin with their count, or lines.
_FIXED = _table(
    (0, "APPEND APPENDS ADDITEMS BINPERSID BUILD DICT DUP EMPTY_DICT EMPTY_LIST EMPTY_SET EMPTY_TUPLE FROZENSET LIST"),
    (0, "MARK MEMOIZE NEWFALSE NEWOBJ NEWOBJ_EX NEWTRUE NEXT_BUFFER NONE OBJ POP POP_MARK READONLY_BUFFER REDUCE"),
    (0, "SETITEM SETITEMS STACK_GLOBAL STOP TUPLE TUPLE1 TUPLE2 TUPLE3"),
    (1, "BINGET BININT1 BINPUT EXT1 PROTO"),
    (2, "BININT2 EXT2"),
    (4, "BININT EXT4 LONG_BINGET LONG_BINPUT"),
    (8, "BINFLOAT FRAME"),
)
_COUNTED = _table(
    (1, "LONG1 SHORT_BINBYTES SHORT_BINSTRING SHORT_BINUNICODE"),
    (4, "BINBYTES BINSTRING BINUNICODE LONG4"),
    (8, "BINBYTES8 BINUNICODE8 BYTEARRAY8"),
)
_LINES = _table((1, "FLOAT GET INT LONG PERSID PUT STRING UNICODE"), (2, "GLOBAL INST"))
_STORES, _FETCHES = b"pqr\x94", b"ghj"


def _instructions(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Yield each opcode with the bytes of its operand."""
    file, code = BytesIO(data), b""
    while code != b".":
        if (code := file.read(1)) in _LINES:
            operand = b"".join([file.readline() for _ in range(_LINES[code])])
        elif code in _COUNTED:
            operand = file.read(_COUNTED[code])
            operand += file.read(min(int.from_bytes(operand, "little"), len(data)))
        elif code in _FIXED:
            operand = file.read(_FIXED[code])
        elif code:
            raise ValueError(f"at position {file.tell() - 1}, opcode {code!r} unknown")
        else:
            raise ValueError("pickle exhausted before seeing STOP")
        yield code, operand


def _slot(code: bytes, operand: bytes) -> int:
    return int(operand) if code in _LINES else int.from_bytes(operand, "little")


def _with_slot(codes: bytes, slot: int, binary: bool) -> bytes:
    if not binary:
        return b"%c%d\n" % (codes[0], slot)
    return bytes([codes[1], slot]) if slot < 256 else codes[2:3] + slot.to_bytes(4, "little")


def _framed(pieces: list[bytes]) -> bytes:
    """Join instructions in frames, outside which the large ones stay."""
    result, frame = bytearray(), bytearray()
    for piece in (*pieces, b""):
        if (is_large := len(piece) > _FRAME_SIZE) or not piece or len(frame) >= _FRAME_SIZE:
            result += b"\x95" + len(frame).to_bytes(8, "little") + frame if len(frame) >= 4 else frame
            frame.clear()
        (result if is_large else frame).extend(piece)
    return bytes(result)


def optimize(p: bytes) -> bytes:
    """Return a pickle that stores in the memo only what it fetches again."""
    program = [step for step in _instructions(p) if step[0] != b"\x95"]
    header = b"".join(program.pop(0)) if program[0][0] == b"\x80" else b""
    protocol = header[1] if header else any(code in b"BGJKMQTUX])}ehjoqru1" for code, _ in program)
    fetched = {_slot(*step) for step in program if step[0] in _FETCHES}
    stored: set[int] = set()
    renumbered: dict[int, int] = {}
    pieces, count = [], 0
    for code, operand in program:
        if code in _FETCHES:
            pieces.append(_with_slot(_FETCHES, renumbered[_slot(code, operand)], protocol > 0))
        elif code not in _STORES:
            pieces.append(code + operand)
        else:
            stored.add(slot := _slot(code, operand) if operand else len(stored))
            if slot in fetched:
                pieces.append(b"\x94" if protocol >= 4 else _with_slot(_STORES, count, protocol > 0))
                renumbered[slot], count = count, count + 1
    return header + (_framed(pieces) if protocol >= 4 else b"".join(pieces))
