"""Binary property lists: objects that each start with their kind and size, and refer to each other by number."""

from __future__ import annotations

import struct
from datetime import UTC, datetime, timedelta
from plistlib._values import INTEGERS, UID, BaseWriter, InvalidFileException

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_INTEGER, _DATA, _ASCII, _UTF16, _UID, _ARRAY, _DICT = 0x10, 0x40, 0x50, 0x60, 0x80, 0xA0, 0xD0
_FLOAT, _DOUBLE, _DATE, _LONG = 0x22, 0x23, 0x33, 0xF
_CONSTANTS = {0: None, 8: False, 9: True, 15: b""}
_TRAILER = struct.Struct(">6xBBQQQ")
_EPOCH = datetime(2001, 1, 1)


class Reader:
    def __init__(self, dict_type: Any, aware: bool) -> None:
        self.dict_type, self.epoch, self.objects = dict_type, _EPOCH.replace(tzinfo=UTC if aware else None), {}

    def read(self, file: Any) -> Any:
        try:
            file.seek(0)
            self.data = file.read()
            offset_size, self.ref_size, count, top, self.at = _TRAILER.unpack(self.data[-_TRAILER.size :])
            self.offsets = self.numbers(count, offset_size)
            return self.object(top)
        except (OSError, IndexError, struct.error, OverflowError, ValueError):
            raise InvalidFileException() from None

    def take(self, size: int) -> bytes:
        start, self.at = self.at, self.at + size
        if self.at > len(self.data):
            raise InvalidFileException()
        return self.data[start : self.at]

    def numbers(self, count: int, size: int) -> list:
        data = self.take(count * size)
        return [int.from_bytes(data[i : i + size]) for i in range(0, len(data), size)]

    def length(self, low: int) -> int:
        return int.from_bytes(self.take(1 << (self.take(1)[0] & 3))) if low == _LONG else low

    def scalar(self, marker: int) -> Any:
        kind, low = marker & 0xF0, marker & 0xF
        if marker in _CONSTANTS:
            return _CONSTANTS[marker]
        if marker in (_FLOAT, _DOUBLE, _DATE):
            (number,) = struct.unpack(">f" if marker == _FLOAT else ">d", self.take(1 << low))
            return self.epoch + timedelta(seconds=number) if marker == _DATE else number
        if kind == _INTEGER:
            return int.from_bytes(self.take(1 << low), signed=low >= 3)
        if kind == _UID:
            return UID(int.from_bytes(self.take(low + 1)))
        if kind == _UTF16:
            return self.take(2 * self.length(low)).decode("utf-16be")
        if kind in (_DATA, _ASCII):
            data = self.take(self.length(low))
            return data if kind == _DATA else data.decode("ascii")
        raise InvalidFileException()

    def object(self, ref: int) -> Any:
        if ref in self.objects:
            return self.objects[ref]
        self.at = self.offsets[ref]
        marker = self.take(1)[0]
        if marker & 0xF0 == _ARRAY:
            items = self.objects[ref] = []
            for item in self.numbers(self.length(marker & 0xF), self.ref_size):
                items.append(self.object(item))
        elif marker & 0xF0 == _DICT:
            count = self.length(marker & 0xF)
            mapping = self.objects[ref] = self.dict_type()
            try:
                for key, item in zip(self.numbers(count, self.ref_size), self.numbers(count, self.ref_size)):
                    mapping[self.object(key)] = self.object(item)
            except TypeError:
                raise InvalidFileException() from None
        else:
            self.objects[ref] = self.scalar(marker)
        return self.objects[ref]


def _width(number: int) -> int:
    return next(size for size in (1, 2, 4, 8) if number < 1 << 8 * size)


def _integer(number: int) -> bytes:
    if number not in INTEGERS:
        raise OverflowError(number)
    size = 8 if number < 0 else 16 if number >> 63 else _width(number)
    return bytes([_INTEGER + size.bit_length() - 1]) + number.to_bytes(size, signed=number < 0)


def _head(kind: int, length: int) -> bytes:
    return bytes([kind + length]) if length < _LONG else bytes([kind + _LONG]) + _integer(length)


class Writer(BaseWriter):
    def write(self, value: Any) -> None:
        self.refs, self.table = {}, []  # Each row has an object, its first bytes and what it refers to.
        self.number(value)
        ref_size, out, offsets = _width(len(self.table)), bytearray(b"bplist00"), []
        for _, head, refs in self.table:
            offsets.append(len(out))
            out += head + b"".join([ref.to_bytes(ref_size) for ref in refs])
        start, size = len(out), _width(len(out))
        out += b"".join([offset.to_bytes(size) for offset in offsets])
        self.file.write(bytes(out) + _TRAILER.pack(size, ref_size, len(offsets), 0, start))

    def number(self, value: Any) -> int:
        """Return the place of value in the table. Equal scalars share one."""
        key = (type(value), value) if isinstance(value, (str, int, float, datetime, bytes)) else id(value)
        if key not in self.refs:
            self.refs[key], refs = len(self.table), []
            if isinstance(value, dict):
                pairs = self.entries(value)
                head, parts = _head(_DICT, len(pairs)), [pair[side] for side in (0, 1) for pair in pairs]
            elif isinstance(value, (list, tuple)):
                head, parts = _head(_ARRAY, len(value)), value
            else:
                head, parts = self.scalar(value), ()
            self.table.append((value, head, refs))
            for part in parts:
                refs.append(self.number(part))
        return self.refs[key]

    def scalar(self, value: Any) -> bytes:
        if value is None or isinstance(value, bool):
            return bytes([0 if value is None else 8 + value])
        if isinstance(value, int):
            return _integer(int(value))
        if isinstance(value, float):
            return struct.pack(">Bd", _DOUBLE, value)
        if isinstance(value, datetime):
            since = value.astimezone(UTC) - _EPOCH.replace(tzinfo=UTC) if self.aware else value - _EPOCH
            return struct.pack(">Bd", _DATE, since.total_seconds())
        if isinstance(value, (bytes, bytearray)):
            return _head(_DATA, len(value)) + value
        if isinstance(value, str):
            data = value.encode("ascii" if value.isascii() else "utf-16be")
            return (_head(_ASCII, len(data)) if value.isascii() else _head(_UTF16, len(data) // 2)) + data
        if isinstance(value, UID):
            if not 0 <= value.data < 1 << 64:
                raise ValueError("UIDs must be positive") if value.data < 0 else OverflowError(value)
            return bytes([_UID + _width(value.data) - 1]) + value.data.to_bytes(_width(value.data))
        raise TypeError(value)
