"""Measure how gopy's time grows with the size of a job, and its memory for a million objects.

Usage: scale.py GOPY. It prints two tables, beside the CPython that runs this.
"""

import os
import subprocess
import sys

RUNS = 3
COMMANDS = {"gopy": [sys.argv[1]], "CPython": [sys.executable]}

# Each has a size n, a setup, and the statement that is timed.
GROWTH = {
    "`s += x`": (200_000, "s = ''", "for i in range(n): s += 'ab'"),
    "Indexing a non-ASCII str": (100_000, "s = 'aé東' * n", "for i in range(n): s[i * 7919 % len(s)]"),
    "Slicing a non-ASCII str": (100_000, "s = 'aé東' * n", "for i in range(n): s[i:i + 5]"),
    "`list.pop(0)`": (20_000, "items = list(range(n))", "while items: items.pop(0)"),
    "Deleting from the front of a dict": (10_000, "d = dict.fromkeys(range(n))", "while d: del d[next(iter(d))]"),
    "10,000 items through `yield from`, n deep": (
        80, "def deep(k): yield from deep(k - 1) if k else range(10000)", "sum(deep(n))"),
    "`isinstance`, 100,000 times, n classes deep": (
        20, "c = object\nfor _ in range(n): c = type('C', (c,), {})\nx = c()", "for _ in range(100000): isinstance(x, int)"),
    "Printing an int of n digits": (100_000, "import sys; sys.set_int_max_str_digits(0); x = 7 * 10**n // 9", "str(x)"),
    "Parsing n lines": (5_000, "source = 'x = f(1, y) + [2, z]\\n' * n", "compile(source, 'f', 'exec')"),
}
# The census runs only under gopy's limit, which here is about a tenth more than what lives.
NEAR_LIMIT = (100_000, "kept = [(i, i) for i in range(n)]", "for i in range(10 * n): pair = i, i")
NEAR_LIMIT_BYTES = 112

OBJECTS = {
    "ints": "i + 1000", "floats": "i + 0.5", "short strs": "f'k{i}'", "pairs": "(i, None)",
    "dicts of two keys": "{'a': i, 'b': None}", "instances with two attributes": "Point(i, None)",
}
POINT = "class Point:\n def __init__(self, x, y): self.x, self.y = x, y\n"


def seconds(command, n, setup, statement):
    body = f"n = {n}\n{setup}\nstarted = time.perf_counter()\n{statement}\nprint(time.perf_counter() - started)"
    source = "import time\ndef main():\n " + body.replace("\n", "\n ") + "\nmain()"
    return min(float(subprocess.check_output([*command, "-c", source])) for _ in range(RUNS))


def growth(command_for, n, *job):
    small, large = (seconds(command_for(size), size, *job) for size in (n, 10 * n))
    return f"{large * 1000:.0f} ms, ×{large / small:.0f}"


def peak_bytes(command, source):
    process = subprocess.Popen([*command, "-c", source])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed on {source}")
    return usage.ru_maxrss * 1024


print("| Job | n | gopy | CPython |\n|---|---|---|---|")
for name, job in GROWTH.items():
    cells = [growth(lambda _, command=command: command, *job) for command in COMMANDS.values()]
    print(f"| {name} | {10 * job[0]:,} | {' | '.join(cells)} |", flush=True)
limited = growth(lambda n: [*COMMANDS["gopy"], "--max-memory", str(n * NEAR_LIMIT_BYTES)], *NEAR_LIMIT)
print(f"| Making garbage beside n pairs, near the memory limit | {10 * NEAR_LIMIT[0]:,} | {limited} | |")

print("\n| A list of a million | gopy (MB) | CPython (MB) | Ratio |\n|---|---|---|---|")
for name, item in OBJECTS.items():
    source = f"{POINT}kept = [{item} for i in range(1_000_000)]"
    ours, theirs = ((peak_bytes(command, source) - peak_bytes(command, POINT)) / 1e6 for command in COMMANDS.values())
    print(f"| {name} | {ours:.0f} | {theirs:.0f} | {ours / theirs:.2f} |", flush=True)
