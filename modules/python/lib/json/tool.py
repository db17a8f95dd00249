"""Check JSON and print it neatly: ``gopy -m json.tool [infile [outfile]]``."""

import argparse
import json
import sys
from collections.abc import Iterable
from typing import TextIO


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m json.tool", description="Check JSON and print it neatly.")
    add = parser.add_argument
    add("infile", nargs="?", default="-", help="the file to read, in place of stdin")
    add("outfile", nargs="?", help="the file to write, in place of stdout")
    add("--sort-keys", action="store_true", help="put the keys of each object in order")
    add("--no-ensure-ascii", action="store_true", help="leave characters beyond ASCII as they are")
    add("--json-lines", action="store_true", help="read one document from each line")
    layout = parser.add_mutually_exclusive_group().add_argument
    layout("--indent", default=4, type=int, help="the spaces for each level")
    layout("--tab", action="store_const", dest="indent", const="\t", help="indent with tabs")
    layout("--no-indent", action="store_const", dest="indent", const=None, help="keep each document on one line")
    layout("--compact", action="store_true", help="leave out all white space")
    return parser.parse_args()


def _write(documents: Iterable[object], out: TextIO, options: argparse.Namespace) -> None:
    for document in documents:
        json.dump(
            document,
            out,
            sort_keys=options.sort_keys,
            ensure_ascii=not options.no_ensure_ascii,
            indent=None if options.compact else options.indent,
            separators=(",", ":") if options.compact else None,
        )
        out.write("\n")


def _convert(source: TextIO, options: argparse.Namespace) -> None:
    documents = map(json.loads, source) if options.json_lines else [json.load(source)]
    if options.outfile is None:
        _write(documents, sys.stdout, options)
        return
    documents = list(documents)  # The output may be the input.
    with open(options.outfile, "w", encoding="utf-8") as out:
        _write(documents, out, options)


def main() -> None:
    options = _arguments()
    try:
        if options.infile == "-":
            _convert(sys.stdin, options)
        else:
            with open(options.infile, encoding="utf-8") as source:
                _convert(source, options)
    except ValueError as error:
        raise SystemExit(error) from None


if __name__ == "__main__":
    main()
