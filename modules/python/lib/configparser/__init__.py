"""INI files."""

from __future__ import annotations

import os
import re
from collections.abc import MutableMapping
from configparser._errors import (
    DuplicateOptionError,
    DuplicateSectionError,
    Error,
    InterpolationDepthError,
    InterpolationError,
    InterpolationMissingOptionError,
    InterpolationSyntaxError,
    MissingSectionHeaderError,
    MultilineContinuationError,
    NoOptionError,
    NoSectionError,
    ParsingError,
)
from configparser._interpolation import (
    MAX_INTERPOLATION_DEPTH,
    BasicInterpolation,
    ExtendedInterpolation,
    Interpolation,
)
from functools import partial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

__all__ = """NoSectionError DuplicateOptionError DuplicateSectionError NoOptionError InterpolationError
    InterpolationDepthError InterpolationMissingOptionError InterpolationSyntaxError ParsingError
    MissingSectionHeaderError MultilineContinuationError ConfigParser RawConfigParser Interpolation BasicInterpolation
    ExtendedInterpolation SectionProxy ConverterMapping DEFAULTSECT MAX_INTERPOLATION_DEPTH UNNAMED_SECTION""".split()


class _UnnamedSection:
    def __repr__(self) -> str:
        return "<UNNAMED_SECTION>"


DEFAULTSECT, UNNAMED_SECTION = "DEFAULT", _UnnamedSection()
_UNSET: Any = object()


class RawConfigParser(MutableMapping):
    """Sections of options, without interpolation."""

    SECTCRE = re.compile(r"\[(?P<header>.+)\]")
    BOOLEAN_STATES = dict.fromkeys(("1", "yes", "true", "on"), True) | dict.fromkeys(("0", "no", "false", "off"), False)
    _DEFAULT_INTERPOLATION = Interpolation()

    def __init__(
        self,
        defaults: Any = None,
        dict_type: Any = dict,
        allow_no_value: bool = False,
        *,
        delimiters: Any = ("=", ":"),
        comment_prefixes: Any = ("#", ";"),
        inline_comment_prefixes: Any = None,
        strict: bool = True,
        empty_lines_in_values: bool = True,
        default_section: Any = DEFAULTSECT,
        interpolation: Any = _UNSET,
        converters: Any = _UNSET,
        allow_unnamed_section: bool = False,
    ) -> None:
        self._dict, self._sections, self._defaults, self._proxies = dict_type, dict_type(), dict_type(), {}
        self._allow_no_value, self._strict, self._blank_lines = allow_no_value, strict, empty_lines_in_values
        self._delimiters, self._allow_unnamed, self.default_section = (
            tuple(delimiters),
            allow_unnamed_section,
            default_section,
        )
        starts = [r"^\s*" + re.escape(prefix) for prefix in comment_prefixes or ()]
        starts += [r"(?<!\S)" + re.escape(prefix) for prefix in inline_comment_prefixes or ()]
        self._comment = re.compile("|".join(starts) or "(?!)")
        self._delimiter = re.compile("|".join(map(re.escape, self._delimiters)))
        self._interpolation = Interpolation()
        self.converters = ConverterMapping(self)
        self.converters.update({} if converters is _UNSET else converters)
        if defaults:
            self._read_defaults(defaults)
        interpolation = self._DEFAULT_INTERPOLATION if interpolation is _UNSET else interpolation
        self._interpolation = Interpolation() if interpolation is None else interpolation
        if not isinstance(self._interpolation, Interpolation):
            raise TypeError(
                "interpolation= must be None or an instance of Interpolation; "
                f"got an object of type {type(interpolation)}"
            )

    def _read_defaults(self, defaults: Any) -> None:
        self._defaults.update({self.optionxform(key): value for key, value in defaults.items()})

    def _check_types(self, section: Any = "", option: Any = "", value: Any = "") -> None:
        for noun, given in ("section names", section), ("option keys", option), ("option values", value):
            excused = given is UNNAMED_SECTION or noun == "option values" and self._allow_no_value and not given
            if not isinstance(given, str) and not excused:
                raise TypeError(f"{noun} must be strings")

    def _own(self, section: Any) -> Any:
        if not section or section == self.default_section:
            return self._defaults
        if section not in self._sections:
            raise NoSectionError(section) from None
        return self._sections[section]

    def _visible(self, section: Any, overrides: Any = None) -> dict:
        values = {**self._defaults, **self._own(section)}
        for key, value in (overrides or {}).items():
            values[self.optionxform(key)] = None if value is None else str(value)
        return values

    def optionxform(self, optionstr: str) -> str:
        return optionstr.lower()

    def defaults(self) -> Any:
        return self._defaults

    def sections(self) -> list:
        return list(self._sections)

    def has_section(self, section: Any) -> bool:
        return section in self._sections

    def add_section(self, section: Any) -> None:
        if section == self.default_section:
            raise ValueError(f"Invalid section name: {section!r}")
        if self.has_section(section):
            raise DuplicateSectionError(section)
        self._sections[section] = self._dict()

    def remove_section(self, section: Any) -> bool:
        return self._sections.pop(section, None) is not None

    def options(self, section: Any) -> list:
        if not self.has_section(section):
            raise NoSectionError(section) from None
        return list({**self._sections[section], **self._defaults})

    def has_option(self, section: Any, option: str) -> bool:
        key = self.optionxform(option)
        return (not section or section in self) and (key in self._own(section) or key in self._defaults)

    def remove_option(self, section: Any, option: str) -> bool:
        return self._own(section).pop(self.optionxform(option), _UNSET) is not _UNSET

    def set(self, section: Any, option: str, value: Any = None) -> None:
        self._own(section)[self.optionxform(option)] = value and self._interpolation.before_set(
            self, section, option, value
        )

    def get(self, section: Any, option: str, *, raw: bool = False, vars: Any = None, fallback: Any = _UNSET) -> Any:
        if section not in self and fallback is not _UNSET:
            return fallback
        values, key = self._visible(section, vars), self.optionxform(option)
        if key in values:
            value = values[key]
            return value if raw or value is None else self._interpolation.before_get(self, section, key, value, values)
        if fallback is _UNSET:
            raise NoOptionError(key, section)
        return fallback

    def _get_conv(self, section: Any, option: str, conv: Callable, *, fallback: Any = _UNSET, **kwargs: Any) -> Any:
        try:
            return conv(self.get(section, option, **kwargs))
        except (NoSectionError, NoOptionError):
            if fallback is _UNSET:
                raise
        return fallback

    def _convert_to_boolean(self, value: str) -> bool:
        if (state := self.BOOLEAN_STATES.get(value.lower())) is None:
            raise ValueError(f"Not a boolean: {value}")
        return state

    def getint(self, section: Any, option: str, **kwargs: Any) -> Any:
        return self._get_conv(section, option, int, **kwargs)

    def getfloat(self, section: Any, option: str, **kwargs: Any) -> Any:
        return self._get_conv(section, option, float, **kwargs)

    def getboolean(self, section: Any, option: str, **kwargs: Any) -> Any:
        return self._get_conv(section, option, self._convert_to_boolean, **kwargs)

    def items(self, section: Any = _UNSET, raw: bool = False, vars: Any = None) -> Any:
        if section is _UNSET:
            return super().items()
        return [(key, RawConfigParser.get(self, section, key, raw=raw, vars=vars)) for key in self._visible(section)]

    def read(self, filenames: Any, encoding: str | None = None) -> list:
        """Read the files that can be opened, and list them."""
        found = []
        for name in [filenames] if isinstance(filenames, (str, bytes, os.PathLike)) else filenames:
            try:
                with open(name, encoding=encoding) as file:
                    self.read_file(file, name)
            except OSError:
                continue
            found.append(os.fspath(name) if isinstance(name, os.PathLike) else name)
        return found

    def read_string(self, string: str, source: Any = "<string>") -> None:
        from io import StringIO

        self.read_file(StringIO(string), source)

    def read_dict(self, dictionary: Any, source: Any = "<dict>") -> None:
        seen = set()
        for name, options in dictionary.items():
            section = name if name is UNNAMED_SECTION else str(name)
            self._open_section(section, seen, source, None)
            for key, value in options.items():
                self.set(
                    section, self._claim(section, str(key), seen, source, None), None if value is None else str(value)
                )

    def _open_section(self, section: Any, seen: Any, source: Any, number: int | None) -> Any:
        if section != self.default_section:
            if self._strict and section in seen:
                raise DuplicateSectionError(section, source, number)
            seen.add(section)
            self._sections.setdefault(section, self._dict())
        return section

    def _claim(self, section: Any, option: str, seen: Any, source: Any, number: int | None) -> str:
        key = self.optionxform(option)
        if self._strict and (section, key) in seen:
            raise DuplicateOptionError(section, key, source, number)
        seen.add((section, key))
        return key

    def read_file(self, f: Iterable[str], source: Any = None) -> None:
        source = getattr(f, "name", "<???>") if source is None else source
        entries, failure = {}, ParsingError(source)
        try:
            self._scan(f, source, entries, failure)
        finally:
            for (section, key), lines in entries.items():
                self._own(section)[key] = self._interpolation.before_read(
                    self, section, key, "\n".join(lines).rstrip() if lines else None
                )
        if failure.errors:
            raise failure

    def _scan(self, lines: Iterable[str], source: Any, entries: dict, failure: ParsingError) -> None:
        seen, section, value, margin = set(), None, None, 0  # value lists the lines of the option that may go on.
        for number, line in enumerate(lines, 1):
            comment = self._comment.search(line)
            text, indent = line[: comment.start() if comment else None].strip(), len(line) - len(line.lstrip())
            if not text:
                if not self._blank_lines:
                    value = None
                elif value and not comment:
                    value.append("")
            elif value is not None and indent > margin:
                if not value:
                    raise MultilineContinuationError(source, number, line)
                value.append(text)
            elif header := self.SECTCRE.match(text):
                section, value = self._open_section(header["header"], seen, source, number), None
            else:
                if section is None and not self._allow_unnamed:
                    raise MissingSectionHeaderError(source, number, line)
                section = section or self._open_section(UNNAMED_SECTION, seen, source, number)
                margin, (name, *given) = indent, map(str.strip, self._delimiter.split(text, 1))
                if given or self._allow_no_value:
                    value = entries[section, self._claim(section, name, seen, source, number)] = given
                if not name or not given and not self._allow_no_value:
                    failure.append(number, line)

    def write(self, fp: Any, space_around_delimiters: bool = True) -> None:
        delimiter = f" {self._delimiters[0]} " if space_around_delimiters else self._delimiters[0]
        for section in sorted(self, key=lambda name: name is not UNNAMED_SECTION):
            if not self._own(section) and section in (self.default_section, UNNAMED_SECTION):
                continue
            text = "" if section is UNNAMED_SECTION else f"[{section}]\n"
            for key, value in self._own(section).items():
                value = self._interpolation.before_write(self, section, key, value)
                bare = value is None and self._allow_no_value
                text += key + ("" if bare else delimiter + re.sub(r"\r\n?|\n", "\n\t", str(value))) + "\n"
            fp.write(text + "\n")

    def popitem(self) -> tuple:
        if not self._sections:
            raise KeyError
        name = self.sections()[0]
        return name, self.pop(name)

    def __getitem__(self, key: Any) -> Any:
        if key not in self:
            raise KeyError(key)
        return self._proxies.setdefault(key, SectionProxy(self, key))

    def __setitem__(self, key: Any, value: Any) -> None:
        if key in self:
            if self[key] is value:
                return
            self._own(key).clear()
        self.read_dict({key: value})

    def __delitem__(self, key: Any) -> None:
        if key == self.default_section:
            raise ValueError("Cannot remove the default section.")
        if not self.remove_section(key):
            raise KeyError(key)

    def __contains__(self, key: Any) -> bool:
        return key == self.default_section or self.has_section(key)

    def __len__(self) -> int:
        return len(self._sections) + 1

    def __iter__(self) -> Iterator:
        return iter([self.default_section, *self._sections])


class ConfigParser(RawConfigParser):
    """Sections of options that are strings, with interpolation."""

    _DEFAULT_INTERPOLATION = BasicInterpolation()

    def _read_defaults(self, defaults: Any) -> None:
        self.read_dict({self.default_section: defaults})

    def set(self, section: Any, option: str, value: Any = None) -> None:
        self._check_types("", option, value)
        super().set(section, option, value)

    def add_section(self, section: Any) -> None:
        self._check_types(section)
        super().add_section(section)


class SectionProxy(MutableMapping):
    """One section of a parser, as a mapping."""

    def __init__(self, parser: RawConfigParser, name: Any) -> None:
        self._parser, self._name = parser, name

    parser = property(lambda self: self._parser)
    name = property(lambda self: self._name)

    def _fetch(self, getter: Callable, option: str, fallback: Any = None, **kwargs: Any) -> Any:
        return getter(self._name, option, fallback=fallback, **kwargs)

    def get(self, option: str, fallback: Any = None, **kwargs: Any) -> Any:
        return self._fetch(self._parser.get, option, fallback, **kwargs)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("get") and name[3:] in self._parser.converters:
            return partial(self._fetch, getattr(self._parser, name))
        raise AttributeError(f"'SectionProxy' object has no attribute {name!r}")

    def __repr__(self) -> str:
        return f"<Section: {self._name}>"

    def __contains__(self, key: Any) -> bool:
        return self._parser.has_option(self._name, key)

    def __getitem__(self, key: str) -> Any:
        if key not in self:
            raise KeyError(key)
        return self._parser.get(self._name, key)

    def __setitem__(self, key: str, value: Any) -> None:
        self._parser._check_types("", key, value)
        self._parser.set(self._name, key, value)

    def __delitem__(self, key: str) -> None:
        if key not in self or not self._parser.remove_option(self._name, key):
            raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        return iter({**self._parser._own(self._name), **self._parser._defaults})

    def __len__(self) -> int:
        return len(self._parser._visible(self._name))


class ConverterMapping(MutableMapping):
    """The conversions for which a parser has a get method."""

    def __init__(self, parser: RawConfigParser) -> None:
        self._parser = parser
        self._data = {
            name[3:]: None for name in dir(parser) if name[:3] == "get" and name[3:] and callable(getattr(parser, name))
        }

    def __getitem__(self, key: str) -> Any:
        return self._data[key]

    def __setitem__(self, key: str, value: Any) -> None:
        if not isinstance(key, str):
            raise ValueError(f"Incompatible key: {key} (type: {type(key)})")
        if not key:
            raise ValueError('Incompatible key: cannot use "" as a name')
        self._data[key] = value
        setattr(self._parser, "get" + key, partial(self._parser._get_conv, conv=value))

    def __delitem__(self, key: str) -> None:
        del self._data[key]
        vars(self._parser).pop("get" + key, None)

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)
