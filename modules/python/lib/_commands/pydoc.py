"""Show the documentation of modules, classes and functions."""

import argparse
import os
import pydoc
import sys


def main() -> None:
    parser = argparse.ArgumentParser(prog="pydoc", description=__doc__)
    parser.add_argument("name", nargs="+", help="a dotted name, or a path with a slash in it")
    for name in parser.parse_args().name:
        if os.sep in name and not os.path.isfile(name):
            print(f"file {name!r} does not exist")
            sys.exit(1)
        try:
            pydoc.help.help(pydoc.importfile(name) if os.sep in name else name, is_cli=True)
        except (ImportError, pydoc.ErrorDuringImport) as error:
            print(error)
            sys.exit(1)


if __name__ == "__main__":
    main()
