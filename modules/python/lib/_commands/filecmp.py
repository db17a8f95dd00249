"""Compare two folders."""

import argparse
import filecmp

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-r", action="store_true", help="compare the folders within them too")
    parser.add_argument("folder", nargs=2)
    options = parser.parse_args()
    comparison = filecmp.dircmp(*options.folder)
    (comparison.report_full_closure if options.r else comparison.report)()
