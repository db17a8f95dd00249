"""What installed distributions say about themselves."""

from __future__ import annotations

import os
import re
import sys
from abc import abstractmethod
from importlib import import_module
from importlib.abc import MetaPathFinder
from importlib.metadata import _formats
from importlib.metadata._entry_points import EntryPoint, EntryPoints
from pathlib import Path, PurePosixPath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

__all__ = ["Distribution", "DistributionFinder", "PackageMetadata", "PackageNotFoundError", "distribution"]
__all__ += ["distributions", "entry_points", "files", "metadata", "packages_distributions", "requires", "version"]

EntryPoint.__module__ = EntryPoints.__module__ = __name__
_INFO_SUFFIXES = (".dist-info", ".egg-info")


def __getattr__(name: str) -> Any:
    if name not in ("PackageMetadata", "SimplePath"):  # These cost an import of typing.
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(__name__ + "._protocols"), name)


def _normalize(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()


def _name_in(filename: str) -> str:
    """Return the normalized name from one such as "Some.Name-1.0.dist-info"."""
    return _normalize(filename.rpartition(".")[0].partition("-")[0])


class PackageNotFoundError(ModuleNotFoundError):
    name = property(lambda self: self.args[0])

    def __str__(self) -> str:
        return f"No package metadata was found for {self.name}"


class FileHash:
    def __init__(self, spec: str) -> None:
        self.mode, _, self.value = spec.partition("=")

    def __repr__(self) -> str:
        return f"<FileHash mode: {self.mode} value: {self.value}>"


class PackagePath(PurePosixPath):
    """A file that a distribution installed, with its hash, size and dist."""

    def locate(self) -> Any:
        return self.dist.locate_file(self)

    def read_binary(self) -> bytes:
        return self.locate().read_bytes()

    def read_text(self, encoding: str = "utf-8") -> str:
        return self.locate().read_text(encoding=encoding)


class Distribution:
    """A project that is installed. A subclass says where its files are."""

    @abstractmethod
    def read_text(self, filename: str) -> str | None:
        """Return the text of one of the files of metadata, or None."""

    @abstractmethod
    def locate_file(self, path: Any) -> Any:
        """Return where one of the installed files is."""

    @staticmethod
    def at(path: Any) -> Distribution:
        return PathDistribution(Path(path))

    @classmethod
    def discover(cls, *, context: Any = None, **kwargs: Any) -> Iterator[Distribution]:
        if context and kwargs:
            raise ValueError("cannot accept context and kwargs")
        context = context or DistributionFinder.Context(**kwargs)
        finders: list = [finder for finder in sys.meta_path if getattr(finder, "find_distributions", None)]
        return (found for finder in [*finders, MetadataPathFinder] for found in finder.find_distributions(context))

    @classmethod
    def from_name(cls, name: str) -> Distribution:
        if not name:
            raise ValueError("A distribution name is required.")
        for found in cls.discover(name=name):
            return found
        raise PackageNotFoundError(name)

    def _description(self) -> str:
        # The empty name reads an .egg-info that is a file.
        return next(filter(None, map(self.read_text, ("METADATA", "PKG-INFO", ""))), "")

    @property
    def metadata(self) -> Any:
        from importlib.metadata._message import parse

        return parse(self._description())

    def _field(self, name: str) -> list:
        """Return the values of a field, without the cost of email unless a subclass has its own metadata."""
        if type(self).metadata is Distribution.metadata:
            return _formats.field(self._description(), name)
        return self.metadata.get_all(name) or []

    @property
    def name(self) -> Any:
        return next(iter(self._field("Name")), None)

    @property
    def version(self) -> Any:
        return next(iter(self._field("Version")), None)

    @property
    def _normalized_name(self) -> str:
        return _normalize(self.name or "")

    @property
    def entry_points(self) -> EntryPoints:
        found = []
        for group, line in _formats.sections(self.read_text("entry_points.txt") or ""):
            if group is not None and not line.startswith("#"):
                name, value = line.split("=", 1)
                found.append(point := EntryPoint(name.strip(), value.strip(), group))
                vars(point)["dist"] = self
        return EntryPoints(found)

    @property
    def requires(self) -> list[str] | None:
        if declared := self._field("Requires-Dist"):
            return declared
        text = self.read_text("requires.txt")
        return None if text is None else [_formats.requirement(*pair) for pair in _formats.sections(text)]

    @property
    def origin(self) -> Any:
        import json
        from types import SimpleNamespace

        text = self.read_text("direct_url.json")
        return None if text is None else json.loads(text, object_hook=lambda fields: SimpleNamespace(**fields))

    def _listing(self) -> Iterable[list[str]] | None:
        """Return the name of each file, and its hash and size if they were recorded."""
        if text := self.read_text("RECORD"):
            import csv

            return filter(None, csv.reader(text.splitlines()))
        if (text := self.read_text("installed-files.txt")) and (folder := getattr(self, "_path", None)):
            root = str(self.locate_file(""))
            return ([os.path.relpath(str(folder / line), root)] for line in text.splitlines())
        text = self.read_text("SOURCES.txt")
        return ([line] for line in text.splitlines()) if text else None

    def _installed(self, name: str, digest: str = "", size: str = "") -> PackagePath:
        path = PackagePath(name)
        path.dist, path.hash, path.size = self, FileHash(digest) if digest else None, int(size) if size else None
        return path

    @property
    def files(self) -> list[PackagePath] | None:
        if (rows := self._listing()) is None:
            return None
        return [path for row in rows if _is_there(path := self._installed(*row))]


def _is_there(path: PackagePath) -> bool:
    try:
        return path.locate().exists()
    except PermissionError:  # A script of the distribution's, say, lies outside the grants.
        return False


class PathDistribution(Distribution):
    """A distribution whose metadata is in a folder, which may be in an archive."""

    def __init__(self, path: Any) -> None:
        self._path = path

    def read_text(self, filename: Any) -> str | None:
        try:
            return self._path.joinpath(filename).read_text(encoding="utf-8")
        except (FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError, KeyError):
            return None

    def locate_file(self, path: Any) -> Any:
        return self._path.parent / path

    @property
    def _normalized_name(self) -> str:
        folder = os.path.basename(str(self._path).rstrip("/"))
        return folder.endswith(_INFO_SUFFIXES) and _name_in(folder) or super()._normalized_name


class DistributionFinder(MetaPathFinder):
    """A finder on sys.meta_path that also knows of distributions."""

    class Context:
        """What to look for: a name, or None for all, and a path."""

        name = None

        def __init__(self, **kwargs: Any) -> None:
            self.__dict__.update(kwargs)

        @property
        def path(self) -> list[str]:
            return self.__dict__.get("path", sys.path)

    @abstractmethod
    def find_distributions(self, context: Any = Context()) -> Iterable[Distribution]:  # noqa: B008
        """Return the distributions that fit the context."""


def _listed(entry: str) -> tuple[Any, list[str]]:
    """Return an entry of sys.path and the names in it: none if it is missing or the grants refuse it."""
    try:
        return Path(entry), os.listdir(entry or ".")
    except (OSError, ValueError):
        from zipimport import _importer_for

        if importer := _importer_for(entry):
            return importer._folder(), importer._children()
        return None, []


class MetadataPathFinder(DistributionFinder):
    """Finds the distributions in the folders and archives of a path."""

    @classmethod
    def find_distributions(cls, context: Any = DistributionFinder.Context()) -> Iterator[PathDistribution]:  # noqa: B008
        wanted = context.name and _normalize(context.name)
        for entry in map(str, context.path):
            root, children = _listed(entry)
            for child in children:
                if (owner := child.lower()) == "egg-info" and entry.lower().endswith(".egg"):
                    owner = os.path.basename(entry)
                elif not owner.endswith(_INFO_SUFFIXES):
                    continue
                if not wanted or _name_in(owner) == wanted:
                    yield PathDistribution(root / child)

    @classmethod
    def invalidate_caches(cls) -> None:
        """Do nothing: each search lists the folders again."""


def distribution(distribution_name: str) -> Distribution:
    return Distribution.from_name(distribution_name)


def distributions(**kwargs: Any) -> Iterator[Distribution]:
    return Distribution.discover(**kwargs)


def version(distribution_name: str) -> str:
    return distribution(distribution_name).version


def metadata(distribution_name: str) -> Any:
    return distribution(distribution_name).metadata


def requires(distribution_name: str) -> list[str] | None:
    return distribution(distribution_name).requires


def files(distribution_name: str) -> list[PackagePath] | None:
    return distribution(distribution_name).files


def entry_points(**params: Any) -> EntryPoints:
    """Return the entry points that fit, from the first distribution of each name."""
    first: dict[str, Distribution] = {}
    for found in distributions():
        first.setdefault(found._normalized_name, found)
    return EntryPoints(point for found in first.values() for point in found.entry_points if point.matches(**params))


def packages_distributions() -> dict[str, list[str]]:
    """Map each top-level module to the distributions that provide it."""
    providers: dict[str, list[str]] = {}
    for found in distributions():
        modules = (found.read_text("top_level.txt") or "").split()
        for module in modules or dict.fromkeys(_formats.top_module(path.parts) for path in found.files or ()):
            if modules or "." not in module:
                providers.setdefault(module, []).append(found.name)
    return providers
