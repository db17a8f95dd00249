- name: "binascii encodings"
  script: |
    import binascii
    print(binascii.b2a_base64(b"hello"), binascii.a2b_base64("aGV s\nbG8="), binascii.hexlify(b"\1\2", "-"), binascii.crc32(b"a"))
    print(binascii.b2a_qp(b"caf\xe9 \n"), binascii.a2b_uu(binascii.b2a_uu(b"abcd")), binascii.crc_hqx(b"abc", 0))
    try:
        binascii.a2b_base64("aGV")
    except binascii.Error as e:
        print(e)
  stdout: |
    b'aGVsbG8=\n' b'hello' b'01-02' 3904355907
    b'caf=E9=20\n' b'abcd' 40406
    Incorrect padding
- name: "cmath functions"
  script: |
    import cmath
    print(cmath.sqrt(-4), cmath.exp(1j * cmath.pi), cmath.polar(1j), cmath.log(-1), cmath.acos(2), cmath.isclose(1j, 1j + 1e-12))
  stdout: |
    2j (-1+1.2246467991473532e-16j) (1.0, 1.5707963267948966) 3.141592653589793j -1.3169578969248166j True
- name: "codecs and unicodedata"
  script: |
    import codecs, unicodedata
    decoder = codecs.getincrementaldecoder("utf-8")()
    print([decoder.decode(bytes([b])) for b in "a€".encode()], codecs.lookup("L1").name, codecs.encode("abc", "rot13"), codecs.decode(b"61", "hex"))
    codecs.register_error("stars", lambda e: ("*" * (e.end - e.start), e.end))
    print("aéé".encode("ascii", "stars"), codecs.BOM_UTF8)
    print(unicodedata.name("é"), unicodedata.category("1"), ascii(unicodedata.normalize("NFKD", "éﬁ")), unicodedata.numeric("½"), unicodedata.east_asian_width("中"))
  stdout: |
    ['a', '', '', '€'] iso8859-1 nop b'a'
    b'a**' b'\xef\xbb\xbf'
    LATIN SMALL LETTER E WITH ACUTE Nd 'e\u0301fi' 0.5 W
- name: "math functions"
  script: |
    import math
    print(math.sin(1), math.exp(2.5), math.log(10**400), math.log(8, 2), math.log10(2), math.hypot(1, 2, 3), math.fsum([0.1] * 10))
    print(math.factorial(25), math.comb(70, 30), math.perm(5, 2), math.isqrt(10**41), math.gcd(12, 18, 2**70), math.lcm(4, 6))
    print(math.floor(-1e20), math.ceil(2.1), math.prod([2, 3.5]), math.sumprod([1, 2], [3, 4]), math.isclose(1, 1 + 1e-10), math.ulp(1))
    for f, x in [(math.sqrt, -1), (math.exp, 1000), (math.log, 0), (math.sin, "a"), (math.factorial, -1)]:
        try:
            f(x)
        except Exception as e:
            print(type(e).__name__, e)
  stdout: |
    0.8414709848078965 12.182493960703473 921.0340371976182 3.0 0.3010299956639812 3.7416573867739413 1.0
    15511210043330985984000000 55347740058143507128 20 316227766016837933199 2 12
    -100000000000000000000 3 7.0 11 True 2.220446049250313e-16
    ValueError math domain error
    OverflowError math range error
    ValueError math domain error
    TypeError must be real number, not str
    ValueError factorial() not defined for negative values
- name: "re flags and errors"
  script: |
    import re
    print(re.I, re.I | re.M, re.compile("a", re.I | re.S), re.compile(b"a").flags, isinstance(re.X, re.RegexFlag), re.I == 2, re.A.name)
    try:
        re.compile("a\n(b")
    except re.error as e:
        print(type(e).__name__, e, e.pos, e.lineno, e.colno)
  stdout: |
    re.IGNORECASE re.IGNORECASE|re.MULTILINE re.compile('a', re.IGNORECASE|re.DOTALL) 0 True True ASCII
    PatternError missing ), unterminated subpattern at position 2 (line 2, column 1) 2 2 1
- name: "re matching"
  script: |
    import re
    m = re.search(r"(?P<word>\w+)-(\d+)?(x)?", "€ naïve-12")
    print(m, m.groups("-"), m.groupdict(), m.span("word"), m.lastindex, m[2], m.expand(r"\2:\g<word>"))
    print(re.findall(r"(a)|b", "ab"), re.split(r"(,)|\b", "a,b"), re.sub("x*", "-", "axb"), re.subn(rb"\d", lambda m: m[0] * 2, b"a12"))
    print([m.span() for m in re.compile("é|").finditer("aéb", 1)], re.fullmatch("a|ab", "ab"), re.escape("a.b c"))
  stdout: |
    <re.Match object; span=(2, 10), match='naïve-12'> ('naïve', '12', '-') {'word': 'naïve'} (2, 7) 2 12 12:naïve
    ['a', ''] ['', None, 'a', ',', '', None, 'b', None, ''] -a--b- (b'a1122', 2)
    [(1, 2), (2, 2), (3, 3)] <re.Match object; span=(0, 2), match='ab'> a\.b\ c
- name: "string templates"
  script: |
    import string
    t = string.Template("$who pays $$${amount}")
    print(t.substitute({"who": "Al"}, amount=3), t.safe_substitute(who=1), t.get_identifiers(), string.capwords(" a bC"))
    class Upper(string.Formatter):
        def format_field(self, value, spec):
            return super().format_field(value, spec).upper()
    print(Upper().format("{} {k[0]!r:>{}}", "a", 5, k="b"), list(Upper().parse("a{0!r:x}b")))
    try:
        string.Template("a\n $").substitute()
    except ValueError as e:
        print(e)
  stdout: |
    Al pays $3 1 pays $${amount} ['who', 'amount'] A Bc
    A   'B' [('a', '0', 'x', 'r'), ('b', None, None, None)]
    Invalid placeholder in string: line 2, col 2
- name: "struct packing"
  script: |
    import struct
    data = struct.pack(">hI3s?e", -2, 7, b"abcd", 1, 1.5)
    print(data, struct.unpack(">hI3s?e", data), struct.calcsize("bi"), list(struct.iter_unpack("<H", b"\1\0\2\0")))
    for args in [("B", 256), ("i", "a"), ("2i", 1), ("y",)]:
        try:
            struct.pack(*args)
        except struct.error as e:
            print(e)
  stdout: |
    b'\xff\xfe\x00\x00\x00\x07abc\x01>\x00' (-2, 7, b'abc', True, 1.5) 8 [(1,), (2,)]
    'B' format requires 0 <= number <= 255
    required argument is not an integer
    pack expected 2 items for packing (got 1)
    bad char in struct format
- name: "a Decimal's digits can be grouped by underscores"
  script: |
    from decimal import Decimal

    print([format(Decimal("-1234567.891"), spec) for spec in ("_", "_.2f", "016_", "_e", ">14_.0%")])
    for spec in "_n", ",_":
        try:
            format(Decimal(1), spec)
        except ValueError as error:
            print(error)
  stdout: |
    ['-1_234_567.891', '-1_234_567.89', '-001_234_567.891', '-1.234567891e+6', ' -123_456_789%']
    invalid format string
    invalid format string
- name: "a Fraction divided by zero names no sign"
  script: |
    from fractions import Fraction

    for divide in lambda: Fraction(-7, 3) / 0, lambda: 0 / Fraction(0), lambda: -1 / Fraction(0), lambda: Fraction(0) ** -2, lambda: Fraction(-7, 0):
        try:
            divide()
        except ZeroDivisionError as error:
            print(error)
  stdout: |
    Fraction(1, 0)
    Fraction(1, 0)
    Fraction(1, 0)
    Fraction(1, 0)
    Fraction(-7, 0)
- name: "unquote, quote and dedent refuse what is not text"
  script: |
    import shlex
    import textwrap
    from urllib.parse import parse_qs, unquote

    for call in lambda: unquote(parse_qs("a=1")["a"]), lambda: shlex.join(["head", "-n", 5]), lambda: textwrap.dedent(None):
        try:
            print(call())
        except (TypeError, AttributeError) as error:
            print(type(error).__name__)

    class Escaping(str):
        def split(self, *args):
            return ["changed"]
        def strip(self, *args):
            return "changed"

    print(textwrap.dedent(Escaping("  a")), shlex.quote(Escaping("a")))
  stdout: |
    AttributeError
    TypeError
    TypeError
    a a
