- name: "an augmented assignment stores where it read"
  script: |
    def local():
        counts, i = [10, 20], 0
        counts[i] += (i := 1)
        return counts, i
    counts, i = {0: 10, 1: 20}, 0
    counts[i] += (i := 1)
    print(local(), counts, i)
    class Box: n = 1
    first = box = Box()
    box.n += (box := Box()).n
    print(first.n, box.n)
  stdout: |
    ([11, 20], 1) {0: 11, 1: 20} 1
    2 1
- name: "a median of numbers with a NaN among them"
  script: |
    import itertools, statistics
    nan = float("nan")
    print(sorted([nan, 1, 0]), statistics.median([nan, 1, 0]))
    print([statistics.median(p) for p in itertools.permutations([nan, 2, 1, 0])])
  stdout: |
    [0, nan, 1] nan
    [nan, nan, nan, nan, nan, 0.5, nan, nan, nan, nan, nan, 1.5, nan, nan, nan, 1.5, nan, 1.5, nan, nan, nan, 1.5, nan, 1.5]
- name: "a dropped generator gives back the stdout that it redirected"
  script: |
    import contextlib, io
    def quiet():
        with contextlib.redirect_stdout(io.StringIO()):
            yield 1
            yield 2
    def broken_off():
        for _ in enumerate(quiet()): break
    def held():
        g = quiet()
        return next(g)
    for way in broken_off, held, lambda: any(quiet()):
        way()
        print("seen")
  stdout: |
    seen
    seen
    seen
