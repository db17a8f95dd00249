- name: "deque works at both ends"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    from collections import deque
    d = deque(range(5), maxlen=6)
    d.appendleft(-1), d.append(9), d.rotate(2), d.remove(1), d.insert(2, 7), d.reverse()
    show(lambda: (d, d[1], d.index(7), d + d, d * 2, list(reversed(d)), d == d.copy(), d.popleft(), d.pop()))
    show(lambda: [d.append(n) for n in d])
    show(lambda: deque().pop())
    show(lambda: d[1:])
    wide = deque(range(1000))
    show(lambda: ([wide.popleft() for _ in range(995)][-1], wide))
  stdout: |
    (deque([2, 0, 7, 9], maxlen=6), 2, 3, deque([3, 2, 0, 7, 9, 4], maxlen=6), deque([3, 2, 0, 7, 9, 4], maxlen=6), [4, 9, 7, 0, 2, 3], True, 3, 4)
    RuntimeError deque mutated during iteration
    IndexError pop from an empty deque
    TypeError sequence index must be integer, not 'slice'
    (994, deque([995, 996, 997, 998, 999]))
- name: "OrderedDict moves keys to either end"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    from collections import OrderedDict, Counter, defaultdict, namedtuple
    d = OrderedDict.fromkeys(range(20))
    for n in range(200):
        d.move_to_end(n * 7 % 20, last=n % 5 == 0)
    show(lambda: (list(d), all(n in d for n in range(20)), d.popitem(last=False), d.popitem()))
    show(lambda: (OrderedDict(a=1, b=2) == OrderedDict(b=2, a=1), OrderedDict(a=1) | {"b": 2}, OrderedDict(a=1).items()))
    groups = defaultdict(list, a=[0])
    groups["b"].append(1)
    show(lambda: (groups, groups.copy() | {"c": 1}, Counter("hello").most_common(2), namedtuple("P", "x y")(1, 2).y))
  stdout: |
    ([13, 6, 19, 12, 18, 11, 4, 17, 3, 16, 9, 2, 8, 1, 14, 7, 0, 15, 10, 5], True, (13, None), (5, None))
    (False, OrderedDict({'a': 1, 'b': 2}), odict_items([('a', 1)]))
    (defaultdict(<class 'list'>, {'a': [0], 'b': [1]}), defaultdict(<class 'list'>, {'a': [0], 'b': [1], 'c': 1}), [('l', 2), ('h', 1)], 2)
- name: "itertools"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    from itertools import *
    for it in (
        accumulate([1, 2, 3], initial=9), batched("abcde", 2), chain("a", [1]), chain.from_iterable(["ab", "c"]),
        combinations("abcd", 2), combinations_with_replacement("abc", 2), compress("abc", [1, 0, 1]),
        islice(count(1, 0.5), 1, 8, 3), islice(cycle("ab"), 5), dropwhile(bool, [1, 0, 1]), takewhile(bool, [1, 0, 1]),
        filterfalse(None, [0, 1]), ((k, list(g)) for k, g in groupby("aabca")), pairwise("abc"), permutations(range(4), 2),
        permutations("abc"), product("ab", [0, 1]), product("ab", repeat=2), product(), repeat(1, 2), starmap(pow, [(2, 3)]),
        zip_longest("ab", "c", fillvalue=0), map(sum, tee(range(100), 3)),
    ):
        print(list(it))
    show(lambda: islice("a", -1))
    show(lambda: (count(2), repeat("a", 3)))
  stdout: |
    [9, 10, 12, 15]
    [('a', 'b'), ('c', 'd'), ('e',)]
    ['a', 1]
    ['a', 'b', 'c']
    [('a', 'b'), ('a', 'c'), ('a', 'd'), ('b', 'c'), ('b', 'd'), ('c', 'd')]
    [('a', 'a'), ('a', 'b'), ('a', 'c'), ('b', 'b'), ('b', 'c'), ('c', 'c')]
    ['a', 'c']
    [1.5, 3.0, 4.5]
    ['a', 'b', 'a', 'b', 'a']
    [0, 1]
    [1]
    [0]
    [('a', ['a', 'a']), ('b', ['b']), ('c', ['c']), ('a', ['a'])]
    [('a', 'b'), ('b', 'c')]
    [(0, 1), (0, 2), (0, 3), (1, 0), (1, 2), (1, 3), (2, 0), (2, 1), (2, 3), (3, 0), (3, 1), (3, 2)]
    [('a', 'b', 'c'), ('a', 'c', 'b'), ('b', 'a', 'c'), ('b', 'c', 'a'), ('c', 'a', 'b'), ('c', 'b', 'a')]
    [('a', 0), ('a', 1), ('b', 0), ('b', 1)]
    [('a', 'a'), ('a', 'b'), ('b', 'a'), ('b', 'b')]
    [()]
    [1, 1]
    [8]
    [('a', 'c'), ('b', 0)]
    [4950, 4950, 4950]
    ValueError Stop argument for islice() must be None or an integer: 0 <= x <= sys.maxsize.
    (count(2), repeat('a', 3))
- name: "functools and operator"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    import functools, operator
    @functools.lru_cache(2)
    def square(n, *, shift=0):
        return n * n + shift
    show(lambda: ([square(n) for n in (1, 2, 1, 3, 2)], square(2, shift=1), square.cache_info()))
    show(lambda: (functools.partial(int, base=2)("11"), functools.partial(functools.partial(max, 1), 2, key=abs), functools.reduce(operator.mul, [2, 3], 4)))
    show(lambda: sorted([1, 3, 2], key=functools.cmp_to_key(lambda a, b: b - a)))
    show(lambda: (operator.itemgetter(1, 0)("ab"), operator.attrgetter("real.imag")(1), operator.methodcaller("split", sep="b")("abc"), operator.itemgetter(1)))
    show(lambda: (operator.__add__(1, 2), operator.countOf("aba", "a"), operator.length_hint(iter([1])), operator.not_(0)))
  stdout: |
    ([1, 4, 1, 9, 4], 5, CacheInfo(hits=1, misses=5, maxsize=2, currsize=2))
    (3, functools.partial(<built-in function max>, 1, 2, key=<built-in function abs>), 24)
    [3, 2, 1]
    (('b', 'a'), 0, ['a', 'c'], operator.itemgetter(1))
    (3, 2, 1, True)
- name: "heapq and bisect"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    import bisect, heapq
    heap = [n * 17 % 23 for n in range(15)]
    heapq.heapify(heap)
    show(lambda: (heap[:], heapq.heappop(heap), heapq.heappushpop(heap, 9), heapq.heapreplace(heap, 4), heap))
    show(lambda: (heapq.nlargest(3, ["a", "bb", "c", "dd"], key=len), heapq.nsmallest(2, heap), list(heapq.merge([5, 1], [4, 2], reverse=True))))
    items = [1, 2, 2, 5]
    show(lambda: (bisect.bisect_left(items, 2), bisect.bisect(items, 2), bisect.insort(items, 3), items, bisect.bisect(items, 4, key=lambda n: 2 * n)))
  stdout: |
    ([0, 4, 3, 5, 9, 11, 8, 17, 21, 15, 22, 16, 20, 14, 10], 0, 3, 4, [4, 5, 8, 9, 9, 11, 10, 17, 21, 15, 22, 16, 20, 14])
    (['bb', 'dd', 'a'], [4, 5], [5, 4, 2, 1])
    (1, 3, None, [1, 2, 2, 3, 5], 3)
- name: "a seeded generator gives CPython's sequence"
  script: |
    import random
    for seed in (0, -7, 2**80, 1.5, "text"):
        random.seed(seed)
        print(random.random(), random.getrandbits(7), random.getrandbits(50), random.getrandbits(100))
    state = random.getstate()
    first = random.random()
    random.setstate(state)
    print(first == random.random())
  stdout: |
    0.8444218515250481 97 473523967952514 710317309215200623862088544052
    0.32383276483316237 19 732886325208846 698893352947583750040010391504
    0.25118542776082864 14 1105787919061731 417286541993179618912935723467
    0.551763726942059 32 656782728633411 1045595309140737219574140739959
    0.8711565613554825 126 908853060607647 750849629391285161572553534423
    True
- name: "weak references die with their target"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    import gc, weakref
    class Node:
        size = 1
    node = Node()
    ref, proxy = weakref.ref(node, lambda _: print("gone")), weakref.proxy(node)
    weakref.ref(node, lambda _: print("dropped references are not called"))
    show(lambda: (ref() is node, proxy.size, weakref.ref(node) is weakref.ref(node)))
    del node
    gc.collect()
    show(lambda: ref())
    show(lambda: proxy.size)
    show(lambda: weakref.ref(1))
  stdout: |
    (True, 1, True)
    gone
    None
    ReferenceError weakly-referenced object no longer exists
    TypeError cannot create weak reference to 'int' object
- name: "context variables and exit functions"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    import atexit, contextvars
    atexit.register(print, "last")
    atexit.register(print, "first", end="!\n")
    var = contextvars.ContextVar("var", default=0)
    token = var.set(1)
    context = contextvars.copy_context()
    context.run(var.set, 2)
    show(lambda: (var.get(), context[var], len(context), token.old_value, var.reset(token), var.get()))
  stdout: |
    (1, 2, 1, <Token.MISSING>, None, 0)
    first!
    last
- name: "hashlib"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    import hashlib
    for name in sorted(hashlib.algorithms_guaranteed):
        h = hashlib.new(name, b"abc" * 100)
        h.copy().update(b"ignored")
        print(name, h.digest_size, h.block_size, h.hexdigest(8) if "shake" in name else h.hexdigest())
    show(lambda: hashlib.blake2b(digest_size=9, key=b"k", salt=b"s", person=b"p").hexdigest())
    show(lambda: hashlib.blake2s(b"x" * 64, digest_size=9, key=b"k", salt=b"s", person=b"p").hexdigest())
    show(lambda: hashlib.pbkdf2_hmac("sha1", b"p" * 99, b"salt", 3, 30).hex())
    show(lambda: hashlib.md5("text"))
  stdout: |
    blake2b 64 128 dc0196ca1b7a45dd227ee061cbe33d1f0aabedf5dcf42a4f79d4a10d28abec9273f3566f1d4c6d8fd9e40680ce06bb1cb3f7892d1dfa98111d93f8159fb8a11d
    blake2s 32 64 0cbc87606cfe4a4537ee02292520017f258eefa1028bd71efdba16042b3d3feb
    md5 16 64 f571117acbd8153c8dc3c81b8817773a
    sha1 20 64 c95466320eaae6d19ee314ae4f135b12d45ced9a
    sha224 28 64 4576cbf15ad42f58012675db87e85668c6596c9e72f832cf07b55962
    sha256 32 64 d9f5aeb06abebb3be3f38adec9a2e3b94228d52193be923eb4e24c9b56ee0930
    sha384 48 128 4d37383b588f455abcd2ef85ad6bb981dab43006b9de648cbc8d617bcff4da6e123e12e85174401152952d0c5dfa3136
    sha3_224 28 144 16dd8c9291ec431611307f94c2d957a28ff8b3c331a1eeb2826695a5
    sha3_256 32 136 26fb4fd7881f77c4c67694021204c5fcb0eb222e62aa6fe6e21e096ad58b6dc4
    sha3_384 48 104 76bbbd712a052ac12302f49ec01a199b26952c5f2bea09831972d357bd55c5480c1b4f7c105f47be38aae4be3b8819d8
    sha3_512 64 72 c309069188c72d4d6a5af743b846de8af598da5cffb2442651d8dca4c35f2faec3ed8f7ed0fd5678506fd6d7648b19f8add2fa26ff5bb39f82ae33e9ef152b4f
    sha512 64 128 01bb4dcc9a05e5e1dec199e763274f275432cefa91177f01e3d6e6353244369fa0669cddc67456c941b42ba04c7b196d6fda6700e2498dc8c83200db134b43c7
    shake_128 0 168 f19e315ccd07c6b3
    shake_256 0 136 89571b19711d3f1a
    'ec817acbf50718da25'
    'c732c5ecca80a2ee63'
    '5faa466ea1021924c3971f2def150801e796734978dad7c3a14c995f4327'
    TypeError Strings must be encoded before hashing
- name: "array"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    from array import array
    a = array("h", range(-3, 5))
    del a[::3]
    a[1:2] = array("h", [7, 8])
    a.extend(a[:2]), a.reverse(), a.insert(0, 9), a.remove(7)
    show(lambda: (a, a.pop(), a.tobytes(), a * 2 > a, 8 in a, memoryview(a)[0], array("w", "aé"), array("f", [0.1]), array("Q", [2**64 - 1])))
    show(lambda: array("b", [128]))
    show(lambda: array("B", [-1]))
    show(lambda: array("i", [1.5]))
  stdout: |
    (array('h', [9, -2, 4, 2, 1, 8, 7]), -2, b'\t\x00\xfe\xff\x04\x00\x02\x00\x01\x00\x08\x00\x07\x00', True, True, 9, array('w', 'aé'), array('f', [0.10000000149011612]), array('Q', [18446744073709551615]))
    OverflowError signed char is greater than maximum
    OverflowError unsigned byte integer is less than minimum
    TypeError 'float' object cannot be interpreted as an integer
