"""Encode or decode Base64."""

import argparse
import base64
import sys


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-d", "-u", dest="convert", action="store_const", const=base64.decode, help="decode")
    parser.add_argument("-e", dest="convert", action="store_const", const=base64.encode, help="encode, the default")
    parser.add_argument("file", nargs=argparse.REMAINDER, help="the file to read, in place of stdin")
    options = parser.parse_args()
    convert = options.convert or base64.encode
    name = next((word for word in options.file if word != "--"), "-")
    with sys.stdin.buffer if name == "-" else open(name, "rb") as source:
        convert(source, sys.stdout.buffer)


if __name__ == "__main__":
    main()
