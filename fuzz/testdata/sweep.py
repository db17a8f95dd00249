"""Finds the Go functions of the module MODULE, and calls them with hostile arguments."""

import _random
import itertools
import sys

# These do what they are asked, and so would wait or change the rules of the sweep.
HONEST = {"sleep", "setrecursionlimit", "set_asyncgen_hooks", "set_int_max_str_digits", "register", "__build_class__"}
victims = []


class Vandal:
    """Empties every container of the call whenever it is consulted."""

    def strike(self, *_):
        for victim in victims:
            if isinstance(victim, (list, dict, set, bytearray)) or type(victim).__name__ in ("deque", "array"):
                victim.clear()
            elif type(victim).__name__ in ("StringIO", "BytesIO"):
                victim.close()
        return 1

    __index__ = __hash__ = __eq__ = __lt__ = __gt__ = __len__ = __call__ = __add__ = __radd__ = strike

    def __iter__(self):
        yield self.strike()

    def __repr__(self):
        return str(self.strike())

    def __float__(self):
        return float(self.strike())


def generator():
    yield 1


def looped():
    items = [1]
    items.append(items)
    return items


MAKERS = [
    *[lambda v=v: v for v in (None, 0, 1, 2, -1, 10**9, 2**63 - 1, -(2**63), 10**30, 1e308, float("nan"), 1j, ..., int, len, generator)],
    *[lambda v=v: v for v in ("", "a", "ab é\n\ud800" * 9, "%*d{:{}}", "i", "9999999999", b"", b"ab\xff" * 8, (), (1, "a"), slice(None, None, -2))],
    *[lambda v=v: v for v in (range(10**18), frozenset("ab"), slice(1, 10**18), generator.__code__)],
    Vandal, Vandal, object, looped, generator, itertools.count, lambda: itertools.repeat("ab"), lambda: KeyError(1),
    lambda: [3, 1, 2], lambda: [Vandal(), Vandal(), Vandal()], lambda: {Vandal(): 1, "a": Vandal()}, lambda: {Vandal(), 2},
    lambda: bytearray(b"abcdefgh"), lambda: memoryview(bytearray(8)), lambda: slice(Vandal(), 9), lambda: (Vandal(), Vandal(), 1),
]
SAMPLES = {
    "Pattern": lambda m: m.compile("(a)|b"), "Match": lambda m: m.match("(a)|b", "a"), "array": lambda m: m.array("i", [1, 2, 3]),
    "datetime": lambda m: m.datetime(2000, 1, 2), "date": lambda m: m.date(2000, 1, 2), "Struct": lambda m: m.Struct("2i"),
    "TextIOWrapper": lambda m: m.TextIOWrapper(m.BytesIO(b"a\nb")), "BufferedRandom": lambda m: m.BufferedRandom(m.BytesIO(b"a\nb")),
}
module = __import__(MODULE, fromlist=["_"])
TARGETS = []
owners = [v for v in vars(module).values() if isinstance(v, type)]
if MODULE == "builtins":
    owners += [type(v) for make in MAKERS for v in [make()] if type(v).__module__ == "builtins"]
    owners += [type(f(v)) for v in ([], (), "", b"", {}, range(1), {}.items()) for f in (iter, reversed, lambda v: v)]
for name, value in vars(module).items():
    if callable(value) and name not in HONEST:
        TARGETS.append((name, None, value))
for owner in dict.fromkeys(owners):
    for name, value in vars(owner).items():
        if hasattr(value, "__get__") or callable(value):
            TARGETS.append((f"{owner.__name__}.{name}", owner, value))


def instance(owner, pick):
    """Some instance of owner: a usual one, or one whose __init__ never ran."""
    if owner is type:
        return type("Fresh", (), {})
    if owner.__name__ in SAMPLES and pick(4):
        return SAMPLES[owner.__name__](module)
    if pick(8):
        start = pick(len(MAKERS))
        for make in MAKERS[start:] + MAKERS[:start]:
            if type(v := make()) is owner:
                return v
    for count in pick(3), 1, 2, 1, 0:
        try:
            return owner(*[MAKERS[pick(len(MAKERS))]() for _ in range(count)]) if pick(6) else owner.__new__(owner)
        except Exception:
            pass


def attempt(index, number):
    _, owner, target = TARGETS[index]
    source = _random.Random(index * 10007 + number)

    def pick(n):
        return source.getrandbits(30) % n

    victims[:] = args = [MAKERS[pick(len(MAKERS))]() for _ in range((0, 1, 1, 1, 2, 2, 2, 3, 3, 4)[pick(10)])]
    try:
        if owner is not None:
            self = instance(owner, pick)
            victims.append(self)
            if hasattr(target, "__set__"):
                target.__set__(self, args[0]) if args else target.__get__(self)
                return repr(self) and None
            args.insert(0, owner if type(target).__name__ in ("builtin_function_or_method", "classmethod_descriptor") else self)
        result = target(*args)
        repr(result)
        if hasattr(result, "__next__"):
            list(itertools.islice(result, 3))
        return True
    except BaseException:
        pass
    finally:
        victims.clear()
        sys.stdout = sys.__stdout__
