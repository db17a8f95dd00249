"""What every policy has, and the default one, apart from email.policy so that they import cheaply."""

from __future__ import annotations

from abc import ABCMeta, abstractmethod

from ._text import has_raw_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Policy", "Compat32", "compat32"]


def split_field(lines: list[str]) -> tuple[str, str]:
    """Return the name and the value, still folded, of the header on these lines."""
    name, value = "".join(lines).split(":", 1)
    return name, value.lstrip(" \t\r\n").rstrip("\r\n")


class Policy(metaclass=ABCMeta):
    """Immutable settings, and the hooks through which headers enter and leave a message."""

    raise_on_defect = False
    linesep = "\n"
    cte_type = "8bit"
    max_line_length: Any = 78
    mangle_from_ = False
    message_factory: Any = None
    verify_generated_headers = True

    def __init__(self, **kw: Any) -> None:
        self.__configure(kw)

    def __configure(self, settings: dict) -> None:
        for name in settings:
            if not hasattr(self, name):
                raise TypeError(f"{name!r} is an invalid keyword argument for {type(self).__name__}")
        vars(self).update(settings)

    def clone(self, **kw: Any) -> Any:
        other = type(self).__new__(type(self))
        vars(other).update(vars(self))
        other.__configure(kw)
        return other

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"

    def __setattr__(self, name: str, value: Any) -> None:
        problem = f"attribute {name!r} is read-only" if hasattr(self, name) else f"has no attribute {name!r}"
        raise AttributeError(f"{type(self).__name__!r} object {problem}")

    def __add__(self, other: Policy) -> Any:
        return self.clone(**vars(other))

    def handle_defect(self, obj: Any, defect: Exception) -> None:
        if self.raise_on_defect:
            raise defect
        self.register_defect(obj, defect)

    def register_defect(self, obj: Any, defect: Exception) -> None:
        obj.defects.append(defect)

    def header_max_count(self, name: str) -> int | None:
        return None

    @abstractmethod
    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, Any]:
        """Return the name and value to store for lines that the parser read."""
        raise NotImplementedError

    @abstractmethod
    def header_store_parse(self, name: str, value: Any) -> tuple[str, Any]:
        """Return the name and value to store for a header that the program set."""
        raise NotImplementedError

    @abstractmethod
    def header_fetch_parse(self, name: str, value: Any) -> Any:
        """Return what the program gets for a stored value."""
        raise NotImplementedError

    @abstractmethod
    def fold(self, name: str, value: Any) -> str:
        """Return the lines of a stored header as text."""
        raise NotImplementedError

    @abstractmethod
    def fold_binary(self, name: str, value: Any) -> bytes:
        """Return the lines of a stored header as bytes."""
        raise NotImplementedError


class Compat32(Policy):
    """The default policy, under which headers are plain strings."""

    mangle_from_ = True

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, Any]:
        return split_field(sourcelines)

    def header_store_parse(self, name: str, value: Any) -> tuple[str, Any]:
        return name, value

    def header_fetch_parse(self, name: str, value: Any) -> Any:
        if not isinstance(value, str) or not has_raw_bytes(value):
            return value
        from .header import Header

        return Header(value, "unknown-8bit", header_name=name)

    def fold(self, name: str, value: Any) -> str:
        from .header import Header

        if isinstance(value, str):
            value = Header(value, "unknown-8bit" if has_raw_bytes(value) else None, header_name=name)
        text = "" if value is None else value.encode(linesep=self.linesep, maxlinelen=self.max_line_length or 0)
        return f"{name}: {text}{self.linesep}"

    def fold_binary(self, name: str, value: Any) -> bytes:
        verbatim = self.cte_type != "7bit" and isinstance(value, str) and has_raw_bytes(value)
        text = f"{name}: {value}{self.linesep}" if verbatim else Compat32.fold(self, name, value)
        return text.encode("ascii", "surrogateescape")


compat32 = Compat32()
