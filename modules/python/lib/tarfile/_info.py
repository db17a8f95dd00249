"""The description of one member."""

from __future__ import annotations

from tarfile import _decode, _encode
from tarfile import _format as fmt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HEADER_FIELDS = "name mode uid gid size mtime chksum type linkname uname gname devmajor devminor".split()
_REPLACEABLE = "name mtime mode linkname uid gid uname gname".split()


def _has_type(*types: bytes) -> Any:
    return lambda self: self.type in types


def _alias(name: str) -> Any:
    return property(lambda self: getattr(self, name), lambda self, value: setattr(self, name, value))


class TarInfo:
    __slots__ = (
        *_HEADER_FIELDS,
        "offset",
        "offset_data",
        "pax_headers",
        "sparse",
        "tarfile",
        "_sparse_fields",
        "_stored",
    )

    def __init__(self, name: str = "") -> None:
        self.name, self.type, self.mode = name, fmt.REGTYPE, 0o644
        self.linkname = self.uname = self.gname = ""
        self.size = self.mtime = self.uid = self.gid = self.devmajor = self.devminor = 0
        self.chksum = self.offset = self.offset_data = 0
        self.sparse: Any = None
        self._stored: tuple[str, str] | None = None  # The name and linkname as they were read.
        self.pax_headers: dict[str, str] = {}

    path, linkpath = _alias("name"), _alias("linkname")
    isreg = isfile = _has_type(*fmt.REGULAR_TYPES)
    isdir, issym, islnk = map(_has_type, (fmt.DIRTYPE, fmt.SYMTYPE, fmt.LNKTYPE))
    ischr, isblk, isfifo = map(_has_type, (fmt.CHRTYPE, fmt.BLKTYPE, fmt.FIFOTYPE))
    isdev = _has_type(fmt.CHRTYPE, fmt.BLKTYPE, fmt.FIFOTYPE)

    def issparse(self) -> bool:
        return self.sparse is not None

    def _has_data(self) -> bool:
        return self.isreg() or self.type not in fmt.SUPPORTED_TYPES

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r} at {id(self):#x}>"

    def replace(self, *, deep: bool = True, **fields: Any) -> TarInfo:
        """Return a copy with another name, mtime, mode, linkname, uid, gid, uname or gname."""
        import copy

        result = copy.deepcopy(self) if deep else copy.copy(self)
        for name, value in fields.items():
            if name not in _REPLACEABLE:
                raise TypeError(f"TarInfo.replace() got an unexpected keyword argument {name!r}")
            setattr(result, name, value)
        return result

    def get_info(self) -> dict[str, Any]:
        info = {name: getattr(self, name) for name in _HEADER_FIELDS}
        info["mode"] = self.mode and self.mode & 0o7777
        if self.isdir():
            info["name"] = self.name.removesuffix("/") + "/"
        return info

    def tobuf(
        self, format: int = fmt.DEFAULT_FORMAT, encoding: str = fmt.ENCODING, errors: str = "surrogateescape"
    ) -> bytes:
        for name, value in (info := self.get_info()).items():
            if value is None:
                raise ValueError(f"{name} may not be None")
        if format == fmt.PAX_FORMAT:
            return self.create_pax_header(info, encoding)
        if format not in (fmt.USTAR_FORMAT, fmt.GNU_FORMAT):
            raise ValueError("invalid format")
        return (self.create_gnu_header if format == fmt.GNU_FORMAT else self.create_ustar_header)(
            info, encoding, errors
        )

    def create_ustar_header(self, info: dict, encoding: str, errors: str) -> bytes:
        return _encode.ustar(info, encoding, errors)

    def create_gnu_header(self, info: dict, encoding: str, errors: str) -> bytes:
        return _encode.gnu(info, encoding, errors)

    def create_pax_header(self, info: dict, encoding: str) -> bytes:
        return _encode.pax(info, self.pax_headers, encoding)

    @classmethod
    def create_pax_global_header(cls, pax_headers: dict) -> bytes:
        return _encode.pax_records(pax_headers, fmt.XGLTYPE, "utf-8")

    @classmethod
    def frombuf(cls, buf: bytes, encoding: str, errors: str) -> TarInfo:
        return _decode.parse(cls, buf, encoding, errors)

    @classmethod
    def fromtarfile(cls, tarfile: Any) -> TarInfo:
        return _decode.read_member(cls, tarfile)
