- name: "ints agree on either side of each size that has its own arithmetic"
  script: |
    import math, operator, zlib

    def digest(name, work, *columns):
        outcomes = []
        def visit(chosen, rest):
            if rest:
                for value in rest[0]:
                    visit((*chosen, value), rest[1:])
                return
            try:
                outcomes.append(work(*chosen))
            except (ArithmeticError, ValueError) as error:
                outcomes.append(repr(error))
        visit((), columns)
        print(name, len(outcomes), zlib.crc32(repr(outcomes).encode()))

    sizes = [0, 1, 7, 8, 15, 56, 63, 64, 96, 128, 256, 384, 640, 2048]
    ints = [sign * (2**size + nudge) for size in sizes for nudge in (-1, 0) for sign in (1, -1)] + [7**60, -5**50]
    for name in "add sub mul floordiv mod and_ or_ xor".split():
        digest(name, getattr(operator, name), ints, ints[::3])
    digest("divmod", divmod, ints[::3], ints)
    for name in "lshift rshift".split():
        digest(name, getattr(operator, name), ints, [0, 1, 64, 70, 1984, 2049])
    digest("pow", pow, ints[:40], [0, 1, 2, 3, 6, 21, 33])
    digest("inverse", lambda a, m: pow(a, -1, m), ints[:32], [1, 2, 9, 2**61 - 1, 2**63 - 1])
    digest("round", round, ints + [5, 15, 25, -25, -35, 250, 5 * 10**30], [-1, -2, -19, -31, -700])
    digest("isqrt", lambda a, d: math.isqrt(a * a + d), ints, [-1, 0, 1])
    digest("to_bytes", lambda a, n, order, signed: a.to_bytes(n, order, signed=signed), ints[4:32], [1, 2, 7, 8, 9], ["big", "little"], [False, True])
    digest("from_bytes", lambda n, order, signed: int.from_bytes(b"\x80\1\xff\x7f\0\xfe\3\x90\4"[:n], order, signed=signed), range(10), ["big", "little"], [False, True])
    for name in "comb", "perm":
        digest(name, getattr(math, name), [0, 1, 20, 21, 62, 67, 68, 9999], [0, 1, 5, 20, 21, 33, 62])
    digest("factorial", math.factorial, range(70))
    digest("ratio", float.as_integer_ratio, [0.0, -0.0, 0.1, -3.75, 2.0**62, -2.0**63, 2.0**-62, 2.0**-63, 1e308, 5e-324])
  stdout: |
    add 1160 3687665565
    sub 1160 2279084479
    mul 1160 1087220044
    floordiv 1160 3342194845
    mod 1160 1894166971
    and_ 1160 1585719063
    or_ 1160 2579675293
    xor 1160 1919541705
    divmod 1160 925055119
    lshift 348 1529360960
    rshift 348 1599926450
    pow 280 3768788438
    inverse 160 3318576168
    round 325 2466062066
    isqrt 174 3475149990
    to_bytes 560 1820922838
    from_bytes 40 4217612237
    comb 56 1395433631
    perm 56 3506204426
    factorial 70 4009212530
    ratio 10 2174601700
- name: "short and long texts agree"
  script: |
    import zlib

    def outcome(work, *args):
        try:
            return work(*args)
        except (TypeError, ValueError, KeyError) as error:
            return repr(error)

    results = []
    for size in 0, 1, 7, 8, 9, 24, 25, 56, 57, 80, 81, 88, 89, 120, 121, 160, 161, 1024, 1025:
        raw = bytes([(i * 37 + 64) % 256 for i in range(size)])
        plain = bytes([c % 128 for c in raw]).decode()
        grown = bytearray(raw)
        grown.extend(raw)
        results += [raw + raw, raw * 2, raw[1:], raw.upper(), raw.lower(), bytes(grown), bytes(list(raw)), raw.hex(), bytes.fromhex(raw.hex(" ", 3))]
        results += [b"-".join([raw, b"", raw]), "é".join(plain), plain.upper(), plain.casefold(), plain.encode("ascii"), plain.strip(plain[:70:2])]
        results += [outcome(raw.decode, name) for name in ("utf-8", "ascii", "latin-1")] + [raw.decode("latin-1").swapcase().title()]
    print(zlib.crc32(ascii(results).encode()))
    for text in "a", "a b", "ag", "ga", "00 1", "00  11\n", "00é":
        print(outcome(bytes.fromhex, text))
    print(outcome("\ud800".encode), outcome("a".encode, "utf-8", "\0"), outcome(bytes, [1, 256]), outcome(b"".join, [b"a", "b"]))
    names = {f"k{i}": i for i in range(20)}
    del names["k0"]
    print("{k1} {k19} {k2.real}".format_map(names), "%(k1)s %(k19)03d" % names, outcome("{k0}".format_map, names), outcome("%(k1)*d".__mod__, names))
  stdout: |
    2278804695
    ValueError('non-hexadecimal number found in fromhex() arg at position 1')
    ValueError('non-hexadecimal number found in fromhex() arg at position 1')
    ValueError('non-hexadecimal number found in fromhex() arg at position 1')
    ValueError('non-hexadecimal number found in fromhex() arg at position 0')
    ValueError('non-hexadecimal number found in fromhex() arg at position 4')
    b'\x00\x11'
    ValueError('non-hexadecimal number found in fromhex() arg at position 2')
    UnicodeEncodeError('utf-8', '\ud800', 0, 1, 'surrogates not allowed') ValueError('embedded null character') ValueError('bytes must be in range(0, 256)') TypeError('sequence item 1: expected a bytes-like object, str found')
    1 19 2 1 019 KeyError('k0') TypeError('not enough arguments for format string')
- name: "an int whose words are all ones hashes as its equals do"
  script: |
    from decimal import Decimal
    for bits in 64, 96, 128, 2048:
        n = 2**bits - 1
        print(hash(n), hash(-n), n in {Decimal(n)})
  stdout: |
    7 -7 True
    34359738367 -34359738367 True
    63 -63 True
    34359738367 -34359738367 True
