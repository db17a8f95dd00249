"""Writes signatures.txt: the signatures that CPython shows for what gopy implements in Go.

Each line is a name and its __text_signature__, which may be empty. The name is module.function, Type.method or
Type. What most types agree on is written once, as *.method.
"""

import collections
import importlib
import inspect
import re
import types
from pathlib import Path
from typing import Any

REGISTRY = Path("../../modules/registry.go").read_text()
MODULES = ["builtins", "types", *re.findall(r'{Name: "([\w.]+)", Describe', REGISTRY)]
METHODS = (
    types.BuiltinFunctionType,
    types.ClassMethodDescriptorType,
    types.MethodDescriptorType,
    types.WrapperDescriptorType,
)
IMMUTABLE_TYPE = 1 << 8


def declared(target: Any) -> str:
    """Return the text signature on one line, with the value of each default that names a module's constant."""
    text = re.sub(r"\n\s*", " ", target.__text_signature__ or "")
    try:
        parameters = inspect.signature(target).parameters
    except (AttributeError, ValueError):
        return text
    return re.sub(r"(\w+)=(?!sys\.|b')[A-Za-z_][\w.|]*", lambda m: f"{m[1]}={parameters[m[1]].default!r}", text)


def spelled(function: Any) -> str | None:
    """Return a text signature for a function that CPython has in Python, if its defaults can be written."""
    text = str(inspect.signature(function))[1:]
    return None if "<" in text or ":" in text else f"($module, {text}".replace(", )", ")")


def descendants(cls: type) -> set[type]:
    return {cls}.union(*map(descendants, type.__subclasses__(cls)))


found: dict[str, set[str]] = collections.defaultdict(set)
homes = set()
for name in MODULES:
    try:
        module = importlib.import_module(name)
    except ImportError:
        continue
    homes |= {name.lstrip("_")} | {v.__module__.lstrip("_") for v in vars(module).values() if isinstance(v, type)}
    for attr, value in list(vars(module).items()):
        if isinstance(value, types.BuiltinFunctionType):
            found[f"{name}.{attr}"].add(declared(value))
        elif isinstance(value, types.FunctionType) and attr[0] != "_" and (text := spelled(value)):
            found[f"{name}.{attr}"].add(text)

for cls in descendants(object):
    if (cls.__flags__ & IMMUTABLE_TYPE or "n_fields" in vars(cls)) and cls.__module__.lstrip("_") in homes:
        found[cls.__name__].add(declared(cls))
        for attr, value in vars(cls).items():
            if isinstance(method := value.__func__ if isinstance(value, staticmethod) else value, METHODS):
                found[f"{cls.__name__}.{attr}"].add(declared(method))

table = {name: min(texts) for name, texts in found.items() if len(texts) == 1}
votes: dict[str, collections.Counter] = collections.defaultdict(collections.Counter)
for name, text in sorted(table.items()):
    if (attr := name.rpartition(".")[2]).startswith("__") and not name.startswith(tuple(m + "." for m in MODULES)):
        votes[attr][text] += 1
usual = {attr: texts.most_common(1)[0][0] for attr, texts in votes.items()}
lines = [f"*.{attr} {text}" for attr, text in usual.items()]
for name, text in table.items():
    owner, _, attr = name.rpartition(".")
    if owner in MODULES or usual.get(attr) != text:
        lines.append(f"{name} {text}")
Path("signatures.txt").write_text("".join(line.rstrip() + "\n" for line in sorted(lines)))
