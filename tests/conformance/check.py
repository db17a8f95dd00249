"""Run CPython's tests on gopy, and hold the failures to known_failures.txt, which may only shrink.

    python3 check.py GOPY [--shrink]

A test that fails and is not listed is an error. So is one that is listed and passes, until --shrink removes it.
"""

import argparse
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean

import suite

KNOWN = suite.HERE / "known_failures.txt"


def failures(gopy: Path, folder: Path, module: str) -> dict[str, str]:
    """The reason for each of a module's tests that does not pass."""
    flags = ["--allow-read", folder, "--timeout", "300s", "--max-memory", "2GiB"]
    command = [gopy, *flags, folder / "driver.py", module]
    result = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
    reasons = dict(re.findall(r"^FAIL (\S+): (.*)", result.stdout, flags=re.MULTILINE))
    missing = suite.expected(module) - suite.passed(result.stdout)
    return {test: reasons.get(test, f"did not run: {result.stderr[-200:]}") for test in missing}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("gopy", type=Path)
    parser.add_argument("--shrink", action="store_true", help="remove the known failures that now pass")
    options = parser.parse_args()
    failed: dict[str, str] = {}
    with suite.library() as folder, ThreadPoolExecutor(2) as pool:
        for group in suite.GROUPS:
            modules = suite.modules(group)
            found = list(pool.map(partial(failures, options.gopy.resolve(), folder), modules))
            sizes = [len(suite.expected(module)) for module in modules]
            score = mean(1 - len(some) / size for some, size in zip(found, sizes, strict=True))
            print(f"{group}: {score:.1%}, {sum(sizes) - sum(map(len, found))} of {sum(sizes)} tests")
            failed |= {test: reason for some in found for test, reason in some.items()}
    known = set(KNOWN.read_text().split())
    if options.shrink:
        known &= failed.keys()
        KNOWN.write_text("".join(f"{test}\n" for test in sorted(known)))
    for test in sorted(failed.keys() - known):
        print(f"new failure: {test}: {failed[test]}")
    for test in sorted(known - failed.keys()):
        print(f"passes now, so pass --shrink: {test}")
    return int(known != failed.keys())


if __name__ == "__main__":
    sys.exit(main())
