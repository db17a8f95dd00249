"""The registry of codecs, and their incremental interface. The streams are in _codec_streams."""

from __future__ import annotations

import _codecs
from _codecs import register_error as register_error

from _types import builtin as _builtin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

__all__ = """register lookup open EncodedFile BOM BOM_BE BOM_LE BOM32_BE BOM32_LE BOM64_BE BOM64_LE BOM_UTF8 BOM_UTF16
    BOM_UTF16_LE BOM_UTF16_BE BOM_UTF32 BOM_UTF32_LE BOM_UTF32_BE CodecInfo Codec IncrementalEncoder IncrementalDecoder
    StreamReader StreamWriter StreamReaderWriter StreamRecoder getencoder getdecoder getincrementalencoder
    getincrementaldecoder getreader getwriter encode decode iterencode iterdecode strict_errors ignore_errors
    replace_errors xmlcharrefreplace_errors backslashreplace_errors namereplace_errors register_error lookup_error
    """.split()

BOM_UTF8 = b"\xef\xbb\xbf"
BOM = BOM_LE = BOM_UTF16 = BOM_UTF16_LE = b"\xff\xfe"
BOM_BE = BOM_UTF16_BE = b"\xfe\xff"
BOM_UTF32 = BOM_UTF32_LE = b"\xff\xfe\0\0"
BOM_UTF32_BE = b"\0\0\xfe\xff"
BOM32_LE, BOM32_BE, BOM64_LE, BOM64_BE = BOM_UTF16_LE, BOM_UTF16_BE, BOM_UTF32_LE, BOM_UTF32_BE


class CodecInfo(tuple):  # type: ignore[type-arg]
    """The functions and classes that make up a codec."""

    name: str
    encode: Any
    decode: Any
    incrementalencoder: Any
    incrementaldecoder: Any
    streamreader: Any
    streamwriter: Any
    _is_text_encoding: bool

    def __new__(
        cls,
        encode: Any,
        decode: Any,
        streamreader: Any = None,
        streamwriter: Any = None,
        incrementalencoder: Any = None,
        incrementaldecoder: Any = None,
        name: str | None = None,
        *,
        _is_text_encoding: bool = True,
    ) -> CodecInfo:
        info = super().__new__(cls, (encode, decode, streamreader, streamwriter))
        info.encode, info.decode, info.streamreader, info.streamwriter = info
        vars(info).update(
            incrementalencoder=incrementalencoder,
            incrementaldecoder=incrementaldecoder,
            name=name,
            _is_text_encoding=_is_text_encoding,
        )
        return info

    def __repr__(self) -> str:
        return f"<codecs.CodecInfo object for encoding {self.name} at {id(self):#x}>"


class Codec:
    """A stateless codec. Both methods return the output and the length used."""

    def encode(self, input: Any, errors: str = "strict") -> tuple[Any, int]:
        raise NotImplementedError

    def decode(self, input: Any, errors: str = "strict") -> tuple[Any, int]:
        raise NotImplementedError


class _Incremental:
    def __init__(self, errors: str = "strict") -> None:
        self.errors = errors

    def reset(self) -> None:
        """Go back to the start of a stream."""

    def setstate(self, state: Any) -> None:
        """Restore what getstate returned."""


class IncrementalEncoder(_Incremental):
    """Encodes a stream piece by piece."""

    def encode(self, input: Any, final: bool = False) -> Any:
        raise NotImplementedError

    def getstate(self) -> Any:
        return 0


class IncrementalDecoder(_Incremental):
    """Decodes a stream piece by piece."""

    def decode(self, input: Any, final: bool = False) -> Any:
        raise NotImplementedError

    def getstate(self) -> tuple[bytes, int]:
        return b"", 0


class BufferedIncrementalEncoder(IncrementalEncoder):
    """Keeps the input that _buffer_encode, which a subclass supplies, did not use."""

    buffer: Any = ""

    def _buffer_encode(self, input: Any, errors: str, final: bool) -> tuple[Any, int]:
        raise NotImplementedError

    def encode(self, input: Any, final: bool = False) -> Any:
        output, used = self._buffer_encode(pending := self.buffer + input, self.errors, final)
        self.buffer = pending[used:]
        return output

    def reset(self) -> None:
        self.buffer = ""

    def getstate(self) -> Any:
        return self.buffer or 0

    def setstate(self, state: Any) -> None:
        self.buffer = state or ""


class BufferedIncrementalDecoder(IncrementalDecoder):
    """Keeps the input that _buffer_decode, which a subclass supplies, did not use."""

    buffer = b""

    def _buffer_decode(self, input: Any, errors: str, final: bool) -> tuple[Any, int]:
        raise NotImplementedError

    def decode(self, input: Any, final: bool = False) -> Any:
        output, used = self._buffer_decode(pending := self.buffer + input, self.errors, final)
        self.buffer = pending[used:]
        return output

    def reset(self) -> None:
        self.buffer = b""

    def getstate(self) -> tuple[bytes, int]:
        return self.buffer, 0

    def setstate(self, state: tuple[bytes, int]) -> None:
        self.buffer = state[0]


# For each codec with a byte order mark: what getstate says before the mark, after it, and after a big-endian one.
_MARK_STATES = {"utf-16": (2, 0, 1), "utf-32": (2, 0, 1), "utf-8-sig": (1, 0, 0)}
_MARK_FLAGS = 0, 1, 3  # The same, as decode_piece has them.


class _Encoder(IncrementalEncoder):
    _encoding: str
    _started = False

    def encode(self, input: str, final: bool = False) -> Any:
        started, self._started = self._started, True
        return _codecs.encode_piece(self._encoding, input, self.errors, started)

    def reset(self) -> None:
        self._started = False

    def getstate(self) -> int:
        return _MARK_STATES.get(self._encoding, (0, 0))[self._started]

    def setstate(self, state: int) -> None:
        self._started = not state


class _Decoder(IncrementalDecoder):
    _encoding: str
    buffer, _flags = b"", 0

    @classmethod
    def _buffer_decode(cls, input: Any, errors: str, final: bool) -> tuple[str, int]:
        return _codecs.decode_piece(cls._encoding, input, errors, bool(final), 0)[:2]

    def decode(self, input: bytes, final: bool = False) -> Any:
        data = self.buffer + input
        if getattr(self._buffer_decode, "__func__", None) is vars(_Decoder)["_buffer_decode"].__func__:
            text, used, self._flags = _codecs.decode_piece(self._encoding, data, self.errors, bool(final), self._flags)
        else:  # A subclass has its own, as one of BufferedIncrementalDecoder would.
            text, used = self._buffer_decode(data, self.errors, final)
        self.buffer = data[used:]
        return text

    def getstate(self) -> tuple[bytes, int]:
        states = _MARK_STATES.get(self._encoding)
        return self.buffer, states[_MARK_FLAGS.index(self._flags)] if states else 0

    def setstate(self, state: tuple[bytes, int]) -> None:
        states = _MARK_STATES.get(self._encoding, ())
        self.buffer, self._flags = state[0], _MARK_FLAGS[states.index(state[1])] if state[1] in states else 0

    def reset(self) -> None:
        self.buffer, self._flags = b"", 0


def _byte_order(mark: bytes) -> int:
    return {BOM_UTF16_LE: -1, BOM_UTF32_LE: -1, BOM_UTF16_BE: 1, BOM_UTF32_BE: 1}.get(bytes(mark), 0)


def _decode_ordered(bits: int, data: Any, errors: str | None, byteorder: int, final: bool) -> tuple[str, int, int]:
    name = f"utf-{bits}" + ("" if not byteorder else "-le" if byteorder < 0 else "-be")
    text, used, _ = _codecs.decode_piece(name, data, errors, bool(final), 0)
    return text, used, byteorder or _byte_order(data[: bits // 8])


@_builtin
def utf_16_ex_decode(data: Any, errors: str | None = None, byteorder: int = 0, final: bool = False, /) -> Any:
    return _decode_ordered(16, data, errors, byteorder, final)


@_builtin
def utf_32_ex_decode(data: Any, errors: str | None = None, byteorder: int = 0, final: bool = False, /) -> Any:
    return _decode_ordered(32, data, errors, byteorder, final)


def _text_codec(name: str) -> CodecInfo:
    if _codecs.reset_shift(name, None, False):
        from _multibyte_codecs import codec_info

        return codec_info(name)

    def encode(input: str, errors: str | None = None) -> tuple[bytes, int]:
        return _codecs.encode_piece(name, input, errors, False), len(input)

    def decode(input: bytes | str, errors: str | None = None) -> Any:
        if isinstance(input, str) and name.endswith("escape"):
            input = input.encode()
        return _codecs.decode_piece(name, input, errors, True, 0)[:2]

    from _codec_streams import BuiltInReader, BuiltInWriter

    home = "encodings." + name.replace("-", "_")  # Where pickle finds the classes.
    bases: dict[str, type] = {"StreamReader": BuiltInReader, "StreamWriter": BuiltInWriter}
    bases.update(IncrementalEncoder=_Encoder, IncrementalDecoder=_Decoder)
    classes = [type(kind, (base,), {"_encoding": name, "__module__": home}) for kind, base in bases.items()]
    reader, writer, encoder, decoder = classes
    return CodecInfo(encode, decode, reader, writer, encoder, decoder, name)


def _python_codec(name: str) -> CodecInfo | None:
    from _python_codecs import search

    return search(name)


_searches: list[Callable[[str], Any]] = []
_found: dict[str, CodecInfo] = {}


@_builtin
def register(search_function: Callable[[str], Any], /) -> None:
    """Add a function that maps the name of an encoding to a CodecInfo or None."""
    if not callable(search_function):
        raise TypeError("argument must be callable")
    _searches.append(search_function)


@_builtin
def unregister(search_function: Callable[[str], Any], /) -> None:
    """Remove a search function, and forget what was found."""
    if search_function in _searches:
        _searches.remove(search_function)
        _found.clear()


def _normalize(name: str) -> str:
    """Put one underscore for each run of what is not a dot, or a letter or digit of ASCII."""
    return "_".join("".join([c if c == "." or c.isascii() and c.isalnum() else " " for c in name]).split())


@_builtin
def lookup(encoding: str, /) -> CodecInfo:
    """Return the codec with a name."""
    built_in = _codecs.canonical_name(encoding)
    name = built_in or _normalize(encoding).lower()
    if name not in _found:
        for search in [_text_codec] if built_in else [_python_codec, *_searches]:
            if (info := search(name)) is not None:
                if not isinstance(info, tuple) or len(info) != 4:
                    raise TypeError("codec search functions must return 4-tuples")
                _found[name] = info if isinstance(info, CodecInfo) else CodecInfo(*info)
                break
        else:
            raise LookupError(f"unknown encoding: {encoding}")
    return _found[name]


def _part(attribute: str) -> Callable[[str], Any]:
    def get(encoding: str) -> Any:
        if (part := getattr(lookup(encoding), attribute)) is None:
            raise LookupError(encoding)
        return part

    return get


getencoder, getdecoder = _part("encode"), _part("decode")
getreader, getwriter = _part("streamreader"), _part("streamwriter")
getincrementalencoder, getincrementaldecoder = _part("incrementalencoder"), _part("incrementaldecoder")


def _apply(function: Callable, verb: str, value: Any, encoding: str, errors: str) -> Any:
    try:
        return function(value, errors)[0]
    except Exception as error:
        if isinstance(getattr(error, "__notes__", []), list):
            error.add_note(f"{verb[:-1]}ing with {encoding!r} codec failed")
        raise


@_builtin
def encode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    """Encode obj with any codec."""
    return _apply(lookup(encoding).encode, "encode", obj, encoding, errors)


@_builtin
def decode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    """Decode obj with any codec."""
    return _apply(lookup(encoding).decode, "decode", obj, encoding, errors)


def _transcode(value: Any, encoding: str, errors: str) -> Any:
    """str.encode and bytes.decode, for an encoding that is not built in."""
    verb, wanted = ("encode", bytes) if isinstance(value, str) else ("decode", str)
    info = lookup(encoding)
    if not info._is_text_encoding:
        raise LookupError(f"'{encoding}' is not a text encoding; use codecs.{verb}() to handle arbitrary codecs")
    result = _apply(getattr(info, verb), verb, value, encoding, errors)
    if not isinstance(result, wanted):
        raise TypeError(
            f"'{encoding}' {verb}r returned '{type(result).__name__}' instead of '{wanted.__name__}'; "
            f"use codecs.{verb}() to {verb} to arbitrary types"
        )
    return result


def _convert_all(convert: Any, pieces: Iterable[Any], empty: Any) -> Iterator[Any]:
    yield from filter(None, map(convert, pieces))
    yield from filter(None, [convert(empty, True)])


def iterencode(iterator: Iterable[str], encoding: str, errors: str = "strict", **kwargs: Any) -> Iterator[bytes]:
    """Encode a stream that comes in pieces."""
    return _convert_all(getincrementalencoder(encoding)(errors, **kwargs).encode, iterator, "")


def iterdecode(iterator: Iterable[bytes], encoding: str, errors: str = "strict", **kwargs: Any) -> Iterator[str]:
    """Decode a stream that comes in pieces."""
    return _convert_all(getincrementaldecoder(encoding)(errors, **kwargs).decode, iterator, b"")


def _standard(name: str) -> Callable[[Any], Any]:
    def handle(error: Any, /) -> Any:
        if name == "strict":
            raise error
        if not isinstance(error, UnicodeEncodeError | UnicodeDecodeError):
            raise TypeError(f"don't know how to handle {type(error).__name__} in error callback")
        end = error.end
        if name == "surrogatepass" and isinstance(error, UnicodeDecodeError):
            end = error.start + 4
        if repair := _codecs.repair(name, error.encoding, error.object[error.start : end], error.start):
            return repair
        raise error

    return handle


_handlers = {
    name: _builtin(_standard(name))
    for name in (
        "strict ignore replace backslashreplace xmlcharrefreplace namereplace surrogateescape surrogatepass"
    ).split()
}
(
    strict_errors,
    ignore_errors,
    replace_errors,
    backslashreplace_errors,
    xmlcharrefreplace_errors,
    namereplace_errors,
    *_,
) = _handlers.values()


@_builtin
def lookup_error(name: str, /) -> Any:
    """Return the error handler with a name."""
    if handler := (_handlers | _codecs.error_handlers()).get(name):
        return handler
    raise LookupError(f"unknown error handler name '{name}'")


_DIRECT = """ascii latin_1 utf_7 utf_8 utf_16 utf_16_be utf_16_le utf_32 utf_32_be utf_32_le unicode_escape
    raw_unicode_escape""".split()
_STREAMS = "StreamReader StreamWriter StreamReaderWriter StreamRecoder EncodedFile open".split()
_ELSEWHERE = {
    **dict.fromkeys(
        "charmap_build charmap_decode charmap_encode make_encoding_map make_identity_dict".split(), "_charmap"
    ),
    **dict.fromkeys("escape_decode escape_encode readbuffer_encode".split(), "_byte_escapes"),
}


def __dir__() -> list[str]:
    direct = [f"{encoding}_{verb}" for encoding in _DIRECT for verb in ("encode", "decode")]
    return sorted({*globals(), *_STREAMS, *_ELSEWHERE, *direct})


def __getattr__(name: str) -> Any:
    """Load the streams, and make utf_8_encode, utf_8_decode and their like, when they are first wanted."""
    if name in _STREAMS:
        return globals().setdefault(name, getattr(__import__("_codec_streams"), name))
    if name in _ELSEWHERE:
        return globals().setdefault(name, _builtin(getattr(__import__(_ELSEWHERE[name]), name)))
    encoding, _, verb = name.rpartition("_")
    if encoding not in _DIRECT or verb not in ("encode", "decode"):
        raise AttributeError(f"module 'codecs' has no attribute {name!r}")
    info = lookup(encoding)

    def decode_some(data: bytes, errors: str | None = None, final: bool = False, /) -> Any:
        return _codecs.decode_piece(info.name, data, errors, bool(final), 0)[:2]

    partial = verb == "decode" and encoding.startswith("utf")
    return globals().setdefault(name, decode_some if partial else getattr(info, verb))
