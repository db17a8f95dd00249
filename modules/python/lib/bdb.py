"""The base of debuggers, to derive from. None can start: gopy has no tracing hooks."""

import _refusals

__all__ = ["BdbQuit", "Bdb", "Breakpoint"]

globals().update(_refusals.functions(__name__, _refusals.TRACING, "checkfuncname effective set_trace"))


class BdbQuit(Exception):
    pass


@_refusals.methods(
    _refusals.TRACING,
    """__init__ break_anywhere break_here canonic clear_all_breaks clear_all_file_breaks clear_bpbynumber clear_break
    dispatch_call dispatch_exception dispatch_line dispatch_return do_clear format_stack_entry get_all_breaks
    get_bpbynumber get_break get_breaks get_file_breaks get_stack reset run runcall runctx runeval set_break
    set_continue set_next set_quit set_return set_step set_trace set_until stop_here trace_dispatch user_call
    user_exception user_line user_return""",
)
class Bdb:
    """A debugger."""


@_refusals.methods(_refusals.TRACING, "__init__ bpformat bpprint deleteMe disable enable")
class Breakpoint:
    """A place to stop."""
