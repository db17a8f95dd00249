"""C's data types, held in ordinary buffers. There are no addresses or libraries: the sandbox has no native code."""

from __future__ import annotations

import functools
from ctypes._data import (
    ARRAY,
    Array,
    BigEndianStructure,
    BigEndianUnion,
    Structure,
    Union,
    _CData,
    _SimpleCData,
    alignment,
    sizeof,
)

import _refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

globals().update(
    _refusals.functions(
        __name__,
        _refusals.NATIVE,
        "addressof byref cast get_errno memmove memset pointer resize set_errno string_at wstring_at",
    )
)
RTLD_LOCAL = DEFAULT_MODE = 0
RTLD_GLOBAL = 256
SIZEOF_TIME_T = 8
LittleEndianStructure, LittleEndianUnion = Structure, Union


class ArgumentError(Exception):
    pass


def _simple(name: str, code: str) -> Any:
    return type(name, (_SimpleCData,), {"_type_": code, "_plain": name})


c_bool, c_char, c_wchar = _simple("c_bool", "?"), _simple("c_char", "c"), _simple("c_wchar", "u")
c_float, c_double, c_longdouble = _simple("c_float", "f"), _simple("c_double", "d"), _simple("c_longdouble", "g")
c_char_p, c_wchar_p, py_object = _simple("c_char_p", "z"), _simple("c_wchar_p", "Z"), _simple("py_object", "O")
c_void_p = c_voidp = _simple("c_void_p", "P")
c_byte = c_int8 = _simple("c_byte", "b")
c_ubyte = c_uint8 = _simple("c_ubyte", "B")
c_short = c_int16 = _simple("c_short", "h")
c_ushort = c_uint16 = _simple("c_ushort", "H")
c_int = c_int32 = _simple("c_int", "i")
c_uint = c_uint32 = _simple("c_uint", "I")
c_long = c_longlong = c_int64 = c_ssize_t = c_time_t = _simple("c_long", "l")
c_ulong = c_ulonglong = c_uint64 = c_size_t = _simple("c_ulong", "L")


def _text_buffer(kind: Any, text: Any, init: Any, size: int | None) -> Any:
    if isinstance(init, int):
        return (kind * init)()
    if not isinstance(init, text):
        raise TypeError(init)
    buffer = (kind * (len(init) + 1 if size is None else size))()
    buffer.value = init
    return buffer


def create_string_buffer(init: Any, size: int | None = None) -> Any:
    return _text_buffer(c_char, bytes, init, size)


def create_unicode_buffer(init: Any, size: int | None = None) -> Any:
    return _text_buffer(c_wchar, str, init, size)


c_buffer = create_string_buffer


class _Address(_CData):
    _size_ = _alignment_ = 8

    @classmethod
    def _get_(cls, *args: Any) -> None:
        _refusals.refuse(f"the value of a {cls.__name__}", _refusals.NATIVE)

    _set_ = _get_


@_refusals.methods(_refusals.NATIVE, "__init__")
class _Pointer(_Address):
    pass


@_refusals.methods(_refusals.NATIVE, "__init__ __call__")
class _CFuncPtr(_Address):
    pass


@functools.cache
def POINTER(cls: Any, /) -> Any:
    return c_void_p if cls is None else type(f"LP_{cls.__name__}", (_Pointer,), {"_type_": cls})


@functools.cache
def CFUNCTYPE(restype: Any, *argtypes: Any, use_errno: bool = False, use_last_error: bool = False) -> Any:
    return type("CFunctionType", (_CFuncPtr,), {"_restype_": restype, "_argtypes_": argtypes})


PYFUNCTYPE = CFUNCTYPE


@_refusals.methods(_refusals.NATIVE, "__init__ __getitem__")
class CDLL:
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") and name.endswith("_"):
            raise AttributeError(name)
        return self.__getitem__(name)


class PyDLL(CDLL):
    pass


class LibraryLoader:
    def __init__(self, dlltype: Any) -> None:
        self._dlltype = dlltype

    def LoadLibrary(self, name: str) -> Any:
        return self._dlltype(name)

    __getitem__ = LoadLibrary

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]


cdll, pydll = LibraryLoader(CDLL), LibraryLoader(PyDLL)
pythonapi = object.__new__(PyDLL)
