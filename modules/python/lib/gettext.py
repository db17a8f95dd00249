"""The interface of message catalogs. None is read, so messages stay as they are."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "NullTranslations",
    "bindtextdomain",
    "dgettext",
    "dngettext",
    "gettext",
    "install",
    "ngettext",
    "npgettext",
    "pgettext",
    "textdomain",
    "translation",
]


class NullTranslations:
    def __init__(self, fp: Any = None) -> None:
        self._fallback: Any = None

    def add_fallback(self, fallback: Any) -> None:
        if self._fallback:
            self._fallback.add_fallback(fallback)
        self._fallback = self._fallback or fallback

    def _ask(self, method: str, default: str, *args: Any) -> str:
        return getattr(self._fallback, method)(*args) if self._fallback else default

    def gettext(self, message: str) -> str:
        return self._ask("gettext", message, message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self._ask("ngettext", msgid1 if n == 1 else msgid2, msgid1, msgid2, n)

    def pgettext(self, context: str, message: str) -> str:
        return self._ask("pgettext", message, context, message)

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        return self._ask("npgettext", msgid1 if n == 1 else msgid2, context, msgid1, msgid2, n)

    def info(self) -> dict:
        return {}

    def charset(self) -> None:
        return None

    def install(self, names: Any = None) -> None:
        import builtins

        vars(builtins).update({name: getattr(self, name) for name in names or ()}, _=self.gettext)


_plain, _domain, _folders = NullTranslations(), "messages", {}
gettext, ngettext, pgettext, npgettext = _plain.gettext, _plain.ngettext, _plain.pgettext, _plain.npgettext


def dgettext(domain: str, message: str) -> str:
    return message


def dngettext(domain: str, msgid1: str, msgid2: str, n: int) -> str:
    return ngettext(msgid1, msgid2, n)


def textdomain(domain: str | None = None) -> str:
    global _domain
    _domain = domain or _domain
    return _domain


def bindtextdomain(domain: str, localedir: Any = None) -> Any:
    _folders[domain] = localedir or _folders.get(domain, "/usr/share/locale")
    return _folders[domain]


def translation(
    domain: str, localedir: Any = None, languages: Any = None, class_: Any = None, fallback: bool = False
) -> NullTranslations:
    import os

    if any(os.path.exists(f"{localedir}/{language}/LC_MESSAGES/{domain}.mo") for language in languages or ()):
        raise NotImplementedError("message catalogs are not available")
    if not fallback:
        raise FileNotFoundError(2, "No translation file found for domain", domain)
    return NullTranslations()


def install(domain: str, localedir: Any = None, *, names: Any = None) -> None:
    _plain.install(names)
