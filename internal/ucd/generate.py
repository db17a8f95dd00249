"""Prints tables.go, or with the argument `names` names.txt, by asking the Python that runs it."""

import ctypes
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator

CHARS = [chr(code) for code in range(sys.maxunicode + 1)]
OLD = unicodedata.ucd_3_2_0
VERSION = "15.1.0"
HANGUL = range(0xAC00, 0xD7A4)


def compositions() -> Iterator[tuple[str, str, str]]:
    """Yields each pair that composes, and its composite. Hangul is left to arithmetic."""
    for c in CHARS:
        fields = unicodedata.decomposition(c).split()
        if len(fields) == 2 and fields[0][0] != "<" and ord(c) not in HANGUL and unicodedata.normalize("NFC", c) == c:
            yield chr(int(fields[0], 16)), chr(int(fields[1], 16)), c


PAIRS = sorted(compositions())
SECONDS = {second for _, second, _ in PAIRS} | {c for s in HANGUL for c in unicodedata.normalize("NFD", chr(s))[1:]}


def is_case_ignorable(c: str) -> bool:
    """Whether the rule for a final sigma looks through c."""
    return f"A{c}Σ".lower()[-1] == "ς" and f"{c}Σ".lower()[-1] == "σ"


# In the order of the property constants in properties.go.
PROPERTIES: list[Callable[[str], object]] = [
    str.isalpha,
    str.isdecimal,
    str.isdigit,
    str.isnumeric,
    str.islower,
    str.isupper,
    lambda c: unicodedata.category(c) == "Lt",
    is_case_ignorable,
    str.isspace,
    str.isprintable,
    str.isidentifier,
    lambda c: f"a{c}".isidentifier(),
    unicodedata.mirrored,
    unicodedata.combining,
    lambda c: unicodedata.normalize("NFKD", c) != c,
    SECONDS.__contains__,
]


def table(name: str, kind: str, items: Iterable[str]) -> None:
    text = "".join(f"{item}, " for item in items)
    lines = re.findall(r".{1,900}[,](?: |$)", text)
    body = "".join(f"\t{line.strip()}\n" for line in lines)
    print(f"\nvar {name} = [...]{kind}{{\n{body}}}")


def quote(text: str) -> str:
    def escape(c: re.Match[str]) -> str:
        code = ord(c[0])
        return f"\\U{code:08x}" if code > 0xFFFF else f"\\u{code:04x}"

    return '"' + re.sub(r'[^ -~]|[",\\]', escape, text) + '"'


def mapping(name: str, value: Callable[[str], str]) -> None:
    """Writes the characters that have a value, beside their values."""
    keys = [c for c in CHARS if value(c)]
    table(f"{name}Keys", "rune", (str(ord(c)) for c in keys))
    table(f"{name}Values", "string", (quote(value(c)) for c in keys))


def rune_mapping(name: str, values: dict[str, str]) -> None:
    """Writes the characters that map to another, beside it."""
    keys = sorted(c for c in values if values[c] != c)
    table(f"{name}Keys", "rune", (str(ord(c)) for c in keys))
    table(f"{name}Values", "rune", (str(ord(values[c])) for c in keys))


def case_cycles() -> dict[str, str]:
    """Maps each character to the next of those that a pattern takes for it when it ignores case."""
    cased = "".join(c for c in CHARS if c.lower() != c or c.upper() != c or c.casefold() != c)
    alike = {c: re.findall(re.escape(c), cased, re.IGNORECASE) for c in cased}
    assert all(alike[other] == group for group in alike.values() for other in group)
    return {c: group[(group.index(c) + 1) % len(group)] for c, group in alike.items()}


def decomposed(form: str, unless: str | None = None) -> Callable[[str], str]:
    def value(c: str) -> str:
        text = unicodedata.normalize(form, c)
        return "" if ord(c) in HANGUL or text == (unicodedata.normalize(unless, c) if unless else c) else text

    return value


def is_numbered(c: str, prefix: str) -> bool:
    """Whether c is found by the prefix and its number."""
    try:
        return unicodedata.category(c) == "Lo" and unicodedata.lookup(f"{prefix}{ord(c):X}") == c
    except KeyError:
        return False


def bounds(name: str, prefix: str) -> None:
    """Writes the start of each range of numbered characters, and the code after its end."""
    inside = [is_numbered(c, prefix) for c in CHARS]
    table(name, "rune", (str(i) for i in range(1, len(inside)) if inside[i] != inside[i - 1]))


def other_names() -> Iterator[str]:
    """Yields the aliases and the names of sequences, which only the module's C interface lists, in plane 15."""
    pointer = ctypes.pythonapi.PyCapsule_GetPointer
    pointer.restype, pointer.argtypes = ctypes.c_void_p, [ctypes.py_object, ctypes.c_char_p]
    interface = pointer(unicodedata._ucnhash_CAPI, b"unicodedata._ucnhash_CAPI")
    prototype = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_uint32, ctypes.c_char_p, ctypes.c_int, ctypes.c_int)
    get_name = prototype(ctypes.c_void_p.from_address(interface).value)
    name = ctypes.create_string_buffer(257)
    for code in range(0xF0000, 0x100000):
        if get_name(code, name, len(name) - 1, True):
            yield name.value.decode()


def names() -> None:
    records = {name: " ".join(f"{ord(c):X}" for c in unicodedata.lookup(name)) + ";" for name in other_names()}
    for c in CHARS:
        name = unicodedata.name(c, "")
        if name and ord(c) not in HANGUL and not name.startswith(("CJK UNIFIED IDEOGRAPH-", "TANGUT IDEOGRAPH-")):
            records[name] = f"{ord(c):X}"
    for name in sorted(records):
        print(f"{name};{records[name]}")


def expansion(convert: Callable[[str], str]) -> Callable[[str], str]:
    return lambda c: convert(c) if len(convert(c)) > 1 else ""


def numeric(c: str) -> str:
    if not c.isnumeric() or c.isdecimal():
        return ""
    return repr(unicodedata.numeric(c)).removesuffix(".0")


def changes(name: str, function: str, *default: object, everywhere: bool = False) -> None:
    """Writes runs of characters, each with its value in Unicode 3.2 or with "=" where that is today's."""
    then, now = getattr(OLD, function), getattr(unicodedata, function)
    runs = [(0, "=")]
    for c in CHARS:
        if everywhere or OLD.category(c) != "Cn":
            old = str(then(c, *default))
            same = old == str(now(c, *default))
            if runs[-1][1] != old and not (same and runs[-1][1] == "="):
                runs.append((ord(c), "=" if same else old))
    table(f"legacy{name}Starts", "rune", (str(start) for start, _ in runs))
    table(f"legacy{name}Values", "string", (quote(value) for _, value in runs))


def corrected(c: str) -> str:
    if OLD.category(c) == "Cn" or OLD.normalize("NFD", c) == unicodedata.normalize("NFD", c):
        return ""
    return OLD.normalize("NFD", c)


def tables() -> None:
    print("// Code generated by generate.py. DO NOT EDIT.\n\npackage ucd\n")
    print("// Version is the version of Unicode that the tables describe.")
    print(f'const Version = "{unicodedata.unidata_version}"')
    words = [sum(bool(has(c)) << i for i, has in enumerate(PROPERTIES)) for c in CHARS]
    for name, lookup, shift in [
        ("categories", unicodedata.category, 16),
        ("directions", unicodedata.bidirectional, 21),
        ("widths", unicodedata.east_asian_width, 26),
    ]:
        values = [lookup(c) for c in CHARS]
        index = {value: i for i, value in enumerate(sorted(set(values)))}
        table(name, "string", map(quote, index))
        words = [word | index[value] << shift for word, value in zip(words, values)]
    starts = [i for i, word in enumerate(words) if i == 0 or word != words[i - 1]]
    table("latin1", "property", map(hex, words[:256]))
    table("runStarts", "rune", map(str, starts))
    table("runProperties", "property", (hex(words[i]) for i in starts))
    zeros = (c for c in CHARS if unicodedata.decimal(c, 1) == 0)
    table("zeros", "rune", (str(ord(c)) for c in zeros))
    mapping("upper", expansion(str.upper))
    mapping("title", lambda c: c.title() if c.title() != c.upper() else "")
    mapping("fold", lambda c: c.casefold() if c.casefold() != c.lower() else "")
    mapping("numeric", numeric)
    rune_mapping("simpleLower", {c: c.lower()[0] for c in CHARS})
    rune_mapping("simpleUpper", {c: c.upper() for c in CHARS if len(c.upper()) == 1})
    rune_mapping("nextCase", case_cycles())
    marks = [c for c in CHARS if unicodedata.combining(c)]
    table("combiningKeys", "rune", (str(ord(c)) for c in marks))
    table("combiningValues", "uint8", (str(unicodedata.combining(c)) for c in marks))
    mapping("canonical", decomposed("NFD"))
    mapping("compatible", decomposed("NFKD", unless="NFD"))
    table("pairKeys", "uint64", (hex(ord(first) << 32 | ord(second)) for first, second, _ in PAIRS))
    table("pairValues", "rune", (str(ord(c)) for _, _, c in PAIRS))
    bounds("ideographBounds", "CJK UNIFIED IDEOGRAPH-")
    bounds("tangutBounds", "TANGUT IDEOGRAPH-")
    changes("Category", "category", everywhere=True)
    changes("Width", "east_asian_width", everywhere=True)
    changes("Direction", "bidirectional")
    changes("Mirrored", "mirrored")
    changes("Decimal", "decimal", -1)
    changes("Numeric", "numeric", "")
    mapping("legacyNormal", corrected)
    print("\n// decompositions holds a record for each character that has one: `;code=value`.")
    records = (f";{ord(c):X}={d}" for c in CHARS if (d := unicodedata.decomposition(c)))
    pieces = re.findall(".{1,2000}", "".join(records) + ";")
    print("const decompositions = " + " +\n\t".join(f'"{piece}"' for piece in pieces))


if unicodedata.unidata_version != VERSION:
    sys.exit(f"this Python has Unicode {unicodedata.unidata_version}, not {VERSION}")
if sys.argv[1:] == ["names"]:
    names()
else:
    tables()
