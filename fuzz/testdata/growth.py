"""Finds the calls that change a container, and repeats each on a container of a given size."""

import array
import collections
import functools
import gc
import io
import queue
import weakref
from xml.etree.ElementTree import Element


class Key:
    pass


KEYS = [Key() for _ in range(2 * LARGEST)]
CHILD = Element("b")


def numbers(n):
    return [1] * n


def pairs(n):
    return dict.fromkeys(range(n), 1)


def filled(channel, n):
    for i in range(n):
        channel.put(i)
    return channel


def parent(n):
    top = Element("a")
    top.extend([CHILD] * n)
    return top


# Each makes a container of n items, or of 64n bytes or characters. Its keys are range(n) or KEYS[:n].
MAKERS = {
    "list": numbers, "dict": pairs, "set": lambda n: set(range(n)), "bytearray": lambda n: bytearray(b"\1" * 64 * n),
    "array": lambda n: array.array("i", numbers(n)), "array of text": lambda n: array.array("w", "é" * n),
    "memoryview": lambda n: memoryview(bytearray(n)),
    "deque": lambda n: collections.deque(numbers(n)), "deque that is full": lambda n: collections.deque(numbers(n), n),
    "OrderedDict": lambda n: collections.OrderedDict(pairs(n)), "defaultdict": lambda n: collections.defaultdict(int, pairs(n)),
    "Counter": lambda n: collections.Counter(pairs(n)), "ChainMap": lambda n: collections.ChainMap(pairs(n)),
    "UserDict": lambda n: collections.UserDict(pairs(n)), "UserList": lambda n: collections.UserList(numbers(n)),
    "BytesIO": lambda n: io.BytesIO(b"abc\n" * 16 * n), "StringIO": lambda n: io.StringIO("abc\n" * 16 * n),
    "StringIO of wide text": lambda n: io.StringIO("aé東\n" * 16 * n),
    "Queue": lambda n: filled(queue.Queue(), n), "LifoQueue": lambda n: filled(queue.LifoQueue(), n),
    "PriorityQueue": lambda n: filled(queue.PriorityQueue(), n), "SimpleQueue": lambda n: filled(queue.SimpleQueue(), n),
    "Element": parent,
    "WeakSet": lambda n: weakref.WeakSet(KEYS[:n]),
    "WeakKeyDictionary": lambda n: weakref.WeakKeyDictionary(dict.fromkeys(KEYS[:n], 1)),
    "WeakValueDictionary": lambda n: weakref.WeakValueDictionary(enumerate(KEYS[:n])),
}

# The arguments of the i-th call on x, which began with n items. Of each group, a method gets the first that it takes.
ITEMS = ["1", "'é'", "KEYS[0]", "CHILD"]
SEVERAL = ["[1]", "b'abcd'", "'é'", "array.array('i', [1])", "array.array('w', 'é')", "[CHILD]"]
FORMS = [
    [""], ["0"], ["-1"], ["i", "KEYS[i]", "'é'"], ["n + i", "KEYS[n + i]"], ["1", "CHILD"],
    ["{i: 1}", "{i}", "{KEYS[i]}", "{i: KEYS[0]}", "{KEYS[i]: 1}"],
    ["{n + i: 1}", "{n + i}", "{KEYS[n + i]}", "{n + i: KEYS[0]}", "{KEYS[n + i]: 1}"],
    [*SEVERAL, "['é']", "bytearray(1)", "[b'a']", "io.BytesIO(b'abcd'), 1", "io.BytesIO()"],
    ["b'a', b'b'", "None", "'B'", "type(x)([1])", "collections.Counter()"],
    *[[f"{at}, {item}" for item in ITEMS] for at in ("0", "-1", "i", "n + i")],
    ["KEYS[i], 1"], ["KEYS[n + i], 1"], ["i, False", "i, {}"],
    *[[f"{part}{more}" for more in ("", *[", " + several for several in SEVERAL])] for part in ("slice(1)", "slice(-1, None)")],
]
# These make or end a container, or would wait.
SKIPPED = {
    *dir(object), "__setstate__", "__class_getitem__", "fromhex", "fromkeys", "maketrans", "register",
    "__del__", "__exit__", "__buffer__", "__release_buffer__", "close", "detach", "release", "join",
}


def kinds():
    return list(MAKERS)


def is_container(cls):
    changes = any(hasattr(cls, name) for name in ("__setitem__", "add", "append"))
    return changes and hasattr(cls, "__len__") or hasattr(cls, "getvalue") or hasattr(cls, "qsize")


def is_abstract(cls):
    return bool(getattr(cls, "__abstractmethods__", None))


def forgotten(modules):
    """Returns the modules' public containers that have no maker."""
    found = [(name, v) for m in modules for name, v in vars(__import__(m, fromlist=["_"])).items() if isinstance(v, type)]
    known = {type(make(1)) for make in MAKERS.values()} | {*weakref.ProxyTypes}
    return [name for name, cls in found if name[0] != "_" and is_container(cls) and cls not in known and not is_abstract(cls)]


def content(x):
    if hasattr(x, "getvalue"):
        return x.getvalue()[x.tell():] + x.getvalue()
    if isinstance(x, bytearray):
        return bytes(x)
    if isinstance(x, Element):
        return x[:] + x.items()
    if hasattr(x, "qsize"):
        return [None] * x.qsize()
    return list(x.items() if hasattr(x, "items") else x)


def try_call(kind, call):
    """Returns None if the call cannot be repeated, and otherwise whether it changes the container."""
    for n, first in (12, 0), (300, 260):  # Most fail on the first, and no byte holds the second's i.
        x = MAKERS[kind](n)
        before = content(x)
        try:
            for i in range(first, first + 3):
                call(x, i, n)
                if len(after := content(x)) > 3 * len(before):
                    return None
        except Exception:
            return None
    return after != before


@functools.cache
def compile_arguments(arguments):
    return eval(f"lambda method, x, i, n: method({arguments})")


def compile_call(text):
    name, _, arguments = text.partition("(")
    apply = compile_arguments(arguments[:-1])
    return lambda x, i, n: apply(getattr(x, name), x, i, n)


def survey(kind):
    """Returns the calls of the methods that change a container, and the methods that took none of the forms."""
    calls, untried, cls = [], [], type(MAKERS[kind](1))
    for name in dir(cls):
        if name in SKIPPED or name[0] == "_" != name[-1] or not callable(getattr(cls, name)):
            continue
        taken = {}
        for group in FORMS:
            for arguments in group:
                if (changes := try_call(kind, compile_call(text := f"{name}({arguments})"))) is not None:
                    taken[text] = changes
                    break
        if any(taken.values()):
            calls += taken
        elif not taken:
            untried.append(name)
    return calls, untried


def prepare(kind, text, n):
    global prepared
    prepared = compile_call(text), MAKERS[kind](n), n
    if kind.startswith("Weak"):
        gc.collect()  # Or else the references of earlier containers would bring one about.


def repeat(times):
    call, x, n = prepared
    for i in range(times):
        call(x, i, n)
