"""The records, flags and errors of the format."""

from struct import Struct

ZIP_STORED, ZIP_DEFLATED, ZIP_BZIP2, ZIP_LZMA = 0, 8, 12, 14

# The versions of the format that features need, times ten.
DEFAULT_VERSION, ZIP64_VERSION, MAX_EXTRACT_VERSION = 20, 45, 63
METHOD_VERSIONS = {ZIP_BZIP2: 46, ZIP_LZMA: 63}

# The flags of a member. With SIZES_FOLLOW, its checksum and sizes come after its data.
ENCRYPTED, LZMA_END_MARK, SIZES_FOLLOW, PATCH, STRONGLY_ENCRYPTED, UTF8 = 1, 2, 8, 32, 64, 2048

LOCAL, LOCAL_MARK = Struct("<4sBBHHHHLLLHH"), b"PK\3\4"
CENTRAL, CENTRAL_MARK = Struct("<4sBBBBHHHHLLLHHHHHLL"), b"PK\1\2"
END, END_MARK = Struct("<4sHHHHLLH"), b"PK\5\6"
END64, END64_MARK = Struct("<4sQHHLLQQQQ"), b"PK\6\6"
LOCATOR, LOCATOR_MARK = Struct("<4sLQL"), b"PK\6\7"
SIZES_MARK = b"PK\7\10"

# The tags of extra fields, and the value of a size or offset that the first of them holds instead.
ZIP64_TAG, UNICODE_PATH_TAG, IN_ZIP64 = 1, 0x7075, 0xFFFFFFFF


class BadZipFile(Exception):
    """The data is not a ZIP archive, or is damaged."""


class LargeZipFile(Exception):
    """The archive would need ZIP64, which was not allowed."""
