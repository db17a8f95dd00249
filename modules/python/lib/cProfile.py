"""The profiler's names. It cannot start: gopy has no profiling hooks."""

import _refusals

__all__ = ["run", "runctx", "Profile"]  # noqa: F822

globals().update(_refusals.functions(__name__, _refusals.TRACING, "main run runctx"))


@_refusals.methods(
    _refusals.TRACING,
    "__init__ __enter__ __exit__ create_stats disable dump_stats enable print_stats run runcall runctx",
)
class Profile:
    pass
