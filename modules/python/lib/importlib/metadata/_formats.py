"""The small text formats in a folder of metadata."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def unfold(value: str) -> str:
    """Remove the eight spaces that indent the later lines of a field."""
    if "\n" not in value:
        return value
    from textwrap import dedent

    return dedent(" " * 8 + value)


def field(text: str, name: str) -> list[str]:
    """Return the values of a field among the headers of METADATA."""
    lines = re.match(r"(?:(?:[!-9;-~]*:|[ \t]|From ).*\n?)*", text.replace("\r\n", "\n"))  # Any other begins the body.
    values = re.findall(rf"(?im)^{name}:(.*(?:\n[ \t].*)*)", lines[0] if lines else "")
    return [unfold(value.lstrip(" \t\n")) for value in values]


def sections(text: str) -> Iterator[tuple[str | None, str]]:
    """Yield each line that is not blank, after the title of the [section] that it is in."""
    title = None
    for line in text.splitlines():
        if (line := line.strip())[:1] + line[-1:] == "[]":
            title = line.strip("[]")
        elif line:
            yield title, line


def requirement(section: str | None, line: str) -> str:
    """Write a line of requires.txt, under [extra:marker], as PEP 508 does."""
    extra, _, marker = (section or "").partition(":")
    if extra:
        marker = (marker and f"({marker}) and ") + f'extra == "{extra}"'
    if not marker:
        return line
    return f"{line} ; {marker}" if "@" in line else f"{line}; {marker}"  # A URL would take the semicolon.


def top_module(parts: tuple[str, ...]) -> str:
    """Return the top-level module that an installed file is part of. For other files, the name has a dot."""
    return parts[0] if len(parts) > 1 else re.sub(r"\.(pyc?|(\w[-\w]*\.)?so)$", "", parts[0])
