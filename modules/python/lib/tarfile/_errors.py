"""What can go wrong with an archive."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class TarError(Exception):
    """The base of the others."""


class ReadError(TarError):
    """The data is not an archive, or is damaged."""


class CompressionError(TarError):
    """The method of compression is not known or not available."""


class StreamError(TarError):
    """A stream cannot do that."""


class ExtractError(TarError):
    """A member could not be made quite as it is described."""


class HeaderError(TarError):
    """A block is not a header."""


class EmptyHeaderError(HeaderError):
    """The file ends where a header could begin."""


class TruncatedHeaderError(HeaderError):
    """The file ends inside a header."""


class EOFHeaderError(HeaderError):
    """The block is all zeros, as at the end of an archive."""


class InvalidHeaderError(HeaderError):
    """A field or the checksum is wrong."""


class SubsequentHeaderError(HeaderError):
    """An extended header is not followed by the header that it extends."""


class FilterError(TarError):
    """A filter refuses a member."""


def _refusal(reason: str) -> Any:
    """Make the __init__ of an error whose message has a member's name, and may have a path."""

    def __init__(self: Any, tarinfo: Any, path: str | None = None) -> None:
        self.tarinfo, self.args = tarinfo, (reason.format(repr(tarinfo.name), repr(path)),)

    return __init__


class AbsolutePathError(FilterError):
    __init__ = _refusal("member {} has an absolute path")


class SpecialFileError(FilterError):
    __init__ = _refusal("{} is a special file")


class AbsoluteLinkError(FilterError):
    __init__ = _refusal("{} is a link to an absolute path")


class OutsideDestinationError(FilterError):
    __init__ = _refusal("{} would be extracted to {}, which is outside the destination")


class LinkOutsideDestinationError(FilterError):
    __init__ = _refusal("{} would link to {}, which is outside the destination")


class LinkFallbackError(FilterError):
    __init__ = _refusal("link {} would be extracted as a copy of {}, which was rejected")
