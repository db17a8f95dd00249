"""An open archive."""

from __future__ import annotations

import os
import time
import zipfile
from _thread import RLock
from zipfile import _directory, _methods
from zipfile import _format as fmt
from zipfile._format import BadZipFile, LargeZipFile
from zipfile._info import ZipInfo
from zipfile._members import BUSY, CHUNK, CountingFile, Cursor, MemberWriter, ZipExtFile

from _undo import Undo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The modes of open to try for each of ours: one that also reads is better, and "a" may have to create the file.
_FILE_MODES = {"r": ["rb"], "w": ["w+b", "wb"], "x": ["x+b", "xb"], "a": ["r+b", "w+b", "wb"]}


def is_zipfile(filename: Any) -> bool:
    try:
        if hasattr(filename, "read"):
            with Undo(filename.seek, filename.tell()):
                _directory.locate(filename)
        else:
            with open(filename, "rb") as file:
                _directory.locate(file)
    except (OSError, BadZipFile):
        return False
    return True


def _open_file(name: Any, modes: list[str]) -> Any:
    for mode in modes[:-1]:
        try:
            return open(name, mode)
        except OSError:
            continue
    return open(name, modes[-1])


def _require_bytes(what: str, value: Any) -> None:
    if not isinstance(value, bytes):
        raise TypeError(f"{what}: expected bytes, got {type(value).__name__}")


def _copy(source: Any, target: Any) -> None:
    while data := source.read(CHUNK):
        target.write(data)


class ZipFile:
    fp: Any = None
    _tree: Any = None  # Its folders, once a Path has asked for them.

    def __init__(
        self,
        file: Any,
        mode: str = "r",
        compression: int = fmt.ZIP_STORED,
        allowZip64: bool = True,
        compresslevel: int | None = None,
        *,
        strict_timestamps: bool = True,
        metadata_encoding: str | None = None,
    ) -> None:
        if mode not in _FILE_MODES:
            raise ValueError("ZipFile requires mode 'r', 'w', 'x', or 'a'")
        _methods.library(compression)
        if metadata_encoding and mode != "r":
            raise ValueError("metadata_encoding is only supported for reading files")
        self.mode, self.compression, self.compresslevel = mode, compression, compresslevel
        self.metadata_encoding, self.pwd, self.debug = metadata_encoding, None, 0
        self.filelist: list[ZipInfo] = []
        self.NameToInfo: dict[str, ZipInfo] = {}
        self._zip64_allowed, self._strict_times, self._comment = allowZip64, strict_timestamps, b""
        self._changed, self._writing, self._seekable, self._users = False, False, True, 1
        self._lock = RLock()
        self._owns_file = isinstance(file, (str, os.PathLike))
        self.filename: Any = os.fspath(file) if self._owns_file else getattr(file, "name", None)
        self.fp = _open_file(self.filename, _FILE_MODES[mode]) if self._owns_file else file
        with Undo(self._let_go) as failure:
            (self._load if mode in "ra" else self._start_empty)()
            failure.cancel()

    def _load(self) -> None:
        try:
            self.filelist, self.start_dir, self._comment = _directory.read(self.fp, self.metadata_encoding)
        except BadZipFile:
            if self.mode == "r":
                raise
            self.fp.seek(0, 2)  # The archive will follow whatever the file holds.
            self._start_empty()
        self.NameToInfo = {info.filename: info for info in self.filelist}
        if self.mode == "a":
            self.fp.seek(self.start_dir)

    def _start_empty(self) -> None:
        self.start_dir, self._seekable, self._changed = -1, False, True
        try:
            self.start_dir = self.fp.tell()
            self.fp.seek(self.start_dir)
            self._seekable = True
        except (AttributeError, OSError):
            if self.start_dir < 0:
                self.fp, self.start_dir = CountingFile(self.fp), 0

    def __enter__(self) -> ZipFile:
        return self

    def __exit__(self, type: Any, value: Any, traceback: Any) -> None:
        self.close()

    def __del__(self) -> None:
        self.close()

    def __repr__(self) -> str:
        kind = f"{type(self).__module__}.{type(self).__qualname__}"
        if self.fp is None:
            return f"<{kind} [closed]>"
        source = f"filename={self.filename!r}" if self._owns_file else f"file={self.fp!r}"
        return f"<{kind} {source} mode={self.mode!r}>"

    def _release(self, file: Any) -> None:
        """Close the file once the archive and all its readers have."""
        self._users -= 1
        if self._owns_file and not self._users:
            file.close()

    def _let_go(self) -> None:
        file, self.fp = self.fp, None
        if file is not None:
            self._release(file)

    def close(self) -> None:
        if self.fp is None:
            return
        if self._writing:
            raise ValueError(BUSY.format("close", "closing the zip"))
        with Undo(self._let_go):
            if self._changed and self.mode != "r":
                if self._seekable:
                    self.fp.seek(self.start_dir)
                _directory.write(self)
                if self.mode == "a":
                    self.fp.truncate()
                self.fp.flush()

    @property
    def comment(self) -> bytes:
        return self._comment

    @comment.setter
    def comment(self, comment: bytes) -> None:
        _require_bytes("comment", comment)
        if len(comment) > 0xFFFF:
            _directory.warn("Archive comment is too long; truncating to 65535 bytes")
        self._comment, self._changed = comment[:0xFFFF], True

    def setpassword(self, pwd: bytes | None) -> None:
        _require_bytes("pwd", pwd or b"")
        self.pwd = pwd or None

    def infolist(self) -> list[ZipInfo]:
        return self.filelist

    def namelist(self) -> list[str]:
        return [info.filename for info in self.filelist]

    def getinfo(self, name: str) -> ZipInfo:
        if name not in self.NameToInfo:
            raise KeyError(f"There is no item named {name!r} in the archive")
        return self.NameToInfo[name]

    def printdir(self, file: Any = None) -> None:
        print(f"{'File Name':46} {'Modified    ':>19} {'Size':>12}", file=file)
        for info in self.filelist:
            when = "{}-{:02}-{:02} {:02}:{:02}:{:02}".format(*info.date_time)
            print(f"{info.filename:46} {when} {info.file_size:12}", file=file)

    def testzip(self) -> str | None:
        """Return the name of the first member that is damaged."""
        for info in self.filelist:
            try:
                with self.open(info.filename) as member:
                    while member.read(CHUNK):
                        pass
            except BadZipFile:
                return info.filename
        return None

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        with self.open(name, "r", pwd) as member:
            return member.read()

    def open(self, name: Any, mode: str = "r", pwd: bytes | None = None, *, force_zip64: bool = False) -> Any:
        if mode not in ("r", "w"):
            raise ValueError('open() requires mode "r" or "w"')
        if pwd and mode == "w":
            raise ValueError("pwd is only supported for reading files")
        if not self.fp:
            raise ValueError("Attempt to use ZIP archive that was already closed")
        if mode == "w":
            return self._writer(name if isinstance(name, ZipInfo) else self._configure(ZipInfo(name)), force_zip64)
        info = name if isinstance(name, ZipInfo) else self.getinfo(name)
        cursor = Cursor(self, info.header_offset)
        with Undo(cursor.close) as failure:
            self._pass_header(cursor, info)
            member = ZipExtFile(cursor, "rb", info, self._password(name, info, pwd), True)
            failure.cancel()
        return member

    def _pass_header(self, cursor: Cursor, info: ZipInfo) -> None:
        """Check the header before a member's data against the directory."""
        if len(header := cursor.read(fmt.LOCAL.size)) < fmt.LOCAL.size:
            raise BadZipFile("Truncated file header")
        mark, _, _, flags, *_, name_size, extra_size = fmt.LOCAL.unpack(header)
        if mark != fmt.LOCAL_MARK:
            raise BadZipFile("Bad magic number for file header")
        name, listed = cursor.read(name_size), info.orig_filename
        cursor.seek(cursor.tell() + extra_size)
        if info.flag_bits & fmt.PATCH:
            raise NotImplementedError("compressed patched data (flag bit 5)")
        if info.flag_bits & fmt.STRONGLY_ENCRYPTED:
            raise NotImplementedError("strong encryption (flag bit 6)")
        if _directory.decode_name(name, flags, self.metadata_encoding) != listed:
            raise BadZipFile(f"File name in directory {listed!r} and header {name!r} differ.")
        if info._room_ends is not None and cursor.tell() + info.compress_size > info._room_ends:
            message = f"Overlapped entries: {listed!r} (possible zip bomb)"
            if info._room_ends != info.header_offset:
                raise BadZipFile(message)
            _directory.warn(message)  # The directory only lists one member twice.

    def _password(self, name: Any, info: ZipInfo, given: bytes | None) -> bytes | None:
        if not info.flag_bits & fmt.ENCRYPTED:
            return None
        if not (password := given or self.pwd):
            raise RuntimeError(f"File {name!r} is encrypted, password required for extraction")
        _require_bytes("pwd", password)
        return password

    def extract(self, member: Any, path: Any = None, pwd: bytes | None = None) -> str:
        return self._extract_member(member, os.getcwd() if path is None else os.fspath(path), pwd)

    def extractall(self, path: Any = None, members: Any = None, pwd: bytes | None = None) -> None:
        folder = os.getcwd() if path is None else os.fspath(path)
        for member in self.namelist() if members is None else members:
            self._extract_member(member, folder, pwd)

    def _extract_member(self, member: Any, targetpath: str, pwd: bytes | None) -> str:
        """Write a member below a folder, whatever its name says."""
        info = member if isinstance(member, ZipInfo) else self.getinfo(member)
        name = "/".join(part for part in info.filename.split("/") if part not in ("", ".", ".."))
        if not name and not info.is_dir():
            raise ValueError("Empty filename.")
        target = os.path.normpath(os.path.join(targetpath, name))
        folder = target if info.is_dir() else os.path.dirname(target)
        if folder and not (os.path.isdir if info.is_dir() else os.path.exists)(folder):
            os.makedirs(folder, exist_ok=True)
        if not info.is_dir():
            with self.open(info, pwd=pwd) as source, open(target, "wb") as file:
                _copy(source, file)
        return target

    def _configure(self, info: ZipInfo) -> ZipInfo:
        info.compress_type, info.compress_level = self.compression, self.compresslevel
        return info

    def _require_zip64(self, excess: dict[str, bool]) -> None:
        for what in excess:
            if excess[what] and not self._zip64_allowed:
                raise LargeZipFile(f"{what} would require ZIP64 extensions")

    def _require_idle(self) -> None:
        if not self.fp:
            raise ValueError("Attempt to write to ZIP archive that was already closed")
        if self._writing:
            raise ValueError("Can't write to ZIP archive while an open writing handle exists")

    def _place(self, info: ZipInfo) -> None:
        """Check that a member can be added, and go to where it will be."""
        if info.filename in self.NameToInfo:
            _directory.warn(f"Duplicate name: {info.filename!r}")
        if self.mode == "r":
            raise ValueError("write() requires mode 'w', 'x', or 'a'")
        _methods.library(info.compress_type)
        if self._seekable:
            self.fp.seek(self.start_dir)
        info.header_offset, info._room_ends = self.fp.tell(), None
        full, far = len(self.filelist) >= zipfile.ZIP_FILECOUNT_LIMIT, info.header_offset > zipfile.ZIP64_LIMIT
        self._require_zip64({"Files count": full, "Zipfile size": far})
        self._changed = True

    def _enter(self, info: ZipInfo) -> None:
        """List a member that has just been written."""
        self.start_dir = self.fp.tell()
        self.filelist.append(info)
        self.NameToInfo[info.filename] = info

    def _writer(self, info: ZipInfo, force_zip64: bool) -> MemberWriter:
        if force_zip64 and not self._zip64_allowed:
            raise ValueError("force_zip64 is True, but allowZip64 was False when opening the ZIP file.")
        if self._writing:
            raise ValueError(
                "Can't write to the ZIP file while there is another write handle open on it. "
                "Close the first handle before opening another."
            )
        zip64 = force_zip64 or info.file_size * 1.05 > zipfile.ZIP64_LIMIT  # Compression can make data larger.
        self._require_zip64({"Filesize": zip64})
        self._place(info)
        info.CRC = info.compress_size = 0
        info.flag_bits = fmt.LZMA_END_MARK * (info.compress_type == fmt.ZIP_LZMA)
        info.flag_bits |= 0 if self._seekable else fmt.SIZES_FOLLOW
        info.external_attr = info.external_attr or 0o600 << 16
        return MemberWriter(self, info, zip64)

    def _open_with(self, info: ZipInfo, method: int | None, level: int | None) -> Any:
        info.compress_type = info.compress_type if method is None else method
        info.compress_level = info.compress_level if level is None else level
        return self.open(info, mode="w")

    def write(
        self, filename: Any, arcname: Any = None, compress_type: int | None = None, compresslevel: int | None = None
    ) -> None:
        self._require_idle()
        info = ZipInfo.from_file(filename, arcname, strict_timestamps=self._strict_times)
        if info.is_dir():
            return self.mkdir(info)
        with open(filename, "rb") as file, self._open_with(self._configure(info), compress_type, compresslevel) as out:
            _copy(file, out)

    def writestr(
        self, zinfo_or_arcname: Any, data: Any, compress_type: int | None = None, compresslevel: int | None = None
    ) -> None:
        self._require_idle()
        if not isinstance(info := zinfo_or_arcname, ZipInfo):
            info = self._configure(ZipInfo(info, time.localtime(time.time())[:6]))
            info.external_attr = 0o40775 << 16 | 0x10 if info.is_dir() else 0o600 << 16
        data = data.encode() if isinstance(data, str) else data
        info.file_size = len(data)
        with self._open_with(info, compress_type, compresslevel) as member:
            member.write(data)

    def mkdir(self, zinfo_or_directory_name: Any, mode: int = 0o777) -> None:
        if isinstance(info := zinfo_or_directory_name, str):
            info = ZipInfo(info.removesuffix("/") + "/")
            info.external_attr = (0o40000 | mode & 0xFFFF) << 16 | 0x10
        elif not isinstance(info, ZipInfo):
            raise TypeError("Expected type str or ZipInfo")
        elif not info.is_dir():
            raise ValueError("The given ZipInfo does not describe a directory")
        self._require_idle()
        self._place(info)
        info.CRC = info.compress_size = info.file_size = 0
        self.fp.write(info.FileHeader(False))
        self._enter(info)


class PyZipFile(ZipFile):
    def __init__(
        self, file: Any, mode: str = "r", compression: int = fmt.ZIP_STORED, allowZip64: bool = True, optimize: int = -1
    ) -> None:
        super().__init__(file, mode, compression, allowZip64)

    def writepy(self, pathname: Any, basename: str = "", filterfunc: Any = None) -> None:
        raise NotImplementedError("writepy stores CPython's bytecode, which gopy does not have")
