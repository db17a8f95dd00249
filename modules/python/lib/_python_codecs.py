"""The codecs that are not built in: transforms of bytes or of text, domain names, charmap and undefined."""

from __future__ import annotations

import binascii
import codecs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _codec(name: str, encode: Callable, decode: Callable, gives: type | None = None, **parts: Any) -> codecs.CodecInfo:
    """Describe a codec from its two functions. A transform names the one type that it gives."""

    class Encoder(codecs.IncrementalEncoder):
        def encode(self, input: Any, final: bool = False) -> Any:
            return encode(input, self.errors)[0]

    class Decoder(codecs.IncrementalDecoder):
        def decode(self, input: Any, final: bool = False) -> Any:
            return decode(input, self.errors)[0]

    methods = {"encode": staticmethod(encode), "decode": staticmethod(decode), "charbuffertype": gives or str}
    reader: Any = type("StreamReader", (codecs.StreamReader,), methods)
    writer: Any = type("StreamWriter", (codecs.StreamWriter,), methods)
    encoder, decoder = parts.get("encoder", Encoder), parts.get("decoder", Decoder)
    return codecs.CodecInfo(encode, decode, reader, writer, encoder, decoder, name, _is_text_encoding=gives is None)


def _counted(convert: Callable) -> Callable:
    return lambda input, errors="strict": (convert(input), len(input))


def _rotate(text: str) -> str:
    plain = "abcdefghijklmnopqrstuvwxyz"
    moved = plain[13:] + plain[:13]
    return str.translate(text, str.maketrans(plain + plain.upper(), moved + moved.upper()))


def _lines(convert: Callable, data: Any, size: int) -> bytes:
    view = memoryview(data)
    return b"".join([convert(view[at : at + size]) for at in range(0, len(view), size)])


def _uu_encode(data: Any) -> bytes:
    return b"begin 666 <data>\n" + _lines(binascii.b2a_uu, data, 45) + b" \nend\n"


def _uu_decode(data: Any) -> bytes:
    lines, decoded = iter(bytes(memoryview(data)).splitlines(True)), []
    if not any(line.startswith(b"begin") for line in lines):
        raise ValueError('Missing "begin" line in input data')
    for line in lines:
        if line == b"end\n":
            return b"".join(decoded)
        decoded.append(binascii.a2b_uu(line[: 1 + ((line[0] - 32) % 64 * 4 + 2) // 3]))
    raise ValueError("Truncated input data")


def _compression(name: str, module: Any, compressor: Callable, decompressor: Callable) -> codecs.CodecInfo:
    class Encoder(codecs.IncrementalEncoder):
        state: Any = None

        def encode(self, input: Any, final: bool = False) -> bytes:
            self.state = self.state or compressor()
            return self.state.compress(input) + (self.state.flush() if final else b"")

        def reset(self) -> None:
            self.state = None

    class Decoder(codecs.IncrementalDecoder):
        state: Any = None

        def decode(self, input: Any, final: bool = False) -> Any:
            self.state = self.state or decompressor()
            return b"" if self.state.eof else self.state.decompress(input)

        def reset(self) -> None:
            self.state = None

    return _codec(name, _counted(module.compress), _counted(module.decompress), bytes, encoder=Encoder, decoder=Decoder)


def _undefined(input: Any, errors: str = "strict") -> Any:
    raise UnicodeError("undefined encoding")


def _domain_names(name: str) -> codecs.CodecInfo:
    import _idna

    if name == "idna":
        parts = {"encoder": _idna.IncrementalEncoder, "decoder": _idna.IncrementalDecoder}
        return _codec(name, _idna.idna_encode, _idna.idna_decode, **parts)

    def decode(input: Any, errors: str = "strict") -> tuple[str, int]:
        return _idna.punycode_decode(input, errors), len(input)

    return _codec(name, _counted(_idna.punycode_encode), decode)


def search(name: str) -> codecs.CodecInfo | None:
    match name:
        case "base64" | "base_64" | "base64_codec":
            encode = _counted(lambda data: _lines(binascii.b2a_base64, data, 57))
            return _codec("base64", encode, _counted(binascii.a2b_base64), bytes)
        case "hex" | "hex_codec":
            return _codec("hex", _counted(binascii.b2a_hex), _counted(binascii.a2b_hex), bytes)
        case "quopri" | "quopri_codec" | "quotedprintable" | "quoted_printable":
            encode = _counted(lambda data: binascii.b2a_qp(data, quotetabs=True))
            return _codec("quopri", encode, _counted(binascii.a2b_qp), bytes)
        case "uu" | "uu_codec":
            return _codec("uu", _counted(_uu_encode), _counted(_uu_decode), bytes)
        case "rot13" | "rot_13":
            return _codec("rot-13", _counted(_rotate), _counted(_rotate), str)
        case "zip" | "zlib" | "zlib_codec":
            import zlib

            return _compression("zlib", zlib, zlib.compressobj, zlib.decompressobj)
        case "bz2" | "bz2_codec":
            try:
                import bz2
            except ImportError:
                return None
            return _compression("bz2", bz2, bz2.BZ2Compressor, bz2.BZ2Decompressor)
        case "idna" | "punycode":
            return _domain_names(name)
        case "charmap":
            return _codec(name, codecs.charmap_encode, codecs.charmap_decode)
        case "undefined":
            return _codec(name, _undefined, _undefined)
    return None
