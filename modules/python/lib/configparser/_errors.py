"""What can go wrong with a configuration."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Error(Exception):
    def __init__(self, msg: str = "") -> None:
        super().__init__(msg)
        self.message = msg

    def _describe(self, message: str, /, **details: Any) -> None:
        vars(self).update(details, message=message)
        self.args = tuple(details.values())

    def __repr__(self) -> str:
        return self.message

    __str__ = __repr__


def _duplicate(what: str, source: Any, lineno: int | None) -> str:
    if source is None:
        return f"{what[0].upper()}{what[1:]} already exists"
    return f"While reading from {source!r}{'' if lineno is None else f' [line {lineno:2}]'}: {what} already exists"


class NoSectionError(Error):
    def __init__(self, section: Any) -> None:
        self._describe(f"No section: {section!r}", section=section)


class NoOptionError(Error):
    def __init__(self, option: str, section: Any) -> None:
        self._describe(f"No option {option!r} in section: {section!r}", option=option, section=section)


class DuplicateSectionError(Error):
    def __init__(self, section: Any, source: Any = None, lineno: int | None = None) -> None:
        self._describe(
            _duplicate(f"section {section!r}", source, lineno), section=section, source=source, lineno=lineno
        )


class DuplicateOptionError(Error):
    def __init__(self, section: Any, option: str, source: Any = None, lineno: int | None = None) -> None:
        message = _duplicate(f"option {option!r} in section {section!r}", source, lineno)
        self._describe(message, section=section, option=option, source=source, lineno=lineno)


class InterpolationError(Error):
    def __init__(self, option: str, section: Any, msg: str) -> None:
        self._describe(msg, option=option, section=section, msg=msg)


class InterpolationSyntaxError(InterpolationError):
    pass


class InterpolationMissingOptionError(InterpolationError):
    def __init__(self, option: str, section: Any, rawval: str, reference: str) -> None:
        message = (
            f"Bad value substitution: option {option!r} in section {section!r} contains an interpolation key "
            f"{reference!r} which is not a valid option name. Raw value: {rawval!r}"
        )
        self._describe(message, option=option, section=section, rawval=rawval, reference=reference)


class InterpolationDepthError(InterpolationError):
    def __init__(self, option: str, section: Any, rawval: str) -> None:
        message = (
            f"Recursion limit exceeded in value substitution: option {option!r} in section {section!r} contains an "
            f"interpolation key which cannot be substituted in 10 steps. Raw value: {rawval!r}"
        )
        self._describe(message, option=option, section=section, rawval=rawval)


class ParsingError(Error):
    def __init__(self, source: Any, *args: Any) -> None:
        self._describe(f"Source contains parsing errors: {source!r}", source=source)
        self.errors = []
        if args:
            self.append(*args)

    def append(self, lineno: int, line: str) -> None:
        self.errors.append((lineno, line))
        self.message += f"\n\t[line {lineno:2}]: {line!r}"


class MissingSectionHeaderError(ParsingError):
    def __init__(self, filename: Any, lineno: int, line: str) -> None:
        message = f"File contains no section headers.\nfile: {filename!r}, line: {lineno}\n{line!r}"
        self._describe(message, source=filename, lineno=lineno, line=line)


class MultilineContinuationError(ParsingError):
    def __init__(self, filename: Any, lineno: int, line: str) -> None:
        message = f"Key without value continued with an indented line.\nfile: {filename!r}, line: {lineno}\n{line!r}"
        self._describe(message, source=filename, lineno=lineno, line=line)


for _class in list(globals().values()):
    if isinstance(_class, type):
        _class.__module__ = "configparser"
