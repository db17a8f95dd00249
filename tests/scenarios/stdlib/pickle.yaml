- name: "every protocol writes CPython's bytes"
  script: |
    import collections, copyreg, datetime, enum, pickle, zlib

    class Plain:
        def __init__(self): self.alpha, self.beta = 1, [self]
        class Inner:
            class Deep: pass
            def method(self): pass
    class Slotted:
        __slots__ = ("first", "second")
        def __getstate__(self): return None, {"first": 1}
    class Keyed:
        def __new__(cls, x, *, key): return super().__new__(cls)
        def __getnewargs_ex__(self): return (1,), {"key": 2}
    def fill(obj, state): obj.state = state
    class WithSetter:
        def __reduce__(self): return WithSetter, (), 5, None, None, fill
    class Items(list): pass
    class Pairs(dict): pass
    class Colour(enum.Enum): RED = 1
    Point = collections.namedtuple("Point", "x y")
    loop = ([],); loop[0].append(loop)
    wide = ([], 1, 2, 3); wide[0].append(wide)
    shared = ["text"]
    cases = {
        "scalars": [None, True, False, 0.5, -0.0, 1e300, float("inf"), 2j, ..., NotImplemented, type(None)],
        "ints": [s * (2**n + d) for n in (0, 7, 8, 15, 16, 31, 32, 63, 64, 71, 2040) for d in (-1, 0, 1) for s in (1, -1)],
        "texts": ["", "é\\\n\r\0\x1a\u20ac\U0001f600\ud800", "x" * 255, "y" * 256],
        "bytes": [b"", b"ab\xff", b"z" * 256, bytearray(), bytearray(b"cd")],
        "tuples": [(), (1,), (1, 2), (1, 2, 3), (1, 2, 3, 4), loop, wide],
        "sets": [set(), {1}, frozenset(), frozenset({1, 2})],
        "shared": [shared, shared, {1: shared}],
        "batches": [make(range(n)) for n in (0, 1, 2, 999, 1000, 1001, 2000) for make in (list, set, dict.fromkeys, Items, Pairs.fromkeys)],
        "frames": [str(i) * 9 for i in range(9000)],
        "outside frames": [1, "a" * 65535, "b" * 65536, b"c" * 70000, bytearray(70000), 2],
        "objects": [Plain(), Slotted(), WithSetter(), Colour.RED, Point(1, 2), range(3), datetime.date(2000, 1, 2)],
        "keywords": Keyed(1, key=2),
        "globals": [len, int, OSError, KeyError, Plain.Inner.Deep, Plain.Inner.method, collections.OrderedDict, copyreg._reconstructor],
    }
    class Sink(list):
        def write(self, data): self.append(bytes(data))
    for name, value in cases.items():
        sums = []
        for protocol in range(6):
            data = pickle.dumps(value, protocol)
            pickle.dump(value, sink := Sink(), protocol)
            assert b"".join(sink) == data
            assert len(pickle.dumps(pickle.loads(data), protocol)) > len(data) * 0.9
            sums.append(f"{zlib.crc32(data):08x}")
        print(name, *sums, len(sink))
    for name in "scalars", "ints", "texts", "bytes", "sets", "batches", "frames", "outside frames", "globals":
        assert all(pickle.loads(pickle.dumps(cases[name], protocol)) == cases[name] for protocol in range(6)), name
  stdout: |
    scalars 78ab5e1a 6e86f23f 6d4ba82e 49f6c997 e904b44a 70cc9445 1
    ints fc04cb74 5fce0eff 6087ffd7 0f690478 342ade10 1612df7d 1
    texts a613a6ca 7a722f69 1144295e 9908307d 9192a90f 369884d1 1
    bytes a3d134ce b5578291 58203c27 9201b665 ce6eb658 0cffdcdc 1
    tuples 8b28dcf2 6713fed1 37bc51a9 7c4526f8 5add5c84 11242bd5 1
    sets fbed45cb 541bccee a58edbd9 91041730 43a39732 755107c1 1
    shared 401c37d7 40a541ca 13f8d837 e222dd9d 6845abc9 4cc7faff 1
    batches 34613843 3b44927b c368859b 32d3faa6 3aacd495 f2d559ec 2
    frames 7aea5e09 65c53ddc 175a8f04 f98b8001 1acc01e8 8a19070c 6
    outside frames a9917596 def7852e 6113e7c9 ff0653c4 42fd79f3 76881949 8
    objects 77dfd5a7 0466e0d1 0ee4980f 663b51db 03a2d36f 7452de6f 1
    keywords 7c7b1bbc 4ba1fce9 53629f10 5039c424 39614fbf b63960ac 1
    globals b9ecd993 87718648 407dfa7d e5575936 dbe6dde6 55e1333c 1
- name: "a load takes only its own bytes from a file"
  script: |
    import io, pickle

    class Unbuffered:
        def __init__(self, file): self.read, self.readline = file.read, file.readline
    values = [1, "two" * 50000, list(range(5000)), {"four": b"\n" * 9000}]
    for protocol in 0, 2, 4:
        with open("data", "wb") as file:
            for value in values:
                pickle.dump(value, file, protocol)
                file.write(b"between")
        for wrap in (lambda file: file), Unbuffered:
            with open("data", "rb") as file:
                print([pickle.load(wrap(file)) == value and file.read(7) for value in values], file.read())
    print(pickle.loads(memoryview(b"K\x01.junk")), pickle.loads(bytearray(b"K\x02.")))
  stdout: |
    [b'between', b'between', b'between', b'between'] b''
    [b'between', b'between', b'between', b'between'] b''
    [b'between', b'between', b'between', b'between'] b''
    [b'between', b'between', b'between', b'between'] b''
    [b'between', b'between', b'between', b'between'] b''
    [b'between', b'between', b'between', b'between'] b''
    1 2
- name: "hooks of subclasses, and the memo"
  script: |
    import copyreg, io, pickle

    class Token:
        def __init__(self, n): self.n = n
    class Writer(pickle.Pickler):
        dispatch_table = {complex: lambda c: (str, ("complex",))}
        def persistent_id(self, obj): return f"id{obj.n}" if isinstance(obj, Token) else super().persistent_id(obj)
        def reducer_override(self, obj): return (int, ("7",)) if obj is Token else NotImplemented
    class Reader(pickle._Unpickler):
        def persistent_load(self, pid): return pid.upper()
        def find_class(self, module, name):
            print("find", module, name)
            return super().find_class(module, name)
    for protocol in 0, 4:
        Writer(file := io.BytesIO(), protocol).dump([Token(1), 2j, Token])
        print(file.getvalue(), Reader(io.BytesIO(file.getvalue())).load())

    first, items = pickle.Pickler(file := io.BytesIO(), 2), [[i] for i in range(40)]
    first.dump(items)
    print(first.memo.copy()[id(items[39])], first.bin, first.fast)
    second = pickle.Pickler(file, 2)
    second.memo = first.memo
    second.dump(items[35])
    second.clear_memo()
    second.dump(items[35])
    print(file.getvalue()[-14:])
    reader = pickle.Unpickler(io.BytesIO(file.getvalue()))
    print(reader.load()[35] is reader.load(), len(reader.memo.copy()))
    reader = pickle.Unpickler(io.BytesIO(b"j\x00\x00\x01\x00."))
    reader.memo = pickle.Unpickler(file).memo
    print(pickle.loads(b"K\x05r\x00\x00\x01\x000j\x00\x00\x01\x00."))

    for code in 255, 256, 65536:
        copyreg.add_extension("builtins", "abs", code)
        print(data := pickle.dumps(abs, 2), pickle.loads(data))
        copyreg.remove_extension("builtins", "abs", code)
    buffers = []
    data = pickle.dumps([pickle.PickleBuffer(b"ab"), pickle.PickleBuffer(bytearray(b"cd"))], 5, buffer_callback=buffers.append)
    print(data, [bytes(b) for b in pickle.loads(data, buffers=buffers)])
    print(pickle.loads(b"(S'a\\xe9'\nU\x01\xe9c__builtin__\nxrange\nl.", encoding="latin-1"))
  stdout: |
    find __builtin__ unicode
    find __builtin__ long
    b'(lp0\nPid1\nac__builtin__\nunicode\np1\n(Vcomplex\np2\ntp3\nRp4\nac__builtin__\nlong\np5\n(V7\np6\ntp7\nRp8\na.' ['ID1', 'complex', 7]
    find builtins str
    find builtins int
    b'\x80\x04\x95?\x00\x00\x00\x00\x00\x00\x00]\x94(\x8c\x03id1\x94Q\x8c\x08builtins\x94\x8c\x03str\x94\x93\x94\x8c\x07complex\x94\x85\x94R\x94h\x02\x8c\x03int\x94\x93\x94\x8c\x017\x94\x85\x94R\x94e.' ['ID1', 'complex', 7]
    (40, [39]) 1 0
    b'\x80\x02h$.\x80\x02]q\x00K#a.'
    True 41
    5
    b'\x80\x02\x82\xff.' <built-in function abs>
    b'\x80\x02\x83\x00\x01.' <built-in function abs>
    b'\x80\x02\x84\x00\x00\x01\x00.' <built-in function abs>
    b'\x80\x05\x95\x08\x00\x00\x00\x00\x00\x00\x00]\x94(\x97\x98\x97e.' [b'ab', b'cd']
    ['aé', 'é', <class 'range'>]
- name: "malformed pickles"
  script: |
    import pickle

    for data in [b"", b"K", b"K\x01", b".", b"(.", b"\xff", b"'", b"z", b"\x80\x06", b"h\x01", b"t", b"N(\x85", b"}(Nu", b"(Nd", b"Np-1\n",
                 b"I\n", b"Ix\n", b"Sab\n", b"cos\n", b"\x8b\xff\xff\xff\xff", b"\x8e" + b"\xff" * 8, b"\x95" + b"\xff" * 8, b"\x95\x09" + b"\0" * 7,
                 b"\x8c\x01\xff", b"NN\x93", b"NN\x81", b"NNR", b"\x82\x00", b"\x82\x01", b"P\xff\n", b"Pa\n", b"\x97", b"(o", b"]Na}K\x01b",
                 b"}]Ns", b"N(N\x90", b"cbuiltins\nnothing\n", b"\x80\x04cbuiltins\nint.<locals>.x\n", b"cno_such_module\nx\n"]:
        try:
            pickle.loads(data)
        except Exception as error:
            print(data, type(error).__name__, str(error).partition(" on <")[0].replace(str(2**63 - 1), "N").replace(str(2**31 - 1), "N"))
  stdout: |
    b'' EOFError Ran out of input
    b'K' UnpicklingError pickle data was truncated
    b'K\x01' EOFError Ran out of input
    b'.' UnpicklingError unpickling stack underflow
    b'(.' UnpicklingError unexpected MARK found
    b'\xff' UnpicklingError invalid load key, '\xff'.
    b"'" UnpicklingError invalid load key, '\x27'.
    b'z' UnpicklingError invalid load key, 'z'.
    b'\x80\x06' ValueError unsupported pickle protocol: 6
    b'h\x01' UnpicklingError Memo value not found at index 1
    b't' UnpicklingError could not find MARK
    b'N(\x85' UnpicklingError unexpected MARK found
    b'}(Nu' UnpicklingError odd number of items for SETITEMS
    b'(Nd' UnpicklingError odd number of items for DICT
    b'Np-1\n' ValueError negative PUT argument
    b'I\n' UnpicklingError pickle data was truncated
    b'Ix\n' ValueError could not convert string to int
    b'Sab\n' UnpicklingError the STRING opcode argument must be quoted
    b'cos\n' UnpicklingError pickle data was truncated
    b'\x8b\xff\xff\xff\xff' UnpicklingError LONG pickle has negative byte count
    b'\x8e\xff\xff\xff\xff\xff\xff\xff\xff' OverflowError BINBYTES exceeds system's maximum size of N bytes
    b'\x95\xff\xff\xff\xff\xff\xff\xff\xff' OverflowError FRAME length exceeds system's maximum of N bytes
    b'\x95\t\x00\x00\x00\x00\x00\x00\x00' UnpicklingError pickle data was truncated
    b'\x8c\x01\xff' UnicodeDecodeError 'utf-8' codec can't decode byte 0xff in position 0: invalid start byte
    b'NN\x93' UnpicklingError STACK_GLOBAL requires str
    b'NN\x81' UnpicklingError NEWOBJ class argument must be a type, not NoneType
    b'NNR' TypeError argument list must be a tuple
    b'\x82\x00' UnpicklingError EXT specifies code <= 0
    b'\x82\x01' ValueError unregistered extension code 1
    b'P\xff\n' UnpicklingError persistent IDs in protocol 0 must be ASCII strings
    b'Pa\n' UnpicklingError A load persistent id instruction was encountered, but no persistent_load function was specified.
    b'\x97' UnpicklingError pickle stream refers to out-of-band data but no *buffers* argument was given
    b'(o' UnpicklingError unpickling stack underflow
    b']Na}K\x01b' UnpicklingError state is not a dictionary
    b'}]Ns' TypeError unhashable type: 'list'
    b'N(N\x90' AttributeError 'NoneType' object has no attribute 'add'
    b'cbuiltins\nnothing\n' AttributeError Can't get attribute 'nothing'
    b'\x80\x04cbuiltins\nint.<locals>.x\n' AttributeError Can't get local attribute 'int.<locals>.x'
    b'cno_such_module\nx\n' ModuleNotFoundError No module named 'no_such_module'
- name: "what cannot be pickled"
  script: |
    import pickle

    class Reduced:
        def __init__(self, *recipe): self.recipe = recipe
        def __reduce__(self): return self.recipe
    class Grows:
        def __reduce__(self):
            grown[len(grown)] = 0
            return int, ()
    def outer(): return lambda: 0
    def moved(): pass
    moved.__module__ = "no_such_module"
    grown, deep = {"a": Grows(), "b": 1}, []
    for _ in range(100_000): deep = [deep]
    for value in [outer(), (x for x in ()), Reduced(), Reduced(1, ()), Reduced(int, 1), Reduced(int, (), None, []), Reduced(int, (), None, None, iter([1])),
                  Reduced(int, (), 1, None, None, 1), grown, deep, moved, type("Other", (), {}), type("Reduced", (), {})]:
        try:
            pickle.dumps(value)
        except Exception as error:
            print(type(error).__name__, str(error).rpartition(">: ")[2].partition(" while")[0])
  stdout: |
    AttributeError Can't get local object 'outer.<locals>.<lambda>'
    TypeError cannot pickle 'generator' object
    PicklingError tuple returned by __reduce__ must contain 2 through 6 elements
    PicklingError first item of the tuple returned by __reduce__ must be callable
    PicklingError second item of the tuple returned by __reduce__ must be a tuple
    PicklingError fourth element of the tuple returned by __reduce__ must be an iterator, not list
    TypeError dict items iterator must return 2-tuples
    PicklingError sixth element of the tuple returned by __reduce__ must be a function, not int
    RuntimeError dictionary changed size during iteration
    RecursionError maximum recursion depth exceeded
    PicklingError import of module 'no_such_module' failed
    PicklingError attribute lookup Other on __main__ failed
    PicklingError it's not the same object as __main__.Reduced
- name: a pickle imports only what the script may
  flags: [--allow-import, "pickle,sys"]
  differs: CPython has no list of modules.
  script: |
    import pickle
    print(pickle.loads(pickle.dumps([b"a", {1}, 2j], 2)))
    try:
        pickle.loads(b"ccolorsys\nrgb_to_hls\n.")
    except ImportError as error:
        print(error)
  stdout: |
    [b'a', {1}, 2j]
    No module named 'colorsys'; it is not available in the sandbox, because the host does not allow it
- name: sizes and places in a pickle cost only the bytes that are there
  flags: [--max-memory, 16MiB]
  differs: CPython allocates what is claimed.
  script: |
    import pickle
    print(pickle.loads(b"Nr\xff\xff\xff\x00."))
    for data in b"B\xff\xff\xff\x0f", b"\x96\xff\xff\xff\x0f\0\0\0\0", b"(" * 3_000_000, b"]\x94" * 1_000_000:
        try:
            pickle.loads(data)
        except (pickle.UnpicklingError, MemoryError) as error:
            print(error)
  stdout: |
    None
    pickle data was truncated
    pickle data was truncated
    memory limit of 16 MiB exceeded
    memory limit of 16 MiB exceeded
- name: "pickle works after a second import of it fails"
  script: |
    import pickle, sys
    class Plain: pass
    del sys.modules["pickle"]
    kept, sys.modules["copyreg"] = sys.modules["copyreg"], None
    try:
        import pickle as again
    except ImportError as error:
        print(error)
    sys.modules["copyreg"] = kept
    print(pickle.dumps(Plain()))
  stdout: |
    import of copyreg halted; None in sys.modules
    b'\x80\x04\x95\x19\x00\x00\x00\x00\x00\x00\x00\x8c\x08__main__\x94\x8c\x05Plain\x94\x93\x94)\x81\x94.'
- name: "a chain of lists of one item is too deep to pickle"
  script: |
    import pickle
    chain = []
    for _ in range(100_000):
        chain = [chain]
    for protocol in 0, 4:
        try:
            pickle.dumps(chain, protocol)
        except RecursionError as error:
            print(error)
  stdout: |
    maximum recursion depth exceeded while pickling an object
    maximum recursion depth exceeded while pickling an object
- name: "pickles name the private twins of modules"
  script: |
    import pickle, queue
    print(pickle.loads(b"c_operator\nadd\n(K\x01K\x02tR."), pickle.loads(b"c_heapq\nheappop\n(]K\x07atR."))
    print(pickle.loads(pickle.dumps(queue.SimpleQueue)))
  stdout: |
    3 7
    <class '_queue.SimpleQueue'>
- name: the classes of an allowed module are pickled, though its private twin is refused
  flags: [--allow-import, "pickle,io,sys"]
  differs: CPython has no list of modules.
  script: |
    import io, pickle
    print(pickle.loads(pickle.dumps(io.BytesIO(b"a"))).read(), repr(pickle.loads(pickle.dumps(pickle.PickleError(1)))))
    try:
        pickle.loads(b"c_bisect\nbisect_left\n.")
    except ImportError as error:
        print(error)
  stdout: |
    b'a' PickleError(1)
    No module named 'bisect'; it is not available in the sandbox, because the host does not allow it
