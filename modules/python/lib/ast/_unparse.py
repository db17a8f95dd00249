"""Trees as source."""

from __future__ import annotations

from ast._nodes import _class_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

# How tightly each form binds. A form is put in parentheses where a tighter one is needed.
(
    WALRUS,
    TUPLE,
    YIELD,
    TEST,
    OR,
    AND,
    NOT,
    COMPARE,
    BIT_OR,
    XOR,
    BIT_AND,
    SHIFT,
    SUM,
    PRODUCT,
    SIGN,
    POWER,
    AWAIT,
    ATOM,
) = range(18)
_OPERATORS = dict(
    Or=("or", OR),
    And=("and", AND),
    Not=("not ", NOT),
    BitOr=("|", BIT_OR),
    BitXor=("^", XOR),
    BitAnd=("&", BIT_AND),
    LShift=("<<", SHIFT),
    RShift=(">>", SHIFT),
    Add=("+", SUM),
    Sub=("-", SUM),
    Mult=("*", PRODUCT),
    MatMult=("@", PRODUCT),
    Div=("/", PRODUCT),
    Mod=("%", PRODUCT),
    FloorDiv=("//", PRODUCT),
    Invert=("~", SIGN),
    UAdd=("+", SIGN),
    USub=("-", SIGN),
    Pow=("**", POWER),
)
_COMPARISONS = dict(
    Eq="==", NotEq="!=", Lt="<", LtE="<=", Gt=">", GtE=">=", Is="is", IsNot="is not", In="in", NotIn="not in"
)
_QUOTES = ("'", '"', '"""', "'''")


def _text(node: Any, needed: int = TEST) -> str:
    text, binding = _operation(node) or (_atom(node), ATOM)
    return f"({text})" if binding < needed else text


def _list(nodes: Iterable) -> str:
    return ", ".join([_text(node) for node in nodes])


def _after(prefix: str, part: Any, needed: int = TEST) -> str:
    """Write an optional node or name."""
    return "" if part is None else prefix + (part if isinstance(part, str) else _text(part, needed))


def _operation(n: Any) -> tuple[str, int] | None:
    sign, level = _OPERATORS.get(_class_name(getattr(n, "op", None)), ("", 0))
    match _class_name(n):
        case "BinOp":
            return f"{_text(n.left, level + (level == POWER))} {sign} {_text(n.right, level + (level != POWER))}", level
        case "BoolOp":
            return f" {sign} ".join([_text(value, min(level + i, ATOM)) for i, value in enumerate(n.values, 1)]), level
        case "UnaryOp":
            return sign + _text(n.operand, level), level
        case "Compare":
            rest = [f" {_COMPARISONS[_class_name(op)]} {_text(v, BIT_OR)}" for op, v in zip(n.ops, n.comparators)]
            return _text(n.left, BIT_OR) + "".join(rest), COMPARE
        case "NamedExpr":
            return f"{_text(n.target, ATOM)} := {_text(n.value, ATOM)}", WALRUS
        case "Lambda":
            return f"lambda {_text(n.args)}".rstrip() + f": {_text(n.body)}", TEST
        case "IfExp":
            return f"{_text(n.body, OR)} if {_text(n.test, OR)} else {_text(n.orelse)}", TEST
        case "Await":
            return "await " + _text(n.value, ATOM), AWAIT
        case "Yield":
            return "yield" + _after(" ", n.value, ATOM), YIELD
        case "YieldFrom":
            return "yield from " + _text(n.value, ATOM), YIELD
        case "Tuple" if n.elts:
            return _list(n.elts) + "," * (len(n.elts) == 1), TUPLE
        case "MatchAs" if n.pattern:
            return f"{_text(n.pattern, BIT_OR)} as {n.name}", TEST
        case "MatchOr":
            return " | ".join([_text(pattern, XOR) for pattern in n.patterns]), BIT_OR
    return None


def _constant(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_constant, value))}{',' * (len(value) == 1)})"
    if isinstance(value, (float, complex)):
        return repr(value).replace("inf", "1e309").replace("nan", "(1e309-1e309)")
    return "..." if value is ... else repr(value)


def _escaped(text: str, kept: str = "") -> str:
    return "".join([c if c in kept or c != "\\" and c.isprintable() else repr(c)[1:-1] for c in text])


def _pieces(node: Any) -> Iterator[tuple[str, bool]]:
    """Yield the parts of an f-string, and whether each is literal."""
    if _class_name(node) == "JoinedStr":
        for value in node.values:
            yield from _pieces(value)
    elif _class_name(node) == "Constant":
        yield _escaped(node.value).replace("{", "{{").replace("}", "}}"), True
    else:
        field = _text(node.value, OR)
        spec = ":" + "".join([text for text, _ in _pieces(node.format_spec)]) if node.format_spec else ""
        conversion = "" if node.conversion == -1 else f"!{node.conversion:c}"
        yield "{" + " " * field.startswith("{") + field + conversion + spec + "}", False


def _quoted(pieces: list[tuple[str, bool]], quotes: tuple) -> str:
    """Use the first quote that needs no escape, if possible one that no field holds."""
    body = "".join([text for text, _ in pieces])
    usable = [q for q in quotes if not any(literal and q in text for text, literal in pieces)]
    for quote in sorted(usable, key=lambda q: (q in body, body.endswith(q[0]))):
        return quote + (body[:-1] + "\\" + quote[0] if body.endswith(quote[0]) else body) + quote
    return "'''" + "".join([text.replace("'", "\\'") if literal else text for text, literal in pieces]) + "'''"


def _parameters(n: Any) -> str:
    positional = n.posonlyargs + n.args
    defaults = [None] * (len(positional) - len(n.defaults)) + n.defaults + n.kw_defaults
    parts = [_text(arg) + _after("=", default) for arg, default in zip(positional + n.kwonlyargs, defaults)]
    if n.vararg or n.kwonlyargs:
        parts.insert(len(positional), "*" + _after("", n.vararg))
    if n.posonlyargs:
        parts.insert(len(n.posonlyargs), "/")
    return ", ".join([*parts, _after("**", n.kwarg)] if n.kwarg else parts)


def _atom(n: Any) -> str:
    match kind := _class_name(n):
        case "Name":
            return n.id
        case "Constant" | "MatchSingleton":
            return (getattr(n, "kind", None) or "") + _constant(n.value)
        case "Attribute":
            is_integer = _class_name(n.value) == "Constant" and isinstance(n.value.value, int)
            return f"{_text(n.value, ATOM)}{' ' * is_integer}.{n.attr}"
        case "Subscript":
            return f"{_text(n.value, ATOM)}[{_text(n.slice, TUPLE)}]"
        case "Slice":
            return f"{_after('', n.lower)}:{_after('', n.upper)}{_after(':', n.step)}"
        case "Call":
            return f"{_text(n.func, ATOM)}({_list(n.args + n.keywords)})"
        case "keyword":
            return ("**" if n.arg is None else n.arg + "=") + _text(n.value)
        case "Starred":
            return "*" + _text(n.value, BIT_OR)
        case "Tuple":
            return "()"
        case "List":
            return f"[{_list(n.elts)}]"
        case "Set":
            return "{" + (_list(n.elts) or "*()") + "}"
        case "Dict":
            return (
                "{"
                + ", ".join(
                    [f"{_text(k)}: {_text(v)}" if k else "**" + _text(v, BIT_OR) for k, v in zip(n.keys, n.values)]
                )
                + "}"
            )
        case "ListComp" | "SetComp" | "GeneratorExp" | "DictComp":
            opening, closing = list({"ListComp": "[]", "GeneratorExp": "()"}.get(kind, "{}"))
            item = f"{_text(n.key)}: {_text(n.value)}" if kind == "DictComp" else _text(n.elt)
            return opening + item + "".join(map(_text, n.generators)) + closing
        case "comprehension":
            conditions = "".join([" if " + _text(test, OR) for test in n.ifs])
            return f"{' async' * n.is_async} for {_text(n.target, TUPLE)} in {_text(n.iter, OR)}{conditions}"
        case "JoinedStr":
            return "f" + _quoted(list(_pieces(n)), _QUOTES)
        case "FormattedValue":
            return next(_pieces(n))[0]
        case "arguments":
            return _parameters(n)
        case "arg":
            return n.arg + _after(": ", n.annotation)
        case "alias":
            return n.name + _after(" as ", n.asname)
        case "withitem":
            return _text(n.context_expr) + _after(" as ", n.optional_vars)
        case "TypeVar" | "TypeVarTuple" | "ParamSpec":
            stars = {"TypeVarTuple": "*", "ParamSpec": "**"}.get(kind, "")
            return stars + n.name + _after(": ", getattr(n, "bound", None)) + _after(" = ", n.default_value)
        case "MatchValue":
            return _text(n.value)
        case "MatchAs" | "MatchStar":
            return "*" * (kind == "MatchStar") + (n.name or "_")
        case "MatchSequence":
            return f"[{_list(n.patterns)}]"
        case "MatchMapping":
            items = [f"{_text(key)}: {_text(pattern)}" for key, pattern in zip(n.keys, n.patterns)]
            return "{" + ", ".join([*items, "**" + n.rest] if n.rest else items) + "}"
        case "MatchClass":
            named = [f"{name}={_text(pattern)}" for name, pattern in zip(n.kwd_attrs, n.kwd_patterns)]
            return f"{_text(n.cls, ATOM)}({', '.join([*map(_text, n.patterns), *named])})"
        case "Expression":
            return _text(n.body)
        case "FunctionType":
            return f"({_list(n.argtypes)}) -> {_text(n.returns)}"
    return ""


def _type_parameters(n: Any) -> str:
    return f"[{_list(n.type_params)}]" if n.type_params else ""


def _simple_statement(n: Any) -> str:
    match kind := _class_name(n):
        case "Expr":
            return _text(n.value, YIELD)
        case "Assign":
            return "".join([_text(target, TUPLE) + " = " for target in n.targets]) + _text(n.value)
        case "AugAssign":
            return f"{_text(n.target)} {_OPERATORS[_class_name(n.op)][0]}= {_text(n.value)}"
        case "AnnAssign":
            target = f"({n.target.id})" if not n.simple and _class_name(n.target) == "Name" else _text(n.target)
            return f"{target}: {_text(n.annotation)}{_after(' = ', n.value)}"
        case "TypeAlias":
            return f"type {_text(n.name)}{_type_parameters(n)} = {_text(n.value)}"
        case "Return":
            return "return" + _after(" ", n.value)
        case "Raise":
            return "raise" + _after(" ", n.exc) + _after(" from ", n.cause)
        case "Assert":
            return "assert " + _text(n.test) + _after(", ", n.msg)
        case "Delete":
            return "del " + _list(n.targets)
        case "Import":
            return "import " + _list(n.names)
        case "ImportFrom":
            return f"from {'.' * (n.level or 0)}{n.module or ''} import {_list(n.names)}"
        case "Global" | "Nonlocal":
            return f"{kind.lower()} {', '.join(n.names)}"
        case "Pass" | "Break" | "Continue":
            return kind.lower()
    return _text(n)


def _clauses(n: Any, star: str = "") -> list[tuple[str, list]]:
    """List the headings and bodies of a compound statement."""
    kind = _class_name(n)
    prefix = "async " * kind.startswith("Async")
    match kind.removeprefix("Async"):
        case "FunctionDef":
            return [(f"{prefix}def {n.name}{_type_parameters(n)}({_text(n.args)}){_after(' -> ', n.returns)}", n.body)]
        case "ClassDef":
            bases = _list(n.bases + n.keywords)
            return [(f"class {n.name}{_type_parameters(n)}{bases and f'({bases})'}", n.body)]
        case "For":
            return [(f"{prefix}for {_text(n.target, TUPLE)} in {_text(n.iter)}", n.body), ("else", n.orelse)]
        case "While":
            return [("while " + _text(n.test), n.body), ("else", n.orelse)]
        case "If":
            clauses = [("if " + _text(n.test), n.body)]
            while len(n.orelse) == 1 and _class_name(n.orelse[0]) == "If":
                n = n.orelse[0]
                clauses.append(("elif " + _text(n.test), n.body))
            return [*clauses, ("else", n.orelse)]
        case "With":
            return [(f"{prefix}with {_list(n.items)}", n.body)]
        case "Try" | "TryStar":
            handlers = [_clauses(handler, "*" * (kind == "TryStar"))[0] for handler in n.handlers]
            return [("try", n.body), *handlers, ("else", n.orelse), ("finally", n.finalbody)]
        case "ExceptHandler":
            return [(f"except{star}{_after(' ', n.type)}{_after(' as ', n.name)}", n.body)]
        case "Match":
            return [("match " + _text(n.subject), n.cases)]
        case "match_case":
            return [(f"case {_text(n.pattern)}{_after(' if ', n.guard)}", n.body)]
    return []


def _write(lines: list[str], body: list, margin: str, documented: bool) -> None:
    for index, n in enumerate(body):
        is_constant = _class_name(n) == "Expr" and _class_name(n.value) == "Constant"
        if documented and index == 0 and is_constant and isinstance(n.value.value, str):
            lines.append(
                margin + (n.value.kind or "") + _quoted([(_escaped(n.value.value, "\n\t"), True)], _QUOTES[2:])
            )
        elif not (clauses := _clauses(n)):
            lines.append(margin + _simple_statement(n))
        else:
            if is_definition := hasattr(n, "decorator_list"):
                lines += [""] * bool(lines) + [f"{margin}@{_text(decorator)}" for decorator in n.decorator_list]
            for heading, inner in clauses:
                if inner or heading not in ("else", "finally"):
                    lines.append(f"{margin}{heading}:")
                    _write(lines, inner, margin + "    ", is_definition)


def source(node: Any) -> str:
    lines, kind = [], _class_name(node)
    _write(
        lines,
        node if isinstance(node, list) else node.body if kind in ("Module", "Interactive") else [node],
        "",
        kind == "Module",
    )
    return "\n".join(lines)
