"""The exceptions of the package, and the defects that its parsers record."""

from __future__ import annotations


class MessageError(Exception):
    """The root of the exceptions here."""


class MessageParseError(MessageError):
    """A message cannot be read."""


class HeaderParseError(MessageParseError):
    """A header cannot be read."""


class BoundaryError(MessageParseError):
    """A boundary is missing."""


class MultipartConversionError(MessageError, TypeError):
    """A message of one part cannot take more."""


class CharsetError(MessageError):
    """A character set has a name that is not allowed."""


class HeaderWriteError(MessageError):
    """A header cannot be written safely."""


class MessageDefect(ValueError):
    """A flaw that parsing went past."""

    def __init__(self, line: str | None = None) -> None:
        self.line = line
        if line is not None:
            self.args = (line,)


class NoBoundaryInMultipartDefect(MessageDefect):
    """A multipart message names no boundary."""


class StartBoundaryNotFoundDefect(MessageDefect):
    """The boundary never opens a part."""


class CloseBoundaryNotFoundDefect(MessageDefect):
    """The boundary never closes the last part."""


class FirstHeaderLineIsContinuationDefect(MessageDefect):
    """The headers start with white space."""


class MisplacedEnvelopeHeaderDefect(MessageDefect):
    """A "From " line stands among the headers."""


class MissingHeaderBodySeparatorDefect(MessageDefect):
    """No empty line ends the headers."""


class MultipartInvariantViolationDefect(MessageDefect):
    """A multipart message has no parts."""


class InvalidMultipartContentTransferEncodingDefect(MessageDefect):
    """A multipart message claims to be encoded as a whole."""


class UndecodableBytesDefect(MessageDefect):
    """Some bytes are not of the character set."""


class InvalidBase64PaddingDefect(MessageDefect):
    """Base64 lacks its padding."""


class InvalidBase64CharactersDefect(MessageDefect):
    """Base64 holds characters outside its alphabet."""


class InvalidBase64LengthDefect(MessageDefect):
    """Base64 is one character longer than a multiple of four."""


class HeaderDefect(MessageDefect):
    """A flaw in a header."""

    def __init__(self, *args: object, **kw: str) -> None:
        super().__init__(*args, **kw)  # type: ignore[arg-type]


class InvalidHeaderDefect(HeaderDefect):
    """A header breaks the grammar."""


class HeaderMissingRequiredValue(HeaderDefect):
    """A header that needs a value is empty."""


class NonPrintableDefect(HeaderDefect):
    """A header holds control characters."""

    def __init__(self, non_printables: object) -> None:
        super().__init__(non_printables)
        self.non_printables = non_printables

    def __str__(self) -> str:
        return f"the following ASCII non-printables found in header: {self.non_printables}"


class ObsoleteHeaderDefect(HeaderDefect):
    """A header has a form that RFC 5322 calls obsolete."""


class NonASCIILocalPartDefect(HeaderDefect):
    """An address has more than ASCII before its @."""


class InvalidDateDefect(HeaderDefect):
    """A date cannot be read."""


MalformedHeaderDefect = MissingHeaderBodySeparatorDefect
