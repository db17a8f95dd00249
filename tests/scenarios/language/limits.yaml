- name: the strict profile names each limit
  differs: CPython has no profiles.
  flags: [--profile, strict]
  script: |
    import math
    for attempt in lambda: 'x' * 2**21, lambda: list(range(2**18)), lambda: 2 ** 9**9, lambda: math.factorial(10_001), lambda: math.comb(10_001, 2), lambda: eval:
        try: attempt()
        except Exception as e: print(repr(e))
  stdout: |
    MemoryError('result exceeds the repetition limit of 1048576 items')
    MemoryError('iterable exceeds the limit of 131072 collected items')
    MemoryError('result exceeds the integer limit of 8388608 bits')
    OverflowError('factorial() argument exceeds the limit of 10000')
    OverflowError('n exceeds the limit of 10000')
    NameError("name 'eval' is not defined")
- name: honest deep recursion
  script: |
    import sys
    sys.setrecursionlimit(10**6)
    def depth(n): return n and 1 + depth(n - 1)
    print(depth(100_000))
  stdout: |
    100000
- name: names, directives, paths and messages that would be slow have a limit
  differs: CPython has no such limits.
  script: |
    import os.path, re, time
    for refused in (
        lambda: __import__("a" * 4097),
        lambda: re.compile(f"(?P<{'a' * 4097}>)"),
        lambda: time.strftime("%" + "0" * 1024 + "d"),
        lambda: os.path.normpath("a" * (2**20 + 1)),
        lambda: format(1, "0" * 70000 + "1"),
    ):
        try:
            refused()
        except Exception as e:
            print(type(e).__name__, e)
    print(re.compile(f"(?P<{'a' * 4096}>)").groups, len(time.strftime("%" + "0" * 1022 + "d")), len(os.path.normpath("a" * 2**20)))
    try:
        float("é" * 2**20)
    except ValueError as e:
        print(len(str(e).encode()), str(e)[-5:])
  stdout: |
    ModuleNotFoundError the name of a module exceeds the limit of 4096 bytes
    PatternError group name exceeds the limit of 4096 characters at position 4
    ValueError a directive exceeds the limit of 1024 bytes
    ValueError a path exceeds the limit of 1048576 bytes
    ValueError a number in a format string exceeds the limit of 65536 bytes
    1 2 1048576
    1048613 éé...
