"""What can be done with a path without a file system."""

from __future__ import annotations

import os
import posixpath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _comparison(test: Any) -> Any:
    def method(self: PurePath, other: Any) -> Any:
        alike = isinstance(other, PurePath) and self._separator == other._separator
        return test(self._key(), other._key()) if alike else NotImplemented

    return method


def _deprecated(message: str) -> None:
    import warnings

    warnings.warn(message, DeprecationWarning, 3)


def _is_name(segment: Any) -> bool:
    return type(segment) is str and "/" not in segment and segment not in ("", ".")


def _split_posix(text: str) -> tuple[str, str, str]:
    rest = text.lstrip("/")
    slashes = len(text) - len(rest)
    return "", "//" if slashes == 2 else "/"[:slashes], rest


def _split_windows(text: str) -> tuple[str, str, str]:
    import ntpath

    drive, root, rest = ntpath.splitroot(text.replace("/", "\\"))
    if not root and drive.startswith("\\") and not drive.endswith("\\"):  # A whole share has a root, unlike a device.
        pieces = drive.split("\\")
        root = "\\" if len(pieces) == 6 or len(pieces) == 4 and pieces[2] not in "?." else ""
    return drive, root, rest.replace("\\", "/")


class _WindowsParser:
    """Stands for ntpath, which few scripts need."""

    sep = "\\"

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        import ntpath

        return ntpath


class PurePath:
    """A drive, a root and a sequence of names."""

    __module__ = "pathlib._local"
    __slots__ = ("_drive", "_root", "_names")
    parser: Any = posixpath
    _separator = "/"
    _split = staticmethod(_split_posix)
    _direct: Any = None  # The nearest of our POSIX classes, whose own instances need not be made from a text.
    _drive: str
    _root: str
    _names: list[str]

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        return object.__new__(PurePosixPath if cls is PurePath else cls)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "parser" in vars(cls):
            cls._separator = vars(cls)["parser"].sep
            cls._split = staticmethod(_split_posix if cls._separator == "/" else _split_windows)
        if cls.__module__ == PurePath.__module__ and cls._separator == "/":
            cls._direct = cls

    def __init__(self, *args: Any) -> None:
        texts = []
        for arg in args:
            if type(text := arg) is not str and hasattr(arg, "__fspath__"):
                text = arg.as_posix() if isinstance(arg, PurePath) else os.fspath(arg)
            if not isinstance(text, str):
                raise TypeError(
                    "argument should be a str or an os.PathLike object where __fspath__ returns a str, "
                    f"not {type(text).__name__!r}"
                )
            texts.append(text)
        whole = texts[0] if len(texts) == 1 else self.parser.join(*texts) if texts else ""
        self._drive, self._root, rest = self._split(whole)
        self._names = [name for name in rest.split("/") if name and name != "."]

    def with_segments(self, *pathsegments: Any) -> Any:
        """Make a path of the same kind. In a subclass, every derived path comes from here."""
        return type(self)(*pathsegments)

    def _format(self, anchor: str, names: list[str]) -> str:
        if not anchor and names and self._separator != "/" and self._split(names[0])[0]:
            names = [".", *names]
        return anchor + self._separator.join(names)

    def _with_names(self, names: list[str]) -> Any:
        if type(self) is not self._direct:
            return self.with_segments(self._format(self.anchor, names))
        made = object.__new__(type(self))
        made._drive, made._root, made._names = "", self._root, names
        return made

    def _key(self) -> list[str]:
        text = str(self)
        return (text if self._separator == "/" else text.lower()).split(self._separator)

    def __str__(self) -> str:
        return self._format(self._drive + self._root, self._names) or "."

    def __fspath__(self) -> str:
        return str(self)

    def __bytes__(self) -> bytes:
        return os.fsencode(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.as_posix()!r})"

    def __reduce__(self) -> tuple:
        return type(self), (str(self),)

    def __hash__(self) -> int:
        return hash(str(self) if self._separator == "/" else str(self).lower())

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, PurePath) or self._separator != other._separator:
            return NotImplemented
        if type(self) is self._direct and type(other) is other._direct:
            return self._names == other._names and self._root == other._root
        return self._key() == other._key()

    __lt__, __le__, __gt__, __ge__ = map(_comparison, (list.__lt__, list.__le__, list.__gt__, list.__ge__))

    def __truediv__(self, key: Any) -> Any:
        if type(self) is self._direct and _is_name(key):
            return self._with_names(self._names + [key])
        return self.joinpath(key) if isinstance(key, (str, os.PathLike)) else NotImplemented

    def __rtruediv__(self, key: Any) -> Any:
        return self.with_segments(key, self) if isinstance(key, (str, os.PathLike)) else NotImplemented

    drive = property(lambda self: self._drive)
    root = property(lambda self: self._root)
    anchor = property(lambda self: self._drive + self._root)
    name = property(lambda self: self._names[-1] if self._names else "")
    parts = property(lambda self: (self.anchor, *self._names) if self.anchor else tuple(self._names))
    parent = property(lambda self: self._with_names(self._names[:-1]) if self._names else self)
    parents = property(lambda self: _PathParents(self))

    @property
    def stem(self) -> str:
        name = self.name
        return name[:dot] if 0 < (dot := name.rfind(".")) < len(name) - 1 else name

    @property
    def suffix(self) -> str:
        name = self.name
        return name[dot:] if 0 < (dot := name.rfind(".")) < len(name) - 1 else ""

    @property
    def suffixes(self) -> list[str]:
        return [] if self.name.endswith(".") else ["." + part for part in self.name.lstrip(".").split(".")[1:]]

    def as_posix(self) -> str:
        return str(self).replace(self._separator, "/")

    def as_uri(self) -> str:
        from urllib.parse import quote

        if not self.is_absolute():
            raise ValueError("relative path can't be expressed as a file URI")
        text = self.as_posix()
        if self._drive[1:] == ":":
            return "file:///" + text[:2] + quote(os.fsencode(text[2:]))
        return ("file:" if self._drive else "file://") + quote(os.fsencode(text))

    def is_absolute(self) -> bool:
        return bool(self._root) if self._separator == "/" else self.parser.isabs(self)

    def is_reserved(self) -> bool:
        _deprecated(
            "pathlib.PurePath.is_reserved() is deprecated and scheduled for removal in Python 3.15. "
            "Use os.path.isreserved() to detect reserved paths on Windows."
        )
        return self._separator != "/" and self.parser.isreserved(self)

    def joinpath(self, *pathsegments: Any) -> Any:
        if type(self) is self._direct and all([_is_name(segment) for segment in pathsegments]):
            return self._with_names([*self._names, *pathsegments])
        return self.with_segments(self, *pathsegments)

    def with_name(self, name: str) -> Any:
        if name in ("", ".") or "/" in name or self._separator in name:
            raise ValueError(f"Invalid name {name!r}")
        if not self._names:
            raise ValueError(f"{self!r} has an empty name")
        return self._with_names([*self._names[:-1], name])

    def with_stem(self, stem: str) -> Any:
        if self.suffix and not stem:
            raise ValueError(f"{self!r} has a non-empty suffix")
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> Any:
        if not self._names:
            raise ValueError(f"{self!r} has an empty name")
        if suffix == "." or suffix and not suffix.startswith("."):
            raise ValueError(f"Invalid suffix {suffix!r}")
        return self.with_name(self.stem + suffix)

    def is_relative_to(self, other: Any, /, *more: Any) -> bool:
        if more:
            _deprecated(
                "support for supplying more than one argument to pathlib.PurePath.is_relative_to() "
                "is deprecated and scheduled for removal in Python 3.14"
            )
        other = self.with_segments(other, *more)
        extra = len(self._names) - len(other._names)
        return extra >= 0 and other == (self.parents[extra - 1] if extra else self)

    def relative_to(self, other: Any, /, *more: Any, walk_up: bool = False) -> Any:
        if more:
            _deprecated(
                "support for supplying more than one positional argument to pathlib.PurePath.relative_to() "
                "is deprecated and scheduled for removal in Python 3.14"
            )
        base = other = self.with_segments(other, *more)
        while not self.is_relative_to(base):
            if not walk_up:
                raise ValueError(f"{str(self)!r} is not in the subpath of {str(other)!r}")
            if base.name == "..":
                raise ValueError(f"'..' segment in {str(other)!r} cannot be walked")
            if not base._names:
                raise ValueError(f"{str(self)!r} and {str(other)!r} have different anchors")
            base = base.parent
        shared = len(base._names)
        return self.with_segments(self._format("", [".."] * (len(other._names) - shared) + self._names[shared:]))

    def _matches(self, text: str, pattern: str, case_sensitive: bool | None, recursive: bool) -> bool:
        import glob
        import re

        exact = self._separator == "/" if case_sensitive is None else case_sensitive
        expression = glob.translate(pattern, recursive=recursive, include_hidden=True, seps=self._separator)
        return re.match(expression, text, 0 if exact else re.IGNORECASE) is not None

    def full_match(self, pattern: Any, *, case_sensitive: bool | None = None) -> bool:
        """Tell whether the whole path matches a pattern, in which ** spans segments."""
        text, wanted = (self._format(path.anchor, path._names) for path in (self, self.with_segments(pattern)))
        return self._matches(text, wanted, case_sensitive, True)

    def match(self, path_pattern: Any, *, case_sensitive: bool | None = None) -> bool:
        """Tell whether the end of the path matches a pattern."""
        pattern = self.with_segments(path_pattern)
        ours, wanted = self.parts, pattern.parts
        if not wanted:
            raise ValueError("empty pattern")
        if len(ours) < len(wanted) or pattern.anchor and len(ours) > len(wanted):
            return False
        return all(self._matches(a, b, case_sensitive, False) for a, b in zip(ours[-len(wanted) :], wanted))


class _PathParents:
    def __init__(self, path: PurePath) -> None:
        self._path = path

    def __len__(self) -> int:
        return len(self._path._names)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(self)[index]
        if not -len(self) <= index < len(self):
            raise IndexError(index)
        return self._path._with_names(self._path._names[: -1 - index % len(self)])

    def __iter__(self) -> Any:
        return map(self.__getitem__, range(len(self)))

    def index(self, value: Any) -> int:
        return tuple(self).index(value)

    def count(self, value: Any) -> int:
        return tuple(self).count(value)

    def __repr__(self) -> str:
        return f"<{type(self._path).__name__}.parents>"


class PurePosixPath(PurePath):
    __module__ = "pathlib._local"
    __slots__ = ()


class PureWindowsPath(PurePath):
    __module__ = "pathlib._local"
    __slots__ = ()
    parser = _WindowsParser()
