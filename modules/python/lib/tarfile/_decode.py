"""Reading headers, with the extended ones that come before them."""

from __future__ import annotations

from tarfile import _errors as errors
from tarfile import _format as fmt
from tarfile._encode import HEADER
from tarfile._streams import CHUNK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_LONG_FIELDS = {fmt.GNUTYPE_LONGNAME: "name", fmt.GNUTYPE_LONGLINK: "linkname"}
_EXTENSIONS = *_LONG_FIELDS, fmt.XHDTYPE, fmt.XGLTYPE, fmt.SOLARIS_XHDTYPE


def _text(field: bytes, *codec: Any) -> str:
    return field.partition(b"\0")[0].decode(*codec)


def _number(field: bytes) -> int:
    if field[0] == 0x80:
        return int.from_bytes(field[1:])
    if field[0] == 0xFF:
        return int.from_bytes(field, signed=True)
    try:
        return int(field.partition(b"\0")[0].strip() or b"0", 8)
    except ValueError:
        raise errors.InvalidHeaderError("invalid header") from None


def _whole_blocks(size: int) -> int:
    if size < 0:
        raise errors.InvalidHeaderError("invalid offset")
    return size + -size % fmt.BLOCKSIZE


def parse(cls: Any, block: bytes, *codec: Any, extended: bool = False) -> Any:
    """Make a member from one block. If the header is extended, its name may be cut short."""
    if not block:
        raise errors.EmptyHeaderError("empty header")
    if len(block) != fmt.BLOCKSIZE:
        raise errors.TruncatedHeaderError("truncated header")
    if not block.strip(b"\0"):
        raise errors.EOFHeaderError("end of file header")
    name, *numbers, kind, link, _, user, group, major, minor, prefix = HEADER.unpack(block)
    summed = block[:148] + b" " * 8 + block[156:]
    excess = sum(summed) - _number(numbers[-1])
    if excess and excess != 256 * sum(byte > 127 for byte in summed):  # Some systems add signed bytes.
        raise errors.InvalidHeaderError("bad checksum")
    info = cls()
    info.mode, info.uid, info.gid, info.size, info.mtime, info.chksum = map(_number, numbers)
    info.name, info.linkname, info.uname, info.gname = (_text(field, *codec) for field in (name, link, user, group))
    info.type, info.devmajor, info.devminor = kind, _number(major), _number(minor)
    if kind == fmt.AREGTYPE and info.name.endswith("/") and not extended:
        info.type = fmt.DIRTYPE  # As in Version 7.
    if info.isdir():
        info.name = info.name.rstrip("/")
    if kind == fmt.GNUTYPE_SPARSE:
        info._sparse_fields = block[386:495]
    elif prefix[0] and kind not in fmt.GNU_TYPES:
        info.name = f"{_text(prefix, *codec)}/{info.name}"
    return info


def _payload(file: Any, size: int) -> bytes:
    """Read in chunks, since size may be far more than the file holds."""
    left, chunks = _whole_blocks(size), []
    while left and (chunk := file.read(min(left, CHUNK))):
        chunks.append(chunk)
        left -= len(chunk)
    return b"".join(chunks)


def _records(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Yield the key and value of each line "length key=value"."""
    at = 0
    while at < len(data) and data[at]:
        digits = data[at : at + 21].partition(b" ")[0]
        end = at + int(digits) if digits.isdigit() else at
        key, equals, value = data[at + len(digits) + 1 : end].partition(b"=")
        if not key or not equals or not value.endswith(b"\n") or end > len(data):
            raise errors.InvalidHeaderError("invalid header")
        yield key, value[:-1]
        at = end


def _decoded(records: list, inherited: dict, archive: Any) -> dict[str, str]:
    def decode(data: bytes, first: str, second: str) -> str:
        try:
            return data.decode(first)
        except UnicodeDecodeError:
            return data.decode(second, archive.errors)

    charset = dict(records).get(b"hdrcharset", inherited.get("hdrcharset"))
    names = archive.encoding if charset in (b"BINARY", "BINARY") else "utf-8", archive.encoding
    pairs = ((decode(key, "utf-8", "utf-8"), value) for key, value in records)
    return {key: decode(value, *(names if key in fmt.PAX_NAME_FIELDS else ["utf-8"] * 2)) for key, value in pairs}


def _apply(info: Any, records: dict[str, str]) -> None:
    info.pax_headers = dict(records)
    for key, value in records.items():
        if key in ("GNU.sparse.size", "GNU.sparse.realsize"):
            info.size = _integers([value])[0]
        elif key in ("path", "GNU.sparse.name"):
            info.name = value.rstrip("/")
        elif key in fmt.PAX_FIELDS:
            try:
                setattr(info, key, fmt.PAX_NUMBER_FIELDS.get(key, str)(value))
            except ValueError:
                setattr(info, key, 0)


def _integers(texts: Any) -> list[int]:
    try:
        return [int(text) for text in texts]
    except ValueError:
        raise errors.InvalidHeaderError("invalid header") from None


def _next_block(file: Any) -> bytes:
    if len(block := file.read(fmt.BLOCKSIZE)) < fmt.BLOCKSIZE:
        raise errors.SubsequentHeaderError("truncated header")
    return block


def _gnu_map(fields: bytes, file: Any) -> list[tuple[int, int]]:
    """Read the offsets and sizes of the data of a sparse file: four in its header, and 21 in each further block."""
    numbers, more = [_number(fields[at : at + 12]) for at in range(0, 96, 12)], fields[96]
    pairs = list(zip(numbers[::2], numbers[1::2]))
    while more:
        block = _next_block(file)
        numbers, more = [_number(block[at : at + 12]) for at in range(0, 504, 12)], block[504]
        pairs += filter(all, zip(numbers[::2], numbers[1::2]))
    return pairs


def _pax_map(known: dict, records: list, file: Any) -> list[tuple[int, int]] | None:
    """Read the same from any of the three versions that GNU tar has had for pax."""
    if "GNU.sparse.map" in known:
        texts = known["GNU.sparse.map"].split(",")
    elif "GNU.sparse.size" in known:
        texts = [value for key, value in records if key in (b"GNU.sparse.offset", b"GNU.sparse.numbytes")]
    elif (known.get("GNU.sparse.major"), known.get("GNU.sparse.minor")) == ("1", "0"):
        texts, rest = [], b""  # A count and then the pairs, a number to a line, come before the data.
        while not texts or len(texts) <= 2 * _integers(texts[:1])[0]:
            *lines, rest = (rest + _next_block(file)).split(b"\n")
            if not lines:
                raise errors.InvalidHeaderError("invalid header")
            texts += lines
        texts = texts[1 : 1 + 2 * int(texts[0])]
    else:
        return None
    numbers = _integers(texts)
    return list(zip(numbers[::2], numbers[1::2]))


def read_member(cls: Any, archive: Any) -> Any:
    """Read the headers at the file's position, and set the archive's offset to the next member's."""
    file, codec = archive.fileobj, (archive.encoding, archive.errors)
    info = cls.frombuf(file.read(fmt.BLOCKSIZE), *codec)
    start, long_fields, own, records, extended = file.tell() - fmt.BLOCKSIZE, {}, {}, [], False
    try:
        while info.type in _EXTENSIONS:
            data = _payload(file, info.size)
            if info.type in _LONG_FIELDS:
                long_fields.setdefault(_LONG_FIELDS[info.type], _text(data, *codec))
            elif info.type == fmt.XGLTYPE:
                archive.pax_headers.update(_decoded(list(_records(data)), archive.pax_headers, archive))
                start = start if own or long_fields else file.tell()
            else:
                own.update(_decoded(records := list(_records(data)), archive.pax_headers, archive))
            extended = True
            info = parse(cls, file.read(fmt.BLOCKSIZE), *codec, extended=True)
        _complete(info, archive, long_fields, own, records)
    except errors.HeaderError as error:
        if not extended:
            raise
        raise errors.SubsequentHeaderError(str(error)) from None  # This cannot be the end of the archive.
    info.offset, info.offset_data, info._stored = start, file.tell(), (info.name, info.linkname)
    return info


def _complete(info: Any, archive: Any, long_fields: dict, own: dict, records: list) -> None:
    """Apply the extended headers to a member, read its sparse map, and find where its data ends."""
    file = archive.fileobj
    stored = info.size
    if info.type == fmt.GNUTYPE_SPARSE:
        info.sparse, info.size = _gnu_map(info._sparse_fields, file), _number(info._sparse_fields[97:])
    data_start, known = file.tell(), archive.pax_headers | own
    if own and info.sparse is None:
        info.sparse = _pax_map(known, records, file)
    _apply(info, known)
    for name, value in long_fields.items():
        setattr(info, name, value)
    if info.isdir():
        info.name = info.name.rstrip("/")
    if "size" in own:
        stored = info.size if info.sparse is None else _integers([own["size"]])[0]
    archive.offset = data_start + (_whole_blocks(stored) if info._has_data() else 0)
