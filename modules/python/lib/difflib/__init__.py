"""Differences between sequences."""

from __future__ import annotations

from collections import Counter, namedtuple

from _types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

__all__ = [
    "get_close_matches",
    "ndiff",
    "restore",
    "SequenceMatcher",
    "Differ",
    "IS_CHARACTER_JUNK",
    "IS_LINE_JUNK",
    "context_diff",
    "unified_diff",
    "diff_bytes",
    "HtmlDiff",
    "Match",
]

Match = namedtuple("Match", "a b size")


def __getattr__(name: str) -> Any:
    if name != "HtmlDiff":
        raise AttributeError(f"module 'difflib' has no attribute {name!r}")
    from ._html import HtmlDiff

    return HtmlDiff


class SequenceMatcher:
    """Compares two sequences by their longest common run, and then by what lies on either side of it."""

    __class_getitem__ = classmethod(GenericAlias)

    def __init__(self, isjunk: Any = None, a: Any = "", b: Any = "", autojunk: bool = True) -> None:
        self.isjunk, self.autojunk = isjunk, autojunk
        self.a: Any = None
        self.b: Any = None
        self.set_seqs(a, b)

    def set_seqs(self, a: Any, b: Any) -> None:
        self.set_seq1(a)
        self.set_seq2(b)

    def set_seq1(self, a: Any) -> None:
        self.a = a
        self.matching_blocks: Any = None

    def set_seq2(self, b: Any) -> None:
        if b is self.b:
            return
        self.b, self.matching_blocks = b, None
        places: dict[Any, list[int]] = {}
        for place, item in enumerate(b):
            places.setdefault(item, []).append(place)
        self._counts = {item: len(found) for item, found in places.items()}
        self.bjunk = set(filter(self.isjunk, places)) if self.isjunk else set()
        too_many = len(b) // 100 + 1 if self.autojunk and len(b) >= 200 else len(b)
        self.bpopular = {item for item, count in self._counts.items() if count > too_many} - self.bjunk
        for item in self.bjunk | self.bpopular:
            del places[item]
        self.b2j = places

    def find_longest_match(self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None) -> Any:
        """Find the earliest of the longest runs that a[alo:ahi] and b[blo:bhi] share."""
        a, b, places = self.a, self.b, self.b2j
        a_end, b_end = len(a) if ahi is None else ahi, len(b) if bhi is None else bhi
        x, y, size = alo, blo, 0
        runs: dict[int, int] = {}  # The length of the run that ends just before each place in b.
        for row in range(alo, a_end):
            earlier, runs = runs, {}
            for place in places.get(a[row], ()):
                if place >= b_end:
                    break
                if place >= blo:
                    length = runs[place + 1] = earlier.get(place, 0) + 1
                    if length > size:
                        x, y, size = row + 1 - length, place + 1 - length, length
        for junk in (False, True):  # Grow over popular items, and then over junk.
            while x > alo and y > blo and (b[y - 1] in self.bjunk) is junk and a[x - 1] == b[y - 1]:
                x, y, size = x - 1, y - 1, size + 1
            while (
                x + size < a_end
                and y + size < b_end
                and (b[y + size] in self.bjunk) is junk
                and a[x + size] == b[y + size]
            ):
                size += 1
        return Match(x, y, size)

    def get_matching_blocks(self) -> list:
        """List the shared runs in order, ending with an empty one."""
        if self.matching_blocks is None:
            found, regions = [], [(0, len(self.a), 0, len(self.b))]
            for a_start, a_end, b_start, b_end in regions:
                if a_start < a_end and b_start < b_end:
                    x, y, size = self.find_longest_match(a_start, a_end, b_start, b_end)
                    if size:
                        found.append(Match(x, y, size))
                        regions += [(a_start, x, b_start, y), (x + size, a_end, y + size, b_end)]
            joined: list = []
            for run in sorted(found):
                if joined and (joined[-1].a + joined[-1].size, joined[-1].b + joined[-1].size) == run[:2]:
                    last = joined.pop()
                    run = Match(last.a, last.b, last.size + run.size)
                joined.append(run)
            self.matching_blocks = [*joined, Match(len(self.a), len(self.b), 0)]
        return self.matching_blocks

    def get_opcodes(self) -> list[tuple]:
        """List the (tag, i1, i2, j1, j2) steps that turn a into b."""
        steps, a_done, b_done = [], 0, 0
        for x, y, size in self.get_matching_blocks():
            if (a_done, b_done) != (x, y):
                steps.append(
                    ("insert" if a_done == x else "delete" if b_done == y else "replace", a_done, x, b_done, y)
                )
            a_done, b_done = x + size, y + size
            if size:
                steps.append(("equal", x, a_done, y, b_done))
        return steps

    def get_grouped_opcodes(self, n: int = 3) -> Iterator[list]:
        """Yield each cluster of changes, with up to n equal items around it."""
        steps = self.get_opcodes()
        hunk: list[tuple] = []
        for number, (tag, a_start, a_end, b_start, b_end) in enumerate(steps, 1):
            if tag != "equal" or (1 < number < len(steps) and a_end - a_start <= 2 * n):
                hunk.append((tag, a_start, a_end, b_start, b_end))
                continue
            kept = min(n, a_end - a_start)
            if hunk:
                yield [*hunk, (tag, a_start, a_start + kept, b_start, b_start + kept)]
            hunk = [(tag, a_end - kept, a_end, b_end - kept, b_end)] if number < len(steps) else []
        if hunk:
            yield hunk

    def _share(self, matched: int) -> float:
        total = len(self.a) + len(self.b)
        return 2.0 * matched / total if total else 1.0

    def ratio(self) -> float:
        """Measure the likeness of the sequences, from 0 to 1."""
        return self._share(sum([run.size for run in self.get_matching_blocks()]))

    def quick_ratio(self) -> float:
        """Return a cheaper upper bound on ratio()."""
        unmatched, shared = self._counts.copy(), 0
        for item in self.a:
            if left := unmatched.get(item):
                unmatched[item], shared = left - 1, shared + 1
        return self._share(shared)

    def real_quick_ratio(self) -> float:
        """Return the cheapest upper bound on ratio()."""
        return self._share(min(len(self.a), len(self.b)))


def get_close_matches(word: Any, possibilities: Iterable, n: int = 3, cutoff: float = 0.6) -> list:
    """List up to n possibilities that resemble word, the closest first."""
    if not n > 0:
        raise ValueError(f"n must be > 0: {n!r}")
    if not 0.0 <= cutoff <= 1.0:
        raise ValueError(f"cutoff must be in [0.0, 1.0]: {cutoff!r}")
    matcher, scored = SequenceMatcher(b=word), []
    for candidate in possibilities:
        matcher.set_seq1(candidate)
        if matcher.real_quick_ratio() >= cutoff and matcher.quick_ratio() >= cutoff and matcher.ratio() >= cutoff:
            scored.append((matcher.ratio(), candidate))
    return [candidate for _, candidate in sorted(scored, reverse=True)[:n]]


def _tagged(tag: str, lines: Iterable) -> list[str]:
    return [f"{tag} {line}" for line in lines]


def _guide(line: str, marks: str) -> list[str]:
    aligned = "".join([c if mark == " " and c.isspace() else mark for c, mark in zip(line, marks)]).rstrip()
    return [f"? {aligned}\n"] if aligned else []


class Differ:
    """Compares lines of text, and marks the changes within similar lines."""

    def __init__(self, linejunk: Any = None, charjunk: Any = None) -> None:
        self.linejunk, self.charjunk = linejunk, charjunk

    def compare(self, a: Any, b: Any) -> Iterator[str]:
        for tag, a_start, a_end, b_start, b_end in SequenceMatcher(self.linejunk, a, b).get_opcodes():
            old, new = [a[at] for at in range(a_start, a_end)], [b[at] for at in range(b_start, b_end)]
            yield from _tagged(" ", old) if tag == "equal" else self._replace(old, new)

    def _anchor(self, old: list, new: list) -> tuple | None:
        """Find the most similar pair of different lines or, if none is close, the first equal pair."""
        matcher, best, closest, equal = SequenceMatcher(self.charjunk), 0.74, None, None
        for y, after in enumerate(new):
            matcher.set_seq2(after)
            for x, before in enumerate(old):
                matcher.set_seq1(before)
                if before == after:
                    equal = equal or (x, y)
                elif matcher.real_quick_ratio() > best and matcher.quick_ratio() > best and matcher.ratio() > best:
                    best, closest = matcher.ratio(), (x, y)
        return closest if best >= 0.75 else equal

    def _replace(self, old: list, new: list) -> Iterator[str]:
        pending = [(old, new, False)]
        while pending:
            old, new, paired = pending.pop()
            if paired:
                yield from self._mark(old[0], new[0])
            elif anchor := self._anchor(old, new):
                x, y = anchor
                pending += [(old[x + 1 :], new[y + 1 :], False), ([old[x]], [new[y]], True), (old[:x], new[:y], False)]
            else:
                removed, added = _tagged("-", old), _tagged("+", new)
                yield from added + removed if len(new) < len(old) else removed + added

    def _mark(self, before: str, after: str) -> list[str]:
        if before == after:
            return ["  " + before]
        under_old = under_new = ""
        for tag, a_start, a_end, b_start, b_end in SequenceMatcher(self.charjunk, before, after).get_opcodes():
            mark = {"replace": "^", "delete": "-", "insert": "+", "equal": " "}[tag]
            under_old, under_new = under_old + mark * (a_end - a_start), under_new + mark * (b_end - b_start)
        return ["- " + before, *_guide(before, under_old), "+ " + after, *_guide(after, under_new)]


def IS_LINE_JUNK(line: str) -> bool:
    """Tell whether a line is blank, or holds only a number sign."""
    return line.strip() in ("", "#")


def IS_CHARACTER_JUNK(ch: str, ws: str = " \t") -> bool:
    return ch in ws


def ndiff(a: Any, b: Any, linejunk: Any = None, charjunk: Any = IS_CHARACTER_JUNK) -> Iterator[str]:
    """Compare lists of lines, as a Differ does."""
    return Differ(linejunk, charjunk).compare(a, b)


def restore(delta: Iterable[str], which: int) -> Iterator[str]:
    """Yield the first or second of the texts that ndiff compared."""
    if int(which) not in (1, 2):
        raise ValueError(f"unknown delta choice (must be 1 or 2): {which!r}")
    yield from (line[2:] for line in delta if line.startswith(("  ", "- " if int(which) == 1 else "+ ")))


def _hunks(a: Any, b: Any, n: int, labels: tuple) -> list:
    for lines in (a, b):
        if lines and not isinstance(lines[0], str):
            raise TypeError(f"lines to compare must be str, not {type(lines[0]).__name__} ({lines[0]!r})")
    for label in labels:
        if not isinstance(label, str):
            raise TypeError(f"all arguments must be str, not: {label!r}")
    return list(SequenceMatcher(None, a, b).get_grouped_opcodes(n))


def _heading(sign: str, name: str, date: str, end: str) -> str:
    return f"{sign} {name}\t{date}{end}" if date else f"{sign} {name}{end}"


def _counted(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{start + (end > start)},{end - start}"


def unified_diff(
    a: Any,
    b: Any,
    fromfile: str = "",
    tofile: str = "",
    fromfiledate: str = "",
    tofiledate: str = "",
    n: int = 3,
    lineterm: str = "\n",
) -> Iterator[str]:
    """Yield the lines of a unified diff."""
    hunks = _hunks(a, b, n, (fromfile, tofile, fromfiledate, tofiledate, lineterm))
    if hunks:
        yield from (_heading("---", fromfile, fromfiledate, lineterm), _heading("+++", tofile, tofiledate, lineterm))
    for hunk in hunks:
        yield f"@@ -{_counted(hunk[0][1], hunk[-1][2])} +{_counted(hunk[0][3], hunk[-1][4])} @@{lineterm}"
        for tag, a_start, a_end, b_start, b_end in hunk:
            yield from [(" " if tag == "equal" else "-") + line for line in a[a_start:a_end]]
            if tag != "equal":
                yield from ["+" + line for line in b[b_start:b_end]]


def context_diff(
    a: Any,
    b: Any,
    fromfile: str = "",
    tofile: str = "",
    fromfiledate: str = "",
    tofiledate: str = "",
    n: int = 3,
    lineterm: str = "\n",
) -> Iterator[str]:
    """Yield the lines of a context diff."""
    hunks = _hunks(a, b, n, (fromfile, tofile, fromfiledate, tofiledate, lineterm))
    if hunks:
        yield from (_heading("***", fromfile, fromfiledate, lineterm), _heading("---", tofile, tofiledate, lineterm))
    signs = {"insert": "+ ", "delete": "- ", "replace": "! ", "equal": "  "}
    for hunk in hunks:
        yield "*" * 15 + lineterm
        for lines, field, rule in ((a, 1, "*"), (b, 3, "-")):
            start, end = hunk[0][field], hunk[-1][field + 1]
            yield f"{rule * 3} {f'{start + 1},' if end - start > 1 else ''}{end} {rule * 4}{lineterm}"
            shown = [signs[step[0]] + line for step in hunk for line in lines[step[field] : step[field + 1]]]
            if any(line[0] != " " for line in shown):
                yield from shown


def diff_bytes(
    dfunc: Callable,
    a: Any,
    b: Any,
    fromfile: bytes = b"",
    tofile: bytes = b"",
    fromfiledate: bytes = b"",
    tofiledate: bytes = b"",
    n: int = 3,
    lineterm: bytes = b"\n",
) -> Iterator[bytes]:
    """Apply unified_diff or context_diff to lines of bytes in any encoding."""

    def texts(*items: Any) -> list[str]:
        for item in items:
            if not hasattr(item, "decode"):
                raise TypeError(f"all arguments must be bytes, not {type(item).__name__} ({item!r})")
        return [item.decode("ascii", "surrogateescape") for item in items]

    for line in dfunc(texts(*a), texts(*b), *texts(fromfile, tofile, fromfiledate, tofiledate), n, *texts(lineterm)):
        yield line.encode("ascii", "surrogateescape")
