"""Print a random choice or number."""

import argparse
import random
from contextlib import suppress


def _guess(words: list[str]) -> object:
    if len(words) > 1:
        return random.choice(words)
    with suppress(ValueError):
        return random.randint(1, int(words[0]))
    with suppress(ValueError):
        return random.uniform(0, float(words[0]))
    return random.choice(words[0].split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    either = parser.add_mutually_exclusive_group().add_argument
    either("-c", "--choice", nargs="+", help="one of these")
    either("-i", "--integer", type=int, metavar="N", help="an integer from 1 to N")
    either("-f", "--float", type=float, metavar="N", help="a float from 0 to N")
    parser.add_argument("input", nargs="*", help="an integer, a float or words, for the option that fits")
    options = parser.parse_args()
    if options.choice:
        print(random.choice(options.choice))
    elif options.integer is not None:
        print(random.randint(1, options.integer))
    elif options.float is not None:
        print(random.uniform(0, options.float))
    else:
        print(_guess(options.input) if options.input else parser.format_help())


if __name__ == "__main__":
    main()
