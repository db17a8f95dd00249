"""Comma-separated values: dialects, rows as dicts, and the guessing of a file's format."""

from __future__ import annotations

import _csv
from _csv import (
    QUOTE_ALL,
    QUOTE_MINIMAL,
    QUOTE_NONE,
    QUOTE_NONNUMERIC,
    QUOTE_NOTNULL,
    QUOTE_STRINGS,
    Error,
    field_size_limit,
    get_dialect,
    list_dialects,
    reader,
    register_dialect,
    unregister_dialect,
    writer,
)
from io import StringIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from typing import Any, Self

__all__ = [
    "QUOTE_ALL",
    "QUOTE_MINIMAL",
    "QUOTE_NONE",
    "QUOTE_NONNUMERIC",
    "QUOTE_NOTNULL",
    "QUOTE_STRINGS",
    "Dialect",
    "DictReader",
    "DictWriter",
    "Error",
    "Sniffer",
    "excel",
    "excel_tab",
    "field_size_limit",
    "get_dialect",
    "list_dialects",
    "reader",
    "register_dialect",
    "unix_dialect",
    "unregister_dialect",
    "writer",
]
__version__ = "1.0"

_Alias: Any = type(list[int])
_record: Callable[..., dict[Any, Any]] = _csv._record  # type: ignore[attr-defined]


class Dialect:
    """The base of classes whose attributes describe a format."""

    delimiter: Any = None
    doublequote: Any = None
    escapechar: Any = None
    lineterminator: Any = None
    quotechar: Any = None
    quoting: Any = None
    skipinitialspace: Any = None

    def __init__(self) -> None:
        try:
            _csv.Dialect(self)  # type: ignore[arg-type]
        except TypeError as problem:
            raise Error(str(problem)) from None


class excel(Dialect):
    """The format that Excel writes."""

    delimiter, quotechar, lineterminator = ",", '"', "\r\n"
    doublequote, skipinitialspace, quoting = True, False, QUOTE_MINIMAL


class excel_tab(excel):
    """The format that Excel writes with tabs."""

    delimiter = "\t"


class unix_dialect(Dialect):
    """Every field quoted, and a line feed after each row."""

    delimiter, quotechar, lineterminator = ",", '"', "\n"
    doublequote, skipinitialspace, quoting = True, False, QUOTE_ALL


for _name, _dialect in ("excel", excel), ("excel-tab", excel_tab), ("unix", unix_dialect):
    register_dialect(_name, _dialect)  # type: ignore[arg-type]


def _reusable(names: Any) -> Any:
    return list(names) if names is not None and iter(names) is names else names


class DictReader:
    """Yields each row as a dict, whose keys are given or else come from the first row."""

    def __init__(
        self,
        f: Iterable[str],
        fieldnames: Any = None,
        restkey: Any = None,
        restval: Any = None,
        dialect: Any = "excel",
        *args: Any,
        **kwds: Any,
    ) -> None:
        self.reader = reader(f, dialect, *args, **kwds)
        self.dialect, self.restkey, self.restval, self.line_num = dialect, restkey, restval, 0
        self._fieldnames = _reusable(fieldnames)

    def __class_getitem__(cls, item: object) -> object:
        return _Alias(cls, item)

    @property
    def fieldnames(self) -> Any:
        if self._fieldnames is None:
            self._fieldnames = next(self.reader, None)
            self.line_num = self.reader.line_num
        return self._fieldnames

    @fieldnames.setter
    def fieldnames(self, names: Any) -> None:
        self._fieldnames = names

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> dict[Any, Any]:
        names, rows = self.fieldnames, self.reader
        while not (cells := next(rows)):
            pass
        self.line_num = rows.line_num
        return _record(names, cells, self.restkey, self.restval)


class DictWriter:
    """Writes dicts as rows, with their values in the order of the field names."""

    def __init__(
        self,
        f: Any,
        fieldnames: Any,
        restval: Any = "",
        extrasaction: str = "raise",
        dialect: Any = "excel",
        *args: Any,
        **kwds: Any,
    ) -> None:
        self.fieldnames, self.restval, self.extrasaction = _reusable(fieldnames), restval, extrasaction.lower()
        if self.extrasaction not in {"raise", "ignore"}:
            raise ValueError(f"extrasaction ({self.extrasaction}) must be 'raise' or 'ignore'")
        self.writer = writer(f, dialect, *args, **kwds)

    def __class_getitem__(cls, item: object) -> object:
        return _Alias(cls, item)

    def _cells(self, record: Mapping[Any, Any]) -> list[Any]:
        if self.extrasaction == "raise" and (unknown := record.keys() - self.fieldnames):
            raise ValueError(f"dict contains fields not in fieldnames: {', '.join(map(repr, unknown))}")
        return [record.get(name, self.restval) for name in self.fieldnames]

    def writeheader(self) -> Any:
        return self.writerow({name: name for name in self.fieldnames})

    def writerow(self, rowdict: Mapping[Any, Any]) -> Any:
        return self.writer.writerow(self._cells(rowdict))

    def writerows(self, rowdicts: Iterable[Mapping[Any, Any]]) -> None:
        self.writer.writerows(self._cells(record) for record in rowdicts)


def _commonest(items: list[Any]) -> Any:
    """Return the most frequent item, and of those the earliest."""
    counts = dict.fromkeys(items, 0)
    for item in items:
        counts[item] += 1
    return max(counts, key=counts.__getitem__)


def _could_delimit(char: str) -> bool:
    return not char.isalnum() and char not in "_\r\n\"'"


def _quoted_spans(text: str, opened: bool, closed: bool) -> list[tuple[str, str, bool]]:
    """Find quoted fields that have a delimiter before them if opened, and after them if closed.

    Each is its quote, its delimiter, and whether a space follows that.
    """
    spans = []
    at = 0
    for start in [i for i, char in enumerate(text) if char in "\"'"]:
        if start < at:
            continue
        quote, before = text[start], text[max(start - 2, at) : start]
        spaced = opened and len(before) == 2 and before[1] == " " and _could_delimit(before[0])
        lead = before[0] if spaced else before[-1:]
        fits = _could_delimit(lead) if opened else text[max(start - 1, 0) : start] in ("", "\n")
        if not fits:
            continue
        end = text.find(quote, start + 1)
        while end >= 0 and text.startswith(quote, end + 1):
            end = text.find(quote, end + 2)
        after = text[end + 1 : end + 2]
        ends = (after == lead if opened else _could_delimit(after)) if closed else after in ("", "\n", "\r")
        if end >= 0 and ends:
            spaced = spaced or (closed and not opened and text[end + 2 : end + 3] == " ")
            spans.append((quote, lead if opened else after if closed else "", spaced))
            at = end + 1 + closed
    return spans


def _steadiness(counts: list[int]) -> float:
    """Return by how much the lines that agree on a character's count outnumber the others."""
    usual = _commonest(counts)
    return (2 * counts.count(usual) - len(counts)) / len(counts) if usual else 0


class Sniffer:
    """Guesses the format of a file from a sample of it."""

    def __init__(self) -> None:
        self.preferred = [",", "\t", ";", " ", ":"]

    def sniff(self, sample: str, delimiters: Any = None) -> type[Dialect]:
        """Return the dialect, going by what stands beside quoted fields or else by what each line repeats."""
        shapes = (True, True), (False, True), (True, False), (False, False)
        spans = next(filter(None, (_quoted_spans(sample, *shape) for shape in shapes)), [])
        quote = _commonest([span[0] for span in spans]) if spans else '"'
        beside = [span[1] for span in spans if span[1] and (delimiters is None or span[1] in delimiters)]
        if beside:
            delimiter = _commonest(beside)
            spaced = beside.count(delimiter) == sum(span[2] for span in spans)
        else:
            lines = [line for line in sample.split("\n") if line]
            delimiter = self._repeated(lines, delimiters)
            spaced = lines[0].count(delimiter) == lines[0].count(delimiter + " ")
        doubled = bool(spans) and any(
            len(cell) > 2 and cell[0] == cell[-1] == quote and quote in cell[1:-1]
            for line in sample.splitlines()
            for cell in map(str.strip, line.split(delimiter))
        )
        found = {"delimiter": delimiter, "quotechar": quote, "doublequote": doubled, "skipinitialspace": spaced}
        return type("dialect", (Dialect,), {"__module__": __name__, "lineterminator": "\r\n", "quoting": 0, **found})

    def _repeated(self, lines: list[str], allowed: Any) -> str:
        """Return the character that comes equally often in the first ten lines, or twenty, and so on."""
        chars = sorted(c for c in set().union(*lines) if c < "\x7f" and (allowed is None or c in allowed))
        counts: dict[str, list[int]] = {char: [] for char in chars}
        for start in range(0, len(lines), 10):
            for char in chars:
                counts[char] += [line.count(char) for line in lines[start : start + 10]]
            scores = {char: int(100 * _steadiness(counts[char])) for char in chars}
            best = max(scores.values(), default=0)
            if best > 90:
                steady = [char for char in chars if scores[char] == best]
                favoured = [char for char in self.preferred if char in steady]
                return favoured[0] if favoured else max(steady, key=lambda char: (_commonest(counts[char]), char))
        raise Error("Could not determine delimiter")

    def has_header(self, sample: str) -> bool:
        """Let each column whose cells are all numbers, or all one length, vote on whether its first is unlike them."""
        rows = reader(StringIO(sample), self.sniff(sample))  # type: ignore[arg-type]
        first = next(rows)
        body = [row for _, row in zip(range(21), rows, strict=False) if len(row) == len(first)]
        votes = 0
        for i, title in enumerate(first):
            kinds = {_kind(row[i]) for row in body}
            if len(kinds) < 2:
                alike = _kind(title) is complex if complex in kinds else len(title) in kinds
                votes += -1 if alike else 1
        return votes > 0


def _kind(cell: str) -> type | int:
    try:
        complex(cell)
    except (ValueError, OverflowError):
        return len(cell)
    return complex
