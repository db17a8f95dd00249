"""The older parser of command-line options."""

from ._container import OptionContainer, OptionGroup
from ._errors import (
    AmbiguousOptionError,
    BadOptionError,
    OptionConflictError,
    OptionError,
    OptionValueError,
    OptParseError,
)
from ._help import SUPPRESS_HELP, SUPPRESS_USAGE, HelpFormatter, IndentedHelpFormatter, TitledHelpFormatter
from ._option import NO_DEFAULT, Option, Values, check_builtin, check_choice
from ._parser import OptionParser

__version__ = "1.5.3"
__all__ = """Option make_option SUPPRESS_HELP SUPPRESS_USAGE Values OptionContainer OptionGroup OptionParser
    HelpFormatter IndentedHelpFormatter TitledHelpFormatter OptParseError OptionError OptionConflictError
    OptionValueError BadOptionError check_choice""".split()

make_option = Option

for _value in list(globals().values()):
    if isinstance(_value, type):
        _value.__module__ = __name__
