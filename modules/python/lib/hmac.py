"""Keyed hashes, as in RFC 2104."""

from __future__ import annotations

import hashlib

from _hmac import compare_digest as compare_digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

digest_size = None
trans_36, trans_5C = (bytes([byte ^ mask for byte in range(256)]) for mask in (0x36, 0x5C))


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
