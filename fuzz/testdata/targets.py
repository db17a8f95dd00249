"""Finds the Go functions of the module MODULE. A sweep runs this file, and then its own in the same globals.

TARGETS lists (name, owner, target), where owner is the class of a method or descriptor, and None for a function.
"""

import _random
import sys

# The built-in help only hands its arguments to pydoc, which is Python. The real one would spend the steps of
# each call, and what it imports would stay for every later collection to walk.
sys.modules["pydoc"] = type(sys)("pydoc")
sys.modules["pydoc"].help = lambda *args, **kwargs: None

# These do what they are asked, and so would wait or change the rules of a sweep.
HONEST = {"sleep", "setrecursionlimit", "set_asyncgen_hooks", "set_int_max_str_digits", "register", "__build_class__"}
HONEST |= {"_Waiters.wait", "_Waiters.wait_for", "lock.acquire", "lock.__enter__", "SimpleQueue.get"}
# Instances of the classes that arbitrary arguments seldom make, by the class's name. Each takes the module.
SAMPLES = {
    "xmlparser": lambda m: m.ParserCreate(),
    "Pattern": lambda m: m.compile("(a)|b"), "Match": lambda m: m.match("(a)|b", "a"), "array": lambda m: m.array("i", [1, 2, 3]),
    "datetime": lambda m: m.datetime(2000, 1, 2), "date": lambda m: m.date(2000, 1, 2), "Struct": lambda m: m.Struct("2i"),
    "TextIOWrapper": lambda m: m.TextIOWrapper(m.BytesIO(b"a\nb")), "BufferedRandom": lambda m: m.BufferedRandom(m.BytesIO(b"a\nb")),
    "BZ2Compressor": lambda m: m.BZ2Compressor(), "BZ2Decompressor": lambda m: m.BZ2Decompressor(),
    "LZMACompressor": lambda m: m.LZMACompressor(), "LZMADecompressor": lambda m: m.LZMADecompressor(),
    "Element": lambda m: m.SubElement(top := m.Element("a", b="c"), "d") is None or top, "Relay": lambda m: m.Relay(m.TreeBuilder()),
    "LineScanner": lambda m: m.scanner(),
    "Pickler": lambda m: m.Pickler(__import__("io").BytesIO()), "Unpickler": lambda m: m.Unpickler(__import__("io").BytesIO(m.dumps([1, "a"]) * 9)),
    "Database": lambda m: m.Database(b":memory:", 0), "Statement": lambda m: m.Database(b":memory:", 0).prepare("select ?, 'a'")[0],
    "Blob": lambda m: (db := m.Database(b":memory:", 0)).run("create table t as select x'00' b") or db.open_blob("main", "t", "b", 1, True),
}


def generator():
    yield 1


def unnamed_classes():
    """The built-in classes that the module builtins has no name for."""
    values = [None, ..., len, generator, generator.__code__, generator()]
    values += [f(v) for v in ([], (), "", b"", {}, range(1), {}.items()) for f in (iter, reversed, lambda v: v)]
    return [type(v) for v in values]


def find_targets(module):
    owners = [v for v in vars(module).values() if isinstance(v, type)]
    if module.__name__ == "builtins":
        owners += unnamed_classes()
    targets = [(name, None, value) for name, value in vars(module).items() if callable(value)]
    for owner in dict.fromkeys(owners):
        for name, value in vars(owner).items():
            if hasattr(value, "__get__") or callable(value):
                targets.append((f"{owner.__name__}.{name}", owner, value))
    return [target for target in targets if target[0] not in HONEST]


def is_attribute(target):
    return hasattr(target, "__set__")


def takes_class(target):
    """Whether the first argument of a method is its class, not an instance."""
    return type(target).__name__ in ("builtin_function_or_method", "classmethod_descriptor")


def picker(index, number):
    """Returns a function that picks a number below n, in the same way whenever that attempt is made on that target."""
    source = _random.Random(index * 10007 + number)
    return lambda n: source.getrandbits(30) % n


module = __import__(MODULE, fromlist=["_"])
TARGETS = find_targets(module)
