"""Properties, slots, named tuples, enums, dataclasses, datetime and decimal."""
from collections import namedtuple
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from enum import Enum
Point = namedtuple("Point", "x y")
class Kind(Enum):
    DEBIT = 1
    CREDIT = 2
@dataclass(order=True)
class Entry:
    day: int
    cents: int
    kind: Kind = field(compare=False)
    @property
    def signed(self):
        return -self.cents if self.kind is Kind.DEBIT else self.cents
    @classmethod
    def sample(cls, i):
        return cls(day=i * 31 % 365, cents=i * 7919 % 10000, kind=Kind.DEBIT if i % 3 else Kind.CREDIT)
class Node:
    __slots__ = "key", "left", "right"
    def __init__(self, key):
        self.key, self.left, self.right = key, None, None
def insert(node, key):
    if node is None:
        return Node(key)
    if key < node.key:
        node.left = insert(node.left, key)
    else:
        node.right = insert(node.right, key)
    return node
def main():
    entries = [Entry.sample(i) for i in range(60000)]
    balance = sum(e.signed for e in entries for _ in range(4)) + sorted(entries[:8000])[99].cents
    root = None
    for i in range(25000):
        root = insert(root, i * 2654435761 % 100003)
    at = Point(0, 0)
    for i in range(150000):
        at = Point(at.y + 1, at.x - i % 3) if isinstance(at, tuple) else None
    start = datetime(2020, 1, 1)
    weekends = sum((start + timedelta(hours=5 * i)).weekday() >= 5 for i in range(60000))
    tax = sum((Decimal(e.cents) / 100 * Decimal("0.19")).quantize(Decimal("0.01")) for e in entries[:3000])
    return balance, root.right.key, at, weekends, tax
print(main())
