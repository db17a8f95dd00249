"""Universally unique identifiers, as in RFC 4122."""

from __future__ import annotations

import builtins
import os
from enum import Enum
from functools import cache, total_ordering

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

RESERVED_NCS = "reserved for NCS compatibility"
RFC_4122 = "specified in RFC 4122"
RESERVED_MICROSOFT = "reserved for Microsoft compatibility"
RESERVED_FUTURE = "reserved for future definition"
_FIELD_BITS = (32, 16, 16, 8, 8, 48)
_UNVERSIONED = ((1 << 128) - 1) ^ (3 << 62 | 15 << 76)  # All but the bits of the variant and the version.


class SafeUUID(Enum):
    safe = 0
    unsafe = -1
    unknown = None


def _swap_order(data: bytes) -> bytes:
    return data[3::-1] + data[5:3:-1] + data[7:5:-1] + data[8:]


def _from_fields(fields: Any) -> int:
    if len(fields) != 6:
        raise ValueError("fields is not a 6-tuple")
    number = 0
    for place, (value, bits) in enumerate(zip(fields, _FIELD_BITS), 1):
        if value >> bits:
            raise ValueError(f"field {place} out of range (need {'an' if bits == 8 else 'a'} {bits}-bit value)")
        number = number << bits | value
    return number


@total_ordering
class UUID:
    __slots__ = ("int", "is_safe", "__weakref__")

    def __init__(
        self,
        hex: Any = None,
        bytes: Any = None,
        bytes_le: Any = None,
        fields: Any = None,
        int: Any = None,
        version: Any = None,
        *,
        is_safe: Any = SafeUUID.unknown,
    ) -> None:
        if (hex is None) + (bytes is None) + (bytes_le is None) + (fields is None) + (int is None) != 4:
            raise TypeError("one of the hex, bytes, bytes_le, fields, or int arguments must be given")
        if hex is not None:
            digits = hex.replace("urn:", "").replace("uuid:", "").strip("{}").replace("-", "")
            if len(digits) != 32:
                raise ValueError("badly formed hexadecimal UUID string")
            int = builtins.int(digits, 16)
        elif fields is not None:
            int = _from_fields(fields)
        elif int is None:
            name, data = ("bytes_le", _swap_order(bytes_le)) if bytes is None else ("bytes", bytes)
            if len(data) != 16:
                raise ValueError(f"{name} is not a 16-char string")
            int = builtins.int.from_bytes(data)
        if int >> 128:
            raise ValueError("int is out of range (need a 128-bit value)")
        if version is not None:
            if version not in range(1, 6):
                raise ValueError("illegal version number")
            int = int & _UNVERSIONED | (version << 14 | 2) << 62
        object.__setattr__(self, "int", int)
        object.__setattr__(self, "is_safe", is_safe)

    def __getstate__(self) -> dict:
        return {"int": self.int} | ({} if self.is_safe is SafeUUID.unknown else {"is_safe": self.is_safe.value})

    def __setstate__(self, state: dict) -> None:
        object.__setattr__(self, "int", state["int"])
        object.__setattr__(self, "is_safe", SafeUUID(state.get("is_safe")))

    def __setattr__(self, name: str, value: Any) -> None:
        raise TypeError("UUID objects are immutable")

    def __eq__(self, other: Any) -> bool:
        return self.int == other.int if isinstance(other, UUID) else NotImplemented

    def __lt__(self, other: Any) -> bool:
        return self.int < other.int if isinstance(other, UUID) else NotImplemented

    def __hash__(self) -> builtins.int:
        return hash(self.int)

    def __int__(self) -> builtins.int:
        return self.int

    def __repr__(self) -> str:
        return f"{type(self).__name__}('{self}')"

    def __str__(self) -> str:
        h = self.hex
        return f"{h[:8]}-{h[8:12]}-{h[12:16]}-{h[16:20]}-{h[20:]}"

    bytes = property(lambda self: self.int.to_bytes(16))
    bytes_le = property(lambda self: _swap_order(self.bytes))
    hex = property(lambda self: self.int.to_bytes(16).hex())
    urn = property(lambda self: f"urn:uuid:{self}")
    fields = property(
        lambda self: tuple([self.int >> at & (1 << n) - 1 for at, n in zip((96, 80, 64, 56, 48, 0), _FIELD_BITS)])
    )
    time_low = property(lambda self: self.fields[0])
    time_mid = property(lambda self: self.fields[1])
    time_hi_version = property(lambda self: self.fields[2])
    clock_seq_hi_variant = property(lambda self: self.fields[3])
    clock_seq_low = property(lambda self: self.fields[4])
    node = property(lambda self: self.fields[5])
    time = property(lambda self: (self.time_hi_version & 0xFFF) << 48 | self.time_mid << 32 | self.time_low)
    clock_seq = property(lambda self: self.int >> 48 & 0x3FFF)
    version = property(lambda self: self.int >> 76 & 15 if self.variant == RFC_4122 else None)
    variant = property(
        lambda self: ([RESERVED_NCS] * 4 + [RFC_4122] * 2 + [RESERVED_MICROSOFT, RESERVED_FUTURE])[self.int >> 61 & 7]
    )


@cache
def getnode() -> int:
    """Return a random multicast address: the host's own is not for scripts."""
    return int.from_bytes(os.urandom(6)) | 1 << 40


_latest_tick = 0
_generate_time_safe = None  # The system's generator, which packages that fake the time look for.


def uuid1(node: int | None = None, clock_seq: int | None = None) -> UUID:
    global _latest_tick
    import time

    _latest_tick = tick = max(_latest_tick + 1, time.time_ns() // 100 + 122192928000000000)  # Counted from 1582.
    sequence = int.from_bytes(os.urandom(2)) if clock_seq is None else clock_seq
    clock = tick & 0xFFFFFFFF, tick >> 32 & 0xFFFF, tick >> 48 & 0xFFF, sequence >> 8 & 63, sequence & 255
    return UUID(fields=(*clock, getnode() if node is None else node), version=1)


def _hashed(algorithm: str, version: int, namespace: UUID, name: Any) -> UUID:
    import hashlib

    data = namespace.bytes + (name.encode() if isinstance(name, str) else name)
    return UUID(bytes=hashlib.new(algorithm, data).digest()[:16], version=version)


def uuid3(namespace: UUID, name: Any) -> UUID:
    return _hashed("md5", 3, namespace, name)


def uuid4() -> UUID:
    return UUID(bytes=os.urandom(16), version=4)


def uuid5(namespace: UUID, name: Any) -> UUID:
    return _hashed("sha1", 5, namespace, name)


NAMESPACE_DNS, NAMESPACE_URL, NAMESPACE_OID, NAMESPACE_X500 = (
    UUID(f"6ba7b81{n}-9dad-11d1-80b4-00c04fd430c8") for n in "0124"
)


def main() -> None:
    """Print a new UUID of the kind that the command line asks for."""
    from argparse import ArgumentParser

    parser = ArgumentParser(description="Print a new UUID.")
    parser.add_argument("-u", "--uuid", choices=[f"uuid{n}" for n in "1345"], default="uuid4", help="its kind")
    parser.add_argument("-n", "--namespace", help="for uuid3 and uuid5: a UUID, @dns, @url, @oid or @x500")
    parser.add_argument("-N", "--name", help="for uuid3 and uuid5: the name to hash")
    options = parser.parse_args()
    kind, space, inputs = options.uuid, options.namespace, []
    if kind in ("uuid3", "uuid5"):
        if not (space and options.name):
            advice = "Run 'python -m uuid -h' for more information."
            parser.error(f"Incorrect number of arguments. {kind} requires a namespace and a name. {advice}")
        known = space in ("@dns", "@url", "@oid", "@x500")
        inputs = [globals()["NAMESPACE_" + space[1:].upper()] if known else UUID(space), options.name]
    print(globals()[kind](*inputs))


if __name__ == "__main__":
    main()
