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
