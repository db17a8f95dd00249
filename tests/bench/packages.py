"""Time the jobs here, each with a real package, on the command, on the library and on CPython.

Usage: packages.py BIN, where BIN holds gopy, host and the conda environment "packages" of packages.txt.
It prints a table of times over CPython's. No side gets a package's compiled extensions, and CPython
gets to cache its bytecode.
"""

import subprocess
import sys
import time
from pathlib import Path
from statistics import geometric_mean

RUNS = 5
HERE, BIN = Path(__file__).parent, Path(sys.argv[1])
PYTHON = BIN / "packages" / "bin" / "python"
LIBRARY = BIN / "packages" / "lib" / "python3.13" / "site-packages"
COMMANDS = {"CPython": [PYTHON, "-B"], "command": [BIN / "gopy", "--lib", LIBRARY], "library": [BIN / "host", "--lib", LIBRARY]}


def timed(name, job):
    started = time.perf_counter()
    done = subprocess.run([*COMMANDS[name], job.name], cwd=job.parent, env={}, stdout=subprocess.PIPE, check=True)
    return time.perf_counter() - started, done.stdout


for extension in LIBRARY.rglob("*.so"):
    extension.unlink()
subprocess.run([PYTHON, "-m", "compileall", "-qq", LIBRARY], check=False)

ratios = {"command": [], "library": []}
print("| Package | CPython (s) | Command | Library |\n|---|---|---|---|")
for job in sorted(HERE.glob("jobs/*.py")):
    rounds = [{name: timed(name, job) for name in COMMANDS} for _ in range(RUNS)]
    best = {name: min(times[name] for times in rounds) for name in COMMANDS}
    for name, column in ratios.items():
        if best[name][1] != best["CPython"][1]:
            sys.exit(f"{job.name} prints something else on the {name}")
        column.append(best[name][0] / best["CPython"][0])
    cells = " | ".join(f"{column[-1]:.2f}" for column in ratios.values())
    print(f"| {job.stem.removesuffix('_job')} | {best['CPython'][0]:.2f} | {cells} |", flush=True)
print(f"| Geometric mean | | {' | '.join(f'{geometric_mean(column):.2f}' for column in ratios.values())} |")
