- name: "decimal's money arithmetic"
  script: |
    from decimal import *
    price, rate, cent = Decimal("19.99"), Decimal("0.0825"), Decimal("0.01")
    print(price * 3, price / 3, price // rate, price % rate, -price, sum([price] * 7), price / 3 * (rate / 7))
    print([(Decimal("-2.665")).quantize(cent, mode) for mode in (ROUND_UP, ROUND_DOWN, ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN, ROUND_05UP)])
    print((1 + rate / 12) ** 360, (1 + rate) ** -30, price.sqrt(), price.ln(), price.log10(), rate.exp(), price ** rate)
    print(Decimal("-0.0000051001") ** 13, Context(20).power(Decimal("-0.0000051001"), 13))
    print(f"{price * 10**6:,.2f}|{price:*^+12.1e}|{-rate:z.0f}|{rate:.1%}|{price * 1000:012,}|{price * 1000:0=12,}|{Decimal('-inf'):012}")
    print(round(price), round(price, 1), int(-price), float(price), price.as_integer_ratio(), price.as_tuple(), Decimal(0.1))
    print(hash(Decimal("2.50")) == hash(2.5), hash(Decimal("-1E+30")) == hash(-10**30), {Decimal("1.0"): "a"}[1])
    print(getcontext())
  stdout: |
    59.97 6.663333333333333333333333333 242 0.0250 -19.99 139.93 0.07853214285714285714285714288
    [Decimal('-2.67'), Decimal('-2.66'), Decimal('-2.66'), Decimal('-2.67'), Decimal('-2.67'), Decimal('-2.66'), Decimal('-2.66'), Decimal('-2.66')]
    11.78150562088839423547394821 0.09271774258434098122606048486 4.471017781221631419961342300 2.995232148512308695515951626 1.300812794118116939414047671 1.085998673439056551631538068 1.280315654045038364208842767
    -1.579512221821838506250003194E-69 -1.5795122218218385062E-69
    19,990,000.00|**+2.0e+1***|0|8.2%|0,019,990.00|00019,990.00|   -Infinity
    20 20.0 -19 19.99 (1999, 100) DecimalTuple(sign=0, digits=(1, 9, 9, 9), exponent=-2) 0.1000000000000000055511151231257827021181583404541015625
    True True a
    Context(prec=28, rounding=ROUND_HALF_EVEN, Emin=-999999, Emax=999999, capitals=1, clamp=0, flags=[Inexact, FloatOperation, Rounded], traps=[InvalidOperation, DivisionByZero, Overflow])
- name: "decimal's contexts and signals"
  script: |
    import collections.abc, contextvars, copy, pickle, threading
    from decimal import *

    def show(work):
        try:
            print(repr(work()))
        except Exception as error:
            print(repr(error))

    c = Context(5, traps=[Inexact, DivisionByZero, InvalidOperation])
    for work in [
        lambda: c.divide(1, 3), lambda: c.divide(0, 0), lambda: c.divmod(1, 0), lambda: c.divide_int(10**9, 1), lambda: c.create_decimal(" 1"),
        lambda: c, lambda: c.flags, lambda: c.flags[int], lambda: c.flags == c.traps, lambda: c.add(1, 1.5),
        lambda: isinstance(c.traps, collections.abc.MutableMapping), lambda: c.traps.update({Inexact: 0}) or c.divide(1, 3),
        lambda: pickle.loads(pickle.dumps([c, Decimal("-1.50")])), lambda: copy.deepcopy(c).prec, lambda: setattr(c, "prec", 0),
        lambda: setattr(c, "flags", {}), lambda: delattr(c, "clamp"), lambda: Context(rounding="up"), lambda: Decimal(1) < 1j,
        lambda: Decimal(" ١_0.5e1\n"), lambda: Decimal("1e9999999999999999999"), lambda: Decimal((1, [0, 7], "N")), lambda: format(Decimal(1), "<05"),
    ]:
        show(work)
    with localcontext(prec=3) as inner:
        thread = threading.Thread(target=lambda: print(getcontext().prec))
        thread.start()
        thread.join()
        contextvars.copy_context().run(setcontext, BasicContext)
        print(getcontext() is inner, Decimal(2) / 3)
    print(getcontext().prec)

    class Money(Decimal):
        def __new__(cls, value, unit="EUR"):
            self = super().__new__(cls, value)
            self.unit = unit
            return self

    print(Money("1.5", "USD").unit, type(Money(1) + 1), type(Money.from_float(0.5)), Money(2) > Decimal(1))
  stdout: |
    Inexact([<class 'decimal.Inexact'>])
    InvalidOperation([<class 'decimal.DivisionUndefined'>])
    InvalidOperation([<class 'decimal.InvalidOperation'>, <class 'decimal.DivisionByZero'>])
    InvalidOperation([<class 'decimal.DivisionImpossible'>])
    InvalidOperation([<class 'decimal.ConversionSyntax'>])
    Context(prec=5, rounding=ROUND_HALF_EVEN, Emin=-999999, Emax=999999, capitals=1, clamp=0, flags=[InvalidOperation, DivisionByZero, Inexact, Rounded], traps=[InvalidOperation, DivisionByZero, Inexact])
    {<class 'decimal.InvalidOperation'>:True, <class 'decimal.FloatOperation'>:False, <class 'decimal.DivisionByZero'>:True, <class 'decimal.Overflow'>:False, <class 'decimal.Underflow'>:False, <class 'decimal.Subnormal'>:False, <class 'decimal.Inexact'>:True, <class 'decimal.Rounded'>:True, <class 'decimal.Clamped'>:False}
    KeyError('valid values for signals are:\n  [InvalidOperation, FloatOperation, DivisionByZero,\n   Overflow, Underflow, Subnormal, Inexact, Rounded,\n   Clamped]')
    False
    TypeError('conversion from float to Decimal is not supported')
    True
    Decimal('0.33333')
    [Context(prec=5, rounding=ROUND_HALF_EVEN, Emin=-999999, Emax=999999, capitals=1, clamp=0, flags=[InvalidOperation, DivisionByZero, Inexact, Rounded], traps=[InvalidOperation, DivisionByZero]), Decimal('-1.50')]
    5
    ValueError('valid range for prec is [1, MAX_PREC]')
    KeyError('invalid signal dict')
    AttributeError('context attributes cannot be deleted')
    TypeError('valid values for rounding are:\n  [ROUND_CEILING, ROUND_FLOOR, ROUND_UP, ROUND_DOWN,\n   ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN,\n   ROUND_05UP]')
    TypeError("'<' not supported between instances of 'decimal.Decimal' and 'complex'")
    Decimal('105')
    InvalidOperation([<class 'decimal.InvalidOperation'>])
    Decimal('-sNaN7')
    ValueError('invalid format string')
    28
    True 0.667
    28
    USD <class 'decimal.Decimal'> <class '__main__.Money'> True
- name: "decimal's highest precision costs nothing while results are short"
  script: |
    from decimal import *
    setcontext(Context(MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX))
    far = Decimal("1E+999999999999")
    print(Decimal(1) / 8, Decimal(2) ** 200, Decimal("6.25").sqrt(), far * far, far > 1, hash(far), float(far), round(1 / far), far.log10())
  stdout: |
    0.125 1606938044258990275541962092341162602522202993782792835301376 2.5 1E+1999999999998 True 1006705535901785932 inf 0 999999999999
- name: "decimal refuses a result that no integer could hold"
  differs: CPython would try, and its MemoryError names no limit.
  script: |
    from decimal import *
    setcontext(Context(MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX))
    far, two = Decimal("1E+999999999999999"), Decimal(2)
    for work in [lambda: two / 3, two.sqrt, two.exp, two.ln, two.next_plus, lambda: two ** 10**17, lambda: far + 1, lambda: int(far)]:
        try:
            work()
        except MemoryError as error:
            print(error)
  stdout: |
    result exceeds the integer limit of 1073741824 bits
    result exceeds the integer limit of 1073741824 bits
    result exceeds the integer limit of 1073741824 bits
    result exceeds the integer limit of 1073741824 bits
    result exceeds the integer limit of 1073741824 bits
    result exceeds the integer limit of 1073741824 bits
    result exceeds the integer limit of 1073741824 bits
    result exceeds the integer limit of 1073741824 bits
- name: "three-argument pow asks the built-in types of its exponent and its modulus"
  script: |
    from decimal import Decimal

    class Plain(Decimal):
        pass

    class Reflected(Decimal):
        def __rpow__(self, base, modulus=None):
            return "asked"

    class Real(float):
        def __pow__(self, exponent, modulus=None):
            return NotImplemented

    class Whole(int):
        def __pow__(self, exponent, modulus=None):
            return NotImplemented

    for operands in [
        (2, Decimal(3), 5), (2, 3, Decimal(5)), (2, Plain(3), 5), (2, Reflected(3), 5), (2, 3, Reflected(5)), (2, Reflected(3), Decimal(5)),
        (2, Decimal(3), 5.0), ("2", Decimal(3), 5), (2, 1j, 5), (2, 3, 1j), ("2", 1j, 5), (1j, "3", 5), (2, 3.0, 5), (2, Real(3), 5), (Whole(2), 3, 5),
    ]:
        try:
            print(repr(pow(*operands)))
        except (TypeError, ValueError) as error:
            print(repr(error))
  stdout: |
    Decimal('3')
    Decimal('3')
    Decimal('3')
    TypeError("unsupported operand type(s) for ** or pow(): 'int', 'Reflected', 'int'")
    TypeError("unsupported operand type(s) for ** or pow(): 'int', 'int', 'Reflected'")
    Decimal('3')
    TypeError('pow() 3rd argument not allowed unless all arguments are integers')
    TypeError("unsupported operand type(s) for ** or pow(): 'str', 'decimal.Decimal', 'int'")
    ValueError('complex modulo')
    ValueError('complex modulo')
    TypeError("unsupported operand type(s) for ** or pow(): 'str', 'complex', 'int'")
    TypeError("unsupported operand type(s) for ** or pow(): 'complex', 'str', 'int'")
    TypeError('pow() 3rd argument not allowed unless all arguments are integers')
    TypeError("unsupported operand type(s) for ** or pow(): 'int', 'Real', 'int'")
    3
- name: "decimal's powers that underflow, in the modes that round away from zero"
  script: |
    from decimal import *

    for mode in ROUND_UP, ROUND_FLOOR:
        for base, sign in ("-0.2", 1), ("0.999", 1), ("1.01", -1), ("-10", -1), ("1E-11", 1):
            results = []
            for exponent in 1, 9, 11, 99, 101, 9999, 10001, 999999, 1000001:
                c = Context(3, mode, Emin=-5)
                results.append(f"{c.power(Decimal(base), sign * exponent)}{'!' * c.flags[Clamped]}")
            print(*results)
  stdout: |
    -0.2 -6E-7 -1E-7 -0E-7! -0E-7! -0E-7! -1E-7 -1E-7 -1E-7
    0.999 0.992 0.990 0.906 0.904 0.0000453 0.0000452 0E-7! 1E-7
    0.991 0.915 0.897 0.374 0.367 0E-7! 0E-7! 0E-7! 1E-7
    -0.1 -1E-7 -1E-7 -0E-7! -1E-7 -1E-7 -1E-7 -1E-7 -1E-7
    1E-7 0E-7! 1E-7 1E-7 1E-7 1E-7 1E-7 1E-7 1E-7
    -0.2 -6E-7 -1E-7 -0E-7! -0E-7! -0E-7! -1E-7 -1E-7 -1E-7
    0.999 0.991 0.989 0.905 0.903 0.0000452 0.0000451 0E-7! 0E-7!
    0.990 0.914 0.896 0.373 0.366 0E-7! 0E-7! 0E-7! 0E-7!
    -0.1 -1E-7 -1E-7 -0E-7! -1E-7 -1E-7 -1E-7 -1E-7 -1E-7
    0E-7! 0E-7! 0E-7! 0E-7! 0E-7! 0E-7! 0E-7! 0E-7! 0E-7!
- name: "a decimal context takes no other attributes"
  script: |
    from decimal import Context

    class Named(Context):
        pass

    for c in Context(), Named():
        try:
            c.prec, c.precision = 5, 6
            print(c.prec, vars(c))
        except AttributeError as error:
            print(c.prec, error)
  stdout: |
    5 'decimal.Context' object has no attribute 'precision'
    5 {'precision': 6}
- name: "decimal refuses a text that no str could hold"
  differs: CPython would try, and its MemoryError names no limit.
  script: |
    from decimal import Decimal
    for text in "1E+999999999999999", "1E-999999999999999":
        try:
            format(Decimal(text), "f")
        except MemoryError as error:
            print(str(error).partition(" of ")[0])
  stdout: |
    text exceeds the limit
    text exceeds the limit
