- name: "nlargest, nsmallest and merge order the equals of a class that has only __lt__"
  script: |
    import heapq

    class Job:
        def __init__(self, cost, name):
            self.cost, self.name = cost, name
        def __lt__(self, other):
            return self.cost < other.cost
        def __repr__(self):
            return f"{self.cost}{self.name}"

    jobs = [Job(cost, name) for cost, name in zip([2, 1, 2, 1, 3, 2, 1, 2], "abcdefgh")]
    for n in 0, 1, 4, 6, 8, 9:
        print(n, heapq.nlargest(n, jobs), heapq.nlargest(n, iter(jobs)))
        print(n, heapq.nsmallest(n, jobs), heapq.nsmallest(n, iter(jobs), key=lambda job: job))
    print(list(heapq.merge(sorted(jobs[:3]), sorted(jobs[3:6]), sorted(jobs[6:]))))
    nan = float("nan")
    print(heapq.nlargest(4, [1, nan, 3, 0, 2, 9, nan, 4]), heapq.nsmallest(4, [1, nan, 3, 0, 2, 9, nan, 4]))
  stdout: |
    0 [] []
    0 [] []
    1 [3e] [3e]
    1 [1b] [1b]
    4 [3e, 2c, 2a, 2f] [3e, 2c, 2a, 2f]
    4 [1d, 1g, 1b, 2a] [1d, 1g, 1b, 2a]
    6 [3e, 2a, 2f, 2h, 2c, 1b] [3e, 2a, 2f, 2h, 2c, 1b]
    6 [1d, 1b, 1g, 2f, 2a, 2c] [1d, 1b, 1g, 2f, 2a, 2c]
    8 [3e, 2a, 2c, 2f, 2h, 1b, 1d, 1g] [3e, 2c, 2f, 2a, 2h, 1g, 1d, 1b]
    8 [1b, 1d, 1g, 2a, 2c, 2f, 2h, 3e] [1b, 1g, 1d, 2h, 2f, 2a, 2c, 3e]
    9 [3e, 2a, 2c, 2f, 2h, 1b, 1d, 1g] [3e, 2c, 2f, 2a, 2h, 1g, 1d, 1b]
    9 [1b, 1d, 1g, 2a, 2c, 2f, 2h, 3e] [1b, 1g, 1d, 2h, 2f, 2a, 2c, 3e]
    [1g, 1b, 1d, 2h, 2a, 2f, 2c, 3e]
    [4, nan, 9, 1] [0, 1, 2, nan]
- name: "nlargest of one is max, and merge ranks nothing of its last source"
  script: |
    import heapq

    class Score:
        def __init__(self, points):
            self.points = points
        def __lt__(self, other):
            print("lt", self.points, other.points)
            return self.points < other.points
        def __gt__(self, other):
            print("gt", self.points, other.points)
            return self.points > other.points

    print(heapq.nlargest(1, map(Score, [1, 3, 2]))[0].points, heapq.nsmallest(1, map(Score, [2, 1]))[0].points)
    print(heapq.nlargest(1, []), heapq.nsmallest(1.0, "ba"))
    ranked = []
    print(list(heapq.merge([1, 2, 3], [0], key=lambda n: ranked.append(n) or n)), ranked)
    try:
        heapq.nsmallest(0, 5)
    except TypeError as error:
        print(error)
  stdout: |
    gt 3 1
    gt 2 3
    lt 1 2
    3 1
    [] ['a']
    [0, 1, 2, 3] [1, 0]
    'int' object is not iterable
- name: "a defaultdict keeps what its factory stored, and stores without __setitem__"
  script: |
    from collections import defaultdict

    def fill():
        table["key"] = "stored"
        return "returned"

    table = defaultdict(fill)
    print(table["key"], dict(table))

    class Doubling(defaultdict):
        def __setitem__(self, key, value):
            super().__setitem__(key, value * 2)

    doubled = Doubling(lambda: 4)
    print(doubled["a"], doubled["a"])
    doubled["b"] += 1
    print(dict(doubled))
  stdout: |
    stored {'key': 'stored'}
    4 4
    {'a': 4, 'b': 10}
- name: "Decimal and Fraction read the value of an int or a str, not its methods"
  script: |
    from decimal import Decimal, getcontext
    from fractions import Fraction

    class Clamped(int):
        def __abs__(self):
            return 99
        __neg__ = __abs__
        def __lt__(self, other):
            return True

    class Loud(str):
        def strip(self, *args):
            return "9"
        lower = strip

    three = Clamped(3)
    print(Decimal(three), Decimal(1) + three, three * Decimal(2), Decimal(2) ** three, Decimal(1).scaleb(three))
    print(Decimal(3) == three, Decimal(3) < three, round(Decimal("1.23456"), three), Decimal(0) + True, Decimal(0) + Clamped(-2))
    print(Decimal(Loud(" 12 ")), getcontext().create_decimal(Loud("12")), Fraction(Loud(" 1/2 ")))
  stdout: |
    3 4 6 8 1E+3
    True False 1.235 1 -2
    12 12 1/2
- name: "a Fraction meets a subclass of complex as a complex"
  script: |
    from fractions import Fraction

    class Phasor(complex):
        def __rmul__(self, other):
            return NotImplemented if isinstance(other, Fraction) else type(other).__name__

    print(Fraction(3, 2) * Phasor(4, 3), Fraction(1, 2) + 1j, 1j / Fraction(1, 2), Fraction(1, 2) * 0.5)
  stdout: |
    complex (0.5+1j) 2j 0.25
- name: "timedelta uses the arithmetic of a subclass of int"
  script: |
    from datetime import timedelta

    class Short(int):
        def __mul__(self, other):
            return int(self) * other % 65536
        def __rfloordiv__(self, other):
            return 7

    print(repr(timedelta(seconds=Short(3))), repr(timedelta(1) * Short(3)), repr(timedelta(1) // Short(3)))
    print(timedelta(1) / Short(3), timedelta(True), timedelta(1) * True)

    class Broken(int):
        def __mul__(self, other):
            return "text"

    try:
        timedelta(Broken(1))
    except TypeError:
        print("TypeError")
  stdout: |
    datetime.timedelta(microseconds=50880) datetime.timedelta(microseconds=8192) datetime.timedelta(microseconds=7)
    8:00:00 1 day, 0:00:00 1 day, 0:00:00
    TypeError
- name: "a JSON decoder keeps the options that it was made with"
  script: |
    import decimal
    import json

    class Late(json.JSONDecoder):
        def __init__(self, **options):
            super().__init__(**options)
            self.parse_float = decimal.Decimal
            self.object_hook = list

    print(json.loads('{"a": 1.5}', cls=Late), json.loads('{"a": 1.5}', cls=Late, parse_float=str))
  stdout: |
    {'a': 1.5} {'a': '1.5'}
- name: "a TextWrapper's subclass chooses where words break"
  script: |
    import re
    import textwrap

    class Paths(textwrap.TextWrapper):
        wordsep_re = re.compile(r"(\s+|/)")
        wordsep_simple_re = re.compile("(,)")

    class Ellipsis(textwrap.TextWrapper):
        def _handle_long_word(self, waiting, line, used, width):
            line.append(waiting.pop()[: max(width - used - 1, 0)] + "~")

    class Upper(textwrap.TextWrapper):
        def _wrap_chunks(self, chunks):
            return super()._wrap_chunks([chunk.upper() for chunk in chunks])

    print(Paths(5).wrap("usr/lib/gopy x"), Paths(5, break_on_hyphens=False).wrap("a b,c d"))
    print(Ellipsis(8).wrap("an extraordinarily long word"), Upper(5).fill("one two"))
  stdout: |
    ['usr/', 'lib/', 'gopy', 'x'] ['a b,', 'c d']
    ['an extr~', 'long', 'word'] ONE
    TWO
- name: "strptime leaves a subclass of datetime its default zone"
  script: |
    from datetime import UTC, datetime

    class Aware(datetime):
        def __new__(cls, year, month, day, hour=0, minute=0, second=0, microsecond=0, tzinfo=UTC):
            return super().__new__(cls, year, month, day, hour, minute, second, microsecond, tzinfo)

    print(Aware.strptime("2024", "%Y"), Aware.strptime("2024+0100", "%Y%z"), Aware.fromisoformat("2024-01-01"))
    print(repr(datetime.strptime("2024", "%Y")))
  stdout: |
    2024-01-01 00:00:00+00:00 2024-01-01 00:00:00+01:00 2024-01-01 00:00:00
    datetime.datetime(2024, 1, 1, 0, 0)
- name: "Fraction.from_float and from_decimal do not call a subclass"
  script: |
    from decimal import Decimal
    from fractions import Fraction

    class Percent(Fraction):
        def __new__(cls, points):
            return super().__new__(cls, points, 100)

    print(repr(Percent.from_float(0.5)), repr(Percent.from_decimal(Decimal("0.25"))), Percent.from_float(2), Percent.from_decimal(2))
  stdout: |
    Percent(1, 2) Percent(1, 4) 1/50 2
