- name: "multiple inheritance and super"
  script: |
    class A:
        def f(self): return 'A'
        def __init_subclass__(cls, tag=None, **kw): cls.tag = tag
    class B(A, tag=1):
        def f(self): return 'B' + super().f()
    class C(A):
        def f(self): return 'C' + super().f()
    class D(B, C):
        def f(self): return 'D' + super().f()
    print(D().f(), B().f(), [c.__name__ for c in D.__mro__], B.tag, A.__subclasses__())
    try:
        class E(A, B): pass
    except TypeError as e:
        print(e)
  stdout: |
    DBCA BA ['D', 'B', 'C', 'A', 'object'] 1 [<class '__main__.B'>, <class '__main__.C'>]
    Cannot create a consistent method resolution order (MRO) for bases A, B
- name: "metaclasses and descriptors"
  script: |
    class Meta(type):
        @classmethod
        def __prepare__(m, name, bases, **kw): return {'given': 1}
        def __call__(cls, *a): print('call', a); return super().__call__(*a)
        def __instancecheck__(cls, v): return v == 7
    class Field:
        def __set_name__(self, owner, name): self.name = '_' + name
        def __get__(self, o, owner): return self if o is None else getattr(o, self.name)
        def __set__(self, o, v): setattr(o, self.name, v * 2)
    class K(metaclass=Meta):
        x = Field()
        __hidden = given + 1
        def __init__(self, x): self.x = x
        @property
        def y(self): return self.__hidden
        def __getattr__(self, name): return name.upper()
    k = K(4)
    print(k.x, k.y, k.other, vars(k), isinstance(7, K), K.__static_attributes__, K.__firstlineno__)
  stdout: |
    call (4,)
    8 2 OTHER {'_x': 8} True ('x',) 10
- name: "caches notice changes"
  script: |
    class P:
        def f(self): return 1
    class Q(P): pass
    class R:
        def f(self): return 5
    q = Q()
    def read(): return q.f()
    for change in (lambda: 0, lambda: setattr(P, 'f', lambda s: 2), lambda: setattr(Q, 'f', lambda s: 3), lambda: setattr(q, 'f', lambda: 4),
                   lambda: q.__dict__.clear(), lambda: setattr(q, '__class__', R), lambda: setattr(R, 'f', property(lambda s: lambda: 6))):
        change()
        print(read(), read())
    def size(): return len('ab'), min(2, 1), range(2)
    print(size())
    len = min = range = lambda *a: 'mine'
    print(size())
    del len, min, range
    print(size())
  stdout: |
    1 1
    2 2
    3 3
    4 4
    3 3
    5 5
    6 6
    (2, 1, range(0, 2))
    ('mine', 'mine', 'mine')
    (2, 1, range(0, 2))
- name: "slots"
  script: |
    class S:
        __slots__ = ('a', '__b')
    s = S(); s.a = 1
    for action in lambda: s._S__b, lambda: setattr(s, 'c', 1), lambda: s.__dict__:
        try: action()
        except AttributeError as e: print(e)
  stdout: |
    'S' object has no attribute '_S__b'
    'S' object has no attribute 'c' and no __dict__ for setting new attributes
    'S' object has no attribute '__dict__'
- name: "operators and their reflections"
  script: |
    class L:
        def __add__(s, o): return NotImplemented if o == 0 else 'add'
        def __radd__(s, o): return 'radd'
        def __rmul__(s, o): return 'rmul'
        def __lt__(s, o): return 'lt'
        def __imatmul__(s, o): return 'imatmul'
    class M(L):
        def __radd__(s, o): return 'sub first'
    x = L(); x @= 1
    print(L() + 1, 1 + L(), L() + M(), [1] + L(), 'a' * L(), 1 > L(), x)
    for source in 'L() + 0', '[1] + (2,)', '"a" * 1.5', '1 < "a"', '-L()', '2 ** L()', '"a" + 1':
        try: eval(source)
        except TypeError as e: print(e)
  stdout: |
    add radd sub first radd rmul lt imatmul
    unsupported operand type(s) for +: 'L' and 'int'
    can only concatenate list (not "tuple") to list
    can't multiply sequence by non-int of type 'float'
    '<' not supported between instances of 'int' and 'str'
    bad operand type for unary -: 'L'
    unsupported operand type(s) for ** or pow(): 'int' and 'L'
    can only concatenate str (not "int") to str
- name: "subclasses of built-in types"
  script: |
    class I(int):
        def __repr__(s): return f'I({int(s)})'
    class T(tuple): pass
    class D(dict):
        def __missing__(s, k): return k * 2
    class E(Exception):
        def __init__(s, a): super().__init__(a, 1); s.a = a
    i = I(5); i.note = 'n'
    print(i, i + 1, i.note, T('ab') + (1,), D(a=1)['zz'], repr(E(2)), {I(1): 1}[1], type(T()[:]))
  stdout: |
    I(5) 6 n ('a', 'b', 1) zzzz E(2, 1) 1 <class 'tuple'>
- name: "type parameters"
  script: |
    def first[T: int, *Ts, **P](a: T, b=2) -> T: return a
    class Box[T = str]:
        def get(self) -> T: ...
    type Pair[K] = tuple[K, Later]
    Later = int
    print(first.__type_params__, first.__type_params__[0].__bound__, first(1), first.__defaults__, Box[int], Box.__orig_bases__, Pair.__value__, Pair[str])
  stdout: |
    (T, Ts, P) <class 'int'> 1 (2,) __main__.Box[int] (typing.Generic[T],) tuple[K, int] Pair[str]
