"""Instances, dataclasses, inheritance, match, exceptions and with."""
from dataclasses import dataclass
@dataclass
class Num:
    value: int
    def size(self):
        return 1
@dataclass
class Add:
    left: object
    right: object
    def size(self):
        return self.left.size() + self.right.size()
class Account:
    def __init__(self, balance):
        self.balance, self.log = balance, 0
    def __sub__(self, amount):
        return Account(self.balance - amount)
    def take(self, amount):
        if amount > self.balance:
            raise ValueError(amount)
        return self - amount
    def __enter__(self):
        return self
    def __exit__(self, *error):
        self.log += 1
class Checked(Account):
    def take(self, amount):
        return super().take(amount + 1)
def build(depth):
    return Add(build(depth - 1), build(depth - 1)) if depth else Num(1)
def value(node):
    match node:
        case Num(v):
            return v
        case Add(a, b):
            return value(a) + value(b)
def spend(n):
    account, failures = Checked(80), 0
    for i in range(n):
        try:
            with account:
                account.take(i % 100)
        except ValueError:
            failures += 1
    return failures
print(value(build(16)), sum(build(12).size() for _ in range(30)), spend(250000))
