"""The pickle machine."""

from __future__ import annotations

import copyreg
import struct
import sys
from pickle._format import HIGHEST_PROTOCOL, UnpicklingError, lookup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _set_state(obj: Any, state: Any) -> None:
    if hasattr(obj, "__setstate__"):
        return obj.__setstate__(state)
    attributes, slots = state if isinstance(state, tuple) and len(state) == 2 else (state, None)
    if attributes is not None and not isinstance(attributes, dict):
        raise UnpicklingError("state is not a dictionary")
    if attributes:
        obj.__dict__.update(attributes)
    for name, value in (slots or {}).items():
        setattr(obj, name, value)


def _instantiate(items: list) -> Any:
    if not items:
        raise UnpicklingError("unpickling stack underflow")
    cls, *args = items
    return cls(*args) if args or not isinstance(cls, type) or hasattr(cls, "__getinitargs__") else cls.__new__(cls)  # type: ignore[call-overload]


def _call(function: Any, args: Any) -> Any:
    if not isinstance(args, tuple):
        raise TypeError("argument list must be a tuple")
    return function(*args)


def _create(opcode: str, cls: Any, args: Any, kwargs: Any) -> Any:
    for role, given, kind in ("class", cls, type), ("args", args, tuple), ("kwargs", kwargs, dict):
        if not isinstance(given, kind):
            raise UnpicklingError(f"{opcode} {role} argument must be a {kind.__name__}, not {type(given).__name__}")
    return cls.__new__(cls, *args, **kwargs)


def _unquoted(line: bytes) -> bytes:
    if len(line) < 2 or line[0] != line[-1] or line[0] not in b"'\"":
        raise UnpicklingError("the STRING opcode argument must be quoted")
    return line[1:-1].decode("unicode-escape").encode("latin-1")


class Unpickler:
    def __init__(
        self,
        file: Any,
        *,
        fix_imports: bool = True,
        encoding: str = "ASCII",
        errors: str = "strict",
        buffers: Any = None,
    ) -> None:
        if not hasattr(file, "read") or not hasattr(file, "readline"):
            raise TypeError("file must have 'read' and 'readline' attributes")
        self._file, self._fix_imports, self._encoding, self._errors = file, fix_imports, encoding, errors
        self._buffers, self.memo, self._protocol = None if buffers is None else iter(buffers), {}, 0

    def persistent_load(self, pid: Any) -> Any:
        raise UnpicklingError(
            "A load persistent id instruction was encountered, but no persistent_load function was specified."
        )

    def find_class(self, module: str, name: str) -> Any:
        if self._fix_imports and self._protocol < 3:
            from pickle._old_names import modern

            module, name = modern(module, name)
        try:
            return lookup(module, name, nested=self._protocol >= 4)
        except AttributeError:
            kind = "local attribute" if self._protocol >= 4 and "<locals>" in name.split(".") else "attribute"
            raise AttributeError(f"Can't get {kind} {name!r} on {sys.modules.get(module)!r}") from None

    def load(self) -> Any:
        if not hasattr(self, "_file"):
            raise UnpicklingError(f"Unpickler.__init__() was not called by {type(self).__name__}.__init__()")
        self._stack, self._outer, self._protocol = [], [], 0
        while (code := self._file.read(1)) != b".":
            if not code:
                raise EOFError("Ran out of input")
            if code in _PRODUCERS:
                value = _PRODUCERS[code](self)
                self._stack.append(value)
            elif code in _EFFECTS:
                _EFFECTS[code](self)
            else:
                raise UnpicklingError(f"invalid load key, {repr(code)[1:]}.")
        return self._pop(1)[0]

    def _read(self, count: int) -> bytes:
        if len(data := self._file.read(count)) < count:
            raise UnpicklingError("pickle data was truncated")
        return data

    def _line(self) -> bytes:
        if not (line := self._file.readline()).endswith(b"\n"):
            raise UnpicklingError("pickle data was truncated")
        return line[:-1]

    def _number(self, width: int) -> int:
        return int.from_bytes(self._read(width), "little")

    def _counted(self, width: int) -> bytes:
        return self._read(self._number(width))

    def _counted_signed(self, opcode: str) -> bytes:
        if (count := self._number(4)) >> 31:
            raise UnpicklingError(f"{opcode} pickle has negative byte count")
        return self._read(count)

    def _persistent_line(self) -> Any:
        if not (line := self._line()).isascii():
            raise UnpicklingError("persistent IDs in protocol 0 must be ASCII strings")
        return self.persistent_load(line.decode())

    def _old_string(self, data: bytes) -> Any:
        return data if self._encoding == "bytes" else data.decode(self._encoding, self._errors)

    def _top(self, depth: int = 1) -> Any:
        if len(self._stack) < depth:
            raise UnpicklingError("unexpected MARK found" if self._outer else "unpickling stack underflow")
        return self._stack[-depth]

    def _pop(self, count: int) -> list:
        self._top(count)
        items = self._stack[-count:]
        del self._stack[-count:]
        return items

    def _mark(self) -> None:
        self._outer.append(self._stack)
        self._stack = []

    def _marked(self) -> list:
        if not self._outer:
            raise UnpicklingError("could not find MARK")
        items, self._stack = self._stack, self._outer.pop()
        return items

    def _put(self, index: int) -> None:
        if index < 0:
            raise ValueError("negative PUT argument")
        self.memo[index] = self._top()

    def _get(self, index: int) -> Any:
        if index not in self.memo:
            raise UnpicklingError(f"Memo value not found at index {index}")
        return self.memo[index]

    def _append(self, items: list) -> None:
        if hasattr(target := self._top(), "extend"):
            return target.extend(items)
        for item in items:
            target.append(item)

    def _assign(self, items: list, target: Any = None) -> Any:
        if len(items) % 2:
            raise UnpicklingError(f"odd number of items for {'SETITEMS' if target is None else 'DICT'}")
        target = self._top() if target is None else target
        for key, value in zip(items[::2], items[1::2]):
            target[key] = value
        return target

    def _add(self, items: list) -> None:
        self._top().update(items)

    def _global(self) -> Any:
        if not (module := self._line()) or not (name := self._line()):
            raise UnpicklingError("pickle data was truncated")
        return self.find_class(module.decode(), name.decode())

    def _stacked_global(self) -> Any:
        module, name = self._pop(2)
        if type(module) is not str or type(name) is not str:
            raise UnpicklingError("STACK_GLOBAL requires str")
        return self.find_class(module, name)

    def _extension(self, width: int) -> Any:
        if not 0 < (code := self._number(width)) < 1 << 31:
            raise UnpicklingError("EXT specifies code <= 0")
        if code not in copyreg._inverted_registry:
            raise ValueError(f"unregistered extension code {code}")
        return self.find_class(*copyreg._inverted_registry[code])

    def _declare(self) -> None:
        self._protocol = self._number(1)
        if self._protocol > HIGHEST_PROTOCOL:
            raise ValueError(f"unsupported pickle protocol: {self._protocol}")

    def _next_buffer(self) -> Any:
        if self._buffers is None:
            raise UnpicklingError("pickle stream refers to out-of-band data but no *buffers* argument was given")
        for buffer in self._buffers:
            return buffer
        raise UnpicklingError("not enough out-of-band buffers")


# The opcodes that push a value, and the others.
_PRODUCERS: dict[bytes, Any] = {
    b"N": lambda m: None,
    b"\x88": lambda m: True,
    b"\x89": lambda m: False,
    b"I": lambda m: {b"00": False, b"01": True}.get(line := m._line(), int(line)),
    b"L": lambda m: int(m._line().rstrip(b"L")),
    b"K": lambda m: m._number(1),
    b"M": lambda m: m._number(2),
    b"J": lambda m: int.from_bytes(m._read(4), "little", signed=True),
    b"\x8a": lambda m: int.from_bytes(m._counted(1), "little", signed=True),
    b"\x8b": lambda m: int.from_bytes(m._counted_signed("LONG"), "little", signed=True),
    b"F": lambda m: float(m._line()),
    b"G": lambda m: struct.unpack(">d", m._read(8))[0],
    b"S": lambda m: m._old_string(_unquoted(m._line())),
    b"U": lambda m: m._old_string(m._counted(1)),
    b"T": lambda m: m._old_string(m._counted_signed("BINSTRING")),
    b"V": lambda m: m._line().decode("raw-unicode-escape"),
    b"\x8c": lambda m: m._counted(1).decode("utf-8", "surrogatepass"),
    b"X": lambda m: m._counted(4).decode("utf-8", "surrogatepass"),
    b"\x8d": lambda m: m._counted(8).decode("utf-8", "surrogatepass"),
    b"C": lambda m: m._counted(1),
    b"B": lambda m: m._counted(4),
    b"\x8e": lambda m: m._counted(8),
    b"\x96": lambda m: bytearray(m._counted(8)),
    b"\x97": Unpickler._next_buffer,
    b"\x98": lambda m: buffer if memoryview(buffer := m._pop(1)[0]).readonly else memoryview(buffer).toreadonly(),
    b")": lambda m: (),
    b"]": lambda m: [],
    b"}": lambda m: {},
    b"\x8f": lambda m: set(),
    b"\x85": lambda m: tuple(m._pop(1)),
    b"\x86": lambda m: tuple(m._pop(2)),
    b"\x87": lambda m: tuple(m._pop(3)),
    b"t": lambda m: tuple(m._marked()),
    b"l": Unpickler._marked,
    b"d": lambda m: m._assign(m._marked(), {}),
    b"\x91": lambda m: frozenset(m._marked()),
    b"2": Unpickler._top,
    b"g": lambda m: m._get(int(m._line())),
    b"h": lambda m: m._get(m._number(1)),
    b"j": lambda m: m._get(m._number(4)),
    b"c": Unpickler._global,
    b"\x93": Unpickler._stacked_global,
    b"\x82": lambda m: m._extension(1),
    b"\x83": lambda m: m._extension(2),
    b"\x84": lambda m: m._extension(4),
    b"R": lambda m: _call(*m._pop(2)),
    b"\x81": lambda m: _create("NEWOBJ", *m._pop(2), kwargs={}),
    b"\x92": lambda m: _create("NEWOBJ_EX", *m._pop(3)),
    b"i": lambda m: _instantiate([m._global(), *m._marked()]),
    b"o": lambda m: _instantiate(m._marked()),
    b"P": Unpickler._persistent_line,
    b"Q": lambda m: m.persistent_load(*m._pop(1)),
}
_EFFECTS: dict[bytes, Any] = {
    b"\x80": Unpickler._declare,
    b"\x95": lambda m: m._read(8),
    b"(": Unpickler._mark,
    b"0": lambda m: m._pop(1) if m._stack else m._marked(),
    b"1": Unpickler._marked,
    b"p": lambda m: m._put(int(m._line())),
    b"q": lambda m: m._put(m._number(1)),
    b"r": lambda m: m._put(m._number(4)),
    b"\x94": lambda m: m._put(len(m.memo)),
    b"a": lambda m: m._append(m._pop(1)),
    b"e": lambda m: m._append(m._marked()),
    b"s": lambda m: m._assign(m._pop(2)),
    b"u": lambda m: m._assign(m._marked()),
    b"\x90": lambda m: m._add(m._marked()),
    b"b": lambda m: _set_state(m._top(2), *m._pop(1)),
}
