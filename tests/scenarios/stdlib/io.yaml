- name: "files are read and written in each mode"
  script: |
    with open("a", "w", encoding="utf-8") as f:
        print(f.write("één\n"), f.tell(), f, f.buffer, f.mode, f.readable())
        f.writelines(["two\n", "three"])
    open("a", "a").write("!\n")
    print(open("a").readlines(), open("a", "rb").read(4), list(open("a", "rb")))
    with open("a", "r+") as f:
        print(f.readline(), f.tell(), f.read(2), f.tell())
        f.seek(f.tell())
        f.write("O")
        f.truncate(12)
        f.seek(0)
        print(repr(f.read()), f.seek(0, 2))
    with open("a", "rb+") as f:
        print(f.peek(1)[:1], f.read(2), f.write(b"N"), f.tell(), f.seek(-2, 2), f.read1())
        room = bytearray(3)
        print(f.seek(0), f.readinto(room), room)
    print(f.closed, open("a", "rb", buffering=0).readall())
  stdout: |
    4 6 <_io.TextIOWrapper name='a' mode='w' encoding='utf-8'> <_io.BufferedWriter name='a'> w False
    ['één\n', 'two\n', 'three!\n'] b'\xc3\xa9\xc3\xa9' [b'\xc3\xa9\xc3\xa9n\n', b'two\n', b'three!\n']
    één
     6 tw 8
    'één\ntwO\nth' 12
    b'\xc3' b'\xc3\xa9' 1 3 10 b'th'
    0 3 bytearray(b'\xc3\xa9N')
    True b'\xc3\xa9N\xa9n\ntwO\nth'
- name: "misuse of files"
  script: |
    import io, os
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(f"{type(e).__name__}: {e}")

    os.mkdir("d")
    for args in ("missing",), ("d",), ("main.py", "x"), ("a", "rw"), ("a", "q"), ("a", "wbt"), ("a", "w", 0), ("a\0",), (None,), ("main.py/x",):
        attempt(open, *args)
    attempt(open, "main.py", "rb", encoding="ascii")
    attempt(open, "main.py", encoding="nope")
    attempt(open, "main.py", newline="x")
    attempt(open("main.py").write, "x")
    attempt(open("main.py", "rb").write, b"x")
    attempt(open("a", "w").read)
    attempt(open("a", "w").write, b"x")
    attempt(open("a", "wb").write, "x")
    attempt(open("main.py").seek, 1, 1)
    f = open("main.py")
    next(f)
    attempt(f.tell)
    f.close()
    for use in f.read, f.flush, f.__enter__, f.buffer.read, f.readlines:
        attempt(use)
  stdout: |
    FileNotFoundError: [Errno 2] No such file or directory: 'missing'
    IsADirectoryError: [Errno 21] Is a directory: 'd'
    FileExistsError: [Errno 17] File exists: 'main.py'
    ValueError: must have exactly one of create/read/write/append mode
    ValueError: invalid mode: 'q'
    ValueError: can't have text and binary mode at once
    ValueError: can't have unbuffered text I/O
    ValueError: embedded null byte
    TypeError: expected str, bytes or os.PathLike object, not NoneType
    NotADirectoryError: [Errno 20] Not a directory: 'main.py/x'
    ValueError: binary mode doesn't take an encoding argument
    LookupError: unknown encoding: nope
    ValueError: illegal newline value: x
    UnsupportedOperation: not writable
    UnsupportedOperation: write
    UnsupportedOperation: not readable
    TypeError: write() argument must be str, not bytes
    TypeError: a bytes-like object is required, not 'str'
    UnsupportedOperation: can't do nonzero cur-relative seeks
    OSError: telling position disabled by next() call
    ValueError: I/O operation on closed file.
    ValueError: I/O operation on closed file.
    ValueError: I/O operation on closed file.
    ValueError: read of closed file
    ValueError: I/O operation on closed file.
- name: "line endings, also across the edge of a buffer"
  script: |
    import io
    for padding in 0, 8189, 8190, 8191:
        data = b"x" * padding + b"a\r\nb\rc\n\r\r\nd\r"
        for newline in None, "", "\n", "\r", "\r\n":
            f = io.TextIOWrapper(io.BytesIO(data), "ascii", newline=newline)
            lines = list(f)
            f.seek(0)
            pieces = list(iter(lambda: f.read(2), ""))
            print([line[-3:] for line in lines], f.newlines, pieces[-3:], "".join(pieces) == "".join(lines))
    with open("a", "w", newline="\r\n") as f:
        f.write("a\nb\r\n")
    print(open("a", "rb").read())
  stdout: |
    ['a\n', 'b\n', 'c\n', '\n', '\n', 'd\n'] ('\r', '\n', '\r\n') ['c\n', '\n\n', 'd\n'] True
    ['a\r\n', 'b\r', 'c\n', '\r', '\r\n', 'd\r'] ('\r', '\n', '\r\n') ['\n\r', '\r\n', 'd\r'] True
    ['a\r\n', '\rc\n', '\r\r\n', 'd\r'] None ['\n\r', '\r\n', 'd\r'] True
    ['a\r', '\nb\r', 'c\n\r', '\r', '\nd\r'] None ['\n\r', '\r\n', 'd\r'] True
    ['a\r\n', '\r\r\n', 'd\r'] None ['\n\r', '\r\n', 'd\r'] True
    ['xa\n', 'b\n', 'c\n', '\n', '\n', 'd\n'] ('\r', '\n', '\r\n') ['\n\n', '\nd', '\n'] True
    ['a\r\n', 'b\r', 'c\n', '\r', '\r\n', 'd\r'] ('\r', '\n', '\r\n') ['\r\r', '\nd', '\r'] True
    ['a\r\n', '\rc\n', '\r\r\n', 'd\r'] None ['\r\r', '\nd', '\r'] True
    ['xa\r', '\nb\r', 'c\n\r', '\r', '\nd\r'] None ['\r\r', '\nd', '\r'] True
    ['a\r\n', '\r\r\n', 'd\r'] None ['\r\r', '\nd', '\r'] True
    ['xa\n', 'b\n', 'c\n', '\n', '\n', 'd\n'] ('\r', '\n', '\r\n') ['c\n', '\n\n', 'd\n'] True
    ['a\r\n', 'b\r', 'c\n', '\r', '\r\n', 'd\r'] ('\r', '\n', '\r\n') ['\n\r', '\r\n', 'd\r'] True
    ['a\r\n', '\rc\n', '\r\r\n', 'd\r'] None ['\n\r', '\r\n', 'd\r'] True
    ['xa\r', '\nb\r', 'c\n\r', '\r', '\nd\r'] None ['\n\r', '\r\n', 'd\r'] True
    ['a\r\n', '\r\r\n', 'd\r'] None ['\n\r', '\r\n', 'd\r'] True
    ['xa\n', 'b\n', 'c\n', '\n', '\n', 'd\n'] ('\r', '\n', '\r\n') ['\n\n', '\nd', '\n'] True
    ['a\r\n', 'b\r', 'c\n', '\r', '\r\n', 'd\r'] ('\r', '\n', '\r\n') ['\r\r', '\nd', '\r'] True
    ['a\r\n', '\rc\n', '\r\r\n', 'd\r'] None ['\r\r', '\nd', '\r'] True
    ['xa\r', '\nb\r', 'c\n\r', '\r', '\nd\r'] None ['\r\r', '\nd', '\r'] True
    ['a\r\n', '\r\r\n', 'd\r'] None ['\r\r', '\nd', '\r'] True
    b'a\r\nb\r\r\n'
- name: "encodings keep their state through seek and append"
  script: |
    for encoding in "utf-8", "utf-8-sig", "utf-16", "utf-32-be", "cp1252":
        with open("a", "w", encoding=encoding) as f:
            f.write("é€\n" * 2500)
        with open("a", "a", encoding=encoding) as f:
            f.write("end")
        with open("a", encoding=encoding) as f:
            places = [(f.tell(), f.readline()) for _ in range(2501)]
            print(len(open("a", "rb").read()), places[-1][1], all(f.seek(at) == at and f.readline() == line for at, line in places[::250]))
    open("a", "wb").write(b"caf\xe9")
    try:
        open("a", encoding="utf-8").read()
    except UnicodeDecodeError as e:
        print(e)
    print(open("a", encoding="utf-8", errors="replace").read())
  stdout: |
    15003 end True
    15006 end True
    15008 end True
    30012 end True
    7503 end True
    'utf-8' codec can't decode byte 0xe9 in position 3: unexpected end of data
    caf�
- name: "streams in memory"
  script: |
    import copy, io
    s = io.StringIO("añb\ncd")
    print(s.read(2), s.tell(), s.write("€€"), s.getvalue(), s.seek(8), s.write("z"), repr(s.getvalue()), s.truncate(3), s.seek(1), s.read())
    print(io.StringIO("a\r\nb\rc", newline=None).readlines(), io.StringIO("a\r\nb\rc", newline="").readlines(), copy.copy(s).getvalue())
    b = io.BytesIO(b"ab\ncd")
    with b.getbuffer() as view:
        view[0] = 65
    print(b.readline(), b.seek(7), b.write(b"x"), b.getvalue(), b.seek(-2, 2), b.read())
  stdout: |
    añ 2 2 añ€€cd 8 1 'añ€€cd\x00\x00z' 3 1 ñ€
    ['a\n', 'b\n', 'c'] ['a\r\n', 'b\r', 'c'] añ€
    b'Ab\n' 7 1 b'Ab\ncd\x00\x00x' 6 b'\x00x'
- name: "a raw stream written in Python"
  script: |
    import io
    class Source(io.RawIOBase):
        left = b"one\ntwo\nthree"
        def readable(self):
            return True
        def readinto(self, room):
            piece, self.left = self.left[:3], self.left[3:]
            room[:len(piece)] = piece
            return len(piece)
    class Sink(io.RawIOBase):
        got = b""
        def writable(self):
            return True
        def write(self, data):
            self.got += bytes(data[:2])
            return len(data[:2])
    print(list(io.TextIOWrapper(io.BufferedReader(Source()), "ascii")), Source().readall(), Source().read(9))
    sink = Sink()
    with io.TextIOWrapper(io.BufferedWriter(sink), "ascii") as f:
        print("hello", 1, file=f)
    print(sink.got, sink.closed, isinstance(f, io.TextIOBase))
  stdout: |
    ['one\n', 'two\n', 'three'] b'one\ntwo\nthree' b'one'
    b'hello 1\n' True True
- name: "print follows sys.stdout"
  script: |
    import io, sys
    print(1, 2.5, "é", None, sep="|", end="!\n")
    real, sys.stdout = sys.stdout, io.StringIO()
    print("caught")
    caught, sys.stdout = sys.stdout.getvalue(), real
    seen = []
    sys.stdout.write = seen.append
    print("a", 1)
    del sys.stdout.write
    print(repr(caught), seen, sys.stdout.name, sys.stdout.fileno(), sys.stdin.encoding, flush=True)
    sys.stdout.buffer.write(b"bytes\n")
    sys.stdout.reconfigure(encoding="ascii", errors="backslashreplace")
    print("é")
  stdout: |
    1|2.5|é|None!
    'caught\n' ['a', ' ', '1', '\n'] <stdout> 1 utf-8
    bytes
    \xe9
- name: "a dropped stream is closed"
  script: |
    import io
    class Noisy(io.RawIOBase):
        def close(self):
            print("closed")
            super().close()
    stream = Noisy()
    del stream
  stdout: |
    closed
- name: "a file that is not UTF-16 is not read as that"
  script: |
    for saved in 'utf-8-sig', 'cp1252', 'utf-16', 'utf-32':
        with open('f', 'w', encoding=saved) as f: f.write('a,é\n')
        for guess in 'utf-16', 'utf-32':
            try:
                with open('f', encoding=guess) as f: print(saved, guess, ascii(f.read()))
            except UnicodeDecodeError as e: print(saved, guess, 'refused')
  stdout: |
    utf-8-sig utf-16 refused
    utf-8-sig utf-32 refused
    cp1252 utf-16 refused
    cp1252 utf-32 refused
    utf-16 utf-16 'a,\xe9\n'
    utf-16 utf-32 refused
    utf-32 utf-16 '\x00a\x00,\x00\xe9\x00\n\x00'
    utf-32 utf-32 'a,\xe9\n'
- name: "random edits of a StringIO"
  script: |
    import io, pickle, random, zlib
    r = random.Random(1)
    for newline in None, "", "\n", "\r\n":
        f, log = io.StringIO("é" * 100 + "x" * 1000, newline), []
        for step in range(500):
            size = len(f.getvalue()) if step % 7 == 0 else 1100
            f.seek(r.randrange(size + 9))
            log.append(r.choice([
                lambda: f.write("".join(r.choices(["a", "é", "😀", "\ud800", "\n", "\r\n", "b" * 127, "\r"], k=r.randrange(4)))),
                lambda: f.read(r.randrange(200)), f.readline, lambda: f.readline(r.randrange(200)), f.getvalue,
                lambda: f.truncate(r.randrange(1000, 1500)), f.read,
            ])())
            log.append(f.tell())
        print(zlib.crc32(ascii(log).encode()), pickle.loads(pickle.dumps(f)).getvalue() == f.getvalue())
    for n in 126, 127, 128, 511, 512:
        for unit in "a", "é", "😀":
            f = io.StringIO(unit * n + "\r\nrest", "")
            print(len(f.readline()), end=" ")
            for _ in range(99): f.seek(n); f.seek(1)
            f.seek(0)
            print(len(f.readline()), f.read(), end=" ")
  stdout: "956028721 True\n1129108162 True\n1783690340 True\n436549592 True\n128 128 rest 128 128 rest 128 128 rest 129 129 rest 129 129 rest 129 129 rest 130 130 rest 130 130 rest 130 130 rest 513 513 rest 513 513 rest 513 513 rest 514 514 rest 514 514 rest 514 514 rest "
- name: "what getvalue returned never changes"
  script: |
    import io, random, zlib
    r = random.Random(2)
    f, kept = io.BytesIO(bytes(2000)), []
    def poke():
        with f.getbuffer() as view:
            kept.append(f.getvalue())
            view[r.randrange(len(view))] ^= 1
    for step in range(400):
        r.choice([
            lambda: f.write(r.randbytes(r.randrange(300))), lambda: f.seek(0, 2), lambda: f.seek(r.randrange(3000)),
            lambda: f.truncate(r.randrange(900, 3000)), poke, lambda: kept.append(f.getvalue()), lambda: kept.append(memoryview(f.getvalue())),
        ])()
    f.close()
    print(len(kept), zlib.crc32(b"".join(kept)))
  stdout: |
    172 1380617138
- name: "a StringIO changes after getvalue"
  script: |
    import io
    for unit in "a", "é":
        for change in (lambda f: f.write("b"), lambda f: f.write("😀"), lambda f: f.truncate(5), lambda f: (f.seek(3000), f.write("c"))):
            for seeks in 0, 50:
                f = io.StringIO(unit * 2000)
                for _ in range(seeks): f.seek(1999); f.seek(1)
                before = [f.getvalue() for _ in range(3)]
                change(f)
                print(before == [unit * 2000] * 3, len(f.getvalue()), ascii(f.getvalue()[:2] + f.getvalue()[-2:]))
  stdout: |
    True 2000 'baaa'
    True 2000 'abaa'
    True 2000 '\U0001f600aaa'
    True 2000 'a\U0001f600aa'
    True 5 'aaaa'
    True 5 'aaaa'
    True 3001 'aa\x00c'
    True 3001 'aa\x00c'
    True 2000 'b\xe9\xe9\xe9'
    True 2000 '\xe9b\xe9\xe9'
    True 2000 '\U0001f600\xe9\xe9\xe9'
    True 2000 '\xe9\U0001f600\xe9\xe9'
    True 5 '\xe9\xe9\xe9\xe9'
    True 5 '\xe9\xe9\xe9\xe9'
    True 3001 '\xe9\xe9\x00c'
    True 3001 '\xe9\xe9\x00c'
- name: "readlines stops after it has passed its hint, and in a BytesIO at it"
  script: |
    import io

    with open("lines.txt", "w") as file:
        file.write("a\nb\nc\n")
    for make in lambda: open("lines.txt"), lambda: open("lines.txt", "rb"), lambda: io.StringIO("a\nb\nc\n"), lambda: io.BytesIO(b"a\nb\nc\n"):
        counts = []
        for hint in range(6):
            with make() as stream:
                counts.append(len(stream.readlines(hint)))
        print(counts)
  stdout: |
    [3, 1, 2, 2, 3, 3]
    [3, 1, 2, 2, 3, 3]
    [3, 1, 2, 2, 3, 3]
    [3, 1, 1, 2, 2, 3]
