"""HTTP's statuses and methods."""

from __future__ import annotations

from enum import IntEnum, StrEnum

from _constants import http as _facts

__all__ = ["HTTPStatus", "HTTPMethod"]


def _in_class(hundreds: int) -> property:
    return property(lambda status: status // 100 == hundreds)


class HTTPStatus(IntEnum):
    """A status code, with its phrase and description."""

    def __new__(cls, value: int, phrase: str, description: str = "") -> HTTPStatus:
        status = int.__new__(cls, value)
        vars(status).update(_value_=value, phrase=phrase, description=description)
        return status

    is_informational, is_success, is_redirection, is_client_error, is_server_error = map(_in_class, range(1, 6))
    locals().update(_facts.STATUSES)


class HTTPMethod(StrEnum):
    """A method, with its description."""

    locals().update({name: name for name in _facts.METHODS})

    @property
    def description(self) -> str:
        return _facts.METHODS[self]

    def __repr__(self) -> str:
        return f"<HTTPMethod.{self.name}>"
