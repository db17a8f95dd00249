"""A framework for interpreters that read one command a line."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TextIO

__all__ = ["Cmd"]

PROMPT = "(Cmd) "
IDENTCHARS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"


class Cmd:
    """Runs the method do_NAME for the command NAME, and help_NAME or that method's docstring for its help."""

    prompt, identchars, ruler = PROMPT, IDENTCHARS, "="
    intro: Any = None
    lastcmd = doc_leader = ""
    doc_header = "Documented commands (type help <topic>):"
    misc_header = "Miscellaneous help topics:"
    undoc_header = "Undocumented commands:"
    nohelp = "*** No help on %s"
    use_rawinput = 1

    def __init__(self, completekey: str = "tab", stdin: TextIO | None = None, stdout: TextIO | None = None) -> None:
        self.stdin = sys.stdin if stdin is None else stdin
        self.stdout = sys.stdout if stdout is None else stdout
        self.completekey = completekey
        self.cmdqueue: list[str] = []

    def _say(self, text: object) -> None:
        self.stdout.write(f"{text!s}\n")

    def _next_line(self) -> str:
        if self.cmdqueue:
            return self.cmdqueue.pop(0)
        if not self.use_rawinput:
            print(self.prompt, end="", file=self.stdout, flush=True)
            return (self.stdin.readline() or "EOF").rstrip("\r\n")
        try:
            return input(self.prompt)
        except EOFError:
            return "EOF"

    def cmdloop(self, intro: Any = None) -> None:
        """Read and run commands until one of them returns a true value."""
        self.preloop()
        self.intro = self.intro if intro is None else intro
        if self.intro:
            self._say(self.intro)
        while True:
            line = self.precmd(self._next_line())
            if self.postcmd(self.onecmd(line), line):
                break
        self.postloop()

    def preloop(self) -> None:
        """Run once, before the first command."""

    def postloop(self) -> None:
        """Run once, after the last command."""

    def precmd(self, line: str) -> str:
        """Return the line to run in place of this one."""
        return line

    def postcmd(self, stop: Any, line: str) -> Any:
        """Return whether to stop, given what the command returned."""
        return stop

    def parseline(self, line: str) -> tuple[str | None, str | None, str]:
        """Return the command, its argument and the whole line, with "?" and "!" spelled out."""
        line = line.strip()
        if not line or line[0] == "!" and not hasattr(self, "do_shell"):
            return None, None, line
        line = {"?": "help ", "!": "shell "}.get(line[0], line[0]) + line[1:]
        end = next((i for i, c in enumerate(line) if c not in self.identchars), len(line))
        return line[:end], line[end:].strip(), line

    def onecmd(self, line: str) -> Any:
        """Run one command, and return whether to stop."""
        name, argument, line = self.parseline(line)
        if not line:
            return self.emptyline()
        if name is not None:
            self.lastcmd = "" if line == "EOF" else line
        method = getattr(self, f"do_{name}", None) if name else None
        return self.default(line) if method is None else method(argument)

    def emptyline(self) -> Any:
        """Run the last command again."""
        return self.onecmd(self.lastcmd) if self.lastcmd else None

    def default(self, line: str) -> Any:
        """Deal with a line that names no command."""
        self._say(f"*** Unknown syntax: {line}")

    def get_names(self) -> list[str]:
        return dir(self.__class__)

    def _named(self, prefix: str, start: str = "") -> list[str]:
        return [name[len(prefix) :] for name in self.get_names() if name.startswith(prefix + start)]

    def completedefault(self, *ignored: Any) -> list[str]:
        return []

    def completenames(self, text: str, *ignored: Any) -> list[str]:
        return self._named("do_", text)

    def complete_help(self, *args: Any) -> list[str]:
        return list({*self.completenames(*args), *self._named("help_", args[0])})

    def complete(self, text: str, state: int) -> str | None:
        """Return a completion, for a readline module that the script supplies."""
        if state == 0:
            import readline

            typed = readline.get_line_buffer()
            line = typed.lstrip()
            start, end = (i - len(typed) + len(line) for i in (readline.get_begidx(), readline.get_endidx()))
            method: Any = self.completenames
            if start > 0:
                method = getattr(self, f"complete_{self.parseline(line)[0]}", self.completedefault)
            self.completion_matches = method(text, line, start, end)
        return self.completion_matches[state] if state < len(self.completion_matches) else None

    def do_help(self, arg: str) -> None:
        'List available commands with "help" or detailed help with "help cmd".'
        if not arg:
            self._list_commands()
        elif method := getattr(self, "help_" + arg, None):
            method()
        else:
            from inspect import cleandoc

            command = getattr(self, "do_" + arg, None)
            self._say(cleandoc(command and command.__doc__ or "") or self.nohelp % (arg,))

    def _list_commands(self) -> None:
        commands, topics = set(self._named("do_")), set(self._named("help_"))
        explained = {name for name in commands if name in topics or getattr(self, "do_" + name).__doc__}
        self._say(self.doc_leader)
        self.print_topics(self.doc_header, sorted(explained), 15, 80)
        self.print_topics(self.misc_header, sorted(topics - commands), 15, 80)
        self.print_topics(self.undoc_header, sorted(commands - explained), 15, 80)

    def print_topics(self, header: str, cmds: list[str] | None, cmdlen: int, maxcol: int) -> None:
        if not cmds:
            return
        self._say(header)
        if self.ruler:
            self._say(self.ruler * len(header))
        self.columnize(cmds, maxcol - 1)
        self._say("")

    def columnize(self, list: Any, displaywidth: int = 80) -> None:
        """Print strings in as few rows as fit, reading down the columns."""
        if not list:
            self._say("<empty>")
            return
        if wrong := ", ".join(str(i) for i, item in enumerate(list) if not isinstance(item, str)):
            raise TypeError(f"list[i] not a string for i in {wrong}")
        sizes = [len(item) + 2 for item in list]
        rows, widths = len(sizes), [0]
        fewest = max(1, sum(sizes) // max(1, displaywidth + 2)) if max(sizes) <= displaywidth + 2 else rows
        for count in range(fewest, rows):
            tried = [max(sizes[i : i + count]) - 2 for i in range(0, len(sizes), count)]
            if sum(tried) + 2 * (len(tried) - 1) <= displaywidth:
                rows, widths = count, tried
                break
        for row in range(rows):
            cells = [*list[row::rows]]
            while cells and not cells[-1]:
                cells.pop()
            self._say("  ".join(map(str.ljust, cells, widths)))
