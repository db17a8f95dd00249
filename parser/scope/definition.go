package scope

import (
	"slices"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
)

func (r *resolver) functionDef(n *ast.FunctionDef) {
	r.define(n.Name, isAssigned, &n.Binding, n.Span)
	r.defaults(n.Args)
	r.exprs(n.DecoratorList)
	n.TypeScope = r.enterTypeParameters(n.Name, n.TypeParams, false)
	for arg := range n.Args.All {
		r.annotation(arg.Annotation)
	}
	r.annotation(n.Returns)
	if n.Deferred != nil { // It has no type parameters.
		r.deferBody(n)
		return
	}
	n.Scope = r.enter(ast.FunctionScope, n.Name)
	n.Scope.Coroutine = n.Async
	r.parameters(n.Args)
	r.functionBody(n)
	r.leave()
	if n.TypeScope != nil {
		r.leave()
	}
}

func (r *resolver) functionBody(n *ast.FunctionDef) {
	b := r.block
	if n.Async {
		b.nested = 1 // CPython spends a block on catching StopIteration
	}
	r.statements(n.Body)
	if n.Async && b.scope.Generator && b.valueReturn != nil {
		r.failLate(b.valueReturn.Span, "'return' with value in async generator")
	}
}

func (r *resolver) lambda(n *ast.Lambda) {
	r.defaults(n.Args)
	n.Scope = r.enter(ast.LambdaScope, "<lambda>")
	r.parameters(n.Args)
	r.expr(n.Body)
	r.leave()
}

// defaults walks the part of a parameter list that belongs to the enclosing block.
func (r *resolver) defaults(args *ast.Arguments) {
	r.mangleParameters(args)
	r.exprs(args.Defaults)
	r.exprs(args.KwDefaults)
}

func (r *resolver) mangleParameters(args *ast.Arguments) {
	for arg := range args.All {
		r.checkAssignable(arg.Arg, arg.Span)
		arg.Mangled = r.mangle(arg.Arg)
	}
}

func (r *resolver) parameters(args *ast.Arguments) {
	for arg := range args.All {
		r.step()
		s := r.symbol(r.block, arg.Mangled)
		if s.flags&isParameter != 0 {
			r.fail(arg.Span, "duplicate argument '%s' in function definition", arg.Arg)
		}
		s.flags |= isParameter
	}
}

func (r *resolver) classDef(n *ast.ClassDef) {
	r.define(n.Name, isAssigned, &n.Binding, n.Span)
	r.exprs(n.DecoratorList)
	n.TypeScope = r.enterTypeParameters(n.Name, n.TypeParams, true)
	r.checkKeywords(n.Keywords)
	r.arguments(n.Bases, n.Keywords)
	n.Scope = r.enter(ast.ClassScope, n.Name)
	b := r.block
	b.private, b.mangleOnly = strings.TrimLeft(n.Name, "_"), nil
	r.statements(n.Body)
	r.check(budget.Sort(r.Meter, b.attributes, strings.Compare))
	n.Scope.StaticAttributes = slices.Compact(b.attributes)
	r.leave()
	if n.TypeScope != nil {
		r.leave()
	}
}
