"""Opens URLs with the controllers that a script registers. The sandbox has no browser of its own."""

from __future__ import annotations

import _refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Error", "open", "open_new", "open_new_tab", "get", "register"]

_controllers: dict[str, tuple] = {}
_order: list[str] = []


class Error(Exception):
    pass


@_refusals.methods(_refusals.PROCESSES, "open")
class BaseBrowser:
    def __init__(self, name: str = "") -> None:
        self.name = self.basename = name

    def open_new(self, url: str) -> bool:
        return self.open(url, 1)

    def open_new_tab(self, url: str) -> bool:
        return self.open(url, 2)


class GenericBrowser(BaseBrowser):
    pass


class BackgroundBrowser(GenericBrowser):
    pass


def register(name: str, klass: Any, instance: Any = None, *, preferred: bool = False) -> None:
    _controllers[name.lower()] = klass, instance
    _order.insert(0 if preferred else len(_order), name)


def get(using: str | None = None) -> Any:
    klass, instance = _controllers.get((using or "".join(_order[:1])).lower(), (None, None))
    if klass is None and instance is None:
        raise Error("could not locate runnable browser")
    return klass() if instance is None else instance


def open(url: str, new: int = 0, autoraise: bool = True) -> bool:
    if not _order:
        _refusals.refuse("webbrowser.open", _refusals.PROCESSES)
    return any(get(name).open(url, new, autoraise) for name in _order)


def open_new(url: str) -> bool:
    return open(url, 1)


def open_new_tab(url: str) -> bool:
    return open(url, 2)
