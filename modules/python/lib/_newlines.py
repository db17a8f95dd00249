"""io.IncrementalNewlineDecoder, which io imports when it is first wanted."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class IncrementalNewlineDecoder:
    """Notes the line ends in what a decoder gives, and never splits a CRLF between two pieces."""

    __module__ = "_io"

    def __init__(self, decoder: Any, translate: bool, errors: str = "strict") -> None:
        self._decoder, self._translate, self._held = decoder, translate, ""
        self._seen: set[str] = set()

    def decode(self, input: Any, final: bool = False) -> str:
        text = input if self._decoder is None else self._decoder.decode(input, final)
        if not isinstance(text, str):
            raise TypeError(f"decoder should return a string result, not '{type(text).__name__}'")
        text = self._held + text
        self._held = "\r" if text.endswith("\r") and not final else ""
        text = text.removesuffix(self._held)
        pairs = text.count("\r\n")
        self._seen.update(end for end in ("\r", "\n", "\r\n") if text.count(end) > (len(end) == 1) * pairs)
        return text.replace("\r\n", "\n").replace("\r", "\n") if self._translate else text

    @property
    def newlines(self) -> str | tuple[str, ...] | None:
        ends = tuple(end for end in ("\r", "\n", "\r\n") if end in self._seen)
        return ends if len(ends) > 1 else "".join(ends) or None

    def getstate(self) -> tuple[bytes, int]:
        pending, flags = (b"", 0) if self._decoder is None else self._decoder.getstate()
        return pending, 2 * flags + len(self._held)

    def setstate(self, state: tuple[bytes, int], /) -> None:
        flags, held = divmod(state[1], 2)
        self._held = "\r" * held
        if self._decoder is not None:
            self._decoder.setstate((state[0], flags))

    def reset(self) -> None:
        self._held, self._seen = "", set()
        if self._decoder is not None:
            self._decoder.reset()
