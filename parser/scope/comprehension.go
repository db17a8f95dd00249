package scope

import "github.com/gopy/gopy/ast"

func (r *resolver) inlinedComprehension(at ast.Span, what string, slots *[]int32, generators []*ast.Comprehension, elt, value ast.Expr) {
	r.iterable(generators[0].Iter)
	b := r.push()
	b.comprehension, b.hidden = what, slots
	r.clauses(generators, elt, value)
	r.leave()
	switch {
	case !b.awaits:
	case r.block.comprehension != "":
		r.block.awaits = true
	default:
		r.requireAsync(at, "asynchronous comprehension outside of an asynchronous function")
	}
}

func (r *resolver) generatorExp(n *ast.GeneratorExp) {
	r.iterable(n.Generators[0].Iter)
	n.Scope = r.enter(ast.GeneratorExpScope, "<genexpr>")
	r.block.comprehension = "generator expression"
	r.symbol(r.block, ".0").flags = isParameter
	r.clauses(n.Generators, n.Elt, nil)
	n.Scope.Generator, n.Scope.Coroutine = true, r.block.awaits
	r.leave()
}

func (r *resolver) iterable(e ast.Expr) {
	r.block.inIterable++
	r.expr(e)
	r.block.inIterable--
}

// clauses walks all of a comprehension but its outermost iterable. Each clause
// counts as a level of nesting, as it is one when it runs.
func (r *resolver) clauses(generators []*ast.Comprehension, elt, value ast.Expr) {
	b, depth := r.block, r.depth
	for i, g := range generators {
		r.descend()
		b.inTarget = true
		r.expr(g.Target)
		b.inTarget = false
		if i > 0 {
			r.iterable(g.Iter)
		}
		r.exprs(g.Ifs)
		b.awaits = b.awaits || g.Async
	}
	r.expr(value)
	r.expr(elt)
	r.depth = depth
}

func (r *resolver) namedExpr(n *ast.NamedExpr) {
	r.refuseInAnnotation(n.Span, "named expression")
	if r.block.inIterable > 0 {
		r.fail(n.Span, "assignment expression cannot be used in a comprehension iterable expression")
	}
	if r.block.comprehension != "" {
		r.bindOutside(n.Target)
	}
	r.expr(n.Value)
	r.expr(n.Target)
	r.symbol(r.block, r.mangle(n.Target.ID)).flags |= isVolatile
}

// bindOutside gives the target of an assignment expression in a comprehension to
// the nearest block that is not one.
func (r *resolver) bindOutside(target *ast.Name) {
	const prefix = "assignment expression within a comprehension cannot be used "
	r.requireNames()
	name, b := r.mangle(target.ID), r.block
	for ; b.comprehension != "" || b.annotation == plainAnnotation; b = b.parent {
		if f := b.flagsOf(name); f&isIterationVariable != 0 && f&isAssigned != 0 {
			r.fail(target.Span, "assignment expression cannot rebind comprehension iteration variable '%s'", target.ID)
		}
	}
	switch b.scope.Kind {
	case ast.ClassScope:
		r.fail(target.Span, prefix+"in a class body")
	case ast.TypeParamsScope:
		r.fail(target.Span, prefix+"within the definition of a generic")
	case ast.TypeAliasScope:
		r.fail(target.Span, prefix+"in a type alias")
	case ast.TypeVariableScope:
		r.fail(target.Span, prefix+"in a TypeVar bound")
	}
	outer, what := r.symbol(b, name), isNonlocal
	if b.isFunction() {
		outer.flags |= isAssigned | isVolatile
	}
	if !b.isFunction() || outer.flags&isGlobal != 0 {
		what = isGlobal
	}
	r.direct(r.symbol(r.block, name), what, &target.Span)
}
