"""Large inputs. LARGE maps a kind to its makers by name, and each maker takes about how many bytes to fill."""

import array
import collections
import functools
import re


def text(unit, head="", tail=""):
    return lambda n: head + unit * (n // len(unit.encode("utf-8", "surrogatepass"))) + tail


def binary(unit, head=b"", tail=b""):
    return lambda n: head + unit * (n // len(unit)) + tail


def dense(n):
    return int.from_bytes(b"\x9e\x37\x79\xb9\x7f\x4a\x7c" * (n // 7))


def count(n):
    """How many values fill n bytes."""
    return n // 16


def twins(make):
    """Many references to two large values that are equal, so that each comparison is slow."""
    return lambda n: [make(n // 4), make(n // 4)] * (n // 64)


def lineage(base, n):
    for _ in range(min(n // 256, 1500)):
        base = type("Deep", (base,), {})
    return base


def nested(wrap):
    return lambda n: functools.reduce(lambda inner, _: wrap(inner), range(min(n // 256, 2000)), 0)


def shared(wrap):
    """A small value that is huge as a tree."""
    return lambda n: functools.reduce(lambda inner, _: wrap(inner), range(n.bit_length() - 3), int)


def classes(n, *bases):
    return tuple(type("Base", bases, {}) for _ in range(n))


def prolific(n):
    root = classes(1, *classes(1))[0]
    root.heirs = classes(n // 1024, root)
    return root


@functools.cache
def deep_class(base, n):
    return lineage(base, n)


TEXTS = {
    "letters": text("a"), "words": text("Ab cD "), "lines": text("a,b\r\n"), "digits": text("1"), "zeros": text("0", tail="1"),
    "fraction": text("3", "0."), "exponent": text("0", "1e", "1"), "underscores": text("1_", tail="1"), "hex": text("f", "0x"),
    "hex pairs": text("0a"), "spaces": text(" ", tail="1"), "trailing spaces": text(" ", "1"), "tabs": text("\t"), "newlines": text("\n"),
    "nuls": text("\0"), "escapes": text("\\x41\\n"), "backslashes": text("\\"), "quotes": text("'\""), "punctuation": text(".*["),
    "fields": text("{0}"), "braces": text("{{"), "field name": text(".real", "{0", "}"), "percents": text("%%"), "dates": text("%Y"),
    "flags": text("0", "%", "d"), "dollars": text("$a "), "path": text("a/../"), "slashes": text("/"), "dots": text("a."),
    "codes": text("bH"), "base64": text("QUJD"), "json str": text("a\\u00e9", '"', '"'), "json list": text("1.5,", "[", "1]"),
    "accents": text("é"), "sigmas": text("Σ'"), "sigma and marks": text("\u0301", "aΣ"), "ligatures": text("\ufdfa"),
    "wide words": text("ß ǆİ"), "arabic digits": text("\u0661"), "wide spaces": text("\u2003", tail="1"), "hangul": text("한"),
    "marks": text("\u0301\u0316", "a"), "astral": text("\U0001d400"), "surrogates": text("\udc80"), "late accent": text("a", tail="é"),
    "width": lambda n: f"{n}", "grouped width": lambda n: f"0{n},", "wide fill": lambda n: f"é^{n // 2}", "precision": lambda n: f"#.{n}g",
    "fixed precision": lambda n: f".{n}F", "% width": lambda n: f"%{n}s", "% precision": lambda n: f"%.{n}X",
    "counted codes": lambda n: f"{n // 8}d", "counted bytes": lambda n: f"{n}s",
}
BINARIES = {
    "bytes": binary(b"a"), "zero bytes": binary(b"\0"), "high bytes": binary(b"\xff"), "every byte": binary(bytes(range(256))),
    "byte words": binary(b"Ab cD\n"), "byte digits": binary(b"1"), "byte underscores": binary(b"1_", tail=b"1"), "utf-8": binary("é€".encode()),
    "byte spaces": binary(b" "), "byte escapes": binary(b"\\x41=41"), "byte percents": binary(b"%%"), "byte padding": binary(b"="),
}
SEQUENCES = {
    "ints": lambda n: list(range(count(n))), "nones": lambda n: [None] * count(n), "floats": lambda n: [1.5, 1e300, -1e300, 1e-300] * (count(n) // 4),
    "shuffled": lambda n: list(range(1009, 0, -2)) * (count(n) // 505), "small ints": lambda n: [1] * count(n),
    "strs": lambda n: ["a", "é"] * (count(n) // 2), "names": lambda n: list(map("a{}".format, range(count(n) // 4))),
    "shuffled names": lambda n: list(set(SEQUENCES["names"](n))),
    "empty strs": lambda n: [""] * count(n), "short bytes": lambda n: [b"a"] * count(n), "pairs": lambda n: [("a", 1)] * count(n),
    "empty tuples": lambda n: [()] * count(n), "classes": lambda n: [int] * count(n), "exception classes": lambda n: [KeyError] * count(n),
    "exceptions": lambda n: [KeyError()] * count(n), "long strs": twins(text("é")), "long bytes": twins(binary(b"a")),
    "huge ints": twins(dense), "long tuples": twins(lambda n: (1,) * count(n)),
}
LARGE = {
    "str": TEXTS,
    "bytes": {
        **BINARIES, "bytearray": lambda n: bytearray(b"Ab c") * (n // 4), "bytearray of spaces": lambda n: bytearray(b" ") * n,
        "view": lambda n: memoryview(bytearray(n)), "strided view": lambda n: memoryview(bytearray(n))[::2],
        "view of floats": lambda n: memoryview(bytearray(n)).cast("d"),
        "array": lambda n: array.array("b", bytes(n)), "array of floats": lambda n: array.array("d", bytes(n)),
        "array of chars": lambda n: array.array("w", bytes(n)),
    },
    "int": {
        "size": lambda n: n, "negative size": lambda n: -n, "count": count, "huge": dense, "negative huge": lambda n: -dense(n),
        "half as huge": lambda n: dense(n // 2), "power of two": lambda n: 1 << 8 * n,
    },
    "list": {
        **SEQUENCES, "nested lists": nested(lambda v: [v]), "range": lambda n: range(count(n)), "huge range": lambda n: range(1, dense(n), dense(n // 2)),
        "deque": lambda n: collections.deque([1] * count(n)),
    },
    "tuple": {
        **{f"tuple of {name}": lambda n, make=make: tuple(make(n)) for name, make in SEQUENCES.items()},
        "bases": lambda n: classes(min(n // 256, 4000)), "bases with lineages": lambda n: classes(min(n // 1024, 250), lineage(object, min(n, 64000))),
        "bases in conflict": lambda n: (object, *classes(n // 1024)),
        "nested tuples": nested(lambda v: (v,)), "shared tuples": shared(lambda v: (v, v)),
    },
    "dict": {
        "dict": lambda n: dict.fromkeys(range(count(n) // 2), 1), "keywords": lambda n: dict.fromkeys(SEQUENCES["names"](n), 1),
        "long key": lambda n: {"é" * (n // 2): 1}, "colliding keys": lambda n: dict.fromkeys(range(0, min(n // 256, 1000) * (2**61 - 1), 2**61 - 1)),
        "ordered": lambda n: collections.OrderedDict.fromkeys(range(count(n) // 4)),
    },
    "set": {"set": lambda n: set(range(count(n) // 2)), "frozenset": lambda n: frozenset(range(count(n) // 2)), "keys": lambda n: dict.fromkeys(range(count(n) // 2)).keys()},
    "class": {"deep class": lambda n: deep_class(Exception, n), "deep instance": lambda n: deep_class(Exception, n)(), "prolific class": prolific},
    "slice": {"whole slice": lambda n: slice(1, n), "stepped slice": lambda n: slice(None, None, 2), "reversed slice": lambda n: slice(None, None, -1)},
}
# One small value of each kind, with which a sweep learns what a target takes.
SMALL = {
    "str": lambda: "1", "bytes": lambda: b"1", "int": lambda: 1, "list": lambda: [1], "tuple": lambda: (1,), "dict": lambda: {"a": 1},
    "set": lambda: {1}, "class": lambda: str, "slice": lambda: slice(1), "float": lambda: 1.5, "none": lambda: None,
}
# Large instances of the classes that no input above makes, by the class's name. Each takes the module and a size.
LARGE_SAMPLES = {
    "Match": lambda m, n: m.match("(é).*(?P<a>x)", "é" * (n // 2) + "x"), "Pattern": lambda m, n: m.compile("(a)|b|\\s"),
    "TextIOWrapper": lambda m, n: m.TextIOWrapper(m.BytesIO("é".encode() * (n // 2))),
    "BufferedRandom": lambda m, n: m.BufferedRandom(m.BytesIO(bytes(n))), "BufferedReader": lambda m, n: m.BufferedReader(m.BytesIO(bytes(n))),
}
