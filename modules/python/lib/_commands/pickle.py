"""Print what pickles hold."""

import argparse
import pickle
import sys
from pprint import pprint


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pickle_file", nargs="*", help="a file, or - for stdin")
    names = parser.parse_args().pickle_file
    if not names:
        parser.print_help()
    for name in names:
        if name == "-":
            pprint(pickle.load(sys.stdin.buffer))
        else:
            with open(name, "rb") as source:
                pprint(pickle.load(source))


if __name__ == "__main__":
    main()
