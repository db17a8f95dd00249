- name: "a constructor leaves keywords to a subclass's __init__"
  script: |
    import array, itertools

    for base, args in [(float, (1.5,)), (tuple, ("ab",)), (frozenset, ("a",)), (map, (abs, ())), (filter, (None, ())),
                       (itertools.chain, ((),)), (itertools.cycle, ((),)), (array.array, ("b",))]:
        class Tagged(base):
            def __init__(self, *args, tag):
                self.tag = tag

        class Bare(base):
            pass

        print(base.__name__, Tagged(*args, tag=1).tag)
        try:
            Bare(*args, tag=1)
        except TypeError as e:
            print(str(e).removeprefix("array."))
  stdout: |
    float 1
    float() takes no keyword arguments
    tuple 1
    tuple() takes no keyword arguments
    frozenset 1
    frozenset() takes no keyword arguments
    map 1
    map() takes no keyword arguments
    filter 1
    filter() takes no keyword arguments
    chain 1
    chain() takes no keyword arguments
    cycle 1
    cycle() takes no keyword arguments
    array 1
    array() takes no keyword arguments
- name: "a built-in reports a missing argument before an unknown keyword"
  script: |
    for call in [lambda: round(numbr=1), lambda: round(1, digits=1), lambda: pow(2, ex=1), lambda: "a".replace(cnt=1),
                 lambda: filter(function=None), lambda: int("1", 2, 3), lambda: str(b"", "ascii", "strict", 1),
                 lambda: str(b"", "ascii", "strict", errors="")]:
        try:
            call()
        except TypeError as e:
            print(e)
  stdout: |
    round() missing required argument 'number' (pos 1)
    round() got an unexpected keyword argument 'digits'. Did you mean 'ndigits'?
    pow() missing required argument 'exp' (pos 2)
    replace() takes at least 2 positional arguments (0 given)
    filter() takes no keyword arguments
    int expected at most 2 arguments, got 3
    str expected at most 3 arguments, got 4
    str() takes at most 3 arguments (4 given)
- name: "__builtins__ may be any object"
  script: |
    import types


    class Lazy:
        def __getitem__(self, name):
            print("asked for", name)
            if name == "missing":
                raise KeyError(name)
            return lambda *args: name


    for builtins in None, 5, Lazy(), types.MappingProxyType({"abs": abs}):
        for source in "x = 1 + 1", "x = abs(-1)", "x = missing", "import os as x", "class x: pass", "x = (lambda: abs(-2))()":
            names = {"__builtins__": builtins}
            try:
                exec(source, names)
                print(source, "->", names["x"])
            except Exception as e:
                print(source, "->", repr(e))
        print(eval("lambda: 0", {"__builtins__": builtins}).__builtins__ is builtins)

    names = {"__builtins__": {"__import__": lambda *args: args}}
    exec("import a.b\ndef f():\n import c\n return c\nc = f()", names)
    print(names["a"][2] is names, names["c"][2])
    names = {"__builtins__": {}, "make": types.FunctionType}
    print(eval("make((lambda: 0).__code__, {}).__builtins__", names))
  stdout: |
    x = 1 + 1 -> 2
    x = abs(-1) -> TypeError("'NoneType' object is not subscriptable")
    x = missing -> TypeError("'NoneType' object is not subscriptable")
    import os as x -> TypeError("'NoneType' object is not subscriptable")
    class x: pass -> TypeError("'NoneType' object is not subscriptable")
    x = (lambda: abs(-2))() -> TypeError("'NoneType' object is not subscriptable")
    True
    x = 1 + 1 -> 2
    x = abs(-1) -> TypeError("'int' object is not subscriptable")
    x = missing -> TypeError("'int' object is not subscriptable")
    import os as x -> TypeError("'int' object is not subscriptable")
    class x: pass -> TypeError("'int' object is not subscriptable")
    x = (lambda: abs(-2))() -> TypeError("'int' object is not subscriptable")
    True
    x = 1 + 1 -> 2
    asked for abs
    x = abs(-1) -> abs
    asked for missing
    x = missing -> NameError("name 'missing' is not defined")
    asked for __import__
    import os as x -> __import__
    asked for __build_class__
    class x: pass -> __build_class__
    asked for abs
    x = (lambda: abs(-2))() -> abs
    True
    x = 1 + 1 -> 2
    x = abs(-1) -> 1
    x = missing -> NameError("name 'missing' is not defined")
    import os as x -> ImportError('__import__ not found')
    class x: pass -> NameError('__build_class__ not found')
    x = (lambda: abs(-2))() -> 2
    True
    True None
    {}
- name: "a relative import without __package__ uses the spec, or warns"
  script: |
    import types, warnings

    print(__import__("", {"__spec__": types.SimpleNamespace(parent="json")}, None, ["decoder"], 1).__name__)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        print(__import__("decoder", {"__name__": "json.tool"}, None, ["x"], 1).__name__)
    print([(w.category.__name__, str(w.message)) for w in caught])
  stdout: |
    json
    json.decoder
    [('ImportWarning', "can't resolve package from __spec__ or __package__, falling back on __name__ and __path__")]
- name: "a step of an asynchronous generator that is never awaited"
  script: |
    import warnings


    async def numbers():
        yield 1


    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        g = numbers()
        g.aclose()
        g.asend(None)
        g.athrow(KeyError)
        anext(g)
        step = g.athrow(None)
        try:
            step.send(None)
        except TypeError as e:
            print(e)
    for w in caught:
        print(w.lineno, w.message)
  stdout: |
    exceptions must be classes or instances deriving from BaseException, not NoneType
    11 coroutine method 'aclose' of 'numbers' was never awaited
    12 coroutine method 'asend' of 'numbers' was never awaited
    13 coroutine method 'athrow' of 'numbers' was never awaited
    14 coroutine method 'asend' of 'numbers' was never awaited
- name: "the line of a frame that has passed an exception on"
  script: |
    def unmatched():
        try:
            1 / 0
        except KeyError:
            pass
        except TypeError:
            pass


    def cleaned():
        try:
            1 / 0
        finally:
            print("one")
            print("two")


    for function in unmatched, cleaned:
        try:
            function()
        except ZeroDivisionError as e:
            tb = e.__traceback__.tb_next
            print(tb.tb_lineno, tb.tb_frame.f_lineno, dir(tb))
  stdout: |
    3 6 ['tb_frame', 'tb_lasti', 'tb_lineno', 'tb_next']
    one
    two
    12 15 ['tb_frame', 'tb_lasti', 'tb_lineno', 'tb_next']
- name: "bytes ask for a length hint, and a bytearray is fixed while it joins"
  script: |
    class Hinted:
        def __iter__(self):
            return iter([1, 2])

        def __length_hint__(self):
            print("hint")
            return 2


    b = bytearray(b",")
    print(bytes(Hinted()))
    bytearray().extend(Hinted())


    def parts():
        yield b"a"
        b.clear()


    for action in lambda: b.join(parts()), lambda: b.__setitem__("a", "b"):
        try:
            action()
        except Exception as e:
            print(repr(e))
    b.clear()
  stdout: |
    hint
    b'\x01\x02'
    hint
    BufferError('Existing exports of data: object cannot be re-sized')
    TypeError('bytearray indices must be integers or slices, not str')
- name: "copying records the names of a class's slots"
  script: |
    import copy, warnings


    class Plain:
        pass


    class Slotted:
        __slots__ = "a", "b"


    class Listed:
        __slotnames__ = ["virtual"]
        virtual = 3


    for cls in Plain, Slotted:
        copy.copy(cls())
        print(vars(cls)["__slotnames__"])
    print(Listed().__getstate__())
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        type("Odd", (), {1: 2})
    print(caught[0].message)
  stdout: |
    []
    ['a', 'b']
    (None, {'virtual': 3})
    non-string key in the __dict__ of class Odd
- name: "type aliases unite as classes do"
  script: |
    import types

    type A = int
    type B = list[A]
    for union in A | B, A | None, None | A, int | B, A | list[int] | A:
        print(union, type(union) is types.UnionType)
    print(A | A)
    try:
        A | "B"
    except TypeError:
        print("refused")
  stdout: |
    A | B True
    A | None True
    None | A True
    int | B True
    A | list[int] True
    A
    refused
- name: "__classcell__ can be a slot"
  script: |
    class Odd:
        __slots__ = ["__classcell__"]

        def owner(self):
            return __class__


    odd = Odd()
    odd.__classcell__ = 1
    print(odd.owner().__name__, odd.__classcell__)
  stdout: |
    Odd 1
- name: "a backslash at the end of an expression"
  script: |
    for mode in "eval", "exec":
        try:
            compile("1 + \\", "<text>", mode)
        except SyntaxError as e:
            print(e.msg, e.offset)
  stdout: |
    unexpected character after line continuation character 5
    unexpected EOF while parsing 6
- name: "typing.ByteString is deprecated"
  script: |
    import typing, warnings

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        print(isinstance(b"", typing.ByteString))
    print([(w.lineno, w.category.__name__) for w in caught])
  stdout: |
    True
    [(5, 'DeprecationWarning')]
- name: "compile refuses the trees that it cannot make"
  script: |
    import ast

    for flags in ast.PyCF_OPTIMIZED_AST, ast.PyCF_ONLY_AST | ast.PyCF_TYPE_COMMENTS:
        try:
            compile("x = 1 + 1  # type: int", "<text>", "exec", flags)
        except NotImplementedError as e:
            print(e)
  stdout: |
    type comments and optimized trees are not available
    type comments and optimized trees are not available
  differs: CPython makes them.
