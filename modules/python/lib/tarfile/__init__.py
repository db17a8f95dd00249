"""Tar archives in the ustar, GNU and pax formats."""

from tarfile._archive import TarFile, is_tarfile
from tarfile._errors import *
from tarfile._filters import data_filter, fully_trusted_filter, tar_filter
from tarfile._format import *
from tarfile._info import TarInfo
from tarfile._streams import ExFileObject, copyfileobj

__all__ = """TarFile TarInfo is_tarfile TarError ReadError CompressionError StreamError ExtractError HeaderError
    ENCODING USTAR_FORMAT GNU_FORMAT PAX_FORMAT DEFAULT_FORMAT open fully_trusted_filter data_filter tar_filter
    FilterError AbsoluteLinkError OutsideDestinationError SpecialFileError AbsolutePathError
    LinkOutsideDestinationError LinkFallbackError""".split()

open = TarFile.open

for _class in [value for value in globals().values() if isinstance(value, type)]:
    _class.__module__ = __name__
