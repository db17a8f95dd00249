"""The central directory, which ends an archive and lists its members."""

from __future__ import annotations

import struct
import zipfile
import zlib
from zipfile import _format as fmt
from zipfile._format import BadZipFile
from zipfile._info import ZipInfo, zip64_field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def warn(message: str) -> None:
    import warnings

    warnings.warn(message, stacklevel=2, skip_file_prefixes=(__file__.rpartition("/")[0],))


def read_at(file: Any, position: int, count: int) -> bytes:
    if position < 0:
        return b""
    file.seek(position)
    return file.read(count)


def _locate_zip64(file: Any, end: int) -> tuple[int, int, int] | None:
    """Return where the directory ends, its size and its stated offset, if ZIP64's records come before end."""
    locator = read_at(file, end := end - fmt.LOCATOR.size, fmt.LOCATOR.size)
    if not locator.startswith(fmt.LOCATOR_MARK):
        return None
    _, disk, stated, disks = fmt.LOCATOR.unpack(locator)
    if disk or disks > 1:
        raise BadZipFile("zipfiles that span multiple disks are not supported")
    if stated > end - fmt.END64.size:
        raise BadZipFile("Corrupt zip64 end of central directory locator")
    for position in stated, end - fmt.END64.size:  # The first is wrong if something was put before the archive.
        if (record := read_at(file, position, fmt.END64.size)).startswith(fmt.END64_MARK):
            _, length, *_, size, offset = fmt.END64.unpack(record)
            if offset + size != stated or position + 12 + length != end:
                raise BadZipFile("Corrupt zip64 end of central directory record")
            return position, size, offset
    raise BadZipFile("Zip64 end of central directory record not found")


def locate(file: Any) -> tuple[int, int, int, bytes]:
    """Return the directory's position, size and stated offset, and the archive's comment."""
    try:
        file.seek(0, 2)
        length = file.tell()
        for reach in fmt.END.size, fmt.END.size + 0xFFFF:
            tail = read_at(file, base := max(length - reach, 0), reach)
            if (at := tail.rfind(fmt.END_MARK, 0, max(len(tail) - fmt.END.size + 4, 0))) >= 0:
                *_, size, offset, comment_size = fmt.END.unpack_from(tail, at)
                end, size, offset = _locate_zip64(file, base + at) or (base + at, size, offset)
                return end - size, size, offset, tail[at + fmt.END.size :][:comment_size]
    except OSError:
        pass
    raise BadZipFile("File is not a zip file")


def _extra_fields(extra: bytes) -> Iterator[tuple[int, int, bytes]]:
    """Yield the tag, stated size and data of each field."""
    at = 0
    while at + 4 <= len(extra):
        tag, size = struct.unpack_from("<HH", extra, at)
        yield tag, size, extra[at + 4 : (at := at + 4 + size)]


def _apply_extra(info: ZipInfo, raw_name: bytes) -> None:
    for tag, size, data in _extra_fields(info.extra):
        if len(data) < size:
            raise BadZipFile(f"Corrupt extra field {tag:04x} (size={size})")
        if tag == fmt.ZIP64_TAG:
            for name in "file_size", "compress_size", "header_offset":
                if getattr(info, name) == fmt.IN_ZIP64:
                    if len(data) < 8:
                        raise BadZipFile(f"Corrupt zip64 extra field. {name.replace('_', ' ').capitalize()} not found.")
                    setattr(info, name, int.from_bytes(data[:8], "little"))
                    data = data[8:]
        elif tag == fmt.UNICODE_PATH_TAG:
            if size < 5:
                raise BadZipFile("Corrupt unicode path extra field (0x7075)")
            if data[:5] != struct.pack("<BL", 1, zlib.crc32(raw_name)):
                continue  # The member has been renamed since.
            if size == 5:
                warn("Empty unicode path extra field (0x7075)")
                continue
            try:
                info.filename = data[5:].decode().partition("\0")[0]
            except UnicodeDecodeError as error:
                raise BadZipFile("Corrupt unicode path extra field (0x7075): invalid utf-8 bytes") from error


def decode_name(name: bytes, flags: int, encoding: str | None) -> str:
    return name.decode("utf-8" if flags & fmt.UTF8 or not encoding and name.isascii() else encoding or "cp437")


def read(file: Any, encoding: str | None) -> tuple[list[ZipInfo], int, bytes]:
    """Return the members, the position of the directory and the archive's comment."""
    start, size, stated, comment = locate(file)
    if start < 0:
        raise BadZipFile("Bad offset for central directory")
    data, at, members = read_at(file, start, size), 0, []
    while at < size:
        if at + fmt.CENTRAL.size > len(data):
            raise BadZipFile("Truncated central directory")
        fields = fmt.CENTRAL.unpack_from(data, at)
        if fields[0] != fmt.CENTRAL_MARK:
            raise BadZipFile("Bad magic number for central directory")
        flags, method, clock, date = fields[5:9]
        name_at = at + fmt.CENTRAL.size
        extra_at = name_at + fields[12]
        comment_at = extra_at + fields[13]
        at = comment_at + fields[14]
        info = ZipInfo(
            decode_name(name := data[name_at:extra_at], flags, encoding),
            (1980 + (date >> 9), date >> 5 & 15, date & 31, clock >> 11, clock >> 5 & 63, (clock & 31) * 2),
        )
        info.create_version, info.create_system, info.extract_version, info.reserved = fields[1:5]
        info.flag_bits, info.compress_type, info._stored_time = flags, method, clock
        info.CRC, info.compress_size, info.file_size = fields[9:12]
        info.volume, info.internal_attr, info.external_attr, info.header_offset = fields[15:]
        info.extra, info.comment = data[extra_at:comment_at], data[comment_at:at]
        if info.extract_version > fmt.MAX_EXTRACT_VERSION:
            raise NotImplementedError(f"zip file version {info.extract_version / 10:.1f}")
        if info.extra:
            _apply_extra(info, name)
        info.header_offset += start - stated
        members.append(info)
    in_order = sorted(members, key=lambda info: info.header_offset)
    for info, end in zip(in_order, [*(info.header_offset for info in in_order[1:]), start]):
        info._room_ends = end
    return members, start, comment


def _entry(info: ZipInfo) -> bytes:
    sizes, offset, extra, large = [info.compress_size, info.file_size], info.header_offset, info.extra, []
    if max(sizes) > zipfile.ZIP64_LIMIT:
        large, sizes = sizes[::-1], [fmt.IN_ZIP64] * 2
    if offset > zipfile.ZIP64_LIMIT:
        large, offset = [*large, offset], fmt.IN_ZIP64
    if large:
        others = [struct.pack("<HH", tag, n) + data for tag, n, data in _extra_fields(extra) if tag != fmt.ZIP64_TAG]
        extra = zip64_field(large) + b"".join(others)
    common, texts = info._common_fields(bool(large)), (info.filename.encode(), extra, info.comment)
    fields = info.create_version, info.create_system, *common, info.CRC, *sizes, *map(len, texts)
    return b"".join(
        [fmt.CENTRAL.pack(fmt.CENTRAL_MARK, *fields, 0, info.internal_attr, info.external_attr, offset), *texts]
    )


def write(archive: Any) -> None:
    file, start, count, size = archive.fp, archive.start_dir, len(archive.filelist), 0
    for entry in map(_entry, archive.filelist):
        file.write(entry)
        size += len(entry)
    excess = {
        "Files count": count > zipfile.ZIP_FILECOUNT_LIMIT,
        "Central directory offset": start > zipfile.ZIP64_LIMIT,
        "Central directory size": size > zipfile.ZIP64_LIMIT,
    }
    if any(excess.values()):
        archive._require_zip64(excess)
        versions = [fmt.ZIP64_VERSION] * 2
        file.write(fmt.END64.pack(fmt.END64_MARK, fmt.END64.size - 12, *versions, 0, 0, count, count, size, start))
        file.write(fmt.LOCATOR.pack(fmt.LOCATOR_MARK, 0, start + size, 1))
    count, size, start = min(count, 0xFFFF), min(size, fmt.IN_ZIP64), min(start, fmt.IN_ZIP64)
    file.write(fmt.END.pack(fmt.END_MARK, 0, 0, count, count, size, start, len(archive.comment)) + archive.comment)
