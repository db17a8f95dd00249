"""What a sweep of functions does not reach: syntax, and calls whose arguments must fit each other."""

import _bz2
import _codecs
import _csv
import _lzma
import binascii
import datetime
import decimal
import hashlib
import io
import json
import math
import pickle
import pyexpat
import string
import struct
import time
import unicodedata
import zlib


def repack(compressor, decompressor, data):
    return decompressor.decompress(compressor.compress(data) + compressor.flush())


def parse_xml(form, text):
    parser = pyexpat.ParserCreate(namespace_separator=" ")
    for name in dir(parser):
        if name.endswith("HandlerExpand") or name.endswith("Handler") and name != "DefaultHandler":
            setattr(parser, name, lambda *args: 1)
    parser.Parse(form.replace("@", text), True)


# Statements about a and b, which are swept like functions.
SYNTAX = [
    *[f"a {op} b" for op in "+ - * / // % ** << >> & | ^ == < in += *= |= -=".split()],
    "a[b]", "a[b] = a", "a[:1] = b", "del a[b]", "-a", "not a", "{a: b}[b]", "{a, b}", "(a, 1) == (b, 1)", "[a] < [b]",
    "f'{a}{b}'", "f'{a!r}'", "f'{a!a}'", "f'{a:{b}}'", "f'{a:>9}'", "f'{a:,}'", "'%s %r' % (a, b)", "'%d %x' % (a, a)", "'%*.*f' % (a, a, 1.5)",
    "x, y = a", "x, *y, z = a", "[*a, *b]", "(*a,)", "{*a}", "{**a, **b}", "(lambda *x, **y: 0)(*a, **b)", "(lambda x=1: 0)(**a)", "(lambda: 0)(*a)",
    "for x in a: pass", "[x for x in a]", "raise KeyError(a)", "assert not a, b", "class C(*a): pass", "class C: __slots__ = a",
    "try: raise a\n except b: pass", "try: raise a\n except* b: pass",
    "match a:\n  case [x, *y, 0]: pass\n  case {'a': x, **y}: pass\n  case 'a' | 1 | b'a': pass\n  case int(x) | str(x): pass",
]

# Sources for compile, as a head, a unit that is repeated and a tail.
SOURCES = [
    ("", "a", ""), ("", "é", ""), ("", "\ufb01", ""), ("a", "\u0301\u0316", ""), ("a.", "한", ""), ("", "1", ""), ("0x", "f", ""), ("", "1_", "1"),
    ("0.", "3", ""), ("", "0", "1"), ("'", "a", "'"), ("'", "é", "'"), ("'", "\\n", "'"), ("'", "\\N{DIGIT ONE}", "'"), ("'\\N{", "A", "}'"),
    ("'", "\\q", "'"), ("b'", "\\x41", "'"), ("'''", "\r\n", "'''"), ("'", "a", ""), ("f'", "{{", "'"), ("f'", "{a}", "'"), ("f'", "{a=}é", "'"),
    ("f'{a:", "a", "}'"), ("", "'a' ", ""), ("#", "é", ""), ("", "#\n", ""), ("", "\n", ""), ("", " ", "a"), ("a", " \\\n", "+a"), ("(", "\n", ")"),
    ("'''", "\n\t a", "'''"), ("", "a\n", ""), ("", "a;", ""), ("", "é;", "$"), ("[", "1,", "]"), ("[", "'é',", "] = 1"), ("{", "1:1,", "}"), ("f(", "a,", ")"), ("", "a=", "1"),
    ("a", "<a", ""), ("a", " or a", ""), ("a", "+a", ""), ("", "a is 1\n", ""), ("import ", "a.", "a"), ("from ", ".", " import a"), ("del ", "a,", ""),
    ("", "@a\n", "def f(): 0"), ("if a: 0\n", "elif a: 0\n", ""), ("", "def f(): 0\n", ""), ("", "lambda: a\n", ""), ("with a", ",a", ": 0"),
    ("match a:\n case 1", "|1", ": 0"), ("try: 0\n", "except a: 0\n", ""), ("class A:\n __", "a", " = 1"), ("", "a ", ""), ("print ", "a,", ""),
]
# The same, where each unit has a number of its own in place of the %d.
NUMBERED_SOURCES = [
    ("", "a%d=1\n", ""), ("f(", "a%d=1,", ")"), ("def f(", "a%d,", "): 0"), ("def f():\n", " a%d=1\n", ""), ("def f[", "a%d,", "](): 0"),
    ("def f():\n global a", ",a%d", ""), ("def f():\n", " a%d=lambda: f\n", ""), ("class A:\n def f(self):\n", "  self.a%d=1\n", ""),
    ("match a:\n case [", "a%d,", "]: 0"), ("match a:\n case {", "%d:_,", "}: 0"), ("match a:\n case A(", "a%d=1,", "): 0"),
]
CODECS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "utf-7", "ascii", "latin-1", "cp1252", "unicode_escape", "raw_unicode_escape"]
CODECS += ["gb18030", "euc_jis_2004", "hz", "iso2022_jp_2"]
HANDLERS = ["replace", "backslashreplace", "surrogateescape", "surrogatepass", "xmlcharrefreplace", "namereplace"]

# Each is an expression, and the names of the large inputs for its a and b. Every seed tries them all.
PROBES = [
    ("isinstance(a, b)", "deep instance", "tuple of classes"), ("issubclass(a, b)", "deep class", "tuple of classes"),
    *[("type('Many', a, {})", name) for name in ("bases", "bases with lineages", "bases in conflict")],
    ("setattr(type('Fresh', (type('Base', (), {}),), {}), '__bases__', a)", "bases"), ("setattr(a, '__bases__', a.__bases__)", "prolific class"),
    ("type('Meta', (type,), {'mro': lambda c: [c, *a, object]})('Many', (), {})", "bases"), ("setattr(a, '__eq__', None)", "prolific class"),
    ("type('Slotted', (), {'__slots__': a})", "shuffled names"), ("instantiate_abstract(a)", "shuffled names"),
    ("re.compile('[' + ''.join(map(chr, range(min(len(a) // 8, 0x10FF00), 255, -3))) * 3 + ']')", "letters"),
    ("isinstance('', a)", "shared tuples"), ("catch(a, b)", "deep instance", "tuple of exception classes"),
    ("list(map(re.match('(é).*(é)', a).start, [1, 2] * 9999))", "accents"), ("list(map(a.find, ['é'] * 9999))", "late accent"),
    ("list(map(float, [a] * 9999))", "arabic digits"), ("list(map(re.compile('é').search, [a] * 9999, [len(a) - 1] * 9999))", "accents"),
    *[(f"{f}(a)", name) for f in ("int", "float", "complex") for name in ("arabic digits", "underscores", "wide spaces", "fraction", "zeros")],
    ("int(a, 16)", "hex"), ("int(a, 2)", "underscores"), ("float.fromhex(a)", "hex"), ("a / (a + 1)", "huge"), ("a / b", "huge", "half as huge"),
    ("list(map((f := io.StringIO(a)).seek, [len(a) - 1, 1] * 9)), f.read(), f.getvalue()", "accents"),
    ("struct.calcsize(a)", "codes"), ("re.escape(a)", "punctuation"), ("a.swapcase()", "words"), ("a.lower()", "sigma and marks"),
    ("format(1, a)", "grouped width"), ("format(1.5, a)", "precision"), ("format(a, '_X')", "huge"),
    *[(f"unicodedata.normalize('{form}', a)", name) for form in ("NFC", "NFKD") for name in ("marks", "ligatures", "hangul", "letters")],
]
# The same, of which each seed tries some.
FURTHER_PROBES = [
    *[(f"a.encode('{c}', '{h}')", name) for c in CODECS for h in HANDLERS for name in ("surrogates", "accents", "letters")],
    *[(f"a.decode('{c}', '{h}')", name) for c in CODECS for h in HANDLERS[:4] for name in ("high bytes", "utf-8", "byte escapes", "zero bytes")],
    *[(f, name) for name in TEXTS for f in (
        "re.compile(a)", "re.compile(a, re.I | re.X)", "re.compile(f'[{a}]', re.I)", "re.compile(f'(?P<{a}>a)')", "re.sub('a', a, 'a')", "re.findall(r'(?i)\\w+\\b|(.)\\1', a)",
        "json.loads(a)", "json.dumps([a], ensure_ascii=False)", "json.dumps({a: 1})", "list(_csv.reader([a]))", "_csv.writer(io.StringIO()).writerow([a])",
        "io.StringIO(a, None).readlines()", "io.TextIOWrapper(io.BytesIO(), newline='\\r\\n').write(a)", "a.format(1)", "a % ()", "a % 1",
        "datetime.datetime.fromisoformat('2000-01-01T00:00:00.' + a)", "struct.unpack(a, bytes(struct.calcsize(a)))", "a.strip(a[::-1])",
        "string.Template(a).safe_substitute(a=1)", "getattr(sys, a)", "int(a, 36)", "a.translate({97: 'bc', 233: None})", "a[1:].find(a[:99] + '?')",
    )],
    *[(f"parse_xml({form!r}, a)", name) for name in TEXTS for form in (
        "<a>@</a>", "<a@ b@='@'/>", "<a b='@'/>", "<a><![CDATA[@]]></a>", "<!--@--><?a @?><a/>", "<a xmlns='@'><b/></a>", "<?xml version='@'?>",
        "<!DOCTYPE a [<!ENTITY e '@'><!ATTLIST a b ID '&e;'>]><a>&e;</a>", "<!DOCTYPE a PUBLIC '@' '@' [<!ELEMENT a (@)>]>",
    )],
    *[(f"parse_xml({form!r}, {unit!r} * (len(a) // 8))", "letters") for form, unit in (
        ("@", "<a>"), ("@", "<a xmlns:p='u'>"), ("<a@/>", " b=''"), ("<a b='@'/>", "&lt; "), ("<!--@-->", "\r"), ("<a>@", "]"), ("<a>&#@;", "0"),
        ("<!DOCTYPE a [<!ELEMENT a @", "("), ("<!DOCTYPE a [<!ELEMENT a (@a)>", "a,"), ("<!DOCTYPE a [<!ATTLIST a b (@a) 'a'>", "a|"),
    )],
    *[(f, name) for name in BINARIES for f in (
        "pyexpat.ParserCreate('latin-1').Parse(b'<a>' + a)", "pyexpat.ParserCreate('utf-16').Parse(a)",
        "zlib.decompress(zlib.compress(a, 1))", "zlib.compress(a, 9)", "zlib.compress(a, 9, 14)",
        "repack(_bz2.BZ2Compressor(), _bz2.BZ2Decompressor(), a)", "repack(_lzma.LZMACompressor(), _lzma.LZMADecompressor(), a)",
        "repack(_lzma.LZMACompressor(filters=[{'id': 3}, {'id': 4}, {'id': 33, 'preset': 0}]), _lzma.LZMADecompressor(), a)",
        "hashlib.pbkdf2_hmac('sha1', a, a, 2)", "hashlib.shake_128(a).hexdigest(len(a))",
        "a.translate(bytes(256), b'b')", "a.hex(' ', 1)", "json.loads(a)", "int.from_bytes(a, 'little', signed=True)", "list(struct.iter_unpack('b', a))",
    )],
    *[(f"pickle.loads(pickle.dumps({v}, {protocol}))", name) for protocol in (0, 2, 5) for v, name in (
        ("a", "accents"), ("a", "surrogates"), ("a", "high bytes"), ("list(a)", "zero bytes"), ("{n: [n] for n in range(len(a) // 64)}", "letters"),
        ("set(range(len(a) // 32))", "letters"),
    )],
    *[(f"pickle.loads({data})", "letters") for data in ("b'(' * len(a)", "b'I' + a.encode()", "b'c' + a.encode() + b'\\nb\\n'", "b'(' + b'N' * len(a) + b't.'")],
    *[(f, name) for name in ("huge", "negative huge", "power of two") for f in (
        "pickle.loads(pickle.dumps(a))", "a.to_bytes(a.bit_length() // 8 + 1, 'little', signed=True)", "pow(3, a, 7)", "pow(a, -1, a + 2)", "round(a, -9)", "math.gcd(a, a // 3 + 1)", "a % 1000003",
    )],
    *[(f"decimal.Context(len(a) // 64, Emax=decimal.MAX_EMAX).{f}", "letters") for f in (
        "divide(1, 7).as_tuple()", "sqrt(2)", "exp(1)", "ln(2)", "power(2, decimal.Decimal('0.3'))", "power(3, -len(a))", "logical_invert(0).logical_and(1)",
        "next_minus(1).as_integer_ratio()", "divide(1, 7).__float__()", "divide(1, 7).__format__(',.9999999f')",
    )],
]


def catch(exception, classes):
    try:
        raise exception
    except classes:
        pass


def instantiate_abstract(names):
    abstract = type("Abstract", (), {})
    abstract.__abstractmethods__ = names
    abstract()


def source(head, unit, tail, n):
    if "%d" in unit:
        return head + "".join(map(unit.__mod__, range(n // (len(unit) + 4)))) + tail
    return text(unit, head, tail)(n)
