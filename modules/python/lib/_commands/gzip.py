"""Compress or decompress files as gzip does, but keep the originals."""

import argparse
import gzip
import sys
from shutil import copyfileobj


def _compress(name: str, level: int) -> None:
    if name == "-":
        with gzip.GzipFile("", "wb", level, sys.stdout.buffer) as packed:
            copyfileobj(sys.stdin.buffer, packed)
    else:  # CPython, too, applies the level only to stdin.
        with open(name, "rb") as plain, gzip.GzipFile(name + ".gz", "wb") as packed:
            copyfileobj(plain, packed)


def _decompress(name: str) -> None:
    if name == "-":
        copyfileobj(gzip.GzipFile("", "rb", fileobj=sys.stdin.buffer), sys.stdout.buffer)
    elif name.endswith(".gz"):
        with gzip.GzipFile(name) as packed, open(name.removesuffix(".gz"), "wb") as plain:
            copyfileobj(packed, plain)
    else:
        sys.exit(f"filename doesn't end in .gz: {name!r}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    either = parser.add_mutually_exclusive_group().add_argument
    either("--fast", dest="level", action="store_const", const=1, help="favour speed")
    either("--best", dest="level", action="store_const", const=9, help="favour size")
    either("-d", "--decompress", action="store_true", help="decompress")
    parser.add_argument("file", nargs="*", help="the files, in place of stdin")
    options = parser.parse_args()
    for name in options.file or ["-"]:
        if options.decompress:
            _decompress(name)
        else:
            _compress(name, options.level or 6)


if __name__ == "__main__":
    main()
