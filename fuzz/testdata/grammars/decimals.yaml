# The results and the flags of decimal's operations, on either side of the sizes at which it changes its arithmetic.
prelude: |
  import decimal, fractions, math
  from decimal import Decimal
  state = 1
  def below(n):
   global state
   state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
   return (state >> 24) % n
  def pick(*choices): return choices[below(len(choices))]
  def digits(n):
   alphabet = pick('0123456789', '0123456789', '09', '0005', '9', '01', '49')
   return ''.join([pick(*alphabet) for _ in range(n)])
  def number(size, reach):
   return Decimal(f"{pick('', '', '-')}{1 + below(9)}{digits(below(size))}e{below(2 * reach + 1) - reach}")
  def edge(): return Decimal(f"{pick('', '-')}{pick(2**63, 2**64, 2**127, 2**128, 2**256, 10**19, 10**38, 10**39, 10**256) + below(3) - 1}e-{below(40)}")
  def modest(): return number(12, 0).scaleb(-below(14), decimal.Context())
  def setting():
   reach = pick(9, 60, 999999, 999999, decimal.MAX_EMAX)
   return decimal.Context(
    pick(1, 2, 7, 19, 20, 28, 28, 28, 37, 38, 39, 80, 300, 700), pick(*[m for m in sorted(dir(decimal)) if m.startswith('ROUND_')]),
    -reach, reach, below(2), below(4) == 0, [], pick([], [], [], [decimal.InvalidOperation, decimal.Inexact, decimal.Underflow]))
  def show(compute, *operands):
   with decimal.localcontext(setting()) as c:
    try: print(operands, repr(compute(*operands)))
    finally: print(c)
  def nearest(compute):
   "CPython rounds a fractional power that is nearly exact correctly only in the modes that go to the nearest."
   def rounded(*operands):
    decimal.getcontext().rounding = decimal.ROUND_HALF_EVEN
    return compute(*operands)
   return rounded
frames:
  - text: |
      state = sum(map(ord, "W W W W W W W W W W W W")) * 1000 + sum(map(ord, "W W W"))
      S
leaves:
  W: ["a", "bc", "def", "ghij", "klmnop", "qrstuvwx", "yz", "0", "12345"]
  D: ["number(4, 3)", "number(4, 3)", "number(12, 9)", "number(22, 20)", "number(30, 30)", "number(45, 70)", "number(90, 9)", "number(800, 300)",
      "edge()", "edge()", "modest()", "Decimal(digits(1 + below(30)))", "Decimal(f'{pick(0, -0.0, 1, 10)}e{below(90) - 45}')",
      "Decimal(pick('inf', '-inf', 'nan', '-nan12', 'snan', 'snan' + digits(30)))"]
  F: ["number(5, 1000000)", "number(1, 999999999999999990)"]
  X: ["D", "D", "D", "D", "D", "F"]
  Y: ["X", "X", "X", "below(20) - 9", "7 ** below(90)"]
  O: ["+", "-", "*", "/", "/", "//", "%", "<", "==", ">="]
  U: [adjusted, as_tuple, copy_abs, copy_negate, exp, is_normal, is_subnormal, ln, log10, logb, logical_invert, next_minus, next_plus, normalize,
      number_class, sqrt, to_eng_string, to_integral_exact, to_integral_value, __abs__, __neg__, __pos__, __float__, __bool__, __reduce__]
  B: [compare, compare_signal, compare_total, compare_total_mag, copy_sign, logical_and, logical_or, logical_xor, max, max_mag, min, min_mag,
      next_toward, quantize, quantize, remainder_near, rotate, same_quantum, scaleb, shift, __divmod__]
  I: [int, round, math.floor, math.ceil, Decimal.as_integer_ratio]
  A: ["", "", "", "<", "^", "=", "*>", "0=", "é^"]
  G: ["", "", "+", " ", "z", "-z"]
  L: ["", "", "9", "012", "30"]
  P: ["", ".0", ".1", ".2", ".2", ".7", ".45", ",", ",.2"]
  T: ["", "e", "\\x45", "f", "f", "\\x46", "g", "\\x47", "n", "%"]
  C: ["1", "0", "00", "25", "9" , ".", ".", "e", "\\x45", "-", "+", "_", " ", "", "", "", "٣", "nan", "s", "Inf", "inity", "999999999999999999"]
  S:
    - 'show(lambda a, b: a O b, X, Y)'
    - 'show(lambda a, b: a O b, Y, X)'
    - 'show(lambda a, b: a O b, D, D)'
    - 'show(lambda a, b: a * b / b, D, D)'
    - 'show(Decimal.U, X)'
    - 'show(Decimal.B, X, Y)'
    - 'show(Decimal.fma, X, Y, Y)'
    - 'show(lambda a: (a * a).sqrt(), D)'
    - 'show(round, X, below(30) - 9)'
    - 'show(I, D)'
    - 'show(lambda a: a.is_nan() or hash(a), X)'
    - 'show(lambda a, b: (a < b, a == b, Decimal(b)), D, float(number(17, 320)))'
    - 'show(lambda a, b: (a < b, a == b), modest(), fractions.Fraction(modest()))'
    - 'show(format, D, "".join(["A", "G", "L", "P", "T"]))'
    - 'show(Decimal, "".join(["C", "C", "C", "C"]))'
    - 'show(lambda a: decimal.getcontext().create_decimal(a), pick(str(X), "".join(["C", "C", "C"])))'
    - 'show(pow, modest(), pick(below(80) - 30, (-7) ** below(12)))'
    - 'show(nearest(pow), D, pick(modest(), Y))'
    - 'show(pow, Decimal(7 ** below(60)), below(99), 3 ** below(30))'
