"""Differences as an HTML table, side by side."""

from __future__ import annotations

from difflib import IS_CHARACTER_JUNK, ndiff
from itertools import groupby, zip_longest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "difflib"

# A cell is a line number and a list of (character, CSS class); a row is two cells and whether they differ.
_BLANK: tuple = ("", [])
_CLASSES = {"+": "diff_add", "-": "diff_sub", "^": "diff_chg"}
_STYLES = """table.diff {font-family:Courier; border:medium;} td.diff_header {text-align:right}
.diff_header {background-color:#e0e0e0} .diff_next {background-color:#c0c0c0}
.diff_add {background-color:#aaffaa} .diff_chg {background-color:#ffff77} .diff_sub {background-color:#ffaaaa}"""
_LEGEND = """<table class="diff" summary="Legends"><tr><td class="diff_add">Added</td><td class="diff_chg">Changed</td>
<td class="diff_sub">Deleted</td><td>Links: (f)irst change, (n)ext change, (t)op</td></tr></table>"""


def _rows(delta: list[str]) -> Iterator[tuple]:
    numbers = {"-": 0, "+": 0}
    waiting: dict[str, list] = {"-": [], "+": []}

    def cell(side: str, text: str, marks: str) -> tuple:
        numbers[side] += 1
        return numbers[side], [(c, _CLASSES.get(mark, "")) for c, mark in zip(text, marks.ljust(len(text)))]

    def flush() -> list:
        rows = [(*pair, True) for pair in zip_longest(waiting["-"], waiting["+"], fillvalue=_BLANK)]
        waiting.update({"-": [], "+": []})
        return rows

    at = 0
    while at < len(delta):
        ahead = "".join([line[0] for line in delta[at : at + 4]])
        shape = next((each for each in ("-?+?", "-?+", "-+?") if ahead.startswith(each)), ahead[0])
        text = [line[2:] for line in delta[at : at + len(shape)]]
        at += len(shape)
        if shape in waiting:
            waiting[shape].append(cell(shape, text[0] or " ", shape * max(len(text[0]), 1)))
            continue
        yield from flush()
        if shape == " ":
            yield cell("-", text[0], ""), cell("+", text[0], ""), False
        else:
            old_marks, new_marks = text[1] if shape[1] == "?" else "", text[-1] if shape[-1] == "?" else ""
            yield cell("-", text[0], old_marks), cell("+", text[shape.index("+")], new_marks), True
    yield from flush()


def _markup(number: Any, characters: list, prefix: str) -> str:
    from html import escape

    spans = ""
    for style, run in groupby(characters, lambda pair: pair[1]):
        text = escape("".join([c for c, _ in run]), False).replace(" ", "&nbsp;")
        spans += f'<span class="{style}">{text}</span>' if style else text
    anchor = f' id="{prefix}{number}"' if isinstance(number, int) else ""
    return f'<td class="diff_header"{anchor}>{number}</td><td nowrap="nowrap">{spans}</td>'


class HtmlDiff:
    """Shows two texts side by side, with their changes highlighted."""

    _default_prefix = 0

    def __init__(
        self, tabsize: int = 8, wrapcolumn: int | None = None, linejunk: Any = None, charjunk: Any = IS_CHARACTER_JUNK
    ) -> None:
        self._tabsize, self._wrapcolumn, self._junk = tabsize, wrapcolumn, (linejunk, charjunk)

    def make_file(
        self,
        fromlines: Any,
        tolines: Any,
        fromdesc: str = "",
        todesc: str = "",
        context: bool = False,
        numlines: int = 5,
        *,
        charset: str = "utf-8",
    ) -> str:
        """Return a whole page that holds the table."""
        table = self.make_table(fromlines, tolines, fromdesc, todesc, context, numlines)
        head = (
            f'<meta http-equiv="Content-Type" content="text/html; charset={charset}" />\n'
            f"<title></title>\n<style>{_STYLES}</style>"
        )
        page = f"<!DOCTYPE html>\n<html>\n<head>\n{head}\n</head>\n<body>{table}\n{_LEGEND}\n</body>\n</html>"
        return page.encode(charset, "xmlcharrefreplace").decode(charset)

    def _fold(self, cell: tuple) -> list:
        number, characters = cell
        width = self._wrapcolumn or len(characters) or 1
        return [
            (">" if start else number, characters[start : start + width])
            for start in range(0, len(characters) or 1, width)
        ]

    def make_table(
        self,
        fromlines: Any,
        tolines: Any,
        fromdesc: str = "",
        todesc: str = "",
        context: bool = False,
        numlines: int = 5,
    ) -> str:
        """Return the table: all lines or, with context, only numlines around each change."""
        serial = HtmlDiff._default_prefix
        HtmlDiff._default_prefix += 1
        texts = [[line.expandtabs(self._tabsize).rstrip("\n") for line in lines] for lines in (fromlines, tolines)]
        rows = list(_rows(list(ndiff(*texts, *self._junk))))  # type: ignore[arg-type, call-arg]
        starts = [at for at, row in enumerate(rows) if row[2] and not (at and rows[at - 1][2])]
        target = f"difflib_chg_to{serial}__"
        links = {0: f'<a href="#{target}0">f</a>'} if starts else {0: f'<a href="#{target}top">t</a>'}
        links |= {at: f'<a href="#{target}{n}">n</a>' for n, at in enumerate(starts, 1)}
        links |= {at: f'<a href="#{target}top">t</a>' for at in starts[-1:]}
        anchors = {max(at - numlines, 0): f' id="{target}{n}"' for n, at in enumerate(starts)}
        body, previous = "", None
        for at, (left, right, _) in enumerate(rows):
            if context and not any(row[2] for row in rows[max(at - numlines, 0) : at + numlines + 1]):
                continue
            if previous not in (None, at - 1):
                body += "        </tbody>        \n        <tbody>\n"
            previous, link, anchor = at, links.get(at, ""), anchors.get(at, "")
            for old, new in zip_longest(self._fold(left), self._fold(right), fillvalue=_BLANK):
                body += f'            <tr><td class="diff_next"{anchor}>{link}</td>{_markup(*old, f"from{serial}_")}'  # type: ignore[call-arg]
                body += f'<td class="diff_next">{link}</td>{_markup(*new, f"to{serial}_")}</tr>\n'  # type: ignore[call-arg]
                link = anchor = ""
        if not body:
            verdict = "No Differences Found" if context else "Empty File"
            notice = f'<td class="diff_next">{links[0]}</td><td></td><td>&nbsp;{verdict}&nbsp;</td>'
            body = f"            <tr>{notice * 2}</tr>\n"
        titles = "".join(
            [
                f'<th class="diff_next"><br /></th><th colspan="2" class="diff_header">{name}</th>'
                for name in (fromdesc, todesc)
            ]
        )
        heading = f"<thead><tr>{titles}</tr></thead>" if fromdesc or todesc else ""
        columns = "        " + " ".join(["<colgroup></colgroup>"] * 3) + "\n"
        return (
            f'\n    <table class="diff" id="{target}top"\n           cellspacing="0" cellpadding="0" rules="groups" >\n'
            f"{columns * 2}        {heading}\n        <tbody>\n{body}        </tbody>\n    </table>"
        )
