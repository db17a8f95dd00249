package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// The objects of PEP 695 are made by the library's module _typing.

// A typingCall calls a function of _typing.
type typingCall struct {
	name string
	args []operand
	at   site
}

func (c *compiler) typingCall(name string, at site, args ...expr) expr {
	return &typingCall{name, operandsOf(args...), at}
}

func (n *typingCall) eval(f *frame) (Value, error) {
	t, height := f.t, f.t.Height()
	if err := f.pushAll(n.args); err != nil {
		return Value{}, err
	}
	args := t.Above(height)
	v, err := t.ImportFrom("_typing", n.name)
	if err == nil {
		v, err = t.Call(v, args...)
	}
	t.Drop(height)
	return f.finish(n.at, v, err)
}

// thunk returns a node for the function that evaluates e lazily, or for None if e is nil.
func (c *compiler) thunk(e ast.Expr, scope *ast.Scope) expr {
	if e == nil {
		return &constant{object.None}
	}
	o := newOutline(c.code.filename, e, scope)
	o.params, o.build = parameters{}, func(c *compiler) block { return c.returning(e) }
	return &makeFunction{code: c.nestedAs(o)}
}

// withTypeParams returns a node that binds type parameters in their own scope, and evaluates
// there what inner builds. Inner is given a node for the tuple of the parameters.
func (c *compiler) withTypeParams(node ast.Node, scope *ast.Scope, params []ast.TypeParam, inner func(c *compiler, params expr) expr) expr {
	o := newOutline(c.code.filename, node, scope)
	o.build = func(c *compiler) block {
		all, tuple := &tupleDisplay{}, &local{slot: c.temp()}
		for _, param := range params {
			all.nodes = append(all.nodes, operandOf(c.typeParam(param)))
		}
		return block{{stmt: &assignStmt{tuple, all}}, {stmt: &returnStmt{operandOf(inner(c, tuple))}}}
	}
	return &call{callee: &makeFunction{code: c.nestedAs(o)}, arguments: arguments{elements: elements{at: c.site(node)}}}
}

func (c *compiler) typeParam(param ast.TypeParam) expr {
	at := c.site(param)
	bind := func(b ast.Binding, function, name string, args ...expr) expr {
		return &namedExpr{c.typingCall(function, at, append([]expr{&constant{c.name(name)}}, args...)...), c.store(b, at)}
	}
	switch p := param.(type) {
	case *ast.ParamSpec:
		return bind(p.Binding, "param_spec", p.Name, c.thunk(p.DefaultValue, p.DefaultScope))
	case *ast.TypeVarTuple:
		return bind(p.Binding, "type_var_tuple", p.Name, c.thunk(p.DefaultValue, p.DefaultScope))
	}
	p := param.(*ast.TypeVar)
	_, constrained := p.Bound.(*ast.Tuple)
	return bind(p.Binding, "type_var", p.Name, c.thunk(p.Bound, p.BoundScope), &constant{object.Bool(constrained)}, c.thunk(p.DefaultValue, p.DefaultScope))
}

func (c *compiler) typeAlias(s *ast.TypeAlias) expr {
	alias := func(c *compiler, params expr) expr {
		return c.typingCall("type_alias", c.site(s), &constant{c.name(s.Name.ID)}, params, c.thunk(s.Value, s.Scope), moduleName{})
	}
	if s.TypeScope == nil {
		return alias(c, &constant{object.EmptyTuple})
	}
	return c.withTypeParams(s, s.TypeScope, s.TypeParams, alias)
}

// moduleName is a node for the __name__ among the globals, or None.
type moduleName struct{}

func (moduleName) eval(f *frame) (Value, error) {
	return f.globals.GetStr(f.t, "__name__").Or(object.None), nil
}

// A completeFunction sets what a generic function takes from outside the scope that makes it.
type completeFunction struct {
	function             expr
	defaults, kwDefaults expr
	typeParams           expr
}

func (c *compiler) genericFunction(s *ast.FunctionDef) expr {
	n := &completeFunction{}
	n.defaults, n.kwDefaults = c.defaults(s, s.Args)
	n.function = c.memoize(c.withTypeParams(s, s.TypeScope, s.TypeParams, func(c *compiler, params expr) expr {
		return &completeFunction{function: &makeFunction{code: c.nested(s, s.Scope), annotations: c.annotations(s)}, typeParams: params}
	}))
	return n
}

func (n *completeFunction) eval(f *frame) (Value, error) {
	v, err := n.function.eval(f)
	if err != nil {
		return Value{}, err
	}
	defer f.t.Drop(f.t.Height())
	f.t.Push(v)
	fn := object.As[Function](v)
	if n.typeParams != nil {
		fn.more().typeParams, err = n.typeParams.eval(f)
		return v, err
	}
	return v, fn.evalDefaults(f, n.defaults, n.kwDefaults)
}
