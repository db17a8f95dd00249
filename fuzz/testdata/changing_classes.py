# Changes classes, metaclasses and instances at random, and reads them from the same places in the source after each change.
import random

class Loud:
    def __init__(self, n): self.n = n
    def __get__(self, obj, owner): return "got", self.n

class Firm(Loud):
    def __set__(self, obj, value): print("set", self.n, show(value))

def attribute(n):
    return random.choice([
        n, str(n), None, lambda *a: (n, len(a)), property(lambda s: n), property(lambda s: s.missing), classmethod(lambda c: (n, c.__name__)),
        staticmethod(lambda: n), Loud(n), Firm(n), [n].copy, object.__repr__ if n % 2 else len,
    ])

HOOKS = {
    "__getattr__": lambda s, name: "fallback", "__setattr__": lambda s, name, v: print("hook", name, show(v)),
    "__getattribute__": lambda s, name: "always", "__len__": lambda s: 0, "__call__": lambda *a: "called",
}

def show(v):
    return repr(v) if type(v) in (int, str, tuple, list, bool, type(None)) and "0x" not in repr(v) else type(v).__name__

def store(o, n): o.a = n

PROBES = [
    lambda o: o.a, lambda o: o.b, lambda o: o.a(), lambda o: getattr(o, "b", "default"), lambda o: type(o).a, lambda o: type(o).b(),
    lambda o: super(type(o), o).a, lambda o: (lambda c: super(c, o).b())(type(o)), lambda o: bool(o), lambda o: o(),
]

for seed in range(12):
    random.seed(seed)
    Meta = type("Meta", (type,), {})
    classes = [Meta("C0", (), {})]
    for i in range(1, 6):
        classes.append(Meta(f"C{i}", tuple(reversed(classes[random.randrange(i):i][:1 + i % 2])), {}))
    objects = [c() for c in classes for _ in range(2)]
    for n in range(60):
        owner, o, name, hook = random.choice([*classes, Meta]), random.choice(objects), random.choice("ab"), random.choice(list(HOOKS))
        try:
            match random.randrange(12):
                case 0 | 1 | 2 | 3: type.__setattr__(owner, name, attribute(n))
                case 4: type.__delattr__(owner, name)
                case 5 | 6: store(o, n)
                case 7: object.__getattribute__(o, "__dict__")[name] = n
                case 8: object.__delattr__(o, name)
                case 9: object.__setattr__(o, "__class__", random.choice(classes))
                case 10: type.__setattr__(owner, hook, HOOKS[hook])
                case 11:
                    for c in *classes, Meta:
                        for hook in HOOKS.keys() & type.__getattribute__(c, "__dict__").keys():
                            type.__delattr__(c, hook)
        except AttributeError:
            print("refused")
        for o in random.sample(objects, 3):
            seen = []
            for probe in PROBES * 2:
                try:
                    seen.append(show(probe(o)))
                except (AttributeError, TypeError) as e:
                    seen.append(type(e).__name__)
            print(seed, n, *seen)
