"""Parse command-line options as C's getopt does."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    type Options = list[tuple[str, str]]

__all__ = ["GetoptError", "error", "getopt", "gnu_getopt"]


class GetoptError(Exception):
    """An option is unknown, lacks its argument, or has one that it does not take."""

    msg = opt = ""

    def __init__(self, msg: str, opt: str = "") -> None:
        super().__init__(msg, opt)
        self.msg, self.opt = msg, opt

    def __str__(self) -> str:
        return self.msg


error = GetoptError


def getopt(args: list[str], shortopts: str, longopts: Iterable[str] = []) -> tuple[Options, list[str]]:
    """Return the options before the first other argument, each with its value, and the rest."""
    return _parse(args, shortopts, longopts, mixed=False)


def gnu_getopt(args: list[str], shortopts: str, longopts: Iterable[str] = []) -> tuple[Options, list[str]]:
    """Like getopt, but options may follow other arguments, unless shortopts starts with "+"."""
    strict = shortopts.startswith("+") or os.environ.get("POSIXLY_CORRECT")
    return _parse(args, shortopts.removeprefix("+"), longopts, mixed=not strict)


def _parse(args: list[str], letters: str, names: Iterable[str], mixed: bool) -> tuple[Options, list[str]]:
    known = [names] if isinstance(names, str) else list(names)
    options: Options = []
    others, words = [], iter(args)
    for word in words:
        if word == "--":
            break
        if word.startswith("--"):
            options.append(_long_option(word[2:], known, words))
        elif word.startswith("-") and word != "-":
            options += _short_options(word[1:], letters, words)
        else:
            others.append(word)
            if not mixed:
                break
    return options, [*others, *words]


def _argument(dashes: str, name: str, words: Iterator[str]) -> str:
    for word in words:
        return word
    raise GetoptError(f"option {dashes}{name} requires argument", name)


def _long_option(word: str, known: list[str], words: Iterator[str]) -> tuple[str, str]:
    typed, equals, value = word.partition("=")
    fitting = [spec for spec in (typed, typed + "=") if spec in known][:1]
    fitting = fitting or [spec for spec in known if spec.startswith(typed)]
    if len(fitting) != 1:
        raise GetoptError(f"option --{typed} not {'a unique prefix' if fitting else 'recognized'}", typed)
    name = fitting[0].removesuffix("=")
    if name == fitting[0] and equals:
        raise GetoptError(f"option --{name} must not have an argument", name)
    if name != fitting[0] and not equals:
        value = _argument("--", name, words)
    return "--" + name, value


def _short_options(word: str, letters: str, words: Iterator[str]) -> Iterator[tuple[str, str]]:
    for end, letter in enumerate(word, 1):
        if letter == ":" or letter not in letters:
            raise GetoptError(f"option -{letter} not recognized", letter)
        if letters.startswith(":", letters.index(letter) + 1):
            yield "-" + letter, word[end:] or _argument("-", letter, words)
            return
        yield "-" + letter, ""
