"""Encode or decode quoted-printable."""

import argparse
import quopri
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("-t", dest="tabs", action="store_true", help="quote tabs")
    mode.add_argument("-d", dest="decode", action="store_true", help="decode")
    parser.add_argument("files", nargs="*", default=["-"], help="the files to read, in place of stdin")
    options, failed = parser.parse_args(), False
    for name in options.files:
        try:
            data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        except OSError as error:
            print(f"{name}: can't open ({error})", file=sys.stderr)
            failed = True
            continue
        sys.stdout.buffer.write(
            quopri.decodestring(data) if options.decode else quopri.encodestring(data, options.tabs)
        )
    sys.exit(int(failed))


if __name__ == "__main__":
    main()
