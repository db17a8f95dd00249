# When generators that are dropped half way clean up. G is an iterator of numbers.
prelude: |
  from itertools import chain, islice, takewhile
  kept = []
  def rows(name):
   try:
    for i in range(4): yield i
   finally: print('closed', name)
  def relay(name):
   for i in rows(name): yield i
  def delegate(name): yield from rows(name)
  def holding(name):
   inner = rows(name)
   yield next(inner)
   yield from inner
  def failing(name):
   try:
    for x in enumerate(relay(name)): 1 / 0
   except ZeroDivisionError: print('handled')
  def first(v): return next(v, None)
  def keep(v):
   kept.append(v)
   return v
  class Table:
   def __init__(self, name): self.name = name
   def __iter__(self): yield from rows(self.name)
   def rows(self, name): yield from rows(name)
  table = Table(0)
frames:
  - text: |
      def main():
       a = rows(N)
       b = relay(N)
       S
      for turn in range(2):
       main()
       print('returned')
       for g in kept: print(list(g))
  - text: |
      def main():
       a = holding(N)
       b = rows(N)
       yield
       S
       yield
      for turn in range(2):
       for _ in main(): print('yielded')
       print('returned')
       for g in kept: print(list(g))
leaves:
  V: [a, b]
  G: [rows(N), rows(N), relay(N), delegate(N), holding(N), table.rows(N), rows(name=N), V, V]
  T: [rows(N), "islice(relay(N), 9)", "(x + 1 for x in delegate(N))", keep(rows(N))]
  K: [G, G, G, G, G, keep(G)]
  S: ["print(next(K, None), 'next')", "print(any(K), 'any')", "print(1 in K, 'in')", "V = iter(G)\nprint('assigned')", "print(sum(x for _, x in zip(range(2), K)))",
      "print([x for _, x in zip(range(2), K)])", "print(max(takewhile(lambda x: x < 2, K), default=0))", "print(next(V, None))", "V.close()", "print(first(T), 'first')", "print(V.send(None))"]
forms:
  G: ["map(abs, G)", "filter(None, G)", "iter(G)", "(x + 1 for x in G)", "chain(G, [7])", "map(sum, enumerate(G))", "islice(G, 9)"]
  S:
    - "for x in K:\n S\n break\nprint('left')"
    - "for x in Table(N):\n S\n if x: break\nprint('left')"
    - "for x in K:\n if x == 1: return\nelse:\n S"
    - "failing(N)"
    - "try:\n for x in K: 1 / 0\nexcept ZeroDivisionError: print('handled')"
