"""Topological sorting."""

from __future__ import annotations

from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["TopologicalSorter", "CycleError"]


class CycleError(ValueError):
    """The graph has a cycle, which is the second argument."""


class TopologicalSorter:
    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[arg-type]

    def __init__(self, graph: Any = None) -> None:
        self._followers: dict[Any, list] = {}
        self._waiting: dict[Any, int] = {}  # How many unfinished predecessors each node has.
        self._ready: list | None = None
        self._running, self._finished = set(), set()
        for node, predecessors in () if graph is None else graph.items():
            self.add(node, *predecessors)

    def add(self, node: Any, *predecessors: Any) -> None:
        if self._ready is not None:
            raise ValueError("Nodes cannot be added after a call to prepare()")
        self._followers.setdefault(node, [])
        self._waiting[node] = self._waiting.get(node, 0) + len(predecessors)
        for earlier in predecessors:
            self._followers.setdefault(earlier, []).append(node)

    def prepare(self) -> None:
        if self._ready is not None:
            raise ValueError("cannot prepare() more than once")
        self._ready = [node for node in self._followers if not self._waiting.get(node)]
        cleared, path, branches = set(), {}, [iter(self._followers)]
        while branches:
            for node in branches[-1]:
                if node in path:
                    raise CycleError("nodes are in a cycle", [*path, node][path[node] :])
                if node not in cleared:
                    path[node] = len(path)
                    branches.append(iter(self._followers[node]))
                    break
            else:
                branches.pop()
                if path:
                    cleared.add(path.popitem()[0])

    def _prepared(self) -> list:
        if self._ready is None:
            raise ValueError("prepare() must be called first")
        return self._ready

    def get_ready(self) -> tuple:
        nodes, self._ready = tuple(self._prepared()), []
        self._running.update(nodes)
        return nodes

    def is_active(self) -> bool:
        return bool(self._prepared() or self._running)

    def __bool__(self) -> bool:
        return self.is_active()

    def done(self, *nodes: Any) -> None:
        ready = self._prepared()
        for node in nodes:
            if node not in self._followers:
                raise ValueError(f"node {node!r} was not added using add()")
            if node not in self._running:
                why = "already marked done" if node in self._finished else "not passed out (still not ready)"
                raise ValueError(f"node {node!r} was {why}")
            self._running.remove(node)
            self._finished.add(node)
            for later in self._followers[node]:
                self._waiting[later] -= 1
                if not self._waiting[later]:
                    ready.append(later)

    def static_order(self) -> Iterator:
        self.prepare()
        while nodes := self.get_ready():
            yield from nodes
            self.done(*nodes)
