package ast

// Children calls visit with each direct child of node. It does not enter the
// body of a function that is Pending.
func Children(node Node, visit func(Node)) {
	switch n := node.(type) {
	case *Module:
		each(n.Body, visit)
	case *FunctionDef:
		each(n.DecoratorList, visit)
		each(n.TypeParams, visit)
		visit(n.Args)
		optional(n.Returns, visit)
		if !n.Pending() {
			each(n.Body, visit)
		}
	case *Arguments:
		for arg := range n.All {
			visit(arg)
		}
		each(n.Defaults, visit)
		for _, value := range n.KwDefaults {
			optional(value, visit)
		}
	case *Arg:
		optional(n.Annotation, visit)
	case *ClassDef:
		each(n.DecoratorList, visit)
		each(n.TypeParams, visit)
		each(n.Bases, visit)
		each(n.Keywords, visit)
		each(n.Body, visit)
	case *Return:
		optional(n.Value, visit)
	case *Delete:
		each(n.Targets, visit)
	case *Assign:
		each(n.Targets, visit)
		visit(n.Value)
	case *TypeAlias:
		visit(n.Name)
		each(n.TypeParams, visit)
		visit(n.Value)
	case *AugAssign:
		visit(n.Target)
		visit(n.Value)
	case *AnnAssign:
		visit(n.Target)
		visit(n.Annotation)
		optional(n.Value, visit)
	case *For:
		visit(n.Target)
		visit(n.Iter)
		each(n.Body, visit)
		each(n.OrElse, visit)
	case *While:
		visit(n.Test)
		each(n.Body, visit)
		each(n.OrElse, visit)
	case *If:
		visit(n.Test)
		each(n.Body, visit)
		each(n.OrElse, visit)
	case *With:
		each(n.Items, visit)
		each(n.Body, visit)
	case *WithItem:
		visit(n.ContextExpr)
		optional(n.OptionalVars, visit)
	case *Match:
		visit(n.Subject)
		each(n.Cases, visit)
	case *MatchCase:
		visit(n.Pattern)
		optional(n.Guard, visit)
		each(n.Body, visit)
	case *Raise:
		optional(n.Exc, visit)
		optional(n.Cause, visit)
	case *Try:
		each(n.Body, visit)
		each(n.Handlers, visit)
		each(n.OrElse, visit)
		each(n.FinalBody, visit)
	case *ExceptHandler:
		optional(n.Type, visit)
		each(n.Body, visit)
	case *Assert:
		visit(n.Test)
		optional(n.Msg, visit)
	case *Import:
		each(n.Names, visit)
	case *ImportFrom:
		each(n.Names, visit)
	case *ExprStmt:
		visit(n.Value)
	case *BoolOp:
		each(n.Values, visit)
	case *NamedExpr:
		visit(n.Target)
		visit(n.Value)
	case *BinOp:
		visit(n.Left)
		visit(n.Right)
	case *UnaryOp:
		visit(n.Operand)
	case *Lambda:
		visit(n.Args)
		visit(n.Body)
	case *IfExp:
		visit(n.Test)
		visit(n.Body)
		visit(n.OrElse)
	case *Dict:
		for i, key := range n.Keys {
			optional(key, visit)
			visit(n.Values[i])
		}
	case *Set:
		each(n.Elts, visit)
	case *ListComp:
		visit(n.Elt)
		each(n.Generators, visit)
	case *SetComp:
		visit(n.Elt)
		each(n.Generators, visit)
	case *DictComp:
		visit(n.Key)
		visit(n.Value)
		each(n.Generators, visit)
	case *GeneratorExp:
		visit(n.Elt)
		each(n.Generators, visit)
	case *Comprehension:
		visit(n.Target)
		visit(n.Iter)
		each(n.Ifs, visit)
	case *Await:
		visit(n.Value)
	case *Yield:
		optional(n.Value, visit)
	case *YieldFrom:
		visit(n.Value)
	case *Compare:
		visit(n.Left)
		each(n.Comparators, visit)
	case *Call:
		visit(n.Func)
		each(n.Args, visit)
		each(n.Keywords, visit)
	case *Keyword:
		visit(n.Value)
	case *FormattedValue:
		visit(n.Value)
		optional(n.FormatSpec, visit)
	case *JoinedStr:
		each(n.Values, visit)
	case *Attribute:
		visit(n.Value)
	case *Subscript:
		visit(n.Value)
		visit(n.Slice)
	case *Starred:
		visit(n.Value)
	case *List:
		each(n.Elts, visit)
	case *Tuple:
		each(n.Elts, visit)
	case *Slice:
		optional(n.Lower, visit)
		optional(n.Upper, visit)
		optional(n.Step, visit)
	case *MatchValue:
		visit(n.Value)
	case *MatchSequence:
		each(n.Patterns, visit)
	case *MatchMapping:
		each(n.Keys, visit)
		each(n.Patterns, visit)
	case *MatchClass:
		visit(n.Cls)
		each(n.Patterns, visit)
		each(n.KwdPatterns, visit)
	case *MatchAs:
		optional(n.Pattern, visit)
	case *MatchOr:
		each(n.Patterns, visit)
	case *TypeVar:
		optional(n.Bound, visit)
		optional(n.DefaultValue, visit)
	case *ParamSpec:
		optional(n.DefaultValue, visit)
	case *TypeVarTuple:
		optional(n.DefaultValue, visit)
	}
}

func each[N Node](nodes []N, visit func(Node)) {
	for _, n := range nodes {
		visit(n)
	}
}

func optional(n Node, visit func(Node)) {
	if n != nil {
		visit(n)
	}
}
