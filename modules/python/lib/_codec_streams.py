"""The stream interface of codecs, which that module loads when it is first wanted."""

from __future__ import annotations

import _codecs
import builtins
from codecs import Codec, _byte_order, getreader, getwriter, lookup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_LINE_STEP = 72  # How far readline first reads ahead. It shows in tell(), and in when bad bytes are met.


class _Stream(Codec):
    def __init__(self, stream: Any, errors: str = "strict") -> None:
        self.stream, self.errors = stream, errors

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    def __reduce_ex__(self, protocol: Any) -> Any:
        raise TypeError(f"can't serialize {type(self).__name__}")

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stream.close()

    def reset(self) -> None:
        """Forget the state of the codec."""


class StreamWriter(_Stream):
    """Encodes what is written to a binary stream."""

    def write(self, object: Any) -> None:
        self.stream.write(self.encode(object, self.errors)[0])

    def writelines(self, list: Iterable[str]) -> None:
        for line in list:
            self.write(line)

    def seek(self, offset: int, whence: int = 0) -> None:
        self.stream.seek(offset, whence)
        if offset == whence == 0:
            self.reset()


class StreamReader(_Stream):
    """Decodes what is read from a binary stream."""

    charbuffertype: Any = str

    def __init__(self, stream: Any, errors: str = "strict") -> None:
        super().__init__(stream, errors)
        StreamReader.reset(self)

    def _fill(self, size: int, firstline: bool) -> bool:
        """Decode more of the stream, and say whether there was any."""
        data = self.stream.read() if size < 0 else self.stream.read(size)
        self.bytebuffer += data
        if not self.bytebuffer:
            return False
        try:
            text, used = self.decode(self.bytebuffer, self.errors)
        except UnicodeDecodeError as error:
            if not firstline:
                raise
            text, used = self.decode(self.bytebuffer[: error.start], self.errors)
            if len(text.splitlines()) < 2:  # Bad bytes in a later line wait for their turn.
                raise
        self.bytebuffer = self.bytebuffer[used:]
        self.charbuffer += text
        return bool(data)

    def read(self, size: int = -1, chars: int = -1, firstline: bool = False) -> str:
        wanted = size if chars < 0 else chars
        while not 0 <= wanted <= len(self.charbuffer) and self._fill(size, firstline):
            pass
        text = self.charbuffer if wanted < 0 else self.charbuffer[:wanted]
        self.charbuffer = self.charbuffer[len(text) :]
        return text

    def readline(self, size: int | None = None, keepends: bool = True) -> str:
        limit, step, pieces = max(size or 0, 0), _LINE_STEP, []
        while text := self.read(limit or step, firstline=True):
            if text[-1:] in ("\r", b"\r"):
                text += self.read(1, 1)
            pieces.append(piece := text.splitlines(True)[0])
            self.charbuffer = text[len(piece) :] + self.charbuffer
            if limit or piece.splitlines() != [piece]:
                break
            step = min(2 * step, 128 * _LINE_STEP)
        line = self.charbuffertype().join(pieces)
        return line if keepends else line[:0].join(line.splitlines())

    def readlines(self, sizehint: int | None = None, keepends: bool = True) -> list[str]:
        return self.read().splitlines(keepends)

    def reset(self) -> None:
        self.bytebuffer, self.charbuffer = b"", self.charbuffertype()

    def seek(self, offset: int, whence: int = 0) -> None:
        self.stream.seek(offset, whence)
        self.reset()

    def __iter__(self) -> StreamReader:
        return self

    def __next__(self) -> str:
        if line := self.readline():
            return line
        raise StopIteration


class _Duplex(_Stream):
    """A reader and a writer on one stream."""

    def __init__(self, stream: Any, Reader: Any, Writer: Any, errors: str = "strict") -> None:
        super().__init__(stream, errors)
        self.reader, self.writer = Reader(stream, errors), Writer(stream, errors)

    def reset(self) -> None:
        for side in self.reader, self.writer:
            side.reset()

    def seek(self, offset: int, whence: int = 0) -> None:
        self.reader.seek(offset, whence)
        if offset == whence == 0:
            self.writer.reset()

    def __iter__(self) -> Any:
        return self


class StreamReaderWriter(_Duplex):
    """Reads and writes text on a binary stream."""

    encoding = "unknown"

    def read(self, size: int = -1) -> Any:
        return self.reader.read(size)

    def readline(self, size: int | None = None, keepends: bool = True) -> Any:
        return self.reader.readline(size, keepends)

    def readlines(self, sizehint: int | None = None, keepends: bool = True) -> Any:
        return self.reader.readlines(sizehint, keepends)

    def write(self, data: Any) -> Any:
        return self.writer.write(data)

    def writelines(self, list: Iterable[Any]) -> Any:
        return self.writer.writelines(list)

    def __next__(self) -> Any:
        return next(self.reader)


class StreamRecoder(_Duplex):
    """Reads and writes bytes in one encoding, on a stream that has another."""

    data_encoding = file_encoding = "unknown"

    def __init__(self, stream: Any, encode: Any, decode: Any, Reader: Any, Writer: Any, errors: str = "strict") -> None:
        super().__init__(stream, Reader, Writer, errors)
        vars(self).update(encode=encode, decode=decode)

    def _outward(self, text: str) -> Any:
        return self.encode(text, self.errors)[0]

    def read(self, size: int = -1) -> Any:
        return self._outward(self.reader.read(size))

    def readline(self, size: int | None = None) -> Any:
        return self._outward(self.reader.readline(size))

    def readlines(self, sizehint: int | None = None) -> Any:
        return self.read().splitlines(True)

    def __next__(self) -> Any:
        return self._outward(next(self.reader))

    def write(self, data: bytes) -> None:
        self.writer.write(self.decode(data, self.errors)[0])

    def writelines(self, list: Iterable[bytes]) -> None:
        self.write(b"".join(list))


def EncodedFile(file: Any, data_encoding: str, file_encoding: str | None = None, errors: str = "strict") -> Any:
    """Wrap a binary file in file_encoding, so that it takes and gives bytes in data_encoding."""
    names = {"data_encoding": data_encoding, "file_encoding": file_encoding or data_encoding}
    outer, inner = map(lookup, names.values())
    recoder = StreamRecoder(file, outer.encode, outer.decode, inner.streamreader, inner.streamwriter, errors)
    vars(recoder).update(names)
    return recoder


def open(
    filename: Any, mode: str = "r", encoding: str | None = None, errors: str = "strict", buffering: int = -1
) -> Any:
    """Open a file. With an encoding it holds text, whose line ends are left as they are."""
    if encoding is None:
        return builtins.open(filename, mode, buffering)
    file = builtins.open(filename, mode if "b" in mode else mode + "b", buffering)
    try:
        stream = StreamReaderWriter(file, getreader(encoding), getwriter(encoding), errors)
    except BaseException:
        file.close()
        raise
    stream.encoding = encoding
    return stream


class BuiltInWriter(StreamWriter):
    _encoding: str
    _started = False

    def encode(self, input: str, errors: str = "strict") -> tuple[bytes, int]:
        started, self._started = self._started, True
        return _codecs.encode_piece(self._encoding, input, errors, started), len(input)

    def reset(self) -> None:
        self._started = False


class BuiltInReader(StreamReader):
    _encoding: str
    _flags = 0

    def decode(self, input: bytes, errors: str = "strict") -> tuple[str, int]:
        size = {"utf-16": 2, "utf-32": 4}.get(self._encoding, 0)
        if size and not self._flags and len(input) >= size and _byte_order(input[:size]) == 0:
            raise UnicodeDecodeError(self._encoding, input, 0, size, "Stream does not start with BOM")
        text, used, self._flags = _codecs.decode_piece(self._encoding, input, errors, False, self._flags)
        return text, used

    def reset(self) -> None:
        super().reset()
        self._flags = 0  # The byte order mark comes again.


for _public in StreamReader, StreamWriter, StreamReaderWriter, StreamRecoder, EncodedFile, open:
    _public.__module__ = "codecs"
