"""Looks for memory that Go keeps and the census does not see, in the TARGETS of targets.py and in syntax.

The host sets SIZE, the bytes of a payload, and weigh, which compares its heap with the last collection's count.
"""

import _etree
import _random
import array
import collections
import gc
import io
import pickle
import re
import sys

source = _random.Random(0)
story = []  # What the case has done so far.
kept = []  # Its results.
victims = []  # Its mutable arguments.
faults = []
checks_left = 0
armed = False


def pick(n):
    return source.getrandbits(30) % n


def choose(items):
    return items[pick(len(items))]


def check(moment):
    gc.collect()
    weigh(f"{moment} {'; '.join(story)}")


def empty(victim):
    try:
        victim.clear() if hasattr(victim, "clear") else victim.truncate(0)
    except Exception:
        pass


def interrupt():
    """Checks in the middle of a call, after emptying some of its arguments."""
    global checks_left
    if armed and checks_left > 0:
        checks_left -= 1
        while victims:
            empty(victims.pop())
        check("during")


def load():
    return bytes(SIZE)


class Probe:
    """Holds a payload, takes part in any protocol, and must not be consulted once it is finalised."""

    dead = False

    def __init__(self):
        self.load = load()

    def __del__(self):
        self.dead = True

    def consult(self):
        interrupt()
        if self.dead and armed:
            faults.append("a live object was finalised")

    def __iter__(self):
        for _ in 1, 2:
            self.consult()
            yield Probe()

    def __setitem__(self, key, value):
        self.consult()


def answer(name, make):
    def method(self, *args, **kwargs):
        self.consult()
        return make()

    setattr(Probe, name, method)


for make, names in {
    lambda: 1: "__index__ __int__ __len__ __hash__ write tell seek readinto",
    lambda: 1.0: "__float__",
    lambda: pick(2) == 0: "__bool__ __eq__ __contains__ __exit__ __instancecheck__",
    lambda: "a" * choose((1, SIZE)): "__str__ __repr__ __format__ __fspath__ readline tzname",
    lambda: b"a" * choose((1, SIZE)): "__bytes__ read",
    lambda: ["a", "b" * SIZE]: "keys __dir__",
    lambda: Probe(): "__call__ __getitem__ __add__ __radd__ __mul__ __rmul__ __neg__ __lt__ __gt__ __enter__ __get__ __round__ __abs__",
}.items():
    for name in names.split():
        answer(name, make)


def subclassed(base, value):
    v = type("Loaded", (base,), {})(value)
    v.load = load()
    return v


def closure():
    held = load()
    return lambda *args, **kwargs: (held, interrupt(), choose((Probe, load, int, str))())[2]


def stream(make):
    held = load()
    for _ in range(3):
        yield make()
        interrupt()
    del held


def raised():
    held = load()
    try:
        raise ValueError(len(held), load())
    except ValueError as e:
        return e


# Each is something short that a parser might keep, with room for what it will skip.
TEXTS = [
    "@", "ab@", "@12", "é@é", "{ab}@", "{0:@}", "%(ab)s@", "ab,cd\n@", '{"ab": "cd"@}', "lambda ab: 'cd' #@", "def ab(cd): pass\n#@",
    "(?P<ab>a)(?#@)", "ab/cd.e/@", "@/ab.cd", "<2i@", "%Y@", "2000-01-02@", "ab=cd;@", "utf-8@", "ab.cd@",
]


def text():
    form, filler = choose(TEXTS), choose("  a0é")
    story[-1] += f"{form!r} of {filler!r}, "
    return form.replace("@", filler * SIZE)


def items():
    """Few and large, or many and small; a probe comes last, when a built-in has got furthest."""
    many = SIZE // 16
    made = choose((lambda: [load(), load()], lambda: [text(), "a"], lambda: [1] * many, lambda: ["ab"] * many, lambda: [("a", load())]))()
    return made + [Probe() for _ in range(pick(3))]


def element():
    top = _etree.Element(Probe(), a=load())
    _etree.SubElement(top, choose(("a", Probe()))).text = text()
    return top


SMALL = (None, 0, 1, 2, -1, 8, 1.5, True, "", "a", "i", "utf-8", b"a", (), int, str, len, slice(1, 3), ValueError)
MAKERS = {
    "str": text, "str ": text, "bytes": lambda: text().encode(), "bytearray": lambda: bytearray(text().encode()),
    "memoryview": lambda: memoryview(text().encode())[: choose((4, None))], "array": lambda: array.array("b", load()),
    "int": lambda: 1 << 8 * SIZE, "list": items, "tuple": lambda: tuple(items()), "deque": lambda: collections.deque(items()),
    "set": lambda: set(items()), "frozenset": lambda: frozenset(items()), "iterator": lambda: iter(items()),
    "dict": lambda: choose((lambda: dict(enumerate(items())), lambda: {text(): Probe(), "ab": load()}))(),
    "Probe": Probe, "function": closure, "generator": lambda: stream(choose((Probe, load, text))), "ValueError": raised,
    "type": lambda: type("Loaded", choose(((), (Probe,), (Exception,))), {"load": load()}),
    "subclass": lambda: subclassed(*choose(((str, "ab"), (int, 2), (bytes, b"ab"), (tuple, (1, 2)), (list, [1]), (dict, {"a": 1})))),
    "StringIO": lambda: io.StringIO(text()), "BytesIO": lambda: io.BytesIO(text().encode()),
    "Element": element, "pickle": lambda: pickle.dumps([text(), load()], pick(6)),
    "Match": lambda: re.search(*choose((("(.)", text()), (b"(.)", MAKERS["bytearray"]())))),
}
KINDS = list(MAKERS)


def make(kind):
    story[-1] += f"{kind} "
    v = MAKERS[kind]()
    if kind in ("bytearray", "list", "deque", "set", "dict", "StringIO", "BytesIO", "array", "Element") and pick(4):
        victims.append(v)
    return v


def argument():
    way = pick(8)
    if way < 3:
        v = choose(SMALL)
        story[-1] += f"{v!r} "
        return v
    if way == 3 and kept:
        story[-1] += "earlier "
        return choose(kept)
    return make(choose(KINDS) if way > 4 else "Probe")


def arguments():
    return [argument() for _ in range(choose((0, 1, 1, 1, 2, 2, 3)))]


def operand():
    """An argument that nothing but the evaluator holds, made while its neighbours wait."""
    global armed
    interrupt()
    armed = False
    v = make(choose(KINDS)) if pick(2) else make("Probe")
    armed = True
    return v


def instance(owner, home):
    if owner.__name__ in MAKERS:
        return make(owner.__name__)
    if owner.__name__ in SAMPLES and pick(2):
        return SAMPLES[owner.__name__](home)
    mark = story[-1]
    for _ in range(6):
        story[-1] = mark
        try:
            return owner(*arguments())
        except Exception:
            pass
    return SAMPLES[owner.__name__](home) if owner.__name__ in SAMPLES else owner.__new__(owner)


def run(function, *args):
    """Keeps the result or the exception, and reports which it was."""
    global armed
    armed = True
    try:
        kept.append(function(*args))
        return True
    except BaseException as e:
        kept.append(e.with_traceback(None))
        return False
    finally:
        armed = False
        sys.stdout = sys.__stdout__


def call(name, owner, target, home):
    story.append(f"{name} ")
    if home is None:
        return run(target, operand)
    if owner is None:
        return run(target, *arguments())
    kept.append(self := owner if takes_class(target) else instance(owner, home))
    story[-1] += "with "
    if is_attribute(target):
        return run(target.__set__, self, argument()) if pick(2) else run(target.__get__, self)
    return run(target, self, *arguments())


def follow_up():
    """Uses an earlier result, which reaches the classes that have no name."""
    v = kept[-1] if pick(3) else choose(kept)
    if isinstance(v, type) or type(v).__module__ == "__main__" or type(v) is type(sys) or v is globals() or v is vars(sys):
        return
    name = "__next__" if hasattr(v, "__next__") and pick(2) else choose([n for n in dir(type(v)) if n not in ASIDE])
    story.append(f"{type(v).__name__}.{name} ")
    if run(getattr, v, name) and callable(kept[-1]) and not isinstance(kept[-1], type):
        run(kept.pop(), *([] if name == "__next__" else arguments()))


# These lead to the state of this script, which a later call would wreck, or are the same for every object.
ASIDE = {"__globals__", "__builtins__", "f_globals", "f_builtins", "f_locals", "f_back", "__self__", "__init_subclass__", "__subclasshook__"}
ASIDE |= {"__doc__", "__dir__", "__class__", "__sizeof__", "__getattribute__", "__new__", "globals", "vars", "locals", "get_objects"}


def attempt(index, seed):
    global checks_left
    source.seed(index * 1000003 + seed)
    accepted = False
    for _ in range(12):
        story.clear(), kept.clear(), victims.clear()
        checks_left = 4
        try:
            if (accepted := call(*ALL[index])) and (checks_left < 4 or pick(2)):  # One that ran Python is worth more.
                break
        except Exception:  # No instance could be made.
            pass
    for _ in range(pick(4) if kept else 0):
        follow_up()
    conclude()
    return accepted


def conclude():
    global armed
    armed = False
    while victims:
        empty(victims.pop())
    kept[:] = [v for i, v in enumerate(kept, 1) if pick(4) < (3 if i == len(kept) else 1)]
    check("after")
    kept.clear()
    if faults:
        raise AssertionError(faults.pop(), story)


# Each X is a fresh operand.
EXPRESSIONS = """
X + X | X * X | X % X | X + X + X | -X | not X | X < X | X == X | X < X < X | X in X | X not in X | X and X | X or X | X if X else X
X[X] | X[X:X] | X[X:X:X] | X[X, X] | X.load[X] | X(X) | X(X, X) | X(X, k=X) | X(*X, X) | X(X, **X) | X(*X, *X) | X.keys(X) | X.__eq__(X)
[X, X] | (X, X) | {X, X} | {X: X} | {X: X, X: X} | [*X, X] | (X, *X) | {*X, X} | {**X, X: X} | {X: X, **X}
(X, X) < (X, X) | (X, X) == (X, X) | [X, X] < [X, X] | X in (X, X) | X in [X, X] | X in {X, X} | X in {X: X} | (X, X) in {(X, X): X}
{X: X}[X] | {X: X} == {X: X} | {X} == {X} | {X} - {X} | [X] + [X] | [X] * X | 'a%s%s' % (X, X) | f'{X}{X}' | f'{X!r}{X:{X}}'
[X for a in X] | [a for a in X if X] | [X for a in X for b in X] | {X: X for a in X} | {X for a in X} | list(X for a in X)
sum(X for a in X) | any(X for a in X) | ''.join(str(X) for a in X) | lambda a=X, *, b=X: 0 | (lambda a, b: X)(X, X) | (a := X, X)
isinstance(X, X) | len(X) | min(X, X) | max(X, X, key=X) | sorted([X, X], key=X) | list(zip(X, X)) | list(map(X, X)) | list(enumerate(X))
getattr(X, 'a', X) | next(iter(X), X) | [X].append(X) | {X: X}.get(X, X) | {}.setdefault(X, X) | {X}.add(X) | [X, X].index(X) | range(X, X)
"""
STATEMENTS = """
X[X] = X | X[X:X] = X | X[X] += X | X.load += X | X.a = X | del X[X] | a, b = X | a, *b = X | a, b = X, X | X[X], X[X] = X, X | X[X] = X[X] = X
a = X; a += X | a = X; a = X | assert X, X | raise ValueError(X) from X | for a in X: X | for X[X] in X: X | for a, b in zip(X, X): X
for i, a in enumerate(X): X | for a in reversed([X, X]): X | for k, v in {X: X}.items(): X | while X: X; break | with X, X as a: X
try: return X¶finally: X | try: raise ValueError(X)¶except X: X | try: raise ValueError(X)¶except ValueError: X¶finally: X
try: raise ExceptionGroup('', [ValueError(X), KeyError(X)])¶except* ValueError: X¶except* KeyError: X
with X: return X | @X¶@X¶def f(a=X) -> X: pass | @X¶class C(X, a=X): b = X | class C: a = X; b = X
match X:¶ case [a, *b] if X: X¶ case {'ab': a, **b} if X: X¶ case Probe(load=a) if X: X¶ case _: X
match X, X:¶ case 1, _: X¶ case a, 'b': X¶ case _: X
"""


def forms():
    """Yields each form as a plain function, and as a generator that pauses before each operand."""
    split = lambda table: [form for line in table.strip().splitlines() for form in line.split(" | ")]
    for form in [f"return {e}" for e in split(EXPRESSIONS)] + split(STATEMENTS):
        for operand_text in "x()", "(yield)":
            scope = {"Probe": Probe}
            try:
                exec("def form(x):\n " + re.sub(r"\bX\b", operand_text, form).replace("¶", "\n "), scope)
            except SyntaxError:  # Not everything may yield.
                assert operand_text == "(yield)", form
                continue
            function = scope["form"] if operand_text == "x()" else lambda x, paused=scope["form"]: drive(paused(x))
            yield f"{form} with {operand_text}", None, function, None


def drive(paused):
    try:
        next(paused)
        for _ in range(12):
            paused.send(operand())
    except StopIteration as stop:
        return stop.value
    return paused


def add_modules(names):
    global ALL
    homes = [__import__(name, fromlist=["_"]) for name in names]
    ALL = [(f"{home.__name__}.{name}", owner, target, home) for home in homes for name, owner, target in find_targets(home)]
    ALL = [t for t in ALL if t[0].rpartition(".")[2] not in ASIDE] + list(forms())
    return [name for name, *_ in ALL]
