"""Print the source of a module, or of something in it."""

import argparse
import inspect
import sys
from importlib import import_module
from operator import attrgetter


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("object", help="module, or module:qualified.name")
    name, _, inner = parser.parse_args().object.partition(":")
    try:
        module = import_module(name)
    except Exception as error:
        print(f"Failed to import {name} ({type(error).__name__}: {error})", file=sys.stderr)
        sys.exit(2)
    if name in sys.builtin_module_names:
        sys.exit("Can't get info for builtin modules.")
    print(inspect.getsource(attrgetter(inner)(module) if inner else module))


if __name__ == "__main__":
    main()
