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
