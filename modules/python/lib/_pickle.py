"""Where CPython defines pickle's classes, and so where pickles look for them."""

from pickle import (
    PickleBuffer,
    PickleError,
    Pickler,
    PicklingError,
    Unpickler,
    UnpicklingError,
    dump,
    dumps,
    load,
    loads,
)

__all__ = ["PickleBuffer", "PickleError", "Pickler", "PicklingError", "Unpickler", "UnpicklingError"]
__all__ += ["dump", "dumps", "load", "loads"]
