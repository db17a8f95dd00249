- name: "pickle refuses damaged programs"
  script: |
    import pickle

    def show(work):
        try:
            print(repr(work()))
        except Exception as error:
            print(type(error).__name__, error)

    for data in [
        b"\x82\x00.", b"(o.", b"S'abc\n.", b"c\nx\n.", b"K\x01\x8c\x01a\x93.", b"Vabc\np-1\n.", b"cbuiltins\nstr.lower\n.",
        b"\x80\x04cbuiltins\nf.<locals>.x\n.", b"P\xff\n.", b"cbuiltins\nint\nNR.", b"N)\x81.", b"cbuiltins\nint\n)N\x92.",
        b"\x8b\xff\xff\xff\xff.", b"T\xff\xff\xff\xff.", b"(Nd.", b"cbuiltins\nobject\n)RK\x01b.",
    ]:
        show(lambda: pickle.loads(data))
  stdout: |
    UnpicklingError EXT specifies code <= 0
    UnpicklingError unpickling stack underflow
    UnpicklingError the STRING opcode argument must be quoted
    UnpicklingError pickle data was truncated
    UnpicklingError STACK_GLOBAL requires str
    ValueError negative PUT argument
    AttributeError Can't get attribute 'str.lower' on <module 'builtins' (built-in)>
    AttributeError Can't get local attribute 'f.<locals>.x' on <module 'builtins' (built-in)>
    UnpicklingError persistent IDs in protocol 0 must be ASCII strings
    TypeError argument list must be a tuple
    UnpicklingError NEWOBJ class argument must be a type, not NoneType
    UnpicklingError NEWOBJ_EX kwargs argument must be a dict, not NoneType
    UnpicklingError LONG pickle has negative byte count
    UnpicklingError BINSTRING pickle has negative byte count
    UnpicklingError odd number of items for DICT
    UnpicklingError state is not a dictionary
- name: "pickle refuses bad recipes"
  script: |
    import copyreg, io, pickle

    def show(work):
        try:
            print(repr(work()))
        except Exception as error:
            print(type(error).__name__, error)

    class Recipe:
        def __init__(self, *parts):
            self.parts = parts
        def __reduce__(self):
            return self.parts
    new, keywords = copyreg.__newobj__, copyreg.__newobj_ex__
    for parts in [
        (keywords, ()), (keywords, (1, (), {})), (keywords, (Recipe, 1, {})), (keywords, (Recipe, (), 1)), (new, ()), (new, (1,)),
        (dict, (), None, None, iter([(1, 2, 3)])), (list, (), None, [1]), (dict, (), None, None, []), (dict, (), 1, None, None, 1),
    ]:
        show(lambda: pickle.dumps(Recipe(*parts)))
    class Unready(pickle.Pickler):
        def __init__(self):
            pass
    class Persistent(pickle.Pickler):
        def persistent_id(self, obj):
            return "é"
    show(lambda: Unready().dump(0))
    show(lambda: Persistent(io.BytesIO(), 0).dump(1))
  stdout: |
    PicklingError length of the NEWOBJ_EX argument tuple must be exactly 3, not 0
    PicklingError first item from NEWOBJ_EX argument tuple must be a class, not int
    PicklingError second item from NEWOBJ_EX argument tuple must be a tuple, not int
    PicklingError third item from NEWOBJ_EX argument tuple must be a dict, not int
    PicklingError __newobj__ arglist is empty
    PicklingError args[0] from __newobj__ args is not a type
    TypeError dict items iterator must return 2-tuples
    PicklingError fourth element of the tuple returned by __reduce__ must be an iterator, not list
    PicklingError fifth element of the tuple returned by __reduce__ must be an iterator, not list
    PicklingError sixth element of the tuple returned by __reduce__ must be a function, not int
    PicklingError Pickler.__init__() was not called by Unready.__init__()
    PicklingError persistent IDs in protocol 0 must be ASCII strings
- name: "BLAKE2 takes a place in a tree, within bounds"
  script: |
    import hashlib

    def show(work):
        try:
            print(repr(work()))
        except Exception as error:
            print(type(error).__name__, error)

    whole = dict(fanout=2, depth=3, leaf_size=4, node_offset=2**47, node_depth=6, inner_size=7, last_node=True)
    for options in whole, {"fanout": 256}, {"depth": 0}, {"leaf_size": 2**32}, {"leaf_size": -1}, {"node_offset": 2**48}, {"inner_size": 65}:
        for kind in hashlib.blake2b, hashlib.blake2s:
            show(lambda: kind(b"a" * 200, digest_size=8, **options).hexdigest())
    show(lambda: hashlib.file_digest(None, "sha256"))
  stdout: |
    'bc657b56c3ed793f'
    'e81005c57e7fbb33'
    ValueError fanout must be between 0 and 255
    ValueError fanout must be between 0 and 255
    ValueError depth must be between 1 and 255
    ValueError depth must be between 1 and 255
    OverflowError leaf_size is too large
    OverflowError leaf_size is too large
    ValueError value must be positive
    ValueError value must be positive
    'dea142cb7e41ae47'
    OverflowError node_offset is too large
    ValueError inner_size must be between 0 and is 64
    ValueError inner_size must be between 0 and is 32
    ValueError 'None' is not a file-like object in binary reading mode.
- name: "compile says what is wrong with a tree"
  script: |
    import ast

    def show(work):
        try:
            print(repr(work()))
        except Exception as error:
            print(type(error).__name__, error)

    def spoil(source, field, value, inner=False):
        tree = ast.parse(source)
        setattr(tree.body[0].value if inner else tree.body[0], field, value)
        show(lambda: compile(tree, "tree", "exec"))
    spoil("[1]", "elts", [None], True)
    spoil("1 < 2", "comparators", [], True)
    spoil("[x for x in y]", "generators", [], True)
    spoil("class C: pass", "body", [None])
    spoil("try: pass\nexcept* E: pass", "handlers", [])
  stdout: |
    ValueError None disallowed in expression list
    ValueError Compare with no comparators
    ValueError comprehension with no generators
    ValueError None disallowed in statement list
    ValueError TryStar has neither except handlers nor finalbody
