package scope

import "github.com/gopy/gopy/ast"

// maxNestedBlocks is CPython's limit on the loops, with items and parts of try
// statements that enclose a statement within one function.
const maxNestedBlocks = 21

const msgLeavesExceptStar = "'break', 'continue' and 'return' cannot appear in an except* block"

// flow is the place of the walk among the control structures of a block.
type flow struct {
	nested       int
	inLoop       bool
	inExceptStar bool
	jumpsOutStar bool // an except* clause lies within the innermost loop
}

// nest enters a control structure, and returns the flow that leaving it restores.
func (r *resolver) nest(at ast.Span) flow {
	b := r.block
	outer := b.flow
	if b.nested++; b.nested > maxNestedBlocks {
		r.failLate(at, "too many statically nested blocks")
	}
	return outer
}

func (r *resolver) loop(at ast.Span, body, orElse []ast.Stmt) {
	outer := r.nest(at)
	r.block.inLoop, r.block.jumpsOutStar = true, false
	r.statements(body)
	r.block.flow = outer
	r.statements(orElse)
}

func (r *resolver) jump(at ast.Span, outsideLoop string) {
	if r.block.jumpsOutStar {
		r.failLate(at, msgLeavesExceptStar)
	} else if !r.block.inLoop {
		r.failLate(at, "%s", outsideLoop)
	}
}

func (r *resolver) returnStatement(n *ast.Return) {
	b := r.block
	if !b.isFunction() {
		r.failLate(n.Span, "'return' outside function")
	}
	if n.Value != nil && b.valueReturn == nil {
		b.valueReturn = n
	}
	r.expr(n.Value)
	if b.inExceptStar {
		at := n.Span
		if c, ok := n.Value.(*ast.Constant); ok && c.Line == n.Line {
			at = c.Span
		}
		r.failLate(at, msgLeavesExceptStar)
	}
}

// requireAsync fails unless the current block may suspend.
func (r *resolver) requireAsync(at ast.Span, msg string) {
	if b := r.block; r.TopLevelAwait && b.is(ast.ModuleScope) {
		b.scope.Coroutine = true
	} else if !b.scope.Coroutine {
		r.failLate(at, "%s", msg)
	}
}

func (r *resolver) with(n *ast.With) {
	if n.Async {
		r.requireAsync(n.Span, "'async with' outside async function")
	}
	outer := r.block.flow
	for _, item := range n.Items {
		r.expr(item.ContextExpr)
		r.nest(item.ContextExpr.Pos())
		r.expr(item.OptionalVars)
	}
	r.statements(n.Body)
	r.block.flow = outer
}

func (r *resolver) try(n *ast.Try) {
	b := r.block
	outer := b.flow
	if len(n.FinalBody) > 0 {
		r.nest(n.Span)
	}
	protected := b.flow
	if len(n.Handlers) > 0 {
		r.nest(n.Span)
	}
	r.statements(n.Body)
	for i, h := range n.Handlers {
		if h.Type == nil && i < len(n.Handlers)-1 {
			r.failLate(h.Span, "default 'except:' must be last")
		}
		r.handler(h, n.Star)
	}
	b.flow = protected
	r.statements(n.OrElse)
	r.statements(n.FinalBody)
	b.flow = outer
}

func (r *resolver) handler(h *ast.ExceptHandler, star bool) {
	r.expr(h.Type)
	if h.Name != "" {
		r.define(h.Name, isAssigned, &h.Binding, h.Span)
	}
	outer := r.nest(h.Span)
	if star {
		r.block.inExceptStar, r.block.jumpsOutStar = true, true
	}
	r.statements(h.Body)
	r.block.flow = outer
}

func (r *resolver) yield(at ast.Span, value ast.Expr, delegates bool) {
	b := r.block
	r.refuseInAnnotation(at, "yield expression")
	switch {
	case b.isFunction():
		if b.scope.Generator = true; delegates && b.scope.Coroutine {
			r.failLate(at, "'yield from' inside async function")
		}
	case delegates:
		r.failLate(at, "'yield from' outside function")
	default:
		r.failLate(at, "'yield' outside function")
	}
	r.expr(value)
	if b.comprehension != "" {
		r.fail(at, "'yield' inside %s", b.comprehension)
	}
}

func (r *resolver) await(n *ast.Await) {
	r.refuseInAnnotation(n.Span, "await expression")
	switch b := r.block; {
	case b.comprehension != "":
		b.awaits = true
	case b.isFunction():
		r.requireAsync(n.Span, "'await' outside async function")
	default:
		r.requireAsync(n.Span, "'await' outside function")
	}
	r.expr(n.Value)
}
