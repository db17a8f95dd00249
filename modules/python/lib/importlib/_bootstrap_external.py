"""The loaders, where packages look for them."""

from importlib.machinery import FileFinder, NamespaceLoader, PathFinder, SourceFileLoader
from importlib.util import cache_from_source, decode_source

__all__ = ["FileFinder", "NamespaceLoader", "PathFinder", "SourceFileLoader", "cache_from_source", "decode_source"]

_NamespacePath = list  # The __path__ of a namespace package does not follow sys.path.
