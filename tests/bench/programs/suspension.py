"""Generators, generator expressions and coroutines."""
import asyncio
def count(n):
    i = 0
    while i < n:
        yield i
        i += 1
def windows(source):
    last = None
    for item in source:
        if last is not None:
            yield last, item
        last = item
def subsets(items):
    if not items:
        yield 0
        return
    yield from subsets(items[1:])
    for total in subsets(items[1:]):
        yield total + items[0]
async def ways(n):
    if n < 3:
        return n
    return await ways(n - 1) + await ways(n - 3)
async def ping(n):
    for _ in range(n):
        await asyncio.sleep(0)
async def main():
    await asyncio.gather(*[ping(50) for _ in range(300)])
    return await ways(33)
print(sum(a * b for a, b in windows(count(600000))), sum(subsets(list(range(16)))), sum(all(d < 5 for d in range(i % 8)) for i in range(150000)), asyncio.run(main()))
