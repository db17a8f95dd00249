"""Calls the TARGETS of targets.py with hostile arguments."""

import gc
import itertools
import sys

victims = []
collections_left = []


class Vandal:
    """Empties every container of the call whenever it is consulted."""

    def strike(self, *_):
        for victim in victims:
            if isinstance(victim, (list, dict, set, bytearray)) or type(victim).__name__ in ("deque", "array"):
                victim.clear()
            elif type(victim).__name__ in ("StringIO", "BytesIO"):
                victim.close()
        if collections_left:  # The kernel checks that nothing which it takes for dead here comes back.
            collections_left.pop()
            gc.collect()
        return 1

    __index__ = __hash__ = __eq__ = __lt__ = __gt__ = __len__ = __call__ = __add__ = __radd__ = strike

    def __iter__(self):
        yield self.strike()

    def __repr__(self):
        return str(self.strike())

    def __float__(self):
        return float(self.strike())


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
    pick = picker(index, number)
    collections_left[:] = range(3)
    victims[:] = args = [MAKERS[pick(len(MAKERS))]() for _ in range((0, 1, 1, 1, 2, 2, 2, 3, 3, 4)[pick(10)])]
    try:
        if owner is not None:
            self = instance(owner, pick)
            victims.append(self)
            if is_attribute(target):
                target.__set__(self, args[0]) if args else target.__get__(self)
                return repr(self) and None
            args.insert(0, owner if takes_class(target) else self)
        result = target(*args)
        if len(collections_left) < 3:
            gc.collect()
        repr(result)
        if hasattr(result, "__next__"):
            list(itertools.islice(result, 3))
        return True
    except BaseException:
        pass
    finally:
        victims.clear()
        sys.stdout = sys.__stdout__
