"""One option, the checks of its values, and the object that collects them."""

from __future__ import annotations

from ._errors import OptionError, OptionValueError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

NO_DEFAULT = ("NO", "DEFAULT")


def _integer(text: str) -> int:
    """Read an integer as C does, with a leading zero for octal."""
    return int(text, {"0x": 16, "0b": 2}.get(text[:2].lower(), 8 if text[:1] == "0" else 10))


_NUMBERS: dict[str, tuple[Callable[[str], Any], str]] = {
    "int": (_integer, "integer"),
    "long": (_integer, "integer"),
    "float": (float, "floating-point"),
    "complex": (complex, "complex"),
}


def check_builtin(option: Option, opt: str, value: str) -> Any:
    convert, noun = _NUMBERS[option.type]
    try:
        return convert(value)
    except ValueError:
        raise OptionValueError(f"option {opt}: invalid {noun} value: {value!r}") from None


def check_choice(option: Option, opt: str, value: str) -> str:
    if value in option.choices:
        return value
    listed = ", ".join(repr(choice) for choice in option.choices)
    raise OptionValueError(f"option {opt}: invalid choice: {value!r} (choose from {listed})")


class Option:
    """An option's names, and what it does. A subclass extends the tables to add types and actions."""

    ATTRS = "action type dest default nargs const choices callback callback_args callback_kwargs help metavar".split()
    ACTIONS = tuple("store store_const store_true store_false append append_const count callback help version".split())
    STORE_ACTIONS = ACTIONS[:7]
    TYPED_ACTIONS = ("store", "append", "callback")
    ALWAYS_TYPED_ACTIONS = TYPED_ACTIONS[:2]
    CONST_ACTIONS = ("store_const", "append_const")
    TYPES = ("string", *_NUMBERS, "choice")
    TYPE_CHECKER = dict.fromkeys(_NUMBERS, check_builtin) | {"choice": check_choice}

    action: Any
    type: Any
    dest: Any
    nargs: Any

    def __init__(self, *opts: str | None, **attrs: Any) -> None:
        self._short_opts: list[str] = []
        self._long_opts: list[str] = []
        if not any(opts):
            raise TypeError("at least one option string must be supplied")
        for name in filter(None, opts):
            self._add_name(name)
        for name in self.ATTRS:
            setattr(self, name, attrs.pop(name, NO_DEFAULT if name == "default" else None))
        self._refuse(attrs, f"invalid keyword arguments: {', '.join(sorted(attrs))}")
        for check in self.CHECK_METHODS:
            check(self)

    def _refuse(self, wrong: object, message: str) -> None:
        if wrong:
            raise OptionError(message, self)

    def _add_name(self, name: str) -> None:
        self._refuse(len(name) < 2, f"invalid option string {name!r}: must be at least two characters long")
        if len(name) == 2:
            rule = "must be of the form -x, (x any non-dash char)"
            self._refuse(name[0] != "-" or name == "--", f"invalid short option string {name!r}: {rule}")
            self._short_opts.append(name)
        else:
            rule = "must start with --, followed by non-dash"
            self._refuse(name[:2] != "--" or name[2] == "-", f"invalid long option string {name!r}: {rule}")
            self._long_opts.append(name)

    def _settle_action(self) -> None:
        action = self.action = "store" if self.action is None else self.action
        self._refuse(action not in self.ACTIONS, f"invalid action: {action!r}")
        if self.type is not None:
            kind = self.type.__name__ if isinstance(self.type, type) else self.type
            self.type = "string" if kind == "str" else kind
            self._refuse(self.type not in self.TYPES, f"invalid option type: {self.type!r}")
            self._refuse(action not in self.TYPED_ACTIONS, f"must not supply a type for action {action!r}")
        elif action in self.ALWAYS_TYPED_ACTIONS:
            self.type = "string" if self.choices is None else "choice"

    def _settle_value(self) -> None:
        action, choices = self.action, self.choices
        if self.type == "choice":
            self._refuse(choices is None, "must supply a list of choices for type 'choice'")
            wrong = not isinstance(choices, (list, tuple))
            self._refuse(wrong, f"choices must be a list of strings ('{type(choices).__name__}' supplied)")
        else:
            self._refuse(choices is not None, f"must not supply choices for type {self.type!r}")
        if self.dest is None and (self.type is not None or action in self.STORE_ACTIONS):
            self.dest = self._long_opts[0][2:].replace("-", "_") if self._long_opts else self._short_opts[0][1]
        for name, actions in ("const", self.CONST_ACTIONS), ("nargs", self.TYPED_ACTIONS):
            wrong = action not in actions and getattr(self, name) is not None
            self._refuse(wrong, f"'{name}' must not be supplied for action {action!r}")
        if self.nargs is None and action in self.TYPED_ACTIONS:
            self.nargs = 1

    def _settle_callback(self) -> None:
        calls, callback = self.action == "callback", self.callback
        if calls and not callable(callback):
            raise OptionError(f"callback not callable: {callback!r}", self)
        if not calls and callback is not None:
            raise OptionError(f"callback supplied ({callback!r}) for non-callback option", self)
        for name, kind in ("callback_args", tuple), ("callback_kwargs", dict):
            if (value := getattr(self, name)) is not None:
                self._refuse(not calls, f"{name} supplied for non-callback option")
                if not isinstance(value, kind):
                    raise OptionError(f"{name}, if supplied, must be a {kind.__name__}: not {value!r}", self)

    CHECK_METHODS = [_settle_action, _settle_value, _settle_callback]

    def __str__(self) -> str:
        return "/".join([*self._short_opts, *self._long_opts])

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x}: {self}>"

    def takes_value(self) -> bool:
        return self.type is not None

    def get_opt_string(self) -> str:
        return (self._long_opts or self._short_opts)[0]

    def check_value(self, opt: str, value: Any) -> Any:
        check = self.TYPE_CHECKER.get(self.type)
        return check(self, opt, value) if check else value

    def convert_value(self, opt: str, value: Any) -> Any:
        if value is None:
            return None
        return self.check_value(opt, value) if self.nargs == 1 else tuple(self.check_value(opt, v) for v in value)

    def process(self, opt: str, value: Any, values: Any, parser: Any) -> int:
        return self.take_action(self.action, self.dest, opt, self.convert_value(opt, value), values, parser)

    def take_action(self, action: str, dest: str, opt: str, value: Any, values: Any, parser: Any) -> int:
        match action:
            case "store" | "store_const":
                setattr(values, dest, value if action == "store" else self.const)
            case "store_true" | "store_false":
                setattr(values, dest, action == "store_true")
            case "append" | "append_const":
                values.ensure_value(dest, []).append(value if action == "append" else self.const)
            case "count":
                setattr(values, dest, 1 + values.ensure_value(dest, 0))
            case "callback":
                self.callback(self, opt, value, parser, *self.callback_args or (), **self.callback_kwargs or {})
            case "help" | "version":
                getattr(parser, f"print_{action}")()
                parser.exit()
            case _:
                raise ValueError(f"unknown action {self.action!r}")
        return 1


class Values:
    """The values of options, as attributes."""

    def __init__(self, defaults: dict[str, Any] | None = None) -> None:
        for name in defaults or ():
            setattr(self, name, defaults[name])  # type: ignore[index]

    def __str__(self) -> str:
        return str(vars(self))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x}: {self}>"

    def __eq__(self, other: object) -> bool:
        other = vars(other) if isinstance(other, Values) else other
        return vars(self) == other if isinstance(other, dict) else NotImplemented

    def ensure_value(self, attr: str, value: Any) -> Any:
        """Return an attribute, after setting it if it is missing or None."""
        if getattr(self, attr, None) is None:
            setattr(self, attr, value)
        return getattr(self, attr)

    def _update_loose(self, dict: dict[str, Any]) -> None:
        vars(self).update(dict)

    def _take(self, found: dict[str, Any], mode: str) -> None:
        if mode not in ("careful", "loose"):
            raise ValueError(f"invalid update mode: {mode!r}")
        if mode == "careful":
            found = {name: found[name] for name in dir(self) if found.get(name) is not None}
        self._update_loose(found)

    def read_module(self, modname: str, mode: str = "careful") -> None:
        from importlib import import_module

        self._take(vars(import_module(modname)), mode)

    def read_file(self, filename: str, mode: str = "careful") -> None:
        found: dict[str, Any] = {}
        with open(filename) as file:
            exec(file.read(), found)
        self._take(found, mode)
