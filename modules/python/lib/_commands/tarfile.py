"""List, test, extract or create a tar archive."""

import argparse
import os
import sys
import tarfile

_METHODS = {".gz": "gz", ".tgz": "gz", ".xz": "xz", ".txz": "xz"}
_METHODS |= dict.fromkeys([".bz2", ".tbz", ".tbz2", ".tb2"], "bz2")


def _create(name: str, paths: list[str]) -> str:
    with tarfile.open(name, "w:" + _METHODS.get(os.path.splitext(name)[1], "")) as archive:  # type: ignore[call-overload]
        for path in paths:
            archive.add(path)
    return f"{name!r} file created."


def _read(name: str, folder: str, options: argparse.Namespace) -> str:
    if not tarfile.is_tarfile(name):
        sys.exit(f"{name!r} is not a tar archive.")
    with tarfile.open(name) as archive:
        if options.list:
            archive.list(options.verbose)
            return ""
        if options.test:
            print(archive.getmembers(), file=sys.stderr)
            return f"{name!r} is a tar archive."
        archive.extractall(folder, filter=options.filter)
        return f"{name!r} file is extracted" + ("." if folder == "." else f" into {folder!r} directory.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-v", "--verbose", action="store_true", help="say more")
    parser.add_argument("--filter", choices=["fully_trusted", "tar", "data"], help="the policy for extraction")
    action = parser.add_mutually_exclusive_group(required=True).add_argument
    action("-l", "--list", metavar="TAR", help="list the members")
    action("-t", "--test", metavar="TAR", help="check the headers")
    action("-e", "--extract", nargs="+", metavar=("TAR", "FOLDER"), help="extract, here or into a folder")
    action("-c", "--create", nargs="+", metavar=("TAR", "FILE"), help="create from files and folders")
    options = parser.parse_args()
    if options.filter and not options.extract:
        sys.exit("--filter is only valid for extraction")
    name, *paths = options.create or options.extract or [options.list or options.test]
    if options.extract and len(paths) > 1:
        sys.exit(parser.format_help())
    report = _create(name, paths) if options.create else _read(name, paths[0] if paths else ".", options)
    if options.verbose and report:
        print(report)


if __name__ == "__main__":
    main()
