"""The members of an archive, with the interface of pathlib."""

from __future__ import annotations

import io
import os
import stat
from zipfile._archive import ZipFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def _parent(name: str) -> str:
    name = name.rstrip("/")
    return name[: name.rfind("/") + 1]


class Tree:
    """The names in an archive, with the folders that they imply. A folder's name ends with a slash."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive, self._count = archive, -1
        self._names: dict[str, None] = {}
        self._children: dict[str, list[str]] = {}

    def names(self) -> dict[str, None]:
        if self._count != len(self.archive.filelist):
            names, children = dict.fromkeys(self.archive.namelist()), {}
            for name in list(names):
                while (name := _parent(name)).strip("/") and name not in names:
                    names[name] = None
            for name in names:
                children.setdefault(_parent(name), []).append(name)
            self._names, self._children, self._count = names, children, len(self.archive.filelist)
        return self._names

    def children(self, folder: str) -> list[str]:
        self.names()
        return self._children.get(folder, [])


def _pure(path: Any) -> Any:
    from pathlib import PurePosixPath

    return PurePosixPath(path)


class Path:
    def __init__(self, root: Any, at: str = "") -> None:
        if not isinstance(root, Tree):
            root = Tree(root if isinstance(root, ZipFile) else ZipFile(root))
        self._tree, self.root, self.at = root, root.archive, at

    def _to(self, at: str) -> Path:
        path = type(self)(self.root, at)
        path._tree = self._tree
        return path

    def __reduce__(self) -> tuple:
        return type(self), (self.root.filename, self.at)

    def __eq__(self, other: Any) -> bool:
        return self.root is other.root and self.at == other.at if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.root, self.at))

    def __str__(self) -> str:
        return os.path.join(self.root.filename, self.at)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.root.filename!r}, {self.at!r})"

    name, stem, suffix, suffixes = (
        property(lambda self, part=part: getattr(_pure(self.at or self.root.filename), part))  # type: ignore[arg-type]
        for part in ("name", "stem", "suffix", "suffixes")
    )

    @property
    def filename(self) -> Any:
        import pathlib

        return pathlib.Path(self.root.filename, self.at)

    @property
    def parent(self) -> Any:
        return self._to(_parent(self.at)) if self.at else self.filename.parent

    def joinpath(self, *other: Any) -> Path:
        at, names = os.path.join(self.at, *other), self._tree.names()
        return self._to(at + "/" if at not in names and at + "/" in names else at)

    __truediv__ = joinpath

    def relative_to(self, other: Path, *extra: Any) -> str:
        return os.path.relpath(str(self), str(other.joinpath(*extra)))

    def exists(self) -> bool:
        return self.at in self._tree.names()

    def is_dir(self) -> bool:
        return self.at[-1:] in ("", "/")

    def is_file(self) -> bool:
        return not self.is_dir() and self.exists()

    def is_symlink(self) -> bool:
        info = self.root.NameToInfo.get(self.at)
        return info is not None and stat.S_ISLNK(info.external_attr >> 16)

    def iterdir(self) -> Iterator[Path]:
        if not self.is_dir():
            raise ValueError("Can't listdir a file")
        return map(self._to, self._tree.children(self.at))

    def match(self, path_pattern: str) -> bool:
        return _pure(self.at).match(path_pattern)

    def glob(self, pattern: str) -> Iterator[Path]:
        import re
        from glob import translate

        if not pattern:
            raise ValueError(f"Unacceptable pattern: {pattern!r}")
        if any("**" in part and part != "**" for part in pattern.split("/")):
            raise ValueError("** must appear alone in a path segment")
        # Here "**/" stands for at least one folder.
        fits = re.compile(translate(pattern.replace("**/", "*/**/"), recursive=True, include_hidden=True)).match
        below = [name[len(self.at) :] for name in self._tree.names() if name.startswith(self.at) and name != self.at]
        return (self._to(self.at + name) for name in below if fits(name if pattern[-1] == "/" else name.rstrip("/")))

    def rglob(self, pattern: str) -> Iterator[Path]:
        return self.glob("**/" + pattern)

    def open(self, mode: str = "r", *args: Any, pwd: bytes | None = None, **kwargs: Any) -> Any:
        if self.is_dir():
            raise IsADirectoryError(self)
        if mode[0] == "r" and not self.exists():
            raise FileNotFoundError(self)
        if "b" in mode and (args or kwargs):
            raise ValueError("encoding args invalid for binary operation")
        member = self.root.open(self.at, mode[0], pwd=pwd)
        return member if "b" in mode else io.TextIOWrapper(member, *args, **kwargs)

    def read_bytes(self) -> bytes:
        with self.open("rb") as member:
            return member.read()

    def read_text(self, *args: Any, **kwargs: Any) -> str:
        with self.open("r", *args, **kwargs) as member:
            return member.read()
