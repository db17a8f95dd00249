- name: "each format goes there and back, in pieces too"
  script: |
    import zlib
    plain = b"".join(b"line %d\n" % (i * i) for i in range(20000))
    print(zlib.crc32(plain), zlib.adler32(plain[9:], zlib.adler32(plain[:9])))
    for wbits in 15, -15, 31:
        packer = zlib.compressobj(6, zlib.DEFLATED, wbits)
        packed = packer.compress(plain[:999]) + packer.flush(zlib.Z_FULL_FLUSH) + packer.compress(plain[999:]) + packer.flush()
        unpacker, out = zlib.decompressobj(wbits), b""
        for at in range(0, len(packed), 777):
            out += unpacker.decompress(packed[at:at + 777], 500)
            while unpacker.unconsumed_tail:
                out += unpacker.decompress(unpacker.unconsumed_tail, 500)
        out += unpacker.decompress(b"more")
        print(out == plain == zlib.decompress(packed, wbits), unpacker.eof, unpacker.unused_data)
  stdout: |
    3090016002 2801785304
    True True b'more'
    True True b'more'
    True True b'more'
- name: "corrupt data is refused"
  script: |
    import zlib
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(f"{type(e).__name__}: {e}")

    packed = bytes.fromhex("789ccb48cdc9c957c8402701680308b1")
    for data in packed, packed[:-1], packed[:-1] + b"\0", b"plain", b"\x78\x9c\x07":
        attempt(zlib.decompress, data)
    packer = zlib.compressobj(zdict=b"hello")
    packed = packer.compress(b"hello hello") + packer.flush()
    attempt(zlib.decompress, packed)
    attempt(zlib.decompressobj(zdict=b"hello").decompress, packed)
  stdout: |
    b'hello hello hello hello'
    error: Error -5 while decompressing data: incomplete or truncated stream
    error: Error -3 while decompressing data: incorrect data check
    error: Error -3 while decompressing data: incorrect header check
    error: Error -3 while decompressing data: invalid block type
    error: Error 2 while decompressing data
    b'hello hello'
- name: "a compressor can be copied"
  script: |
    import copy, random, zlib
    noise = random.Random(1).randbytes(70000)
    for wbits in 15, -15, 31:
        first = zlib.compressobj(wbits=wbits)
        start = first.compress(noise + b"abc" * 50)
        for c, tail in (first.copy(), b"abc one"), (copy.deepcopy(first), b""), (first, b"abc two"):
            print(zlib.decompress(start + c.compress(tail) + c.flush(), wbits) == noise + b"abc" * 50 + tail)
    for attempt in first.copy, lambda: zlib.compressobj().flush(zlib.Z_TREES):
        try:
            attempt()
        except Exception as e:
            print(repr(e))
  stdout: |
    True
    True
    True
    True
    True
    True
    True
    True
    True
    ValueError('Inconsistent stream state')
    error('Error -2 while flushing: inconsistent stream state')
- name: "a dictionary stays out of data that does not compress"
  script: |
    import random, zlib
    for size, level in (5, 6), (300, 6), (70000, 9), (300, 0), (300, 1):
        noise = b"dictionary" + random.Random(1).randbytes(size)
        c = zlib.compressobj(level, zdict=b"dictionary")
        print(zlib.decompressobj(zdict=b"dictionary").decompress(c.compress(noise) + c.flush()) == noise)
  stdout: |
    True
    True
    True
    True
    True
- name: "wbits sets the window"
  script: |
    import random, zlib
    text = random.Random(1).randbytes(3000) * 3
    for wbits in 8, 9, 11, 12, 14, 15, -9, -12, 25, 28:
        packed = zlib.compress(text, wbits=wbits)
        print(wbits, packed[:2].hex() if wbits > 0 else "", len(packed) < 4000, zlib.decompress(packed, 9 if wbits == 8 else wbits) == text)
    c = zlib.compressobj(wbits=-10, zdict=text[:600])
    head = c.compress(text[:600]) + c.flush(zlib.Z_SYNC_FLUSH)
    rest = c.copy()
    print(len(head) < 50, head[-4:], zlib.decompressobj(-10, text[:600]).decompress(head + rest.compress(text) + rest.flush()) == text[:600] + text)
    for attempt in (
        lambda: zlib.decompress(zlib.compress(text), 14),
        lambda: zlib.decompress(zlib.compress(text, wbits=12), 32 + 11),
        lambda: len(zlib.decompress(zlib.compress(text, wbits=12), 0)),
        lambda: len(zlib.decompress(zlib.compress(text, wbits=12), 32)),
        lambda: zlib.compress(text, wbits=-8),
        lambda: zlib.compressobj(wbits=24),
        lambda: zlib.compressobj(memLevel=0),
        lambda: zlib.compressobj(strategy=5),
    ):
        try: print(attempt())
        except (zlib.error, ValueError) as e: print(type(e).__name__, e)
  stdout: |
    8 1895 False True
    9 1895 False True
    11 388d False True
    12 4889 True True
    14 6881 True True
    15 789c True True
    -9  False True
    -12  True True
    25 1f8b False True
    28 1f8b True True
    True b'\x00\x00\xff\xff' True
    error Error -3 while decompressing data: invalid window size
    error Error -3 while decompressing data: invalid window size
    9000
    9000
    error Bad compression level
    ValueError Invalid initialization option
    ValueError Invalid initialization option
    ValueError Invalid initialization option
- name: "a gzip header's own check"
  script: |
    import gzip, zlib
    header = b"\x1f\x8b\x08\x0a\0\0\0\0\x02\xffname\0"
    for flip in 0, 1:
        stream = header + (zlib.crc32(header) & 0xffff ^ flip).to_bytes(2, "little") + gzip.compress(b"text")[10:]
        d = zlib.decompressobj(31)
        try: print(b"".join(d.decompress(bytes([b])) for b in stream))
        except zlib.error as e: print(e)
        print(gzip.decompress(stream))
  stdout: |
    b'text'
    b'text'
    Error -3 while decompressing data: header crc mismatch
    b'text'
