"""The limits of patterns, where packages look for them."""

from re import error as error

MAXREPEAT = (1 << 32) - 1
