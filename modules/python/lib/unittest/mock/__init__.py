"""Stand-ins for the parts of a program that a test leaves out."""

from __future__ import annotations

from ._calls import ANY, DEFAULT, _Call, call, sentinel
from ._mocks import AsyncMock, InvalidSpecError, MagicMock, Mock, NonCallableMagicMock, NonCallableMock, PropertyMock
from ._mocks import is_mock as _is_mock
from ._patches import create_autospec, patch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = [
    "Mock",
    "MagicMock",
    "patch",
    "sentinel",
    "DEFAULT",
    "ANY",
    "call",
    "create_autospec",
    "AsyncMock",
    "FILTER_DIR",
    "NonCallableMock",
    "NonCallableMagicMock",
    "mock_open",
    "PropertyMock",
    "seal",
]

FILTER_DIR = True


def seal(mock: Any) -> None:
    """Stop a mock and its children from making new mocks."""
    mock._mock.sealed = True
    for child in (*mock._mock.children.values(), mock._mock.result):
        if _is_mock(child) and child._mock.parent is mock:
            seal(child)


def mock_open(mock: Any = None, read_data: Any = "") -> Any:
    """Make a stand-in for open(), whose files read as read_data."""
    import io

    def rewind(*args: Any, **kwargs: Any) -> Any:
        nonlocal contents
        contents = io.BytesIO(read_data) if isinstance(read_data, bytes) else io.StringIO(read_data)
        return DEFAULT

    def reader(name: str) -> Callable:
        return lambda *args, **kwargs: (
            getattr(contents, name)(*args, **kwargs) if getattr(file, name).return_value is None else DEFAULT
        )

    def next_line() -> Any:
        return next(contents) if file.readline.return_value is None else file.readline.return_value

    def leave(*details: Any) -> None:
        file.close()

    contents: Any = None
    rewind()
    file = MagicMock(spec=[*dir(io.TextIOWrapper), *dir(io.BytesIO)])
    for name in ("read", "readline", "readlines", "__iter__"):
        getattr(file, name).configure_mock(return_value=None, side_effect=reader(name))
    file.__enter__.return_value, file.write.return_value = file, None
    file.__next__.side_effect, file.__exit__.side_effect = next_line, leave
    opener = MagicMock(name="open", spec=dir(io.open)) if mock is None else mock
    opener.side_effect, opener.return_value = rewind, file
    return opener
