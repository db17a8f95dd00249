"""Registries of files to wait for. The wait itself is refused, by select."""

from __future__ import annotations

import select
from abc import ABCMeta, abstractmethod
from collections import namedtuple
from collections.abc import Mapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

EVENT_READ, EVENT_WRITE = 1, 2
SelectorKey = namedtuple("SelectorKey", "fileobj fd events data")


class BaseSelector(metaclass=ABCMeta):
    @abstractmethod
    def register(self, fileobj: Any, events: int, data: Any = None) -> SelectorKey:
        raise NotImplementedError

    @abstractmethod
    def unregister(self, fileobj: Any) -> SelectorKey:
        raise NotImplementedError

    @abstractmethod
    def select(self, timeout: float | None = None) -> list:
        raise NotImplementedError

    @abstractmethod
    def get_map(self) -> Any:
        raise NotImplementedError

    def modify(self, fileobj: Any, events: int, data: Any = None) -> SelectorKey:
        return self.register(self.unregister(fileobj).fileobj, events, data)

    def get_key(self, fileobj: Any) -> SelectorKey:
        if (keys := self.get_map()) is None:
            raise RuntimeError("Selector is closed")
        if fileobj not in keys:
            raise KeyError(f"{fileobj!r} is not registered")
        return keys[fileobj]

    def close(self) -> None:
        pass

    def __enter__(self) -> BaseSelector:
        return self

    def __exit__(self, *args: Any) -> None:
        self.close()


class _Keys(Mapping):
    """The registered keys, by file or by descriptor."""

    def __init__(self) -> None:
        self.by_number: dict[int, SelectorKey] = {}

    def number(self, file: Any) -> int:
        try:
            number = file if isinstance(file, int) else int(file.fileno())
            problem = f"Invalid file descriptor: {number}"
        except (AttributeError, TypeError, ValueError):
            number, problem = -1, f"Invalid file object: {file!r}"
        if number < 0:  # It may have been closed since it was registered.
            number = next((key.fd for key in self.by_number.values() if key.fileobj is file), -1)
        if number < 0:
            raise ValueError(problem)
        return number

    def __getitem__(self, file: Any) -> SelectorKey:
        if key := self.by_number.get(self.number(file)):
            return key
        raise KeyError(f"{file!r} is not registered")

    def __iter__(self) -> Iterator[int]:
        return iter(self.by_number)

    def __len__(self) -> int:
        return len(self.by_number)


class SelectSelector(BaseSelector):
    def __init__(self) -> None:
        self._keys: Any = _Keys()

    def register(self, fileobj: Any, events: int, data: Any = None) -> SelectorKey:
        if events not in (1, 2, 3):
            raise ValueError(f"Invalid events: {events!r}")
        key = SelectorKey(fileobj, self._keys.number(fileobj), events, data)
        if self._keys.by_number.setdefault(key.fd, key) is not key:
            raise KeyError(f"{fileobj!r} (FD {key.fd}) is already registered")
        return key

    def unregister(self, fileobj: Any) -> SelectorKey:
        return self._keys.by_number.pop(self._keys[fileobj].fd)

    def select(self, timeout: float | None = None) -> list:
        return select.select(self._keys, (), (), timeout and max(timeout, 0))[0]

    def get_map(self) -> Any:
        return self._keys

    def close(self) -> None:
        self._keys = None


class PollSelector(SelectSelector):
    pass


DefaultSelector = SelectSelector
