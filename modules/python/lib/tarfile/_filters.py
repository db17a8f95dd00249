"""The policies that decide, for each member, what is extracted."""

from __future__ import annotations

import os
from tarfile import _errors as errors

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _require_inside(destination: str, path: str, member: Any, error: Any) -> None:
    root = os.path.realpath(destination)
    target = os.path.realpath(os.path.join(root, path))
    if not (target + "/").startswith(root.rstrip("/") + "/"):
        raise error(member, target)


def _changed(member: Any, **fields: Any) -> Any:
    fields = {name: value for name, value in fields.items() if getattr(member, name) != value}
    return member.replace(**fields, deep=False) if fields else member


def fully_trusted_filter(member: Any, dest_path: str) -> Any:
    return member


def tar_filter(member: Any, dest_path: str) -> Any:
    """Keep the member inside the destination, and drop its special bits and others' right to write."""
    name = member.name.lstrip("/")
    if ".." in name.split("/"):  # Or the folders that it passes through would be made, even outside.
        name = os.path.normpath(name)
    _require_inside(dest_path, name, member, errors.OutsideDestinationError)
    return _changed(member, name=name, mode=member.mode and member.mode & 0o755)


def data_filter(member: Any, dest_path: str) -> Any:
    """As tar_filter, and also refuse special files and links that lead outside, and drop owners."""
    safe = tar_filter(member, dest_path)
    mode, link = safe.mode, safe.linkname
    if member.isdir() or member.issym():
        mode = None
    elif mode is not None:
        if not (member.isreg() or member.islnk()):
            raise errors.SpecialFileError(member)
        mode = (mode if mode & 0o100 else mode & 0o666) | 0o600
    if member.issym() or member.islnk():
        if link.startswith("/"):
            raise errors.AbsoluteLinkError(member)
        if (place := os.path.realpath(os.path.join(dest_path, safe.name))) == os.path.realpath(dest_path):
            raise errors.OutsideDestinationError(member, place)  # The link would replace the destination.
        link, base = os.path.normpath(link), os.path.dirname(safe.name.rstrip("/")) if member.issym() else ""
        _require_inside(dest_path, os.path.join(base, link), member, errors.LinkOutsideDestinationError)
    return _changed(safe, mode=mode, linkname=link, uid=None, gid=None, uname=None, gname=None)


BY_NAME = {"fully_trusted": fully_trusted_filter, "tar": tar_filter, "data": data_filter}
