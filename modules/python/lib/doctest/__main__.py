"""python -m doctest."""

from __future__ import annotations

import argparse
import os
import sys

from . import OPTIONFLAGS_BY_NAME, testfile, testmod


def main() -> int:
    parser = argparse.ArgumentParser("doctest.py", description="Run the examples in modules and text files.")
    parser.add_argument("-v", "--verbose", action="store_true", help="show every example")
    parser.add_argument("-o", "--option", action="append", choices=OPTIONFLAGS_BY_NAME, default=[], help="set a flag")
    parser.add_argument(
        "-f", "--fail-fast", dest="option", action="append_const", const="FAIL_FAST", help="stop at the first failure"
    )
    parser.add_argument("file", nargs="+")
    given = parser.parse_args()
    options: dict = {"verbose": given.verbose, "optionflags": sum({OPTIONFLAGS_BY_NAME[name] for name in given.option})}
    for path in given.file:
        folder, name = os.path.split(path)
        sys.path.insert(0, folder)
        if (
            testmod(__import__(name[:-3]), **options) if name.endswith(".py") else testfile(path, False, **options)
        ).failed:
            return 1
    return 0


sys.exit(main())
