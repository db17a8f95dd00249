- name: "list slices are read, assigned and deleted at any step"
  script: |
    for step in (None, 1, 2, 3, -1, -2, 50):
        for start, stop in ((None, None), (1, -1), (-3, 2), (9, 0)):
            a, b = list(range(7)), list(range(7))
            part = a[start:stop:step]
            del a[start:stop:step]
            b[start:stop:step] = "x" * len(part)
            print(part, a, b)
  stdout: |
    [0, 1, 2, 3, 4, 5, 6] [] ['x', 'x', 'x', 'x', 'x', 'x', 'x']
    [1, 2, 3, 4, 5] [0, 6] [0, 'x', 'x', 'x', 'x', 'x', 6]
    [] [0, 1, 2, 3, 4, 5, 6] [0, 1, 2, 3, 4, 5, 6]
    [] [0, 1, 2, 3, 4, 5, 6] [0, 1, 2, 3, 4, 5, 6]
    [0, 1, 2, 3, 4, 5, 6] [] ['x', 'x', 'x', 'x', 'x', 'x', 'x']
    [1, 2, 3, 4, 5] [0, 6] [0, 'x', 'x', 'x', 'x', 'x', 6]
    [] [0, 1, 2, 3, 4, 5, 6] [0, 1, 2, 3, 4, 5, 6]
    [] [0, 1, 2, 3, 4, 5, 6] [0, 1, 2, 3, 4, 5, 6]
    [0, 2, 4, 6] [1, 3, 5] ['x', 1, 'x', 3, 'x', 5, 'x']
    [1, 3, 5] [0, 2, 4, 6] [0, 'x', 2, 'x', 4, 'x', 6]
    [] [0, 1, 2, 3, 4, 5, 6] [0, 1, 2, 3, 4, 5, 6]
    [] [0, 1, 2, 3, 4, 5, 6] [0, 1, 2, 3, 4, 5, 6]
    [0, 3, 6] [1, 2, 4, 5] ['x', 1, 2, 'x', 4, 5, 'x']
    [1, 4] [0, 2, 3, 5, 6] [0, 'x', 2, 3, 'x', 5, 6]
    [] [0, 1, 2, 3, 4, 5, 6] [0, 1, 2, 3, 4, 5, 6]
    [] [0, 1, 2, 3, 4, 5, 6] [0, 1, 2, 3, 4, 5, 6]
    [6, 5, 4, 3, 2, 1, 0] [] ['x', 'x', 'x', 'x', 'x', 'x', 'x']
    [] [0, 1, 2, 3, 4, 5, 6] [0, 1, 2, 3, 4, 5, 6]
    [4, 3] [0, 1, 2, 5, 6] [0, 1, 2, 'x', 'x', 5, 6]
    [6, 5, 4, 3, 2, 1] [0] [0, 'x', 'x', 'x', 'x', 'x', 'x']
    [6, 4, 2, 0] [1, 3, 5] ['x', 1, 'x', 3, 'x', 5, 'x']
    [] [0, 1, 2, 3, 4, 5, 6] [0, 1, 2, 3, 4, 5, 6]
    [4] [0, 1, 2, 3, 5, 6] [0, 1, 2, 3, 'x', 5, 6]
    [6, 4, 2] [0, 1, 3, 5] [0, 1, 'x', 3, 'x', 5, 'x']
    [0] [1, 2, 3, 4, 5, 6] ['x', 1, 2, 3, 4, 5, 6]
    [1] [0, 2, 3, 4, 5, 6] [0, 'x', 2, 3, 4, 5, 6]
    [] [0, 1, 2, 3, 4, 5, 6] [0, 1, 2, 3, 4, 5, 6]
    [] [0, 1, 2, 3, 4, 5, 6] [0, 1, 2, 3, 4, 5, 6]
- name: "list and tuple methods word their errors"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    show(lambda: [1].index(2))
    show(lambda: (1,).index(2))
    show(lambda: [].pop())
    show(lambda: [1].pop(3))
    show(lambda: [1].remove(2))
    show(lambda: [1].__getitem__("a"))
    show(lambda: (1,)[4])
    show(lambda: [1] + (2,))
    show(lambda: [1] * 1.5)
    show(lambda: ([1, 2] * 2, 2 * (1,), [0] * -1, [1, 2, 1].count(1), [1, 2, 1].index(1, 1)))
    show(lambda: [1, 2].__setitem__(slice(None, None, 2), []))
    show(lambda: [1, 2].__setitem__(slice(None), 1))
    show(lambda: list(1, 2))
    show(lambda: list(a=1))
    show(lambda: tuple(1, 2))
  stdout: |
    ValueError 2 is not in list
    ValueError tuple.index(x): x not in tuple
    IndexError pop from empty list
    IndexError pop index out of range
    ValueError list.remove(x): x not in list
    TypeError list indices must be integers or slices, not str
    IndexError tuple index out of range
    TypeError can only concatenate list (not "tuple") to list
    TypeError can't multiply sequence by non-int of type 'float'
    ([1, 2, 1, 2], (1, 1), [], 2, 2)
    ValueError attempt to assign sequence of size 0 to extended slice of size 1
    TypeError must assign iterable to extended slice
    TypeError list expected at most 1 argument, got 2
    TypeError list() takes no keyword arguments
    TypeError tuple expected at most 1 argument, got 2
- name: "sorting is stable for every kind of key"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    import random
    random.seed(4)
    for size in (0, 1, 2, 13, 64, 200, 1500):
        numbers = [random.randrange(size // 3 + 1) for _ in range(size)]
        for key in (int, float, str, lambda n: (n % 5, str(n)), lambda n: [n], lambda n: n or 0.5):
            for reverse in (False, True):
                order = sorted(range(size), key=lambda i: key(numbers[i]), reverse=reverse)
                print(hash(tuple(order)) % 997, end=" ")
        print()
    show(lambda: sorted([1, "a"]))
    show(lambda: sorted([3, float("nan"), 1, 2]))
    items = [3, 1, 2]
    show(lambda: items.sort(key=items.append))
    show(lambda: items.sort(key=lambda n: items.append(n) or n))
  stdout: |
    787 787 787 787 787 787 787 787 787 787 787 787 
    7 7 7 7 7 7 7 7 7 7 7 7 
    789 789 789 789 789 789 789 789 789 789 789 789 
    69 750 69 750 69 750 69 750 69 750 69 750 
    193 623 193 623 991 678 320 115 193 623 193 623 
    208 345 208 345 691 764 168 385 208 345 208 345 
    107 597 107 597 898 414 861 498 107 597 107 597 
    TypeError '<' not supported between instances of 'str' and 'int'
    [3, nan, 1, 2]
    TypeError '<' not supported between instances of 'NoneType' and 'NoneType'
    ValueError list modified during sort
- name: "ranges work beyond 64 bits"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    big = range(10**20, -(10**20), -(10**19))
    show(lambda: (big, len(big), big[3], big[-1], big[2:9:3], 10**19 in big, big.index(0), list(reversed(big))[:2]))
    show(lambda: (range(0) == range(2, 1), hash(range(1, 2, 5)) == hash(range(1, 3, 7)), 2.0 in range(3), range(9)[::-2]))
    show(lambda: len(range(10**30)))
    show(lambda: range(1, 2, 0))
    show(lambda: range(1.0))
    show(lambda: range())
    show(lambda: range(3).index(5))
    show(lambda: (slice(None, None, -1).indices(5), slice(-9, 9).indices(3), slice(1, 2) < slice(1, 3), slice(4)))
  stdout: |
    (range(100000000000000000000, -100000000000000000000, -10000000000000000000), 20, 70000000000000000000, -90000000000000000000, range(80000000000000000000, 10000000000000000000, -30000000000000000000), True, 10, [-90000000000000000000, -80000000000000000000])
    (True, True, True, range(8, -1, -2))
    OverflowError Python int too large to convert to C ssize_t
    ValueError range() arg 3 must not be zero
    TypeError 'float' object cannot be interpreted as an integer
    TypeError range expected at least 1 argument, got 0
    ValueError 5 is not in range
    ((4, -1, -1), (0, 3, 1), True, slice(None, 4, None))
- name: "dicts and their views"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    d = dict([("a", 1)], b=2) | {"c": 3}
    show(lambda: (d, d.keys(), d.values(), d.items(), list(reversed(d.items())), d.keys().mapping))
    show(lambda: (d.keys() & {"a", "z"}, sorted(d.keys() - ["a"]), d.items() ^ d.items(), d.keys() == set("abc"), d.keys().isdisjoint("xy")))
    show(lambda: (d.setdefault("d", 4), d.pop("a"), d.popitem(), d.get("q"), dict.fromkeys("ab", 0)))
    show(lambda: dict([1]))
    show(lambda: dict(["abc"]))
    show(lambda: {}.popitem())
    show(lambda: {}[(1, 2)])
    show(lambda: [d.pop(k) for k in d])
  stdout: |
    ({'a': 1, 'b': 2, 'c': 3}, dict_keys(['a', 'b', 'c']), dict_values([1, 2, 3]), dict_items([('a', 1), ('b', 2), ('c', 3)]), [('c', 3), ('b', 2), ('a', 1)], mappingproxy({'a': 1, 'b': 2, 'c': 3}))
    ({'a'}, ['b', 'c'], set(), True, True)
    (4, 1, ('d', 4), None, {'a': 0, 'b': 0})
    TypeError cannot convert dictionary update sequence element #0 to a sequence
    ValueError dictionary update sequence element #0 has length 3; 2 is required
    KeyError 'popitem(): dictionary is empty'
    KeyError (1, 2)
    RuntimeError dictionary changed size during iteration
- name: "sets of numbers print in CPython's order"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    a, b = {n * 37 % 101 for n in range(12)}, set(range(0, 200, 9))
    show(lambda: (a | b, b | a, a & b, a - b, b - a, a ^ b, b ^ a))
    show(lambda: (a.union([500], [3]), a.intersection(range(50)), a.difference(range(50)), a.symmetric_difference([1, 37])))
    show(lambda: ({frozenset([1, 2]), frozenset([3]), frozenset()}, hash(frozenset([1, 2, 3])), {1} in {frozenset([1])}))
    show(lambda: (a <= a, a < a, a.issubset(range(101)), a.issuperset([0]), a.isdisjoint(b), a.pop(), frozenset(), set()))
    show(lambda: a.remove(-1))
    show(lambda: set().pop())
    show(lambda: {1} | [2])
    show(lambda: [a.add(-n - 1) for n in a])
  stdout: |
    ({0, 3, 135, 9, 10, 144, 18, 20, 153, 27, 30, 162, 36, 37, 171, 45, 47, 180, 54, 57, 189, 63, 67, 198, 72, 74, 81, 84, 90, 94, 99, 108, 117, 126}, {0, 67, 3, 198, 135, 72, 9, 74, 10, 144, 81, 18, 84, 20, 153, 90, 27, 30, 94, 162, 99, 36, 37, 171, 108, 45, 47, 180, 117, 54, 57, 189, 126, 63}, {0}, {3, 67, 37, 10, 74, 47, 84, 20, 94, 57, 30}, {135, 9, 144, 18, 153, 27, 162, 36, 171, 45, 180, 54, 189, 63, 198, 72, 81, 90, 99, 108, 117, 126}, {67, 3, 198, 135, 72, 9, 74, 10, 144, 81, 18, 84, 20, 153, 90, 27, 30, 94, 162, 99, 36, 37, 171, 108, 45, 47, 180, 117, 54, 57, 189, 126, 63}, {3, 135, 9, 10, 144, 18, 20, 153, 27, 30, 162, 36, 37, 171, 45, 47, 180, 54, 57, 189, 63, 67, 198, 72, 74, 81, 84, 90, 94, 99, 108, 117, 126})
    ({0, 67, 3, 37, 74, 10, 47, 84, 20, 500, 30, 57, 94}, {0, 3, 37, 10, 47, 20, 30}, {67, 74, 84, 57, 94}, {0, 1, 67, 3, 74, 10, 47, 84, 20, 94, 57, 30})
    ({frozenset({3}), frozenset(), frozenset({1, 2})}, -272375401224217160, True)
    (True, False, True, True, False, 0, frozenset(), set())
    KeyError -1
    KeyError 'pop from an empty set'
    TypeError unsupported operand type(s) for |: 'set' and 'list'
    RuntimeError Set changed size during iteration
- name: "iterators are copied where they stand"
  script: |
    import copy
    for source in ([1, 2, 3], (1, 2, 3), range(3), {1: 2, 3: 4}.items(), {1, 2}, reversed([1, 2, 3]), enumerate("ab")):
        it = iter(source)
        next(it)
        print(type(it).__name__, list(copy.deepcopy(it)), list(it))
  stdout: |
    list_iterator [2, 3] [2, 3]
    tuple_iterator [2, 3] [2, 3]
    range_iterator [1, 2] [1, 2]
    dict_itemiterator [(3, 4)] [(3, 4)]
    set_iterator [2] [2]
    list_reverseiterator [2, 1] [2, 1]
    enumerate [(1, 'b')] [(1, 'b')]
- name: "built-in functions"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    show(lambda: (sum([0.1] * 10), sum([1e100, 1.0, -1e100]), sum([2**62] * 4), sum([[1], [2]], []), sum([1, 2.5, True])))
    show(lambda: (min(3, 1, 2), max("ab", "b", key=len), min([], default=7), max(1, 1.0), pow(3, -1, 7), round(2.675, 2), divmod(-7, 2)))
    show(lambda: (bin(-5), oct(8), hex(2**70), chr(955), ord(b"a"), ascii("é"), format(3, "03"), list(iter([1, 2, 3].pop, 1))))
    show(lambda: (list(map(pow, [2, 3], [3, 2])), list(filter(None, [0, 1])), list(enumerate("a", 2**63 - 1)), all([]), any([0])))
    show(lambda: list(zip("ab", "a", strict=True)))
    show(lambda: list(zip("a", "a", "ab", strict=True)))
    show(lambda: max([]))
    show(lambda: max(1, 2, default=0))
    show(lambda: sum(["a"], ""))
    show(lambda: reversed({1}))
    show(lambda: next([]))
    show(lambda: ord("ab"))
    show(lambda: chr(-1))
    show(lambda: vars(1))
    show(lambda: len(1, 2))
    show(lambda: map(len))
  stdout: |
    (1.0, 1.0, 18446744073709551616, [1, 2], 4.5)
    (1, 'ab', 7, 1, 5, 2.67, (-4, 1))
    ('-0b101', '0o10', '0x400000000000000000', 'λ', 97, "'\\xe9'", '003', [3, 2])
    ([8, 9], [1], [(9223372036854775807, 'a')], True, False)
    ValueError zip() argument 2 is shorter than argument 1
    ValueError zip() argument 3 is longer than arguments 1-2
    ValueError max() iterable argument is empty
    TypeError Cannot specify a default for max() with multiple positional arguments
    TypeError sum() can't sum strings [use ''.join(seq) instead]
    TypeError 'set' object is not reversible
    TypeError 'list' object is not an iterator
    TypeError ord() expected a character, but string of length 2 found
    ValueError chr() arg not in range(0x110000)
    TypeError vars() argument must have __dict__ attribute
    TypeError len() takes exactly one argument (2 given)
    TypeError map() must have at least two arguments.
- name: "list asks a script's iterable for its length"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    class Loud:
        def __iter__(self):
            print("iter")
            return iter("ab")
        def __len__(self):
            print("len")
            return 2
    show(lambda: list(Loud()))
  stdout: |
    iter
    len
    ['a', 'b']
- name: "replacing the last key of a dict is noticed by its loop"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    def rename(d):
        for key in d:
            d[key + "x"] = d.pop(key)
    show(lambda: rename({"a": 1}))
    def drop_unseen(d):
        for key in d:
            if key == "a":
                d["z"] = d.pop("b")
        return d
    show(lambda: drop_unseen({"a": 1, "b": 2, "c": 3}))
  stdout: |
    RuntimeError dictionary keys changed during iteration
    {'a': 1, 'c': 3, 'z': 2}
- name: "a class keeps its __dict__ whatever its metaclass inherits"
  script: |
    class Plain:
        pass
    class Meta(Plain, type):
        pass
    class Made(metaclass=Meta):
        size = 1
    try:
        Plain.__dict__["__dict__"].__set__(Made, {})
    except (AttributeError, TypeError):
        print("refused", Made.size)
  stdout: |
    refused 1
- name: "the iterators of itertools are copied where they stand"
  script: |
    import copy, warnings
    from itertools import *
    warnings.simplefilter("ignore")
    for it in (
        accumulate(range(9)), chain("ab", "cd"), combinations(range(4), 2), compress("abcd", [1, 0, 1, 1]), count(3),
        cycle("abc"), dropwhile(bool, [1, 0, 1, 1]), islice(range(20), 1, 15, 3), permutations("abc"), product("ab", repeat=2),
        repeat(1, 4), tee(range(99))[0], zip_longest("abc", "d", fillvalue=0),
    ):
        next(it), next(it)
        print(list(islice(copy.deepcopy(it), 5)), list(islice(it, 5)))
  stdout: |
    [3, 6, 10, 15, 21] [3, 6, 10, 15, 21]
    ['c', 'd'] ['c', 'd']
    [(0, 3), (1, 2), (1, 3), (2, 3)] [(0, 3), (1, 2), (1, 3), (2, 3)]
    ['d'] ['d']
    [5, 6, 7, 8, 9] [5, 6, 7, 8, 9]
    ['c', 'a', 'b', 'c', 'a'] ['c', 'a', 'b', 'c', 'a']
    [1] [1]
    [7, 10, 13] [7, 10, 13]
    [('b', 'a', 'c'), ('b', 'c', 'a'), ('c', 'a', 'b'), ('c', 'b', 'a')] [('b', 'a', 'c'), ('b', 'c', 'a'), ('c', 'a', 'b'), ('c', 'b', 'a')]
    [('b', 'a'), ('b', 'b')] [('b', 'a'), ('b', 'b')]
    [1, 1] [1, 1]
    [2, 3, 4, 5, 6] [2, 3, 4, 5, 6]
    [('c', 0)] [('c', 0)]
- name: "copies and merges of dicts of each size, with and without deleted keys"
  script: |
    for n in (0, 1, 8, 9, 11, 40):
        for deleted in (0, 1, n // 2):
            d = {str(i): i for i in range(n)}
            for key in list(d)[:deleted]:
                del d[key]
            emptied = dict.fromkeys(range(20))
            for key in range(20):
                del emptied[key]
            emptied.update(d)
            copies = [d.copy(), dict(d), {**d, "x": 0}, {"x": 0, **d}, d | {"x": 0}, emptied, dict(zip(d, d.values()))]
            for c in copies:
                c.pop("x", None)
                assert list(c.items()) == list(d.items()) and all(c[key] == d[key] for key in d)
                c.update((i, i) for i in range(30))
                assert len(c) == len(d) + 30 and all(key in c for key in d)
        print(n, len(d))
  stdout: |
    0 0
    1 1
    8 4
    9 5
    11 6
    40 20
- name: "a wrong guess at an iterator's length changes nothing"
  script: |
    import collections, itertools
    xs = list(range(200))
    def shorten(x):
        del xs[3:]
        return x
    print(list(map(shorten, xs)), list(zip(range(1000), (c for c in "ab"))))
    def lengthen(x):
        if len(xs) < 25:
            xs.append(x)
        return x
    print(len(list(map(lengthen, xs))), len(xs))
    for n in range(4):
        print([len(list(f(range(3), n))) for f in (itertools.permutations, itertools.combinations, itertools.combinations_with_replacement)])
    print(list(itertools.islice(range(10), 2, None, 3)), list(itertools.islice(range(3), 5, 9)), tuple(reversed(range(9, 0, -4))))
    q = collections.deque("abc")
    q.extendleft(["x", "y"] * 4)
    q.rotate(3)
    print(list(q), [*frozenset([1, 2]), *{1: 2}.items()])
  stdout: |
    [0, 1, 2] [(0, 'a'), (1, 'b')]
    25 25
    [1, 1, 1]
    [3, 3, 3]
    [6, 3, 6]
    [6, 1, 10]
    [2, 5, 8] [] (1, 5, 9)
    ['a', 'b', 'c', 'y', 'x', 'y', 'x', 'y', 'x', 'y', 'x'] [1, 2, (1, 2)]
- name: "containers that change while a built-in walks them"
  script: |
    d = dict.fromkeys("abc", 1)
    try:
        max(d.values(), key=lambda v: d.clear())
    except RuntimeError as e:
        print(e)
    xs = [1, 2]
    def rank(x):
        if x < 4:
            xs.append(x + 2)
        return x
    print(max(xs, key=rank), xs)
    class Emptying:
        def __hash__(self):
            return 1
        def __eq__(self, other):
            a.clear()
            return False
    a, b = {Emptying(), 2, 3}, {1, 2, 3, 4}
    print(a & b, a)
  stdout: |
    dictionary changed size during iteration
    5 [1, 2, 3, 4, 5]
    set() set()
- name: "short sorts are stable in both directions"
  script: |
    words = "bb a cc d ee f".split()
    for key in (len, lambda w: len(w) / 2, lambda w: "x" * len(w)):
        print(sorted(words, key=key), sorted(words, key=key, reverse=True))
    print(sorted([0.0, -0.0, 0.0, -1.0], reverse=True))
  stdout: |
    ['a', 'd', 'f', 'bb', 'cc', 'ee'] ['bb', 'cc', 'ee', 'a', 'd', 'f']
    ['a', 'd', 'f', 'bb', 'cc', 'ee'] ['bb', 'cc', 'ee', 'a', 'd', 'f']
    ['a', 'd', 'f', 'bb', 'cc', 'ee'] ['bb', 'cc', 'ee', 'a', 'd', 'f']
    [0.0, -0.0, 0.0, -1.0]
