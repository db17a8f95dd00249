"""Writes testdata/digests.txt: digests of all that CPython's multi-byte codecs do. multibyte_test.go does the same steps."""

import codecs
import hashlib
import itertools
from collections.abc import Iterator
from pathlib import Path

# Pieces from which longer inputs are made: parts of escape sequences, and of codes of three to eight bytes.
PIECES = {
    "iso2022": b"\x1b \x1b$ \x1b( \x1b.F \x1bN \x1b$B \x1b$)C &@ B ( \x0e \x0f \n 0! \x80 aaaaaa".split(b" "),
    "hz": b"~ { } ~{ \n 0! a \x80".split(b" "),
    "euc_kr": b"\xa4\xd4 \xa4\xa1 \xa4\xa3 \xa4\xa8 \xa4\xbf \xa4\xd3 \xa4\xbe \xa5\xa1 \xa4 a".split(b" "),
    "gb18030": b"\x80 \x81 \x84 \x85 \x90 \xe3 \xfe \xff / 0 1 2 9 :".split(b" "),
    "": b"\x8e \x8f \xa4 \x88 \xff a".split(b" "),
}
# The characters that join others, their neighbours, and some of each character set.
LETTERS = "\0a~\n\x80¥æÊêɔə˥˩\u0300\u0301\u0304\u030cかカセㇷ\u309a\U0001309a\U00030304\U00020000漢丂가们ｱ\U00020089"


def mark(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError | UnicodeEncodeError)
    return f"<{error.reason[1]}{error.start}-{error.end}>", error.end


def decoding(name: str, data: bytes) -> bytes:
    try:
        return data.decode(name, "mark").encode() + b"|"
    except RuntimeError:
        return b"!|"


def prefixes(name: str) -> list[bytes]:
    """Return what can stand before two bytes and give them another meaning."""
    if name.startswith("iso2022"):
        escapes = [b"\x1b" + each for each in b"$@ $A $B $C $D $O $P $Q (A (F (I (J .A .F".split()]
        known = [each for each in escapes if decoding(name, each) == b"|"]
        return [b"", *(each + b"\x1bN" * (b"." in each) for each in known)]
    return [b"", *{"hz": [b"~{"], "euc_j": [b"\x8f"]}.get(name[:5], [])]


def decodings(name: str, starts: list[bytes], pieces: list[bytes]) -> Iterator[bytes]:
    for start, first in itertools.product(starts, range(256)):
        yield decoding(name, start + bytes([first]))
        yield from (decoding(name, start + bytes([first, second])) for second in range(256))
    yield from (decoding(name, b"".join(parts)) for parts in itertools.product(pieces, repeat=4))
    if name == "gb18030":
        digits, others = b"0123456789", range(0x81, 0xFF)
        yield from (decoding(name, bytes(code)) for code in itertools.product(others, digits, others, digits))


def encodings(name: str) -> Iterator[bytes]:
    yield "".join(map(chr, range(0x110000))).encode(name, "ignore")
    yield "".join(chr(c) + " " for c in range(0x10000)).encode(name, "replace")
    for first, second in itertools.product(LETTERS, repeat=2):
        encoder = codecs.getincrementalencoder(name)("mark")
        yield b"|".join([encoder.encode(first), encoder.encode(second), encoder.encode("", True)])


def main() -> None:
    codecs.register_error("mark", mark)
    lines = [LETTERS.encode().hex()]
    for paragraph in Path("multibyte.txt").read_text(encoding="utf-8").split("\n\n"):
        name = paragraph.split()[1]
        starts, pieces = prefixes(name), next(each for kind, each in PIECES.items() if name.startswith(kind))
        digests = [hashlib.md5(b"".join(out)).hexdigest() for out in (decodings(name, starts, pieces), encodings(name))]
        lines.append(" ".join([name, *digests, *(",".join(map(bytes.hex, each)) for each in (starts, pieces))]))
    Path("testdata/digests.txt").write_text("\n".join(lines) + "\n")


main()
