"""Addresses and constants. No socket can be made and no name resolved: the sandbox has no network."""

from __future__ import annotations

import io
import operator
import sys
from enum import IntEnum, IntFlag

import _refusals
from _constants import socket as _facts
from _types import builtin as _builtin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

globals().update(_facts.NUMBERS)
AddressFamily = _refusals.export(globals(), IntEnum, "AddressFamily", _facts.AddressFamily)
SocketKind = _refusals.export(globals(), IntEnum, "SocketKind", _facts.SocketKind)
MsgFlag = _refusals.export(globals(), IntFlag, "MsgFlag", _facts.MsgFlag)
AddressInfo = _refusals.export(globals(), IntFlag, "AddressInfo", _facts.AddressInfo)
globals().update(
    _refusals.functions(
        __name__,
        _refusals.NETWORK,
        """close create_connection create_server dup fromfd getaddrinfo getfqdn gethostbyaddr gethostbyname
    gethostbyname_ex getnameinfo getprotobyname getservbyname getservbyport if_indextoname if_nameindex
    if_nametoindex recv_fds send_fds sethostname socketpair""",
    )
)

error = OSError
timeout = TimeoutError
has_ipv6 = False
_GLOBAL_DEFAULT_TIMEOUT = object()
_default_timeout: float | None = None


class herror(OSError):
    pass


class gaierror(OSError):
    pass


@_refusals.methods(
    _refusals.NETWORK,
    """__init__ __enter__ __exit__ accept bind close connect connect_ex detach dup fileno get_inheritable getblocking
    getpeername getsockname getsockopt gettimeout listen makefile recv recv_into recvfrom recvfrom_into recvmsg
    recvmsg_into send sendall sendfile sendmsg sendto set_inheritable setblocking setsockopt settimeout shutdown""",
)
class socket:
    """A class to derive from and to test for."""


SocketType = socket


@_refusals.methods(_refusals.NETWORK, "__init__")
class SocketIO(io.RawIOBase):
    """The stream of a socket."""


def has_dualstack_ipv6() -> bool:
    return False


@_builtin
def getdefaulttimeout() -> float | None:
    return _default_timeout


@_builtin
def setdefaulttimeout(timeout: float | None, /) -> None:
    global _default_timeout
    if timeout is not None:
        timeout = float(timeout if isinstance(timeout, float) else operator.index(timeout))
        if timeout != timeout:
            raise ValueError("Invalid value NaN (not a number)")
        if timeout < 0:
            raise ValueError("Timeout value out of range")
        if timeout >= 2**63 / 1e9:
            raise OverflowError("timestamp out of range for C PyTime_t")
    _default_timeout = timeout


def _swap(number: int, size: int, name: str) -> int:
    if size == 4 and not isinstance(number, int):
        raise TypeError(f"expected int, {type(number).__name__} found")
    number = operator.index(number)
    if size == 2 and not -(2**31) <= number < 2**31:
        raise OverflowError("Python int too large to convert to C int")
    if size == 2 and number < 0:
        raise OverflowError(f"{name}: can't convert negative Python int to C 16-bit unsigned integer")
    if size == 2 and number >> 16:
        raise OverflowError(f"{name}: Python int too large to convert to C 16-bit unsigned integer")
    if number >> 32:
        raise OverflowError("can't convert negative value to unsigned int" if number < 0 else "int larger than 32 bits")
    return int.from_bytes(number.to_bytes(size, "big"), sys.byteorder)


@_builtin
def htons(x: int, /) -> int:
    return _swap(x, 2, "htons")


@_builtin
def ntohs(x: int, /) -> int:
    return _swap(x, 2, "ntohs")


@_builtin
def htonl(x: int, /) -> int:
    return _swap(x, 4, "htonl")


@_builtin
def ntohl(x: int, /) -> int:
    return _swap(x, 4, "ntohl")


def _check_text(value: Any, argument: str) -> None:
    if not isinstance(value, str):
        raise TypeError(f"{argument} must be str, not {'None' if value is None else type(value).__name__}")
    if "\0" in value:
        raise ValueError("embedded null character")


def _octets(value: Any) -> bytes:
    try:
        return bytes(memoryview(value))
    except TypeError:
        raise TypeError(f"a bytes-like object is required, not {type(value).__name__!r}") from None


@_builtin
def inet_aton(ip_addr: str, /) -> bytes:
    """Pack one to four numbers, written as in C. The last fills the bytes that are left."""
    import re

    _check_text(ip_addr, "inet_aton() argument")
    number = r"(?:0[xX][0-9a-fA-F]+|0[0-7]*|[1-9][0-9]{0,9})"
    if found := re.match(rf"{number}(?:\.{number}){{0,3}}(?=\s|\Z)", ip_addr, re.ASCII):
        *first, last = [int(p, 16 if "x" in p else 8 if p[0] == "0" else 10) for p in found[0].lower().split(".")]
        if max(first, default=0) < 256 and last < 256 ** (4 - len(first)):
            return bytes(first) + last.to_bytes(4 - len(first))
    raise OSError("illegal IP address string passed to inet_aton")


@_builtin
def inet_ntoa(packed_ip: Any, /) -> str:
    if len(packed := _octets(packed_ip)) != 4:
        raise OSError("packed IP wrong length for inet_ntoa")
    return ".".join(map(str, packed))


@_builtin
def inet_pton(af: int, ip: str, /) -> bytes:
    import ipaddress

    af = operator.index(af)
    _check_text(ip, "inet_pton() argument 2")
    kind = {AddressFamily.AF_INET: ipaddress.IPv4Address, AddressFamily.AF_INET6: ipaddress.IPv6Address}.get(af)
    if kind is None:
        raise OSError(97, "Address family not supported by protocol")
    try:
        if "%" not in ip:
            return kind(ip).packed
    except ValueError:
        pass
    raise OSError("illegal IP address string passed to inet_pton")


@_builtin
def inet_ntop(af: int, packed_ip: Any, /) -> str:
    import ipaddress

    af, packed = operator.index(af), _octets(packed_ip)
    size = {AddressFamily.AF_INET: 4, AddressFamily.AF_INET6: 16}.get(af)
    if size is None:
        raise ValueError(f"unknown address family {af}")
    if len(packed) != size:
        raise ValueError("invalid length of packed IP address string")
    if size == 16 and not any(packed[:12]) and any(packed[12:14]):
        return "::" + inet_ntoa(packed[12:])
    return str(ipaddress.ip_address(packed))


__all__ = [
    name
    for name in globals()
    if name[0] != "_" and name not in ("annotations", "io", "operator", "sys", "IntEnum", "IntFlag", "TYPE_CHECKING")
]


def gethostname() -> str:
    """Return the name that every machine has for itself. The host's own is not told."""
    return "localhost"
