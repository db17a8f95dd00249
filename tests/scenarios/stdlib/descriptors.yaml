- name: "mkstemp gives a descriptor to close or to wrap"
  script: |
    import os, tempfile
    fd, path = tempfile.mkstemp(suffix=".txt", dir=".")
    print(fd, os.path.isabs(path), path.endswith(".txt"), os.write(fd, b"one\n"))
    os.close(fd)
    print(open(path).read())
    fd, path = tempfile.mkstemp(dir=".")
    with os.fdopen(fd, "w", encoding="utf-16") as f:
        f.write("été")
        f.flush()
        os.fsync(f.fileno())
        os.fsync(f)
        print(f.name == fd == f.fileno(), os.fstat(fd).st_size, os.stat(fd).st_size, os.path.isfile(fd))
    with open(path, "rb") as f:
        print(f.read())
    print(os.path.exists(fd))
    try:
        os.close(fd)
    except OSError as e:
        print(e)
    with tempfile.SpooledTemporaryFile(dir=".") as f:
        f.write(b"abc")
        print(os.pread(f.fileno(), 0, 0), f.tell())
  stdout: |
    3 True True 4
    one

    True 8 8 True
    b'\xff\xfe\xe9\x00t\x00\xe9\x00'
    False
    [Errno 9] Bad file descriptor
    b'' 3
- name: "descriptors read, write and seek"
  script: |
    import os
    fd = os.open("a", os.O_RDWR | os.O_CREAT | os.O_CLOEXEC, 0o644)
    print(os.write(fd, b"hello world"), os.lseek(fd, 0, os.SEEK_SET), os.read(fd, 5), os.read(fd, 0), os.read(fd, 99), os.read(fd, 1))
    print(os.pwrite(fd, b"J", 0), os.pread(fd, 5, 0), os.pread(fd, 5, 99), os.lseek(fd, 0, os.SEEK_CUR))
    print(os.writev(fd, [b"!", bytearray(b"?")]), os.lseek(fd, 2, os.SEEK_HOLE), os.lseek(fd, 2, os.SEEK_DATA))
    parts = [bytearray(3), bytearray(20)]
    print(os.readv(fd, parts), parts[0], parts[1].rstrip(b"\0"))
    os.ftruncate(fd, 4)
    os.truncate(fd, 3)
    os.truncate("a", 5)
    other = os.open("a", os.O_WRONLY | os.O_APPEND)
    os.write(other, b"end")
    print(open("a", "rb").read(), other - fd, os.path.sameopenfile(fd, other), os.isatty(fd), os.device_encoding(fd))
    os.closerange(fd, other + 1)
    print(os.open("b", os.O_RDONLY | os.O_CREAT) == fd, os.path.sameopenfile(fd, os.open("a", os.O_RDONLY)))
    folder = os.open(".", os.O_RDONLY | os.O_DIRECTORY)
    os.fsync(folder)
    os.close(folder)
    print(flush=True)
    os.write(1, b"direct\n")
    print(os.read(0, 1), os.write(os.open(os.devnull, os.O_WRONLY), b"abc"))
  stdout: |
    11 0 b'hello' b'' b' world' b''
    1 b'Jello' b'' 11
    2 13 2
    11 bytearray(b'llo') bytearray(b' world!?')
    b'Jel\x00\x00end' 1 True False None
    True False

    direct
    b'' 3
- name: "descriptors refuse what they were not opened for"
  script: |
    import os
    open("a", "w").write("text")
    reader, writer = os.open("a", os.O_RDONLY), os.open("a", os.O_WRONLY)
    def write_through():
        with open(reader, "w", closefd=False) as f:
            f.write("x")
    for attempt in (
        lambda: os.write(reader, b"x"), lambda: os.read(writer, 1), lambda: os.ftruncate(reader, 0), write_through,
        lambda: open(writer, closefd=False).read(), lambda: os.read(reader, -1), lambda: os.read(99, 1), lambda: os.close(-1),
        lambda: os.fstat(99), lambda: os.fdopen(99), lambda: os.fdopen("a"), lambda: os.write(writer, "x"), lambda: os.fsync("a"),
        lambda: os.open("a", os.O_WRONLY | os.O_CREAT | os.O_EXCL), lambda: os.open("none", os.O_RDONLY),
        lambda: os.open("a", os.O_DIRECTORY), lambda: os.open(".", os.O_WRONLY), lambda: os.lseek(reader, 4, os.SEEK_DATA),
        lambda: os.lseek(reader, -1, 0), lambda: os.pread(reader, 1, -1), lambda: os.truncate("none", 0), lambda: os.truncate("a", -1),
        lambda: os.read(os.open(".", os.O_RDONLY), 1), lambda: open("a", opener=lambda *_: -1), lambda: open("a", opener=lambda *_: ""),
    ):
        try:
            print(attempt())
        except (OSError, TypeError, ValueError) as e:
            print(type(e).__name__, e)
    print(open("a").read())
  stdout: |
    OSError [Errno 9] Bad file descriptor
    OSError [Errno 9] Bad file descriptor
    OSError [Errno 22] Invalid argument
    OSError [Errno 9] Bad file descriptor
    OSError [Errno 9] Bad file descriptor
    OSError [Errno 22] Invalid argument
    OSError [Errno 9] Bad file descriptor
    OSError [Errno 9] Bad file descriptor
    OSError [Errno 9] Bad file descriptor
    OSError [Errno 9] Bad file descriptor
    TypeError invalid fd type (<class 'str'>, expected integer)
    TypeError a bytes-like object is required, not 'str'
    TypeError argument must be an int, or have a fileno() method.
    FileExistsError [Errno 17] File exists: 'a'
    FileNotFoundError [Errno 2] No such file or directory: 'none'
    NotADirectoryError [Errno 20] Not a directory: 'a'
    IsADirectoryError [Errno 21] Is a directory: '.'
    OSError [Errno 6] No such device or address
    OSError [Errno 22] Invalid argument
    OSError [Errno 22] Invalid argument
    FileNotFoundError [Errno 2] No such file or directory: 'none'
    OSError [Errno 22] Invalid argument: 'a'
    IsADirectoryError [Errno 21] Is a directory
    ValueError opener returned -1
    TypeError expected integer from opener
    text
- name: "files share or own their descriptor"
  script: |
    import io, os
    fd = os.open("a", os.O_RDWR | os.O_CREAT)
    with open(fd, "w", closefd=False) as f:
        f.write("one ")
        print(f.buffer.raw)
    os.fdopen(fd, "w", closefd=False).write("two ")
    os.write(fd, b"three")
    raw = io.FileIO(fd, "r")
    raw.seek(0)
    print(raw.read(), raw.closefd)
    os.close(fd)
    for attempt in raw.read, raw.close:
        try:
            attempt()
        except OSError as e:
            print(e, raw.closed)
    def opener(path, flags):
        print(path, flags == os.O_WRONLY | os.O_CREAT | os.O_APPEND | os.O_CLOEXEC)
        return os.open(path, flags, 0o600)
    with open("a", "a", opener=opener) as f:
        print(f.name, f.tell(), f.write("!"), f.fileno() == fd)
    print(open("a").read())
  stdout: |
    <_io.FileIO name=3 mode='wb' closefd=False>
    b'one two three' True
    [Errno 9] Bad file descriptor False
    [Errno 9] Bad file descriptor True
    a True
    a 13 1 True
    one two three!
- name: "duplicates share a position, and outlive the original"
  script: |
    import os

    fd = os.open("data", os.O_RDWR | os.O_CREAT | os.O_TRUNC)
    copy = os.dup(fd)
    os.write(fd, b"abc")
    print(copy - fd, os.lseek(copy, 0, os.SEEK_CUR))
    os.close(fd)
    with open(copy, "r+b", closefd=False) as file:
        file.write(b"def")
        file.flush()
        other = os.open("other", os.O_RDWR | os.O_CREAT | os.O_TRUNC)
        print(os.dup2(other, copy) == copy, os.dup2(copy, copy) == copy, os.dup2(other, 40))
        file.write(b"moved")
    os.write(40, b"!")
    print(open("data").read(), open("other").read())
    for number in other, copy, 40:
        os.close(number)
    for action in lambda: os.dup(copy), lambda: os.dup2(copy, 1), lambda: os.dup2(1, -1), lambda: os.dup2(1, 2**31 - 1):
        try:
            action()
        except OSError as e:
            print(e)
  stdout: |
    1 3
    True True 40
    abcdef moved!
    [Errno 9] Bad file descriptor
    [Errno 9] Bad file descriptor
    [Errno 9] Bad file descriptor
    [Errno 9] Bad file descriptor
- name: "the standard streams can be redirected and restored"
  script: |
    import os, sys

    print("before", flush=True)
    saved = [os.dup(number) for number in range(3)]
    with open("captured", "w+") as captured:
        os.dup2(captured.fileno(), 1)
        os.dup2(1, 2)
        print("printed", 1, flush=True)
        print("complained", file=sys.stderr)
        os.write(1, b"written\n")
        os.write(saved[1], b"around\n")
        size = os.fstat(1).st_size
        os.dup2(saved[1], 1)
        os.dup2(saved[2], 2)
        captured.seek(0)
        print(size, captured.read().split())
    with open("captured") as source:
        os.dup2(source.fileno(), 0)
    print(input(), flush=True)
    with os.fdopen(saved[1], "w") as out:
        out.write("through the copy\n")
    print("after")
  stdout: |
    before
    around
    29 ['printed', '1', 'complained', 'written']
    printed 1
    through the copy
    after
