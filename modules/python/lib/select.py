"""Waiting for descriptors, which the sandbox cannot do. A wait for none is a sleep."""

from __future__ import annotations

import time

import _refusals
from _constants import select as _facts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

globals().update(_facts.NUMBERS, **_refusals.functions(__name__, _refusals.NATIVE, "poll"))
error = OSError


def select(rlist: Iterable, wlist: Iterable, xlist: Iterable, timeout: Any = None, /) -> tuple:
    if timeout is None or [*rlist, *wlist, *xlist]:
        _refusals.refuse("select.select", _refusals.NATIVE)
    if timeout < 0:
        raise ValueError("timeout must be non-negative")
    time.sleep(timeout)
    return [], [], []
