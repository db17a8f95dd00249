- name: "built-ins call the hooks of subclasses where CPython does, and only there"
  script: |
    import array, collections, itertools, math, operator
    def show(*attempts):
        for attempt in attempts:
            try: print(attempt())
            except Exception as e: print(type(e).__name__, e)
    class Cents(int):
        def __float__(self): return int(self) / 100
        def __add__(self, other): return "added"
        def __radd__(self, other): return "reflected"
    c = Cents(250)
    show(lambda: f"{c:.2f} {c:e} {c:%} {c:d}", lambda: (math.log2(Cents(8)), math.log10(Cents(100)), math.sqrt(Cents(400))),
         lambda: list(itertools.islice(itertools.count(c), 2)), lambda: operator.concat([1], c), lambda: operator.iconcat((1,), c))
    class Virtual(frozenset):
        def __iter__(self): return iter([1])
        def __len__(self): return 1
    show(lambda: ({1}.isdisjoint(Virtual()), {2}.isdisjoint(Virtual({2, 3})), {1} & Virtual()),
         lambda: ({1: 0}.keys().isdisjoint(Virtual({5, 6})), {5: 0}.keys() == Virtual({5, 6}), {5: 0}.keys() < Virtual({5, 6})))
    class Iterated(list):
        def __iter__(self): return iter([9])
    class Indexed(tuple):
        def __getitem__(self, i): return 7
        def __iter__(self): return iter([])
    class Letters(str):
        def __iter__(self): return iter("xyz")
        def __len__(self): return 1
        def __index__(self): return 65
    a = array.array("b"); a.fromlist(Iterated([1, 2]))
    show(lambda: (a, array.array("b", Iterated([1])), array.array("b", Indexed((1, 2))), array.array("w", Letters("ab"))),
         lambda: math.dist(Indexed((3, 4)), (0, 0)), lambda: b"ab".hex(Letters("-+")), lambda: "%c" % Letters("ab"))
    class Renamed(dict):
        def keys(self): return ["k"]
        def __getitem__(self, key): return 5
    class Other(bytes):
        def __bytes__(self): return b"other"
    class Text(str):
        def __bytes__(self): return b"\1\0"
    show(lambda: (collections.OrderedDict(Renamed(a=1)), dict(Renamed(a=1))), lambda: b"%s" % Other(b"own"), lambda: int.from_bytes(Text()))
  stdout: |
    2.50 2.500000e+00 250.000000% 250
    (3.0, 2.0, 2.0)
    [250, 251]
    TypeError can only concatenate list (not "Cents") to list
    TypeError can only concatenate tuple (not "Cents") to tuple
    (False, True, set())
    (False, True, False)
    (array('b', [1, 2]), array('b', [1]), array('b', [7, 7]), array('w', 'ab'))
    5.0
    61-62
    TypeError %c requires int or char
    (OrderedDict({'k': 5}), {'a': 1})
    b'own'
    256
- name: "bad arguments are refused"
  script: |
    import array, bisect, io, stat, zlib
    class Index:
        def __index__(self): return 3
    for attempt in (lambda: (-1).to_bytes(0, signed=True), lambda: (0).to_bytes(0, signed=True), lambda: (-1).to_bytes(1, signed=True),
                    lambda: int.from_bytes(Index()), lambda: int.from_bytes(3), lambda: (3).__round__(None), lambda: round(3, None),
                    lambda: bisect.bisect({0: 1}, 3), lambda: bisect.bisect(set(), 3), lambda: b"".__buffer__(1),
                    lambda: memoryview(b"").__buffer__(1), lambda: array.array("b").__buffer__(None),
                    lambda: stat.S_ISDIR(-1), lambda: stat.filemode(Index()), lambda: zlib.decompressobj().flush(0),
                    lambda: io.text_encoding("ascii", None), lambda: bytearray(b"a").__buffer__(1).tolist()):
        try: print(attempt())
        except Exception as e: print(type(e).__name__, e)
  stdout: |
    OverflowError int too big to convert
    b''
    b'\xff'
    TypeError cannot convert 'Index' object to bytes
    TypeError cannot convert 'int' object to bytes
    TypeError 'NoneType' object cannot be interpreted as an integer
    3
    TypeError dict is not a sequence
    TypeError 'set' object does not support indexing
    BufferError Object is not writable.
    BufferError memoryview: underlying buffer is not writable
    TypeError 'NoneType' object cannot be interpreted as an integer
    OverflowError can't convert negative value to unsigned int
    TypeError an integer is required
    ValueError length must be greater than zero
    TypeError 'NoneType' object cannot be interpreted as an integer
    [97]
- name: "a built-in exception's __init__ comes before that of a later base"
  script: |
    class Mixin(Exception):
        def __init__(self, message): self.mixed = True
    class Group(ExceptionGroup, Mixin): pass
    print(repr(Group("both", [KeyError()])))
    for base in ValueError, KeyError, FileNotFoundError, TabError, ModuleNotFoundError, UnboundLocalError, UnicodeError, Warning:
        for bases in (base, Mixin), (Mixin, base):
            e = type("E", bases, {})("text")
            print(base.__name__, hasattr(e, "mixed"), e.args)
    class Missing(FileNotFoundError): pass
    print(Missing(2, "gone", "name").filename, ModuleNotFoundError("m", name="n").name, TabError("t", ("f", 1, 2, "x")).lineno)
    class Coded(ExceptionGroup):
        def __new__(cls, message, members, code): return super().__new__(cls, message, members)
    members = [ValueError(1)]
    group = ExceptionGroup("g", members); members.clear()
    print(repr(group), repr(Coded("c", [KeyError()], 3)), repr(ExceptionGroup("t", (KeyError(),))))
  stdout: |
    Group('both', [KeyError()])
    ValueError False ('text',)
    ValueError True ('text',)
    KeyError False ('text',)
    KeyError True ('text',)
    FileNotFoundError False ('text',)
    FileNotFoundError True ()
    TabError False ('text',)
    TabError True ('text',)
    ModuleNotFoundError False ('text',)
    ModuleNotFoundError True ('text',)
    UnboundLocalError False ('text',)
    UnboundLocalError True ('text',)
    UnicodeError False ('text',)
    UnicodeError True ('text',)
    Warning False ('text',)
    Warning True ('text',)
    name n 1
    ExceptionGroup('g', [ValueError(1)]) Coded('c', (KeyError(),)) ExceptionGroup('t', (KeyError(),))
- name: "getsizeof asks __sizeof__, and gives CPython's sizes"
  script: |
    import array, sys
    class Plain: pass
    class Slotted: __slots__ = ("a", "b")
    print([sys.getsizeof(v) for v in (None, True, 0, 2**30, -2**100, 1.5, 1j, range(3), object(), Plain(), Slotted())])
    print([sys.getsizeof(v) for v in ("", "x" * 100, "é" * 9, "€" * 9, "a😀", b"", b"abc", bytearray(), bytearray(9), (), (1, 2, 3))])
    print([sys.getsizeof(v) for v in ([], [1], [1, 2, 3], [0] * 100, list(range(1000)))])
    grown = []
    print([grown.append(i) or sys.getsizeof(grown) for i in range(20)], sys.getsizeof(array.array('i', [1, 2, 3])))
    for n in 0, 1, 4, 5, 6, 18, 19, 85, 86, 1000, 30000, 100000:
        print(n, sys.getsizeof({i for i in range(n)}), sys.getsizeof({i: i for i in range(n)}), sys.getsizeof({str(i): i for i in range(n)}))
    for result in 1000, -1, "big":
        blob = type("Blob", (), {"__sizeof__": lambda self: result})()
        for args in (blob,), (blob, "default"):
            try: print(sys.getsizeof(*args))
            except Exception as e: print(type(e).__name__, e)
  stdout: |
    [16, 28, 28, 32, 40, 24, 32, 48, 16, 48, 48]
    [41, 141, 66, 76, 68, 33, 36, 56, 66, 40, 64]
    [56, 64, 88, 856, 8056]
    [88, 88, 88, 88, 120, 120, 120, 120, 184, 184, 184, 184, 184, 184, 184, 184, 248, 248, 248, 248] 92
    0 216 64 64
    1 216 224 184
    4 216 224 184
    5 728 224 184
    6 728 352 272
    18 728 632 464
    19 2264 632 464
    85 8408 2264 1584
    86 8408 4688 3328
    1000 32984 36952 26032
    30000 2097368 1310800 961280
    100000 4194520 5242960 3844864
    1032
    1032
    ValueError __sizeof__() should return >= 0
    ValueError __sizeof__() should return >= 0
    TypeError an integer is required
    default
- name: "library functions that CPython has in C do not bind self"
  script: |
    import abc, codecs, copy, decimal, hmac, marshal, pickle, threading, warnings
    class Holder:
        dumps, loads, freeze, same = pickle.dumps, pickle.loads, marshal.dumps, hmac.compare_digest
        encode, ident, context, warn = codecs.encode, threading.get_ident, decimal.getcontext, warnings.warn
        token, ignore = abc.get_cache_token, codecs.ignore_errors
    h = Holder()
    for _ in range(3):
        print(h.loads(h.dumps([1], protocol=2)), marshal.loads(h.freeze(2)), h.same("a", "a"), h.encode("é"), h.context().prec)
    print(h.ident() == threading.get_ident(), h.token() == abc.get_cache_token(), h.ignore is codecs.lookup_error("ignore"))
    with warnings.catch_warnings(record=True) as seen:
        h.warn("careful")
    print(seen[0].message, seen[0].lineno, h.dumps, type(h.dumps).__name__, h.dumps.__name__)
    print(copy.deepcopy(h.dumps) is pickle.dumps, pickle.loads(pickle.dumps(codecs.encode)) is codecs.encode)
  stdout: |
    [1] 2 True b'\xc3\xa9' 28
    [1] 2 True b'\xc3\xa9' 28
    [1] 2 True b'\xc3\xa9' 28
    True True True
    careful 11 <built-in function dumps> builtin_function_or_method dumps
    True True
- name: "built-ins have CPython's signatures, or none"
  script: |
    import collections, inspect, io, itertools, json, math, os.path, re, zlib
    for target in (print, sorted, max, range, frozenset, int, str.find, bytes.rjust, "".split, dict.fromkeys, list.__init__,
                   [].__getitem__, ValueError.add_note, math.log, math.isclose, itertools.filterfalse, collections.deque,
                   io.StringIO, zlib.compress, re.escape, json.loads, os.path.join, object):
        try: print(inspect.signature(target))
        except ValueError: print("ValueError")
  stdout: |
    (*args, sep=' ', end='\n', file=None, flush=False)
    (iterable, /, *, key=None, reverse=False)
    ValueError
    ValueError
    (iterable=(), /)
    ValueError
    ValueError
    (self, width, fillchar=b' ', /)
    (sep=None, maxsplit=-1)
    (iterable, value=None, /)
    (self, /, *args, **kwargs)
    (index, /)
    (self, object, /)
    ValueError
    (a, b, *, rel_tol=1e-09, abs_tol=0.0)
    (function, iterable, /)
    ValueError
    (initial_value='', newline='\n')
    (data, /, level=-1, wbits=15)
    (pattern)
    (s, *, cls=None, object_hook=None, parse_float=None, parse_int=None, parse_constant=None, object_pairs_hook=None, **kw)
    (a, *p)
    ()
- name: "the getters of operator have signatures"
  script: |
    import inspect, operator
    for target in operator.attrgetter("x"), operator.itemgetter(1), operator.methodcaller("f"):
        print(inspect.signature(target))
  stdout: |
    (obj, /)
    (obj, /)
    (obj, /)
