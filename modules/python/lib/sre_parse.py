"""The old name of re._parser."""

import warnings
from re._parser import *  # noqa: F403

warnings.warn("module 'sre_parse' is deprecated", DeprecationWarning, stacklevel=2)
