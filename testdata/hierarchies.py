"""Makes random classes, changes their __bases__ and their instances' __class__, and checks what must always hold."""

import gc
import random

BUILT_IN = [object, object, object, int, list, dict, tuple, str, Exception, OSError, property, type]
NAMES = ["a", "b", "__len__"]
REFUSED = (TypeError, ZeroDivisionError)


class Meta(type):
    def mro(cls):
        global meddled
        order = type.mro(cls)
        match rng.randrange(14):
            case 0:
                order.insert(rng.randrange(len(order) + 1), pick())
            case 1:
                del order[rng.randrange(len(order))]
            case 2:
                rng.shuffle(order)
            case 3:
                1 / 0
            case 4 | 5 if len(nested) < 2:
                meddled = True
                nested.append(cls)
                attempt(rng.choice(CHANGES))
                nested.pop()
        return order


def pick():
    return rng.choice(nested + classes if classes and rng.random() < 0.8 else BUILT_IN)


def own():
    return rng.choice(nested + classes)


def some_bases():
    return tuple(pick() for _ in range(rng.choice([1, 1, 1, 2, 3])))


def make_class():
    body = rng.choice([{}, {}, {}, {"__slots__": ()}, {"__slots__": ("x",)}, {"__slots__": ("x", "y")}])
    classes.append(rng.choice([type, type, Meta])(f"C{len(classes)}", some_bases(), body))


def make_instance():
    instances.append(own()())
    use(instances[-1])


def rebase():
    own().__bases__ = some_bases()
    accepted.add("__bases__")


def recast():
    rng.choice(instances or classes).__class__ = own()
    accepted.add("__class__")


def change_metaclass():
    own().__class__ = rng.choice([Meta, own()])


def define():
    setattr(own(), rng.choice(NAMES), staticmethod(lambda n=rng.randrange(999): n))


def forget():
    if len(classes) > 4 and not nested:
        del classes[rng.randrange(len(classes))]
        gc.collect()


CHANGES = [make_class, make_class, make_instance, rebase, rebase, rebase, recast, change_metaclass, define, define, forget]


def attempt(change):
    try:
        change()
    except REFUSED:
        return False
    return True


def snapshot():
    shapes = [(type(c), c.__base__, c.__bases__, c.__mro__, [s for s in type.__subclasses__(c) if s in classes]) for c in classes]
    return shapes, [type(each) for each in instances]


def use(instance):
    """Call every descriptor and a method of each ancestor on an instance, whose storage must suit them."""
    for ancestor in type(instance).__mro__:
        for name in "x", "y", "args", "errno", "__dict__", "__weakref__", "fget", "real", "__repr__", "__iter__":
            if hasattr(member := vars(ancestor).get(name), "__get__"):
                try:
                    bound = member.__get__(instance)
                    bound() if callable(bound) else member.__set__(instance, 1) if name in "xy" else None
                except (TypeError, AttributeError):
                    pass


def check():
    for c in classes:
        assert c.__base__ in c.__bases__
        assert all(c in type.__subclasses__(base) for base in c.__bases__ if base not in BUILT_IN)
        assert all(c in each.__bases__ for each in type.__subclasses__(c))
        if type(c) is type:
            assert list(c.__mro__) == type.mro(c)
    use(rng.choice(instances))
    for instance in instances:
        for name in NAMES[:2]:
            wanted = next((vars(each)[name] for each in type(instance).__mro__ if name in vars(each)), None)
            assert getattr(instance, name, None) is (wanted and wanted.__func__), (type(instance).__mro__, name)


def run(seed):
    """Return the kinds of assignment that were accepted."""
    global rng, classes, instances, nested, accepted, meddled
    rng, nested, accepted = random.Random(seed), [], set()
    classes = [type("A", (), {}), type("B", (), {})]
    instances = [classes[0]()]
    for _ in range(60):
        before, meddled = snapshot(), False
        if attempt(rng.choice(CHANGES)) or meddled:
            check()
        else:
            assert snapshot() == before
    return accepted
