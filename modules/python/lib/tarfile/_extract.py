"""Turning members into files. The sandbox makes no links or special files, and sets no modes or owners."""

from __future__ import annotations

import errno
import os
from tarfile import _filters
from tarfile import _format as fmt
from tarfile._errors import ExtractError, FilterError, LinkFallbackError, StreamError
from tarfile._streams import Contents, Stream, copyfileobj

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DEFAULT_WILL_CHANGE = (
    "Python 3.14 will, by default, filter extracted tar archives and reject files or modify their metadata. "
    "Use the filter argument to control this behavior."
)
_MAX_LINKS = 40  # The longest chain that Linux follows.


def _refusal(what: str, path: str) -> OSError:
    """Return an error that the default errorlevel raises, unlike ExtractError."""
    return PermissionError(errno.EPERM, f"Operation not permitted: the sandbox makes no {what}", path)


def _is_link(info: Any) -> bool:
    return info.issym() or info.islnk()


class Extraction:
    """The half of TarFile that extracts."""

    extraction_filter: Any = None

    def _filter(self, given: Any) -> Any:
        if given is None and isinstance(self.extraction_filter, str):
            raise TypeError(
                "String names are not supported for TarFile.extraction_filter. "
                "Use a function such as tarfile.data_filter directly."
            )
        if given is None and (given := self.extraction_filter) is None:
            import warnings

            warnings.warn(_DEFAULT_WILL_CHANGE, DeprecationWarning, stacklevel=3)
            given = "fully_trusted"
        if not callable(given) and given not in _filters.BY_NAME:
            raise ValueError(f"filter {given!r} not found")
        return given if callable(given) else _filters.BY_NAME[given]

    def _member(self, member: Any) -> Any:
        return self.getmember(member) if isinstance(member, str) else member

    def _attempt(self, action: Any, *args: Any) -> Any:
        """Call action, and only log the errors that errorlevel lets pass."""
        try:
            return action(*args)
        except (OSError, UnicodeEncodeError, FilterError, ExtractError) as error:
            if self.errorlevel > (1 if isinstance(error, ExtractError) else 0):
                raise
            if isinstance(error, OSError):
                self._log(1, f"tarfile: {error.strerror}" + (f" {error.filename!r}" if error.filename else ""))
            else:
                self._log(1, f"tarfile: {type(error).__name__} {error}")
            return None

    def extract(
        self, member: Any, path: Any = "", set_attrs: bool = True, *, numeric_owner: bool = False, filter: Any = None
    ) -> None:
        policy = self._filter(filter)
        if info := self._admit(self._member(member), path, policy):
            self._attempt(self._create, info, path, policy, set_attrs, numeric_owner)

    def extractall(
        self: Any, path: Any = ".", members: Any = None, *, numeric_owner: bool = False, filter: Any = None
    ) -> None:
        policy, folders = self._filter(filter), []
        for member in self if members is None else members:
            if info := self._admit(self._member(member), path, policy):
                self._attempt(self._create, info, path, policy, not info.isdir(), numeric_owner)
                folders += [info] if info.isdir() else []
        for info in sorted(folders, key=lambda info: info.name, reverse=True):  # Filling them has changed their times.
            if os.path.isdir(target := os.path.join(path, info.name)):
                self._attempt(self._set_attributes, info, target, numeric_owner)

    def _admit(self, info: Any, path: Any, policy: Any) -> Any:
        if (admitted := self._attempt(policy, info, path)) is None:
            self._log(2, f"tarfile: Excluded {info.name!r}")
        return admitted

    def _create(self, info: Any, root: Any, policy: Any, set_attrs: bool, numeric_owner: bool) -> None:
        self._check("r")
        target = os.path.join(root, info.name).rstrip("/")
        if (folder := os.path.dirname(target)) and not os.path.exists(folder):
            os.makedirs(folder, exist_ok=True)
        self._log(1, f"{info.name} -> {info.linkname}" if _is_link(info) else info.name)
        if _is_link(info):
            self.makelink_with_filter(info, target, policy, root)
        else:
            self._maker(info)(info, target)
        if set_attrs and not info.issym():
            self._set_attributes(info, target, numeric_owner)

    def _maker(self, info: Any) -> Any:
        if info.isdev():
            return self.makefifo if info.isfifo() else self.makedev
        if info.isdir():
            return self.makedir
        return self.makefile if info.type in fmt.SUPPORTED_TYPES else self.makeunknown

    def _set_attributes(self, info: Any, target: str, numeric_owner: bool) -> None:
        self.chown(info, target, numeric_owner)
        self.chmod(info, target)
        self.utime(info, target)

    def makedir(self, tarinfo: Any, targetpath: str) -> None:
        os.makedirs(targetpath, exist_ok=True)

    def makefile(self, tarinfo: Any, targetpath: str) -> None:
        with open(targetpath, "wb") as target:
            copyfileobj(Contents(self.fileobj, tarinfo), target, bufsize=self.copybufsize)

    def makeunknown(self, tarinfo: Any, targetpath: str) -> None:
        self.makefile(tarinfo, targetpath)
        self._log(1, f"tarfile: Unknown file type {tarinfo.type!r}, extracted as regular file.")

    def makefifo(self, tarinfo: Any, targetpath: str) -> None:
        raise _refusal("special files", targetpath)

    def makedev(self, tarinfo: Any, targetpath: str) -> None:
        raise _refusal("special files", targetpath)

    def makelink(self, tarinfo: Any, targetpath: str) -> None:
        self.makelink_with_filter(tarinfo, targetpath, None, None)

    def makelink_with_filter(self, tarinfo: Any, targetpath: str, filter_function: Any, extraction_root: Any) -> None:
        """Make a copy of the file that a link leads to."""
        on_disk = tarinfo.islnk() and extraction_root is not None
        if on_disk and os.path.isfile(source := os.path.join(extraction_root, tarinfo.linkname)):
            if os.path.realpath(source) != os.path.realpath(targetpath):
                with open(source, "rb") as file, open(targetpath, "wb") as target:
                    copyfileobj(file, target, bufsize=self.copybufsize)
            return
        if isinstance(self.fileobj, Stream):  # Searching would use up the stream, and the data has gone by.
            raise StreamError("seeking backwards is not allowed")
        try:
            original = self._follow(tarinfo)
            # The filter may change what it is given, and sees the original in its own turn.
            admitted = filter_function(original.replace(deep=False), extraction_root) if filter_function else original
        except KeyError:
            if tarinfo.islnk():
                raise
            admitted = None
        except FilterError as error:
            raise LinkFallbackError(tarinfo, original.name) from error
        if admitted is None or admitted.isdir():
            raise _refusal("links, and this one leads to no file in the archive", targetpath)
        self._maker(admitted)(admitted, targetpath)
        self._attempt(self._set_attributes, admitted, targetpath, False)

    def chown(self, tarinfo: Any, targetpath: str, numeric_owner: bool) -> None:
        """Leave the owner as it is, as for any user but root."""

    def chmod(self, tarinfo: Any, targetpath: str) -> None:
        """Leave the mode as it is."""

    def utime(self, tarinfo: Any, targetpath: str) -> None:
        try:
            if tarinfo.mtime is not None:
                os.utime(targetpath, (tarinfo.mtime, tarinfo.mtime))
        except OSError as error:
            raise ExtractError("could not change modification time") from error

    def _stored_as(self, name: str) -> list:
        """Return the members that had a name when they were read."""
        if self._indexed != len(members := self.getmembers()):
            self._namesakes, self._indexed = {}, len(members)
            for member in members:
                self._namesakes.setdefault(os.path.normpath((member._stored or [member.name])[0]), []).append(member)
        return self._namesakes.get(name, [])

    def _linked(self, link: Any) -> Any:
        """Return the member that a link names, which for a hard link came before it.

        Scripts and filters rename members, so a link that they have not redirected goes by the names that were read.
        """
        as_read = link._stored and os.path.normpath(link._stored[1]) == os.path.normpath(link.linkname)
        folder = os.path.dirname(link._stored[0] if as_read else link.name) if link.issym() else ""
        name = os.path.normpath(written := os.path.join(folder, link.linkname))
        found = self._stored_as(name) if as_read else [m for m in self.getmembers() if os.path.normpath(m.name) == name]
        for member in reversed(found):
            if link.issym() or member.offset < link.offset:
                return member
        raise KeyError(f"linkname {written!r} not found")

    def _follow(self, link: Any) -> Any:
        """Return the member at the end of a chain of links."""
        for _ in range(_MAX_LINKS):
            if not _is_link(link := self._linked(link)):
                return link
        raise OSError(errno.ELOOP, os.strerror(errno.ELOOP), link.name)

    def extractfile(self, member: Any) -> Any:
        """Open a member, or the one that it links to. The result is None if that has no data."""
        self._check("r")
        if _is_link(info := self._member(member)):
            if isinstance(self.fileobj, Stream):
                raise StreamError("cannot extract (sym)link as file object")
            info = self._follow(info)
        return self.fileobject(self, info) if info._has_data() else None
