"""Parsers for command lines."""

from __future__ import annotations

import sys

from ._actions import (
    _UNRECOGNIZED_ARGS_ATTR,
    ONE_OR_MORE,
    OPTIONAL,
    PARSER,
    REMAINDER,
    SUPPRESS,
    ZERO_OR_MORE,
    Action,
    ArgumentError,
    ArgumentTypeError,
    BooleanOptionalAction,
    FileType,
    Namespace,
    _AppendAction,
    _AppendConstAction,
    _CountAction,
    _ExtendAction,
    _HelpAction,
    _StoreAction,
    _StoreConstAction,
    _StoreFalseAction,
    _StoreTrueAction,
    _SubParsersAction,
    _VersionAction,
)
from ._actions import STANDARD_ACTIONS as _STANDARD_ACTIONS
from ._actions import describe as _describe
from ._help import (
    ArgumentDefaultsHelpFormatter,
    HelpFormatter,
    MetavarTypeHelpFormatter,
    RawDescriptionHelpFormatter,
    RawTextHelpFormatter,
)
from ._parsing import Scan as _Scan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, NoReturn

__version__ = "1.1"
__all__ = [
    "ArgumentParser",
    "ArgumentError",
    "ArgumentTypeError",
    "BooleanOptionalAction",
    "FileType",
    "HelpFormatter",
    "ArgumentDefaultsHelpFormatter",
    "RawDescriptionHelpFormatter",
    "RawTextHelpFormatter",
    "MetavarTypeHelpFormatter",
    "Namespace",
    "Action",
    "ONE_OR_MORE",
    "OPTIONAL",
    "PARSER",
    "REMAINDER",
    "SUPPRESS",
    "ZERO_OR_MORE",
]


def _warn_of_nesting(noun: str) -> None:
    import warnings

    warnings.warn(f"Nesting {noun} groups is deprecated.", DeprecationWarning, 3)


class _ActionsContainer:
    """What a parser and its groups have in common. A group shares its parser's tables."""

    def __init__(self, description: Any, prefix_chars: str, argument_default: Any, conflict_handler: str) -> None:
        if conflict_handler not in ("error", "resolve"):
            raise ValueError(f"invalid conflict_resolution value: {conflict_handler!r}")
        self.description, self.prefix_chars = description, prefix_chars
        self.argument_default, self.conflict_handler = argument_default, conflict_handler
        self._registries: dict[str, dict] = {"action": dict(_STANDARD_ACTIONS), "type": {None: lambda text: text}}
        self._actions: list = []
        self._option_string_actions: dict[str, Any] = {}
        self._action_groups: list = []
        self._mutually_exclusive_groups: list = []
        self._defaults: dict[str, Any] = {}

    def register(self, registry_name: str, value: Any, object: Any) -> None:
        self._registries.setdefault(registry_name, {})[value] = object

    def _registry_get(self, registry_name: str, value: Any, default: Any = None) -> Any:
        return self._registries[registry_name].get(value, default)

    def set_defaults(self, **kwargs: Any) -> None:
        self._defaults.update(kwargs)
        for action in self._actions:
            action.default = kwargs.get(action.dest, action.default)

    def get_default(self, dest: str) -> Any:
        declared = [action.default for action in self._actions if action.dest == dest and action.default is not None]
        return declared[0] if declared else self._defaults.get(dest)

    def _name_positional(self, names: tuple, settings: dict) -> None:
        if names and "dest" in settings:
            raise ValueError("dest supplied twice for positional argument")
        if not names and "dest" not in settings:
            raise TypeError("add_argument() missing 1 required positional argument: 'dest'")
        if "required" in settings:
            raise TypeError("'required' is an invalid argument for positionals")
        nargs = settings.get("nargs")
        if nargs not in (OPTIONAL, ZERO_OR_MORE, REMAINDER, SUPPRESS):
            settings["required"] = True
        settings.update(option_strings=[], dest=names[0] if names else settings["dest"])

    def _name_option(self, flags: tuple, settings: dict) -> None:
        prefixes = self.prefix_chars
        for flag in flags:
            if flag[0] not in prefixes:
                raise ValueError(f"invalid option string {flag!r}: must start with a character {prefixes!r}")
        if settings.get("dest") is None:
            longest = next((flag for flag in flags if len(flag) > 1 and flag[1] in prefixes), flags[0])
            settings["dest"] = longest.lstrip(prefixes).replace("-", "_")
            if not settings["dest"]:
                raise ValueError(f"dest= is required for options like {longest!r}")
        settings["option_strings"] = list(flags)

    def add_argument(self, *args: str, **kwargs: Any) -> Any:
        """Declare a positional argument by its name, or an option by its flags."""
        positional = not args or (len(args) == 1 and args[0][0] not in self.prefix_chars)
        (self._name_positional if positional else self._name_option)(args, kwargs)
        if kwargs["dest"] in self._defaults or self.argument_default is not None:
            kwargs.setdefault("default", self._defaults.get(kwargs["dest"], self.argument_default))
        kind = kwargs.pop("action", None)
        kind = self._registry_get("action", kind, kind)
        if not callable(kind):
            raise ValueError(f'unknown action "{kind}"')
        action = kind(**kwargs)
        convert = self._registry_get("type", action.type, action.type)
        if not callable(convert):
            raise ValueError(f"{convert!r} is not callable")
        if convert is FileType:
            raise ValueError(f"{convert!r} is a FileType class object, instance of it must be passed")
        if isinstance(self, ArgumentParser) and (isinstance(action.metavar, tuple) or action.nargs is not None):
            try:
                self._get_formatter()._format_args(action, "")
            except TypeError:
                raise ValueError("length of metavar tuple does not match nargs") from None
        return self._add_action(action)

    def add_argument_group(self, *args: Any, **kwargs: Any) -> _ArgumentGroup:
        self._action_groups.append(_ArgumentGroup(self, *args, **kwargs))
        return self._action_groups[-1]

    def add_mutually_exclusive_group(self, **kwargs: Any) -> _MutuallyExclusiveGroup:
        self._mutually_exclusive_groups.append(_MutuallyExclusiveGroup(self, **kwargs))
        return self._mutually_exclusive_groups[-1]

    def _add_action(self, action: Any) -> Any:
        flags = self._option_string_actions
        taken = [flag for flag in action.option_strings if flag in flags]
        if taken and self.conflict_handler == "error":
            raise ArgumentError(action, f"conflicting option string{'s' * (len(taken) > 1)}: {', '.join(taken)}")
        for flag in taken:
            flags[flag].option_strings.remove(flag)
            if not flags[flag].option_strings:
                flags[flag].container._remove_action(flags[flag])
        action.container = self
        self._actions.append(action)
        flags.update(dict.fromkeys(action.option_strings, action))
        return action

    def _remove_action(self, action: Any) -> None:
        self._actions.remove(action)


class _ArgumentGroup(_ActionsContainer):
    def __init__(self, container: Any, title: Any = None, description: Any = None, **kwargs: Any) -> None:
        inherited = {
            name: getattr(container, name) for name in ("prefix_chars", "argument_default", "conflict_handler")
        }
        super().__init__(description, **inherited | kwargs)
        for shared in ("_registries", "_actions", "_option_string_actions", "_defaults", "_mutually_exclusive_groups"):
            setattr(self, shared, getattr(container, shared))
        self.title, self._container = title, container
        self._group_actions: list = []

    def _add_action(self, action: Any) -> Any:
        self._group_actions.append(super()._add_action(action))
        return action

    def _remove_action(self, action: Any) -> None:
        super()._remove_action(action)
        self._group_actions.remove(action)

    def add_argument_group(self, *args: Any, **kwargs: Any) -> _ArgumentGroup:
        _warn_of_nesting("argument")
        return super().add_argument_group(*args, **kwargs)


class _MutuallyExclusiveGroup(_ArgumentGroup):
    def __init__(self, container: Any, required: bool = False) -> None:
        super().__init__(container)
        self.required = required

    def _add_action(self, action: Any) -> Any:
        if action.required:
            raise ValueError("mutually exclusive arguments must be optional")
        self._group_actions.append(self._container._add_action(action))
        return action

    def add_mutually_exclusive_group(self, **kwargs: Any) -> _MutuallyExclusiveGroup:
        _warn_of_nesting("mutually exclusive")
        return super().add_mutually_exclusive_group(**kwargs)


class ArgumentParser(_ActionsContainer):
    """Turns a command line into a namespace, and explains itself."""

    def __init__(
        self,
        prog: Any = None,
        usage: Any = None,
        description: Any = None,
        epilog: Any = None,
        parents: Any = (),
        formatter_class: Any = HelpFormatter,
        prefix_chars: str = "-",
        fromfile_prefix_chars: Any = None,
        argument_default: Any = None,
        conflict_handler: str = "error",
        add_help: bool = True,
        allow_abbrev: bool = True,
        exit_on_error: bool = True,
    ) -> None:
        super().__init__(description, prefix_chars, argument_default, conflict_handler)
        self.prog, self.usage, self.epilog = sys.argv[0].rpartition("/")[2] if prog is None else prog, usage, epilog
        self.formatter_class, self.fromfile_prefix_chars = formatter_class, fromfile_prefix_chars
        self.add_help, self.allow_abbrev, self.exit_on_error = add_help, allow_abbrev, exit_on_error
        self._positionals, self._optionals = map(self.add_argument_group, ("positional arguments", "options"))
        self._subparsers: Any = None
        if add_help:
            dash = "-" if "-" in prefix_chars else prefix_chars[0]
            self.add_argument(
                f"{dash}h", f"{dash * 2}help", action="help", default=SUPPRESS, help="show this help message and exit"
            )
        for parent in parents:
            self._inherit(parent)

    def _inherit(self, parent: Any) -> None:
        if not isinstance(parent, ArgumentParser):
            raise TypeError("parents must be a list of ArgumentParser")
        twins, homes = {}, {}
        for group in parent._action_groups:
            twin = next((mine for mine in self._action_groups if mine.title == group.title), None)
            twins[group] = twin or self.add_argument_group(
                group.title, group.description, conflict_handler=group.conflict_handler
            )
        for group in parent._mutually_exclusive_groups:
            twins[group] = _ActionsContainer.add_mutually_exclusive_group(
                twins.get(group._container, self), required=group.required
            )
        for group, twin in twins.items():
            homes.update(dict.fromkeys(group._group_actions, twin))
        for action in parent._actions:
            homes.get(action, self)._add_action(action)
        self._defaults.update(parent._defaults)

    def __repr__(self) -> str:
        return _describe(
            self,
            {
                name: getattr(self, name)
                for name in "prog usage description formatter_class conflict_handler add_help".split()
            },
        )

    def _add_action(self, action: Any) -> Any:
        return (self._optionals if action.option_strings else self._positionals)._add_action(action)

    def _get_optional_actions(self) -> list:
        return [action for action in self._actions if action.option_strings]

    def _get_positional_actions(self) -> list:
        return [action for action in self._actions if not action.option_strings]

    def add_subparsers(self, **kwargs: Any) -> Any:
        """Let the next positional argument choose a command, which has a parser of its own."""
        if self._subparsers is not None:
            raise ArgumentError(None, "cannot have multiple subparser arguments")
        self._subparsers = self._positionals
        if kwargs.keys() & {"title", "description"}:
            self._subparsers = self.add_argument_group(
                kwargs.pop("title", "subcommands"), kwargs.pop("description", None)
            )
        if kwargs.get("prog") is None:
            formatter = self._get_formatter()
            formatter.add_usage(self.usage, self._get_positional_actions(), self._mutually_exclusive_groups, "")
            kwargs["prog"] = formatter.format_help().strip()
        kind = kwargs.pop("action", "parsers")
        return self._subparsers._add_action(
            self._registry_get("action", kind, kind)(**{"option_strings": [], "parser_class": type(self)} | kwargs)
        )

    def convert_arg_line_to_args(self, arg_line: str) -> list[str]:
        return [arg_line]

    def _expand_files(self, words: Iterable[str]) -> Iterator[str]:
        for word in words:
            if not word or word[0] not in self.fromfile_prefix_chars:
                yield word
                continue
            try:
                with open(word[1:], errors="surrogateescape") as file:
                    lines = file.read().splitlines()
            except OSError as error:
                raise ArgumentError(None, str(error)) from None
            yield from self._expand_files([each for line in lines for each in self.convert_arg_line_to_args(line)])

    def _parse(self, args: Any, namespace: Any, intermixed: bool) -> tuple:
        words, namespace = list(sys.argv[1:] if args is None else args), Namespace() if namespace is None else namespace
        for action in self._actions:
            if intermixed and not action.option_strings and action.nargs in (PARSER, REMAINDER):
                raise TypeError(f"parse_intermixed_args: positional arg with nargs={action.nargs}")
        declared = [
            (action.dest, action.default)
            for action in self._actions
            if action.dest is not SUPPRESS and action.default is not SUPPRESS
        ]
        for dest, default in (*declared, *self._defaults.items()):
            if not hasattr(namespace, dest):
                setattr(namespace, dest, default)
        try:
            scan = _Scan(
                self, list(self._expand_files(words)) if self.fromfile_prefix_chars else words, namespace, intermixed
            )
            unknown = scan.run()
            scan.finish()
        except ArgumentError as error:
            if not self.exit_on_error:
                raise
            self.error(str(error))
        if hasattr(namespace, _UNRECOGNIZED_ARGS_ATTR):
            unknown += getattr(namespace, _UNRECOGNIZED_ARGS_ATTR)
            delattr(namespace, _UNRECOGNIZED_ARGS_ATTR)
        return namespace, unknown

    def _all_known(self, namespace: Any, unknown: list[str]) -> Any:
        if unknown:
            message = f"unrecognized arguments: {' '.join(unknown)}"
            if not self.exit_on_error:
                raise ArgumentError(None, message)
            self.error(message)
        return namespace

    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        return self._all_known(*self.parse_known_args(args, namespace))

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple:
        return self._parse(args, namespace, False)

    def parse_intermixed_args(self, args: Any = None, namespace: Any = None) -> Any:
        return self._all_known(*self.parse_known_intermixed_args(args, namespace))

    def parse_known_intermixed_args(self, args: Any = None, namespace: Any = None) -> tuple:
        return self._parse(args, namespace, True)

    def _get_values(self, action: Any, arg_strings: list[str]) -> Any:
        nargs = action.nargs
        if nargs == SUPPRESS:
            return SUPPRESS
        if not arg_strings and nargs == OPTIONAL:
            fallback = action.const if action.option_strings else action.default
            if not isinstance(fallback, str) or fallback is SUPPRESS:
                return fallback
            arg_strings = [fallback]
        if not arg_strings and nargs == ZERO_OR_MORE and not action.option_strings and action.default is not None:
            if isinstance(action.default, str) and action.default is not SUPPRESS:
                self._check_value(action, action.default)
            return action.default
        values = [self._get_value(action, text) for text in arg_strings]
        for value in () if nargs == REMAINDER else values[:1] if nargs == PARSER else values:
            self._check_value(action, value)
        return values[0] if nargs in (None, OPTIONAL) else values

    def _get_value(self, action: Any, arg_string: str) -> Any:
        try:
            return self._registry_get("type", action.type, action.type)(arg_string)
        except ArgumentTypeError as error:
            raise ArgumentError(action, str(error)) from error
        except (TypeError, ValueError) as error:
            raise ArgumentError(
                action, f"invalid {getattr(action.type, '__name__', repr(action.type))} value: {arg_string!r}"
            ) from error

    def _check_value(self, action: Any, value: Any) -> None:
        choices = action.choices
        if choices is not None and value not in (list(choices) if isinstance(choices, str) else choices):
            raise ArgumentError(
                action,
                f"invalid choice: {str(value)!r} (choose from {', '.join([repr(str(each)) for each in choices])})",
            )

    def _get_formatter(self) -> Any:
        return self.formatter_class(prog=self.prog)

    def _formatter_with_usage(self) -> Any:
        formatter = self._get_formatter()
        formatter.add_usage(self.usage, self._actions, self._mutually_exclusive_groups)
        return formatter

    def format_usage(self) -> str:
        return self._formatter_with_usage().format_help()

    def format_help(self) -> str:
        page = self._formatter_with_usage()
        page.add_text(self.description)
        for group in self._action_groups:
            page.start_section(group.title)
            page.add_text(group.description)
            page.add_arguments(group._group_actions)
            page.end_section()
        page.add_text(self.epilog)
        return page.format_help()

    def print_usage(self, file: Any = None) -> None:
        self._print_message(self.format_usage(), sys.stdout if file is None else file)

    def print_help(self, file: Any = None) -> None:
        self._print_message(self.format_help(), sys.stdout if file is None else file)

    def _print_message(self, message: str | None, file: Any = None) -> None:
        try:
            if message:
                (file or sys.stderr).write(message)
        except (AttributeError, OSError):
            pass  # A stream that is missing or broken must not change the exit status.

    def _warning(self, message: str) -> None:
        self._print_message(f"{self.prog}: warning: {message}\n", sys.stderr)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        self._print_message(message, sys.stderr)
        sys.exit(status)

    def error(self, message: str) -> NoReturn:
        """Print the usage and a message to standard error, and exit with status 2."""
        self.print_usage(sys.stderr)
        self.exit(2, f"{self.prog}: error: {message}\n")
