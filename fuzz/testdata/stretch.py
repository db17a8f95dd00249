"""Plans calls with the inputs of large.py, for the TARGETS of targets.py and the forms of forms.py.

The test calls plan, and then prepare and run for each case and size. It times only run.
"""

import _random
import itertools
import sys

MAKERS = {name: make for makers in LARGE.values() for name, make in makers.items()}
KEPT_SIZE = 128 << 10  # Inputs up to this size are made once.
kept = {}
shapes_of = {}
modules_of = {}
cases = []
pending = []


def add_module(name):
    """Adds the targets of a module, or the forms in place of builtins' own, and returns their names."""
    if name == "builtins":
        found = [(form, None, statement(form)) for form in SYNTAX]
        found += [(f"{form} with {names}", None, [probe(form, *names)]) for form, *names in PROBES]
        found += [(f"further probes {i}", None, [probe(*p) for p in FURTHER_PROBES[i::40]]) for i in range(40)]
        found += [(f"compile {parts}", None, [compilation(parts)]) for parts in SOURCES + NUMBERED_SOURCES]
    else:
        imported = __import__(name, fromlist=["_"])
        found = [(f"{name}.{label}", owner, target) for label, owner, target in find_targets(imported)]
        modules_of.update({owner: imported for _, owner, _ in found})
    TARGETS.extend(found)
    return [label for label, _, _ in found]


def statement(form):
    scope = {}
    exec(f"def form(a, b=None):\n {form}", scope)
    return scope["form"]


def probe(form, *names):
    return f"{form} with {', '.join(names)}", lambda n: (eval(f"lambda a, b=None: {form}"), [large(name, n) for name in names])


def compilation(parts):
    return f"compile of {parts}", lambda n: (exec, [source(*parts, n), {}])


def large(name, n):
    if n > KEPT_SIZE:
        return MAKERS[name](n)
    if (name, n) not in kept:
        kept[name, n] = MAKERS[name](n)
    value = kept[name, n]
    if isinstance(value, (memoryview, array.array)):
        return MAKERS[name](n)
    return value.copy() if hasattr(value, "copy") else value


@functools.cache
def instances(owner):
    """Ways to make an instance of owner, by name. Each takes a size."""
    own = {name: functools.partial(large, name) for name in MAKERS if type(large(name, 256)) is owner}
    if owner is type:
        return {"deep class": lambda n: type("Fresh", (large("deep class", n),), {})}
    if own:
        return own
    if owner.__name__ in LARGE_SAMPLES:
        return {"sample": lambda n: LARGE_SAMPLES[owner.__name__](modules_of[owner], n)}
    if owner.__name__ in SAMPLES and owner.__name__ != "Struct":
        return {"sample": lambda n: SAMPLES[owner.__name__](modules_of[owner])}
    recipes = {"owner()": lambda n: owner(), "1.5": lambda n: 1.5}
    for name in "words", "accents", "codes", "bytes", "ints", "tuple of ints", "tuple of exceptions", "keywords", "huge":
        recipes[f"owner({name})"] = lambda n, name=name: owner(large(name, n))
        recipes[f"owner(str, {name})"] = lambda n, name=name: owner(str, large(name, n))
        recipes[f"owner('', {name})"] = lambda n, name=name: owner("", large(name, n))
        for view in iter, reversed, dict.keys, dict.items, dict.values:
            recipes[f"{view.__name__}({name})"] = lambda n, name=name, view=view: view(large(name, n))
    return {name: make for name, make in recipes.items() if type(outcome(make, 64)) is owner}


def outcome(function, *args):
    try:
        return function(*args)
    except BaseException as e:
        return e.__class__
    finally:
        sys.stdout = sys.__stdout__


def callable_of(owner, target):
    """The target as a function, and the ways to make its first argument if that is an instance."""
    if owner is None:
        return target, None
    if is_attribute(target):
        return (lambda self, *value: target.__set__(self, *value) if value else target.__get__(self)), instances(owner)
    if takes_class(target):
        return functools.partial(target, owner), None
    return target, None if isinstance(target, staticmethod) else instances(owner)


def shapes(function, selves):
    """The tuples of kinds that function takes without a TypeError."""
    make = next(iter(selves.values())) if selves else None
    first = [make(64)] if make else []

    def takes(kinds):
        return outcome(function, *first, *[SMALL[kind]() for kind in kinds]) is not TypeError

    found = [kinds for n in range(3) for kinds in itertools.product(SMALL, repeat=n) if takes(kinds)]
    longer = [(*kinds, kind) for kinds in found[-12:] if len(kinds) == 2 for kind in SMALL]
    if not found:
        longer = [(kind,) * n for n in (3, 4) for kind in SMALL] + list(itertools.product(("str", "bytes", "int", "list"), repeat=3))
    return found + [kinds for kinds in longer if takes(kinds)]


def call_case(label, function, selves, kinds, choose):
    self = [choose(list(selves))] if selves else []
    # At least one operand is large. A name that was chosen already is likely again, since equal operands are slow to tell apart.
    places = [i for i, kind in enumerate(kinds) if kind in LARGE]
    must = choose(places + [None] * bool(selves) or [None])
    names = []
    for i, kind in enumerate(kinds):
        again = [name for name in self + names if name in LARGE.get(kind, ())]
        names.append(choose(choose([again or list(LARGE[kind]), list(LARGE[kind])])) if i == must or i in places and choose([0, 1]) else None)

    def make(n):
        return function, [selves[name](n) for name in self] + [large(name, n) if name else SMALL[kind]() for name, kind in zip(names, kinds)]

    return f"{label}({', '.join(self + [name or repr(SMALL[kind]()) for name, kind in zip(names, kinds)])})", make


def plan(index, seed, most):
    """Chooses at most that many cases of a target, and returns their names."""
    label, owner, target = TARGETS[index]
    chance = _random.Random(index * 10007 + seed)

    def choose(options):
        return options[chance.getrandbits(30) % len(options)]

    if isinstance(target, list):
        chosen = [choose(target) for _ in range(most)]
    else:
        function, selves = callable_of(owner, target)
        if index not in shapes_of:
            shapes_of[index] = [] if selves == {} else shapes(function, selves)
        # A number of arguments is chosen first, since there are far more long shapes than short ones.
        groups = [list(group) for _, group in itertools.groupby(shapes_of[index], len)]
        chosen = [call_case(label, function, selves, choose(choose(groups)), choose) for _ in range(most if groups else 0)]
    cases[:] = dict(chosen).items()
    return [name for name, _ in cases]


def prepare(number, n):
    pending.clear()
    try:
        pending.extend(cases[number][1](n))
    except MemoryError:
        raise
    except Exception:  # What took a small input may refuse a large one.
        return False
    return True


def run():
    """Makes the prepared call, and reports whether it took its arguments."""
    function, args = pending
    try:
        result = function(*args)
        if hasattr(result, "__next__"):
            collections.deque(result, 0)
    except BaseException as e:
        return not isinstance(e, TypeError)
    finally:
        sys.stdout = sys.__stdout__
    return True
