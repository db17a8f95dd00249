"""Property lists in XML."""

from __future__ import annotations

import binascii
import pyexpat
import re
from datetime import UTC, datetime
from plistlib._values import INTEGERS, BaseWriter, InvalidFileException

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HEADER = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">\n'
    '<plist version="1.0">\n'
)
_DATE = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:T(\d\d)(?::(\d\d)(?::(\d\d))?)?)?)?)?Z", re.ASCII)
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f]")


class Reader:
    def __init__(self, dict_type: Any, aware: bool) -> None:
        self.dict_type, self.open, self.text, self.key, self.root = dict_type, [], [], None, None
        self.scalars: dict = {
            "string": str,
            "real": float,
            "integer": lambda text: int(text, 16 if text[:2] in ("0x", "0X") else 10),
            "true": lambda text: True,
            "false": lambda text: False,
            "data": lambda text: binascii.a2b_base64(text.encode()),
            "date": self.date,
        }
        self.zone = UTC if aware else None

    def read(self, file: Any) -> Any:
        parser = self.parser = pyexpat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self.text.append, self.refuse_entity
        parser.ParseFile(file)
        return self.root

    def refuse_entity(self, *declaration: Any) -> None:
        raise InvalidFileException("XML entity declarations are not supported in plist files")

    def fault(self, message: str) -> ValueError:
        return ValueError(f"{message} at line {self.parser.CurrentLineNumber}")

    def date(self, text: str) -> datetime:
        found: Any = _DATE.match(text)
        fields: Any = [int(field) for field in found.groups() if field]
        return datetime(*fields, tzinfo=self.zone)

    def add(self, value: Any) -> None:
        if not self.open:
            self.root = value
        elif isinstance(self.open[-1], list) != (self.key is None):
            raise self.fault("unexpected element")
        elif self.key is None:
            self.open[-1].append(value)
        else:
            self.open[-1][self.key], self.key = value, None

    def start(self, tag: str, attributes: dict) -> None:
        self.text.clear()
        if tag in ("dict", "array"):
            self.add(container := self.dict_type() if tag == "dict" else [])
            self.open.append(container)

    def end(self, tag: str) -> None:
        text = "".join(self.text)
        self.text.clear()
        if tag in self.scalars:
            self.add(self.scalars[tag](text))
        elif tag == "key":
            if self.key or not self.open or isinstance(self.open[-1], list):
                raise self.fault("unexpected key")
            self.key = text
        elif tag in ("dict", "array"):
            if self.key:
                raise self.fault(f"missing value for key '{self.key}'")
            self.open.pop()


def _escape(text: str) -> str:
    if _CONTROL.search(text):
        raise ValueError("strings can't contain control characters; use bytes instead")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


class Writer(BaseWriter):
    def write(self, value: Any) -> None:
        self.file.write(_HEADER.encode())
        self.value(value, 0)
        self.line("</plist>", 0)

    def line(self, text: str, depth: int) -> None:
        self.file.write(("\t" * depth + text + "\n").encode())

    def scalar(self, value: Any) -> str:
        if isinstance(value, str):
            return f"<string>{_escape(value)}</string>"
        if isinstance(value, bool):
            return "<true/>" if value else "<false/>"
        if isinstance(value, int):
            if int(value) not in INTEGERS:
                raise OverflowError(value)
            return f"<integer>{int(value)}</integer>"
        if isinstance(value, float):
            return f"<real>{value!r}</real>"
        if isinstance(value, datetime):
            moment = value.astimezone(UTC) if self.aware else value
            return f"<date>{moment.isoformat()[:19]}Z</date>"
        raise TypeError(f"unsupported type: {type(value)}")

    def value(self, value: Any, depth: int) -> None:
        if isinstance(value, (bytes, bytearray)):
            size = max(16, 76 - 8 * depth) // 4 * 3
            rows = [
                binascii.b2a_base64(value[i : i + size], newline=False).decode() for i in range(0, len(value), size)
            ]
            for row in "<data>", *rows, "</data>":
                self.line(row, depth)
        elif isinstance(value, (dict, list, tuple)):
            tag = "dict" if isinstance(value, dict) else "array"
            self.line(f"<{tag}>" if value else f"<{tag}/>", depth)
            for key, item in self.entries(value) if isinstance(value, dict) else ((None, item) for item in value):
                if key is not None:
                    self.line(f"<key>{_escape(key)}</key>", depth + 1)
                self.value(item, depth + 1)
            if value:
                self.line(f"</{tag}>", depth)
        else:
            self.line(self.scalar(value), depth)
