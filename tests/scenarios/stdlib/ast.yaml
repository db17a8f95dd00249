- name: "trees are dumped, written and compiled"
  script: |
    import ast
    source = '''
    """Doc."""
    from . import a as b
    @d
    async def f[T: int, *U](a, /, b=1, *c, d: int, **e) -> None:
        async with a as (x, y), b:
            del x[1:2, ::3], y.z
        try:
            return [i async for i in a if i], {**e, 1: -2 ** -x}, (yield_ := 1)
        except E as g:
            raise
    class C(B, k=1):
        x: int = lambda *, a=1: f"{a!r:>{w}} {{'" if a < b <= c else not (a or b and c)
    match p:
        case [1, *r] | {"k": C(r, z=None)} if r:
            pass
    '''
    tree = ast.parse(source)
    print(ast.dump(tree))
    print(ast.unparse(tree))
    print(ast.get_docstring(tree), type(compile(tree, "<tree>", "exec")).__name__)
    print(ast.dump(ast.parse("f(x, 1)", mode="eval"), include_attributes=True, indent=2), ast.dump(ast.parse("def f(a): pass"), False))
  stdout: |
    Module(body=[Expr(value=Constant(value='Doc.')), ImportFrom(names=[alias(name='a', asname='b')], level=1), AsyncFunctionDef(name='f', args=arguments(posonlyargs=[arg(arg='a')], args=[arg(arg='b')], vararg=arg(arg='c'), kwonlyargs=[arg(arg='d', annotation=Name(id='int', ctx=Load()))], kw_defaults=[None], kwarg=arg(arg='e'), defaults=[Constant(value=1)]), body=[AsyncWith(items=[withitem(context_expr=Name(id='a', ctx=Load()), optional_vars=Tuple(elts=[Name(id='x', ctx=Store()), Name(id='y', ctx=Store())], ctx=Store())), withitem(context_expr=Name(id='b', ctx=Load()))], body=[Delete(targets=[Subscript(value=Name(id='x', ctx=Load()), slice=Tuple(elts=[Slice(lower=Constant(value=1), upper=Constant(value=2)), Slice(step=Constant(value=3))], ctx=Load()), ctx=Del()), Attribute(value=Name(id='y', ctx=Load()), attr='z', ctx=Del())])]), Try(body=[Return(value=Tuple(elts=[ListComp(elt=Name(id='i', ctx=Load()), generators=[comprehension(target=Name(id='i', ctx=Store()), iter=Name(id='a', ctx=Load()), ifs=[Name(id='i', ctx=Load())], is_async=1)]), Dict(keys=[None, Constant(value=1)], values=[Name(id='e', ctx=Load()), UnaryOp(op=USub(), operand=BinOp(left=Constant(value=2), op=Pow(), right=UnaryOp(op=USub(), operand=Name(id='x', ctx=Load()))))]), NamedExpr(target=Name(id='yield_', ctx=Store()), value=Constant(value=1))], ctx=Load()))], handlers=[ExceptHandler(type=Name(id='E', ctx=Load()), name='g', body=[Raise()])])], decorator_list=[Name(id='d', ctx=Load())], returns=Constant(value=None), type_params=[TypeVar(name='T', bound=Name(id='int', ctx=Load())), TypeVarTuple(name='U')]), ClassDef(name='C', bases=[Name(id='B', ctx=Load())], keywords=[keyword(arg='k', value=Constant(value=1))], body=[AnnAssign(target=Name(id='x', ctx=Store()), annotation=Name(id='int', ctx=Load()), value=Lambda(args=arguments(kwonlyargs=[arg(arg='a')], kw_defaults=[Constant(value=1)]), body=IfExp(test=Compare(left=Name(id='a', ctx=Load()), ops=[Lt(), LtE()], comparators=[Name(id='b', ctx=Load()), Name(id='c', ctx=Load())]), body=JoinedStr(values=[FormattedValue(value=Name(id='a', ctx=Load()), conversion=114, format_spec=JoinedStr(values=[Constant(value='>'), FormattedValue(value=Name(id='w', ctx=Load()), conversion=-1)])), Constant(value=" {'")]), orelse=UnaryOp(op=Not(), operand=BoolOp(op=Or(), values=[Name(id='a', ctx=Load()), BoolOp(op=And(), values=[Name(id='b', ctx=Load()), Name(id='c', ctx=Load())])])))), simple=1)]), Match(subject=Name(id='p', ctx=Load()), cases=[match_case(pattern=MatchOr(patterns=[MatchSequence(patterns=[MatchValue(value=Constant(value=1)), MatchStar(name='r')]), MatchMapping(keys=[Constant(value='k')], patterns=[MatchClass(cls=Name(id='C', ctx=Load()), patterns=[MatchAs(name='r')], kwd_attrs=['z'], kwd_patterns=[MatchSingleton(value=None)])])]), guard=Name(id='r', ctx=Load()), body=[Pass()])])])
    """Doc."""
    from . import a as b

    @d
    async def f[T: int, *U](a, /, b=1, *c, d: int, **e) -> None:
        async with a as (x, y), b:
            del x[1:2, ::3], y.z
        try:
            return ([i async for i in a if i], {**e, 1: -2 ** (-x)}, (yield_ := 1))
        except E as g:
            raise

    class C(B, k=1):
        x: int = lambda *, a=1: f"{a!r:>{w}} {{'" if a < b <= c else not (a or (b and c))
    match p:
        case [1, *r] | {'k': C(r, z=None)} if r:
            pass
    Doc. code
    Expression(
      body=Call(
        func=Name(
          id='f',
          ctx=Load(),
          lineno=1,
          col_offset=0,
          end_lineno=1,
          end_col_offset=1),
        args=[
          Name(
            id='x',
            ctx=Load(),
            lineno=1,
            col_offset=2,
            end_lineno=1,
            end_col_offset=3),
          Constant(
            value=1,
            lineno=1,
            col_offset=5,
            end_lineno=1,
            end_col_offset=6)],
        lineno=1,
        col_offset=0,
        end_lineno=1,
        end_col_offset=7)) Module([FunctionDef('f', arguments([], [arg('a')]), [Pass()])])
- name: "transformed trees run"
  script: |
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(type(e).__name__, e)
    import ast
    class Double(ast.NodeTransformer):
        def visit_Constant(self, node):
            return ast.BinOp(node, ast.Mult(), ast.Constant(2))
    tree = ast.fix_missing_locations(Double().visit(ast.parse("[1 + x, 'a']", mode="eval")))
    print(eval(compile(tree, "<tree>", "eval"), {"x": 5}), [type(n).__name__ for n in ast.walk(tree)])
    print(ast.literal_eval(" {'a': (-1, 2+3j, set(), b'')}"), ast.get_source_segment("é + (b)", ast.parse("é + (b)").body[0].value.right))
    attempt(ast.literal_eval, "1 +")
    attempt(eval, compile(ast.parse("1 / 0", mode="eval"), "<tree>", "eval"))
  stdout: |
    [7, 'aa'] ['Expression', 'List', 'BinOp', 'BinOp', 'Load', 'BinOp', 'Add', 'Name', 'Constant', 'Mult', 'Constant', 'Constant', 'Mult', 'Constant', 'Load']
    {'a': (-1, (2+3j), set(), b'')} b
    SyntaxError invalid syntax (<unknown>, line 1)
    ZeroDivisionError division by zero
- name: "malformed trees are refused"
  script: |
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(type(e).__name__, e)
    import ast
    one = ast.Constant(1)
    for node in (ast.Assign([ast.Name("x")], one), ast.Assign([one], one), ast.If(one, []), ast.Expr(ast.Constant([])),
                 ast.Expr(ast.Compare(one, [], [one])), ast.Expr(None), ast.Expr(ast.Name(3))):
        attempt(compile, ast.fix_missing_locations(ast.Module([node])), "<tree>", "exec")
    attempt(compile, ast.Expression(ast.Constant(1)), "<tree>", "eval")
    attempt(compile, ast.Expression(one), "<tree>", "exec")
    cycle = ast.UnaryOp(ast.Not(), one, lineno=1, col_offset=0)
    cycle.operand = cycle
    try:
        compile(ast.Expression(cycle), "<tree>", "eval")
    except RecursionError:
        print("too deep")
  stdout: |
    ValueError expression must have Store context but has Load instead
    ValueError expression which can't be assigned to in Store context
    ValueError empty body on If
    TypeError got an invalid type in Constant: list
    ValueError Compare has a different number of comparators and operands
    ValueError field 'value' is required for Expr
    TypeError AST identifier must be of type str
    TypeError required field "lineno" missing from expr
    TypeError expected Module node, got Expression
    too deep
