"""The old name of re._constants."""

import warnings
from re._constants import *  # noqa: F403

warnings.warn("module 'sre_constants' is deprecated", DeprecationWarning, stacklevel=2)
