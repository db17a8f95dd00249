"""Event loop policies, which only choose the class of new loops."""

from __future__ import annotations

from . import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class AbstractEventLoopPolicy:
    """The base of policies."""


class DefaultEventLoopPolicy(AbstractEventLoopPolicy):
    def get_event_loop(self) -> Any:
        return events.get_event_loop()

    def set_event_loop(self, loop: Any) -> None:
        events.set_event_loop(loop)

    def new_event_loop(self) -> Any:
        return events.BaseEventLoop()


def get_event_loop_policy() -> Any:
    events._policy = events._policy or DefaultEventLoopPolicy()
    return events._policy


def set_event_loop_policy(policy: Any) -> None:
    if policy is not None and not isinstance(policy, AbstractEventLoopPolicy):
        raise TypeError(f"policy must be an instance of AbstractEventLoopPolicy or None, not '{type(policy).__name__}'")
    events._policy, events._chosen = policy, events._Chosen()
