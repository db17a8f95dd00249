- name: "yields inside expressions"
  script: |
    def g():
        print(*[(yield 1) or (yield 2)], sep=(yield 3))
        x = [(yield 'a'), *(print('once') or [1, 2]), (yield 'b')]
        print(x, {(yield 'k'): (yield 'v')}, f"{(yield 'f')!r:>{(yield 'w')}}")
        print(1 < (yield 'c') < (yield 'd') < 9, (yield 'e') if (yield 't') else (yield 'n'))
        d = {}
        d[(yield 'i')], *rest = iter([7, 8, 9])
        d[3] += yield 'aug'
        print(d, rest, (yield (yield 'inner')))
        assert (yield 'test') == 0, (yield 'message')
    it = g()
    try:
        print(next(it))
        for v in [0, 5, '-', 1, 2, 'K', 'V', 'F', 6, 2, 3, 1, 'E', 3, 10, 'mid', 'out', 1, 'why']:
            print(it.send(v))
    except AssertionError as e:
        print(repr(e))
  stdout: |
    1
    2
    3
    5
    a
    once
    b
    k
    v
    f
    w
    [1, 1, 2, 2] {'K': 'V'}    'F'
    c
    d
    t
    e
    True E
    i
    aug
    inner
    mid
    {3: 17} [8, 9] out
    test
    message
    AssertionError('why')
- name: "suspension in every statement"
  script: |
    import contextlib
    def g():
        while (yield 'while'):
            if (yield 'if'):
                continue
            elif (yield 'elif'):
                break
        else:
            yield 'else'
        for i in (yield 'iter'):
            yield i
        else:
            yield 'for-else'
        try:
            raise KeyError((yield 'raise'))
        except (yield 'class') as e:
            yield repr(e)
        finally:
            yield 'finally'
        with (yield 'with') as v, contextlib.nullcontext(2) as w:
            yield v + w
        match (yield 'subject'):
            case [a, b] if (yield 'guard'):
                yield a + b
        try:
            return 'result'
        finally:
            yield 'last'
    it = g()
    print(next(it))
    try:
        for v in [1, 1, 1, 0, 0, 0, None, 'ab', 0, 0, 0, 'k', KeyError, 0, 0, contextlib.nullcontext(1), 0, (1, 2), True, 0, 0]:
            print(it.send(v))
    except StopIteration as e:
        print(e.value)
  stdout: |
    while
    if
    while
    if
    elif
    while
    else
    iter
    a
    b
    for-else
    raise
    class
    KeyError('k')
    finally
    with
    3
    subject
    guard
    3
    last
    result
- name: "throw close and delegation"
  script: |
    import sys
    def inner():
        try:
            print('got', (yield 1))
            yield 2
        except ValueError:
            print('handling', sys.exception())
            yield 3
            print('still', sys.exception())
        finally:
            print('inner done')
        return 'r'
    def outer():
        print('result', (yield from inner()))
        yield from [8, 9]
    g = outer()
    print(next(g), g.send('x'), g.throw(ValueError('v')), sys.exception(), g.gi_yieldfrom.__name__, next(g), list(g))
    g = outer(); next(g); g.close(); print(g.gi_frame)
    def stubborn():
        try:
            yield
        except GeneratorExit:
            yield
    g = stubborn(); next(g)
    def leaks():
        yield next(iter([]))
    def selfish():
        yield next(me)
    me = selfish()
    for action in g.close, lambda: next(leaks()), lambda: next(me), lambda: outer().send(1):
        try:
            action()
        except Exception as e:
            print(repr(e), repr(e.__cause__))
  stdout: |
    got x
    handling v
    still v
    inner done
    result r
    1 2 3 None inner 8 [9]
    inner done
    None
    RuntimeError('generator ignored GeneratorExit') None
    RuntimeError('generator raised StopIteration') StopIteration()
    ValueError('generator already executing') None
    TypeError("can't send non-None value to a just-started generator") None
- name: "a dropped generator cleans up"
  script: |
    def g():
        try:
            yield 1
        finally:
            print('cleanup')
    for x in g():
        break
    print('after')
    h = g(); next(h); del h
    print('end')
  stdout: |
    cleanup
    after
    cleanup
    end
- name: "coroutines and asynchronous generators"
  script: |
    import types
    @types.coroutine
    def pause(v):
        return (yield v)
    class Manager:
        async def __aenter__(self):
            return await pause('enter')
        async def __aexit__(self, *e):
            await pause(('exit', e[0]))
            return True
    async def count(n):
        try:
            for i in range(n):
                await pause('tick')
                yield i
        finally:
            await pause('closing')
    async def main():
        async with Manager() as m:
            print(m, await pause(1) + await pause(2))
            raise KeyError
        print([x * await pause('m') async for x in count(3) if x], {x: 0 async for x in (y async for y in count(1))})
        a = count(5)
        print(await anext(a), await a.asend(None))
        await a.aclose()
        return await anext(a, 'done')
    c = main()
    try:
        print(c.send(None))
        while True:
            print(c.send(10))
    except StopIteration as e:
        print(e.value)
  stdout: |
    enter
    1
    2
    10 20
    ('exit', <class 'KeyError'>)
    tick
    tick
    m
    tick
    m
    closing
    tick
    closing
    [10, 20] {0: 0}
    tick
    tick
    0 1
    closing
    done
