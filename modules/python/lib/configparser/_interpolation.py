"""References from one value to another."""

from __future__ import annotations

import re
from configparser._errors import (
    InterpolationDepthError,
    InterpolationMissingOptionError,
    InterpolationSyntaxError,
    NoOptionError,
    NoSectionError,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_INTERPOLATION_DEPTH = 10


class Interpolation:
    """Hooks that leave values as they are."""

    def before_get(self, parser: Any, section: Any, option: str, value: str, defaults: Any) -> str:
        return value

    def before_set(self, parser: Any, section: Any, option: str, value: str) -> str:
        return value

    before_read = before_write = before_set


class _Substitution(Interpolation):
    _sign: str
    _bracket: str
    _reference: str

    def before_get(self, parser: Any, section: Any, option: str, value: str, defaults: Any) -> str:
        return self._expand(parser, section, option, value, defaults, 1)

    def before_set(self, parser: Any, section: Any, option: str, value: str) -> str:
        stray = re.sub(self._reference, "", value.replace(self._sign * 2, "")).find(self._sign)
        if stray >= 0:
            raise ValueError(f"invalid interpolation syntax in {value!r} at position {stray}")
        return value

    def _expand(self, parser: Any, section: Any, option: str, text: str, values: Any, depth: int) -> str:
        sign = self._sign
        if sign not in text:
            return text
        raw = parser.get(section, option, raw=True, fallback=text)
        if depth > MAX_INTERPOLATION_DEPTH:
            raise InterpolationDepthError(option, section, raw)

        def replace(found: Any) -> str:
            rest, name = text[found.start() :], found[1]
            if found[0] == sign * 2:
                return sign
            if name is None:
                if rest[1:2] == self._bracket:
                    raise InterpolationSyntaxError(option, section, f"bad interpolation variable reference {rest!r}")
                raise InterpolationSyntaxError(
                    option, section, f"{sign!r} must be followed by {sign!r} or {self._bracket!r}, found: {rest!r}"
                )
            if sign == "$" and name.count(":") > 1:
                raise InterpolationSyntaxError(option, section, f"More than one ':' found: {text[found.end() :]!r}")
            try:
                where, key, value, scope = self._resolve(parser, section, option, name, values)
            except (KeyError, NoSectionError, NoOptionError):
                raise InterpolationMissingOptionError(
                    option, section, raw, name if sign == "$" else parser.optionxform(name)
                ) from None
            return self._expand(parser, where, key, value or "", scope, depth + 1)

        return re.sub(f"{self._reference}|[{sign}]{{1,2}}", replace, text)


class BasicInterpolation(_Substitution):
    """Replaces %(option)s."""

    _sign, _bracket, _reference = "%", "(", r"%\(([^)]+)\)s"

    def _resolve(self, parser: Any, section: Any, option: str, name: str, values: Any) -> tuple:
        return section, option, values[parser.optionxform(name)], values


class ExtendedInterpolation(_Substitution):
    """Replaces ${option} and ${section:option}."""

    _sign, _bracket, _reference = "$", "{", r"\$\{([^}]+)\}"

    def _resolve(self, parser: Any, section: Any, option: str, name: str, values: Any) -> tuple:
        other, colon, key = name.rpartition(":")
        section, key = other if colon else section, parser.optionxform(key)
        scope = parser._visible(section)
        return section, key, (scope if colon else values)[key], scope
