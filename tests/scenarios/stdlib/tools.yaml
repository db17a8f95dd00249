- name: "optparse parses options of every action"
  script: |
    import optparse
    def note(option, name, value, parser):
        parser.values.seen = name, value, parser.rargs[:]
    p = optparse.OptionParser(prog="t")
    p.add_option("-n", "--number", type=int, default="0x10")
    p.add_option("-v", action="count")
    p.add_option("--pair", nargs=2, type="float", action="append")
    p.add_option("--no-x", action="store_false", dest="x")
    p.add_option("-c", action="callback", callback=note, type="str")
    print(p.parse_args([])[0])
    values, rest = p.parse_args("a -vvn010 --pa 1 2 -cx - --no-x -- -v".split())
    print(values, rest)
    for line in "--n", "-z", "-n", "--number=x", "--no-x=1", "--pair 1":
        try:
            p.parse_args(line.split())
        except SystemExit as e:
            print(e.code)
    for names, attrs in (["-n"], {}), (["x"], {}), (["-y"], {"type": "choice"}), (["-y"], {"action": "count", "nargs": 2}):
        try:
            p.add_option(*names, **attrs)
        except optparse.OptionError as e:
            print(type(e), e)
  stdout: |
    {'number': 16, 'v': None, 'pair': None, 'x': None, 'c': None}
    {'number': 8, 'v': 2, 'pair': [(1.0, 2.0)], 'x': False, 'c': None, 'seen': ('-c', 'x', ['-', '--no-x', '--', '-v'])} ['a', '-', '-v']
    2
    2
    2
    2
    2
    2
    <class 'optparse.OptionConflictError'> option -n: conflicting option string(s): -n
    <class 'optparse.OptionError'> invalid option string 'x': must be at least two characters long
    <class 'optparse.OptionError'> option -y: must supply a list of choices for type 'choice'
    <class 'optparse.OptionError'> option -y: 'nargs' must not be supplied for action 'count'
  stderr: |
    Usage: t [options]

    t: error: ambiguous option: --n (--no-x, --number?)
    Usage: t [options]

    t: error: no such option: -z
    Usage: t [options]

    t: error: -n option requires 1 argument
    Usage: t [options]

    t: error: option --number: invalid integer value: 'x'
    Usage: t [options]

    t: error: --no-x option does not take a value
    Usage: t [options]

    t: error: --pair option requires 2 arguments
- name: "optparse lays out help"
  script: |
    import optparse
    for formatter in optparse.IndentedHelpFormatter(width=50), optparse.TitledHelpFormatter(width=50):
        p = optparse.OptionParser("usage: %prog FILE", prog="t", version="1", description="About %prog.", epilog="Bye.", formatter=formatter)
        p.add_option("-f", "--file", default="a", help="the file to read, which is %default unless you say so")
        p.add_option("--hidden", help=optparse.SUPPRESS_HELP)
        p.add_option_group("More", "Rare ones.").add_option("-q", action="store_true")
        p.print_help()
  stdout: |
    Usage: t FILE

    About t.

    Options:
      --version             show program's version
                            number and exit
      -h, --help            show this help message and
                            exit
      -f FILE, --file=FILE  the file to read, which is
                            a unless you say so

      More:
        Rare ones.

        -q                  

    Bye.
    Usage
    =====
      t FILE

    About t.

    Options
    =======
    --version             show program's version
                          number and exit
    --help, -h            show this help message and
                          exit
    --file=FILE, -f FILE  the file to read, which is a
                          unless you say so

    More
    ----
    Rare ones.

    -q                    

    Bye.
- name: "getopt stops at the first argument, and gnu_getopt goes on"
  script: |
    import getopt
    for line in "-ab1 --lo x --flag y -a", "-b", "-z", "--fl", "--flag=1", "--long", "--no", "- -- -a":
        for parse in getopt.getopt, getopt.gnu_getopt:
            try:
                print(parse(line.split(), "ab:", ["long=", "flag", "flat"]))
            except getopt.GetoptError as e:
                print(repr(e), e.opt)
  stdout: |
    ([('-a', ''), ('-b', '1'), ('--long', 'x'), ('--flag', '')], ['y', '-a'])
    ([('-a', ''), ('-b', '1'), ('--long', 'x'), ('--flag', ''), ('-a', '')], ['y'])
    GetoptError('option -b requires argument', 'b') b
    GetoptError('option -b requires argument', 'b') b
    GetoptError('option -z not recognized', 'z') z
    GetoptError('option -z not recognized', 'z') z
    GetoptError('option --fl not a unique prefix', 'fl') fl
    GetoptError('option --fl not a unique prefix', 'fl') fl
    GetoptError('option --flag must not have an argument', 'flag') flag
    GetoptError('option --flag must not have an argument', 'flag') flag
    GetoptError('option --long requires argument', 'long') long
    GetoptError('option --long requires argument', 'long') long
    GetoptError('option --no not recognized', 'no') no
    GetoptError('option --no not recognized', 'no') no
    ([], ['-', '--', '-a'])
    ([], ['-', '-a'])
- name: "getpass names the user from the environment"
  script: |
    import getpass, os
    os.environ["USER"] = "ann"
    print(getpass.getuser())
    os.environ["LOGNAME"] = "bob"
    print(getpass.getuser())
  stdout: |
    ann
    bob
- name: "cmd runs commands and lists their help"
  script: |
    import cmd, io
    class Shell(cmd.Cmd):
        use_rawinput, doc_header, misc_header, undoc_header = False, "Known", "Topics", "Others"
        def do_say(self, arg):
            """Say it.

            Aloud."""
            print(arg)
        def do_EOF(self, arg): return True
        def help_life(self): print(42)
    shell = Shell(stdin=io.StringIO("say a b\n\n?\nhelp say\n?life\n?x\n!ls\nno\n"))
    shell.cmdloop("Hello")
    shell.columnize([str(7**i) for i in range(12)], 30)
    print(shell.completenames("s"))
  stdout: |
    Hello
    (Cmd) a b
    (Cmd) a b
    (Cmd) 
    Known
    =====
    help  say

    Topics
    ======
    life

    Others
    ======
    EOF

    (Cmd) Say it.

    Aloud.
    (Cmd) 42
    (Cmd) *** No help on x
    (Cmd) *** Unknown syntax: !ls
    (Cmd) *** Unknown syntax: no
    (Cmd) 1   343    117649   40353607  
    7   2401   823543   282475249 
    49  16807  5764801  1977326743
    ['say']
- name: "codeop tells a finished command from an unfinished one"
  script: |
    import codeop
    for source in "", "a", "a b", "(1,", "if x:", "if x: a", "if x:\n a", "if x:\n a\n", "try:\n a\n", "'''a", "'a", "1+\\", "return":
        for symbol in "single", "exec", "eval":
            try:
                print(codeop.compile_command(source, symbol=symbol) is not None, end=" ")
            except SyntaxError as e:
                print(e.msg, end=" ")
        print()
    compiler = codeop.CommandCompiler()
    compiler("from __future__ import annotations")
    exec(compiler("x: later = 1"))
    print(__annotations__)
  stdout: |
    True True False 
    True True True 
    invalid syntax invalid syntax invalid syntax 
    False False False 
    False False invalid syntax 
    False True invalid syntax 
    False True invalid syntax 
    True True invalid syntax 
    False False invalid syntax 
    False False False 
    unterminated string literal (detected at line 1) unterminated string literal (detected at line 1) unterminated string literal (detected at line 1) 
    False False False 
    'return' outside function 'return' outside function invalid syntax 
    {'x': 'later'}
- name: "code runs a console"
  script: |
    import code
    lines = iter(["def f(x):", "  return 1/x", "", "f(2)", "f(0)", "a b", "exit()", "print('no')"])
    code.interact("Hello", lambda prompt: print(prompt) or next(lines), local_exit=True)
  stdout: |
    >>> 
    ... 
    ... 
    >>> 
    0.5
    >>> 
    >>> 
    >>> 
  stderr: |
    Hello
    Traceback (most recent call last):
      File "<console>", line 1, in <module>
      File "<console>", line 2, in f
    ZeroDivisionError: division by zero
      File "<console>", line 1
        a b
          ^
    SyntaxError: invalid syntax

    now exiting InteractiveConsole...
- name: "sched runs events by time and priority"
  script: |
    import sched
    now = [0]
    s = sched.scheduler(lambda: now[0], lambda delay: now.append(now.pop() + delay))
    s.enter(2, 2, print, ("last",))
    s.enter(2, 1, print, ("second",), {"end": "!\n"})
    s.cancel(s.enter(1, 0, print, ("never",)))
    s.enterabs(0, 5, print, ("first",))
    print([e.sequence for e in s.queue], s.run(blocking=False), s.run(), now, s.empty())
  stdout: |
    first
    second!
    last
    [3, 1, 0] 2 None [2] True
- name: "filecmp compares files and folders"
  script: |
    import filecmp, os
    for name, text in {"a/s": "1", "b/s": "1", "a/d/x": "1", "b/d/x": "22", "a/o": "", "a/k": "", "b/k/y": ""}.items():
        os.makedirs(os.path.dirname(name), exist_ok=True)
        with open(name, "w") as f:
            f.write(text)
    filecmp.dircmp("a", "b").report_full_closure()
    print(filecmp.cmpfiles("a", "b", ["s", "d/x", "o"], shallow=False))
  stdout: |
    diff a b
    Only in a : ['o']
    Identical files : ['s']
    Common subdirectories : ['d']
    Common funny cases : ['k']

    diff a/d b/d
    Differing files : ['x']
    (['s'], ['d/x'], ['o'])
- name: "ntpath takes Windows paths apart and joins them"
  script: |
    import genericpath, ntpath, os
    for p in "C:/a/../b.txt", "c:x\\.rc", "//host/share/a/", "\\\\?\\UNC\\h\\s\\x", "\\..\\nul.txt", b"../a//b.c":
        print(ntpath.splitroot(p), ntpath.split(p), ntpath.splitext(p), ntpath.normpath(p), ntpath.isabs(p), ntpath.isreserved(p))
    print(ntpath.join("C:a", "c:b", "x"), ntpath.join("C:/a", "/b"), ntpath.join("C:/a", "D:b"), ntpath.join("//h/s", "a", ""))
    print(ntpath.relpath("C:/a/B/c", "c:/A/b/d"), ntpath.commonpath(["C:/A/b", "c:\\a\\c"]), genericpath.commonprefix(["ab", "ac"]))
    os.environ.update(USERPROFILE="C:\\Users\\ann", USERNAME="ann")
    print(ntpath.expanduser("~bob/x"), ntpath.expandvars("%USERNAME% ${USERNAME} '$USERNAME' %% $none"))
  stdout: |
    ('C:', '/', 'a/../b.txt') ('C:/a/..', 'b.txt') ('C:/a/../b', '.txt') C:\b.txt True False
    ('c:', '', 'x\\.rc') ('c:x', '.rc') ('c:x\\.rc', '') c:x\.rc False False
    ('//host/share', '/', 'a/') ('//host/share/a', '') ('//host/share/a/', '') \\host\share\a True False
    ('\\\\?\\UNC\\h\\s', '\\', 'x') ('\\\\?\\UNC\\h\\s\\', 'x') ('\\\\?\\UNC\\h\\s\\x', '') \\?\UNC\h\s\x True False
    ('', '\\', '..\\nul.txt') ('\\..', 'nul.txt') ('\\..\\nul', '.txt') \nul.txt False True
    (b'', b'', b'../a//b.c') (b'../a', b'b.c') (b'../a//b', b'.c') b'..\\a\\b.c' False False
    c:a\b\x C:/b D:b //h/s\a\
    ..\c C:\A a
    C:\Users\bob/x ann ann '$USERNAME' % $none
- name: "py_compile reports a syntax error"
  script: |
    import py_compile
    with open("bad.py", "w") as f:
        f.write("x = (\n")
    print(py_compile.compile("bad.py"), bool(py_compile.compile("main.py")))
    try:
        py_compile.compile("bad.py", dfile="shown.py", doraise=True)
    except py_compile.PyCompileError as e:
        print(e.exc_type_name, e.file, e.exc_value.lineno)
  stdout: |
    None True
    SyntaxError shown.py 1
  stderr: "  File \"bad.py\", line 1\n    x = (\n        ^\nSyntaxError: '(' was never closed\n\n"
- name: "runpy runs modules, packages, scripts and folders"
  script: |
    import os, runpy, sys
    os.mkdir("pack")
    for name in "pack/__init__.py", "pack/__main__.py", "one.py":
        with open(name, "w") as f:
            f.write("import sys\nprint(__name__, repr(__package__), sys.argv[0][-7:], __name__ in sys.modules)\nx = 1")
    print(runpy.run_module("one", {"y": 2})["y"], runpy.run_path("one.py")["x"])
    runpy.run_module("pack", run_name="__main__", alter_sys=True)
    runpy.run_path("pack")
    print(sys.argv, "pack" in sys.path, vars(sys.modules["__main__"]) is globals())
    for name in "none", "one.py", ".a", "sys":
        try:
            runpy.run_module(name)
        except ImportError as e:
            print(e)
  stdout: |
    one '' main.py False
    <run_path> '' one.py True
    2 1
    pack 'pack' main.py True
    __main__ 'pack' in__.py True
    <run_path> '' pack True
    ['main.py'] False True
    No module named none
    one '' main.py True
    Error while finding module specification for 'one.py' (ModuleNotFoundError: __path__ attribute not found on 'one' while trying to find 'one.py'). Try using 'one' instead of 'one.py' as the module name.
    Relative module names not supported
    No code object available for sys
- name: "site adds a folder and what its pth files list"
  script: |
    import os, site, sys
    os.makedirs("s/more")
    with open("s/a.pth", "w", encoding="utf-8-sig", newline="\r\n") as f:
        f.write("more\n# no\nmissing\nmore\nimport sys; print('ran')")
    count = len(sys.path)
    site.addsitedir("s")
    print([os.path.relpath(p) for p in sys.path[count:]], site.getsitepackages(["/p"]))
  stdout: |
    ran
    ['s', 's/more'] ['/p/lib/python3.13/site-packages']
- name: "sysconfig lays out a scheme"
  script: |
    import io, sysconfig
    print(sysconfig.get_python_version(), sysconfig.get_config_vars("py_version_nodot", "none"), sysconfig.get_path_names())
    print(sysconfig.get_path("purelib", vars={"base": "/p"}), sysconfig.get_path("scripts", "nt", {"base": "/p"}))
    print(sysconfig.parse_config_h(io.StringIO('#define AB 1\n#define CD "x"\n/* #undef EF */\n')))
  stdout: |
    3.13 ['313', None] ('stdlib', 'platstdlib', 'purelib', 'platlib', 'include', 'scripts', 'data')
    /p/lib/python3.13/site-packages /p/Scripts
    {'AB': 1, 'CD': '"x"', 'EF': 0}
- name: "help documents a function, a method and a name that it cannot find"
  script: |
    import pydoc
    class A:
        def go(self, a: int = 1) -> None:
            "Go on."
    async def f(a, /, *b):
        """First.

        Second."""
    help(f), help(A().go), help("no_such")
    print(pydoc.locate("__main__.A.go") is A.go, pydoc.splitdoc(pydoc.getdoc(f)))
  stdout: |
    Help on function f in module __main__:

    async f(a, /, *b)
        First.

        Second.

    Help on method go in module __main__:

    go(a: int = 1) -> None method of __main__.A instance
        Go on.

    No Python documentation found for 'no_such'.
    Use help() to get the interactive help utility.
    Use help(str) for help on the str class.

    True ('First.', 'Second.')
- name: "help documents a class"
  script: |
    class Base:
        __slots__ = ()
        def go(self): "Go on."
    class Item(Base):
        "An item."
        __slots__, size = (), [1]
        @classmethod
        def make(cls, n=2): "Make one."
        @property
        def cost(self): "The cost."
    help(Item)
  stdout: "Help on class Item in module __main__:\n\nclass Item(Base)\n |  An item.\n |\n |  Method resolution order:\n |      Item\n |      Base\n |      builtins.object\n |\n |  Class methods defined here:\n |\n |  make(n=2)\n |      Make one.\n |\n |  ----------------------------------------------------------------------\n |  Readonly properties defined here:\n |\n |  cost\n |      The cost.\n |\n |  ----------------------------------------------------------------------\n |  Data and other attributes defined here:\n |\n |  size = [1]\n |\n |  ----------------------------------------------------------------------\n |  Methods inherited from Base:\n |\n |  go(self)\n |      Go on.\n\n"
- name: "sysconfig and site tell no path of the host's"
  differs: CPython is installed somewhere.
  script: |
    import site, sysconfig
    paths = [*sysconfig.get_paths().values(), *site.getsitepackages(), site.getusersitepackages(), *site.PREFIXES]
    paths += [v for v in sysconfig.get_config_vars().values() if "/" in str(v)]
    print({"/".join(p.split("/")[:3]) for p in paths}, site.ENABLE_USER_SITE)
  stdout: |
    {'/nonexistent/gopy'} False
- name: "getpass warns, and reads stdin"
  differs: CPython would read the terminal, and ask the system for the user.
  script: |
    import getpass
    print(getpass.getpass())
    getpass.getuser()
  stdin: "secret\n"
  stdout: |
    secret
  stderr_contains: "OSError: No username set in the environment"
  exit: 1
- name: "py_compile writes no bytecode"
  differs: gopy has none.
  script: |
    import py_compile
    py_compile.compile("main.py", "main.pyc")
  stderr_contains: "NotImplementedError: gopy has no bytecode to write"
  exit: 1
- name: "tokenize looks for a coding line only in lines that are UTF-8"
  script: |
    import io, tokenize
    for head in b"x=\0", b"#\xe9\n# coding: latin-1\n", b"# coding: no \xe9\n", b"# coding: ascii \xc3\xa9\r\n", b"\xef\xbb\xbf# coding: ascii":
        try:
            print(tokenize.detect_encoding(io.BytesIO(head).readline))
        except SyntaxError as e:
            print(e)
  stdout: |
    ('utf-8', [b'x=\x00'])
    invalid or missing encoding declaration
    invalid or missing encoding declaration
    ('ascii', [b'# coding: ascii \xc3\xa9\r\n'])
    encoding problem: utf-8
- name: "codeop takes a carriage return for a line's end, and reports what no more lines can mend"
  script: |
    import codeop
    for source in "if x:\r\n a", "if x:\r\n a\r", "if x:\r a", "if x:\n return", "def f():\n return", "def f():\n nonlocal x":
        try:
            print(codeop.compile_command(source) is not None)
        except SyntaxError as e:
            print(e.msg)
  stdout: |
    False
    True
    False
    'return' outside function
    False
    no binding for nonlocal 'x' found
- name: "help wraps a long signature, and says where a borrowed method comes from"
  script: |
    import pydoc
    for size in 74, 75:
        exec(f"def f({'a' * size}, b): pass")
        print(pydoc.plaintext.document(f))
    def free(): pass
    class Base:
        __slots__ = ()
        def go(self): pass
    class Item:
        __slots__ = ()
        go, other = Base.go, free
        def own(self): pass
        alias = own
    print(pydoc.plaintext.document(Item))
  stdout: "f(aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, b)\n\nf(\n    aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa,\n    b\n)\n\nclass Item(builtins.object)\n |  Methods defined here:\n |\n |  alias = own(self)\n |\n |  go(self) from __main__.Base\n |\n |  other = free() from __main__\n |\n |  own(self)\n\n"
- name: "py_compile returns a str for a path object"
  script: |
    import pathlib, py_compile
    print(type(py_compile.compile(pathlib.Path("main.py"))))
  stdout: |
    <class 'str'>
- name: "ntpath.join names itself when a part is no path"
  script: |
    import ntpath
    try:
        ntpath.join("a", 1)
    except TypeError as e:
        print(e)
  stdout: |
    join() argument must be str, bytes, or os.PathLike object, not 'int'
- name: "a scanner that ran out of memory does not keep the exception"
  differs: CPython has no limit on memory, and no scanner.
  flags: [--max-memory, 2MiB]
  script: |
    import _tokenize
    feed = _tokenize.scanner().feed
    for line in "a " * 20000, "a":
        try:
            feed(line)
        except (MemoryError, ValueError) as e:
            print(type(e).__name__)
  stdout: |
    MemoryError
    ValueError
- name: "pydoc imports a file by its path"
  script: |
    import pydoc
    for source in b'\xef\xbb\xbf"A tool."\r\n', b"1 / 0":
        with open("tool.py", "wb") as file:
            file.write(source)
        try:
            print(pydoc.getdoc(pydoc.importfile("./tool.py")))
        except pydoc.ErrorDuringImport as e:
            print(e)
  stdout: |
    A tool.
    problem in ./tool.py - ZeroDivisionError: division by zero
