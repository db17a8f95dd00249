package ast

// A TypeParam is a *TypeVar, a *ParamSpec or a *TypeVarTuple. Its Binding is in
// the TypeScope of its statement, from which its lazy scopes capture. A scope is
// nil when its expression is.
type TypeParam interface {
	Node
	typeParam()
}

// TypeVar is "name: bound = default".
type TypeVar struct {
	Span
	Name                     string
	Bound, DefaultValue      Expr
	Binding                  Binding
	BoundScope, DefaultScope *Scope
}

// ParamSpec is "**name = default".
type ParamSpec struct {
	Span
	Name         string
	DefaultValue Expr
	Binding      Binding
	DefaultScope *Scope
}

// TypeVarTuple is "*name = default".
type TypeVarTuple struct {
	Span
	Name         string
	DefaultValue Expr
	Binding      Binding
	DefaultScope *Scope
}

func (*TypeVar) typeParam()      {}
func (*ParamSpec) typeParam()    {}
func (*TypeVarTuple) typeParam() {}
