"""The archives of shutil, and its registries of their formats."""

from __future__ import annotations

import os
from shutil import ReadError, RegistryError

from _undo import Undo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _announce(logger: Any, message: str, *args: Any) -> None:
    if logger is not None:
        logger.info(message, *args)


def _make_folder_of(name: str, dry_run: bool, logger: Any) -> None:
    if (folder := os.path.dirname(name)) and not os.path.exists(folder):
        _announce(logger, "creating %s", folder)
        if not dry_run:
            os.makedirs(folder)


def _make_tar(
    base_name: Any, base_dir: Any, *, method: str, dry_run: bool, logger: Any, root_dir: Any = None, **owners: Any
) -> str:
    """Write a tar archive. The sandbox has no users or groups to look the owners up in."""
    import tarfile

    _make_folder_of(name := f"{os.fspath(base_name)}.tar{method and '.'}{method}", dry_run, logger)
    _announce(logger, "Creating tar archive")
    if not dry_run:
        with tarfile.open(name, "w|" + method) as archive:  # type: ignore[call-overload]
            archive.add(os.path.join(root_dir or "", base_dir), base_dir)
    return name if root_dir is None else os.path.abspath(name)


def _make_zip(base_name: Any, base_dir: Any, *, dry_run: bool, logger: Any, root_dir: Any = None, **owners: Any) -> str:
    import zipfile

    def add(path: str) -> None:
        path = os.path.normpath(path)
        member = path if root_dir is None else os.path.relpath(path, root_dir)
        if member != "." and os.path.abspath(path) != os.path.abspath(name):
            archive.write(path, member)
            _announce(logger, "adding '%s'", path)

    _make_folder_of(name := os.fspath(base_name) + ".zip", dry_run, logger)
    _announce(logger, "creating '%s' and adding '%s' to it", name, base_dir)
    if not dry_run:
        with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
            add(top := os.path.join(root_dir or "", base_dir))
            for folder, folders, files in os.walk(top):
                for child in sorted(folders) + [file for file in files if os.path.isfile(f"{folder}/{file}")]:
                    add(f"{folder}/{child}")
    return name if root_dir is None else os.path.abspath(name)


def _unpack_tar(filename: str, extract_dir: str, *, filter: Any = None) -> None:
    import tarfile

    try:
        archive = tarfile.open(filename)
    except tarfile.TarError as error:
        raise ReadError(f"{filename} is not a compressed or uncompressed tar file") from error
    with archive:
        archive.extractall(extract_dir, filter=filter)


def _unpack_zip(filename: str, extract_dir: str) -> None:
    import zipfile

    if not zipfile.is_zipfile(filename):
        raise ReadError(f"{filename} is not a zip file")
    with zipfile.ZipFile(filename) as archive:
        inside = [m for m in archive.infolist() if m.filename[:1] != "/" and ".." not in m.filename.split("/")]
        archive.extractall(extract_dir, inside)


# For each format: its function, the further arguments of that, and its description. Unpackers begin with extensions.
_makers: dict[str, tuple] = {"zip": (_make_zip, [], "ZIP file")}
_unpackers: dict[str, tuple] = {"zip": ([".zip"], _unpack_zip, [], "ZIP file")}
_make_tar.supports_root_dir = _make_zip.supports_root_dir = True

for _format, _method, _module, _extensions, _description in (
    ("tar", "", "os", [".tar"], "uncompressed tar file"),
    ("gztar", "gz", "zlib", [".tar.gz", ".tgz"], "gzip'ed tar-file"),
    ("bztar", "bz2", "bz2", [".tar.bz2", ".tbz2"], "bzip2'ed tar-file"),
    ("xztar", "xz", "lzma", [".tar.xz", ".txz"], "xz'ed tar-file"),
):
    try:
        __import__(_module)
    except ImportError:
        continue
    _makers[_format] = _make_tar, [("method", _method)], _description
    _unpackers[_format] = _extensions, _unpack_tar, [], _description


def get_archive_formats() -> list[tuple]:
    return [(name, _makers[name][-1]) for name in sorted(_makers)]


def get_unpack_formats() -> list[tuple]:
    return [(name, _unpackers[name][0], _unpackers[name][-1]) for name in sorted(_unpackers)]


def register_archive_format(name: str, function: Any, extra_args: Any = None, description: str = "") -> None:
    if not callable(function):
        raise TypeError(f"The {function} object is not callable")
    if not isinstance(extra_args := [] if extra_args is None else extra_args, (tuple, list)):
        raise TypeError("extra_args needs to be a sequence")
    if not all(isinstance(pair, (tuple, list)) and len(pair) == 2 for pair in extra_args):
        raise TypeError("extra_args elements are : (arg_name, value)")
    _makers[name] = function, extra_args, description


def register_unpack_format(
    name: str, extensions: list[str], function: Any, extra_args: Any = None, description: str = ""
) -> None:
    for other, (taken, *_) in _unpackers.items():
        if clashes := [extension for extension in extensions if extension in taken]:
            raise RegistryError(f'{clashes[0]} is already registered for "{other}"')
    if not callable(function):
        raise TypeError("The registered function must be a callable")
    _unpackers[name] = extensions, function, extra_args or [], description


def unregister_archive_format(name: str) -> None:
    del _makers[name]


def unregister_unpack_format(name: str) -> None:
    del _unpackers[name]


def make_archive(
    base_name: Any,
    format: str,
    root_dir: Any = None,
    base_dir: Any = None,
    verbose: Any = 0,
    dry_run: Any = 0,
    owner: Any = None,
    group: Any = None,
    logger: Any = None,
) -> str:
    if format not in _makers:
        raise ValueError(f"unknown archive format '{format}'")
    make, extra, _ = _makers[format]
    options = dict(dry_run=dry_run, logger=logger, owner=owner, group=group) | dict(extra)
    base_dir = "." if base_dir is None else base_dir
    if root_dir is None:
        return make(base_name, base_dir, **options)
    if not os.path.isdir(root_dir):
        os.stat(root_dir)  # It may be missing, or refused.
        raise NotADirectoryError(20, "Not a directory", root_dir)
    if getattr(make, "supports_root_dir", False):
        return make(os.fspath(base_name), base_dir, root_dir=root_dir, **options)
    base_name = os.path.abspath(base_name)
    with Undo(os.chdir, os.getcwd()):
        if not dry_run:
            os.chdir(root_dir)
        return make(base_name, base_dir, **options)


def unpack_archive(filename: Any, extract_dir: Any = None, format: str | None = None, *, filter: Any = None) -> None:
    filename, folder = os.fspath(filename), os.getcwd() if extract_dir is None else os.fspath(extract_dir)
    if format is None:
        format = next((name for name in _unpackers if filename.endswith(tuple(_unpackers[name][0]))), None)
        if format is None:
            raise ReadError(f"Unknown archive format '{filename}'")
    elif format not in _unpackers:
        raise ValueError(f"Unknown unpack format '{format}'")
    _, unpack, extra, _ = _unpackers[format]
    unpack(filename, folder, **dict(extra), **({} if filter is None else {"filter": filter}))
