"""The encodings of RFC 4648, and Ascii85, Base85 and Z85."""

from __future__ import annotations

import binascii

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "encode",
    "decode",
    "encodebytes",
    "decodebytes",
    "b64encode",
    "b64decode",
    "b32encode",
    "b32decode",
    "b32hexencode",
    "b32hexdecode",
    "b16encode",
    "b16decode",
    "b85encode",
    "b85decode",
    "a85encode",
    "a85decode",
    "z85encode",
    "z85decode",
    "standard_b64encode",
    "standard_b64decode",
    "urlsafe_b64encode",
    "urlsafe_b64decode",
]

MAXLINESIZE, MAXBINSIZE = 76, 57
_DIGITS, _UPPER = b"0123456789", bytes(range(65, 91))
_BASE32, _BASE32_HEX = _UPPER + _DIGITS[2:8], _DIGITS + _UPPER[:22]
_TO_URLSAFE, _FROM_URLSAFE = bytes.maketrans(b"+/", b"-_"), bytes.maketrans(b"-_", b"+/")
_ASCII85 = bytes(range(33, 118))
_BASE85 = _DIGITS + _UPPER + _UPPER.lower() + b"!#$%&()*+-;<=>?@^_`{|}~"
_Z85 = _DIGITS + _UPPER.lower() + _UPPER + b".-:+=^!/*?&<>()[]{}@%$#"


def _encoded(s: Any) -> bytes:
    if isinstance(s, str):
        if not s.isascii():
            raise ValueError("string argument should contain only ASCII characters")
        return s.encode()
    if type(s) is bytes:
        return s
    if not hasattr(s, "__buffer__"):
        raise TypeError(f"argument should be a bytes-like object or ASCII string, not {type(s).__name__!r}")
    return bytes(s)


def b64encode(s: Any, altchars: Any = None) -> bytes:
    text = binascii.b2a_base64(s, newline=False)
    return text if altchars is None else text.translate(bytes.maketrans(b"+/", altchars))


def b64decode(s: Any, altchars: Any = None, validate: bool = False) -> bytes:
    text = _encoded(s)
    if altchars is not None:
        text = text.translate(bytes.maketrans(_encoded(altchars), b"+/"))
    return binascii.a2b_base64(text, strict_mode=validate)


def standard_b64encode(s: Any) -> bytes:
    return b64encode(s)


def standard_b64decode(s: Any) -> bytes:
    return b64decode(s)


def urlsafe_b64encode(s: Any) -> bytes:
    return b64encode(s).translate(_TO_URLSAFE)


def urlsafe_b64decode(s: Any) -> bytes:
    return b64decode(_encoded(s).translate(_FROM_URLSAFE))


def _groups(data: Any, size: int) -> list:
    return [data[i : i + size] for i in range(0, len(data), size)]


def _encode32(s: Any, alphabet: bytes) -> bytes:
    data = bytes(memoryview(s))
    numbers = map(int.from_bytes, _groups(data + bytes(-len(data) % 5), 5))
    digits = bytes([number >> shift & 31 for number in numbers for shift in (35, 30, 25, 20, 15, 10, 5, 0)])
    return digits[: (len(data) * 8 + 4) // 5].translate(alphabet * 8).ljust(len(digits), b"=")


def _decode32(text: bytes, alphabet: bytes, casefold: bool) -> bytes:
    digits = (text.upper() if casefold else text).rstrip(b"=")
    if len(text) % 8 == 0 and digits.translate(None, alphabet):
        raise binascii.Error("Non-base32 digit found")
    if len(text) % 8 or len(text) - len(digits) not in (0, 1, 3, 4, 6):
        raise binascii.Error("Incorrect padding")
    groups = _groups(digits.translate(bytes.maketrans(alphabet, _BASE32_HEX)), 8)
    return b"".join([int(group.ljust(8, b"0"), 32).to_bytes(5) for group in groups])[: len(digits) * 5 // 8]


def b32encode(s: Any) -> bytes:
    return _encode32(s, _BASE32)


def b32decode(s: Any, casefold: bool = False, map01: Any = None) -> bytes:
    table = None if map01 is None else bytes.maketrans(b"01", b"O" + _encoded(map01))
    return _decode32(_encoded(s).translate(table), _BASE32, casefold)


def b32hexencode(s: Any) -> bytes:
    return _encode32(s, _BASE32_HEX)


def b32hexdecode(s: Any, casefold: bool = False) -> bytes:
    return _decode32(_encoded(s), _BASE32_HEX, casefold)


def b16encode(s: Any) -> bytes:
    return binascii.hexlify(s).upper()


def b16decode(s: Any, casefold: bool = False) -> bytes:
    text = _encoded(s).upper() if casefold else _encoded(s)
    if text.translate(None, _BASE32_HEX[:16]):
        raise binascii.Error("Non-base16 digit found")
    return binascii.unhexlify(text)


def _encode85(b: Any, alphabet: bytes, pad: bool, short: dict[bytes, bytes]) -> bytes:
    text = bytearray()
    for group in _groups(bytes(memoryview(b)), 4):
        whole = group.ljust(4, b"\0")
        number, size = int.from_bytes(whole), 4 if pad else len(group)
        text += (
            size == 4 and short.get(whole) or bytes([alphabet[number // 85 ** (4 - i) % 85] for i in range(size + 1)])
        )
    return bytes(text)


def _decode85(text: bytes, alphabet: bytes, name: str) -> bytes:
    data = bytearray()
    for index, group in enumerate(_groups(text, 5)):
        number = 0
        for offset, byte in enumerate(group.ljust(5, alphabet[-1:])):
            if byte not in alphabet:
                raise ValueError(f"bad {name} character at position {index * 5 + offset}")
            number = number * 85 + alphabet.index(byte)
        if number >> 32:
            raise ValueError(
                f"{name} overflow" + ("" if name == "Ascii85" else f" in hunk starting at byte {index * 5}")
            )
        data += number.to_bytes(4)[: len(group) - 1]
    return bytes(data)


def a85encode(b: Any, *, foldspaces: bool = False, wrapcol: int = 0, pad: bool = False, adobe: bool = False) -> bytes:
    text = (b"<~" if adobe else b"") + _encode85(
        b, _ASCII85, pad, {bytes(4): b"z", b"    ": b"y" if foldspaces else b""}
    )
    if wrapcol:
        width = max(wrapcol, 2 if adobe else 1)
        lines = _groups(text, width)
        text = b"\n".join(lines) + (b"\n" if adobe and len(lines[-1]) + 2 > width else b"")
    return text + b"~>" if adobe else text


def a85decode(b: Any, *, foldspaces: bool = False, adobe: bool = False, ignorechars: bytes = b" \t\n\r\v") -> bytes:
    text, digits = _encoded(b), bytearray()
    if adobe:
        if not text.endswith(b"~>"):
            raise ValueError("Ascii85 encoded byte sequences must end with b'~>'")
        text = text[2 if text.startswith(b"<~") else 0 : -2]
    for byte in text:
        if byte in _ASCII85:
            digits.append(byte)
        elif byte in (b"yz" if foldspaces else b"z"):
            if len(digits) % 5:
                raise ValueError(f"{byte:c} inside Ascii85 5-tuple")
            digits += b"!!!!!" if byte in b"z" else b"+<VdL"
        elif byte not in ignorechars:
            raise ValueError(f"Non-Ascii85 digit found: {byte:c}")
    return _decode85(bytes(digits), _ASCII85, "Ascii85")


def b85encode(b: Any, pad: bool = False) -> bytes:
    return _encode85(b, _BASE85, pad, {})


def b85decode(b: Any) -> bytes:
    return _decode85(_encoded(b), _BASE85, "base85")


def z85encode(s: Any) -> bytes:
    return _encode85(s, _Z85, False, {})


def z85decode(s: Any) -> bytes:
    return _decode85(_encoded(s), _Z85, "z85")


def _flat(s: Any) -> bytes:
    kind = type(s).__name__
    if not hasattr(s, "__buffer__"):
        raise TypeError(f"expected bytes-like object, not {kind}")
    view = memoryview(s)
    if view.format not in "cbB":
        raise TypeError(f"expected single byte elements, not {view.format!r} from {kind}")
    if view.ndim != 1:
        raise TypeError(f"expected 1-D data, not {view.ndim}-D data from {kind}")
    return bytes(view)


def encodebytes(s: Any) -> bytes:
    """Encode in lines of 76 characters, as MIME does."""
    return b"".join(map(binascii.b2a_base64, _groups(_flat(s), MAXBINSIZE)))


def decodebytes(s: Any) -> bytes:
    return binascii.a2b_base64(_flat(s))


def encode(input: Any, output: Any) -> None:
    while data := input.read(MAXBINSIZE):
        while len(data) < MAXBINSIZE and (more := input.read(MAXBINSIZE - len(data))):
            data += more
        output.write(binascii.b2a_base64(data))


def decode(input: Any, output: Any) -> None:
    while line := input.readline():
        output.write(binascii.a2b_base64(line))
