"""An open archive."""

from __future__ import annotations

import os
import stat
import sys
import zlib
from tarfile import _errors, _streams
from tarfile import _format as fmt
from tarfile._encode import padding
from tarfile._errors import CompressionError, ReadError
from tarfile._extract import Extraction
from tarfile._info import TarInfo

from _undo import Undo

TYPE_CHECKING = False
if TYPE_CHECKING:
    import builtins
    from collections.abc import Iterator
    from typing import Any

_KINDS = {stat.S_IFREG: fmt.REGTYPE, stat.S_IFDIR: fmt.DIRTYPE, stat.S_IFLNK: fmt.SYMTYPE}
_KINDS |= {stat.S_IFIFO: fmt.FIFOTYPE, stat.S_IFCHR: fmt.CHRTYPE, stat.S_IFBLK: fmt.BLKTYPE}
_MODES = {kind: bits for bits, kind in _KINDS.items()}
_FILE_MODES = {"r": "rb", "a": "r+b", "w": "wb", "x": "xb"}


def is_tarfile(name: Any) -> bool:
    try:
        if hasattr(name, "read"):
            with Undo(name.seek, name.tell()):
                TarFile.open(fileobj=name).close()
        else:
            TarFile.open(name).close()
    except _errors.TarError:
        return False
    return True


def _details(info: TarInfo) -> list[str]:
    """Return what "ls -l" shows before a name."""
    import time

    mode = "?" * 10 if info.mode is None else stat.filemode(stat.S_IMODE(info.mode) | _MODES.get(info.type, 0))
    size = f"{info.devmajor},{info.devminor}" if info.ischr() or info.isblk() else info.size
    when = "????-??-?? ??:??:??"
    if info.mtime is not None:
        when = "{}-{:02}-{:02} {:02}:{:02}:{:02}".format(*time.localtime(info.mtime))
    return [mode, f"{info.uname or info.uid}/{info.gname or info.gid}", f"{size:>10}", when]


class TarFile(Extraction):
    OPEN_METH = {"tar": "taropen", "gz": "gzopen", "bz2": "bz2open", "xz": "xzopen"}

    # A subclass may have other defaults.
    format, encoding, errors = fmt.DEFAULT_FORMAT, fmt.ENCODING, None
    dereference, ignore_zeros, debug, errorlevel = False, False, 0, 1
    tarinfo, fileobject = TarInfo, _streams.ExFileObject

    def __init__(
        self,
        name: Any = None,
        mode: str = "r",
        fileobj: Any = None,
        format: int | None = None,
        tarinfo: Any = None,
        dereference: bool | None = None,
        ignore_zeros: bool | None = None,
        encoding: str | None = None,
        errors: str = "surrogateescape",
        pax_headers: dict | None = None,
        debug: int | None = None,
        errorlevel: int | None = None,
        copybufsize: int | None = None,
        stream: bool = False,
    ) -> None:
        if mode not in _FILE_MODES:
            raise ValueError("mode must be 'r', 'a', 'w' or 'x'")
        self._owns_file = not fileobj
        if self._owns_file:
            mode = "w" if mode == "a" and not os.path.exists(name) else mode
            fileobj = open(name, _FILE_MODES[mode])
        elif name is None and isinstance(getattr(fileobj, "name", None), (str, bytes)):
            name = fileobj.name
        options = dict(format=format, tarinfo=tarinfo, dereference=dereference, ignore_zeros=ignore_zeros)
        for option, value in dict(options, encoding=encoding, debug=debug, errorlevel=errorlevel).items():
            if value is not None:
                setattr(self, option, value)
        self.name, self.mode, self.fileobj = os.path.abspath(name) if name else None, mode, fileobj
        self.errors, self.copybufsize, self.stream, self.closed = errors, copybufsize, stream, False
        self.pax_headers = pax_headers if pax_headers is not None and self.format == fmt.PAX_FORMAT else {}
        self.members: builtins.list[TarInfo] = []
        self.inodes: dict[tuple, str] = {}
        self.firstmember, self._complete, self._indexed = None, mode in "wx", -1
        with Undo(self._let_go) as failure:
            self.offset = fileobj.tell()
            self._begin()
            failure.cancel()

    def _begin(self) -> None:
        if self.mode == "r":
            self.firstmember = self.next()
            return
        while not self._complete:
            self.fileobj.seek(self.offset)
            try:
                self.members.append(self.tarinfo.fromtarfile(self))
            except _errors.EOFHeaderError:
                self.fileobj.seek(self.offset)
                self._complete = True
            except _errors.HeaderError as error:
                raise ReadError(str(error)) from None
        if self.pax_headers:
            self._write(self.tarinfo.create_pax_global_header(self.pax_headers))

    @classmethod
    def open(
        cls, name: Any = None, mode: str = "r", fileobj: Any = None, bufsize: int = fmt.RECORDSIZE, **kwargs: Any
    ) -> TarFile:
        if not name and not fileobj:
            raise ValueError("nothing to open")
        if mode in ("r", "r:*"):
            return cls._open_any(name, fileobj, kwargs)
        access, separator, method = mode.partition(":" if ":" in mode else "|")
        if not separator and mode not in _FILE_MODES:
            raise ValueError("undiscernible mode")
        access, method = access or "r", method or "tar"
        if separator != "|":
            if method not in cls.OPEN_METH:
                raise CompressionError(f"unknown compression type {method!r}")
            return getattr(cls, cls.OPEN_METH[method])(name, access, fileobj, **kwargs)
        if access not in ("r", "w"):
            raise ValueError("mode must be 'r' or 'w'")
        file = _streams.Stream(name, access, method, fileobj, bufsize, kwargs.pop("compresslevel", 9))
        return cls._adopt(name, access, file, kwargs)

    @classmethod
    def _open_any(cls, name: Any, file: Any, options: dict) -> TarFile:
        start, reasons = file and file.tell(), ["file could not be opened successfully:"]
        for method in sorted(cls.OPEN_METH, key=lambda method: method == "tar"):
            try:
                return getattr(cls, cls.OPEN_METH[method])(name, "r", file, **options)
            except (ReadError, CompressionError) as error:
                reasons.append(f"- method {method}: {error!r}")
            if file is not None:
                file.seek(start)
        raise ReadError("\n".join(reasons))

    @classmethod
    def _adopt(cls, name: Any, mode: str, file: Any, options: dict) -> TarFile:
        """Open an archive on a file that it will close."""
        with Undo(file.close) as failure:
            archive = cls.taropen(name, mode, file, **options)
            archive._owns_file = True
            failure.cancel()
        return archive

    @classmethod
    def _open_compressed(cls, method: str, name: Any, mode: str, file: Any, level: Any, options: dict) -> TarFile:
        if mode not in ("r", "w", "x"):
            raise ValueError("mode must be 'r', 'w' or 'x'")
        file = _streams.compressed(method, name, file, mode, level)
        try:
            return cls._adopt(name, mode, file, options)
        except _streams.damage(method) as error:
            if mode != "r":
                raise
            raise ReadError(f"not {_streams.METHODS[method][2]} file") from error

    @classmethod
    def taropen(cls, name: Any, mode: str = "r", fileobj: Any = None, **kwargs: Any) -> TarFile:
        return cls(name, mode, fileobj, **kwargs)

    @classmethod
    def gzopen(cls, name: Any, mode: str = "r", fileobj: Any = None, compresslevel: int = 9, **kwargs: Any) -> TarFile:
        return cls._open_compressed("gz", name, mode, fileobj, compresslevel, kwargs)

    @classmethod
    def bz2open(cls, name: Any, mode: str = "r", fileobj: Any = None, compresslevel: int = 9, **kwargs: Any) -> TarFile:
        return cls._open_compressed("bz2", name, mode, fileobj, compresslevel, kwargs)

    @classmethod
    def xzopen(cls, name: Any, mode: str = "r", fileobj: Any = None, preset: Any = None, **kwargs: Any) -> TarFile:
        return cls._open_compressed("xz", name, mode, fileobj, preset, kwargs)

    def _let_go(self) -> None:
        self.closed = True
        if self._owns_file:
            self.fileobj.close()

    def close(self) -> None:
        if not self.closed:
            with Undo(self._let_go):
                if self.mode != "r":
                    self._write(bytes(2 * fmt.BLOCKSIZE))
                    self.fileobj.write(bytes(-self.offset % fmt.RECORDSIZE))

    def __enter__(self) -> TarFile:
        self._check()
        return self

    def __exit__(self, type: Any, value: Any, traceback: Any) -> None:
        """After an error, leave out the blocks that would make the archive look whole."""
        (self.close if type is None else self._let_go)()

    def _check(self, modes: str = "rawx") -> None:
        if self.closed:
            raise OSError(f"{type(self).__name__} is closed")
        if self.mode not in modes:
            raise OSError(f"bad operation for mode {self.mode!r}")

    def _log(self, level: int, message: str) -> None:
        if level <= self.debug:
            print(message, file=sys.stderr)

    def _read_header(self) -> TarInfo | None:
        while True:
            try:
                return self.tarinfo.fromtarfile(self)
            except zlib.error as error:
                raise ReadError(f"zlib error: {error}") from None
            except _errors.HeaderError as error:
                at_end = isinstance(error, _errors.EOFHeaderError)
                if not self.ignore_zeros or not (at_end or isinstance(error, _errors.InvalidHeaderError)):
                    if isinstance(error, _errors.SubsequentHeaderError) or self.offset == 0 and not at_end:
                        empty = isinstance(error, _errors.EmptyHeaderError)
                        raise ReadError("empty file" if empty else str(error)) from None
                    return None
                self._log(2, f"0x{self.offset:X}: {error}")
                self.offset += fmt.BLOCKSIZE

    def next(self) -> TarInfo | None:
        self._check("ra")
        if (info := self.firstmember) is not None:
            self.firstmember = None
            return info
        if self.offset != self.fileobj.tell():
            if self.offset == 0:
                return None
            self.fileobj.seek(self.offset - 1)  # Reading the last byte shows that the data before is all there.
            if not self.fileobj.read(1):
                raise ReadError("unexpected end of data")
        if (info := self._read_header()) is None:
            self._complete = True
        elif not self.stream:
            self.members.append(info)
        return info

    def __iter__(self) -> Iterator[TarInfo]:
        index = 0
        while True:
            if index == 0 and self.firstmember is not None:
                info = self.next()
            elif index < len(self.members):
                info = self.members[index]
            elif self._complete or (info := self.next()) is None:
                return
            index += 1
            yield info

    def getmembers(self) -> builtins.list[TarInfo]:
        self._check()
        while not self._complete and not self.stream:
            self._complete = self.next() is None
        return self.members

    def getnames(self) -> builtins.list[str]:
        return [info.name for info in self.getmembers()]

    def getmember(self, name: str) -> TarInfo:
        wanted = name.rstrip("/")
        for info in reversed(self.getmembers()):
            if info.name == wanted:
                return info
        raise KeyError(f"filename {name!r} not found")

    def list(self, verbose: bool = True, *, members: Any = None) -> None:
        self._check()
        encoding = getattr(sys.stdout, "encoding", None)
        for info in self if members is None else members:
            words = [info.name + "/" * info.isdir()]
            if verbose:
                arrow = "->" if info.issym() else "link to" if info.islnk() else ""
                words = [*_details(info), *words, *([arrow, info.linkname] if arrow else [])]
            line = " ".join([*words, ""])
            print(line.encode(encoding, "backslashreplace").decode(encoding) if encoding else line)

    def gettarinfo(self, name: Any = None, arcname: Any = None, fileobj: Any = None) -> TarInfo | None:
        """Describe a file. The result is None for one that tar cannot hold, such as a socket."""
        self._check("awx")
        if fileobj is not None:
            name, status = fileobj.name, os.fstat(fileobj.fileno())
        else:
            status = os.stat(name) if self.dereference else os.lstat(name)
        if (kind := _KINDS.get(stat.S_IFMT(status.st_mode))) is None:
            return None
        info = self.tarinfo()
        info.name, info.type = os.fspath(name if arcname is None else arcname).lstrip("/"), kind
        info.mode, info.uid, info.gid, info.mtime = status.st_mode, status.st_uid, status.st_gid, status.st_mtime
        if info.isreg():
            shared = status.st_ino and status.st_nlink > 1 and not self.dereference
            first = self.inodes.setdefault((status.st_ino, status.st_dev), info.name) if shared else info.name
            if first == info.name:
                info.size = status.st_size
            else:
                info.type, info.linkname = fmt.LNKTYPE, first
        elif info.issym():
            info.linkname = os.readlink(name)
        elif info.ischr() or info.isblk():
            info.devmajor, info.devminor = os.major(status.st_rdev), os.minor(status.st_rdev)
        return info

    def add(self, name: Any, arcname: Any = None, recursive: bool = True, *, filter: Any = None) -> None:
        self._check("awx")
        if os.path.abspath(name) == self.name:
            return self._log(2, f"tarfile: Skipped {name!r}")
        self._log(1, name)
        if (info := self.gettarinfo(name, arcname := name if arcname is None else arcname)) is None:
            return self._log(1, f"tarfile: Unsupported type {name!r}")
        if filter is not None and (info := filter(info)) is None:
            return self._log(2, f"tarfile: Excluded {name!r}")
        if info.isreg():
            with open(name, "rb") as file:
                return self.addfile(info, file)
        self.addfile(info)
        for child in sorted(os.listdir(name)) if info.isdir() and recursive else ():
            self.add(os.path.join(name, child), os.path.join(arcname, child), filter=filter)

    def _write(self, data: bytes) -> None:
        self.fileobj.write(data)
        self.offset += len(data)

    def addfile(self, tarinfo: TarInfo, fileobj: Any = None) -> None:
        from copy import copy

        self._check("awx")
        if fileobj is None and tarinfo.isreg() and tarinfo.size != 0:
            raise ValueError("fileobj not provided for non zero-size regular file")
        info = copy(tarinfo)
        self._write(info.tobuf(self.format, self.encoding, self.errors))  # type: ignore[arg-type]
        if fileobj is not None:
            _streams.copyfileobj(fileobj, self.fileobj, info.size, bufsize=self.copybufsize)
            self.offset += info.size
            self._write(padding(info.size))
        self.members.append(info)
