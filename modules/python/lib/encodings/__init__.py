"""The standard codecs as modules. codecs.lookup does not need them, so each is made when it is imported."""

from __future__ import annotations

import codecs

from . import aliases

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any


class CodecRegistryError(LookupError, SystemError):
    pass


def normalize_encoding(encoding: str | bytes) -> str:
    name = encoding if isinstance(encoding, str) else str(encoding, "ascii")
    return codecs._normalize("".join([c for c in name if c.isascii() or not c.isalnum()]))


def search_function(encoding: str) -> Any:
    if name := codecs._codecs.canonical_name(encoding):
        return codecs.lookup(name)
    return codecs._python_codec(normalize_encoding(encoding))


def _members(module: str) -> dict[str, Any]:
    """Return what the module of a codec holds."""
    if (info := search_function(name := module.rpartition(".")[2])) is None:
        raise ModuleNotFoundError(f"No module named {module!r}", name=module)
    functions = {"encode": info.encode, "decode": info.decode}
    members = {
        **functions,
        "Codec": type("Codec", (codecs.Codec,), {verb: staticmethod(f) for verb, f in functions.items()}),
        "IncrementalEncoder": info.incrementalencoder,
        "IncrementalDecoder": info.incrementaldecoder,
        "StreamReader": info.streamreader,
        "StreamWriter": info.streamwriter,
        "getregentry": lambda: info,
    }
    if name in aliases._TABLES:
        table = "".join([info.decode(bytes([byte]), "ignore")[0] or "\ufffe" for byte in range(256)])
        members.update(decoding_table=table, encoding_table=codecs.charmap_build(table))
    return members


def __getattr__(name: str) -> Any:
    """In CPython a codec's module is here once the codec has been used."""
    try:
        return __import__(f"{__name__}.{name}", fromlist=["getregentry"])
    except ImportError:
        raise AttributeError(f"module 'encodings' has no attribute {name!r}") from None
