"""The layout of usage and help text."""

from __future__ import annotations

import re

from ._actions import ONE_OR_MORE, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "argparse"


def _terminal_width() -> int:
    import os

    columns = os.environ.get("COLUMNS", "")
    return (int(columns) if columns.isdigit() else 0) or 80


def _wrap_parts(parts: list[str], first: int, indent: int, width: int) -> list[str]:
    """Fill lines with parts. The first line starts at column first, and the others at indent."""
    lines: list[str] = []
    for part in parts:
        if lines and (first if len(lines) == 1 else indent) + len(lines[-1]) + 1 + len(part) <= width:
            lines[-1] += " " + part
        else:
            lines.append(part)
    return lines


class HelpFormatter:
    """Lays out help. Its private methods keep CPython's names where programs commonly override them."""

    def __init__(
        self, prog: str, indent_increment: int = 2, max_help_position: int = 24, width: int | None = None
    ) -> None:
        self._prog, self._indent_increment = prog, indent_increment
        self._width = _terminal_width() - 2 if width is None else width
        self._max_help_position = min(max_help_position, max(self._width - 20, 2 * indent_increment))
        self._current_indent = self._action_max_length = 0
        self._sections: list[tuple] = [(None, [])]  # The open ones: a heading, and the thunks that make their text.

    def _indent(self) -> None:
        self._current_indent += self._indent_increment

    def _dedent(self) -> None:
        self._current_indent -= self._indent_increment

    def _defer(self, render: Callable, *args: Any) -> None:
        indent = self._current_indent

        def thunk() -> str:
            self._current_indent = indent
            return render(*args) or ""

        self._sections[-1][1].append(thunk)

    def start_section(self, heading: str | None) -> None:
        self._indent()
        self._sections.append((heading, []))

    def end_section(self) -> None:
        self._dedent()
        self._defer(self._render_section, *self._sections.pop())

    def _render_section(self, heading: str | None, thunks: list) -> str:
        title = "" if heading in (None, SUPPRESS) else f"{' ' * self._current_indent}{heading}:\n"
        body = "".join([thunk() for thunk in thunks])
        return body and f"\n{title}{body}\n"

    def add_text(self, text: str | None) -> None:
        if text not in (None, SUPPRESS):
            self._defer(self._format_text, text)

    def add_usage(self, usage: str | None, actions: list, groups: list, prefix: str | None = None) -> None:
        if usage is not SUPPRESS:
            self._defer(self._format_usage, usage, actions, groups, prefix)

    def add_argument(self, action: Any) -> None:
        if action.help is not SUPPRESS:
            widths = [
                len(self._format_action_invocation(each)) + self._indent_increment * (each is not action)
                for each in (action, *_subactions(action))
            ]
            self._action_max_length = max(self._action_max_length, max(widths) + self._current_indent)
            self._defer(self._format_action, action)

    def add_arguments(self, actions: list) -> None:
        for action in actions:
            self.add_argument(action)

    def format_help(self) -> str:
        text = self._render_section(*self._sections[0])
        self._current_indent = 0
        return text and re.sub(r"\n{3,}", "\n\n", text).strip("\n") + "\n"

    def _format_usage(self, usage: str | None, actions: list, groups: list, prefix: str | None) -> str:
        prefix = "usage: " if prefix is None else prefix
        if usage is not None:
            return f"{prefix}{usage % {'prog': self._prog}}\n\n"
        options, positionals = (
            [each for each in actions if each.option_strings],
            [each for each in actions if not each.option_strings],
        )
        prog, width = str(self._prog), self._width - self._current_indent
        line = " ".join(filter(None, [prog, *self._usage_parts(options + positionals, groups)]))
        if len(prefix + line) <= width or not actions:
            return f"{prefix}{line}\n\n"
        named, placed = self._usage_parts(options, groups), self._usage_parts(positionals, groups)
        if len(prefix + prog) <= 0.75 * width:
            indent = len(prefix + prog) + 1
            lines = _wrap_parts([prog, *(named or placed)], len(prefix), indent, width) + _wrap_parts(
                named and placed, indent, indent, width
            )
        else:
            indent = len(prefix)
            lines = _wrap_parts(named + placed, indent, indent, width)
            lines = [
                prog,
                *(
                    lines
                    if len(lines) < 2
                    else _wrap_parts(named, indent, indent, width) + _wrap_parts(placed, indent, indent, width)
                ),
            ]
        return prefix + ("\n" + " " * indent).join(lines) + "\n\n"

    def _usage_part(self, action: Any, grouped: bool) -> str:
        if not action.option_strings:
            text = self._format_args(action, self._get_default_metavar_for_positional(action))
            return text[1:-1] if grouped and text[0] + text[-1] == "[]" else text
        text = action.format_usage()
        if action.nargs != 0:
            text = (
                f"{action.option_strings[0]} "
                f"{self._format_args(action, self._get_default_metavar_for_optional(action))}"
            )
        return text if grouped or action.required else f"[{text}]"

    def _usage_parts(self, actions: list, groups: list) -> list[str]:
        """Return a piece of text for each action, with brackets and bars where a group's members stand together."""
        spans = []
        for group in groups:
            members = group._group_actions
            if not members:
                raise ValueError(f"empty group {group}")
            if all(each in actions for each in members):
                start = min(map(actions.index, members))
                if all(each in members for each in actions[start : start + len(members)]):
                    spans.append((range(start, start + len(members)), group.required))
        parts = {
            at: self._usage_part(each, any(at in span for span, _ in spans))
            for at, each in enumerate(actions)
            if each.help is not SUPPRESS
        }
        barred = set()
        for span, required in sorted(spans, key=lambda pair: len(pair[0])):
            if shown := [at for at in span if at in parts]:
                opener, closer = "[]" if not required else "()" if len(shown) > 1 else ("", "")
                parts[shown[0]] = opener + parts[shown[0]]
                parts[shown[-1]] += closer
                barred.update(shown[:-1])
        return [text + " |" * (at in barred) for at, text in parts.items()]

    def _format_actions_usage(self, actions: list, groups: list) -> str:
        return " ".join(self._usage_parts(actions, groups))

    def _format_text(self, text: str) -> str:
        filled = text % {"prog": self._prog} if "%(prog)" in text else text
        return self._fill_text(filled, max(self._width - self._current_indent, 11), " " * self._current_indent) + "\n\n"

    def _format_action(self, action: Any) -> str:
        column = min(self._action_max_length + 2, self._max_help_position)
        head = " " * self._current_indent + self._format_action_invocation(action)
        lines = (
            self._split_lines(self._expand_help(action), max(self._width - column, 11))
            if action.help and action.help.strip()
            else []
        )
        rows = [" " * column + line for line in lines]
        if action.help and len(head) + 2 <= column:
            rows[:1] = [head.ljust(column) + "".join(lines[:1])]
        else:
            rows.insert(0, head)
        self._indent()
        nested = "".join(map(self._format_action, _subactions(action)))
        self._dedent()
        return "\n".join(rows) + "\n" + nested

    def _format_action_invocation(self, action: Any) -> str:
        if not action.option_strings:
            return " ".join(self._metavar_formatter(action, self._get_default_metavar_for_positional(action))(1))
        flags = ", ".join(action.option_strings)
        return (
            flags
            if action.nargs == 0
            else f"{flags} {self._format_args(action, self._get_default_metavar_for_optional(action))}"
        )

    def _metavar_formatter(self, action: Any, default_metavar: str) -> Callable:
        name = action.metavar
        if name is None:
            name = default_metavar if action.choices is None else "{" + ",".join(map(str, action.choices)) + "}"
        return lambda count: name if isinstance(name, tuple) else (name,) * count

    def _format_args(self, action: Any, default_metavar: str) -> str:
        names, nargs = self._metavar_formatter(action, default_metavar), action.nargs
        if nargs in (REMAINDER, SUPPRESS):
            return "..." if nargs == REMAINDER else ""
        if nargs == ZERO_OR_MORE:
            return ("[%s [%s ...]]" if len(names(1)) == 2 else "[%s ...]") % names(1)
        shape = {None: "%s", OPTIONAL: "[%s]", ONE_OR_MORE: "%s [%s ...]", PARSER: "%s ..."}.get(nargs)
        if shape is None and not hasattr(nargs, "__index__"):
            raise ValueError("invalid nargs value")
        shape = shape or " ".join(["%s"] * nargs)
        return shape % names(shape.count("%"))

    def _expand_help(self, action: Any) -> str:
        fields = {
            name: getattr(value, "__name__", value) for name, value in vars(action).items() if value is not SUPPRESS
        }
        if action.choices is not None:
            fields["choices"] = ", ".join(map(str, action.choices))
        return self._get_help_string(action) % (fields | {"prog": self._prog})

    def _split_lines(self, text: str, width: int) -> list[str]:
        from textwrap import wrap

        return wrap(_squeezed(text), width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        from textwrap import fill

        return fill(_squeezed(text), width, initial_indent=indent, subsequent_indent=indent)

    def _get_help_string(self, action: Any) -> str:
        return action.help

    def _get_default_metavar_for_optional(self, action: Any) -> str:
        return action.dest.upper()

    def _get_default_metavar_for_positional(self, action: Any) -> str:
        return action.dest


def _squeezed(text: str) -> str:
    return re.sub(r"(?a)\s+", " ", text).strip()


def _subactions(action: Any) -> list:
    return action._get_subactions() if hasattr(action, "_get_subactions") else []


class RawDescriptionHelpFormatter(HelpFormatter):
    """Keeps the line breaks of descriptions."""

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "".join([indent + line for line in text.splitlines(True)])


class RawTextHelpFormatter(RawDescriptionHelpFormatter):
    """Keeps the line breaks of all text."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        return text.splitlines()


class ArgumentDefaultsHelpFormatter(HelpFormatter):
    """Adds each argument's default to its help."""

    def _get_help_string(self, action: Any) -> str:
        text = action.help or ""
        optional = action.option_strings or action.nargs in (OPTIONAL, ZERO_OR_MORE)
        return (
            text + " (default: %(default)s)"
            if optional and action.default is not SUPPRESS and "%(default)" not in text
            else text
        )


class MetavarTypeHelpFormatter(HelpFormatter):
    """Names each value by its type."""

    def _get_default_metavar_for_optional(self, action: Any) -> str:
        return action.type.__name__

    _get_default_metavar_for_positional = _get_default_metavar_for_optional
