"""python -m unittest."""

from __future__ import annotations

import sys

from .main import main

sys.argv[0] = "python -m unittest"
main(module=None)
