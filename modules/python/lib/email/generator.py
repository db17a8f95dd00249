"""Write a message out as text or bytes."""

from __future__ import annotations

import copy
import io
import re

from _undo import Undo

from ._text import has_raw_bytes, with_newlines
from .errors import HeaderWriteError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Generator", "DecodedGenerator", "BytesGenerator"]


def _new_boundary(text: str) -> str:
    import random
    import sys

    boundary = base = f"{'=' * 15}{random.randrange(sys.maxsize):019}=="
    taken = set(re.findall(rf"(?m)^--({base}(?:\.\d+)?)(?:--)?\r?$", text)) if base in text else ()
    for number in range(len(taken)):
        if boundary in taken:
            boundary = f"{base}.{number}"
    return boundary


class Generator:
    """Writes a message. A subclass handles a type of content with a method named _handle_MAIN or _handle_MAIN_SUB."""

    _buffer: Any = io.StringIO

    def __init__(
        self, outfp: Any, mangle_from_: bool | None = None, maxheaderlen: int | None = None, *, policy: Any = None
    ) -> None:
        if mangle_from_ is None:
            mangle_from_ = policy is None or policy.mangle_from_
        self._fp, self._mangle_from_, self.maxheaderlen, self.policy = outfp, mangle_from_, maxheaderlen, policy

    def write(self, s: str) -> None:
        self._fp.write(s)

    def clone(self, fp: Any) -> Any:
        return type(self)(fp, self._mangle_from_, None, policy=self.policy)

    def flatten(self, msg: Any, unixfrom: bool = False, linesep: str | None = None) -> None:
        policy = self.policy or msg.policy
        if linesep is not None:
            policy = policy.clone(linesep=linesep)
        if self.maxheaderlen is not None:
            policy = policy.clone(max_line_length=self.maxheaderlen)
        self._NL = policy.linesep
        with Undo(self._restore, msg, self.policy, msg.policy, self._fp):
            self.policy = msg.policy = policy
            if unixfrom:
                import time

                self.write((msg.get_unixfrom() or "From nobody " + time.ctime()) + self._NL)
            self._write(msg)

    def _restore(self, msg: Any, *saved: Any) -> None:
        self.policy, msg.policy, self._fp = saved

    def _write(self, msg: Any) -> None:
        # The body comes first, because it decides the boundary and the encoding that the headers name.
        out, self._fp, self._recoded = self._fp, self._buffer(), None
        self._dispatch(msg)
        body, self._fp = self._fp.getvalue(), out
        if self._recoded is not None:
            msg = copy.copy(msg)
            msg._headers = msg._headers[:]
            for name in "Content-Transfer-Encoding", "Content-Type":
                (msg.replace_header if name in msg else msg.__setitem__)(name, self._recoded[name])
        if hasattr(msg, "_write_headers"):
            msg._write_headers(self)
        else:
            self._write_headers(msg)
        out.write(body)

    def _dispatch(self, msg: Any) -> None:
        main, sub = msg.get_content_maintype().replace("-", "_"), msg.get_content_subtype().replace("-", "_")
        handler = getattr(self, f"_handle_{main}_{sub}", None) or getattr(self, f"_handle_{main}", self._handle_text)
        handler(msg)

    def _verify(self, folded: Any) -> None:
        """Refuse a header that would not end where it should, or that would start another."""
        if not self.policy.verify_generated_headers:
            return
        newline, text = self.policy.linesep, folded
        if isinstance(folded, bytes):
            newline, text = newline.encode(), folded.decode("latin-1")
        if not folded.endswith(newline):
            raise HeaderWriteError(f"folded header does not end with {newline!r}: {folded!r}")
        if re.search(r"\n(?![ \t])|\r(?![ \t\n])", text.removesuffix(self.policy.linesep)):
            raise HeaderWriteError(f"folded header contains newline: {folded!r}")

    def _write_headers(self, msg: Any) -> None:
        for name, value in msg.raw_items():
            self._verify(folded := self.policy.fold(name, value))
            self.write(folded)
        self.write(self._NL)

    def _write_text(self, text: str) -> None:
        if self._mangle_from_:
            text = ("\n" + text).replace("\nFrom ", "\n>From ")[1:]
        self.write(with_newlines(text, self._NL))

    def _handle_text(self, msg: Any) -> None:
        if (text := msg.get_payload()) is None:
            return
        if not isinstance(text, str):
            raise TypeError(f"string payload expected: {type(text)}")
        if has_raw_bytes(msg._payload) and (charset := msg.get_param("charset")) is not None:
            recoded = self._recoded = copy.copy(msg)
            del recoded["content-transfer-encoding"]
            recoded.set_payload(msg._payload, charset)
            text = recoded.get_payload()
        self._write_text(text)

    def _render(self, part: Any) -> str:
        self.clone(out := self._buffer()).flatten(part, unixfrom=False, linesep=self._NL)
        text = out.getvalue()
        return text if isinstance(text, str) else text.decode("ascii", "surrogateescape")

    def _handle_multipart(self, msg: Any) -> None:
        parts, newline = msg.get_payload(), self._NL
        if isinstance(parts, str):
            self.write(parts)
            return
        texts = [
            self._render(part) for part in (parts if isinstance(parts, list) else [] if parts is None else [parts])
        ]
        if not (boundary := msg.get_boundary()):
            msg.set_boundary(boundary := _new_boundary(newline.join(texts)))
        if msg.preamble is not None:
            self._write_text(msg.preamble)
            self.write(newline)
        opener = f"--{boundary}{newline}"
        self.write(f"{opener}{(newline + opener).join(texts)}{newline}--{boundary}--{newline}")
        if msg.epilogue is not None:
            self._write_text(msg.epilogue)

    def _handle_multipart_signed(self, msg: Any) -> None:
        policy, self.policy = self.policy, self.policy.clone(max_line_length=0)  # Folding would void the signature.
        self._handle_multipart(msg)
        self.policy = policy

    def _handle_message_delivery_status(self, msg: Any) -> None:
        self.write(self._NL.join(self._render(block).removesuffix(self._NL) for block in msg.get_payload()))

    def _handle_message(self, msg: Any) -> None:
        self.write(self._render(msg.get_payload(0)) if msg.is_multipart() else msg._payload)


class BytesGenerator(Generator):
    _buffer = io.BytesIO

    def write(self, s: str) -> None:
        self._fp.write(s.encode("ascii", "surrogateescape"))

    def _write_headers(self, msg: Any) -> None:
        for name, value in msg.raw_items():
            self._verify(folded := self.policy.fold_binary(name, value))
            self._fp.write(folded)
        self.write(self._NL)

    def _handle_text(self, msg: Any) -> None:
        if isinstance(msg._payload, str) and has_raw_bytes(msg._payload) and self.policy.cte_type != "7bit":
            self._write_text(msg._payload)
        else:
            super()._handle_text(msg)


class DecodedGenerator(Generator):
    """Writes the text parts, and a line about each of the others."""

    def __init__(
        self,
        outfp: Any,
        mangle_from_: bool | None = None,
        maxheaderlen: int | None = None,
        fmt: str | None = None,
        *,
        policy: Any = None,
    ) -> None:
        super().__init__(outfp, mangle_from_, maxheaderlen, policy=policy)
        self._fmt = "[Non-text (%(type)s) part of message omitted, filename %(filename)s]" if fmt is None else fmt

    def _dispatch(self, msg: Any) -> None:
        for part in msg.walk():
            main, sub = part.get_content_type().split("/")
            if main == "text":
                print(part.get_payload(), file=self)
            elif main != "multipart":
                facts = dict(
                    type=f"{main}/{sub}", maintype=main, subtype=sub, filename=part.get_filename("[no filename]")
                )
                facts["description"] = part.get("Content-Description", "[no description]")
                facts["encoding"] = part.get("Content-Transfer-Encoding", "[no encoding]")
                print(self._fmt % facts, file=self)
