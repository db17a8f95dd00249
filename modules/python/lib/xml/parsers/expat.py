"""A non-validating XML parser that reads only what it is fed."""

import pyexpat
import sys
from pyexpat import *  # noqa: F403

for _part in "errors", "model":
    sys.modules[f"{__name__}.{_part}"] = getattr(pyexpat, _part)
