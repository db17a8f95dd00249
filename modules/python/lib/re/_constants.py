"""The names in the trees of patterns, where packages look for them."""

from re import error as error


class _Named(int):
    name: str

    def __repr__(self) -> str:
        return self.name


def _define(prefix: str, entries: str) -> None:
    for entry in entries.split():
        name, value = entry.split("=")
        constant = globals()[prefix + name] = _Named(value)
        constant.name = prefix + name


_define("", "FAILURE=0 ANY=2 ASSERT=4 ASSERT_NOT=5 AT=6 BRANCH=7 CATEGORY=8 GROUPREF=11 GROUPREF_EXISTS=12 IN=13")
_define("", "LITERAL=16 NOT_LITERAL=20 NEGATE=21 RANGE=22 SUBPATTERN=25 ATOMIC_GROUP=27 POSSESSIVE_REPEAT=28")
_define("", "MIN_REPEAT=43 MAX_REPEAT=44 MAXREPEAT=4294967295")
_define("AT_", "BEGINNING=0 BEGINNING_STRING=2 BOUNDARY=3 NON_BOUNDARY=4 END=5 END_STRING=7")
_define("CATEGORY_", "DIGIT=0 NOT_DIGIT=1 SPACE=2 NOT_SPACE=3 WORD=4 NOT_WORD=5")
