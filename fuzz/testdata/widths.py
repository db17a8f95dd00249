"""Calls the TARGETS of targets.py with numbers at the edges of 32 bits, and describes what comes of it."""

import itertools

# What these return depends on the sizes of objects, on the clock or on earlier calls.
UNSTEADY = (
    "getsizeof", "__sizeof__", "collect", "get_count", "get_stats", ".now", "clock_gettime", "clock_gettime_ns",
    "field_size_limit", "stack_size", "umask",
)
EDGES = [2**31 - 1, 2**31 - 2, -(2**31), 1 - 2**31, 2**30, 2**30 + 1, 2**29, 2**31, 2**32 - 1, 2**32, 2**32 + 2, -(2**32), 2**40 + 0.5, 2**63]
MAKERS = [
    *[lambda v=v: v for v in (0, 1, 1, 2, 3, -1, 2.5, None, "a", "abcdefgh", "aé\tb", b"a", b"abcdefgh", (1, 2, 3), range(5))],
    *[lambda v=v: v for v in ("2147483647", "4294967298", ".2147483647f", "1073741824i", "%2147483647d", "a{4294967290}", "{4294967296}")],
    *[lambda v=v: v for v in (range(2**32 + 2), range(-(2**31), 2**31, 3), slice(2**32, None, -1), slice(1, 2**32, 2**31 - 1))],
    lambda: (2000, 2**31 - 1, 2**31 - 1, 2**31 - 1, 2**31 - 1, 2**31 - 1, 0, 1, 0),
    lambda: [3, 1, 2], lambda: [3, 1, 2], lambda: bytearray(b"abcdefgh"), lambda: memoryview(bytearray(8)),
]


def argument(pick):
    return EDGES[pick(len(EDGES))] if pick(5) < 2 else MAKERS[pick(len(MAKERS))]()


def instance(owner, pick):
    if owner.__name__ in SAMPLES:
        return SAMPLES[owner.__name__](module)
    if usual := [v for v in EDGES + [make() for make in MAKERS] if type(v) is owner]:
        return usual[pick(len(usual))]
    for count in 2, 1, 1, 1, 0:
        try:
            return owner(*[argument(pick) for _ in range(count)])
        except (TypeError, ValueError):
            pass


def attempt(index, number):
    """Returns the call and its outcome."""
    name, owner, target = TARGETS[index]
    pick = picker(index, number)
    args = [argument(pick) for _ in range((1, 1, 1, 2, 2, 2, 3, 3)[pick(8)])]
    call = f"{name}{args!a}"
    if name.endswith(UNSTEADY) or MODULE == "time" and None in args:
        return call, ""
    try:
        self = None
        if owner is not None:
            self = instance(owner, pick)
            args.insert(0, owner if takes_class(target) else self)
        result = target.__get__(self) if is_attribute(target) else target(*args)
        if hasattr(result, "__next__"):
            result = list(itertools.islice(result, 3))
        return call, ascii((result, self))[:300]
    except BaseException as e:
        return call, f"raises {type(e).__name__}"
