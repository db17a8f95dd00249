"""Time a statement."""

import argparse
import sys
import time
import timeit
import warnings

_UNITS = {"sec": 1.0, "msec": 1e-3, "usec": 1e-6, "nsec": 1e-9}


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("-n", "--number", type=int, default=0, help="the loops in a timing; by default, enough for 0.2 seconds")
    add("-r", "--repeat", type=int, default=timeit.default_repeat, help="the number of timings")
    add("-s", "--setup", action="append", default=[], help="a line to run before each timing")
    add("-p", "--process", action="store_true", help="measure the process's time, not the clock's")
    add("-u", "--unit", choices=_UNITS, help="the unit of the results")
    add("-v", "--verbose", action="count", default=0, help="print each timing; again for more digits")
    add("statement", nargs=argparse.REMAINDER, help="its lines")
    options = parser.parse_args()
    if options.statement[:1] == ["--"]:
        del options.statement[0]
    options.digits = max(3, 2 + options.verbose)
    return options


def _loops(count: int) -> str:
    return "1 loop" if count == 1 else f"{count} loops"


def _measure(options: argparse.Namespace) -> tuple[int, list[float]]:
    def show_trial(count: int, seconds: float) -> None:
        print(f"{_loops(count)} -> {seconds:.{options.digits}g} {'sec' if count == 1 else 'secs'}")

    clock = time.process_time if options.process else timeit.default_timer
    timer = timeit.Timer("\n".join(options.statement), "\n".join(options.setup), clock, {"time": time, "sys": sys})
    count = options.number or timer.autorange(show_trial if options.verbose else None)[0]
    if options.verbose and not options.number:
        print()
    return count, timer.repeat(max(options.repeat, 1), count)


def main() -> None:
    def shown(seconds: float) -> str:
        unit = options.unit or next((name for name, size in _UNITS.items() if seconds >= size), "nsec")
        return f"{seconds / _UNITS[unit]:.{options.digits}g} {unit}"

    options = _arguments()
    sys.path.insert(0, ".")
    count, timings = _measure(options)
    if options.verbose:
        print("raw times:", ", ".join(map(shown, timings)), end="\n\n")
    best, worst = min(timings) / count, max(timings) / count
    print(f"{_loops(count)}, best of {len(timings)}: {shown(best)} per loop")
    if worst >= 4 * best:
        doubt = f"The worst time ({shown(worst)}) was more than four times slower than the best time ({shown(best)})."
        warnings.warn_explicit("The test results are likely unreliable. " + doubt, UserWarning, "", 0)


if __name__ == "__main__":
    main()
