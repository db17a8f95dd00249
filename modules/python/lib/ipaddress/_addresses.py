"""Single addresses: their notation, and the ranges that IANA sets apart."""

from __future__ import annotations

from functools import cache, total_ordering

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class AddressValueError(ValueError):
    __module__ = "ipaddress"


class NetmaskValueError(ValueError):
    __module__ = "ipaddress"


@cache
def _spans(network_class: Any, ranges: str) -> list:
    return [network_class(text)._span() for text in ranges.split()]


def _inside(item: Any, ranges: str) -> bool:
    first, last = item._span()
    return any(low <= first and last <= high for low, high in _spans(item._network_class, ranges))


def _kind(ranges: str) -> Any:
    return property(lambda self: _inside(self, ranges))


def _kind6(name: str, ranges: str) -> Any:
    return property(lambda self: getattr(self.ipv4_mapped, name) if self.ipv4_mapped else _inside(self, ranges))


@total_ordering
class _IPAddressBase:
    __slots__ = ()
    compressed = property(lambda self: str(self))

    def _check_version(self, other: Any) -> None:
        if self.version != other.version:
            raise TypeError(f"{self} and {other} are not of the same version")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def __reduce__(self) -> tuple:
        return type(self), (str(self),)

    def __hash__(self) -> int:
        return hash(self._identity())

    def __eq__(self, other: Any) -> bool:
        return self._identity() == other._identity() if isinstance(other, _IPAddressBase) else NotImplemented

    def __lt__(self, other: Any) -> bool:
        if not isinstance(other, _IPAddressBase) or isinstance(self, _BaseAddress) != isinstance(other, _BaseAddress):
            return NotImplemented
        self._check_version(other)
        return self._order() < other._order()


class _BaseAddress(_IPAddressBase):
    __slots__ = ("_ip", "__weakref__")

    def __init__(self, address: Any) -> None:
        bits = self.max_prefixlen
        if isinstance(address, int):
            if address >> bits:
                raise self._not_permitted(f"{address} ({'< 0' if address < 0 else f'>= 2**{bits}'})")
            self._ip = address
        elif isinstance(address, bytes):
            if len(address) * 8 != bits:
                raise self._not_permitted(f"{address!r} (len {len(address)} != {bits // 8})")
            self._ip = int.from_bytes(address)
        elif "/" in (text := str(address)):
            raise AddressValueError(f"Unexpected '/' in {address!r}")
        elif not (text := self._take_scope(text)):
            raise AddressValueError("Address cannot be empty")
        else:
            try:
                self._ip = self._parse(text)
            except ValueError as error:
                raise AddressValueError(f"{error} in {text!r}") from None

    def _not_permitted(self, shown: str) -> Exception:
        return AddressValueError(f"{shown} is not permitted as an IPv{self.version} address")

    def _take_scope(self, text: str) -> str:
        return text

    def _span(self) -> tuple[int, int]:
        return self._ip, self._ip

    def _order(self) -> tuple:
        return 0, self._ip

    def _identity(self) -> tuple:
        return self.version, self._order(), getattr(self, "scope_id", None)

    def __int__(self) -> int:
        return self._ip

    def __add__(self, other: Any) -> Any:
        return type(self)(self._ip + other) if isinstance(other, int) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        return type(self)(self._ip - other) if isinstance(other, int) else NotImplemented

    def __format__(self, fmt: str) -> str:
        if not fmt or fmt.endswith("s"):
            return format(str(self), fmt)
        flags, base = fmt[:-1], fmt[-1].replace("n", "b" if self.version == 4 else "x")
        if flags not in ("", "#", "_", "#_") or base not in "bxX":
            raise TypeError(f"unsupported format string passed to {type(self).__name__}.__format__")
        digits = self.max_prefixlen // (1 if base == "b" else 4)
        width = digits + 2 * ("#" in flags) + (digits // 4 - 1) * ("_" in flags)
        return format(self._ip, f"{'#' * ('#' in flags)}0{width}{flags.lstrip('#')}{base}")

    packed = property(lambda self: self._ip.to_bytes(self.max_prefixlen // 8))


def _octet(text: str) -> int:
    if not text:
        raise ValueError("Empty octet not permitted")
    if not text.isascii() or not text.isdigit():
        raise ValueError(f"Only decimal digits permitted in {text!r}")
    if len(text) > 3:
        raise ValueError(f"At most 3 characters permitted in {text!r}")
    if text[0] == "0" and len(text) > 1:
        raise ValueError(f"Leading zeros are not permitted in {text!r}")
    if (number := int(text)) > 255:
        raise ValueError(f"Octet {text} (> 255) not permitted")
    return number


class IPv4Address(_BaseAddress):
    __module__ = "ipaddress"
    __slots__ = ()
    version, max_prefixlen = 4, 32
    _private = """0.0.0.0/8 10.0.0.0/8 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24
        192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 240.0.0.0/4"""
    _reachable, _shared = "192.0.0.9 192.0.0.10", "100.64.0.0/10"

    @staticmethod
    def _parse(text: str) -> int:
        if text.count(".") != 3:
            raise ValueError("Expected 4 octets")
        a, b, c, d = text.split(".")
        return _octet(a) << 24 | _octet(b) << 16 | _octet(c) << 8 | _octet(d)

    def __str__(self) -> str:
        ip = self._ip
        return f"{ip >> 24}.{ip >> 16 & 255}.{ip >> 8 & 255}.{ip & 255}"

    exploded = property(lambda self: str(self))
    reverse_pointer = property(lambda self: ".".join(map(str, self.packed[::-1])) + ".in-addr.arpa")
    ipv6_mapped = property(lambda self: IPv6Address(0xFFFF << 32 | self._ip))
    is_private = property(lambda self: _inside(self, self._private) and not _inside(self, self._reachable))
    is_global = property(lambda self: not self.is_private and not _inside(self, self._shared))
    is_multicast, is_reserved, is_unspecified = _kind("224.0.0.0/4"), _kind("240.0.0.0/4"), _kind("0.0.0.0")
    is_loopback, is_link_local = _kind("127.0.0.0/8"), _kind("169.254.0.0/16")


def _hextet(text: str) -> str:
    if text.strip("0123456789ABCDEFabcdef"):
        raise ValueError(f"Only hex digits permitted in {text!r}")
    if len(text) > 4:
        raise ValueError(f"At most 4 characters permitted in {text!r}")
    return text.zfill(4)


class IPv6Address(_BaseAddress):
    __module__ = "ipaddress"
    __slots__ = ("_scope",)
    version, max_prefixlen = 6, 128
    _private = (
        "::/127 ::ffff:0:0/96 64:ff9b:1::/48 100::/64 2001::/23 2001:db8::/32 2002::/16 3fff::/20 fc00::/7 fe80::/10"
    )
    _reachable, _shared = "2001:1::1 2001:1::2 2001:3::/32 2001:4:112::/48 2001:20::/27", ""

    def _take_scope(self, text: str) -> str:
        address, percent, scope = text.partition("%")
        if percent and (not scope or "%" in scope):
            raise AddressValueError(f'Invalid IPv6 address: "{text!r}"')
        self._scope = scope or None
        return address

    @staticmethod
    def _parse(text: str) -> int:
        if text.count(":") < 2:
            raise ValueError("At least 3 parts expected")
        start, _, last = text.rpartition(":")
        if "." in last:
            text = start + ":" + IPv4Address(last).packed.hex(":", 2)
        if text.count(":") > 8:
            raise ValueError("At most 8 colons permitted")
        before, gap, after = text.partition("::")
        if "::" in ":" + after:
            raise ValueError("At most one '::' permitted")
        left, right = (side.split(":") if side else [] for side in (before, after))
        missing = 8 - len(left) - len(right)
        if missing and not gap:
            raise ValueError("Exactly 8 parts expected without '::'")
        if "" in left + right:
            raise ValueError(f"{'Leading' if left[:1] == [''] else 'Trailing'} ':' only permitted as part of '::'")
        if gap and missing < 1:
            raise ValueError("Expected at most 7 other parts with '::'")
        return int("".join(map(_hextet, left + ["0"] * missing + right)), 16)

    def __str__(self) -> str:
        text = "".join([f":{self._ip >> shift & 0xFFFF:x}" for shift in range(112, -1, -16)]) + ":"
        run = next((zeros for n in range(8, 1, -1) if (zeros := ":0" * n + ":") in text), None)
        before, gap, after = text.partition(run or "::")
        text = (
            f"::ffff:{self.ipv4_mapped}" if self.ipv4_mapped else before.strip(":") + (gap and "::") + after.strip(":")
        )
        return f"{text}%{self.scope_id}" if self.scope_id else text

    @property
    def exploded(self) -> str:
        text = self.packed.hex(":", 2)
        return f"{text[:30]}{self.ipv4_mapped}" if self.ipv4_mapped else text

    @property
    def teredo(self) -> tuple | None:
        if self._ip >> 96 != 0x20010000:
            return None
        return IPv4Address(self.packed[4:8]), IPv4Address(~self._ip & 0xFFFFFFFF)

    @property
    def is_private(self) -> bool:
        return (
            self.ipv4_mapped.is_private
            if self.ipv4_mapped
            else _inside(self, self._private) and not _inside(self, self._reachable)
        )

    scope_id = property(lambda self: getattr(self, "_scope", None))
    reverse_pointer = property(lambda self: ".".join(self.packed.hex()[::-1]) + ".ip6.arpa")
    ipv4_mapped = property(lambda self: IPv4Address(self.packed[12:]) if self._ip >> 32 == 0xFFFF else None)
    sixtofour = property(lambda self: IPv4Address(self.packed[2:6]) if self._ip >> 112 == 0x2002 else None)
    is_global = property(lambda self: self.ipv4_mapped.is_global if self.ipv4_mapped else not self.is_private)
    is_multicast, is_link_local = _kind6("is_multicast", "ff00::/8"), _kind6("is_link_local", "fe80::/10")
    is_loopback, is_unspecified = _kind6("is_loopback", "::1"), _kind6("is_unspecified", "::")
    is_reserved = _kind6("is_reserved", "::/3 4000::/2 8000::/2 c000::/3 e000::/4 f000::/5 f800::/6 fe00::/9")
    is_site_local = _kind("fec0::/10")
