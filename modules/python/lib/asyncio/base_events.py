"""The event loop, where packages look for it."""

from .events import BaseEventLoop, _run_until_complete_cb

__all__ = ["BaseEventLoop", "_run_until_complete_cb"]
