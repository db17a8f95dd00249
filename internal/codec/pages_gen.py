"""Writes pages.txt: each one-byte encoding that CPython keeps in a table, with its aliases and its characters."""

import codecs
import encodings.aliases
import importlib
import pkgutil
from pathlib import Path

UNDEFINED = "\ufffd"


def is_table(module: str) -> bool:
    try:
        names = vars(importlib.import_module("encodings." + module))
    except ImportError:  # It is for Windows.
        return False
    return "decoding_table" in names


def characters(name: str) -> str:
    decoded = bytes(range(256)).decode(name, "replace")
    # Where several bytes give one character, it is encoded as the last of them. The Go code relies on that.
    assert all(c.encode(name)[0] == decoded.rindex(c) for c in decoded if c != UNDEFINED), name
    return decoded


lines = []
for module in sorted(each.name for each in pkgutil.iter_modules(encodings.__path__)):
    if is_table(module) and module != "iso8859_1":
        aliases = sorted(alias for alias, target in encodings.aliases.aliases.items() if target == module)
        decoded = characters(module)
        kept = 128 if decoded[:128] == bytes(range(128)).decode() else 0
        table = "".join(f"{ord(c):04x}" for c in decoded[kept:])
        lines.append(f"{codecs.lookup(module).name} {' '.join([module, *aliases])} :{table}\n")
Path("pages.txt").write_text("".join(lines))
