"""Objects as programs for the pickle machine."""

from __future__ import annotations

import copyreg
import struct
import sys
from itertools import batched
from pickle._format import DEFAULT_PROTOCOL, HIGHEST_PROTOCOL, PickleBuffer, PicklingError, lookup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_FRAME_SIZE, _BATCH_SIZE = 1 << 16, 1000
_FUNCTION = type(lookup)


def _check_recipe(make: Any, args: Any, items: Any, pairs: Any, setter: Any) -> None:
    returned = "of the tuple returned by __reduce__ must be"
    if not callable(make):
        raise PicklingError(f"first item {returned} callable")
    if not isinstance(args, tuple):
        raise PicklingError(f"second item {returned} a tuple")
    for place, part in ("fourth", items), ("fifth", pairs):
        if part is not None and not hasattr(type(part), "__next__"):
            raise PicklingError(f"{place} element {returned} an iterator, not {type(part).__name__}")
    if setter is not None and not callable(setter):
        raise PicklingError(f"sixth element {returned} a function, not {type(setter).__name__}")


def _check_keyword_creation(args: tuple) -> None:
    if len(args) != 3:
        raise PicklingError(f"length of the NEWOBJ_EX argument tuple must be exactly 3, not {len(args)}")
    for place, part, kind in zip(("first", "second", "third"), args, (type, tuple, dict)):
        if not isinstance(part, kind):
            noun, given = "class" if kind is type else kind.__name__, type(part).__name__
            raise PicklingError(f"{place} item from NEWOBJ_EX argument tuple must be a {noun}, not {given}")


def _checked_pairs(pairs: Iterable) -> Iterable:
    for pair in pairs:
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise TypeError("dict items iterator must return 2-tuples")
        yield pair


class Pickler:
    def __init__(
        self, file: Any, protocol: int | None = None, fix_imports: bool = True, buffer_callback: Any = None
    ) -> None:
        self._protocol = DEFAULT_PROTOCOL if protocol is None else HIGHEST_PROTOCOL if protocol < 0 else protocol
        if self._protocol > HIGHEST_PROTOCOL:
            raise ValueError(f"pickle protocol must be <= {HIGHEST_PROTOCOL}")
        if not hasattr(file, "write"):
            raise TypeError("file must have a 'write' attribute")
        if buffer_callback is not None and self._protocol < 5:
            raise ValueError("buffer_callback needs protocol >= 5")
        self._file, self._old_names, self._buffer_callback = file, fix_imports and self._protocol < 3, buffer_callback
        self.bin, self.fast, self.memo, self._out = self._protocol > 0, False, {}, bytearray()

    def persistent_id(self, obj: Any) -> Any:
        return None

    def clear_memo(self) -> None:
        self.memo.clear()

    def dump(self, obj: Any) -> None:
        if not hasattr(self, "_out"):
            raise PicklingError(f"Pickler.__init__() was not called by {type(self).__name__}.__init__()")
        self._out.clear()
        if self._protocol >= 2:
            self._file.write(bytes([0x80, self._protocol]))
        self._save(obj)
        self._out += b"."
        self._flush()

    def _flush(self) -> None:
        framed = self._protocol >= 4 and len(self._out) >= 4
        self._file.write((b"\x95" + len(self._out).to_bytes(8, "little") if framed else b"") + self._out)
        self._out.clear()

    def _counted(self, count: int, short: bytes, medium: bytes, long: bytes = b"") -> None:
        """Write a number in one, four or eight bytes, after the opcode for that width."""
        code, width = (short, 1) if short and count < 256 else (long, 8) if long and count >> 32 else (medium, 4)
        self._out += code + count.to_bytes(width, "little")

    def _remember(self, obj: Any) -> None:
        if self.fast:
            return
        index = len(self.memo)
        self.memo[id(obj)] = index, obj
        if self._protocol in (1, 2, 3):
            self._counted(index, b"q", b"r")
        else:
            self._out += b"\x94" if self.bin else b"p%d\n" % index

    def _recall(self, obj: Any, before: bytes = b"") -> bool:
        if id(obj) not in self.memo:
            return False
        index = self.memo[id(obj)][0]
        self._out += before if self.bin else before + b"g%d\n" % index
        if self.bin:
            self._counted(index, b"h", b"j")
        return True

    def _save(self, obj: Any, may_persist: bool = True) -> None:
        if len(self._out) >= _FRAME_SIZE:
            self._flush()
        kind = type(obj)
        if may_persist and (key := self.persistent_id(obj)) is not None:
            if self.bin:
                self._save(key, False)
            elif not str(key).isascii():
                raise PicklingError("persistent IDs in protocol 0 must be ASCII strings")
            self._out += b"Q" if self.bin else b"P%s\n" % str(key).encode("ascii")
        elif obj is None:
            self._out += b"N"
        elif kind is bool:
            self._out += bytes([0x89 - obj]) if self._protocol >= 2 else b"I0%d\n" % obj
        elif kind is int:
            self._integer(obj)
        elif kind is float:
            self._out += b"G" + struct.pack(">d", obj) if self.bin else b"F%r\n" % obj
        elif not self._recall(obj):
            _WRITERS.get(kind, Pickler._object)(self, obj)

    def _integer(self, n: int) -> None:
        small = -(1 << 31) <= n < 1 << 31
        if small and self.bin:
            code, width = (b"J", 4) if n >> 16 else (b"M", 2) if n >> 8 else (b"K", 1)
            self._out += code + n.to_bytes(width, "little", signed=n < 0)
        elif self._protocol >= 2:
            width = max(n, ~n).bit_length() // 8 + 1
            self._counted(width, b"\x8a", b"\x8b")
            self._out += n.to_bytes(width, "little", signed=True)
        else:
            self._out += (b"I%d\n" if small else b"L%dL\n") % n

    def _str(self, text: str) -> None:
        if self.bin:
            data = text.encode("utf-8", "surrogatepass")
            self._counted(len(data), b"\x8c" if self._protocol >= 4 else b"", b"X", b"\x8d")
        else:
            data = b"V%s\n" % text.translate({c: f"\\u{c:04x}" for c in b"\\\0\n\r\x1a"}).encode("raw-unicode-escape")
        self._out += data
        self._remember(text)

    def _bytes(self, obj: Any) -> None:
        data, mutable = bytes(obj), not memoryview(obj).readonly
        if self._protocol >= (5 if mutable else 3):
            if mutable:
                self._out += b"\x96" + len(data).to_bytes(8, "little")
            else:
                self._counted(len(data), b"C", b"B", b"\x8e")
            self._out += data
            self._remember(obj)
        elif mutable or not data:
            self._reduce(obj, type(obj), (data,) if data else ())
        else:
            self._reduce(obj, lookup("codecs", "encode"), (data.decode("latin-1"), "latin1"))

    def _buffer(self, obj: Any) -> None:
        if self._protocol < 5:
            raise PicklingError("PickleBuffer can only be pickled with protocol >= 5")
        if self._buffer_callback is None or self._buffer_callback(obj):
            self._bytes(obj)
        else:
            self._out += b"\x97\x98" if obj.raw().readonly else b"\x97"

    def _group(self, obj: Any, items: Iterable, opening: bytes, closing: bytes, discard: bytes) -> None:
        """Write an immutable container, which one of its items may already have led back to."""
        self._out += opening
        for item in items:
            self._save(item)
        if not self._recall(obj, discard):
            self._out += closing
            self._remember(obj)

    def _tuple(self, obj: tuple) -> None:
        if not obj:
            self._out += b")" if self.bin else b"(t"
        elif len(obj) <= 3 and self._protocol >= 2:
            self._group(obj, obj, b"", bytes([0x84 + len(obj)]), b"0" * len(obj))
        else:
            self._group(obj, obj, b"(", b"t", b"1" if self.bin else b"0" * (len(obj) + 1))

    def _fill(self, items: Iterable, one: bytes, many: bytes) -> None:
        for batch in batched(items, _BATCH_SIZE if self.bin else 1, strict=False):
            marked = len(batch) > 1 or not one
            self._out += b"(" * marked
            for item in batch:
                for part in item if one == b"s" else (item,):
                    self._save(part)
            self._out += many if marked else one

    def _list(self, obj: list) -> None:
        self._out += b"]" if self.bin else b"(l"
        self._remember(obj)
        self._fill(obj, b"a", b"e")

    def _dict(self, obj: dict) -> None:
        self._out += b"}" if self.bin else b"(d"
        self._remember(obj)
        self._fill(obj.items(), b"s", b"u")

    def _set(self, obj: Any) -> None:
        if self._protocol < 4:
            self._reduce(obj, type(obj), (list(obj),))
        elif isinstance(obj, frozenset):
            self._group(obj, obj, b"(", b"\x91", b"1")
        else:
            self._out += b"\x8f"
            self._remember(obj)
            self._fill(obj, b"", b"\x90")

    def _object(self, obj: Any) -> None:
        kind, recipe = type(obj), self.reducer_override(obj) if hasattr(self, "reducer_override") else NotImplemented
        if recipe is NotImplemented:
            if (reducer := getattr(self, "dispatch_table", copyreg.dispatch_table).get(kind, self)) is not self:
                recipe = reducer(obj)
            elif kind is _FUNCTION or issubclass(kind, type):
                singletons = [(type, (one,)) for one in (None, ..., NotImplemented) if type(one) is obj]
                recipe = singletons[0] if singletons else obj.__qualname__
            else:
                recipe = obj.__reduce_ex__(self._protocol)
        if isinstance(recipe, str):
            self._global(obj, recipe)
        elif not isinstance(recipe, tuple):
            raise PicklingError("__reduce__ must return a string or tuple")
        elif not 2 <= len(recipe) <= 6:
            raise PicklingError("tuple returned by __reduce__ must contain 2 through 6 elements")
        else:
            self._reduce(obj, *recipe)

    def _reduce(
        self,
        obj: Any,
        make: Any,
        args: Any,
        state: Any = None,
        items: Any = None,
        pairs: Any = None,
        setter: Any = None,
    ) -> None:
        _check_recipe(make, args, items, pairs, setter)
        name, parts, code = getattr(make, "__name__", ""), (make, args), b"R"
        if name == "__newobj__" and self._protocol >= 2:
            if not args:
                raise PicklingError("__newobj__ arglist is empty")
            if not isinstance(args[0], type):
                raise PicklingError("args[0] from __newobj__ args is not a type")
            if args[0] is not obj.__class__:
                raise PicklingError("args[0] from __newobj__ args has the wrong class")
            parts, code = (args[0], args[1:]), b"\x81"
        elif name == "__newobj_ex__" and self._protocol >= 2:
            _check_keyword_creation(args)
            if self._protocol >= 4:
                parts, code = args, b"\x92"
        for part in parts:
            self._save(part)
        self._out += code
        if not self._recall(obj, b"0"):
            self._remember(obj)
        self._fill(() if items is None else items, b"a", b"e")
        self._fill(() if pairs is None else _checked_pairs(pairs), b"s", b"u")
        if state is not None:
            for part in (state,) if setter is None else (setter, obj, state):
                self._save(part)
            self._out += b"b" if setter is None else b"\x86R0"

    def _global(self, obj: Any, name: str) -> None:
        module = getattr(obj, "__module__", None) or next(
            (key for key, m in list(sys.modules.items()) if getattr(m, name, None) is obj), "__main__"
        )
        if module == "codecs" and name in ("encode", "decode"):
            module = "_codecs"  # Unpicklers that allow few names know it by this one.
        if "<locals>" in name:
            raise AttributeError(f"Can't get local object {name!r}")
        try:
            found = lookup(module, name)
        except ImportError:
            raise PicklingError(f"Can't pickle {obj!r}: import of module {module!r} failed") from None
        except AttributeError:
            raise PicklingError(f"Can't pickle {obj!r}: attribute lookup {name} on {module} failed") from None
        if found is not obj:
            raise PicklingError(f"Can't pickle {obj!r}: it's not the same object as {module}.{name}")
        if self._protocol >= 2 and (code := copyreg._extension_registry.get((module, name))):
            return self._counted(code, b"\x82", b"\x84")
        if self._protocol >= 4:
            self._save(sys.intern(module))
            self._save(name)
            self._out += b"\x93"
        elif "." in name:
            parent, _, last = name.rpartition(".")
            return self._reduce(obj, getattr, (lookup(module, parent), last))
        else:
            self._name(module, name)
        self._remember(obj)

    def _name(self, module: str, name: str) -> None:
        if self._old_names:
            from pickle._old_names import old

            module, name = old(module, name)
        encoding = "utf-8" if self._protocol == 3 else "ascii"
        for role, text in ("module", module), ("global", name):
            if text.encode(encoding, "replace").decode() != text:
                raise PicklingError(f"can't pickle {role} identifier '{text}' using pickle protocol {self._protocol}")
        self._out += f"c{module}\n{name}\n".encode()


_WRITERS: dict[type, Any] = {
    str: Pickler._str,
    bytes: Pickler._bytes,
    bytearray: Pickler._bytes,
    PickleBuffer: Pickler._buffer,
    tuple: Pickler._tuple,
    list: Pickler._list,
    dict: Pickler._dict,
    set: Pickler._set,
    frozenset: Pickler._set,
}
