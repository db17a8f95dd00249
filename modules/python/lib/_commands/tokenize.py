"""List the tokens of a Python source."""

import argparse
import sys
import tokenize


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tokenize", description=__doc__)
    parser.add_argument("filename", nargs="?", metavar="filename.py", help="the file to read, in place of stdin")
    parser.add_argument("-e", "--exact", action="store_true", help="name each operator")
    options = parser.parse_args()
    name = options.filename or "<stdin>"
    try:
        if options.filename:
            with open(name, "rb") as file:
                tokens = iter(list(tokenize.tokenize(file.readline)))
        else:
            tokens = tokenize.generate_tokens(sys.stdin.readline)
        for found in tokens:
            span = "{},{}-{},{}:".format(*found.start, *found.end)
            print(
                f"{span:20}{tokenize.tok_name[found.exact_type if options.exact else found.type]:15}{found.string!r:15}"
            )
    except IndentationError as error:
        sys.exit(f"{name}:{error.lineno}:{error.offset}: error: {error.msg}")
    except tokenize.TokenError as error:
        message, (row, offset) = error.args
        sys.exit(f"{name}:{row}:{offset}: error: {message}")
    except SyntaxError as error:
        sys.exit(f"{name}: error: {error}")
    except OSError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
