"""A standard codec as a module. This one source runs under the name of each."""

from . import _members

globals().update(_members(__name__))
del _members
