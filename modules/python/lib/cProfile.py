"""The names of a profiler. Nothing can be profiled."""

import _refusals

__all__ = [*(_functions := _refusals.functions(__name__, _refusals.TRACING, "run runctx")), "Profile"]
globals().update(_functions)


@_refusals.methods(_refusals.TRACING, "__init__ enable disable create_stats dump_stats print_stats run runcall runctx")
class Profile:
    pass
