- name: packages, relative imports and the cache
  files:
    pkg/__init__.py: "print('init', __name__)\n__all__ = ['leaf']\n"
    pkg/leaf.py: "from . import sibling\nfrom .deep.inner import VALUE\n"
    pkg/sibling.py: "\uFEFFprint('sibling', __package__)\r\n"
    pkg/deep/inner.py: "from ..sibling import __name__ as VALUE"
  script: |
    from pkg import *
    import pkg.deep.inner as inner, pkg.leaf
    print(leaf.VALUE, inner.__name__, pkg.leaf is leaf)
  stdout: |
    init pkg
    sibling pkg
    pkg.sibling pkg.deep.inner True
- name: failed imports
  files:
    broken.py: "1 / 0\n"
  script: |
    import sys
    for source in 'import broken', 'import nowhere', 'from . import x', 'import math.pi':
        try: exec(source)
        except Exception as e: print(repr(e), 'broken' in sys.modules)
  stdout: |
    ZeroDivisionError('division by zero') False
    ModuleNotFoundError("No module named 'nowhere'") False
    ImportError('attempted relative import with no known parent package') False
    ModuleNotFoundError("No module named 'math.pi'; 'math' is not a package") False
- name: a standard module that the sandbox lacks
  differs: CPython has it.
  script: import tkinter
  stderr_contains: "No module named 'tkinter'; it is not available in the sandbox"
  exit: 1
- name: a script's folder is not readable unless it is granted
  differs: CPython has no grants.
  flags: []
  files: {helper.py: ""}
  script: import helper
  stderr_contains: "No module named 'helper'"
  exit: 1
- name: a script's own file may have the name of a module that is not allowed
  flags: [--allow-read, ., --allow-import, "math,sys,warnings"]
  files:
    signal.py: "kind = 'own signal'"
    http/__init__.py: ""
    http/server.py: "kind = 'own server'"
    json.py: "kind = 'never, since a module in Go comes first'"
  script: |
    import http.server, signal
    import signal as again

    print(signal.kind, http.server.kind, again is signal)
    for name in "http.client", "json", "socket", "email.message":
        try:
            __import__(name)
        except ImportError as e:
            print(e.name, "refused")
  stdout: |
    own signal own server True
    http.client refused
    json refused
    socket refused
    email.message refused
  differs: CPython allows every module.
- name: "the functions of an imported module are whole before and after their first call"
  script: |
    import inspect, sys, traceback, warnings
    sys.dont_write_bytecode = True
    sys.path.insert(0, ".")
    open("shapes.py", "w").write('''
    class Base:
        def size(self):
            return 1
    class Shape(Base):
        def size(self, scale=2):
            """Measure it.

            In units.
            """
            self.width = self.__height = total = super().size() * scale
            return total, list(locals())
        def plain(self):
            return len(self.name)
    def echo():
        try:
            print([(yield 1), (yield 2)])
        finally:
            print("closed")
    def fail(x):
        return 1 / x
    ''')
    import shapes
    S = shapes.Shape
    print(repr(S.size.__doc__), S.plain.__closure__, len(S.size.__closure__), S.__static_attributes__)
    print(S.size.__code__.co_freevars, S.size.__code__.co_varnames, S.plain.__code__.co_names)
    print(S().size(), inspect.isgeneratorfunction(shapes.echo))
    g = shapes.echo()
    print(next(g), g.send("a"), next(g, None))
    try:
        shapes.fail(0)
    except ZeroDivisionError as e:
        frame = traceback.extract_tb(e.__traceback__)[-1]
        print(frame.lineno, frame.colno, frame.line)
  stdout: |
    'Measure it.\n\nIn units.\n' None 1 ('__height', 'width')
    ('__class__',) ('self', 'scale', 'total') ('len', 'name')
    (2, ['self', 'scale', 'total', '__class__']) True
    ['a', None]
    closed
    1 2 None
    21 11 return 1 / x
- name: "faults in functions that never run are found at import"
  script: |
    import importlib, sys, warnings
    sys.dont_write_bytecode = True
    sys.path.insert(0, ".")
    for i, body in enumerate(["x = = 1", "break", "nonlocal x", "await x", "f(a=1, a=2)", "x is 1", r"'\d'"]):
        with open(f"faulty{i}.py", "w") as f:
            f.write(f"def f():\n    pass\n    {body}\n")
        importlib.invalidate_caches()
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                module = importlib.import_module(f"faulty{i}")
            except SyntaxError as e:
                print(e.lineno, e.offset, e.msg)
                continue
            print(len(caught), module.f.__code__.co_nlocals, [(w.lineno, str(w.message)) for w in caught])
  stdout: |
    3 9 invalid syntax
    3 5 'break' outside loop
    3 5 no binding for nonlocal 'x' found
    3 5 'await' outside async function
    3 12 keyword argument repeated: a
    1 0 [(3, '"is" with \'int\' literal. Did you mean "=="?')]
    1 0 [(3, "invalid escape sequence '\\d'")]

- name: a folder of the path with a NUL
  script: |
    import sys
    sys.path.insert(0, "a\0b")
    try:
        import absent
    except ValueError as e:
        print(e)
  stdout: |
    stat: embedded null character in path
