"""ZIP archives, as PKWARE's APPNOTE describes them."""

from zipfile._archive import PyZipFile, ZipFile, is_zipfile
from zipfile._format import (
    DEFAULT_VERSION,
    MAX_EXTRACT_VERSION,
    ZIP64_VERSION,
    ZIP_BZIP2,
    ZIP_DEFLATED,
    ZIP_LZMA,
    ZIP_STORED,
    BadZipFile,
    LargeZipFile,
)
from zipfile._info import ZipInfo
from zipfile._members import ZipExtFile
from zipfile._path import Path

__all__ = ["BadZipFile", "BadZipfile", "error", "ZIP_STORED", "ZIP_DEFLATED", "ZIP_BZIP2", "ZIP_LZMA"]
__all__ += ["is_zipfile", "ZipInfo", "ZipFile", "PyZipFile", "LargeZipFile", "Path"]

error = BadZipfile = BadZipFile

# Beyond these, an archive needs ZIP64. Programs set them here, so they are read from here.
ZIP64_LIMIT, ZIP_FILECOUNT_LIMIT = (1 << 31) - 1, 0xFFFF
ZIP_MAX_COMMENT = 0xFFFF

for _class in BadZipFile, LargeZipFile, ZipInfo, ZipExtFile, ZipFile, PyZipFile:
    _class.__module__ = __name__
