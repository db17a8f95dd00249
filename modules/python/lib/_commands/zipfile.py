"""List, test, extract or create a ZIP archive."""

import argparse
import os
import sys
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile


def _add(archive: ZipFile, path: str, name: str) -> None:
    if os.path.isfile(path):
        archive.write(path, name, ZIP_DEFLATED)
    elif os.path.isdir(path):
        if name:
            archive.write(path, name)
        for child in sorted(os.listdir(path)):
            _add(archive, os.path.join(path, child), os.path.join(name, child))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    action = parser.add_mutually_exclusive_group(required=True).add_argument
    action("-l", "--list", metavar="ZIP", help="list the members")
    action("-t", "--test", metavar="ZIP", help="check the members")
    action("-e", "--extract", nargs=2, metavar=("ZIP", "FOLDER"), help="extract into a folder")
    action("-c", "--create", nargs="+", metavar=("ZIP", "FILE"), help="create from files and folders")
    parser.add_argument("--metadata-encoding", metavar="ENCODING", help="how to decode the members' names")
    options = parser.parse_args()
    name, *paths = options.create or options.extract or [options.list or options.test]
    if options.create and options.metadata_encoding:
        sys.exit("Non-conforming encodings not supported with -c.")
    mode: Any = "w" if options.create else "r"
    with ZipFile(name, mode, metadata_encoding=options.metadata_encoding) as archive:
        if options.create:
            for path in paths:
                last = os.path.basename(path.rstrip("/"))
                _add(archive, path, "" if last in (".", "..") else last)
        elif options.extract:
            archive.extractall(paths[0])
        elif options.list:
            archive.printdir()
        else:
            if damaged := archive.testzip():
                print(f"The following enclosed file is corrupted: {damaged!r}")
            print("Done testing")


if __name__ == "__main__":
    main()
