"""Python's syntax as trees of objects."""

from __future__ import annotations

from ast import _nodes  # type: ignore[attr-defined]
from ast._nodes import AST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

globals().update(_nodes._classes)
PyCF_ONLY_AST, PyCF_TYPE_COMMENTS, PyCF_ALLOW_TOP_LEVEL_AWAIT, PyCF_OPTIMIZED_AST = 0x400, 0x1000, 0x2000, 0x8400
_START_AND_END = ("lineno", "col_offset", "end_lineno", "end_col_offset")
_MISSING = object()


def __getattr__(name: str) -> Any:
    if name[:1] != "_":
        from ast._deprecated import CONSTANTS, OTHERS, warn

        if name in CONSTANTS:
            warn(f"ast.{name}", "ast.Constant", 2)
            return globals().setdefault(name, CONSTANTS[name])
        if name in OTHERS:
            return OTHERS[name]
    raise AttributeError(f"module 'ast' has no attribute {name!r}")


def _value_as(name: str) -> property:
    def warned(node: Any, *value: Any) -> Any:
        from ast._deprecated import warn

        warn(f"Attribute {name}", "value", 2)
        return setattr(node, "value", *value) if value else node.value

    return property(warned, warned)


_nodes.Constant.n, _nodes.Constant.s = _value_as("n"), _value_as("s")


def parse(
    source: Any,
    filename: Any = "<unknown>",
    mode: str = "exec",
    *,
    type_comments: bool = False,
    feature_version: Any = None,
    optimize: int = -1,
) -> Any:
    if optimize > 0:
        raise NotImplementedError("optimized trees are not available")
    if isinstance(feature_version, tuple):
        major, feature_version = feature_version
        if major != 3:
            raise ValueError(f"Unsupported major version: {major}")
    tree = compile(source, filename, mode, PyCF_ONLY_AST)
    if feature_version is not None and 0 <= feature_version < 13:
        from ast._options import refuse_newer

        refuse_newer(walk(tree), feature_version, filename)
    if type_comments and not isinstance(source, AST):
        from ast._options import type_ignores

        ignores = type_ignores(source)
        if mode == "exec":
            tree.type_ignores = ignores
    return tree


def unparse(ast_obj: Any) -> str:
    """Write source that parses to an equal tree."""
    from ast._unparse import source

    return source(ast_obj)


def _number(node: Any, signed: bool) -> Any:
    if signed and isinstance(node, _nodes.UnaryOp) and isinstance(node.op, (_nodes.UAdd, _nodes.USub)):
        return _number(node.operand, False) if isinstance(node.op, _nodes.UAdd) else -_number(node.operand, False)
    if isinstance(node, _nodes.Constant) and type(node.value) in (int, float, complex):
        return node.value
    line = getattr(node, "lineno", None)
    raise ValueError(f"malformed node or string{f' on line {line}' if line else ''}: {node!r}")


def _literal(node: Any) -> Any:
    match _nodes._class_name(node):
        case "Constant":
            return node.value
        case "Tuple" | "List" | "Set" as kind:
            return {"Tuple": tuple, "List": list, "Set": set}[kind](map(_literal, node.elts))
        case "Dict" if len(node.keys) == len(node.values):
            return {_literal(key): _literal(value) for key, value in zip(node.keys, node.values)}
        case "Call" if getattr(node.func, "id", "") == "set" and not node.args and not node.keywords:
            return set()
        case "BinOp" if isinstance(node.op, (_nodes.Add, _nodes.Sub)):
            real, imaginary = _number(node.left, True), _number(node.right, False)
            if isinstance(imaginary, complex) and not isinstance(real, complex):
                return real + imaginary if isinstance(node.op, _nodes.Add) else real - imaginary
    return _number(node, True)


def literal_eval(node_or_string: Any) -> Any:
    """Evaluate constants and displays of them, and nothing else."""
    node = parse(node_or_string.lstrip(" \t"), mode="eval") if isinstance(node_or_string, str) else node_or_string
    return _literal(node.body if isinstance(node, _nodes.Expression) else node)


def dump(
    node: Any,
    annotate_fields: bool = True,
    include_attributes: bool = False,
    *,
    indent: Any = None,
    show_empty: bool = False,
) -> str:
    """Describe a tree in the notation that would construct it."""
    if not isinstance(node, AST):
        raise TypeError(f"expected AST, got {type(node).__name__!r}")
    step = " " * indent if isinstance(indent, int) else indent

    def is_leaf(value: Any) -> bool:
        return not arguments(value) if isinstance(value, AST) else not (isinstance(value, list) and value)

    def arguments(item: Any) -> list[tuple[str, Any]]:
        shown, skipped, named = [], [], annotate_fields
        for name in item._fields + (item._attributes if include_attributes else ()):
            value = getattr(item, name, _MISSING)
            if value is _MISSING or value is None and getattr(type(item), name, _MISSING) is None:
                named = True
            elif not show_empty and name in item._lists and value == []:
                skipped.append(("", value))
            elif named or name not in item._fields:
                shown.append((name + "=", value))
            else:
                shown, skipped = [*shown, *skipped, ("", value)], []
        return shown

    def show(value: Any, margin: str) -> str:
        if not isinstance(value, (AST, list)):
            return repr(value)
        is_list, margin = isinstance(value, list), margin + (step or "")
        parts = [("", item) for item in value] if isinstance(value, list) else arguments(value)
        texts = [label + show(part, margin) for label, part in parts]
        flat = step is None or not parts or not is_list and len(parts) <= 3 and all(is_leaf(p) for _, p in parts)
        body = ", ".join(texts) if flat else margin + ("," + margin).join(texts)
        return f"[{body}]" if is_list else f"{type(value).__name__}({body})"

    return show(node, "\n")


def iter_fields(node: Any) -> Iterator[tuple[str, Any]]:
    return ((name, getattr(node, name)) for name in node._fields if hasattr(node, name))


def _children(node: Any) -> list:
    values = [getattr(node, name, None) for name in node._fields]
    return [
        item for value in values for item in (value if isinstance(value, list) else [value]) if isinstance(item, AST)
    ]


def iter_child_nodes(node: Any) -> Iterator:
    return iter(_children(node))


def walk(node: Any) -> Iterator:
    """Yield a node and all below it, level by level."""
    queue = [node]
    for item in queue:
        queue += _children(item)
        yield item


def copy_location(new_node: Any, old_node: Any) -> Any:
    for name in _START_AND_END:
        if name in new_node._attributes and name in old_node._attributes and hasattr(old_node, name):
            value = getattr(old_node, name)
            if value is not None or name.startswith("end_"):
                setattr(new_node, name, value)
    return new_node


def fix_missing_locations(node: Any) -> Any:
    """Give each node that has no position that of its parent."""
    pending = [(node, dict(zip(_START_AND_END, (1, 0, 1, 0))))]
    while pending:
        item, place = pending.pop()
        if "lineno" in item._attributes:
            place = place | {name: value for name in place if (value := getattr(item, name, None)) is not None}
            vars(item).update(place)
        pending += [(child, place) for child in _children(item)]
    return node


def increment_lineno(node: Any, n: int = 1) -> Any:
    for item in walk(node):
        if "lineno" in item._attributes + item._fields:
            item.lineno = getattr(item, "lineno", 0) + n
        if getattr(item, "end_lineno", None) is not None:
            item.end_lineno += n
    return node


def get_docstring(node: Any, clean: bool = True) -> str | None:
    if not isinstance(node, (_nodes.Module, _nodes.ClassDef, _nodes.FunctionDef, _nodes.AsyncFunctionDef)):
        raise TypeError(f"{type(node).__name__!r} can't have docstrings")
    match node.body:
        case [_nodes.Expr(_nodes.Constant(str(text))), *_]:
            from inspect import cleandoc

            return cleandoc(text) if clean else text
    return None


def get_source_segment(source: str, node: Any, *, padded: bool = False) -> str | None:
    span: list = [getattr(node, name, None) for name in _START_AND_END]
    if None in span:
        return None
    first, start, last, end = span
    lines = source.encode().splitlines(True)[first - 1 : last]
    lines[-1] = lines[-1][:end]
    margin = lines[0][:start].decode() if padded and first != last else ""
    return "".join([c if c in "\t\f" else " " for c in margin]) + b"".join(lines)[start:].decode()


class NodeVisitor:
    """Calls its method visit_Class for a node, or else generic_visit."""

    def visit(self, node: Any) -> Any:
        return getattr(self, f"visit_{type(node).__name__}", self.generic_visit)(node)

    def generic_visit(self, node: Any) -> Any:
        for child in _children(node):
            self.visit(child)

    def visit_Constant(self, node: Any) -> Any:
        import warnings
        from ast._deprecated import kind_of

        if (older := getattr(self, name := f"visit_{kind_of(node.value)}", None)) is None:
            return self.generic_visit(node)
        warnings.warn(f"{name} is deprecated; add visit_Constant", DeprecationWarning, 2)
        return older(node)


class NodeTransformer(NodeVisitor):
    """Replaces each node with what its method returns: a node, several, or None."""

    def generic_visit(self, node: Any) -> Any:
        for name, value in iter_fields(node):
            if isinstance(value, list):
                kept = []
                for item in value:
                    result = self.visit(item) if isinstance(item, AST) else [item]
                    kept += [result] if isinstance(result, AST) else result or ()
                value[:] = kept
            elif isinstance(value, AST):
                setattr(node, name, result := self.visit(value))
                if result is None:
                    delattr(node, name)
        return node


def main() -> None:
    """Print the tree of the file on the command line, or of stdin. Type comments are left out."""
    import sys
    from argparse import ArgumentParser
    from pathlib import Path

    parser = ArgumentParser(prog="python -m ast")
    add = parser.add_argument
    add("infile", nargs="?", default="-", help="the source; stdin by default")
    add("-m", "--mode", default="exec", choices=["exec", "single", "eval", "func_type"], help="as for compile()")
    add("--no-type-comments", action="store_true", help="always so")
    add("-a", "--include-attributes", action="store_true", help="show positions")
    add("-i", "--indent", type=int, default=3, help="spaces for each level")
    options = parser.parse_args()
    piped = options.infile == "-"
    source = sys.stdin.buffer.read() if piped else Path(options.infile).read_bytes()
    tree = parse(source, "<stdin>" if piped else options.infile, options.mode)
    print(dump(tree, include_attributes=options.include_attributes, indent=options.indent))
