- name: "operands are read in CPython's order across an await or a yield"
  script: |
    import asyncio
    state = {"n": 0}
    async def step():
        await asyncio.sleep(0)
        state["n"] += 1
        return "done"
    async def main():
        print({**state, "result": await step()})
        print(dict(**state, result=await step()))
    asyncio.run(main())
    items = [1]
    def gen():
        print(*items, sep=(yield))
        print(*items, *items, sep=(yield))
    g = gen()
    for sep in None, "-", "+":
        items.append(2)
        try: g.send(sep)
        except StopIteration: pass
    print("%s %s" % (items, items.pop()), f"{items!r:{items.pop()}}")
    print("%-4s|%4r|%.1s|%.s|%%|%04s" % (1, str(2), str(34), str(5), str(6)))
  stdout: |
    {'n': 0, 'result': 'done'}
    {'n': 1, 'result': 'done'}
    1-2-2
    1+2+2+1+2+2
    [1, 2, 2, 2] 2 [1, 2, 2]
    1   | '2'|3||%|   6
- name: "a loop over a set literal has the order of a frozenset"
  script: |
    for status in {200, 404, 500, 301, 302}:
        print(status, end=" ")
    print([n for n in {9, 1}], list(n for n in {9, 1, 17}))
  stdout: |
    200 301 302 500 404 [9, 1] [9, 1, 17]
- name: "an argument changes what is being called"
  script: |
    class Box:
        def __init__(self, _): self.made_by = "old"
    def patch(now):
        if now: Box.__init__ = lambda self, _: setattr(self, "made_by", "new")
    print([Box(patch(i == 2)).made_by for i in range(4)])
    def f(_): return "old"
    def recode(now):
        if now: f.__code__ = (lambda _: "new").__code__
    print([f(recode(i == 2)) for i in range(4)])
  stdout: |
    ['old', 'old', 'new', 'new']
    ['old', 'old', 'new', 'new']
- name: "a descriptor's class changes"
  script: |
    class Field:
        def __get__(self, obj, owner): return "descriptor"
    class Model: name = Field()
    m = Model(); m.name = "instance"
    for turn in range(2):
        print(m.name)
        Field.__set__ = lambda *args: None
  stdout: |
    instance
    descriptor
- name: "a sort of keys that are no total order"
  script: |
    nan = float("nan")
    print(sorted([nan, 1, 0]), sorted([3.0, nan, 2.0, 1.0]), sorted([5.0, 4.0, nan, 1.0, 2.0], reverse=True))
    mixed = [3, 1, 2, "a", 0]
    try: mixed.sort()
    except TypeError: print(mixed)
  stdout: |
    [0, nan, 1] [1.0, 3.0, nan, 2.0] [5.0, 2.0, 4.0, nan, 1.0]
    [1, 2, 3, 'a', 0]
