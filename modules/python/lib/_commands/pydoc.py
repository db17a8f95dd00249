"""Show the documentation of modules, classes and functions."""

import argparse
import pydoc
import sys


def main() -> None:
    parser = argparse.ArgumentParser(prog="pydoc", description=__doc__)
    parser.add_argument("name", nargs="+", help="a dotted name")
    for name in parser.parse_args().name:
        try:
            pydoc.help.help(name, is_cli=True)
        except (ImportError, pydoc.ErrorDuringImport) as error:
            print(error)
            sys.exit(1)


if __name__ == "__main__":
    main()
