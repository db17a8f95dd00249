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
