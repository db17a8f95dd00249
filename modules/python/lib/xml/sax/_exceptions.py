"""The errors of SAX."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class SAXException(Exception):
    """An error or a warning, which may wrap another exception."""

    def __init__(self, msg: str, exception: Any = None) -> None:
        super().__init__(msg)
        self._msg, self._exception = msg, exception

    def __str__(self) -> str:
        return self._msg

    def getMessage(self) -> str:
        return self._msg

    def getException(self) -> Any:
        return self._exception


class SAXParseException(SAXException):
    """An error at a place in a document. It is a Locator that stays at that place."""

    def __init__(self, msg: str, exception: Any, locator: Any) -> None:
        super().__init__(msg, exception)
        self._locator = locator
        self._place = locator.getSystemId(), locator.getLineNumber(), locator.getColumnNumber()

    def __str__(self) -> str:
        name, line, column = (
            unknown if known is None else known
            for known, unknown in zip(
                (self.getSystemId(), self.getLineNumber(), self.getColumnNumber()), ("<unknown>", "?", "?")
            )
        )
        return f"{name}:{line}:{column}: {self._msg}"

    def getPublicId(self) -> Any:
        return self._locator.getPublicId()

    def getSystemId(self) -> Any:
        return self._place[0]

    def getLineNumber(self) -> Any:
        return self._place[1]

    def getColumnNumber(self) -> Any:
        return self._place[2]


class SAXNotRecognizedException(SAXException):
    """The reader knows no such feature or property."""


class SAXNotSupportedException(SAXException):
    """The reader cannot do what was asked."""


class SAXReaderNotAvailable(SAXNotSupportedException):
    """There is no reader."""
