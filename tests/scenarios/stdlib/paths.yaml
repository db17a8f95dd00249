- name: "pure paths"
  script: |
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(type(e).__name__, e)
    from pathlib import PurePath as P, PureWindowsPath as W
    p = P("/a//b/./c.tar.gz")
    print(repr(p), p.parts, p.suffixes, p.stem, list(p.parents), p.parents[-1], p / "/x", "r" / P("s"), P())
    print(p.match("b/*.gz"), p.full_match("/**/*.gz"), p.with_suffix(".x"), p.as_uri(), sorted([P("a-b"), P("a/b")]))
    print(W("C:/a", "b").parts, W("//host/share/x").drive, W("c:/A") == W("C:\\a"))
    attempt(p.relative_to, "/a/z", walk_up=True)
    attempt(p.relative_to, "/z")
    attempt(p.with_name, "a/b")
    attempt(P, 1)
  stdout: |
    PurePosixPath('/a/b/c.tar.gz') ('/', 'a', 'b', 'c.tar.gz') ['.tar', '.gz'] c.tar [PurePosixPath('/a/b'), PurePosixPath('/a'), PurePosixPath('/')] / /x r/s .
    True True /a/b/c.tar.x file:///a/b/c.tar.gz [PurePosixPath('a/b'), PurePosixPath('a-b')]
    ('C:\\', 'a', 'b') \\host\share True
    PurePosixPath('../b/c.tar.gz')
    ValueError '/a/b/c.tar.gz' is not in the subpath of '/z'
    ValueError Invalid name 'a/b'
    TypeError argument should be a str or an os.PathLike object where __fspath__ returns a str, not 'int'
- name: "paths on disk"
  script: |
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(type(e).__name__, e)
    import glob, shutil, fileinput
    from pathlib import Path
    Path("d/e").mkdir(parents=True)
    for name in "d/a.txt", "d/.b.txt", "d/e/c.txt":
        Path(name).write_text(name + "\n")
    for pattern in "*.txt", "**", "**/", "**/*.txt", "*/", "e/../a.*":
        print(sorted(map(str, Path("d").glob(pattern))), sorted(glob.glob("d/" + pattern, recursive=True)))
    print([(str(a), b, sorted(c)) for a, b, c in Path("d").walk()], Path("d/none").exists())
    shutil.copytree("d", "f")
    print(shutil.move("f/a.txt", "f/e"), sorted(p.name for p in Path("f/e").iterdir()))
    for line in fileinput.input(["d/a.txt", "d/e/c.txt"]):
        print(fileinput.filename(), fileinput.lineno(), line, end="")
    shutil.rmtree("f")
    attempt(Path("f").read_text)
  stdout: |
    ['d/.b.txt', 'd/a.txt'] ['d/a.txt']
    ['d', 'd/.b.txt', 'd/a.txt', 'd/e', 'd/e/c.txt'] ['d/', 'd/a.txt', 'd/e', 'd/e/c.txt']
    ['d', 'd/e'] ['d/', 'd/e/']
    ['d/.b.txt', 'd/a.txt', 'd/e/c.txt'] ['d/a.txt', 'd/e/c.txt']
    ['d/e'] ['d/e/']
    ['d/e/../a.txt'] ['d/e/../a.txt']
    [('d', ['e'], ['.b.txt', 'a.txt']), ('d/e', [], ['c.txt'])] False
    f/e/a.txt ['a.txt', 'c.txt']
    d/a.txt 1 d/a.txt
    d/e/c.txt 2 d/e/c.txt
    FileNotFoundError [Errno 2] No such file or directory: 'f'
- name: "temporary files are removed"
  script: |
    import os, tempfile
    with tempfile.TemporaryDirectory(dir=".") as folder:
        with tempfile.NamedTemporaryFile("w+", dir=folder, suffix=".txt") as file:
            file.write("text")
            file.seek(0)
            print(file.read(), len(os.listdir(folder)))
        print(os.listdir(folder))
    print(os.path.exists(folder))
  stdout: |
    text 1
    []
    False
- name: "shutil does not move a folder into itself"
  script: |
    import os
    import shutil

    os.makedirs("top/inner")
    for target in "top/inner", "top/new", "topmost":
        try:
            print(shutil.move("top", target))
        except shutil.Error as error:
            print(error)
  stdout: |
    Cannot move a directory 'top' into itself 'top/inner'.
    Cannot move a directory 'top' into itself 'top/new'.
    topmost
- name: a path that the grants refuse does not exist
  script: |
    from pathlib import Path

    above = Path("..")
    print(above.exists(), above.is_dir(), (above / "x").is_file(), Path().exists())
  stdout: |
    False False False True
  differs: CPython has no grants.
