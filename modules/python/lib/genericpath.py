"""The operations on paths that do not depend on how paths are written."""

import posixpath as _posixpath

__all__ = """commonprefix exists getatime getctime getmtime getsize isdevdrive isdir isfile isjunction islink lexists
    samefile sameopenfile samestat ALLOW_MISSING""".split()

globals().update({name: getattr(_posixpath, name) for name in __all__})
