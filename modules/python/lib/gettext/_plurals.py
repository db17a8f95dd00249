"""The C expression in a catalog's Plural-Forms, which chooses a form for a number n."""

from __future__ import annotations

import operator
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Rule = Callable[[int], int]

_LONGEST = 1000
# From the loosest binding to the tightest.
_LEVELS: list[dict[str, Callable]] = [
    {"||": lambda a, b: bool(a or b)},
    {"&&": lambda a, b: bool(a and b)},
    {"==": operator.eq, "!=": operator.ne},
    {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": operator.floordiv, "%": operator.mod},
]


def _combine(apply: Callable, left: Rule, right: Rule) -> Rule:
    return lambda n: apply(left(n), right(n))


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens = ["", *reversed(re.findall(r"\w+|[=!<>]=|&&|\|\||\S", text))]

    def expect(self, wanted: str) -> None:
        if self._tokens[-1] != wanted:
            raise self._unexpected()
        self._tokens.pop()

    def _unexpected(self) -> ValueError:
        token = self._tokens[-1]
        return ValueError(f"unexpected token in plural form: {token}" if token else "unexpected end of plural form")

    def choice(self) -> Rule:
        test = self._binary(0)
        if self._tokens[-1] != "?":
            return test
        self.expect("?")
        yes = self.choice()
        self.expect(":")
        no = self.choice()
        return lambda n: yes(n) if test(n) else no(n)

    def _binary(self, level: int) -> Rule:
        if level == len(_LEVELS):
            return self._operand()
        rule = self._binary(level + 1)
        while self._tokens[-1] in _LEVELS[level]:
            rule = _combine(_LEVELS[level][self._tokens.pop()], rule, self._binary(level + 1))
        return rule

    def _operand(self) -> Rule:
        if self._tokens[-1] not in ("n", "!", "(") and not self._tokens[-1].isdecimal():
            raise self._unexpected()
        match token := self._tokens.pop():
            case "n":
                return lambda n: n
            case "!":
                negated = self._operand()
                return lambda n: not negated(n)
            case "(":
                inner = self.choice()
                self.expect(")")
                return inner
        return lambda n: int(token)


def parse(text: str) -> Rule:
    if len(text) > _LONGEST:
        raise ValueError("plural form expression is too long")
    parser = _Parser(text)
    rule = parser.choice()
    parser.expect("")
    return lambda n: int(rule(n))
