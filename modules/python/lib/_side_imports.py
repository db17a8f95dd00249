"""The submodules that CPython's library loads on its way, and that scripts use without importing them."""

from __future__ import annotations

import sys

from _types import import_for_script

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_REQUEST = ("urllib.request", "http.cookiejar", "xml.sax.saxutils")
_CLIENT = (*_REQUEST, "http.client")
_PARSER = (*_CLIENT, "email.parser")
_MESSAGE = (*_PARSER, "email.message")
_HEADER = (*_MESSAGE, "email._policybase")

# For each submodule, the modules that load it there.
_LOADED_BY = {
    "asyncio.base_events": ("asyncio",),
    "asyncio.subprocess": ("asyncio",),
    "email.base64mime": _HEADER,
    "email.charset": _HEADER,
    "email.encoders": _HEADER,
    "email.errors": _HEADER,
    "email.feedparser": _PARSER,
    "email.header": _HEADER,
    "email.iterators": _MESSAGE,
    "email.message": _CLIENT,
    "email.parser": _CLIENT,
    "email.policy": ("email.mime.base",),
    "email.quoprimime": _HEADER,
    "email.utils": _HEADER,
    "html.entities": ("html",),
    "urllib.error": _REQUEST,
    "urllib.parse": (*_HEADER, "email.utils"),
    "urllib.request": _REQUEST,
    "urllib.response": _REQUEST,
}


def submodule(package: str, name: str) -> Any:
    """Do the work of a package's __getattr__."""
    if any(cause in sys.modules for cause in _LOADED_BY.get(f"{package}.{name}", ())):
        try:
            return import_for_script(f"{package}.{name}")
        except ModuleNotFoundError:
            pass  # The host does not allow it.
    raise AttributeError(f"module {package!r} has no attribute {name!r}")
