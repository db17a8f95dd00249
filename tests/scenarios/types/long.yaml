- name: "long texts are the same on both sides of each piece"
  script: |
    import binascii, io, re, struct, zlib
    def digest(v):
        return zlib.crc32(ascii(v).encode())
    for n in 16383, 16384, 16385, 49153:
        for unit in "a", "Ab cD\t", "é", "ß Σ€\U0001d400\r\n", " ", "\u2003":
            s = unit * n
            b = s.encode()
            print(n, ascii(unit), digest([
                s.title(), s.swapcase(), s.lower(), s.strip(), s.split(), s.rsplit(None, 2), s.splitlines(True), s.expandtabs(3),
                s.isidentifier(), s.isspace(), s[::-3], s.center(len(s) + n, "é"), s.translate({97: "b"}), re.escape(s), f"{s:.{n}}",
                b.decode(), b.title(), b.isascii(), b.hex(":", 7), b.translate(None, b"a"), s.encode("utf-16"), s.encode("ascii", "backslashreplace"),
                binascii.a2b_base64(binascii.b2a_base64(b)) == b, binascii.crc32(b), memoryview(b)[::2].tobytes(),
                int.from_bytes(b, "little", signed=True).to_bytes(len(b), signed=True), io.TextIOWrapper(io.BytesIO(b), "utf-8").read(),
            ]))
  stdout: |
    16383 'a' 3243833913
    16383 'Ab cD\t' 1470716032
    16383 '\xe9' 543238582
    16383 '\xdf \u03a3\u20ac\U0001d400\r\n' 3347779645
    16383 ' ' 3194524099
    16383 '\u2003' 3341184532
    16384 'a' 2763623020
    16384 'Ab cD\t' 750687286
    16384 '\xe9' 524841690
    16384 '\xdf \u03a3\u20ac\U0001d400\r\n' 2168617956
    16384 ' ' 73276519
    16384 '\u2003' 243866147
    16385 'a' 1875465783
    16385 'Ab cD\t' 3847791205
    16385 '\xe9' 1461190063
    16385 '\xdf \u03a3\u20ac\U0001d400\r\n' 2883633854
    16385 ' ' 1349360299
    16385 '\u2003' 1512550158
    49153 'a' 1930900575
    49153 'Ab cD\t' 624641286
    49153 '\xe9' 3858956601
    49153 '\xdf \u03a3\u20ac\U0001d400\r\n' 4055598606
    49153 ' ' 2244936621
    49153 '\u2003' 2770887103
- name: "long numbers round and print exactly"
  script: |
    n = 40000
    print(float("0." + "0" * n + "1e40001"), float("9007199254740993" + "0" * n + "1e-40001"), float("\u2003" * n + "\u0661_2"), complex("1" + "_0" * n + "e-40000j"))
    print(float.fromhex("0x1.00000000000008" + "0" * n), float.fromhex("0x1.00000000000008" + "0" * n + "1"), float.fromhex("0." + "0" * n + "1p160004"))
    print(format(0.1, f".{n}f").rstrip("0"), format(1.5, f"#.{n}E")[-9:], len(format(1, f"0{n},")), int("1_" * n + "1", 2).bit_length())
    x = int.from_bytes(bytes(range(1, 250)) * 1200)
    for y in x, -x, 1 << 2400000, (1 << 2400000) - 1:
        print(int(hex(y), 16) == y, int(bin(y), 2) == y, len(oct(y)), y / (x + 1))
        for d in 7, -(1 << 100) - 1, x >> 70, x + 1:
            q, r = divmod(y, d)
            assert q * d + r == y and 0 <= r / d <= 1 and abs(r) < abs(d)
  stdout: |
    1.0 9007199254740994.0 12.0 1j
    1.0 1.0000000000000002 1.0
    0.1000000000000000055511151231257827021181583404541015625 00000E+00 40001 40001
    True True 796800 1.0
    True True 796801 -1.0
  stderr: |
    Traceback (most recent call last):
      File "main.py", line 7, in <module>
        print(int(hex(y), 16) == y, int(bin(y), 2) == y, len(oct(y)), y / (x + 1))
                                                                      ~~^~~~~~~~~
    OverflowError: integer division result too large for a float
  exit: 1
- name: "large containers survive their growth"
  script: |
    n = 70001
    d, s, items = {}, set(), []
    for i in range(n):
        d[i * 7] = i
        s.add(i * 7)
        items.append(i)
        if i % 3 == 0:
            del d[i * 7]
    print(len(d), sum(d[k] for k in d), len(s | d.keys()), set(s) == s, all(k in s for k in d))
    print(sum(items * 3), sum(tuple(items) + tuple(items)), (items * 2)[n - 1:n + 1], items * 0, [] * 3)
  stdout: |
    46667 1633356667 70001 True True
    7350105000 4900070000 [70000, 0] [] []
- name: "docstrings lose their margin"
  script: |
    for doc in "", "  a", "\n", " a\n  b\n\n   \n    c\n ", "\ta\n\tb\tc\n\t\té\td", "a\n   \n  ", "a\n  b\nc", "a\r\tb\n \tc":
        scope = {}
        exec(f"def f(): {doc!r}\nclass C: {doc!r}", scope)
        print(repr(scope["f"].__doc__), scope["f"].__doc__ == scope["C"].__doc__)
  stdout: |
    '' True
    'a' True
    '\n' True
    'a\nb\n\n \n  c\n' True
    'a\nb       c\n        é       d' True
    'a\n   \n  ' True
    'a\n  b\nc' True
    'a\r        b\nc' True
- name: "many weak references die together"
  script: |
    import gc, weakref
    class A: pass
    a, called = A(), []
    refs = [weakref.ref(a, lambda r, i=i: called.append(i)) for i in range(10000)]
    print(weakref.getweakrefcount(a), len(weakref.getweakrefs(a)))
    del a
    gc.collect()
    print(called == list(range(10000))[::-1], any(r() for r in refs))
  stdout: |
    10000 10000
    True False
