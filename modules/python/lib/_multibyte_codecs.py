"""The classes of the Chinese, Japanese and Korean codecs, whose state and streams differ from the other codecs'."""

from __future__ import annotations

import _codecs
import codecs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SHIFT_BYTES = 8
_MAX_PENDING = 8  # In bytes.


def _kind(value: object) -> str:
    return "None" if value is None else type(value).__name__


def _as_bytes(value: Any) -> bytes:
    if not hasattr(value, "__buffer__"):
        raise TypeError(f"a bytes-like object is required, not {type(value).__name__!r}")
    return value if type(value) is bytes else memoryview(value).tobytes()


def _named(function: str, errors: object) -> str:
    if errors is not None and not isinstance(errors, str):
        raise TypeError(f"{function}() argument 'errors' must be str or None, not {type(errors).__name__}")
    return "strict" if errors is None else errors


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else str(value)


class _Shifting:
    """What is kept between the pieces of a stream: the shift state, and the input that has not been used."""

    _encoding: str
    _decoding: bool
    _pending: Any

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        self = super().__new__(cls)
        self._shift = bytearray(_codecs.reset_shift(cls._encoding, None, cls._decoding))
        self._pending, self._errors = b"" if cls._decoding else "", "strict"
        return self

    def __reduce_ex__(self, protocol: Any) -> Any:
        raise TypeError(f"cannot pickle {type(self).__name__!r} object")

    @property
    def errors(self) -> str:
        return self._errors

    @errors.setter
    def errors(self, name: str) -> None:
        if not isinstance(name, str):
            raise TypeError("errors must be a string")
        self._errors: str = name

    @errors.deleter
    def errors(self) -> None:
        raise AttributeError("cannot delete attribute")

    def reset(self) -> None:
        self._shift: bytearray = bytearray(_codecs.reset_shift(self._encoding, self._shift, self._decoding))
        self._pending = self._pending[:0]

    def _encode(self, input: object, final: bool) -> bytes:
        text = self._pending + _as_text(input)
        data, self._pending = _codecs.encode_shifted(self._encoding, text, self._errors, final, self._shift)
        return data

    def _decode(self, input: Any, final: bool) -> str:
        before, data = self._pending, self._pending + _as_bytes(input)
        self._pending, state = b"", self._shift + b"\0"
        try:
            text, used = _codecs.decode_shifted(self._encoding, data, self._errors, final, state)
        finally:
            if state.pop():  # The input was cut short, and after an error the caller may try again with more.
                self._pending = before
            self._shift = state
        if len(data) - used > _MAX_PENDING:
            raise UnicodeDecodeError(self._encoding, data, 0, len(data), "pending buffer overflow")
        self._pending = data[used:]
        return text


class _Incremental(_Shifting):
    def __init__(self, errors: str = "strict") -> None:
        if not isinstance(errors, str):
            kind = "Decoder" if self._decoding else "Encoder"
            raise TypeError(f"Incremental{kind}() argument 1 must be str, not {_kind(errors)}")
        self._errors = errors


class IncrementalEncoder(_Incremental, codecs.IncrementalEncoder):
    _decoding = False

    def encode(self, input: str, final: bool = False) -> bytes:
        return self._encode(input, bool(final))

    def getstate(self) -> int:
        pending = self._pending.encode()
        return int.from_bytes(bytes([len(pending)]) + pending + self._shift, "little")

    def setstate(self, state: int, /) -> None:
        if not isinstance(state, int):
            raise TypeError(f"setstate() argument must be int, not {_kind(state)}")
        packed = state.to_bytes(1 + _MAX_PENDING + _SHIFT_BYTES, "little")
        size, rest = packed[0], packed[1:]
        if size > _MAX_PENDING:
            raise UnicodeError("pending buffer too large")
        self._pending, self._shift = rest[:size].decode(), bytearray(rest[size : size + _SHIFT_BYTES])


class IncrementalDecoder(_Incremental, codecs.IncrementalDecoder):
    _decoding = True

    def decode(self, input: bytes, final: bool = False) -> str:
        return self._decode(input, bool(final))

    def getstate(self) -> tuple[bytes, int]:
        return self._pending, int.from_bytes(self._shift, "little")

    def setstate(self, state: tuple[bytes, int], /) -> None:
        match state:
            case tuple((bytes(pending), int(shift))):
                packed = shift.to_bytes(_SHIFT_BYTES, "little")
            case tuple():
                raise TypeError("setstate(): illegal state argument")
            case _:
                raise TypeError(f"setstate() argument must be tuple, not {_kind(state)}")
        if len(pending) > _MAX_PENDING:
            raise UnicodeDecodeError(self._encoding, pending, 0, len(pending), "pending buffer too large")
        self._pending, self._shift = pending, bytearray(packed)


class StreamWriter(_Shifting, codecs.StreamWriter):
    _decoding = False

    def write(self, object: Any, /) -> None:
        self.stream.write(self._encode(object, False))

    def writelines(self, list: Any, /) -> None:
        if isinstance(list, dict) or not hasattr(list, "__getitem__"):
            raise TypeError("arg must be a sequence object")
        super().writelines(list)

    def reset(self) -> None:
        """Write a character that was kept back. Without one, the stream stays in its character set."""
        if self._pending:
            self.stream.write(self._encode("", True))


class StreamReader(_Shifting, codecs.StreamReader):
    """Its sizes count bytes, and its lines are those of the stream."""

    _decoding = True

    def _take(self, method: str, size: int | None) -> str:
        if size is not None and not isinstance(size, int):
            raise TypeError("arg 1 must be an integer")
        limit = () if size is None or size < 0 else (size,)
        while size != 0:
            data = getattr(self.stream, method)(*limit)
            if not isinstance(data, bytes):
                raise TypeError(f"stream function returned a non-bytes object ({type(data).__name__})")
            final = not (data and limit)
            try:
                text = self._decode(data, final)
            except Exception:
                self._pending = b""
                raise
            if text or final:
                return text
            limit = (1,)
        return ""

    def read(self, size: int | None = None, /) -> str:  # type: ignore[override]
        return self._take("read", size)

    def readline(self, size: int | None = None, keepends: bool = True, /) -> str:
        line = self._take("readline", size)
        return line if keepends else "".join(line.splitlines())

    def readlines(self, sizehint: int | None = None, keepends: bool = True, /) -> list[str]:
        return self._take("read", sizehint).splitlines(keepends)


def codec_info(name: str) -> codecs.CodecInfo:
    def encode(input: str, errors: str | None = None) -> tuple[bytes, int]:
        text, shift = _as_text(input), bytearray(_codecs.reset_shift(name, None, False))
        return _codecs.encode_shifted(name, text, _named("encode", errors), True, shift)[0], len(text)

    def decode(input: Any, errors: str | None = None) -> tuple[str, int]:
        return _codecs.decode_whole(name, input, _named("decode", errors)), memoryview(input).nbytes

    members = {"_encoding": name, "__module__": "encodings." + name}
    stateless = {"encode": staticmethod(encode), "decode": staticmethod(decode)}
    classes: list[Any] = [type(base.__name__, (base,), members | stateless) for base in (StreamReader, StreamWriter)]
    classes += [type(base.__name__, (base,), members) for base in (IncrementalEncoder, IncrementalDecoder)]
    reader, writer, encoder, decoder = classes
    return codecs.CodecInfo(encode, decode, reader, writer, encoder, decoder, name)
