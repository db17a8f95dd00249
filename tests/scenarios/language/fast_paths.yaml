- name: "a generator resumes at its loop"
  script: |
    def turns(source, log):
        try:
            for i in source:
                if i == 2:
                    got = yield "inner"
                    log.append(got)
                if i == 4:
                    for j in "ab":
                        yield j
                if i == 6:
                    break
                if i == 7:
                    return "returned"
                if i == 8:
                    raise KeyError(i)
                if i % 2:
                    yield i
                else:
                    yield -i
            else:
                yield "else"
        except KeyError:
            yield "caught"
        finally:
            log.append("finally")
        yield "after"
    for source in range(6), [1, 6], (1, 3, 7), iter([1, 8]), range(1, 9, 2), (n for n in (1, 2, 4, 5)), {1: 0, 3: 0}:
        log = []
        print(list(turns(source, log)), log)
    g = turns(range(9), log := [])
    print(next(g), next(g), next(g), g.send("sent"), next(g), g.gi_frame.f_lineno, g.throw(KeyError), list(g), log)
    def handling():
        import sys
        try:
            raise ValueError("own")
        except ValueError:
            for i in range(3):
                yield repr(sys.exception())
        for i in range(2):
            yield repr(sys.exception())
    g = handling()
    print(next(g), next(g))
    try:
        raise KeyError("outer")
    except KeyError:
        print(next(g), next(g))
    print(next(g))
    def itself():
        for i in range(3):
            yield next(g) if i else 0
    g = itself()
    next(g)
    try:
        next(g)
    except ValueError as e:
        print(e, list(g))
  stdout: |
    [0, 1, 'inner', -2, 3, 'a', 'b', -4, 5, 'else', 'after'] [None, 'finally']
    [1, 'after'] ['finally']
    [1, 3] ['finally']
    [1, 'caught', 'after'] ['finally']
    [1, 3, 5] ['finally']
    [1, 'inner', -2, 'a', 'b', -4, 5, 'else', 'after'] [None, 'finally']
    [1, 3, 'else', 'after'] ['finally']
    0 1 inner -2 3 17 caught ['after'] ['sent', 'finally']
    ValueError('own') ValueError('own')
    ValueError('own') KeyError('outer')
    None
    generator already executing []
- name: "a chain of delegations"
  script: |
    import sys
    def leaf():
        got = yield [g.gi_running for g in chain], sys._getframe(1).f_code.co_name
        got = yield got, [g.gi_running for g in chain], sys._getframe(2).f_code.co_name
        if got:
            raise got
        return "leaf"
    def middle(inner, catch):
        try:
            result = yield from inner
        except catch:
            result = yield "caught"
        return f"<{result}>"
    for last in None, KeyError("k"), IndexError("i"):
        chain = [leaf()]
        for catch in (), KeyError, ():
            chain.append(middle(chain[-1], catch))
        top = chain[-1]
        print(next(top), top.send(5), [g.gi_running for g in chain], top.gi_frame.f_back)
        try:
            print(top.send(last), top.send("resumed"))
        except StopIteration as e:
            print(e.value)
        except IndexError as e:
            import traceback
            print([f.name for f in traceback.extract_tb(e.__traceback__)])
    shared = (i for i in range(5))
    a, b = middle(shared, ()), middle(shared, ())
    print(next(a), next(b), next(shared), next(a), list(b), list(a))
  stdout: |
    ([True, True, True, True], 'middle') (5, [True, True, True, True], 'middle') [False, False, False, False] None
    <<<leaf>>>
    ([True, True, True, True], 'middle') (5, [True, True, True, True], 'middle') [False, False, False, False] None
    <<resumed>>
    ([True, True, True, True], 'middle') (5, [True, True, True, True], 'middle') [False, False, False, False] None
    ['<module>', 'middle', 'middle', 'middle', 'leaf']
    0 1 2 3 [4] []
- name: "a generator expression given to any, all or next"
  script: |
    def numbers():
        try:
            yield from range(9)
        finally:
            print("closed")
    source = numbers()
    print(any(n > 2 for n in source), next(n for n in source if n % 5 == 0), all(n < 7 for n in source), list(source))
    def use(f):
        return f(n for n in range(4))
    print(use(next), list(use(iter)), use(any), list(use(enumerate)))
  stdout: |
    closed
    True 5 False [8]
    0 [0, 1, 2, 3] True [(0, 0), (1, 1), (2, 2), (3, 3)]
- name: "for over range"
  script: |
    def loops(range):
        return [i for i in range(-2, 2)], [i for i in range(3)], [i for i in range(True, 3)], [i for i in range(2**63 - 2, 2**63 + 1)], [i for i in range(5, 1)]
    def count():
        return [i for i in range(3)]
    print(loops(range), count(), count())
    for _ in "ab":
        for bad in 1.5, "x":
            try:
                for i in range(bad):
                    pass
            except TypeError as e:
                print(e)
    range = lambda *a: "shadow"
    print(count())
    del range
    print(count())
    import builtins
    builtins.range = lambda n: [n]
    print(count())
  stdout: |
    ([-2, -1, 0, 1], [0, 1, 2], [1, 2], [9223372036854775806, 9223372036854775807, 9223372036854775808], []) [0, 1, 2] [0, 1, 2]
    'float' object cannot be interpreted as an integer
    'str' object cannot be interpreted as an integer
    'float' object cannot be interpreted as an integer
    'str' object cannot be interpreted as an integer
    ['s', 'h', 'a', 'd', 'o', 'w']
    [0, 1, 2]
    [3]
- name: "a call site that meets many callees"
  script: |
    class Text(str):
        def strip(self): return "own"
    class Odd:
        __class__ = property(lambda self: int)
    def call(f, *args):
        for _ in "ab":
            try:
                result = f(args[0]) if len(args) == 1 else f(args[0], args[1])
            except Exception as e:
                result = repr(e)
        return result
    print([call(f, v) for f in (len, abs, int, float, str, ord, chr, min, range, [].append, str.upper) for v in (65, -2**63, "7", -1.5, "é", [3])])
    print([call(f, a, b) for f in (min, max, divmod, isinstance, int) for a, b in ((1, 2), (-7, 2), (1, 0), (0.0, -0.0), (1, 1.0), (Odd(), int), (True, (str, int)), ("11", 2))
           if not isinstance(a, Odd) or f is isinstance])
    print([v.strip() for v in (" a ", Text(" b"), b" c ", "\x1f\xa0d\u2003", "") * 2], max(float("nan"), 1.0), max(1.0, float("nan")))
    def nested(n):
        return (len if n % 2 else abs)(nested(n - 1) * "x" if n % 2 else -nested(n - 1)) if n else 3
    print(nested(5), nested(6))
  stdout: |
    ['TypeError("object of type \'int\' has no len()")', 'TypeError("object of type \'int\' has no len()")', 1, 'TypeError("object of type \'float\' has no len()")', 1, 1, 65, 9223372036854775808, 'TypeError("bad operand type for abs(): \'str\'")', 1.5, 'TypeError("bad operand type for abs(): \'str\'")', 'TypeError("bad operand type for abs(): \'list\'")', 65, -9223372036854775808, 7, -1, 'ValueError("invalid literal for int() with base 10: \'é\'")', 'TypeError("int() argument must be a string, a bytes-like object or a real number, not \'list\'")', 65.0, -9.223372036854776e+18, 7.0, -1.5, 'ValueError("could not convert string to float: \'é\'")', 'TypeError("float() argument must be a string or a real number, not \'list\'")', '65', '-9223372036854775808', '7', '-1.5', 'é', '[3]', "TypeError('ord() expected string of length 1, but int found')", "TypeError('ord() expected string of length 1, but int found')", 55, "TypeError('ord() expected string of length 1, but float found')", 233, "TypeError('ord() expected string of length 1, but list found')", 'A', "ValueError('chr() arg not in range(0x110000)')", 'TypeError("\'str\' object cannot be interpreted as an integer")', 'TypeError("\'float\' object cannot be interpreted as an integer")', 'TypeError("\'str\' object cannot be interpreted as an integer")', 'TypeError("\'list\' object cannot be interpreted as an integer")', 'TypeError("\'int\' object is not iterable")', 'TypeError("\'int\' object is not iterable")', '7', 'TypeError("\'float\' object is not iterable")', 'é', 3, range(0, 65), range(0, -9223372036854775808), 'TypeError("\'str\' object cannot be interpreted as an integer")', 'TypeError("\'float\' object cannot be interpreted as an integer")', 'TypeError("\'str\' object cannot be interpreted as an integer")', 'TypeError("\'list\' object cannot be interpreted as an integer")', None, None, None, None, None, None, 'TypeError("descriptor \'upper\' for \'str\' objects doesn\'t apply to a \'int\' object")', 'TypeError("descriptor \'upper\' for \'str\' objects doesn\'t apply to a \'int\' object")', '7', 'TypeError("descriptor \'upper\' for \'str\' objects doesn\'t apply to a \'float\' object")', 'É', 'TypeError("descriptor \'upper\' for \'str\' objects doesn\'t apply to a \'list\' object")']
    [1, -7, 0, 0.0, 1, 'TypeError("\'<\' not supported between instances of \'tuple\' and \'bool\'")', 'TypeError("\'<\' not supported between instances of \'int\' and \'str\'")', 2, 2, 1, 0.0, 1, 'TypeError("\'>\' not supported between instances of \'tuple\' and \'bool\'")', 'TypeError("\'>\' not supported between instances of \'int\' and \'str\'")', (0, 1), (-4, 1), "ZeroDivisionError('integer division or modulo by zero')", "ZeroDivisionError('float divmod()')", (1.0, 0.0), 'TypeError("unsupported operand type(s) for divmod(): \'bool\' and \'tuple\'")', 'TypeError("unsupported operand type(s) for divmod(): \'str\' and \'int\'")', "TypeError('isinstance() arg 2 must be a type, a tuple of types, or a union')", "TypeError('isinstance() arg 2 must be a type, a tuple of types, or a union')", "TypeError('isinstance() arg 2 must be a type, a tuple of types, or a union')", "TypeError('isinstance() arg 2 must be a type, a tuple of types, or a union')", "TypeError('isinstance() arg 2 must be a type, a tuple of types, or a union')", True, True, "TypeError('isinstance() arg 2 must be a type, a tuple of types, or a union')", 'TypeError("int() can\'t convert non-string with explicit base")', 'TypeError("int() can\'t convert non-string with explicit base")', 'TypeError("int() can\'t convert non-string with explicit base")', 'TypeError("\'float\' object cannot be interpreted as an integer")', 'TypeError("\'float\' object cannot be interpreted as an integer")', 'TypeError("\'tuple\' object cannot be interpreted as an integer")', 3]
    ['a', 'own', b'c', 'd', '', 'a', 'own', b'c', 'd', ''] nan 1.0
    3 3
- name: "short strs"
  script: |
    for _ in "ab":
        print([(s.split(), s.split(","), s.lower(), s.upper(), s.startswith("a"), s.endswith(""), "-".join([s, s]), s[1:], s[:-1], s[5:2], "," in s)
               for s in ("", "a", " A,b\x1c,\tZ[ ", "é, ß", ",")])
    long = "aé東🙂" * 60
    print([long[i] for i in (0, 17, 18, 40, 39, 239, 100, 101, 116, 117)], long[37:43], "".join(long[i] for i in range(len(long))) == long)
    words = ("to be or not to be é " * 40).split()
    print(len(words), sorted(set(words)), ("ab,cd," * 100).split(",")[-3:], len(set(" ".join(map(str, range(5000))).split())))
    n, x, s = 42, 2.5, "é"
    print(f"{n:5}|{n:<5}|{n:^5}|{n:05}|{n:=5}|{-n:05}|{n:*^7d}|{n:+}|{n:x}|{x:5}|{s:3}|{s:*>3}|{n}{x}{s}", f"{n:03}")
    for v in 1, "s", 1.5:
        try:
            print(f"{v:5d}|")
        except ValueError as e:
            print(e)
  stdout: |
    [([], [''], '', '', False, True, '-', '', '', '', False), (['a'], ['a'], 'a', 'A', True, True, 'a-a', '', '', '', False), (['A,b', ',', 'Z['], [' A', 'b\x1c', '\tZ[ '], ' a,b\x1c,\tz[ ', ' A,B\x1c,\tZ[ ', False, True, ' A,b\x1c,\tZ[ - A,b\x1c,\tZ[ ', 'A,b\x1c,\tZ[ ', ' A,b\x1c,\tZ[', '', True), (['é,', 'ß'], ['é', ' ß'], 'é, ß', 'É, SS', False, True, 'é, ß-é, ß', ', ß', 'é, ', '', True), ([','], ['', ''], ',', ',', False, True, ',-,', '', '', '', True)]
    [([], [''], '', '', False, True, '-', '', '', '', False), (['a'], ['a'], 'a', 'A', True, True, 'a-a', '', '', '', False), (['A,b', ',', 'Z['], [' A', 'b\x1c', '\tZ[ '], ' a,b\x1c,\tz[ ', ' A,B\x1c,\tZ[ ', False, True, ' A,b\x1c,\tZ[ - A,b\x1c,\tZ[ ', 'A,b\x1c,\tZ[ ', ' A,b\x1c,\tZ[', '', True), (['é,', 'ß'], ['é', ' ß'], 'é, ß', 'É, SS', False, True, 'é, ß-é, ß', ', ß', 'é, ', '', True), ([','], ['', ''], ',', ',', False, True, ',-,', '', '', '', True)]
    ['a', 'é', '東', 'a', '🙂', '🙂', 'a', 'é', 'a', 'é'] é東🙂aé東 True
    280 ['be', 'not', 'or', 'to', 'é'] ['ab', 'cd', ''] 5000
       42|42   | 42  |00042|   42|-0042|**42***|+42|2a|  2.5|é  |**é|422.5é 042
        1|
    Unknown format code 'd' for object of type 'str'
    Unknown format code 'd' for object of type 'float'
- name: "keys that are tuples"
  script: |
    import collections
    class Like:
        def __hash__(self): return hash((1, 2))
        def __eq__(self, other): return other == (1, 2)
    class Grid:
        def __getitem__(self, key): return key
        def __contains__(self, key): return key == (1, 2)
    for table in {(1, 2): "a"}, {(1.0, 2): "b"}, {Like(): "c"}, {(2, 1): "d"}, collections.defaultdict(list), Grid(), {(1, 2)}, [(1, 2)]:
        x, y = 1, 2
        try:
            print((x, y) in table, (x, -y, "z") not in table, table[x, y])
        except (KeyError, TypeError) as e:
            print(repr(e))
    a = "".join(["k", "ey"])
    print({("key", -1): 1}[a, -1], (a, 2**70) in {("key", 2**70)}, {-1: 1, -2: 2}.get(-2), {1.0: 5}.get(1), {1: 2}.setdefault(True, 3))
  stdout: |
    True True a
    True True b
    True True c
    KeyError((1, 2))
    False True []
    True True (1, 2)
    TypeError("'set' object is not subscriptable")
    TypeError('list indices must be integers or slices, not tuple')
    1 True 2 5 2
- name: "sorting tuples by column"
  script: |
    import functools
    rows = [(i * 7 % 5, "ab"[i % 2], i % 3 / 2 * (-1) ** i) for i in range(200)]
    plain = functools.cmp_to_key(lambda a, b: (rows[a] > rows[b]) - (rows[a] < rows[b]))
    for reverse in False, True:
        order = sorted(range(200), key=rows.__getitem__, reverse=reverse)
        print(order[:12], order == sorted(range(200), key=plain, reverse=reverse))
    print(sorted(rows + [(0,), (0.5, "a", 0.0)])[:2], sorted([()] * 70) == [()] * 70, sorted((i % 2, (-i, 1)) for i in range(70))[0])
    try:
        sorted(rows + [(0, 1, 0.0)])
    except TypeError as e:
        print(type(e).__name__)
  stdout: |
    [0, 30, 60, 90, 120, 150, 180, 10, 40, 70, 100, 130] True
    [27, 57, 87, 117, 147, 177, 7, 37, 67, 97, 127, 157] True
    [(0,), (0, 'a', 0.0)] True (0, (-68, 1))
    TypeError
- name: "masked arithmetic"
  script: |
    MASK = 2**64 - 1
    def mix(a, b):
        return (a * b + 1) & MASK, ((a ^ a >> 30) * 0xBF58476D1CE4E5B9 - b) & 0xFFFFFFFFFFFFFFFF, (a << 13 | a >> 51) & MASK, (a * a >> 7) * b & MASK, (a + b) * a & b
    class Loud(int):
        def __mul__(self, other): return 1
    for a, b in [(3, 5), (MASK, MASK), (2**63, 2**40), (-1, 2**62), (2**64, 7), (True, 2**63), (Loud(9), 2**50), (5, -3)] * 2:
        print(mix(a, b))
    print([(n % 2, n // 2, n % 8, n // 1) for n in (7, -7, -2**63, 2**70 + 3, -3.5, True)])
  stdout: |
    (16, 4470058232050528550, 24576, 0, 0)
    (2, 10118578031774662657, 18446744073709551615, 288230376151711744, 2)
    (1, 13387453958310592512, 4096, 0, 0)
    (13835058055282163713, 13835058055282163712, 18446744073709551615, 0, 4611686018427387904)
    (1, 8328166041934888953, 8192, 0, 0)
    (9223372036854775809, 4564476756301768121, 8192, 0, 9223372036854775808)
    (2, 13409048796244743041, 73728, 0, 1125899906842624)
    (18446744073709551602, 13599011744654064800, 40960, 0, 8)
    (16, 4470058232050528550, 24576, 0, 0)
    (2, 10118578031774662657, 18446744073709551615, 288230376151711744, 2)
    (1, 13387453958310592512, 4096, 0, 0)
    (13835058055282163713, 13835058055282163712, 18446744073709551615, 0, 4611686018427387904)
    (1, 8328166041934888953, 8192, 0, 0)
    (9223372036854775809, 4564476756301768121, 8192, 0, 9223372036854775808)
    (2, 13409048796244743041, 73728, 0, 1125899906842624)
    (18446744073709551602, 13599011744654064800, 40960, 0, 8)
    [(1, 3, 7, 7), (1, -4, 1, -7), (0, -4611686018427387904, 0, -9223372036854775808), (1, 590295810358705651713, 3, 1180591620717411303427), (0.5, -2.0, 4.5, -4.0), (1, 0, 1, 1)]
- name: "functions that end in a choice"
  script: |
    def sign(n):
        if n < 0:
            return -1
        elif n == 0:
            return unbound
        if n > 9:
            if n > 99:
                return "huge"
            return 1 / (n - 10)
        if n == 5:
            unbound = 0
            return unbound
    import traceback
    for n in -3, 0, 5, 7, 10, 11, 100:
        try:
            print(sign(n))
        except Exception as e:
            print(type(e).__name__, traceback.extract_tb(e.__traceback__)[-1].lineno)
    def forward(*args, **kwargs):
        return target(*args, **kwargs)
    def target(a, b=2, /, c=3, *rest, d=4, **more):
        return a, b, c, rest, d, more
    for _ in "ab":
        print(forward(1), forward(1, 2, 3, 4, d=5, a=6), forward(1, **dict.fromkeys("cdefgh")))
        for args, kwargs in ((), {}), ((1, 2, 3), {"c": 1}), ((1,), {1: 2}):
            try:
                target(*args, **kwargs)
            except TypeError as e:
                print(e)
  stdout: |
    -1
    UnboundLocalError 5
    0
    None
    ZeroDivisionError 9
    1.0
    huge
    (1, 2, 3, (), 4, {}) (1, 2, 3, (4,), 5, {'a': 6}) (1, 2, None, (), None, {'e': None, 'f': None, 'g': None, 'h': None})
    target() missing 1 required positional argument: 'a'
    target() got multiple values for argument 'c'
    keywords must be strings
    (1, 2, 3, (), 4, {}) (1, 2, 3, (4,), 5, {'a': 6}) (1, 2, None, (), None, {'e': None, 'f': None, 'g': None, 'h': None})
    target() missing 1 required positional argument: 'a'
    target() got multiple values for argument 'c'
    keywords must be strings
- name: "a wrapper that only forwards its arguments"
  script: |
    import sys
    seen = []
    def target(*args, **kwargs):
        if args == ("look",):
            seen.append(dict(sys._getframe(1).f_locals))
        if args == ("fail",):
            raise KeyError
        if args == ("again",):
            seen.append(wrapper("inner", depth=1))
        return args, kwargs
    def wrapper(*args, **kwargs):
        return target(*args, **kwargs), target(*args, **kwargs)
    def snapshot(*args, **kwargs):
        target(*args, **kwargs)
        return locals()
    def rebinding(*args, **kwargs):
        args = kept
        return target(*args, **kwargs)
    kept = (1, 2)
    for word in "a", "look", "b", "fail", "c", "again", "d":
        try:
            seen.append(wrapper(word, key=word))
        except KeyError as e:
            seen.append(e.__traceback__.tb_next.tb_frame)
    print([dict(v.f_locals) if hasattr(v, "f_locals") else v for v in seen])
    print(wrapper(), wrapper(*range(9), **dict.fromkeys("abcdefghijk")), wrapper(1, z=2), [snapshot(i, k=i) for i in range(3)], [rebinding(3, 4) for _ in "ab"], kept)
  stdout: |
    [((('a',), {'key': 'a'}), (('a',), {'key': 'a'})), {'args': ('look',), 'kwargs': {'key': 'look'}}, {'args': ('look',), 'kwargs': {'key': 'look'}}, ((('look',), {'key': 'look'}), (('look',), {'key': 'look'})), ((('b',), {'key': 'b'}), (('b',), {'key': 'b'})), {'args': ('fail',), 'kwargs': {'key': 'fail'}}, ((('c',), {'key': 'c'}), (('c',), {'key': 'c'})), ((('inner',), {'depth': 1}), (('inner',), {'depth': 1})), ((('inner',), {'depth': 1}), (('inner',), {'depth': 1})), ((('again',), {'key': 'again'}), (('again',), {'key': 'again'})), ((('d',), {'key': 'd'}), (('d',), {'key': 'd'}))]
    (((), {}), ((), {})) (((0, 1, 2, 3, 4, 5, 6, 7, 8), {'a': None, 'b': None, 'c': None, 'd': None, 'e': None, 'f': None, 'g': None, 'h': None, 'i': None, 'j': None, 'k': None}), ((0, 1, 2, 3, 4, 5, 6, 7, 8), {'a': None, 'b': None, 'c': None, 'd': None, 'e': None, 'f': None, 'g': None, 'h': None, 'i': None, 'j': None, 'k': None})) (((1,), {'z': 2}), ((1,), {'z': 2})) [{'args': (0,), 'kwargs': {'k': 0}}, {'args': (1,), 'kwargs': {'k': 1}}, {'args': (2,), 'kwargs': {'k': 2}}] [((1, 2), {}), ((1, 2), {})] (1, 2)
- name: "an initialiser that only stores"
  script: |
    class Point:
        def __init__(self, x, y=2):
            self.x = x
            self.y = y
            self.z = None
    class Loud(Point):
        def __setattr__(self, name, value):
            print("set", name, end=" ")
    class Slotted:
        __slots__ = "x", "y"
        __init__ = Point.__init__
    points = [Point(i, -i) for i in range(4)] + [Loud(1, 2), Point(5, 6)]
    Point.y = property(lambda self: "get", lambda self, value: print("put", value, end=" "))
    print([vars(p) for p in points + [Point(i, i) for i in range(2)]])
    for _ in "ab":
        try:
            Slotted(1, 2)
        except AttributeError as e:
            print(e)
  stdout: |
    set x set y set z put 0 put 1 [{'x': 0, 'y': 0, 'z': None}, {'x': 1, 'y': -1, 'z': None}, {'x': 2, 'y': -2, 'z': None}, {'x': 3, 'y': -3, 'z': None}, {}, {'x': 5, 'y': 6, 'z': None}, {'x': 0, 'z': None}, {'x': 1, 'z': None}]
    'Slotted' object has no attribute 'z' and no __dict__ for setting new attributes
    'Slotted' object has no attribute 'z' and no __dict__ for setting new attributes
- name: "a generator that a script has seen is not reused"
  script: |
    def inner(name):
        yield name
        yield name * 2
    def outer():
        for name in "abc":
            yield from inner(name)
    g, seen = outer(), []
    for item in g:
        seen.append(g.gi_yieldfrom)
    print(len(set(map(id, seen))), [s.gi_frame for s in seen], next(inner("z")), [list(s) for s in seen])
    def through(source):
        yield from source
    def peek():
        return [next(locals()[".0"] for _ in inner(name)) for name in "xyz"]
    kept = peek()
    print([next(through(s)) for s in kept], [sum(1 for _ in inner("n")) for _ in kept], [list(through(s)) for s in kept], len(set(map(id, kept))))
    def stored():
        kept.append(inner("s"))
        return kept[-1]
    print([next(stored()) for _ in "ab"], [any(inner("")) for _ in "ab"], [list(s) for s in kept[3:]])
    def tidy():
        try:
            yield from "abc"
        finally:
            print("tidied")
    def first():
        for c in tidy():
            break
        return c
    print(first(), first(), first())
    async def leaf(n):
        if n == 2:
            raise KeyError(n)
        return n
    class Box:
        async def twice(self, n):
            return await leaf(n) * 2
    async def main(box):
        for n in range(4):
            try:
                print(await box.twice(n))
            except KeyError as e:
                print(e.__traceback__.tb_next.tb_next.tb_frame.f_locals["n"], "failed")
    try:
        main(Box()).send(None)
    except StopIteration:
        print("done")
  stdout: |
    3 [None, None, None, None, None, None] z [[], [], [], [], [], []]
    ['xx', 'yy', 'zz'] [2, 2, 2] [[], [], []] 3
    ['s', 's'] [False, False] [['ss'], ['ss']]
    tidied
    tidied
    tidied
    a a a
    0
    2
    2 failed
    6
    done
- name: "% with a constant template"
  script: |
    def show(v):
        for make in lambda: "<%s>" % v, lambda: "%d é" % v, lambda: "%s:%d" % v, lambda: "%s%%" % v, lambda: "none" % v, lambda: "%s%" % v:
            try:
                print(repr(make())[:20], end=" ")
            except (TypeError, ValueError) as e:
                print(e, end="; ")
        print()
    for v in 7, -2.5, "ß", "x" * 300, True, None, (), ("a", 1), (1.5, 2.5), ("a", "b"), {}:
        show(v)
  stdout: |
    '<7>' '7 é' not enough arguments for format string; '7%' not all arguments converted during string formatting; incomplete format; 
    '<-2.5>' '-2 é' not enough arguments for format string; '-2.5%' not all arguments converted during string formatting; incomplete format; 
    '<ß>' %d format: a real number is required, not str; not enough arguments for format string; 'ß%' not all arguments converted during string formatting; incomplete format; 
    '<xxxxxxxxxxxxxxxxxx %d format: a real number is required, not str; not enough arguments for format string; 'xxxxxxxxxxxxxxxxxxx not all arguments converted during string formatting; incomplete format; 
    '<True>' '1 é' not enough arguments for format string; 'True%' not all arguments converted during string formatting; incomplete format; 
    '<None>' %d format: a real number is required, not NoneType; not enough arguments for format string; 'None%' not all arguments converted during string formatting; incomplete format; 
    not enough arguments for format string; not enough arguments for format string; not enough arguments for format string; not enough arguments for format string; 'none' not enough arguments for format string; 
    not all arguments converted during string formatting; %d format: a real number is required, not str; 'a:1' not all arguments converted during string formatting; not all arguments converted during string formatting; incomplete format; 
    not all arguments converted during string formatting; not all arguments converted during string formatting; '1.5:2' not all arguments converted during string formatting; not all arguments converted during string formatting; incomplete format; 
    not all arguments converted during string formatting; %d format: a real number is required, not str; %d format: a real number is required, not str; not all arguments converted during string formatting; not all arguments converted during string formatting; incomplete format; 
    '<{}>' %d format: a real number is required, not dict; not enough arguments for format string; '{}%' 'none' incomplete format; 
- name: "a frame keeps its variables, its line and its callers after it ends"
  script: |
    import sys
    def inner(a, b):
        c, d, e, f, g = range(5)
        def closure(): return a
        frames.append(sys._getframe())
        a = "late"
        raise KeyError(b)
    def outer(n):
        try:
            inner(n, 2)
        except KeyError as e:
            caught.append(e)
        n = "after"
        return n
    frames, caught = [], []
    outer(1)
    outer(5)
    for frame, e in zip(frames, caught):
        print(sorted(frame.f_locals), frame.f_locals["a"], frame.f_lineno, frame.f_back.f_lineno, frame.f_back.f_locals["n"])
        print(e.__traceback__.tb_frame is frame.f_back, e.__traceback__.tb_next.tb_frame is frame, frame.f_back.f_back.f_code.co_name)
    print(frames[0] is frames[1])
    frames[0].clear()
    print(dict(frames[0].f_locals), frames[1].f_locals["b"])
    def steps(n):
        yield sys._getframe()
        n += 1
    g = steps(1)
    frame = next(g)
    print(frame is g.gi_frame, frame.f_back, dict(frame.f_locals))
    for running in (frame, sys._getframe()):
        try:
            running.clear()
        except RuntimeError as e:
            print(e)
    list(g), list(steps(7))
    print(g.gi_frame, frame.f_code.co_name, frame.f_back)
    fresh = steps(3)
    fresh.gi_frame.clear()
    print(list(fresh))
  stdout: |
    ['a', 'b', 'c', 'closure', 'd', 'e', 'f', 'g'] late 7 14 after
    True True <module>
    ['a', 'b', 'c', 'closure', 'd', 'e', 'f', 'g'] late 7 14 after
    True True <module>
    False
    {} 2
    True None {'n': 1}
    cannot clear a suspended frame
    cannot clear an executing frame
    None steps None
    []
- name: "an attribute is found again after its dict has changed"
  script: |
    import math, types
    module = types.ModuleType("m")
    class Plain:
        def value(self): return "method"
    def read(o):
        try:
            return o.value
        except AttributeError as e:
            return type(e).__name__
    for o in (module, Plain()):
        d = vars(o)
        for change in ("d['value'] = 1", "d['value'] = 2", "del d['value']", "d['other'] = 3", "d['val' + str('ue')] = 4", "d.clear()", "d['value'] = 5"):
            exec(change)
            print([callable(v) or v for v in (read(o), read(o))], end=" ")
        print()
  stdout: |
    [1, 1] [2, 2] ['AttributeError', 'AttributeError'] ['AttributeError', 'AttributeError'] [4, 4] ['AttributeError', 'AttributeError'] [5, 5] 
    [1, 1] [2, 2] [True, True] [True, True] [4, 4] [True, True] [5, 5] 
- name: "containers are built in one call, and their subclasses in two"
  script: |
    for call in ("list(1, 2)", "list(x=1)", "set(1, 2)", "set(x=1)", "dict(1, 2)", "dict([(1, 2)], a=3)", "dict(**{1: 2})", "list('ab')", "set()", "dict()"):
        try:
            print(eval(call))
        except TypeError as e:
            print(e)
    options = {"a": 1}
    print(dict(**options) is options, list(map(list, ["ab", ()])))
    class Sized(list):
        def __init__(self, n): super().__init__(range(n))
    print(Sized(2))
  stdout: |
    list expected at most 1 argument, got 2
    list() takes no keyword arguments
    set expected at most 1 argument, got 2
    set() takes no keyword arguments
    dict expected at most 1 argument, got 2
    {1: 2, 'a': 3}
    keywords must be strings
    ['a', 'b']
    set()
    {}
    False [['a', 'b'], []]
    [0, 1]
- name: "a search sees what a comparison does to the list"
  script: |
    class Shrinks:
        def __eq__(self, other):
            del items[2:]
            return False
    items = [0, Shrinks(), *range(600)]
    print(599 in items, len(items))
    items = [str(n) for n in range(700)]
    print(items.index("699"), items.count("256"), "700" in items, items.index("300", 257, 301), items == items[:], items < [*items[:-1], "7"])
  stdout: |
    False 2
    699 1 False 300 True True
- name: "the repr of a dataclass is apart from that of its base, and is formatted"
  script: |
    from dataclasses import dataclass
    class Shown(str):
        def __format__(self, spec): return "formatted"
    class Odd:
        def __repr__(self): return Shown("plain")
    class Base:
        def __repr__(self): return list.__repr__(self.of)
    @dataclass
    class Row(list):
        part: object
    row = Row(Base())
    row.part.of = row
    row.append(1)
    print(row, Row(Odd()))
  stdout: |
    Row(part=[1]) Row(part=formatted)
- name: "an element's iterator knows how many children are left"
  script: |
    import operator, xml.etree.ElementTree as ET
    children = iter(ET.fromstring("<a><b/><c/></a>"))
    print(operator.length_hint(children), next(children).tag, operator.length_hint(children))
    from collections.abc import Sized
    try:
        Sized.__subclasshook__(1)
    except AttributeError as e:
        print(e)
  stdout: |
    2 b 1
    'int' object has no attribute '__mro__'
