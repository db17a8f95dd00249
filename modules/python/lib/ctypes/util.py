"""Finding shared libraries. The name of this module is CPython's."""


def find_library(name: str) -> None:
    """The sandbox has no library to find."""
    return None
