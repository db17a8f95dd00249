"""os.PathLike, which os imports when a script first asks for it."""

from abc import ABC, abstractmethod


class PathLike(ABC):
    """An object that stands for a path in the file system."""

    __module__ = "os"
    __slots__ = ()

    @abstractmethod
    def __fspath__(self) -> str | bytes:
        """Return the path."""
        raise NotImplementedError

    @classmethod
    def __subclasshook__(cls, other: type) -> bool:
        if cls is PathLike and getattr(other, "__fspath__", None) is not None:
            return True
        return NotImplemented  # type: ignore[no-any-return]

    def __class_getitem__(cls, item: object) -> object:
        return type(list[int])(cls, item)  # type: ignore[misc]
