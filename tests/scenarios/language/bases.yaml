- name: "new bases change lookups in subclasses and at warm call sites"
  script: |
    class A:
        def who(self): return "A"
        def __len__(self): return 1
    class B:
        def who(self): return "B"
    class C(A):
        def who(self): return "C" + super().who()
    class D(C): pass
    d = D()
    def look(): return [d.who() for _ in range(50)][-1], hasattr(d, "__len__"), isinstance(d, A), issubclass(D, B)
    print(look(), len(d))
    C.__bases__ = (B,)
    print(look(), [c.__name__ for c in D.__mro__], C.__base__.__name__)
    print(A.__subclasses__(), B.__subclasses__())
    B.who = lambda self: "later"
    print(look())
  stdout: |
    ('CA', True, True, False) 1
    ('CB', False, False, True) ['D', 'C', 'B', 'object'] B
    [] [<class '__main__.C'>]
    ('Clater', False, False, True)
- name: "a mixin is added to and removed from __bases__"
  script: |
    class Base: pass
    class Mixin:
        def __add__(self, other): return other
    class C(Base): pass
    C.__bases__ += (Mixin,)
    print(C() + 2, [c.__name__ for c in C.__mro__])
    C.__bases__ = C.__bases__[:1]
    try: C() + 2
    except TypeError as e: print(e)
  stdout: |
    2 ['C', 'Base', 'Mixin', 'object']
    unsupported operand type(s) for +: 'C' and 'int'
- name: "new bases reach the bottom of a diamond"
  script: |
    class Old: pass
    class New: pass
    class Top(Old): pass
    class Left(Top): pass
    class Right(Top): pass
    class Bottom(Left, Right): pass
    Top.__bases__ = (New,)
    print([c.__name__ for c in Bottom.__mro__])
  stdout: |
    ['Bottom', 'Left', 'Right', 'Top', 'New', 'object']
- name: "bases with the same slots or the same built-in base are exchanged"
  script: |
    class P: __slots__ = ("x",)
    class Q: __slots__ = ("x",)
    class R(P): __slots__ = ()
    r = R(); r.x = 1
    R.__bases__ = (Q,)
    print(r.x, isinstance(r, Q))
    class E1(ValueError): pass
    class E2(ValueError): pass
    class E(E1): pass
    E.__bases__ = (E2,)
    try: raise E(1)
    except E1: print("old")
    except E2: print("new")
    class L1(list): pass
    class L2(list):
        def first(self): return self[0]
    class L(L1): pass
    items = L([7])
    L.__bases__ = (L2,)
    print(items.first())
  stdout: |
    1 True
    new
    7
- name: "an assignment to __bases__ that fails changes nothing"
  script: |
    class A: pass
    class B: pass
    class C(A): pass
    class D(B, C): pass
    class Items(list): pass
    for bases in [(), [B], (1,), (C,), (D,), (A, A), (B,), (object, A), (Items,), (bool,)]:
        try: C.__bases__ = bases
        except TypeError: print("refused", [c.__name__ for c in D.__mro__], A.__subclasses__(), B.__subclasses__())
  stdout: |
    refused ['D', 'B', 'C', 'A', 'object'] [<class '__main__.C'>] [<class '__main__.D'>]
    refused ['D', 'B', 'C', 'A', 'object'] [<class '__main__.C'>] [<class '__main__.D'>]
    refused ['D', 'B', 'C', 'A', 'object'] [<class '__main__.C'>] [<class '__main__.D'>]
    refused ['D', 'B', 'C', 'A', 'object'] [<class '__main__.C'>] [<class '__main__.D'>]
    refused ['D', 'B', 'C', 'A', 'object'] [<class '__main__.C'>] [<class '__main__.D'>]
    refused ['D', 'B', 'C', 'A', 'object'] [<class '__main__.C'>] [<class '__main__.D'>]
    refused ['D', 'B', 'C', 'A', 'object'] [<class '__main__.C'>] [<class '__main__.D'>]
    refused ['D', 'B', 'C', 'A', 'object'] [<class '__main__.C'>] [<class '__main__.D'>]
    refused ['D', 'B', 'C', 'A', 'object'] [<class '__main__.C'>] [<class '__main__.D'>]
    refused ['D', 'B', 'C', 'A', 'object'] [<class '__main__.C'>] [<class '__main__.D'>]
- name: "mro() reorders, and is asked again when the bases change"
  script: |
    asked = []
    class Reversed(type):
        def mro(cls):
            asked.append((cls.__name__, [c.__name__ for c in cls.__bases__]))
            first, *middle, last = super().mro()
            return [first, *reversed(middle), last]
    class A: name = "A"
    class B: name = "B"
    class C(A, B, metaclass=Reversed): pass
    class D(C): pass
    print(C.name, D.name)
    C.__bases__ = (B, A)
    print(C.name, D.name, asked)
  stdout: |
    B A
    A B [('C', ['A', 'B']), ('D', ['C']), ('C', ['B', 'A']), ('D', ['C'])]
- name: "mro() adopts a class that is no base, and sees it change"
  script: |
    class Guest:
        value = 1
    class Adopting(type):
        def mro(cls): return [cls, Guest, *super().mro()[1:]] if cls.__name__ == "C" else super().mro()
    class C(metaclass=Adopting): pass
    class D(C): pass
    def look(): return [(C.value, C().value, D().value) for _ in range(50)][-1]
    print(look(), isinstance(C(), Guest), Guest.__subclasses__())
    Guest.value = 2
    print(look())
    del Guest.value
    print(hasattr(D(), "value"))
  stdout: |
    (1, 1, 1) True []
    (2, 2, 2)
    False
- name: "an mro() that raises leaves the old bases"
  script: |
    class Picky(type):
        def mro(cls):
            order = super().mro()
            if cls.__name__ == "D" and B in order: raise LookupError("not B")
            return order
    class A: pass
    class B: pass
    class C(A, metaclass=Picky): pass
    class D(C): pass
    try: C.__bases__ = (B,)
    except LookupError as e: print(e, C.__bases__, C.__mro__, D.__mro__, B.__subclasses__())
  stdout: |
    not B (<class '__main__.A'>,) (<class '__main__.C'>, <class '__main__.A'>, <class 'object'>) (<class '__main__.D'>, <class '__main__.C'>, <class '__main__.A'>, <class 'object'>) []
