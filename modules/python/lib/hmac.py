"""Keyed hashes, as in RFC 2104."""

from __future__ import annotations

import hashlib

from _types import builtin as _builtin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

digest_size = None
trans_36, trans_5C = (bytes([byte ^ mask for byte in range(256)]) for mask in (0x36, 0x5C))


@_builtin
def compare_digest(a: Any, b: Any, /) -> bool:
    """Compare without stopping at the first difference."""
    if isinstance(a, str) and isinstance(b, str):
        if not (a.isascii() and b.isascii()):
            raise TypeError("comparing strings with non-ASCII characters is not supported")
        a, b = str.encode(a), str.encode(b)
    elif not hasattr(a, "__buffer__") and not hasattr(b, "__buffer__"):
        raise TypeError(
            f"unsupported operand types(s) or combination of types: {type(a).__name__!r} and {type(b).__name__!r}"
        )
    a, b = _as_bytes(a), _as_bytes(b)
    difference = len(a) ^ len(b)
    for x, y in zip(b if difference else a, b):
        difference |= x ^ y
    return difference == 0


def _as_bytes(value: Any) -> bytes:
    if hasattr(value, "__buffer__"):
        return bytes(memoryview(value))
    raise TypeError(f"a bytes-like object is required, not {type(value).__name__!r}")


class HMAC:
    blocksize = 64

    def __init__(self, key: Any, msg: Any = None, digestmod: Any = "") -> None:
        if not isinstance(key, (bytes, bytearray)):
            raise TypeError(f"key: expected bytes or bytearray, but got {type(key).__name__!r}")
        if not digestmod:
            raise TypeError("Missing required argument 'digestmod'.")
        if isinstance(digestmod, str):
            start = lambda: hashlib.new(digestmod)  # noqa: E731
        else:
            start = digestmod if callable(digestmod) else digestmod.new
        self._inner, self._outer = start(), start()
        self.digest_size, self.block_size = self._inner.digest_size, getattr(self._inner, "block_size", 0)
        if self.block_size < 16:
            import warnings

            warnings.warn(f"no usable block_size on the digest; using {self.blocksize}", RuntimeWarning, stacklevel=2)
            self.block_size = self.blocksize
        if len(key) > self.block_size:
            shortened = start()
            shortened.update(key)
            key = shortened.digest()
        for state, table in (self._inner, trans_36), (self._outer, trans_5C):
            state.update(key.ljust(self.block_size, b"\0").translate(table))
        if msg is not None:
            self.update(msg)

    name = property(lambda self: "hmac-" + self._inner.name)

    def update(self, msg: Any) -> None:
        self._inner.update(msg)

    def copy(self) -> HMAC:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _inner=self._inner.copy(), _outer=self._outer.copy())
        return twin

    def digest(self) -> bytes:
        outer = self._outer.copy()
        outer.update(self._inner.digest())
        return outer.digest()

    def hexdigest(self) -> str:
        return self.digest().hex()


def new(key: Any, msg: Any = None, digestmod: Any = "") -> HMAC:
    return HMAC(key, msg, digestmod)


def digest(key: Any, msg: Any, digest: Any) -> bytes:
    return HMAC(key, msg, digest).digest()
