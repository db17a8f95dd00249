"""The fields of METADATA, as a message."""

from __future__ import annotations

import re
import warnings
from email import message_from_string
from email.message import Message as _Email
from importlib.metadata._formats import unfold

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The fields that the specification of core metadata marks as "multiple use".
_REPEATED = """classifier dynamic obsoletes-dist platform project-url provides-dist provides-extra requires-dist
    requires-external supported-platform""".split()


class Message(_Email):
    def __getitem__(self, name: str) -> Any:
        if (value := self.get(name)) is None:
            text = "Implicit None on return values is deprecated and will raise KeyErrors."
            warnings.warn(text, DeprecationWarning, stacklevel=2)
        return value

    @property
    def json(self) -> dict:
        """The fields as PEP 566 writes them."""
        fields: dict[str, Any] = {}
        for name in dict.fromkeys(map(str.lower, self.keys())):
            fields[name.replace("-", "_")] = self.get_all(name) if name in _REPEATED else self.get(name)
        if "keywords" in fields:
            fields["keywords"] = re.split(r"\s+", fields["keywords"])
        return fields


def parse(text: str) -> Message:
    raw, message = message_from_string(text), Message()
    for name, value in raw.raw_items():
        message.set_raw(name, unfold(value))
    body: Any = raw.get_payload()
    message.set_payload(body)
    if body:
        message.set_raw("Description", body)
    return message
