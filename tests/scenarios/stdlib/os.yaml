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
