"""Pools of workers. One of threads works, and one of processes cannot be made."""

from __future__ import annotations

import itertools
import queue
import threading
from collections import deque
from functools import partial
from multiprocessing.context import TimeoutError
from types import GenericAlias

import _refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

__all__ = ["Pool", "ThreadPool"]

INIT, RUN, CLOSE, TERMINATE = "INIT", "RUN", "CLOSE", "TERMINATE"
_DEFAULT_WORKERS = 8  # CPython has one for each processor. Threads here only overlap their waits.


class ApplyResult:
    """The outcome of one call."""

    def __init__(self, callback: Callable | None, error_callback: Callable | None) -> None:
        self._callbacks = {True: callback, False: error_callback}
        self._done = threading.Event()

    def ready(self) -> bool:
        return self._done.is_set()

    def successful(self) -> bool:
        if not self.ready():
            raise ValueError(f"{self!r} not ready")
        return self._success

    def wait(self, timeout: float | None = None) -> None:
        self._done.wait(timeout)

    def get(self, timeout: float | None = None) -> Any:
        if not self._done.wait(timeout):
            raise TimeoutError
        if not self._success:
            raise self._value
        return self._value

    def _settle(self, success: bool, value: Any) -> None:
        self._success, self._value = success, value
        try:
            if callback := self._callbacks[success]:
                callback(value)
        finally:
            self._done.set()


class MapResult(ApplyResult):
    """The values of several chunks of calls, or the first failure, once all have ended."""

    def __init__(self, chunks: int, callback: Callable | None, error_callback: Callable | None) -> None:
        super().__init__(callback, error_callback)
        self._chunks = chunks
        self._outcomes: dict[int, tuple[bool, Any]] = {}
        if not chunks:
            self._success, self._value = True, []
            self._done.set()

    def _deliver(self, place: int, success: bool, value: Any) -> None:
        self._outcomes[place] = success, value
        if len(self._outcomes) < self._chunks:
            return
        if errors := [error for fine, error in self._outcomes.values() if not fine]:
            self._settle(False, errors[0])
        else:
            self._settle(True, [item for index in range(self._chunks) for item in self._outcomes[index][1]])


class IMapIterator:
    """The outcomes of calls, in the order of their arguments."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._outcomes: dict[int, tuple[bool, Any]] = {}
        self._taken = 0
        self._length: int | None = None

    def __iter__(self) -> IMapIterator:
        return self

    def next(self, timeout: float | None = None) -> Any:
        with self._changed:
            if not self._changed.wait_for(
                lambda: self._taken in self._outcomes or self._taken == self._length, timeout
            ):
                raise TimeoutError
            if self._taken == self._length:
                raise StopIteration
            success, value = self._outcomes.pop(self._taken)
            self._taken += 1
        if not success:
            raise value
        return value

    __next__ = next

    def _deliver(self, place: int, success: bool, value: Any) -> None:
        with self._changed:
            self._outcomes[place] = success, value
            self._changed.notify_all()

    def _end(self, length: int) -> None:
        with self._changed:
            self._length = length
            self._changed.notify_all()


class IMapUnorderedIterator(IMapIterator):
    """The outcomes of calls, as they end."""

    def _deliver(self, place: int, success: bool, value: Any) -> None:
        with self._changed:
            super()._deliver(self._taken + len(self._outcomes), success, value)


def _each(mapper: Callable, function: Callable, chunk: tuple) -> list:
    return list(mapper(function, chunk))


def _lazy_jobs(results: IMapIterator, function: Callable, items: Iterable) -> Iterator[tuple]:
    """Yield a job for each item. A failure of the iterable is the last outcome."""
    count = 0
    try:
        for item in items:
            yield partial(function, item), partial(results._deliver, count)
            count += 1
    except Exception as error:
        results._deliver(count, False, error)
        count += 1
    results._end(count)


class Pool:
    """Hands jobs to workers. A job is a call, and a function that is told its outcome."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        _refusals.refuse("multiprocessing.pool.Pool", _refusals.PROCESSES)

    def _start(self, size: int, initializer: Callable | None, initargs: Iterable) -> None:
        self._processes, self._state = size, RUN
        self._sources: deque[Iterator] = deque()
        self._wakeups: queue.SimpleQueue = queue.SimpleQueue()
        self._drawing = threading.Lock()
        self._pool = [
            threading.Thread(target=self._work, args=(initializer, initargs), daemon=True) for _ in range(size)
        ]
        try:
            for worker in self._pool:
                worker.start()
        except RuntimeError:
            self.terminate()
            raise

    def _draw(self) -> tuple | None:
        """Return the next job, or None if the pool has no more. One worker at a time waits for it."""
        with self._drawing:
            while self._state != TERMINATE:
                if self._sources:
                    if job := next(self._sources[0], None):
                        return job
                    self._sources.popleft()
                elif self._state == RUN:
                    self._wakeups.get()
                else:
                    break
        return None

    def _work(self, initializer: Callable | None, initargs: Iterable) -> None:
        if initializer is not None:
            initializer(*initargs)
        for call, report in iter(self._draw, None):
            try:
                outcome = True, call()
            except Exception as error:
                outcome = False, error
            if self._state != TERMINATE:
                report(*outcome)
            del call, report, outcome

    def _check_running(self) -> None:
        if self._state != RUN:
            raise ValueError("Pool not running")

    def _submit(self, jobs: Iterable) -> None:
        self._check_running()
        self._sources.append(iter(jobs))
        self._wake()

    def _wake(self) -> None:
        if self._wakeups.empty():
            self._wakeups.put(None)

    def _map(
        self, mapper: Callable, function: Callable, iterable: Iterable, size: int | None, *callbacks: Any
    ) -> MapResult:
        self._check_running()
        items = list(iterable)
        size = size or len(items[:: 4 * self._processes]) or 1
        chunks = list(itertools.batched(items, size, strict=False))
        result = MapResult(len(chunks), *callbacks)
        self._submit(
            (partial(_each, mapper, function, chunk), partial(result._deliver, i)) for i, chunk in enumerate(chunks)
        )
        return result

    def _imap(self, results: IMapIterator, function: Callable, iterable: Iterable, size: int) -> Iterator:
        if size < 1:
            raise ValueError(f"Chunksize must be 1+, not {size}")
        if size == 1:
            self._submit(_lazy_jobs(results, function, iterable))
            return results
        chunks = self._imap(results, partial(_each, map, function), itertools.batched(iterable, size, strict=False), 1)
        return (item for chunk in chunks for item in chunk)

    def apply(self, func: Callable, args: Iterable = (), kwds: Any = ()) -> Any:
        return self.apply_async(func, args, kwds).get()

    def apply_async(
        self, func: Callable, args: Iterable = (), kwds: Any = (), callback: Any = None, error_callback: Any = None
    ) -> ApplyResult:
        result = ApplyResult(callback, error_callback)
        self._submit([(lambda: func(*args, **dict(kwds)), result._settle)])
        return result

    def map(self, func: Callable, iterable: Iterable, chunksize: int | None = None) -> list:
        return self.map_async(func, iterable, chunksize).get()

    def map_async(
        self,
        func: Callable,
        iterable: Iterable,
        chunksize: int | None = None,
        callback: Any = None,
        error_callback: Any = None,
    ) -> MapResult:
        return self._map(map, func, iterable, chunksize, callback, error_callback)

    def starmap(self, func: Callable, iterable: Iterable, chunksize: int | None = None) -> list:
        return self.starmap_async(func, iterable, chunksize).get()

    def starmap_async(
        self,
        func: Callable,
        iterable: Iterable,
        chunksize: int | None = None,
        callback: Any = None,
        error_callback: Any = None,
    ) -> MapResult:
        return self._map(itertools.starmap, func, iterable, chunksize, callback, error_callback)

    def imap(self, func: Callable, iterable: Iterable, chunksize: int = 1) -> Iterator:
        return self._imap(IMapIterator(), func, iterable, chunksize)

    def imap_unordered(self, func: Callable, iterable: Iterable, chunksize: int = 1) -> Iterator:
        return self._imap(IMapUnorderedIterator(), func, iterable, chunksize)

    def close(self) -> None:
        if self._state == RUN:
            self._state = CLOSE
            self._wake()

    def terminate(self) -> None:
        self._state = TERMINATE
        self._wake()

    def join(self) -> None:
        if self._state == RUN:
            raise ValueError("Pool is still running")
        for worker in self._pool:
            worker.join()

    def __enter__(self) -> Pool:
        self._check_running()
        return self

    def __exit__(self, *error: Any) -> None:
        self.terminate()

    def __reduce__(self) -> Any:
        raise NotImplementedError("pool objects cannot be passed between processes or pickled")

    def __repr__(self) -> str:
        return f"<{type(self).__module__}.{type(self).__qualname__} state={self._state} pool_size={len(self._pool)}>"


class ThreadPool(Pool):
    def __init__(self, processes: int | None = None, initializer: Any = None, initargs: Iterable = ()) -> None:
        if processes is not None and processes < 1:
            raise ValueError("Number of processes must be at least 1")
        if initializer is not None and not callable(initializer):
            raise TypeError("initializer must be a callable")
        self._start(processes or _DEFAULT_WORKERS, initializer, initargs)


AsyncResult = ApplyResult
ApplyResult.__class_getitem__ = classmethod(GenericAlias)
