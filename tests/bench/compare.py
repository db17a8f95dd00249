"""Time the programs here on gopy, on its peers and on the CPython that runs this.

Usage: compare.py BIN, where BIN holds gopy, gpython and starlark. It prints a table of times
over CPython's, and draws gopy's in docs/performance.svg.
"""

import subprocess
import sys
import time
from pathlib import Path
from statistics import geometric_mean

RUNS = 3
HERE, BIN = Path(__file__).parent, Path(sys.argv[1])
COMMANDS = {
    "CPython": [sys.executable],
    "gopy": [BIN / "gopy"],
    "gpython": [BIN / "gpython"],
    "starlark-go": [BIN / "starlark", "-recursion", "-globalreassign"],
}


def timed(name, program):
    started = time.perf_counter()
    done = subprocess.run([*COMMANDS[name], program.name], cwd=program.parent, capture_output=True, timeout=120)
    # Starlark prints to stderr.
    return time.perf_counter() - started, done.returncode == 0 and done.stdout + done.stderr


def chart(ratios):
    left, unit, height = 130, 220, 22 * len(ratios) + 40
    parts = [f'<rect width="100%" height="100%" fill="white"/><text x="{left + unit}" y="14" text-anchor="middle">CPython</text>']
    for row, (name, ratio) in enumerate(ratios.items()):
        y, width = 24 + 22 * row, round(ratio * unit)
        parts.append(f'<text x="{left - 6}" y="{y + 12}" text-anchor="end">{name}</text>')
        parts.append(f'<rect x="{left}" y="{y}" width="{width}" height="16" fill="#00add8"/>')
        parts.append(f'<text x="{left + 4}" y="{y + 12}">{ratio:.2f}</text>')
    parts.append(f'<path d="M{left + unit} 18V{height - 14}" stroke="black" stroke-dasharray="3"/>')
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="620" height="{height}" font-family="sans-serif" font-size="12">'
    return "\n".join([svg, *parts, "</svg>\n"])


ours = {}
print("| Program | CPython (s) | gopy | gpython | starlark-go |\n|---|---|---|---|---|")
for program in sorted(HERE.glob("programs/*.py")):
    best = {name: timed(name, program) for name in COMMANDS}
    able = [name for name in COMMANDS if best[name][1] == best["CPython"][1]]
    if "gopy" not in able:
        sys.exit(f"{program.name} prints something else on gopy")
    for _ in range(RUNS - 1):
        best.update({name: min(best[name], timed(name, program)) for name in able})
    ratios = {name: best[name][0] / best["CPython"][0] for name in able}
    ours[program.stem] = ratios["gopy"]
    cells = [f"{ratios[name]:.2f}" if name in able else "cannot run it" for name in list(COMMANDS)[1:]]
    print(f"| {program.stem} | {best['CPython'][0]:.2f} | {' | '.join(cells)} |", flush=True)
print(f"| Geometric mean | | {geometric_mean(ours.values()):.2f} | | |")
(HERE.parents[1] / "docs" / "performance.svg").write_text(chart(ours))
