"""The classes of ast, where packages look for them."""

import ast
from ast import _nodes  # type: ignore[attr-defined]

globals().update(_nodes._classes, AST=ast.AST)
globals().update({name: value for name, value in vars(ast).items() if name.startswith("PyCF_")})
