"""IPv4 and IPv6 addresses, networks and interfaces."""

from __future__ import annotations

from ipaddress._addresses import (
    AddressValueError,
    IPv4Address,
    IPv6Address,
    NetmaskValueError,
    _BaseAddress,
    _IPAddressBase,
)
from ipaddress._networks import IPv4Interface, IPv4Network, IPv6Interface, IPv6Network, _BaseNetwork

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

IPV4LENGTH, IPV6LENGTH = 32, 128


def _either(classes: tuple, noun: str, address: Any, *args: Any) -> Any:
    for cls in classes:
        try:
            return cls(address, *args)
        except (AddressValueError, NetmaskValueError):
            pass
    raise ValueError(f"{address!r} does not appear to be an IPv4 or IPv6 {noun}")


def ip_address(address: Any) -> Any:
    return _either((IPv4Address, IPv6Address), "address", address)


def ip_network(address: Any, strict: bool = True) -> Any:
    return _either((IPv4Network, IPv6Network), "network", address, strict)


def ip_interface(address: Any) -> Any:
    return _either((IPv4Interface, IPv6Interface), "interface", address)


def _packed(address: int, size: int, version: int) -> bytes:
    if address >> size * 8:
        raise ValueError(f"Address negative or too large for IPv{version}")
    return address.to_bytes(size)


def v4_int_to_packed(address: int) -> bytes:
    return _packed(address, 4, 4)


def v6_int_to_packed(address: int) -> bytes:
    return _packed(address, 16, 6)


def _cover(model: Any, low: int, high: int) -> Iterator:
    while low <= high:
        size = (high - low + 1).bit_length() - 1
        size = min(size, (low & -low).bit_length() - 1) if low else size
        yield model._network_class((low, model.max_prefixlen - size))
        low += 1 << size


def summarize_address_range(first: Any, last: Any) -> Iterator:
    """Yield the fewest networks that hold exactly the addresses from first to last."""
    if not isinstance(first, _BaseAddress) or not isinstance(last, _BaseAddress):
        raise TypeError("first and last must be IP addresses, not networks")
    first._check_version(last)
    if first > last:
        raise ValueError("last IP address must be greater than first")
    yield from _cover(first, int(first), int(last))


def collapse_addresses(addresses: Iterable) -> Iterator:
    """Merge addresses and networks into the fewest networks."""
    items, spans = list(addresses), []
    for item in items:
        item._check_version(items[0])
    for low, high in sorted([item._span() for item in items]):
        if spans and low <= spans[-1][1] + 1:
            spans[-1][1] = max(spans[-1][1], high)
        else:
            spans.append([low, high])
    # A network that nothing joins is returned as it came, with its scope.
    given = {item._span(): item for item in items if isinstance(item, _BaseNetwork) and item.num_addresses > 1}
    return (given.get(network._span(), network) for span in spans for network in _cover(items[0], *span))


def get_mixed_type_key(obj: Any) -> Any:
    if isinstance(obj, _BaseNetwork):
        return obj.version, obj.network_address, obj.netmask
    return (obj.version, obj) if isinstance(obj, _BaseAddress) else NotImplemented
