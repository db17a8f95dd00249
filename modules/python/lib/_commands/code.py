"""Run an interactive console."""

import argparse
import code

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-q", action="store_true", help="print no banner")
    code.interact("" if parser.parse_args().q else None)
