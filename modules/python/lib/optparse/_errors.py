"""What goes wrong, in the definition of an option or on a command line."""


class OptParseError(Exception):
    def __init__(self, msg: str) -> None:
        self.msg = msg

    def __str__(self) -> str:
        return self.msg


class OptionError(OptParseError):
    """An option is defined wrongly."""

    def __init__(self, msg: str, option: object) -> None:
        self.msg, self.option_id = msg, str(option)

    def __str__(self) -> str:
        return f"option {self.option_id}: {self.msg}" if self.option_id else self.msg


class OptionConflictError(OptionError):
    """Two options have the same name."""


class OptionValueError(OptParseError):
    """The command line gives an option a value that it does not take."""


class BadOptionError(OptParseError):
    """The command line has an unknown option."""

    def __init__(self, opt_str: str) -> None:
        self.opt_str = opt_str

    def __str__(self) -> str:
        return f"no such option: {self.opt_str}"


class AmbiguousOptionError(BadOptionError):
    """The command line has an abbreviation of several options."""

    def __init__(self, opt_str: str, possibilities: list[str]) -> None:
        self.opt_str, self.possibilities = opt_str, possibilities

    def __str__(self) -> str:
        return f"ambiguous option: {self.opt_str} ({', '.join(self.possibilities)}?)"
