# The order of evaluation. Every operand may print, rebind a name, change a shared container or
# suspend, and everything that is done to a Tracer prints. P is an expression that a comprehension may hold.
prelude: |
  made = 0
  def show(v):
   if type(v) is Tracer: return 't%d' % number(v)
   if type(v) in (list, tuple): return type(v).__name__ + '(' + ' '.join([show(i) for i in v]) + ')'
   if type(v) is set: return 'set(' + ' '.join(sorted([show(i) for i in v])) + ')'
   if type(v) is dict: return 'dict' + show(list(v.items()))
   if type(v) is slice: return 'slice' + show((v.start, v.stop, v.step))
   return repr(v) if type(v) in (int, bool, str, type(None)) else type(v).__name__
  def number(v): return object.__getattribute__(v, 'number')
  def t(*event, **named):
   print(show(event), show(named) if named else '')
   return Tracer()
  def traced(name, result):
   def method(*args, **named): return result(t(name, *args, **named))
   return method
  def items(v):
   for i in range(2): yield t('next', v)
  class Tracer:
   def __init__(self):
    global made
    made += 1
    object.__setattr__(self, 'number', made)
   def __getattr__(self, name):
    if name.startswith('_'): raise AttributeError(name)
    return t('getattr', self, name)
   def keys(self): return ['k%d' % (number(t('keys', self)) % 9)]
   def __hash__(self): return number(t('hash', self)) and number(self)
   def __index__(self): return number(t('index', self)) % 2
  for name in 'add radd iadd mul rmul imul mod rmod and rand neg lt gt le ge eq ne getitem setitem delitem setattr delattr call contains enter'.split():
   setattr(Tracer, '__%s__' % name, traced(name, lambda v: v))
  for name in 'repr', 'str', 'format': setattr(Tracer, '__%s__' % name, traced(name, show))
  Tracer.__bool__ = traced('bool', lambda v: number(v) % 2 == 0)
  Tracer.__iter__ = traced('iter', items)
  Tracer.__exit__ = lambda self, kind, *_: t('exit', self, kind is None) is None
  shared, table = [0], {'k0': 0}
  def change():
   v = t('change')
   shared[:], table['k0'] = [number(v)], number(v)
   return v
  def two(p, q=0): return t('two', p, q)
  class Made:
   def __init__(self, p, q=0): t('init', p, q)
   def method(self, p, q=0): return t('method', p, q)
   __setitem__ = __delitem__ = lambda *event: t(*event)
   def __repr__(self): return "made"
  instance = Made(0)
  class pause:
   def __init__(self, v): self.v = v
   def __await__(self): return (yield self.v)
  def drive(g):
   try:
    v = g.send(None)
    for n in range(999): v = g.send(change()) if number(t('paused', v)) % 11 else g.throw(KeyError(n))
   except StopIteration: pass
frames:
  - symbols: {Y: "yield ", R: t, A: t}
    text: |
      def main(a, b, c):
       S
       t(a, b, c)
       yield
      try: drive(main(t(), t(), t()))
      except KeyError: pass
  - symbols: {Y: await pause, R: rebind, A: await pause}
    text: |
      async def main(a, b, c):
       def rebind():
        nonlocal a, b
        a, b = t(), t()
        return t()
       S
       t(a, b, c)
      drive(main(t(), t(), t()))
  - symbols: {Y: t, R: t, A: t}
    text: |
      def main(a, b, c):
       S
       t(a, b, c)
      for turn in range(2): main(t(), t(), t())
  - symbols: {Y: t, R: rebind, A: t}
    text: |
      def rebind():
       global a, b
       a, b = t(), t()
       return t()
      a, b, c = t(), t(), t()
      for turn in range(2):
       S
       t(a, b, c)
leaves:
  V: [a, b, c]
  O: ["+", "*", "%", "&", "<", "==", "and", "or", "in", "not in", "is"]
  E: [a, b, c, a, b, t(N), t(N), change(), R(), "(V := t(N))", "(Y(N))"]
  P: [a, i, t(N), change(), R(), "(A(N))", "(b := t(N))"]
  I: [E, E, shared, "[E, E]"]
  M: [E, E, table, "{'x': E}"]
  F: [t, t, E, E.name, two, Made, instance.method]
  T: [V, V, E.name, "E[E]", "E[E:E]", "E[E, E]", "V[V]", V.name, "shared[E]"]
  S: ["T = E", "T = T = E", "T += E", "T *= E", "T, T = E, E", "T, T, T = E, E, E", "T, *T = I", "(T, T), T = E, E", "t(E)", "t(E)", "t(E)",
      "del E[E], E.name", "assert E, number(t(E))", "E.name: int = E", "E[E]: int", "raise KeyError(number(t(E))) from KeyError(E)",
      "def f(p=E, *, q=E): pass\nt(f.__defaults__, f.__kwdefaults__)", "@E\n@E\ndef f(p=E): pass", "class Sub([E, Made][1], *[E][:0], metaclass=lambda *x, **k: t(k), k=E, **M): pass"]
forms:
  E: ["t(E O E)", "(V + E)", "(V < E)", "(E + V)", "(E < E <= E)", "(V < V < E < V)", "(E if E else E)", "(E and E or E)", "t(not E)", "(-E)",
      "t([E, *I, E])", "t((*I, E))", "t((E, E))", "t((E, E, E))", "t({E, E})", "t({E, *I, E, E})", "t({E: E, E: E})", "t({**M, E: E, E: E})",
      "t({E: E, **M, **M})", "E[E]", "V[E]", "E[E:E]", "E[E:E:E]", "E[E, E]", "E[*I, E]", "E.name", "t((E, E) in E)", "t(E in (E, E))", "t(E in {E, E})",
      "F(E)", "F(E, E)", "F(E, q=E)", "F(q=E, p=E)", "F(*I)", "F(*I, k=E)", "F(E, *I, E)", "F(k=E, *I)", "F(*I, *I, **M)", "F(**M, k=E, x=E, y=E)",
      "F(x=E, **M, **M)", "F(*I, **M)", "t(f'{ E}{ E!r}')", "t(f'{ E!r:{ E and 3}}')", "t(f'{ E:{ E}}-{ E!s:>4}')", "t('%s %r' % (E, E))", "t('%s' % (E,))", "t('%5s%d' % (E, 1))",
      "(Y(E))", "(Y(E))", "(V := E)", "t((lambda p=E, *, q=E: (p, q))())", "t([P for i in t(N) if P])", "t({P: P for i in [t(N), V]})",
      "t({P for i in shared for j in t(N)})", "t(list(t(i, V) for i in t(N)))", "t(min(E, E))", "t(table.get(E, E))", "t(isinstance(E, int))", "t([E, E][E])"]
  S:
    - "if E:\n S\nelif E O E:\n S"
    - "if not (E and E or E < E < E):\n S"
    - "for T in I:\n S\n if E: break\nelse:\n S"
    - "for T, T in [(E, E), E]:\n S"
    - "for i in range(E, E):\n S"
    - "with E as T, E as (T, T):\n S"
    - "try:\n S\nexcept (E, TypeError)[1]:\n S\nfinally:\n S"
    - "match E, E:\n case [Tracer(name=p), q] if E:\n  S\n case _ if E:\n  S"
