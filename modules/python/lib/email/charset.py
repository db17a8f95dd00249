"""How text in each character set is encoded for mail."""

from __future__ import annotations

from . import base64mime, errors, quoprimime
from .encoders import encode_7or8bit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["Charset", "add_alias", "add_charset", "add_codec"]

QP, BASE64, SHORTEST = 1, 2, 3
RFC2047_CHROME_LEN = len("=??q??=")
DEFAULT_CHARSET = "us-ascii"
UNKNOWN8BIT = "unknown-8bit"

_LATINS = 1, 2, 3, 4, 9, 10, 13, 14, 15, 16  # The parts of ISO 8859 that are Latin-1 to Latin-10.

# The encoding of headers, that of bodies, and the character set to convert to.
CHARSETS: dict[str, tuple] = {
    **dict.fromkeys([*(f"iso-8859-{part}" for part in _LATINS), "windows-1252", "viscii"], (QP, QP, None)),
    "us-ascii": (None, None, None),
    **dict.fromkeys(["big5", "gb2312", "koi8-r"], (BASE64, BASE64, None)),
    **dict.fromkeys(["euc-jp", "shift_jis"], (BASE64, None, "iso-2022-jp")),
    "iso-2022-jp": (BASE64, None, None),
    "utf-8": (SHORTEST, BASE64, "utf-8"),
}
ALIASES = {f"latin{dash}{n}": f"iso-8859-{part}" for n, part in enumerate(_LATINS, 1) for dash in "_-"}
ALIASES.update(cp949="ks_c_5601-1987", euc_jp="euc-jp", euc_kr="euc-kr", ascii="us-ascii")
CODEC_MAP: dict[str, str | None] = {"us-ascii": None}


def add_charset(charset: str, header_enc: Any = None, body_enc: Any = None, output_charset: Any = None) -> None:
    if body_enc == SHORTEST:
        raise ValueError("SHORTEST not allowed for body_enc")
    CHARSETS[charset] = header_enc, body_enc, output_charset


def add_alias(alias: str, canonical: str) -> None:
    ALIASES[alias] = canonical


def add_codec(charset: str, codecname: str) -> None:
    CODEC_MAP[charset] = codecname


def as_charset(charset: Any) -> Charset:
    return charset if isinstance(charset, Charset) else Charset(charset)


class Charset:
    def __init__(self, input_charset: Any = DEFAULT_CHARSET) -> None:
        name = input_charset if isinstance(input_charset, str) else str(input_charset, "latin-1")
        if not name.isascii():
            raise errors.CharsetError(input_charset)
        name = self.input_charset = ALIASES.get(name.lower(), name.lower())
        self.header_encoding, self.body_encoding, output = CHARSETS.get(name, (SHORTEST, BASE64, None))
        self.output_charset = ALIASES.get(output or name, output or name)
        self.input_codec = CODEC_MAP.get(name, name)
        self.output_codec = CODEC_MAP.get(self.output_charset, self.output_charset)

    def __repr__(self) -> str:
        return self.input_charset.lower()

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other).lower()

    def get_body_encoding(self) -> Any:
        return {QP: "quoted-printable", BASE64: "base64"}.get(self.body_encoding, encode_7or8bit)

    def get_output_charset(self) -> str:
        return self.output_charset or self.input_charset

    def _bytes(self, text: str) -> bytes:
        if self.output_codec == UNKNOWN8BIT:
            return text.encode("ascii", "surrogateescape")
        return text.encode(self.output_codec or "us-ascii")

    def _scheme(self, data: bytes) -> Any:
        if self.header_encoding == SHORTEST:
            return min(quoprimime, base64mime, key=lambda scheme: scheme.header_length(data))
        return {QP: quoprimime, BASE64: base64mime}.get(self.header_encoding)

    def header_encode(self, string: str) -> str:
        scheme = self._scheme(data := self._bytes(string))
        return scheme.header_encode(data, self.output_codec or "us-ascii") if scheme else string

    def header_encode_lines(self, string: str, maxlengths: Iterator[int]) -> list:
        """List encoded words of at most the given lengths. The first is None if nothing fits in it."""
        from ._words import longest_fit

        scheme, words, at = self._scheme(self._bytes(string)), [], 0
        overhead = len(self.get_output_charset()) + RFC2047_CHROME_LEN
        while at < len(string) or not words:
            room = next(maxlengths) - overhead
            end = longest_fit(string, at, room, lambda text: scheme.header_length(self._bytes(text)))
            if end == at and string and not words:
                words.append(None)
                continue
            end = max(end, at + 1)
            words.append(scheme.header_encode(self._bytes(string[at:end]), self.output_codec or "us-ascii"))
            at = end
        return words

    def body_encode(self, string: Any) -> Any:
        if not string:
            return string
        data = string.encode(self.output_charset) if isinstance(string, str) else string
        if self.body_encoding == BASE64:
            return base64mime.body_encode(data)
        if self.body_encoding == QP:
            return quoprimime.body_encode(data.decode("latin-1"))
        return data.decode("ascii") if isinstance(string, str) else string
