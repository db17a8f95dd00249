- name: "operations on paths"
  script: |
    from os import path
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(f"{type(e).__name__}: {e}")

    for p in "", "/", "//a", "///a/./b//../c/", "a/.hidden", "a.b/c.tar.gz", "../..", "..x.y", b"a/b.c":
        print(path.split(p), path.splitext(p), path.normpath(p), path.isabs(p), path.splitroot(p))
    print(path.join("a", "", "b/", "c"), path.join("a", "/b", ""), path.relpath("/a/b/c", "/a/x"), path.relpath("a", "a"))
    print(path.commonpath(["/a/bc/d", "/a/bc", "/a/b"]), path.commonprefix(["/a/bc", "/a/bd"]), path.realpath("x/../y") == path.abspath("y"))
    attempt(path.join, "a", b"b")
    attempt(path.join, "a", 1)
    attempt(path.basename, None)
    attempt(path.commonpath, ["/a", "b"])
  stdout: |
    ('', '') ('', '') . False ('', '', '')
    ('/', '') ('/', '') / True ('', '/', '')
    ('//', 'a') ('//a', '') //a True ('', '//', 'a')
    ('///a/./b//../c', '') ('///a/./b//../c/', '') /a/c True ('', '/', '//a/./b//../c/')
    ('a', '.hidden') ('a/.hidden', '') a/.hidden False ('', '', 'a/.hidden')
    ('a.b', 'c.tar.gz') ('a.b/c.tar', '.gz') a.b/c.tar.gz False ('', '', 'a.b/c.tar.gz')
    ('..', '..') ('../..', '') ../.. False ('', '', '../..')
    ('', '..x.y') ('..x', '.y') ..x.y False ('', '', '..x.y')
    (b'a', b'b.c') (b'a/b', b'.c') b'a/b.c' False (b'', b'', b'a/b.c')
    a/b/c /b/ ../b/c .
    /a /a/b True
    TypeError: Can't mix strings and bytes in path components
    TypeError: join() argument must be str, bytes, or os.PathLike object, not 'int'
    TypeError: expected str, bytes or os.PathLike object, not NoneType
    ValueError: Can't mix absolute and relative paths
- name: "folders are made, walked and removed"
  script: |
    import os, stat
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(f"{type(e).__name__}: {e}")

    os.makedirs("top/a/b")
    os.makedirs("top/a", exist_ok=True)
    os.mkdir("top/skip")
    open("top/a/f", "w").write("12345")
    for folder, folders, files in os.walk("top"):
        print(folder, sorted(folders), files)
        folders[:] = [name for name in folders if name != "skip"]
    print([folder for folder, _, _ in os.walk("top/a", topdown=False)], list(os.walk("none", onerror=print)))
    print(sorted((e.name, e.path, e.is_dir(), e.is_file()) for e in os.scandir("top/a")), sorted(os.listdir(b"top")))
    info = os.stat("top/a/f")
    print(info.st_size, stat.S_ISREG(info.st_mode), stat.filemode(0o104754), os.access("top", os.W_OK), os.path.samefile("top", "top/a/.."))
    for change in os.remove, os.rmdir, os.mkdir, os.makedirs:
        attempt(change, "top/a")
    attempt(os.rmdir, "top/a/f")
    attempt(os.listdir, "top/a/f")
    attempt(os.rename, "none", "other")
    os.replace("top/a/f", "top/g")
    os.removedirs("top/a/b")
    print(sorted(os.listdir("top")))
  stdout: |
    top ['a', 'skip'] []
    top/a ['b'] ['f']
    top/a/b [] []
    [Errno 2] No such file or directory: 'none'
    ['top/a/b', 'top/a'] []
    [('b', 'top/a/b', True, False), ('f', 'top/a/f', False, True)] [b'a', b'skip']
    5 True -rwsr-xr-- True True
    IsADirectoryError: [Errno 21] Is a directory: 'top/a'
    OSError: [Errno 39] Directory not empty: 'top/a'
    FileExistsError: [Errno 17] File exists: 'top/a'
    FileExistsError: [Errno 17] File exists: 'top/a'
    NotADirectoryError: [Errno 20] Not a directory: 'top/a/f'
    NotADirectoryError: [Errno 20] Not a directory: 'top/a/f'
    FileNotFoundError: [Errno 2] No such file or directory: 'none' -> 'other'
    ['g', 'skip']
- name: "the environment and path-like objects"
  script: |
    import errno, os
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(f"{type(e).__name__}: {e}")

    class Place:
        def __fspath__(self):
            return "some/where"
    os.environ.update(HOME="/home/me", PLACE="x")
    print(os.getenv("PLACE"), os.getenv("UNSET", 1), os.path.expanduser("~/a"), os.path.expandvars("$PLACE/${PLACE}y/$UNSET/${"))
    attempt(os.environ.__setitem__, "A", 1)
    print(isinstance(Place(), os.PathLike), isinstance("", os.PathLike), os.path.dirname(Place()), os.fsencode("\udcff"), len(os.urandom(5)))
    print(errno.ENOENT, errno.errorcode[13], os.strerror(errno.EEXIST))
  stdout: |
    x 1 /home/me/a x/xy/$UNSET/${
    TypeError: str expected, not int
    True False some b'\xff' 5
    2 EACCES File exists
- name: "the working folder changes for the run"
  script: |
    import os
    os.makedirs("a/b")
    start = os.getcwd()
    os.chdir("a")
    open("b/f", "w").close()
    print(os.path.relpath(os.getcwd(), start), [e.path for e in os.scandir("b")], os.path.relpath(os.path.realpath("b"), start))
    os.chdir(start)
    print(os.listdir("a/b"))
  stdout: |
    a ['b/f'] a/b
    ['f']
- name: "the environment as bytes"
  script: |
    import os
    os.environ["NAME"] = "é"
    os.environb[b"RAW"] = b"\xff"
    print(os.supports_bytes_environ, os.environb[b"NAME"], ascii(os.environ["RAW"]), os.getenvb(b"RAW"), os.getenvb(b"NONE", 1))
    print(os.environb.pop(b"RAW"), "RAW" in os.environ, b"NAME" in os.environb, (os.environb | {b"A": b"b"})[b"A"])
    print(os.get_exec_path(), os.get_exec_path({"PATH": "a:b"}), os.get_exec_path({b"PATH": b"c"}), os.getcwdb() == os.fsencode(os.getcwd()))
    print(os.putenv("OTHER", "1"), os.getenv("OTHER"), os.unsetenv("NAME"), os.getenv("NAME"))
    for attempt in (
        lambda: os.environb["NAME"], lambda: os.environb[b"NONE"], lambda: os.get_exec_path({"PATH": "", b"PATH": b""}),
        lambda: os.putenv("a=", ""), lambda: os.putenv("", ""), lambda: os.unsetenv("a="), lambda: os.putenv("a", 1), lambda: os.putenv("a", "\0"),
    ):
        try:
            attempt()
        except Exception as e:
            print(repr(e))
  stdout: |
    True b'\xc3\xa9' '\udcff' b'\xff' 1
    b'\xff' False True b'b'
    ['/bin', '/usr/bin'] ['a', 'b'] ['c'] True
    None None None é
    TypeError('bytes expected, not str')
    KeyError(b'NONE')
    ValueError("env cannot contain 'PATH' and b'PATH' keys")
    ValueError('illegal environment variable name')
    OSError(22, 'Invalid argument')
    OSError(22, 'Invalid argument')
    TypeError('expected str, bytes or os.PathLike object, not int')
    ValueError('embedded null byte')
- name: "device numbers, random bytes and the run's id"
  script: |
    import os
    for major, minor in (8, 1), (0x12345, 0x6789ABCD), (2**32 - 2, 0), (-1, -1):
        device = os.makedev(major, minor)
        print(device, os.major(device), os.minor(device))
    print(len(os.getrandom(9)), len(os.getrandom(3, os.GRND_NONBLOCK | os.GRND_RANDOM)), os.TMP_MAX)
    print(os.getpid() == os.getpid() > 0, len(os.times()), os.times().elapsed > 0, os.times().children_user)
    for attempt in lambda: os.major(-2), lambda: os.minor(2**64), lambda: os.makedev(2**32, 0), lambda: os.getrandom(-1), lambda: os.getrandom(1, 64):
        try:
            attempt()
        except Exception as e:
            print(repr(e))
  stdout: |
    2049 8 1
    323774410081741 74565 1737075661
    18446726481524555264 4294967294 0
    -1 -1 -1
    9 3 238328
    True 5 True 0.0
    OverflowError("can't convert negative int to unsigned")
    OverflowError('int too big to convert')
    OverflowError('Python int too large to convert to C unsigned int')
    OSError(22, 'Invalid argument')
    OSError(22, 'Invalid argument')
- name: "renames makes and prunes folders"
  script: |
    import os
    os.makedirs("top/a/b")
    open("top/a/b/f", "w").close()
    os.renames("top/a/b/f", "top/c/d/g")
    print(os.listdir("top"), os.listdir("top/c/d"))
    os.chdir("top")
    os.renames("c/d/g", "../g")
    print(os.listdir("."))
    os.makedirs("x/y")
    os.removedirs("x/y")
    print(os.listdir("."))
  stdout: |
    ['c'] ['g']
    []
    []
- name: "times are set, touched and copied"
  script: |
    import os, pathlib, shutil, time
    path = pathlib.Path("a")
    path.touch()
    os.utime(path, (1, 1000.5))
    print(os.path.getmtime(path))
    os.utime("a", ns=(1, 1_234_567_000))
    print(path.stat().st_mtime_ns, os.stat(shutil.copy2("a", "b")).st_mtime_ns, os.path.getmtime(shutil.copy("a", "c")) > 2)
    path.touch()
    os.utime("b")
    print(abs(path.stat().st_mtime - time.time()) < 60, abs(os.path.getmtime("b") - time.time()) < 60)
    for arguments in dict(times=1), dict(times=(1, 2), ns=(1, 2)), dict(ns=None), dict(times=("a", 1)), dict(times=(0, 1e300)), {}:
        try:
            os.utime("none", **arguments)
        except Exception as e:
            print(type(e).__name__, e)
  stdout: |
    1000.5
    1234567000 1234567000 True
    True True
    TypeError utime: 'times' must be either a tuple of two ints or None
    ValueError utime: you may specify either 'times' or 'ns' but not both
    TypeError utime: 'ns' must be a tuple of two ints
    TypeError 'str' object cannot be interpreted as an integer
    OverflowError timestamp out of range for platform time_t
    FileNotFoundError [Errno 2] No such file or directory: 'none'
- name: "realpath may allow missing files only"
  script: |
    import copy, os
    from os.path import ALLOW_MISSING, realpath
    print(ALLOW_MISSING, bool(ALLOW_MISSING), copy.copy(ALLOW_MISSING) is ALLOW_MISSING, os.path.supports_unicode_filenames)
    print(os.path.relpath(realpath("none/../more/x", strict=ALLOW_MISSING)))
    for path, strict in ("main.py/x", ALLOW_MISSING), ("none", True):
        try:
            realpath(path, strict=strict)
        except OSError as e:
            print(type(e).__name__)
  stdout: |
    os.path.ALLOW_MISSING True True False
    more/x
    NotADirectoryError
    FileNotFoundError
- name: "renaming onto a folder"
  script: |
    import errno, os, shutil
    for move in os.rename, os.replace:
        for source, target in [
            ("full", "empty"), ("full/", "empty/"), ("full/inner", "empty"), ("empty", "full/inner"), ("empty", "full"), ("file", "empty"),
            ("file", "full"), ("empty", "file"), ("full", "full"), ("full", "./full/"), ("full", "full/inner"), ("full/inner", "full"),
            ("full/a", "full"), ("missing", "empty"), ("file", "file"),
        ]:
            os.makedirs("top/full/inner"); os.mkdir("top/empty"); os.chdir("top")
            open("file", "w").close(); open("full/a", "w").close()
            try: outcome = move(source, target)
            except OSError as e: outcome = errno.errorcode[e.errno]
            print(source, target, outcome, sorted(f"{top}/{n}"[2:] for top, dirs, files in os.walk(".") for n in dirs + files))
            os.chdir(".."); shutil.rmtree("top")
  stdout: |
    full empty None ['empty', 'empty/a', 'empty/inner', 'file']
    full/ empty/ None ['empty', 'empty/a', 'empty/inner', 'file']
    full/inner empty None ['empty', 'file', 'full', 'full/a']
    empty full/inner None ['file', 'full', 'full/a', 'full/inner']
    empty full ENOTEMPTY ['empty', 'file', 'full', 'full/a', 'full/inner']
    file empty EISDIR ['empty', 'file', 'full', 'full/a', 'full/inner']
    file full EISDIR ['empty', 'file', 'full', 'full/a', 'full/inner']
    empty file ENOTDIR ['empty', 'file', 'full', 'full/a', 'full/inner']
    full full None ['empty', 'file', 'full', 'full/a', 'full/inner']
    full ./full/ None ['empty', 'file', 'full', 'full/a', 'full/inner']
    full full/inner EINVAL ['empty', 'file', 'full', 'full/a', 'full/inner']
    full/inner full ENOTEMPTY ['empty', 'file', 'full', 'full/a', 'full/inner']
    full/a full ENOTEMPTY ['empty', 'file', 'full', 'full/a', 'full/inner']
    missing empty ENOENT ['empty', 'file', 'full', 'full/a', 'full/inner']
    file file None ['empty', 'file', 'full', 'full/a', 'full/inner']
    full empty None ['empty', 'empty/a', 'empty/inner', 'file']
    full/ empty/ None ['empty', 'empty/a', 'empty/inner', 'file']
    full/inner empty None ['empty', 'file', 'full', 'full/a']
    empty full/inner None ['file', 'full', 'full/a', 'full/inner']
    empty full ENOTEMPTY ['empty', 'file', 'full', 'full/a', 'full/inner']
    file empty EISDIR ['empty', 'file', 'full', 'full/a', 'full/inner']
    file full EISDIR ['empty', 'file', 'full', 'full/a', 'full/inner']
    empty file ENOTDIR ['empty', 'file', 'full', 'full/a', 'full/inner']
    full full None ['empty', 'file', 'full', 'full/a', 'full/inner']
    full ./full/ None ['empty', 'file', 'full', 'full/a', 'full/inner']
    full full/inner EINVAL ['empty', 'file', 'full', 'full/a', 'full/inner']
    full/inner full ENOTEMPTY ['empty', 'file', 'full', 'full/a', 'full/inner']
    full/a full ENOTEMPTY ['empty', 'file', 'full', 'full/a', 'full/inner']
    missing empty ENOENT ['empty', 'file', 'full', 'full/a', 'full/inner']
    file file None ['empty', 'file', 'full', 'full/a', 'full/inner']
