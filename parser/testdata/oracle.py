"""Prints, as a line of JSON each, what this Python makes of its own library's files.

The argument N asks for the tree of every Nth file.
"""

import ast
import json
import pathlib
import sys
import warnings


def encode(value: object) -> object:
    if isinstance(value, list):
        return [encode(item) for item in value]
    if not isinstance(value, ast.AST):
        return value
    if not value._fields and not value._attributes:
        return type(value).__name__
    node = {name.replace("_", ""): encode(field) for name, field in ast.iter_fields(value)}
    if isinstance(value, ast.Constant | ast.MatchSingleton):
        node["value"] = repr(value.value)
    node["node"] = type(value).__name__
    node["span"] = [getattr(value, name) for name in value._attributes]
    return node


warnings.simplefilter("ignore")
root = pathlib.Path(sys.argv[2] if len(sys.argv) > 2 else pathlib.Path(ast.__file__).parent)
paths = sorted(path for path in root.rglob("*.py") if "site-packages" not in path.parts)
for i, path in enumerate(paths):
    source = path.read_bytes()
    try:
        compile(source, path, "exec", dont_inherit=True)
    except SyntaxError:
        print(json.dumps({"Path": str(path)}))
        continue
    tree = encode(ast.parse(source)) if i % int(sys.argv[1]) == 0 else None
    print(json.dumps({"Path": str(path), "Valid": True, "Tree": tree}))
