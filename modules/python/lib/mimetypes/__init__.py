"""Guess a media type from a file name, and a suffix from a media type."""

from __future__ import annotations

import os

from . import _tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

__all__ = """knownfiles inited MimeTypes guess_type guess_file_type guess_all_extensions guess_extension add_type init
    read_mime_types suffix_map encodings_map types_map common_types""".split()

knownfiles = _tables.SYSTEM_FILES[:]
inited = False
suffix_map, encodings_map, types_map, common_types = (
    _tables.SUFFIXES,
    _tables.ENCODINGS,
    _tables.STANDARD,
    _tables.COMMON,
)
_db: Any = None


class MimeTypes:
    """A database of types. Each pair of maps has the common types first, and the standard ones second."""

    def __init__(self, filenames: Iterable = (), strict: bool = True) -> None:
        if not inited:
            init()
        self.suffix_map, self.encodings_map = dict(_tables.SUFFIXES), dict(_tables.ENCODINGS)
        self.types_map, self.types_map_inv = ({}, {}), ({}, {})
        for standard, table in (True, _tables.STANDARD), (False, _tables.COMMON):
            for suffix, kind in table.items():
                self.add_type(kind, suffix, standard)
        for name in filenames:
            self.read(name, strict)

    def add_type(self, type: str, ext: str, strict: bool = True) -> None:
        if type:
            self.types_map[strict][ext] = type
            if ext not in (suffixes := self.types_map_inv[strict].setdefault(type, [])):
                suffixes.append(ext)

    def guess_type(self, url: Any, strict: bool = True) -> tuple[str | None, str | None]:
        url = os.fspath(url)
        if isinstance(url, str) and ":" not in url:
            return self.guess_file_type(url, strict=strict)
        from urllib.parse import urlparse

        parts = urlparse(url)
        if len(parts.scheme) < 2:  # One letter is a drive.
            return self.guess_file_type(url, strict=strict)
        if parts.scheme != "data":
            return self.guess_file_type(parts.path, strict=strict)
        head, comma, _ = parts.path.partition(",")
        kind = head.partition(";")[0]
        return (None if not comma else kind if "/" in kind and "=" not in kind else "text/plain"), None

    def guess_file_type(self, path: Any, *, strict: bool = True) -> tuple[str | None, str | None]:
        stem, suffix = os.path.splitext(os.fsdecode(path))
        while suffix.lower() in self.suffix_map:
            stem, suffix = os.path.splitext(stem + self.suffix_map[suffix.lower()])
        if (encoding := self.encodings_map.get(suffix)) is not None:
            suffix = os.path.splitext(stem)[1]
        tables = self.types_map[:0:-1] if strict else self.types_map[::-1]
        return next((table[suffix.lower()] for table in tables if suffix.lower() in table), None), encoding

    def guess_all_extensions(self, type: str, strict: bool = True) -> list[str]:
        common, standard = (table.get(type.lower(), []) for table in self.types_map_inv)
        return list(dict.fromkeys(standard if strict else standard + common))

    def guess_extension(self, type: str, strict: bool = True) -> str | None:
        return next(iter(self.guess_all_extensions(type, strict)), None)

    def read(self, filename: Any, strict: bool = True) -> None:
        with open(filename, encoding="utf-8") as file:
            self.readfp(file, strict)

    def readfp(self, fp: Any, strict: bool = True) -> None:
        from itertools import takewhile

        while line := fp.readline():
            words = list(takewhile(lambda word: word[0] != "#", line.split()))
            for suffix in words[1:]:
                self.add_type(words[0], "." + suffix, strict)

    def read_windows_registry(self, strict: bool = True) -> None:
        """Do nothing, as on every system that has no registry."""


def init(files: Iterable | None = None) -> None:
    """Start afresh from the system's files, or add those given. Files that the grants refuse are passed over."""
    global inited, _db, suffix_map, encodings_map, types_map, common_types
    inited = True
    fresh = files is None or _db is None
    database = MimeTypes() if fresh else _db
    for name in [*(knownfiles if fresh else ()), *(files or ())]:
        if os.path.isfile(name):
            database.read(name)
    _db, suffix_map, encodings_map = database, database.suffix_map, database.encodings_map
    common_types, types_map = database.types_map


def _shared() -> MimeTypes:
    if _db is None:
        init()
    return _db


def guess_type(url: Any, strict: bool = True) -> tuple[str | None, str | None]:
    return _shared().guess_type(url, strict)


def guess_file_type(path: Any, *, strict: bool = True) -> tuple[str | None, str | None]:
    return _shared().guess_file_type(path, strict=strict)


def guess_all_extensions(type: str, strict: bool = True) -> list[str]:
    return _shared().guess_all_extensions(type, strict)


def guess_extension(type: str, strict: bool = True) -> str | None:
    return _shared().guess_extension(type, strict)


def add_type(type: str, ext: str, strict: bool = True) -> None:
    _shared().add_type(type, ext, strict)


def read_mime_types(file: Any) -> dict[str, str] | None:
    try:
        source = open(file, encoding="utf-8")
    except OSError:
        return None
    with source:
        (database := MimeTypes()).readfp(source)
    return database.types_map[True]
