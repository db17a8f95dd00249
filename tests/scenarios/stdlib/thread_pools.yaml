- name: "a pool of threads maps and applies"
  script: |
    import multiprocessing, threading, time
    from multiprocessing.pool import ThreadPool
    def attempt(f):
        try:
            print(f())
        except Exception as e:
            print(type(e).__name__, e)
    def broken():
        yield 1
        raise KeyError("source")
    seen = []
    with ThreadPool(3, seen.append, ("init",)) as p:
        print(p, p.map(abs, range(-20, 0)), p.map(abs, []), p.starmap(pow, [(2, 3), (3, 2)], 1), p.apply(int, ("11",), {"base": 2}))
        print(list(p.imap(str, range(5))), list(p.imap(str, range(5), 2)), sorted(p.imap_unordered(abs, [-1, -2, -3], 2)))
        attempt(lambda: p.map(lambda x: 1 // x, [1, 0, 2]))
        it = p.imap(lambda x: 1 // x, [0, 1])
        for step in it, it, it, (it := p.imap(str, broken())), it, it:
            attempt(step.next)
        gate = threading.Event()
        held = p.apply_async(gate.wait, callback=seen.append)
        attempt(lambda: held.get(0.01))
        print(held.ready())
        gate.set()
        print(held.get(), held.successful())
        p.map_async(int, ["x"], error_callback=lambda e: seen.append(type(e).__name__)).wait()
        meeting = threading.Barrier(3)
        print(sorted(p.map(lambda _: meeting.wait(), range(3))), sorted(map(str, seen)))
        attempt(p.join)
        attempt(lambda: p.imap(abs, [], 0))
    attempt(lambda: p.map(abs, [1]))
    attempt(lambda: ThreadPool(0))
    p = ThreadPool(2)
    late = [p.apply_async(time.sleep, (0.01,)) for _ in range(5)]
    p.close()
    p.join()
    print([r.ready() for r in late], p)
    print(ThreadPool().map(abs, [-1]))
  stdout: |
    <multiprocessing.pool.ThreadPool state=RUN pool_size=3> [20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1] [] [8, 9] 3
    ['0', '1', '2', '3', '4'] ['0', '1', '2', '3', '4'] [1, 2, 3]
    ZeroDivisionError integer division or modulo by zero
    ZeroDivisionError integer division or modulo by zero
    1
    StopIteration 
    1
    KeyError 'source'
    StopIteration 
    TimeoutError 
    False
    True True
    [0, 1, 2] ['True', 'ValueError', 'init', 'init', 'init']
    ValueError Pool is still running
    ValueError Chunksize must be 1+, not 0
    ValueError Pool not running
    ValueError Number of processes must be at least 1
    [True, True, True, True, True] <multiprocessing.pool.ThreadPool state=CLOSE pool_size=2>
    [1]
- name: "multiprocessing.dummy runs on threads"
  script: |
    from multiprocessing import dummy
    a, b = dummy.Pipe()
    p = dummy.Process(target=lambda: b.send(b.recv() * 2))
    print(p.exitcode, a.poll())
    p.start()
    print(dummy.active_children() == [p])
    a.send(21)
    print(a.poll(5), a.recv(), p.join(), p.exitcode, dummy.active_children())
    m = dummy.Manager()
    print(m.dict(a=1), m.list("ab"), m.Namespace(b=1, a=2), m.Value("i", 3), m.Array("i", [1]))
    with dummy.Pool(2) as pool:
        print(pool.map(len, ["a", "bc"]))
  stdout: |
    None False
    True
    True 42 None 0 []
    {'a': 1} ['a', 'b'] Namespace(a=2, b=1) <Value('i', 3)> array('i', [1])
    [1, 2]
