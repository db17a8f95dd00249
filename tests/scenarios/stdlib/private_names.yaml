- name: "the private names of typing that typing_extensions builds on"
  script: |
    import typing


    class Form(typing._SpecialForm, _root=True):
        pass


    class Plain(typing._Final, _root=True):
        @typing._tp_cache
        def __getitem__(self, item):
            return [item]


    @Form
    def Boxed(self, item):
        return typing._GenericAlias(self, (typing._type_check(item, "wanted a type"),))


    class Alike(type(typing.Protocol)):
        __hash__ = type.__hash__

        def __eq__(cls, other):
            return cls is other or other is typing.Protocol


    class Protocol(typing.Generic, metaclass=Alike):
        pass


    T, plain = typing.TypeVar("T"), Plain()
    print(Boxed["int"], Boxed[T][str], plain[1] is plain[1], plain[[]], Protocol[T].__parameters__)
    print(typing._type_repr(int), typing._type_convert(None), typing._is_param_expr(...), "__doc__" in typing.EXCLUDED_ATTRIBUTES)
    print(isinstance(typing.Concatenate[int, ...], typing._ConcatenateGenericAlias), typing._ASSERT_NEVER_REPR_MAX_LENGTH)
    variadic = typing.TypeVarTuple("Ts")
    variadic.__covariant__ = True
    try:
        class Refused(typing._Final):
            pass
    except TypeError as e:
        print(e)
  stdout: |
    typing.Boxed[ForwardRef('int')] typing.Boxed[str] True [[]] (~T,)
    int <class 'NoneType'> True True
    True 100
    Cannot subclass special typing classes
- name: "the widths of patterns"
  script: |
    import re._constants, re._parser

    for pattern in "", "a|bcd", r"(\d{2,3})?x\1", "(?=a)b+", b"[ab]{4}":
        print(re._parser.parse(pattern).getwidth())
    try:
        re._parser.parse("(")
    except re._constants.error as e:
        print(e, int(re._constants.MAXREPEAT))
  stdout: |
    (0, 0)
    (1, 3)
    (3, 7)
    (1, 18446744073709551616)
    (4, 4)
    missing ), unterminated subpattern at position 0 4294967295
- name: "the private names of os and ElementTree"
  script: |
    import os
    import xml.etree.ElementTree as ET

    print(isinstance(os.environ, os._Environ), ET._namespace_map["http://www.w3.org/1999/xhtml"])
    print(ET._escape_cdata('<"&\n'), ET._escape_attrib('<"&\n'), ET._escape_attrib_html('<"&>'))
    try:
        ET._raise_serialization_error(1)
    except TypeError as e:
        print(e)
  stdout: |
    True html
    &lt;"&amp;
     &lt;&quot;&amp;&#10; <&quot;&amp;&gt;
    cannot serialize 1 (type int)
- name: "the deprecated classes of ast"
  script: |
    import ast, warnings


    class Old(ast.NodeVisitor):
        def visit_Num(self, node):
            print("number", node.n)

        def visit_Str(self, node):
            print("text", node.s)


    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        tree = ast.parse("[1, 'a', b'b', None, True, ...]", mode="eval")
        Old().visit(tree)
        kinds = ast.Num, ast.Str, ast.Bytes, ast.NameConstant, ast.Ellipsis
        print([[kind.__name__ for kind in kinds if isinstance(node, kind)] for node in tree.body.elts])
        print(ast.dump(ast.Num(2)), ast.dump(ast.Ellipsis()), ast.dump(ast.ExtSlice([ast.Index(ast.Str("x"))])))
        print(isinstance(tree, ast.Index), issubclass(ast.Param, ast.expr_context))
    print(*sorted({str(w.message) for w in caught}), sep="\n")
  stdout: |
    number 1
    text a
    [['Num'], ['Str'], ['Bytes'], ['NameConstant'], ['NameConstant'], ['Ellipsis']]
    Constant(value=2) Constant(value=Ellipsis) Tuple(elts=[Constant(value='x')], ctx=Load())
    False True
    Attribute n is deprecated and will be removed in Python 3.14; use value instead
    Attribute s is deprecated and will be removed in Python 3.14; use value instead
    ast.Bytes is deprecated and will be removed in Python 3.14; use ast.Constant instead
    ast.Ellipsis is deprecated and will be removed in Python 3.14; use ast.Constant instead
    ast.NameConstant is deprecated and will be removed in Python 3.14; use ast.Constant instead
    ast.Num is deprecated and will be removed in Python 3.14; use ast.Constant instead
    ast.Str is deprecated and will be removed in Python 3.14; use ast.Constant instead
    visit_Num is deprecated; add visit_Constant
    visit_Str is deprecated; add visit_Constant
- name: "BlockFinder finds the last line of a statement"
  script: |
    import inspect, io, tokenize

    for source, started in [
        ("@wrap(1,\n 2)\ndef f():\n    a\n    # inside\n# outside\nb\n", False), ("x = (1,\n2)\n\ny\n", False),
        ("if a:\n  if b:\n    c\n  d\nelse:\n  e\n", False), ("lambda: 1\n  2\n", False),
        ("    a\n    b\n  c\nd\n", True), ("    try:\n        a\n    finally:\n        b\nc\n", True),
    ]:
        finder = inspect.BlockFinder()
        finder.started = started
        try:
            for token in tokenize.generate_tokens(io.StringIO(source).readline):
                finder.tokeneater(*token)
        except (inspect.EndOfBlock, IndentationError) as e:
            print(type(e).__name__, finder.last)
  stdout: |
    EndOfBlock 5
    EndOfBlock 2
    EndOfBlock 1
    EndOfBlock 1
    IndentationError 2
    EndOfBlock 4
- name: "private names of inspect, warnings, asyncio and uuid"
  script: |
    import asyncio, inspect, uuid, warnings


    def marked(a, /, *b):
        pass


    marked._is_coroutine = asyncio.coroutines._is_coroutine
    found = inspect._signature_from_callable(marked, skip_bound_arg=True, follow_wrapper_chains=True, sigcls=inspect.Signature)
    print(asyncio.iscoroutinefunction(marked), [p.kind is inspect._POSITIONAL_ONLY for p in found.parameters.values()])
    print(warnings._getaction("ig"), hasattr(uuid, "_generate_time_safe"))
    try:
        warnings._getaction("shout")
    except warnings._OptionError as e:
        print(e)
  stdout: |
    True [True, False]
    ignore True
    invalid action: 'shout'
- name: "getdefaultlocale reads the environment"
  script: |
    import locale, os, warnings

    warnings.simplefilter("ignore")
    for name in "C", "en_US.UTF-8", "de_DE", "pt_BR.utf8@euro", "nonsense":
        os.environ["LC_ALL"] = name
        try:
            print(locale.getdefaultlocale())
        except ValueError as e:
            print(e)
  stdout: |
    (None, None)
    ('en_US', 'UTF-8')
    ('de_DE', 'ISO8859-1')
    ('pt_BR', 'UTF-8')
    unknown locale: nonsense
- name: "chmod accepts the mode that a file has, and umask is remembered"
  script: |
    import os

    open("file", "w").close()
    os.chmod("file", os.stat("file").st_mode)
    os.umask(0o027)
    print(oct(os.umask(0o022)))
    try:
        os.chmod("absent", 0o644)
    except OSError as e:
        print(e)
  stdout: |
    0o27
    [Errno 2] No such file or directory: 'absent'
- name: "private names of html and typing, and the path of cached bytecode"
  script: |
    import html, importlib.util, re, typing

    print(re.sub(r"&(\w+;)", html._replace_charref, "&lt;&nothing;&amp"))
    print(importlib.util.cache_from_source("a/b.py"), importlib.util.cache_from_source("b.py", optimization=2))
    original = typing._generic_class_getitem
    typing._generic_class_getitem = lambda cls, params: ("replaced", original(cls, params))
    print(typing.Generic[typing.AnyStr])
  stdout: |
    <¬hing;&amp
    a/__pycache__/b.cpython-313.pyc __pycache__/b.cpython-313.opt-2.pyc
    ('replaced', typing.Generic[~AnyStr])
- name: "a buffered reader seeks within what it has read"
  script: |
    import io


    class Loud(io.BytesIO):
        def seek(self, *args):
            print("raw seek", args)
            return super().seek(*args)


    reader = io.BufferedReader(Loud(bytes(range(100))), 10)
    print(reader.read(4), reader.seek(2, 1), reader.read(1), reader.seek(1), reader.read(2), reader.seek(50), reader.read(1))
  stdout: |
    raw seek (50, 0)
    b'\x00\x01\x02\x03' 6 b'\x06' 1 b'\x01\x02' 50 b'2'
- name: "import_module asks the script's finders, and prefers its files"
  script: |
    import importlib, sys


    class Finder:
        def find_spec(self, name, path, target=None):
            print("asked for", name)


    open("netrc.py", "w").write("kind = 'own'")
    importlib.invalidate_caches()
    sys.meta_path.insert(0, Finder())
    print(importlib.import_module("netrc").kind)
  stdout: |
    asked for netrc
    own
- name: "a subclass of catch_warnings can be entered again"
  script: |
    import warnings


    class Recorder(warnings.catch_warnings):
        def __exit__(self, *details):
            print(self._entered)
            super().__exit__(*details)
            self._entered = False


    recorder = Recorder(record=True)
    for text in "one", "two":
        with recorder as caught:
            warnings.warn(text)
        print([str(w.message) for w in caught])
  stdout: |
    True
    ['one']
    True
    ['two']
- name: "logging._STYLES has the class of each style"
  script: |
    import logging
    style = logging._STYLES["{"][0]("{name}")
    print(list(logging._STYLES), type(style).__name__, style._fmt)
  stdout: |
    ['%', '{', '$'] StrFormatStyle {name}
