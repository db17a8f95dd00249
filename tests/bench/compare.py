"""Time each program here on gopy and on the Python that runs this, and print the ratios."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import geometric_mean

RUNS = 5


def timed(interpreter, program):
    started = time.perf_counter()
    output = subprocess.run([interpreter, program], capture_output=True, check=True).stdout
    return time.perf_counter() - started, output


ratios = []
print("| Program | gopy (s) | CPython (s) | Ratio |\n|---|---|---|---|")
for program in sorted(Path(__file__).parent.glob("programs/*.py")):
    pairs = [(timed(sys.argv[1], program), timed(sys.executable, program)) for _ in range(RUNS)]
    (ours, output), (theirs, expected) = map(min, zip(*pairs))
    if output != expected:
        sys.exit(f"{program.name} prints something else on gopy")
    ratios.append(ours / theirs)
    print(f"| {program.stem} | {ours:.3f} | {theirs:.3f} | {ratios[-1]:.2f} |", flush=True)
print(f"| geometric mean | | | {geometric_mean(ratios):.2f} |")
