"""The layout of help."""

from __future__ import annotations

import os

from ._option import NO_DEFAULT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SUPPRESS_HELP = "SUPPRESSHELP"
SUPPRESS_USAGE = "SUPPRESSUSAGE"


def _screen_width() -> int:
    try:
        return int(os.environ.get("COLUMNS", ""))
    except ValueError:
        return 80


class HelpFormatter:
    """Lays out options in two columns. A subclass says how the usage and the headings look."""

    NO_DEFAULT_VALUE = "none"

    def __init__(self, indent_increment: int, max_help_position: int, width: int | None, short_first: int) -> None:
        self.width = _screen_width() - 2 if width is None else width
        self.max_help_position = min(max_help_position, max(self.width - 20, 2 * indent_increment))
        self.help_position, self.help_width = self.max_help_position, None
        self.indent_increment, self.short_first = indent_increment, short_first
        self.current_indent = self.level = 0
        self.parser: Any = None
        self.default_tag = "%default"
        self.option_strings: dict[Any, str] = {}
        self._short_opt_fmt, self._long_opt_fmt = "%s %s", "%s=%s"

    def set_parser(self, parser: Any) -> None:
        self.parser = parser

    def set_short_opt_delimiter(self, delim: str) -> None:
        if delim != "" and delim != " ":
            raise ValueError(f"invalid metavar delimiter for short options: {delim!r}")
        self._short_opt_fmt = f"%s{delim}%s"

    def set_long_opt_delimiter(self, delim: str) -> None:
        if delim != "=" and delim != " ":
            raise ValueError(f"invalid metavar delimiter for long options: {delim!r}")
        self._long_opt_fmt = f"%s{delim}%s"

    def indent(self) -> None:
        self.level, self.current_indent = self.level + 1, self.current_indent + self.indent_increment

    def dedent(self) -> None:
        self.level, self.current_indent = self.level - 1, self.current_indent - self.indent_increment
        assert self.current_indent >= 0, "Indent decreased below 0."

    def format_usage(self, usage: str) -> str:
        raise NotImplementedError("subclasses must implement")

    def format_heading(self, heading: str) -> str:
        raise NotImplementedError("subclasses must implement")

    def _format_text(self, text: str) -> str:
        from textwrap import fill

        margin = " " * self.current_indent
        return fill(text, max(11, self.width - len(margin)), initial_indent=margin, subsequent_indent=margin)

    def format_description(self, description: str | None) -> str:
        return f"{self._format_text(description)}\n" if description else ""

    def format_epilog(self, epilog: str | None) -> str:
        return f"\n{self._format_text(epilog)}\n" if epilog else ""

    def expand_default(self, option: Any) -> str:
        if self.parser is None or not self.default_tag:
            return option.help
        value = self.parser.defaults.get(option.dest)
        missing = value is None or value is NO_DEFAULT
        return option.help.replace(self.default_tag, str(self.NO_DEFAULT_VALUE if missing else value))

    def format_option(self, option: Any) -> str:
        from textwrap import wrap

        names = " " * self.current_indent + self.option_strings[option]
        text = wrap(self.expand_default(option), self.help_width) if option.help else []  # type: ignore[arg-type]
        lines = [" " * self.help_position + line for line in text]
        if len(names) + 2 > self.help_position:
            return "\n".join([names, *lines]) + "\n" * (1 if lines or not option.help else 2)
        return "\n".join([names.ljust(self.help_position) + "".join(text[:1]), *lines[1:]]) + "\n"

    def store_option_strings(self, parser: Any) -> None:
        """Note how each option is named, and put the second column beside the longest."""
        widest = 0
        for container in parser, *parser.option_groups:
            margin = self.current_indent + self.indent_increment * (1 if container is parser else 2)
            for option in container.option_list:
                names = self.option_strings[option] = self.format_option_strings(option)
                widest = max(widest, margin + len(names))
        self.help_position = min(self.max_help_position, widest + 2)
        self.help_width = max(11, self.width - self.help_position)

    def format_option_strings(self, option: Any) -> str:
        short, long = option._short_opts, option._long_opts
        if option.takes_value():
            value = option.metavar or option.dest.upper()
            short = [self._short_opt_fmt % (name, value) for name in short]
            long = [self._long_opt_fmt % (name, value) for name in long]
        return ", ".join(short + long if self.short_first else long + short)


class IndentedHelpFormatter(HelpFormatter):
    """Indents each section below its heading."""

    def __init__(
        self, indent_increment: int = 2, max_help_position: int = 24, width: int | None = None, short_first: int = 1
    ) -> None:
        super().__init__(indent_increment, max_help_position, width, short_first)

    def format_usage(self, usage: str) -> str:
        return f"Usage: {usage}\n"

    def format_heading(self, heading: str) -> str:
        return f"{' ' * self.current_indent}{heading}:\n"


class TitledHelpFormatter(HelpFormatter):
    """Underlines each heading."""

    def __init__(
        self, indent_increment: int = 0, max_help_position: int = 24, width: int | None = None, short_first: int = 0
    ) -> None:
        super().__init__(indent_increment, max_help_position, width, short_first)

    def format_usage(self, usage: str) -> str:
        return f"{self.format_heading('Usage')}  {usage}\n"

    def format_heading(self, heading: str) -> str:
        return f"{heading}\n{'=-'[self.level] * len(heading)}\n"
