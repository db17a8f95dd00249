"""Networks, and addresses that know their network."""

from __future__ import annotations

from ipaddress._addresses import (
    AddressValueError,
    IPv4Address,
    IPv6Address,
    NetmaskValueError,
    _BaseAddress,
    _inside,
    _IPAddressBase,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def _prefix_length(mask: Any, bits: int) -> int:
    length = mask
    if not isinstance(mask, int):
        length = int(mask) if mask.isascii() and mask.isdigit() else -1
        if length < 0 and bits == 32:
            try:
                number = IPv4Address._parse(mask)
            except ValueError:
                number = 2  # Neither a netmask nor a host mask.
            length = next((32 - host.bit_length() for host in (number ^ 0xFFFFFFFF, number) if not host & host + 1), -1)
    if not 0 <= length <= bits:
        raise NetmaskValueError(f"{mask!r} is not a valid netmask")
    return length


def _split(address: Any, bits: int) -> tuple:
    parts = (
        address
        if isinstance(address, tuple)
        else [address]
        if isinstance(address, (int, bytes))
        else str(address).split("/")
    )
    if len(parts) > 2:
        raise AddressValueError(f"Only one '/' permitted in {address!r}")
    return parts[0], parts[1] if parts[1:] else bits


def _throughout(name: str) -> Any:
    return property(lambda self: getattr(self.network_address, name) and getattr(self.broadcast_address, name))


class _BaseNetwork(_IPAddressBase):
    def __init__(self, address: Any, strict: bool = True) -> None:
        host, mask = _split(address, self.max_prefixlen)
        self.network_address = self._address_class(host)
        self.prefixlen = _prefix_length(mask, self.max_prefixlen)
        self.num_addresses = 1 << self.max_prefixlen - self.prefixlen
        if excess := int(self.network_address) % self.num_addresses:
            if strict:
                raise ValueError(f"{self} has host bits set")
            self.network_address -= excess

    def _span(self) -> tuple[int, int]:
        return int(self.network_address), int(self.network_address) + self.num_addresses - 1

    def _order(self) -> tuple:
        return int(self.network_address), self.prefixlen

    def _identity(self) -> tuple:
        return self.network_address, self.prefixlen

    def _numbers(self) -> range:
        low, high = self._span()
        return range(low, high + 1)

    broadcast_address = property(lambda self: self[-1])
    hostmask = property(lambda self: self._address_class(self.num_addresses - 1))
    netmask = property(lambda self: self._address_class((1 << self.max_prefixlen) - self.num_addresses))
    with_prefixlen = property(lambda self: str(self))
    with_netmask = property(lambda self: f"{self.network_address}/{self.netmask}")
    with_hostmask = property(lambda self: f"{self.network_address}/{self.hostmask}")
    exploded = property(lambda self: f"{self.network_address.exploded}/{self.prefixlen}")
    is_private = property(
        lambda self: _inside(self, self._address_class._private) and self[0].is_private and self[-1].is_private
    )
    is_global = property(lambda self: not self.is_private and not _inside(self, self._address_class._shared))
    is_multicast, is_reserved, is_link_local = map(_throughout, ("is_multicast", "is_reserved", "is_link_local"))
    is_unspecified, is_loopback = map(_throughout, ("is_unspecified", "is_loopback"))

    def __str__(self) -> str:
        return f"{self.network_address}/{self.prefixlen}"

    def __iter__(self) -> Iterator:
        return map(self._address_class, self._numbers())

    def __getitem__(self, n: int) -> Any:
        if not -self.num_addresses <= n < self.num_addresses:
            raise IndexError("address out of range")
        return self.network_address + n % self.num_addresses

    def __contains__(self, other: Any) -> bool:
        if self.version != other.version or not isinstance(other, _BaseAddress):
            return False
        return (other._ip ^ self.network_address._ip) >> (self.max_prefixlen - self.prefixlen) == 0

    def hosts(self) -> Iterator:
        """Yield the addresses that a host may have."""
        if self.num_addresses == 1:
            return iter([self.network_address])
        numbers = self._numbers()
        return map(
            self._address_class, numbers[1 : -1 if self.version == 4 else None] if self.num_addresses > 2 else numbers
        )

    def overlaps(self, other: Any) -> bool:
        return self[0] in other or other[0] in self

    def subnet_of(self, other: Any) -> bool:
        if not isinstance(other, _BaseNetwork):
            raise TypeError(f"Unable to test subnet containment between {self} and {other}")
        self._check_version(other)
        return self.prefixlen >= other.prefixlen and self[0] in other

    def supernet_of(self, other: Any) -> bool:
        return _BaseNetwork.subnet_of(other, self)

    def compare_networks(self, other: Any) -> int:
        if self.version != other.version:
            raise TypeError(f"{self} and {other} are not of the same type")
        return (other < self) - (self < other)

    def address_exclude(self, other: Any) -> Iterator:
        """Yield the networks that remain without other, the largest first."""
        self._check_version(other)
        if not isinstance(other, _BaseNetwork):
            raise TypeError(f"{other} is not a network object")
        if not other.subnet_of(self):
            raise ValueError(f"{other} not contained in {self}")
        for length in range(self.prefixlen + 1, other.prefixlen + 1):
            yield type(self)((int(other[0]) ^ 1 << self.max_prefixlen - length, length), False)

    def _resized(self, sign: int, difference: int, new_prefix: int | None) -> int:
        if new_prefix is None:
            return self.prefixlen + sign * difference
        if (new_prefix - self.prefixlen) * sign < 0:
            raise ValueError(f"new prefix must be {'longer' if sign > 0 else 'shorter'}")
        if difference != 1:
            raise ValueError("cannot set prefixlen_diff and new_prefix")
        return new_prefix

    def subnets(self, prefixlen_diff: int = 1, new_prefix: int | None = None) -> Iterator:
        if self.num_addresses == 1:
            yield self
            return
        length = self._resized(1, prefixlen_diff, new_prefix)
        if length < self.prefixlen:
            raise ValueError("prefix length diff must be > 0")
        if length > self.max_prefixlen:
            raise ValueError(f"prefix length diff {length} is invalid for netblock {self}")
        for start in self._numbers()[:: 1 << self.max_prefixlen - length]:
            yield type(self)((start, length))

    def supernet(self, prefixlen_diff: int = 1, new_prefix: int | None = None) -> Any:
        length = self.prefixlen and self._resized(-1, prefixlen_diff, new_prefix)
        if length < 0:
            raise ValueError(f"current prefixlen is {self.prefixlen}, cannot have a prefixlen_diff of {prefixlen_diff}")
        return type(self)((int(self[0]), length), False)


class IPv4Network(_BaseNetwork):
    __module__ = "ipaddress"
    version, max_prefixlen, _address_class = 4, 32, IPv4Address


class IPv6Network(_BaseNetwork):
    __module__ = "ipaddress"
    version, max_prefixlen, _address_class = 6, 128, IPv6Address
    is_site_local = _throughout("is_site_local")


IPv4Address._network_class = IPv4Network._network_class = IPv4Network
IPv6Address._network_class = IPv6Network._network_class = IPv6Network


class _Interface(_BaseAddress):
    def __init__(self, address: Any) -> None:
        host, mask = _split(address, self.max_prefixlen)
        super().__init__(host)
        self.network = self._network_class((host, mask), strict=False)
        self.netmask, self.hostmask = self.network.netmask, self.network.hostmask

    def _order(self) -> tuple:
        return 1, self.network._order(), self._ip

    def __str__(self) -> str:
        return f"{self.network._address_class.__str__(self)}/{self.network.prefixlen}"

    ip = property(lambda self: self.network._address_class(self._ip))
    exploded = property(lambda self: f"{self.ip.exploded}/{self.network.prefixlen}")
    with_prefixlen = property(lambda self: f"{self.ip}/{self.network.prefixlen}")
    with_netmask = property(lambda self: f"{self.ip}/{self.netmask}")
    with_hostmask = property(lambda self: f"{self.ip}/{self.hostmask}")


class IPv4Interface(_Interface, IPv4Address):
    __module__ = "ipaddress"


class IPv6Interface(_Interface, IPv6Address):
    __module__ = "ipaddress"
    is_unspecified = property(lambda self: self.ip.is_unspecified and self.network.is_unspecified)
    is_loopback = property(lambda self: self.ip.is_loopback and self.network.is_loopback)
