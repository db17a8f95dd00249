"""Collections of options. A parser and its groups share one index of names."""

from __future__ import annotations

from ._errors import OptionConflictError
from ._help import SUPPRESS_HELP
from ._option import NO_DEFAULT, Option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class OptionContainer:
    """What a parser and a group have in common."""

    def __init__(self, option_class: type[Option], conflict_handler: str, description: str | None) -> None:
        self.option_list: list[Option] = []
        self._short_opt: dict[str, Option] = {}
        self._long_opt: dict[str, Option] = {}
        self.defaults: dict[str, Any] = {}
        self.option_class = option_class
        self.set_conflict_handler(conflict_handler)
        self.set_description(description)

    def set_conflict_handler(self, handler: str) -> None:
        if handler != "error" and handler != "resolve":
            raise ValueError(f"invalid conflict_resolution value {handler!r}")
        self.conflict_handler = handler

    def set_description(self, description: str | None) -> None:
        self.description = description

    def get_description(self) -> str | None:
        return self.description

    def destroy(self) -> None:
        """Break the cycles of references. The object is of no use afterwards."""
        del self.option_list, self._short_opt, self._long_opt, self.defaults

    def _index(self, name: str) -> dict[str, Option]:
        return self._long_opt if name.startswith("--") else self._short_opt

    def _make_room(self, option: Option, names: list[str]) -> None:
        taken = [name for name in names if name in self._index(name)]
        if taken and self.conflict_handler == "error":
            raise OptionConflictError(f"conflicting option string(s): {', '.join(taken)}", option)
        for name in taken:
            old = self._index(name).pop(name)
            (old._long_opts if name in old._long_opts else old._short_opts).remove(name)
            if not old._short_opts and not old._long_opts:
                old.container.option_list.remove(old)

    def add_option(self, *args: Any, **kwargs: Any) -> Option:
        """Add an Option, or make one from these arguments and add it."""
        if isinstance(args[0], str):
            option = self.option_class(*args, **kwargs)
        elif args[1:] or kwargs:
            raise TypeError("invalid arguments")
        elif not isinstance(option := args[0], Option):
            raise TypeError(f"not an Option instance: {option!r}")
        names = option._short_opts + option._long_opts
        self._make_room(option, names)
        option.container = self
        self.option_list.append(option)
        for name in names:
            self._index(name)[name] = option
        if option.dest is not None:
            self.defaults.setdefault(option.dest, None)
            if option.default is not NO_DEFAULT:
                self.defaults[option.dest] = option.default
        return option

    def add_options(self, option_list: Iterable[Option]) -> None:
        for each in option_list:
            self.add_option(each)

    def get_option(self, opt_str: str) -> Option | None:
        return self._short_opt.get(opt_str, self._long_opt.get(opt_str))

    def has_option(self, opt_str: str) -> bool:
        return self.get_option(opt_str) is not None

    def remove_option(self, opt_str: str) -> None:
        if (option := self.get_option(opt_str)) is None:
            raise ValueError(f"no such option {opt_str!r}")
        for name in option._short_opts + option._long_opts:
            del self._index(name)[name]
        option.container.option_list.remove(option)

    def format_option_help(self, formatter: Any) -> str:
        return "".join(formatter.format_option(each) for each in self.option_list if each.help != SUPPRESS_HELP)

    def format_description(self, formatter: Any) -> str:
        return formatter.format_description(self.get_description())

    def format_help(self, formatter: Any) -> str:
        description = [self.format_description(formatter)] if self.description else []
        return "\n".join(description + ([self.format_option_help(formatter)] if self.option_list else []))


class OptionGroup(OptionContainer):
    """Options that help shows under a title of their own."""

    def __init__(self, parser: Any, title: str, description: str | None = None) -> None:
        super().__init__(parser.option_class, parser.conflict_handler, description)
        self.parser, self.title = parser, title
        self._short_opt, self._long_opt, self.defaults = parser._short_opt, parser._long_opt, parser.defaults

    def set_title(self, title: str) -> None:
        self.title = title

    def format_help(self, formatter: Any) -> str:
        heading = formatter.format_heading(self.title)
        formatter.indent()
        body = super().format_help(formatter)
        formatter.dedent()
        return heading + body
