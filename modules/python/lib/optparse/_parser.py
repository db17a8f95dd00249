"""Reading a command line."""

from __future__ import annotations

import os
import sys

from ._container import OptionContainer, OptionGroup
from ._errors import AmbiguousOptionError, BadOptionError, OptionValueError
from ._help import SUPPRESS_USAGE, IndentedHelpFormatter
from ._option import Option, Values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class OptionParser(OptionContainer):
    """Parses a command line. While it does, callbacks may change rargs, largs and values."""

    standard_option_list: list[Option] = []

    def __init__(
        self,
        usage: str | None = None,
        option_list: Iterable[Option] | None = None,
        option_class: type[Option] = Option,
        version: str | None = None,
        conflict_handler: str = "error",
        description: str | None = None,
        formatter: Any = None,
        add_help_option: bool = True,
        prog: str | None = None,
        epilog: str | None = None,
    ) -> None:
        OptionContainer.__init__(self, option_class, conflict_handler, description)
        self.option_groups: list[OptionGroup] = []
        self.prog, self.version, self.epilog = prog, version, epilog
        self.allow_interspersed_args = self.process_default_values = True
        self.rargs: Any = None
        self.largs: Any = None
        self.values: Any = None
        self.set_usage(usage)
        self.formatter = IndentedHelpFormatter() if formatter is None else formatter
        self.formatter.set_parser(self)
        self.add_options([*(self.standard_option_list or ()), *(option_list or ())])
        if version:
            self.add_option("--version", action="version", help="show program's version number and exit")
        if add_help_option:
            self.add_option("-h", "--help", action="help", help="show this help message and exit")

    def destroy(self) -> None:
        OptionContainer.destroy(self)
        while self.option_groups:
            self.option_groups.pop().destroy()
        del self.option_groups, self.formatter

    def set_usage(self, usage: str | None) -> None:
        if usage is None:
            usage = "%prog [options]"
        elif usage[:7].lower() == "usage: ":
            usage = usage[7:]
        self.usage = None if usage == SUPPRESS_USAGE else usage

    def enable_interspersed_args(self) -> None:
        self.allow_interspersed_args = True

    def disable_interspersed_args(self) -> None:
        """Take everything from the first positional argument on as positional."""
        self.allow_interspersed_args = False

    def set_process_default_values(self, process: bool) -> None:
        self.process_default_values = process

    def set_default(self, dest: str, value: Any) -> None:
        self.defaults[dest] = value

    def set_defaults(self, **kwargs: Any) -> None:
        self.defaults |= kwargs

    def _get_all_options(self) -> list[Option]:
        return [option for container in (self, *self.option_groups) for option in container.option_list]

    def get_default_values(self) -> Values:
        """Return the defaults, with those that are text converted as if the user had typed them."""
        found = dict(self.defaults)
        for option in self._get_all_options() if self.process_default_values else ():
            if isinstance(text := found.get(option.dest), str):
                found[option.dest] = option.check_value(option.get_opt_string(), text)
        return Values(found)

    def add_option_group(self, *args: Any, **kwargs: Any) -> OptionGroup:
        """Add an OptionGroup, or make one from these arguments and add it."""
        if isinstance(args[0], str):
            group = OptionGroup(self, *args, **kwargs)
        elif args[1:] or kwargs:
            raise TypeError("invalid arguments")
        elif not isinstance(group := args[0], OptionGroup):
            raise TypeError(f"not an OptionGroup instance: {group!r}")
        elif group.parser is not self:
            raise ValueError("invalid OptionGroup (wrong parser)")
        self.option_groups.append(group)
        return group

    def get_option_group(self, opt_str: str) -> OptionGroup | None:
        container = getattr(self.get_option(opt_str), "container", self)
        return None if container is self else container  # type: ignore[return-value]

    def parse_args(self, args: list[str] | None = None, values: Any = None) -> tuple[Any, list[str]]:
        """Return the options' values and the positional arguments."""
        rest = self.rargs = sys.argv[1:] if args is None else args[:]
        values = self.values = self.get_default_values() if values is None else values
        positional = self.largs = []
        try:
            self._process_args(positional, rest, values)
        except (OptionValueError, BadOptionError) as error:
            self.error(str(error))
        return self.check_values(values, positional + rest)

    def check_values(self, values: Any, args: list[str]) -> tuple[Any, list[str]]:
        """Return what parse_args returns. A subclass may check or change it here."""
        return values, args

    def _process_args(self, largs: list[str], rargs: list[str], values: Any) -> None:
        while rargs and rargs[0] != "--":
            if rargs[0].startswith("--"):
                self._process_long_opt(rargs, values)
            elif rargs[0].startswith("-") and rargs[0] != "-":
                self._process_short_opts(rargs, values)
            elif not self.allow_interspersed_args:
                return
            else:
                largs.append(rargs.pop(0))
        del rargs[:1]

    def _match_long_opt(self, opt: str) -> str:
        if opt in self._long_opt:
            return opt
        names = sorted(name for name in self._long_opt if name.startswith(opt))
        if len(names) != 1:
            raise AmbiguousOptionError(opt, names) if names else BadOptionError(opt)
        return names[0]

    def _take_value(self, option: Option, name: str, rargs: list[str]) -> Any:
        count = option.nargs
        if count > len(rargs):
            self.error(f"{name} option requires {count} argument{'' if count == 1 else 's'}")
        taken, rargs[:count] = tuple(rargs[:count]), []
        return taken[0] if count == 1 else taken

    def _process_long_opt(self, rargs: list[str], values: Any) -> None:
        name, equals, attached = rargs.pop(0).partition("=")
        if equals:
            rargs.insert(0, attached)
        name = self._match_long_opt(name)
        option = self._long_opt[name]
        if equals and not option.takes_value():
            self.error(f"{name} option does not take a value")
        option.process(name, self._take_value(option, name, rargs) if option.takes_value() else None, values, self)

    def _process_short_opts(self, rargs: list[str], values: Any) -> None:
        word = rargs.pop(0)
        for end, letter in enumerate(word[1:], 2):
            name = "-" + letter
            if (option := self._short_opt.get(name)) is None:
                raise BadOptionError(name)
            if option.takes_value():
                if word[end:]:
                    rargs.insert(0, word[end:])
                option.process(name, self._take_value(option, name, rargs), values, self)
                return
            option.process(name, None, values, self)

    def get_prog_name(self) -> str:
        return os.path.basename(sys.argv[0]) if self.prog is None else self.prog

    def expand_prog_name(self, s: str) -> str:
        return self.get_prog_name().join(s.split("%prog"))

    def get_description(self) -> str:
        return self.expand_prog_name(self.description or "")

    def exit(self, status: int = 0, msg: str | None = None) -> None:
        if msg:
            print(msg, end="", file=sys.stderr)
        sys.exit(status)

    def error(self, msg: str) -> None:
        """Print the usage and a message to stderr, and exit with status 2."""
        self.print_usage(sys.stderr)
        self.exit(2, f"{self.get_prog_name()}: error: {msg}\n")

    def get_usage(self) -> str:
        return self.formatter.format_usage(self.expand_prog_name(self.usage)) if self.usage else ""

    def get_version(self) -> str:
        return self.expand_prog_name(self.version or "")

    def print_usage(self, file: Any = None) -> None:
        if self.usage:
            print(self.get_usage(), file=file)

    def print_version(self, file: Any = None) -> None:
        if self.version:
            print(self.get_version(), file=file)

    def print_help(self, file: Any = None) -> None:
        (sys.stdout if file is None else file).write(self.format_help())

    def format_option_help(self, formatter: Any = None) -> str:
        formatter = formatter or self.formatter
        formatter.store_option_strings(self)
        heading = formatter.format_heading("Options")
        formatter.indent()
        sections = [OptionContainer.format_option_help(self, formatter)] if self.option_list else []
        sections += [group.format_help(formatter) for group in self.option_groups]
        formatter.dedent()
        return heading + "\n".join(sections) if sections else ""

    def format_epilog(self, formatter: Any) -> str:
        return formatter.format_epilog(self.epilog)

    def format_help(self, formatter: Any = None) -> str:
        formatter = formatter or self.formatter
        usage = self.get_usage() + "\n" if self.usage else ""
        description = self.format_description(formatter) + "\n" if self.description else ""
        return usage + description + self.format_option_help(formatter) + self.format_epilog(formatter)
