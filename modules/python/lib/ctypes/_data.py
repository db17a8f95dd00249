"""Numbers, arrays and records, laid out as C does on 64-bit Linux."""

from __future__ import annotations

import functools
import operator
import struct

import _refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "ctypes"
_SIZES = {
    code: size for size, codes in {1: "?cbB", 2: "hH", 4: "iIfu", 8: "lLqQdPzZO", 16: "g"}.items() for code in codes
}


class _Type(type):
    def __init__(cls: Any, *args: Any) -> None:
        cls._lay_out_()

    def __setattr__(cls: Any, name: str, value: Any) -> None:
        if name == "_fields_" and (name in vars(cls) or "_used_" in vars(cls)):
            raise AttributeError("_fields_ is final")
        if name == "_fields_" and any(field[1] is cls for field in value):
            raise AttributeError("Structure or union cannot contain itself")
        super().__setattr__(name, value)
        if name == "_fields_":
            cls._lay_out_()

    def __mul__(cls, length: int) -> Any:
        if not hasattr(length, "__index__"):
            raise TypeError(f"can't multiply sequence by non-int of type {type(length).__name__!r}")
        return ARRAY(cls, operator.index(length))

    __rmul__ = __mul__

    def from_buffer(cls: Any, source: Any, offset: int = 0) -> Any:
        view = memoryview(source).cast("B")
        if view.readonly:
            raise TypeError("underlying buffer is not writable")
        if offset < 0:
            raise ValueError("offset cannot be negative")
        if len(view) < (end := offset + cls._size_):
            raise ValueError(f"Buffer size too small ({len(view)} instead of at least {end} bytes)")
        if "_used_" not in vars(cls):
            if _is_abstract(cls):
                raise TypeError("abstract class")
            cls._used_ = True
        made = object.__new__(cls)
        made._view_ = view[offset:end]
        return made

    def from_buffer_copy(cls: Any, source: Any, offset: int = 0) -> Any:
        return cls.from_buffer(bytearray(memoryview(source).cast("B")[: max(offset, 0) + cls._size_]), offset)


@_refusals.methods(_refusals.NATIVE, "from_address from_param in_dll")
class _CData(metaclass=_Type):
    """A value in a buffer. As a member of another, it is read by _get_ and written by _set_, in a byte order.

    Names that end in an underscore are the ones that a script's fields do not take.
    """

    _size_, _alignment_ = 0, 1
    _view_: memoryview
    _order_ = "little"

    def __hash__(self) -> int:
        raise TypeError("unhashable type")

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        return cls.from_buffer(bytearray(cls._size_))

    def __buffer__(self, flags: int) -> memoryview:
        return self._view_[:]

    def __reduce__(self) -> tuple:
        return (
            type(self).from_buffer_copy,
            (bytes(self._view_),),
            {k: v for k, v in vars(self).items() if k != "_view_"},
        )

    @classmethod
    def _lay_out_(cls) -> None:
        pass

    @classmethod
    def _get_(cls, view: memoryview, order: Any) -> Any:
        return cls.from_buffer(view)

    @classmethod
    def _set_(cls, view: memoryview, order: Any, value: Any) -> None:
        value = cls(*value) if isinstance(value, tuple) else value
        if not isinstance(value, cls):
            raise TypeError(f"expected {cls.__name__} instance, got {type(value).__name__}")
        view[:] = value._view_[: cls._size_]


class _SimpleCData(_CData):
    _type_ = _plain = ""

    def __init__(self, *value: Any) -> None:
        if len(value) > 1:
            raise TypeError(f"__init__ expected at most 1 argument, got {len(value)}")
        if value:
            self.value = value[0]

    @classmethod
    def _lay_out_(cls) -> None:
        if cls._type_:
            cls._size_ = cls._alignment_ = _SIZES[cls._type_]

    @classmethod
    def _get_(cls, view: memoryview, order: Any) -> Any:
        if cls._plain == cls.__name__:
            return cls._decode(view, order)
        derived = cls.from_buffer(view)
        derived._order_ = order
        return derived

    @classmethod
    def _decode(cls, view: memoryview, order: Any) -> Any:
        code = cls._type_
        if code in "?cfd":
            return struct.unpack("<>"[order == "big"] + code, view)[0]
        number = int.from_bytes(view, order, signed=code in "bhilq")
        if code in "gO" or code in "zZ" and number:
            _refusals.refuse(f"the value of a {cls.__name__}", _refusals.NATIVE)
        return chr(number) if code == "u" else number or None if code in "PzZ" else number

    @classmethod
    def _set_(cls, view: memoryview, order: Any, value: Any) -> None:
        code = cls._type_
        value = value.value if isinstance(value, cls) else value
        if code in "gO" or code in "zZ" and value is not None:
            _refusals.refuse(f"the value of a {cls.__name__}", _refusals.NATIVE)
        if code in "fd":
            if not hasattr(value, "__float__") and not hasattr(value, "__index__"):
                raise TypeError(f"must be real number, not {type(value).__name__}")
            too_large = code == "f" and abs(float(value)) >= 2.0**128 - 2.0**103
            view[:] = struct.pack("<>"[order == "big"] + code, float(value) * (float("inf") if too_large else 1))
            return
        if code == "c":
            value = value[0] if isinstance(value, bytes | bytearray) and len(value) == 1 else value
            if not isinstance(value, int) or not 0 <= value < 256:
                raise TypeError("one character bytes, bytearray or integer expected")
        elif code == "u" and isinstance(value, str) and len(value) != 1:
            raise TypeError("one character unicode string expected")
        elif code == "?" or code == "u":
            value = bool(value) if code == "?" else ord(value)
        elif code in "PzZ" and value is None:
            value = 0
        view[:] = (operator.index(value) % 256**cls._size_).to_bytes(cls._size_, order)

    value = property(
        lambda self: self._decode(self._view_, self._order_),
        lambda self, value: self._set_(self._view_, self._order_, value),
    )

    def __bool__(self) -> bool:
        return any(self._view_)

    def __repr__(self) -> str:
        name = type(self).__name__
        return f"{name}({self.value!r})" if name == self._plain else f"<{name} object at {id(self):#x}>"


class Array(_CData):
    _type_: Any = _CData
    _length_ = 0

    def __init__(self, *items: Any) -> None:
        for index, item in enumerate(items):
            self[index] = item

    def __buffer__(self, flags: int) -> memoryview:
        code: Any = self._order_ == "little" and getattr(self._type_, "_type_", None)
        return self._view_.cast(code) if self._size_ and code in tuple("?hHiIlLqQfd") else self._view_[:]

    @classmethod
    def __class_getitem__(cls, item: Any) -> Any:
        return type(list[int])(cls, item)

    @classmethod
    def _lay_out_(cls) -> None:
        if cls._length_ < 0:
            raise ValueError(f"Array length must be >= 0, not {cls._length_}")
        cls._size_, cls._alignment_ = cls._type_._size_ * cls._length_, cls._type_._alignment_
        cls._empty = {"c": b"", "u": ""}.get(getattr(cls._type_, "_type_", ""))
        if cls._empty is not None:
            cls.value = property(cls._text, cls._set_text)
        if cls._empty == b"":
            cls.raw = property(bytes, cls._fill)

    @classmethod
    def _get_(cls, view: memoryview, order: Any) -> Any:
        array = cls.from_buffer(view)
        array._order_ = order
        return array

    @classmethod
    def _set_(cls, view: memoryview, order: Any, value: Any) -> None:
        if not isinstance(value, (tuple, cls)):
            raise TypeError(f"expected {cls.__name__} instance, got {type(value).__name__}")
        array = cls._get_(memoryview(bytearray(cls._size_)), order)
        array.__init__(*value)
        view[:] = array._view_

    def _text(self) -> Any:
        return self[:].partition("\0")[0] if self._empty == "" else bytes(self._view_).partition(b"\0")[0]

    def _fill(self, text: Any) -> None:
        if len(text) > self._length_:
            raise ValueError("string too long" if self._empty == "" else "byte string too long")
        (self if self._empty == "" else self._view_)[: len(text)] = text

    def _set_text(self, text: Any) -> None:
        if not isinstance(text, type(self._empty)):
            wanted = "unicode string" if self._empty == "" else "bytes"
            raise TypeError(f"{wanted} expected instead of {type(text).__name__} instance")
        self._fill(text + ("\0" if self._empty == "" else b"\0") * (len(text) < self._length_))

    def _cell(self, index: int) -> memoryview:
        if not hasattr(index, "__index__"):
            raise TypeError("indices must be integers")
        if not -self._length_ <= (index := operator.index(index)) < self._length_:
            raise IndexError("invalid index")
        start = index % self._length_ * self._type_._size_
        return self._view_[start : start + self._type_._size_]

    def __len__(self) -> int:
        return self._length_

    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, slice):
            return self._type_._get_(self._cell(index), self._order_)
        items = [self[at] for at in range(self._length_)[index]]
        return items if self._empty is None else self._empty.join(items)

    def __setitem__(self, index: Any, value: Any) -> None:
        if not isinstance(index, slice):
            return self._type_._set_(self._cell(index), self._order_, value)
        if len(places := range(self._length_)[index]) != len(value):
            raise ValueError("Can only assign sequence of same size")
        for at, item in zip(places, value):
            self[at] = item


@functools.cache
def ARRAY(typ: Any, len: int) -> Any:
    return type(f"{typ.__name__}_Array_{len}", (Array,), {"_type_": typ, "_length_": len})


class CField:
    def __init__(self, kind: Any, offset: int, order: str) -> None:
        self._kind, self.offset, self.size, self._order_ = kind, offset, kind._size_, order
        self._is_text = getattr(kind, "_empty", None) is not None

    def __repr__(self) -> str:
        return f"<Field type={self._kind.__name__}, ofs={self.offset}, size={self.size}>"

    def __get__(self, record: Any, owner: Any = None) -> Any:
        if record is None:
            return self
        value = self._kind._get_(record._view_[self.offset : self.offset + self.size], self._order_)
        return value.value if self._is_text else value

    def __set__(self, record: Any, value: Any) -> None:
        view = record._view_[self.offset : self.offset + self.size]
        if self._is_text:
            if self._kind._empty == b"":
                if not isinstance(value, bytes):
                    raise TypeError(f"expected bytes, {type(value).__name__} found")
                if len(value := value.partition(b"\0")[0]) > self.size:
                    raise ValueError(f"bytes too long ({len(value)}, maximum length {self.size})")
            self._kind.from_buffer(view).value = value
        else:
            self._kind._set_(view, self._order_, value)


def _promoted(kind: Any) -> Iterator[tuple[str, CField]]:
    """Yield the fields that an anonymous member gives its record, through its own anonymous members."""
    for name in kind._names_:
        field = getattr(kind, name)
        if name in kind._anonymous_:
            yield from ((inner, getattr(kind, inner)) for inner, _ in _promoted(field._kind))
        else:
            yield name, field


class _Record(_CData):
    _names_: tuple = ()
    _overlaid_, _pack_, _align_, _anonymous_ = False, 0, 1, ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if len(args) > len(self._names_):
            raise TypeError("too many initializers")
        for name, value in zip(self._names_, args):
            if name in kwargs:
                raise TypeError(f"duplicate values for field {name!r}")
            setattr(self, name, value)
        for name, value in kwargs.items():
            setattr(self, name, value)

    @classmethod
    def _lay_out_(cls) -> None:
        end, widest, fields = cls._size_, max(cls._alignment_, cls._align_), vars(cls).get("_fields_", ())
        if fields and cls._pack_ < 0:
            raise ValueError("_pack_ must be a non-negative integer")
        for index, (name, kind, *bits) in enumerate(fields):
            if not isinstance(kind, _Type) or _is_abstract(kind):
                raise TypeError(f"second item in _fields_ tuple (index {index}) must be a C type")
            if cls._order_ == "big" and getattr(kind, "_type_", None) in tuple("?uPzZO"):
                raise TypeError(f"This type does not support other endian: {kind}")
            kind._used_ = True
            if bits:
                raise NotImplementedError("gopy's ctypes has no bit fields")
            step = min(kind._alignment_, cls._pack_ or kind._alignment_)
            offset = 0 if cls._overlaid_ else end + -end % step
            setattr(cls, name, CField(kind, offset, cls._order_))
            for inner, field in _promoted(kind) if name in cls._anonymous_ else ():
                setattr(cls, inner, CField(field._kind, offset + field.offset, field._order_))
            end, widest = max(end, offset + kind._size_), max(widest, step)
        cls._size_, cls._alignment_ = end + -end % widest, widest
        cls._names_ += tuple(field[0] for field in fields)


class Structure(_Record):
    pass


class Union(_Record):
    _overlaid_ = True


class BigEndianStructure(Structure):
    _order_ = "big"


class BigEndianUnion(Union):
    _order_ = "big"


def _is_abstract(obj: object) -> bool:
    return any(obj is base for base in (_SimpleCData, Array, Structure, Union))


def _is_data(obj: object) -> bool:
    return isinstance(obj, _CData | _Type) and not _is_abstract(obj)


def sizeof(obj: Any, /) -> int:
    if not _is_data(obj):
        raise TypeError("this type has no size")
    return obj._size_


def alignment(obj: Any, /) -> int:
    if not _is_data(obj):
        raise TypeError("no alignment info")
    return obj._alignment_
