"""The names of process-based parallelism. No process can start: only `dummy` and `pool.ThreadPool` run anything."""

from multiprocessing import context, process

_default = context.DefaultContext(context.ForkContext())
__all__ = [name for name in dir(_default) if not name.startswith("_")]
globals().update({name: getattr(_default, name) for name in __all__})
