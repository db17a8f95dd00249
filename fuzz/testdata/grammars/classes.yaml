# Classes, descriptors and functions that change while a loop uses them. M changes something.
prelude: |
  class Meta(type): pass
  class Chosen(Meta):
   def mro(cls): return [cls, Aside, *type.mro(cls)[1:]]
  class Root: pass
  class Other:
   x = 'other'
   def __set__(self, obj, v): print('inherited set')
  class Aside(Root): pass
  class Field(Root): pass
  class Getter(Root):
   def __get__(self, obj, owner): return 'got'
  class Base(Root, metaclass=Meta):
   x = field = Field()
   def __init__(self, p=0, q=0): self.p = p
   def f(self, p=0): return 'base'
  class Left(Base):
   def __init__(self, p): self.p = p
   def f(self, p=0): return 'left ' + show(super().f(p))
  class Right(Base): y = Getter()
  class Both(Left, Right): pass
  class Custom(Right, metaclass=Chosen): pass
  def show(v): return repr(v) if type(v) in (int, str, bool, type(None)) else type(v).__name__
  def plain(p): return 'plain'
  def named(p, q=1): return 'named'
  def put(owner, name, v): setattr(owner, name, v)
  def drop(owner, name):
   if name in vars(owner): delattr(owner, name)
  field, getter = Base.field, vars(Right)['y']
  objects = a, b, c, d = Base(), Left(1), Both(2), Custom()
  a.x = c.y = d.f = 'own'
frames:
  - text: |
      def main():
       for turn in range(5):
        o = objects[turn % 2 * 2]
        S
      main()
  - text: |
      for turn in range(4):
       for o in objects:
        S
leaves:
  C: [Base, Left, Right, Both, Custom, Aside]
  # CPython misses a new special method of a class that only a custom mro() names.
  D: [Base, Left, Right, Both, Custom]
  O: [a, b, c, d, o, o]
  A: [x, x, y, f, p]
  V: ["N", "turn", field, getter, "lambda self, p=0: N", "property(lambda self: N)", "classmethod(lambda cls, p=0: N)", "staticmethod(lambda p=0: N)"]
  W: ["turn == 1", "turn == 2", "turn == 3", "turn % 2"]
  K: [Field, Getter, Root]
  M: ["put(C, 'A', V)", "put(C, 'A', V)", "drop(C, 'A')", "put(O, 'A', N)", "drop(O, 'A')", "put(O, '__class__', C)", "put(O, '__dict__', {'A': N})",
      "put(K, '__set__', lambda *_: print('set'))", "put(K, '__get__', lambda *_: N)", "put(K, '__delete__', lambda *_: print('deleted'))",
      "drop(K, '__set__')", "drop(K, '__get__')", "put(field, '__class__', K)", "put(getter, '__class__', K)", "put(K, '__bases__', (Other,))",
      "put(Aside, '__bases__', (Other,))", "put(Both, '__bases__', (Right, Left))", "put(Meta, 'A', V)", "drop(Meta, 'A')",
      "put(D, '__init__', lambda self, p=0, q=0: print('init', N))", "drop(D, '__init__')", "put(D, '__new__', lambda cls, p=0, q=0: N)",
      "put(Meta, '__call__', lambda cls, p=0, q=0: N)", "put(D, '__getattr__', lambda self, name: N)", "put(D, '__setattr__', lambda *_: print('setattr'))",
      "put(D, '__getattribute__', lambda self, name: {} if name == '__dict__' else N)", "put(D, '__len__', lambda self: turn)", "drop(D, '__len__')", "put(D, '__add__', lambda *_: N)",
      "put(D, '__radd__', lambda *_: N)", "put(D, '__eq__', lambda *_: N)", "put(D, '__getitem__', lambda *_: N)", "put(D, '__call__', lambda *_: N)",
      "put(plain, '__code__', (lambda q, p=0: N).__code__)", "put(plain, '__code__', (lambda p: N).__code__)", "put(named, '__code__', (lambda q, p: (N + q)).__code__)",
      "put(named, '__defaults__', (N,))", "put(vars(Left).get('__init__', plain), '__code__', (lambda self, p: print(N)).__code__)"]
  E: ["0", "(M if W else 0)", "(M if W else 0)"]
  U: [O.A, O.A, C.A, O.f(E), C.f(O), C(E), C(E), C(p=E), "C(E, q=E)", C(E).A, "len(O)", "not O", "O + O", "O == O", "O[E]", "O(E)", "plain(E)", "named(E)",
      "named(q=1, p=E)", "isinstance(O, C)", "getattr(O, 'A', None)"]
  S: ["print(show(U))", "print(show(U))", "print(show(U), show(U))", "if W: M", "if W: M", "O.A = N", "del O.A", "C.A = turn"]
