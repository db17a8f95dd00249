- name: "zipfile writes the bytes that CPython writes, and appends"
  script: |
    import io, zipfile, zlib
    blob = io.BytesIO(b"#!stub\n")
    for name in "a.txt", "d/é.txt":
        with zipfile.ZipFile(blob, "a") as z:
            z.writestr(zipfile.ZipInfo(name, (2020, 2, 3, 4, 5, 7)), name * 3)
            z.comment = b"note"
    with zipfile.ZipFile(blob, "a") as z:
        z.mkdir("empty")
    print(len(blob.getvalue()), zlib.crc32(blob.getvalue()), zipfile.is_zipfile(blob))
    with zipfile.ZipFile(blob) as z:
        z.printdir()
        print(z.infolist(), z.comment, z.testzip(), z.read("d/é.txt").decode(), sep="\n")
  stdout: |
    338 1414004575 True
    File Name                                             Modified             Size
    a.txt                                          2020-02-03 04:05:06           15
    d/é.txt                                        2020-02-03 04:05:06           24
    empty/                                         1980-01-01 00:00:00            0
    [<ZipInfo filename='a.txt' filemode='?rw-------' file_size=15>, <ZipInfo filename='d/é.txt' filemode='?rw-------' file_size=24>, <ZipInfo filename='empty/' filemode='drwxrwxrwx' external_attr=0x10>]
    b'note'
    None
    d/é.txtd/é.txtd/é.txt
- name: "a zip member is read by lines and sought in"
  script: |
    import io, zipfile
    for method in zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED:
        with zipfile.ZipFile(io.BytesIO(), "w", method) as z:
            z.writestr("n", b"one\ntwo\r\n" * 1000)
            with z.open("n") as f:
                print(f, f.readline(), f.readline(2), f.peek(1)[:1], f.tell())
                print(f.seek(-7, 2), f.read(), f.seek(4), f.read(3), f.seek(99999), f.read1(1))
            print(io.TextIOWrapper(z.open("n")).read(9).split("\n"))
  stdout: |
    <zipfile.ZipExtFile name='n'> b'one\n' b'tw' b'o' 6
    8993 b'e\ntwo\r\n' 4 b'two' 9000 b''
    ['one', 'two', 'o']
    <zipfile.ZipExtFile name='n' compress_type=deflate> b'one\n' b'tw' b'o' 6
    8993 b'e\ntwo\r\n' 4 b'two' 9000 b''
    ['one', 'two', 'o']
- name: "zipfile uses ZIP64, and writes to a stream that cannot seek"
  script: |
    import io, zipfile, zlib
    class Pipe:
        data = b""
        def write(self, data):
            self.data += data
            return len(data)
        def flush(self): pass
    zipfile.ZIP64_LIMIT = 50
    with zipfile.ZipFile(pipe := Pipe(), "w") as z:
        for name in "ab":
            with z.open(name, "w", force_zip64=True) as f:
                f.write(name.encode() * 60)
    print(zlib.crc32(pipe.data), b"PK\6\6" in pipe.data)
    z = zipfile.ZipFile(io.BytesIO(pipe.data))
    print([(i.header_offset, i.file_size, i.extract_version, i.flag_bits) for i in z.infolist()], z.read("b")[:3])
    try:
        zipfile.ZipFile(io.BytesIO(), "w", allowZip64=False).writestr("a", "x" * 60)
    except zipfile.LargeZipFile as error:
        print(error)
  stdout: |
    363496977 True
    [(0, 60, 45, 8), (135, 60, 45, 8)] b'bbb'
    Filesize would require ZIP64 extensions
- name: "zipfile reports damage"
  script: |
    import io, zipfile
    with zipfile.ZipFile(blob := io.BytesIO(), "w") as z:
        z.writestr(zipfile.ZipInfo("name"), "payload")
    good = blob.getvalue()
    longer = good.replace(b"\7\0\0\0\7\0\0\0", b"\x09\0\0\0\x09\0\0\0")
    for data in b"", good[:-3], good.replace(b"load", b"lord"), good.replace(b"name", b"nome", 1), good.replace(b"PK\1", b"pk\1"), good.replace(b"PK\3", b"pk\3"), longer:
        try:
            zipfile.ZipFile(io.BytesIO(data)).read("name")
        except zipfile.BadZipFile as error:
            print(error)
  stdout: |
    File is not a zip file
    File is not a zip file
    Bad CRC-32 for file 'name'
    File name in directory 'name' and header b'nome' differ.
    Bad magic number for central directory
    Bad magic number for file header
    Overlapped entries: 'name' (possible zip bomb)
- name: "zipfile extracts below the folder, whatever the names say"
  script: |
    import os, zipfile
    with zipfile.ZipFile("a.zip", "w") as z:
        for name in "../up.txt", "d/./../e/f.txt", "g/":
            z.writestr(name, "")
        z.extractall("out/in")
    print(sorted((top, sorted(files)) for top, _, files in os.walk("out")))
  stdout: |
    [('out', []), ('out/in', ['up.txt']), ('out/in/d', []), ('out/in/d/e', ['f.txt']), ('out/in/g', [])]
- name: "zipfile.Path walks folders that are only implied"
  script: |
    import zipfile
    with zipfile.ZipFile("a.zip", "w") as z:
        for name in "a.txt", "b/c.tar.gz", "b/d/e.txt":
            z.writestr(name, name + "\r\n")
    root = zipfile.Path("a.zip")
    c = root / "b" / "c.tar.gz"
    print(list(root.iterdir()), c, c.name, c.stem, c.suffixes, c.parent.at, c.relative_to(root), repr(c.read_text()))
    print([[p.at for p in root.glob(pattern)] for pattern in ("*", "*/*", "**/*.txt", "b/[cd]*")])
    print((root / "b").is_dir(), (root / "x").exists(), c.is_file(), c.match("*.gz"), c == root.joinpath("b", "c.tar.gz"))
  stdout: |
    [Path('a.zip', 'a.txt'), Path('a.zip', 'b/')] a.zip/b/c.tar.gz c.tar.gz c.tar ['.tar', '.gz'] b/ b/c.tar.gz 'b/c.tar.gz\n'
    [['a.txt', 'b/'], ['b/c.tar.gz', 'b/d/'], ['b/d/e.txt'], ['b/c.tar.gz', 'b/d/']]
    True False True True True
- name: "tarfile writes the bytes that CPython writes, in each format"
  script: |
    import io, tarfile, zlib
    for format in tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT:
        with tarfile.open(fileobj=(blob := io.BytesIO()), mode="w", format=format, pax_headers={"k": "v"}) as tar:
            info = tarfile.TarInfo("é" * 40 + "/" + "n" * 60)
            info.size, info.mtime, info.uid = 3, 1.5, 8**7 if format else 1
            tar.addfile(info, io.BytesIO(b"abc"))
        blob.seek(0)
        with tarfile.open(fileobj=blob) as tar:
            [got] = tar
            print(zlib.crc32(blob.getvalue()), got.name == info.name, got.mtime, got.uid, got.offset_data, sorted(got.pax_headers), tar.extractfile(got).read())
  stdout: |
    4203295694 True 1 1 512 [] b'abc'
    1811969091 True 1 2097152 1536 [] b'abc'
    792756538 True 1.5 2097152 2560 ['k', 'mtime', 'path', 'uid'] b'abc'
- name: "tarfile reads and writes streams"
  script: |
    import io, tarfile
    with tarfile.open(fileobj=(blob := io.BytesIO()), mode="w|gz") as tar:
        for name in "ab":
            info = tarfile.TarInfo(name)
            info.size = 2
            tar.addfile(info, io.BytesIO(name.encode() * 2))
    for mode in "r|*", "r|gz", "r:gz", "r|", "r:", "r:zip":
        try:
            with tarfile.open(fileobj=io.BytesIO(blob.getvalue()), mode=mode) as tar:
                print([tar.extractfile(info).read() for info in tar])
                print(tar.extractfile("a").read())
        except tarfile.TarError as error:
            print(repr(error))
  stdout: |
    [b'aa', b'bb']
    StreamError('seeking backwards is not allowed')
    [b'aa', b'bb']
    StreamError('seeking backwards is not allowed')
    [b'aa', b'bb']
    b'aa'
    ReadError('truncated header')
    ReadError('truncated header')
    CompressionError("unknown compression type 'zip'")
- name: "tarfile adds, appends, lists and extracts"
  script: |
    import os, tarfile
    os.makedirs("src/sub")
    with open("src/sub/f", "w") as f:
        f.write("text")
    def plain(info):
        return info.replace(uid=1, gid=2, uname="", gname="g", mtime=86400 * 400, mode=0o755, deep=False)
    with tarfile.open("a.tar", "w") as tar:
        tar.add("src", filter=plain)
    with tarfile.open("a.tar", "a") as tar:
        for name, kind, target in ("soft", tarfile.SYMTYPE, "sub/f"), ("hard", tarfile.LNKTYPE, "src/sub/f"):
            link = tarfile.TarInfo("src/" + name)
            link.type, link.linkname = kind, target
            tar.addfile(plain(link))
    with tarfile.open("a.tar") as tar:
        tar.list()
        tar.extractall("out", filter="data")
        print(tar.extractfile("src/soft").read(), tar.extractfile("src"))
    print([open("out/src/" + name).read() for name in ("sub/f", "soft", "hard")], os.stat("out/src/sub").st_mtime)
  stdout: |
    drwxr-xr-x 1/g          0 1971-02-05 00:00:00 src/ 
    drwxr-xr-x 1/g          0 1971-02-05 00:00:00 src/sub/ 
    -rwxr-xr-x 1/g          4 1971-02-05 00:00:00 src/sub/f 
    lrwxr-xr-x 1/g          0 1971-02-05 00:00:00 src/soft -> sub/f 
    ?rwxr-xr-x 1/g          0 1971-02-05 00:00:00 src/hard link to src/sub/f 
    b'text' None
    ['text', 'text', 'text'] 34560000.0
- name: "tarfile fills the holes of a sparse member"
  script: |
    import io, tarfile
    old = {"GNU.sparse.size": "9", "GNU.sparse.map": "1,2,6,1"}
    new = {"GNU.sparse.major": "1", "GNU.sparse.minor": "0", "GNU.sparse.realsize": "9", "GNU.sparse.name": "real"}
    for headers, data in (old, b"abc"), (new, b"2\n1\n2\n6\n1\n".ljust(512, b"\0") + b"abc"):
        with tarfile.open(fileobj=(blob := io.BytesIO()), mode="w") as tar:
            info = tarfile.TarInfo("f")
            info.size, info.pax_headers = len(data), headers
            tar.addfile(info, io.BytesIO(data))
            tar.addfile(tarfile.TarInfo("next"))
        with tarfile.open(fileobj=io.BytesIO(blob.getvalue())) as tar:
            info = tar.next()
            print(tar.getnames(), info.size, info.sparse, tar.extractfile(info).read())
  stdout: |
    ['f', 'next'] 9 [(1, 2), (6, 1)] b'\x00ab\x00\x00\x00c\x00\x00'
    ['real', 'next'] 9 [(1, 2), (6, 1)] b'\x00ab\x00\x00\x00c\x00\x00'
- name: "tarfile's filters refuse what leaves the destination"
  script: |
    import tarfile
    for name, kind, link in [("/a", b"0", ""), ("../a", b"0", ""), ("d/l", b"2", "../x"), ("l", b"2", "../x"), ("d/l", b"1", "../x"), ("l", b"2", "/x"), ("p", b"6", "")]:
        info = tarfile.TarInfo(name)
        info.type, info.linkname, info.mode = kind, link, 0o4477
        for policy in tarfile.tar_filter, tarfile.data_filter:
            try:
                safe = policy(info, "out/in")
                print(safe.name, safe.mode and oct(safe.mode), safe.uid)
            except tarfile.FilterError as error:
                print(type(error).__name__, error, error.tarinfo is info)
  stdout: |
    a 0o455 0
    a 0o644 None
    OutsideDestinationError '../a' would be extracted to 'out/a', which is outside the destination True
    OutsideDestinationError '../a' would be extracted to 'out/a', which is outside the destination True
    d/l 0o455 0
    d/l None None
    l 0o455 0
    LinkOutsideDestinationError 'l' would link to 'out/x', which is outside the destination True
    d/l 0o455 0
    LinkOutsideDestinationError 'd/l' would link to 'out/x', which is outside the destination True
    l 0o455 0
    AbsoluteLinkError 'l' is a link to an absolute path True
    p 0o455 0
    SpecialFileError 'p' is a special file True
- name: "tarfile reports damage"
  script: |
    import io, tarfile
    info = tarfile.TarInfo("n" * 120)
    info.size = 600
    good = info.tobuf() + bytes(1024)
    for data in b"", good[:100], b"x" + good[1:], good[:1100], good[:1700], good.replace(b"130 path", b"999 path"):
        try:
            tarfile.open(fileobj=io.BytesIO(data), mode="r:").getmembers()
        except tarfile.ReadError as error:
            print(error, tarfile.is_tarfile(io.BytesIO(data)))
  stdout: |
    empty file False
    truncated header False
    bad checksum False
    truncated header False
    unexpected end of data True
    invalid header False
- name: "shutil makes and unpacks archives"
  script: |
    import os, shutil
    os.makedirs("src/d")
    with open("src/d/f", "w") as f:
        f.write("text")
    for format in "zip", "gztar":
        name = shutil.make_archive("made/a", format, "src")
        shutil.unpack_archive(name, format, **{} if format == "zip" else {"filter": "data"})
        print(os.path.relpath(name), os.listdir(format), open(format + "/d/f").read())
    shutil.register_unpack_format("own", [".own"], lambda *args, **options: print(args, options), [("n", 1)])
    shutil.unpack_archive("a.own", "to")
    shutil.register_archive_format("own", lambda *args, **options: os.listdir(), description="mine")
    print(shutil.make_archive("a", "own", "src"), dict(shutil.get_archive_formats())["own"])
    for call in lambda: shutil.unpack_archive("a.rar"), lambda: shutil.make_archive("a", "rar"), lambda: shutil.register_unpack_format("z", [".zip"], print):
        try:
            call()
        except Exception as error:
            print(repr(error))
  stdout: |
    made/a.zip ['d'] text
    made/a.tar.gz ['d'] text
    ('a.own', 'to') {'n': 1}
    ['d'] mine
    ReadError("Unknown archive format 'a.rar'")
    ValueError("unknown archive format 'rar'")
    RegistryError('.zip is already registered for "zip"')
- name: "zipfile decrypts"
  script: |
    import io, zipfile
    z = zipfile.ZipFile(io.BytesIO(bytes.fromhex(
        "504b030414000000000000002100047cda87170000001700000001000000730b22d18fde59ef6a7b981bc82214820ef708faefd60f7e504b010214031400"
        "010000000000210075cd32c9170000000b00000001000000000000000000000080010000000073504b050600000000010001002f000000360000000000")))
    for password in None, b"wrong", "key", b"key":
        try:
            print(z.read("s", password))
        except (RuntimeError, TypeError) as error:
            print(error)
  stdout: |
    File 's' is encrypted, password required for extraction
    Bad password for file 's'
    pwd: expected bytes, got str
    b'hidden text'
- name: "a zip bomb is read in pieces, and meets the memory limit"
  script: |
    import io, zipfile
    block = bytes.fromhex("ecc101010000008090feafee080a" + "00" * 63 + "6a000000ffff")  # 64 KiB of zeros, deflated.
    z = zipfile.ZipFile(io.BytesIO(), "w")
    z.writestr(info := zipfile.ZipInfo("bomb"), block * 256)
    info.compress_type, info.file_size = zipfile.ZIP_DEFLATED, 16 << 20
    member = z.open("bomb")
    print(member.read(2))
    member.read()
  flags: [--max-memory, 2M]
  stdout: |
    b'\x00\x00'
  stderr_contains: "memory limit of 2 MiB exceeded"
  exit: 1
  differs: "CPython has no budget."
- name: "a zip bomb meets the write quota"
  script: |
    import io, zipfile
    block = bytes.fromhex("ecc101010000008090feafee080a" + "00" * 63 + "6a000000ffff")  # 64 KiB of zeros, deflated.
    z = zipfile.ZipFile(io.BytesIO(), "w")
    z.writestr(info := zipfile.ZipInfo("bomb"), block * 256)
    info.compress_type, info.file_size = zipfile.ZIP_DEFLATED, 16 << 20
    try:
        z.extractall()
    except OSError as error:
        print(error)
  flags: [--allow-write, ., --max-memory, 2M, --max-write, 100K]
  stdout: |
    file write limit of 100 KiB exceeded
  differs: "CPython has no quota."
- name: "a vast sparse member is read in pieces, and meets the memory limit"
  script: |
    import io, tarfile
    info = tarfile.TarInfo("bomb")
    info.pax_headers = {"GNU.sparse.size": str(64 << 20), "GNU.sparse.map": "0,0"}
    tar = tarfile.open(fileobj=io.BytesIO(info.tobuf()), mode="r:")
    member = tar.extractfile("bomb")
    print(member.read(2))
    member.read()
  flags: [--max-memory, 2M]
  stdout: |
    b'\x00\x00'
  stderr_contains: "memory limit of 2 MiB exceeded"
  exit: 1
  differs: "CPython has no budget."
- name: "a vast sparse member meets the write quota"
  script: |
    import io, tarfile
    info = tarfile.TarInfo("bomb")
    info.pax_headers = {"GNU.sparse.size": str(64 << 20), "GNU.sparse.map": "0,0"}
    tar = tarfile.open(fileobj=io.BytesIO(info.tobuf()), mode="r:")
    try:
        tar.extractall(filter="data")
    except OSError as error:
        print(error)
  flags: [--allow-write, ., --max-memory, 2M, --max-write, 100K]
  stdout: |
    file write limit of 100 KiB exceeded
  differs: "CPython has no quota."
- name: "extraction stays inside the grants even without a filter"
  script: |
    import io, os, tarfile
    tar = tarfile.open(fileobj=io.BytesIO(tarfile.TarInfo("../escaped").tobuf()), mode="r:")
    try:
        tar.extractall("out", filter="fully_trusted")
    except PermissionError:
        print("refused", os.listdir("out"))
  files: {out/keep: ""}
  flags: [--allow-write, out]
  stdout: |
    refused ['keep']
  differs: "CPython has no grants."
- name: "tarfile copies the files that links lead to, and refuses other links and special files"
  script: |
    import io, os, tarfile
    blob = b""
    for name, kind, target in ("f", b"0", ""), ("l", b"2", "f"), ("loop", b"2", "loop"), ("pipe", b"6", ""), ("d", b"5", ""), ("folder", b"2", "d"), ("dangling", b"2", "x"):
        info = tarfile.TarInfo(name)
        info.type, info.linkname = kind, target
        blob += info.tobuf()
    tar = tarfile.open(fileobj=io.BytesIO(blob), mode="r:")
    for info in tar:
        try:
            tar.extract(info, "out", filter="tar")
        except OSError as error:
            print(error)
    print(sorted(os.listdir("out")), os.path.islink("out/l"))
  stdout: |
    [Errno 40] Too many levels of symbolic links: 'loop'
    [Errno 1] Operation not permitted: the sandbox makes no special files: 'out/pipe'
    [Errno 1] Operation not permitted: the sandbox makes no links, and this one leads to no file in the archive: 'out/folder'
    [Errno 1] Operation not permitted: the sandbox makes no links, and this one leads to no file in the archive: 'out/dangling'
    ['d', 'f', 'l'] False
  differs: "The sandbox makes no links or special files."
- name: "tarfile reads a compressed archive in one pass"
  script: |
    import io, tarfile
    with tarfile.open(fileobj=(blob := io.BytesIO()), mode="w:gz") as tar:
        for n in range(20):
            info = tarfile.TarInfo(str(n))
            info.size = 300
            tar.addfile(info, io.BytesIO(bytes(300)))
    class Counted(io.BytesIO):
        rewinds = 0
        def seek(self, *args):
            self.rewinds += 1
            return super().seek(*args)
    with tarfile.open(fileobj=(file := Counted(blob.getvalue()))) as tar:
        print(sum(len(tar.extractfile(info).read()) for info in tar), file.rewinds)
  stdout: |
    6000 0
- name: "tarfile's filters resolve the dots in a name"
  script: |
    import io, os, tarfile
    blob = tarfile.TarInfo("a/../b").tobuf() + tarfile.TarInfo("../new/../out/c").tobuf()
    tarfile.open(fileobj=io.BytesIO(blob), mode="r:").extractall("out", filter="data")
    print(sorted(os.listdir("out")), os.path.exists("new"))
    link = tarfile.TarInfo("a/..")
    link.type, link.linkname = tarfile.SYMTYPE, "b"
    try:
        tarfile.data_filter(link, "out")
    except tarfile.FilterError as error:
        print(type(error).__name__)
  stdout: |
    ['b', 'c'] False
    OutsideDestinationError
- name: "tarfile follows links whose members a filter renames"
  script: |
    import io, os, tarfile
    def member(name, kind=b"0", link="", data=b""):
        info = tarfile.TarInfo(name)
        info.type, info.linkname, info.size = kind, link, len(data)
        return info.tobuf() + data + bytes(-len(data) % 512)
    def strip(info, folder):
        info.name = info.name.partition("/")[2]
        return info
    blob = member("top/d/early", b"2", "f") + member("top/d/f", data=b"text") + member("top/late", b"2", "d/early")
    tarfile.open(fileobj=io.BytesIO(blob), mode="r:").extractall("out", filter=strip)
    print(sorted(os.listdir("out")), [open("out/" + name).read() for name in ("d/early", "d/f", "late")])
  stdout: |
    ['d', 'late'] ['text', 'text', 'text']
- name: "tarfile extracts hard links from a stream, and reports one that leads nowhere"
  script: |
    import io, tarfile
    def member(name, kind=b"0", link="", data=b""):
        info = tarfile.TarInfo(name)
        info.type, info.linkname, info.size = kind, link, len(data)
        return info.tobuf() + data + bytes(-len(data) % 512)
    blob = member("f", data=b"text") + member("l", b"1", "f")
    tarfile.open(fileobj=io.BytesIO(blob), mode="r|").extractall(filter="data")
    print(open("l").read())
    try:
        tarfile.open(fileobj=io.BytesIO(member("m", b"1", "gone")), mode="r:").extractall(filter="data")
    except KeyError as error:
        print(error)
  stdout: |
    text
    "linkname 'gone' not found"
- name: "damage after an extended header is not the end of a tar archive"
  script: |
    import io, tarfile
    long_name = tarfile.TarInfo("n" * 101).tobuf(tarfile.GNU_FORMAT)[:1024]
    damaged = tarfile.TarInfo("é").tobuf().replace(b"path=", b"path ")
    try:
        print(tarfile.open(fileobj=io.BytesIO(tarfile.TarInfo("a").tobuf() + long_name + damaged), mode="r:").getnames())
    except tarfile.ReadError as error:
        print(error)
  stdout: |
    invalid header
- name: "zipfile.Path sees the members that are written after it was made"
  script: |
    import io, zipfile
    z = zipfile.ZipFile(io.BytesIO(), "w")
    root = zipfile.Path(z)
    for name in "a/x", "b/y", "c", "b/":
        z.writestr(name, "")
        print([path.at for path in root.iterdir()], [path.at for path in zipfile.Path(z).glob("*")])
  stdout: |
    ['a/'] ['a/']
    ['a/', 'b/'] ['a/', 'b/']
    ['c', 'a/', 'b/'] ['c', 'a/', 'b/']
    ['c', 'b/', 'a/'] ['c', 'b/', 'a/']
- name: "the paths of a zip archive share one index"
  script: |
    import io, zipfile
    class Counted(zipfile.ZipInfo):
        reads = 0
        def __getattribute__(self, name):
            Counted.reads += name == "filename"
            return super().__getattribute__(name)
    z = zipfile.ZipFile(io.BytesIO(), "w")
    z.writestr(Counted("first"), "")
    zipfile.Path(z, "first").exists()
    Counted.reads = 0
    for name in "abc":
        z.writestr(name, "")
        print(zipfile.Path(z, name).exists(), Counted.reads)
  stdout: |
    True 0
    True 0
    True 0
  differs: "CPython lists the members again for each question while it writes."
