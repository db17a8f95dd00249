# The comparisons that a sort makes, and where it leaves the list if one fails.
prelude: |
  state = 1
  def below(n):
   global state
   state = (state * 48271 + 11) % 2147483647
   return state % n
  def noise(n, spread): return [below(spread) for _ in range(n)]
  class Key:
   def __init__(self, value, at): self.value, self.at = value, at
   def __eq__(self, other): return compared(self, other, 1) or self.value == other.value
   def __lt__(self, other): return compared(self, other, 2) or self.value < other.value
  def compared(a, b, how):
   global trail, count
   trail, count = (trail * 1000003 + a.at * 8191 + b.at * 3 + how) % 1000000007, count + 1
   if count == failing: raise KeyError(count)
  def check(values, wrap, fails, **options):
   global trail, count, failing
   trail, count, failing = 0, 0, fails and 1 + below(4 * len(values) + 1)
   keys = [Key(v, at) for at, v in enumerate(values)]
   try: keys.sort(key=wrap, **options)
   finally: print(count, trail, [k.at for k in keys])
  nan = float('nan')
frames:
  - text: |
      state = Z * 1000 + Z
      S
leaves:
  Z: ["0", "1", "2", "3", "5", "8", "17", "31", "33", "63", "64", "65", "127", "128", "below(200)", "below(40)"]
  L: ["noise(Z, 1 + Z)", "noise(Z, 3)", "list(range(Z))", "[Z] * Z", "[nan]", "[nan if below(6) == 0 else below(20) for _ in range(Z)]"]
  W: ["None", "None", "None", "lambda k: (k,)", "lambda k: (k.at % 2, k)", "lambda k: k.value", "lambda k: k.value / 2"]
  B: ["False", "False", "True"]
  S: ["check(L + L, W, B, reverse=B)"]
forms:
  L: ["L + L", "L + L + L", "sorted(L) + sorted(L)", "sorted(L)[::-1]", "[v // 9 for v in L]", "sorted(L) + noise(3, 100)"]
