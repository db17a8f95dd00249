"""Classes for building an interactive prompt."""

from __future__ import annotations

import builtins
import sys
import traceback
from codeop import CommandCompiler, compile_command

from _undo import Undo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any, NoReturn

__all__ = ["InteractiveInterpreter", "InteractiveConsole", "interact", "compile_command"]


class InteractiveInterpreter:
    """Runs commands in a namespace, and reports their errors."""

    def __init__(self, locals: dict[str, Any] | None = None) -> None:
        self.locals = dict(__name__="__console__", __doc__=None) if locals is None else locals
        self.compile = CommandCompiler()

    def runsource(self, source: str, filename: str = "<input>", symbol: str = "single") -> bool:
        """Run a command, or return True if it is not finished."""
        try:
            if (code := self.compile(source, filename, symbol)) is None:
                return True
        except (SyntaxError, ValueError, OverflowError):
            self.showsyntaxerror(filename, source=source)
        else:
            self.runcode(code)
        return False

    def runcode(self, code: CodeType) -> None:
        """Run code, and report any exception but SystemExit."""
        try:
            exec(code, self.locals)
        except BaseException as error:
            if isinstance(error, SystemExit):
                raise
            self.showtraceback()

    def showsyntaxerror(self, filename: str | None = None, **kwargs: Any) -> None:
        """Report the syntax error that is being handled."""
        error: Any = sys.exception()
        if isinstance(error, SyntaxError):
            error.filename = filename or error.filename
            lines = kwargs.get("source", "").splitlines()
            if not error.text and 0 < (error.lineno or 0) <= len(lines):
                error.text = lines[(error.lineno or 0) - 1]
        self._report(error.with_traceback(None))

    def showtraceback(self) -> None:
        """Report the exception that is being handled, without the frame that caught it."""
        error: Any = sys.exception()
        self._report(error.with_traceback(error.__traceback__.tb_next))

    def _report(self, error: BaseException) -> None:
        details = sys.last_type, sys.last_value, sys.last_traceback = type(error), error, error.__traceback__
        sys.last_exc = error
        if sys.excepthook is sys.__excepthook__:
            self.write("".join(traceback.format_exception(error)))
            return
        try:
            sys.excepthook(*details)
        except BaseException as failure:
            if isinstance(failure, SystemExit):
                raise
            failure.__context__, frames = None, failure.__traceback__
            sys.stderr.write("Error in sys.excepthook:\n")
            sys.__excepthook__(type(failure), failure.with_traceback(frames and frames.tb_next), failure.__traceback__)
            sys.stderr.write("\nOriginal exception was:\n")
            sys.__excepthook__(*details)

    def write(self, data: str) -> None:
        """Write a part of a report."""
        sys.stderr.write(data)


class _Leave:
    """Stands for exit or quit while a console runs."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"Use {self.name} or Ctrl-D (i.e. EOF) to exit"

    def __call__(self, code: object = None) -> NoReturn:
        raise SystemExit(code)


class InteractiveConsole(InteractiveInterpreter):
    """Gathers lines into commands, and prompts for them."""

    def __init__(
        self, locals: dict[str, Any] | None = None, filename: str = "<console>", *, local_exit: bool = False
    ) -> None:
        InteractiveInterpreter.__init__(self, locals)
        self.filename, self.local_exit = filename, local_exit
        self.resetbuffer()

    def resetbuffer(self) -> None:
        self.buffer: list[str] = []

    def push(self, line: str, filename: str | None = None) -> bool:
        """Add a line, run the command if that finishes it, and return whether more is needed."""
        self.buffer.append(line)
        if not (more := self.runsource("\n".join(self.buffer), filename or self.filename, symbol="single")):
            self.resetbuffer()
        return more

    def raw_input(self, prompt: str = "") -> str:
        """Return a line, or raise EOFError."""
        return input(prompt)

    def interact(self, banner: str | None = None, exitmsg: str | None = None) -> None:
        """Run commands until the input ends."""
        for name, prompt in ("ps1", ">>> "), ("ps2", "... "):
            setattr(sys, name, getattr(sys, name, prompt))
        own = type(self).__name__
        if banner is None:
            hint = 'Type "help", "copyright", "credits" or "license" for more information.'
            banner = f"Python {sys.version} on {sys.platform}\n{hint}\n({own})"
        if banner:
            self.write(f"{banner}\n")
        names = vars(builtins)
        replaced = {name: names[name] for name in ("exit", "quit") if self.local_exit and name in names}
        try:
            with Undo(names.update, replaced):
                names.update({name: _Leave(name) for name in replaced})
                self._converse()
        finally:
            if exitmsg != "":
                self.write(f"now exiting {own}...\n" if exitmsg is None else f"{exitmsg}\n")

    def _converse(self) -> None:
        more = False
        while True:
            try:
                more = self.push(self.raw_input(sys.ps2 if more else sys.ps1))  # type: ignore[arg-type]
            except KeyboardInterrupt:
                more = False
                self.write("\nKeyboardInterrupt\n")
                self.resetbuffer()
            except (EOFError, SystemExit) as end:
                if isinstance(end, SystemExit) and not self.local_exit:
                    raise
                self.write("\n")
                return


def interact(
    banner: str | None = None,
    readfunc: Callable[[str], str] | None = None,
    local: dict[str, Any] | None = None,
    exitmsg: str | None = None,
    local_exit: bool = False,
) -> None:
    """Run a console, which reads its lines with readfunc if that is given."""
    console = InteractiveConsole(local, local_exit=local_exit)
    console.raw_input = readfunc or console.raw_input
    console.interact(banner, exitmsg)
