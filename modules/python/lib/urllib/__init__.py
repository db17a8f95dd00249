"""URLs."""


def __getattr__(name: str) -> object:
    from _side_imports import submodule

    return submodule(__name__, name)
