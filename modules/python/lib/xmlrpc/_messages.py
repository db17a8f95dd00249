"""XML-RPC's messages, to and from values."""

from __future__ import annotations

import base64
import html
import io
from datetime import datetime
from decimal import Decimal
from xml.etree import ElementTree
from xml.parsers import expat

from ._values import STAMP, Binary, DateTime, Fault, ResponseError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

MININT, MAXINT = -(2**31), 2**31 - 1
_PLAIN = (int, float, str, bytes, bytearray, list, tuple, dict, datetime, DateTime, Binary)


def escape(s: str) -> str:
    return html.escape(s, quote=False)


class _Writer(io.StringIO):
    def __init__(self, allow_none: bool) -> None:
        super().__init__()
        self.allow_none = allow_none
        self.enclosing: set[int] = set()

    def value(self, value: Any) -> None:
        kind = type(value)
        if value is None:
            if not self.allow_none:
                raise TypeError("cannot marshal None unless allow_none is enabled")
            self.write("<value><nil/></value>")
        elif kind is int and not MININT <= value <= MAXINT:
            raise OverflowError("int exceeds XML-RPC limits")
        elif tag := {bool: "boolean", int: "int", float: "double", str: "string"}.get(kind):
            self.write(f"<value><{tag}>{escape(value) if kind is str else +value}</{tag}></value>\n")
        elif kind in (bytes, bytearray, datetime):
            (DateTime(value) if kind is datetime else Binary(value)).encode(self)
        elif kind in (DateTime, Binary):
            value.encode(self)
        elif kind in (list, tuple, dict):
            self.container(value)
        elif hasattr(value, "__dict__") and not isinstance(value, _PLAIN):
            self.container(value.__dict__)
        else:
            raise TypeError(f"cannot marshal {kind} objects")

    def container(self, value: Any) -> None:
        named = not isinstance(value, list | tuple)
        if id(value) in self.enclosing:
            raise TypeError(f"cannot marshal recursive {'dictionaries' if named else 'sequences'}")
        self.enclosing.add(id(value))
        self.write("<value><struct>\n" if named else "<value><array><data>\n")
        for item in value:
            if not named:
                self.value(item)
            elif isinstance(item, str):
                self.write(f"<member>\n<name>{escape(item)}</name>\n")
                self.value(value[item])
                self.write("</member>\n")
            else:
                raise TypeError("dictionary key must be string")
        self.write("</struct></value>\n" if named else "</data></array></value>\n")
        self.enclosing.remove(id(value))

    def wrapped(self, tag: str, value: Any) -> None:
        self.write(f"<{tag}>\n")
        self.value(value)
        self.write(f"</{tag}>\n")


def dumps(
    params: Any,
    methodname: str | None = None,
    methodresponse: Any = None,
    encoding: str | None = None,
    allow_none: bool = False,
) -> str:
    """Return a call, a response, or with neither a name nor methodresponse, only the parameters."""
    out = _Writer(allow_none)
    if isinstance(params, Fault):
        methodresponse = True
        out.wrapped("fault", {"faultCode": params.faultCode, "faultString": params.faultString})
    else:
        assert isinstance(params, tuple), "argument must be tuple or Fault instance"
        assert not methodresponse or len(params) == 1, "response tuple must be a singleton"
        out.write("<params>\n")
        for param in params:
            out.wrapped("param", param)
        out.write("</params>\n")
    declared = "" if encoding in (None, "", "utf-8") else f" encoding='{encoding}'"
    head, body = f"<?xml version='1.0'{declared}?>\n", out.getvalue()
    if methodname:
        return f"{head}<methodCall>\n<methodName>{methodname}</methodName>\n{body}</methodCall>\n"
    return f"{head}<methodResponse>\n{body}</methodResponse>\n" if methodresponse else body


def _boolean(text: str) -> bool:
    if text not in ("0", "1"):
        raise TypeError("bad boolean value")
    return text == "1"


def _scalars(use_datetime: bool, use_bytes: bool) -> dict[str, Callable]:
    def binary(text: str) -> Any:
        data = base64.decodebytes(text.encode("ascii"))
        return data if use_bytes else Binary(data)

    return {
        **dict.fromkeys(["int", "i1", "i2", "i4", "i8", "biginteger"], int),
        **dict.fromkeys(["double", "float"], float),
        "base64": binary,
        "bigdecimal": Decimal,
        "boolean": _boolean,
        "dateTime.iso8601": lambda text: datetime.strptime(text, STAMP) if use_datetime else DateTime(text.strip()),
        "nil": lambda text: None,
        "string": str,
    }


def _read(value: Any, scalars: dict[str, Callable]) -> Any:
    if not len(value):
        return value.text or ""
    typed = value[0]
    tag = typed.tag
    if tag == "array":
        return [_read(item, scalars) for item in typed.iterfind("data/value")]
    if tag == "struct":
        return {member.findtext("name"): _read(member.find("value"), scalars) for member in typed}
    if tag not in scalars:
        raise ResponseError(f"unknown tag {tag!r}")
    return scalars[tag](typed.text or "")


def _parse(data: str | bytes) -> Any:
    """Return the tree. Unlike ElementTree's parser, this raises ExpatError, and lets a prefix go undeclared."""
    builder, parser = ElementTree.TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler = lambda tag, attributes: builder.start(tag.rpartition(":")[2], {})
    parser.EndElementHandler = lambda tag: builder.end(tag.rpartition(":")[2])
    parser.CharacterDataHandler = builder.data
    parser.Parse(data, True)
    return builder.close()


def loads(data: str | bytes, use_datetime: bool = False, use_builtin_types: bool = False) -> tuple[tuple, str | None]:
    """Return a message's parameters and its method's name, or raise its Fault."""
    root, scalars = _parse(data), _scalars(use_datetime or use_builtin_types, use_builtin_types)
    if (fault := root.find("fault/value")) is not None:
        raise Fault(**_read(fault, scalars))
    name, params = root.findtext("methodName"), next(root.iter("params"), None)
    if params is None and name is None:
        raise ResponseError
    return tuple(_read(value, scalars) for value in ([] if params is None else params.iterfind("param/value"))), name
