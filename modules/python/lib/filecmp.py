"""Compare files and folders."""

from __future__ import annotations

import os
import stat
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = ["clear_cache", "cmp", "dircmp", "cmpfiles", "DEFAULT_IGNORES"]

BUFSIZE = 8192
DEFAULT_IGNORES = "RCS CVS tags .git .hg .bzr _darcs __pycache__".split()

_MAX_KNOWN = 100
_known: dict[tuple, bool] = {}


def clear_cache() -> None:
    """Forget the results of earlier comparisons."""
    _known.clear()


def cmp(f1: Any, f2: Any, shallow: bool = True) -> bool:
    """Tell whether two files are alike. If shallow, the same size and time of change are enough."""
    left, right = os.stat(f1), os.stat(f2)
    if not (stat.S_ISREG(left.st_mode) and stat.S_ISREG(right.st_mode)) or left.st_size != right.st_size:
        return False
    if shallow and left.st_mtime == right.st_mtime:
        return True
    key = f1, f2, left.st_size, left.st_mtime, right.st_mtime
    if (same := _known.get(key)) is None:
        if len(_known) > _MAX_KNOWN:
            clear_cache()
        same = _known[key] = _same_bytes(f1, f2)
    return same


def _same_bytes(f1: Any, f2: Any) -> bool:
    with open(f1, "rb") as left, open(f2, "rb") as right:
        while (block := left.read(BUFSIZE)) == right.read(BUFSIZE):
            if not block:
                return True
    return False


def cmpfiles(a: Any, b: Any, common: Iterable, shallow: bool = True) -> tuple[list, list, list]:
    """Return the names whose files in two folders match, those that differ, and those that cannot be compared."""
    same, different, failed = [], [], []
    for name in common:
        try:
            (same if cmp(os.path.join(a, name), os.path.join(b, name), shallow) else different).append(name)
        except (OSError, ValueError):
            failed.append(name)
    return same, different, failed


class dircmp:
    """A comparison of two folders. Each list of names is worked out when it is first read."""

    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[arg-type]

    def __init__(self, a: Any, b: Any, ignore: Any = None, hide: Any = None, *, shallow: bool = True) -> None:
        self.left, self.right, self.shallow = a, b, shallow
        self.ignore = DEFAULT_IGNORES if ignore is None else ignore
        self.hide = [os.curdir, os.pardir] if hide is None else hide

    def phase0(self) -> None:
        skipped = {*self.hide, *self.ignore}
        self.left_list, self.right_list = (sorted(set(os.listdir(side)) - skipped) for side in (self.left, self.right))

    def phase1(self) -> None:
        left, right = set(self.left_list), set(self.right_list)
        self.common = [name for name in self.left_list if name in right]
        self.left_only = [name for name in self.left_list if name not in right]
        self.right_only = [name for name in self.right_list if name not in left]

    def _pair(self, name: Any) -> tuple[Any, Any]:
        return os.path.join(self.left, name), os.path.join(self.right, name)

    def phase2(self) -> None:
        self.common_dirs, self.common_files, self.common_funny = [], [], []
        lists = {(stat.S_IFDIR,) * 2: self.common_dirs, (stat.S_IFREG,) * 2: self.common_files}
        for name in self.common:
            try:
                kinds = tuple(stat.S_IFMT(os.stat(path).st_mode) for path in self._pair(name))
            except (OSError, ValueError):
                kinds = ()
            lists.get(kinds, self.common_funny).append(name)  # type: ignore[arg-type]

    def phase3(self) -> None:
        found = cmpfiles(self.left, self.right, self.common_files, self.shallow)
        self.same_files, self.diff_files, self.funny_files = found

    def phase4(self) -> None:
        self.subdirs = {
            name: type(self)(*self._pair(name), self.ignore, self.hide, shallow=self.shallow)
            for name in self.common_dirs
        }

    def phase4_closure(self) -> None:
        self.phase4()
        for inner in self.subdirs.values():
            inner.phase4_closure()

    methodmap = {
        name: phase
        for phase, names in [
            (phase0, "left_list right_list"),
            (phase1, "common left_only right_only"),
            (phase2, "common_dirs common_files common_funny"),
            (phase3, "same_files diff_files funny_files"),
            (phase4, "subdirs"),
        ]
        for name in names.split()
    }

    def __getattr__(self, attr: str) -> Any:
        if (phase := self.methodmap.get(attr)) is None:
            raise AttributeError(attr)
        phase(self)
        return vars(self)[attr]

    def report(self) -> None:
        """Print how the two folders differ."""
        print("diff", self.left, self.right)
        for title, names in [
            (f"Only in {self.left}", self.left_only),
            (f"Only in {self.right}", self.right_only),
            ("Identical files", self.same_files),
            ("Differing files", self.diff_files),
            ("Trouble with common files", self.funny_files),
            ("Common subdirectories", self.common_dirs),
            ("Common funny cases", self.common_funny),
        ]:
            if names:
                print(title, ":", sorted(names))

    def _report_with(self, method: str) -> None:
        self.report()
        for inner in self.subdirs.values():
            print()
            getattr(inner, method)()

    def report_partial_closure(self) -> None:
        """Report on the folders, and on those directly in both."""
        self._report_with("report")

    def report_full_closure(self) -> None:
        """Report on the folders, and on all those in both."""
        self._report_with("report_full_closure")
