"""The errors of XML-RPC, and its values that have no built-in type."""

from __future__ import annotations

import base64
import operator
import time
from datetime import datetime

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

STAMP = "%Y%m%dT%H:%M:%S"


class Error(Exception):
    __module__ = "xmlrpc.client"

    def __str__(self) -> str:
        return repr(self)


class ProtocolError(Error):
    __module__ = "xmlrpc.client"

    def __init__(self, url: str, errcode: int, errmsg: str, headers: Any) -> None:
        super().__init__()
        self.url, self.errcode, self.errmsg, self.headers = url, errcode, errmsg, headers

    def __repr__(self) -> str:
        return f"<{type(self).__name__} for {self.url}: {self.errcode} {self.errmsg}>"


class ResponseError(Error):
    __module__ = "xmlrpc.client"


class Fault(Error):
    __module__ = "xmlrpc.client"

    def __init__(self, faultCode: Any, faultString: Any, **extra: Any) -> None:
        super().__init__()
        self.faultCode, self.faultString = faultCode, faultString

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.faultCode}: {self.faultString!r}>"


def _comparison(compare: Callable) -> Callable:
    def method(self: DateTime, other: Any) -> Any:
        if isinstance(other, DateTime | datetime | str):
            return compare(self.value, other.value if isinstance(other, DateTime) else DateTime(other).value)
        return compare(self.timetuple(), other.timetuple()) if hasattr(other, "timetuple") else NotImplemented

    return method


class DateTime:
    """A moment without a zone, from its text, a datetime, a time tuple or a timestamp. 0 is now."""

    __module__ = "xmlrpc.client"

    def __init__(self, value: Any = 0) -> None:
        if isinstance(value, datetime):
            value = value.timetuple()
        elif not isinstance(value, str | tuple):
            value = time.localtime(value or None)
        self.value = value if isinstance(value, str) else "{:04}{:02}{:02}T{:02}:{:02}:{:02}".format(*value)

    __eq__, __lt__, __le__, __gt__, __ge__ = map(
        _comparison, [operator.eq, operator.lt, operator.le, operator.gt, operator.ge]
    )

    def timetuple(self) -> time.struct_time:
        return time.strptime(self.value, STAMP)

    def decode(self, data: Any) -> None:
        self.value = str(data).strip()

    def encode(self, out: Any) -> None:
        out.write(f"<value><dateTime.iso8601>{self.value}</dateTime.iso8601></value>\n")

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.value!r} at {id(self):#x}>"


class Binary:
    __module__ = "xmlrpc.client"

    def __init__(self, data: Any = None) -> None:
        if not isinstance(data, bytes | bytearray | None):
            raise TypeError(f"expected bytes or bytearray, not {type(data).__name__}")
        self.data = bytes(data or b"")

    def decode(self, data: bytes) -> None:
        self.data = base64.decodebytes(data)

    def encode(self, out: Any) -> None:
        out.write(f"<value><base64>\n{base64.encodebytes(self.data).decode()}</base64></value>\n")

    def __eq__(self, other: Any) -> Any:
        return self.data == (other.data if isinstance(other, Binary) else other)

    def __str__(self) -> str:
        return self.data.decode("latin-1")
