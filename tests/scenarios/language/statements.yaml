- name: "binding arguments"
  script: |
    def f(a, b=2, /, c=3, *rest, d, e=5, **more): return a, b, c, rest, d, e, more
    def g(x, y, z, *, key): pass
    print(f(1, d=4), f(1, 2, 3, 4, d=0, a=9), f(*'ab', **{'d': 1}))
    for call in ('f()', 'f(1)', 'g()', 'g(1, 2, 3, 4, key=1)', 'g(1, x=1)', 'g(1, 2, 3, kez=1)', 'g(*1)', 'g(**1)', 'g(x=1, **{"x": 2})', '(lambda a, /: 0)(a=1)', 'len()', 'sorted([], 1)'):
        try: eval(call)
        except TypeError as e: print(e)
  stdout: |
    (1, 2, 3, (), 4, 5, {}) (1, 2, 3, (4,), 0, 5, {'a': 9}) ('a', 'b', 3, (), 1, 5, {})
    f() missing 1 required positional argument: 'a'
    f() missing 1 required keyword-only argument: 'd'
    g() missing 3 required positional arguments: 'x', 'y', and 'z'
    g() takes 3 positional arguments but 4 positional arguments (and 1 keyword-only argument) were given
    g() got multiple values for argument 'x'
    g() got an unexpected keyword argument 'kez'. Did you mean 'key'?
    __main__.g() argument after * must be an iterable, not int
    __main__.g() argument after ** must be a mapping, not int
    __main__.g() got multiple values for keyword argument 'x'
    <lambda>() got some positional-only arguments passed as keyword arguments: 'a'
    len() takes exactly one argument (0 given)
    sorted expected 1 argument, got 2
- name: "scopes"
  script: |
    def counter():
        n = 0
        def bump():
            nonlocal n
            n += 1
            return n
        return bump
    c = counter(); x = 'outer'
    print(c(), c(), [f() for f in [lambda: i for i in range(3)]], [x for x in 'ab'], x, [y := 5, y], c.__closure__[0].cell_contents)
    def early():
        print(v)
        v = 1
    try: early()
    except UnboundLocalError as e: print(e)
    def snapshot(a):
        b = 2
        exec('b = 3')
        return locals()
    print(snapshot(1), eval('p + q', {'p': 1}, {'q': 2}))
  stdout: |
    1 2 [2, 2, 2] ['a', 'b'] outer [5, 5] 2
    cannot access local variable 'v' where it is not associated with a value
    {'a': 1, 'b': 2} 3
- name: "structural matching"
  script: |
    class Point:
        __match_args__ = ('x', 'y')
        def __init__(s, x, y): s.x, s.y = x, y
    for v in 0, 'a', None, [1, 2, 3], (1,), {'k': 1, 'z': 2}, Point(0, 4), Point(1, 1), 2.5:
        match v:
            case 0 | None: print('nothing')
            case str(s): print('str', s)
            case [a, *mid, b]: print(a, mid, b)
            case {'k': k, **rest}: print(k, rest)
            case Point(0, y=y): print('axis', y)
            case Point(x, y) if x == y: print('diagonal')
            case (_,) as one: print(one)
            case _: print('other')
  stdout: |
    nothing
    str a
    nothing
    1 [2] 3
    (1,)
    1 {'z': 2}
    axis 4
    diagonal
    other
- name: "finally and loops"
  script: |
    def f():
        for i in range(3):
            try:
                if i == 0: continue
                if i == 1: raise KeyError
                return 'returned'
            except KeyError:
                print('caught')
            finally:
                print('finally', i)
    def g():
        try: raise ValueError
        finally: return 'swallowed'
    print(f(), g())
  stdout: |
    finally 0
    caught
    finally 1
    finally 2
    returned swallowed
- name: "exception groups"
  script: |
    try:
        try:
            raise ExceptionGroup('g', [ValueError(1), TypeError(2), ExceptionGroup('n', [KeyError(3), ValueError(4)])])
        except* ValueError as e: print(repr(e))
        except* KeyError: raise
        except* TypeError: raise OSError('new')
    except BaseException as e:
        print(repr(e))
    try: raise KeyError(1)
    except* KeyError as e: print(repr(e))
  stdout: |
    ExceptionGroup('g', [ValueError(1), ExceptionGroup('n', [ValueError(4)])])
    ExceptionGroup('', [OSError('new'), ExceptionGroup('g', [ExceptionGroup('n', [KeyError(3)])])])
    ExceptionGroup('', (KeyError(1),))
- name: "integers past 64 bits"
  script: |
    m = 2**63
    print(m - 1 + 1, -m // -1, -(-m), (m - 1) * (m - 1), 1 << 64, -7 // 2, -7 % 3, 7 % -3, divmod(-m * 3, 7), (m * m) >> 65, ~m, 10**20 / 3, hash(m), hash(-1), hash(1.5), 2**53 + 1 == float(2**53))
  stdout: |
    9223372036854775808 9223372036854775808 9223372036854775808 85070591730234615847396907784232501249 18446744073709551616 -4 2 -2 (-3952873730080618204, 4) 2305843009213693952 -9223372036854775809 3.333333333333333e+19 4 -2 1152921504606846977 False
- name: "order of sets of numbers"
  script: |
    print({5, 1, 100, 8, 16}, set(range(0, 200, 17)), {(1, 2), (2, 1), (0, 0)}, {0.5, -1, 2**70}, {8, 16, 24, 0, 32} & {32, 8}, {x * x for x in range(12)})
  stdout: |
    {16, 1, 100, 5, 8} {0, 34, 68, 102, 136, 170, 17, 51, 85, 119, 153, 187} {(1, 2), (2, 1), (0, 0)} {0.5, 1180591620717411303424, -1} {32, 8} {0, 1, 64, 121, 4, 36, 100, 9, 16, 49, 81, 25}
- name: "finalisers run before the next output"
  script: |
    class Noisy:
        def __init__(self, name): self.name = name
        def __del__(self): print('gone', self.name)
    def use():
        local = Noisy('local')
    use()
    print('after the call')
    a = Noisy('first')
    a = Noisy('second')
    print('rebound')
  stdout: |
    gone local
    after the call
    gone first
    rebound
    gone second
- name: "a coroutine that is never awaited"
  script: |
    import warnings
    async def job(): pass
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter('always')
        job()
    print(caught[0].message)
  stdout: |
    coroutine 'job' was never awaited
- name: "keyword calls at one site"
  script: |
    def f(a, b=2, *, c=3): return a, b, c
    def g(c, a=0): return c, a
    for fn in f, g, f, lambda **k: k, lambda a, c, d: 0:
        try: print(fn(c=5, a=1))
        except TypeError as e: print(e)
  stdout: |
    (1, 2, 5)
    (5, 1)
    (1, 2, 5)
    {'c': 5, 'a': 1}
    <lambda>() missing 1 required positional argument: 'd'
- name: "a generator expression that a built-in stops early"
  script: |
    import sys
    def gen():
        for i in range(3):
            if i != 1:
                yield i
    g = gen(); next(g)
    try: g.throw(KeyError)
    except KeyError as e: print(e.__traceback__.tb_next.tb_lineno, list(g))
    print(any(print(i) or i for i in range(5)), max((i for i in 'ab'), key=lambda i: sys._getframe(1).f_code.co_name == '<module>' and i))
    try: sum(i for i in (1, 'a'))
    except TypeError as e: print(e, e.__traceback__.tb_next)
  stdout: |
    5 []
    0
    1
    True b
    unsupported operand type(s) for +: 'int' and 'str' None
