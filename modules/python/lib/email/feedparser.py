"""Parse a message that arrives in pieces. The pieces are kept, and read in one pass by close()."""

from __future__ import annotations

from . import errors
from ._policybase import compat32
from ._text import split_lines, without_newline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["FeedParser", "BytesFeedParser"]


def _is_header_line(line: str) -> bool:
    name, colon, _ = line.partition(":")
    return line.startswith((" ", "\t", "From ")) or (
        bool(colon) and name.isascii() and name.isprintable() and " " not in name
    )


class _Lines:
    """A cursor over lines, which seem to end at any line that closes a part being read."""

    def __init__(self, text: str) -> None:
        self.lines, self.at = split_lines(text), 0
        self.delimiters: set[str] = set()
        self.ends_at_blank = False

    def peek(self) -> str:
        line = self.lines[self.at] if self.at < len(self.lines) else ""
        if line.startswith("--") and line.rstrip(" \t\r\n") in self.delimiters:
            return ""
        return "" if self.ends_at_blank and line.startswith(("\r", "\n")) else line

    def take(self) -> str:
        if line := self.peek():
            self.at += 1
        return line

    def rest(self) -> str:
        start = self.at
        if not self.delimiters and not self.ends_at_blank:
            self.at = len(self.lines)
        while self.peek():
            self.at += 1
        return "".join(self.lines[start : self.at])


class FeedParser:
    def __init__(self, _factory: Any = None, *, policy: Any = compat32) -> None:
        self.policy, self._pieces, self._headersonly = policy, [], False
        self._keywords = {"policy": policy}
        if _factory is None:
            from .message import Message

            _factory = policy.message_factory or Message
        else:
            try:
                _factory(policy=policy)
            except TypeError:
                self._keywords = {}
        self._factory = _factory

    def feed(self, data: str) -> None:
        if not isinstance(data, str):
            raise TypeError(f"string argument expected, got {type(data).__name__!r}")
        self._pieces.append(data)

    def close(self) -> Any:
        self._lines, self._pieces = _Lines("".join(self._pieces)), []
        root = self._entity(None)
        if not self._headersonly and root.get_content_maintype() == "multipart" and not root.is_multipart():
            self.policy.handle_defect(root, errors.MultipartInvariantViolationDefect())
        return root

    def _entity(self, parent: Any, digest: bool = False) -> Any:
        message = self._latest = self._factory(**self._keywords)
        if digest:
            message.set_default_type("message/rfc822")
        if parent is not None:
            parent.attach(message)
        self._headers(message)
        kind = "" if self._headersonly else message.get_content_type()
        if kind == "message/delivery-status":
            self._blocks(message)
        elif kind.startswith("message/"):
            self._entity(message)
        elif kind.startswith("multipart/"):
            self._multipart(message, kind == "multipart/digest")
        else:
            message.set_payload(self._lines.rest())
        return message

    def _headers(self, message: Any) -> None:
        lines, block = self._lines, []
        while _is_header_line(line := lines.peek()):
            block.append(line)
            lines.at += 1
        if line.startswith(("\r", "\n")):
            lines.at += 1
        elif line:
            self.policy.handle_defect(message, errors.MissingHeaderBodySeparatorDefect())
        fields, continues = [], False
        for number, line in enumerate(block):
            if line[0] in " \t":
                if continues:
                    fields[-1].append(line)
                else:
                    self.policy.handle_defect(message, errors.FirstHeaderLineIsContinuationDefect(line))
            elif continues := not line.startswith(("From ", ":")):
                fields.append([line])
            elif line[0] == ":":
                message.defects.append(errors.InvalidHeaderDefect("Missing header name."))
            elif number == 0:
                message.set_unixfrom(without_newline(line))
            elif number == len(block) - 1:  # It is taken for the start of the body.
                lines.at -= 1
                lines.lines[lines.at] = line
            else:
                message.defects.append(errors.MisplacedEnvelopeHeaderDefect(line))
        for field in fields:
            message.set_raw(*self.policy.header_source_parse(field))

    def _blocks(self, message: Any) -> None:
        """Read a delivery status, which is blocks of headers with empty lines between them."""
        lines, outer = self._lines, self._lines.ends_at_blank
        while True:
            lines.ends_at_blank = True
            self._entity(message)
            lines.ends_at_blank = outer
            lines.take()
            if not lines.peek():
                return

    def _multipart(self, message: Any, digest: bool) -> None:
        lines, report = self._lines, self.policy.handle_defect
        if (boundary := message.get_boundary()) is None:
            report(message, errors.NoBoundaryInMultipartDefect())
            message.set_payload(lines.rest())
            return
        if str(message.get("content-transfer-encoding", "8bit")).lower() not in ("7bit", "8bit", "binary"):
            report(message, errors.InvalidMultipartContentTransferEncodingDefect())
        opener, closer = marks = f"--{boundary}", f"--{boundary}--"
        own = set(marks) - lines.delimiters

        def mark() -> str:
            return lines.peek().rstrip(" \t\r\n")

        lines.delimiters |= own
        preamble = lines.rest()
        lines.delimiters -= own
        if mark() != opener:
            report(message, errors.StartBoundaryNotFoundDefect())
            message.set_payload(preamble)
            lines.rest()
            message.epilogue = ""
            return
        if preamble:
            message.preamble = without_newline(preamble)
        while mark() == opener:
            while mark() in marks:
                lines.take()
            lines.delimiters |= own
            self._entity(message, digest)
            lines.delimiters -= own
            self._return_newline()
            self._latest = message
        if lines.take():
            message.epilogue = lines.rest()
        else:
            report(message, errors.CloseBoundaryNotFoundDefect())

    def _return_newline(self) -> None:
        """Take from the latest part the newline that belongs to the boundary after it (RFC 2046, 5.1.1)."""
        part = self._latest
        if part.get_content_maintype() == "multipart":
            part.epilogue = without_newline(part.epilogue) if part.epilogue else None
        elif isinstance(part._payload, str):
            part._payload = without_newline(part._payload)


class BytesFeedParser(FeedParser):
    def feed(self, data: bytes) -> None:
        super().feed(data.decode("ascii", "surrogateescape"))
