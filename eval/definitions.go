package eval

import (
	"slices"

	"github.com/gopy/gopy/ast"
)

// A makeFunction is a def or a lambda.
type makeFunction struct {
	code                              *Code
	defaults, kwDefaults, annotations expr // Each may be nil.
}

func (c *compiler) function(node ast.Node, args *ast.Arguments, scope *ast.Scope) *makeFunction {
	n := &makeFunction{code: c.nested(node, scope)}
	n.defaults, n.kwDefaults = c.defaults(node, args)
	return n
}

// defaults returns the nodes for __defaults__ and __kwdefaults__, or nil where there are none.
func (c *compiler) defaults(node ast.Node, args *ast.Arguments) (positional, keyword expr) {
	if len(args.Defaults) > 0 {
		positional = c.tuple(&ast.Tuple{Span: node.Pos(), Elts: args.Defaults})
	}
	named := &dictDisplay{}
	for i, value := range args.KwDefaults {
		if value != nil {
			named.keys, named.values = append(named.keys, &constant{c.name(args.KwOnlyArgs[i].Mangled)}), append(named.values, c.expr(value))
		}
	}
	if named.keys != nil {
		keyword = named
	}
	return positional, keyword
}

func (c *compiler) annotations(s *ast.FunctionDef) expr {
	if c.code.unit.Library {
		return nil
	}
	all, a := &dictDisplay{}, s.Args
	returns := &ast.Arg{Mangled: "return", Annotation: s.Returns}
	for _, arg := range slices.Concat(a.Args, a.PosOnlyArgs, []*ast.Arg{a.VarArg}, a.KwOnlyArgs, []*ast.Arg{a.KwArg, returns}) {
		if arg != nil && arg.Annotation != nil {
			all.keys, all.values = append(all.keys, &constant{c.name(arg.Mangled)}), append(all.values, c.annotation(arg.Annotation))
		}
	}
	if all.keys == nil {
		return nil
	}
	return all
}

func (c *compiler) functionDef(s *ast.FunctionDef) expr {
	if s.TypeScope != nil {
		return c.genericFunction(s)
	}
	n := c.function(s, s.Args, s.Scope)
	n.annotations = c.annotations(s)
	return n
}

func (n *makeFunction) eval(f *frame) (_ Value, err error) {
	if err := f.t.Spend(1); err != nil { // A display can hold thousands of lambdas, with no other step between them.
		return Value{}, err
	}
	height := f.t.Height()
	fn := f.define(n.code)
	if err := fn.evalDefaults(f, n.defaults, n.kwDefaults); err != nil {
		return Value{}, err
	}
	if n.annotations != nil {
		if fn.more().annotations, err = n.annotations.eval(f); err != nil {
			return Value{}, err
		}
	}
	f.t.Drop(height)
	return fn.Value(), nil
}

func (fn *Function) evalDefaults(f *frame, positional, keyword expr) error {
	if positional != nil {
		v, err := positional.eval(f)
		if err != nil {
			return err
		}
		fn.defaults = v.Tuple()
	}
	if keyword != nil {
		v, err := keyword.eval(f)
		if err != nil {
			return err
		}
		fn.kwDefaults = v.Dict()
	}
	return nil
}

// decorate applies decorators to a definition, as nested calls.
func (c *compiler) decorate(decorators []ast.Expr, definition func() expr) expr {
	nodes := c.exprs(decorators)
	node := definition()
	if len(nodes) == 0 {
		return node
	}
	n := &decorated{nodes: operandsOf(append(nodes, node)...)}
	for _, decorator := range decorators {
		n.sites = append(n.sites, c.site(decorator))
	}
	return n
}

type decorated struct {
	nodes []operand // The decorators, then the definition.
	sites []site
}

func (n *decorated) eval(f *frame) (v Value, err error) {
	height := f.t.Height()
	if err := f.pushAll(n.nodes); err != nil {
		return Value{}, err
	}
	values := f.t.Above(height)
	v = values[len(n.sites)]
	for i, at := range slices.Backward(n.sites) {
		f.site = at
		if v, err = f.t.Call(values[i], v); err != nil {
			return Value{}, f.fail(at, err)
		}
	}
	f.t.Drop(height)
	return v, nil
}
