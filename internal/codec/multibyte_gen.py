"""Writes multibyte.txt: what CPython's multi-byte codecs do with each code and character. charset.go has the format."""

import codecs
import encodings.aliases
import subprocess
from collections.abc import Iterator
from pathlib import Path

WHATWG = ["Big5", "EUC-JP", "EUC-KR", "GBK", "Shift_JIS"]
# Each codec, and the lists of characters from which it copies.
SOURCES = {
    "big5": "Big5",
    "big5hkscs": "Big5",
    "cp932": "Shift_JIS",
    "cp949": "EUC-KR",
    "cp950": "big5",
    "euc_jp": "EUC-JP",
    "euc_jis_2004": "EUC-JP",
    "euc_jisx0213": "euc_jis_2004",
    "euc_kr": "EUC-KR",
    "gb18030": "GBK",
    "gb2312": "GBK",
    "gbk": "GBK",
    "hz": "gb2312",
    "iso2022_jp": "euc_jp",
    "iso2022_jp_1": "euc_jp",
    "iso2022_jp_2": "euc_jp euc_kr gb2312",
    "iso2022_jp_2004": "euc_jp euc_jis_2004",
    "iso2022_jp_3": "euc_jp euc_jis_2004",
    "iso2022_jp_ext": "euc_jp",
    "iso2022_kr": "euc_kr",
    "johab": "euc_kr",
    "shift_jis": "euc_jp",
    "shift_jis_2004": "euc_jis_2004",
    "shift_jisx0213": "shift_jis_2004",
}
# The escape sequences of ISO 2022. Those that an encoder prefers come first, which keeps the exceptions few.
DESIGNATIONS = "$B $D $C $A $O $Q $P (J (I $@ (A (F .A .F .B".split()
PLANE = 0x10000
GB18030_BMP = 39420  # How many codes of four bytes lie in the first plane.


def decoded(name: str, data: bytes) -> str | None:
    try:
        return data.decode(name)
    except UnicodeDecodeError:
        return None


def fault(name: str, data: bytes) -> tuple[str, int] | None:
    try:
        data.decode(name)
    except UnicodeDecodeError as error:
        return error.reason.split()[0], error.end
    return None


def sequences(name: str, sets: list[str], leads: list[int]) -> Iterator[tuple[int, bytes]]:
    """Yield each number that may be a code, with bytes that spell it."""
    if sets:
        for plane, escape in enumerate(sets):
            prefix = b"\x1b" + escape.encode() + (b"\x1bN" if escape[0] == "." else b"")
            codes = {"$": range(0x2000, 0x8000), "(": range(0x20, 0x80), ".": range(0x100)}[escape[0]]
            yield from ((plane * PLANE + code, prefix + code.to_bytes(1 + (code > 0xFF))) for code in codes)
    elif name == "hz":
        yield from ((code, b"~{" + code.to_bytes(2)) for code in range(0x100, 0x7E00))
    else:
        yield from ((code, bytes([code])) for code in range(0x100))
        yield from ((lead << 8 | trail, bytes([lead, trail])) for lead in leads for trail in range(0x100))
    if name.startswith("euc_j"):
        yield from ((PLANE + code, b"\x8f" + code.to_bytes(2)) for code in range(PLANE))
    if name == "gb18030":
        for n in range(GB18030_BMP):
            yield PLANE + n, bytes([0x81 + n // 12600, 0x30 + n // 1260 % 10, 0x81 + n // 10 % 126, 0x30 + n % 10])


def bare(name: str, data: bytes) -> bytes:
    """Spell the encoding of one character as `sequences` does."""
    if name == "hz":
        return data.removesuffix(b"~}")
    if name.startswith("iso2022"):
        return (
            data.removesuffix(b"\x1b(B")
            .removesuffix(b"\x0f")
            .replace(b"\x1b$)C\x0e", b"\x1b$C")
            .replace(b"\x1b$(", b"\x1b$")
        )
    return data


def is_legible(c: str) -> bool:
    return "\u3400" <= c <= "\ud7a3" or c >= "\U00020000"


def stretches(table: dict[int, str], source: str) -> dict[str, list[str]]:
    """Cover a table with the longest stretches that can be copied or counted, and spell out the rest."""
    places: dict[str, list[int]] = {}
    for at, c in enumerate(source):
        places.setdefault(c, []).append(at)

    def length(code: int, expected: Iterator[str]) -> int:
        return next((n for n, c in enumerate(expected) if table.get(code + n) != c), 1)

    def onward(at: int) -> Iterator[str]:
        yield from (source[i] for i in range(at, len(source)))
        yield ""

    items: dict[str, list[str]] = {"copy": [], "count": [], "text": []}
    done = text_end = -1
    for code, c in table.items():
        if code < done:
            continue
        copied, at = max(((length(code, onward(at)), at) for at in places.get(c, [])), default=(0, 0))
        counted = length(code, map(chr, range(ord(c), 0x110000)))
        done = code + max(copied, counted)
        if done - code < 5 and is_legible(c):
            if code != text_end:
                items["text"].append(f"{code:x},")
            items["text"][-1] += c
            done = text_end = code + 1
        elif copied > counted:
            items["copy"].append(f"{code:x},{at:x},{copied:x}")
        else:
            items["count"].append(f"{code:x},{ord(c):x},{counted:x}")
    return items


def encodable(name: str) -> list[str]:
    """Return the characters that have an encoding, but for those that the Go code works out."""
    if name == "gb18030":
        return [chr(c) for c in range(PLANE) if not 0xD800 <= c < 0xE000]
    first = 0x80 if name.startswith(("iso2022", "hz")) else 0
    blocks = ("".join(map(chr, range(max(at, first), at + 0x1000))) for at in range(0, 0x110000, 0x1000))
    found = [c for block in blocks if block.encode(name, "ignore") for c in block if c.encode(name, "ignore")]
    return [c for c in found if name != "euc_kr" or len(c.encode(name)) < 8]


def describe(name: str, lists: dict[str, str]) -> dict[str, list[str]]:
    shifts = name.startswith(("iso2022", "hz"))
    sets = [each for each in DESIGNATIONS if name != "hz" and decoded(name, b"\x1b" + each.encode()) == ""]
    leads = [byte for byte in range(0x100) if not shifts and fault(name, bytes([byte])) == ("incomplete", 1)]
    numbers = {data: code for code, data in sequences(name, sets, leads)}
    meanings = {code: text for data, code in numbers.items() if (text := decoded(name, data))}
    singles = {code: text for code, text in meanings.items() if len(text) == 1}
    pairs = {code: text for code, text in meanings.items() if len(text) > 1}
    lists[name] = "".join(singles.values())
    source = "".join(lists[each] for each in SOURCES[name].split())
    checksum = 0
    for c in source:
        checksum = (checksum * 31 + ord(c)) % 2**31

    codes = {c: numbers[bare(name, c.encode(name))] for c in encodable(name)}
    assumed = {c: code for code, c in reversed(singles.items()) if not (shifts and c.isascii())}
    waiting = [c for c in codes if not codecs.getincrementalencoder(name)().encode(c)]
    seconds = sorted({0, *(ord(text[1]) for text in pairs.values())})

    def joins(plane: int, listed_as: int) -> list[str]:
        tried = {
            (a, b): bare(name, (a + chr(plane * PLANE + b)).encode(name, "replace")) for a in waiting for b in seconds
        }
        return [f"{ord(a):x},{listed_as * PLANE + b:x},{numbers[c]:x}" for (a, b), c in tried.items() if c in numbers]

    assert all(joins(plane, 1) == joins(1, 1) for plane in range(2, 17)), name
    return {
        "names": [name, *sorted(alias for alias, target in encodings.aliases.aliases.items() if target == name)],
        "from": [f"{checksum:x}", *SOURCES[name].split()],
        "sets": sets,
        "lead": [f"{byte:x}" for byte in leads],
        **stretches(singles, source),
        "pair": [f"{code:x},{ord(text[0]):x},{ord(text[1]):x}" for code, text in pairs.items()],
        "void": [f"{code:x}" for data, code in numbers.items() if leads and fault(name, data) == ("illegal", 2)],
        "encode": [f"{ord(c):x},{code:x}" for c, code in codes.items() if assumed.get(c) != code],
        "refuse": [f"{ord(c):x}" for c in sorted(assumed.keys() - codes.keys())],
        "wait": [f"{ord(c):x}" for c in waiting],
        "join": joins(0, 0) + joins(1, 1),
    }


def main() -> None:
    printed = subprocess.check_output(["go", "run", "whatwg/print.go", *WHATWG], encoding="utf-8")
    lists = dict(zip(WHATWG, printed.split("\n"), strict=False))
    sections = [
        "".join(f"{kind} {' '.join(items)}\n" for kind, items in describe(name, lists).items() if items)
        for name in SOURCES
    ]
    Path("multibyte.txt").write_text("\n".join(sections), encoding="utf-8")


main()
