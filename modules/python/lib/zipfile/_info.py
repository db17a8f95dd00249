"""The description of one member, and its headers."""

from __future__ import annotations

import os
import stat
import struct
import time
import zipfile
from zipfile import _format as fmt
from zipfile._methods import NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def zip64_field(numbers: list[int]) -> bytes:
    return struct.pack(f"<HH{len(numbers)}Q", fmt.ZIP64_TAG, 8 * len(numbers), *numbers)


class ZipInfo:
    __slots__ = """orig_filename filename date_time compress_type compress_level comment extra create_system
        create_version extract_version reserved flag_bits volume internal_attr external_attr header_offset CRC
        compress_size file_size _stored_time _room_ends""".split()

    def __init__(self, filename: str = "NoName", date_time: Any = (1980, 1, 1, 0, 0, 0)) -> None:
        if date_time[0] < 1980:
            raise ValueError("ZIP does not support timestamps before 1980")
        self.orig_filename, self.filename, self.date_time = filename, filename.partition("\0")[0], date_time
        self.compress_type, self.compress_level = fmt.ZIP_STORED, None
        self.comment = self.extra = b""
        self.create_system = 3  # Unix.
        self.create_version = self.extract_version = fmt.DEFAULT_VERSION
        self.reserved = self.flag_bits = self.volume = self.internal_attr = self.external_attr = 0
        self.compress_size = self.file_size = 0
        self._room_ends: int | None = None  # Where the next record begins, in an archive that was read.

    @classmethod
    def from_file(cls, filename: Any, arcname: Any = None, *, strict_timestamps: bool = True) -> ZipInfo:
        status = os.stat(filename)
        when = time.localtime(status.st_mtime)[:6]
        if not strict_timestamps:
            when = min(max(when, (1980, 1, 1, 0, 0, 0)), (2107, 12, 31, 23, 59, 59))
        name = os.path.normpath(filename if arcname is None else arcname).lstrip("/")
        is_folder = stat.S_ISDIR(status.st_mode)
        info = cls(name + "/" * is_folder, when)
        info.external_attr = (status.st_mode & 0xFFFF) << 16 | 0x10 * is_folder  # The low bits are MS-DOS's.
        info.file_size = 0 if is_folder else status.st_size
        return info

    def is_dir(self) -> bool:
        return self.filename.endswith("/")

    def __repr__(self) -> str:
        mode, low = divmod(self.external_attr, 1 << 16)
        packed, sized = self.compress_type != fmt.ZIP_STORED, not self.is_dir()
        shown = [
            packed and f"compress_type={NAMES.get(self.compress_type, self.compress_type)}",
            mode and f"filemode={stat.filemode(mode)!r}",
            low and f"external_attr={low:#x}",
            (sized or self.file_size) and f"file_size={self.file_size!r}",
            (sized or self.compress_size)
            and (packed or self.file_size != self.compress_size)
            and f"compress_size={self.compress_size!r}",
        ]
        return " ".join([f"<{type(self).__name__} filename={self.filename!r}", *map(str, filter(None, shown))]) + ">"

    def _common_fields(self, zip64: bool) -> tuple:
        """Raise the versions to what the member needs, and return the fields that both headers have."""
        needed = fmt.METHOD_VERSIONS.get(self.compress_type, fmt.ZIP64_VERSION if zip64 else 0)
        self.extract_version, self.create_version = max(self.extract_version, needed), max(self.create_version, needed)
        year, month, day, hour, minute, second = self.date_time[:6]
        clock, date = hour << 11 | minute << 5 | second // 2, (year - 1980) << 9 | month << 5 | day
        flags = self.flag_bits if self.filename.isascii() else self.flag_bits | fmt.UTF8
        return self.extract_version, self.reserved, flags, self.compress_type, clock, date

    def FileHeader(self, zip64: bool | None = None) -> bytes:
        """Return the header that comes before the member's data."""
        crc, *sizes = (0, 0, 0) if self.flag_bits & fmt.SIZES_FOLLOW else (self.CRC, self.compress_size, self.file_size)
        name, extra = self.filename.encode(), self.extra
        if zip64 := max(sizes) > zipfile.ZIP64_LIMIT if zip64 is None else zip64:
            extra, sizes = extra + zip64_field(sizes[::-1]), [fmt.IN_ZIP64] * 2
        fields = *self._common_fields(bool(zip64)), crc, *sizes, len(name), len(extra)
        return fmt.LOCAL.pack(fmt.LOCAL_MARK, *fields) + name + extra
