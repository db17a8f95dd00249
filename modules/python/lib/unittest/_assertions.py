"""The assert methods of TestCase."""

from __future__ import annotations

from ._expectations import _AssertLogsContext, _AssertNotWarnsContext, _AssertRaisesContext, _AssertWarnsContext
from .util import safe_repr, unequal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, NoReturn

__unittest = True


def _pretty_diff(first: Any, second: Any) -> str:
    from difflib import ndiff
    from pprint import pformat

    return "\n" + "\n".join(ndiff(pformat(first).splitlines(), pformat(second).splitlines()))


def _sequence_report(first: Any, second: Any, noun: str, strict: bool) -> str | None:
    """Say how two sequences differ, or return None if they hold equal items."""
    for which, each in (("First", first), ("Second", second)):
        if not hasattr(each, "__len__"):
            return f"{which} {noun} has no length.    Non-sequence?"
    if first == second:
        return None
    shorter, extra = min(len(first), len(second)), len(first) - len(second)
    at = next((at for at in range(shorter) if first[at] != second[at]), None)
    if at is None and not extra and not strict and type(first) is not type(second):
        return None
    text = f"{noun.capitalize()}s differ: {unequal(first, second)}\n"
    if at is not None:
        pair = unequal(first[at], second[at])
        text += f"\nFirst differing element {at}:\n" + (
            f"{first[at]!r}\n{second[at]!r}\n" if "chars]" not in pair else pair.replace(" != ", "\n", 1) + "\n"
        )
    if extra:
        which, longer = ("First", first) if extra > 0 else ("Second", second)
        text += (
            f"\n{which} {noun} contains {abs(extra)} additional elements.\n"
            f"First extra element {shorter}:\n{safe_repr(longer[shorter])}\n"
        )
    return text


def _tally(first: Iterable, second: Iterable) -> list[list]:
    """List [count in first, count in second, item] for each distinct item, hashable or not."""
    sides = list(first), list(second)
    rows: dict = {}
    try:
        keys: Any = [[(hash(item), item) for item in side] for side in sides]
    except TypeError:
        every = sides[0] + sides[1]
        keys = [[every.index(item) for item in side] for side in sides]
    for column in (0, 1):
        for key, item in zip(keys[column], sides[column]):
            rows.setdefault(key, [0, 0, item])[column] += 1
    return list(rows.values())


class Assertions:
    failureException: type[BaseException] = AssertionError
    longMessage = True
    maxDiff: int | None = 640
    _diffThreshold = 1 << 16
    _comparers: dict = {
        dict: "assertDictEqual",
        list: "assertListEqual",
        tuple: "assertTupleEqual",
        set: "assertSetEqual",
        frozenset: "assertSetEqual",
        str: "assertMultiLineEqual",
    }

    def addTypeEqualityFunc(self, typeobj: type, function: Callable) -> None:
        """Have assertEqual use function for two values of exactly this class."""
        self._comparers = self._comparers | {typeobj: function}

    def fail(self, msg: Any = None) -> NoReturn:
        raise self.failureException(msg)

    def _formatMessage(self, msg: Any, standardMsg: str) -> Any:
        if self.longMessage:
            return standardMsg if msg is None else f"{standardMsg} : {msg}"
        return msg or standardMsg

    def _truncateMessage(self, message: str, diff: str) -> str:
        too_long = self.maxDiff is not None and len(diff) > self.maxDiff
        return message + (
            f"\nDiff is {len(diff)} characters long. Set self.maxDiff to None to see it." if too_long else diff
        )

    def _complain(self, msg: Any, text: str) -> NoReturn:
        self.fail(self._formatMessage(msg, text))

    def _require(self, holds: Any, msg: Any, template: str, *values: Any) -> None:
        if not holds:
            self._complain(msg, template.format(*map(safe_repr, values)))

    def assertTrue(self, expr: Any, msg: Any = None) -> None:
        self._require(expr, msg, "{} is not true", expr)

    def assertFalse(self, expr: Any, msg: Any = None) -> None:
        self._require(not expr, msg, "{} is not false", expr)

    def assertEqual(self, first: Any, second: Any, msg: Any = None) -> None:
        comparer = self._comparers.get(type(first)) if type(first) is type(second) else None
        if comparer is not None:
            (getattr(self, comparer) if isinstance(comparer, str) else comparer)(first, second, msg=msg)
        elif not first == second:
            self._complain(msg, unequal(first, second))

    def assertNotEqual(self, first: Any, second: Any, msg: Any = None) -> None:
        self._require(first != second, msg, "{} == {}", first, second)

    def assertIs(self, expr1: Any, expr2: Any, msg: Any = None) -> None:
        self._require(expr1 is expr2, msg, "{} is not {}", expr1, expr2)

    def assertIsNot(self, expr1: Any, expr2: Any, msg: Any = None) -> None:
        self._require(expr1 is not expr2, msg, "unexpectedly identical: {}", expr1)

    def assertIsNone(self, obj: Any, msg: Any = None) -> None:
        self._require(obj is None, msg, "{} is not None", obj)

    def assertIsNotNone(self, obj: Any, msg: Any = None) -> None:
        self._require(obj is not None, msg, "unexpectedly None")

    def assertIn(self, member: Any, container: Any, msg: Any = None) -> None:
        self._require(member in container, msg, "{} not found in {}", member, container)

    def assertNotIn(self, member: Any, container: Any, msg: Any = None) -> None:
        self._require(member not in container, msg, "{} unexpectedly found in {}", member, container)

    def assertIsInstance(self, obj: Any, cls: Any, msg: Any = None) -> None:
        self._require(isinstance(obj, cls), msg, "{} is not an instance of {}", obj, cls)

    def assertNotIsInstance(self, obj: Any, cls: Any, msg: Any = None) -> None:
        self._require(not isinstance(obj, cls), msg, "{} is an instance of {}", obj, cls)

    def assertLess(self, a: Any, b: Any, msg: Any = None) -> None:
        self._require(a < b, msg, "{} not less than {}", a, b)

    def assertLessEqual(self, a: Any, b: Any, msg: Any = None) -> None:
        self._require(a <= b, msg, "{} not less than or equal to {}", a, b)

    def assertGreater(self, a: Any, b: Any, msg: Any = None) -> None:
        self._require(a > b, msg, "{} not greater than {}", a, b)

    def assertGreaterEqual(self, a: Any, b: Any, msg: Any = None) -> None:
        self._require(a >= b, msg, "{} not greater than or equal to {}", a, b)

    def _nearness(self, first: Any, second: Any, places: Any, delta: Any) -> tuple:
        if places is not None and delta is not None:
            raise TypeError("specify delta or places not both")
        gap, places = abs(first - second), 7 if places is None else places
        if delta is None:
            return round(gap, places) == 0, f"within {places!r} places", f" ({safe_repr(gap)} difference)"
        return gap <= delta, f"within {safe_repr(delta)} delta", f" ({safe_repr(gap)} difference)"

    def assertAlmostEqual(
        self, first: Any, second: Any, places: Any = None, msg: Any = None, delta: Any = None
    ) -> None:
        if not first == second:
            near, bound, gap = self._nearness(first, second, places, delta)
            if not near:
                self._complain(msg, f"{safe_repr(first)} != {safe_repr(second)} {bound}{gap}")

    def assertNotAlmostEqual(
        self, first: Any, second: Any, places: Any = None, msg: Any = None, delta: Any = None
    ) -> None:
        near, bound, gap = self._nearness(first, second, places, delta)
        if near or first == second:
            self._complain(msg, f"{safe_repr(first)} == {safe_repr(second)} {bound}{'' if delta is None else gap}")

    def assertSequenceEqual(self, seq1: Any, seq2: Any, msg: Any = None, seq_type: Any = None) -> None:
        for which, each in (("First", seq1), ("Second", seq2)) if seq_type else ():
            if not isinstance(each, seq_type):
                self.fail(f"{which} sequence is not a {seq_type.__name__}: {safe_repr(each)}")
        if report := _sequence_report(seq1, seq2, seq_type.__name__ if seq_type else "sequence", bool(seq_type)):
            self._complain(msg, self._truncateMessage(report, _pretty_diff(seq1, seq2)))

    def assertListEqual(self, list1: Any, list2: Any, msg: Any = None) -> None:
        self.assertSequenceEqual(list1, list2, msg, list)

    def assertTupleEqual(self, tuple1: Any, tuple2: Any, msg: Any = None) -> None:
        self.assertSequenceEqual(tuple1, tuple2, msg, tuple)

    def assertSetEqual(self, set1: Any, set2: Any, msg: Any = None) -> None:
        lines = []
        for which, other, left, right in (("first", "second", set1, set2), ("second", "first", set2, set1)):
            try:
                only = left.difference(right)
            except TypeError as error:
                self.fail(f"invalid type when attempting set difference: {error}")
            except AttributeError as error:
                self.fail(f"{which} argument does not support set difference: {error}")
            if only:
                lines += [f"Items in the {which} set but not the {other}:", *map(repr, only)]
        if lines:
            self._complain(msg, "\n".join(lines))

    def assertDictEqual(self, d1: Any, d2: Any, msg: Any = None) -> None:
        for which, each in (("First", d1), ("Second", d2)):
            self.assertIsInstance(each, dict, f"{which} argument is not a dictionary")
        if d1 != d2:
            self._complain(msg, self._truncateMessage(unequal(d1, d2), _pretty_diff(d1, d2)))

    def assertCountEqual(self, first: Any, second: Any, msg: Any = None) -> None:
        """Check that two iterables hold the same items, in any order."""
        if lines := [f"First has {a}, Second has {b}:  {item!r}" for a, b, item in _tally(first, second) if a != b]:
            self._complain(msg, self._truncateMessage("Element counts were not equal:\n", "\n".join(lines)))

    def assertMultiLineEqual(self, first: Any, second: Any, msg: Any = None) -> None:
        for which, each in (("First", first), ("Second", second)):
            self.assertIsInstance(each, str, f"{which} argument is not a string")
        if first == second:
            return
        from difflib import ndiff

        if max(len(first), len(second)) > self._diffThreshold:
            self._complain(msg, unequal(first, second))
        ending = "\n" if any(text and text[-1] != "\n" for text in (first, second)) else ""
        sides = [(text and text + ending).splitlines(True) for text in (first, second)]
        self._complain(msg, self._truncateMessage(unequal(first, second), "\n" + "".join(ndiff(*sides))))

    def assertRegex(self, text: Any, expected_regex: Any, msg: Any = None) -> None:
        import re

        if not expected_regex:
            raise AssertionError("expected_regex must not be empty.")
        pattern = re.compile(expected_regex)
        self._require(pattern.search(text), msg, "Regex didn't match: {} not found in {}", pattern.pattern, text)

    def assertNotRegex(self, text: Any, unexpected_regex: Any, msg: Any = None) -> None:
        import re

        if found := re.search(unexpected_regex, text):
            self._complain(msg, f"Regex matched: {found[0]!r} matches {found.re.pattern!r} in {text!r}")

    def assertRaises(self, expected_exception: Any, *args: Any, **kwargs: Any) -> Any:
        return _AssertRaisesContext(expected_exception, self).handle("assertRaises", args, kwargs)

    def assertRaisesRegex(self, expected_exception: Any, expected_regex: Any, *args: Any, **kwargs: Any) -> Any:
        return _AssertRaisesContext(expected_exception, self, expected_regex).handle("assertRaisesRegex", args, kwargs)

    def assertWarns(self, expected_warning: Any, *args: Any, **kwargs: Any) -> Any:
        return _AssertWarnsContext(expected_warning, self).handle("assertWarns", args, kwargs)

    def assertWarnsRegex(self, expected_warning: Any, expected_regex: Any, *args: Any, **kwargs: Any) -> Any:
        return _AssertWarnsContext(expected_warning, self, expected_regex).handle("assertWarnsRegex", args, kwargs)

    def _assertNotWarns(self, expected_warning: Any, *args: Any, **kwargs: Any) -> Any:
        return _AssertNotWarnsContext(expected_warning, self).handle("_assertNotWarns", args, kwargs)

    def assertLogs(self, logger: Any = None, level: Any = None) -> Any:
        return _AssertLogsContext(self, logger, level, True)

    def assertNoLogs(self, logger: Any = None, level: Any = None) -> Any:
        return _AssertLogsContext(self, logger, level, False)
