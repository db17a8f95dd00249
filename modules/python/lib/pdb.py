"""The debugger's names. It cannot start: gopy has no tracing hooks."""

import bdb

import _refusals

__all__ = ["run", "pm", "Pdb", "runeval", "runctx", "runcall", "set_trace", "post_mortem", "help"]  # noqa: F822

globals().update(
    _refusals.functions(__name__, _refusals.TRACING, "help main pm post_mortem run runcall runctx runeval set_trace")
)


class Restart(Exception):
    pass


@_refusals.methods(
    _refusals.TRACING,
    "__init__ cmdloop default do_continue do_debug do_quit error interaction message onecmd precmd setup",
)
class Pdb(bdb.Bdb):
    prompt = "(Pdb) "
