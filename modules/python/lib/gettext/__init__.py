"""Translating messages with GNU catalogs, in the folders that the host has granted."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "Catalog",
    "GNUTranslations",
    "NullTranslations",
    "bindtextdomain",
    "dgettext",
    "dngettext",
    "dnpgettext",
    "dpgettext",
    "find",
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
        self._info: dict[str, str] = {}
        self._charset: str | None = None
        if fp is not None:
            self._parse(fp)

    def _parse(self, fp: Any) -> None:
        """Read a catalog. This class has none."""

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
        return self._info

    def charset(self) -> str | None:
        return self._charset

    def install(self, names: Any = None) -> None:
        import builtins

        vars(builtins).update({name: getattr(self, name) for name in names or ()}, _=self.gettext)


class GNUTranslations(NullTranslations):
    """The messages of a .mo file. A plural's key is its singular and the number of its form."""

    LE_MAGIC, BE_MAGIC = 0x950412DE, 0xDE120495

    def _parse(self, fp: Any) -> None:
        from struct import unpack_from

        data, filename = fp.read(), getattr(fp, "name", "")
        order = {self.LE_MAGIC: "<", self.BE_MAGIC: ">"}.get(unpack_from("<I", data)[0])
        if order is None:
            raise OSError(0, "Bad magic number", filename)
        revision, count, originals, translations = unpack_from(order + "4I", data, 4)
        if revision >> 16 > 1:
            raise OSError(0, f"Bad version number {revision >> 16}", filename)

        def entry(table: int, index: int) -> bytes:
            length, start = unpack_from(order + "2I", data, table + 8 * index)
            if start + length >= len(data):
                raise OSError(0, "File is corrupt", filename)
            return data[start : start + length]

        entries = {entry(originals, index): entry(translations, index) for index in range(count)}
        self._read_header(entries.get(b"", b"").decode(errors="replace"))
        self._catalog: dict[Any, str] = {}
        for pair in entries.items():
            original, translated = [text.decode(self._charset or "ascii") for text in pair]
            singular, has_plural, _ = original.partition("\0")
            if has_plural:
                self._catalog.update({(singular, i): form for i, form in enumerate(translated.split("\0"))})
            else:
                self._catalog[original] = translated

    def _read_header(self, header: str) -> None:
        from ._plurals import parse

        key = ""
        for line in filter(None, map(str.strip, header.split("\n"))):
            if ":" in line:
                name, _, value = line.partition(":")
                self._info[key := name.strip().lower()] = value.strip()
            elif key and not line.startswith("#-#-#-#-#"):
                self._info[key] += "\n" + line
        self._charset = self._info.get("content-type", "").partition("charset=")[2] or None
        self.plural = parse(self._info.get("plural-forms", "").partition("plural=")[2].partition(";")[0] or "n != 1")

    def _singular(self, key: str) -> str | None:
        return self._catalog.get(key, self._catalog.get((key, self.plural(1))))

    def gettext(self, message: str) -> str:
        found = self._singular(message)
        return super().gettext(message) if found is None else found

    def pgettext(self, context: str, message: str) -> str:
        found = self._singular(f"{context}\4{message}")
        return super().pgettext(context, message) if found is None else found

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        found = self._catalog.get((msgid1, self.plural(n)))
        return super().ngettext(msgid1, msgid2, n) if found is None else found

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        found = self._catalog.get((f"{context}\4{msgid1}", self.plural(n)))
        return super().npgettext(context, msgid1, msgid2, n) if found is None else found


_SYSTEM_FOLDER = "/usr/share/locale"
_domain, _folders, _loaded = "messages", {}, {}


def _bound(domain: str) -> NullTranslations:
    try:
        return translation(domain, _folders.get(domain))
    except OSError:
        return NullTranslations()


def dgettext(domain: str, message: str) -> str:
    return _bound(domain).gettext(message)


def dngettext(domain: str, msgid1: str, msgid2: str, n: int) -> str:
    return _bound(domain).ngettext(msgid1, msgid2, n)


def dpgettext(domain: str, context: str, message: str) -> str:
    return _bound(domain).pgettext(context, message)


def dnpgettext(domain: str, context: str, msgid1: str, msgid2: str, n: int) -> str:
    return _bound(domain).npgettext(context, msgid1, msgid2, n)


def gettext(message: str) -> str:
    return _bound(_domain).gettext(message)


def ngettext(msgid1: str, msgid2: str, n: int) -> str:
    return _bound(_domain).ngettext(msgid1, msgid2, n)


def pgettext(context: str, message: str) -> str:
    return _bound(_domain).pgettext(context, message)


def npgettext(context: str, msgid1: str, msgid2: str, n: int) -> str:
    return _bound(_domain).npgettext(context, msgid1, msgid2, n)


def textdomain(domain: str | None = None) -> str:
    global _domain
    _domain = domain or _domain
    return _domain


def bindtextdomain(domain: str, localedir: Any = None) -> Any:
    _folders[domain] = localedir or _folders.get(domain, _SYSTEM_FOLDER)
    return _folders[domain]


def _spellings(language: str) -> list[str]:
    """Return the names that a language's folder may have, from the most particular."""
    from locale import normalize

    rest, at, modifier = normalize(language).partition("@")
    rest, dot, codeset = rest.partition(".")
    base, bar, territory = rest.partition("_")
    return [base + t + c + m for m in (at + modifier, "") for t in (bar + territory, "") for c in (dot + codeset, "")]


def find(domain: str, localedir: Any = None, languages: Any = None, all: bool = False) -> Any:
    """Return the path of the first catalog for the languages, or with all a list of every one."""
    if languages is None:
        settings = filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")))
        languages = [language for language in next(settings, "").split(":") if language]
    paths = []
    for name in dict.fromkeys(name for language in languages for name in _spellings(language)):
        if name == "C":
            break
        if os.path.exists(path := os.path.join(localedir or _SYSTEM_FOLDER, name, "LC_MESSAGES", f"{domain}.mo")):
            paths.append(path)
    return paths if all else next(iter(paths), None)


def _load(kind: Any, path: str) -> NullTranslations:
    """Return a catalog with no fallback of its own. Each file is read once."""
    from copy import copy

    if (key := (kind, os.path.abspath(path))) not in _loaded:
        with open(path, "rb") as file:
            _loaded[key] = kind(file)
    return copy(_loaded[key])


def translation(
    domain: str, localedir: Any = None, languages: Any = None, class_: Any = None, fallback: bool = False
) -> NullTranslations:
    catalogs = [_load(class_ or GNUTranslations, path) for path in find(domain, localedir, languages, all=True)]
    if not catalogs and not fallback:
        raise FileNotFoundError(2, "No translation file found for domain", domain)
    first, *others = catalogs or [NullTranslations()]
    for other in others:
        first.add_fallback(other)
    return first


Catalog = translation


def install(domain: str, localedir: Any = None, *, names: Any = None) -> None:
    translation(domain, localedir, fallback=True).install(names)
