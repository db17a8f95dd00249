"""The C locale, which is the only one."""

from __future__ import annotations

from _types import builtin as _builtin

TYPE_CHECKING = False
if TYPE_CHECKING:
    import builtins
    from collections.abc import Callable
    from typing import Any

LC_CTYPE, LC_NUMERIC, LC_TIME, LC_COLLATE, LC_MONETARY, LC_MESSAGES, LC_ALL = range(7)
CHAR_MAX = 127


class Error(Exception):
    pass


def setlocale(category: int, locale: Any = None) -> builtins.str:
    pairs = [("C", encoding) for encoding in ("UTF-8", "utf-8", "utf8")]
    if locale not in (None, "", "C", "POSIX", "C.UTF-8", "C.utf8", (None, None), *pairs):
        raise Error("unsupported locale setting")
    return "C"


def getlocale(category: int = LC_CTYPE) -> tuple:
    return ("C", "UTF-8") if category == LC_CTYPE else (None, None)


def getdefaultlocale(envvars: Any = ("LC_ALL", "LC_CTYPE", "LANG", "LANGUAGE")) -> tuple:
    """Deprecated: return the language and the encoding that the environment names."""
    import os
    import warnings

    advice = "Use setlocale(), getencoding() and getlocale() instead."
    message = f"'locale.getdefaultlocale' is deprecated and slated for removal in Python 3.15. {advice}"
    warnings.warn(message, DeprecationWarning, 2)
    name = next(filter(None, map(os.environ.get, envvars)), "C.UTF-8").partition(":")[0]
    language, _, encoding = normalize(name).partition("@")[0].partition(".")
    if not encoding and language != "C":
        raise ValueError(f"unknown locale: {name}")
    return (language, encoding) if encoding else (None, None)


def _codeset(encoding: builtins.str) -> builtins.str:
    """Spell an encoding as the C library does."""
    import codecs

    try:
        name = codecs.lookup(encoding).name
    except LookupError:
        name = encoding.lower().replace("_", "-")
    plain = name.replace("-", "").replace("_", "")
    if plain.startswith("iso8859"):
        return "ISO8859-" + plain[7:]
    if plain in ("eucjp", "euckr"):
        return "euc" + plain[3:].upper()
    if plain in ("koi8r", "koi8t", "koi8u"):
        return "KOI8-" + plain[4:].upper()
    if plain in ("utf8", "cp1251", "cp1255", "cp1256"):
        return name.upper()
    spellings = {"ascii": "ISO8859-1", "shiftjis": "SJIS", "iso2022jp": "JIS7", "jis": "JIS7"}
    return spellings.get(plain, name.replace("-", "_"))


def normalize(localename: builtins.str) -> builtins.str:
    """Return the full name of a locale, or the given one if it is unknown."""
    from _locale_names import FULL_NAMES

    code, at, modifier = localename.lower().replace(":", ".").partition("@")
    language, encoding, *_ = *code.split("."), ""
    exact = f"{language}.{encoding.replace('-', '').replace('_', '')}" if encoding else language
    for key in exact + at + modifier, exact, language + at + modifier, language:
        if key in FULL_NAMES:
            break
    else:
        return localename
    name, _, implied = FULL_NAMES[key].partition("@")
    if "@" in key or not modifier:
        modifier = implied
    elif implied and implied.lower() != modifier:
        return localename
    country, _, codeset = name.partition(".")
    if encoding and not key.startswith(exact):
        codeset = _codeset(encoding)
    if modifier == "euro" and "@" not in key and codeset in ("", "ISO8859-1", "ISO8859-15", "UTF-8"):
        codeset, modifier = "UTF-8" if codeset == "UTF-8" else "ISO8859-15", ""
    return country + (codeset and "." + codeset) + (modifier and "@" + (implied or modifier))


@_builtin
def getencoding() -> builtins.str:
    return "UTF-8"


def getpreferredencoding(do_setlocale: bool = True) -> builtins.str:
    return "utf-8"


def localeconv() -> dict:
    texts = "int_curr_symbol currency_symbol mon_decimal_point mon_thousands_sep positive_sign negative_sign".split()
    unset = ["int_frac_digits", "frac_digits"] + [
        f"{sign}_{name}" for name in ("cs_precedes", "sep_by_space", "sign_posn") for sign in "pn"
    ]
    return (
        dict.fromkeys(texts, "")
        | dict.fromkeys(unset, CHAR_MAX)
        | {"decimal_point": ".", "thousands_sep": "", "grouping": [], "mon_grouping": []}
    )


@_builtin
def strcoll(os1: Any, os2: Any, /) -> int:
    return (os1 > os2) - (os1 < os2)


@_builtin
def strxfrm(string: Any, /) -> Any:
    return string


delocalize = strxfrm


def localize(string: Any, grouping: bool = False, monetary: bool = False) -> Any:
    return string


def format_string(f: Any, val: Any, grouping: bool = False, monetary: bool = False) -> Any:
    return f % val


def currency(val: Any, symbol: bool = True, grouping: bool = False, international: bool = False) -> Any:
    raise ValueError("Currency formatting is not possible using the 'C' locale.")


def atof(string: Any, func: Callable = float) -> Any:
    return func(string)


def atoi(string: Any) -> int:
    return int(string)


def str(val: float) -> Any:
    return f"{val:.12g}"
