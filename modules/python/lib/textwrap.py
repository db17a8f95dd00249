"""Wrapping, filling and indenting text."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["TextWrapper", "wrap", "fill", "dedent", "indent", "shorten"]

_BLANKS = "\t\n\v\f\r "


def _is_letter(character: str) -> bool:
    return character == "_" or (character.isalnum() and not character.isdecimal())


def _is_word(character: str) -> bool:
    return character == "_" or character.isalnum()


def _split_at_hyphens(word: str) -> list[str]:
    """Split after the hyphens of a compound, and around dashes between words."""
    import re

    cuts = [0]
    for run in re.finditer("-+", word):
        start, end = run.span()
        before, after = word[max(start - 3, 0) : start].rjust(3), word[end : end + 3].ljust(3)
        if end - start > 1:
            if (_is_word(before[2]) or before[2] in "!\"'&.,?") and _is_word(after[0]):
                cuts += (start, end)
        elif _is_letter(before[2]) and _is_letter(after[0]):
            if _is_letter(before[before[1] != "-"]) and _is_letter(after[1 + (after[1] == "-")]):
                cuts.append(end)
    return [word[start:end] for start, end in zip(cuts, [*cuts[1:], len(word)])]


def _ends_sentence(word: str) -> bool:
    bare = word[:-1] if word[-1] in "\"'" else word
    return len(bare) > 1 and bare[-1] in ".!?" and "a" <= bare[-2] <= "z"


class TextWrapper:
    """Wraps paragraphs by the options in its attributes.

    Subclasses override _split, _wrap_chunks and _handle_long_word, as click's does, or supply the patterns wordsep_re
    and wordsep_simple_re, as Babel's does, so these have CPython's names and arguments.
    """

    unicode_whitespace_trans = dict.fromkeys(map(ord, _BLANKS), ord(" "))

    def __init__(
        self,
        width: int = 70,
        initial_indent: str = "",
        subsequent_indent: str = "",
        expand_tabs: bool = True,
        replace_whitespace: bool = True,
        fix_sentence_endings: bool = False,
        break_long_words: bool = True,
        drop_whitespace: bool = True,
        break_on_hyphens: bool = True,
        tabsize: int = 8,
        *,
        max_lines: int | None = None,
        placeholder: str = " [...]",
    ) -> None:
        self.width, self.max_lines, self.placeholder = width, max_lines, placeholder
        self.initial_indent, self.subsequent_indent = initial_indent, subsequent_indent
        self.expand_tabs, self.tabsize, self.fix_sentence_endings = expand_tabs, tabsize, fix_sentence_endings
        self.replace_whitespace, self.drop_whitespace = replace_whitespace, drop_whitespace
        self.break_long_words, self.break_on_hyphens = break_long_words, break_on_hyphens

    def _split(self, text: str) -> list[str]:
        """Cut text into words and runs of blanks: a line may end after any of them."""
        import re

        if pattern := getattr(self, "wordsep_re" if self.break_on_hyphens else "wordsep_simple_re", None):
            return list(filter(None, pattern.split(text)))
        pieces = []
        for piece in re.findall(f"[{_BLANKS}]+|[^{_BLANKS}]+", text):
            pieces += _split_at_hyphens(piece) if self.break_on_hyphens and "-" in piece else [piece]
        return pieces

    def wrap(self, text: str) -> list[str]:
        """Return the lines of one paragraph, without newlines."""
        text = text.expandtabs(self.tabsize) if self.expand_tabs else text
        pieces = self._split(text.translate(self.unicode_whitespace_trans) if self.replace_whitespace else text)
        for at in range(1, len(pieces)) if self.fix_sentence_endings else ():
            if pieces[at] == " " and _ends_sentence(pieces[at - 1]):
                pieces[at] = "  "
        return self._wrap_chunks(pieces)

    def _handle_long_word(self, waiting: list[str], taken: list[str], used: int, room: int) -> None:
        """Move what fits of the next word, which is longer than any line, to the end of this one."""
        word = waiting[-1]
        if self.break_long_words:
            cut = room - used if room >= 1 else 1
            hyphen = word.rfind("-", 0, cut) if self.break_on_hyphens else 0
            if hyphen > 0 and word[:hyphen].strip("-"):
                cut = hyphen + 1
            if cut:
                taken.append(word[:cut])
                waiting[-1:] = [word[cut:]] if word[cut:] else []
        elif not taken:
            taken.append(waiting.pop())

    def _take_line(self, waiting: list[str], room: int) -> list[str]:
        taken, used = [], 0
        while waiting and used + len(waiting[-1]) <= room:
            used += len(waiting[-1])
            taken.append(waiting.pop())
        if waiting and len(waiting[-1]) > room:
            self._handle_long_word(waiting, taken, used, room)
        if self.drop_whitespace and taken and not taken[-1].strip():
            taken.pop()
        return taken

    def _check_room(self) -> None:
        if self.width <= 0:
            raise ValueError(f"invalid width {self.width!r} (must be > 0)")
        if self.max_lines is not None:
            margin = self.subsequent_indent if self.max_lines > 1 else self.initial_indent
            if len(margin + self.placeholder.lstrip()) > self.width:
                raise ValueError("placeholder too large for max width")

    def _wrap_chunks(self, chunks: list[str]) -> list[str]:
        self._check_room()
        lines: list[str] = []
        waiting = chunks[::-1]
        while waiting:
            margin = self.subsequent_indent if lines else self.initial_indent
            if lines and self.drop_whitespace and not waiting[-1].strip():
                waiting.pop()
            taken = self._take_line(waiting, self.width - len(margin))
            if not taken:
                continue
            line = margin + "".join(taken)
            if self.max_lines is not None and len(lines) + 1 >= self.max_lines:
                finished = not waiting or (self.drop_whitespace and len(waiting) == 1 and not waiting[0].strip())
                if not finished or len(line) > self.width:
                    return self._truncate(lines, margin, taken)
            lines.append(line)
        return lines

    def _truncate(self, lines: list[str], margin: str, taken: list[str]) -> list[str]:
        for count in range(len(taken), 0, -1):
            last = margin + "".join(taken[:count]) + self.placeholder
            if taken[count - 1].strip() and len(last) <= self.width:
                return [*lines, last]
        if lines and len(last := lines[-1].rstrip() + self.placeholder) <= self.width:
            return [*lines[:-1], last]
        return [*lines, margin + self.placeholder.lstrip()]

    def fill(self, text: str) -> str:
        """Return one paragraph, wrapped."""
        return "\n".join(self.wrap(text))


def wrap(text: str, width: int = 70, **kwargs: Any) -> list[str]:
    """Return the lines of a paragraph, none longer than width."""
    return TextWrapper(width, **kwargs).wrap(text)


def fill(text: str, width: int = 70, **kwargs: Any) -> str:
    """Return a paragraph with no line longer than width."""
    return TextWrapper(width, **kwargs).fill(text)


def shorten(text: str, width: int, **kwargs: Any) -> str:
    """Collapse whitespace, and drop words from the end until the text fits."""
    return TextWrapper(width, max_lines=1, **kwargs).fill(" ".join(text.split()))


def dedent(text: str) -> str:
    """Remove the indentation that all lines share."""
    lines = [line if line.strip(" \t") else "" for line in str.split(text, "\n")]
    margins = {line[: len(line) - len(line.lstrip(" \t"))] for line in lines if line}
    shared, last = min(margins, default=""), max(margins, default="")
    while not last.startswith(shared):
        shared = shared[:-1]
    return "\n".join([line[len(shared) :] for line in lines])


def indent(text: str, prefix: str, predicate: Callable | None = None) -> str:
    """Put prefix before the chosen lines: by default, those that are not blank."""
    chosen = str.strip if predicate is None else predicate
    return "".join([prefix + line if chosen(line) else line for line in text.splitlines(True)])
