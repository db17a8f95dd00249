- name: "bytes and bytearray"
  script: |
    b = bytearray(b"abc")
    b[1:2] = b"XYZ"
    b += b"!"
    b.insert(0, 48)
    del b[::3]
    print(b, b.pop(), b.hex(":", 2), bytes.fromhex("61 ff"), bytes([1, 2]), bytes(2), b"a" + b, 97 in b, b < b"b", b.split(b"X"))
    for bad in [[256], "a", -1, 1.5]:
        try:
            bytes(bad)
        except (TypeError, ValueError) as e:
            print(e)
  stdout: |
    bytearray(b'aXZ') 99 61:585a b'a\xff' b'\x01\x02' b'\x00\x00' b'aaXZ' True True [bytearray(b'a'), bytearray(b'Z')]
    bytes must be in range(0, 256)
    string argument without an encoding
    negative count
    cannot convert 'float' object to bytes
- name: "case mappings"
  script: |
    print("Straße".upper(), "ΟΔΟΣ Σ".lower(), "ǆa they're".title(), "ẞ".casefold(), "aÉ".swapcase(), "ﬁN".capitalize())
    print("²".isdigit(), "²".isdecimal(), "½".isnumeric(), "Ab Cd".istitle(), "".isalpha(), b"\xe9a".upper(), b"\xe9".isalpha())
    print("abc".translate(str.maketrans("ab", "éy", "c")), "ab".translate({97: "<>"}), b"abc".translate(None, b"b"))
  stdout: |
    STRASSE οδος σ ǅa They'Re ss Aé Fin
    True False True True False b'\xe9A' False
    éy <>b b'ac'
- name: "encoding errors"
  script: |
    for errors in ["strict", "replace", "backslashreplace", "xmlcharrefreplace", "namereplace", "unknown"]:
        try:
            print("aé€".encode("latin-1", errors))
        except (UnicodeError, LookupError) as e:
            print(type(e).__name__, e)
    print(ascii(b"a\xff".decode(errors="surrogateescape")), "é".encode("utf-16"), str(b"\x80", "cp1252"))
    try:
        b"a\xe2\x82".decode()
    except UnicodeDecodeError as e:
        print(e, e.start, e.end)
  stdout: |
    UnicodeEncodeError 'latin-1' codec can't encode character '\u20ac' in position 2: ordinal not in range(256)
    b'a\xe9?'
    b'a\xe9\\u20ac'
    b'a\xe9&#8364;'
    b'a\xe9\\N{EURO SIGN}'
    LookupError unknown error handler name 'unknown'
    'a\udcff' b'\xff\xfe\xe9\x00' €
    'utf-8' codec can't decode bytes in position 1-2: unexpected end of data 1 3
- name: "format method"
  script: |
    print("{} {!r:>5} {{}} {x[0].real:{w}.{p}f}".format(1, "a", x=[2.5], w=6, p=2), "{a[b]}".format_map({"a": {"b": 1}}))
    for template in ["{", "}", "{0}{}", "{2}", "{k}", "{!x}", "{0.}", "{:{:{}}}", "{0[}"]:
        try:
            template.format(1, 2)
        except (LookupError, ValueError) as e:
            print(type(e).__name__, e)
  stdout: |
    1   'a' {}   2.50 1
    ValueError Single '{' encountered in format string
    ValueError Single '}' encountered in format string
    ValueError cannot switch from manual field specification to automatic field numbering
    IndexError Replacement index 2 out of range for positional args tuple
    KeyError 'k'
    ValueError Unknown conversion specifier x
    ValueError Empty attribute in format string
    ValueError Max string recursion exceeded
    ValueError expected '}' before end of string
- name: "memoryview shares its buffer"
  script: |
    b = bytearray(range(8))
    with memoryview(b) as view:
        view[0] = 9
        with view[::-2] as part, view.cast("H") as words:
            print(part.tolist(), bytes(part), words[1], words.itemsize, view == b, view.nbytes)
        try:
            b.append(1)
        except BufferError as e:
            print(e)
    b.append(1)
    print(b)
  stdout: |
    [7, 5, 3, 1] b'\x07\x05\x03\x01' 770 2 True 8
    Existing exports of data: object cannot be re-sized
    bytearray(b'\t\x01\x02\x03\x04\x05\x06\x07\x01')
- name: "percent formatting"
  script: |
    print("%5s|%-5d|%05.1f|%#x|%c|%r|%.2s|%%|%+.3d" % ("é", 3, 2.25, 255, 8364, "a", "xyz", 7), "%(a)s %(b)*s"[:5] % {"a": 1})
    print("%*.*f" % (-8, 2, 1.0), b"%s %a %d" % (b"x", "é", 2.9))
    for template, values in [("%d", "a"), ("%s %s", (1,)), ("%s", (1, 2)), ("%y", 1), ("%", ()), ("%(a)s", 1), ("%x", 1.0)]:
        try:
            template % values
        except (TypeError, ValueError) as e:
            print(type(e).__name__, e)
  stdout: "    é|3    |002.2|0xff|€|'a'|xy|%|+007 1\n1.00     b\"x '\\\\xe9' 2\"\nTypeError %d format: a real number is required, not str\nTypeError not enough arguments for format string\nTypeError not all arguments converted during string formatting\nValueError unsupported format character 'y' (0x79) at index 1\nValueError incomplete format\nTypeError format requires a mapping\nTypeError %x format: an integer is required, not float\n"
- name: "searching counts code points"
  script: |
    s = "añb€añb😀"
    print(s.find("b", 3), s.rfind("ñ", 0, -3), s.count(""), s.count("añ"), s.index("😀"), s.find("", 99), "€" in s)
    print(s.startswith(("x", "€"), 3), s.endswith("b", 0, -1), s.partition("€"), s.rpartition("?"), s[::-2], s[1:4])
  stdout: |
    6 1 9 2 7 -1 True
    True True ('añb', '€', 'añb😀') ('', '', 'añb€añb😀') 😀ñ€ñ ñb€
- name: "splitting and stripping"
  script: |
    print(" a  b\u2003c ".split(), " a b c ".split(None, 1), " a b c ".rsplit(None, 1), "a,,b".split(","), "aaa".rsplit("aa"))
    print("a\r\nb\x85c\n".splitlines(), "a\r\nb".splitlines(True), b"a\x0cb\rc".splitlines(), "éaéè".strip("èé"), b" a ".lstrip())
    print("ab".replace("", "é", 2), "a\tbc\td".expandtabs(4), "-5".zfill(4), "é".center(4, "*"), "ab".center(5, "*"))
  stdout: |
    ['a', 'b', 'c'] ['a', 'b c '] [' a b', 'c'] ['a', '', 'b'] ['a', '']
    ['a', 'b', 'c'] ['a\r\n', 'b'] [b'a\x0cb', b'c'] a b'a '
    éaéb a   bc  d -005 *é** **ab*
- name: "a bytearray that loses its front"
  script: |
    import random, re
    r = random.Random(3)
    b, model = bytearray(), []
    for step in range(600):
        start, new = r.choice([0, 0, r.randrange(40)]), r.randbytes(r.choice([0, 0, 3, 30]))
        end = start + r.randrange(60)
        if r.random() < 0.1: start, end, new = len(b), len(b), r.randbytes(r.randrange(900))
        b[start:end] = model[start:end] = new
        with memoryview(b) as view:
            if b: view[0] = model[0] = step % 256
            assert view.tolist() == model == list(b) and view[1::2] == bytes(model[1::2]) and view.cast("c").nbytes == len(b)
    b = bytearray(b"abcdefghij")
    del b[:2]
    print(b.pop(0), b, re.search(b"e.", b).span(), b * 2)
    with memoryview(b):
        try: del b[:1]
        except BufferError as e: print(e, b)
  stdout: |
    99 bytearray(b'defghij') (1, 3) bytearray(b'defghijdefghij')
    Existing exports of data: object cannot be re-sized bytearray(b'defghij')
