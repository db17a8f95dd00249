- name: "calendar"
  script: |
    import calendar
    print(calendar.month(2024, 2), calendar.monthrange(2023, 2), calendar.timegm((2000, 1, 2, 3, 4, 5)), calendar.leapdays(1900, 2025))
    print(calendar.Calendar(6).monthdatescalendar(2024, 1)[0][0], calendar.month_abbr[3])
  stdout: "   February 2024\nMo Tu We Th Fr Sa Su\n          1  2  3  4\n 5  6  7  8  9 10 11\n12 13 14 15 16 17 18\n19 20 21 22 23 24 25\n26 27 28 29\n (calendar.WEDNESDAY, 28) 946782245 31\n2023-12-31 Mar\n"
- name: "graphlib and shlex"
  script: |
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(type(e).__name__, e)
    import graphlib, shlex
    print(list(graphlib.TopologicalSorter({"d": "bc", "b": "a", "c": "a"}).static_order()))
    attempt(graphlib.TopologicalSorter({1: [2], 2: [3], 3: [1]}).prepare)
    print(shlex.split("a 'b c' \"d\\\"\" '' e\\ f #g", comments=True), list(shlex.shlex("a&&b -c|d", punctuation_chars=True)), shlex.join(["a", "it's", ""]))
    attempt(shlex.split, "'open")
  stdout: |
    ['a', 'b', 'c', 'd']
    CycleError ('nodes are in a cycle', [1, 3, 2, 1])
    ['a', 'b c', 'd"', '', 'e f'] ['a', '&&', 'b', '-c', '|', 'd'] a 'it'"'"'s' ''
    ValueError No closing quotation
- name: "queues and futures"
  script: |
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(type(e).__name__, e)
    import concurrent.futures, queue
    for q in queue.Queue(3), queue.LifoQueue(3), queue.PriorityQueue(3):
        for item in 2, 3, 1:
            q.put(item)
        attempt(q.put_nowait, 4)
        print([q.get() for _ in range(3)])
        attempt(q.get, timeout=0.001)
    future = concurrent.futures.Future()
    future.add_done_callback(lambda f: print("done", f.result()))
    attempt(future.result, 0)
    future.set_result(1)
    print(list(concurrent.futures.as_completed([future])) == [future], future.cancel())
  stdout: |
    Full 
    [2, 3, 1]
    Empty 
    Full 
    [1, 3, 2]
    Empty 
    Full 
    [1, 2, 3]
    Empty 
    TimeoutError 
    done 1
    True False
- name: "timeit, colorsys, locale and gettext"
  script: |
    import colorsys, gettext, itertools, locale, timeit
    print(timeit.repeat("print(x)", "x = 7", itertools.count().__next__, repeat=2, number=1))
    for space in "yiq", "hls", "hsv":
        for rgb in (0.2, 0.4, 0.9), (1.0, 0.3, 0.7), (0.1, 0.8, 0.3):
            there = getattr(colorsys, "rgb_to_" + space)(*rgb)
            print(there, getattr(colorsys, space + "_to_rgb")(*there))
    print(locale.setlocale(locale.LC_ALL, "C"), locale.atof("1.5"), gettext.ngettext("file", "files", 2))
  stdout: |
    7
    7
    [1, 1]
    (0.395, -0.28065, 0.11344999999999998) (0.2, 0.4, 0.9)
    (0.5539999999999999, 0.29062000000000004, 0.27394) (1.0, 0.29999999999999993, 0.7)
    (0.535, -0.25845, -0.30515000000000003) (0.09999999999999998, 0.8, 0.29999999999999993)
    (0.6190476190476191, 0.55, 0.7777777777777776) (0.2000000000000003, 0.3999999999999999, 0.8999999999999998)
    (0.9047619047619048, 0.65, 1.0) (0.9999999999999999, 0.30000000000000016, 0.7)
    (0.38095238095238093, 0.45, 0.7777777777777778) (0.10000000000000009, 0.7999999999999999, 0.30000000000000004)
    (0.6190476190476191, 0.7777777777777777, 0.9) (0.2000000000000001, 0.39999999999999997, 0.9)
    (0.9047619047619048, 0.7, 1.0) (1.0, 0.30000000000000004, 0.6999999999999998)
    (0.38095238095238093, 0.875, 0.8) (0.1, 0.8, 0.29999999999999993)
    C 1.5 files
- name: "streams over a transport of the script's"
  script: |
    import asyncio
    class Wire(asyncio.Transport):
        closing = False
        def write(self, data):
            print("sent", data)
        def pause_reading(self):
            print("paused")
        def resume_reading(self):
            print("resumed")
        def is_closing(self):
            return self.closing
        def close(self):
            self.closing = True
            asyncio.get_running_loop().call_soon(self.protocol.connection_lost, None)
    async def echo(reader, writer):
        async for line in reader:
            writer.writelines([line.upper(), b"."])
            await writer.drain()
            print("drained")
        print(writer.get_extra_info("peername"), writer.is_closing())
        writer.close()
        await writer.wait_closed()
        try:
            await writer.drain()
        except ConnectionResetError as e:
            print(e)
    async def main():
        wire = Wire({"peername": "peer"})
        protocol = wire.protocol = asyncio.StreamReaderProtocol(reader := asyncio.StreamReader(limit=4), echo)
        protocol.connection_made(wire)
        for step in lambda: protocol.data_received(b"ab\ncd\nef\n"), protocol.pause_writing, lambda: protocol.data_received(b"g\n"), protocol.resume_writing, protocol.eof_received:
            print("step", step())
            for _ in range(9):
                await asyncio.sleep(0)
    asyncio.run(main())
  stdout: |
    paused
    step None
    sent b'AB\n.'
    drained
    resumed
    sent b'CD\n.'
    drained
    sent b'EF\n.'
    drained
    step None
    step None
    sent b'G\n.'
    step None
    drained
    step True
    peer False
    Connection lost
- name: "futures cross between asyncio and concurrent"
  script: |
    import asyncio, concurrent.futures
    async def main():
        loop = asyncio.get_running_loop()
        for settle in lambda f: f.set_result(1), lambda f: f.set_exception(KeyError(2)), lambda f: f.cancel():
            loop.call_soon(settle, future := concurrent.futures.Future())
            try:
                print(await asyncio.wrap_future(future))
            except BaseException as e:
                print(repr(e))
        wrapper = asyncio.wrap_future(future := concurrent.futures.Future())
        wrapper.cancel()
        await asyncio.sleep(0)
        print(future.cancelled(), asyncio.wrap_future(wrapper) is wrapper)
        print(await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(asyncio.sleep(0, "slept"), loop)))
    asyncio.run(main())
  stdout: |
    1
    KeyError(2)
    CancelledError()
    True True
    slept
- name: "contexts with many variables"
  script: |
    import contextvars, random
    r = random.Random(4)
    variables = [contextvars.ContextVar(str(i)) for i in range(90)]
    model, tokens, snapshots = {}, [], []
    for step in range(500):
        if tokens and r.random() < 0.45:
            token = tokens.pop(r.randrange(len(tokens)))
            token.var.reset(token)
            if token.old_value is token.MISSING: del model[token.var]
            else: model[token.var] = token.old_value
        else:
            v = r.choice(variables)
            tokens.append(v.set(step)); model[v] = step
        if step % 25 == 0: snapshots.append((contextvars.copy_context(), dict(model)))
    print(all(dict(c.items()) == m and len(c) == len(m) and all(c.get(v) == m.get(v) and (v in c) == (v in m) for v in variables) for c, m in snapshots))
    print(len(model), snapshots[3][0] == snapshots[3][0].copy(), snapshots[3][0] == snapshots[4][0])
    try: contextvars.Context()[variables[0]]
    except KeyError as e: print(e.args[0].name)
  stdout: |
    True
    52 True False
    0
- name: "wait_for with no time waits for the cancellation, and can itself be cancelled"
  script: |
    import asyncio

    async def count():
        for turn in range(4):
            print("turn", turn)
            await asyncio.sleep(0)

    async def lingering():
        try:
            await asyncio.Event().wait()
        finally:
            await asyncio.sleep(0)
            await asyncio.sleep(0)

    async def main():
        counter = asyncio.create_task(count())
        try:
            await asyncio.wait_for(asyncio.sleep(1, "late"), 0)
        except TimeoutError:
            print("timed out")
        await counter
        print(await asyncio.wait_for(counter, 0))
        inner = asyncio.create_task(lingering())
        outer = asyncio.create_task(asyncio.wait_for(inner, 0))
        await asyncio.sleep(0)
        outer.cancel()
        await asyncio.wait([inner, outer])
        print(outer.cancelled())

    asyncio.run(main())
  stdout: |
    turn 0
    turn 1
    turn 2
    timed out
    turn 3
    None
    True
