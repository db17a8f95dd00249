- name: "a spooled file's methods follow it when it rolls over"
  script: |
    import io, os, tempfile
    with tempfile.SpooledTemporaryFile(4, dir=".") as f:
        write, seek, read = f.write, f.seek, f.read
        print(isinstance(f, io.IOBase), f.name, f.mode)
        write(b"abc"), write(b"def"), write(b"g"), seek(0)
        print(read(), type(f.name), f.mode, os.listdir())
    print(f.closed)
    with tempfile.SpooledTemporaryFile(4, "w+", encoding="utf-8", dir=".") as f:
        f.writelines(["é\n", "two\n", "three\n"])
        f.seek(0)
        print(list(f), f.encoding)
  stdout: |
    True None w+b
    b'abcdefg' <class 'int'> rb+ ['main.py']
    True
    ['é\n', 'two\n', 'three\n'] utf-8
- name: "a temporary file has no name, and a named one is removed only once"
  script: |
    import gc, io, os, tempfile
    with tempfile.TemporaryFile(dir=".") as f:
        print(isinstance(f, io.BufferedRandom), f.name == f.fileno(), os.listdir())
    with tempfile.NamedTemporaryFile("w+", dir=".") as f:
        name = f.name
        f.write("a\nb\n"), f.seek(0)
        for line in f:
            break
        gc.collect()
        print(f.read().split(), f.file.name == name)
    open(name, "w").close()
    del f
    gc.collect()
    print(os.path.exists(name), tempfile.mktemp(dir=".")[:5])
    for options in {"mode": "q"}, {"mode": "w", "encoding": "none such"}, {"suffix": b"x"}:
        try:
            tempfile.NamedTemporaryFile(dir=".", **options)
        except (ValueError, LookupError, TypeError) as error:
            print(type(error).__name__, len(os.listdir()))
  stdout: |
    True True ['main.py']
    ['b'] True
    True ./tmp
    ValueError 2
    LookupError 2
    TypeError 2
- name: "Windows paths rest on ntpath"
  script: |
    import ntpath
    from pathlib import PurePath, PureWindowsPath as W
    class Mine(PurePath):
        parser = ntpath
    print(W.parser is ntpath, W("//host", "share", "x").parts, W("c:/a", "C:b"), Mine("c:/a/b").parts)
    print(W("C:/A/b").is_relative_to("c:/a"), W("c:a").is_relative_to("c:/"), W("/a").is_absolute())
  stdout: |
    True ('\\\\host\\share\\', 'x') C:\a\b ('c:\\', 'a', 'b')
    True False False
- name: "ast answers for names that it lacks or has given up"
  script: |
    import ast, warnings
    print(hasattr(ast, "nothing"))
    with warnings.catch_warnings(record=True) as seen:
        warnings.simplefilter("always")
        print(ast.dump(ast.Name(colour=1)))
        print(*[each.message for each in seen], sep="\n")
        print(ast.dump(ast.Num(n=1)))
    print(ast.arg._field_types, ast.Global._field_types)
  stdout: |
    False
    Name(ctx=Load())
    Name.__init__ got an unexpected keyword argument 'colour'. Support for arbitrary keyword arguments is deprecated and will be removed in Python 3.15.
    Name.__init__ missing 1 required positional argument: 'id'. This will become an error in Python 3.15.
    Constant(value=1)
    {'arg': <class 'str'>, 'annotation': ast.expr | None, 'type_comment': str | None} {'names': list[str]}
- name: "ast.parse heeds feature_version and type: ignore"
  script: |
    import ast
    for source, minor in ("(a := 1)", 7), ("match a:\n case 1: pass", 9), ("type A = int", 11), ("def f[T=int](): pass", 12):
        ast.parse(source, feature_version=(3, minor + 1))
        try:
            ast.parse(source, feature_version=(3, minor))
        except SyntaxError as error:
            print(error.msg)
    print([ast.dump(each) for each in ast.parse("a = '# type: x'\nb  # type: ignore[c]", type_comments=True).type_ignores])
  stdout: |
    Assignment expressions are only supported in Python 3.8 and greater
    Pattern matching is only supported in Python 3.10 and greater
    Type statement is only supported in Python 3.12 and greater
    Type parameter defaults are only supported in Python 3.13 and greater
    ["TypeIgnore(lineno=2, tag='[c]')"]
- name: "inspect finds the ends of blocks"
  script: |
    import inspect
    def f():
        pass
        # inside
      # outside
    g = [
        lambda: max(1,
            2)]
    print(inspect.getsource(f), inspect.getsource(g[0]))
  stdout: "def f():\n    pass\n    # inside\n     lambda: max(1,\n        2)]\n\n"
- name: "inspect reads constructors of every kind, and binds as a call does"
  script: |
    import inspect
    class A:
        __slots__ = {"size": "In bytes."}
        @staticmethod
        def __init__(b): pass
    class B:
        __signature__ = "(a, b=2)"
    print(inspect.signature(A), inspect.signature(B), inspect.getdoc(A.size))
    def f(a, b, c, d=1, *rest, e=2, **more): pass
    print(inspect.getcallargs(f, 1, 2, e=5, c=3, z=4))
    try:
        inspect.getcallargs(f)
    except TypeError as error:
        print(error)
  stdout: |
    (b) (a, b=2) In bytes.
    {'a': 1, 'b': 2, 'rest': (), 'more': {'z': 4}, 'e': 5, 'c': 3, 'd': 1}
    f() missing 3 required positional arguments: 'a', 'b' and 'c'
- name: "glob0, glob1 and a GzipFile that guesses its mode warn"
  script: |
    import glob, gzip, warnings
    with warnings.catch_warnings(record=True) as seen, open("a.gz", "wb") as file:
        warnings.simplefilter("always")
        print(glob.glob1(".", "*.gz"), glob.glob0(".", "a.gz"), glob.glob0(".", "*.gz"))
        gzip.GzipFile(fileobj=file).close()
    print(*[each.message for each in seen], sep="\n")
  stdout: |
    ['a.gz'] ['a.gz'] []
    glob.glob1 is deprecated and will be removed in Python 3.15. Use glob.glob and pass a directory to its root_dir argument instead.
    glob.glob0 is deprecated and will be removed in Python 3.15. Use glob.glob and pass a directory to its root_dir argument instead.
    glob.glob0 is deprecated and will be removed in Python 3.15. Use glob.glob and pass a directory to its root_dir argument instead.
    GzipFile was opened for writing, but this will change in future Python releases.  Specify the mode argument for opening it for writing.
