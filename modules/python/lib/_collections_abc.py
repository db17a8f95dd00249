"""The classes of collections.abc, where packages look for them."""

from __future__ import annotations

import collections.abc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [name for name in collections.abc.__all__ if name in vars(collections.abc)]
globals().update({name: vars(collections.abc)[name] for name in __all__})
dict_keys, dict_values, dict_items = type({}.keys()), type({}.values()), type({}.items())


def _check_methods(candidate: type, *names: str) -> Any:
    """Answer for a __subclasshook__ whether a class has all of these methods."""
    return all(collections.abc._defines(candidate, name) for name in names) or NotImplemented
