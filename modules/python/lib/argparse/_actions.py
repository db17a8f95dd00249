"""What can be done with an argument, and the objects that describe and hold arguments."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "argparse"

SUPPRESS = "==SUPPRESS=="
OPTIONAL, ZERO_OR_MORE, ONE_OR_MORE, PARSER, REMAINDER = "?", "*", "+", "A...", "..."
_UNRECOGNIZED_ARGS_ATTR = "_unrecognized_args"


def describe(instance: Any, attributes: dict) -> str:
    shown = [f"{name}={value!r}" for name, value in attributes.items() if name.isidentifier()]
    if odd := {name: value for name, value in attributes.items() if not name.isidentifier()}:
        shown.append(f"**{odd!r}")
    return f"{type(instance).__name__}({', '.join(shown)})"


def action_name(action: Any) -> str | None:
    if action is None or action.option_strings:
        return action and "/".join(action.option_strings)
    if isinstance(action.metavar, tuple):
        return (
            "{}[, {}]".format(*action.metavar)
            if action.nargs in (ZERO_OR_MORE, ONE_OR_MORE) and len(action.metavar) == 2
            else ", ".join(action.metavar)
        )
    for name in (action.metavar, action.dest):
        if name not in (None, SUPPRESS):
            return name
    return "{" + ",".join(map(str, action.choices)) + "}" if action.choices else None


class ArgumentError(Exception):
    """An argument was declared or given wrongly."""

    def __init__(self, argument: Any, message: str) -> None:
        self.argument_name, self.message = action_name(argument), message

    def __str__(self) -> str:
        return self.message if self.argument_name is None else f"argument {self.argument_name}: {self.message}"


class ArgumentTypeError(Exception):
    """Raised by a type function, with the message for the user."""


class Namespace:
    """The parsed arguments, as attributes."""

    def __init__(self, **kwargs: Any) -> None:
        for name, value in kwargs.items():
            setattr(self, name, value)

    def __eq__(self, other: Any) -> Any:
        return vars(self) == vars(other) if isinstance(other, Namespace) else NotImplemented

    def __contains__(self, key: str) -> bool:
        return key in vars(self)

    def _get_kwargs(self) -> list[tuple]:
        return list(vars(self).items())

    def __repr__(self) -> str:
        return describe(self, vars(self))


class FileType:
    """A type that opens its argument, with - for a standard stream."""

    def __init__(
        self, mode: str = "r", bufsize: int = -1, encoding: str | None = None, errors: str | None = None
    ) -> None:
        self._mode, self._bufsize, self._encoding, self._errors = mode, bufsize, encoding, errors

    def __call__(self, string: str) -> Any:
        if string != "-":
            try:
                return open(string, self._mode, self._bufsize, self._encoding, self._errors)
            except OSError as error:
                raise ArgumentTypeError(f"can't open '{string}': {error}") from None
        if not set(self._mode) & set("rwax"):
            raise ValueError(f'argument "-" with mode {self._mode!r}')
        stream = sys.stdin if "r" in self._mode else sys.stdout
        return stream.buffer if "b" in self._mode else stream

    def __repr__(self) -> str:
        shown = [repr(value) for value in (self._mode, self._bufsize) if value != -1]
        shown += [
            f"{name}={value!r}"
            for name, value in (("encoding", self._encoding), ("errors", self._errors))
            if value is not None
        ]
        return f"{type(self).__name__}({', '.join(shown)})"


class Action:
    """One argument: how it is written, and what is done with it."""

    def __init__(
        self,
        option_strings: Any,
        dest: str,
        nargs: Any = None,
        const: Any = None,
        default: Any = None,
        type: Any = None,
        choices: Any = None,
        required: bool = False,
        help: Any = None,
        metavar: Any = None,
        deprecated: bool = False,
    ) -> None:
        self.option_strings, self.dest, self.nargs, self.const = option_strings, dest, nargs, const
        self.default, self.type, self.choices, self.required = default, type, choices, required
        self.help, self.metavar, self.deprecated = help, metavar, deprecated

    def __repr__(self) -> str:
        names = "option_strings dest nargs const default type choices required help metavar deprecated".split()
        return describe(self, {name: getattr(self, name) for name in names})

    def format_usage(self) -> str:
        return self.option_strings[0]

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        raise NotImplementedError(".__call__() not defined")


class BooleanOptionalAction(Action):
    """A pair of options, --name and --no-name."""

    def __init__(
        self,
        option_strings: Any,
        dest: str,
        default: Any = None,
        type: Any = ...,
        choices: Any = ...,
        required: bool = False,
        help: Any = None,
        metavar: Any = ...,
        deprecated: bool = False,
    ) -> None:
        obsolete = {
            name: value for name, value in dict(type=type, choices=choices, metavar=metavar).items() if value is not ...
        }
        for name in obsolete:
            import warnings

            warnings.warn(
                f"{name!r} is deprecated as of Python 3.12 and will be removed in Python 3.14.", DeprecationWarning, 3
            )
        flags = [
            flag for each in option_strings for flag in ([each, "--no-" + each[2:]] if each[:2] == "--" else [each])
        ]
        super().__init__(
            flags, dest, 0, default=default, required=required, help=help, deprecated=deprecated, **obsolete
        )

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        if option_string in self.option_strings:
            setattr(namespace, self.dest, option_string[:5] != "--no-")

    def format_usage(self) -> str:
        return " | ".join(self.option_strings)


class _StoreAction(Action):
    _refusal = (
        "nargs for store actions must be != 0; if you have nothing to store, "
        "actions such as store true or store const may be more appropriate"
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.nargs == 0:
            raise ValueError(self._refusal)
        if self.const is not None and self.nargs != OPTIONAL:
            raise ValueError("nargs must be '?' to supply const")

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        setattr(namespace, self.dest, values)


def _grown(namespace: Any, dest: str) -> Any:
    """Replace a list by a copy, so that a default is never changed, and return the copy."""
    from copy import copy

    held = getattr(namespace, dest, None)
    setattr(namespace, dest, [] if held is None else copy(held))
    return getattr(namespace, dest)


class _AppendAction(_StoreAction):
    _refusal = (
        "nargs for append actions must be != 0; if arg strings are not supplying the value to append, "
        "the append const action may be more appropriate"
    )

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        _grown(namespace, self.dest).append(values)


class _ExtendAction(_AppendAction):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        _grown(namespace, self.dest).extend(values)


class _StoreConstAction(Action):
    def __init__(
        self,
        option_strings: Any,
        dest: str,
        const: Any = None,
        default: Any = None,
        required: bool = False,
        help: Any = None,
        metavar: Any = None,
        deprecated: bool = False,
    ) -> None:
        super().__init__(option_strings, dest, 0, const, default, None, None, required, help, metavar, deprecated)

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        setattr(namespace, self.dest, self.const)


class _AppendConstAction(_StoreConstAction):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        _grown(namespace, self.dest).append(self.const)


class _StoreTrueAction(_StoreConstAction):
    def __init__(
        self,
        option_strings: Any,
        dest: str,
        default: Any = False,
        required: bool = False,
        help: Any = None,
        deprecated: bool = False,
    ) -> None:
        super().__init__(option_strings, dest, True, default, required, help, None, deprecated)


class _StoreFalseAction(_StoreConstAction):
    def __init__(
        self,
        option_strings: Any,
        dest: str,
        default: Any = True,
        required: bool = False,
        help: Any = None,
        deprecated: bool = False,
    ) -> None:
        super().__init__(option_strings, dest, False, default, required, help, None, deprecated)


class _CountAction(Action):
    def __init__(
        self,
        option_strings: Any,
        dest: str,
        default: Any = None,
        required: bool = False,
        help: Any = None,
        deprecated: bool = False,
    ) -> None:
        super().__init__(option_strings, dest, 0, default=default, required=required, help=help, deprecated=deprecated)

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        setattr(namespace, self.dest, (getattr(namespace, self.dest, None) or 0) + 1)


class _HelpAction(Action):
    def __init__(
        self,
        option_strings: Any,
        dest: str = SUPPRESS,
        default: Any = SUPPRESS,
        help: Any = None,
        deprecated: bool = False,
    ) -> None:
        super().__init__(option_strings, dest, 0, default=default, help=help, deprecated=deprecated)

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        parser.print_help()
        parser.exit()


class _VersionAction(Action):
    def __init__(
        self,
        option_strings: Any,
        version: Any = None,
        dest: str = SUPPRESS,
        default: Any = SUPPRESS,
        help: Any = None,
        deprecated: bool = False,
    ) -> None:
        text = "show program's version number and exit" if help is None else help
        super().__init__(option_strings, dest, 0, default=default, help=text, deprecated=deprecated)
        self.version = version

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        formatter = parser._get_formatter()
        formatter.add_text(parser.version if self.version is None else self.version)
        parser._print_message(formatter.format_help(), sys.stdout)
        parser.exit()


class _SubParsersAction(Action):
    def __init__(
        self,
        option_strings: Any,
        prog: str,
        parser_class: type,
        dest: str = SUPPRESS,
        required: bool = False,
        help: Any = None,
        metavar: Any = None,
    ) -> None:
        super().__init__(option_strings, dest, PARSER, choices={}, required=required, help=help, metavar=metavar)
        self._prog_prefix, self._parser_class, self._name_parser_map = prog, parser_class, self.choices
        self._choices_actions: list[Action] = []
        self._obsolete: set[str] = set()

    def add_parser(self, name: str, *, deprecated: bool = False, aliases: Any = (), **kwargs: Any) -> Any:
        """Add a command, and return its parser."""
        for each in (name, *aliases):
            if each in self.choices:
                raise ArgumentError(self, f"conflicting subparser{'' if each is name else ' alias'}: {each}")
        if "help" in kwargs:
            label = f"{name} ({', '.join(aliases)})" if aliases else name
            self._choices_actions.append(Action([], name, help=kwargs.pop("help"), metavar=label))
        parser = self._parser_class(
            **kwargs | ({"prog": f"{self._prog_prefix} {name}"} if kwargs.get("prog") is None else {})
        )
        self.choices.update(dict.fromkeys((name, *aliases), parser))
        self._obsolete.update((name, *aliases) if deprecated else ())
        return parser

    def _get_subactions(self) -> list[Action]:
        return self._choices_actions

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        command, *rest = values
        if self.dest is not SUPPRESS:
            setattr(namespace, self.dest, command)
        if command in self._obsolete:
            parser._warning(f"command '{command}' is deprecated")
        parsed, unknown = self.choices[command].parse_known_args(rest, None)
        for name, value in vars(parsed).items():
            setattr(namespace, name, value)
        if unknown:
            setattr(namespace, _UNRECOGNIZED_ARGS_ATTR, getattr(namespace, _UNRECOGNIZED_ARGS_ATTR, []) + unknown)


STANDARD_ACTIONS = {
    None: _StoreAction,
    "store": _StoreAction,
    "store_const": _StoreConstAction,
    "store_true": _StoreTrueAction,
    "store_false": _StoreFalseAction,
    "append": _AppendAction,
    "append_const": _AppendConstAction,
    "count": _CountAction,
    "help": _HelpAction,
    "version": _VersionAction,
    "parsers": _SubParsersAction,
    "extend": _ExtendAction,
}
