"""The members of an archive, with the interface of pathlib."""

from __future__ import annotations

import io
import os
import stat
from zipfile._archive import ZipFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any


def _parent(name: str) -> str:
    name = name.rstrip("/")
    return name[: name.rfind("/") + 1]


class Tree:
    """The names in an archive, with the folders that they imply. A folder's name ends with a slash."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self._clear()

    def _clear(self) -> None:
        self._count = 0
        self._names: dict[str, bool] = {}  # Whether each is only implied.
        self._children: dict[str, dict[str, None]] = {}

    def _add(self, name: str, implied: bool) -> None:
        siblings = self._children.setdefault(_parent(name), {})
        if self._names.get(name):  # The folder takes its place among the members.
            del self._names[name], siblings[name]
        self._names[name], siblings[name] = implied, None

    def names(self) -> dict[str, bool]:
        """Return all names, after taking in the members that have been written since the last call."""
        if self._count > len(members := self.archive.filelist):
            self._clear()
        while self._count < len(members):
            self._add(name := members[self._count].filename, False)
            while (name := _parent(name)).strip("/") and name not in self._names:
                self._add(name, True)
            self._count += 1
        return self._names

    def in_order(self, names: Iterable[str]) -> list[str]:
        """Put the implied folders after the members."""
        return sorted(names, key=self._names.__getitem__)

    def children(self, folder: str) -> list[str]:
        self.names()
        return self.in_order(self._children.get(folder, ()))


def tree_of(archive: ZipFile) -> Tree:
    """Return the tree that all paths in an archive share."""
    if archive._tree is None:
        archive._tree = Tree(archive)
    return archive._tree


def _pure(path: Any) -> Any:
    from pathlib import PurePosixPath

    return PurePosixPath(path)


class Path:
    def __init__(self, root: Any, at: str = "") -> None:
        self.root, self.at = root if isinstance(root, ZipFile) else ZipFile(root), at
        self._tree = tree_of(self.root)

    def _to(self, at: str) -> Path:
        return type(self)(self.root, at)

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
        inside = self._tree.in_order(name for name in self._tree.names() if name.startswith(self.at))
        below = [name[len(self.at) :] for name in inside if name != self.at]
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
