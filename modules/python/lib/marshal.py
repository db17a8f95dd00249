"""Plain data in CPython's own format. Code objects cannot be written or read."""

from __future__ import annotations

import struct
from io import BytesIO

from _types import builtin as _builtin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

version = 4
_SINGLETONS = {b"N": None, b"F": False, b"T": True, b".": ..., b"S": StopIteration}
_SEQUENCES = {b"(": tuple, b")": tuple, b"[": list, b"<": set, b">": frozenset}
_SEQUENCE_CODES: dict[type, bytes] = {tuple: b"(", list: b"[", set: b"<", frozenset: b">"}
_END = object()


@_builtin
def dumps(value: Any, version: int = version, /, *, allow_code: bool = True) -> bytes:
    kind = type(value)
    for code, singleton in _SINGLETONS.items():
        if value is singleton:
            return code
    if kind is int and value.bit_length() < 32:
        return struct.pack("<ci", b"i", value)
    if kind is int:
        digits = [abs(value) >> shift & 0x7FFF for shift in range(0, value.bit_length(), 15)]
        return struct.pack(f"<ci{len(digits)}H", b"l", len(digits) * (1 if value > 0 else -1), *digits)
    if kind is float:
        return struct.pack("<cd", b"g", value)
    if kind is complex:
        return struct.pack("<cdd", b"y", value.real, value.imag)
    if kind is dict:
        return b"{" + b"".join([dumps(key) + dumps(item) for key, item in value.items()]) + b"0"
    if kind in _SEQUENCE_CODES:
        return struct.pack("<ci", _SEQUENCE_CODES[kind], len(value)) + b"".join(map(dumps, value))
    if kind is not str and not hasattr(value, "__buffer__"):
        raise ValueError("unmarshallable object")
    data = value.encode("utf-8", "surrogatepass") if kind is str else bytes(value)
    return struct.pack("<ci", b"u" if kind is str else b"s", len(data)) + data


@_builtin
def dump(value: Any, file: Any, version: int = version, /, *, allow_code: bool = True) -> int:
    return file.write(dumps(value))


@_builtin
def load(file: Any, /, *, allow_code: bool = True) -> Any:
    shared = []

    def take(count: int) -> bytes:
        if count < 0 or len(data := file.read(count)) < count:
            raise EOFError("marshal data too short")
        return data

    def unpack(layout: str) -> Any:
        return struct.unpack(layout, take(struct.calcsize(layout)))[0]

    def read() -> Any:
        if not (tag := file.read(1)):
            raise EOFError("EOF read where object expected")
        slot = [None]
        if tag[0] & 0x80:
            shared.append(slot)
        slot[0] = body(bytes([tag[0] & 0x7F]), slot)
        return slot[0]

    def body(code: bytes, slot: list) -> Any:
        if code in _SINGLETONS or code == b"0":
            return _SINGLETONS.get(code, _END)
        if code in b"gy":
            return unpack("<d") if code == b"g" else complex(unpack("<d"), unpack("<d"))
        if code == b"{":
            slot[0] = {}
            while (key := read()) is not _END:
                slot[0][key] = read()
            return slot[0]
        if code not in b"ilrsutaAzZ()[<>":
            raise ValueError("bad marshal data (unknown type code)")
        count = unpack("B" if code in b"zZ)" else "<i")
        if code in _SEQUENCES:
            slot[0] = items = []
            items += [read() for _ in range(count)]
            return items if code == b"[" else _SEQUENCES[code](items)
        if code == b"l":
            return sum(unpack("<H") << 15 * i for i in range(abs(count))) * (1 if count > 0 else -1)
        if code == b"r":
            if not 0 <= count < len(shared):
                raise ValueError("bad marshal data (invalid reference)")
            return shared[count][0]
        return count if code == b"i" else take(count) if code == b"s" else take(count).decode("utf-8", "surrogatepass")

    if (value := read()) is _END:
        raise TypeError("NULL object in marshal data for object")
    return value


@_builtin
def loads(bytes: Any, /, *, allow_code: bool = True) -> Any:
    return load(BytesIO(bytes))
