- name: "bz2 and lzma read what CPython wrote"
  script: |
    import bz2, lzma
    print(bz2.decompress(bytes.fromhex("425a68393141592653596ebf8bca00000a5180c00040203c0010000008200021b54d313f5420c9886aa167112e6f44d9061ef8bb9229c2848375fc5e50") * 2 + b"junk")[:14])
    for packed in (
        "5d00008000ffffffffffffffff0030988aaa9a59f511d83eb3929ce3dcdb8da84e15fffffd32a000",
        "fd377a585a0000016922de360302030100040021011600001e989200e0014f00195d0030803e0e7d0bad4efb3224440d1155eb6bde0d2d8938e20000000000001261a59c000135d00200000011f51eb43e300d8b020000000001595a",
    ):
        stream = lzma.LZMADecompressor()
        print(stream.check, len(stream.decompress(bytes.fromhex(packed) + b"rest")), stream.check, stream.eof, stream.unused_data)
  stdout: |
    b'abracadabra ab'
    16 336 0 True b'rest'
    16 336 1 True b'rest'
- name: "the filters of lzma convert as CPython's do"
  script: |
    import hashlib, lzma, zlib
    code = hashlib.shake_128(b"").digest(3000).translate(b"\xe8\xe9\0\xff\xeb\x48\x01\x40\x7f\xc0\xf0\xf8\x10\x16\x50\xa0" * 16)
    last = {"id": lzma.FILTER_LZMA2, "preset": 0}
    plain = lzma.compress(code, lzma.FORMAT_RAW, filters=[last])
    for first in [{"id": lzma.FILTER_DELTA, "dist": 3}] + [{"id": i, "start_offset": 4096} for i in range(4, 10)]:
        packed = lzma.compress(code, lzma.FORMAT_RAW, filters=[first, last])
        encoded = lzma.decompress(packed, lzma.FORMAT_RAW, filters=[last])
        print(first["id"], zlib.crc32(encoded), zlib.crc32(lzma.decompress(plain, lzma.FORMAT_RAW, filters=[first, last])))
  stdout: |
    3 612236107 594347793
    4 4216084575 2531869744
    5 3750415273 1260598905
    6 2898535354 2500946810
    7 814378169 212490743
    8 3150002717 893780267
    9 1484606181 2991732465
- name: "a decompressor gives at most max_length and keeps the rest"
  script: |
    import bz2, lzma
    for module, stream in (bz2, bz2.BZ2Decompressor()), (lzma, lzma.LZMADecompressor()):
        packed = module.compress(b"0123456789" * 3)
        for data, limit in (packed[:9], -1), (packed[9:], 0), (b"", 12), (b"re", 12), (b"st", 6):
            print(stream.decompress(data, limit), stream.needs_input, stream.eof, stream.unused_data)
        try:
            stream.decompress(b"")
        except EOFError as error:
            print(error)
  stdout: |
    b'' True False b''
    b'' False False b''
    b'012345678901' False False b''
    b'234567890123' False False b''
    b'456789' False True b'rest'
    End of stream already reached
    b'' True False b''
    b'' False False b''
    b'012345678901' False False b''
    b'234567890123' False False b''
    b'456789' False True b'rest'
    Already at end of stream
- name: "bz2 and lzma refuse bad data and options"
  script: |
    import bz2, io, lzma
    xz, bz, broken = lzma.compress(b"abc"), bz2.compress(b"abc"), bz2.BZ2Decompressor()
    for call in (
        lambda: bz2.decompress(bz[:-1]), lambda: bz2.decompress(bz[:10] + b"x" + bz[11:]), lambda: bz2.compress(b"", 0),
        lambda: broken.decompress(b"junk"), lambda: broken.decompress(bz), lambda: bz2.open(io.BytesIO(bz[:-1])).read(),
        lambda: lzma.decompress(xz[:-1]), lambda: lzma.decompress(xz.replace(b"abc", b"abd")), lambda: lzma.decompress(b"junk"),
        lambda: lzma.decompress(xz, memlimit=1 << 20), lambda: lzma.compress(b"", check=2), lambda: lzma.compress(b"", preset=10),
        lambda: lzma.compress(b"", filters=[{"id": 10}]), lambda: lzma.compress(b"", filters=[{"id": 33, "lc": 5}]),
        lambda: lzma.compress(b"", filters=[{"id": 3, "x": 1}]), lambda: lzma.compress(b"", lzma.FORMAT_RAW),
        lambda: lzma.open(io.BytesIO(), "w").read(), lambda: lzma.open(io.BytesIO(), "rbt"), lambda: lzma.open(io.BytesIO(), preset=1),
    ):
        try:
            call()
        except (OSError, EOFError, ValueError, lzma.LZMAError) as error:
            print(type(error).__name__, error)
  stdout: |
    ValueError Compressed data ended before the end-of-stream marker was reached
    OSError Invalid data stream
    ValueError compresslevel must be between 1 and 9
    OSError Invalid data stream
    ValueError Decompressor is unusable after a previous error
    EOFError Compressed file ended before the end-of-stream marker was reached
    LZMAError Compressed data ended before the end-of-stream marker was reached
    LZMAError Corrupt input data
    LZMAError Input format not supported by decoder
    LZMAError Memory usage limit exceeded
    LZMAError Unsupported integrity check
    LZMAError Invalid or unsupported options
    ValueError Invalid filter ID: 10
    LZMAError Invalid or unsupported options
    ValueError Invalid filter specifier for delta filter
    ValueError Must specify filters for FORMAT_RAW
    UnsupportedOperation File not open for reading
    ValueError Invalid mode: 'rbt'
    ValueError Cannot specify a preset compression level when opening a file for reading
- name: "files of bz2 and lzma append and seek"
  script: |
    import bz2, fileinput, lzma
    for module, name in (bz2, "a.bz2"), (lzma, "a.xz"):
        for mode in "wt", "at":
            with module.open(name, mode, encoding="utf-8") as file:
                file.write(f"é {mode}\n")
        with module.open(name) as file:
            print(file.name, file.mode, file.readlines(), file.seek(-3, 2), file.read(2), file.seek(3), file.readline(), file.tell())
    with fileinput.input("a.bz2", openhook=fileinput.hook_compressed, encoding="utf-8") as lines:
        print(list(lines))
  stdout: |
    a.bz2 rb [b'\xc3\xa9 wt\n', b'\xc3\xa9 at\n'] 9 b'at' 3 b'wt\n' 6
    a.xz rb [b'\xc3\xa9 wt\n', b'\xc3\xa9 at\n'] 9 b'at' 3 b'wt\n' 6
    ['é wt\n', 'é at\n']
- name: "archives use bz2 and lzma"
  script: |
    import codecs, io, os, shutil, tarfile, zipfile
    for method in zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA:
        with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
            archive.writestr("a", "spam" * 3)
        print(zipfile.ZipFile(file).read("a"))
    os.mkdir("in")
    with open("in/a", "w") as text:
        text.write("eggs")
    for kind in "bztar", "xztar":
        with tarfile.open(name := shutil.make_archive("out", kind, "in"), "r|*") as archive:
            print(os.path.basename(name), [archive.extractfile(member).read() for member in archive if member.isfile()])
    print(codecs.decode(codecs.encode(b"ham", "bz2"), "bz2"))
  stdout: |
    b'spamspamspam'
    b'spamspamspam'
    out.tar.bz2 [b'eggs']
    out.tar.xz [b'eggs']
    b'ham'
- name: "a bomb is read in pieces, meets the memory limit, and leaves its decompressor refusing"
  script: |
    import bz2, lzma, zlib
    zeros = bytes.fromhex("425a6839314159265359d8ecddfe01325f4008c00000100008200030cc09aa69a04a515b501294578bb9229c28486c766eff00")
    # Its header asks for a dictionary of 4 GiB.
    greedy = zlib.decompress(bytes.fromhex("78da8bfd8f041818f2fffeffbf78fb7f773b0fd122cbc4c01d93349e2d6e63fff9ee895cd365fda356368cde1beb4e7675f9ea2fe6bd59bfec718fb260f0834889a3a55d8fca7f6c9b52cf9375e05e8967caa39731c19b586e7c77e1591dcf9bebf6f2e9e1b28eedd3c2d76cf37d98299bffdbbb4320c7e974877d0c43ff05bff56a1a530ae56dfb551e16cc5bae1cff46e374ebc5a933baeab4267e522ffd2e79806d86ef8cbf37d65f9dc07f4435f8c7d7896686ac4b37bccb3f58e0ebce7371a2e0aab509b2bbce6d549788896c7b991614b1ef65d99ac8274fa359397e1ebfb5f6cfef20ed92b372d10a4e3fef06dbfed04ce1b46e38ad95737fabf587237bf5e257f1db79a7394d10e6fb2f30f9476145e40feeb3ffa76ab8f1affc5373eff72c03bdb003fdad9f9b1b0fa48e5a3d6a35fdad763193fddbf5ffffdb2f0c0c002fc6dec6"))
    for stream, bomb in (bz2.BZ2Decompressor(), zeros), (lzma.LZMADecompressor(), greedy):
        print(stream.decompress(bomb, 2))
        for _ in range(2):
            try:
                stream.decompress(b"")
            except (MemoryError, ValueError, lzma.LZMAError) as error:
                print(type(error).__name__)
  flags: [--max-memory, 6M]
  stdout: |
    b'\x00\x00'
    MemoryError
    ValueError
    b'\x00\x00'
    MemoryError
    LZMAError
  differs: "CPython has no budget."
