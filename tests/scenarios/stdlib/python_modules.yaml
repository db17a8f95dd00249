- name: "argparse  help and errors"
  script: |
    import argparse
    parser = argparse.ArgumentParser("tool", description="Does things.", exit_on_error=False, formatter_class=lambda prog: argparse.HelpFormatter(prog, width=60))
    parser.add_argument("-v", "--verbose", action="count", default=0, help="say more (now %(default)s)")
    parser.add_argument("--colour", action=argparse.BooleanOptionalAction)
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--json", action="store_true")
    either.add_argument("--width", type=int)
    run = parser.add_subparsers(dest="command").add_parser("run", help="run files")
    run.add_argument("files", nargs="+")
    print(parser.format_help())
    for line in ("-vv --no-col run a -- -b", "--width=x", "--json --width 3", "--what"):
        try:
            print(parser.parse_args(line.split()))
        except argparse.ArgumentError as error:
            print(error)
  stdout: |
    usage: tool [-h] [-v] [--colour | --no-colour] [--json |
                --width WIDTH]
                {run} ...

    Does things.

    positional arguments:
      {run}
        run                 run files

    options:
      -h, --help            show this help message and exit
      -v, --verbose         say more (now 0)
      --colour, --no-colour
      --json
      --width WIDTH

    Namespace(verbose=2, colour=False, json=False, width=None, command='run', files=['a', '-b'])
    argument --width: invalid int value: 'x'
    argument --width: not allowed with argument --json
    unrecognized arguments: --what
- name: "asyncio  cancellation and timeouts"
  script: |
    import asyncio
    async def linger(name):
        try:
            await asyncio.sleep(5)
        except asyncio.CancelledError as error:
            print(name, "cancelled", error.args)
            raise
    async def fail():
        raise KeyError("k")
    async def ticks():
        try:
            yield 1
        finally:
            print("generator closed")
    async def main():
        global kept
        task = asyncio.create_task(linger("one"))
        await asyncio.sleep(0)
        task.cancel("enough")
        await asyncio.wait([task])
        print(task.cancelled())
        try:
            await asyncio.wait_for(linger("two"), 0.01)
        except TimeoutError:
            print("timed out")
        try:
            async with asyncio.timeout(0.01) as limit:
                await asyncio.shield(linger("shielded"))
        except TimeoutError:
            print(limit.expired())
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(linger("sibling"))
                group.create_task(fail())
                await linger("body")
        except* KeyError as errors:
            print(repr(errors))
        print(asyncio.current_task().cancelling())
        kept = ticks()
        print(await anext(kept))
    asyncio.run(main())
  stdout: |
    one cancelled ('enough',)
    True
    two cancelled ()
    timed out
    True
    sibling cancelled ()
    body cancelled ()
    ExceptionGroup('unhandled errors in a TaskGroup', [KeyError('k')])
    0
    1
    shielded cancelled ()
    generator closed
- name: "asyncio  queues and locks"
  script: |
    import asyncio
    async def main():
        queue, gate, lock, ready = asyncio.Queue(2), asyncio.Semaphore(2), asyncio.Lock(), asyncio.Event()
        async def consume(name):
            await ready.wait()
            while True:
                item = await queue.get()
                async with gate:
                    await asyncio.sleep(0)
                    async with lock:
                        print(name, item)
                        await asyncio.sleep(0)
                queue.task_done()
        workers = [asyncio.create_task(consume(name)) for name in "abc"]
        ready.set()
        for item in range(8):
            await queue.put(item)
        await queue.join()
        queue.shutdown()
        print(await asyncio.gather(*workers, return_exceptions=True))
        condition, seen = asyncio.Condition(), []
        async def watch():
            async with condition:
                print(await condition.wait_for(lambda: seen))
        watcher = asyncio.create_task(watch())
        await asyncio.sleep(0)
        async with condition:
            seen.append(1)
            condition.notify()
        await watcher
        barrier = asyncio.Barrier(3)
        print(sorted(await asyncio.gather(*[barrier.wait() for _ in range(3)])))
    asyncio.run(main())
  stdout: |
    a 0
    b 1
    c 2
    a 3
    b 4
    c 5
    a 6
    b 7
    [QueueShutDown(), QueueShutDown(), QueueShutDown()]
    [1]
    [0, 1, 2]
- name: "asyncio  tasks take turns"
  script: |
    import asyncio
    async def work(name, steps):
        for step in range(steps):
            print(name, step)
            await asyncio.sleep(0)
        return name
    async def fail():
        await asyncio.sleep(0)
        raise ValueError("bad")
    async def main():
        print(await asyncio.gather(work("a", 2), work("b", 3)))
        print(await asyncio.gather(work("c", 1), fail(), return_exceptions=True))
        for next_done in asyncio.as_completed([asyncio.sleep(0.03, "slow"), asyncio.sleep(0, "quick")]):
            print(await next_done)
        tasks = [asyncio.create_task(asyncio.sleep(d, d), name=f"t{d}") for d in (0, 5)]
        done, pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        print([t.get_name() for t in done], [t.get_name() for t in pending], asyncio.current_task().get_name())
        future = asyncio.get_running_loop().create_future()
        print(future)
        future.set_result(3)
        print(future, await future)
    asyncio.run(main())
  stdout: |
    a 0
    b 0
    a 1
    b 1
    b 2
    ['a', 'b']
    c 0
    ['c', ValueError('bad')]
    quick
    slow
    ['t0'] ['t5'] Task-1
    <Future pending>
    <Future finished result=3> 3
- name: "collections  containers and tools"
  script: |
    import copy, functools
    from collections import ChainMap, Counter, UserDict, abc, namedtuple
    from contextlib import ExitStack, contextmanager, suppress
    letters = Counter("mississippi")
    print(letters.most_common(2), letters - Counter("sip"), ChainMap({"a": 1}, {"a": 2, "b": 3})["b"], namedtuple("P", "x y", defaults=[0])(1))
    match UserDict(kind="leaf"):
        case {"kind": kind}:
            print(kind, isinstance([], abc.Sequence), isinstance("", abc.MutableSequence))
    loop = [{"n": 1}]
    loop.append(loop)
    twin = copy.deepcopy(loop)
    print(twin, twin[1] is twin, twin[0] is loop[0])
    @functools.singledispatch
    def kind(value):
        return "thing"
    kind.register(abc.Mapping, lambda value: "mapping")
    @contextmanager
    def step(name):
        try:
            yield name
        finally:
            print("left", name)
    with suppress(KeyError), ExitStack() as stack:
        print([stack.enter_context(step(kind(value))) for value in ({}, 1)])
        raise KeyError
  stdout: |
    [('i', 4), ('s', 4)] Counter({'i': 3, 's': 3, 'm': 1, 'p': 1}) 3 P(x=1, y=0)
    leaf True False
    [{'n': 1}, [...]] True False
    ['mapping', 'thing']
    left thing
    left mapping
- name: "dataclasses  generated methods"
  script: |
    from dataclasses import InitVar, asdict, dataclass, field, replace
    from typing import ClassVar
    @dataclass(order=True, frozen=True, slots=True)
    class Point:
        x: int
        y: int = 0
    @dataclass
    class Route:
        start: Point
        scale: InitVar[int] = 1
        stops: list[Point] = field(default_factory=list, kw_only=True)
        made: ClassVar[int] = 0
        def __post_init__(self, scale):
            self.start = replace(self.start, x=self.start.x * scale)
    route = Route(Point(2), 3, stops=[Point(1, 1)])
    print(route, asdict(route), sorted({Point(2), Point(1, 5), Point(2)}), Point.__doc__)
    try:
        route.start.x = 1
    except AttributeError as error:
        print(repr(error))
  stdout: |
    Route(start=Point(x=6, y=0), stops=[Point(x=1, y=1)]) {'start': {'x': 6, 'y': 0}, 'stops': [{'x': 1, 'y': 1}]} [Point(x=1, y=5), Point(x=2, y=0)] Point(x: int, y: int = 0)
    FrozenInstanceError("cannot assign to field 'x'")
- name: "decimal  money and signals"
  script: |
    from decimal import ROUND_HALF_UP, Decimal, Inexact, getcontext, localcontext
    print(getcontext())
    price = Decimal("19.995") * 3
    print(price, price.quantize(Decimal("0.01"), ROUND_HALF_UP), round(price, 1), f"{price * 1000:>15,.2f}|{price:.2e}|{price:012,.1%}")
    print(Decimal(1) / 7, Decimal(2).sqrt(), Decimal(2) ** Decimal("0.5"), Decimal(2).ln(), Decimal(1).exp(), Decimal("1.05") ** Decimal("2.5"), Decimal(0.1))
    with localcontext(prec=5):
        print(Decimal(2) ** 100, divmod(Decimal("-7.5"), 2), getcontext().flags[Inexact])
    for attempt in (lambda: Decimal("abc"), lambda: Decimal(1) / 0, lambda: Decimal(0) / 0):
        try:
            attempt()
        except (ArithmeticError, TypeError) as error:
            print(repr(error))
  stdout: |
    Context(prec=28, rounding=ROUND_HALF_EVEN, Emin=-999999, Emax=999999, capitals=1, clamp=0, flags=[], traps=[InvalidOperation, DivisionByZero, Overflow])
    59.985 59.99 60.0       59,985.00|6.00e+1|0,005,998.5%
    0.1428571428571428571428571429 1.414213562373095048801688724 1.414213562373095048801688724 0.6931471805599453094172321215 2.718281828459045235360287471 1.129726321947045721750119515 0.1000000000000000055511151231257827021181583404541015625
    1.2677E+30 (Decimal('-3'), Decimal('-1.5')) True
    InvalidOperation([<class 'decimal.ConversionSyntax'>])
    DivisionByZero([<class 'decimal.DivisionByZero'>])
    InvalidOperation([<class 'decimal.DivisionUndefined'>])
- name: "doctest  passes and failures"
  script: |
    import doctest
    def double(n):
        """
        >>> double(2)
        4
        >>> double(None)
        Traceback (most recent call last):
        TypeError: unsupported operand type(s) for *: 'NoneType' and 'int'
        >>> list(range(9))  # doctest: +ELLIPSIS
        [0, ..., 8]
        >>> for n in (1, 2):
        ...     print(double(n))
        2
        5
        """
        return n * 2
    runner = doctest.DocTestRunner(verbose=False)
    print(runner.run(doctest.DocTestParser().get_doctest(double.__doc__, globals(), "double", None, 0)))
    runner.summarize(True)
    print([test.name for test in doctest.DocTestFinder().find(double)], doctest.script_from_examples(double.__doc__))
  stdout: "**********************************************************************\nLine 9, in double\nFailed example:\n    for n in (1, 2):\n        print(double(n))\nExpected:\n    2\n    5\nGot:\n    2\n    4\nTestResults(failed=1, attempted=4)\n**********************************************************************\n1 item had failures:\n   1 of   4 in double\n4 tests in 1 item.\n3 passed and 1 failed.\n***Test Failed*** 1 failure.\n['double'] double(2)\n# Expected:\n## 4\ndouble(None)\n# Expected:\n## Traceback (most recent call last):\n## TypeError: unsupported operand type(s) for *: 'NoneType' and 'int'\nlist(range(9))  # doctest: +ELLIPSIS\n# Expected:\n## [0, ..., 8]\nfor n in (1, 2):\n    print(double(n))\n# Expected:\n## 2\n## 5\n\n"
- name: "enum  members and flags"
  script: |
    from enum import Enum, Flag, IntEnum, StrEnum, auto
    class Colour(Enum):
        RED = auto()
        GREEN = auto()
        ROUGE = RED
    class Access(Flag):
        READ, WRITE, RUN = 4, 2, 1
    Level, Mode = IntEnum("Level", "LOW HIGH"), StrEnum("Mode", ["FAST"])
    print(list(Colour), Colour(1), Colour["ROUGE"], Level.HIGH + 1, f"{Level.LOW} {Mode.FAST!r}", ~Access.READ, list(Access(6)))
    for attempt in (lambda: Colour(9), lambda: Access(8)):
        try:
            attempt()
        except ValueError as error:
            print(error)
  stdout: |
    [<Colour.RED: 1>, <Colour.GREEN: 2>] Colour.RED Colour.RED 3 1 <Mode.FAST: 'fast'> Access.WRITE|RUN [<Access.READ: 4>, <Access.WRITE: 2>]
    9 is not a valid Colour
    <flag 'Access'> invalid value 8
        given 0b0 1000
      allowed 0b0 0111
- name: "inspect  signatures and members"
  script: |
    import functools, inspect
    def f(a, /, b: int = 2, *rest, c: "str", d=None, **more) -> list[int]:
        """First.

        Second.
        """
    class Shape:
        def __init__(self, sides, name="x"): ...
        @classmethod
        def make(cls, n): ...
        @property
        def area(self): ...
    for target in (f, Shape, Shape.make, functools.partial(f, 1, b=5), functools.wraps(f)(lambda: 0), len):
        print(inspect.signature(target))
    bound = inspect.signature(f).bind(1, 2, 3, c=4, z=5)
    bound.apply_defaults()
    print(bound, bound.args, bound.kwargs)
    for args, kwargs in (((), {}), ((1,), {}), ((1, 2), {"b": 1})):
        try:
            inspect.signature(f).bind(*args, **kwargs)
        except TypeError as error:
            print(error)
    print(inspect.getfullargspec(f), repr(inspect.getdoc(f)))
    print([name for name, _ in inspect.getmembers(Shape, inspect.isfunction)], inspect.stack()[0].function)
    def numbers():
        yield 1
    running = numbers()
    print(inspect.getgeneratorstate(running), next(running), inspect.getgeneratorstate(running), inspect.isgeneratorfunction(numbers))
  stdout: |
    (a, /, b: int = 2, *rest, c: 'str', d=None, **more) -> list[int]
    (sides, name='x')
    (n)
    (*, b: int = 5, c: 'str', d=None, **more) -> list[int]
    (a, /, b: int = 2, *rest, c: 'str', d=None, **more) -> list[int]
    (obj, /)
    <BoundArguments (a=1, b=2, rest=(3,), c=4, d=None, more={'z': 5})> (1, 2, 3) {'c': 4, 'd': None, 'z': 5}
    missing a required argument: 'a'
    missing a required argument: 'c'
    multiple values for argument 'b'
    FullArgSpec(args=['a', 'b'], varargs='rest', varkw='more', defaults=(2,), kwonlyargs=['c', 'd'], kwonlydefaults={'d': None}, annotations={'return': list[int], 'b': <class 'int'>, 'c': 'str'}) 'First.\n\nSecond.'
    ['__init__'] <module>
    GEN_CREATED 1 GEN_SUSPENDED True
- name: "inspect  source of a definition"
  script: |
    import inspect
    def decorated(f):
        return f
    @decorated
    def sample(a,
               b):
        text = """
    left"""
        return text
    class Box:
        def open(self):
            return 1
    print(inspect.getsource(sample), inspect.getsourcelines(Box.open), inspect.getsource(Box))
  stdout: "@decorated\ndef sample(a,\n           b):\n    text = \"\"\"\nleft\"\"\"\n    return text\n (['    def open(self):\\n', '        return 1\\n'], 11) class Box:\n    def open(self):\n        return 1\n\n"
- name: "logging  dictionary configuration"
  script: |
    import logging, logging.config
    logging.config.dictConfig({
        "version": 1,
        "formatters": {"short": {"format": "{levelname[0]} {name}: {message}", "style": "{"}},
        "filters": {"only_db": {"name": "app.db"}},
        "handlers": {
            "out": {"class": "logging.StreamHandler", "stream": "ext://sys.stdout", "formatter": "short"},
            "held": {"class": "logging.handlers.MemoryHandler", "capacity": 9, "target": "out", "filters": ["only_db"]},
        },
        "loggers": {"app": {"level": "DEBUG", "handlers": ["held"]}},
    })
    logging.getLogger("app.db").debug("kept back")
    logging.getLogger("app.web").error("filtered out")
    print("before the error")
    logging.getLogger("app.db").error("flushes")
  stdout: |
    before the error
    D app.db: kept back
    E app.db: flushes
- name: "logging  tree levels and formats"
  script: |
    import logging, sys
    logging.basicConfig(stream=sys.stdout, level="INFO", format="%(levelname)-8s %(name)s %(funcName)s:%(lineno)d %(message)s")
    deep, top = logging.getLogger("app.db.pool"), logging.getLogger("app")
    print(deep.parent, deep, logging.getLogger("app.db").parent, deep.parent)
    def job():
        deep.debug("hidden")
        deep.info("%d rows", 3)
        top.setLevel(logging.ERROR)
        deep.warning("hidden too")
        logging.warning("%(who)s left", {"who": "ann"})
        logging.LoggerAdapter(top, {"user": "bo"}).error("adapted")
    job()
    extra = logging.StreamHandler(sys.stdout)
    extra.setFormatter(logging.Formatter("{user}|{message}", style="{", defaults={"user": "-"}))
    extra.addFilter(lambda record: "secret" not in record.msg)
    top.addHandler(extra)
    top.propagate = False
    top.critical("secret")
    top.error("plain", extra={"user": "cy"})
    top.error("failed", exc_info=ValueError("why"))
    try:
        top.setLevel("LOUD")
    except ValueError as error:
        print(error)
  stdout: |
    <Logger app (INFO)> <Logger app.db.pool (INFO)> <Logger app (INFO)> <Logger app.db (INFO)>
    INFO     app.db.pool job:7 3 rows
    WARNING  root job:10 ann left
    ERROR    app job:11 adapted
    cy|plain
    -|failed
    ValueError: why
    Unknown level: 'LOUD'
- name: "random  seeds repeat cpython"
  script: |
    import random
    random.seed("gopy")
    deck = list(range(12))
    random.shuffle(deck)
    print(deck, random.sample(range(1000), 7), random.sample(deck, 3), random.sample("ab", 3, counts=[2, 3]))
    print(random.choices("abc", [1, 5, 2], k=6), random.choices(deck, k=3), random.randrange(5, 99, 7), random.randint(1, 6))
    for name, *args in [("gauss", 1, 2), ("gauss",), ("normalvariate",), ("triangular", 1, 9, 2), ("expovariate", 3), ("gammavariate", 0.5, 2), ("gammavariate", 4, 2), ("betavariate", 2, 3), ("vonmisesvariate", 1, 4), ("paretovariate", 2), ("weibullvariate", 1, 2), ("binomialvariate", 20, 0.2), ("binomialvariate", 900, 0.7)]:
        print(name, [round(getattr(random, name)(*args), 9) for _ in range(4)])
  stdout: |
    [8, 6, 5, 9, 11, 10, 1, 0, 3, 2, 7, 4] [50, 362, 588, 426, 54, 925, 575] [1, 10, 8] ['b', 'b', 'b']
    ['a', 'b', 'b', 'b', 'b', 'b'] [3, 1, 0] 68 2
    gauss [2.652144822, -1.661738586, 4.779371966, 2.785384901]
    gauss [0.150303174, -1.217874277, -0.638686623, 0.870734408]
    normalvariate [0.821173694, 1.640890578, -0.301261903, -0.616269655]
    triangular [6.12917057, 4.234945837, 3.429754354, 4.387556368]
    expovariate [0.030555299, 0.048078299, 0.172400929, 0.06975635]
    gammavariate [0.317666858, 0.275938389, 0.122485823, 1.938008667]
    gammavariate [3.171570869, 5.945223123, 9.648167331, 13.881831733]
    betavariate [0.695833432, 0.742775716, 0.390808663, 0.464308059]
    vonmisesvariate [1.315496198, 1.405194919, 1.269112429, 0.803435625]
    paretovariate [3.56730798, 1.147998565, 1.106816136, 1.1823033]
    weibullvariate [0.873587009, 1.225213717, 1.663245333, 1.752385016]
    binomialvariate [6, 2, 3, 3]
    binomialvariate [635, 625, 627, 604]
- name: "statistics  exact results"
  script: |
    import statistics as s
    from decimal import Decimal
    from fractions import Fraction
    data = [2.5, 3.25, 5.5, 11.25, 11.75, 0.1]
    print(s.mean(data), s.stdev(data), s.median(data), s.quantiles(data), s.mean([1, 3]), s.harmonic_mean([40, 60]))
    print(s.variance([Fraction(1, 3), 2, 5]), s.pstdev([Decimal("1.5"), Decimal("2.75"), Decimal(9)]), s.stdev([Decimal(1), Decimal(2), Decimal(3)]))
    print(s.correlation(data, range(6)), s.linear_regression(range(6), data), [s.NormalDist(3, 2).inv_cdf(p) for p in (1e-20, 0.01, 0.6)])
    print(Fraction("3.14159").limit_denominator(120), Fraction(7, 3) % Fraction(1, 2), f"{Fraction(22, 7):.3f}", Fraction(2, 3) ** -2, hash(Fraction(1, 2)) == hash(0.5))
  stdout: |
    5.725 4.7967436871277584 4.375 [1.9, 4.375, 11.375] 2 48.0
    151/27 3.280836614171587924868764354 1
    0.21451131193940493 LinearRegression(slope=0.55, intercept=4.3500000000000005) [-15.52468017959681, -1.6526957480816815, 3.5066942062715993]
    355/113 1/3 3.143 9/4 True
- name: "textwrap  layout of text and data"
  script: |
    import difflib, fnmatch, pprint, reprlib, textwrap
    text = "A well-known rule--keep lines short--helps every reader of a long-winded page."
    print(textwrap.fill(text, 24, subsequent_indent="  "), textwrap.shorten(text, 30), textwrap.dedent("   a\n    b"), sep="\n")
    pprint.pprint({"words": text.split()[:5], "text": text, "nested": {"b": (1,), "a": list(range(30))}}, width=44, compact=True)
    old, new = ["alpha\n", "beta\n", "gamma\n"], ["alpha\n", "betas\n", "delta\n"]
    print("".join([*difflib.unified_diff(old, new, "a", "b"), *difflib.ndiff(old, new)]), difflib.get_close_matches("gama", old))
    print(fnmatch.filter(["a.py", "b.txt", "c1.py"], "[!b]*.py"), reprlib.repr(list(range(50))))
  stdout: |
    A well-known rule--keep
      lines short--helps
      every reader of a
      long-winded page.
    A well-known rule--keep [...]
    a
     b
    {'nested': {'a': [0, 1, 2, 3, 4, 5, 6, 7, 8,
                      9, 10, 11, 12, 13, 14, 15,
                      16, 17, 18, 19, 20, 21,
                      22, 23, 24, 25, 26, 27,
                      28, 29],
                'b': (1,)},
     'text': 'A well-known rule--keep lines '
             'short--helps every reader of a '
             'long-winded page.',
     'words': ['A', 'well-known', 'rule--keep',
               'lines', 'short--helps']}
    --- a
    +++ b
    @@ -1,3 +1,3 @@
     alpha
    -beta
    -gamma
    +betas
    +delta
      alpha
    - beta
    + betas
    ?     +
    - gamma
    + delta
     ['gamma\n']
    ['a.py', 'c1.py'] [0, 1, 2, 3, 4, 5, ...]
- name: "threading  locks without threads"
  script: |
    import threading
    lock, again, data = threading.Lock(), threading.RLock(), threading.local()
    with lock, again, again:
        print(lock.locked(), lock.acquire(blocking=False), lock.acquire(timeout=0.001))
    data.value = 1
    print(vars(data), threading.current_thread().name, threading.active_count(), threading.Event().wait(0))
    try:
        lock.release()
    except RuntimeError as error:
        print(error)
  stdout: |
    True False False
    {'value': 1} MainThread 1 False
    release unlocked lock
- name: "traceback  chains groups and carets"
  script: |
    import traceback
    def show(error):
        print("".join(traceback.format_exception(error)).replace(__file__, "script"))
    def divide(table, key):
        return table[key] / table["zero"] + 1
    def wrap():
        try:
            result = divide({"a": 1, "zero": 0}, "a")
        except ZeroDivisionError as error:
            raise RuntimeError("wrapped") from error
    def countdown(n):
        return countdown(n - 1) + 1 if n else {}["x"]
    caught = []
    for attempt in (wrap, lambda: countdown(6), lambda: "".uper(), lambda: compile("1 +* 2", "f", "exec")):
        try:
            attempt()
        except Exception as error:
            caught.append(error)
            show(error)
    caught[0].add_note("a note")
    show(ExceptionGroup("several", [caught[0], ExceptionGroup("inner", [KeyError(1)])]))
    print(traceback.extract_tb(caught[0].__traceback__)[-1].line)
  stdout: |
    Traceback (most recent call last):
      File "script", line 8, in wrap
        result = divide({"a": 1, "zero": 0}, "a")
      File "script", line 5, in divide
        return table[key] / table["zero"] + 1
               ~~~~~~~~~~~^~~~~~~~~~~~~~~
    ZeroDivisionError: division by zero

    The above exception was the direct cause of the following exception:

    Traceback (most recent call last):
      File "script", line 16, in <module>
        attempt()
        ~~~~~~~^^
      File "script", line 10, in wrap
        raise RuntimeError("wrapped") from error
    RuntimeError: wrapped

    Traceback (most recent call last):
      File "script", line 16, in <module>
        attempt()
        ~~~~~~~^^
      File "script", line 14, in <lambda>
        for attempt in (wrap, lambda: countdown(6), lambda: "".uper(), lambda: compile("1 +* 2", "f", "exec")):
                                      ~~~~~~~~~^^^
      File "script", line 12, in countdown
        return countdown(n - 1) + 1 if n else {}["x"]
               ~~~~~~~~~^^^^^^^
      File "script", line 12, in countdown
        return countdown(n - 1) + 1 if n else {}["x"]
               ~~~~~~~~~^^^^^^^
      File "script", line 12, in countdown
        return countdown(n - 1) + 1 if n else {}["x"]
               ~~~~~~~~~^^^^^^^
      [Previous line repeated 4 more times]
    KeyError: 'x'

    Traceback (most recent call last):
      File "script", line 16, in <module>
        attempt()
        ~~~~~~~^^
      File "script", line 14, in <lambda>
        for attempt in (wrap, lambda: countdown(6), lambda: "".uper(), lambda: compile("1 +* 2", "f", "exec")):
                                                            ^^^^^^^
    AttributeError: 'str' object has no attribute 'uper'. Did you mean: 'upper'?

    Traceback (most recent call last):
      File "script", line 16, in <module>
        attempt()
        ~~~~~~~^^
      File "script", line 14, in <lambda>
        for attempt in (wrap, lambda: countdown(6), lambda: "".uper(), lambda: compile("1 +* 2", "f", "exec")):
                                                                               ~~~~~~~^^^^^^^^^^^^^^^^^^^^^^^
      File "f", line 1
        1 +* 2
           ^
    SyntaxError: invalid syntax

      | ExceptionGroup: several (2 sub-exceptions)
      +-+---------------- 1 ----------------
        | Traceback (most recent call last):
        |   File "script", line 8, in wrap
        |     result = divide({"a": 1, "zero": 0}, "a")
        |   File "script", line 5, in divide
        |     return table[key] / table["zero"] + 1
        |            ~~~~~~~~~~~^~~~~~~~~~~~~~~
        | ZeroDivisionError: division by zero
        | 
        | The above exception was the direct cause of the following exception:
        | 
        | Traceback (most recent call last):
        |   File "script", line 16, in <module>
        |     attempt()
        |     ~~~~~~~^^
        |   File "script", line 10, in wrap
        |     raise RuntimeError("wrapped") from error
        | RuntimeError: wrapped
        | a note
        +---------------- 2 ----------------
        | ExceptionGroup: inner (1 sub-exception)
        +-+---------------- 1 ----------------
          | KeyError: 1
          +------------------------------------

    raise RuntimeError("wrapped") from error
- name: "typing  generics and records"
  script: |
    from typing import *
    class Stack[T, *Rest]:
        top: "T | None"
    type Pair[K] = tuple[K, K]
    class Row(TypedDict, total=False):
        id: Required[int]
        tags: Annotated[List[str], "many"]
    class Spot(NamedTuple):
        x: int
        y: int = 1
    @runtime_checkable
    class Closes(Protocol):
        def close(self): ...
    T = TypeVar("T")
    print(Stack[int, str, bytes], Pair[int], Pair.__value__, get_type_hints(Stack), get_type_hints(Row), Row.__required_keys__)
    print(Spot(0), Dict[str, T][int], Optional[Union[int, str]], get_args(Callable[[int], T]), Literal[1, 1, True])
    print(isinstance((n for n in ()), Closes), isinstance(3, Closes))
  stdout: |
    __main__.Stack[int, str, bytes] Pair[int] tuple[K, K] {'top': typing.Optional[T]} {'id': <class 'int'>, 'tags': typing.List[str]} frozenset({'id'})
    Spot(x=0, y=1) typing.Dict[str, int] typing.Union[int, str, NoneType] ([<class 'int'>], ~T) typing.Literal[1, True]
    True False
- name: "unittest  mocks record calls"
  script: |
    import asyncio, math
    from unittest.mock import ANY, AsyncMock, MagicMock, Mock, PropertyMock, call, create_autospec, mock_open, patch, seal
    def refused(action):
        try:
            action()
        except (AssertionError, AttributeError, TypeError) as error:
            print(type(error).__name__, error)
    api = Mock(**{"get.return_value.status": 200})
    print(api.get("/a", retry=True).status, api.session().close(1) is api.session.return_value.close.return_value)
    print(api.mock_calls, api.method_calls, api.get.call_args, api.get.call_args == call(ANY, retry=True))
    api.assert_has_calls(call.session().close(1).call_list())
    refused(lambda: api.get.assert_called_with("/b"))
    refused(api.get.assert_not_called)
    refused(lambda: api.assret_called)
    steps = Mock(side_effect=[1, KeyError])
    print(steps(), repr(api.session()).split(" id")[0])
    box = MagicMock()
    box.__iter__.return_value = [1, 2]
    box[3] = 4
    with box as entered:
        print(list(box), len(box), int(box), box.mock_calls)
    type(box).size = PropertyMock(return_value=9)
    print(box.size)
    class Store:
        def put(self, key, value=0): ...
        async def fetch(self): ...
    store = create_autospec(Store)()
    store.put("k", value=1)
    store.put.assert_called_once_with(key="k", value=1)
    refused(store.put)
    refused(lambda: store.missing)
    store.fetch.return_value = 7
    print(isinstance(store, Store), asyncio.run(store.fetch()), store.fetch.await_count, asyncio.run(AsyncMock(return_value=1)()))
    @patch("math.floor", return_value="floor")
    @patch.object(math, "ceil", return_value="ceil")
    def patched(first, second):
        print(first(), second(), math.floor(1))
    patched()
    with patch.object(Store, "put", autospec=True) as put, patch.dict(settings := {"a": 1}, b=2):
        Store().put(1)
        print(len(put.call_args.args), settings)
    with patch("builtins.open", mock_open(read_data="x\ny\n")):
        with open("f") as file:
            print(list(file), settings, math.floor(1.5))
    seal(api)
    refused(lambda: api.fresh)
  stdout: |
    200 True
    [call.get('/a', retry=True), call.session(), call.session().close(1)] [call.get('/a', retry=True), call.session()] call('/a', retry=True) True
    AssertionError expected call not found.
    Expected: get('/b')
      Actual: get('/a', retry=True)
    AssertionError Expected 'get' to not have been called. Called 1 times.
    Calls: [call('/a', retry=True)].
    AttributeError 'assret_called' is not a valid assertion. Use a spec for the mock if 'assret_called' is meant to be an attribute.
    1 <Mock name='mock.session()'
    [1, 2] 0 1 [call.__setitem__(3, 4),
     call.__enter__(),
     call.__iter__(),
     call.__len__(),
     call.__len__(),
     call.__int__()]
    9
    TypeError missing a required argument: 'key'
    AttributeError Mock object has no attribute 'missing'
    True 7 1 1
    ceil floor floor
    2 {'a': 1, 'b': 2}
    ['x\n', 'y\n'] {'a': 1} 1
    AttributeError mock.fresh
- name: "unittest  outcomes and messages"
  script: |
    import io, re, unittest
    class Sample(unittest.TestCase):
        @classmethod
        def setUpClass(cls):
            print("class up")
            cls.addClassCleanup(print, "class down")
        def test_lists(self):
            self.assertEqual([1, 2, 3], [1, 4])
        def test_text(self):
            "Compares text."
            self.assertEqual("one\ntwo\n", "one\ntoo\n", "context")
        def test_long(self):
            self.assertEqual({"key": "x" * 90, "n": 1}, {"key": "x" * 90, "n": 2})
        def test_parts(self):
            for n in range(3):
                with self.subTest(n=n):
                    self.assertAlmostEqual(n, 1)
        def test_counts(self):
            self.assertCountEqual([1, 1, [2]], [1, [3]])
        def test_raises(self):
            with self.assertRaisesRegex(ValueError, "other"):
                int("x")
        def test_logs(self):
            import logging
            with self.assertLogs("a", "INFO") as seen:
                logging.getLogger("a.b").info("hi")
            print(seen.output)
        @unittest.skip("later")
        def test_skipped(self): ...
        @unittest.expectedFailure
        def test_known(self):
            self.assertIn(1, [])
    class Waits(unittest.IsolatedAsyncioTestCase):
        async def test_async(self):
            print("awaited")
    out = io.StringIO()
    unittest.main(argv=["x", "-v"], testRunner=unittest.TextTestRunner(out, verbosity=2), exit=False)
    print(*[re.sub(r" in [\d.]+s", "", line) for line in out.getvalue().splitlines() if not re.match(r'  File|    (self|with|int|[ ~^]+$)', line)], sep="\n")
  stdout: |
    class up
    ['INFO:a.b:hi']
    class down
    awaited
    test_counts (__main__.Sample.test_counts) ... FAIL
    test_known (__main__.Sample.test_known) ... expected failure
    test_lists (__main__.Sample.test_lists) ... FAIL
    test_logs (__main__.Sample.test_logs) ... ok
    test_long (__main__.Sample.test_long) ... FAIL
    test_parts (__main__.Sample.test_parts) ... 
      test_parts (__main__.Sample.test_parts) (n=0) ... FAIL
      test_parts (__main__.Sample.test_parts) (n=2) ... FAIL
    test_raises (__main__.Sample.test_raises) ... FAIL
    test_skipped (__main__.Sample.test_skipped) ... skipped 'later'
    test_text (__main__.Sample.test_text)
    Compares text. ... FAIL
    test_async (__main__.Waits.test_async) ... ok

    ======================================================================
    FAIL: test_counts (__main__.Sample.test_counts)
    ----------------------------------------------------------------------
    Traceback (most recent call last):
    AssertionError: Element counts were not equal:
    First has 2, Second has 1:  1
    First has 1, Second has 0:  [2]
    First has 0, Second has 1:  [3]

    ======================================================================
    FAIL: test_lists (__main__.Sample.test_lists)
    ----------------------------------------------------------------------
    Traceback (most recent call last):
    AssertionError: Lists differ: [1, 2, 3] != [1, 4]

    First differing element 1:
    2
    4

    First list contains 1 additional elements.
    First extra element 2:
    3

    - [1, 2, 3]
    + [1, 4]

    ======================================================================
    FAIL: test_long (__main__.Sample.test_long)
    ----------------------------------------------------------------------
    Traceback (most recent call last):
    AssertionError: {'key[41 chars]xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx', 'n': 1} != {'key[41 chars]xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx', 'n': 2}
      {'key': 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx',
    -  'n': 1}
    ?       ^

    +  'n': 2}
    ?       ^


    ======================================================================
    FAIL: test_parts (__main__.Sample.test_parts) (n=0)
    ----------------------------------------------------------------------
    Traceback (most recent call last):
    AssertionError: 0 != 1 within 7 places (1 difference)

    ======================================================================
    FAIL: test_parts (__main__.Sample.test_parts) (n=2)
    ----------------------------------------------------------------------
    Traceback (most recent call last):
    AssertionError: 2 != 1 within 7 places (1 difference)

    ======================================================================
    FAIL: test_raises (__main__.Sample.test_raises)
    ----------------------------------------------------------------------
    ValueError: invalid literal for int() with base 10: 'x'

    During handling of the above exception, another exception occurred:

    Traceback (most recent call last):
    AssertionError: "other" does not match "invalid literal for int() with base 10: 'x'"

    ======================================================================
    FAIL: test_text (__main__.Sample.test_text)
    Compares text.
    ----------------------------------------------------------------------
    Traceback (most recent call last):
    AssertionError: 'one\ntwo\n' != 'one\ntoo\n'
      one
    - two
    ?  ^
    + too
    ?  ^
     : context

    ----------------------------------------------------------------------
    Ran 10 tests

    FAILED (failures=7, skipped=1, expected failures=1)
- name: "warnings  filters decide"
  script: |
    import warnings
    @warnings.deprecated("use new")
    def old(): ...
    with warnings.catch_warnings(record=True) as seen:
        warnings.simplefilter("default")
        warnings.filterwarnings("ignore", "quiet")
        for _ in range(2):
            warnings.warn("once per place")
        warnings.warn("Quiet please")
        old()
        warnings.simplefilter("error", FutureWarning)
        try:
            warnings.warn("soon", FutureWarning)
        except FutureWarning as error:
            print(repr(error))
    print([(str(each.message), each.category.__name__, each.lineno) for each in seen])
  stdout: |
    FutureWarning('soon')
    [('once per place', 'UserWarning', 8), ('use new', 'DeprecationWarning', 10)]
- name: "weakref  containers and finalizers"
  script: |
    import gc, weakref
    class Node:
        def ping(self):
            return "pong"
    def fill():
        node = Node()
        by_value["n"], by_key[node] = node, 1
        members.add(node)
        weakref.finalize(node, print, "finalized")
        method = weakref.WeakMethod(node.ping)
        print(len(by_value), len(by_key), node in members, method()())
        return method
    by_value, by_key, members = weakref.WeakValueDictionary(), weakref.WeakKeyDictionary(), weakref.WeakSet()
    method = fill()
    gc.collect()
    print(dict(by_value), len(by_key), len(members), method())
  stdout: |
    1 1 True pong
    finalized
    {} 0 0 None
- name: "typing  every public name can be the first one used"
  script: |
    import sys
    import typing
    for name in typing.__all__:
        for loaded in [key for key in sys.modules if key.partition(".")[0] == "typing"]:
            del sys.modules[loaded]
        import typing
        if getattr(typing, name) is not getattr(typing, name):
            print(name, "changes")
    print(len(typing.__all__), hasattr(typing, "TypeVariable"))
  stdout: |
    104 False
- name: "typing  forms work before anything else is loaded"
  script: |
    from dataclasses import dataclass, fields
    from typing import Annotated, Any, ClassVar, Never, Optional
    @dataclass
    class Row:
        bare: ClassVar
        kept: Any
    for attempt in (lambda: Never[int], lambda: Optional[ClassVar], lambda: Optional[int] | str):
        try:
            print(attempt())
        except TypeError as error:
            print(error)
    @dataclass
    class Wide(Row):
        count: ClassVar[int] = 0
        note: Annotated[int, "x"] = 1
    print([each.name for each in fields(Wide)])
  stdout: |
    typing.Never is not subscriptable
    Plain typing.ClassVar is not valid as type argument
    typing.Union[int, NoneType, str]
    ['kept', 'note']
- name: "the complement of regular expression flags keeps unknown bits"
  script: |
    import re

    print(~re.I, ~(re.I | 1 << 20), ~re.RegexFlag(512), ~re.NOFLAG, sep="\n")
    print([re.RegexFlag(n).value for n in (-1, -512, -513, -1024)], len(re.I | re.M), len(re.NOFLAG), bool(re.NOFLAG))
  stdout: |
    re.ASCII|re.LOCALE|re.UNICODE|re.MULTILINE|re.DOTALL|re.VERBOSE|re.DEBUG|0x1
    re.ASCII|re.LOCALE|re.UNICODE|re.MULTILINE|re.DOTALL|re.VERBOSE|re.DEBUG|0xffe01
    re.ASCII|re.IGNORECASE|re.LOCALE|re.UNICODE|re.MULTILINE|re.DOTALL|re.VERBOSE|re.DEBUG|0x1
    re.ASCII|re.IGNORECASE|re.LOCALE|re.UNICODE|re.MULTILINE|re.DOTALL|re.VERBOSE|re.DEBUG|0x1
    [511, 0, 511, 1024] 2 0 False
- name: "flags with unknown bits name their aliases too"
  script: |
    import enum

    class Access(enum.IntFlag):
        READ, WRITE, RUN = 1, 2, 4
        EDIT = 3

    print([Access(bits) for bits in (3, 7, 8, 9, 11)], Access(11).name)
  stdout: |
    [<Access.EDIT: 3>, <Access.READ|WRITE|RUN: 7>, <Access: 8>, <Access.READ|8: 9>, <Access.READ|WRITE|EDIT|8: 11>] READ|WRITE|EDIT|8
- name: "argparse exits with its own status when a stream is broken"
  script: |
    import argparse
    import contextlib

    class Broken:
        def write(self, text):
            raise BrokenPipeError

    for stream in Broken(), None:
        for arguments in ["-h"], ["-x"]:
            try:
                with contextlib.redirect_stdout(stream), contextlib.redirect_stderr(stream):
                    argparse.ArgumentParser().parse_args(arguments)
            except SystemExit as stop:
                print(stop.code)
  stdout: |
    0
    2
    0
    2
- name: "the tree of loggers has placeholders for vacant names"
  script: |
    import logging
    import logging.config

    leaf, twig = logging.getLogger("app.db.pool"), logging.getLogger("app.db.pool.x.y")
    def show():
        print({name: type(each).__name__ for name, each in logging.root.manager.loggerDict.items() if name.startswith("app")})
    show()
    app = logging.getLogger("app")
    print(leaf.parent.name, twig.parent.name, app.getChildren())
    db = logging.getLogger("app.db")
    print(leaf.parent.name, twig.parent.name, db.parent.name, app.getChildren())
    logging.config.dictConfig({"version": 1})
    show()
    print(leaf.disabled, logging.getLogger("app.db.pool.x").disabled, twig.parent.name)
  stdout: |
    {'app.db.pool': 'Logger', 'app.db': 'PlaceHolder', 'app': 'PlaceHolder', 'app.db.pool.x.y': 'Logger', 'app.db.pool.x': 'PlaceHolder'}
    app app.db.pool set()
    app.db app.db.pool app {<Logger app.db (WARNING)>}
    {'app.db.pool': 'Logger', 'app.db': 'Logger', 'app': 'Logger', 'app.db.pool.x.y': 'Logger', 'app.db.pool.x': 'PlaceHolder'}
    True False app.db.pool.x
- name: "a logging format needs a field with a real conversion"
  script: |
    import logging

    for text in "%(message)z", "%(levelname) log", "%(message)r", "%(lineno)04X":
        try:
            logging.Formatter(text)
            print("accepted")
        except ValueError as error:
            print(error)
  stdout: |
    Invalid format '%(message)z' for '%' style
    Invalid format '%(levelname) log' for '%' style
    accepted
    accepted
- name: "old protocols of pickle use the names of Python 2"
  script: |
    import collections, functools, pickle
    for thing in ValueError, BrokenPipeError, ModuleNotFoundError, RecursionError, zip, range, functools.reduce, collections.UserDict:
        print(data := pickle.dumps(thing, 0), pickle.loads(data).__name__)
    print(pickle.loads(b"cexceptions\nStandardError\n."), pickle.loads(b"ccStringIO\nStringIO\n."))
  stdout: |
    b'cexceptions\nValueError\np0\n.' ValueError
    b'cexceptions\nOSError\np0\n.' OSError
    b'cexceptions\nImportError\np0\n.' ImportError
    b'c__builtin__\nRecursionError\np0\n.' RecursionError
    b'citertools\nizip\np0\n.' zip
    b'c__builtin__\nxrange\np0\n.' range
    b'c__builtin__\nreduce\np0\n.' reduce
    b'cUserDict\nIterableUserDict\np0\n.' UserDict
    <class 'Exception'> <class '_io.StringIO'>
- name: "the flags of re are an enum"
  script: |
    import enum, pickle, re
    print("DOTALL" in dir(re), hasattr(re, "TEMPLATE"), isinstance(re.I, enum.IntFlag), type(re.RegexFlag), re.RegexFlag)
    print(list(re.RegexFlag), re.RegexFlag["S"] is re.DOTALL, pickle.loads(pickle.dumps(re.I | re.M)), f"{re.X} {re.X:d}")
    from re import *
    print(A, NOFLAG, RegexFlag(3))
  stdout: |
    True False True <class 'enum.EnumType'> <flag 'RegexFlag'>
    [re.ASCII, re.IGNORECASE, re.LOCALE, re.UNICODE, re.MULTILINE, re.DOTALL, re.VERBOSE, re.DEBUG] True re.IGNORECASE|re.MULTILINE re.VERBOSE 64
    re.ASCII re.NOFLAG re.IGNORECASE|0x1
- name: "an abstract class keeps alive no class that it was asked about"
  script: |
    import abc, gc, weakref

    class Shape(abc.ABC): pass
    class Passing: pass
    class Later: pass
    print(isinstance(Passing(), Shape), issubclass(Later, Shape))
    gone = weakref.ref(Passing)
    del Passing
    gc.collect()
    Shape.register(Later)
    print(gone(), isinstance(Later(), Shape))
  stdout: |
    False False
    None True
- name: "days added at the ends of months and years"
  script: |
    from datetime import date, datetime, timedelta

    for year in 1, 1900, 2000, 2023, 2024, 9999:
        start = datetime(year, 2, 28, 23, 59, 59, 999999, fold=1)
        print([str(start + step) for step in (timedelta(0, 0, 1), timedelta(1), timedelta(-28, 1), timedelta(306))], (start + timedelta()).fold)
        assert all(date.fromordinal(n).toordinal() == n for n in range(date(year, 1, 1).toordinal(), date(year, 12, 31).toordinal() + 1))
  stdout: |
    ['0001-03-01 00:00:00', '0001-03-01 23:59:59.999999', '0001-02-01 00:00:00.999999', '0001-12-31 23:59:59.999999'] 0
    ['1900-03-01 00:00:00', '1900-03-01 23:59:59.999999', '1900-02-01 00:00:00.999999', '1900-12-31 23:59:59.999999'] 0
    ['2000-02-29 00:00:00', '2000-02-29 23:59:59.999999', '2000-02-01 00:00:00.999999', '2000-12-30 23:59:59.999999'] 0
    ['2023-03-01 00:00:00', '2023-03-01 23:59:59.999999', '2023-02-01 00:00:00.999999', '2023-12-31 23:59:59.999999'] 0
    ['2024-02-29 00:00:00', '2024-02-29 23:59:59.999999', '2024-02-01 00:00:00.999999', '2024-12-30 23:59:59.999999'] 0
    ['9999-03-01 00:00:00', '9999-03-01 23:59:59.999999', '9999-02-01 00:00:00.999999', '9999-12-31 23:59:59.999999'] 0
- name: "a BytesIO never writes into the bytes that it began with"
  script: |
    import io

    for change in ["f.write(b'X')", "f.truncate(2); f.write(b'XYZ')", "f.getbuffer()[0] = 88", "f.seek(0, 2); f.write(b'X'); f.seek(0); f.write(b'Y')"]:
        first = bytes(range(97, 105))
        f = io.BytesIO(first)
        exec(change)
        print(first, f.getvalue())
  stdout: |
    b'abcdefgh' b'Xbcdefgh'
    b'abcdefgh' b'XYZ'
    b'abcdefgh' b'Xbcdefgh'
    b'abcdefgh' b'YbcdefghX'
- name: "base64 that is almost flawless"
  script: |
    import binascii

    for text in b"YWJj", b"YQ==", b"YWJj\n\n\n\n", b"YQ==YQ==", b"YQ\r\n==\r\n", b"====", b"YWJj====", b"":
        for strict in False, True:
            try:
                print(binascii.a2b_base64(text, strict_mode=strict), end=" ")
            except binascii.Error as error:
                print(error, end=" ")
        print()
  stdout: |
    b'abc' b'abc' 
    b'a' b'a' 
    b'abc' Only base64 data is allowed 
    b'a\x06\x10' Excess data after padding 
    b'a' Only base64 data is allowed 
    b'' Leading padding not allowed 
    b'abc' Excess padding not allowed 
    b'' b'' 
- name: "a path's subclass makes its own derived paths, though a mixin hides it from its base"
  script: |
    import pathlib
    class Quiet:
        def __init_subclass__(cls): pass
    class Marked(Quiet, pathlib.PurePosixPath):
        def __init__(self, *segments):
            super().__init__(*segments)
            self.mark = 1
    path = Marked("a/b")
    print([each.mark for each in (path / "c", path.parent, path.joinpath("c"), path.with_name("c"))])
  stdout: |
    [1, 1, 1, 1]
- name: "compare_digest, getattr_static and quoteattr with wrong arguments"
  script: |
    import hmac, inspect
    from xml.sax.saxutils import quoteattr
    print(hmac.compare_digest.__name__, inspect.getattr_static(1, 2, "default"))
    for call in lambda: hmac.compare_digest("a"), lambda: quoteattr("a", None):
        try:
            call()
        except TypeError as error:
            print(error)
  stdout: |
    compare_digest default
    compare_digest expected 2 arguments, got 1
    'NoneType' object is not a mapping

- name: asyncio lists and gives the names that it imports late
  script: |
    import asyncio
    for name in "Lock", "TaskGroup", "Protocol", "Transport", "StreamWriter", "wrap_future":
        print(name in dir(asyncio), name in asyncio.__all__)
    print(asyncio.locks.Event is asyncio.Event, all(hasattr(asyncio, name) for name in asyncio.__all__))
    del asyncio.locks
    print(hasattr(asyncio, "locks"))
  stdout: |
    True True
    True True
    True True
    True True
    True True
    True True
    True True
    False
