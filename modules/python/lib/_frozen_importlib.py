"""The description of a module. Each import of a file needs it, so it imports nothing."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ModuleSpec:
    def __init__(
        self, name: str, loader: Any, *, origin: Any = None, loader_state: Any = None, is_package: Any = None
    ) -> None:
        self.name, self.loader, self.origin, self.loader_state = name, loader, origin, loader_state
        self.submodule_search_locations: Any = [] if is_package else None
        self.cached, self.has_location = None, False

    @property
    def parent(self) -> str:
        return self.name.rpartition(".")[0] if self.submodule_search_locations is None else self.name

    def __eq__(self, other: Any) -> bool:
        return vars(self) == vars(other) if isinstance(other, ModuleSpec) else NotImplemented

    def __repr__(self) -> str:
        extras = [
            f", {name}={value!r}"
            for name in ("origin", "submodule_search_locations")
            if (value := getattr(self, name)) is not None
        ]
        return f"{type(self).__name__}(name={self.name!r}, loader={self.loader!r}{''.join(extras)})"
