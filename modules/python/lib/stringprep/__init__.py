"""The tables of RFC 3454, with which protocols prepare names and passwords for comparison."""

from __future__ import annotations

from bisect import bisect

from . import _tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def _membership(table: str) -> Callable[[str], bool]:
    edges: list[int] = []

    def contains(code: str) -> bool:
        if not edges:
            edges[:] = [int(word, 16) for word in _tables.EDGES[table].split()]
        return bisect(edges, ord(code)) % 2 == 1

    contains.__name__ = contains.__qualname__ = "in_table_" + table
    return contains


in_table_a1 = _membership("a1")
in_table_b1 = _membership("b1")
in_table_c11 = _membership("c11")
in_table_c12 = _membership("c12")
in_table_c11_c12 = _membership("c11_c12")
in_table_c21 = _membership("c21")
in_table_c22 = _membership("c22")
in_table_c21_c22 = _membership("c21_c22")
in_table_c3 = _membership("c3")
in_table_c4 = _membership("c4")
in_table_c5 = _membership("c5")
in_table_c6 = _membership("c6")
in_table_c7 = _membership("c7")
in_table_c8 = _membership("c8")
in_table_c9 = _membership("c9")
in_table_d1 = _membership("d1")
in_table_d2 = _membership("d2")


def _mapping(table: str) -> dict[int, str]:
    rows = [[int(word, 16) for word in row.split(",")] for row in table.split()]
    return {row[0]: "".join(map(chr, row[1:])) for row in rows}


_B2, _B3 = _mapping(_tables.B2), _mapping(_tables.B3)


def map_table_b2(a: str) -> str:
    """Fold the case of a character, for text that is then normalized to NFKC."""
    return _B2.get(ord(a)) or map_table_b3(a)


def map_table_b3(code: str) -> str:
    """Fold the case of a character, for text that is not normalized."""
    return _B3.get(ord(code)) or code.lower()
