"""Timing small pieces of code."""

from __future__ import annotations

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["Timer", "timeit", "repeat", "default_timer"]

default_number, default_repeat, default_timer = 1000000, 5, time.perf_counter


class Timer:
    def __init__(
        self, stmt: Any = "pass", setup: Any = "pass", timer: Callable = default_timer, globals: Any = None
    ) -> None:
        self.timer, self._callables, blocks = timer, (setup, stmt), []
        for name, code, margin in ("setup", setup, "\n "), ("stmt", stmt, "\n  "):
            if not isinstance(code, str) and not callable(code):
                raise ValueError(f"{name} is neither a string nor callable")
            source = code if isinstance(code, str) else f"_{name}()"
            compile(source, "<timeit-src>", "exec")  # Refuse what only a function or a loop allows.
            blocks.append(f"\n{source}\npass".replace("\n", margin))
        self.src = (
            f"def inner(_count, _timer, _setup, _stmt):{blocks[0]}\n _start = _timer()\n"
            f" for _ in range(_count):{blocks[1]}\n return _timer() - _start"
        )
        made = {}
        exec(compile(self.src, "<timeit-src>", "exec", dont_inherit=True), {} if globals is None else globals, made)
        self._inner = made["inner"]

    def timeit(self, number: int = default_number) -> float:
        return self._inner(number, self.timer, *self._callables)

    def repeat(self, repeat: int = default_repeat, number: int = default_number) -> list[float]:
        return [self.timeit(number) for _ in range(repeat)]

    def autorange(self, callback: Any = None) -> tuple[int, float]:
        """Try 1, 2, 5, 10, 20... runs until they take a fifth of a second."""
        step, taken = 0, 0.0
        while taken < 0.2:
            number, step = (1, 2, 5)[step % 3] * 10 ** (step // 3), step + 1
            taken = self.timeit(number)
            if callback:
                callback(number, taken)
        return number, taken

    def print_exc(self, file: Any = None) -> None:
        import traceback

        traceback.print_exc(file=file)


def timeit(
    stmt: Any = "pass",
    setup: Any = "pass",
    timer: Callable = default_timer,
    number: int = default_number,
    globals: Any = None,
) -> float:
    return Timer(stmt, setup, timer, globals).timeit(number)


def repeat(
    stmt: Any = "pass",
    setup: Any = "pass",
    timer: Callable = default_timer,
    repeat: int = default_repeat,
    number: int = default_number,
    globals: Any = None,
) -> list[float]:
    return Timer(stmt, setup, timer, globals).repeat(repeat, number)
