- name: "an operand lives as long as its operation"
  script: |
    import gc


    class T:
        dead = 0

        def __del__(self):
            T.dead += 1

        def __eq__(self, other):
            gc.collect()
            print("==", T.dead, end="; ")
            return True

        def __lt__(self, other):
            gc.collect()
            print("<", T.dead, end="; ")
            return True


    def numbers():
        gc.collect()
        print("next", T.dead, end="; ")
        yield 1


    for form in "T() in numbers()", "T() in map(abs, numbers())", "(T(), T()) < (1, 2)", "[T(), T()] == [1, 2]", "T() in (1, T())":
        gc.collect()
        T.dead = 0
        print(eval(form))
  stdout: |
    next 0; == 0; True
    next 0; == 0; True
    == 0; == 0; False
    == 0; == 0; True
    == 0; True
- name: "a template's converter may outlive its substitution"
  script: |
    import string

    kept = []


    class Pattern:
        def sub(self, replace, text):
            kept.append(replace)
            return text


    class Text(string.Template):
        pass


    template = Text("$a")
    pattern = Text.pattern
    match = pattern.match("$a")
    Text.pattern = Pattern()
    print(template.substitute(a=1), template.substitute({"a": 2}))
    Text.pattern = pattern
    print([replace(match) for replace in kept])
  stdout: |
    $a $a
    ['1', '2']
- name: "a built-in holds the arguments of a method while it looks the method up"
  script: |
    import string


    class Echo(string.Formatter):
        @property
        def get_value(self):
            return lambda key, args, kwargs: key


    print(Echo().get_field("long" * 100 + "[0]", (), {})[0])
  stdout: |
    l
- name: "sumprod holds one factor while it gets the other"
  script: |
    import gc
    import math


    class Factor:
        def __del__(self):
            print("finalised")

        def __mul__(self, other):
            print("multiplied")
            return other


    def collecting():
        gc.collect()
        yield 2


    print(math.sumprod((Factor() for _ in "a"), collecting()) + gc.collect() * 0)
  stdout: |
    multiplied
    finalised
    2
- name: "a dropped generator lets go of its lock every time, whatever the size of the heap"
  script: |
    import itertools, threading
    heap = [[i] for i in range(20_000)]
    lock = threading.Lock()
    def rows():
        with lock: yield from range(3)
    class Table:
        def __iter__(self):
            with lock: yield 1
    def first():
        source = rows()
        for row in source: return row
    def loop():
        for i, row in enumerate(rows()): break
        return lock.locked()
    def over():
        for row in Table(): break
        return lock.locked()
    ways = first, loop, over, lambda: any(rows()) and None, lambda: 1 in rows() and None, lambda: list(itertools.islice(rows(), 0, 1))[0]
    print([any(way() or lock.locked() for _ in range(200)) for way in ways])
  stdout: |
    [False, False, False, False, False, False]
- name: "a generator that is still in reach stays open"
  script: |
    def rows(name):
        try: yield from range(3)
        finally: print("closed", name)
    kept = []
    def passed():
        g = rows("passed"); next(g); kept.append(g)
    def wrapped():
        g = rows("wrapped"); next(g); return map(abs, g)
    def seen():
        g = rows("seen"); next(g); return locals()["g"]
    def rebound():
        g = rows("rebound")
        for row in g:
            g = None
            print(row)
    def delegate(): yield from rows("delegate")
    def shown():
        outer = delegate(); next(outer); inner = outer.gi_yieldfrom
        print(list(inner))
    passed(); shown(); rebound()
    print(list(kept.pop()), list(wrapped()), list(seen()))
  stdout: |
    closed delegate
    [1, 2]
    0
    1
    2
    closed rebound
    closed passed
    closed wrapped
    closed seen
    [1, 2] [1, 2] [1, 2]
- name: "a generator that another call returns is closed too"
  script: |
    def rows():
        try: yield 1; yield 2
        finally: print("closed")
    def make(): return rows()
    def first():
        source = make()
        for row in source: return row
    print(first())
    print(next(make()))
    for pair in enumerate(make()): break
    print("end")
  stdout: |
    closed
    1
    closed
    1
    closed
    end
- name: "break in async for schedules the generator's clean-up"
  script: |
    import asyncio
    async def rows():
        try: yield 1; yield 2
        finally:
            await asyncio.sleep(0)
            print("closed")
    async def main():
        async for row in rows(): break
        print("left")
        for _ in range(9): await asyncio.sleep(0)
        print("after")
        async for row in rows(): pass
        else: print(await asyncio.sleep(0, "else"))
    asyncio.run(main())
  stdout: |
    left
    closed
    after
    closed
    else
- name: "a generator in the middle of a chain of comparisons stays open"
  script: |
    kept = []
    class K:
        def __contains__(self, g): kept.append(g); return True
    def rows():
        try: yield 1; yield 2
        finally: print('closed')
    def f():
        g = rows()
        1 in g in K()
    f(); print(list(kept[0]))
  stdout: |
    closed
    [2]
- name: "a generator that is passed to a function is closed when the call ends"
  script: |
    import itertools


    def rows():
        try:
            yield from range(3)
        finally:
            print("closed")


    def first(source):
        return next(source)


    def first_of(*sources, **named):
        return [next(source) for source in (*sources, *named.values())][0]


    def take(source, count=1):
        return list(itertools.islice(source, count))


    def through_a_local():
        source = rows()
        print(first(source))
        print("returning")


    for turn in range(2):
        print(first(rows()))
        print(take(source=rows()))
        print(first_of(rows()))
        print(first_of(one=rows()))
        through_a_local()
        print("returned")
  stdout: |
    closed
    0
    closed
    [0]
    closed
    0
    closed
    0
    0
    returning
    closed
    returned
    closed
    0
    closed
    [0]
    closed
    0
    closed
    0
    0
    returning
    closed
    returned
- name: "a generator under an iterator that keeps it is closed by the next statement"
  script: |
    import csv, itertools


    def rows():
        try:
            yield from range(3)
        finally:
            print("closed")


    def main():
        for row in csv.reader(map(str, rows())):
            break
        print(row)
        key = next(itertools.groupby(rows()))[0]
        print(key)
        for row in rows() if key == 0 else ():
            break
        print(row)


    main()
  stdout: |
    closed
    ['0']
    closed
    0
    closed
    0
- name: "a generator that an exception holds is closed after the handler"
  script: |
    def rows():
        try:
            yield from range(3)
        finally:
            print("closed")


    def in_a_local():
        source = rows()
        1 / next(source)


    def in_an_expression():
        sum(1 / n for n in rows())


    for function in in_a_local, in_an_expression:
        try:
            function()
        except ZeroDivisionError:
            print("handling")
        print("handled")
  stdout: |
    handling
    closed
    handled
    handling
    closed
    handled
