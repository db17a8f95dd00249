"""Policies: the settings and hooks that govern parsing and writing."""

from __future__ import annotations

from ._policybase import Compat32, Policy, compat32, split_field
from ._text import has_raw_bytes, with_newlines
from .contentmanager import raw_data_manager
from .headerregistry import HeaderRegistry
from .message import EmailMessage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Compat32", "compat32", "Policy", "EmailPolicy", "default", "strict", "SMTP", "HTTP"]


class EmailPolicy(Policy):
    """The policy under which headers are parsed into objects, and folded by their grammar."""

    message_factory = EmailMessage
    utf8 = False
    refold_source = "long"
    header_factory = HeaderRegistry()
    content_manager = raw_data_manager

    def __init__(self, **kw: Any) -> None:
        super().__init__(**(kw if "header_factory" in kw else {"header_factory": HeaderRegistry(), **kw}))

    def header_max_count(self, name: str) -> int | None:
        return self.header_factory[name].max_count

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, Any]:
        return split_field(sourcelines)

    def header_store_parse(self, name: str, value: Any) -> tuple[str, Any]:
        if hasattr(value, "name") and value.name.lower() == name.lower():
            return name, value
        if isinstance(value, str) and len(value.splitlines()) > 1:
            raise ValueError("Header values may not contain linefeed or carriage return characters")
        return name, self.header_factory(name, value)

    def header_fetch_parse(self, name: str, value: Any) -> Any:
        return value if hasattr(value, "name") else self.header_factory(name, with_newlines(value, ""))

    def fold(self, name: str, value: Any) -> str:
        return self._fold(name, value, keep_bytes=False)

    def fold_binary(self, name: str, value: Any) -> bytes:
        text = self._fold(name, value, keep_bytes=self.cte_type != "7bit")
        return text.encode("utf-8" if self.utf8 else "ascii", "surrogateescape")

    def _fold(self, name: str, value: Any, keep_bytes: bool) -> str:
        if not hasattr(value, "name"):
            lines = with_newlines(value, "\n").split("\n")
            longest = max(len(name) + 2 + len(lines[0]), *map(len, lines))
            too_long = self.refold_source == "long" and 0 < (self.max_line_length or 0) < longest
            unfit = not keep_bytes and has_raw_bytes(value) if self.utf8 else not value.isascii()
            if not (too_long or unfit or self.refold_source == "all"):
                return f"{name}: {self.linesep.join(lines)}{self.linesep}"
            value = self.header_factory(name, "".join(lines))
        return value.fold(policy=self)


default = EmailPolicy()
del default.header_factory  # It shares the registry of its class.
strict = default.clone(raise_on_defect=True)
SMTP = default.clone(linesep="\r\n")
HTTP = SMTP.clone(max_line_length=None)
SMTPUTF8 = SMTP.clone(utf8=True)
