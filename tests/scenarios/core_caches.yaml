- name: "a class variable is read in place, until it becomes something else"
  script: |
    class Descriptor:
        def __get__(self, obj, owner): return "got"
    class A: n = 0
    class B(A): pass
    class C(B): pass
    c = C()
    def read(): return A.n, C.n, c.n, getattr(c, "n"), super(C, c).n
    for change in ("A.n += 1", "A.n = 'x'", "B.n = 5", "A.n = 6", "B.n = Descriptor()", "B.n = 7", "del B.n", "A.n = lambda s: 1",
                   "A.n = 8", "for i in range(40): setattr(A, f'a{i}', i)", "A.n = 9", "c.n = 10", "A.n = property(lambda s: 11)", "A.n = 12"):
        exec(change)
        for _ in range(2):
            seen = [v if isinstance(v, (int, str)) else type(v).__name__ for v in read()]
        print(change, seen)
  stdout: |
    A.n += 1 [1, 1, 1, 1, 1]
    A.n = 'x' ['x', 'x', 'x', 'x', 'x']
    B.n = 5 ['x', 5, 5, 5, 5]
    A.n = 6 [6, 5, 5, 5, 5]
    B.n = Descriptor() [6, 'got', 'got', 'got', 'got']
    B.n = 7 [6, 7, 7, 7, 7]
    del B.n [6, 6, 6, 6, 6]
    A.n = lambda s: 1 ['function', 'function', 'method', 'method', 'method']
    A.n = 8 [8, 8, 8, 8, 8]
    for i in range(40): setattr(A, f'a{i}', i) [8, 8, 8, 8, 8]
    A.n = 9 [9, 9, 9, 9, 9]
    c.n = 10 [9, 9, 10, 10, 9]
    A.n = property(lambda s: 11) ['property', 'property', 11, 11, 11]
    A.n = 12 [12, 12, 10, 10, 12]
- name: "a value becomes a descriptor, and a descriptor holds another function"
  script: |
    class Value: pass
    class A:
        v = Value()
        p = property(lambda self: "old")
        c = classmethod(lambda cls: "old")
        s = staticmethod(lambda: "old")
    a = A()
    a.__dict__["v"] = "own"
    def read(): return type(A.v).__name__, a.v, a.p, A.c(), a.c(), A.s(), a.s()
    print(read(), read())
    Value.__get__ = lambda *_: 1
    print(read())
    Value.__set__ = None
    print(read())
    for name in "pcs":
        vars(A)[name].__init__(lambda *_: "new")
        print(read())
  stdout: |
    ('Value', 'own', 'old', 'old', 'old', 'old', 'old') ('Value', 'own', 'old', 'old', 'old', 'old', 'old')
    ('int', 'own', 'old', 'old', 'old', 'old', 'old')
    ('int', 1, 'old', 'old', 'old', 'old', 'old')
    ('int', 1, 'new', 'old', 'old', 'old', 'old')
    ('int', 1, 'new', 'new', 'new', 'old', 'old')
    ('int', 1, 'new', 'new', 'new', 'new', 'new')
- name: "a change of the metaclass reaches its classes"
  script: |
    class Meta(type): x = "meta"
    class Other(type): x = property(lambda cls: "other")
    class A(metaclass=Meta):
        y = "own"
        def __init__(self, v=0): self.v = v
    def read(): return A.x, A.y, getattr(A, "z", None), type(A(1)).__name__, type(A(v=1)).__name__, isinstance(1, A), isinstance(1, (str, A))
    for change in ("pass", "Meta.x = 2", "Meta.y = property(lambda cls: 'first')", "Meta.__getattr__ = lambda cls, name: name",
                   "Meta.__call__ = lambda *a, **k: 0", "Meta.__instancecheck__ = lambda *a: True", "A.__class__ = Other"):
        exec(change)
        read()
        print(change, read())
  stdout: |
    pass ('meta', 'own', None, 'A', 'A', False, False)
    Meta.x = 2 (2, 'own', None, 'A', 'A', False, False)
    Meta.y = property(lambda cls: 'first') (2, 'first', None, 'A', 'A', False, False)
    Meta.__getattr__ = lambda cls, name: name (2, 'first', 'z', 'A', 'A', False, False)
    Meta.__call__ = lambda *a, **k: 0 (2, 'first', 'z', 'int', 'int', False, False)
    Meta.__instancecheck__ = lambda *a: True (2, 'first', 'z', 'int', 'int', True, True)
    A.__class__ = Other ('other', 'own', None, 'A', 'A', False, False)
- name: "one place in the source sees many classes, shapes and dicts"
  script: |
    class Base:
        def __init__(self, i):
            if i % 2: self.odd = i
            self.x = i
        def get(self): return self.x
    objects = [type(f"K{i}", (Base,), {"x": property(lambda s: -1, lambda s, v: None)} if i % 7 == 3 else {})(i) for i in range(30)]
    for o in objects[::4]: vars(o)
    objects[8].get = lambda: "shadowed"
    for _ in range(2):
        for o in objects: o.x += 1
        print([o.get() for o in objects], [hasattr(o, "odd") for o in objects].count(True))
  stdout: |
    [1, 2, 3, -1, 5, 6, 7, 8, 'shadowed', 10, -1, 12, 13, 14, 15, 16, 17, -1, 19, 20, 21, 22, 23, 24, -1, 26, 27, 28, 29, 30] 15
    [2, 3, 4, -1, 6, 7, 8, 9, 'shadowed', 11, -1, 13, 14, 15, 16, 17, 18, -1, 20, 21, 22, 23, 24, 25, -1, 27, 28, 29, 30, 31] 15
- name: "subclasses of core types get their own protocols as soon as they have them"
  script: |
    class Mixin: pass
    for base, content in (list, [1]), (tuple, [1]), (dict, {0: 1}), (str, "a"), (set, [1]), (bytes, [1]), (object, None):
        Sub = type("Sub", (Mixin, base), {})
        v = Sub(content) if content else Sub()
        def probe():
            out = []
            for f in (lambda: len(v), lambda: bool(v), lambda: v[0], lambda: 1 in v, lambda: v == "a", lambda: v != None, lambda: v in ("a", 2), lambda: hash(v) == 7):
                try: out.append(f())
                except TypeError: out.append("TypeError")
            return out
        before = probe()
        methods = dict(__len__=lambda s: 0, __getitem__=lambda s, k: "item", __contains__=lambda s, k: False, __eq__=lambda s, o: True, __hash__=lambda s: 7)
        for name, method in methods.items(): setattr(Mixin, name, method)
        print(base.__name__, before, probe())
        for name in methods: delattr(Mixin, name)
        assert probe() == before
  stdout: |
    list [1, True, 1, True, False, True, False, 'TypeError'] [0, False, 'item', False, True, True, True, True]
    tuple [1, True, 1, True, False, True, False, False] [0, False, 'item', False, True, True, True, True]
    dict [1, True, 1, False, False, True, False, 'TypeError'] [0, False, 'item', False, True, True, True, True]
    str [1, True, 'a', 'TypeError', True, True, True, False] [0, False, 'item', False, True, True, True, True]
    set [1, True, 'TypeError', True, False, True, False, 'TypeError'] [0, False, 'item', False, True, True, True, True]
    bytes [1, True, 1, True, False, True, False, False] [0, False, 'item', False, True, True, True, True]
    object ['TypeError', True, 'TypeError', 'TypeError', False, True, False, False] [0, False, 'item', False, True, False, True, True]
- name: "super with two arguments, in class methods and in __new__"
  script: |
    class A:
        def __new__(cls, *args): return super().__new__(cls)
        def m(self): return "A.m"
        @classmethod
        def c(cls): return "A.c of " + cls.__name__
        @staticmethod
        def s(): return "A.s"
        @property
        def p(self): return lambda: "A.p"
    class B(A):
        def __new__(cls): return super(B, cls).__new__(cls)
        def m(self): return super(B, self).m(), super(B, self).c(), super().s(), super().p(), super().__class__(B, self).m()
        @classmethod
        def c(cls): return super().c(), super(B, cls).m(None), super().s()
    class Side(A):
        def m(self): return "Side.m"
    class C(B, Side): pass
    for _ in range(2):
        print(B().m(), C().m(), B.c(), C.c())
    Old, B = B, Side
    try:
        Old.m(object.__new__(Old))
    except TypeError as e:
        print(e)
    print(object.__new__(C).m())
  stdout: |
    ('A.m', 'A.c of B', 'A.s', 'A.p', 'A.m') ('Side.m', 'A.c of C', 'A.s', 'A.p', 'Side.m') ('A.c of B', 'A.m', 'A.s') ('A.c of C', 'Side.m', 'A.s')
    ('A.m', 'A.c of B', 'A.s', 'A.p', 'A.m') ('Side.m', 'A.c of C', 'A.s', 'A.p', 'Side.m') ('A.c of B', 'A.m', 'A.s') ('A.c of C', 'Side.m', 'A.s')
    super(type, obj): obj (instance of B) is not an instance or subtype of type (Side).
    ('A.m', 'A.c of C', 'A.s', 'A.p', 'A.m')
- name: "isinstance, len and type may come to mean something else"
  script: |
    import builtins
    def f(v):
        return isinstance(v, int), "yes" if isinstance(v, (int, str)) else "no", len(v), type(v)
    print(f("a"), f("a"))
    isinstance, len = lambda *a: [], lambda v: "global"
    print(f("a"))
    del isinstance, len
    builtins.type, saved = lambda v: "built-in", type
    print(f("a"))
    builtins.type = saved
    print(f("a"), eval("f('a')", {"f": f, "__builtins__": {}}))
  stdout: |
    (False, 'yes', 1, <class 'str'>) (False, 'yes', 1, <class 'str'>)
    ([], 'no', 'global', <class 'str'>)
    (False, 'yes', 1, 'built-in')
    (False, 'yes', 1, <class 'str'>) (False, 'yes', 1, <class 'str'>)
- name: "arguments change the callee that they were being passed to"
  script: |
    def f(a, b=1, *, c=2): return "f", a, b, c
    def g(c, a, b=5): return "g", a, b, c
    class K:
        def __init__(self, a, b=1): self.seen = "first", a, b
    def swap(change):
        if change:
            f.__code__, f.__defaults__ = g.__code__, (6,)
            K.__init__ = lambda self, b, a=3: setattr(self, "seen", ("second", a, b))
        return 0
    code, init = f.__code__, K.__init__
    for call in (lambda n: f(7, a=swap(n)), lambda n: f(swap(n), 8), lambda n: f(7, c=swap(n)), lambda n: K(a=4, b=swap(n)).seen, lambda n: K(swap(n)).seen):
        for change in False, False, True:
            try: print(call(change), end=" ")
            except TypeError as e: print(e, end=" ")
        print()
        f.__code__, f.__defaults__, K.__init__ = code, (1,), init
  stdout: |
    f() got multiple values for argument 'a' f() got multiple values for argument 'a' ('g', 0, 6, 7) 
    ('f', 0, 8, 2) ('f', 0, 8, 2) ('g', 8, 6, 0) 
    ('f', 7, 1, 0) ('f', 7, 1, 0) f() got multiple values for argument 'c' 
    ('first', 4, 0) ('first', 4, 0) ('second', 4, 0) 
    ('first', 0, 1) ('first', 0, 1) ('second', 3, 0) 
- name: "a call through super sees each value that a class attribute is given"
  script: |
    class Base: pass
    class Child(Base):
        def method(self): return super().make()
        @classmethod
        def on_class(cls): return super().make()
    class Callable:
        def __call__(self): return "instance"
    values = [[1].copy, [2].copy, int, Callable(), staticmethod(lambda: "static"), classmethod(lambda cls: "class"), None]
    for first in values:
        seen = []
        for second in values:
            for Base.make in first, second:
                try: result = Child().method(), Child.on_class()
                except TypeError: result = "not callable"
            seen.append(result)
        print(seen)
  stdout: |
    [([1], [1]), ([2], [2]), (0, 0), ('instance', 'instance'), ('static', 'static'), ('class', 'class'), 'not callable']
    [([1], [1]), ([2], [2]), (0, 0), ('instance', 'instance'), ('static', 'static'), ('class', 'class'), 'not callable']
    [([1], [1]), ([2], [2]), (0, 0), ('instance', 'instance'), ('static', 'static'), ('class', 'class'), 'not callable']
    [([1], [1]), ([2], [2]), (0, 0), ('instance', 'instance'), ('static', 'static'), ('class', 'class'), 'not callable']
    [([1], [1]), ([2], [2]), (0, 0), ('instance', 'instance'), ('static', 'static'), ('class', 'class'), 'not callable']
    [([1], [1]), ([2], [2]), (0, 0), ('instance', 'instance'), ('static', 'static'), ('class', 'class'), 'not callable']
    [([1], [1]), ([2], [2]), (0, 0), ('instance', 'instance'), ('static', 'static'), ('class', 'class'), 'not callable']
