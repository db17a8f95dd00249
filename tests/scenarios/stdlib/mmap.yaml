- name: "mmap reads and writes its file"
  script: |
    import mmap, re, struct
    def attempt(*fs):
        for f in fs:
            try:
                print(f())
            except Exception as e:
                print(type(e).__name__, e)
    with open("a", "w+b") as f:
        attempt(lambda: mmap.mmap(f.fileno(), 0))
        f.write(b"one\ntwo\n" + b"." * 2000 + b"end")
        f.flush()
        attempt(lambda: mmap.mmap(f.fileno(), 9999), lambda: mmap.mmap(f.fileno(), 1, offset=1), lambda: mmap.mmap(-1, -1))
        w, c = mmap.mmap(f.fileno(), 0), mmap.mmap(f.fileno(), 0, access=mmap.ACCESS_COPY)
    with open("a", "rb") as f:
        r = mmap.mmap(f.fileno(), 0, prot=mmap.PROT_READ)
        attempt(lambda: mmap.mmap(f.fileno(), 0))
    print(len(r), r.readline(), r.read(2), r.read_byte(), r.tell(), r[-1], r[6:0:-2], r[5:2], r.size(), next(iter(r)), b"t" in r)
    print(r.find(b"end"), r.find(b"one"), r.find(b"one", 0), r.rfind(b"two", 0), r.rfind(b"."), r.find(b"", 5), r.find(b"end", 0, -1))
    c[:3] = b"own"
    w.write(b"ONE")
    w[4] = 84
    w[8:12:2] = b"ab"
    w.move(12, 0, 3)
    w.flush()
    print(c[:3], r[:16], re.findall(rb"[A-Z]+", r), struct.unpack_from("<H", r, 1), r.seek(-3, 2), r.readline(), r.read())
    attempt(lambda: r.write(b"x"), r.read_byte, lambda: r[9999], lambda: r.seek(1, 2), lambda: c.resize(1), lambda: w.write("x"),
            lambda: w.__setitem__(slice(2), b"x"), lambda: w.__setitem__(0, 256), lambda: w.move(0, 1, 9999))
    r.close()
    w.resize(5)
    w.close()
    attempt(lambda: open("a", "rb").read(), lambda: r.closed, r.read, lambda: len(r))
  stdout: |
    ValueError cannot mmap an empty file
    ValueError mmap length is greater than file size
    OSError [Errno 22] Invalid argument
    OverflowError memory mapped length must be positive
    PermissionError [Errno 13] Permission denied
    2011 b'one\n' b'tw' 111 7 100 b'ote' b'' 2011 b'o' True
    2008 -1 0 4 2007 5 -1
    b'own' b'ONE\nTwo\na.b.ONE.' [b'ONE', b'T', b'ONE'] (17742,) 2008 b'end' b''
    TypeError mmap can't modify a readonly memory map.
    ValueError read byte out of range
    IndexError mmap index out of range
    ValueError seek out of range
    TypeError mmap can't resize a readonly or copy-on-write memory map.
    TypeError a bytes-like object is required, not 'str'
    IndexError mmap slice assignment is wrong size
    ValueError mmap item value must be in range(0, 256)
    ValueError source, destination, or count out of range
    b'ONE\nT'
    True
    ValueError mmap closed or invalid
    ValueError mmap closed or invalid
- name: "mmap of no file is memory"
  script: |
    import mmap, struct
    with mmap.mmap(-1, 8) as m:
        struct.pack_into("<H", m, 2, 0x4142)
        m.write_byte(120)
        m.resize(6)
        print(m[:], bytes(m))
        try:
            m.write(b"too long")
        except ValueError as e:
            print(e)
  stdout: |
    b'x\x00BA\x00\x00' b'x\x00BA\x00\x00'
    data out of range
- name: "mmap shows its state and checks its ranges"
  script: |
    import mmap
    m = mmap.mmap(-1, 8)
    print(m, mmap.mmap(-1, 1, prot=mmap.PROT_READ), mmap.mmap(-1, 1, access=mmap.ACCESS_COPY))
    class Closing:
        def __index__(self):
            m.close()
            return 0
    for f in lambda: m.flush(1, 1), lambda: m.madvise(mmap.MADV_NORMAL, 0, -1), lambda: m[Closing()]:
        try:
            f()
        except (OSError, ValueError) as e:
            print(e)
    print(m)
  stdout: |
    <mmap.mmap closed=False, access=ACCESS_DEFAULT, length=8, pos=0, offset=0> <mmap.mmap closed=False, access=ACCESS_READ, length=1, pos=0, offset=0> <mmap.mmap closed=False, access=ACCESS_COPY, length=1, pos=0, offset=0>
    [Errno 22] Invalid argument
    madvise length invalid
    mmap closed or invalid
    <mmap.mmap closed=True>
